import Penult.Bound.Window
import Penult.Flows.Cells

/-!
# Where a window lies

This is `Frame` in `src/kernel/flows/pattern.rs`. `Frame.Views` has all that the rules for a 4×4 window need
to know of its place on the board.
-/

namespace Penult.Flows

open Bound

/-- A set of cells for each side. -/
structure Sided where
  /-- That of the top. -/
  top : Cells
  /-- That of the bottom. -/
  bottom : Cells
  /-- That of the left. -/
  left : Cells
  /-- That of the right. -/
  right : Cells

/-- The set for a side. -/
@[inline] def Sided.get (sets : Sided) : Side → Cells
  | .top => sets.top | .bottom => sets.bottom | .left => sets.left | .right => sets.right

instance : CoeFun Sided fun _ => Side → Cells := ⟨Sided.get⟩

/-- Computes the set for each side. -/
@[inline] def Sided.ofFn (f : Side → Cells) : Sided := ⟨f .top, f .bottom, f .left, f .right⟩

@[simp] theorem Sided.get_ofFn (f : Side → Cells) (s : Side) : Sided.ofFn f s = f s := by cases s <;> rfl

/-- The next side, clockwise. -/
@[inline] def next : Side → Side | .top => .right | .right => .bottom | .bottom => .left | .left => .top

theorem next_next (s : Side) : next (next s) = s.opposite := by cases s <;> rfl

/-- The neighbour of a point in the direction of a side. -/
def towards (v : Point) : Side → Point
  | .top => (v.1 - 1, v.2) | .bottom => (v.1 + 1, v.2) | .left => (v.1, v.2 - 1) | .right => (v.1, v.2 + 1)

variable {g : Grid} {k : Window} {start u v : Point} {s f : Side} {i : Cell} {sets : Side → Cells}

/-- The union over all sides. -/
@[inline] def overSides (sets : Side → Cells) : Cells :=
  sets .top ||| sets .bottom ||| sets .left ||| sets .right

@[simp] theorem mem_overSides : i ∈ overSides sets ↔ ∃ s, i ∈ sets s := by
  simp only [overSides, mem_or]
  exact ⟨by grind, fun ⟨s, mem⟩ => by cases s <;> simp [mem]⟩

/-- The union over the two flanks of a side. -/
@[inline] def overFlanks (s : Side) (sets : Side → Cells) : Cells := sets (next s) ||| sets (next s).opposite

@[simp] theorem mem_overFlanks : i ∈ overFlanks s sets ↔ ∃ f ∈ s.flanks, i ∈ sets f := by
  cases s <;> simp [overFlanks, next, Side.opposite, Side.flanks, or_comm]

/-- The outermost lines of a 4×4 window. -/
@[inline] def edge : Side → Cells | .top => 0x000f | .bottom => 0xf000 | .left => 0x1111 | .right => 0x8888

theorem mem_edge : i ∈ edge s ↔ s.dist ⟨4, 4⟩ i.point = 0 := by revert i; cases s <;> decide +kernel

/-- What a window knows of the border. -/
structure Frame where
  /-- Its cells on each side of the board. -/
  sides : Sided

namespace Frame

/-- The frame of a window. -/
def of (k : Window) : Frame := ⟨.ofFn fun s => cellsThat fun i => k.IsOn s i.point⟩

variable (frame : Frame)

/-- Its cells on the border. -/
@[inline] def border : Cells := overSides frame.sides

/-- Its cells on the flanks of a side. -/
@[inline] def flanks (s : Side) : Cells := overFlanks s frame.sides

/-- The cells that have a neighbour beyond a 4×4 window, in the direction of a side. -/
@[inline] def exits (s : Side) : Cells := edge s &&& ~~~frame.sides s

/-- The open cells. -/
@[inline] def opening : Cells := overSides frame.exits

