import Penult.Chains.Plane
import Penult.Tak.Walk

/-!
# Leak crossings

The leak crossings of `encodings/tak-lemmas.md`, section 4, and the three facts about them. If a cell of a
tail lies in N₀(t) then so does its gap, so facts 1 and 2 are stated for the gap alone.
-/

namespace Penult.Tak

variable {g : Grid} {w : World} {s f t : Side} {u v x y : Point} {i : Nat}

/-- Each cell of a walk splits it in two. -/
theorem _root_.Penult.Walk.pathIn (h : Walk g w u v i) :
    PathIn (fun x => ∃ j k, Walk g w u x j ∧ Walk g w x v k ∧ j + k = i) u v := by
  induction h with
  | nil has => exact .nil ⟨0, 0, .nil has, .nil has, rfl⟩
  | step before adj has ih =>
    refine .step (ih.mono ?_) adj ⟨_, 0, before.step adj has, .nil has, rfl⟩
    exact fun x ⟨j, k, first, rest, sum⟩ => ⟨j, _, first, rest.step adj has, by omega⟩

/-- A walk of cost 1 has one gap before its end. -/
theorem _root_.Penult.Walk.exists_gap (h : Walk g w u v i) (one : i = 1) :
    ∃ gap next, Walk g w u gap 0 ∧ w gap = false ∧ Adj gap next ∧ Walk g w next v 0 := by
  induction h with
  | nil => omega
  | @step v x cost before adj has ih =>
    cases token : w v <;> simp [token] at one
    · exact ⟨v, x, one ▸ before, token, adj, .nil has⟩
    · obtain ⟨gap, next, first, empty, leave, rest⟩ := ih one
      exact ⟨gap, next, first, empty, leave, by simpa [token] using rest.step adj has⟩

/-- A walk that costs nothing and ends at a token costs nothing backwards. -/
theorem _root_.Penult.Walk.back (h : Walk g w u v 0) (token : w v = true) : Walk g w v u 0 := by
  obtain ⟨j, back, cost⟩ := h.reverse
  simp [token] at cost
  exact cost.1 ▸ back

theorem _root_.Penult.Walk.pathIn_free (h : Walk g w u v 0) :
    PathIn (fun x => Walk g w u x 0 ∧ Walk g w x v 0) u v :=
  h.pathIn.mono fun _ ⟨j, k, first, rest, sum⟩ =>
    ⟨(by omega : j = 0) ▸ first, (by omega : k = 0) ▸ rest⟩

theorem flanks_symm (flank : f ∈ s.flanks) : s ∈ f.flanks := by
  revert flank
  cases s <;> cases f <;> decide

theorem opposite_mem_flanks (flank : f ∈ s.flanks) : f.opposite ∈ s.flanks := by
  revert flank
  cases s <;> cases f <;> decide

/-- A crossing with two gaps that leads from the opposite side to a leak of `s` other than a corner. -/
structure LeakCrossing (g : Grid) (w : World) (s : Side) where
  /-- Its cell on the opposite side. -/
  start : Point
  /-- The gap of its tail. -/
  gap : Point
  /-- The cell after that gap. -/
  next : Point
  /-- The leak. -/
  leak : Point
  /-- It starts on the opposite side. -/
  on : s.opposite.Has g start
  /-- Tokens lead to the gap. -/
  toGap : Walk g w start gap 0
  /-- The gap is empty. -/
  empty : w gap = false
  /-- The next cell is beside the gap. -/
  adj : Adj gap next
  /-- Tokens lead on to the leak. -/
  toLeak : Walk g w next leak 0
  /-- It ends at a leak. -/
  isLeak : IsLeak g w s leak
  /-- The leak is no corner. -/
  inner : ∀ f ∈ s.flanks, 1 ≤ f.dist g leak

namespace LeakCrossing

variable (X : LeakCrossing g w s)

/-- The far part, with the whole group of its tokens. -/
def Far (x : Point) : Prop := Walk g w X.start x 0 ∧ Walk g w x X.gap 0

/-- The group of the middle. -/
def Middle (x : Point) : Prop := w x = true ∧ Walk g w X.next x 0

