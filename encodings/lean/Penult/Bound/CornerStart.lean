import Penult.Bound.CornerParting

/-!
# The starts and the directions near a corner

These are the lists that `src/kernel/bound/formula/corner.rs` runs through. They have every shallow group and
every pair of directions with which two crossings can part.
-/

namespace Penult.Bound.Corner

open Tak

variable {g : Grid} {w : World} {s f : Side} {v : Point} {α : Type}

/-- The patch of the 7×7 window in the top left corner. -/
def patch : Grid := ⟨8, 8⟩

/-- The sublists of one length, in lexicographic order. -/
def combinations : List α → Nat → List (List α)
  | _, 0 => [[]]
  | [], _ + 1 => []
  | a :: rest, k + 1 => (combinations rest k).map (a :: ·) ++ combinations rest (k + 1)

theorem mem_combinations {part items : List α} (h : part.Sublist items) :
    part ∈ combinations items part.length := by
  induction h with
  | slnil => exact .head _
  | @cons part _ _ _ ih => cases part <;> simp_all [combinations]
  | cons_cons _ _ ih => simp [combinations, ih]

/-- The cell at this depth from the top or the left, and so far along that side. -/
def cell (s : Side) (depth along : Nat) : Point := if s = .top then (depth, along) else (along, depth)

/-- The 2×2 block in the second and third lines that starts so far along. -/
def block (s : Side) (first : Nat) : List Point :=
  [cell s 1 first, cell s 1 (first + 1), cell s 2 first, cell s 2 (first + 1)]

/-- The shallow groups that have `v` and the cell behind a leak. -/
def groups (s : Side) (along : Nat) (v : Point) : List (List Point) :=
  (([along - 1, along].filter (2 ≤ ·)).flatMap fun first =>
    (List.range 5).flatMap (combinations (block s first))).filter fun group =>
      v ∈ group ∧ cell s 1 along ∈ group ∧ ∀ u ∈ group, ∀ x ∈ group, x = u ∨ ∃ y ∈ group, Adj y u

/-- The cells of the patch that are next to a group, and not in it. -/
def beside (group : List Point) : List Point := (group.flatMap patch.neighbours).filter (· ∉ group)

/-- The cells are a loose group, which has `v`. -/
def IsGroup (g : Grid) (w : World) (v : Point) (group : List Point) : Prop :=
  ¬IsAnchored g w v ∧ (∀ u ∈ group, w u = true) ∧ ∀ u ∈ beside group, ¬w u = true

/-- A start that is at most four steps from the corner is one of those that are listed. -/
theorem exists_along (h : IsPenult g w) (sides : s = .top ∧ f = .left ∨ s = .left ∧ f = .top)
    (start : IsInStart g w s v) (close : f.dist g v ≤ 4) :
    ∃ along ∈ List.range' 1 5, IsLeak g w s (cell s 0 along) ∧
      (v = cell s 0 along ∨ ∃ group ∈ groups s along v, IsGroup g w v group) := by
  classical
  have flank : f ∈ s.flanks := by rcases sides with ⟨rfl, rfl⟩ | ⟨rfl, rfl⟩ <;> decide
  have coords {u d a} : u = cell s d a ↔ s.dist g u = d ∧ f.dist g u = a := by
    rcases sides with ⟨rfl, rfl⟩ | ⟨rfl, rfl⟩ <;> simp [cell, Side.dist, Prod.ext_iff, and_comm]
  obtain ⟨leak, isLeak, inner, first⟩ := start
  have on := isLeak.1.2
  have eq : leak = cell s 0 (f.dist g leak) := coords.2 ⟨on, rfl⟩
  replace inner := inner f flank
  rcases first with rfl | ⟨shallow, u, walk, token, adj⟩
  · exact ⟨_, List.mem_range'_1.2 (by omega), eq ▸ isLeak, .inl eq⟩
  let Member x := Walk g w v x 0 ∧ w x = true
  have self : Member v := ⟨.nil walk.has_first, shallow.token⟩
  have narrow {x y} (one : Member x) (two : Member y) := shallow.narrow x y one.1 one.2 two.1 two.2 f flank
  have within {x} (mem : Member x) : 1 ≤ s.dist g x ∧ s.dist g x ≤ 2 ∧ 2 ≤ f.dist g x :=
    let ⟨one, two, away⟩ := shallow.within x mem.1 mem.2; ⟨one, two, away f flank⟩
  have memU : Member u := ⟨walk, token⟩
  have behind : s.dist g u = 1 ∧ f.dist g u = f.dist g leak := by
    have := (within memU).1
    clear narrow within coords
    rcases sides with ⟨rfl, rfl⟩ | ⟨rfl, rfl⟩ <;> simp only [Side.dist, Adj] at on adj this ⊢ <;> omega
  clear sides
  generalize f.dist g leak = along at *
  refine ⟨along, List.mem_range'_1.2 (by have := narrow memU self; omega), eq ▸ isLeak, .inr ?_⟩
  obtain ⟨first, mem, range⟩ : ∃ first ∈ [along - 1, along].filter (2 ≤ ·),
      ∀ x, Member x → first ≤ f.dist g x ∧ f.dist g x ≤ first + 1 := by
    by_cases early : ∃ x, Member x ∧ f.dist g x < along
    · obtain ⟨x, memX, _⟩ := early
      exact ⟨along - 1, by have := (within memX).2.2; simp; omega,
        fun y memY => by have := narrow memY memX; have := narrow memU memY; omega⟩
    · exact ⟨along, by have := (within memU).2.2; simp; omega, fun y memY =>
        ⟨Nat.le_of_not_lt fun lt => early ⟨y, memY, lt⟩, behind.2 ▸ narrow memY memU⟩⟩
  have members {x} : x ∈ (block s first).filter (Member ·) ↔ Member x := by
    rw [List.mem_filter, decide_eq_true_eq, and_iff_right_iff_imp]
    intro memX
    have := range x memX
    have := within memX
    simp only [block, List.mem_cons, coords, List.not_mem_nil, or_false]
    omega
  refine ⟨(block s first).filter (Member ·), List.mem_filter.2 ⟨List.mem_flatMap.2 ⟨first, mem,
    List.mem_flatMap.2 ⟨_, List.mem_range.2 (Nat.lt_succ_of_le (List.length_filter_le ..)),
      mem_combinations List.filter_sublist⟩⟩, decide_eq_true ⟨members.2 self,
        members.2 (coords.2 behind ▸ memU), fun x one y two => ?_⟩⟩,
    shallow.loose, fun x mem => (members.1 mem).2, fun x mem full => ?_⟩
  · have ⟨toY, tokenY⟩ := members.1 two
    exact (eq_or_last_token ((toY.back tokenY).trans (members.1 one).1) rfl).imp_right
      fun ⟨z, toZ, tokenZ, adj⟩ => ⟨z, members.2 ⟨toY.trans toZ, tokenZ⟩, adj⟩
  · obtain ⟨near, outside⟩ := List.mem_filter.1 mem
    obtain ⟨y, memY, near⟩ := List.mem_flatMap.1 near
    have ⟨toY, tokenY⟩ := members.1 memY
    exact of_decide_eq_true outside (members.2
      ⟨by simpa [tokenY] using toY.step (Grid.mem_neighbours.1 near).2 (h.inside x full), full⟩)

