import Std.Data.HashMap
import Penult.Bound.Charge
import Penult.Bound.Layout

/-!
# Flows of charge

Partners read the same entry of their table, so the flows cancel, and the least charges of the windows add up
to at most the waste. This is section 5 of `encodings/tak-bound-1.md`.
-/

namespace Penult.Bound

open Tak

/-- The tables of a certificate. -/
structure Flows where
  /-- By the name of a table and the pattern of an overlap, what flows. Otherwise, nothing does. -/
  tables : Std.HashMap String (Std.HashMap String Int)
  deriving Inhabited

/-- A unit of waste has this many units of charge. -/
def unit : Int := 12000

/-- The charge of a window before any flows. -/
def Window.worth (k : Window) (pattern : Pattern) : Int :=
  if k.rows = 3 ∧ k.cols = 3 then
    let slots := k.slots
    let see (r c : Nat) := pattern.getD (slots.idxOf ((r, c), none)) ' '
    unit * charge k (fun r c => see r c == '#' || see r c == '+') fun r c => see r c == '#'
  else 0

/-- A pattern that is quick to index, with its charge before any flows. -/
def Window.prepare (k : Window) (pattern : Pattern) : Array Char × Int := (pattern.toArray, k.worth pattern)

/-- Where the shared slots stand in the pattern of a window with this margin. -/
def Joint.indices (j : Joint) (k : Window) (m : Margin) : List Nat :=
  j.slots.map fun slot => k.slots.idxOf (shift (m.top, m.left) slot.1, slot.2)

/-- The table of a joint. -/
def Flows.table (flows : Flows) (j : Joint) : Std.HashMap String Int := flows.tables.getD j.name {}

/-- The least charge with which a window of this kind ends, if it shows one of these patterns. -/
def Flows.least (flows : Flows) (kind : Kind) (patterns : List (Array Char × Int)) : Int :=
  let links := kind.links.map fun (j, gains) =>
    (flows.table j, j.indices kind.window (j.pair.margin gains), (bif gains then 1 else -1 : Int))
  let charges := patterns.map fun (pattern, worth) => worth + sumOver links fun (table, indices, sign) =>
    sign * table.getD (String.ofList (indices.map (pattern.getD · ' '))) 0
  charges.min?.getD 0

/-- What flows between the partners whose overlap is `o`. -/
noncomputable def Flows.flow (flows : Flows) (g : Grid) (w : World) (c : Case) (t : Pair) (o : Place) : Int :=
  (flows.table (t.joint c o)).getD
    (String.ofList ((t.joint c o).slots.map fun slot => shown g w (shift o.start slot.1) slot.2)) 0

/-- What a window gains, or what it loses, as a partner in the way `t`. -/
noncomputable def Flows.passed (flows : Flows) (g : Grid) (w : World) (c : Case) (t : Pair) (gains : Bool)
    (p : Place) : Int :=
  if t.Meets c (p.shrink (t.margin gains)) then flows.flow g w c t (p.shrink (t.margin gains)) else 0

variable {g : Grid} {w : World} {c : Case} {n : Nat} {t : Pair} {o p : Place} {k : Window}

theorem getD_pattern {slot : Slot} (mem : slot ∈ k.slots) (start : Point) :
    (pattern g w k start).getD (k.slots.idxOf slot) ' ' = shown g w (shift start slot.1) slot.2 := by
  have lt := List.idxOf_lt_length_of_mem mem
  simp [pattern, lt]

theorem Window.none_mem_slots {v : Point} (has : k.grid.Has v) : (v, none) ∈ k.slots :=
  List.mem_flatMap.2 ⟨v, Grid.mem_cells.2 has, .head _⟩

theorem Pair.Meets.isWindow (h : t.Meets c o) (gains : Bool) : (o.grow (t.margin gains)).IsWindow c := by
  cases gains
  · exact h.2.2.2.1
  · exact h.2.2.1

