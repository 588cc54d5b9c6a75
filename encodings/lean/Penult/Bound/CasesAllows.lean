import Penult.Bound.Shallow
import Penult.Bound.Window
import Penult.Tak.Leaks

/-!
# The patterns that a case allows

This is `fits_classes` in `src/kernel/bound/flows/charge.rs`. A window cannot show a leak on a side of
class 0, nor a good crossing on one of class 1.
-/

namespace Penult.Bound

open Tak

variable {g : Grid} {w : World} {k : Window} {s : Side} {start u v : Point} {seen : Point → Char}

/-- The window shows that the cell lies in a group that is shallow for `s`. Off the window's own border, the
group is whole, and lies within a 2×2 block. -/
def showsShallow (k : Window) (seen : Point → Char) (s : Side) (v : Point) : Bool :=
  let grow (group : List Point) := group ++ (group.flatMap k.grid.neighbours).filter (seen · = '+')
  let group := grow (grow [v])
  k.rows ≤ 4 ∧ k.cols ≤ 4 ∧ seen v = '+' ∧ ∀ u ∈ group,
    (∀ t ∈ Side.all, 1 ≤ t.dist k.grid u) ∧ (∀ f ∈ s.flanks, k.touches f = true → 2 ≤ f.dist k.grid u) ∧
      ∀ x ∈ k.grid.neighbours u, seen x = '+' → x ∈ group

/-- At these cells, the symbols show no leak on a side of class 0, and no good crossing on one of class 1. -/
def allowsSymbols (c : Case) (k : Window) (cells : List Point) (seen : Point → Char) : Bool :=
  Side.all.all fun s => !k.touches s || 2 ≤ c.classOf s ||
    cells.all fun v => !(s.dist k.grid v = 0 && seen v = '.') || c.classOf s = 1 &&
      (k.grid.neighbours v).all fun u => !(s.dist k.grid u = 1 && (seen u = '.' || showsShallow k seen s u))

/-- The same for all cells of a pattern. -/
def allows (c : Case) (k : Window) (p : Pattern) : Bool :=
  let table := k.slots.zip p
  allowsSymbols c k k.grid.cells fun v => (table.lookup (v, none)).getD ' '

private theorem lookup_zip_map {slots : List Slot} {slot : Slot} (f : Slot → Char) (mem : slot ∈ slots) :
    (slots.zip (slots.map f)).lookup slot = some (f slot) := by
  induction slots with
  | nil => cases mem
  | cons first rest ih =>
    by_cases same : slot = first
    · simp [same]
    · simpa [List.lookup_cons, beq_false_of_ne same] using ih (by simpa [same] using mem)

private theorem symbol_eq_loose : symbol g w v = '+' ↔ w v = true ∧ ¬IsAnchored g w v := by
  unfold symbol
  split <;> split <;> simp_all

private theorem of_symbol_eq_empty (h : symbol g w v = '.') :
    w v = false ∧ (g.IsBorder v → ShowsLeak g w v) := by
  unfold symbol at h
  split at h <;> split at h <;> simp_all

/-- A cell is as far from a side of the board as from that of its window, if the window lies along it. -/
private theorem dist_shift (placed : k.IsAt g start) (has : k.grid.Has v) (s : Side) :
    s.dist k.grid v ≤ s.dist g (shift start v) ∧
      (k.touches s = true ↔ s.dist g (shift start v) = s.dist k.grid v) := by
  obtain ⟨_, _, top, bottom, left, right⟩ := placed
  simp only [Grid.Has, Window.grid] at has
  cases s <;> simp only [Window.touches, top, bottom, left, right, Side.dist, Window.grid, shift] <;> omega

private theorem exists_shift (inner : ∀ t ∈ Side.all, 1 ≤ t.dist k.grid v) (adj : Adj (shift start v) u) :
    ∃ x ∈ k.grid.neighbours v, u = shift start x := by
  refine ⟨(u.1 - start.1, u.2 - start.2), Grid.mem_neighbours.2 ?_, ?_⟩ <;>
    simp [Side.all, Side.dist, Adj, shift, Grid.Has, Prod.ext_iff] at * <;> omega

