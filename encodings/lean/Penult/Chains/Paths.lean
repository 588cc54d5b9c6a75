import Penult.Chains.Flanks
import Penult.Chains.Moves
import Penult.Chains.Reach

/-!
# The clauses of a penult

This follows `src/kernel/encode/tak.rs` and `src/kernel/encode/chains.rs`. The labels are those of
`encodings/tak-elimination-1.md`, sections 4 and 5, and of `encodings/games-1.md`, section 2.
-/

namespace Penult

variable {e : Env} {g : Lattice} {token : Layer} {s f : Side} {v : Point}

/-- For each side, the cells at which a path arrives with no gap, or at most one, before them. -/
structure Paths where
  /-- What the cells of the side reach. -/
  noGap : Side → Reach
  /-- What they reach with one gap. -/
  oneGap : Side → Reach

/-- All the layers have their meanings. -/
structure Paths.Ok (e : Env) (g : Lattice) (paths : Paths) : Prop where
  /-- The seeds are the cells of the side. -/
  noGap : ∀ s, (paths.noGap s).Is e g (s.Has g)
  /-- The seeds are those, and the cells next to N₀. -/
  oneGap : ∀ s, (paths.oneGap s).Is e g (IsRestart g e.world s)

/-- The layer of constants for a property of cells. -/
def constantLayer (P : Point → Prop) [DecidablePred P] : Layer := fun v => .const (P v)

theorem marks_constantLayer {g : Grid} (P : Point → Prop) [DecidablePred P] :
    Marks e g (constantLayer P) P :=
  fun _ _ => (Lit.is_const _).congr decide_eq_true_iff

/-- A step for each side `s`, each flank `f`, and each two cells of `f` with the first nearer to `s`. -/
def eachFlankPair (g : Grid) (step : Side → Side → Point → Point → Build Unit) : Build Unit :=
  each Side.all fun s => each s.flanks fun f =>
    let cells := (g.cells.filter (f.Has g)).mergeSort (s.dist g · ≤ s.dist g ·)
    each cells fun inner => each (cells.filter (s.dist g inner < s.dist g ·)) (step s f inner)

theorem sound_eachFlankPair {g : Grid} {step : Side → Side → Point → Point → Build Unit}
    (h : ∀ s f inner outer, f ∈ s.flanks → f.Has g inner → f.Has g outer → s.dist g inner < s.dist g outer →
      Valid e (step s f inner outer)) : Valid e (eachFlankPair g step) :=
  sound_each fun s _ => sound_each fun f flank => sound_each fun inner first =>
    sound_each fun outer second => by
      simp only [List.mem_filter, List.mem_mergeSort, decide_eq_true_eq] at first second
      exact h s f inner outer flank first.2 second.1.2 second.2

namespace Paths

variable {paths : Paths}

/-- The layers of all sides, from a way to find what a set of seeds reaches. -/
def fromSides (g : Lattice) (reach : Layer → Build Reach) : Build Paths := do
  let noGap ← tabulate Side.all fun s => reach (constantLayer (s.Has g))
  let oneGap ← tabulate Side.all fun s => do
    let seed ← widen g (noGap s).near (constantLayer (s.Has g))
    reach seed
  return ⟨noGap, oneGap⟩

theorem sound_fromSides {reach : Layer → Build Reach}
    (h : ∀ seed seeds, Marks e g seed seeds → Sound e (reach seed) (·.Is e g seeds)) :
    Sound e (fromSides g reach) (Ok e g) := by
  refine (sound_tabulate fun s _ => h _ _ (marks_constantLayer (s.Has g))).bind fun _ noGap => ?_
  refine (sound_tabulate (Q := fun s (r : Reach) => r.Is e g (IsRestart g e.world s)) fun s mem => ?_).bind
    fun _ oneGap => .pure ⟨fun s => noGap s s.mem_all, fun s => oneGap s s.mem_all⟩
  have near := (noGap s mem).near.congr fun _ _ => reached_side
  exact (sound_widen near (marks_constantLayer _)).bind fun _ sown => h _ _ sown

/-- The cell is a token whose group touches the side. -/
def joined0 (paths : Paths) (s : Side) (v : Point) : Lit := (paths.noGap s).joined v

/-- The cell is in N₀. -/
def near0 (paths : Paths) (s : Side) (v : Point) : Lit := (paths.noGap s).near v

/-- The cell is in N₁. -/
def near1 (paths : Paths) (s : Side) (v : Point) : Lit := (paths.oneGap s).near v

theorem Ok.joined0 (ok : paths.Ok e g) (s : Side) (has : g.Has v) :
    (paths.joined0 s v).Is e (e.world v = true ∧ Near g e.world s 0 v) :=
  ((ok.noGap s).joined v has).congr (and_congr_right fun _ => reached_side)

theorem Ok.near0 (ok : paths.Ok e g) (s : Side) (has : g.Has v) :
    (paths.near0 s v).Is e (Near g e.world s 0 v) :=
  ((ok.noGap s).near v has).congr reached_side

theorem Ok.near1 (ok : paths.Ok e g) (s : Side) (has : g.Has v) :
    (paths.near1 s v).Is e (Near g e.world s 1 v) :=
  ((ok.oneGap s).near v has).congr reached_restart

