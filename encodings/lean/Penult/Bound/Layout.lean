import Penult.Bound.Shallow
import Penult.Bound.Window

/-!
# The layout of the windows

This is `src/kernel/bound/flows/layout.rs`, and section 5 of `encodings/tak-bound-1.md`. A rectangle is given
by its distances from the four sides, so its kind does not mention the size of the board. Two partners are
given by their overlap, so both find the same table.
-/

namespace Penult.Bound

/-- A rectangle of cells, with its distances from the sides of the board. -/
@[ext] structure Place where
  /-- The number of rows. -/
  rows : Int
  /-- The number of columns. -/
  cols : Int
  /-- The number of rows above it. -/
  top : Int
  /-- The number of rows below it. -/
  bottom : Int
  /-- The number of columns to its left. -/
  left : Int
  /-- The number of columns to its right. -/
  right : Int

/-- The lines that a window has around an overlap. -/
structure Margin where
  /-- The rows above. -/
  top : Nat := 0
  /-- The rows below. -/
  bottom : Nat := 0
  /-- The columns to the left. -/
  left : Nat := 0
  /-- The columns to the right. -/
  right : Nat := 0
  deriving DecidableEq, Hashable

/-- The case that says nothing about the sides that the window does not touch. -/
def Case.seenBy (c : Case) (k : Window) : Case :=
  ⟨if k.top then c.top else 2, if k.bottom then c.bottom else 2, if k.left then c.left else 2,
    if k.right then c.right else 2⟩

theorem Case.Fits.seenBy {c : Case} {g : Grid} {w : World} (h : c.Fits g w) (k : Window) :
    (c.seenBy k).Fits g w := fun s => by
  have seen : (c.seenBy k).classOf s = if k.touches s then c.classOf s else 2 := by cases s <;> rfl
  rw [seen]
  split
  · exact h s
  · simp

/-- The layout can have this window. A long window lies along a side with its short side, or in a corner, and
a 4×4 window lies along exactly one side. -/
def Window.IsUsed (k : Window) : Prop :=
  k.rows = 3 ∧ k.cols = 3 ∨
  k.rows = 3 ∧ k.cols = 4 ∧ (k.top || k.bottom → k.left || k.right) ∨
  k.rows = 4 ∧ k.cols = 3 ∧ (k.left || k.right → k.top || k.bottom) ∨
  k.rows = 4 ∧ k.cols = 4 ∧ (k.top || k.bottom) ≠ (k.left || k.right)

instance (k : Window) : Decidable k.IsUsed := by unfold Window.IsUsed; infer_instance

/-- The numbers of rows and columns that a window can have. -/
def shapes : List (Nat × Nat) := [(3, 3), (3, 4), (4, 3), (4, 4)]

/-- The 27 windows that need a list. -/
def Window.used : List Window :=
  let ends := [(false, false), (true, false), (false, true)]
  (shapes.flatMap fun shape => ends.flatMap fun down => ends.map fun across =>
    (⟨shape.1, shape.2, down.1, down.2, across.1, across.2⟩ : Window)).filter (·.IsUsed)

namespace Place

/-- The rectangle with the margin added. -/
def grow (p : Place) (m : Margin) : Place :=
  ⟨p.rows + m.top + m.bottom, p.cols + m.left + m.right, p.top - m.top, p.bottom - m.bottom, p.left - m.left,
    p.right - m.right⟩

/-- The rectangle with the margin taken away. -/
def shrink (p : Place) (m : Margin) : Place :=
  ⟨p.rows - m.top - m.bottom, p.cols - m.left - m.right, p.top + m.top, p.bottom + m.bottom, p.left + m.left,
    p.right + m.right⟩

@[simp] theorem grow_shrink (p : Place) (m : Margin) : (p.shrink m).grow m = p := by
  ext <;> simp only [grow, shrink] <;> omega

@[simp] theorem shrink_grow (p : Place) (m : Margin) : (p.grow m).shrink m = p := by
  ext <;> simp only [grow, shrink] <;> omega

/-- The number y + x for its centre. -/
def sum (p : Place) : Int := p.top - p.bottom + (p.left - p.right)

/-- The number y − x for its centre. -/
def diff (p : Place) : Int := p.top - p.bottom - (p.left - p.right)

/-- Its top left cell. -/
def start (p : Place) : Point := (p.top.toNat, p.left.toNat)

/-- Its shape, with the sides that it touches. -/
def window (p : Place) : Window :=
  ⟨p.rows.toNat, p.cols.toNat, p.top = 0, p.bottom = 0, p.left = 0, p.right = 0⟩

/-- Its distances are those of an n×n board. -/
def IsOn (p : Place) (n : Nat) : Prop := p.top + p.rows + p.bottom = n ∧ p.left + p.cols + p.right = n

/-- It has no cell off the board. -/
def IsInside (p : Place) : Prop := 0 ≤ p.top ∧ 0 ≤ p.bottom ∧ 0 ≤ p.left ∧ 0 ≤ p.right

instance (p : Place) : Decidable p.IsInside := by unfold IsInside; infer_instance

