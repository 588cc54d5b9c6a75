import Penult.Grid

/-!
# Sets of cells in a window

This follows `src/kernel/flows/cells.rs`. The cell in row r and column c is bit 4r + c. Each operation has a
lemma that says which cells it gives, and no other proof looks at bits.
-/

namespace Penult.Flows

/-- A cell of a 4×4 window. -/
abbrev Cell := Fin 16

/-- A set of them. -/
abbrev Cells := UInt16

/-- Its row and column. -/
def Cell.point (i : Cell) : Point := (i.val / 4, i.val % 4)

/-- The cell in a row and a column below 4. -/
@[inline] def Cell.ofPoint (v : Point) : Cell := Fin.ofNat 16 (4 * v.1 + v.2)

theorem Cell.point_ofPoint {v : Point} (row : v.1 < 4) (col : v.2 < 4) : (Cell.ofPoint v).point = v := by
  simp only [point, ofPoint, Fin.val_ofNat, Prod.ext_iff]
  omega

/-- All sixteen. -/
def Cell.all : List Cell := List.finRange 16

@[simp] theorem Cell.mem_all (i : Cell) : i ∈ Cell.all := List.mem_finRange i

scoped instance : Membership Cell Cells := ⟨fun c i => c.toBitVec.getLsbD i.val = true⟩

variable {α : Type} {i j : Cell} {a b seeds within part : Cells}

@[inline] instance : Decidable (i ∈ a) := inferInstanceAs (Decidable (_ = true))

theorem mem_def : i ∈ a ↔ a.toBitVec.getLsbD i.val = true := .rfl

@[simp] theorem not_mem_zero : ¬i ∈ (0 : Cells) := by simp [mem_def]

@[simp] theorem mem_or : i ∈ a ||| b ↔ i ∈ a ∨ i ∈ b := by simp [mem_def]

@[simp] theorem mem_and : i ∈ a &&& b ↔ i ∈ a ∧ i ∈ b := by simp [mem_def]

@[simp] theorem mem_not : i ∈ ~~~a ↔ ¬i ∈ a := by simp [mem_def]

theorem Cells.ext (h : ∀ i : Cell, i ∈ a ↔ i ∈ b) : a = b :=
  UInt16.toBitVec_inj.1 (BitVec.eq_of_getLsbD_eq fun i lt => Bool.eq_iff_iff.2 (h ⟨i, lt⟩))

theorem eq_zero_iff : a = 0 ↔ ∀ i : Cell, ¬i ∈ a :=
  ⟨fun h _ => h ▸ not_mem_zero, fun h => Cells.ext (by simpa using h)⟩

theorem ne_zero_of_mem (mem : i ∈ a) : a ≠ 0 := fun h => eq_zero_iff.1 h i mem

theorem mem_shiftRight {n : Nat} (lt : n < 16) :
    i ∈ a >>> UInt16.ofNat n ↔ ∃ j : Cell, j.val = i.val + n ∧ j ∈ a := by
  have bit : i ∈ a >>> UInt16.ofNat n ↔ a.toBitVec.getLsbD (i.val + n) = true := by
    have : n % 65536 % 16 = n := by omega
    simp [mem_def, Nat.mod_eq_of_lt lt, Nat.add_comm]
  rw [bit]
  exact ⟨fun h => ⟨⟨_, BitVec.lt_of_getLsbD h⟩, rfl, h⟩, fun ⟨_, eq, h⟩ => eq ▸ h⟩

theorem mem_shiftLeft {n : Nat} (lt : n < 16) :
    i ∈ a <<< UInt16.ofNat n ↔ ∃ j : Cell, j.val + n = i.val ∧ j ∈ a := by
  have bit : i ∈ a <<< UInt16.ofNat n ↔ n ≤ i.val ∧ a.toBitVec.getLsbD (i.val - n) = true := by
    simp [mem_def, Nat.mod_eq_of_lt lt, -BitVec.getLsbD_eq_getElem]
  rw [bit]
  exact ⟨fun h => ⟨⟨i.val - n, by omega⟩, Nat.sub_add_cancel h.1, h.2⟩,
    fun ⟨j, eq, h⟩ => ⟨by omega, (by omega : j.val = i.val - n) ▸ h⟩⟩