/-- In a safe position: the cell is the first gap of a crossing from `s` that has two. -/
def firstGap (paths : Paths) (s : Side) (v : Point) : Build Lit :=
  andGate [paths.near0 s v, paths.near1 s.opposite v]

theorem sound_firstGap (ok : paths.Ok e g) (s : Side) (has : g.Has v) :
    Sound e (paths.firstGap s v) (·.Is e (IsFirstGap g e.world s v)) :=
  sound_and₂ (ok.near0 s has) (ok.near1 s.opposite has)

/-- The clauses Safe, I1 and I2. -/
def requireSafe (paths : Paths) (token : Layer) (s : Side) (v : Point) : Build Unit := do
  (if s = .top ∨ s = .left then require [~(paths.near0 s v), ~(paths.near0 s.opposite v)] else pure ())
  require [~(paths.near0 s v), paths.near1 s v]
  require [~(token v), ~(paths.near0 s v), ~(paths.near1 s.opposite v)]

theorem sound_requireSafe (penult : g.IsPenult e.world) (tokens : Marks e g token (e.world · = true))
    (ok : paths.Ok e g) (has : g.Has v) : Valid e (paths.requireSafe token s v) := by
  have near := ok.near0 s has
  refine sound_seq ?_ <| sound_seq (sound_imp near (ok.near1 s has) (·.mono (Nat.zero_le _))) <|
    sound_imp₂ (tokens v has) near (ok.near1 _ has).not fun token near far => ?_
  · split
    · exact sound_imp near (ok.near0 _ has).not (penult.safe s v)
    · exact .pure trivial
  · simpa [token] using penult.two_le near far

/-- The clauses Safe, I1, I2 and Maximal, and then C1 to C3 unless the neighbours are a king's. -/
def requirePenult (paths : Paths) (g : Lattice) (token : Layer) : Build Unit := do
  each g.cells fun v => do
    let gaps ← collect Side.all fun s => do
      paths.requireSafe token s v
      paths.firstGap s v
    require (token v :: gaps.map (·.2))
  if g.kind = .king then pure () else eachFlankPair g fun s f inner outer => do
    require [~(paths.near0 s outer), ~(paths.near1 s.opposite inner)]
    require [~(paths.near0 s outer), ~(paths.near1 f.opposite inner), paths.near1 f.opposite outer]
    require [~(paths.joined0 s outer), token inner]

/-- Every penult satisfies them. -/
theorem sound_requirePenult (penult : g.IsPenult e.world) (tokens : Marks e g token (e.world · = true))
    (ok : paths.Ok e g) : Valid e (paths.requirePenult g token) := by
  refine sound_seq (sound_each fun v mem => ?_) ?_
  · have has := Grid.mem_cells.1 mem
    refine (sound_collect fun s _ =>
      sound_seq (sound_requireSafe penult tokens ok has) (sound_firstGap ok s has)).bind
        fun gaps ⟨same, all⟩ => (Says.cons (tokens v has) (.results (f := id) same all)).require ?_
    exact Decidable.or_iff_not_imp_left.2 fun empty => by
      simpa using penult.maximal v has (by simpa using empty)
  · split
    · exact .pure trivial
    have : g.IsPlane := ⟨‹_›⟩
    refine sound_eachFlankPair fun s f inner outer flank a b lt => ?_
    have near := ok.near0 s b.1
    exact sound_seq (sound_imp near (ok.near1 _ a.1).not (penult.c1 flank a b lt)) <|
      sound_seq (sound_imp₂ near (ok.near1 _ a.1) (ok.near1 _ b.1) (penult.c2 flank a b lt)) <|
      sound_imp (ok.joined0 s b.1) (tokens _ a.1) fun h => penult.c3 flank a b lt h.2 h.1

end Paths

/-- The clauses Safe and Maximal of misère play. -/
def requireMiserePenult (g : Lattice) (token : Layer) (reach : Layer → Build Reach) : Build Unit := do
  let noGap ← tabulate Side.all fun s => reach (constantLayer (s.Has g))
  each g.cells fun v => do
    let down ← andGate [(noGap .top).near v, (noGap .bottom).near v]
    let across ← andGate [(noGap .left).near v, (noGap .right).near v]
    require [~(token v), ~down]
    require [~(token v), ~across]
    require [down, across, token v]

/-- Every penult of misère play satisfies them. -/
theorem sound_requireMiserePenult {reach : Layer → Build Reach} (penult : g.IsMiserePenult e.world)
    (tokens : Marks e g token (e.world · = true))
    (h : ∀ seed seeds, Marks e g seed seeds → Sound e (reach seed) (·.Is e g seeds)) :
    Valid e (requireMiserePenult g token reach) := by
  refine (sound_tabulate fun s _ => h _ _ (marks_constantLayer (s.Has g))).bind fun _ noGap =>
    sound_each fun v mem => ?_
  have has := Grid.mem_cells.1 mem
  have near (s : Side) := ((noGap s s.mem_all).near v has).congr reached_side
  refine (sound_and₂ (near .top) (near .bottom)).bind fun _ down => ?_
  refine (sound_and₂ (near .left) (near .right)).bind fun _ across => ?_
  have iff := joins_iff.symm.trans (penult.2 v has)
  exact sound_seq (sound_imp (tokens v has) down.not (by grind)) <|
    sound_seq (sound_imp (tokens v has) across.not (by grind)) <|
    (Says.cons down (.cons across (.one (tokens v has)))).require (by grind)

end Penult
