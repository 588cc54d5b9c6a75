import Penult.Chains.Bridge
import Penult.Tak.Walk

/-!
# From the rules of Tak to walks

A position is a penult in the sense of `Rules.lean` exactly when its world is one in the sense of `Walk.lean`.
Every chain contains a path, so Tak is the connection game with orthogonal neighbours.
-/

namespace Penult.Tak

open Rules

variable {m n : Nat} {p : Position m n} {c : Cell m n} {path : List (Cell m n)}

theorem isPath_cons :
    IsPath (c :: path) ↔ c ∉ path ∧ (∀ d, path.head? = some d → Adjacent c d) ∧ IsPath path := by
  simp only [IsPath, List.nodup_cons]
  refine ⟨fun ⟨nodup, adj⟩ => ⟨nodup.1, fun d head => ?_, nodup.2, fun i lt => adj (i + 1) (by simpa)⟩,
    fun ⟨new, head, nodup, adj⟩ => ⟨⟨new, nodup⟩, fun i lt => ?_⟩⟩
  · obtain ⟨rest, rfl⟩ := List.head?_eq_some_iff.1 head
    exact adj 0 (by simp)
  · cases i with
    | zero => exact head _ (by simp [List.head?_eq_getElem?])
    | succ i => exact adj i (by simpa using lt)

theorem isPath_of_append {start : List (Cell m n)} (h : IsPath (start ++ path)) : IsPath path := by
  induction start with
  | nil => exact h
  | cons _ _ ih => exact ih (isPath_cons.1 h).2.2

/-- A chain contains a path with the same ends: where it returns to a cell, we cut the loop out. -/
theorem exists_isPath {rest : List (Cell m n)} (h : Chains.IsSequence (Grid.mk m n) (c :: rest)) :
    ∃ path, IsPath (c :: path) ∧ c :: path ⊆ c :: rest ∧ (c :: path).getLast? = (c :: rest).getLast? := by
  induction rest generalizing c with
  | nil => exact ⟨[], by simp [IsPath], by simp, rfl⟩
  | cons d rest ih =>
    obtain ⟨adj, later⟩ := Chains.isSequence_cons.1 h
    obtain ⟨path, isPath, sub, last⟩ := ih later
    rw [List.getLast?_cons_cons, ← last]
    by_cases mem : c ∈ d :: path
    · obtain ⟨loop, tail, split⟩ := List.append_of_mem mem
      rw [split] at isPath sub ⊢
      exact ⟨tail, isPath_of_append isPath, fun _ mem => .tail _ (sub (List.mem_append_right _ mem)),
        by simp [List.getLast?_cons]⟩
    · exact ⟨d :: path, isPath_cons.2 ⟨mem, by rintro _ ⟨⟩; exact adj, isPath⟩, List.cons_subset_cons _ sub,
        List.getLast?_cons_cons⟩

/-- Tak ends when the connection game with orthogonal neighbours does. -/
theorem isTerminal_iff : IsTerminal p ↔ (connection m n .orthogonal).IsTerminal p := by
  refine or_congr ⟨?_, ?_⟩ (by simp [Game.IsMove, connection])
  · exact fun ⟨path, isPath, tokens, ends⟩ => ⟨path, ⟨isPath.2, ends⟩, tokens⟩
  · rintro ⟨_, ⟨chain, first, last, head, eq, ends⟩, tokens⟩
    obtain ⟨rest, rfl⟩ := List.head?_eq_some_iff.1 head
    obtain ⟨path, isPath, sub, same⟩ := exists_isPath chain
    exact ⟨_, isPath, fun _ mem => tokens _ (sub mem), first, last, rfl, same.trans eq, ends⟩

/-- The two games have the same penults. -/
theorem isPenult_iff_connection : Rules.IsPenult p ↔ (connection m n .orthogonal).IsPenult p := by
  simp [Rules.IsPenult, IsUlt, isTerminal_iff, Game.IsPenult, Game.IsUlt, Game.IsLegal, Game.IsMove,
    connection]

/-- A position is a penult exactly when it is safe, and each empty cell lies on a crossing with two gaps. -/
theorem isPenult_iff : Rules.IsPenult p ↔ IsPenult ⟨m, n⟩ p.world :=
  isPenult_iff_connection.trans <| (Chains.isPenult_iff (g := Grid.mk m n)).trans
    ⟨fun h => ⟨h, fun _ => p.has_of_world⟩, (·.toLattice)⟩

/-- A world that is a penult is that of a position that is one. -/
theorem IsPenult.exists_position {w : World} (h : IsPenult ⟨m, n⟩ w) :
    ∃ p : Position m n, Rules.IsPenult p ∧ p.world = w :=
  have eq := Position.world_ofWorld h.inside
  ⟨_, isPenult_iff.2 (eq.symm ▸ h), eq⟩

/-- Positions and worlds have the same spectrum. -/
theorem exists_isPenult_iff {k : Nat} :
    (∃ p : Position m n, Rules.IsPenult p ∧ p.tokens = k) ↔
      ∃ w, IsPenult ⟨m, n⟩ w ∧ Grid.tokens ⟨m, n⟩ w = k := by
  refine ⟨fun ⟨p, h, eq⟩ => ⟨_, isPenult_iff.1 h, p.tokens_world.trans eq⟩, fun ⟨w, h, eq⟩ => ?_⟩
  obtain ⟨p, penult, rfl⟩ := h.exists_position
  exact ⟨p, penult, p.tokens_world.symm.trans eq⟩

end Penult.Tak
