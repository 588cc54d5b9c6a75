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

/-- The clauses Safe, I1 and I2. -/
def requireSafe (paths : Paths) (token : Layer) (s : Side) (v : Point) : Build Unit := do
  (if s = .top ∨ s = .left then require [~(paths.near0 s v), ~(paths.near0 s.opposite v)] else pure ())
  require [~(paths.near0 s v), paths.near1 s v]
  require [~(token v), ~(paths.near0 s v), ~(paths.near1 s.opposite v)]

/-- The clauses Safe, I1, I2 and Maximal, for one cell. -/
def requireCell (paths : Paths) (token : Layer) (v : Point) : Build Unit := do
  let gaps ← collect Side.all fun s => do
    paths.requireSafe token s v
    paths.firstGap s v
  require (token v :: gaps.map (·.2))

/-- The clauses C1 to C3, for two cells of a flank. -/
def requireFlank (paths : Paths) (token : Layer) (s f : Side) (inner outer : Point) : Build Unit := do
  require [~(paths.near0 s outer), ~(paths.near1 s.opposite inner)]
  require [~(paths.near0 s outer), ~(paths.near1 f.opposite inner), paths.near1 f.opposite outer]
  require [~(paths.joined0 s outer), token inner]

/-- The literals at `v` speak of the cell `u` in the world `w`. The two differ in a patch of a board. -/
structure Describe (paths : Paths) (e : Env) (token : Layer) (v : Point) (g : Lattice) (w : World)
    (u : Point) : Prop where
  /-- The meaning of `token`. -/
  token : (token v).Is e (w u = true)
  /-- The meaning of `joined0`. -/
  joined0 : ∀ s, (paths.joined0 s v).Is e (w u = true ∧ Near g w s 0 u)
  /-- The meaning of `near0`. -/
  near0 : ∀ s, (paths.near0 s v).Is e (Near g w s 0 u)
  /-- The meaning of `near1`. -/
  near1 : ∀ s, (paths.near1 s v).Is e (Near g w s 1 u)

theorem Ok.describe (ok : paths.Ok e g) (tokens : Marks e g token (e.world · = true)) (has : g.Has v) :
    paths.Describe e token v g e.world v :=
  ⟨tokens v has, (ok.joined0 · has), (ok.near0 · has), (ok.near1 · has)⟩

variable {w : World} {u x y inner outer : Point}

theorem sound_firstGap (cell : paths.Describe e token v g w u) (s : Side) :
    Sound e (paths.firstGap s v) (·.Is e (IsFirstGap g w s u)) :=
  sound_and₂ (cell.near0 s) (cell.near1 s.opposite)

theorem sound_requireSafe (penult : g.IsPenult w) (cell : paths.Describe e token v g w u) :
    Valid e (paths.requireSafe token s v) := by
  have near := cell.near0 s
  refine sound_seq ?_ <| sound_seq (sound_imp near (cell.near1 s) (·.mono (Nat.zero_le _))) <|
    sound_imp₂ cell.token near (cell.near1 _).not fun token near far => ?_
  · split
    · exact sound_imp near (cell.near0 _).not (penult.safe s u)
    · exact .pure trivial
  · simpa [token] using penult.two_le near far

theorem sound_requireCell (penult : g.IsPenult w) (cell : paths.Describe e token v g w u) (has : g.Has u) :
    Valid e (paths.requireCell token v) := by
  refine (sound_collect fun s _ => sound_seq (sound_requireSafe penult cell) (sound_firstGap cell s)).bind
    fun gaps ⟨same, all⟩ => (Says.cons cell.token (.results (f := id) same all)).require ?_
  exact Decidable.or_iff_not_imp_left.2 fun empty => by
    simpa using penult.maximal u has (by simpa using empty)

theorem sound_requireFlank [g.IsPlane] (penult : g.IsPenult w) (first : paths.Describe e token x g w inner)
    (second : paths.Describe e token y g w outer) (flank : f ∈ s.flanks) (a : f.Has g inner)
    (b : f.Has g outer) (lt : s.dist g inner < s.dist g outer) : Valid e (paths.requireFlank token s f x y) :=
  sound_seq (sound_imp (second.near0 s) (first.near1 _).not (penult.c1 flank a b lt)) <|
    sound_seq (sound_imp₂ (second.near0 s) (first.near1 _) (second.near1 _) (penult.c2 flank a b lt)) <|
    sound_imp (second.joined0 s) first.token fun h => penult.c3 flank a b lt h.2 h.1

/-- The clauses Safe, I1, I2 and Maximal, and then C1 to C3 unless the neighbours are a king's. -/
def requirePenult (paths : Paths) (g : Lattice) (token : Layer) : Build Unit := do
  each g.cells (paths.requireCell token)
  if g.kind = .king then pure () else eachFlankPair g (paths.requireFlank token)

/-- Every penult satisfies them. -/
theorem sound_requirePenult (penult : g.IsPenult e.world) (tokens : Marks e g token (e.world · = true))
    (ok : paths.Ok e g) : Valid e (paths.requirePenult g token) := by
  refine sound_seq (sound_each fun v mem => ?_) ?_
  · have has := Grid.mem_cells.1 mem
    exact sound_requireCell penult (ok.describe tokens has) has
  split
  next => exact .pure trivial
  next plane =>
    have : g.IsPlane := ⟨plane⟩
    exact sound_eachFlankPair fun s f inner outer flank a b lt =>
      sound_requireFlank penult (ok.describe tokens a.1) (ok.describe tokens b.1) flank a b lt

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
