import Penult.Families.Count
import Penult.Families.Kind

/-!
# From n to n + 6

The kind of a window is a periodic function of its distances from the sides. So any sum over the windows of a
number for each kind is quadratic in steps of six, and so is F(n). Three boards then decide a whole family.
-/

namespace Penult.Flows

open Bound Tak

/-- The sum over the windows of the n×n board of a number for each kind. -/
def kindSum (least : Kind → Int) (n : Nat) : Int := sumOver (places ⟨n, n⟩) fun p => least (p.kind n)

/-- The term of the square of this size at these distances from the sides. It is 0 if that is no window. -/
private def term (least : Kind → Int) (size : Nat) (top bottom left right : Int) : Int :=
  let k := Kind.of size top bottom left right
  if size = 4 || k.window.top || k.window.bottom || k.window.left || k.window.right then least k else 0

private theorem isPeriodic_term (least : Kind → Int) (size : Nat) : IsPeriodic (term least size) := by
  intro a b c d a' b' c' d' top bottom left right sum diff row col
  have zero {a b} (same : SameUpTo 1 a b) : a = 0 ↔ b = 0 := by unfold SameUpTo at same; omega
  have near {a b} (same : SameAround 2 a b) : clamp a = clamp b := by
    unfold SameAround at same; unfold clamp; omega
  have same : Kind.of size a b c d = .of size a' b' c' d' := by
    simp only [Kind.of, zero top, zero bottom, zero left, zero right, near sum, near diff, row, col]
  rw [term, term, same]

private theorem sumBelow_cut {m n : Nat} {f : Nat → Int} (le : m ≤ n) (zero : ∀ i, m ≤ i → f i = 0) :
    sumBelow n f = sumBelow m f := by
  induction le with
  | refl => rfl
  | step le ih => rw [sumBelow_succ, ih, zero _ le, Int.add_zero]

/-- The windows of one size fill a square. -/
private theorem sum_size (least : Kind → Int) {n m size : Nat} (known : size = 3 ∨ size = 4)
    (fills : m + size = n + 1) :
    (sumOver (Grid.cells ⟨n, n⟩) fun v =>
      if Place.IsOn ⟨n, n⟩ ⟨v.1, v.2, size⟩ then least (Place.kind ⟨v.1, v.2, size⟩ n) else 0) =
      Bound.square (term least size) 0 m := by
  have le : m ≤ n := by omega
  rw [sumOver_cells]
  refine (sumBelow_cut le fun r _ => (sumOver_congr fun c _ => if_neg ?_).trans sumOver_zero).trans
    (sumBelow_congr fun r _ => (sumBelow_cut le fun c _ => if_neg ?_).trans (sumBelow_congr fun c _ => ?_))
  · simp only [Place.IsOn]; omega
  · simp only [Place.IsOn]; omega
  refine ite_congr (propext ?_) (fun _ => ?_) fun _ => rfl
  · simp only [Place.IsOn, Kind.of, Bool.or_eq_true, decide_eq_true_eq]
    omega
  · simp only [Place.kind]
    congr 2 <;> omega

private theorem kindSum_eq (least : Kind → Int) (m : Nat) :
    kindSum least (m + 3) = Bound.square (term least 3) 0 (m + 1) + Bound.square (term least 4) 0 m := by
  rw [← sum_size least (n := m + 3) (.inl rfl) rfl, ← sum_size least (n := m + 3) (.inr rfl) rfl]
  simp only [kindSum, places, sumOver_filter, sumOver_flatMap, sumOver_map, sumOver_cons, sumOver_nil,
    Int.add_zero, sumOver_add, decide_eq_true_eq]

/-- From 7×7 on, a sum over the windows is quadratic in steps of six. -/
theorem isQuadraticAt_kindSum (least : Kind → Int) {n : Nat} (size : 7 ≤ n) :
    IsQuadraticAt (kindSum least) n := by
  obtain ⟨m, rfl⟩ : ∃ m, n = m + 3 := ⟨n - 3, by omega⟩
  have small := IsPeriodic.isQuadraticAt (isPeriodic_term least 3) (n := m + 1) (by omega)
  have large := IsPeriodic.isQuadraticAt (isPeriodic_term least 4) (n := m) (by omega)
  rw [IsQuadraticAt, kindSum_eq least (m + 18), kindSum_eq least (m + 12), kindSum_eq least (m + 6),
    kindSum_eq least m]
  simp only [IsQuadraticAt, Nat.add_assoc, Nat.reduceAdd] at small large ⊢
  omega

/-- F(n), which is the number of tokens in the double spiral. -/
def spiralCount (n : Nat) : Nat := (n - 2) * (n + 6) / 3

theorem spiralCount_add_six {n : Nat} (size : 2 ≤ n) : spiralCount (n + 6) = spiralCount n + 4 * n + 20 := by
  obtain ⟨m, rfl⟩ : ∃ m, n = m + 2 := ⟨n - 2, by omega⟩
  have product : (m + 6) * (m + 2 + 6 + 6) = m * (m + 2 + 6) + 12 * m + 84 := by grind
  rw [spiralCount, spiralCount, show m + 2 + 6 - 2 = m + 6 from rfl, product, Nat.add_sub_cancel]
  omega

end Penult.Flows
