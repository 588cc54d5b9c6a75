import Penult.Chains.Lattice

/-!
# An order of elimination

This follows `src/kernel/encode/elimination.rs`. The formula is sound for every order, so nothing is proved
here. A graph is an array with the neighbours of each cell, and cells are numbered in reading order.
-/

namespace Penult

/-- The number of pairs of neighbours of a cell that are not joined. -/
def missingEdges (graph : Array (List Nat)) (cell : Nat) : Nat :=
  let neighbours := graph[cell]!
  (neighbours.map fun a => neighbours.countP fun b => a < b && !graph[a]!.contains b).sum

/-- The cells by the minimum-fill rule, with ties going to the first in reading order. -/
def minimumFill (g : Lattice) : List Point := Id.run do
  let cells := g.cells.toArray
  let mut graph := cells.map fun v => (g.neighbours v).map fun u => u.1 * g.cols + u.2
  let mut remaining := List.range cells.size
  let mut fill := (Array.range cells.size).map (missingEdges graph)
  let mut order := #[]
  for _ in cells do
    let cell := remaining.foldl (fun best a => if fill[a]! < fill[best]! then a else best) remaining.head!
    let neighbours := graph[cell]!
    let mut affected := neighbours
    for a in neighbours do
      let added := neighbours.filter fun b => b != a && !graph[a]!.contains b
      graph := graph.modify a (added ++ ·.erase cell)
      unless added.isEmpty do affected := graph[a]!.foldr List.insert affected
    for a in affected do
      fill := fill.set! a (missingEdges graph a)
    remaining := remaining.erase cell
    order := order.push cells[cell]!
  return order.toList

end Penult
