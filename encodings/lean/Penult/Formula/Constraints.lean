import Penult.Formula.Question
import Penult.Formula.Symmetry

/-!
# The constraints of a question

This gives the clauses of `src/kernel/encode/constraints.rs`, and the check of `src/kernel/penult/setting.rs`
that a permutation of the sites preserves the constraints.
-/

namespace Penult

variable {e : Env} {b : Board} {q : Question} {w : World} {v : Point} {p : Point → Point} {y : Symmetry}

theorem Board.has_of_site (mem : v ∈ b.sites) : b.grid.Has v := Grid.mem_cells.1 (List.mem_filter.1 mem).1

/-- If each token is on a site, it is enough to count there. -/
theorem Board.tokens_eq_countP_sites (inside : ∀ v, w v = true → v ∈ b.sites) :
    b.grid.tokens w = b.sites.countP w := by
  rw [Board.sites, List.countP_filter]
  refine List.countP_congr fun v _ => ?_
  rw [Bool.and_eq_true]
  exact ⟨fun token => ⟨token, (List.mem_filter.1 (inside v token)).2⟩, And.left⟩

theorem Question.Admits.image_eq (h : q.Admits w) (mem : y ∈ q.invariants) (site : v ∈ q.board.sites) :
    w (y.image q.board.grid v) = w v := by
  simpa [Symmetry.pull, Board.has_of_site site] using congrFun (h.invariant y mem).2 v

/-- Requires the pattern and the invariants. -/
def Question.impose (q : Question) (token : Layer) : Build Unit :=
  let sites := q.board.sites
  each sites fun v => do
    each (q.fixed v).toList fun holds => require [if holds then token v else ~(token v)]
    each q.invariants fun y =>
      let image := y.image q.board.grid v
      require [~(token v), if image ∈ sites then token image else .const false]

/-- A world that is admitted meets the clauses of `impose`. -/
theorem Question.sound_impose {token : Layer} (h : q.Admits e.world)
    (tokens : ∀ v ∈ q.board.sites, (token v).Is e (e.world v = true)) : Valid e (q.impose token) := by
  refine sound_each fun v site => ?_
  have is := tokens v site
  refine (sound_each fun holds mem => ?_).bind fun _ _ => sound_each fun y mem => ?_
  · have := h.fixed v site holds (Option.mem_toList.1 mem)
    cases holds <;> exact sound_require (by simp [is.ok]) (by simp [is.iff, this])
  · have same := h.image_eq mem site
    dsimp only
    split
    next site' =>
      have is' := tokens _ site'
      exact sound_require (by simp [is.ok, is'.ok]) (by simp [is.iff, is'.iff, same])
    next outside =>
      have : ¬e.world v = true := fun token => outside (h.inside _ (same.trans token))
      exact sound_require (by simp [is.ok]) (by simp [is.iff, this])

/-- The world that has at each site what `w` has at its image under `p`. -/
def Board.pull (b : Board) (p : Point → Point) (w : World) : World := fun v => decide (v ∈ b.sites) && w (p v)

theorem Board.pull_of_site (site : v ∈ b.sites) : b.pull p w v = w (p v) := by simp [Board.pull, site]

/-- The images of a point under the products of at most so many invariants. -/
def Question.orbit (q : Question) (v : Point) : Nat → List Point
  | 0 => [v]
  | steps + 1 => ((q.orbit v steps).flatMap fun u => u :: q.invariants.map (·.image q.board.grid u)).eraseDups

theorem Question.Admits.eq_of_mem_orbit {u : Point} {steps : Nat} (h : q.Admits w) (has : q.board.grid.Has v)
    (mem : u ∈ q.orbit v steps) : q.board.grid.Has u ∧ w u = w v := by
  induction steps generalizing u with
  | zero => cases List.mem_singleton.1 mem; exact ⟨has, rfl⟩
  | succ steps ih =>
    simp only [orbit, List.mem_eraseDups, List.mem_flatMap, List.mem_cons, List.mem_map] at mem
    obtain ⟨x, mem, rfl | ⟨y, given, rfl⟩⟩ := mem
    · exact ih mem
    · obtain ⟨fits, same⟩ := h.invariant y given
      exact ⟨(fits.inverse_image (ih mem).1).1,
        by simpa [Symmetry.pull, ih mem] using congrFun same x⟩

