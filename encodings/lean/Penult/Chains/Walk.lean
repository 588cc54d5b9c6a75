import Penult.Chains.Lattice

/-!
# Connection games in terms of walks

The words are those of `encodings/tak-elimination-1.md`, with "adjacent" read as the game's neighbours.
-/

namespace Penult

variable (g : Lattice) (w : World)

/-- A walk on the board, with its *cost*: the number of its steps that start at an empty cell. -/
inductive Walk (u : Point) : Point → Nat → Prop
  | nil : g.Has u → Walk u u 0
  | step {v x : Point} {cost : Nat} :
    Walk u v cost → g.Adj v x → g.Has x → Walk u x (cost + if w v then 0 else 1)

/-- The set N_i(s): a walk of cost at most `i` leads from the side to the cell. -/
def Near (s : Side) (i : Nat) (v : Point) : Prop :=
  ∃ u cost, s.Has g u ∧ Walk g w u v cost ∧ cost ≤ i

/-- The cell is the first gap of a crossing from `s` that has two, if the position is safe. -/
def IsFirstGap (s : Side) (v : Point) : Prop := Near g w s 0 v ∧ Near g w s.opposite 1 v

/-- Every crossing has two gaps, and every empty cell lies on one that has no more. -/
structure Lattice.IsPenult : Prop where
  /-- The board has a cell. -/
  pos : 0 < g.rows ∧ 0 < g.cols
  /-- No crossing has fewer than two gaps. -/
  safe : ∀ s v, Near g w s 0 v → ¬Near g w s.opposite 0 v
  /-- Every move leaves a crossing with one gap. -/
  maximal : ∀ v, g.Has v → w v = false → ∃ s, IsFirstGap g w s v

variable {g w} {u v x : Point} {s : Side} {i j : Nat}

theorem Walk.has_last (h : Walk g w u v i) : g.Has v := by cases h <;> assumption

theorem Walk.has_first (h : Walk g w u v i) : g.Has u := by induction h <;> assumption

theorem Walk.trans (h : Walk g w u v i) (k : Walk g w v x j) : Walk g w u x (i + j) := by
  induction k with
  | nil => exact h
  | step _ adj has ih => exact Nat.add_assoc .. ▸ ih.step adj has

/-- Backwards, the last cell counts in place of the first. -/
theorem Walk.reverse (h : Walk g w u v i) :
    ∃ j, Walk g w v u j ∧ j + (if w u then 0 else 1) = i + if w v then 0 else 1 := by
  induction h with
  | nil has => exact ⟨0, .nil has, rfl⟩
  | step before adj has ih =>
    obtain ⟨j, back, cost⟩ := ih
    exact ⟨_, ((Walk.nil has).step adj.symm before.has_last).trans back, by omega⟩

theorem Near.has (h : Near g w s i v) : g.Has v := let ⟨_, _, _, walk, _⟩ := h; walk.has_last

theorem Near.of_side (h : s.Has g v) : Near g w s i v := ⟨v, 0, h, .nil h.1, Nat.zero_le _⟩

theorem Near.mono (h : Near g w s i v) (le : i ≤ j) : Near g w s j v :=
  let ⟨u, cost, on, walk, bound⟩ := h; ⟨u, cost, on, walk, Nat.le_trans bound le⟩

theorem Near.walk (h : Near g w s i u) (k : Walk g w u v j) : Near g w s (i + j) v :=
  let ⟨x, _, on, walk, _⟩ := h; ⟨x, _, on, walk.trans k, by omega⟩

theorem Near.step (h : Near g w s i u) (adj : g.Adj u v) (has : g.Has v) :
    Near g w s (i + if w u then 0 else 1) v := by
  simpa using h.walk ((Walk.nil h.has).step adj has)

/-- A cell that is near a side lies on it, or is one step from another that is near. -/
theorem Near.last_step (h : Near g w s i v) :
    s.Has g v ∨ ∃ u j, g.Adj u v ∧ Near g w s j u ∧ j + (if w u then 0 else 1) ≤ i := by
  obtain ⟨x, _, on, walk, le⟩ := h
  cases walk with
  | nil => exact .inl on
  | step before adj _ => exact .inr ⟨_, _, adj, ⟨x, _, on, before, Nat.le_refl _⟩, le⟩

/-- Every crossing through a cell has two gaps, counting that cell. -/
theorem Lattice.IsPenult.two_le (h : g.IsPenult w) (near : Near g w s i v) (far : Near g w s.opposite j v) :
    2 ≤ i + j + if w v then 0 else 1 := by
  have key : ∀ {s : Side} {x v cost}, s.Has g x → Walk g w x v cost → cost ≤ 1 → Near g w s.opposite 0 v →
      cost = 0 ∨ w v = true → False := by
    intro s x v cost on walk
    induction walk with
    | nil => exact fun _ far _ => h.safe _ _ (.of_side on) far
    | @step u v cost before adj has ih =>
      intro le far rest
      rcases rest with zero | token
      · exact h.safe s v ⟨x, _, on, before.step adj has, by omega⟩ far
      · refine ih (by omega) (by simpa [token] using far.step adj.symm before.has_last) ?_
        grind
  refine Nat.le_of_not_lt fun lt => ?_
  rcases (by omega : j = 0 ∨ i = 0) with rfl | rfl
  · obtain ⟨x, cost, on, walk, le⟩ := near
    exact key on walk (by omega) far (by grind)
  · obtain ⟨x, cost, on, walk, le⟩ := far
    exact key on walk (by omega) (by simpa using near) (by grind)

/-- A walk that costs nothing cannot leave an empty cell. -/
theorem Walk.eq_of_empty (h : Walk g w u v i) (free : i = 0) (empty : w u = false) : u = v := by
  induction h with
  | nil => rfl
  | step _ _ _ ih =>
    cases ih (by omega)
    simp [empty] at free

end Penult