/-- Both partners have each slot of their joint. -/
theorem Pair.Meets.mem_slots (h : t.Meets c o) (listed : t ∈ Pair.all) (gains : Bool) {slot : Slot}
    (mem : slot ∈ (t.joint c o).slots) :
    (shift ((t.margin gains).top, (t.margin gains).left) slot.1, slot.2) ∈
      (o.grow (t.margin gains)).window.slots := by
  have small := (by decide : ∀ t ∈ Pair.all, ∀ gains, t.seesMarks →
    t.rows + (t.margin gains).top + (t.margin gains).bottom = 3 ∧
      t.cols + (t.margin gains).left + (t.margin gains).right = 3) t listed gains
  have inside := (h.isWindow gains).1
  obtain ⟨rows, cols, -⟩ := h
  generalize t.margin gains = m at *
  obtain ⟨v, has, mem⟩ := List.mem_flatMap.1 mem
  replace has := Grid.mem_cells.1 has
  simp only [Pair.joint, Grid.Has, Window.grid, Place.window, Place.IsInside, Place.grow] at has inside
  have within : (o.grow m).window.grid.Has (shift (m.top, m.left) v) := by
    simp only [Grid.Has, Window.grid, Place.window, Place.grow, shift]
    omega
  rcases List.mem_cons.1 mem with rfl | mem
  · exact Window.none_mem_slots within
  obtain ⟨s, marked, rfl⟩ := List.mem_map.1 mem
  obtain ⟨marks, f, flank, touches, -, on⟩ := of_decide_eq_true (List.mem_filter.1 marked).2
  obtain ⟨tall, wide⟩ := small marks
  have tall : (o.grow m).window.rows = 3 := by simp only [Place.window, Place.grow]; omega
  have wide : (o.grow m).window.cols = 3 := by simp only [Place.window, Place.grow]; omega
  refine List.mem_flatMap.2 ⟨_, Grid.mem_cells.2 within, .tail _ (List.mem_map.2 ⟨s,
    List.mem_filter.2 ⟨s.mem_all, decide_eq_true ⟨by rw [tall, wide], f, flank, ?_, within, ?_⟩⟩, rfl⟩)⟩
  · cases f <;> have := of_decide_eq_true touches <;> refine decide_eq_true ?_ <;>
      simp only [Place.grow] <;> omega
  · cases f <;> have := of_decide_eq_true touches <;>
      simp only [Pair.joint, Place.window, Place.grow, Side.dist, Window.grid, shift] at on ⊢ <;> omega

/-- Each partner finds the pattern of the overlap in its own. -/
theorem Pair.Meets.map_indices (h : t.Meets c o) (listed : t ∈ Pair.all) (gains : Bool)
    (eq : o.grow (t.margin gains) = p) :
    ((t.joint c o).indices p.window (t.margin gains)).map
        ((pattern g w p.window p.start).toArray.getD · ' ') =
      (t.joint c o).slots.map fun slot => shown g w (shift o.start slot.1) slot.2 := by
  subst eq
  rw [Joint.indices, List.map_map]
  refine List.map_congr_left fun slot mem => ?_
  have array (l : List Char) (i : Nat) : l.toArray.getD i ' ' = l.getD i ' ' := by simp
  have ⟨top, _, left, _⟩ := (h.isWindow gains).1
  rw [Function.comp, array, getD_pattern (h.mem_slots listed gains mem)]
  congr 1
  simp only [shift, Place.start, Place.grow, Prod.mk.injEq] at top left ⊢
  omega

/-- A window ends with at least its least charge. -/
theorem Flows.least_le (flows : Flows) {patterns : List Pattern}
    (mem : pattern g w p.window p.start ∈ patterns) :
    flows.least (p.kind c) (patterns.map p.window.prepare) ≤ p.window.worth (pattern g w p.window p.start) +
      sumOver Pair.all fun t => flows.passed g w c t true p - flows.passed g w c t false p := by
  have least {l : List Int} {a : Int} (mem : a ∈ l) : l.min?.getD 0 ≤ a := by
    cases found : l.min? with
    | none => simp [List.min?_eq_none_iff.1 found] at mem
    | some b => exact (List.min?_eq_some_iff.1 found).2 a mem
  refine least (List.mem_map.2 ⟨_, List.mem_map_of_mem mem, ?_⟩)
  simp only [Window.prepare, Int.add_right_inj, Place.kind, sumOver_map, sumOver_flatMap, sumOver_filter]
  refine sumOver_congr fun t listed => ?_
  have each : sumOver [true, false] (fun gains => (bif gains then 1 else -1) *
      flows.passed g w c t gains p) = flows.passed g w c t true p - flows.passed g w c t false p := by
    simp; omega
  refine .trans (sumOver_congr fun gains _ => ?_) each
  simp only [Flows.passed, decide_eq_true_eq]
  split
  next meets =>
    exact congrArg (fun key => _ * (flows.table _).getD (String.ofList key) 0)
      (meets.map_indices listed gains (p.grow_shrink _))
  next => simp

/-- What some windows gain in one way, others lose. -/
theorem Flows.sum_passed (flows : Flows) (t : Pair) :
    sumOver (layout c n) (flows.passed g w c t true) = sumOver (layout c n) (flows.passed g w c t false) := by
  let overlaps (gains : Bool) := ((layout c n).map (·.shrink (t.margin gains))).filter (t.Meets c ·)
  have sum gains : sumOver (layout c n) (flows.passed g w c t gains) =
      sumOver (overlaps gains) (flows.flow g w c t) := by
    simp only [overlaps, sumOver_filter, sumOver_map, decide_eq_true_eq]
    rfl
  have nodup gains : (overlaps gains).Nodup := .filter _ (List.pairwise_map.2 ((nodup_layout c n).imp
    (mt fun same => by simpa using congrArg (·.grow (t.margin gains)) same)))
  have on (o : Place) m : (o.grow m).IsOn n ↔ o.IsOn n := by simp only [Place.IsOn, Place.grow]; omega
  have mem gains o : o ∈ overlaps gains ↔ o.IsOn n ∧ t.Meets c o := by
    simp only [overlaps, List.mem_filter, decide_eq_true_eq, List.mem_map, mem_layout]
    refine and_congr_left fun meets => ⟨?_, fun h => ⟨_, ⟨(on ..).2 h, meets.isWindow gains⟩, by simp⟩⟩
    rintro ⟨p, ⟨h, -⟩, rfl⟩
    exact (on _ (t.margin gains)).1 (by simpa using h)
  rw [sum, sum]
  classical
  exact sumOver_exchange (k := id) (nodup _) (nodup _) (by simp [mem]) (by simp [mem]) _

