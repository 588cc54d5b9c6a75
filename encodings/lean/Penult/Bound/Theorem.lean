import Penult.Bound.Cache
import Penult.Bound.CasesAllows
import Penult.Bound.Flows
import Penult.Bound.Step

/-!
# The check of the flows

`accepts` adds up the least charges on the boards from 10×10 to 23×23. If it holds, then the lists give the
bound on every board from 10×10 on.
-/

namespace Penult.Bound

open Tak

/-- The least charges exceed 8n − 19 − 3 `gap` up to n = 21, and grow fast enough to stay so. -/
def Suffices (least : Kind → Int) (c : Case) (gap : Nat) : Prop :=
  (∀ n ∈ List.range' 10 12, 8 * unit * (n : Nat) + (1 - unit * (19 + 3 * gap)) ≤ layoutSum least c n) ∧
    2 * (8 * unit) ≤ layoutSum least c 22 - layoutSum least c 20 ∧
    layoutSum least c 22 - layoutSum least c 20 ≤ layoutSum least c 23 - layoutSum least c 21

instance (least : Kind → Int) (c : Case) (gap : Nat) : Decidable (Suffices least c gap) := by
  unfold Suffices; infer_instance

/-- The flows show the bound with this gap, if the lists are complete. -/
def accepts (flows : Flows) (lists : Window → List Pattern) (gap : Nat) : Bool :=
  let kinds := Case.all.flatMap fun c => (List.range' 10 14).flatMap fun n => (layout c n).map (·.kind c)
  let patterns := Cache.fill (fun (c, k) => ((lists k).filter (allows c k)).map k.prepare)
    (kinds.map fun kind => (kind.case, kind.window))
  let least := Cache.fill (fun kind => flows.least kind (patterns.get (kind.case, kind.window))) kinds
  Case.all.all fun c => Suffices least.get c gap

/-- A penult that fits a case, and shows only listed patterns, has at least F(n) − `gap` tokens. -/
theorem le_tokens_of_accepts {flows : Flows} {lists : Window → List Pattern} {gap n : Nat} {w : World}
    {c : Case} (accepted : accepts flows lists gap = true) (size : 10 ≤ n) (penult : IsPenult ⟨n, n⟩ w)
    (case : c ∈ Case.all) (fits : c.Fits ⟨n, n⟩ w)
    (listed : ∀ k ∈ Window.used, ∀ start, k.IsAt ⟨n, n⟩ start → pattern ⟨n, n⟩ w k start ∈ lists k) :
    (n - 2) * (n + 6) / 3 - gap ≤ Grid.tokens ⟨n, n⟩ w := by
  have enough := of_decide_eq_true (List.all_eq_true.1 accepted c case)
  rw [Cache.get_eq, Cache.get_eq] at enough
  have lower := le_layoutSum (fun n _ _ => enough.1 n (List.mem_range'_1.2 (by omega)))
    enough.2.1 enough.2.2 n size
  obtain ⟨m, rfl⟩ : ∃ m, n = m + 3 := ⟨n - 3, by omega⟩
  have waste := Int.le_trans lower (flows.sum_least_le (c := c) penult
    (patterns := fun p => (lists p.window).filter (allows (c.seenBy p.window) p.window)) fun p mem =>
      List.mem_filter.2 ⟨listed _ (used_of_mem_layout mem size) _ (isAt_of_mem_layout mem),
        (fits.seenBy _).allows penult (isAt_of_mem_layout mem)⟩)
  have product : (m + 3 - 2) * (m + 3 + 6) = (m + 1) * (m + 1) + (m + 1) * 8 := Nat.mul_add (m + 1) (m + 1) 8
  rw [unit, ← Int.natCast_mul] at waste
  omega

end Penult.Bound
