import Penult.AllBoards.Sums
import Penult.AllBoards.Walks

/-!
# The most tokens

Each row of a penult has two empty cells, and the dense penult of `docs/constructions.md` has no more.
-/

namespace Penult.AllBoards

open Tak

variable {g : Grid} {w : World} {n : Nat}

/-- Each row is a crossing, so it has two empty cells. -/
theorem row_add_two_le (h : IsPenult g w) {r : Nat} (has : r < g.rows) :
    (sumTo g.cols fun c => (w (r, c)).toNat) + 2 ≤ g.cols := by
  have cost : ∀ v, (if w v then 0 else 1) + (w v).toNat = 1 := fun v => by cases w v <;> rfl
  have walk : ∀ k < g.cols, ∃ i, Near g w .left i (r, k) ∧ i + (sumTo k fun c => (w (r, c)).toNat) = k := by
    intro k lt
    induction k with
    | zero => exact ⟨0, .of_side ⟨⟨has, lt⟩, rfl⟩, rfl⟩
    | succ k ih =>
      obtain ⟨i, near, sum⟩ := ih (by omega)
      have := cost (r, k)
      exact ⟨_, near.step (.inl ⟨rfl, .inl rfl⟩) ⟨has, lt⟩, by rw [sumTo]; omega⟩
  obtain ⟨k, cols⟩ : ∃ k, g.cols = k + 1 := Nat.exists_eq_add_one.2 h.pos.2
  obtain ⟨i, near, sum⟩ := walk k (by omega)
  have := h.two_le near (near_right_of_tokens near.has (by omega))
  have := cost (r, k)
  rw [cols, sumTo]
  omega

/-- A penult on any rectangle has two empty cells for each row. -/
theorem tokens_le (h : IsPenult g w) : g.tokens w ≤ g.rows * (g.cols - 2) := by
  rw [tokens_eq_sumTo, ← sumTo_const]
  exact sumTo_le_sumTo fun r has => Nat.le_sub_of_add_le (row_add_two_le h has)

/-- All tokens but for the two diagonals beside the antidiagonal, and its two ends. -/
def dense (n : Nat) : World := fun v => v.1 < n ∧ v.2 < n ∧ v.2 ≠ n - 2 - v.1 ∧ v.2 + 1 ≠ n - (v.1 - 1)

private theorem dense_iff {r c : Nat} :
    dense n (r, c) = true ↔ r < n ∧ c < n ∧ c ≠ n - 2 - r ∧ c + 1 ≠ n - (r - 1) := decide_eq_true_iff

/-- The tokens that touch a side stay in their half of the board. -/
private theorem half_of_near {s : Side} {v : Point} (h : Near (Grid.mk n n) (dense n) s 0 v) :
    s.dist ⟨n, n⟩ v = 0 ∨ match s with | .top | .left => v.1 + v.2 + 2 ≤ n | _ => n ≤ v.1 + v.2 := by
  refine h.induction_zero (fun _ on => .inl on.2) (P := fun v => s.dist ⟨n, n⟩ v = 0 ∨
    match s with | .top | .left => v.1 + v.2 + 2 ≤ n | _ => n ≤ v.1 + v.2) ?_
  rintro ⟨r, c⟩ ⟨r', c'⟩ - token adj - half
  have close : r + c ≤ r' + c' + 1 ∧ r' + c' ≤ r + c + 1 := by simp only [Lattice.Adj, Adj] at adj; omega
  have token : r < n ∧ c < n ∧ (r + c + 3 ≤ n ∨ r + c + 1 = n ∧ 0 < r ∧ 0 < c ∨ n < r + c) := by
    rw [dense_iff] at token
    clear adj half close
    omega
  clear adj
  refine .inr ?_
  cases s <;> simp only [Side.dist] at half ⊢ <;> omega

theorem isPenult_dense (two : 2 ≤ n) : IsPenult ⟨n, n⟩ (dense n) where
  pos := ⟨Nat.zero_lt_of_lt two, Nat.zero_lt_of_lt two⟩
  inside _ token := ⟨(dense_iff.1 token).1, (dense_iff.1 token).2.1⟩
  safe s v near far := by
    have has : v.1 < n ∧ v.2 < n := near.has
    have near := half_of_near near
    have far := half_of_near far
    cases s <;> simp only [Side.dist, Side.opposite] at near far <;> omega
  maximal := by
    rintro ⟨r, c⟩ ⟨(row : r < n), (col : c < n)⟩ empty
    obtain ⟨a, b, lt, has, token⟩ : ∃ a b, a < b ∧ b < n ∧ ∀ x < n, dense n (r, x) = true ↔ x ≠ a ∧ x ≠ b :=
      ⟨n - 2 - r, n - (r - 1) - 1, by omega, by omega, fun x _ => by rw [dense_iff]; omega⟩
    have left : Near (Grid.mk n n) (dense n) .left 0 (r, a) :=
      near_left_of_tokens ⟨row, Nat.lt_trans lt has⟩ fun x _ => (token x (by omega)).2 (by omega)
    have right : Near (Grid.mk n n) (dense n) .right 0 (r, b) :=
      near_right_of_tokens ⟨row, has⟩ fun x _ has => (token x has).2 (by omega)
    have gap := mt (token c col).2 (by simp [empty])
    obtain rfl | rfl : c = a ∨ c = b := by omega
    · refine ⟨.left, left, (right.step_any (v := (r, b - 1)) (.inl ⟨rfl, .inr ?_⟩) ⟨row, ?_⟩).along_row col
        fun x _ => (token x ?_).2 ?_⟩ <;> (try dsimp only) <;> omega
    · refine ⟨.right, right, (left.step_any (v := (r, a + 1)) (.inl ⟨rfl, .inl rfl⟩) ⟨row, ?_⟩).along_row col
        fun x _ => (token x ?_).2 ?_⟩ <;> (try dsimp only) <;> omega

theorem tokens_dense (two : 2 ≤ n) : Grid.tokens ⟨n, n⟩ (dense n) = n * (n - 2) := by
  rw [tokens_eq_sumTo, ← sumTo_const]
  refine sumTo_congr fun r (row : r < n) => ?_
  obtain ⟨a, b, lt, has, token⟩ : ∃ a b, a < b ∧ b < n ∧ ∀ x < n, dense n (r, x) = true ↔ x ≠ a ∧ x ≠ b :=
    ⟨n - 2 - r, n - (r - 1) - 1, by omega, by omega, fun x _ => by rw [dense_iff]; omega⟩
  have count : ∀ k ≤ n, (sumTo k fun c => (dense n (r, c)).toNat) + min 1 (k - a) + min 1 (k - b) = k := by
    intro k le
    induction k with
    | zero => simp [sumTo]
    | succ k ih =>
      have := ih (by omega)
      have := token k le
      rw [sumTo]
      cases eq : dense n (r, k) <;> simp [eq] at this ⊢ <;> omega
  have := count n (Nat.le_refl _)
  dsimp only
  omega

end Penult.AllBoards
