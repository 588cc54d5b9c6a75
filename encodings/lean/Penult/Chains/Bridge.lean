import Penult.Chains.Moves

/-!
# From the rules of a connection game to walks

A position is a penult in the sense of `Rules.lean` exactly when its world is one in the sense of walks.
-/

namespace Penult.Chains

open Rules

variable {g : Lattice} {p : Position g.rows g.cols} {c d : Cell g.rows g.cols}
  {rest : List (Cell g.rows g.cols)} {s : Side}

/-- The game that is played on a lattice. -/
abbrev _root_.Penult.Lattice.game (g : Lattice) : Game g.rows g.cols := connection g.rows g.cols g.kind

/-- Each cell touches the next. -/
def IsSequence (g : Lattice) (cells : List (Cell g.rows g.cols)) : Prop :=
  ∀ i (_ : i + 1 < cells.length), g.kind.Touch cells[i] cells[i + 1]

theorem isSequence_cons :
    IsSequence g (c :: d :: rest) ↔ g.Adj c.coords d.coords ∧ IsSequence g (d :: rest) :=
  ⟨fun h => ⟨touch_iff.1 (h 0 (by simp)), fun i lt => h (i + 1) (Nat.succ_lt_succ lt)⟩, fun
    | h, 0, _ => touch_iff.2 h.1
    | h, i + 1, lt => h.2 i (Nat.lt_of_succ_lt_succ lt)⟩

/-- A sequence of tokens leads from the cell to the side. -/
def Leads (g : Lattice) (p : Position g.rows g.cols) (s : Side) (c : Cell g.rows g.cols) : Prop :=
  ∃ rest, IsSequence g (c :: rest) ∧ (∀ d ∈ c :: rest, p.has d) ∧
    ∃ last, (c :: rest).getLast? = some last ∧ s.Has g last.coords

theorem Leads.near (h : Leads g p s c) : Near g p.world s 0 c.coords := by
  obtain ⟨rest, path, tokens, last, eq, on⟩ := h
  induction rest generalizing c with
  | nil =>
    obtain rfl : c = last := by simpa using eq
    exact .of_side on
  | cons d rest ih =>
    obtain ⟨adj, path⟩ := isSequence_cons.1 path
    exact (ih path (fun _ mem => tokens _ (.tail _ mem)) (by simpa using eq)).step_token
      (by simp [tokens]) adj.symm c.has_coords

theorem Leads.of_near (h : Near g p.world s 0 c.coords) (token : p.has c) : Leads g p s c := by
  refine h.induction_zero (P := fun v => ∀ c, c.coords = v → p.has c → Leads g p s c) ?_ ?_ c rfl token
  · rintro _ on c rfl token
    exact ⟨[], by simp [IsSequence], by simpa, c, rfl, on⟩
  rintro u _ near held adj _ ih c rfl token
  obtain ⟨d, rfl⟩ := Cell.exists_coords (m := g.rows) (n := g.cols) near.has
  obtain ⟨rest, path, tokens, last, eq, on⟩ := ih d rfl (by simpa using held)
  exact ⟨d :: rest, isSequence_cons.2 ⟨adj.symm, path⟩, List.forall_mem_cons.2 ⟨token, tokens⟩, last,
    by simpa using eq, on⟩

/-- A complete chain is a crossing with no gap. -/
theorem exists_chain_iff : (∃ chain, g.game.IsWinning chain ∧ ∀ c ∈ chain, p.has c) ↔ HasRoad g p.world := by
  constructor
  · rintro ⟨_, ⟨path, first, last, head, eq, ends⟩, tokens⟩
    obtain ⟨rest, rfl⟩ := List.head?_eq_some_iff.1 head
    suffices ∃ s : Side, s.dist g first.coords = 0 ∧ s.opposite.dist g last.coords = 0 from
      let ⟨s, start, stop⟩ := this
      ⟨first.coords, by simp [tokens], s, .of_side ⟨first.has_coords, start⟩,
        Leads.near ⟨rest, path, tokens, last, eq, last.has_coords, stop⟩⟩
    rcases ends with ends | ends
    · exact ⟨.top, ends.1, show g.rows - 1 - last.row = 0 by omega⟩
    · exact ⟨.left, ends.1, show g.cols - 1 - last.col = 0 by omega⟩
  rintro ⟨v, token, joins⟩
  obtain ⟨s, side, near, far⟩ : ∃ s, (s = .top ∨ s = .left) ∧
      Near g p.world s 0 v ∧ Near g p.world s.opposite 0 v :=
    (joins_iff.1 joins).elim (⟨_, .inl rfl, ·⟩) (⟨_, .inr rfl, ·⟩)
  obtain ⟨u, on, token, far⟩ := near.induction_zero
    (P := fun v => p.world v = true → Near g p.world s.opposite 0 v →
      ∃ u, s.Has g u ∧ p.world u = true ∧ Near g p.world s.opposite 0 u)
    (fun u on token far => ⟨u, on, token, far⟩)
    (fun _ _ near held adj _ ih token far => ih held (far.step_token token adj.symm near.has)) token far
  obtain ⟨first, rfl⟩ := Cell.exists_coords (m := g.rows) (n := g.cols) on.1
  obtain ⟨rest, path, tokens, last, eq, _, stop⟩ := Leads.of_near far (by simpa using token)
  refine ⟨_, ⟨path, first, last, rfl, eq, ?_⟩, tokens⟩
  rcases side with rfl | rfl
  · exact .inl ⟨on.2, by have : g.rows - 1 - last.row = 0 := stop; omega⟩
  · exact .inr ⟨on.2, by have : g.cols - 1 - last.col = 0 := stop; omega⟩

