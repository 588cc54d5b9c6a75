import Penult.Tak.Walk

/-!
# Images of penults

A rotation or reflection takes walks to walks of the same cost, and so penults to penults.
-/

namespace Penult.Tak

variable {g : Grid} {w w' : World} {y : Symmetry} {s : Side} {u v : Point} {i : Nat}

/-- The side to which a symmetry takes a side. -/
def imageSide (y : Symmetry) (s : Side) : Side :=
  let vertical (t : Side) := if y.flipsRows then t.opposite else t
  let horizontal (t : Side) := if y.flipsCols then t.opposite else t
  match s with
  | .top => if y.transposes then horizontal .left else vertical .top
  | .bottom => if y.transposes then horizontal .right else vertical .bottom
  | .left => if y.transposes then vertical .top else horizontal .left
  | .right => if y.transposes then vertical .bottom else horizontal .right

/-- The symmetry that undoes another. -/
def undo (y : Symmetry) : Symmetry :=
  ⟨y.transposes, if y.transposes then y.flipsCols else y.flipsRows,
    if y.transposes then y.flipsRows else y.flipsCols⟩

theorem imageSide_opposite (y : Symmetry) (s : Side) : imageSide y s.opposite = (imageSide y s).opposite := by
  obtain ⟨_ | _, _ | _, _ | _⟩ := y <;> cases s <;> rfl

@[simp] theorem imageSide_undo_imageSide (y : Symmetry) (s : Side) :
    imageSide (undo y) (imageSide y s) = s := by
  obtain ⟨_ | _, _ | _, _ | _⟩ := y <;> cases s <;> rfl

@[simp] theorem imageSide_imageSide_undo (y : Symmetry) (s : Side) :
    imageSide y (imageSide (undo y) s) = s := by
  obtain ⟨_ | _, _ | _, _ | _⟩ := y <;> cases s <;> rfl

theorem has_image_of_fits (fits : y.Fits g) (has : g.Has v) : g.Has (y.image g v) := by
  obtain ⟨_ | _, _ | _, _ | _⟩ := y <;> simp [Symmetry.Fits, Symmetry.image, Grid.Has] at * <;> omega

theorem undo_image (fits : y.Fits g) (has : g.Has v) : (undo y).image g (y.image g v) = v := by
  obtain ⟨_ | _, _ | _, _ | _⟩ := y <;>
    simp [Symmetry.Fits, Symmetry.image, Grid.Has, undo, Prod.ext_iff] at * <;> omega

theorem image_undo (fits : y.Fits g) (has : g.Has v) : y.image g ((undo y).image g v) = v := by
  have twice : undo (undo y) = y := by obtain ⟨_ | _, _, _⟩ := y <;> rfl
  simpa only [twice] using undo_image (y := undo y) fits has

theorem dist_imageSide (fits : y.Fits g) (has : g.Has v) :
    (imageSide y s).dist g (y.image g v) = s.dist g v := by
  obtain ⟨_ | _, _ | _, _ | _⟩ := y <;> simp [Symmetry.Fits, Grid.Has] at fits has <;> cases s <;>
    simp [imageSide, Side.opposite, Side.dist, Symmetry.image] <;> omega

theorem adj_image_of_fits (fits : y.Fits g) (has : g.Has u) (has' : g.Has v) (adj : Adj u v) :
    Adj (y.image g u) (y.image g v) := by
  obtain ⟨_ | _, _ | _, _ | _⟩ := y <;> simp [Symmetry.Fits, Symmetry.image, Grid.Has, Adj] at * <;> omega

theorem _root_.Penult.Walk.image (fits : y.Fits g) (same : ∀ v, g.Has v → w' (y.image g v) = w v)
    (h : Walk g w u v i) : Walk g w' (y.image g u) (y.image g v) i := by
  induction h with
  | nil has => exact .nil (has_image_of_fits fits has)
  | step before adj has ih =>
    rw [← same _ before.has_last]
    exact ih.step (adj_image_of_fits fits before.has_last has adj) (has_image_of_fits fits has)

theorem _root_.Penult.Near.image (fits : y.Fits g) (same : ∀ v, g.Has v → w' (y.image g v) = w v)
    (h : Near g w s i v) : Near g w' (imageSide y s) i (y.image g v) :=
  let ⟨_, cost, on, walk, le⟩ := h
  ⟨_, cost, ⟨has_image_of_fits fits on.1, (dist_imageSide fits on.1).trans on.2⟩, walk.image fits same, le⟩

theorem pull_of_has (has : g.Has v) : y.pull g w v = w (y.image g v) := by simp [Symmetry.pull, has]

/-- A symmetry preserves the sets N_i. -/
theorem near_pull (fits : y.Fits g) (has : g.Has v) :
    Near g (y.pull g w) s i v ↔ Near g w (imageSide y s) i (y.image g v) := by
  refine ⟨.image fits fun _ has => (pull_of_has has).symm, fun h => ?_⟩
  have back := h.image (y := undo y) (w' := y.pull g w) fits fun u has => by
    rw [pull_of_has (has_image_of_fits (y := undo y) fits has), image_undo fits has]
  rwa [imageSide_undo_imageSide, undo_image fits has] at back

/-- A symmetry preserves the anchored tokens. -/
theorem isAnchored_pull (fits : y.Fits g) (has : g.Has v) :
    IsAnchored g (y.pull g w) v ↔ IsAnchored g w (y.image g v) := by
  simp only [IsAnchored, pull_of_has has, near_pull fits has]
  exact and_congr_right fun _ =>
    ⟨fun ⟨_, near⟩ => ⟨_, near⟩, fun ⟨s, near⟩ => ⟨imageSide (undo y) s, by simpa using near⟩⟩

/-- The image of a penult is a penult. -/
theorem IsPenult.pull (h : IsPenult g w) (fits : y.Fits g) : IsPenult g (y.pull g w) where
  pos := h.pos
  inside v token := by simp [Symmetry.pull] at token; exact token.1
  safe s v near far :=
    h.safe _ _ ((near_pull fits near.has).1 near) (imageSide_opposite y s ▸ (near_pull fits near.has).1 far)
  maximal v has empty := by
    obtain ⟨s, gap⟩ := h.maximal _ (has_image_of_fits fits has) ((pull_of_has has).symm.trans empty)
    exact ⟨imageSide (undo y) s, by simpa [IsFirstGap, near_pull fits has, imageSide_opposite] using gap⟩

end Penult.Tak
