import Penult.Flows.Pattern

/-!
# What two windows both show

This is `Overlap` in `src/kernel/flows/pattern.rs`. Each window moves what the overlap shows to the top left,
and so the two agree on it.
-/

namespace Penult.Flows

open Bound Tak

/-- A rectangle of a window that another window has too. -/
structure Overlap where
  /-- Its top left cell. -/
  offset : Point
  /-- Its rows and columns. -/
  shape : Grid
  deriving DecidableEq

instance : Hashable Overlap := ⟨fun o => hash (o.offset, o.shape.rows, o.shape.cols)⟩

/-- A rectangle in the top left corner. -/
@[inline] def rectangle (shape : Grid) : Cells :=
  0x1111 * ((0xf : Cells) >>> UInt16.ofNat (4 - shape.cols)) &&&
    (0xffff : Cells) >>> UInt16.ofNat (16 - 4 * shape.rows)

private theorem mem_rectangle : ∀ rows < 5, ∀ cols < 5, 0 < rows → ∀ i : Cell,
    i ∈ rectangle ⟨rows, cols⟩ ↔ Grid.Has ⟨rows, cols⟩ i.point := by decide +kernel

namespace Overlap

variable (o : Overlap)

/-- Its part of a set of cells. -/
@[inline] def crop (cells : Cells) : Cells :=
  cells >>> UInt16.ofNat (4 * o.offset.1 + o.offset.2) &&& rectangle o.shape

/-- Its part of the symbols, or of the colours. -/
def symbols (whole : Symbols) : Symbols := pair (o.crop (low whole)) (o.crop (high whole))

/-- Two 4×4 windows share their colours, and two 3×3 windows the marks along their side. -/
def detail (whole : Detail) : Detail :=
  if o.shape.rows = 4 ∨ o.shape.cols = 4 then o.symbols whole
  else if o.shape.cols = 2 then .ofNat (whole.toNat / 32 ^ o.offset.2 % 1024)
  else if o.shape.rows = 2 then .ofNat (whole.toNat / 32 ^ (3 + o.offset.1) % 1024)
  else 0

/-- It has a cell, and lies within a window of this shape. -/
def IsIn (whole : Grid) : Prop :=
  0 < o.shape.rows ∧ 0 < o.shape.cols ∧ o.offset.1 + o.shape.rows ≤ whole.rows ∧
    o.offset.2 + o.shape.cols ≤ whole.cols ∧ whole.rows ≤ 4 ∧ whole.cols ≤ 4

variable {o} {g whole : Grid} {w : World} {start : Point}

theorem crop_cellsAt (inside : o.IsIn whole) (P : Point → Prop) :
    o.crop (cellsAt whole start P) = cellsAt o.shape (shift start o.offset) P := Cells.ext fun i => by
  obtain ⟨⟨row, col⟩, rows, cols⟩ := o
  dsimp only [IsIn] at inside
  rw [crop, mem_and, mem_shiftRight (by dsimp only; omega), mem_rectangle _ (by omega) _ (by omega) inside.1,
    mem_cellsAt, and_comm]
  refine and_congr_right fun has => ?_
  simp only [mem_cellsAt, Grid.Has, Cell.point, shift] at has ⊢
  constructor
  · rintro ⟨j, eq, -, holds⟩
    exact cast (congrArg P (Prod.ext (by dsimp only; omega) (by dsimp only; omega))) holds
  · refine fun holds => ⟨⟨i.val + (4 * row + col), by omega⟩, rfl, by dsimp only; omega, ?_⟩
    exact cast (congrArg P (Prod.ext (by dsimp only; omega) (by dsimp only; omega))) holds

theorem symbols_symbolsAt (inside : o.IsIn whole) :
    o.symbols (symbolsAt g w whole start) = symbolsAt g w o.shape (shift start o.offset) := by
  simp only [symbols, symbolsAt, low_pair, high_pair, crop_cellsAt inside]

theorem symbols_coloursAt (inside : o.IsIn whole) :
    o.symbols (coloursAt g w whole start) = coloursAt g w o.shape (shift start o.offset) := by
  simp only [symbols, coloursAt, low_pair, high_pair, crop_cellsAt inside]

end Overlap

variable {g : Grid} {w : World} {k : Window} {start : Point} {row col : Nat}

