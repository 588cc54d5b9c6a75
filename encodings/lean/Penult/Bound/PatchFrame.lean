import Penult.Bound.Window
import Penult.Chains.Groups

/-!
# The patch of a window

Paths from beyond a patch enter it at its rim. This is the mathematics of Lemma 2 in
`encodings/tak-bound-1.md`.
-/

namespace Penult.Bound

open Tak

variable {k : Window} {g : Grid} {w part : World} {start o u v : Point} {s f : Side}

namespace Window

/-- The window with one more line on each side where the board goes on. -/
def patch (k : Window) : Grid :=
  ⟨(!k.top).toNat + k.rows + (!k.bottom).toNat, (!k.left).toNat + k.cols + (!k.right).toNat⟩

/-- Where the window starts in its patch. -/
def inset (k : Window) : Point := ((!k.top).toNat, (!k.left).toNat)

/-- Where the patch starts on the board, if the window starts at `start`. -/
def origin (k : Window) (start : Point) : Point := (start.1 - k.inset.1, start.2 - k.inset.2)

/-- The cell of the patch lies in one of the added lines. -/
def IsRim (k : Window) (v : Point) : Prop := ∃ s ∈ Side.all, k.touches s = false ∧ s.Has k.patch v

instance (k : Window) (v : Point) : Decidable (k.IsRim v) := by unfold IsRim; infer_instance

/-- How many lines lie between a side of the board and the patch that starts at `o`. -/
def margin (k : Window) (g : Grid) (o : Point) : Side → Nat
  | .top => o.1 | .bottom => g.rows - o.1 - k.patch.rows
  | .left => o.2 | .right => g.cols - o.2 - k.patch.cols

/-- The patch lies on the board, with its top left cell at `o`. -/
structure Frames (k : Window) (g : Grid) (o : Point) : Prop where
  /-- Its rows fit. -/
  rows : o.1 + k.patch.rows ≤ g.rows
  /-- Its columns fit. -/
  cols : o.2 + k.patch.cols ≤ g.cols
  /-- It lies along the sides that the window does. -/
  flush : ∀ s, k.touches s = true → k.margin g o s = 0

private theorem toNat_not {b : Bool} {P : Prop} (h : b = true ↔ P) :
    (!b).toNat = 0 ∧ P ∨ (!b).toNat = 1 ∧ ¬P := by
  cases b <;> simp [← h]

theorem IsAt.frames (h : k.IsAt g start) : k.Frames g (k.origin start) := by
  obtain ⟨_, _, top, bottom, left, right⟩ := h
  have := toNat_not top
  have := toNat_not bottom
  have := toNat_not left
  have := toNat_not right
  refine ⟨?_, ?_, fun s => ?_⟩
  iterate 2 simp only [origin, inset, patch]; omega
  cases s <;> simp only [touches, top, bottom, left, right, margin, origin, inset, patch] <;> omega

theorem IsAt.shift_origin (h : k.IsAt g start) (v : Point) :
    shift (k.origin start) (shift k.inset v) = shift start v := by
  obtain ⟨_, _, top, _, left, _⟩ := h
  have := toNat_not top
  have := toNat_not left
  simp only [shift, origin, inset, Prod.mk.injEq]
  omega

theorem has_inset (has : k.grid.Has v) : k.patch.Has (shift k.inset v) := by
  simp only [Grid.Has, grid, patch, shift, inset] at *
  omega

theorem adj_shift : Adj (shift o u) (shift o v) ↔ Adj u v := by
  simp only [Adj, shift]
  omega

namespace Frames

variable (h : k.Frames g o)
include h

theorem has (has : k.patch.Has v) : g.Has (shift o v) := by
  have ⟨_, _, _⟩ := h
  simp only [Grid.Has, shift] at *
  omega

theorem dist_eq (has : k.patch.Has v) (s : Side) :
    s.dist g (shift o v) = s.dist k.patch v + k.margin g o s := by
  have ⟨_, _, _⟩ := h
  have ⟨_, _⟩ := has
  cases s <;> simp only [Side.dist, shift, margin] <;> omega

theorem on_side (real : k.touches s = true) (on : s.Has k.patch v) : s.Has g (shift o v) :=
  ⟨h.has on.1, by rw [h.dist_eq on.1, on.2, h.flush s real]⟩

/-- Off the rim, a cell of a side is known to be one. -/
theorem of_on_side (has : k.patch.Has v) (inner : ¬k.IsRim v) (on : s.Has g (shift o v)) :
    k.touches s = true ∧ s.Has k.patch v :=
  have on : s.Has k.patch v := ⟨has, Nat.eq_zero_of_add_eq_zero_right (h.dist_eq has s ▸ on.2)⟩
  ⟨eq_true_of_ne_false fun beyond => inner ⟨s, s.mem_all, beyond, on⟩, on⟩

