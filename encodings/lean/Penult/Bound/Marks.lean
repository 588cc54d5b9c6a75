import Penult.Bound.Patch

/-!
# The marks of a patch

This follows `src/kernel/bound/formula/marks.rs`, with the labels of `encodings/tak-bound-1.md`, section 2.
-/

namespace Penult.Bound

open Tak

variable {e : Env} {k : Window} {g : Grid} {w : World} {o u v : Point} {s f : Side} {p : Patch} {d : Nat}
  {level : Fin 4}

theorem dist_add_dist_opposite (has : g.Has v) (s : Side) :
    s.dist g v + s.opposite.dist g v + 1 = depth g s := by
  have ⟨_, _⟩ := has
  cases s <;> simp only [Side.dist, Side.opposite, depth] <;> omega

theorem Window.Frames.depth_eq (h : k.Frames g o) (s : Side) :
    depth g s = k.margin g o s + depth k.patch s + k.margin g o s.opposite := by
  have ⟨_, _, _⟩ := h
  cases s <;> simp only [Window.margin, Side.opposite, depth] <;> omega

theorem IsScene.depth_pos (h : IsScene e k g w o) (s : Side) : 0 < depth k.patch s := by
  have pos : 0 < depth g s := by cases s <;> simp only [depth, h.penult.pos]
  have line (t : Side) : k.margin g o t = 0 ∨ (!k.touches t).toNat = 1 := by
    cases real : k.touches t
    · exact .inr rfl
    · exact .inl (h.frames.flush t real)
  have : (!k.touches s).toNat + (!k.touches s.opposite).toNat ≤ depth k.patch s := by
    cases s <;> simp only [depth, Window.patch, Window.touches, Side.opposite] <;> omega
  have := line s
  have := line s.opposite
  have := h.frames.depth_eq s
  omega

/-- The cell of `f` that is `d` lines from its flank `s`. -/
def cellAt (g : Grid) (f s : Side) (d : Nat) : Point :=
  match s with
  | .top | .bottom => (s.dist g (d, d), f.dist g (0, 0))
  | .left | .right => (f.dist g (0, 0), s.dist g (d, d))

theorem cellAt_spec (flank : s ∈ f.flanks) (pos : 0 < depth g f) (lt : d < depth g s) :
    f.Has g (cellAt g f s d) ∧ s.dist g (cellAt g f s d) = d := by
  cases f <;> cases s <;> first
    | exact absurd flank (by decide)
    | simp only [Side.Has, Grid.Has, Side.dist, cellAt, depth, and_true] at pos lt ⊢; omega

