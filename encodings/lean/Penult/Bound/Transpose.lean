import Penult.Bound.Shallow

/-!
# Rows become columns

This takes an oblong board to another, so it is no `Symmetry`. It keeps penults, leaks and good crossings.
-/

namespace Penult.Bound

open Tak

/-- The board with its rows as columns. -/
def transposeGrid (g : Grid) : Grid := ⟨g.cols, g.rows⟩

/-- The position on that board. -/
def transposeWorld (w : World) : World := fun v => w v.swap

/-- The side of that board. -/
def transposeSide : Side → Side | .top => .left | .left => .top | .bottom => .right | .right => .bottom

variable {g : Grid} {w : World} {s f : Side} {u v : Point} {i : Nat}

@[simp] theorem transposeSide_transposeSide (s : Side) : transposeSide (transposeSide s) = s := by
  cases s <;> rfl

theorem transposeSide_opposite (s : Side) : transposeSide s.opposite = (transposeSide s).opposite := by
  cases s <;> rfl

private theorem mem_flanks (flank : f ∈ (transposeSide s).flanks) : transposeSide f ∈ s.flanks := by
  revert flank
  cases s <;> cases f <;> decide

private theorem dist_transpose (s : Side) : s.dist (transposeGrid g) v = (transposeSide s).dist g v.swap := by
  cases s <;> rfl

private theorem has_transpose (on : s.Has g v) : (transposeSide s).Has (transposeGrid g) v.swap :=
  ⟨on.1.symm, by simpa [dist_transpose] using on.2⟩

private theorem walk_transpose (walk : Walk g w u v i) :
    Walk (transposeGrid g) (transposeWorld w) u.swap v.swap i := by
  induction walk with
  | nil has => exact .nil (And.symm has)
  | step _ adj has ih => exact ih.step (Or.symm adj) (And.symm has)

private theorem near_transpose (near : Near g w s i v) :
    Near (transposeGrid g) (transposeWorld w) (transposeSide s) i v.swap :=
  let ⟨_, cost, on, walk, le⟩ := near; ⟨_, cost, has_transpose on, walk_transpose walk, le⟩

private theorem near_back (near : Near (transposeGrid g) (transposeWorld w) s i v) :
    Near g w (transposeSide s) i v.swap := near_transpose near

theorem isPenult_transpose (h : IsPenult g w) : IsPenult (transposeGrid g) (transposeWorld w) where
  pos := h.pos.symm
  inside _ token := (h.inside _ token).symm
  safe s _ near far := h.safe _ _ (near_back near) (transposeSide_opposite s ▸ near_back far)
  maximal v has empty :=
    let ⟨s, near, far⟩ := h.maximal v.swap (And.symm has) empty
    ⟨_, near_transpose near, transposeSide_opposite s ▸ near_transpose far⟩

private theorem isLeak_transpose (leak : IsLeak g w s v) :
    IsLeak (transposeGrid g) (transposeWorld w) (transposeSide s) v.swap :=
  ⟨has_transpose leak.1, leak.2.1, fun f flank gap =>
    leak.2.2 _ (mem_flanks flank) ⟨near_back gap.1, transposeSide_opposite f ▸ near_back gap.2⟩⟩

private theorem away_transpose (away : ∀ f ∈ s.flanks, i ≤ f.dist g v) :
    ∀ f ∈ (transposeSide s).flanks, i ≤ f.dist (transposeGrid g) v.swap :=
  fun f flank => dist_transpose f ▸ away _ (mem_flanks flank)

private theorem IsShallow.transpose (h : IsShallow g w s v) :
    IsShallow (transposeGrid g) (transposeWorld w) (transposeSide s) v.swap where
  token := h.token
  loose := fun ⟨token, _, near⟩ => h.loose ⟨token, _, near_back near⟩
  within u walk token := by
    have ⟨one, two, away⟩ := h.within u.swap (walk_transpose walk) token
    rw [dist_transpose, transposeSide_transposeSide]
    exact ⟨one, two, away_transpose away⟩
  narrow u x one tu two tx f flank := by
    rw [dist_transpose, dist_transpose]
    exact h.narrow u.swap x.swap (walk_transpose one) tu (walk_transpose two) tx _ (mem_flanks flank)

theorem hasLeak_transpose (h : HasLeak g w s) :
    HasLeak (transposeGrid g) (transposeWorld w) (transposeSide s) :=
  let ⟨_, leak, inner⟩ := h; ⟨_, isLeak_transpose leak, away_transpose inner⟩

theorem HasGoodCrossing.transpose (h : HasGoodCrossing g w s) :
    HasGoodCrossing (transposeGrid g) (transposeWorld w) (transposeSide s) :=
  let ⟨_, u, leak, inner, has, adj, depth, behind⟩ := h
  ⟨_, u.swap, isLeak_transpose leak, away_transpose inner, And.symm has, Or.symm adj,
    by simpa [dist_transpose] using depth, behind.imp id (·.transpose)⟩

end Penult.Bound
