import Penult.Flows.Parts
import Penult.Tak.Leaks

/-!
# The first gaps in a penult's window

These are Lemma 1 and the rule P5 of `encodings/tak-flows-1.md`, section 3.
-/

namespace Penult.Flows

open Bound Tak

/-- What P3 and P4 say of the sets that the rules compute. -/
structure AreEstimates (g : Grid) (w : World) (site : Cell → Point) (near mayTouch : Sided) : Prop where
  /-- The first lie within N₀. -/
  within : ∀ s, AreNear g w site s 0 (near s)
  /-- The second have all its tokens. -/
  around : ∀ {s i}, w (site i) = true → Near g w s 0 (site i) → i ∈ mayTouch s

variable {view : View} {g : Grid} {w : World} {site : Cell → Point} {s d : Side} {i j : Cell} {u v : Point}
  {passed : Cells} {near mayTouch : Sided}

/-- A cell of N₀ lies on the side, or next to a token that is joined to it. -/
theorem side_or_token (near : Near g w s 0 v) : s.Has g v ∨ ∃ u, Adj u v ∧ w u = true ∧ Near g w s 0 u :=
  near.last_step.imp_right fun ⟨u, _, adj, near, le⟩ => ⟨u, adj, by grind, near.mono (by omega)⟩

/-- The cell is the last gap of a crossing from `s` that has two, or a token between its gaps. -/
def IsPast (g : Grid) (w : World) (s : Side) (u : Point) : Prop :=
  w u = false ∧ Near g w s.opposite 0 u ∨ w u = true ∧ Near g w s.opposite 1 u ∧ ¬Near g w s.opposite 0 u

theorem IsPast.far (past : IsPast g w s u) : Near g w s.opposite 1 u :=
  past.elim (·.2.mono (Nat.zero_le _)) (·.2.1)

theorem IsPast.not_near (past : IsPast g w s u) (penult : IsPenult g w) : ¬Near g w s 0 u := fun near =>
  past.elim (penult.safe s u near ·.2) fun ⟨token, far, _⟩ => by simpa [token] using penult.two_le near far

/-- The last step of a walk with one gap from the far side starts past the first gap. -/
theorem isPast_of_step {x : Point} {cost : Nat} (on : s.opposite.Has g x) (walk : Walk g w x u cost)
    (adj : Adj u v) (has : g.Has v) (le : cost + (if w u then 0 else 1) ≤ 1)
    (apart : ¬Near g w s.opposite 0 v) : IsPast g w s u := by
  cases token : w u
  · exact .inl ⟨token, x, _, on, walk, by simp [token] at le; omega⟩
  · exact .inr ⟨token, ⟨x, _, on, walk, by omega⟩, fun near =>
      apart (by simpa [token] using near.step adj has)⟩

namespace View.Sees

variable (h : view.Sees g w site)
include h

/-- A neighbour beyond the window is a way in the direction `d`, unless it lies the other way along a
flank. -/
theorem mem_ways {e : Side} (exit : i ∈ view.exits e) (axis : d = s ∨ d = s.opposite)
    (wrong : ∀ f ∈ s.flanks, f.Has g (site i) → e ≠ d.opposite) : i ∈ view.ways s d := by
  by_cases along : i ∈ view.flanks s
  · obtain ⟨f, flank, on⟩ := mem_overFlanks.1 along
    have ⟨outer, off⟩ := mem_and.1 exit
    have thin : ¬i ∈ edge f.opposite := by
      have := h.outermost on
      have ⟨_, _⟩ := i.has_point
      cases f <;> simp only [mem_edge, Side.opposite, Side.dist] at this ⊢ <;> omega
    have flank' : f ∈ d.flanks := by rcases axis with rfl | rfl <;> revert flank <;> cases f <;>
      first | cases d <;> decide | cases s <;> decide
    rcases side_cases flank' e with rfl | eq | rfl | rfl
    · exact mem_or.2 (.inr exit)
    · exact (wrong f flank (h.sides.1 on) eq).elim
    · exact (mem_not.1 off on).elim
    · exact (thin outer).elim
  · exact mem_or.2 (.inl (mem_and.2 ⟨mem_overSides.2 ⟨e, exit⟩, mem_not.2 along⟩))