/-- A cell of `f` that is no nearer to its flank `s` than another is the same, or is farther. -/
theorem eq_or_dist_lt (flank : f ∈ s.flanks) (on : f.Has g v) (on' : f.Has g u)
    (le : s.dist g v ≤ s.dist g u) : u = v ∨ s.dist g v < s.dist g u := by
  cases f <;> cases s <;> first
    | exact absurd flank (by decide)
    | simp only [Side.Has, Grid.Has, Side.dist, Prod.ext_iff] at on on' le ⊢; omega

/-- A cell lies on only one of two opposite sides. -/
theorem not_has_opposite (penult : IsPenult g w) (on : s.Has g v) : ¬s.opposite.Has g v :=
  fun far => penult.safe s v (.of_side on) (.of_side far)

theorem rankBeyond_iff (flank : f ∈ s.flanks) (on : f.Has g v) : RankBeyond g w f s (s.dist g v) level ↔
    RankExceeds g w f s v level ∨ RankBeyond g w f s (s.dist g v + 1) level := by
  constructor
  · rintro ⟨u, on', le, rank⟩
    rcases eq_or_dist_lt flank on on' le with rfl | lt
    · exact .inl rank
    · exact .inr ⟨u, on', lt, rank⟩
  · rintro (rank | ⟨u, on', lt, rank⟩)
    · exact ⟨v, on, Nat.le_refl _, rank⟩
    · exact ⟨u, on', Nat.le_of_lt lt, rank⟩

theorem markExceeds_iff (penult : IsPenult g w) (flank : f ∈ s.flanks) (on : f.Has g v) :
    MarkExceeds g w s v level ↔ RankBeyond g w f s (s.dist g v) level := by
  refine ⟨fun ⟨t, other, on', rank⟩ => ?_, fun rank => ⟨f, flank, on, rank⟩⟩
  obtain rfl | rfl : t = f ∨ t = f.opposite := by
    revert flank other
    cases s <;> cases f <;> cases t <;> decide
  · exact rank
  · exact (not_has_opposite penult on on').elim

/-- A rank that exceeds a level exceeds the one before it. -/
theorem RankBeyond.pred : ∀ level : Fin 3, RankBeyond g w f s d level.succ →
    RankBeyond g w f s d level.castSucc
  | 0, ⟨u, on, le, rank⟩ => ⟨u, on, le, Or.elim rank (·.mono (Nat.zero_le _)) (·.1)⟩
  | 1, ⟨u, on, le, rank⟩ => ⟨u, on, le, .inl rank⟩
  | 2, ⟨u, on, le, rank⟩ => ⟨u, on, le, And.left rank⟩

section

variable (penult : IsPenult g w) (flank : f ∈ s.flanks) (on : f.Has g v) (across : Near g w f.opposite 1 v)
include penult flank on across

/-- M1: with a mark of 1 or more, a cell within one gap of the far side is in N₁. -/
theorem m1 (mark : RankBeyond g w f s (s.dist g v) 0) : Near g w s 1 v := by
  rcases (rankBeyond_iff flank on).1 mark with rank | ⟨u, on', lt, rank⟩
  · exact rank
  · exact penult.w1 flank on on' lt across rank

/-- M2: with a mark of 2 or more, it is in N₀. -/
theorem m2 (mark : RankBeyond g w f s (s.dist g v) 1) : Near g w s 0 v := by
  rcases (rankBeyond_iff flank on).1 mark with rank | ⟨u, on', lt, rank⟩
  · exact Or.resolve_right rank (·.2 across)
  · exact Or.elim rank (penult.w2 flank on on' lt across) fun h => penult.w3 flank on on' lt across h.1 h.2

/-- M3: its mark is not 4. -/
theorem m3 : ¬RankBeyond g w f s (s.dist g v) 3 := fun mark => by
  rcases (rankBeyond_iff flank on).1 mark with rank | ⟨u, on', lt, rank⟩
  · exact And.right rank across
  · exact And.right rank (penult.c2 flank on on' lt (And.left rank) across)

end

/-- M4: a mark of 3 or more leaves the cells before it no mark for the opposite side. -/
theorem m4 {d' : Nat} (penult : IsPenult g w) (flank : f ∈ s.flanks) (le : depth g s ≤ d + d')
    (mark : RankBeyond g w f s d 2) : ¬RankBeyond g w f s.opposite d' 0 := by
  obtain ⟨outer, onOuter, _, near⟩ := mark
  rintro ⟨inner, onInner, _, far⟩
  have := dist_add_dist_opposite onInner.1 s
  exact penult.c1 flank onInner onOuter (by dsimp only; omega) near far

/-- For each level, whether a mark is greater. -/
abbrev Mark := Table (Fin 4) Lit

/-- The literals of the mark say `P`. -/
def Mark.Is (e : Env) (mark : Mark) (P : Fin 4 → Prop) : Prop := ∀ level, (mark level).Is e (P level)

theorem Mark.sound_tabulate {make : Fin 4 → Build Lit} {P : Fin 4 → Prop}
    (h : ∀ level, Sound e (make level) (·.Is e (P level))) :
    Sound e (tabulate (List.finRange 4) make) (Mark.Is e · P) :=
  (Penult.sound_tabulate fun level _ => h level).mono fun _ all level => all level (List.mem_finRange _)

namespace Patch

/-- The mark for `s` of a cell of `f`, from that of the next, with the clauses M1 to M3. -/
def markCell (p : Patch) (f s : Side) (v : Point) (next : Mark) : Build Mark := do
  let cutOff ← andGate [p.paths.near1 s v, ~(p.paths.near1 f.opposite v)]
  let second ← orGate [p.paths.near0 s v, cutOff]
  let fourth ← andGate [p.paths.near0 s v, ~(p.paths.near1 f.opposite v)]
  let mark ← tabulate (List.finRange 4) fun level =>
    orGate [[p.paths.near1 s v, second, p.paths.near0 s v, fourth][level], next level]
  require [~(p.paths.near1 f.opposite v), ~(mark 0), p.paths.near1 s v]
  require [~(p.paths.near1 f.opposite v), ~(mark 1), p.paths.near0 s v]
  require [~(p.paths.near1 f.opposite v), ~(mark 3)]
  return mark

theorem Ok.sound_markCell {next : Mark} (ok : p.Ok e k g w o) (penult : IsPenult g w) (flank : f ∈ s.flanks)
    (has : k.patch.Has v) (on : f.Has g (shift o v))
    (later : next.Is e (RankBeyond g w f s (s.dist g (shift o v) + 1))) :
    Sound e (p.markCell f s v next) (·.Is e (RankBeyond g w f s (s.dist g (shift o v)))) := by
  have noGap := ok.near0 s v has
  have oneGap := ok.near1 s v has
  have across := ok.near1 f.opposite v has
  refine (sound_and₂ oneGap across.not).bind fun _ cutOff => ?_
  refine ((Says.cons noGap (.one cutOff)).orGate .rfl).bind fun _ second => ?_
  refine (sound_and₂ noGap across.not).bind fun _ fourth => ?_
  refine (Mark.sound_tabulate (P := RankBeyond g w f s (s.dist g (shift o v))) fun level => ?_).bind
    fun _ mark => ?_
  · refine (Says.cons ?_ (.one (later level))).orGate (rankBeyond_iff flank on).symm
    match level with
    | 0 => exact oneGap
    | 1 => exact second
    | 2 => exact noGap
    | 3 => exact fourth
  exact sound_seq (sound_imp₂ across (mark 0) oneGap (m1 penult flank on)) <|
    sound_seq (sound_imp₂ across (mark 1) noGap (m2 penult flank on)) <|
    sound_seq (sound_imp across (mark 3).not (m3 penult flank on)) (.pure mark)

/-- The marks for `s` of the first cells of `f`, by their distance from `s`. The farthest is built first. -/
def markCells (p : Patch) (k : Window) (f s : Side) : Nat → Mark → Build (Nat → Mark)
  | 0, next => pure fun _ => next
  | d + 1, next => do
    let mark ← p.markCell f s (cellAt k.patch f s d) next
    let nearer ← p.markCells k f s d mark
    return fun i => if i = d then mark else nearer i

theorem Ok.sound_markCells {next : Mark} (ok : p.Ok e k g w o) (h : IsScene e k g w o)
    (real : k.touches f = true) (flank : s ∈ f.flanks) (le : d ≤ depth k.patch s)
    (later : next.Is e (RankBeyond g w f s (d + k.margin g o s))) :
    Sound e (p.markCells k f s d next) fun marks =>
      ∀ i < d, (marks i).Is e (RankBeyond g w f s (i + k.margin g o s)) := by
  induction d generalizing next with
  | zero => exact .pure nofun
  | succ d ih =>
    have ⟨on, dist⟩ := cellAt_spec flank (h.depth_pos f) le
    have step := ok.sound_markCell (next := next) h.penult (flanks_symm flank) on.1 (h.frames.on_side real on)
    rw [h.frames.dist_eq on.1, dist, Nat.add_right_comm] at step
    refine (step later).bind fun mark here => (ih (by omega) here).bind fun _ nearer => .pure fun i lt => ?_
    split
    next eq => exact eq ▸ here
    next => exact nearer i (by omega)

/-- The marks for `s` of all cells of `f`. Beyond the patch the mark is free, unless the board ends. -/
def markLine (p : Patch) (k : Window) (f s : Side) : Build (Nat → Mark) := do
  let beyond ← tabulate (List.finRange 4) fun level =>
    if k.touches s.opposite then pure (.const false) else (Fact.rank f s level).guess k
  each (List.finRange 3) fun level => require [~(beyond level.succ), beyond level.castSucc]
  p.markCells k f s (depth k.patch s) beyond

/-- The marks for `s` along `f` have their meanings. -/
def AreMarks (e : Env) (k : Window) (g : Grid) (w : World) (o : Point) (f s : Side) (marks : Nat → Mark) :
    Prop :=
  ∀ i < depth k.patch s, (marks i).Is e (RankBeyond g w f s (i + k.margin g o s))

theorem Ok.sound_markLine (ok : p.Ok e k g w o) (h : IsScene e k g w o) (real : k.touches f = true)
    (flank : s ∈ f.flanks) : Sound e (p.markLine k f s) (AreMarks e k g w o f s) := by
  refine (Mark.sound_tabulate (P := RankBeyond g w f s (depth k.patch s + k.margin g o s))
    fun level => ?_).bind fun _ beyond =>
      sound_seq (sound_each fun level _ => sound_imp (beyond _) (beyond _) (.pred level))
        (ok.sound_markCells h real flank (Nat.le_refl _) beyond)
  split
  next ends =>
    refine .pure ((Lit.is_const _).congr ⟨nofun, fun ⟨u, on, _, _⟩ => ?_⟩)
    have := dist_add_dist_opposite on.1 s
    have := h.frames.depth_eq s
    have := h.frames.flush _ ends
    omega
  next => exact h.sound_guess (fact := .rank f s level) Fact.rank_mem_all

/-- For each side that the window lies along, the marks for both its flanks, with the clauses M1 to M4. -/
def marks (p : Patch) (k : Window) : Build (Table Side (Table Side (Nat → Mark))) :=
  tabulate (Side.all.filter k.touches) fun f => do
    let marks ← tabulate f.flanks (p.markLine k f)
    each f.flanks fun s => each (List.range (depth k.patch s - 1)) fun i =>
      require [~(marks s (i + 1) 2), ~(marks s.opposite (depth k.patch s - 1 - i) 0)]
    return marks

/-- Every penult satisfies these clauses, and the marks have their meanings. -/
theorem Ok.sound_marks (ok : p.Ok e k g w o) (h : IsScene e k g w o) :
    Sound e (p.marks k) fun marks =>
      ∀ f ∈ Side.all.filter k.touches, ∀ s ∈ f.flanks, AreMarks e k g w o f s (marks f s) := by
  refine sound_tabulate (Q := fun f (marks : Table Side (Nat → Mark)) =>
    ∀ s ∈ f.flanks, AreMarks e k g w o f s (marks s)) fun f mem => ?_
  refine (sound_tabulate fun s flank => ok.sound_markLine h (List.mem_filter.1 mem).2 flank).bind
    fun marks all => sound_seq (sound_each fun s flank => sound_each fun i mem => ?_) (.pure all)
  have := List.mem_range.1 mem
  have := h.frames.depth_eq s
  have : depth k.patch s.opposite = depth k.patch s := by cases s <;> rfl
  exact sound_imp (all s flank (i + 1) (by omega) 2)
    (all _ (opposite_mem_flanks flank) (depth k.patch s - 1 - i) (by omega) 0).not
    (m4 h.penult (flanks_symm flank) (by omega))

end Patch

end Penult.Bound
