import Penult.Chains.Moves

/-!
# Checking a penult of a connection game

A search lists cells of N₀ and of N₁ for each side. That it has missed no cell of N₀ is checked afterwards.
-/

namespace Penult

variable (g : Lattice) (w : World)

/-- Adds to `seen` the cells of `todo`, and those that walks of tokens reach from them. -/
def flood : (fuel : Nat) → (todo seen : List Point) → List Point
  | fuel + 1, v :: todo, seen =>
    if v ∈ seen then flood fuel todo seen
    else flood fuel (if w v then g.neighbours v ++ todo else todo) (v :: seen)
  | _, _, seen => seen

/-- The cells that walks of tokens reach from these. -/
def floodFrom (start : List Point) : List Point := flood g w (start.length + 8 * g.rows * g.cols) start []

/-- Cells of N₀(s). -/
def floodZero (s : Side) : List Point := floodFrom g w (g.cells.filter (s.Has g ·))

/-- Cells of N₁(s). -/
def floodOne (s : Side) : List Point :=
  let near := floodZero g w s
  floodFrom g w (near ++ near.flatMap g.neighbours)

/-- The list holds the side, and every neighbour of a token that it holds. -/
def IsFlooded (s : Side) (cells : List Point) : Prop :=
  (∀ v ∈ g.cells, s.Has g v → v ∈ cells) ∧ ∀ u ∈ cells, w u = true → ∀ v ∈ g.neighbours u, v ∈ cells

instance (s : Side) (cells : List Point) : Decidable (IsFlooded g w s cells) := by
  unfold IsFlooded; infer_instance

/-- Whether a world is a penult of impartial play. -/
def checkPenult : Bool :=
  let zero := Side.all.map fun s => (s, floodZero g w s, floodZero g w s.opposite)
  let gaps := Side.all.flatMap fun s => let far := floodOne g w s.opposite; (floodZero g w s).filter (· ∈ far)
  0 < g.rows && 0 < g.cols && zero.all (fun x => IsFlooded g w x.1 x.2.1 && x.2.1.all (· ∉ x.2.2)) &&
    g.cells.all fun v => w v || v ∈ gaps

/-- Whether a world is a penult of misère play. -/
def checkMiserePenult : Bool :=
  let joins := Side.all.flatMap fun s =>
    let far := floodZero g w s.opposite
    (floodZero g w s).filter (· ∈ far)
  0 < g.rows && 0 < g.cols && Side.all.all (fun s => IsFlooded g w s (floodZero g w s)) &&
    g.cells.all fun v => v ∈ joins ↔ w v = false

variable {g w} {s : Side} {i : Nat} {v : Point}

theorem near_of_mem_flood {fuel : Nat} {todo seen : List Point} (start : ∀ v ∈ todo, Near g w s i v)
    (old : ∀ v ∈ seen, Near g w s i v) : ∀ v ∈ flood g w fuel todo seen, Near g w s i v := by
  fun_induction flood g w fuel todo seen with
  | case1 _ _ _ _ _ ih => exact ih (List.forall_mem_cons.1 start).2 old
  | case2 _ u _ _ _ ih =>
    obtain ⟨near, rest⟩ := List.forall_mem_cons.1 start
    refine ih ?_ (List.forall_mem_cons.2 ⟨near, old⟩)
    split
    next token =>
      refine List.forall_mem_append.2 ⟨fun v mem => ?_, rest⟩
      exact near.step_token token (Lattice.mem_neighbours.1 mem).2 (Lattice.mem_neighbours.1 mem).1
    next => exact rest
  | case3 => exact old

theorem near_of_mem_floodZero (mem : v ∈ floodZero g w s) : Near g w s 0 v :=
  near_of_mem_flood (fun _ mem => .of_side (of_decide_eq_true (List.mem_filter.1 mem).2)) (by simp) v mem

theorem near_of_mem_floodOne (mem : v ∈ floodOne g w s) : Near g w s 1 v := by
  refine near_of_mem_flood (fun v mem => ?_) (by simp) v mem
  simp only [List.mem_append, List.mem_flatMap, Lattice.mem_neighbours] at mem
  rcases mem with mem | ⟨u, mem, has, adj⟩
  · exact (near_of_mem_floodZero mem).mono (by omega)
  · exact ((near_of_mem_floodZero mem).step adj has).mono (by split <;> omega)

theorem IsFlooded.mem {cells : List Point} (h : IsFlooded g w s cells) (near : Near g w s 0 v) : v ∈ cells :=
  near.induction_zero (fun u on => h.1 u (Grid.mem_cells.2 on.1) on)
    fun u v _ token adj has mem => h.2 u mem token v (Lattice.mem_neighbours.2 ⟨has, adj⟩)

/-- A world that passes the check is a penult. -/
theorem isPenult_of_checkPenult (h : checkPenult g w = true) : g.IsPenult w := by
  simp only [checkPenult, Bool.and_eq_true, Bool.or_eq_true, decide_eq_true_eq, List.all_eq_true,
    List.forall_mem_map, Side.mem_all, true_implies, List.mem_flatMap, List.mem_filter, true_and,
    Grid.mem_cells] at h
  obtain ⟨⟨pos, zero⟩, gaps⟩ := h
  refine ⟨pos, fun s v near far => ?_, fun v has empty => ?_⟩
  · exact (zero s).2 v ((zero s).1.mem near) ((zero _).1.mem far)
  · obtain ⟨s, near, far⟩ := (gaps v has).resolve_left (by simp [empty])
    exact ⟨s, near_of_mem_floodZero near, near_of_mem_floodOne far⟩

/-- A world that passes the check for misère play is a penult of that. -/
theorem isMiserePenult_of_check (h : checkMiserePenult g w = true) : g.IsMiserePenult w := by
  simp only [checkMiserePenult, Bool.and_eq_true, decide_eq_true_eq, List.all_eq_true, Side.mem_all,
    true_implies, List.mem_flatMap, List.mem_filter, true_and, Grid.mem_cells] at h
  obtain ⟨⟨pos, flooded⟩, joins⟩ := h
  have iff (s v) : Near g w s 0 v ↔ v ∈ floodZero g w s := ⟨(flooded s).mem, near_of_mem_floodZero⟩
  exact ⟨pos, fun v has => by simpa only [Joins, iff] using joins v has⟩

end Penult
