import Penult.Bound.Charge
import Penult.Flows.Layout

/-!
# The pairs of one window

Which overlaps a window has, and whether it pays or gains in each, depends only on its size and on the sides
of the board along which it lies.
-/

namespace Penult.Flows

open Bound Tak

/-- The items whose conditions hold. -/
private def those (items : List (Bool × Overlap)) : List Overlap := (items.filter (·.1)).map (·.2)

/-- The overlaps in which a window pays: to the right, below, and around it. -/
def paid (k : Window) : List Overlap := those
  [(!k.right && (k.rows == 4 || k.top || k.bottom), ⟨(0, 1), k.rows, k.rows - 1⟩),
    (!k.bottom && (k.rows == 4 || k.left || k.right), ⟨(1, 0), k.rows - 1, k.rows⟩),
    (k.rows == 3, ⟨(0, 0), 3, 3⟩)]

/-- The overlaps in which it gains: from the left, from above, and from the four 3×3 squares within it. -/
def gained (k : Window) : List Overlap := those
  [(!k.left && (k.rows == 4 || k.top || k.bottom), ⟨(0, 0), k.rows, k.rows - 1⟩),
    (!k.top && (k.rows == 4 || k.left || k.right), ⟨(0, 0), k.rows - 1, k.rows⟩),
    (k.rows == 4 && (k.top || k.left), ⟨(0, 0), 3, 3⟩), (k.rows == 4 && k.right, ⟨(0, 1), 3, 3⟩),
    (k.rows == 4 && k.bottom, ⟨(1, 0), 3, 3⟩), (k.rows == 4 && k.bottom && k.right, ⟨(1, 1), 3, 3⟩)]

variable {g : Grid} {p : Place}

private theorem add_congr {a b c d : Int} (one : a = c) (two : b = d) : a + b = c + d := one ▸ two ▸ rfl

private theorem sumOver_those (items : List (Bool × Overlap)) (f : Overlap → Int) :
    sumOver (those items) f = sumOver items fun item => if item.1 then f item.2 else 0 := by
  rw [those, sumOver_map, sumOver_filter]

/-- The 4×4 window that a 3×3 window pays. -/
private def around (g : Grid) (q : Place) : Place := ⟨min q.row (g.rows - 4), min q.col (g.cols - 4), 4⟩

/-- A sum over some of the pairs, by their payers. -/
private theorem sumOver_pairs (P : Pair → Prop) [DecidablePred P] (f : Pair → Int) :
    sumOver ((pairs g).filter (P ·)) f =
      let term (only : Place → Bool) (next : Place → Place) := sumOver (places g) fun q =>
        if only q ∧ (next q).IsOn g ∧ P ⟨q, next q⟩ then f ⟨q, next q⟩ else 0
      term (fun _ => true) (fun q => { q with col := q.col + 1 }) +
        (term (fun _ => true) (fun q => { q with row := q.row + 1 }) + term (·.size = 3) (around g)) := by
  simp only [sumOver_filter, pairs, sumOver_flatMap, sumOver_map, ← sumOver_add, around]
  refine sumOver_congr fun q _ => ?_
  have nest (A B : Prop) [Decidable A] [Decidable B] (a : Int) :
      (if A ∧ B then a else 0) = if A then if B then a else 0 else 0 := by grind
  by_cases small : q.size = 3 <;> simp [small, nest]

/-- A sum over the windows with at most one term. -/
private theorem sumOver_single {P : Place → Prop} [DecidablePred P] {b : Bool} {f : Overlap → Int}
    {overlap : Place → Overlap} {o : Overlap} (one : Place) (only : ∀ q, q.IsOn g → P q → b ∧ q = one)
    (there : b → one.IsOn g ∧ P one ∧ overlap one = o) :
    sumOver (places g) (fun q => if P q then f (overlap q) else 0) = if b then f o else 0 := by
  split
  next h =>
    have ⟨on, holds, eq⟩ := there h
    refine .trans (sumOver_congr fun q mem => ?_) (sumOver_ite_eq (nodup_places g) (mem_places.2 on) _)
    have := only q (mem_places.1 mem)
    grind
  next h =>
    exact (sumOver_congr fun q mem => if_neg fun holds => h (only q (mem_places.1 mem) holds).1).trans
      sumOver_zero

