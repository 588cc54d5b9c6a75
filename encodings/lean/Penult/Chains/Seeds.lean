import Penult.Chains.Links
import Penult.Chains.Reach

/-!
# Finding seeds along the links

These are the gates `found` and the clauses R2 to R4: `Links::reach` in `src/kernel/encode/reach.rs`.
-/

namespace Penult

variable {e : Env} {g : Lattice} {token seed : Layer} {seeds : Point → Prop} {done : List Point}

/-- Gives each stage its gate `found`. The layer `own` says that a cell is both a seed and a token, and
`arrivals` has the ways to each cell from an eliminated seed. -/
def findSeeds (own : Layer) (arrivals : Pending Point) : List Stage → Build (List (Stage × Lit))
  | [] => pure []
  | stage :: rest => do
    let found ← orGate (own stage.cell :: arrivals.getD stage.cell [])
    let onward ← collect stage.links fun link => andGate [found, link.2]
    List.cons (stage, found) <$> findSeeds own (arrivals.add (·.1) onward) rest

/-- The arrivals are right when the cells that are `done` are eliminated. -/
structure AreArrivals (e : Env) (g : Lattice) (seeds : Point → Prop) (done : List Point)
    (arrivals : Pending Point) : Prop where
  /-- A true arrival comes from a seed. -/
  joined : ∀ v, ∀ l ∈ arrivals.getD v [], Implies e l (Joined g e.world seeds v)
  /-- No way from an eliminated seed to a cell that remains is missing. -/
  complete : ∀ v, v ∉ done → ∀ x ∈ done, seeds x → Via g e.world done x v →
    ∃ l ∈ arrivals.getD v [], l.meaning e.world

/-- What the clauses R2 to R4 need to know of a stage and its gate `found`. -/
structure IsFound (e : Env) (g : Lattice) (seeds : Point → Prop) (stage : Stage) (found : Lit) : Prop where
  /-- Its cell is on the board. -/
  has : g.Has stage.cell
  /-- A true link joins its ends. -/
  linked : ∀ u l, (u, l) ∈ stage.links → g.Has u ∧ Implies e l (Linked g e.world stage.cell u)
  /-- If a seed is found, the cell is joined. -/
  joined : Implies e found (Joined g e.world seeds stage.cell)
  /-- The gate `hasLink` has the value that it is meant to have. -/
  ok : stage.hasLink.Ok e
  /-- The last cell of a group finds its seed. -/
  complete : Joined g e.world seeds stage.cell → found.meaning e.world ∨ stage.hasLink.meaning e.world