/-- The far part and the middle together. -/
def Tail (x : Point) : Prop := X.Far x ∨ X.Middle x

/-- The middle is empty, and the gap is behind a leak that is two or more steps from both corners. -/
def IsGood : Prop := w X.next = false ∧ s.dist g X.gap ≤ 1 ∧ ∀ f ∈ s.flanks, 2 ≤ f.dist g X.gap

variable {X}

theorem Far.near (far : X.Far x) : Near g w s.opposite 0 x := ⟨_, 0, X.on, far.1, Nat.le_refl _⟩

theorem near_gap (X : LeakCrossing g w s) : Near g w s.opposite 0 X.gap :=
  ⟨_, 0, X.on, X.toGap, Nat.le_refl _⟩

theorem Middle.token_next (middle : X.Middle x) : w X.next = true :=
  eq_true_of_ne_false fun empty => by simp [middle.2.eq_of_empty rfl empty, middle.1] at empty

/-- The middle lies in one group. -/
theorem Middle.walk (one : X.Middle x) (two : X.Middle y) : Walk g w x y 0 := (one.2.back one.1).trans two.2

theorem Tail.walk (tail : X.Tail x) : Walk g w x X.gap 0 := by
  rcases tail with far | middle
  · exact far.2
  · simpa [middle.token_next] using (middle.2.back middle.1).step X.adj.symm X.toGap.has_last

theorem Tail.near_gap (tail : X.Tail x) (near : Near g w t 0 x) : Near g w t 0 X.gap := near.walk tail.walk

theorem pathIn (X : LeakCrossing g w s) : PathIn (fun x => X.Tail x ∨ x = X.leak) X.start X.leak := by
  refine (X.toGap.pathIn_free.mono fun _ far => .inl (.inl far)).append X.adj
    (X.toLeak.pathIn_free.mono fun x ⟨first, rest⟩ => ?_)
  cases token : w x
  · exact .inr (rest.eq_of_empty rfl token)
  · exact .inl (.inr ⟨token, first⟩)

/-- A leak does not lie on a leak crossing from a flank. -/
theorem leak_off (X : LeakCrossing g w s) (Y : LeakCrossing g w f) (flank : f ∈ s.flanks) :
    ¬(Y.Tail X.leak ∨ X.leak = Y.leak) := by
  rintro (tail | same)
  · refine X.isLeak.2.2 _ (opposite_mem_flanks flank) ?_
    rw [tail.walk.eq_of_empty rfl X.isLeak.2.1]
    obtain ⟨j, back, cost⟩ := Y.toLeak.reverse
    refine ⟨Y.near_gap, ?_⟩
    rw [Side.opposite_opposite]
    refine (((Near.of_side (i := 0) Y.isLeak.1).walk back).step Y.adj.symm Y.toGap.has_last).mono ?_
    simp [Y.isLeak.2.1] at cost
    omega
  · have inner := X.inner f flank
    rw [same, Y.isLeak.1.2] at inner
    omega

/-- Fact 3: the tails of leak crossings from sides that meet share a cell. -/
theorem meet (h : IsPenult g w) (X : LeakCrossing g w s) (Y : LeakCrossing g w f) (flank : f ∈ s.flanks) :
    ∃ x, X.Tail x ∧ Y.Tail x := by
  have inside {s} (X : LeakCrossing g w s) (x) (mem : X.Tail x ∨ x = X.leak) : g.Has x :=
    mem.elim (·.walk.has_first) (· ▸ X.toLeak.has_last)
  obtain ⟨x, one, two⟩ :=
    X.pathIn.meet_across h.two_le_size flank Y.pathIn (inside X) (inside Y) X.on X.isLeak.1 Y.on Y.isLeak.1
  exact ⟨x, one.resolve_right fun eq => X.leak_off Y flank (eq ▸ two),
    two.resolve_right fun eq => Y.leak_off X (flanks_symm flank) (eq ▸ one)⟩

