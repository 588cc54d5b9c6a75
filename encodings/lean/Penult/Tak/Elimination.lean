import Penult.Chains.Order
import Penult.Chains.Paths
import Penult.Chains.Seeds
import Penult.Formula.Encode
import Penult.Tak.Image

/-!
# The encoding `tak-elimination`

This is version 1 of the formula, with the theorem that every penult gives it a model.
-/

namespace Penult.Tak

open Std.Sat

/-- The clauses that make a position a penult, with its cells eliminated in this order. -/
def eliminationClauses (g : Grid) (order : List Point) (token : Layer) : Build Unit := do
  let stages ← eliminate g token [] {} order
  let paths ← Paths.fromSides g (Reach.along g token stages)
  paths.requirePenult g token

/-- Every penult satisfies them, whatever the order. -/
theorem sound_eliminationClauses {e : Env} {g : Grid} {token : Layer} (order : List Point)
    (penult : IsPenult g e.world) (tokens : Marks e g token (e.world · = true)) :
    Valid e (eliminationClauses g order token) :=
  (sound_eliminate tokens Detours.ok_empty order).bind fun _ right =>
    (Paths.sound_fromSides fun _ _ => Reach.sound_along tokens right).bind fun _ =>
      Paths.sound_requirePenult penult.toLattice tokens

/-- The formula of `tak-elimination`, version 1. -/
def elimination (q : Question) (counter : Counter) (scheme : Scheme) : CNF Nat :=
  let g := q.board.grid
  encode q counter scheme (Symmetry.ofGrid g) [] (eliminationClauses g (minimumFill g))

/-- If the question admits a penult, the formula has a model. -/
theorem exists_sat_elimination {q : Question} (counter : Counter) (scheme : Scheme)
    (cells : q.board.hasEdges = false) (h : ∃ w, IsPenult q.board.grid w ∧ q.Admits w) :
    ∃ model, (elimination q counter scheme).Sat model :=
  exists_sat_encode (P := IsPenult q.board.grid)
    (fun _ _ penult _ tokens => sound_eliminationClauses _ penult fun v has =>
      tokens v (by simp [Board.sites, cells, has]))
    (fun _ _ fits _ penult _ => penult.pull fits) (by simp) h

end Penult.Tak
