import Penult.Position

/-!
# Grids with neighbours

A connection game is played on a rectangle, and says which of its cells touch. Tak is the game with
orthogonal neighbours, so a `Grid` stands for that lattice wherever a lattice is expected.
-/

namespace Penult

/-- A rectangle, with the neighbours of a connection game. -/
structure Lattice extends Grid where
  /-- Which cells touch. -/
  kind : Rules.Neighbours

instance : CoeOut Lattice Grid := ⟨Lattice.toGrid⟩

/-- The rectangle with orthogonal neighbours. -/
abbrev Grid.lattice (g : Grid) : Lattice := ⟨g, .orthogonal⟩

instance : CoeTail Grid Lattice := ⟨Grid.lattice⟩

/-- The second point is one step up and to the right of the first. -/
abbrev Rises (u v : Point) : Prop := u.1 = v.1 + 1 ∧ u.2 + 1 = v.2

/-- The second point is one step down and to the right of the first. -/
abbrev Falls (u v : Point) : Prop := u.1 + 1 = v.1 ∧ u.2 + 1 = v.2

namespace Lattice

variable {g : Lattice} {u v : Point}

/-- The two points touch. -/
protected def Adj (g : Lattice) (u v : Point) : Prop :=
  match g.kind with
  | .orthogonal => Adj u v
  | .hex => Adj u v ∨ Rises u v ∨ Rises v u
  | .king => Adj u v ∨ (Rises u v ∨ Rises v u) ∨ Falls u v ∨ Falls v u

instance : Decidable (g.Adj u v) :=
  match g with
  | ⟨_, .orthogonal⟩ => inferInstanceAs (Decidable (Adj u v))
  | ⟨_, .hex⟩ | ⟨_, .king⟩ => inferInstanceAs (Decidable (_ ∨ _))

theorem adj_iff : g.Adj u v ↔
    Adj u v ∨ g.kind ≠ .orthogonal ∧ (Rises u v ∨ Rises v u) ∨ g.kind = .king ∧ (Falls u v ∨ Falls v u) := by
  obtain ⟨_, _ | _ | _⟩ := g <;> simp [Lattice.Adj]

theorem Adj.symm (h : g.Adj u v) : g.Adj v u :=
  adj_iff.2 ((adj_iff.1 h).imp Penult.Adj.symm (.imp (.imp_right .symm) (.imp_right .symm)))

/-- The neighbours of a point that lie in the rectangle, in reading order. -/
def neighbours (g : Lattice) (v : Point) : List Point :=
  match g.kind with
  | .orthogonal => g.toGrid.neighbours v
  | _ =>
    let lines (i : Nat) := if i = 0 then [0, 1] else [i - 1, i, i + 1]
    ((lines v.1).flatMap fun row => (lines v.2).map (row, ·)).filter fun u => g.Has u ∧ g.Adj v u

@[simp] theorem mem_neighbours : u ∈ g.neighbours v ↔ g.Has u ∧ g.Adj v u := by
  unfold neighbours
  split
  next orthogonal => simp [Lattice.Adj, orthogonal]
  simp only [List.mem_filter, decide_eq_true_eq, and_iff_right_iff_imp]
  intro ⟨_, adj⟩
  have close : (u.1 ≤ v.1 + 1 ∧ v.1 ≤ u.1 + 1) ∧ u.2 ≤ v.2 + 1 ∧ v.2 ≤ u.2 + 1 := by
    rcases adj_iff.1 adj with adj | ⟨_, adj⟩ | ⟨_, adj⟩ <;> simp only [Adj, Rises, Falls] at adj <;> omega
  refine List.mem_flatMap.2 ⟨u.1, ?_, List.mem_map.2 ⟨u.2, ?_, rfl⟩⟩ <;> split <;> simp <;> omega

/-- No two steps cross, as a king's diagonal steps do. -/
class IsPlane (g : Lattice) : Prop where
  /-- The neighbours are not a king's. -/
  ne_king : g.kind ≠ .king

end Lattice

@[simp] theorem Grid.lattice_adj {g : Grid} {u v : Point} : g.lattice.Adj u v ↔ Adj u v := .rfl

instance {g : Grid} : g.lattice.IsPlane := ⟨nofun⟩

/-- The rules and the proofs agree on which cells touch. -/
theorem touch_iff {m n : Nat} {kind : Rules.Neighbours} {c d : Rules.Cell m n} :
    kind.Touch c d ↔ Lattice.Adj ⟨⟨m, n⟩, kind⟩ c.coords d.coords := by
  cases kind <;> rfl

end Penult
