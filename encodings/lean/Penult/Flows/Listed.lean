import Penult.Flows.Gaps

/-!
# The rules leave out no pattern of a penult

These are the rules P3, P6 and P7 of `encodings/tak-flows-1.md`, section 3, and the theorem of that section.
-/

namespace Penult.Flows

open Bound Tak

variable {view : View} {g : Grid} {w : World} {site : Cell → Point} {i : Cell} {coloured near gaps : Sided}

namespace View.Sees

variable (h : view.Sees g w site)
include h

theorem mem_border : i ∈ view.border ↔ g.IsBorder (site i) := by
  simp only [Frame.border, mem_overSides, h.sides, isBorder_iff_exists_side (h.has i)]

section

variable (found : ∀ {s i}, w (site i) = false → IsFirstGap g w s (site i) → i ∈ gaps s)
include found

/-- P7, for an end. -/
theorem mem_ends (border : i ∈ view.border) (empty : w (site i) = false) (closed : ¬ShowsLeak g w (site i)) :
    i ∈ view.ends gaps := by
  obtain ⟨s, on⟩ := mem_overSides.1 border
  simp only [ends, mem_overSides, mem_and, mem_overFlanks]
  refine Classical.byContradiction fun no => closed ⟨s, ⟨h.sides.1 on, empty, fun f flank gap =>
    no ⟨s, on, f, flank, found empty gap⟩⟩, fun f flank => Nat.pos_of_ne_zero fun zero => ?_⟩
  obtain ⟨t, gap⟩ := h.penult.maximal _ (h.has i) empty
  rcases (by revert flank; cases s <;> cases f <;> cases t <;> decide :
    t ∈ s.flanks ∨ t ∈ f.flanks) with t' | t'
  · exact no ⟨s, on, t, t', found empty gap⟩
  · exact no ⟨f, h.sides.2 ⟨h.has i, zero⟩, t, t', found empty gap⟩

/-- P7, for a leak. -/
theorem mem_leaks {mayTouch : Sided} (known : AreEstimates g w site near mayTouch)
    (shows : ShowsLeak g w (site i)) : i ∈ view.leaks near gaps := by
  obtain ⟨s, leak, inner⟩ := shows
  refine mem_overSides.2 ⟨s, ?_⟩
  rw [if_neg (ne_zero_of_mem (h.sides.2 leak.1))]
  simp only [mem_and, mem_not, mem_or, Frame.flanks, mem_overFlanks, h.sides]
  refine ⟨⟨leak.1, found leak.2.1 ⟨.of_side leak.1, h.penult.near_of_isLeak leak⟩⟩, ?_⟩
  rintro (⟨f, flank, on⟩ | ⟨f, flank, sure⟩)
  · exact absurd (on.2 ▸ inner f flank) (by decide)
  · exact leak.2.2 f flank (h.isFirstGap_of_mem_sureGaps known sure)

end

/-- The true symbols go with the true colours. -/
theorem mem_symbols {anchored others : Cells} (colours : AreColours g w site coloured)
    (first : ∀ i, i ∈ anchored ↔ symbol g w (site i) = '#')
    (second : ∀ i, i ∈ others ↔ symbol g w (site i) = '+' ∨ symbol g w (site i) = 'e') :
    pair anchored others ∈ view.symbols coloured := by
  classical
  have within := h.areNear_near colours
  have known : AreEstimates g w site (view.near coloured) (view.mayTouch coloured (view.near coloured)) :=
    ⟨within, fun token => h.mem_mayTouch colours within (h.tokens.2 token)⟩
  unfold symbols
  extract_lets near mayTouch gaps
  have found {s i} (empty : w (site i) = false) (gap : IsFirstGap g w s (site i)) : i ∈ gaps s := by
    simpa only [gaps, Sided.get_ofFn] using h.mem_firstGaps known empty gap
  have anchor i : i ∈ overSides coloured ↔ IsAnchored g w (site i) := by
    rw [mem_overSides, isAnchored_iff_hasColour h.penult]
    exact exists_congr fun _ => colours
  have token i : IsAnchored g w (site i) → w (site i) = true := (·.1)
  rw [if_neg (not_not_intro (eq_zero_iff.2 fun i both => ?_)),
    if_neg (not_not_intro (eq_zero_iff.2 fun i both => ?_))]
  · refine List.mem_map.2 ⟨cellsThat fun i => ShowsLeak g w (site i), List.mem_filter.2
      ⟨mem_subsets fun i mem => h.mem_leaks found known (by simpa using mem),
        decide_eq_true (eq_zero_iff.2 fun i mem => ?_)⟩, ?_⟩
    · simp only [mem_and, mem_not, mem_cellsThat, decide_eq_true_eq, h.tokens, Bool.not_eq_true] at mem
      exact mem.2 (h.mem_ends found mem.1.1.1 mem.1.1.2 mem.1.2)
    congr 1 <;> refine Cells.ext fun i => ?_ <;>
      simp only [mem_or, mem_and, mem_not, anchor, first, second, h.tokens, h.mem_border, mem_cellsThat] <;>
      have := token i <;> have := symbol_cases g w (site i) <;> grind only
  · simp only [mem_and, mem_not, mem_overSides, h.tokens, Bool.not_eq_true] at both
    exact both.2 ((h.penult.maximal _ (h.has i) both.1).imp fun _ => found both.1)
  · obtain ⟨s, both⟩ := mem_overSides.1 both
    exact h.penult.safe s _ (within s i (mem_and.1 both).1) (within _ i (mem_and.1 both).2)

end View.Sees

/-- The pattern that a penult shows in a 4×4 window is among those of some tokens. -/
theorem exists_mem_patterns {k : Window} {start : Point} (penult : IsPenult g w) (placed : k.IsAt g start)
    (square : k.grid = ⟨4, 4⟩) :
    ∃ tokens, (symbolsAt g w k.grid start, coloursAt g w k.grid start) ∈
      ((Frame.of k).view tokens).patterns := by
  have mem {P : Point → Prop} {i} : i ∈ cellsAt k.grid start P ↔ P (shift start i.point) := by
    simp [square, i.has_point]
  obtain ⟨tokens, same⟩ : ∃ tokens : Cells, ∀ {i}, i ∈ tokens ↔ w (shift start i.point) = true :=
    ⟨cellsAt k.grid start (w · = true), mem⟩
  refine ⟨tokens, ?_⟩
  have views := Frame.views_of placed square
  generalize Frame.of k = frame at views
  have sees : (frame.view tokens).Sees g w fun i => shift start i.point := ⟨views, penult, same, rfl⟩
  have colours : AreColours g w (fun i => shift start i.point)
      (.ofFn fun s => cellsAt k.grid start (HasColour g w s)) := by
    intro s i
    rw [Sided.get_ofFn, mem]
  refine List.mem_flatMap.2 ⟨_, sees.mem_colourings colours,
    List.mem_map.2 ⟨_, sees.mem_symbols colours (fun _ => mem) fun _ => mem, Prod.ext rfl ?_⟩⟩
  simp only [coloursAt, Sided.get_ofFn]
  congr 1 <;> exact Cells.ext fun i => by simp only [mem_or, mem]

end Penult.Flows
