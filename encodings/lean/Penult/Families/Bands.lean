import Penult.Certificate.Cubes
import Penult.Families.Kind

/-!
# The two cubes of a family

Either each row of grid windows has a level one, or each column has one that is not level. So each *band* has a
*wanted* window. The pairs of a band are *waiting* until the first of those, and have a table for either
state.
-/

namespace Penult.Flows

open Bound Tak

/-- Fewer pairs of cells side by side have just one anchored token than pairs one above the other. Any other
test would be as sound. -/
def isLevel (symbols : Symbols) : Bool :=
  let a := low symbols
  let count (cells : Cells) := Cell.all.countP (· ∈ cells)
  count ((a ^^^ a >>> 1) &&& 0x7777) < count ((a ^^^ a >>> 4) &&& 0x0fff)

/-- The bands of a cube. -/
inductive Bands
  /-- The empty cube has none. -/
  | absent
  /-- The rows of 4×4 windows whose number is 2 modulo 3. -/
  | rows
  /-- Such columns. -/
  | cols
  deriving DecidableEq

/-- What a window may see of its band. -/
structure Way where
  /-- Its pair with the previous window, if it has one, is waiting. -/
  before : Bool
  /-- So is that with the next. -/
  after : Bool
  /-- Whether its pattern is wanted, if that is known. -/
  wanted : Option Bool

namespace Bands

/-- The bands of a cube, if a family can have that cube. -/
def ofCube : Cube → Option Bands
  | [] => absent
  | [(0, true)] => rows
  | [(0, false)] => cols
  | _ => none

/-- Their cubes cover every assignment. -/
def covers (all : List Bands) : Bool := absent ∈ all ∨ rows ∈ all ∧ cols ∈ all

variable (bands : Bands)

/-- A grid window with these symbols is wanted. -/
def wants (symbols : Symbols) : Bool := isLevel symbols == (bands = rows)

/-- Of something about rows and the same about columns, that which goes with the bands. -/
def pick {α : Type} (row col : α) : α := if bands = rows then row else col

/-- The windows of this kind lie in a band. -/
def Has (k : Kind) : Prop := bands ≠ absent ∧ k.window.rows = 4 ∧ bands.pick k.row k.col = 2

instance (k : Kind) : Decidable (bands.Has k) := by unfold Has; infer_instance

/-- The pairs with this name join two windows of a band, and so have two tables. -/
def joins (name : PairName) : Bool :=
  bands ≠ absent ∧ bands.pick name.seam.rows name.seam.cols = 4 ∧ bands.pick name.row name.col = 2

/-- A window lies after the first wanted window of its band, or before it, or is that window. -/
def ways (k : Kind) : List Way :=
  if bands.Has k then
    let isOnGrid := bands.pick k.col k.row = 2
    (if bands.pick k.window.left k.window.top then [] else [⟨false, false, none⟩]) ++
      (if bands.pick k.window.right k.window.bottom then []
        else [⟨true, true, if isOnGrid then some false else none⟩]) ++
      if isOnGrid then [⟨true, false, some true⟩] else []
  else [⟨false, false, none⟩]

variable (n : Nat) (w : World)

/-- The window at this step of this row or column is a wanted window. -/
def IsWanted (line step : Nat) : Prop :=
  step % 3 = 2 ∧ bands.wants (Place.symbols ⟨n, n⟩ w ⟨bands.pick line step, bands.pick step line, 4⟩)

/-- The position lies in their cube: each band has a wanted window. -/
def Hold : Prop :=
  bands ≠ absent → ∀ line, line % 3 = 2 → line + 4 ≤ n → ∃ step, step + 4 ≤ n ∧ bands.IsWanted n w line step

open Classical in
/-- The window lies in a band that has no wanted window before it, or before the next if `ahead` is 1. -/
noncomputable def waits (p : Place) (ahead : Nat) : Bool :=
  bands.Has (p.kind n) ∧
    ∀ step < bands.pick p.col p.row + ahead, ¬bands.IsWanted n w (bands.pick p.row p.col) step

/-- Each position lies in one of the cubes. -/
theorem exists_hold {all : List Bands} (h : covers all = true) : ∃ bands ∈ all, bands.Hold n w := by
  rcases of_decide_eq_true h with mem | ⟨across, down⟩
  · exact ⟨_, mem, fun ne => absurd rfl ne⟩
  by_cases level : rows.Hold n w
  · exact ⟨_, across, level⟩
  simp only [Hold, Classical.not_imp, Classical.not_forall, not_exists, not_and] at level
  obtain ⟨-, row, third, on, lacks⟩ := level
  refine ⟨_, down, fun _ col onGrid inside => ⟨row, on, third, ?_⟩⟩
  simpa [IsWanted, wants, pick, onGrid] using lacks col inside

variable {bands n w} {p : Place} {t : Pair}