/-- Off the rim, all neighbours lie in the patch. -/
theorem exists_neighbour (has : k.patch.Has v) (inner : ¬k.IsRim v) (has' : g.Has u)
    (adj : Adj u (shift o v)) : ∃ x, k.patch.Has x ∧ shift o x = u := by
  have flush (s : Side) (zero : s.dist k.patch v = 0) : k.margin g o s = 0 :=
    h.flush s (eq_true_of_ne_false fun beyond => inner ⟨s, s.mem_all, beyond, has, zero⟩)
  have top := flush .top
  have bottom := flush .bottom
  have left := flush .left
  have right := flush .right
  have near : u.1 ≤ o.1 + v.1 + 1 ∧ o.1 + v.1 ≤ u.1 + 1 ∧ u.2 ≤ o.2 + v.2 + 1 ∧ o.2 + v.2 ≤ u.2 + 1 := by
    simp only [Adj, shift] at adj
    omega
  refine ⟨(u.1 - o.1, u.2 - o.2), ?_⟩
  simp only [Side.dist, margin, Grid.Has, shift, Prod.ext_iff] at top bottom left right has has' ⊢
  omega

/-- Seeds of the patch reach what those of the board do, if they have all that is reached on the rim. -/
theorem reached_iff {seeds outer : Point → Prop} (same : ∀ v, k.patch.Has v → part v = w (shift o v))
    (right : ∀ v, k.patch.Has v → seeds v → Reached g w outer (shift o v))
    (rim : ∀ v, k.IsRim v → Reached g w outer (shift o v) → seeds v)
    (inner : ∀ v, k.patch.Has v → ¬k.IsRim v → outer (shift o v) → seeds v) (has : k.patch.Has v) :
    Reached k.patch part seeds v ↔ Reached g w outer (shift o v) := by
  refine ⟨fun reached => ?_, fun reached => ?_⟩
  · exact reached.induction (P := fun v => Reached g w outer (shift o v)) (fun v seed has => right v has seed)
      fun u v joined adj has ih =>
        Joined.step ⟨same u joined.2.has ▸ joined.1, ih⟩ (adj_shift.2 adj) (h.has has)
  refine reached.induction
    (P := fun x => ∀ v, k.patch.Has v → shift o v = x → Reached k.patch part seeds v) ?_ ?_ v has rfl
  · rintro _ seed has' v has rfl
    by_cases edge : k.IsRim v
    · exact .of_seed (rim v edge (.of_seed seed has')) has
    · exact .of_seed (inner v has edge seed) has
  · rintro u _ joined adj has' ih v has rfl
    by_cases edge : k.IsRim v
    · exact .of_seed (rim v edge (joined.step adj has')) has
    · obtain ⟨x, inside, rfl⟩ := h.exists_neighbour has edge joined.2.has adj
      exact Joined.step ⟨(same x inside).trans joined.1, ih x inside rfl⟩ (adj_shift.1 adj) has

end Frames

/-- A path from `s` with at most `i` gaps can start at the cell of the patch. -/
def IsStart (k : Window) (g : Grid) (w : World) (o : Point) (s : Side) (i : Nat) (v : Point) : Prop :=
  k.touches s = true ∧ s.Has k.patch v ∨ k.IsRim v ∧ Near g w s i (shift o v)

namespace Frames

variable (h : k.Frames g o)
include h

theorem near_of_isStart {i : Nat} (first : k.IsStart g w o s i v) : Near g w s i (shift o v) :=
  first.elim (fun on => .of_side (h.on_side on.1 on.2)) (·.2)

variable (same : ∀ v, k.patch.Has v → part v = w (shift o v)) (has : k.patch.Has v)
include same has

/-- The starts reach N₀ of the whole board. -/
theorem reached_start : Reached k.patch part (k.IsStart g w o s 0) v ↔ Near g w s 0 (shift o v) :=
  (h.reached_iff same (fun _ _ first => reached_side.2 (h.near_of_isStart first))
    (fun _ rim reached => .inr ⟨rim, reached_side.1 reached⟩)
    (fun _ has inner on => .inl (h.of_on_side has inner on)) has).trans reached_side

/-- With the cells next to N₀, the starts reach N₁ of the whole board. -/
theorem reached_restart :
    Reached k.patch part
      (fun v => (∃ u ∈ k.patch.neighbours v, Near g w s 0 (shift o u)) ∨ k.IsStart g w o s 1 v) v ↔
      Near g w s 1 (shift o v) := by
  refine (h.reached_iff same ?_ (fun _ rim reached => .inr (.inr ⟨rim, Penult.reached_restart.1 reached⟩)) ?_
    has).trans Penult.reached_restart
  · rintro v has (⟨u, mem, near⟩ | first)
    · have mem := Grid.mem_neighbours.2 ⟨near.has, adj_shift.2 (Grid.mem_neighbours.1 mem).2⟩
      exact .of_seed (.inl ⟨_, mem, near⟩) (h.has has)
    · exact Penult.reached_restart.2 (h.near_of_isStart first)
  · rintro v has inner (⟨u, mem, near⟩ | on)
    · have adj := (Grid.mem_neighbours.1 mem).2
      obtain ⟨x, inside, rfl⟩ := h.exists_neighbour has inner near.has adj.symm
      exact .inl ⟨x, Grid.mem_neighbours.2 ⟨inside, adj_shift.1 adj⟩, near⟩
    · exact .inr (.inl (h.of_on_side has inner on))

end Frames

end Window

/-- Some cell of `f`, at least `d` lines from `s`, has a rank for `s` that is greater than the level. -/
def RankBeyond (g : Grid) (w : World) (f s : Side) (d : Nat) (level : Fin 4) : Prop :=
  ∃ u, f.Has g u ∧ d ≤ s.dist g u ∧ RankExceeds g w f s u level

/-- How many lines a rectangle has that are parallel to the side. -/
def depth (g : Grid) : Side → Nat | .top | .bottom => g.rows | .left | .right => g.cols

end Penult.Bound
