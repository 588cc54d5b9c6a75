import Penult.Formula.Gates

/-!
# What a formula asks

These are the data of `src/kernel/penult/` and of the parameters in `src/kernel/encode/`.
-/

namespace Penult

/-- A grid, of which every point is a site, or in dots and boxes every second. -/
structure Board where
  /-- In dots and boxes, it has a point for each dot, edge and centre of a box. -/
  grid : Grid
  /-- Only the points whose coordinates have an odd sum are sites. -/
  hasEdges : Bool := false
  deriving DecidableEq, Repr, Inhabited

/-- In reading order. -/
def Board.sites (b : Board) : List Point :=
  b.grid.cells.filter fun v => !b.hasEdges || (v.1 + v.2) % 2 == 1

/-- Is there a penult that meets these constraints, with a number of tokens in this range? -/
structure Question where
  /-- Where it lies. -/
  board : Board
  /-- For each site, whether it must hold a token, if that is fixed. -/
  fixed : Point → Option Bool
  /-- The symmetries that must preserve it. -/
  invariants : List Symmetry
  /-- The fewest tokens. -/
  lo : Nat
  /-- The most tokens. -/
  hi : Nat

/-- The world lies on the sites, meets the constraints, and has a number of tokens in the range. -/
structure Question.Admits (q : Question) (w : World) : Prop where
  /-- Each token is on a site. -/
  inside : ∀ v, w v = true → v ∈ q.board.sites
  /-- It matches the pattern. -/
  fixed : ∀ v ∈ q.board.sites, ∀ b ∈ q.fixed v, w v = b
  /-- Each invariant fits the board and preserves it. -/
  invariant : ∀ y ∈ q.invariants, y.Fits q.board.grid ∧ y.pull q.board.grid w = w
  /-- It has enough tokens. -/
  lo_le : q.lo ≤ q.board.grid.tokens w
  /-- It has no more than are allowed. -/
  le_hi : q.board.grid.tokens w ≤ q.hi

/-- How tokens are counted. -/
inductive Counter | halving | lines
  deriving DecidableEq, Repr, Inhabited

/-- How rotations and reflections are broken. -/
inductive Scheme | none | lexLeader | lightestHalf
  deriving DecidableEq, Repr, Inhabited

/-- A number in unary: the literal at index `i` says that it exceeds `i`. -/
abbrev Unary := List Lit

/-- The digits are right for the number `n`, and there are enough to tell it up to `cap`. -/
structure Unary.Is (e : Env) (digits : Unary) (cap n : Nat) : Prop where
  /-- Each digit says what it should. -/
  digit : ∀ i (h : i < digits.length), digits[i].Is e (i < n)
  /-- No digit is missing below the cap. -/
  enough : min n cap ≤ digits.length

/-- What `tak-euler` counts in place of tokens. -/
structure Weights where
  /-- A number for each place. -/
  numbers : Point → Unary
  /-- By how much their sum exceeds the tokens. -/
  offset : Nat

/-- The places of a board: its cells, with one more line through the middle wherever a side is even. -/
def Grid.places (g : Grid) : Grid := ⟨g.rows / 2 * 2 + 1, g.cols / 2 * 2 + 1⟩

end Penult
