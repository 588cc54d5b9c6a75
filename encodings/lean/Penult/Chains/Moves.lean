import Penult.Chains.Walk

/-!
# What a move does to walks

These are the steps of Lemmas 1 and 2 of `encodings/tak-elimination-1.md`.
-/

namespace Penult

/-- The cell lies on a crossing that has no other gap. -/
def Joins (g : Lattice) (w : World) (v : Point) : Prop := ∃ s, Near g w s 0 v ∧ Near g w s.opposite 0 v

/-- Some crossing has no gap. -/
def HasRoad (g : Lattice) (w : World) : Prop := ∃ v, w v = true ∧ Joins g w v

/-- A penult of misère play: the cells that would complete a chain are just the empty ones. -/
def Lattice.IsMiserePenult (g : Lattice) (w : World) : Prop :=
  (0 < g.rows ∧ 0 < g.cols) ∧ ∀ v, g.Has v → (Joins g w v ↔ w v = false)

variable {g : Lattice} {w : World} {s : Side} {u v x : Point} {i : Nat}

theorem joins_iff : Joins g w v ↔
    Near g w .top 0 v ∧ Near g w .bottom 0 v ∨ Near g w .left 0 v ∧ Near g w .right 0 v := by
  refine ⟨?_, fun h => h.elim (⟨.top, ·⟩) (⟨.left, ·⟩)⟩
  rintro ⟨_ | _ | _ | _, both⟩
  · exact .inl both
  · exact .inl both.symm
  · exact .inr both
  · exact .inr both.symm

theorem Near.step_token (h : Near g w s i u) (token : w u = true) (adj : g.Adj u v) (has : g.Has v) :
    Near g w s i v := by simpa [token] using h.step adj has

/-- Induction along a walk of tokens from a side. -/
theorem Near.induction_zero {P : Point → Prop} (h : Near g w s 0 v) (start : ∀ u, s.Has g u → P u)
    (step : ∀ u v, Near g w s 0 u → w u = true → g.Adj u v → g.Has v → P u → P v) : P v := by
  obtain ⟨x, cost, on, walk, le⟩ := h
  induction walk with
  | nil => exact start _ on
  | step before adj has ih =>
    exact step _ _ ⟨x, _, on, before, by omega⟩ (by grind) adj has (ih (by omega))

theorem Near.put (h : Near g w s 0 v) (x : Point) : Near g (w.put x) s 0 v :=
  h.induction_zero (fun _ => .of_side) fun _ _ _ token adj has ih => ih.step_token (by simp [token]) adj has

/-- After a move at `x`, a walk of tokens avoids `x`, or leaves it for a last time. -/
theorem Near.of_put (h : Near g (w.put x) s 0 v) (empty : w x = false) :
    Near g w s 0 v ∨ Near g w s 0 x ∧ ∃ j, Walk g w v x j ∧ j ≤ if w v then 0 else 1 := by
  suffices Near g w s 0 v ∨ Near g w s 0 x ∧ Walk g w x v 1 from this.imp_right fun ⟨near, walk⟩ =>
    let ⟨j, back, cost⟩ := walk.reverse; ⟨near, j, back, by grind⟩
  refine h.induction_zero (P := fun v => Near g w s 0 v ∨ Near g w s 0 x ∧ Walk g w x v 1)
    (fun _ on => .inl (.of_side on)) fun u v _ token adj has ih => ?_
  rcases World.put_eq_true.1 token with rfl | token
  · have near := ih.elim id (·.1)
    exact .inr ⟨near, by simpa [empty] using (Walk.nil (w := w) near.has).step adj has⟩
  · exact ih.imp (·.step_token token adj has)
      (.imp_right fun walk => by simpa [token] using walk.step adj has)

/-- What joins two sides after a move at `x` did so before, or does so through `x`. -/
theorem Joins.of_put (h : Joins g (w.put x) v) (empty : w x = false) :
    Joins g w v ∨ ∃ s, Near g w s 0 x ∧ Near g w s.opposite (if w v then 0 else 1) x := by
  obtain ⟨s, near, far⟩ := h
  rcases near.of_put empty with near | ⟨near, j, walk, le⟩ <;>
    rcases far.of_put empty with far | ⟨far, j', walk', le'⟩
  · exact .inl ⟨s, near, far⟩
  · exact .inr ⟨_, far, s.opposite_opposite.symm ▸ (near.walk walk').mono (by omega)⟩
  · exact .inr ⟨s, near, (far.walk walk).mono (by omega)⟩
  · exact .inr ⟨s, near, far.mono (Nat.zero_le _)⟩

/-- A move makes a road exactly when it joins two sides. -/
theorem hasRoad_put (none : ¬HasRoad g w) (empty : w x = false) : HasRoad g (w.put x) ↔ Joins g w x := by
  refine ⟨fun ⟨v, token, joins⟩ => ?_, fun ⟨s, near, far⟩ => ⟨x, by simp, s, near.put x, far.put x⟩⟩
  rcases World.put_eq_true.1 token with rfl | token
  · obtain ⟨s, near, far⟩ := joins
    exact ⟨s, (near.of_put empty).elim id (·.1), (far.of_put empty).elim id (·.1)⟩
  · rcases joins.of_put empty with joins | through
    · exact (none ⟨v, token, joins⟩).elim
    · simpa [token, Joins] using through

/-- After a move at one gap of a crossing that has two, the other joins two sides. -/
theorem IsFirstGap.exists_joins (h : IsFirstGap g w s x) : ∃ v, Joins g (w.put x) v := by
  obtain ⟨near, u, cost, on, walk, le⟩ := h
  suffices ∀ {v cost}, Walk g w u v cost → cost ≤ 1 → Near g (w.put x) s 0 v → w.put x v = true →
      ∃ v, Joins g (w.put x) v from this walk le (near.put x) (by simp)
  intro v cost walk
  induction walk with
  | nil => exact fun _ near _ => ⟨u, s, near, .of_side on⟩
  | @step v _ _ before adj _ ih =>
    intro le near token
    have back := near.step_token token adj.symm before.has_last
    by_cases held : w v = true
    · exact ih (by omega) back (by simp [held])
    · exact ⟨v, s, back, Near.put ⟨u, _, on, before, by grind⟩ x⟩

/-- A full board has a road. -/
theorem hasRoad_of_full (has : g.Has v) (full : ∀ v, g.Has v → w v = true) : HasRoad g w := by
  have rows : 0 < g.rows := Nat.zero_lt_of_lt has.1
  have near (col : Nat) (lt : col < g.cols) : Near g w .left 0 (0, col) := by
    induction col with
    | zero => exact .of_side ⟨⟨rows, lt⟩, rfl⟩
    | succ col ih =>
      have before := ih (by omega)
      exact before.step_token (full _ before.has) (Lattice.adj_iff.2 (.inl (by simp [Adj]))) ⟨rows, lt⟩
  have last := near (g.cols - 1) (by have := has.2; omega)
  exact ⟨_, full _ last.has, .left, last, .of_side ⟨last.has, Nat.sub_self _⟩⟩

end Penult