theorem isShallow_of_showsShallow (placed : k.IsAt g start) (real : k.touches s = true) (has : k.grid.Has v)
    (same : ∀ v, k.grid.Has v → seen v = symbol g w (shift start v)) (h : showsShallow k seen s v = true) :
    IsShallow g w s (shift start v) := by
  unfold showsShallow at h
  extract_lets grow group at h
  have first : v ∈ group := by simp [group, grow]
  clear_value group
  obtain ⟨rows, cols, loose, closed⟩ := of_decide_eq_true h
  obtain ⟨token, loose⟩ := symbol_eq_loose.1 (same v has ▸ loose)
  have member {u cost} (walk : Walk g w (shift start v) u cost) :
      cost = 0 → w u = true → ∃ x ∈ group, k.grid.Has x ∧ u = shift start x := by
    induction walk with
    | nil => exact fun _ _ => ⟨v, first, has, rfl⟩
    | @step u _ cost before adj inside ih =>
      intro free last
      have walk := free ▸ before.step adj inside
      obtain ⟨x, mem, _, rfl⟩ := ih (by omega) (by simpa using Nat.eq_zero_of_add_eq_zero_left free)
      obtain ⟨y, beside, rfl⟩ := exists_shift (closed x mem).1 adj
      have has := (Grid.mem_neighbours.1 beside).1
      exact ⟨y, (closed x mem).2.2 y beside <| (same y has).trans <| symbol_eq_loose.2
        ⟨last, fun ⟨_, t, near⟩ => loose ⟨token, t, near.walk (walk.back last)⟩⟩, has, rfl⟩
  have inner {x} (mem : x ∈ group) : 1 ≤ x.1 ∧ 1 ≤ k.rows - 1 - x.1 ∧ 1 ≤ x.2 ∧ 1 ≤ k.cols - 1 - x.2 := by
    simpa [Side.all, Side.dist, Window.grid] using (closed x mem).1
  refine ⟨token, loose, fun u walk token => ?_, fun u x one tu two tx f _ => ?_⟩
  · obtain ⟨x, mem, has, rfl⟩ := member walk rfl token
    rw [(dist_shift placed has s).2.1 real]
    refine ⟨(closed x mem).1 s s.mem_all, ?_, fun f flank => ?_⟩
    · have := inner mem
      cases s <;> simp only [Side.dist, Window.grid] <;> omega
    · have ⟨le, flush⟩ := dist_shift placed has f
      have one := (closed x mem).1 f f.mem_all
      have two := (closed x mem).2.1 f flank
      rw [flush] at two
      omega
  · obtain ⟨u, memU, _, rfl⟩ := member one rfl tu
    obtain ⟨x, memX, _, rfl⟩ := member two rfl tx
    have := inner memU
    have := inner memX
    cases f <;> simp only [Side.dist, shift] <;> omega

/-- A penult that fits a case shows only symbols that the case allows. -/
theorem Case.Fits.allowsSymbols {c : Case} {cells : List Point} (fits : c.Fits g w) (h : IsPenult g w)
    (placed : k.IsAt g start) (within : cells ⊆ k.grid.cells)
    (same : ∀ v, k.grid.Has v → seen v = symbol g w (shift start v)) :
    allowsSymbols c k cells seen = true := by
  refine List.all_eq_true.2 fun s _ => ?_
  simp only [Bool.or_eq_true, Bool.and_eq_true, Bool.not_eq_true', List.all_eq_true, decide_eq_true_eq,
    ← Bool.not_eq_true, Grid.mem_neighbours]
  refine Classical.or_iff_not_imp_left.2 fun strict v mem => Classical.or_iff_not_imp_left.2 fun shows => ?_
  have has := Grid.mem_cells.1 (within mem)
  obtain ⟨real, low⟩ := not_or.1 strict
  replace real := Classical.not_not.1 real
  obtain ⟨zero, empty⟩ := Classical.not_not.1 shows
  have on := (placed.isOn_iff has s).1 ⟨real, has, zero⟩
  obtain ⟨t, leak, inner⟩ := (of_symbol_eq_empty (same v has ▸ empty)).2 (Crossing.isBorder on)
  obtain rfl : t = s := Classical.byContradiction fun ne => by
    obtain rfl : s = t.opposite := by
      have notFlank : s ∉ t.flanks := fun flank => by simpa [on.2] using inner s flank
      revert ne notFlank
      cases s <;> cases t <;> decide
    exact h.safe _ _ (.of_side leak.1) (.of_side on)
  have one : c.classOf t = 1 := by have := mt (fits t).1 (not_not_intro ⟨_, leak, inner⟩); omega
  refine ⟨one, fun u ⟨inside, adj⟩ ⟨depth, behind⟩ => (fits t).2 one
    ⟨_, shift start u, leak, inner, placed.has inside, ?_,
      ((dist_shift placed inside t).2.1 real).trans depth,
      behind.imp (fun empty => (of_symbol_eq_empty (same u inside ▸ empty)).1)
        (isShallow_of_showsShallow placed real inside same)⟩⟩
  simp only [Adj, shift] at adj ⊢
  omega

theorem Case.Fits.allows {c : Case} (fits : c.Fits g w) (h : IsPenult g w) (placed : k.IsAt g start) :
    allows c k (pattern g w k start) = true :=
  fits.allowsSymbols h placed (fun _ => id) fun v has => by
    have mem : (v, none) ∈ k.slots := List.mem_flatMap.2 ⟨v, Grid.mem_cells.2 has, .head _⟩
    simp only [pattern, lookup_zip_map _ mem, Option.getD_some, shown]

end Penult.Bound
