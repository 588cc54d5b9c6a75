import Penult.Bound.PatchFrame
import Penult.Chains.Order
import Penult.Chains.Seeds
import Penult.Formula.Cnf
import Penult.Tak.Sides

/-!
# The clauses of a patch

This follows `patch` in `src/kernel/bound/formula/mod.rs`. The formula is the same for all boards, so a
meaning cannot name the board. Its world is a *scene*: the tokens of the patch, and in the row below them a
token for each true fact about the rest of the board.
-/

namespace Penult.Bound

open Tak Std.Sat

variable {e : Env} {k : Window} {g : Grid} {w : World} {o v : Point} {s : Side}

/-- What a free variable says of the board. -/
inductive Fact
  /-- The cell of the patch is in N₀ or in N₁. -/
  | near (s : Side) (gaps : Fin 2) (v : Point)
  /-- Beyond the patch, a cell of `f` has a rank for `s` that is greater than the level. -/
  | rank (f s : Side) (level : Fin 4)
  deriving DecidableEq

namespace Fact

/-- The facts about a patch. -/
def all (k : Window) : List Fact :=
  Side.all.flatMap fun s => ((List.finRange 2).flatMap fun gaps => k.patch.cells.map (near s gaps)) ++
    Side.all.flatMap fun f => (List.finRange 4).map (rank f s)

theorem near_mem_all {gaps : Fin 2} (has : k.patch.Has v) : near s gaps v ∈ all k :=
  List.mem_flatMap.2 ⟨s, s.mem_all, List.mem_append_left _ <|
    List.mem_flatMap.2 ⟨gaps, List.mem_finRange _, List.mem_map_of_mem (Grid.mem_cells.2 has)⟩⟩

theorem rank_mem_all {f : Side} {level : Fin 4} : rank f s level ∈ all k :=
  List.mem_flatMap.2 ⟨s, s.mem_all, List.mem_append_right _ <|
    List.mem_flatMap.2 ⟨f, f.mem_all, List.mem_map_of_mem (List.mem_finRange _)⟩⟩

/-- The fact is true of the patch that starts at `o`. -/
def Holds (k : Window) (g : Grid) (w : World) (o : Point) : Fact → Prop
  | near s gaps v => Near g w s gaps (shift o v)
  | rank f s level => RankBeyond g w f s (depth k.patch s + k.margin g o s) level

/-- A free variable for the fact. -/
def guess (k : Window) (fact : Fact) : Build Lit :=
  fresh fun scene => scene (k.patch.rows, (all k).idxOf fact) = true

end Fact

open Classical in
/-- The scene of the patch that starts at `o`. -/
noncomputable def scene (k : Window) (g : Grid) (w : World) (o : Point) : World := fun v =>
  if v.1 < k.patch.rows then w (shift o v) else ∃ fact ∈ (Fact.all k)[v.2]?, fact.Holds k g w o

/-- The assignment is that of a patch in a penult. -/
structure IsScene (e : Env) (k : Window) (g : Grid) (w : World) (o : Point) : Prop where
  /-- The position is a penult. -/
  penult : IsPenult g w
  /-- The patch starts at `o`. -/
  frames : k.Frames g o
  /-- The world of the meanings is its scene. -/
  world : e.world = scene k g w o

theorem IsScene.same (h : IsScene e k g w o) (v : Point) (has : k.patch.Has v) :
    e.world v = w (shift o v) := by
  rw [h.world, scene, if_pos has.1]

theorem IsScene.sound_guess (h : IsScene e k g w o) {fact : Fact} (mem : fact ∈ Fact.all k) :
    Sound e (fact.guess k) (·.Is e (fact.Holds k g w o)) :=
  (sound_fresh _).mono fun _ is => is.congr (by
    simp [h.world, scene, List.getElem?_eq_getElem (List.idxOf_lt_length_of_mem mem)])

