import Penult.Bound.CornerParting
import Penult.Bound.Transpose
import Penult.Tak.Image

/-!
# Some image of a penult fits a case

A rotation or reflection takes leaks to leaks, and good crossings to good crossings. So it is enough that no
crossings part in the top left corner of any image.
-/

namespace Penult.Bound

open Tak

variable {g : Grid} {w w' : World} {y : Symmetry} {s f : Side} {u v : Point}

/-- The symmetry takes the tokens of `w` to those of `w'`. -/
structure Carries (g : Grid) (y : Symmetry) (w w' : World) : Prop where
  /-- It maps the board to itself. -/
  fits : y.Fits g
  /-- It preserves the tokens. -/
  same : ∀ v, g.Has v → w' (y.image g v) = w v

theorem carries_pull (fits : y.Fits g) : Carries g y (y.pull g w) w :=
  ⟨fits, fun _ has => (pull_of_has has).symm⟩

theorem imageSide_mem_flanks (y : Symmetry) (flank : f ∈ (imageSide y s).flanks) :
    imageSide (undo y) f ∈ s.flanks := by
  revert flank
  obtain ⟨_ | _, _ | _, _ | _⟩ := y <;> cases s <;> cases f <;> decide

namespace Carries

variable (c : Carries g y w w')
include c

theorem symm : Carries g (undo y) w' w :=
  ⟨c.fits, fun v has => by
    rw [← c.same _ (has_image_of_fits (y := undo y) c.fits has), image_undo c.fits has]⟩

theorem near_back {i : Nat} (has : g.Has v) (near : Near g w' s i (y.image g v)) :
    Near g w (imageSide (undo y) s) i v :=
  undo_image c.fits has ▸ near.image c.symm.fits c.symm.same

theorem dist_image (has : g.Has v) (f : Side) : f.dist g (y.image g v) = (imageSide (undo y) f).dist g v := by
  simpa using dist_imageSide (s := imageSide (undo y) f) c.fits has

theorem isLeak (leak : IsLeak g w s v) : IsLeak g w' (imageSide y s) (y.image g v) :=
  have has := leak.1.1
  ⟨⟨has_image_of_fits c.fits has, (dist_imageSide c.fits has).trans leak.1.2⟩, (c.same v has).trans leak.2.1,
    fun f flank gap => leak.2.2 _ (imageSide_mem_flanks y flank)
      ⟨c.near_back has gap.1, imageSide_opposite _ f ▸ c.near_back has gap.2⟩⟩

theorem inner (has : g.Has v) (inner : ∀ f ∈ s.flanks, 1 ≤ f.dist g v) :
    ∀ f ∈ (imageSide y s).flanks, 1 ≤ f.dist g (y.image g v) :=
  fun f flank => c.dist_image has f ▸ inner _ (imageSide_mem_flanks y flank)

theorem isShallow (has : g.Has v) (h : IsShallow g w s v) : IsShallow g w' (imageSide y s) (y.image g v) := by
  have back {u} (walk : Walk g w' (y.image g v) u 0) (token : w' u = true) :
      ∃ x, Walk g w v x 0 ∧ w x = true ∧ u = y.image g x :=
    ⟨_, undo_image c.fits has ▸ walk.image c.symm.fits c.symm.same, (c.symm.same u walk.has_last).trans token,
      (image_undo c.fits walk.has_last).symm⟩
  refine ⟨(c.same v has).trans h.token, fun ⟨_, _, near⟩ => h.not_near (c.near_back has near),
    fun _ there full => ?_, fun _ _ first tokenU second tokenX f flank => ?_⟩
  · obtain ⟨u, walk, token, rfl⟩ := back there full
    have ⟨one, two, away⟩ := h.within u walk token
    rw [dist_imageSide c.fits walk.has_last]
    exact ⟨one, two, fun f flank => c.dist_image walk.has_last f ▸ away _ (imageSide_mem_flanks y flank)⟩
  · obtain ⟨u, one, tu, rfl⟩ := back first tokenU
    obtain ⟨x, two, tx, rfl⟩ := back second tokenX
    rw [c.dist_image one.has_last, c.dist_image two.has_last]
    exact h.narrow u x one tu two tx _ (imageSide_mem_flanks y flank)

theorem hasLeak (h : HasLeak g w s) : HasLeak g w' (imageSide y s) :=
  let ⟨_, leak, inner⟩ := h; ⟨_, c.isLeak leak, c.inner leak.1.1 inner⟩

theorem hasGoodCrossing (h : HasGoodCrossing g w s) : HasGoodCrossing g w' (imageSide y s) :=
  let ⟨_, u, leak, inner, has, adj, depth, behind⟩ := h
  ⟨_, y.image g u, c.isLeak leak, c.inner leak.1.1 inner, has_image_of_fits c.fits has,
    adj_image_of_fits c.fits leak.1.1 has adj, (dist_imageSide c.fits has).trans depth,
    behind.imp (c.same u has).trans (c.isShallow has)⟩

end Carries

/-- The eight symmetries of a square. -/
private def symmetries : List Symmetry :=
  [false, true].flatMap fun a => [false, true].flatMap fun b => [false, true].map fun c => ⟨a, b, c⟩

/-- The cases of a board. An oblong one cannot be turned by a quarter, and so it needs their transposes
too. -/
def Case.ofBoard (isSquare : Bool) : List Case :=
  if isSquare then Case.all else Case.all ++ [⟨0, 0, 2, 2⟩, ⟨1, 1, 2, 0⟩, ⟨1, 0, 2, 1⟩]

/-- Classes that obey the three rules of Lemma 5 are at most those of a case, in some orientation. -/
private def IsCovered (isSquare : Bool) (k : Side → Nat) : Prop :=
  (∀ s ∈ Side.all, k s = 2 → (∃ t ∈ Side.all, k t = 0) ∧
    ∀ f ∈ s.flanks, (k s.opposite = 2 → k f = 0) ∧ (k f = 2 → k s.opposite = 0)) →
  ∃ y ∈ symmetries, (y.transposes → isSquare) ∧
    ∃ c ∈ Case.ofBoard isSquare, ∀ s ∈ Side.all, k (imageSide y s) ≤ c.classOf s

private instance (isSquare : Bool) (k : Side → Nat) : Decidable (IsCovered isSquare k) := by
  unfold IsCovered; infer_instance

private theorem exists_case : ∀ isSquare, ∀ top < 3, ∀ bottom < 3, ∀ left < 3, ∀ right < 3,
    IsCovered isSquare (Case.classOf ⟨top, bottom, left, right⟩) := by
  decide +kernel

/-- No crossings part in the top left corner of a penult whose sides are at least this long. -/
def LacksPartings (side : Nat) : Prop :=
  ∀ g w, side ≤ g.rows ∧ side ≤ g.cols → IsPenult g w → ¬HasParting g w .top .left

/-- G2, for any corner. Reflections take it to the top left, once `s` is the top or the bottom. -/
private theorem not_hasLeak_opposite {side : Nat} (none : LacksPartings side) (long : 5 ≤ side)
    (size : side ≤ g.rows ∧ side ≤ g.cols) (h : IsPenult g w) (flank : f ∈ s.flanks)
    (good : HasGoodCrossing g w s) (good' : HasGoodCrossing g w f) : ¬HasLeak g w s.opposite := by
  have upright {g : Grid} {w : World} {s f : Side} (size : side ≤ g.rows ∧ side ≤ g.cols) (h : IsPenult g w)
      (sides : s ∈ Side.left.flanks ∧ f ∈ Side.top.flanks) (good : HasGoodCrossing g w s)
      (good' : HasGoodCrossing g w f) : ¬HasLeak g w s.opposite := fun leak => by
    obtain ⟨y, _, flips, top, left⟩ :
        ∃ y ∈ symmetries, ¬y.transposes ∧ imageSide (undo y) s = .top ∧ imageSide (undo y) f = .left := by
      revert sides
      cases s <;> cases f <;> decide
    have fits : y.Fits g := (absurd · flips)
    have c := (carries_pull (w := w) fits).symm
    exact (c.hasGoodCrossing good).not_hasLeak_opposite (h.pull fits) (by omega)
      (c.hasGoodCrossing good') (by rw [top, left]; decide) (top ▸ left ▸ none _ _ size (h.pull fits))
      (imageSide_opposite _ s ▸ c.hasLeak leak)
  obtain sides | sides : s ∈ Side.left.flanks ∧ f ∈ Side.top.flanks ∨
      transposeSide s ∈ Side.left.flanks ∧ transposeSide f ∈ Side.top.flanks := by
    revert flank
    cases s <;> cases f <;> decide
  · exact upright size h sides good good'
  · exact fun leak => upright (g := transposeGrid g) size.symm (isPenult_transpose h) sides good.transpose
      good'.transpose (transposeSide_opposite s ▸ hasLeak_transpose leak)

/-- If no crossings part in the top left corner of any penult, then each penult has an image that fits one of
the cases of its board. -/
theorem LacksPartings.exists_fits {side : Nat} (none : LacksPartings side) (long : 5 ≤ side)
    (size : side ≤ g.rows ∧ side ≤ g.cols) (h : IsPenult g w) :
    ∃ y : Symmetry, y.Fits g ∧ ∃ c ∈ Case.ofBoard (g.rows = g.cols), c.Fits g (y.pull g w) := by
  classical
  obtain ⟨k, small, zero, two⟩ : ∃ k : Side → Nat, (∀ s, k s < 3) ∧ (∀ s, k s = 0 ↔ ¬HasLeak g w s) ∧
      ∀ s, k s = 2 ↔ HasGoodCrossing g w s := by
    refine ⟨fun s => if HasGoodCrossing g w s then 2 else if HasLeak g w s then 1 else 0, ?_⟩
    have := @HasGoodCrossing.hasLeak g w
    clear none size long
    grind
  have found :=
    exists_case (g.rows = g.cols) _ (small .top) _ (small .bottom) _ (small .left) _ (small .right)
  rw [show Case.classOf ⟨k .top, k .bottom, k .left, k .right⟩ = k from funext fun s => by cases s <;> rfl]
    at found
  obtain ⟨y, _, turns, c, mem, le⟩ := found fun s _ good => by
    simp only [zero, two] at good ⊢
    refine ⟨Classical.byContradiction fun all => good.not_forall_hasLeak h fun t _ => ?_,
      fun f flank => ⟨(good.not_hasLeak_flank h · flank), not_hasLeak_opposite none long size h flank good⟩⟩
    exact Classical.byContradiction fun no => all ⟨t, t.mem_all, no⟩
  have fits : y.Fits g := of_decide_eq_true ∘ turns
  refine ⟨y, fits, c, mem, fun s => ⟨fun eq leak => ?_, fun eq good => ?_⟩⟩ <;> have := le s s.mem_all
  · exact (zero _).1 (by omega) ((carries_pull fits).hasLeak leak)
  · have := (two _).2 ((carries_pull fits).hasGoodCrossing good)
    omega

end Penult.Bound
