import Penult.Tak.Anchors
import Penult.Tak.Classes
import Penult.Tak.Messages

/-!
# The clauses along the sides

This follows `src/kernel/encode/euler/sides.rs`, with the labels of `encodings/tak-euler-1.md`, section 3.
These are the last clauses of `tak-euler` before its weights, and `eulerPaths` puts all of those together.
-/

namespace Penult

open Tak

variable {e : Env} {g : Grid} {token : Layer} {paths : Paths} {s : Side} {v : Point}

namespace Paths

/-- The cell of the side is a leak. -/
def leak (paths : Paths) (token : Layer) (s : Side) (v : Point) : Build Lit := do
  let gaps ← collect s.flanks (paths.firstGap · v)
  Lit.not <$> orGate (token v :: gaps.map (·.2))

theorem sound_leak {w : World} {u : Point} (cell : paths.Describe e token v g w u) (on : s.Has g u) :
    Sound e (paths.leak token s v) (·.Is e (IsLeak g w s u)) :=
  (sound_collect fun f _ => sound_firstGap cell f).bind fun _ ⟨same, all⟩ =>
    .map <| ((Says.cons cell.token (.results (f := id) same all)).orGate .rfl).mono fun _ is =>
      is.not.congr (by simp [IsLeak, on])

/-- Whether the side has a leak, and whether it has a good one. -/
def sideClass (paths : Paths) (g : Grid) (token : Layer) (s : Side) : Build (Lit × Lit) := do
  let gates ← collect (g.cells.filter fun v => s.Has g v ∧ ∀ f ∈ s.flanks, 1 ≤ f.dist g v) fun v => do
    let leak ← paths.leak token s v
    if ∀ f ∈ s.flanks, 2 ≤ f.dist g v then
      (leak, ~·) <$> orGate (~leak :: ((g.neighbours v).filter (¬s.Has g ·)).map token)
    else pure (leak, .const false)
  let leak ← orGate (gates.map (·.2.1))
  let good ← orGate (gates.map (·.2.2))
  return (leak, good)

theorem sound_sideClass (tokens : Marks e g token (e.world · = true)) (ok : paths.Ok e g) (s : Side) :
    Sound e (paths.sideClass g token s) fun gates =>
      gates.1.Is e (HasLeak g e.world s) ∧ gates.2.Is e (HasGoodLeak g e.world s) := by
  refine (sound_collect (Q := fun v (gates : Lit × Lit) => gates.1.Is e (IsLeak g e.world s v) ∧
    gates.2.Is e (IsLeak g e.world s v ∧ (∀ f ∈ s.flanks, 2 ≤ f.dist g v) ∧
      ∀ u ∈ g.neighbours v, ¬s.Has g u → e.world u = false)) fun v mem => ?_).bind fun gates ⟨same, all⟩ => ?_
  · have on := (of_decide_eq_true (List.mem_filter.1 mem).2).1
    refine (sound_leak (ok.describe tokens on.1) on).bind fun _ leak => ?_
    split
    next far =>
      have behind := Says.map (items := (g.neighbours v).filter (¬s.Has g ·)) fun u mem =>
        tokens u (Grid.mem_neighbours.1 (List.mem_filter.1 mem).1).1
      refine .map (((Says.cons leak.not behind).orGate .rfl).mono fun _ is => ⟨leak, is.not.congr ?_⟩)
      rw [and_iff_right far]
      simp [-Grid.mem_neighbours, -Prod.forall, -Prod.exists]
    next near => exact .pure ⟨leak, (Lit.is_const _).congr ⟨nofun, fun h => (near h.2.1).elim⟩⟩
  have leaks := Says.results (f := (·.1)) same fun v gates mem => (all v gates mem).1
  have goods := Says.results (f := (·.2)) same fun v gates mem => (all v gates mem).2
  refine .bind (leaks.orGate (B := HasLeak g e.world s) ?_) fun _ leak =>
    .bind (goods.orGate (B := HasGoodLeak g e.world s) ?_) fun _ good => .pure ⟨leak, good⟩
  all_goals simp only [List.mem_filter, Grid.mem_cells, decide_eq_true_eq]
  · exact exists_congr fun v => ⟨fun h => ⟨h.2, h.1.2.2⟩, fun h => ⟨⟨h.1.1.1, h.1.1, h.2⟩, h.1⟩⟩
  · exact exists_congr fun v => and_iff_right_of_imp fun h =>
      ⟨h.1.1.1, h.1.1, fun f flank => Nat.le_of_succ_le (h.2.1 f flank)⟩

/-- The other sides, from the next in `Side.all` onwards. -/
def otherSides (s : Side) : List Side := (Side.all.rotateLeft (Side.all.idxOf s)).tail

theorem mem_otherSides {t : Side} : t ∈ otherSides s ↔ t ≠ s := by cases s <;> cases t <;> decide

/-- The clauses K1 to K3. -/
def requireClasses (paths : Paths) (g : Grid) (token : Layer) : Build Unit := do
  let classes ← tabulate Side.all (paths.sideClass g token)
  each Side.all fun s => do
    let good := (classes s).2
    require [~good, (classes s).1]
    require (~good :: (otherSides s).map fun t => ~(classes t).1)
    each (otherSides s) fun t => each ((otherSides s).filter (t ≠ ·)) fun u =>
      require [~good, ~(classes t).2, ~(classes u).1]