/-- The frame is that of a 4×4 window, whose cells are these of the board. -/
structure Views (g : Grid) (site : Cell → Point) : Prop where
  /-- It lies on the board. -/
  has : ∀ i, g.Has (site i)
  /-- It has the board's neighbours. -/
  adj : ∀ {i j}, Adj (site j) (site i) ↔ Adj j.point i.point
  /-- It knows the sides. -/
  sides : ∀ {i s}, i ∈ frame.sides s ↔ s.Has g (site i)
  /-- They are among its outermost lines. -/
  outermost : ∀ {i s}, i ∈ frame.sides s → i ∈ edge s
  /-- Only an exit has a neighbour beyond it. -/
  leaves : ∀ {i u}, Adj u (site i) → g.Has u →
    (∃ j, u = site j) ∨ ∃ s, i ∈ frame.exits s ∧ u = towards (site i) s
  /-- Any other neighbour lies in it. -/
  stays : ∀ {i s}, ¬i ∈ edge s → ∃ j, site j = towards (site i) s ∧ Adj j.point i.point

end Frame

theorem Frame.mem_sides_of : i ∈ (Frame.of k).sides s ↔ k.IsOn s i.point := by simp [Frame.of]

theorem Cell.has_point (i : Cell) : Grid.Has ⟨4, 4⟩ i.point := by
  simp only [Grid.Has, point]
  omega

theorem Frame.views_of (placed : k.IsAt g start) (square : k.grid = ⟨4, 4⟩) :
    (Frame.of k).Views g fun i => shift start i.point := by
  have has (i : Cell) : k.grid.Has i.point := square ▸ i.has_point
  have sides {i s} := (mem_sides_of (i := i)).trans (placed.isOn_iff (has i) s)
  have inner {v : Point} (has : Grid.Has ⟨4, 4⟩ v) : ∃ j : Cell, j.point = v :=
    ⟨_, Cell.point_ofPoint has.1 has.2⟩
  have stays {i : Cell} {s} (off : ¬i ∈ edge s) :
      ∃ j : Cell, shift start j.point = towards (shift start i.point) s ∧ Adj j.point i.point := by
    have ⟨_, _⟩ := i.has_point
    rw [mem_edge] at off
    obtain ⟨j, eq⟩ := inner (v := towards i.point s) <| by
      cases s <;> simp only [Side.dist, towards, Grid.Has] at * <;> omega
    refine ⟨j, ?_⟩
    rw [eq]
    cases s <;> simp [Side.dist, towards, shift, Adj] at off ⊢ <;> omega
  refine ⟨fun i => placed.has (has i), ?_, sides, fun on => ?_, fun {i u} adj inside => ?_, stays⟩
  · intros; simp only [Adj, shift]; omega
  · exact mem_edge.2 (square ▸ (mem_sides_of.1 on).2.2)
  obtain ⟨s, rfl, off⟩ : ∃ s, u = towards (shift start i.point) s ∧ s.dist g (shift start i.point) ≠ 0 := by
    generalize shift start i.point = v at adj
    have ⟨_, _⟩ := inside
    rcases adj with ⟨_, _ | _⟩ | ⟨_, _ | _⟩
    · exact ⟨.left, by simp only [towards, Side.dist, Prod.ext_iff]; omega⟩
    · exact ⟨.right, by simp only [towards, Side.dist, Prod.ext_iff]; omega⟩
    · exact ⟨.top, by simp only [towards, Side.dist, Prod.ext_iff]; omega⟩
    · exact ⟨.bottom, by simp only [towards, Side.dist, Prod.ext_iff]; omega⟩
  by_cases outer : i ∈ edge s
  · exact .inr ⟨s, mem_and.2 ⟨outer, mem_not.2 fun on => off (sides.1 on).2⟩, rfl⟩
  · exact .inl ((stays outer).imp fun _ h => h.1.symm)

/-- A step towards `s` stays on a flank of `s`. -/
theorem along_flank (flank : f ∈ s.flanks) (on : f.Has g v) (has : g.Has u) (adj : Adj u v)
    (eq : u = towards v s) :
    f.Has g u ∧ s.dist g u < s.dist g v ∧ s.opposite.dist g v < s.opposite.dist g u := by
  subst eq
  cases s <;> cases f <;> first
    | exact absurd flank (by decide)
    | simp [Side.Has, Grid.Has, Side.dist, Side.opposite, towards, Adj] at on has adj ⊢; omega

end Penult.Flows