/-- The layout has this rectangle. -/
def IsWindow (p : Place) (c : Case) : Prop :=
  p.IsInside ∧ (p.rows = 3 ∧ p.cols = 3 ∨
    p.rows = 3 ∧ p.cols = 4 ∧ (-1 ≤ p.sum ∧ p.diff ≤ 1 ∨ p.sum ≤ 1 ∧ -1 ≤ p.diff) ∨
    p.rows = 4 ∧ p.cols = 3 ∧ (-1 ≤ p.sum ∧ -1 ≤ p.diff ∨ p.sum ≤ 1 ∧ p.diff ≤ 1) ∨
    p.rows = 4 ∧ p.cols = 4 ∧ (Side.all.filter p.window.touches).map c.classOf = [1])

instance (p : Place) (c : Case) : Decidable (p.IsWindow c) := by unfold IsWindow; infer_instance

/-- The rectangle on an n×n board with this top left cell and this shape. -/
def ofStart (n : Nat) (v : Point) (shape : Nat × Nat) : Place :=
  ⟨shape.1, shape.2, v.1, n - v.1 - shape.1, v.2, n - v.2 - shape.2⟩

end Place

/-- The windows of an n×n board. -/
def layout (c : Case) (n : Nat) : List Place :=
  ((Grid.cells ⟨n - 2, n - 2⟩).flatMap fun v => shapes.map (Place.ofStart n v)).filter (·.IsWindow c)

/-- A way in which two windows are partners. -/
structure Pair where
  /-- The number of rows of their overlap. -/
  rows : Nat
  /-- The number of columns of their overlap. -/
  cols : Nat
  /-- What the window that gains has besides. -/
  first : Margin
  /-- What the window that loses has besides. -/
  second : Margin
  deriving DecidableEq, Hashable

/-- The twelve ways, in the order of `PARTNERS`. -/
def Pair.all : List Pair :=
  let (top, bottom, left, right) : Margin × Margin × Margin × Margin :=
    ({ top := 1 }, { bottom := 1 }, { left := 1 }, { right := 1 })
  [⟨3, 3, {}, right⟩, ⟨3, 3, {}, left⟩, ⟨3, 3, {}, bottom⟩, ⟨3, 3, {}, top⟩, ⟨3, 2, left, right⟩,
    ⟨2, 3, top, bottom⟩, ⟨2, 4, top, bottom⟩, ⟨3, 4, {}, bottom⟩, ⟨3, 4, {}, top⟩, ⟨4, 2, left, right⟩,
    ⟨4, 3, {}, right⟩, ⟨4, 3, {}, left⟩]

/-- The margin of the window that gains, or of the one that loses. -/
def Pair.margin (t : Pair) (gains : Bool) : Margin := bif gains then t.first else t.second

/-- Both windows are 3×3, so they share their marks. -/
def Pair.seesMarks (t : Pair) : Bool := t.rows * t.cols = 6

/-- The rectangle is the overlap of two partners. -/
def Pair.Meets (t : Pair) (c : Case) (o : Place) : Prop :=
  o.rows = t.rows ∧ o.cols = t.cols ∧ (o.grow t.first).IsWindow c ∧ (o.grow t.second).IsWindow c ∧
    (t.seesMarks → Side.all.any o.window.touches)

instance (t : Pair) (c : Case) (o : Place) : Decidable (t.Meets c o) := by unfold Pair.Meets; infer_instance

/-- All that the table of two partners depends on. -/
structure Joint where
  /-- The way in which they are partners. -/
  pair : Pair
  /-- Their overlap. -/
  window : Window
  /-- The classes that the table can depend on. -/
  case : Case
  /-- The signs of y + x and y − x at the centre of the overlap. -/
  zone : Int × Int
  deriving DecidableEq, Hashable

/-- The joint of two partners with this overlap. -/
def Pair.joint (t : Pair) (c : Case) (o : Place) : Joint :=
  ⟨t, o.window, bif t.seesMarks then c else c.seenBy o.window, (o.sum.sign, o.diff.sign)⟩

/-- The name of its table in a certificate. -/
def Joint.name (j : Joint) : String :=
  let ⟨rows, cols, first, second⟩ := j.pair
  let shape (m : Margin) := s!"[{rows + m.top + m.bottom},{cols + m.left + m.right}]"
  let step := s!"[{(first.top - second.top : Int)},{(first.left - second.left : Int)}]"
  let sides := Side.all.map fun s => if j.window.touches s then toString (j.case.classOf s) else "-"
  let case := if j.pair.seesMarks then Side.all.map fun s => toString (j.case.classOf s) else []
  String.join ([shape first, step, shape second, s!"[{j.zone.1},{j.zone.2}]"] ++ sides ++ case)

/-- The slots that both partners have, counted from the top left cell of their overlap. -/
def Joint.slots (j : Joint) : List Slot :=
  j.window.grid.cells.flatMap fun v => (v, none) ::
    (Side.all.filter fun s => j.pair.seesMarks ∧ ∃ f ∈ s.flanks, j.window.IsOn f v).map fun s => (v, some s)