theorem symbol_is_token (v : Point) : (symbol g w v == '#' || symbol g w v == '+') = w v := by
  unfold symbol
  split <;> split <;> simp [*]

theorem symbol_is_anchored (v : Point) : (symbol g w v == '#') = anchored g w v := by
  have token : IsAnchored g w v → w v = true := (·.1)
  unfold symbol anchored
  split <;> split <;> simp_all

/-- The charge of a 3×3 window, in terms of the position. -/
theorem worth_pattern (rows : k.rows = 3) (cols : k.cols = 3) (start : Point) :
    k.worth (pattern g w k start) = unit * charge k (fun i j => w (start.1 + i, start.2 + j))
      fun i j => anchored g w (start.1 + i, start.2 + j) := by
  have see {i j} (down : i < 3) (across : j < 3) := getD_pattern (g := g) (w := w)
    (k.none_mem_slots (v := (i, j)) ⟨show i < k.rows by omega, show j < k.cols by omega⟩) start
  rw [Window.worth, if_pos ⟨rows, cols⟩]
  refine congrArg (unit * ·) (charge_congr k (fun i down j across => ?_) fun i down j across => ?_)
  · simp only [see down across]; exact symbol_is_token _
  · simp only [see down across]; exact symbol_is_anchored _

/-- The charges of the layout add up to the waste. -/
theorem sum_worth {m : Nat} (h : IsPenult ⟨m + 3, m + 3⟩ w) :
    sumOver (layout c (m + 3)) (fun p => p.window.worth (pattern ⟨m + 3, m + 3⟩ w p.window p.start)) =
      unit * (3 * Grid.tokens ⟨m + 3, m + 3⟩ w - (m + 1 : Nat) * (m + 1 : Nat)) := by
  rw [← sum_charge h, layout, sumOver_filter, sumOver_flatMap, sumOver_cells, ← sumBelow_mul]
  refine sumBelow_congr (m := m + 1) fun r down => ?_
  rw [← sumBelow_mul]
  refine sumBelow_congr (m := m + 1) fun s across => ?_
  have square : (Place.ofStart (m + 3) (r, s) (3, 3)).IsWindow c :=
    ⟨by simp only [Place.IsInside, Place.ofStart]; omega, .inl ⟨rfl, rfl⟩⟩
  have window : (Place.ofStart (m + 3) (r, s) (3, 3)).window = ⟨3, 3, r = 0, r = m, s = 0, s = m⟩ := by
    rw [Place.window, Window.mk.injEq]
    refine ⟨rfl, rfl, ?_, ?_, ?_, ?_⟩ <;> refine decide_eq_decide.2 ?_ <;> simp only [Place.ofStart] <;> omega
  have other shape (ne : ¬(shape.1 = 3 ∧ shape.2 = 3)) pattern :
      (Place.ofStart (m + 3) (r, s) shape).window.worth pattern = 0 := by rw [Window.worth]; exact if_neg ne
  simp only [shapes, sumOver_map, sumOver_cons, sumOver_nil, other (3, 4) (by decide),
    other (4, 3) (by decide), other (4, 4) (by decide), ite_self, Int.add_zero, square, decide_true, if_true,
    window]
  exact worth_pattern rfl rfl _

/-- Numbers that are at most the least charges of the windows add up to at most the waste. -/
theorem Flows.sum_least_le (flows : Flows) {m : Nat} (h : IsPenult ⟨m + 3, m + 3⟩ w)
    {patterns : Place → List Pattern}
    (shows : ∀ p ∈ layout c (m + 3), pattern ⟨m + 3, m + 3⟩ w p.window p.start ∈ patterns p) :
    sumOver (layout c (m + 3)) (fun p => flows.least (p.kind c) ((patterns p).map p.window.prepare)) ≤
      unit * (3 * Grid.tokens ⟨m + 3, m + 3⟩ w - (m + 1 : Nat) * (m + 1 : Nat)) := by
  refine Int.le_trans (sumOver_mono fun p mem => flows.least_le (shows p mem)) (Int.le_of_eq ?_)
  rw [sumOver_add, sum_worth h, sumOver_comm]
  simp only [sumOver_sub, flows.sum_passed, Int.sub_self, sumOver_zero, Int.add_zero]

end Penult.Bound
