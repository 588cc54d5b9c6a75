import Penult.Tak.EulerBorder

/-!
# A group of a penult encloses nothing

The board without one group of tokens is connected. This is the form of Lemma 1 of `encodings/tak-lemmas.md`
that Euler's formula needs. It speaks of no ring or arch, and so needs no theorem on curves in the plane.
-/

namespace Penult.Tak

open Classical in
/-- The group of the token `t`. -/
noncomputable def groupOf (g : Grid) (w : World) (t : Point) : World := fun v => w v = true ∧ Walk g w t v 0

variable {g : Grid} {w : World} {t u v : Point} {s : Side} {i : Nat}

theorem groupOf_iff : groupOf g w t v = true ↔ w v = true ∧ Walk g w t v 0 := by simp [groupOf]

theorem has_of_groupOf (v : Point) (h : groupOf g w t v = true) : g.Has v := (groupOf_iff.1 h).2.has_last

theorem groupOf_step (h : groupOf g w t u = true) (adj : Adj u v) (has : g.Has v) (token : w v = true) :
    groupOf g w t v = true := by
  rw [groupOf_iff] at *
  exact ⟨token, by simpa [h.1] using h.2.step adj has⟩

/-- Whatever spreads within a group spreads from its token to all of it. -/
theorem groupOf_induction {P : Point → Prop} (start : P t)
    (step : ∀ u v, groupOf g w t u = true → groupOf g w t v = true → Adj u v → P u → P v)
    (h : groupOf g w t v = true) : P v := by
  obtain ⟨token, walk⟩ := groupOf_iff.1 h
  clear h
  generalize zero : 0 = cost at walk
  induction walk with
  | nil => exact start
  | @step u v cost before adj has ih =>
    obtain ⟨rfl, last⟩ : 0 = cost ∧ w u = true := by grind
    have mem := groupOf_iff.2 ⟨last, before⟩
    exact step u v mem (groupOf_step mem adj has token) adj (ih last rfl)

theorem isConnected_groupOf : IsConnected (groupOf g w t) := fun P step _ _ first last =>
  have key {v} : groupOf g w t v = true → (P t ↔ P v) :=
    groupOf_induction (P := fun v => P t ↔ P v) .rfl
      fun u v p q adj ih => ih.trans ⟨step u v p q adj, step v u q p adj.symm⟩
  ((key first).symm.trans (key last)).1

/-- All tokens of a group are equally near to a side. -/
theorem _root_.Penult.Near.of_groupOf (near : Near g w s i u) (first : groupOf g w t u = true)
    (last : groupOf g w t v = true) : Near g w s i v :=
  isConnected_groupOf (Near g w s i)
    (fun _ v p q adj near => by simpa [(groupOf_iff.1 p).1] using near.step adj (has_of_groupOf v q))
    u v first last near

/-- The group of a token that tokens join to a side has a cell of that side. -/
theorem _root_.Penult.Near.exists_groupOf (near : Near g w s 0 t) (token : w t = true) :
    ∃ u, s.Has g u ∧ groupOf g w t u = true := by
  obtain ⟨u, cost, on, walk, le⟩ := near
  obtain rfl : cost = 0 := by omega
  obtain ⟨j, back, same⟩ := walk.reverse
  obtain ⟨rfl, first⟩ : j = 0 ∧ w u = true := by grind
  exact ⟨u, on, groupOf_iff.2 ⟨first, back⟩⟩

/-- No group touches opposite sides. -/
theorem IsPenult.groupOf_opposite (h : IsPenult g w) (s : Side) (first : groupOf g w t u = true)
    (last : groupOf g w t v = true) (on : s.dist g u = 0) : s.opposite.dist g v ≠ 0 := fun off =>
  h.safe s v ((Near.of_side ⟨has_of_groupOf u first, on⟩).of_groupOf first last)
    (.of_side ⟨has_of_groupOf v last, off⟩)

/-- Of two opposite sides, a group misses one. -/
theorem IsPenult.groupOf_misses (h : IsPenult g w) (t : Point) (s : Side) :
    (∀ v, groupOf g w t v = true → s.dist g v ≠ 0) ∨ ∀ v, groupOf g w t v = true → s.opposite.dist g v ≠ 0 :=
  Classical.or_iff_not_imp_right.2 fun none _ first on =>
    none fun _ last => h.groupOf_opposite s first last on

private theorem along_line (Q : Nat → Prop) {n i j : Nat} (step : ∀ i, i + 1 < n → (Q i ↔ Q (i + 1)))
    (first : i < n) (last : j < n) : Q i ↔ Q j := by
  have key i : i < n → (Q 0 ↔ Q i) := by
    induction i with
    | zero => exact fun _ => .rfl
    | succ i ih => exact fun lt => (ih (by omega)).trans (step i lt)
  exact (key i first).symm.trans (key j last)

/-- A group misses a whole row and a whole column. -/
theorem IsPenult.exists_free_lines (h : IsPenult g w) (t : Point) :
    ∃ r c, g.Has (r, c) ∧ ∀ v, groupOf g w t v = true → v.1 ≠ r ∧ v.2 ≠ c := by
  have pos : 0 < g.rows ∧ 0 < g.cols := h.pos
  obtain ⟨r, lt, row⟩ : ∃ r < g.rows, ∀ v, groupOf g w t v = true → v.1 ≠ r := by
    rcases h.groupOf_misses t .top with miss | miss
    · exact ⟨0, pos.1, miss⟩
    · exact ⟨g.rows - 1, by omega, fun v mem eq => miss v mem (by simp [Side.opposite, Side.dist, eq])⟩
  obtain ⟨c, lt', col⟩ : ∃ c < g.cols, ∀ v, groupOf g w t v = true → v.2 ≠ c := by
    rcases h.groupOf_misses t .left with miss | miss
    · exact ⟨0, pos.2, miss⟩
    · exact ⟨g.cols - 1, by omega, fun v mem eq => miss v mem (by simp [Side.opposite, Side.dist, eq])⟩
  exact ⟨r, c, ⟨lt, lt'⟩, fun v mem => ⟨row v mem, col v mem⟩⟩

