import Penult.Tak.Walk

/-!
# Windows and their patterns

These are the definitions of `encodings/tak-bound-1.md`, section 2, and `src/kernel/bound/window.rs`. A symbol
or a mark depends only on the cell of the board, so windows that overlap agree on it.
-/

namespace Penult.Bound

open Tak

/-- The shape of a rectangle of cells, with the sides of the board that it lies along. -/
structure Window where
  /-- The number of rows. -/
  rows : Nat
  /-- The number of columns. -/
  cols : Nat
  /-- It lies along the top. -/
  top : Bool
  /-- It lies along the bottom. -/
  bottom : Bool
  /-- It lies along the left. -/
  left : Bool
  /-- It lies along the right. -/
  right : Bool
  deriving DecidableEq, Hashable, Repr, Inhabited

/-- A place in a pattern: the symbol of a cell, or its mark for a side. -/
abbrev Slot := Point × Option Side

/-- A character for each slot of a window. -/
abbrev Pattern := List Char

/-- The cell of the board that is `v` in a rectangle whose top left cell is `start`. -/
def shift (start v : Point) : Point := (start.1 + v.1, start.2 + v.2)

namespace Window

/-- Its cells, as a board of their own. -/
def grid (k : Window) : Grid := ⟨k.rows, k.cols⟩

/-- It lies along this side of the board. -/
def touches (k : Window) : Side → Bool
  | .top => k.top | .bottom => k.bottom | .left => k.left | .right => k.right

/-- One of its cells lies on this side of the board. -/
def IsOn (k : Window) (s : Side) (v : Point) : Prop := k.touches s = true ∧ s.Has k.grid v

instance (k : Window) (s : Side) (v : Point) : Decidable (k.IsOn s v) := by unfold IsOn; infer_instance

/-- Each cell has its symbol. In a 3×3 window, a cell on a side then has a mark for each flank of that. -/
def slots (k : Window) : List Slot :=
  k.grid.cells.flatMap fun v => (v, none) ::
    (Side.all.filter fun s => k.rows * k.cols = 9 ∧ ∃ f ∈ s.flanks, k.IsOn f v).map fun s => (v, some s)

/-- The window of this shape whose top left cell is `start`. -/
def place (g : Grid) (start : Point) (rows cols : Nat) : Window :=
  ⟨rows, cols, start.1 = 0, start.1 + rows = g.rows, start.2 = 0, start.2 + cols = g.cols⟩

/-- With its top left cell at `start`, the window lies on the board, and along just the sides that it says. -/
def IsAt (k : Window) (g : Grid) (start : Point) : Prop :=
  start.1 + k.rows ≤ g.rows ∧ start.2 + k.cols ≤ g.cols ∧
    (k.top = true ↔ start.1 = 0) ∧ (k.bottom = true ↔ start.1 + k.rows = g.rows) ∧
    (k.left = true ↔ start.2 = 0) ∧ (k.right = true ↔ start.2 + k.cols = g.cols)

theorem isAt_place {g : Grid} {start : Point} {rows cols : Nat} (down : start.1 + rows ≤ g.rows)
    (across : start.2 + cols ≤ g.cols) : (place g start rows cols).IsAt g start := by
  simp [IsAt, place, down, across]

theorem IsAt.has {k : Window} {g : Grid} {start v : Point} (h : k.IsAt g start) (has : k.grid.Has v) :
    g.Has (shift start v) := by
  have := h.1
  have := h.2.1
  simp only [Grid.Has, grid, shift] at *
  omega

/-- The window knows which of its cells lie on a side of the board. -/
theorem IsAt.isOn_iff {k : Window} {g : Grid} {start v : Point} (h : k.IsAt g start) (has : k.grid.Has v)
    (s : Side) : k.IsOn s v ↔ s.Has g (shift start v) := by
  simp only [IsOn, Side.Has, has, h.has has, true_and]
  obtain ⟨_, _, top, bottom, left, right⟩ := h
  simp only [Grid.Has, grid] at has
  cases s <;> simp only [touches, top, bottom, left, right, Side.dist, grid, shift] <;> omega

end Window

variable (g : Grid) (w : World)

/-- The cell is a leak of some side, and not a corner. -/
def ShowsLeak (v : Point) : Prop := ∃ s, IsLeak g w s v ∧ ∀ f ∈ s.flanks, 1 ≤ f.dist g v

open Classical in
/-- An anchored token is `#`, a loose one `+`, an end `e`, and a leak or an empty interior cell `.`. -/
noncomputable def symbol (v : Point) : Char :=
  if w v then if IsAnchored g w v then '#' else '+'
  else if g.IsBorder v ∧ ¬ShowsLeak g w v then 'e' else '.'

/-- The rank for `s` of a cell of its flank `f` is greater than the level. -/
def RankExceeds (f s : Side) (v : Point) : Fin 4 → Prop
  | 0 => Near g w s 1 v
  | 1 => Near g w s 0 v ∨ Near g w s 1 v ∧ ¬Near g w f.opposite 1 v
  | 2 => Near g w s 0 v
  | 3 => Near g w s 0 v ∧ ¬Near g w f.opposite 1 v

/-- The mark for `s` of a cell of one of its flanks is greater than the level. -/
def MarkExceeds (s : Side) (v : Point) (level : Fin 4) : Prop :=
  ∃ f ∈ s.flanks, f.Has g v ∧ ∃ u, f.Has g u ∧ s.dist g v ≤ s.dist g u ∧ RankExceeds g w f s u level

open Classical in
/-- The mark of a cell for a side, as a digit. -/
noncomputable def mark (s : Side) (v : Point) : Char :=
  if ¬MarkExceeds g w s v 0 then '0' else if ¬MarkExceeds g w s v 1 then '1'
  else if ¬MarkExceeds g w s v 2 then '2' else if ¬MarkExceeds g w s v 3 then '3' else '4'

/-- The symbol of a cell of the board, or its mark for a side. -/
noncomputable def shown (v : Point) : Option Side → Char
  | none => symbol g w v
  | some s => mark g w s v

/-- The pattern that a position shows in the window whose top left cell is `start`. -/
noncomputable def pattern (k : Window) (start : Point) : Pattern :=
  k.slots.map fun slot => shown g w (shift start slot.1) slot.2

end Penult.Bound