/-- The marks of a cell are read from a 3×3 window as they would be from any other. -/
private theorem marksOfCell_pattern {k' : Window} {start' v v' : Point} {s : Side} (f : Side)
    (flank : f ∈ s.flanks) (small : k.rows * k.cols = 9) (small' : k'.rows * k'.cols = 9) (on : k.IsOn f v)
    (on' : k'.IsOn f v') (same : shift start v = shift start' v') :
    marksOfCell (slotsAt g w k start) v s = marksOfCell (slotsAt g w k' start') v' s := by
  have see {k : Window} {v s} start (flank : f ∈ s.flanks) (small : k.rows * k.cols = 9) (on : k.IsOn f v) :
      slotsAt g w k start (v, some s) = mark g w s (shift start v) :=
    getD_pattern (List.mem_flatMap.2 ⟨v, Grid.mem_cells.2 on.2.1, .tail _ (List.mem_map.2
      ⟨s, List.mem_filter.2 ⟨s.mem_all, decide_eq_true ⟨small, f, flank, on⟩⟩, rfl⟩)⟩) start
  have far : f ∈ s.opposite.flanks := by cases s <;> exact flank
  simp only [marksOfCell, see _ flank small on, see _ far small on, see _ flank small' on',
    see _ far small' on', same]

private theorem marks_lt (k : Window) (seen : Slot → Char) (i : Nat) :
    marksOfColumn k seen i < 32 ∧ marksOfRow k seen i < 32 := by
  simp only [marksOfColumn, marksOfRow, marksOfCell]
  constructor <;> (repeat' split) <;> omega

/-- The marks that each overlap has of a 3×3 window. -/
private theorem detail_marksOf (k : Window) (seen : Slot → Char) {i : Nat} (lt : i < 2) :
    Overlap.detail ⟨(0, i), 3, 2⟩ (marksOf k seen) =
      .ofNat (marksOfColumn k seen i + 32 * marksOfColumn k seen (i + 1)) ∧
    Overlap.detail ⟨(i, 0), 2, 3⟩ (marksOf k seen) =
      .ofNat (marksOfRow k seen i + 32 * marksOfRow k seen (i + 1)) := by
  have := marks_lt k seen 0
  have := marks_lt k seen 1
  have := marks_lt k seen 2
  obtain rfl | rfl : i = 0 ∨ i = 1 := by omega
  all_goals
    simp only [Overlap.detail, marksOf, Nat.reduceEqDiff, or_self, if_true, if_false, UInt32.toNat_ofNat',
      Nat.reduceAdd, Nat.reducePow]
    constructor <;> refine congrArg UInt32.ofNat ?_ <;> omega

/-- Two 3×3 windows side by side agree on their marks. -/
theorem detail_across (g : Grid) (w : World) (row col : Nat) :
    Overlap.detail ⟨(0, 1), 3, 2⟩ (detailAt g w (.place g (row, col) 3 3) (row, col)) =
      Overlap.detail ⟨(0, 0), 3, 2⟩ (detailAt g w (.place g (row, col + 1) 3 3) (row, col + 1)) := by
  have same i (lt : i < 2) :
      marksOfColumn (.place g (row, col) 3 3) (slotsAt g w (.place g (row, col) 3 3) (row, col)) (i + 1) =
        marksOfColumn (.place g (row, col + 1) 3 3)
          (slotsAt g w (.place g (row, col + 1) 3 3) (row, col + 1)) i := by
    refine ite_congr rfl (fun on => marksOfCell_pattern .top (by decide) rfl rfl ⟨on, ?_⟩ ⟨on, ?_⟩ ?_)
      fun _ => ite_congr rfl (fun on => marksOfCell_pattern .bottom (by decide) rfl rfl ⟨on, ?_⟩ ⟨on, ?_⟩ ?_)
        fun _ => rfl
    all_goals simp [Side.Has, Grid.Has, Side.dist, Window.grid, Window.place, shift]; omega
  refine (detail_marksOf _ _ (by decide)).1.trans (.trans ?_ (detail_marksOf _ _ (by decide)).1.symm)
  rw [same 0 (by decide), same 1 (by decide)]

/-- So do two that lie one above the other. -/
theorem detail_down (g : Grid) (w : World) (row col : Nat) :
    Overlap.detail ⟨(1, 0), 2, 3⟩ (detailAt g w (.place g (row, col) 3 3) (row, col)) =
      Overlap.detail ⟨(0, 0), 2, 3⟩ (detailAt g w (.place g (row + 1, col) 3 3) (row + 1, col)) := by
  have same i (lt : i < 2) :
      marksOfRow (.place g (row, col) 3 3) (slotsAt g w (.place g (row, col) 3 3) (row, col)) (i + 1) =
        marksOfRow (.place g (row + 1, col) 3 3)
          (slotsAt g w (.place g (row + 1, col) 3 3) (row + 1, col)) i := by
    refine ite_congr rfl (fun on => marksOfCell_pattern .left (by decide) rfl rfl ⟨on, ?_⟩ ⟨on, ?_⟩ ?_)
      fun _ => ite_congr rfl (fun on => marksOfCell_pattern .right (by decide) rfl rfl ⟨on, ?_⟩ ⟨on, ?_⟩ ?_)
        fun _ => rfl
    all_goals simp [Side.Has, Grid.Has, Side.dist, Window.grid, Window.place, shift]; omega
  refine (detail_marksOf _ _ (by decide)).2.trans (.trans ?_ (detail_marksOf _ _ (by decide)).2.symm)
  rw [same 0 (by decide), same 1 (by decide)]

end Penult.Flows
