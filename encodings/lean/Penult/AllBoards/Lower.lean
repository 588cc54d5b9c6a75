import Penult.Chains.Moves
import Penult.Tak.Walk

/-!
# A lower bound for every board

Each empty interior cell is next to an anchored token. Grow the anchored groups from the border, and let a
token *claim* the interior neighbours that are reached after it. It claims at most three, since it lies on
the border or was itself reached from a neighbour. Any other token claims its own cell. Every interior cell
is claimed, so there are at most three for each token.
-/

namespace Penult.AllBoards

open Tak

variable (g : Grid) (w : World)

/-- At most `k` steps, each from a token, lead from the border to the cell. -/
def IsWithin : (k : Nat) → Point → Prop
  | 0, v => ∃ s : Side, s.Has g v
  | k + 1, v => IsWithin k v ∨ ∃ u, IsWithin k u ∧ w u = true ∧ Adj u v

/-- The first cell is reached before the second. -/
def IsBefore (u v : Point) : Prop := ∃ k, IsWithin g w k u ∧ ¬IsWithin g w k v

open Classical in
/-- The cells that a token claims. -/
noncomputable def claims (u : Point) : List Point :=
  if ∃ k, IsWithin g w k u then (g.neighbours u).filter (IsBefore g w u ·) else [u]

variable {g w} {u v : Point} {j k : Nat}

theorem IsWithin.mono (h : IsWithin g w j v) (le : j ≤ k) : IsWithin g w k v := by
  induction le with
  | refl => exact h
  | step _ ih => exact .inl ih

theorem exists_isWithin {s : Side} (near : Near g w s 0 v) : ∃ k, IsWithin g w k v :=
  near.induction_zero (P := fun v => ∃ k, IsWithin g w k v) (fun _ on => ⟨0, s, on⟩)
    fun u _ _ token adj _ ⟨k, within⟩ => ⟨k + 1, .inr ⟨u, within, token, adj⟩⟩

/-- A cell that is reached lies on the border, or is next to a token that is reached before it. -/
theorem IsWithin.exists_before (h : IsWithin g w k v) :
    (∃ s : Side, s.Has g v) ∨ ∃ u, w u = true ∧ Adj u v ∧ IsBefore g w u v := by
  induction k with
  | zero => exact .inl h
  | succ k ih =>
    by_cases sooner : IsWithin g w k v
    · exact ih sooner
    · obtain ⟨u, within, token, adj⟩ := h.resolve_left sooner
      exact .inr ⟨u, token, adj, k, within, sooner⟩

theorem IsBefore.asymm (h : IsBefore g w u v) : ¬IsBefore g w v u := fun ⟨k, first, second⟩ =>
  have ⟨j, within, beyond⟩ := h
  (Nat.le_total j k).elim (fun le => second (within.mono le)) fun le => beyond (first.mono le)

theorem length_claims_le (inside : ∀ v, w v = true → g.Has v) (u : Point) : (claims g w u).length ≤ 3 := by
  unfold claims
  split
  case isFalse => exact Nat.le_add_left 1 2
  case isTrue reached =>
    obtain ⟨k, within⟩ := reached
    refine Nat.le_of_lt_succ ?_
    rcases within.exists_before with ⟨s, has, dist⟩ | ⟨x, token, adj, before⟩
    · refine Nat.lt_of_le_of_lt (List.length_filter_le ..) (List.length_filter_lt_length_iff_exists.2 ?_)
      simp only [List.mem_cons, List.not_mem_nil, or_false, exists_eq_or_imp, exists_eq_left]
      cases s <;> simp only [Side.dist] at dist
      · exact .inl (by simp [Adj, dist])
      · exact .inr (.inr (.inr fun h => by have := (of_decide_eq_true h).1.1; omega))
      · exact .inr (.inl (by simp [Adj, dist]))
      · exact .inr (.inr (.inl fun h => by have := (of_decide_eq_true h).1.2; omega))
    · exact Nat.lt_of_lt_of_le (List.length_filter_lt_length_iff_exists.2
        ⟨x, Grid.mem_neighbours.2 ⟨inside x token, adj.symm⟩, by simpa using before.asymm⟩)
        (List.length_filter_le ..)

theorem exists_mem_claims (h : IsPenult g w) (has : g.Has v) (interior : ∀ s : Side, ¬s.Has g v) :
    ∃ u, w u = true ∧ v ∈ claims g w u := by
  by_cases reached : ∃ k, IsWithin g w k v
  · obtain ⟨k, within⟩ := reached
    obtain ⟨u, token, adj, before⟩ := within.exists_before.resolve_left fun ⟨s, on⟩ => interior s on
    exact ⟨u, token, by rw [claims, if_pos (before.imp fun _ => And.left)]; simp [has, adj, before]⟩
  · refine ⟨v, Bool.of_not_eq_false fun empty => ?_, by simp [claims, reached]⟩
    obtain ⟨s, near, -⟩ := h.maximal v has empty
    exact reached (exists_isWithin near)

private theorem length_flatMap_le {α β : Type} {f : α → List β} (h : ∀ a, (f a).length ≤ k) (l : List α) :
    (l.flatMap f).length ≤ k * l.length := by
  induction l with
  | nil => exact Nat.le_refl _
  | cons a l ih =>
    have := h a
    rw [List.flatMap_cons, List.length_append, List.length_cons, Nat.mul_succ]
    omega

/-- A penult on any rectangle has a token for every three interior cells. -/
theorem le_three_mul_tokens (h : IsPenult g w) : (g.rows - 2) * (g.cols - 2) ≤ 3 * g.tokens w := by
  let inner : Grid := ⟨g.rows - 2, g.cols - 2⟩
  have nodup : (inner.cells.map fun v => (v.1 + 1, v.2 + 1)).Nodup :=
    List.pairwise_map.2 (inner.nodup_cells.imp (mt (by simp [Prod.ext_iff])))
  have covered : (inner.cells.map fun v => (v.1 + 1, v.2 + 1)) ⊆ (g.cells.filter w).flatMap (claims g w) := by
    refine List.forall_mem_map.2 fun v mem => ?_
    have has : v.1 < g.rows - 2 ∧ v.2 < g.cols - 2 := Grid.mem_cells.1 mem
    obtain ⟨u, token, mem⟩ := exists_mem_claims h (v := (v.1 + 1, v.2 + 1))
      (by simp only [Grid.Has]; omega)
      fun s ⟨_, dist⟩ => by cases s <;> simp only [Side.dist] at dist <;> omega
    exact List.mem_flatMap.2 ⟨u, List.mem_filter.2 ⟨Grid.mem_cells.2 (h.inside u token), token⟩, mem⟩
  have := Nat.le_trans (nodup.length_le_of_subset covered) (length_flatMap_le (length_claims_le h.inside) _)
  rw [List.length_map, ← List.countP_eq_length_filter] at this
  refine Nat.le_trans (Nat.le_of_eq ?_) this
  simp [Grid.cells, inner, List.map_const']

end Penult.AllBoards