/-- Whether a path from `s` with at most so many gaps can start at a cell. -/
def startAt (k : Window) (s : Side) (gaps : Fin 2) (v : Point) : Build Lit :=
  if k.touches s = true ∧ s.Has k.patch v then pure (.const true)
  else if k.IsRim v then (Fact.near s gaps v).guess k else pure (.const false)

theorem IsScene.sound_startAt (h : IsScene e k g w o) (s : Side) (gaps : Fin 2) (has : k.patch.Has v) :
    Sound e (startAt k s gaps v) (·.Is e (k.IsStart g w o s gaps v)) := by
  unfold startAt
  split
  next on => exact .pure ((Lit.is_const _).congr (iff_of_true rfl (.inl on)))
  next off =>
    split
    next rim =>
      exact (h.sound_guess (Fact.near_mem_all has)).mono fun _ is =>
        is.congr ⟨fun near => .inr ⟨rim, near⟩, h.frames.near_of_isStart⟩
    next inner => exact .pure ((Lit.is_const _).congr ⟨nofun, (·.elim (off · |>.elim) (inner ·.1 |>.elim))⟩)

/-- The layers of a patch. -/
structure Patch where
  /-- The cell is a token. -/
  token : Layer
  /-- The cells at which paths from the sides of the board arrive. -/
  paths : Paths

/-- The layers speak of the whole board, in which the patch starts at `o`. -/
structure Patch.Ok (e : Env) (k : Window) (g : Grid) (w : World) (o : Point) (p : Patch) : Prop where
  /-- The meaning of `token`. -/
  token : Marks e k.patch p.token fun v => w (shift o v) = true
  /-- The meaning of `joined0`. -/
  joined0 : ∀ s, Marks e k.patch (p.paths.joined0 s) fun v => w (shift o v) = true ∧ Near g w s 0 (shift o v)
  /-- The meaning of `near0`. -/
  near0 : ∀ s, Marks e k.patch (p.paths.near0 s) fun v => Near g w s 0 (shift o v)
  /-- The meaning of `near1`. -/
  near1 : ∀ s, Marks e k.patch (p.paths.near1 s) fun v => Near g w s 1 (shift o v)

namespace Patch

variable {p : Patch}

/-- The layers, with the clauses R1 to R4. -/
def layers (k : Window) : Build Patch := do
  let token ← tokenLayer k.patch.cells
  let stages ← eliminate k.patch token [] {} (minimumFill k.patch)
  let noGap ← tabulate Side.all fun s => do
    let seed ← tabulate k.patch.cells (startAt k s 0)
    Reach.along k.patch token stages seed
  let oneGap ← tabulate Side.all fun s => do
    let seed ← tabulate k.patch.cells fun v => do
      let start ← startAt k s 1 v
      orGate ((k.patch.neighbours v).map (noGap s).near ++ [start])
    Reach.along k.patch token stages seed
  return ⟨token, noGap, oneGap⟩

theorem sound_layers (h : IsScene e k g w o) : Sound e (layers k) (Ok e k g w o) := by
  unfold layers
  refine (sound_tokenLayer k.patch.cells).bind fun token all => ?_
  have tokens : Marks e k.patch token (e.world · = true) := fun v has => all v (Grid.mem_cells.2 has)
  refine (sound_eliminate (g := k.patch) tokens Detours.ok_empty _).bind fun stages right => ?_
  refine (sound_tabulate (Q := fun s (r : Reach) => r.Is e k.patch (k.IsStart g w o s 0))
    fun s _ => ?_).bind fun noGap first => ?_
  · exact (sound_layer fun _ => h.sound_startAt s 0).bind fun _ sown => Reach.sound_along tokens right sown
  have near0 (s : Side) := (first s s.mem_all).near.congr fun _ => h.frames.reached_start h.same
  refine (sound_tabulate (Q := fun s (r : Reach) => r.Is e k.patch fun v =>
    (∃ u ∈ k.patch.neighbours v, Near g w s 0 (shift o u)) ∨ k.IsStart g w o s 1 v) fun s _ => ?_).bind
      fun oneGap second => .pure ⟨?_, fun s => ?_, near0, fun s => ?_⟩
  · refine (sound_layer fun v has => ?_).bind fun _ sown => Reach.sound_along tokens right sown
    exact (h.sound_startAt s 1 has).bind fun _ is => (((near0 s).neighbours v).append (.one is)).orGate .rfl
  · exact tokens.congr fun v has => by rw [h.same v has]
  · exact (first s s.mem_all).joined.congr fun v has =>
      and_congr (by rw [h.same v has]) (h.frames.reached_start h.same has)
  · exact (second s s.mem_all).near.congr fun _ => h.frames.reached_restart h.same

