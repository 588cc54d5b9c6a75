import Penult.Bound.Window
import Penult.Tak.Euler
import Penult.Tak.SumOver

/-!
# The charges add up to the waste

This is the charge of `src/kernel/bound/flows/charge.rs`, in units of waste. The shares of the cells that a
window owns are gathered by pairs and blocks, so each sum splits into one over rows and one over columns.
-/

namespace Penult.Bound

open Tak

/-- The sum of `f 0` to `f (m - 1)`. -/
def sumBelow (m : Nat) (f : Nat → Int) : Int := sumOver (List.range m) f

variable {m : Nat} {f f' : Nat → Int}

theorem sumBelow_succ (m : Nat) (f : Nat → Int) : sumBelow (m + 1) f = sumBelow m f + f m := by
  simp [sumBelow, sumOver, List.range_succ]

theorem sumBelow_succ' (m : Nat) (f : Nat → Int) :
    sumBelow (m + 1) f = f 0 + sumBelow m fun i => f (i + 1) := by
  simp [sumBelow, List.range_succ_eq_map, sumOver_map]

theorem sumBelow_congr (h : ∀ i < m, f i = f' i) : sumBelow m f = sumBelow m f' :=
  sumOver_congr fun i mem => h i (List.mem_range.1 mem)

theorem sumBelow_add : sumBelow m (fun i => f i + f' i) = sumBelow m f + sumBelow m f' := sumOver_add

theorem sumBelow_sub : sumBelow m (fun i => f i - f' i) = sumBelow m f - sumBelow m f' := sumOver_sub

theorem sumOver_mul {α : Type} (l : List α) (k : Int) (f : α → Int) :
    sumOver l (fun a => k * f a) = k * sumOver l f := by
  induction l <;> simp [Int.mul_add, *]

theorem sumOver_mono {α : Type} {l : List α} {f f' : α → Int} (le : ∀ a ∈ l, f a ≤ f' a) :
    sumOver l f ≤ sumOver l f' := by
  induction l with
  | nil => exact Int.le_refl _
  | cons a l ih => exact Int.add_le_add (le a (.head _)) (ih fun b mem => le b (.tail _ mem))

theorem sumBelow_mul (k : Int) : sumBelow m (fun i => k * f i) = k * sumBelow m f := sumOver_mul ..

theorem sumBelow_const (k : Int) : sumBelow m (fun _ => k) = m * k := by
  simp [sumBelow, sumOver, List.map_const']

/-- The sum over those of three lines that a window owns, given which ends of the board it touches. -/
def overOwned (first last : Bool) (f : Nat → Int) : Int := first.toInt * f 0 + f 1 + last.toInt * f 2

/-- The sum over the two steps between three lines. A step counts twice if the window owns both its lines. -/
def overSteps (first last : Bool) (f : Nat → Int) : Int := first.toInt * f 0 + f 0 + f 1 + last.toInt * f 1

/-- The charge of a 3×3 window with these tokens, of which `a` are anchored. -/
def charge (k : Window) (token a : Nat → Nat → Bool) : Int :=
  3 * overOwned k.top k.bottom (fun r => overOwned k.left k.right fun c => (token r c).toInt) +
    8 * (a 1 1).toInt - 4 * overSteps k.left k.right (fun c => (a 1 c && a 1 (c + 1)).toInt) -
    4 * overSteps k.top k.bottom (fun r => (a r 1 && a (r + 1) 1).toInt) +
    2 * overSteps k.top k.bottom (fun r => overSteps k.left k.right fun c =>
      (a r c && a r (c + 1) && a (r + 1) c && a (r + 1) (c + 1)).toInt) - 1

theorem charge_congr (k : Window) {token a token' a' : Nat → Nat → Bool}
    (tokens : ∀ r < 3, ∀ c < 3, token r c = token' r c) (anchors : ∀ r < 3, ∀ c < 3, a r c = a' r c) :
    charge k token a = charge k token' a' := by
  simp only [charge, overOwned, overSteps, Nat.reduceAdd, tokens, anchors, Nat.reduceLT]

theorem sumBelow_single {j : Nat} (lt : j < m) (f : Nat → Int) :
    sumBelow m (fun i => (decide (i = j)).toInt * f i) = f j := by
  refine .trans (sumBelow_congr fun i _ => ?_) (sumOver_ite_eq List.nodup_range (List.mem_range.2 lt) _)
  by_cases same : i = j
  · simp [same]
  · simp [same, Ne.symm same]

private theorem sumBelow_overOwned (m : Nat) (f : Nat → Int) :
    sumBelow (m + 1) (fun r => overOwned (r = 0) (r = m) fun i => f (r + i)) = sumBelow (m + 3) f := by
  simp only [overOwned, sumBelow_add]
  rw [sumBelow_single (by omega), sumBelow_single (by omega), sumBelow_succ (m + 2), sumBelow_succ' (m + 1)]

private theorem sumBelow_overSteps (m : Nat) (f : Nat → Int) :
    sumBelow (m + 1) (fun r => overSteps (r = 0) (r = m) fun i => f (r + i)) = 2 * sumBelow (m + 2) f := by
  simp only [overSteps, sumBelow_add, Nat.add_zero]
  rw [sumBelow_single (by omega), sumBelow_single (by omega)]
  have last : sumBelow (m + 2) f = _ := sumBelow_succ (m + 1) f
  have first : sumBelow (m + 2) f = _ := sumBelow_succ' (m + 1) f
  generalize sumBelow (m + 1) (fun i => f (i + 1)) = later at *
  show f 0 + sumBelow (m + 1) f + later + f (m + 1) = _
  omega

private theorem overOwned_comm (first last : Bool) (f : Nat → Nat → Int) :
    sumBelow m (fun c => overOwned first last fun i => f i c) =
      overOwned first last fun i => sumBelow m fun c => f i c := by
  simp only [overOwned, sumBelow_add, sumBelow_mul]

private theorem overSteps_comm (first last : Bool) (f : Nat → Nat → Int) :
    sumBelow m (fun c => overSteps first last fun i => f i c) =
      overSteps first last fun i => sumBelow m fun c => f i c := by
  simp only [overSteps, sumBelow_add, sumBelow_mul]

/-- Euler's formula, with a sum for each kind of term. -/
theorem sum_eulerTerm_eq {n : Nat} {a : World} (inside : ∀ v, a v = true → Grid.Has ⟨m + 3, n + 3⟩ v) :
    sumOver (Grid.cells ⟨m + 3, n + 3⟩) (eulerTerm ⟨m + 3, n + 3⟩ a) =
      (sumBelow (m + 1) fun r => sumBelow (n + 1) fun c => (a (r + 1, c + 1)).toInt) -
      (sumBelow (m + 1) fun r => sumBelow (n + 2) fun c => (a (r + 1, c) && a (r + 1, c + 1)).toInt) -
      (sumBelow (m + 2) fun r => sumBelow (n + 1) fun c => (a (r, c + 1) && a (r + 1, c + 1)).toInt) +
      sumBelow (m + 2) fun r => sumBelow (n + 2) fun c =>
        (a (r, c) && a (r, c + 1) && a (r + 1, c) && a (r + 1, c + 1)).toInt := by
  have term {r c} (down : r < m + 3) (across : c < n + 3) :=
    eulerTerm_eq (g := ⟨m + 3, n + 3⟩) (by simp) (by simp) inside (r := r) (c := c) ⟨down, across⟩
  dsimp only at term
  have drop {m} (f : Nat → Int) (last : f (m + 2) = 0) : sumBelow (m + 3) f = sumBelow (m + 2) f := by
    rw [sumBelow_succ, last, Int.add_zero]
  have skip {m} (f : Nat → Int) (first : f 0 = 0) :
      sumBelow (m + 2) f = sumBelow (m + 1) fun i => f (i + 1) := by
    rw [sumBelow_succ', first, Int.zero_add]
  rw [sumOver_cells]
  refine (drop _ ((sumBelow_congr fun c lt => ?_).trans sumOver_zero)).trans ?_
  · rw [term (by omega) lt, if_neg (by omega)]
  refine (sumBelow_congr fun r down => (drop _ ?_).trans (sumBelow_congr fun c across =>
    (term (by omega) (by omega)).trans (if_pos (by omega)))).trans ?_
  · rw [term (by omega) (by omega), if_neg (by omega)]
  simp only [sumBelow_add, sumBelow_sub]
  congr 1; congr 1; congr 1
  · exact (skip _ (by simp [sumBelow_const])).trans (sumBelow_congr fun r _ => skip _ rfl)
  · exact skip _ (by simp [sumBelow_const])
  · exact sumBelow_congr fun r _ => skip _ rfl

/-- The charges of the 3×3 windows add up to the waste. -/
theorem sum_charge {w : World} (h : IsPenult ⟨m + 3, m + 3⟩ w) :
    (sumBelow (m + 1) fun r => sumBelow (m + 1) fun c =>
      charge ⟨3, 3, r = 0, r = m, c = 0, c = m⟩ (fun i j => w (r + i, c + j))
        fun i j => anchored ⟨m + 3, m + 3⟩ w (r + i, c + j)) =
      3 * Grid.tokens ⟨m + 3, m + 3⟩ w - (m + 1 : Nat) * (m + 1 : Nat) := by
  have euler := (sum_eulerTerm_eq fun v mem => h.inside v (anchored_eq_true.1 mem).1).symm.trans
    (h.sum_eulerTerm (by simp) (by simp))
  generalize anchored _ w = a at *
  have tokens : (sumBelow (m + 3) fun r => sumBelow (m + 3) fun c => (w (r, c)).toInt) =
      Grid.tokens ⟨m + 3, m + 3⟩ w :=
    (sumOver_cells ⟨m + 3, m + 3⟩ fun v => (w v).toInt).symm.trans (Grid.total_toInt w)
  simp only [charge, sumBelow_add, sumBelow_sub, sumBelow_mul, sumBelow_const, overOwned_comm, overSteps_comm,
    ← Nat.add_assoc, Int.mul_one,
    fun r => sumBelow_overOwned m fun c => (w (r, c)).toInt,
    fun r => sumBelow_overSteps m fun c => (a (r, c) && a (r, c + 1)).toInt,
    fun r => sumBelow_overSteps m fun c =>
      (a (r, c) && a (r, c + 1) && a (r + 1, c) && a (r + 1, c + 1)).toInt]
  rw [sumBelow_overOwned m fun r => sumBelow (m + 3) fun c => (w (r, c)).toInt,
    sumBelow_overSteps m fun r => sumBelow (m + 1) fun c => (a (r, c + 1) && a (r + 1, c + 1)).toInt,
    sumBelow_overSteps m fun r => 2 * sumBelow (m + 2) fun c =>
      (a (r, c) && a (r, c + 1) && a (r + 1, c) && a (r + 1, c + 1)).toInt, sumBelow_mul]
  omega

end Penult.Bound
