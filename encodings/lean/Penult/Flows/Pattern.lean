import Penult.Bound.Flows
import Penult.Flows.Frame
import Penult.Tak.Anchors

/-!
# What a window shows

This follows `src/kernel/flows/pattern.rs`, with the words of `encodings/tak-flows-1.md`, section 2. Symbols
and colours are two sets of cells in one number, as they are in a file of flows.
-/

namespace Penult.Flows

open Bound Tak

/-- The anchored tokens, and above them the loose tokens and the ends. -/
abbrev Symbols := UInt32

/-- The colours in a 4×4 window, or the marks in a 3×3 window. -/
abbrev Detail := UInt32

/-- Two sets in one number. -/
@[inline] def pair (low high : Cells) : UInt32 := low.toUInt32 + high.toUInt32 * 65536

/-- The first of them. -/
@[inline] def low (both : UInt32) : Cells := both.toUInt16

/-- The second. -/
@[inline] def high (both : UInt32) : Cells := (both / 65536).toUInt16

@[simp] theorem low_pair (a b : Cells) : low (pair a b) = a := by
  have := a.toNat_lt
  simp [low, pair, ← UInt16.toNat_inj]

@[simp] theorem high_pair (a b : Cells) : high (pair a b) = b := by
  have := a.toNat_lt
  have := b.toNat_lt
  simp [high, pair, ← UInt16.toNat_inj]
  omega

variable (g : Grid) (w : World)

open Classical in
/-- The cells that have a property, in the rectangle of this shape whose top left cell is `start`. -/
noncomputable def cellsAt (shape : Grid) (start : Point) (P : Point → Prop) : Cells :=
  cellsThat fun i => shape.Has i.point ∧ P (shift start i.point)

@[simp] theorem mem_cellsAt {shape : Grid} {start : Point} {P : Point → Prop} {i : Cell} :
    i ∈ cellsAt shape start P ↔ shape.Has i.point ∧ P (shift start i.point) := by simp [cellsAt]

/-- The symbols in a rectangle. -/
noncomputable def symbolsAt (shape : Grid) (start : Point) : Symbols :=
  pair (cellsAt shape start (symbol g w · = '#'))
    (cellsAt shape start fun v => symbol g w v = '+' ∨ symbol g w v = 'e')

/-- The cell is a token whose group touches `s`, and not the next side. -/
def HasColour (s : Side) (v : Point) : Prop := w v = true ∧ Near g w s 0 v ∧ ¬Near g w (next s) 0 v

/-- The colours in a rectangle. -/
noncomputable def coloursAt (shape : Grid) (start : Point) : Detail :=
  pair (cellsAt shape start fun v => HasColour g w .right v ∨ HasColour g w .left v)
    (cellsAt shape start fun v => HasColour g w .bottom v ∨ HasColour g w .left v)

variable {g w} {k : Window} {start v : Point}

/-- The symbol of a cell, in a window that has these cells of the border. -/
@[inline] def Symbols.read (symbols : Symbols) (border : Cells) (v : Point) : Char :=
  let i := Cell.ofPoint v
  if i ∈ low symbols then '#' else if i ∈ high symbols then if i ∈ border then 'e' else '+' else '.'

theorem symbol_cases (g : Grid) (w : World) (v : Point) :
    symbol g w v = '#' ∧ w v = true ∧ IsAnchored g w v ∨ symbol g w v = '+' ∧ w v = true ∧ ¬IsAnchored g w v ∨
      symbol g w v = 'e' ∧ w v = false ∧ g.IsBorder v ∧ ¬ShowsLeak g w v ∨
      symbol g w v = '.' ∧ w v = false ∧ (g.IsBorder v → ShowsLeak g w v) := by
  unfold symbol
  split <;> split <;> simp_all

theorem read_symbolsAt (placed : k.IsAt g start) (small : k.rows ≤ 4 ∧ k.cols ≤ 4) (has : k.grid.Has v) :
    (symbolsAt g w k.grid start).read (Frame.of k).border v = symbol g w (shift start v) := by
  have point := Cell.point_ofPoint (Nat.lt_of_lt_of_le has.1 small.1) (Nat.lt_of_lt_of_le has.2 small.2)
  have border := isBorder_iff_exists_side (placed.has has)
  simp only [Symbols.read, symbolsAt, low_pair, high_pair, mem_cellsAt, point, has, true_and, Frame.border,
    mem_overSides, Frame.mem_sides_of, placed.isOn_iff has, ← border]
  rcases symbol_cases g w (shift start v) with ⟨eq, h⟩ | ⟨eq, h⟩ | ⟨eq, h⟩ | ⟨eq, h⟩ <;> simp [eq, h]
  exact fun on => h.2 ⟨h.1, (border.1 on).imp fun _ => .of_side⟩

/-- What a pattern with these slots has in one of them. -/
def slotOf (slots : List Slot) (text : Pattern) (slot : Slot) : Char := text.getD (slots.idxOf slot) ' '

/-- The symbols of a pattern of a list. -/
def symbolsOf (k : Window) (text : Pattern) : Symbols :=
  let slots := k.slots
  let seen (i : Cell) := slotOf slots text (i.point, none)
  pair (cellsThat fun i => k.grid.Has i.point ∧ seen i = '#')
    (cellsThat fun i => k.grid.Has i.point ∧ (seen i = '+' ∨ seen i = 'e'))

theorem symbolsOf_pattern : symbolsOf k (pattern g w k start) = symbolsAt g w k.grid start := by
  have see {v} (has : k.grid.Has v) :
      slotOf k.slots (pattern g w k start) (v, none) = symbol g w (shift start v) :=
    getD_pattern (k.none_mem_slots has) start
  unfold symbolsOf symbolsAt
  dsimp only
  congr 1 <;> refine Cells.ext fun i => ?_ <;> simp +contextual [see]

/-- The five bits for the two marks of a cell. -/
def marksOfCell (seen : Slot → Char) (v : Point) (s : Side) : Nat :=
  let digit (s : Side) := (seen (v, some s)).toNat - '0'.toNat
  (digit s + 5 * digit s.opposite) % 32

/-- The marks in a column of a 3×3 window, if it lies along the top or the bottom. -/
def marksOfColumn (k : Window) (seen : Slot → Char) (col : Nat) : Nat :=
  if k.top then marksOfCell seen (0, col) .left else if k.bottom then marksOfCell seen (2, col) .left else 0

/-- The marks in a row of a 3×3 window, if it lies along the left or the right. -/
def marksOfRow (k : Window) (seen : Slot → Char) (row : Nat) : Nat :=
  if k.left then marksOfCell seen (row, 0) .top else if k.right then marksOfCell seen (row, 2) .top else 0

/-- The marks of a pattern of a 3×3 window: those of its columns from bit 0, and of its rows from bit 15. No
overlap has those of a corner of the board. -/
def marksOf (k : Window) (seen : Slot → Char) : Detail :=
  let three (marks : Nat → Nat) := marks 0 + 32 * marks 1 + 1024 * marks 2
  .ofNat (three (marksOfColumn k seen) + 32768 * three (marksOfRow k seen))

/-- What a position shows in each slot of a window. -/
noncomputable def slotsAt (g : Grid) (w : World) (k : Window) (start : Point) : Slot → Char :=
  slotOf k.slots (pattern g w k start)

/-- The detail in a square window. -/
noncomputable def detailAt (g : Grid) (w : World) (k : Window) (start : Point) : Detail :=
  if k.rows = 4 then coloursAt g w k.grid start else marksOf k (slotsAt g w k start)

end Penult.Flows