private theorem window_spec : (p.window g).rows = p.size ∧ ((p.window g).top ↔ p.row = 0) ∧
    ((p.window g).bottom ↔ p.row + p.size = g.rows) ∧ ((p.window g).left ↔ p.col = 0) ∧
    ((p.window g).right ↔ p.col + p.size = g.cols) :=
  ⟨rfl, decide_eq_true_iff, decide_eq_true_iff, decide_eq_true_iff, decide_eq_true_iff⟩

/-- Turns a statement about places and overlaps into arithmetic, and proves that. -/
local macro "places" : tactic => `(tactic| (
  simp only [Place.IsOn, around, window_spec, Pair.overlap, Pair.shape, Pair.corner, Place.mk.injEq,
    Overlap.mk.injEq, Grid.mk.injEq, Prod.mk.injEq, Bool.and_eq_true, Bool.or_eq_true, Bool.not_eq_true',
    Bool.eq_false_iff, ne_eq, beq_iff_eq, decide_eq_true_eq, true_and, and_true, true_or]
  intros
  (repeat' apply And.intro) <;> omega))

/-- A sum over the pairs in which a window pays. -/
theorem sumOver_paid (size : 5 ≤ g.rows ∧ 5 ≤ g.cols) (on : p.IsOn g) (f : Overlap → Int) :
    sumOver ((pairs g).filter (·.payer = p)) (fun t => f (t.overlap p)) = sumOver (paid (p.window g)) f := by
  obtain ⟨row, col, side⟩ := p
  dsimp only [Place.IsOn] at on
  simp only [sumOver_pairs, paid, sumOver_those, sumOver_cons, sumOver_nil, Int.add_zero]
  refine add_congr ?_ (add_congr ?_ ?_) <;>
    exact sumOver_single ⟨row, col, side⟩ (fun ⟨_, _, _⟩ => by places) (by places)

/-- A sum over the pairs in which a window gains. -/
theorem sumOver_gained (size : 5 ≤ g.rows ∧ 5 ≤ g.cols) (on : p.IsOn g) (f : Overlap → Int) :
    sumOver ((pairs g).filter (·.payee = p)) (fun t => f (t.overlap p)) =
      sumOver (gained (p.window g)) f := by
  obtain ⟨row, col, side⟩ := p
  dsimp only [Place.IsOn] at on
  simp only [sumOver_pairs, gained, sumOver_those, sumOver_cons, sumOver_nil, Int.add_zero]
  refine add_congr ?_ (add_congr ?_ ?_)
  · exact sumOver_single ⟨row, col - 1, side⟩ (fun ⟨_, _, _⟩ => by places) (by places)
  · exact sumOver_single ⟨row - 1, col, side⟩ (fun ⟨_, _, _⟩ => by places) (by places)
  have quarters (P : Place → Prop) [DecidablePred P] (h : Place → Int) :
      sumOver (places g) (fun q => if P q then h q else 0) =
        let term (Q : Place → Prop) [DecidablePred Q] :=
          sumOver (places g) fun q => if P q ∧ Q q then h q else 0
        term (fun q => q.row = row ∧ q.col = col) + (term (fun q => q.row = row ∧ q.col ≠ col) +
          (term (fun q => q.row ≠ row ∧ q.col = col) + term fun q => q.row ≠ row ∧ q.col ≠ col)) := by
    simp only [← sumOver_add]
    exact sumOver_congr fun q _ => by grind
  refine (quarters _ _).trans (add_congr ?_ (add_congr ?_ (add_congr ?_ ?_)))
  · exact sumOver_single ⟨row, col, 3⟩ (fun ⟨_, _, _⟩ => by places) (by places)
  · exact sumOver_single ⟨row, col + 1, 3⟩ (fun ⟨_, _, _⟩ => by places) (by places)
  · exact sumOver_single ⟨row + 1, col, 3⟩ (fun ⟨_, _, _⟩ => by places) (by places)
  · exact sumOver_single ⟨row + 1, col + 1, 3⟩ (fun ⟨_, _, _⟩ => by places) (by places)

end Penult.Flows