theorem Ok.describe (ok : p.Ok e k g w o) (has : k.patch.Has v) :
    p.paths.Describe e p.token v g w (shift o v) :=
  ⟨ok.token v has, (ok.joined0 · v has), (ok.near0 · v has), (ok.near1 · v has)⟩

/-- The cell of the side is a leak. -/
def leak (p : Patch) (s : Side) (v : Point) : Build Lit := p.paths.leak p.token s v

theorem Ok.sound_leak (ok : p.Ok e k g w o) (has : k.patch.Has v) (on : s.Has g (shift o v)) :
    Sound e (p.leak s v) (·.Is e (IsLeak g w s (shift o v))) :=
  Paths.sound_leak (ok.describe has) on

/-- The cell is a token whose group touches the border of the board. -/
def anchored (p : Patch) (v : Point) : Build Lit := orGate (Side.all.map (p.paths.joined0 · v))

theorem Ok.sound_anchored (ok : p.Ok e k g w o) (has : k.patch.Has v) :
    Sound e (p.anchored v) (·.Is e (IsAnchored g w (shift o v))) :=
  (Says.map fun s _ => ok.joined0 s v has).orGate (by simp [IsAnchored])

/-- The clauses Safe, I1, I2 and Maximal, and then C1 to C3 along the sides of the board. -/
def requirePenult (p : Patch) (k : Window) : Build Unit := do
  each k.patch.cells (p.paths.requireCell p.token)
  eachFlankPair k.patch fun s f inner outer =>
    if k.touches f then p.paths.requireFlank p.token s f inner outer else pure ()

theorem Ok.sound_requirePenult (ok : p.Ok e k g w o) (h : IsScene e k g w o) :
    Valid e (p.requirePenult k) := by
  refine sound_seq (sound_each fun v mem => ?_) (sound_eachFlankPair fun s f inner outer flank a b lt => ?_)
  · have has := Grid.mem_cells.1 mem
    exact Paths.sound_requireCell h.penult.toLattice (ok.describe has) (h.frames.has has)
  split
  next real =>
    have first := h.frames.on_side real a
    have second := h.frames.on_side real b
    have lt : s.dist g (shift o inner) < s.dist g (shift o outer) := by
      rw [h.frames.dist_eq a.1, h.frames.dist_eq b.1]
      omega
    exact Paths.sound_requireFlank h.penult.toLattice (ok.describe a.1) (ok.describe b.1) flank first
      second lt
  next => exact .pure trivial

/-- The clauses of the patch of a window, and then those of `body`. -/
def formula (k : Window) (body : Patch → Build Unit) : CNF Nat :=
  Build.toCNF (sites := k.patch.cells.length) do
    let p ← layers k
    p.requirePenult k
    body p

/-- If the further clauses hold in some place of a penult, the formula has a model. -/
theorem exists_sat_formula {start : Point} {body : Patch → Build Unit} (penult : IsPenult g w)
    (placed : k.IsAt g start)
    (h : ∀ e p, IsScene e k g w (k.origin start) → Ok e k g w (k.origin start) p → Valid e (body p)) :
    ∃ model, (formula k body).Sat model :=
  Build.exists_sat (w := scene k g w (k.origin start)) _ fun e world =>
    have seen : IsScene e k g w _ := ⟨penult, placed.frames, world⟩
    (sound_layers seen).bind fun p ok => sound_seq (ok.sound_requirePenult seen) (h e p seen ok)

end Patch

end Penult.Bound