/-- The map permutes the sites, keeps the pattern, and keeps together the sites that an invariant ties.
Four factors are enough for every product of rotations and reflections. -/
def Question.IsPreservedBy (q : Question) (p : Point → Point) : Prop :=
  (q.board.sites.map p).Perm q.board.sites ∧ (∀ v ∈ q.board.sites, q.fixed (p v) = q.fixed v) ∧
    ∀ y ∈ q.invariants, let image := y.image q.board.grid
      (∀ v ∈ q.board.grid.cells, image v ∈ q.board.sites ↔ v ∈ q.board.sites) ∧
        ∀ v ∈ q.board.sites, p (image v) ∈ q.orbit (p v) 4

instance (q : Question) (p : Point → Point) : Decidable (q.IsPreservedBy p) := by
  unfold Question.IsPreservedBy; dsimp only; infer_instance

/-- A permutation that passes the check takes admitted worlds to admitted worlds. -/
theorem Question.Admits.pull (h : q.Admits w) (keeps : q.IsPreservedBy p) : q.Admits (q.board.pull p w) := by
  obtain ⟨perm, fixed, invariant⟩ := keeps
  have maps {v} (site : v ∈ q.board.sites) : p v ∈ q.board.sites := perm.subset (List.mem_map_of_mem site)
  have inside v (token : q.board.pull p w v = true) : v ∈ q.board.sites :=
    of_decide_eq_true (Bool.and_eq_true_iff.1 token).1
  have tokens : q.board.grid.tokens (q.board.pull p w) = q.board.grid.tokens w := by
    rw [Board.tokens_eq_countP_sites inside, Board.tokens_eq_countP_sites h.inside, ← perm.countP_eq w,
      List.countP_map]
    exact List.countP_congr fun v site => by rw [Board.pull_of_site site]; rfl
  refine ⟨inside, fun v site b mem => ?_, fun y mem => ⟨(h.invariant y mem).1, funext fun v => ?_⟩,
    tokens ▸ h.lo_le, tokens ▸ h.le_hi⟩
  · exact (Board.pull_of_site site).trans (h.fixed _ (maps site) b (fixed v site ▸ mem))
  obtain ⟨sites, tied⟩ := invariant y mem
  by_cases site : v ∈ q.board.sites
  · have has := Board.has_of_site site
    have site' := (sites v (Grid.mem_cells.2 has)).2 site
    rw [Symmetry.pull, decide_eq_true has, Bool.true_and, Board.pull_of_site site, Board.pull_of_site site']
    exact (h.eq_of_mem_orbit (Board.has_of_site (maps site)) (tied v site)).2
  · by_cases has : q.board.grid.Has v
    · simp [Symmetry.pull, Board.pull, site, sites v (Grid.mem_cells.2 has)]
    · simp [Symmetry.pull, Board.pull, site, has]

/-- Those of the game's symmetries that preserve the whole question. -/
def Question.keptSymmetries (q : Question) (symmetries : List Symmetry) : List Symmetry :=
  symmetries.filter fun y => y.Fits q.board.grid ∧ q.IsPreservedBy (y.image q.board.grid)

/-- A symmetry that is kept takes admitted worlds to admitted worlds. -/
theorem Question.of_mem_keptSymmetries {symmetries : List Symmetry} (mem : y ∈ q.keptSymmetries symmetries) :
    y ∈ symmetries ∧ y.Fits q.board.grid ∧ ∀ w, q.Admits w → q.Admits (y.pull q.board.grid w) := by
  obtain ⟨mem, kept⟩ := List.mem_filter.1 mem
  obtain ⟨fits, keeps⟩ := of_decide_eq_true kept
  refine ⟨mem, fits, fun w h => ?_⟩
  suffices same : y.pull q.board.grid w = q.board.pull (y.image q.board.grid) w from same ▸ h.pull keeps
  refine funext fun v => Bool.eq_iff_iff.2 ?_
  simp only [Symmetry.pull, Board.pull, Bool.and_eq_true, decide_eq_true_eq]
  refine and_congr_left fun token => ⟨fun has => ?_, Board.has_of_site⟩
  obtain ⟨u, site, eq⟩ := List.mem_map.1 (keeps.1.symm.subset (h.inside _ token))
  rwa [← (fits.inverse_image has).2, ← eq, (fits.inverse_image (Board.has_of_site site)).2]

end Penult