private theorem has_kind :
    bands.Has (p.kind n) ↔ bands ≠ absent ∧ p.size = 4 ∧ bands.pick p.row p.col % 3 = 2 := by
  cases bands <;> simp [Has, pick, Place.kind, Kind.of] <;> omega

/-- The windows of a pair agree on whether it is waiting. -/
theorem waits_agree (mem : t ∈ pairs ⟨n, n⟩) (joined : bands.joins (t.name n) = true) :
    bands.waits n w t.payer 1 = bands.waits n w t.payee 0 := by
  obtain ⟨payer, payee⟩ := t
  simp only [pairs, List.mem_flatMap, List.mem_map, List.mem_filter, mem_places, Pair.mk.injEq] at mem
  obtain ⟨⟨row, col, size⟩, ⟨-, -, kind⟩, _, ⟨way, -⟩, rfl, rfl⟩ := mem
  have small : size ≤ 4 := by dsimp only at kind; omega
  obtain ⟨present, long, -⟩ := of_decide_eq_true joined
  simp only [List.mem_cons, List.mem_ite_nil_right, List.not_mem_nil, or_false] at way
  simp only [Pair.name, Pair.seam, Window.place, Pair.shape, Pair.corner] at long
  simp only [waits, has_kind, decide_eq_decide]
  clear kind joined
  cases bands
  · exact absurd rfl present
  all_goals
    simp only [pick, reduceCtorEq, if_true, if_false] at long ⊢
    rcases way with rfl | rfl | ⟨_, rfl⟩ <;> first | exact .rfl | (dsimp only at long; omega)

/-- Each window of a position in the cube sees its band in one of the ways. -/
theorem exists_mem_ways (hold : bands.Hold n w) (on : p.IsOn ⟨n, n⟩) :
    ∃ way ∈ bands.ways (p.kind n), bands.waits n w p 0 = way.before ∧ bands.waits n w p 1 = way.after ∧
      way.wanted.all (bands.wants (p.symbols ⟨n, n⟩ w) == ·) = true := by
  by_cases has : bands.Has (p.kind n)
  case neg => simp [ways, waits, has]
  obtain ⟨present, size, third⟩ := has_kind.1 has
  have ⟨down, across, _⟩ := on
  dsimp only at down across
  obtain ⟨goal, inside, wanted⟩ := hold present _ third (by unfold pick; split <;> omega)
  have ⟨first, last, onGrid⟩ :
      (bands.pick (p.kind n).window.left (p.kind n).window.top ↔ bands.pick p.col p.row = 0) ∧
      (bands.pick (p.kind n).window.right (p.kind n).window.bottom ↔ bands.pick p.col p.row + 4 = n) ∧
      (bands.pick (p.kind n).col (p.kind n).row = 2 ↔ bands.pick p.col p.row % 3 = 2) := by
    unfold pick
    split <;> simp only [Place.kind, Kind.of, decide_eq_true_eq] <;> omega
  have here : bands.IsWanted n w (bands.pick p.row p.col) (bands.pick p.col p.row) ↔
      bands.pick p.col p.row % 3 = 2 ∧ bands.wants (p.symbols ⟨n, n⟩ w) := by
    rw [IsWanted, ← size]
    cases bands <;> exact .rfl
  have state (ahead : Nat) (waiting : Bool) : bands.waits n w p ahead = waiting ↔
      ((∀ step < bands.pick p.col p.row + ahead, ¬bands.IsWanted n w (bands.pick p.row p.col) step) ↔
        waiting = true) := by
    rw [Bool.eq_iff_iff, waits]
    simp only [decide_eq_true_eq, and_iff_right has]
  rw [ways, if_pos has]
  simp only [state, first, last, onGrid, Nat.add_zero, Nat.forall_lt_succ_right]
  clear state
  generalize bands.pick p.col p.row = step at here ⊢
  generalize bands.IsWanted n w _ = Wanted at here wanted ⊢
  by_cases before : ∀ earlier < step, ¬Wanted earlier
  case neg =>
    have later : step ≠ 0 := fun zero => before fun _ _ => by omega
    exact ⟨⟨false, false, none⟩, by simp [later], iff_of_false before nofun,
      iff_of_false (before ·.1) nofun, rfl⟩
  by_cases now : Wanted step
  · have ⟨is, wants⟩ := here.1 now
    exact ⟨⟨true, false, some true⟩, by simp [is], iff_of_true before rfl, by simp [now], by simp [wants]⟩
  have more : step + 4 ≠ n := fun _ => before goal (Nat.lt_of_le_of_ne (by omega) (now <| · ▸ wanted)) wanted
  refine ⟨⟨true, true, if step % 3 = 2 then some false else none⟩, by simp [more], iff_of_true before rfl,
    iff_of_true ⟨before, now⟩ rfl, ?_⟩
  split
  next is => simpa [here, is] using now
  · rfl

end Bands

end Penult.Flows