/-- The set of one cell. -/
@[inline] def single (i : Cell) : Cells := 1 <<< UInt16.ofNat i.val

@[simp] theorem mem_single : i ∈ single j ↔ i = j := by revert i j; decide +kernel

/-- The union of a set for each item. -/
@[inline] def unionOver (items : List α) (f : α → Cells) : Cells := go items 0 where
  /-- The same, added to `sum`. -/
  @[specialize] go : List α → Cells → Cells
    | [], sum => sum
    | item :: rest, sum => go rest (sum ||| f item)

@[simp] theorem mem_unionOver {items : List α} {f : α → Cells} :
    i ∈ unionOver items f ↔ ∃ item ∈ items, i ∈ f item := by
  suffices ∀ sum, i ∈ unionOver.go f items sum ↔ i ∈ sum ∨ ∃ item ∈ items, i ∈ f item by
    simpa [unionOver] using this 0
  induction items <;> simp [unionOver.go, or_assoc, *]

@[simp] theorem mem_ite {P : Prop} [Decidable P] : i ∈ (if P then a else 0) ↔ P ∧ i ∈ a := by
  split <;> simp [*]

/-- The cells that pass a test. -/
@[inline] def cellsThat (test : Cell → Bool) : Cells :=
  unionOver Cell.all fun i => if test i then single i else 0

@[simp] theorem mem_cellsThat {test : Cell → Bool} : i ∈ cellsThat test ↔ test i = true := by
  simp [cellsThat]

/-- The cells that have a neighbour in the set. -/
@[inline] def beside (a : Cells) : Cells :=
  a >>> UInt16.ofNat 4 ||| a <<< UInt16.ofNat 4 |||
    (a &&& 0x7777) <<< UInt16.ofNat 1 ||| (a &&& 0xeeee) >>> UInt16.ofNat 1

theorem mem_beside : i ∈ beside a ↔ ∃ j ∈ a, Adj j.point i.point := by
  have adj : ∀ i j : Cell, Adj j.point i.point ↔ j.val = i.val + 4 ∨ j.val + 4 = i.val ∨
      j.val + 1 = i.val ∧ j ∈ (0x7777 : Cells) ∨ j.val = i.val + 1 ∧ j ∈ (0xeeee : Cells) := by decide +kernel
  simp only [beside, mem_or, mem_and, mem_shiftRight, mem_shiftLeft, Nat.reduceLT, adj]
  grind

/-- The set with its neighbours. -/
@[inline] def grown (a : Cells) : Cells := a ||| beside a

theorem mem_grown : i ∈ grown a ↔ i ∈ a ∨ ∃ j ∈ a, Adj j.point i.point := by rw [grown, mem_or, mem_beside]

/-- Adds neighbours in `within` for as long as there are any. -/
def spread (within a : Cells) : Cells :=
  if _ : a < a ||| beside a &&& within then spread within (a ||| beside a &&& within) else a
termination_by 2 ^ 16 - a.toNat
decreasing_by exact Nat.sub_lt_sub_left a.toNat_lt (UInt16.lt_iff_toNat_lt.1 ‹_›)

/-- The cells of `within` that a path within it joins to a seed. -/
@[inline] def joined (seeds within : Cells) : Cells := spread within (seeds &&& within)

theorem joined_seed (seed : i ∈ seeds) (mem : i ∈ within) : i ∈ joined seeds within := by
  suffices ∀ a, i ∈ a → i ∈ spread within a from this _ (mem_and.2 ⟨seed, mem⟩)
  intro a
  fun_induction spread within a <;> simp_all

