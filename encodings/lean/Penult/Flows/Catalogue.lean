import Penult.Bound.Cache
import Penult.Flows.Entries

/-!
# The lists and the keys of a board

This is `Catalogue` in `src/kernel/flows/catalogue.rs`, which all cases and cubes share. Any numbering of the
keys is sound, so nothing is proved of it.
-/

namespace Penult.Flows

open Bound

/-- For each seam, the index of each of its keys. -/
abbrev Keys := Std.HashMap Window (Std.HashMap Symbols Nat)

/-- Where a kind of window meets another. -/
structure Joint where
  /-- The kind. -/
  window : Window
  /-- The overlap, within it. -/
  overlap : Overlap
  /-- The seam of their pair. -/
  seam : Window
  deriving DecidableEq, Hashable

/-- The joint of one of the windows of a pair. -/
def Pair.joint (t : Pair) (g : Grid) (own : Place) : Joint := ⟨own.window g, t.overlap own, t.seam g⟩

/-- Numbers all the symbols that the lists show at each seam, in ascending order. -/
def Keys.of (lists : Window → Array Entry) (joints : List Joint) : Keys :=
  .ofList <| (joints.map (·.seam)).eraseDups.map fun seam =>
    let shown : Std.HashSet Symbols := (joints.filter (·.seam = seam)).foldl (init := {}) fun shown j =>
      (lists j.window).foldl (init := shown) fun shown entry => shown.insert (j.overlap.symbols entry.symbols)
    (seam, .ofList (shown.toList.mergeSort (· ≤ ·)).zipIdx)

/-- For each entry of the list of a joint, the index of the key that it shows. -/
def Keys.shown (keys : Keys) (lists : Window → Array Entry) (j : Joint) : Array Nat :=
  let indices := keys.getD j.seam {}
  (lists j.window).map fun entry => indices.getD (j.overlap.symbols entry.symbols) 0

/-- What is computed once for a board, from the lists of its 3×3 windows. -/
structure Catalogue (listed : Window → List Pattern) where
  /-- The list of each kind of window. -/
  lists : Cache (entries listed)
  /-- The keys of each seam. -/
  keys : Keys
  /-- The keys that the entries show. -/
  shown : Cache (keys.shown lists.get)

/-- Computes the catalogue of a board. -/
def Catalogue.of (listed : Window → List Pattern) (g : Grid) : Catalogue listed :=
  let joints := ((pairs g).flatMap fun t => [t.joint g t.payer, t.joint g t.payee]).eraseDups
  let lists := Cache.fill (entries listed) (joints.map (·.window))
  let keys := Keys.of lists.get joints
  ⟨lists, keys, .fill _ joints⟩

end Penult.Flows