/-- The cells before and after a gap, on one crossing and on the other, in each pair of directions. -/
def directions (gap : Point) : List ((Point × Point) × Point × Point) :=
  let upright := [((gap.1 - 1, gap.2), (gap.1 + 1, gap.2)), ((gap.1 + 1, gap.2), (gap.1 - 1, gap.2))]
  let level := [((gap.1, gap.2 - 1), (gap.1, gap.2 + 1)), ((gap.1, gap.2 + 1), (gap.1, gap.2 - 1))]
  [(upright, level), (level, upright)].flatMap fun pair => pair.1.flatMap fun one => pair.2.map (one, ·)

private theorem eq_of_adj {row col : Nat} (adj : Adj (row + 1, col + 1) v) :
    v = (row, col + 1) ∨ v = (row + 2, col + 1) ∨ v = (row + 1, col) ∨ v = (row + 1, col + 2) := by
  simp only [Adj, Prod.ext_iff] at *
  omega

theorem mem_directions {gap a b c d : Point} (inner : 1 ≤ gap.1 ∧ 1 ≤ gap.2) (ha : Adj gap a) (hc : Adj gap c)
    (hd : Adj gap d) (straight : a.1 + b.1 = 2 * gap.1 ∧ a.2 + b.2 = 2 * gap.2)
    (apart : c ≠ d ∧ c ≠ a ∧ c ≠ b ∧ d ≠ a ∧ d ≠ b) : ((a, b), c, d) ∈ directions gap := by
  obtain ⟨row, col, rfl⟩ : ∃ row col, gap = (row + 1, col + 1) :=
    ⟨gap.1 - 1, gap.2 - 1, Prod.ext (Nat.sub_add_cancel inner.1).symm (Nat.sub_add_cancel inner.2).symm⟩
  obtain ⟨rfl, rfl⟩ | ⟨rfl, rfl⟩ | ⟨rfl, rfl⟩ | ⟨rfl, rfl⟩ :
      a = (row, col + 1) ∧ b = (row + 2, col + 1) ∨ a = (row + 2, col + 1) ∧ b = (row, col + 1) ∨
      a = (row + 1, col) ∧ b = (row + 1, col + 2) ∨ a = (row + 1, col + 2) ∧ b = (row + 1, col) := by
    clear apart
    refine (eq_of_adj ha).imp ?_ (.imp ?_ (.imp ?_ ?_)) <;> rintro rfl <;>
      exact ⟨rfl, by ext <;> dsimp only at straight ⊢ <;> omega⟩
  all_goals
    obtain ⟨_, _, _, _, _⟩ := apart
    obtain rfl | rfl | rfl | rfl := eq_of_adj hc <;> try contradiction
    all_goals obtain rfl | rfl | rfl | rfl := eq_of_adj hd <;> try contradiction
    all_goals simp [directions]

end Penult.Bound.Corner