omit h in
theorem mem_corners {e : Side} (one : i ∈ view.exits d) (two : i ∈ view.exits e) (ne : d ≠ e) :
    i ∈ view.corners := by
  have flank : e ∈ d.flanks := (by decide +kernel : ∀ d ∈ Side.all, ∀ e ∈ Side.all, ∀ i : Cell,
    i ∈ edge d → i ∈ edge e → d ≠ e → e ∈ d.flanks)
    d d.mem_all e e.mem_all i (mem_and.1 one).1 (mem_and.1 two).1 ne
  rw [corners, mem_and, mem_overFlanks, mem_overFlanks]
  cases d <;> cases e <;> first
    | exact absurd flank (by decide)
    | exact ⟨⟨_, by decide, one⟩, _, by decide, two⟩
    | exact ⟨⟨_, by decide, two⟩, _, by decide, one⟩

variable (known : AreEstimates g w site near mayTouch)
include known

theorem not_mem_passed (before : AreNear g w site s 0 passed) (past : IsPast g w s (site j)) :
    j ∈ ~~~(passed ||| near s) :=
  mem_not.2 fun mem => past.not_near h.penult ((mem_or.1 mem).elim (before j) (known.within s j))

theorem mem_secondGaps (before : AreNear g w site s 0 passed) (empty : w (site j) = false)
    (far : Near g w s.opposite 0 (site j)) : j ∈ view.secondGaps near mayTouch s passed := by
  refine mem_and.2
    ⟨mem_and.2 ⟨by simp [h.tokens, empty], ?_⟩, h.not_mem_passed known before (.inl ⟨empty, far⟩)⟩
  rw [mem_or, mem_or]
  rcases side_or_token far with on | ⟨u, adj, token, far⟩
  · exact .inl (.inl (h.sides.2 on))
  rcases h.inside_or_open adj far.has with ⟨l, rfl⟩ | isOpen
  · exact .inl (.inr (mem_grown.2 (.inr ⟨l, known.around token far, h.adj.1 adj⟩)))
  · exact .inr isOpen

theorem mem_middle (before : AreNear g w site s 0 passed) (token : w (site j) = true)
    (far : Near g w s.opposite 1 (site j)) (apart : ¬Near g w s.opposite 0 (site j)) :
    j ∈ view.middle near mayTouch s passed := by
  obtain ⟨x, cost, on, walk, le⟩ := far
  generalize eq : site j = v at walk
  induction walk generalizing j with
  | nil => exact (apart (.of_side (eq ▸ on))).elim
  | @step u v cost walk adj has ih =>
    subst eq
    have within : j ∈ view.tokens &&& ~~~(passed ||| near s) &&& ~~~near s.opposite :=
      mem_and.2 ⟨mem_and.2 ⟨h.tokens.2 token, h.not_mem_passed known before
        (.inr ⟨token, ⟨x, _, on, walk.step adj has, le⟩, apart⟩)⟩, mem_not.2 (apart ∘ known.within _ j)⟩
    rcases h.inside_or_open adj walk.has_last with ⟨l, rfl⟩ | isOpen
    · rcases isPast_of_step on walk adj has le apart with ⟨empty, far⟩ | ⟨token, _, apart⟩
      · exact joined_seed (mem_or.2 (.inl (mem_grown.2
          (.inr ⟨l, h.mem_secondGaps known before empty far, h.adj.1 adj⟩)))) within
      · exact joined_step (ih token apart (by omega) rfl) (h.adj.1 adj) within
    · exact joined_seed (mem_or.2 (.inr isOpen)) within

