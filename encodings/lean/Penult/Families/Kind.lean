import Penult.Flows.Layout

/-!
# The names of pairs, and the kinds of windows

In `tak-families`, pairs with one name share a table. The *kind* of a window has all that its overlaps and
their names depend on, whatever the side of the board.
-/

namespace Penult.Flows

open Bound

/-- The nearest number from −2 to 2. -/
def clamp (a : Int) : Int := max (-2) (min a 2)

/-- What chooses the table of a pair. Let the middle of its overlap lie y half cells below the middle of the
board, and x to the right. -/
structure PairName where
  /-- The shape of the overlap, and the sides of the board along which it lies. -/
  seam : Window
  /-- It is y + x, clamped. -/
  sum : Int
  /-- It is y − x, clamped. -/
  diff : Int
  /-- The first row of the overlap, modulo 3. -/
  row : Int
  /-- Its first column, modulo 3. -/
  col : Int
  deriving DecidableEq, Hashable

/-- The name of a pair on the n×n board. -/
def Pair.name (t : Pair) (n : Nat) : PairName :=
  let y : Int := 2 * t.corner.1 + t.shape.rows - n
  let x : Int := 2 * t.corner.2 + t.shape.cols - n
  ⟨t.seam ⟨n, n⟩, clamp (y + x), clamp (y - x), t.corner.1 % 3, t.corner.2 % 3⟩

/-- Windows of one kind have the same least charge. -/
structure Kind where
  /-- Its size, and the sides of the board along which it lies. -/
  window : Window
  /-- How many steps it lies below the rising diagonal, clamped. -/
  sum : Int
  /-- The same for the falling diagonal. -/
  diff : Int
  /-- Its first row, modulo 3. -/
  row : Int
  /-- Its first column, modulo 3. -/
  col : Int
  deriving DecidableEq, Hashable

/-- The kind of the square of this size at these distances from the sides. -/
def Kind.of (size : Nat) (top bottom left right : Int) : Kind :=
  ⟨⟨size, size, top = 0, bottom = 0, left = 0, right = 0⟩, clamp (top - right), clamp (top - left), top % 3,
    left % 3⟩

/-- The kind of a window on the n×n board. -/
def Place.kind (p : Place) (n : Nat) : Kind :=
  .of p.size p.row (n - p.size - p.row) p.col (n - p.size - p.col)

/-- The name of the pair with this overlap. -/
def Kind.name (k : Kind) (o : Overlap) : PairName :=
  let y : Int := 2 * o.offset.1 + o.shape.rows - k.window.rows
  let x : Int := 2 * o.offset.2 + o.shape.cols - k.window.rows
  ⟨⟨o.shape.rows, o.shape.cols, k.window.top && o.offset.1 = 0,
      k.window.bottom && o.offset.1 + o.shape.rows = k.window.rows, k.window.left && o.offset.2 = 0,
      k.window.right && o.offset.2 + o.shape.cols = k.window.rows⟩,
    clamp (2 * k.sum + (y + x)), clamp (2 * k.diff + (y - x)), (k.row + o.offset.1) % 3,
    (k.col + o.offset.2) % 3⟩

variable {n : Nat} {p : Place} {t : Pair}

theorem Place.window_kind (p : Place) (n : Nat) : (p.kind n).window = p.window ⟨n, n⟩ := by
  simp only [kind, Kind.of, window, Window.place, start, Window.mk.injEq, true_and]
  refine ⟨?_, ?_, ?_, ?_⟩ <;> exact decide_eq_decide.2 (by omega)

/-- The overlap of a pair has all of each window but at most one row and one column. -/
private theorem overlap_large (mem : t ∈ pairs ⟨n, n⟩) (own : p = t.payer ∨ p = t.payee) :
    p.row ≤ t.corner.1 ∧ t.corner.1 + t.shape.rows ≤ p.row + p.size ∧ p.size ≤ t.shape.rows + 1 ∧
      p.col ≤ t.corner.2 ∧ t.corner.2 + t.shape.cols ≤ p.col + p.size ∧ p.size ≤ t.shape.cols + 1 := by
  obtain ⟨payer, payee⟩ := t
  simp only [pairs, List.mem_flatMap, List.mem_map, List.mem_filter, mem_places, Pair.mk.injEq] at mem
  obtain ⟨q, ⟨down, across, kind⟩, _, ⟨way, -⟩, rfl, rfl⟩ := mem
  have size : 3 ≤ q.size := by omega
  simp only [List.mem_cons, List.mem_ite_nil_right, List.not_mem_nil, or_false] at way down across own
  clear kind
  rcases way with rfl | rfl | ⟨_, rfl⟩ <;> rcases own with rfl | rfl <;>
    simp only [Pair.shape, Pair.corner] <;> omega

private theorem clamp_clamp {a b c : Int} (near : -2 ≤ b ∧ b ≤ 2) (eq : c = 2 * a + b) :
    clamp (2 * clamp a + b) = clamp c := by
  unfold clamp
  omega

/-- The kind of either window of a pair tells its name. -/
theorem Kind.name_overlap (mem : t ∈ pairs ⟨n, n⟩) (own : p = t.payer ∨ p = t.payee) :
    (p.kind n).name (t.overlap p) = t.name n := by
  have large := overlap_large mem own
  have ⟨down, across, _⟩ : p.IsOn ⟨n, n⟩ :=
    mem_places.1 (by rcases own with rfl | rfl <;> simp [mem_places_of_mem_pairs mem])
  clear own mem ‹_ = 4 ∨ _›
  dsimp only at down across
  simp only [name, Pair.name, Place.kind, Kind.of, Pair.overlap, Pair.seam, Window.place, PairName.mk.injEq,
    Window.mk.injEq, true_and]
  refine ⟨⟨?_, ?_, ?_, ?_⟩, clamp_clamp (by omega) (by omega), clamp_clamp (by omega) (by omega), by omega,
    by omega⟩
  all_goals exact (Bool.decide_and ..).symm.trans (decide_eq_decide.2 (by omega))

end Penult.Flows
