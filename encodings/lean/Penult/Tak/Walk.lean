import Penult.Chains.Walk

/-!
# Tak in terms of walks

The walks are those of `Chains/Walk.lean`, with orthogonal neighbours.
The words are those of `encodings/tak-elimination-1.md` and `encodings/tak-lemmas.md`.
-/

namespace Penult.Tak

/-- Where Lean has to infer a lattice from its rectangle alone, it takes orthogonal neighbours. -/
scoped unif_hint (l : Lattice) (g : Grid) where
  l =?= g.lattice ⊢ l.toGrid =?= g

variable (g : Grid) (w : World)

/-- The cell is a token whose group touches the border. -/
def IsAnchored (v : Point) : Prop := w v = true ∧ ∃ s, Near g w s 0 v

/-- An empty cell of a side that lies on no crossing with two gaps between its flanks. -/
def IsLeak (s : Side) (v : Point) : Prop :=
  s.Has g v ∧ w v = false ∧ ∀ f ∈ s.flanks, ¬IsFirstGap g w f v

/-- The side has a leak other than a corner. -/
def HasLeak (s : Side) : Prop := ∃ v, IsLeak g w s v ∧ ∀ f ∈ s.flanks, 1 ≤ f.dist g v

/-- The side has a leak two or more steps from both its corners, with an empty cell behind it. -/
def HasGoodLeak (s : Side) : Prop :=
  ∃ v, IsLeak g w s v ∧ (∀ f ∈ s.flanks, 2 ≤ f.dist g v) ∧
    ∀ u ∈ g.neighbours v, ¬s.Has g u → w u = false

/-- A penult with orthogonal neighbours that lies on the board. -/
structure IsPenult : Prop extends toLattice : g.lattice.IsPenult w where
  /-- No token lies off the board. -/
  inside : ∀ v, w v = true → g.Has v

open Classical in
/-- The anchored tokens, as a world of their own. -/
noncomputable def anchored : World := fun v => IsAnchored g w v

/-- The terms of Euler's formula for a set `a` whose top left cell is `v`: an interior cell, the pairs to the
right and below that are not all border, and a 2×2 block. -/
def eulerTerm (a : World) (v : Point) : Int :=
  let (right, below, far) := ((v.1, v.2 + 1), (v.1 + 1, v.2), (v.1 + 1, v.2 + 1))
  let count (cells : List Point) : Int :=
    if cells.all a ∧ cells.any (¬g.IsBorder ·) then 1 else 0
  count [v] - count [v, right] - count [v, below] + count [v, right, below, far]

end Penult.Tak