/-- All that the charge of a window depends on, besides its pattern. -/
structure Kind where
  /-- Its shape and sides. -/
  window : Window
  /-- The classes of those sides. -/
  case : Case
  /-- Its joints, each with whether this window gains. -/
  links : List (Joint × Bool)
  deriving DecidableEq, Hashable

/-- The kind of a window. -/
def Place.kind (p : Place) (c : Case) : Kind :=
  ⟨p.window, c.seenBy p.window, Pair.all.flatMap fun t =>
    ([true, false].filter fun gains => t.Meets c (p.shrink (t.margin gains))).map fun gains =>
      (t.joint c (p.shrink (t.margin gains)), gains)⟩

variable {c : Case} {n : Nat} {p : Place}

theorem Place.IsWindow.shape (h : p.IsWindow c) : (3 ≤ p.rows ∧ p.rows ≤ 4) ∧ 3 ≤ p.cols ∧ p.cols ≤ 4 := by
  rcases h.2 with ⟨_, _⟩ | ⟨_, _, -⟩ | ⟨_, _, -⟩ | ⟨_, _, -⟩ <;> omega

theorem mem_shapes {s : Nat × Nat} : s ∈ shapes ↔ (3 ≤ s.1 ∧ s.1 ≤ 4) ∧ 3 ≤ s.2 ∧ s.2 ≤ 4 := by
  simp only [shapes, List.mem_cons, Prod.ext_iff, List.not_mem_nil, or_false]
  omega

theorem mem_layout : p ∈ layout c n ↔ p.IsOn n ∧ p.IsWindow c := by
  simp only [layout, List.mem_filter, decide_eq_true_eq, List.mem_flatMap, List.mem_map, Grid.mem_cells,
    Grid.Has, mem_shapes, Place.IsOn]
  refine and_congr_left fun h => ⟨?_, fun on => ?_⟩
  · rintro ⟨v, -, s, -, rfl⟩
    simp only [Place.ofStart]
    omega
  · have ⟨_, _, _, _⟩ := h.1
    have := h.shape
    refine ⟨(p.top.toNat, p.left.toNat), by omega, (p.rows.toNat, p.cols.toNat), by omega, ?_⟩
    ext <;> simp only [Place.ofStart] <;> omega

theorem nodup_layout (c : Case) (n : Nat) : (layout c n).Nodup := by
  refine .filter _ (List.pairwise_flatMap.2 ⟨fun v _ => List.pairwise_map.2 ?_, ?_⟩)
  · refine (show shapes.Nodup by decide).imp (mt fun same => ?_)
    simp only [Place.ofStart, Place.mk.injEq] at same
    ext <;> omega
  · refine (Grid.nodup_cells _).imp fun ne => ?_
    simp only [List.forall_mem_map]
    refine fun _ _ _ _ same => ne ?_
    simp only [Place.ofStart, Place.mk.injEq] at same
    ext <;> omega

theorem isAt_of_mem_layout (h : p ∈ layout c n) : p.window.IsAt ⟨n, n⟩ p.start := by
  obtain ⟨⟨_, _⟩, h⟩ := mem_layout.1 h
  have ⟨_, _, _, _⟩ := h.1
  have := h.shape
  simp only [Window.IsAt, Place.window, Place.start, decide_eq_true_eq]
  refine ⟨?_, ?_, ?_, ?_, ?_, ?_⟩ <;> omega

theorem Window.mem_used {k : Window} (used : k.IsUsed) (down : ¬(k.top ∧ k.bottom))
    (across : ¬(k.left ∧ k.right)) : k ∈ Window.used := by
  refine List.mem_filter.2 ⟨?_, decide_eq_true used⟩
  simp only [List.mem_flatMap, List.mem_map]
  refine ⟨(k.rows, k.cols), mem_shapes.2 ?_, (k.top, k.bottom), ?_, (k.left, k.right), ?_, rfl⟩
  · rcases used with ⟨_, _⟩ | ⟨_, _, -⟩ | ⟨_, _, -⟩ | ⟨_, _, -⟩ <;> omega
  · revert down; cases k.top <;> cases k.bottom <;> decide
  · revert across; cases k.left <;> cases k.right <;> decide

theorem used_of_mem_layout (h : p ∈ layout c n) (size : 10 ≤ n) : p.window ∈ Window.used := by
  obtain ⟨⟨_, _⟩, h⟩ := mem_layout.1 h
  have ⟨_, _, _, _⟩ := h.1
  have := h.shape
  refine Window.mem_used ?_ (by simp [Place.window]; omega) (by simp [Place.window]; omega)
  refine h.2.imp ?_ (.imp ?_ (.imp ?_ ?_))
  iterate 3 (simp only [Place.window, Place.sum, Place.diff, Bool.or_eq_true, decide_eq_true_eq]; omega)
  refine fun ⟨rows, cols, one⟩ => ⟨congrArg Int.toNat rows, congrArg Int.toNat cols, ?_⟩
  have one := congrArg List.length one
  rw [List.length_map] at one
  revert one
  obtain ⟨_, _, top, bottom, left, right⟩ := p.window
  cases top <;> cases bottom <;> cases left <;> cases right <;>
    simp [Side.all, List.filter, Window.touches]

end Penult.Bound
