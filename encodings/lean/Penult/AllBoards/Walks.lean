import Penult.Chains.Moves
import Penult.Tak.Walk

/-!
# Walks on boards of any size

These lemmas find cells of the sets `Near` along straight lines of tokens, and in a copy of a smaller board.
-/

namespace Penult.Tak

variable {g : Grid} {w : World} {s : Side} {i : Nat} {u v : Point}

/-- The conditions for a penult, for the crossings that start at one of `sides`. -/
structure IsTight (g : Grid) (w : World) (sides : List Side) : Prop where
  /-- No token lies off the board. -/
  inside : ∀ v, w v = true → g.Has v
  /-- No such crossing has fewer than two gaps. -/
  safe : ∀ s ∈ sides, ∀ v, Near g w s 0 v → ¬Near g w s.opposite 0 v
  /-- Every empty cell is the first gap of one that has two. -/
  maximal : ∀ v, g.Has v → w v = false → ∃ s ∈ sides, IsFirstGap g w s v

theorem IsTight.isPenult (h : IsTight g w Side.all) (pos : 0 < g.rows ∧ 0 < g.cols) : IsPenult g w :=
  ⟨⟨pos, fun s => h.safe s s.mem_all, fun v has empty => (h.maximal v has empty).imp fun _ => And.right⟩,
    h.inside⟩

theorem _root_.Penult.Near.step_any (h : Near g w s i u) (adj : Adj u v) (has : g.Has v) :
    Near g w s (i + 1) v :=
  (h.step adj has).mono (by split <;> omega)

/-- Induction from `a` to `b`, upwards or downwards. -/
private theorem between {P : Nat → Prop} {a b : Nat} (start : P a)
    (up : ∀ c, a ≤ c → c < b → P c → P (c + 1)) (down : ∀ c, b ≤ c → c < a → P (c + 1) → P c) : P b := by
  have rise : ∀ k, a + k ≤ b → P (a + k) := fun k => by
    induction k with
    | zero => exact fun _ => start
    | succ k ih => exact fun le => up (a + k) (by omega) le (ih (by omega))
  have fall : ∀ k c, c + k = a → b ≤ c → P c := fun k => by
    induction k with
    | zero => exact fun c eq _ => (show a = c from eq.symm) ▸ start
    | succ k ih => exact fun c eq le => down c le (by omega) (ih _ (by omega) (by omega))
  rcases Nat.le_total a b with le | le
  · obtain ⟨k, rfl⟩ := Nat.exists_eq_add_of_le le
    exact rise k (Nat.le_refl _)
  · exact fall (a - b) b (by omega) (Nat.le_refl _)

/-- A walk runs along tokens in a row for free. -/
theorem _root_.Penult.Near.along_row {r a b : Nat} (h : Near g w s i (r, a)) (has : b < g.cols)
    (tokens : ∀ c, a ≤ c ∧ c < b ∨ b < c ∧ c ≤ a → w (r, c) = true) : Near g w s i (r, b) :=
  between (P := fun c => Near g w s i (r, c)) h
    (fun c le lt near => near.step_token (tokens c (.inl ⟨le, lt⟩)) (.inl ⟨rfl, .inl rfl⟩)
      ⟨h.has.1, Nat.lt_of_le_of_lt lt has⟩)
    (fun _ le lt near => near.step_token (tokens _ (by omega)) (.inl ⟨rfl, .inr rfl⟩)
      ⟨h.has.1, Nat.lt_trans lt h.has.2⟩)

/-- A walk runs along tokens in a column for free. -/
theorem _root_.Penult.Near.along_col {c a b : Nat} (h : Near g w s i (a, c)) (has : b < g.rows)
    (tokens : ∀ r, a ≤ r ∧ r < b ∨ b < r ∧ r ≤ a → w (r, c) = true) : Near g w s i (b, c) :=
  between (P := fun r => Near g w s i (r, c)) h
    (fun r le lt near => near.step_token (tokens r (.inl ⟨le, lt⟩)) (.inr ⟨rfl, .inl rfl⟩)
      ⟨Nat.lt_of_le_of_lt lt has, h.has.2⟩)
    (fun _ le lt near => near.step_token (tokens _ (by omega)) (.inr ⟨rfl, .inr rfl⟩)
      ⟨Nat.lt_trans lt h.has.1, h.has.2⟩)

/-- A cell with only tokens to its left is near the left. -/
theorem near_left_of_tokens {r c : Nat} (has : g.Has (r, c)) (tokens : ∀ x < c, w (r, x) = true) :
    Near g w .left 0 (r, c) :=
  (Near.of_side (v := (r, 0)) ⟨⟨has.1, Nat.zero_lt_of_lt has.2⟩, rfl⟩).along_row has.2
    fun x _ => tokens x (by omega)

/-- A cell with only tokens to its right is near the right. -/
theorem near_right_of_tokens {r c : Nat} (has : g.Has (r, c))
    (tokens : ∀ x, c < x → x < g.cols → w (r, x) = true) : Near g w .right 0 (r, c) :=
  have lt : c < g.cols := has.2
  (Near.of_side (s := .right) (v := (r, g.cols - 1))
    ⟨⟨has.1, show g.cols - 1 < g.cols by omega⟩, Nat.sub_self _⟩).along_row lt
    fun x _ => tokens x (by omega) (by omega)

/-- A copy of a board inside another carries its walks along. -/
theorem _root_.Penult.Near.map {g' : Grid} {w' : World} {s' : Side} (f : Point → Point) (h : Near g w s i v)
    (copy : ∀ v, g.Has v → g'.Has (f v) ∧ w' (f v) = w v) (adj : ∀ u v, Adj u v → Adj (f u) (f v))
    (side : ∀ v, s.Has g v → Near g' w' s' 0 (f v)) : Near g' w' s' i (f v) := by
  obtain ⟨x, cost, on, walk, le⟩ := h
  refine Near.mono ?_ le
  clear le
  induction walk with
  | nil => exact side _ on
  | step before next has ih => exact (copy _ before.has_last).2 ▸ ih.step (adj _ _ next) (copy _ has).1

end Penult.Tak
