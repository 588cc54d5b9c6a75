import Penult.Chains.Crossing

/-!
# Where paths between sides meet

These are the two arrangements of alternating ends that the proofs about penults need.
-/

namespace Penult

open Crossing

variable {g : Grid} {S T : Point → Prop} {p q a b u v inner outer : Point} {s f t : Side}

/-- The position of a cell that lies on a given side. -/
private def Placed (g : Grid) (v : Point) (at_ : Nat) : Side → Prop
  | .top => at_ = v.2 ∧ v.2 < g.cols
  | .right => at_ + 1 = v.1 + g.cols ∧ v.1 < g.rows
  | .bottom => at_ + v.2 + 3 = g.rows + 2 * g.cols ∧ v.2 < g.cols
  | .left => (v.1 = 0 ∧ at_ = 0 ∨ 0 < v.1 ∧ at_ + v.1 + 4 = 2 * g.rows + 2 * g.cols) ∧ v.1 < g.rows

private theorem placed (size : 2 ≤ g.rows ∧ 2 ≤ g.cols) (on : s.Has g v) : Placed g v (position g v) s := by
  cases s <;> simp only [Placed, position, Side.Has, Side.dist, Grid.Has] at * <;> split <;> omega

/-- Crossings between different pairs of sides share a cell. -/
theorem PathIn.meet_across (size : 2 ≤ g.rows ∧ 2 ≤ g.cols) (flank : f ∈ s.flanks) (one : PathIn S p q)
    (two : PathIn T a b) (inS : ∀ x, S x → g.Has x) (inT : ∀ x, T x → g.Has x) (hp : s.opposite.Has g p)
    (hq : s.Has g q) (ha : f.opposite.Has g a) (hb : f.Has g b) : ∃ x, S x ∧ T x := by
  refine meet one two inS inT hp hq ha hb ?_
  replace hp := placed size hp
  replace hq := placed size hq
  replace ha := placed size ha
  replace hb := placed size hb
  clear inS inT one two
  cases s <;> cases f <;> simp [Side.flanks] at flank <;>
    simp only [Placed, Side.opposite, Outside] at * <;> grind only

/-- An orthogonal path from `s` to `outer` cuts `inner` off from the two other sides. -/
theorem exists_common (size : 2 ≤ g.rows ∧ 2 ≤ g.cols) (flank : f ∈ s.flanks)
    (onInner : f.Has g inner) (onOuter : f.Has g outer) (lt : s.dist g inner < s.dist g outer)
    (other : t = s.opposite ∨ t = f.opposite) (hu : s.Has g u) (hv : t.Has g v) (one : PathIn S u outer)
    (two : PathIn T v inner) (inS : ∀ x, S x → g.Has x) (inT : ∀ x, T x → g.Has x) : ∃ x, S x ∧ T x := by
  refine meet one two inS inT hu onOuter hv onInner ?_
  replace hu := placed size hu
  replace hv := placed size hv
  replace onInner := placed size onInner
  replace onOuter := placed size onOuter
  clear inS inT one two
  cases s <;> cases f <;> simp [Side.flanks] at flank <;> rcases other with rfl | rfl <;>
    simp only [Placed, Side.opposite, Side.dist, Outside] at * <;> grind only

end Penult