/-- The gates `found` have the meaning of Lemma 4. -/
theorem sound_findSeeds {own : Layer} {arrivals : Pending Point} {stages : List Stage}
    (owned : Marks e g own fun v => seeds v ∧ e.world v = true) (right : AreStages e g done stages)
    (arrived : AreArrivals e g seeds done arrivals) :
    Sound e (findSeeds own arrivals stages) fun all => ∀ pair ∈ all, IsFound e g seeds pair.1 pair.2 := by
  induction stages generalizing done arrivals with
  | nil => exact .pure (by simp)
  | cons stage rest ih =>
    obtain ⟨has, remains, links, hasLink, later⟩ := right
    have says := Says.cons (owned _ has) ⟨fun l mem => (arrived.joined stage.cell l mem).1, .rfl⟩
    refine (says.orGate .rfl).bind fun found is => ?_
    have joined : Implies e found (Joined g e.world seeds stage.cell) := by
      refine ⟨is.ok, fun holds => ?_⟩
      rcases is.iff.1 holds with ⟨seed, token⟩ | ⟨l, mem, holds⟩
      · exact ⟨token, .of_seed seed has⟩
      · exact (arrived.joined _ l mem).2 holds
    have earlier x mem seed via := is.iff.2 (.inr (arrived.complete _ remains x mem seed via))
    refine (sound_collect (Q := fun link l => Implies e l (Joined g e.world seeds link.1) ∧
      (found.meaning e.world → link.2.meaning e.world → l.meaning e.world)) fun link mem => ?_).bind
        fun onward ⟨same, all⟩ => .map ((ih later ⟨fun v l mem => ?_, fun v new x mem seed via => ?_⟩).mono
          fun _ others =>
            List.forall_mem_cons.2 ⟨⟨has, links.linked, joined, hasLink.ok, fun h => ?_⟩, others⟩)
    · have linked := (links.linked link.1 link.2 mem).2
      exact (sound_and₂ joined.is linked.is).mono fun l is =>
        ⟨⟨is.ok, fun holds => (joined.2 (is.iff.1 holds).1).linked (linked.2 (is.iff.1 holds).2)⟩,
          fun first second => is.iff.2 ⟨first, second⟩⟩
    · rcases Pending.mem_add.1 mem with old | ⟨link, new, rfl⟩
      · exact arrived.joined v l old
      · exact (all link l new).1
    · simp only [Pending.mem_add]
      suffices key : x ∈ done ∧ Via g e.world done x v ∨
          found.meaning e.world ∧ Via g e.world done stage.cell v by
        rcases key with ⟨mem, via⟩ | ⟨here, via⟩
        · obtain ⟨l, mem, holds⟩ := arrived.complete v (List.not_mem_of_not_mem_cons new) x mem seed via
          exact ⟨l, .inl mem, holds⟩
        · obtain ⟨link, mem, holds⟩ := links.complete v new via
          obtain ⟨l, mem⟩ := exists_result same mem
          exact ⟨l, .inr ⟨_, mem, rfl⟩, (all _ l mem).2 here holds⟩
      rcases List.mem_cons.1 mem with rfl | mem
      · exact .inr ⟨is.iff.2 (.inl ⟨seed, via.linked.1⟩), via.split.elim id (·.2)⟩
      · exact via.split.imp (⟨mem, ·⟩) (.imp_left (earlier x mem seed))
    · rcases h.exists_via done with seed | ⟨x, seed, ne, via⟩
      · exact .inl (is.iff.2 (.inl ⟨seed, h.1⟩))
      by_cases mem : x ∈ done
      · exact .inl (earlier x mem (seed mem) via)
      · obtain ⟨l, mem, holds⟩ := links.complete x (List.not_mem_cons_of_ne_of_not_mem ne mem) via.symm
        exact .inr (hasLink.iff.2 ⟨_, mem, holds⟩)

/-- What a set of seeds reaches, with the clauses R1 to R4. -/
def Reach.along (g : Lattice) (token : Layer) (stages : List Stage) (seed : Layer) : Build Reach := do
  let own ← tabulate g.cells fun v => andGate [seed v, token v]
  let all ← findSeeds own {} stages
  let joined ← labels g token seed
  each all.reverse fun (stage, found) => do
    let here := joined stage.cell
    require [~found, here]
    require [~here, found, stage.hasLink]
    each (stage.links.filter (¬g.Adj stage.cell ·.1)) fun (u, link) => do
      require [~link, ~(joined u), here]
      require [~link, ~here, joined u]
  spread g token seed joined

/-- The meanings of the layers satisfy R1 to R4, as in Lemma 5. -/
theorem Reach.sound_along {stages : List Stage} (tokens : Marks e g token (e.world · = true))
    (right : AreStages e g [] stages) (sown : Marks e g seed seeds) :
    Sound e (along g token stages seed) (·.Is e g seeds) := by
  refine (sound_layer fun v has => sound_and₂ (sown v has) (tokens v has)).bind fun own owned => ?_
  refine (sound_findSeeds owned right ⟨by simp, by simp⟩).bind fun all found => ?_
  refine (sound_labels tokens sown).bind fun joined labelled => ?_
  refine sound_seq (sound_each fun ⟨stage, _⟩ mem => ?_) (sound_spread tokens sown labelled)
  have found := found _ (List.mem_reverse.1 mem)
  have here := labelled _ found.has
  refine sound_seq (sound_imp found.joined.is here found.joined.2) ?_
  refine sound_seq ((Says.cons here.not (.cons found.joined.is (.one ⟨found.ok, .rfl⟩))).require
    ((Classical.em _).symm.imp_right found.complete)) (sound_each fun ⟨u, link⟩ mem => ?_)
  have ⟨has, linked⟩ := found.linked u link (List.mem_filter.1 mem).1
  exact sound_seq (sound_imp₂ linked.is (labelled u has) here fun holds h => h.linked (linked.2 holds).symm)
    (sound_imp₂ linked.is here (labelled u has) fun holds h => h.linked (linked.2 holds))

end Penult
