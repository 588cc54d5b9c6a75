import Penult.Chains.Flanks
import Penult.Tak.Image
import Penult.Tak.SumOver

/-!
# The weights of the border

An *end* is the first empty cell of a side, seen from one of its flanks. A penult has eight. A cell weighs its
token and the ends that it is, less 1 if it is a corner. On the border this is the weight of section 4 of
`encodings/tak-euler-1.md`.
-/

namespace Penult.Tak

section
variable (g : Grid) (w : World) (s f : Side) (v : Point)

/-- The cell lies on two sides. -/
def IsCornerCell : Prop := (v.1 = 0 ∨ v.1 + 1 = g.rows) ∧ (v.2 = 0 ∨ v.2 + 1 = g.cols)

instance : Decidable (IsCornerCell g v) := by unfold IsCornerCell; infer_instance

/-- The side of a cell of the border other than a corner. -/
def sideOfCell : Side :=
  if v.1 = 0 then .top else if v.1 + 1 = g.rows then .bottom else if v.2 = 0 then .left else .right

/-- The neighbour that is nearer to a side. -/
def cellBefore : Side → Point
  | .top => (v.1 - 1, v.2) | .bottom => (v.1 + 1, v.2) | .left => (v.1, v.2 - 1) | .right => (v.1, v.2 + 1)

/-- Between `f` and the cell, the side `s` holds only tokens. -/
def FullBefore : Prop := ∀ u, s.Has g u → f.dist g u < f.dist g v → w u = true

/-- The cell is the first empty one of `s`, seen from `f`. -/
def IsEnd : Prop := s.Has g v ∧ w v = false ∧ FullBefore g w s f v

open Classical in
/-- The token of a cell, and the ends that it is, less 1 for a corner. -/
noncomputable def cellWeight : Int :=
  oneIf (w v) + (sumOver Side.all fun s => sumOver s.flanks fun f => oneIf (IsEnd g w s f v)) -
    oneIf (IsCornerCell g v)

/-- A cell of the border with this property weighs 1, and any other weighs 0. -/
def IsHeavy : Prop :=
  if IsCornerCell g v then w v = false
  else w v = true ∨ ∃ f ∈ (sideOfCell g v).flanks, IsEnd g w (sideOfCell g v) f v

end

variable {g : Grid} {w : World} {s f : Side} {u v : Point}

private theorem flanks_eq (s : Side) : ∃ f, s.flanks = [f, f.opposite] := by
  cases s
  iterate 2 exact ⟨.left, rfl⟩
  iterate 2 exact ⟨.top, rfl⟩

