import Penult.Bound.Shallow
import Penult.Tak.Classes

/-!
# Good crossings

The leak crossings whose middle is empty or lies in a shallow group. G1 holds for them, and so do those parts
of Lemma 5 of `encodings/tak-lemmas.md` that need no more.
-/

namespace Penult.Bound

open Tak LeakCrossing

variable {g : Grid} {w : World} {s f t : Side} {u v x : Point} {X : LeakCrossing g w s}

/-- A group is shallow whichever of its tokens names it. -/
theorem IsShallow.walk (h : IsShallow g w s v) (walk : Walk g w v u 0) (token : w u = true) :
    IsShallow g w s u where
  token := token
  loose := fun ⟨_, t, near⟩ => h.loose ⟨h.token, t, near.walk (walk.back token)⟩
  within x rest := h.within x (walk.trans rest)
  narrow x y one tx two := h.narrow x y (walk.trans one) tx (walk.trans two)

theorem IsShallow.not_near (h : IsShallow g w s v) : ¬Near g w t 0 v := fun near => h.loose ⟨h.token, t, near⟩

/-- A walk that costs nothing stays where it is, or takes its last step from a token. -/
theorem eq_or_last_token {i : Nat} (h : Walk g w u v i) (free : i = 0) :
    u = v ∨ ∃ x, Walk g w u x 0 ∧ w x = true ∧ Adj x v := by
  cases h with
  | nil => exact .inl rfl
  | @step x _ cost before adj _ =>
    cases token : w x <;> simp [token] at free
    exact .inr ⟨x, free ▸ before, token, adj⟩

theorem dist_le_of_adj (adj : Adj u v) (s : Side) : s.dist g u ≤ s.dist g v + 1 := by
  cases s <;> simp only [Side.dist, Adj] at * <;> omega

/-- The middle of the crossing is empty, or lies in a shallow group. -/
def IsGood (X : LeakCrossing g w s) : Prop := w X.next = true → IsShallow g w s X.next

theorem IsGood.shallow (good : IsGood X) (middle : X.Middle x) : IsShallow g w s x :=
  (good middle.token_next).walk middle.2 middle.1

/-- A middle that is not empty has the cell behind the leak. -/
theorem exists_behind (X : LeakCrossing g w s) (token : w X.next = true) : ∃ u, X.Middle u ∧ Adj u X.leak :=
  let ⟨u, walk, token, adj⟩ := (eq_or_last_token X.toLeak rfl).resolve_left fun eq => by
    simp [eq, X.isLeak.2.1] at token
  ⟨u, ⟨token, walk⟩, adj⟩

/-- No leak crossing from a flank meets the middle of a good one. -/
theorem IsGood.not_tail (good : IsGood X) (Y : LeakCrossing g w f) (flank : f ∈ s.flanks)
    (middle : X.Middle x) : ¬Y.Tail x := by
  rintro (far | other)
  · exact (good.shallow middle).not_near far.near
  · obtain ⟨u, behind, adj⟩ := exists_behind Y other.token_next
    have away := ((good.shallow middle).within u (other.walk behind) behind.1).2.2 f flank
    have close := dist_le_of_adj (g := g) adj f
    have on := Y.isLeak.1.2
    omega

/-- G1: other leak crossings meet a good one in its far part. -/
theorem IsGood.meet (h : IsPenult g w) (good : IsGood X) (Y : LeakCrossing g w f) (flank : f ∈ s.flanks) :
    ∃ x, X.Far x ∧ Y.Tail x :=
  let ⟨x, one, two⟩ := X.meet h Y flank
  ⟨x, one.resolve_right fun middle => good.not_tail Y flank middle two, two⟩

theorem IsGood.near_gap (h : IsPenult g w) (good : IsGood X) (Y : LeakCrossing g w f) (flank : f ∈ s.flanks) :
    Near g w s.opposite 0 Y.gap :=
  let ⟨_, far, tail⟩ := good.meet h Y flank; tail.near_gap far.near

theorem HasGoodCrossing.hasLeak (h : HasGoodCrossing g w s) : HasLeak g w s :=
  let ⟨v, _, leak, inner, _⟩ := h; ⟨v, leak, inner⟩

/-- The cell behind the leak decides whether a good crossing starts there. -/
theorem HasGoodCrossing.exists_isGood (good : HasGoodCrossing g w s) (h : IsPenult g w) :
    ∃ X : LeakCrossing g w s, IsGood X := by
  obtain ⟨v, b, leak, inner, hasB, adjB, depth, behind⟩ := good
  obtain ⟨u, j, adj, near, le⟩ :=
    (h.near_of_isLeak leak).last_step.resolve_left fun on => h.safe s v (.of_side leak.1) (.of_side on)
  have off : ¬s.Has g u := fun on => by have := h.two_le (.of_side (i := 0) on) near; omega
  obtain rfl : u = b := by
    have has := near.has
    have side := leak.1
    clear le behind
    cases s <;> simp only [Side.Has, Side.dist, Grid.Has, Lattice.Adj, Adj, Prod.ext_iff] at * <;> omega
  obtain ⟨start, cost, on, walk, _⟩ := near
  rcases behind with empty | shallow
  · obtain rfl : cost = 0 := by simp [empty] at le; omega
    exact ⟨⟨start, u, v, v, on, walk, empty, adj, .nil leak.1.1, leak, inner⟩, by simp [IsGood, leak.2.1]⟩
  · have : ¬cost ≤ 0 := fun le => shallow.not_near ⟨start, cost, on, walk, le⟩
    obtain ⟨gap, next, toGap, empty, leave, rest⟩ := walk.exists_gap (by omega)
    exact ⟨⟨start, gap, next, v, on, toGap, empty, leave,
      by simpa [shallow.token] using rest.step adj leak.1.1, leak, inner⟩,
      shallow.walk (rest.back shallow.token)⟩

/-- If a good crossing starts on one side, some other side has no leak. -/
theorem HasGoodCrossing.not_forall_hasLeak (good : HasGoodCrossing g w s) (h : IsPenult g w) :
    ¬∀ t, t ≠ s → HasLeak g w t := by
  intro leaks
  obtain ⟨X, good⟩ := good.exists_isGood h
  exact h.not_forall_hasLeak X (fun Y flank => good.meet h Y flank) leaks

/-- If good crossings start on two opposite sides, their flanks have no leak. -/
theorem HasGoodCrossing.not_hasLeak_flank (good : HasGoodCrossing g w s) (h : IsPenult g w)
    (good' : HasGoodCrossing g w s.opposite) (flank : f ∈ s.flanks) : ¬HasLeak g w f := fun leak => by
  obtain ⟨X, good⟩ := good.exists_isGood h
  obtain ⟨Z, good'⟩ := good'.exists_isGood h
  obtain ⟨Y⟩ := h.nonempty_leakCrossing leak
  exact h.safe _ _ (good.near_gap h Y flank)
    (good'.near_gap h Y (flanks_symm (opposite_mem_flanks (flanks_symm flank))))

end Penult.Bound