theorem isMove_iff : g.game.IsMove p c ↔ ¬p.has c := and_iff_right trivial

/-- On a board that has a cell, the terminal positions are those with a road. -/
theorem isTerminal_iff (c : Cell g.rows g.cols) : g.game.IsTerminal p ↔ HasRoad g p.world := by
  rw [Game.IsTerminal, exists_chain_iff, or_iff_left_iff_imp]
  exact fun full => hasRoad_of_full (g := g) c.has_coords
    ((Cell.forall_iff (m := g.rows) (n := g.cols)).1 (by simpa using fun c => mt isMove_iff.2 (full c)))

/-- An ult has no road, but has a crossing with one gap. -/
theorem isUlt_iff (c : Cell g.rows g.cols) :
    g.game.IsUlt p ↔ ¬HasRoad g p.world ∧ ∃ v, Joins g p.world v := by
  simp only [Game.IsUlt, isMove_iff, isTerminal_iff c, Position.world_add]
  refine and_congr_right fun none => ⟨fun ⟨d, empty, road⟩ => ?_, fun ⟨v, joins⟩ => ?_⟩
  · exact ⟨_, (hasRoad_put none (by simpa using empty)).1 road⟩
  · obtain ⟨d, rfl⟩ := Cell.exists_coords (m := g.rows) (n := g.cols) (let ⟨_, near, _⟩ := joins; near.has)
    have empty : ¬p.has d := fun token => none ⟨_, by simpa, joins⟩
    exact ⟨d, empty, (hasRoad_put none (by simpa using empty)).2 joins⟩

/-- A position is a penult exactly when it is safe, and each empty cell lies on a crossing with two gaps. -/
theorem isPenult_iff : g.game.IsPenult p ↔ g.IsPenult p.world := by
  constructor
  · rintro ⟨-, unfinished, moves⟩
    obtain ⟨c, -⟩ := Classical.not_forall.1 fun full => unfinished (.inr full)
    simp only [isTerminal_iff c, isMove_iff, isUlt_iff c, Position.world_add] at unfinished moves
    have moves : ∀ v, g.Has v → p.world v = false →
        ¬HasRoad g (p.world.put v) ∧ ∃ u, Joins g (p.world.put v) u :=
      (Cell.forall_iff (m := g.rows) (n := g.cols)).1 fun d empty => moves d (by simpa using empty)
    have safe (s v) (near : Near g p.world s 0 v) (far : Near g p.world s.opposite 0 v) :
        False := by
      cases token : p.world v
      · exact (moves v near.has token).1 ((hasRoad_put unfinished token).2 ⟨s, near, far⟩)
      · exact unfinished ⟨v, token, s, near, far⟩
    refine ⟨⟨c.row.pos, c.col.pos⟩, safe, fun v has empty => ?_⟩
    obtain ⟨u, joins⟩ := (moves v has empty).2
    rcases joins.of_put empty with ⟨s, near, far⟩ | ⟨s, near, far⟩
    · exact (safe s u near far).elim
    · exact ⟨s, near, far.mono (by split <;> omega)⟩
  · intro h
    have c : Cell g.rows g.cols := ⟨⟨0, h.pos.1⟩, ⟨0, h.pos.2⟩⟩
    have safe (v) : ¬Joins g p.world v := fun ⟨s, near, far⟩ => h.safe s v near far
    have none : ¬HasRoad g p.world := fun ⟨v, _, joins⟩ => safe v joins
    simp only [Game.IsPenult, isMove_iff, isTerminal_iff c, isUlt_iff c, Position.world_add]
    refine ⟨fun _ _ => trivial, none, fun d empty => ?_⟩
    have empty : p.world d.coords = false := by simpa using empty
    obtain ⟨s, gap⟩ := h.maximal _ d.has_coords empty
    exact ⟨mt (hasRoad_put none empty).1 (safe _), gap.exists_joins⟩

/-- In misère play, a position is a penult exactly when its empty cells are those that complete a chain. -/
theorem isMiserePenult_iff : g.game.IsMiserePenult p ↔ g.IsMiserePenult p.world := by
  constructor
  · rintro ⟨-, unfinished, moves⟩
    obtain ⟨c, -⟩ := Classical.not_forall.1 fun full => unfinished (.inr full)
    simp only [isTerminal_iff c, isMove_iff, Position.world_add] at unfinished moves
    refine ⟨⟨c.row.pos, c.col.pos⟩, fun v has => ⟨fun joins => ?_, fun empty => ?_⟩⟩
    · exact eq_false_of_ne_true fun token => unfinished ⟨v, token, joins⟩
    · obtain ⟨d, rfl⟩ := Cell.exists_coords (m := g.rows) (n := g.cols) has
      exact (hasRoad_put unfinished empty).1 (moves d (by simpa using empty))
  · intro ⟨pos, h⟩
    have c : Cell g.rows g.cols := ⟨⟨0, pos.1⟩, ⟨0, pos.2⟩⟩
    have none : ¬HasRoad g p.world := fun ⟨v, token, joins⟩ => by
      simp [(h v (p.has_of_world token)).1 joins] at token
    simp only [Game.IsMiserePenult, isTerminal_iff c, isMove_iff, Position.world_add]
    refine ⟨fun _ _ => trivial, none, fun d empty => ?_⟩
    have empty : p.world d.coords = false := by simpa using empty
    exact (hasRoad_put none empty).2 ((h _ d.has_coords).2 empty)

end Penult.Chains