theorem joined_step (h : j ∈ joined seeds within) (adj : Adj j.point i.point) (mem : i ∈ within) :
    i ∈ joined seeds within := by
  unfold joined at *
  generalize seeds &&& within = a at *
  fun_induction spread within a with
  | case1 _ _ ih => exact ih h
  | case2 a full =>
    rw [UInt16.le_antisymm UInt16.left_le_or (UInt16.not_lt.1 full)]
    exact mem_or.2 (.inr (mem_and.2 ⟨mem_beside.2 ⟨j, h, adj⟩, mem⟩))

theorem joined_induction {P : Cell → Prop} (seed : ∀ i ∈ seeds, i ∈ within → P i)
    (step : ∀ j ∈ within, ∀ i ∈ within, Adj j.point i.point → P j → P i) :
    ∀ i ∈ joined seeds within, i ∈ within ∧ P i := by
  suffices ∀ a : Cells, (∀ i ∈ a, i ∈ within ∧ P i) → ∀ i ∈ spread within a, i ∈ within ∧ P i from
    this _ fun i mem => have ⟨one, two⟩ := mem_and.1 mem; ⟨two, seed i one two⟩
  intro a all
  fun_induction spread within a with
  | case1 a _ ih =>
    refine ih fun i mem => (mem_or.1 mem).elim (all i) fun mem => ?_
    have ⟨next, inside⟩ := mem_and.1 mem
    have ⟨j, old, adj⟩ := mem_beside.1 next
    exact ⟨inside, step j (all j old).1 i inside adj (all j old).2⟩
  | case2 => exact all

/-- The connected parts of a set. -/
def parts (a : Cells) : List Cells :=
  Cell.all.foldr (init := []) fun i found =>
    if i ∈ a ∧ ¬i ∈ unionOver found id then joined (single i) a :: found else found

theorem exists_of_mem_parts : part ∈ parts a → ∃ i ∈ a, part = joined (single i) a := by
  unfold parts
  induction Cell.all with
  | nil => nofun
  | cons i rest ih => rw [List.foldr_cons]; split <;> grind

theorem exists_mem_parts (mem : i ∈ a) : ∃ part ∈ parts a, i ∈ part := by
  have listed := i.mem_all
  unfold parts
  generalize Cell.all = cells at *
  induction cells with
  | nil => cases listed
  | cons j rest ih =>
    have own := joined_seed (mem_single.2 rfl) mem
    rw [List.foldr_cons]
    generalize List.foldr _ _ rest = found at *
    simp only [mem_unionOver, id]
    split <;> grind

/-- Every subset. -/
def subsets (a : Cells) : List Cells :=
  if a = 0 then [0] else
    Cell.all.foldr (fun i found => if i ∈ a then found ++ found.map (single i ||| ·) else found) [0]

theorem mem_subsets (subset : ∀ i ∈ b, i ∈ a) : b ∈ subsets a := by
  unfold subsets
  split
  next zero => exact List.mem_singleton.2 (eq_zero_iff.2 fun i mem => ne_zero_of_mem (subset i mem) zero)
  have listed : ∀ i ∈ b, i ∈ Cell.all := fun i _ => i.mem_all
  generalize Cell.all = cells at *
  induction cells generalizing b with
  | nil => exact List.mem_singleton.2 (eq_zero_iff.2 fun i mem => nomatch listed i mem)
  | cons j rest ih =>
    rw [List.foldr_cons]
    by_cases mem : j ∈ b
    · rw [if_pos (subset j mem)]
      refine List.mem_append_right _ (List.mem_map.2 ⟨b &&& ~~~single j, ih ?_ ?_, Cells.ext ?_⟩) <;>
        simp only [mem_or, mem_and, mem_not, mem_single] <;> grind
    · have := ih subset (by grind)
      split <;> simp [this]

end Penult.Flows
