import Penult.Flows.Possible

/-!
# The parts of a penult's window

These are the rules P1 to P4 of `encodings/tak-flows-1.md`, section 3.
-/

namespace Penult.Flows

open Bound Tak

/-- The view is of a penult, in a window whose cells are these of the board. -/
structure View.Sees (view : View) (g : Grid) (w : World) (site : Cell → Point) : Prop
    extends view.Views g site where
  /-- The position is a penult. -/
  penult : IsPenult g w
  /-- The view has its tokens. -/
  tokens : ∀ {i}, i ∈ view.tokens ↔ w (site i) = true
  /-- The rest is computed from those. -/
  computed : view = view.toFrame.view view.tokens

/-- These are the tokens of each colour. -/
def AreColours (g : Grid) (w : World) (site : Cell → Point) (coloured : Sided) : Prop :=
  ∀ {s i}, i ∈ coloured s ↔ HasColour g w s (site i)

/-- The cells lie within N_`cost`(`s`). -/
def AreNear (g : Grid) (w : World) (site : Cell → Point) (s : Side) (cost : Nat) (cells : Cells) : Prop :=
  ∀ i ∈ cells, Near g w s cost (site i)

variable {view : View} {g : Grid} {w : World} {site : Cell → Point} {s t : Side} {i j : Cell} {v : Point}
  {cost : Nat} {cells part : Cells} {coloured near : Sided}

/-- A group that touches `s` has the colour `s` or the next. -/
theorem hasColour_of_near (penult : IsPenult g w) (token : w v = true) (near : Near g w s 0 v) :
    HasColour g w s v ∨ HasColour g w (next s) v :=
  (Classical.em (Near g w (next s) 0 v)).symm.imp (⟨token, near, ·⟩)
    (⟨token, ·, next_next s ▸ penult.safe s v near⟩)

theorem HasColour.unique (penult : IsPenult g w) (one : HasColour g w s v) (two : HasColour g w t v) :
    t = s := by
  obtain rfl | rfl | rfl | rfl : t = s ∨ t = s.opposite ∨ t = next s ∨ s = next t := by
    cases s <;> cases t <;> decide
  · rfl
  · exact (penult.safe s v one.2.1 two.2.1).elim
  · exact (one.2.2 two.2.1).elim
  · exact (two.2.2 one.2.1).elim

theorem isAnchored_iff_hasColour (penult : IsPenult g w) : IsAnchored g w v ↔ ∃ s, HasColour g w s v :=
  ⟨fun ⟨token, _, near⟩ => (hasColour_of_near penult token near).elim (⟨_, ·⟩) (⟨_, ·⟩),
    fun ⟨s, token, near, _⟩ => ⟨token, s, near⟩⟩

private theorem mem_foldl_foldl {α β γ : Type} (outer : List α) (inner : List β) (f : α → β → γ)
    (start : List γ) (c : γ) :
    c ∈ outer.foldl (fun found a => inner.foldl (fun found b => f a b :: found) found) start ↔
      c ∈ start ∨ ∃ a ∈ outer, ∃ b ∈ inner, f a b = c := by
  induction outer generalizing start with
  | nil => simp
  | cons a rest ih => rw [List.foldl_cons, ih]; simp [or_assoc, or_left_comm]

namespace View.Sees

variable (h : view.Sees g w site)
include h

theorem step (near : Near g w s cost (site j)) (token : j ∈ view.tokens) (adj : Adj j.point i.point) :
    Near g w s cost (site i) := by
  simpa [h.tokens.1 token] using near.step (v := site i) (h.adj.2 adj) (h.has i)

theorem near_grown (near : AreNear g w site s cost cells) (tokens : ∀ i ∈ cells, i ∈ view.tokens) :
    AreNear g w site s cost (grown cells) := fun i mem =>
  (mem_grown.1 mem).elim (near i) fun ⟨j, mem, adj⟩ => h.step (near j mem) (tokens j mem) adj

theorem near_joined (near : AreNear g w site s cost cells) :
    ∀ i ∈ joined cells view.tokens, i ∈ view.tokens ∧ Near g w s cost (site i) :=
  joined_induction (fun i mem _ => near i mem) fun _ token _ _ adj near => h.step near token adj

theorem parts_eq : view.parts = Flows.parts view.tokens := congrArg View.parts h.computed

theorem exists_part (token : i ∈ view.tokens) : ∃ part ∈ view.parts, i ∈ part :=
  h.parts_eq ▸ exists_mem_parts token

