import Penult.Flows.Entries
import Penult.Flows.Tables

/-!
# The least charge of a window

This is `least_charge` in `src/kernel/flows/check.rs`. It passes over all the details of an entry at once, if
even the worst of each table for its symbols would leave no less than the least charge so far.
-/

namespace Penult.Flows

open Bound Tak

/-- One window's end of a pair. -/
structure End where
  /-- It is 1 for the payee, and −1 for the payer. -/
  sign : Int
  /-- The overlap, within the window. -/
  overlap : Overlap
  /-- The table of the pair. -/
  table : Table
  /-- For each entry of the window's list, the index of the key that it shows. -/
  keys : Array Nat

/-- What the window gains if it shows the entry with this index, and this detail. -/
def End.gain (e : End) (index : Nat) (detail : Detail) : Int :=
  e.sign * e.table.flow (e.keys.getD index 0) (e.overlap.detail detail)

/-- The least charge of a window that can show nothing. Any number would be sound. -/
def ceiling : Int := 2 ^ 62

/-- The least with which a window ends, over the entries that it `admits` by their index and symbols. Their
charges are in an array of their own, so that an entry that is passed over need not be fetched from memory. -/
@[specialize] def leastCharge (entries : Array Entry) (charges : Array Int) (admits : Nat → Symbols → Bool)
    (ends : List End) : Int :=
  let floors := ends.map fun e => (e.keys, e.table.floors e.sign)
  entries.size.fold (init := ceiling) fun index _ least =>
    let charge := charges.getD index 0
    let floor := floors.foldl (fun sum e => sum + e.2.getD (e.1.getD index 0) 0) charge
    if floor < least && admits index entries[index].symbols then
      entries[index].details.foldl (init := least) fun least detail =>
        min least (ends.foldl (fun sum e => sum + e.gain index detail) charge)
    else least

variable {α : Type} {items : List α}

private theorem foldl_add (f : α → Int) (start : Int) :
    items.foldl (fun sum a => sum + f a) start = start + sumOver items f := by
  induction items generalizing start <;> simp [Int.add_assoc, *]

private theorem foldl_le_start {step : Int → α → Int} (falls : ∀ least a, step least a ≤ least)
    (start : Int) : items.foldl step start ≤ start := by
  induction items generalizing start with
  | nil => exact Int.le_refl _
  | cons a _ ih => exact Int.le_trans (ih _) (falls start a)

private theorem foldl_le {step : Int → α → Int} {a : α} {bound start : Int} (mem : a ∈ items)
    (falls : ∀ least a, step least a ≤ least) (le : ∀ least, step least a ≤ bound) :
    items.foldl step start ≤ bound := by
  obtain ⟨_, _, rfl⟩ := List.append_of_mem mem
  rw [List.foldl_append, List.foldl_cons]
  exact Int.le_trans (foldl_le_start falls _) (le _)

theorem leastCharge_le {entries : Array Entry} {admits : Nat → Symbols → Bool} {index : Nat} {detail : Detail}
    (lt : index < entries.size) (admitted : admits index entries[index].symbols = true)
    (mem : detail ∈ entries[index].details) (charges : Array Int) (ends : List End) :
    leastCharge entries charges admits ends ≤ charges.getD index 0 + sumOver ends (·.gain index detail) := by
  simp only [leastCharge, Nat.fold_eq_finRange_foldl, foldl_add, sumOver_map]
  refine foldl_le (List.mem_finRange ⟨index, lt⟩) (fun least _ => ?_) fun least => ?_ <;> split
  · exact foldl_le_start (fun _ _ => Int.min_le_left ..) _
  · exact Int.le_refl _
  · exact foldl_le mem (fun _ _ => Int.min_le_left ..) fun _ => Int.min_le_right ..
  next passed =>
    simp only [admitted, Bool.and_true, decide_eq_true_eq, Int.not_lt] at passed
    exact Int.le_trans passed (Int.add_le_add_left (sumOver_mono fun e _ => e.table.floors_le ..) _)

end Penult.Flows
