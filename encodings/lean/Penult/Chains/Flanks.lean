import Penult.Chains.Plane

/-!
# Two cells on one flank

The clauses C1 to C3 of `encodings/tak-elimination-1.md`, and Lemma 4 of `encodings/tak-lemmas.md`, which
gives W1 to W3. The cells `inner` and `outer` lie on a flank `f` of the side `s`, with `inner` nearer to `s`.
The neighbours may be any but a king's.
-/

namespace Penult

variable {g : Lattice} {w : World} {s f : Side} {inner outer : Point} {i j : Nat}

/-- There are no sides but a side, a flank of it, and their opposites. -/
theorem side_cases (flank : f ∈ s.flanks) (t : Side) : t = s ∨ t = s.opposite ∨ t = f ∨ t = f.opposite := by
  revert flank
  cases s <;> cases f <;> cases t <;> decide

namespace Lattice.IsPenult

variable (h : g.IsPenult w) [plane : g.IsPlane] (flank : f ∈ s.flanks) (onInner : f.Has g inner)
  (onOuter : f.Has g outer) (lt : s.dist g inner < s.dist g outer)
include h plane flank onInner onOuter lt

/-- C1: a path of tokens from `s` to `outer` keeps `inner` two gaps from the opposite side. -/
theorem c1 (near : Near g w s 0 outer) : ¬Near g w s.opposite 1 inner := fun far => by
  obtain ⟨x, i₁, i₂, j₁, j₂, sx, xq, tx, xp, _, _⟩ :=
    h.meet flank onInner onOuter lt (.inl rfl) near far
  have two := h.two_le sx tx
  cases empty : w x <;> simp [empty] at two
  · cases xq.eq_of_empty (by omega) empty
    cases xp.eq_of_empty (by omega) empty
    omega
  · omega

/-- C2: a walk to `inner` from across the board can follow a path of tokens from `s` to `outer`. -/
theorem c2 (near : Near g w s 0 outer) (across : Near g w f.opposite 1 inner) :
    Near g w f.opposite 1 outer := by
  obtain ⟨x, _, _, _, _, _, xq, tx, _, _, _⟩ :=
    h.meet flank onInner onOuter lt (.inr rfl) near across
  exact (tx.walk xq).mono (by omega)

/-- C3: a group that touches two sides holds all cells between it and their corner. -/
theorem c3 (near : Near g w s 0 outer) (token : w outer = true) : w inner = true := by
  refine eq_true_of_ne_false fun empty => ?_
  obtain ⟨t, first, second⟩ := h.maximal inner onInner.1 empty
  have both : Near g w s.opposite 1 inner ∨ Near g w f.opposite 1 inner := by
    have first := first.mono (Nat.zero_le 1)
    rcases side_cases flank t with rfl | rfl | rfl | rfl
    · exact .inl second
    · exact .inl first
    · exact .inr second
    · exact .inr first
  rcases both with far | across
  · exact h.c1 flank onInner onOuter lt near far
  · simpa [token] using h.two_le (.of_side (i := 0) onOuter) (h.c2 flank onInner onOuter lt near across)

/-- Two walks that end in the wrong order can exchange their ends. -/
theorem swap (across : Near g w f.opposite j inner) (near : Near g w s i outer) :
    ∃ a b, Near g w s a inner ∧ Near g w f.opposite b outer ∧ 1 ≤ b ∧ a + b ≤ i + j := by
  obtain ⟨x, _, _, _, _, sx, xq, tx, xp, _, _⟩ :=
    h.meet flank onInner onOuter lt (.inr rfl) near across
  refine ⟨_, _, sx.walk xp, tx.walk xq, Nat.pos_of_ne_zero fun zero => ?_, by omega⟩
  exact h.safe f outer (.of_side onOuter) (zero ▸ tx.walk xq)

/-- W1: if `inner` is within one gap of the far flank, it is within one gap of `s` when `outer` is. -/
theorem w1 (across : Near g w f.opposite 1 inner) (near : Near g w s 1 outer) :
    Near g w s 1 inner :=
  let ⟨_, _, near, _, _, _⟩ := h.swap flank onInner onOuter lt across near
  near.mono (by omega)

/-- W2: the same as W1, with no gap from `s`. -/
theorem w2 (across : Near g w f.opposite 1 inner) (near : Near g w s 0 outer) :
    Near g w s 0 inner :=
  let ⟨_, _, near, _, _, _⟩ := h.swap flank onInner onOuter lt across near
  near.mono (by omega)

/-- W3: if in W1 the exchange leaves both gaps on the way to `outer`, there is none on the way to `inner`. -/
theorem w3 (across : Near g w f.opposite 1 inner) (near : Near g w s 1 outer)
    (far : ¬Near g w f.opposite 1 outer) : Near g w s 0 inner := by
  obtain ⟨_, b, near, other, _, _⟩ := h.swap flank onInner onOuter lt across near
  have : ¬b ≤ 1 := fun le => far (other.mono le)
  exact near.mono (by omega)

end Lattice.IsPenult

end Penult