/-- Lemma 1: a first gap leads inwards past any cells of N₀, or it has a way out that is not in N₀. -/
theorem inwards_or_out (gap : IsFirstGap g w s (site i)) :
    (∀ passed, AreNear g w site s 0 passed → i ∈ view.inwards near mayTouch s passed) ∨
      i ∈ view.ways s s.opposite ∧ ∃ d, i ∈ view.exits d ∧ ¬Near g w s 0 (towards (site i) d) := by
  have apart := h.penult.safe s _ gap.1
  obtain ⟨u, adj, past⟩ : ∃ u, Adj u (site i) ∧ IsPast g w s u := by
    obtain ⟨x, cost, on, walk, le⟩ := gap.2
    generalize site i = v at *
    cases walk with
    | nil => exact (apart (.of_side on)).elim
    | step walk adj has => exact ⟨_, adj, isPast_of_step on walk adj has le apart⟩
  rcases h.leaves adj past.far.has with ⟨j, rfl⟩ | ⟨d, exit, eq⟩
  · exact .inl fun passed before => mem_beside.2 ⟨j, mem_or.2 (past.imp
      (fun gap => h.mem_secondGaps known before gap.1 gap.2)
      fun token => h.mem_middle known before token.1 token.2.1 token.2.2), h.adj.1 adj⟩
  refine .inr ⟨h.mem_ways exit (.inr rfl) fun f flank on back => ?_, d, exit, eq ▸ past.not_near h.penult⟩
  rw [back, s.opposite_opposite] at eq
  have ⟨on', lt, _⟩ := along_flank flank on past.far.has adj eq
  exact h.penult.toLattice.c1 flank on' on lt gap.1 past.far

/-- P5 -/
theorem mem_firstGaps (empty : w (site i) = false) (gap : IsFirstGap g w s (site i)) :
    i ∈ view.firstGaps near mayTouch s := by
  refine mem_and.2 ⟨mem_and.2 ⟨?_, by simp [h.tokens, empty]⟩,
    mem_not.2 fun mem => h.penult.safe s _ gap.1 (known.within _ i mem)⟩
  have onward := h.inwards_or_out known gap
  have nothing : AreNear g w site s 0 0 := fun _ mem => (not_mem_zero mem).elim
  simp only [mem_or, mem_and, mem_unionOver, mem_ite]
  rcases side_or_token gap.1 with on | ⟨a, adj, token, touches⟩
  · exact .inl (.inl
      (onward.imp (fun inwards => ⟨.inl (h.sides.2 on), inwards 0 nothing⟩) (⟨h.sides.2 on, ·.1⟩)))
  rcases h.leaves adj touches.has with ⟨j, rfl⟩ | ⟨d, exit, eq⟩
  · obtain ⟨part, listed, mem⟩ := h.exists_part (h.tokens.2 token)
    exact .inr ⟨part, listed, ne_zero_of_mem (mem_and.2 ⟨mem, known.around token touches⟩),
      mem_grown.2 (.inr ⟨j, mem, h.adj.1 adj⟩),
      onward.imp (· _ (h.near_grown (h.part_near listed mem touches) (h.part_tokens listed))) (·.1)⟩
  rcases onward with inwards | ⟨_, e, exit', apart⟩
  · refine .inl (.inl (.inl ⟨.inr (h.mem_ways exit (.inl rfl) fun f flank on back => ?_), inwards 0 nothing⟩))
    have flank' : f ∈ s.opposite.flanks := by cases s <;> exact flank
    have ⟨on', _, lt⟩ := along_flank flank' on touches.has adj (back ▸ eq)
    rw [s.opposite_opposite] at lt
    simpa [empty] using h.penult.toLattice.c3 flank on on' lt touches token
  · exact .inl (.inr (mem_corners exit exit' fun same => apart (same ▸ eq ▸ touches)))

/-- The last set of P7 lies within N₁ of the far side. -/
theorem isFirstGap_of_mem_sureGaps (mem : i ∈ view.sureGaps near s) : IsFirstGap g w s (site i) := by
  have after : AreNear g w site s.opposite 1 (grown (near s.opposite)) := fun i mem =>
    (mem_grown.1 mem).elim (fun mem => (known.within _ i mem).mono (Nat.zero_le _)) fun ⟨j, mem, adj⟩ =>
      ((known.within _ j mem).step (v := site i) (h.adj.2 adj) (h.has i)).mono (by split <;> omega)
  have joined := h.near_joined after
  exact ⟨known.within s i (mem_and.1 mem).1, (mem_or.1 (mem_and.1 mem).2).elim (after i)
    (h.near_grown (fun i mem => (joined i mem).2) (fun i mem => (joined i mem).1) i)⟩

end View.Sees

end Penult.Flows
