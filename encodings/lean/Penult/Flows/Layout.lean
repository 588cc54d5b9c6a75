import Penult.Flows.Overlap

/-!
# The windows of a board, and their pairs

This follows `src/kernel/flows/layout.rs`. A file of flows has its tables in the order of `pairs`.
-/

namespace Penult.Flows

open Bound Tak

/-- A square window on a board. -/
structure Place where
  /-- The row of its top left cell. -/
  row : Nat
  /-- The column of that. -/
  col : Nat
  /-- Its side: 3 or 4. -/
  size : Nat
  deriving DecidableEq, Hashable

namespace Place

variable (g : Grid) (w : World) (p : Place)

/-- Its top left cell. -/
def start : Point := (p.row, p.col)

/-- Its kind. -/
def window : Window := .place g p.start p.size p.size

/-- The 4×4 windows lie everywhere, and the 3×3 windows along the border. -/
def IsOn : Prop :=
  p.row + p.size ≤ g.rows ∧ p.col + p.size ≤ g.cols ∧
    (p.size = 4 ∨ p.size = 3 ∧ (p.row = 0 ∨ p.row + 3 = g.rows ∨ p.col = 0 ∨ p.col + 3 = g.cols))

instance : Decidable (p.IsOn g) := by unfold IsOn; infer_instance

/-- The symbols that a position shows in it. -/
noncomputable def symbols : Symbols := symbolsAt g w (p.window g).grid p.start

/-- The detail that goes with those. -/
noncomputable def detail : Detail := detailAt g w (p.window g) p.start

end Place

/-- The windows of a board, in reading order. -/
def places (g : Grid) : List Place :=
  (g.cells.flatMap fun v => [3, 4].map (Place.mk v.1 v.2)).filter (·.IsOn g)

/-- Two windows that pass charge. -/
structure Pair where
  /-- It loses what the table gives. -/
  payer : Place
  /-- It gains that. -/
  payee : Place
  deriving DecidableEq, Hashable

/-- Each window pays those of its size to the right and below. A 3×3 window also pays a 4×4 window around
it. -/
def pairs (g : Grid) : List Pair :=
  (places g).flatMap fun p =>
    let around := if p.size = 3 then [⟨min p.row (g.rows - 4), min p.col (g.cols - 4), 4⟩] else []
    (({ p with col := p.col + 1 } :: { p with row := p.row + 1 } :: around).filter (·.IsOn g)).map (⟨p, ·⟩)

namespace Pair

variable (t : Pair)

/-- The top left cell of its overlap. -/
def corner : Point := (max t.payer.row t.payee.row, max t.payer.col t.payee.col)

/-- The rows and columns of its overlap. -/
def shape : Grid :=
  ⟨min (t.payer.row + t.payer.size) (t.payee.row + t.payee.size) - t.corner.1,
    min (t.payer.col + t.payer.size) (t.payee.col + t.payee.size) - t.corner.2⟩

/-- Its overlap, within one of its windows. -/
def overlap (own : Place) : Overlap := ⟨(t.corner.1 - own.row, t.corner.2 - own.col), t.shape⟩

/-- The shape of its overlap, and the sides of the board along which that lies. -/
def seam (g : Grid) : Window := .place g t.corner t.shape.rows t.shape.cols

end Pair

variable {g : Grid} {p : Place} {t : Pair}

theorem Place.IsOn.isAt (on : p.IsOn g) : (p.window g).IsAt g p.start := Window.isAt_place on.1 on.2.1

theorem mem_places : p ∈ places g ↔ p.IsOn g := by
  simp only [places, List.mem_filter, decide_eq_true_eq, and_iff_right_iff_imp]
  exact fun ⟨_, _, _⟩ =>
    List.mem_flatMap.2 ⟨p.start, Grid.mem_cells.2 (by simp only [Grid.Has, Place.start]; omega),
      List.mem_map.2 ⟨p.size, by simp; omega, rfl⟩⟩

theorem nodup_places (g : Grid) : (places g).Nodup :=
  .filter _ (List.pairwise_flatMap.2 ⟨by simp, g.nodup_cells.imp (by simp only [List.mem_map]; grind)⟩)

