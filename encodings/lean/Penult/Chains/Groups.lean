import Penult.Chains.Walk

/-!
# Groups of tokens

What a set of seeds reaches, and how paths of tokens change when one more cell is eliminated. This is the
mathematics of `encodings/tak-elimination-1.md`, section 3.
-/

namespace Penult

variable (g : Lattice) (w : World)

/-- A walk without a gap leads from a seed to the cell, which may itself be empty. -/
def Reached (seeds : Point → Prop) (v : Point) : Prop := ∃ u, seeds u ∧ Walk g w u v 0

/-- The cell is a token whose group holds a seed. -/
def Joined (seeds : Point → Prop) (v : Point) : Prop := w v = true ∧ Reached g w seeds v

/-- The cells are tokens of one group. -/
def Linked (u v : Point) : Prop := w u = true ∧ w v = true ∧ Walk g w u v 0

/-- A walk through tokens, with at least one step, whose inner cells are among those that are `done`. -/
inductive Via (done : List Point) : Point → Point → Prop
  | adj {u v : Point} : g.Has u → g.Has v → w u = true → w v = true → g.Adj u v → Via done u v
  | trans {u x v : Point} : Via done u x → x ∈ done → Via done x v → Via done u v

variable {g w} {seeds : Point → Prop} {done : List Point} {u v x : Point} {s : Side}

theorem Reached.of_seed (seed : seeds v) (has : g.Has v) : Reached g w seeds v := ⟨v, seed, .nil has⟩

theorem Reached.has (h : Reached g w seeds v) : g.Has v := let ⟨_, _, walk⟩ := h; walk.has_last

theorem Joined.step (h : Joined g w seeds u) (adj : g.Adj u v) (has : g.Has v) : Reached g w seeds v :=
  let ⟨token, x, seed, walk⟩ := h; ⟨x, seed, by simpa [token] using walk.step adj has⟩

/-- What holds of the seeds, and passes from a token to its neighbours, holds of all that is reached. -/
theorem Reached.induction {P : Point → Prop} (h : Reached g w seeds v)
    (start : ∀ v, seeds v → g.Has v → P v)
    (step : ∀ u v, Joined g w seeds u → g.Adj u v → g.Has v → P u → P v) : P v := by
  obtain ⟨x, seed, walk⟩ := h
  generalize zero : 0 = cost at walk
  induction walk with
  | nil has => exact start _ seed has
  | @step u v cost before adj has ih =>
    obtain ⟨rfl, token⟩ : 0 = cost ∧ w u = true := by grind
    exact step u v ⟨token, x, seed, before⟩ adj has (ih rfl)

theorem reached_iff (has : g.Has v) :
    Reached g w seeds v ↔ (∃ u ∈ g.neighbours v, Joined g w seeds u) ∨ seeds v := by
  constructor
  · exact fun h => h.induction (P := fun v => (∃ u ∈ g.neighbours v, Joined g w seeds u) ∨ seeds v)
      (fun _ seed _ => .inr seed)
      fun u _ joined adj _ _ => .inl ⟨u, Lattice.mem_neighbours.2 ⟨joined.2.has, adj.symm⟩, joined⟩
  · rintro (⟨u, mem, joined⟩ | seed)
    · exact joined.step (Lattice.mem_neighbours.1 mem).2.symm has
    · exact .of_seed seed has

theorem reached_congr {others : Point → Prop} (iff : ∀ v, g.Has v → (seeds v ↔ others v)) :
    Reached g w seeds v ↔ Reached g w others v :=
  exists_congr fun u => and_congr_left fun walk => iff u walk.has_first

/-- The cells of a side reach N₀. -/
theorem reached_side : Reached g w (s.Has g) v ↔ Near g w s 0 v :=
  ⟨fun ⟨u, on, walk⟩ => ⟨u, 0, on, walk, Nat.le_refl _⟩,
    fun ⟨u, _, on, walk, le⟩ => ⟨u, on, Nat.le_zero.1 le ▸ walk⟩⟩

/-- The seeds of N₁: the cells next to N₀, and those of the side. -/
def IsRestart (g : Lattice) (w : World) (s : Side) (v : Point) : Prop :=
  (∃ u ∈ g.neighbours v, Near g w s 0 u) ∨ s.Has g v