/-- A part is some tokens of one group, with all their neighbours among the window's tokens. -/
theorem part_spec (listed : part ∈ view.parts) : ∃ first ∈ part, ∀ i ∈ part, i ∈ view.tokens ∧
    (∀ s, Near g w s 0 (site i) ↔ Near g w s 0 (site first)) ∧
      ∀ j ∈ view.tokens, Adj i.point j.point → j ∈ part := by
  obtain ⟨first, token, rfl⟩ := exists_of_mem_parts (h.parts_eq ▸ listed)
  refine ⟨first, joined_seed (mem_single.2 rfl) token, fun i mem => ?_⟩
  have ⟨token, same⟩ := joined_induction
    (P := fun i => ∀ s, Near g w s 0 (site i) ↔ Near g w s 0 (site first))
    (fun i mem _ _ => by rw [mem_single.1 mem])
    (fun j one i two adj same s => .trans ⟨(h.step · two adj.symm), (h.step · one adj)⟩ (same s)) i mem
  exact ⟨token, same, fun j token adj => joined_step mem adj token⟩

theorem part_near (listed : part ∈ view.parts) (mem : i ∈ part) (near : Near g w s 0 (site i)) :
    AreNear g w site s 0 part := fun j mem' =>
  have ⟨_, _, spec⟩ := h.part_spec listed
  ((spec j mem').2.1 s).2 (((spec i mem).2.1 s).1 near)

theorem part_tokens (listed : part ∈ view.parts) : ∀ i ∈ part, i ∈ view.tokens := fun i mem =>
  have ⟨_, _, spec⟩ := h.part_spec listed
  (spec i mem).1

/-- A neighbour lies in the window, unless the cell is open. -/
theorem inside_or_open {u : Point} (adj : Adj u (site i)) (has : g.Has u) :
    (∃ j, u = site j) ∨ i ∈ view.opening :=
  (h.leaves adj has).imp_right fun ⟨s, exit, _⟩ => mem_overSides.2 ⟨s, exit⟩

/-- C3, within the window. -/
theorem flank_joined (on : i ∈ view.flanks s) (token : i ∈ view.tokens) (near : Near g w s 0 (site i)) :
    i ∈ joined (edge s) (view.flanks s &&& view.tokens) := by
  induction depth : s.dist g (site i) using Nat.strongRecOn generalizing i with | _ n ih
  by_cases outer : i ∈ edge s
  · exact joined_seed outer (mem_and.2 ⟨on, token⟩)
  obtain ⟨j, eq, adj⟩ := h.stays outer
  obtain ⟨f, flank, side⟩ := mem_overFlanks.1 on
  have ⟨side', lt, _⟩ := along_flank flank (h.sides.1 side) (h.has j) (h.adj.2 adj) eq
  have token' := h.penult.toLattice.c3 flank side' (h.sides.1 side) lt near (h.tokens.1 token)
  exact joined_step (ih _ (depth ▸ lt) (mem_overFlanks.2 ⟨f, flank, h.sides.2 side'⟩) (h.tokens.2 token')
    (h.step near token adj.symm) rfl) adj (mem_and.2 ⟨on, token⟩)

/-- P1 -/
theorem mem_reaching (token : i ∈ view.tokens) (near : Near g w s 0 (site i)) : i ∈ view.reaching s := by
  obtain ⟨part, listed, mem⟩ := h.exists_part token
  have all := h.part_near listed mem near
  have ⟨_, _, spec⟩ := h.part_spec listed
  suffices may : view.mayReach view.tokens part s = true by
    rw [congrArg View.reaching h.computed]
    simp only [Frame.view, Sided.get_ofFn, mem_unionOver, mem_ite]
    exact ⟨part, h.parts_eq ▸ listed, may, mem⟩
  refine decide_eq_true ⟨eq_zero_iff.2 fun j both => ?_, ?_, eq_zero_iff.2 fun j both => ?_⟩
  · exact h.penult.safe s _ (all j (mem_and.1 both).1) (.of_side (h.sides.1 (mem_and.1 both).2))
  · refine (reached_side.2 near).induction (P := fun v => ∀ i ∈ part, v = site i → _) ?_ ?_ i mem rfl
    · rintro _ on _ i mem rfl
      exact ne_zero_of_mem (mem_and.2 ⟨mem, mem_or.2 (.inl (h.sides.2 on))⟩)
    · rintro u _ ⟨token, reached⟩ adj _ ih i mem rfl
      rcases h.inside_or_open adj reached.has with ⟨j, rfl⟩ | isOpen
      · exact ih j ((spec i mem).2.2 j (h.tokens.2 token) (h.adj.1 adj).symm) rfl
      · exact ne_zero_of_mem (mem_and.2 ⟨mem, mem_or.2 (.inr isOpen)⟩)
  · simp only [mem_and, mem_not] at both
    exact both.2 (h.flank_joined both.1.2 (spec j both.1.1).1 (all j both.1.1))

/-- P2, for some of the parts. -/
theorem restrict_mem_colourings (colours : AreColours g w site coloured) {parts : List Cells}
    (listed : ∀ part ∈ parts, part ∈ view.parts) :
    Sided.ofFn (fun s => coloured s &&& unionOver parts id) ∈ view.colourings parts := by
  induction parts with
  | nil => exact List.mem_singleton.2 (congrArg _ (funext fun s => Cells.ext (by simp)))
  | cons part rest ih =>
    have others := ih fun part mem => listed part (.tail _ mem)
    have ⟨first, own, spec⟩ := h.part_spec (listed part (.head _))
    have same {i} (mem : i ∈ part) s : i ∈ coloured s ↔ HasColour g w s (site first) := by
      simp only [@colours s, HasColour, (spec i mem).2.1, h.tokens.1 (spec i mem).1,
        h.tokens.1 (spec first own).1]
    have split {i} : i ∈ unionOver (part :: rest) id ↔ i ∈ part ∨ i ∈ unionOver rest id := by simp
    rw [colourings, mem_foldl_foldl]
    by_cases anchored : ∃ s, HasColour g w s (site first)
    · obtain ⟨s, colour⟩ := anchored
      have unique t := HasColour.unique (t := t) h.penult colour
      refine .inr ⟨s, List.mem_filter.2 ⟨s.mem_all, decide_eq_true ⟨?_, ?_⟩⟩,
        _, others, congrArg _ (funext fun t => Cells.ext fun i => ?_)⟩
      · exact ne_zero_of_mem (mem_and.2 ⟨own, h.mem_reaching (spec first own).1 colour.2.1⟩)
      · exact eq_zero_iff.2 fun i both => (colours.1 ((same (mem_and.1 both).1 s).2 colour)).2.2
          (.of_side (h.sides.1 (mem_and.1 both).2))
      · simp only [mem_or, mem_and, mem_ite, Sided.get_ofFn, split]
        have := fun mem => same (i := i) mem t
        have := unique t
        grind only
    · have loose {i} (mem : i ∈ part) s : ¬i ∈ coloured s := fun colour => anchored ⟨s, (same mem s).1 colour⟩
      rw [if_pos]
      · refine .inl (cast (congrArg (Sided.ofFn · ∈ _) ?_) others)
        refine funext fun s => Cells.ext fun i => ?_
        simp only [mem_and, split]
        exact and_congr_right fun colour => (or_iff_right (loose · s colour)).symm
      · refine eq_zero_iff.2 fun i both => ?_
        have ⟨mem, border⟩ := mem_and.1 both
        have ⟨s, on⟩ := mem_overSides.1 border
        exact (hasColour_of_near h.penult (h.tokens.1 (spec i mem).1) (.of_side (h.sides.1 on))).elim
          (loose mem _ ∘ colours.2) (loose mem _ ∘ colours.2)

/-- P2 -/
theorem mem_colourings (colours : AreColours g w site coloured) : coloured ∈ view.colourings view.parts := by
  have whole s : coloured s &&& unionOver view.parts id = coloured s := Cells.ext fun i => by
    simpa using fun mem => h.exists_part (h.tokens.2 (colours.1 mem).1)
  have mem := h.restrict_mem_colourings colours fun _ => id
  rwa [funext whole] at mem

theorem areNear_near (colours : AreColours g w site coloured) (s : Side) :
    AreNear g w site s 0 (view.near coloured s) := by
  have side : AreNear g w site s 0 (view.sides s) := fun _ on => .of_side (h.sides.1 on)
  have all i (mem : i ∈ coloured s ||| joined (view.sides s) view.tokens) :
      i ∈ view.tokens ∧ Near g w s 0 (site i) :=
    (mem_or.1 mem).elim (fun mem => ⟨h.tokens.2 (colours.1 mem).1, (colours.1 mem).2.1⟩)
      (h.near_joined side i)
  intro i mem
  rw [View.near, Sided.get_ofFn, mem_or] at mem
  exact mem.elim (side i) (h.near_grown (fun i mem => (all i mem).2) (fun i mem => (all i mem).1) i)

/-- P4 -/
theorem mem_mayTouch (colours : AreColours g w site coloured) (nears : ∀ s, AreNear g w site s 0 (near s))
    (token : i ∈ view.tokens) (touches : Near g w s 0 (site i)) : i ∈ view.mayTouch coloured near s := by
  have tokens {j} (mem : j ∈ (coloured s ||| coloured (next s)) &&& view.reaching s) : j ∈ view.tokens :=
    h.tokens.2 ((mem_or.1 (mem_and.1 mem).1).elim (colours.1 · |>.1) (colours.1 · |>.1))
  rw [mayTouch, Sided.get_ofFn]
  refine mem_and.2 ⟨mem_and.2 ⟨mem_or.2 ?_, h.mem_reaching token touches⟩, mem_not.2 fun mem => ?_⟩
  · exact (hasColour_of_near h.penult (h.tokens.1 token) touches).imp colours.2 colours.2
  refine (joined_induction (P := fun i => ¬Near g w s 0 (site i)) (fun j seed mem touches => ?_)
    (fun _ _ _ mem adj apart touches => apart (h.step touches (tokens mem) adj.symm)) i mem).2 touches
  rcases mem_grown.1 seed with far | ⟨l, far, adj⟩
  · exact h.penult.safe s _ touches (nears _ j far)
  · exact h.penult.safe s _ (h.step touches (tokens mem) adj.symm) (nears _ l far)

end View.Sees

end Penult.Flows