private theorem of_mem_pairs (mem : t ∈ pairs g) : t.payer.IsOn g ∧ t.payee.IsOn g ∧
    (t.payee = { t.payer with col := t.payer.col + 1 } ∨ t.payee = { t.payer with row := t.payer.row + 1 } ∨
      t.payer.size = 3 ∧ t.payee = ⟨min t.payer.row (g.rows - 4), min t.payer.col (g.cols - 4), 4⟩) := by
  simp only [pairs, List.mem_flatMap, List.mem_map, List.mem_filter, mem_places, decide_eq_true_eq] at mem
  obtain ⟨p, on, q, ⟨way, on'⟩, rfl⟩ := mem
  exact ⟨on, on', by simpa using way⟩

theorem mem_places_of_mem_pairs (mem : t ∈ pairs g) : t.payer ∈ places g ∧ t.payee ∈ places g :=
  ⟨mem_places.2 (of_mem_pairs mem).1, mem_places.2 (of_mem_pairs mem).2.1⟩

/-- Each window of a pair has the whole overlap. -/
private theorem overlap_spec (mem : t ∈ pairs g) (own : p = t.payer ∨ p = t.payee) :
    (t.overlap p).IsIn (p.window g).grid ∧ shift p.start (t.overlap p).offset = t.corner := by
  obtain ⟨payer, payee⟩ := t
  obtain ⟨on, on', way⟩ := of_mem_pairs mem
  have size : payer.size = 3 ∨ payer.size = 4 := on.2.2.symm.imp_left (·.1)
  have ⟨down, across, _⟩ := on
  clear on on' mem ‹_ = 4 ∨ _›
  dsimp only at *
  rcases way with rfl | rfl | ⟨_, rfl⟩ <;> rcases own with rfl | rfl <;>
    simp only [Overlap.IsIn, Pair.overlap, Pair.shape, Pair.corner, Place.window, Window.place, Window.grid,
      shift, Place.start, Prod.mk.injEq] <;> omega

/-- The windows of a pair agree on the symbols of their overlap. -/
theorem symbols_agree (mem : t ∈ pairs g) (w : World) :
    (t.overlap t.payer).symbols (t.payer.symbols g w) =
      (t.overlap t.payee).symbols (t.payee.symbols g w) := by
  have ⟨one, first⟩ := overlap_spec mem (.inl rfl)
  have ⟨two, second⟩ := overlap_spec mem (.inr rfl)
  rw [Place.symbols, Place.symbols, Overlap.symbols_symbolsAt one, Overlap.symbols_symbolsAt two, first,
    second]
  rfl

/-- They agree on its detail. -/
theorem details_agree (mem : t ∈ pairs g) (w : World) :
    (t.overlap t.payer).detail (t.payer.detail g w) = (t.overlap t.payee).detail (t.payee.detail g w) := by
  have ⟨one, first⟩ := overlap_spec mem (.inl rfl)
  have ⟨two, second⟩ := overlap_spec mem (.inr rfl)
  have large (payer : t.payer.size = 4) (payee : t.payee.size = 4)
      (long : t.shape.rows = 4 ∨ t.shape.cols = 4) :
      (t.overlap t.payer).detail (t.payer.detail g w) = (t.overlap t.payee).detail (t.payee.detail g w) := by
    unfold Overlap.detail Place.detail detailAt
    rw [if_pos (by exact long), if_pos (by exact payer), if_pos (by exact long), if_pos (by exact payee),
      Overlap.symbols_coloursAt one, Overlap.symbols_coloursAt two, first, second]
    rfl
  clear one two first second
  obtain ⟨⟨row, col, size⟩, payee⟩ := t
  obtain ⟨⟨down, across, kind⟩, -, way⟩ := of_mem_pairs mem
  dsimp only at way down across kind
  rcases way with rfl | rfl | ⟨rfl, rfl⟩
  · rcases kind with rfl | ⟨rfl, -⟩
    · exact large rfl rfl (by simp [Pair.shape, Pair.corner])
    · simpa [Pair.overlap, Pair.shape, Pair.corner, Place.detail, Place.window, Place.start]
        using detail_across g w row col
  · rcases kind with rfl | ⟨rfl, -⟩
    · exact large rfl rfl (by simp [Pair.shape, Pair.corner])
    · simpa [Pair.overlap, Pair.shape, Pair.corner, Place.detail, Place.window, Place.start]
        using detail_down g w row col
  · have shape : Pair.shape ⟨⟨row, col, 3⟩, min row (g.rows - 4), min col (g.cols - 4), 4⟩ = ⟨3, 3⟩ := by
      simp only [Pair.shape, Pair.corner, Grid.mk.injEq]
      omega
    simp [Overlap.detail, Pair.overlap, shape]

end Penult.Flows