theorem reached_restart : Reached g w (IsRestart g w s) v ↔ Near g w s 1 v := by
  constructor
  · rintro ⟨u, ⟨x, mem, near⟩ | on, walk⟩
    · exact ((near.step (Lattice.mem_neighbours.1 mem).2.symm walk.has_first).walk walk).mono (by grind)
    · exact ⟨u, 0, on, walk, Nat.zero_le _⟩
  · rintro ⟨x, cost, on, walk, le⟩
    induction walk with
    | nil has => exact .of_seed (.inr on) has
    | @step u v cost before adj has ih =>
      by_cases token : w u = true
      · exact Joined.step ⟨token, ih (by omega)⟩ adj has
      · have mem := Lattice.mem_neighbours.2 ⟨before.has_last, adj.symm⟩
        exact .of_seed (.inl ⟨u, mem, x, cost, on, before, by grind⟩) has

theorem Linked.symm (h : Linked g w u v) : Linked g w v u := by
  obtain ⟨first, last, walk⟩ := h
  obtain ⟨cost, back, eq⟩ := walk.reverse
  obtain rfl : cost = 0 := by simpa [first, last] using eq
  exact ⟨last, first, back⟩

theorem Linked.trans (h : Linked g w u x) (k : Linked g w x v) : Linked g w u v :=
  ⟨h.1, k.2.1, h.2.2.trans k.2.2⟩

theorem Joined.linked (h : Joined g w seeds u) (k : Linked g w u v) : Joined g w seeds v :=
  let ⟨_, x, seed, walk⟩ := h; ⟨k.2.1, x, seed, walk.trans k.2.2⟩

namespace Via

theorem linked (h : Via g w done u v) : Linked g w u v := by
  induction h with
  | adj has has' first last adj =>
    exact ⟨first, last, by simpa [first] using (Walk.nil (w := w) has).step adj has'⟩
  | trans _ _ _ before after => exact before.trans after

theorem symm (h : Via g w done u v) : Via g w done v u := by
  induction h with
  | adj has has' first last adj => exact .adj has' has last first adj.symm
  | trans _ mem _ before after => exact after.trans mem before

theorem adj_of_nil (h : Via g w [] u v) : g.Adj u v := by
  cases h with
  | adj _ _ _ _ adj => exact adj
  | trans _ mem _ => cases mem

/-- A walk avoids the cell that is eliminated last, or can be cut there. -/
theorem split (h : Via g w (x :: done) u v) : Via g w done u v ∨ Via g w done u x ∧ Via g w done x v := by
  induction h with
  | adj has has' first last adj => exact .inl (.adj has has' first last adj)
  | trans _ mem _ before after =>
    rcases List.mem_cons.1 mem with rfl | mem
    · exact .inr ⟨before.elim id (·.1), after.elim id (·.2)⟩
    · rcases before with before | before <;> rcases after with after | after
      · exact .inl (before.trans mem after)
      · exact .inr ⟨before.trans mem after.1, after.2⟩
      · exact .inr ⟨before.1, before.2.trans mem after⟩
      · exact .inr ⟨before.1, after.2⟩

end Via

/-- A joined cell is a seed, or eliminated cells lead to it from a seed or from a cell that remains. -/
theorem Joined.exists_via (h : Joined g w seeds v) (done : List Point) :
    seeds v ∨ ∃ x, (x ∈ done → seeds x) ∧ x ≠ v ∧ Via g w done x v := by
  let P y := ∃ x, (seeds x ∨ x ∉ done ∧ x ≠ v) ∧ (x = y ∨ Via g w done x y)
  have key : w v = true → P v ∨ P v := by
    refine h.2.induction (P := fun y => w y = true → P v ∨ P y)
      (fun y seed _ _ => .inr ⟨y, .inl seed, .inl rfl⟩) fun u y joined adj has ih token => ?_
    have via : Via g w done u y := .adj joined.2.has has joined.1 token adj
    rcases ih joined.1 with arrived | ⟨x, source, path⟩
    · exact .inl arrived
    by_cases eq : u = v
    · exact .inl ⟨x, source, eq ▸ path⟩
    by_cases mem : u ∈ done
    · exact .inr ⟨x, source, .inr (path.elim (· ▸ via) (·.trans mem via))⟩
    · exact .inr ⟨u, .inr ⟨mem, eq⟩, .inr via⟩
  obtain ⟨x, source, path⟩ := (key h.1).elim id id
  by_cases eq : x = v
  · exact .inl (eq ▸ source.resolve_right (·.2 eq))
  · exact .inr ⟨x, fun mem => source.resolve_right (·.1 mem), eq, path.resolve_left eq⟩

end Penult
