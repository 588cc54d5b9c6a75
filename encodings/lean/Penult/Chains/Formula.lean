import Penult.Chains.Bridge
import Penult.Chains.Order
import Penult.Chains.Paths
import Penult.Chains.Permutation
import Penult.Chains.Seeds
import Penult.Chains.Witness
import Penult.Formula.Encode

/-!
# The encoding `chains`

This is version 1 of the formula, with the theorem that every penult gives it a model, and the check of a
witness. Each is for impartial and for misère play.
-/

namespace Penult.Chains

open Std.Sat

/-- The world is a penult of misère play if `isMisere` holds, and otherwise of impartial play. -/
def IsPenultIn (g : Lattice) : (isMisere : Bool) → World → Prop
  | false => g.IsPenult
  | true => g.IsMiserePenult

/-- Whether a world is such a penult. -/
def check (g : Lattice) (isMisere : Bool) (w : World) : Bool :=
  if isMisere then checkMiserePenult g w else checkPenult g w

/-- The clauses that make a position such a penult. -/
def clauses (g : Lattice) (isMisere : Bool) (token : Layer) : Build Unit := do
  let stages ← eliminate g token [] {} (minimumFill g)
  if isMisere then requireMiserePenult g token (Reach.along g token stages)
  else (← Paths.fromSides g (Reach.along g token stages)).requirePenult g token

/-- The formula. It breaks the rotations and reflections that preserve the game and the question, and all
the `permutations`. Nothing if one of those does not preserve them. -/
def formula (q : Question) (kind : Rules.Neighbours) (isMisere : Bool) (counter : Counter) (scheme : Scheme)
    (permutations : List (Table Point Point)) : Option (CNF Nat) :=
  let g : Lattice := ⟨q.board.grid, kind⟩
  if ∀ f ∈ permutations, Preserves g f.get ∧ q.IsPreservedBy f.get then
    some <| encode q counter scheme ((Symmetry.ofGrid g).filter fun y => Preserves g (y.image g))
      (permutations.map Table.get) (clauses g isMisere)
  else none

variable {g : Lattice} {isMisere : Bool} {w : World}

/-- The statement in the words of the rules, in those of the proofs. -/
theorem hasPenult_iff {c : Conditions} {k : Nat} : c.HasPenult g.game k isMisere ↔
    ∃ p : Rules.Position g.rows g.cols, IsPenultIn g isMisere p.world ∧ c.Hold k p := by
  cases isMisere
  · exact exists_congr fun _ => and_congr_left fun _ => isPenult_iff
  · exact exists_congr fun _ => and_congr_left fun _ => isMiserePenult_iff

/-- A world that passes the check is a penult. -/
theorem isPenultIn_of_check (h : check g isMisere w = true) : IsPenultIn g isMisere w := by
  cases isMisere
  · exact isPenult_of_checkPenult h
  · exact isMiserePenult_of_check h

theorem IsPenultIn.pull {f : Point → Point} {w' : World} (h : IsPenultIn g isMisere w) (keeps : Preserves g f)
    (same : ∀ v, g.Has v → w' v = w (f v)) : IsPenultIn g isMisere w' := by
  cases isMisere
  · exact keeps.isPenult same h
  · exact keeps.isMiserePenult same h

/-- Every penult satisfies the clauses. -/
theorem sound_clauses {e : Env} {token : Layer} (penult : IsPenultIn g isMisere e.world)
    (tokens : Marks e g token (e.world · = true)) : Valid e (clauses g isMisere token) := by
  refine (sound_eliminate tokens Detours.ok_empty _).bind fun _ right => ?_
  cases isMisere
  · exact (Paths.sound_fromSides fun _ _ => Reach.sound_along tokens right).bind fun _ =>
      Paths.sound_requirePenult penult tokens
  · exact sound_requireMiserePenult penult tokens fun _ _ => Reach.sound_along tokens right

/-- An admitted penult gives the formula a model. -/
theorem exists_sat_formula {q : Question} {kind : Rules.Neighbours} {counter : Counter} {scheme : Scheme}
    {permutations : List (Table Point Point)} {cnf : CNF Nat}
    (eq : formula q kind isMisere counter scheme permutations = some cnf) (cells : q.board.hasEdges = false)
    (penult : IsPenultIn ⟨q.board.grid, kind⟩ isMisere w) (admits : q.Admits w) : ∃ model, cnf.Sat model := by
  obtain ⟨keeps, ⟨⟩⟩ := Option.ite_none_right_eq_some.1 eq
  have site {v} (has : q.board.grid.Has v) : v ∈ q.board.sites := by simp [Board.sites, cells, has]
  refine exists_sat_encode (P := IsPenultIn ⟨q.board.grid, kind⟩ isMisere)
    (fun _ _ penult _ tokens => sound_clauses penult fun v has => tokens v (site has))
    (fun y mem _ w penult _ => ?_) (List.forall_mem_map.2 fun f mem w penult admits => ?_) ⟨w, penult, admits⟩
  · exact penult.pull (of_decide_eq_true (List.mem_filter.1 mem).2) fun v (has : q.board.grid.Has v) => by
      simp [Symmetry.pull, has]
  · exact ⟨_, penult.pull (keeps f mem).1 fun _ has => Board.pull_of_site (site has),
      admits.pull (keeps f mem).2, fun _ => Board.pull_of_site⟩

end Penult.Chains
