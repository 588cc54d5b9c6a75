import Std.Data.HashSet
import Penult.Flows.Charge
import Penult.Flows.Layout
import Penult.Flows.Listed

/-!
# The list of each kind of window

These are the lists of `src/kernel/flows/catalogue.rs`. Those of the 3×3 windows come from the certificate,
and those of the 4×4 windows from the rules. If the former are complete, so are the latter.
-/

namespace Penult.Flows

open Bound Tak

/-- The patterns of a list that have the same symbols. -/
structure Entry where
  /-- Those symbols. -/
  symbols : Symbols
  /-- What they are worth. -/
  share : Share
  /-- The details that go with them. -/
  details : List Detail

/-- The eight kinds of 3×3 window along the border. -/
def smallWindows : List Window :=
  let ends := [(false, false), (true, false), (false, true)]
  (ends.flatMap fun down => ends.map fun across => ⟨3, 3, down.1, down.2, across.1, across.2⟩).tail

/-- The 3×3 square at an offset of at most one row and column in a 4×4 window. -/
def square (k : Window) (offset : Point) : Window :=
  ⟨3, 3, k.top && offset.1 = 0, k.bottom && offset.1 = 1, k.left && offset.2 = 0, k.right && offset.2 = 1⟩

/-- Gathers patterns by their symbols. -/
def gather (k : Window) (border : Cells) (patterns : List (Symbols × Detail)) : List Entry :=
  (patterns.map (·.1)).eraseDups.map fun symbols =>
    ⟨symbols, .of k border symbols, (patterns.filter (·.1 = symbols)).map (·.2)⟩

/-- The possible patterns of a 4×4 window in which each 3×3 square along the border shows listed symbols. -/
def largeEntries (lists : Window → List Pattern) (k : Window) : List Entry :=
  let frame := Frame.of k
  let squares := ((Grid.cells ⟨2, 2⟩).filter (square k · ∈ smallWindows)).map fun offset =>
    (Overlap.mk offset ⟨3, 3⟩,
      Std.HashSet.ofList ((lists (square k offset)).map (symbolsOf (square k offset))))
  (List.range (2 ^ 16)).flatMap fun tokens =>
    gather k frame.border <| (frame.view (.ofNat tokens)).patterns.filter fun pattern =>
      squares.all fun (overlap, listed) => listed.contains (overlap.symbols pattern.1)

/-- The list of a kind of window. It is irreducible so that Lean never tries to compute it within a type. -/
@[irreducible] def entries (lists : Window → List Pattern) (k : Window) : Array Entry :=
  List.toArray <| if k.rows = 4 then largeEntries lists k
    else gather k (Frame.of k).border ((lists k).map fun text =>
      (symbolsOf k text, marksOf k (slotOf k.slots text)))

variable {g : Grid} {w : World} {lists : Window → List Pattern} {k : Window} {start : Point} {p : Place}

/-- The entry has this pattern of a window. -/
structure Entry.Has (entry : Entry) (k : Window) (symbols : Symbols) (detail : Detail) : Prop where
  /-- It has the symbols. -/
  symbols_eq : entry.symbols = symbols
  /-- It has their share. -/
  share_eq : entry.share = .of k (Frame.of k).border symbols
  /-- It has the detail. -/
  detail_mem : detail ∈ entry.details

private theorem exists_mem_gather {patterns : List (Symbols × Detail)} {symbols : Symbols} {detail : Detail}
    (mem : (symbols, detail) ∈ patterns) :
    ∃ entry ∈ gather k (Frame.of k).border patterns, entry.Has k symbols detail :=
  ⟨_, List.mem_map.2 ⟨symbols, List.mem_eraseDups.2 (List.mem_map.2 ⟨_, mem, rfl⟩), rfl⟩, rfl, rfl,
    List.mem_map.2 ⟨_, List.mem_filter.2 ⟨mem, decide_eq_true rfl⟩, rfl⟩⟩

/-- The position shows only listed patterns in its 3×3 windows along the border. -/
def IsListed (lists : Window → List Pattern) (g : Grid) (w : World) : Prop :=
  ∀ k ∈ smallWindows, ∀ start, k.IsAt g start → pattern g w k start ∈ lists k

private theorem exists_mem_largeEntries (penult : IsPenult g w) (listed : IsListed lists g w)
    (placed : k.IsAt g start) (shape : k.grid = ⟨4, 4⟩) :
    ∃ entry ∈ largeEntries lists k,
      entry.Has k (symbolsAt g w k.grid start) (coloursAt g w k.grid start) := by
  obtain ⟨tokens, mem⟩ := exists_mem_patterns penult placed shape
  rw [← UInt16.ofNat_toNat (x := tokens)] at mem
  refine (exists_mem_gather (List.mem_filter.2 ⟨mem, ?_⟩)).imp fun _ h =>
    ⟨List.mem_flatMap.2 ⟨tokens.toNat, List.mem_range.2 tokens.toNat_lt, h.1⟩, h.2⟩
  simp only [List.all_map, List.all_eq_true, List.mem_filter, Grid.mem_cells, decide_eq_true_eq,
    Function.comp, Std.HashSet.contains_ofList, List.contains_iff_mem]
  intro offset ⟨⟨row, col⟩, small⟩
  dsimp only at row col
  rw [Overlap.symbols_symbolsAt (by simp only [Overlap.IsIn, shape]; omega)]
  refine List.mem_map.2 ⟨_, listed _ small (shift start offset) ?_, symbolsOf_pattern⟩
  obtain ⟨_, _, top, bottom, left, right⟩ := placed
  obtain ⟨_, _⟩ := Grid.mk.inj shape
  simp only [Window.IsAt, square, shift, Bool.and_eq_true, decide_eq_true_eq, top, bottom, left, right]
  omega

/-- Each window of a penult shows a pattern of its list. -/
theorem exists_mem_entries (penult : IsPenult g w) (rows : 4 ≤ g.rows) (cols : 4 ≤ g.cols)
    (listed : IsListed lists g w) (on : p.IsOn g) :
    ∃ entry ∈ entries lists (p.window g), entry.Has (p.window g) (p.symbols g w) (p.detail g w) := by
  simp only [entries, List.mem_toArray, Place.symbols, Place.detail, detailAt]
  split
  next large => exact exists_mem_largeEntries penult listed on.isAt (congr (congrArg Grid.mk large) large)
  next small =>
    obtain ⟨size, border⟩ := on.2.2.resolve_left small
    refine exists_mem_gather (List.mem_map.2 ⟨_, listed _ ?_ _ on.isAt, by rw [symbolsOf_pattern, slotsAt]⟩)
    have kinds : ∀ top bottom left right : Bool,
        ¬(top ∧ bottom) ∧ ¬(left ∧ right) ∧ (top ∨ bottom ∨ left ∨ right) →
          ⟨3, 3, top, bottom, left, right⟩ ∈ smallWindows := by decide
    rw [Place.window, size]
    exact kinds _ _ _ _ (by simp only [decide_eq_true_eq]; simp only [Place.start]; omega)

end Penult.Flows