private theorem eq_of_dist_eq (flank : f ∈ s.flanks) (on : s.Has g u) (on' : s.Has g v)
    (eq : f.dist g u = f.dist g v) : u = v := by
  cases s <;> cases f <;> simp [Side.flanks] at flank <;>
    simp only [Side.Has, Side.dist, Grid.Has, Prod.ext_iff] at * <;> omega

theorem cellBefore_spec (flank : f ∈ s.flanks) (on : s.Has g v) (off : ¬f.Has g v) :
    s.Has g (cellBefore v f) ∧ f.dist g (cellBefore v f) + 1 = f.dist g v ∧ Adj (cellBefore v f) v := by
  cases s <;> cases f <;> simp [Side.flanks] at flank <;>
    simp only [Side.Has, Side.dist, Grid.Has, cellBefore, Adj] at * <;> grind

theorem has_iff_eq_sideOfCell (has : g.Has v) (border : g.IsBorder v) (straight : ¬IsCornerCell g v)
    (rows : 3 ≤ g.rows) (cols : 3 ≤ g.cols) : s.Has g v ↔ s = sideOfCell g v := by
  simp only [Side.Has, Grid.Has, Grid.IsBorder, IsCornerCell, sideOfCell] at *
  cases s <;> grind [Side.dist]

theorem FullBefore.near (full : FullBefore g w s f v) (flank : f ∈ s.flanks) (on : s.Has g v) :
    Near g w f 0 v := by
  induction dist : f.dist g v generalizing v with
  | zero => exact .of_side ⟨on.1, dist⟩
  | succ n ih =>
    have ⟨on', less, adj⟩ := cellBefore_spec flank on fun h => by have := h.2; omega
    have near := ih (fun u on lt => full u on (by omega)) on' (by omega)
    simpa [full _ on' (by omega)] using near.step adj on.1

/-- By C3, one cell tells whether all cells before another are tokens. -/
theorem IsPenult.fullBefore_iff (h : IsPenult g w) (flank : f ∈ s.flanks) (on : s.Has g v)
    (off : ¬f.Has g v) :
    FullBefore g w s f v ↔ w (cellBefore v f) = true ∧ Near g w f 0 (cellBefore v f) := by
  have ⟨on', less, _⟩ := cellBefore_spec flank on off
  refine ⟨fun full =>
      ⟨full _ on' (by omega), FullBefore.near (fun u on lt => full u on (by omega)) flank on'⟩,
    fun ⟨token, near⟩ u onU lt => ?_⟩
  by_cases eq : f.dist g u = f.dist g (cellBefore v f)
  · rwa [eq_of_dist_eq flank onU on' eq]
  · exact h.c3 (by revert flank; cases s <;> cases f <;> decide) onU on' (by dsimp only; omega) near token

/-- A side is a crossing, so it has an empty cell besides any given one. -/
theorem IsPenult.not_fullBefore (h : IsPenult g w) (flank : f ∈ s.flanks) (on : s.Has g v)
    (full : FullBefore g w s f v) : ¬FullBefore g w s f.opposite v := fun other =>
  h.safe f v (full.near flank on) (other.near (by revert flank; cases s <;> cases f <;> decide) on)

theorem IsPenult.exists_isEnd (h : IsPenult g w) (flank : f ∈ s.flanks) : ∃ v, IsEnd g w s f v := by
  refine Classical.byContradiction fun none => ?_
  have token u (on : s.Has g u) : w u = true := by
    induction dist : f.dist g u using Nat.strongRecOn generalizing u with | _ n ih
    exact Bool.of_not_eq_false fun empty => none ⟨u, on, empty, fun x on lt => ih _ (dist ▸ lt) x on rfl⟩
  obtain ⟨v, on⟩ : ∃ v, s.Has g v := by
    have : 0 < g.rows ∧ 0 < g.cols := h.pos
    refine ⟨if s = .top ∨ s = .left then (0, 0) else (g.rows - 1, g.cols - 1), ?_⟩
    cases s <;> simp [Side.Has, Side.dist, Grid.Has] <;> omega
  exact h.not_fullBefore flank on (fun u on _ => token u on) fun u on _ => token u on

theorem IsEnd.unique (h : IsEnd g w s f u) (k : IsEnd g w s f v) (flank : f ∈ s.flanks) : u = v := by
  have := h.2.2 v k.1
  have := k.2.2 u h.1
  exact eq_of_dist_eq flank h.1 k.1 (by have := h.2.1; have := k.2.1; grind)

theorem sumOver_isCornerCell (rows : 3 ≤ g.rows) (cols : 3 ≤ g.cols) :
    (sumOver g.cells fun v => oneIf (IsCornerCell g v)) = 4 := by
  have outer {n} (wide : 3 ≤ n) (x : Int) :
      (sumOver (List.range n) fun i => if i = 0 ∨ i + 1 = n then x else 0) = x + x := by
    rw [sumOver_congr (f' := fun i => (if 0 = i then x else 0) + if n - 1 = i then x else 0) (by grind),
      sumOver_add, sumOver_ite_eq, sumOver_ite_eq]
    all_goals first | exact List.nodup_range | exact List.mem_range.2 (by omega)
  rw [sumOver_cells]
  refine .trans (sumOver_congr fun r _ => ?_) (outer rows 2)
  split <;> simp [oneIf, IsCornerCell, outer cols, *]

/-- There are eight ends and four corners. -/
theorem IsPenult.sumOver_cellWeight (h : IsPenult g w) (rows : 3 ≤ g.rows) (cols : 3 ≤ g.cols) :
    sumOver g.cells (cellWeight g w) = g.tokens w + 4 := by
  classical
  have one s f (flank : f ∈ s.flanks) : (sumOver g.cells fun v => oneIf (IsEnd g w s f v)) = 1 := by
    have ⟨v, first⟩ := h.exists_isEnd flank
    exact .trans (sumOver_congr fun u _ => oneIf_congr ⟨(first.unique · flank), (· ▸ first)⟩)
      (sumOver_ite_eq g.nodup_cells (Grid.mem_cells.2 first.1.1) 1)
  unfold cellWeight
  rw [sumOver_sub, sumOver_add, sumOver_oneIf, sumOver_isCornerCell rows cols, sumOver_comm,
    sumOver_congr fun s _ => (sumOver_comm ..).trans (sumOver_congr (one s))]
  show (g.tokens w : Int) + 8 - 4 = _
  omega

/-- A cell of the interior weighs its token. -/
theorem cellWeight_of_not_isBorder (inner : ¬g.IsBorder v) : cellWeight g w v = oneIf (w v) := by
  have off (s : Side) : ¬s.Has g v := by
    cases s <;> simp only [Side.Has, Side.dist, Grid.Has, Grid.IsBorder] at * <;> omega
  have : ¬IsCornerCell g v := fun corner => inner (or_assoc.1 (.inl corner.1))
  simp [cellWeight, IsEnd, oneIf, off, this]

open Classical in
/-- A cell of the border weighs 0 or 1. -/
theorem IsPenult.cellWeight_of_isBorder (h : IsPenult g w) (rows : 3 ≤ g.rows) (cols : 3 ≤ g.cols)
    (has : g.Has v) (border : g.IsBorder v) : cellWeight g w v = oneIf (IsHeavy g w v) := by
  have once (s : Side) :
      (sumOver s.flanks fun f => oneIf (IsEnd g w s f v)) = oneIf (∃ f ∈ s.flanks, IsEnd g w s f v) := by
    have ⟨f, eq⟩ := flanks_eq s
    have : IsEnd g w s f v → ¬IsEnd g w s f.opposite v := fun first last =>
      h.not_fullBefore (by simp [eq]) first.1 first.2.2 last.2.2
    simp only [oneIf, eq, sumOver_cons, sumOver_nil, List.mem_cons, List.not_mem_nil, or_false,
      exists_eq_or_imp, exists_eq_left]
    grind
  simp only [cellWeight, once]
  by_cases corner : IsCornerCell g v
  · have ends (s : Side) : (∃ f ∈ s.flanks, IsEnd g w s f v) ↔ s.Has g v ∧ w v = false := by
      refine ⟨fun ⟨_, _, on, empty, _⟩ => ⟨on, empty⟩, fun ⟨on, empty⟩ => ?_⟩
      obtain ⟨f, flank, zero⟩ : ∃ f ∈ s.flanks, f.dist g v = 0 := by
        unfold IsCornerCell at corner
        cases s <;> simp [Side.flanks, Side.dist] <;> omega
      exact ⟨f, flank, on, empty, fun _ _ _ => by omega⟩
    simp only [oneIf, ends, IsHeavy, corner, if_true, Side.all, sumOver_cons, sumOver_nil, Side.Has, has,
      true_and, Side.dist]
    clear once ends
    unfold IsCornerCell at corner
    unfold Grid.Has at has
    cases w v <;> simp <;> omega
  · have ends (s : Side) : oneIf (∃ f ∈ s.flanks, IsEnd g w s f v) =
        if sideOfCell g v = s then oneIf (∃ f ∈ (sideOfCell g v).flanks, IsEnd g w (sideOfCell g v) f v)
        else 0 := by
      split
      next eq => rw [eq]
      next ne =>
        exact if_neg fun ⟨_, _, on, _⟩ => ne ((has_iff_eq_sideOfCell has border corner rows cols).1 on).symm
    rw [sumOver_congr fun s _ => ends s, sumOver_ite_eq (by decide) (Side.mem_all _)]
    cases token : w v <;> simp [oneIf, IsHeavy, IsEnd, corner, token]

variable {y : Symmetry}

theorem isEnd_pull (fits : y.Fits g) (has : g.Has v) :
    IsEnd g (y.pull g w) s f v ↔ IsEnd g w (imageSide y s) (imageSide y f) (y.image g v) := by
  have on {u} (has : g.Has u) : (imageSide y s).Has g (y.image g u) ↔ s.Has g u := by
    simp only [Side.Has, has, has_image_of_fits fits has, dist_imageSide fits has]
  simp only [IsEnd, FullBefore, on has, pull_of_has has, dist_imageSide fits has]
  refine and_congr_right fun _ => and_congr_right fun _ => ⟨fun full x onX => ?_, fun full u onU lt => ?_⟩
  · obtain ⟨u, hasU, rfl⟩ : ∃ u, g.Has u ∧ y.image g u = x :=
      ⟨_, has_image_of_fits (y := undo y) fits onX.1, image_undo fits onX.1⟩
    rw [dist_imageSide fits hasU, ← pull_of_has hasU (w := w)]
    exact full u ((on hasU).1 onX)
  · rw [pull_of_has onU.1]
    exact full _ ((on onU.1).2 onU) (by rwa [dist_imageSide fits onU.1])

/-- A symmetry takes the weight of a cell to its image. -/
theorem cellWeight_pull (fits : y.Fits g) (has : g.Has v) :
    cellWeight g (y.pull g w) v = cellWeight g w (y.image g v) := by
  classical
  have corner : IsCornerCell g v ↔ IsCornerCell g (y.image g v) := by
    obtain ⟨_ | _, _ | _, _ | _⟩ := y <;>
      simp [Symmetry.Fits, Symmetry.image, Grid.Has, IsCornerCell] at fits has ⊢ <;> omega
  have sides (n : Side → Side → Int) :
      (sumOver Side.all fun s => sumOver s.flanks fun f => n (imageSide y s) (imageSide y f)) =
        sumOver Side.all fun s => sumOver s.flanks (n s) := by
    obtain ⟨_ | _, _ | _, _ | _⟩ := y <;> simp [Side.all, Side.flanks, imageSide, Side.opposite] <;> omega
  simp only [cellWeight, pull_of_has has, oneIf_congr corner, oneIf_congr (isEnd_pull fits has)]
  rw [sides fun s f => oneIf (IsEnd g w s f (y.image g v))]

end Penult.Tak
