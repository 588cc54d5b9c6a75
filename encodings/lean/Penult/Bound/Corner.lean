import Penult.Bound.CasesImage
import Penult.Bound.CornerStart
import Penult.Bound.Patch

/-!
# The formula for the corner cases

This follows `src/kernel/bound/formula/corner.rs`, clause for clause. If it has no model, each large
penult has an image that fits one of the cases.
-/

namespace Penult.Bound.Corner

open Tak Std.Sat

variable {e : Env} {g : Grid} {w : World} {p : Patch} {s : Side} {v : Point} {α : Type} {P Q : Prop}

/-- The 7×7 window in the top left corner. -/
def window : Window := ⟨7, 7, true, false, true, false⟩

/-- The literals have the values that they are meant to have, and if `P` holds then so does one of them. -/
private def Offers (e : Env) (P : Prop) (lits : List Lit) : Prop :=
  (∀ l ∈ lits, l.Ok e) ∧ (P → ∃ l ∈ lits, l.meaning e.world)

/-- The literals of one step for each item. -/
def gather (items : List α) (f : α → Build (List Lit)) : Build (List Lit) :=
  (·.flatMap (·.2)) <$> collect items f

private theorem sound_gather {items : List α} {f : α → Build (List Lit)} {P : α → Prop}
    (h : ∀ a ∈ items, Sound e (f a) (Offers e (P a))) :
    Sound e (gather items f) (Offers e (∃ a ∈ items, P a)) :=
  .map <| (sound_collect h).mono fun _ ⟨same, all⟩ =>
    ⟨List.forall_mem_flatMap.2 fun _ mem => (all _ _ mem).1, fun ⟨_, mem, holds⟩ => by
      obtain ⟨pair, inside, rfl⟩ := List.mem_map.1 (same ▸ mem)
      obtain ⟨l, mem, holds⟩ := (all _ _ inside).2 holds
      exact ⟨l, List.mem_flatMap.2 ⟨pair, inside, mem⟩, holds⟩⟩

/-- The literal has the value that it is meant to have, and follows from `P`. -/
private def Follows (e : Env) (P : Prop) (l : Lit) : Prop := l.Ok e ∧ (P → l.meaning e.world)

private theorem follows {l : Lit} (is : l.Is e Q) (imp : P → Q) : Follows e P l := ⟨is.ok, is.iff.2 ∘ imp⟩

private theorem sound_way {lits : List Lit} (h : ∀ l ∈ lits, Follows e P l) :
    Sound e ((fun gate => [gate]) <$> andGate lits) (Offers e P) :=
  .map <| (sound_andGate fun l mem => (h l mem).1).mono fun _ is =>
    ⟨by simpa using is.ok, fun holds => ⟨_, .head _, is.iff.2 fun l mem => (h l mem).2 holds⟩⟩