/-- The board without one group is connected. A crossing with two gaps through an empty cell cannot meet the
group on both sides of that cell, so one half of it leads to a side that the group misses. -/
theorem IsPenult.isConnected_without (h : IsPenult g w) (t : Point) :
    IsConnected (without g (groupOf g w t)) := by
  intro P spreads
  let K v := groupOf g w t v = true
  have rest {v} : without g (groupOf g w t) v = true ↔ g.Has v ∧ ¬K v := by simp [without, K]
  have step {u v} (p : g.Has u ∧ ¬K u) (q : g.Has v ∧ ¬K v) (adj : Adj u v) : P u ↔ P v :=
    ⟨spreads u v (rest.2 p) (rest.2 q) adj, spreads v u (rest.2 q) (rest.2 p) adj.symm⟩
  obtain ⟨r, c, has, free⟩ := h.exists_free_lines t
  have row {i j k} (p : g.Has (i, j)) (lt : k < g.cols) (miss : ∀ j, ¬K (i, j)) : P (i, j) ↔ P (i, k) :=
    along_line (fun j => P (i, j))
      (fun j lt => step ⟨⟨p.1, by omega⟩, miss _⟩ ⟨⟨p.1, lt⟩, miss _⟩ (by simp [Adj])) p.2 lt
  have col {i j k} (p : g.Has (i, j)) (lt : k < g.rows) (miss : ∀ i, ¬K (i, j)) : P (i, j) ↔ P (k, j) :=
    along_line (fun i => P (i, j))
      (fun i lt => step ⟨⟨by omega, p.2⟩, miss _⟩ ⟨⟨lt, p.2⟩, miss _⟩ (by simp [Adj])) p.1 lt
  have freeRow {j} (lt : j < g.cols) : P (r, j) ↔ P (r, c) :=
    row ⟨has.1, lt⟩ has.2 fun _ mem => (free _ mem).1 rfl
  have freeCol {i} (lt : i < g.rows) : P (i, c) ↔ P (r, c) :=
    col ⟨lt, has.2⟩ has.1 fun _ mem => (free _ mem).2 rfl
  have side {s : Side} {v} (on : s.Has g v) (miss : ∀ x, K x → ¬s.Has g x) : P v ↔ P (r, c) := by
    have off x (same : s.dist g x = s.dist g v) : ¬K x := fun mem =>
      miss x mem ⟨has_of_groupOf x mem, same.trans on.2⟩
    cases s
    case top | bottom => exact (row on.1 has.2 fun _ => off _ rfl).trans (freeCol on.1.1)
    case left | right => exact (col on.1 has.1 fun _ => off _ rfl).trans (freeRow on.1.2)
  have half {s i v} (near : Near g w s i v) (miss : ∀ x, K x → ¬Near g w s i x) : P v ↔ P (r, c) := by
    obtain ⟨u, cost, on, walk, le⟩ := near
    induction walk with
    | nil => exact side on fun x mem on => miss x mem (.of_side on)
    | step before adj has ih =>
      exact (step ⟨has, fun mem => miss _ mem ⟨u, _, on, before.step adj has, le⟩⟩
        ⟨before.has_last, fun mem => miss _ mem ⟨u, _, on, before, by omega⟩⟩ adj.symm).trans (ih (by omega))
  have empty {v} (has : g.Has v) (gap : w v = false) : P v ↔ P (r, c) := by
    obtain ⟨s, near, far⟩ := h.maximal v has gap
    by_cases meets : ∃ x, K x ∧ Near g w s 0 x
    · obtain ⟨x, first, touches⟩ := meets
      refine half far fun y last far => ?_
      simpa [(groupOf_iff.1 last).1] using h.two_le (touches.of_groupOf first last) far
    · exact half near fun x mem near => meets ⟨x, mem, near⟩
  -- A cell that is cut off is a token of another group, so its neighbours are cut off as well.
  let Cut v := ¬K v ∧ ¬(P v ↔ P (r, c))
  have cut {u v} (p : g.Has u) (q : g.Has v) (adj : Adj u v) : Cut u → Cut v := fun ⟨out, differs⟩ =>
    have token : w u = true := Bool.of_not_eq_false fun gap => differs (empty p gap)
    have next : ¬K v := fun mem => out (groupOf_step mem adj.symm p token)
    ⟨next, fun same => differs ((step ⟨p, out⟩ ⟨q, next⟩ adj).trans same)⟩
  have all {v} (p : g.Has v ∧ ¬K v) : P v ↔ P (r, c) := Classical.byContradiction fun differs => by
    refine ((along_line (fun i => Cut (i, v.2)) (fun i lt => ?_) p.1.1 has.1).1 ⟨p.2, differs⟩).2
      (freeRow p.1.2)
    have upper : g.Has (i, v.2) := ⟨Nat.lt_of_succ_lt lt, p.1.2⟩
    exact ⟨cut upper ⟨lt, p.1.2⟩ (by simp [Adj]), cut ⟨lt, p.1.2⟩ upper (by simp [Adj])⟩
  exact fun u v p q => ((all (rest.1 p)).trans (all (rest.1 q)).symm).1

end Penult.Tak