/-- Fact 1: a tail has no cell of N₀ of its own side. -/
theorem Tail.not_near (h : IsPenult g w) (tail : X.Tail x) : ¬Near g w s 0 x :=
  fun near => h.safe _ _ (tail.near_gap near) X.near_gap

/-- G1: other leak crossings meet a good one in its far part. -/
theorem IsGood.meet (h : IsPenult g w) (good : X.IsGood) (Y : LeakCrossing g w f) (flank : f ∈ s.flanks) :
    ∃ x, X.Far x ∧ Y.Tail x :=
  let ⟨x, one, two⟩ := X.meet h Y flank
  ⟨x, one.resolve_right fun middle => by simpa [good.1] using middle.token_next, two⟩

/-- G2: of two good crossings, the far part of each is joined to the far side of the other. -/
theorem IsGood.near {Y : LeakCrossing g w f} (h : IsPenult g w) (good : X.IsGood) (good' : Y.IsGood)
    (flank : f ∈ s.flanks) (far : Y.Far y) : Near g w s.opposite 0 y := by
  obtain ⟨x, one, two⟩ := good.meet h Y flank
  replace two := two.resolve_right fun middle => by simpa [good'.1] using middle.token_next
  have token : w x = true := eq_true_of_ne_false fun empty => by
    have close := one.2.eq_of_empty rfl empty ▸ good.2.1
    have away := two.2.eq_of_empty rfl empty ▸ good'.2.2 s (flanks_symm flank)
    omega
  exact (one.near.walk (two.1.back token)).walk far.1

end LeakCrossing

/-- A leak is one gap from the opposite side. -/
theorem IsPenult.near_of_isLeak (h : IsPenult g w) (leak : IsLeak g w s v) : Near g w s.opposite 1 v := by
  obtain ⟨t, gap⟩ := h.maximal v leak.1.1 leak.2.1
  have notFlank : t ∉ s.flanks := fun flank => leak.2.2 t flank gap
  obtain rfl | rfl : t = s ∨ t = s.opposite := by
    revert notFlank
    cases s <;> cases t <;> decide
  · exact gap.2
  · exact gap.1.mono (Nat.zero_le _)

/-- A side with a leak has a leak crossing. -/
theorem IsPenult.nonempty_leakCrossing (h : IsPenult g w) (leaks : HasLeak g w s) :
    Nonempty (LeakCrossing g w s) := by
  obtain ⟨v, leak, inner⟩ := leaks
  obtain ⟨start, cost, on, walk, _⟩ := h.near_of_isLeak leak
  have : ¬cost ≤ 0 := fun le => h.safe s v (.of_side leak.1) ⟨start, cost, on, walk, le⟩
  obtain ⟨gap, next, toGap, empty, adj, toLeak⟩ := walk.exists_gap (by omega)
  exact ⟨start, gap, next, v, on, toGap, empty, adj, toLeak, leak, inner⟩

/-- A side with a good leak has a good leak crossing. -/
theorem IsPenult.exists_isGood (h : IsPenult g w) (good : HasGoodLeak g w s) :
    ∃ X : LeakCrossing g w s, X.IsGood := by
  obtain ⟨v, leak, inner, behind⟩ := good
  obtain ⟨u, j, adj, near, le⟩ :=
    (h.near_of_isLeak leak).last_step.resolve_left fun on => h.safe s v (.of_side leak.1) (.of_side on)
  have off : ¬s.Has g u := fun on => by have := h.two_le (.of_side (i := 0) on) near; omega
  have has := near.has
  have empty := behind u (Grid.mem_neighbours.2 ⟨has, adj.symm⟩) off
  obtain ⟨start, cost, on, walk, _⟩ := near
  obtain rfl : cost = 0 := by simp [empty] at le; omega
  refine ⟨⟨start, u, v, v, on, walk, empty, adj, .nil leak.1.1, leak,
    fun f flank => Nat.le_of_succ_le (inner f flank)⟩, leak.2.1, ?_⟩
  have side := leak.1
  clear le behind
  cases s <;> simp [Side.flanks, Side.Has, Side.dist, Grid.Has, Adj] at inner off side has adj ⊢ <;> omega

end Penult.Tak