/-- The cell is a leak of the top or the left, or lies in a shallow group that has the cell behind one. -/
def isInStart (p : Patch) (s : Side) (v : Point) : Build Lit := do
  let ways ← gather (List.range' 1 5) fun along => do
    let leak ← p.leak s (cell s 0 along)
    let ways ← gather (groups s along v) fun group => do
      let anchored ← p.anchored v
      (fun gate => [gate]) <$>
        andGate (leak :: ~anchored :: (group.map p.token ++ (beside group).map fun u => ~(p.token u)))
    return if v = cell s 0 along then leak :: ways else ways
  orGate ways

private theorem shift_zero (v : Point) : shift (0, 0) v = v := by simp [shift]

private theorem subset_of_mem_combinations {items part : List α} {k : Nat} (h : part ∈ combinations items k) :
    part ⊆ items := by
  fun_induction combinations items k generalizing part <;> grind

private theorem has_of_mem_groups {along : Nat} {group : List Point} (le : along ≤ 5)
    (mem : group ∈ groups s along v) {u : Point} (member : u ∈ group) : patch.Has u := by
  obtain ⟨first, near, mem⟩ := List.mem_flatMap.1 (List.mem_filter.1 mem).1
  obtain ⟨_, _, mem⟩ := List.mem_flatMap.1 mem
  have inside := subset_of_mem_combinations mem member
  have : first ≤ 5 := by have := (List.mem_filter.1 near).1; simp at this; omega
  simp only [block, List.mem_cons, List.not_mem_nil, or_false] at inside
  rcases inside with rfl | rfl | rfl | rfl <;> unfold cell <;> split <;> simp only [patch, Grid.Has] <;> omega

private theorem sound_isInStart (h : IsScene e window g w (0, 0)) (ok : p.Ok e window g w (0, 0))
    (side : s = .top ∨ s = .left) (close : v.1 ≤ 4 ∧ v.2 ≤ 4) :
    Sound e (isInStart p s v) (Follows e (IsInStart g w s v)) := by
  have token u (has : patch.Has u) : (p.token u).Is e (w u = true) := by
    simpa only [shift_zero] using ok.token u has
  refine (sound_gather (P := fun along => IsLeak g w s (cell s 0 along) ∧
    (v = cell s 0 along ∨ ∃ group ∈ groups s along v, IsGroup g w v group)) fun along mem => ?_).bind
      fun ways offers => (sound_orGate offers.1).mono fun _ is => follows is fun start => offers.2 ?_
  · have le : along ≤ 5 := by have := List.mem_range'_1.1 mem; omega
    have on : s.Has patch (cell s 0 along) := by
      rcases side with rfl | rfl <;> simp [Side.Has, Side.dist, cell, patch, Grid.Has] <;> omega
    refine (ok.sound_leak on.1 (h.frames.on_side (by rcases side with rfl | rfl <;> rfl) on)).bind
      fun leak isLeak => ?_
    rw [shift_zero] at isLeak
    refine (sound_gather (P := fun group => IsLeak g w s (cell s 0 along) ∧ IsGroup g w v group)
      fun group mem => ?_).bind fun ways offers => .pure ?_
    · refine (ok.sound_anchored (v := v) (show _ < 8 ∧ _ < 8 by omega)).bind fun _ is => sound_way ?_
      rw [shift_zero] at is
      simp only [List.forall_mem_cons, List.forall_mem_append, List.forall_mem_map]
      refine ⟨follows isLeak (·.1), follows is.not (·.2.1),
        fun u member => follows (token u (has_of_mem_groups le mem member)) (·.2.2.1 u member),
        fun u near => ?_⟩
      obtain ⟨_, _, next⟩ := List.mem_flatMap.1 (List.mem_filter.1 near).1
      exact follows (token u (Grid.mem_neighbours.1 next).1).not (·.2.2.2 u near)
    · split
      next => exact ⟨List.forall_mem_cons.2 ⟨isLeak.ok, offers.1⟩, fun h => ⟨_, .head _, isLeak.iff.2 h.1⟩⟩
      next ne =>
        exact ⟨offers.1, fun ⟨leak, way⟩ =>
          let ⟨group, mem, is⟩ := way.resolve_left ne; offers.2 ⟨group, mem, leak, is⟩⟩
  · rcases side with rfl | rfl
    · exact exists_along h.penult (.inl ⟨rfl, rfl⟩) start close.2
    · exact exists_along h.penult (.inr ⟨rfl, rfl⟩) start close.1

/-- The cells at which two crossings can part. -/
def gaps : List Point := (Grid.cells ⟨3, 3⟩).map fun v => (v.1 + 1, v.2 + 1)

/-- Requires that two good crossings part at one of those cells. -/
def requireFailure (p : Patch) : Build Unit := do
  let (down, across) := (p.paths.near0 .bottom, p.paths.near0 .right)
  let failures ← gather gaps fun gap => gather (directions gap) fun ((before, after), before', after') => do
    let top ← isInStart p .top before
    let left ← isInStart p .left before'
    (fun gate => [gate]) <$> andGate [top, left, ~(p.token gap), down gap, across gap, p.token after,
      down after, p.token after', across after', ~(down after')]
  require failures

private theorem close_of_mem : ∀ gap ∈ gaps, ∀ d ∈ directions gap,
    (patch.Has gap ∧ patch.Has d.1.2 ∧ patch.Has d.2.2) ∧ (d.1.1.1 ≤ 4 ∧ d.1.1.2 ≤ 4) ∧ d.2.1.1 ≤ 4 ∧
      d.2.1.2 ≤ 4 := by
  decide +kernel

private theorem sound_requireFailure (h : IsScene e window g w (0, 0)) (ok : p.Ok e window g w (0, 0))
    (parting : HasParting g w .top .left) : Valid e (requireFailure p) := by
  have token {u} (has : patch.Has u) : (p.token u).Is e (w u = true) := by
    simpa only [shift_zero] using ok.token u has
  have near s {u} (has : patch.Has u) : (p.paths.near0 s u).Is e (Near g w s 0 u) := by
    simpa only [shift_zero] using ok.near0 s u has
  let Parts gap (d : (Point × Point) × Point × Point) :=
    Passes g w .top d.1.1 gap d.1.2 ∧ Passes g w .left d.2.1 gap d.2.2 ∧ ¬Near g w .bottom 0 d.2.2
  refine (sound_gather fun gap isGap => sound_gather (items := directions gap) (P := Parts gap)
    fun d mem => ?_).bind fun _ offers => sound_require offers.1 (offers.2 ?_)
  · have ⟨⟨has, after, after'⟩, before, before'⟩ := close_of_mem gap isGap d mem
    refine (sound_isInStart h ok (.inl rfl) before).bind fun _ top =>
      (sound_isInStart h ok (.inr rfl) before').bind fun _ left => sound_way ?_
    simp only [List.forall_mem_cons]
    exact ⟨⟨top.1, (top.2 ·.1.start)⟩, ⟨left.1, (left.2 ·.2.1.start)⟩,
      follows (token has).not (ne_true_of_eq_false ·.1.empty), follows (near _ has) (·.1.near_gap),
      follows (near _ has) (·.2.1.near_gap), follows (token after) (·.1.token),
      follows (near _ after) (·.1.near), follows (token after') (·.2.1.token),
      follows (near _ after') (·.2.1.near), follows (near _ after').not (·.2.2), nofun⟩
  · obtain ⟨gap, _, _, _, _, one, two, parted, straight, apart⟩ := parting
    have row : gap.1 ≤ 3 :=
      Nat.le_trans (dist_le_of_adj (g := g) one.enters .top) (Nat.succ_le_succ (one.start.dist_le one.has))
    have col : gap.2 ≤ 3 :=
      Nat.le_trans (dist_le_of_adj (g := g) two.enters .left) (Nat.succ_le_succ (two.start.dist_le two.has))
    have inner : 1 ≤ gap.1 ∧ 1 ≤ gap.2 := ⟨one.off, two.off⟩
    exact ⟨gap, List.mem_map.2 ⟨(gap.1 - 1, gap.2 - 1),
      Grid.mem_cells.2 (show _ - 1 < 3 ∧ _ - 1 < 3 by omega),
      Prod.ext (Nat.sub_add_cancel inner.1) (Nat.sub_add_cancel inner.2)⟩,
      _, mem_directions inner one.enters two.enters two.leaves.symm straight apart, one, two, parted⟩

/-- The formula for the corner cases. It takes an argument so that it is built only when it is needed. -/
def formula (_ : Unit) : CNF Nat := Patch.formula window requireFailure

/-- If the formula has no model, each penult from 10×10 on has an image that fits one of the cases of its
board. -/
theorem exists_fits (refuted : ¬∃ model, (formula ()).Sat model) (size : 10 ≤ g.rows ∧ 10 ≤ g.cols)
    (h : IsPenult g w) :
    ∃ y : Symmetry, y.Fits g ∧ ∃ c ∈ Case.ofBoard (g.rows = g.cols), c.Fits g (y.pull g w) :=
  LacksPartings.exists_fits (long := by decide) (size := size) (h := h) fun _ _ size penult parting =>
    refuted <| Patch.exists_sat_formula (start := (0, 0)) penult (by simp [Window.IsAt, window]; omega)
      fun _ _ seen ok => sound_requireFailure seen ok parting

end Penult.Bound.Corner
