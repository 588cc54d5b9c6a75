import Penult.Formula.Clauses
import Penult.Chains.Groups

/-!
# What a set of seeds reaches

These are the layers `joined` and `near` of `src/kernel/encode/reach.rs` with the clauses R1, which `chains`
and both encodings of Tak have.
-/

namespace Penult

variable {e : Env} {g : Lattice} {token seed joined : Layer} {seeds : Point → Prop}

/-- What a set of seeds reaches. -/
structure Reach where
  /-- The cell is a seed. -/
  seed : Layer
  /-- The cell is a token, and its group holds a seed. -/
  joined : Layer
  /-- The cell is a seed, or is next to a joined token. -/
  near : Layer
  deriving Inhabited

/-- The layers have their meanings for these seeds. -/
structure Reach.Is (e : Env) (g : Lattice) (reach : Reach) (seeds : Point → Prop) : Prop where
  /-- The meaning of `seed`. -/
  seed : Marks e g reach.seed seeds
  /-- The meaning of `joined`. -/
  joined : Marks e g reach.joined (Joined g e.world seeds)
  /-- The meaning of `near`. -/
  near : Marks e g reach.near (Reached g e.world seeds)

/-- For each cell: a neighbour is in `layer`, or the cell is a seed. -/
def widen (g : Lattice) (layer seed : Layer) : Build (Table Point Lit) :=
  tabulate g.cells fun v => orGate ((g.neighbours v).map layer ++ [seed v])

theorem sound_widen {layer : Layer} {P : Point → Prop} (marks : Marks e g layer P)
    (sown : Marks e g seed seeds) :
    Sound e (widen g layer seed) fun wide => Marks e g wide fun v => (∃ u ∈ g.neighbours v, P u) ∨ seeds v :=
  sound_layer fun v has =>
    ((Says.map fun u mem => marks u (Lattice.mem_neighbours.1 mem).1).append (.one (sown v has))).orGate .rfl

namespace Reach

/-- The layer `joined`, without a clause. A cell that is always a seed needs no variable. -/
def labels (g : Lattice) (token seed : Layer) : Build (Table Point Lit) :=
  tabulate g.cells fun v =>
    if (seed v).code = 0 then pure (token v) else fresh fun w => Joined g w (fun u => (seed u).meaning w) v

theorem sound_labels (tokens : Marks e g token (e.world · = true)) (sown : Marks e g seed seeds) :
    Sound e (labels g token seed) fun joined => Marks e g joined (Joined g e.world seeds) := by
  refine sound_layer fun v has => ?_
  split
  next always =>
    exact .pure ((tokens v has).congr
      ⟨fun token => ⟨token, .of_seed ((sown v has).of_code_eq_zero always) has⟩, (·.1)⟩)
  next =>
    exact (sound_fresh _).mono fun _ is =>
      is.congr (and_congr_right fun _ => reached_congr fun u has => (sown u has).iff)

/-- The layer `near`, and the clauses R1. -/
def spread (g : Lattice) (token seed joined : Layer) : Build Reach := do
  let near ← widen g joined seed
  each g.cells fun v => do
    require [~(joined v), token v]
    require [~(joined v), near v]
    require [~(token v), ~(near v), joined v]
  return ⟨seed, joined, near⟩

theorem sound_spread (tokens : Marks e g token (e.world · = true)) (sown : Marks e g seed seeds)
    (labelled : Marks e g joined (Joined g e.world seeds)) :
    Sound e (spread g token seed joined) (·.Is e g seeds) := by
  refine (sound_widen labelled sown).bind fun near marks => ?_
  have marks := marks.congr fun _ has => (reached_iff has).symm
  refine sound_seq (sound_each fun v mem => ?_) (.pure ⟨sown, labelled, marks⟩)
  have has := Grid.mem_cells.1 mem
  exact sound_seq (sound_imp (labelled v has) (tokens v has) (·.1)) <|
    sound_seq (sound_imp (labelled v has) (marks v has) (·.2)) <|
    sound_imp₂ (tokens v has) (marks v has) (labelled v has) And.intro

end Reach

end Penult
