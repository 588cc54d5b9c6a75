import Penult.Chains.Meeting
import Penult.Chains.Walk

/-!
# Paths of hexagons that must meet

A walk of hexagons becomes an orthogonal path on a grid that is twice as fine, on which each point belongs to
one cell. So Lemma 6 of `encodings/tak-elimination-1.md` holds for it, and with that the clauses C1 to C3.
A walk with orthogonal neighbours is a walk of hexagons too.
-/

namespace Penult

variable {g : Lattice} {w : World} {u v x inner outer : Point} {s f t : Side} {i j : Nat}

/-- The grid with one more line between any two. -/
def fine (g : Grid) : Grid := ⟨2 * g.rows - 1, 2 * g.cols - 1⟩

/-- Where a cell lies in the fine grid. -/
def centre (v : Point) : Point := (2 * v.1, 2 * v.2)

/-- A cell owns its centre, and the fine points to the right of that, below it, and up to the right. -/
def Owns (v x : Point) : Prop :=
  x.2 = 2 * v.2 ∧ (x.1 = 2 * v.1 ∨ x.1 = 2 * v.1 + 1) ∨
    x.2 = 2 * v.2 + 1 ∧ (x.1 = 2 * v.1 ∨ x.1 + 1 = 2 * v.1)

theorem Owns.unique (h : Owns u x) (k : Owns v x) : u = v := by
  simp only [Owns, Prod.ext_iff] at *; omega

theorem dist_centre {g : Grid} (s : Side) (v : Point) : s.dist (fine g) (centre v) = 2 * s.dist g v := by
  cases s <;> simp only [Side.dist, fine, centre] <;> omega

theorem has_centre {g : Grid} (has : g.Has v) : (fine g).Has (centre v) := by
  simp only [Grid.Has, fine, centre] at *; omega

theorem side_centre {g : Grid} (on : s.Has g v) : s.Has (fine g) (centre v) :=
  ⟨has_centre on.1, by rw [dist_centre, on.2]⟩

/-- A step between two hexagons stays on the fine points that they own. -/
theorem pathIn_step {S : Point → Prop} [plane : g.IsPlane] (hu : g.Has u) (hv : g.Has v)
    (adj : g.Adj u v) (owned : ∀ x, (fine g).Has x → Owns u x ∨ Owns v x → S x)
    (path : PathIn S x (centre u)) : PathIn S x (centre v) := by
  have step {a : Point} (row col : Nat) (path : PathIn S x a)
      (h : Adj a (row, col) ∧ (fine g).Has (row, col) ∧ (Owns u (row, col) ∨ Owns v (row, col))) :=
    path.step h.1 (owned _ h.2.1 h.2.2)
  obtain ⟨a, b⟩ := u
  obtain ⟨c, d⟩ := v
  replace adj := Lattice.adj_iff.1 adj
  rcases adj with (⟨same, adj⟩ | ⟨same, adj⟩) | ⟨_, ⟨_, _⟩ | ⟨_, _⟩⟩ | ⟨king, _⟩
  iterate 2
    refine step _ _ (step (a + c) (b + d) path ?_) ?_ <;>
      simp only [Adj, Grid.Has, fine, centre, Owns, true_or, and_self, or_true, and_true]
        at hu hv same adj ⊢ <;> omega
  · refine step _ _ (step (a + c) (2 * d) (step (a + c) (b + d) (step (2 * a) (b + d) path ?_) ?_) ?_) ?_ <;>
      simp only [Adj, Grid.Has, fine, centre, Owns] at * <;> grind only
  · refine step _ _ (step (2 * c) (b + d) (step (a + c) (b + d) (step (a + c) (2 * b) path ?_) ?_) ?_) ?_ <;>
      simp only [Adj, Grid.Has, fine, centre, Owns] at * <;> grind only
  · exact absurd king plane.ne_king

/-- A walk gives a fine path, each point of which belongs to a cell that splits the walk in two. -/
theorem Walk.pathIn_fine [plane : g.IsPlane] (h : Walk g w u v i) :
    PathIn (fun x => (fine g).Has x ∧ ∃ y, Owns y x ∧ ∃ j k, Walk g w u y j ∧ Walk g w y v k ∧ j + k = i)
      (centre u) (centre v) := by
  induction h with
  | nil has => exact .nil ⟨has_centre has, u, .inl ⟨rfl, .inl rfl⟩, 0, 0, .nil has, .nil has, rfl⟩
  | step before adj has ih =>
    refine pathIn_step before.has_last has adj (fun x inside owns => ⟨inside, ?_⟩) (ih.mono ?_)
    · rcases owns with owns | owns
      · exact ⟨_, owns, _, _, before, (Walk.nil before.has_last).step adj has, by omega⟩
      · exact ⟨_, owns, _, 0, before.step adj has, .nil has, rfl⟩
    · exact fun x ⟨inside, y, owns, j, k, first, rest, sum⟩ =>
        ⟨inside, y, owns, j, _, first, rest.step adj has, by omega⟩

/-- On a single row or column, some cell is a crossing by itself. -/
theorem Lattice.IsPenult.two_le_size (h : g.IsPenult w) : 2 ≤ g.rows ∧ 2 ≤ g.cols := by
  have rows := fun on => h.safe .top (0, 0) (.of_side ⟨h.pos, rfl⟩) (.of_side ⟨h.pos, on⟩)
  have cols := fun on => h.safe .left (0, 0) (.of_side ⟨h.pos, rfl⟩) (.of_side ⟨h.pos, on⟩)
  simp only [Side.opposite, Side.dist, imp_false] at rows cols
  omega

variable (h : g.IsPenult w) [plane : g.IsPlane] (flank : f ∈ s.flanks) (onInner : f.Has g inner)
  (onOuter : f.Has g outer) (lt : s.dist g inner < s.dist g outer)
include h plane flank onInner onOuter lt

/-- Lemma 6 of `tak-elimination`: a walk from `s` to `outer` cuts `inner` off from the two other sides. -/
theorem Lattice.IsPenult.meet (other : t = s.opposite ∨ t = f.opposite) (near : Near g w s i outer)
    (far : Near g w t j inner) :
    ∃ x i₁ i₂ j₁ j₂, Near g w s i₁ x ∧ Walk g w x outer i₂ ∧ Near g w t j₁ x ∧ Walk g w x inner j₂ ∧
      i₁ + i₂ ≤ i ∧ j₁ + j₂ ≤ j := by
  obtain ⟨p, _, hp, one, _⟩ := near
  obtain ⟨a, _, ha, two, _⟩ := far
  obtain ⟨_, ⟨_, x, first, i₁, i₂, px, xq, _⟩, _, y, second, j₁, j₂, ax, xb, _⟩ :=
    exists_common (g := fine g) (by have := h.two_le_size; simp only [fine]; omega) flank
      (side_centre onInner) (side_centre onOuter) (by rw [dist_centre, dist_centre]; omega) other
      (side_centre hp) (side_centre ha) one.pathIn_fine two.pathIn_fine (fun _ => (·.1)) fun _ => (·.1)
  cases first.unique second
  exact ⟨x, i₁, i₂, j₁, j₂, ⟨p, _, hp, px, Nat.le_refl _⟩, xq, ⟨a, _, ha, ax, Nat.le_refl _⟩, xb, by omega,
    by omega⟩

end Penult