theorem sound_requireClasses (penult : IsPenult g e.world) (tokens : Marks e g token (e.world · = true))
    (ok : paths.Ok e g) : Valid e (paths.requireClasses g token) := by
  refine (sound_tabulate fun s _ => sound_sideClass tokens ok s).bind fun classes all =>
    sound_each fun s _ => ?_
  have leak (t : Side) := (all t t.mem_all).1
  have good (t : Side) := (all t t.mem_all).2
  refine sound_seq (sound_imp (good s) (leak s) (·.hasLeak)) <|
    sound_seq ((Says.cons (good s).not (.map fun t _ => (leak t).not)).require ?_) <|
    sound_each fun t other => sound_each fun u mem => sound_imp₂ (good s) (good t) (leak u).not ?_
  · exact (Classical.em _).symm.imp_right fun h => by simpa [mem_otherSides] using penult.k2 h
  · have ⟨third, ne⟩ := List.mem_filter.1 mem
    exact penult.k3 (mem_otherSides.1 other).symm (mem_otherSides.1 third).symm (of_decide_eq_true ne)

/-- The clauses W1 to W3. -/
def requireSwaps (paths : Paths) (g : Grid) : Build Unit :=
  eachFlankPair g fun s f inner outer => do
    let across := paths.near1 f.opposite
    require [~(across inner), ~(paths.near1 s outer), paths.near1 s inner]
    require [~(across inner), ~(paths.near0 s outer), paths.near0 s inner]
    require [~(across inner), ~(paths.near1 s outer), across outer, paths.near0 s inner]

theorem sound_requireSwaps (penult : IsPenult g e.world) (ok : paths.Ok e g) :
    Valid e (paths.requireSwaps g) := by
  refine sound_eachFlankPair fun s f inner outer flank a b lt => ?_
  have across := ok.near1 f.opposite a.1
  refine sound_seq (sound_imp₂ across (ok.near1 s b.1) (ok.near1 s a.1) (penult.w1 flank a b lt)) <|
    sound_seq (sound_imp₂ across (ok.near0 s b.1) (ok.near0 s a.1) (penult.w2 flank a b lt)) <|
    (Says.cons across.not <| .cons (ok.near1 s b.1).not <|
      .cons (ok.near1 f.opposite b.1) (.one (ok.near0 s a.1))).require ?_
  simpa only [Classical.or_iff_not_imp_left, Classical.not_not] using penult.w3 flank a b lt

end Paths

namespace Tak

/-- The clauses of `tak-euler` that come before the weights. It gives `joined0` and `anchored`. -/
def eulerPaths (g : Grid) (token : Layer) : Build ((Side → Layer) × Layer) := do
  let paths ← Paths.fromSides g fun seed => do
    let joined ← Reach.labels g token seed
    Reach.spread g token seed joined
  let anchor ← paths.anchorLayer g token
  requireSeeds g token (constantLayer g.IsBorder) anchor
  each Side.all fun s => requireSeeds g token (paths.oneGap s).seed (paths.oneGap s).joined
  paths.requirePenult g token
  each (g.cells.filter (¬g.IsBorder ·)) (requireAround g token anchor)
  paths.requireClasses g token
  paths.requireSwaps g
  return (paths.joined0, anchor)

/-- Every penult satisfies these clauses, and the layers have their meanings. -/
theorem sound_eulerPaths (penult : IsPenult g e.world) (_rows : 3 ≤ g.rows) (_cols : 3 ≤ g.cols)
    (tokens : ∀ v, g.Has v → (token v).Is e (e.world v = true)) :
    Sound e (eulerPaths g token) fun layers =>
      (∀ s v, g.Has v → (layers.1 s v).Is e (e.world v = true ∧ Near g e.world s 0 v)) ∧
        ∀ v, g.Has v → (layers.2 v).Is e (IsAnchored g e.world v) := by
  refine (Paths.sound_fromSides fun _ _ sown =>
    (Reach.sound_labels tokens sown).bind fun _ => Reach.sound_spread tokens sown).bind fun paths ok => ?_
  refine (Paths.sound_anchorLayer tokens ok).bind fun anchor anchors => ?_
  refine sound_seq (sound_requireSeeds tokens (marks_constantLayer _)
    (anchors.congr fun _ _ => isAnchored_iff_joined)) ?_
  refine sound_seq (sound_each fun s _ =>
    sound_requireSeeds tokens (ok.oneGap s).seed (ok.oneGap s).joined) ?_
  refine sound_seq (Paths.sound_requirePenult penult.toLattice tokens ok) <|
    sound_seq (sound_each fun v mem => ?_) <|
    sound_seq (Paths.sound_requireClasses penult tokens ok) <|
    sound_seq (Paths.sound_requireSwaps penult ok) <| .pure ⟨fun s _ => ok.joined0 s, anchors⟩
  have ⟨mem, interior⟩ := List.mem_filter.1 mem
  exact sound_requireAround penult tokens anchors (Grid.mem_cells.1 mem) (of_decide_eq_true interior)

end Tak

end Penult
