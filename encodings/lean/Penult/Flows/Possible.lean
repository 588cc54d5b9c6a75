import Penult.Flows.Pattern

/-!
# What a 4×4 window can show

This follows `src/kernel/flows/possible.rs`, with the labels of `encodings/tak-flows-1.md`, section 3. It must
give just the same symbols, since the keys of a file of flows are made from them. `Listed.lean` proves that it
leaves out no pattern of a penult.
-/

namespace Penult.Flows

/-- P1: the group of a part may touch the side. -/
@[inline] def Frame.mayReach (frame : Frame) (tokens part : Cells) (s : Side) : Bool :=
  part &&& frame.sides s.opposite = 0 ∧ part &&& (frame.sides s ||| frame.opening) ≠ 0 ∧
    part &&& frame.flanks s &&& ~~~joined (edge s) (frame.flanks s &&& tokens) = 0

/-- The tokens in a window. -/
structure View extends Frame where
  /-- The tokens. -/
  tokens : Cells
  /-- Their connected parts. -/
  parts : List Cells
  /-- The parts that obey P1 for each side. -/
  reaching : Sided

/-- Finds the parts of some tokens. -/
def Frame.view (frame : Frame) (tokens : Cells) : View :=
  let parts := parts tokens
  { frame with
    tokens, parts
    reaching := .ofFn fun s => unionOver parts fun part => if frame.mayReach tokens part s then part else 0 }

namespace View

variable (view : View)

/-- P2: each way to call these parts loose or give them a colour, as the tokens of each colour. -/
def colourings : List Cells → List Sided
  | [] => [.ofFn fun _ => 0]
  | part :: rest =>
    let others := colourings rest
    let colours := Side.all.filter fun s => part &&& view.reaching s ≠ 0 ∧ part &&& view.sides (next s) = 0
    colours.foldl (init := if part &&& view.border = 0 then others else []) fun found s =>
      others.foldl (init := found) fun found other =>
        .ofFn (fun t => (if t = s then part else 0) ||| other t) :: found

/-- For each side, some cells within its N₀. -/
@[inline] def near (coloured : Sided) : Sided :=
  .ofFn fun s => view.sides s ||| grown (coloured s ||| joined (view.sides s) view.tokens)

/-- P4: the parts that may touch each side. -/
@[inline] def mayTouch (coloured near : Sided) : Sided :=
  .ofFn fun s =>
    let ofColour := (coloured s ||| coloured (next s)) &&& view.reaching s
    ofColour &&& ~~~joined (grown (near s.opposite)) ofColour

/-- The second gaps of a crossing from `s` that avoids `passed`. -/
@[inline] def secondGaps (near mayTouch : Sided) (s : Side) (passed : Cells) : Cells :=
  ~~~view.tokens &&& (view.sides s.opposite ||| grown (mayTouch s.opposite) ||| view.opening) &&&
    ~~~(passed ||| near s)

/-- Its middle tokens. -/
@[inline] def middle (near mayTouch : Sided) (s : Side) (passed : Cells) : Cells :=
  joined (grown (view.secondGaps near mayTouch s passed) ||| view.opening)
    (view.tokens &&& ~~~(passed ||| near s) &&& ~~~near s.opposite)

/-- The cells that lead inwards past `passed`. -/
@[inline] def inwards (near mayTouch : Sided) (s : Side) (passed : Cells) : Cells :=
  beside (view.secondGaps near mayTouch s passed ||| view.middle near mayTouch s passed)

/-- The cells with a neighbour beyond the window, which on a flank of `s` must lie towards `direction`. -/
@[inline] def ways (s direction : Side) : Cells := view.opening &&& ~~~view.flanks s ||| view.exits direction

/-- The cells with two neighbours beyond the window. -/
@[inline] def corners : Cells := overFlanks .left view.exits &&& overFlanks .top view.exits

/-- P5: the cells that can be a first gap from `s`. -/
@[inline] def firstGaps (near mayTouch : Sided) (s : Side) : Cells :=
  let waysOut := view.ways s s.opposite
  let afterParts := unionOver view.parts fun part =>
    if part &&& mayTouch s ≠ 0 then
      grown part &&& (view.inwards near mayTouch s (grown part) ||| waysOut)
    else 0
  ((view.sides s ||| view.ways s s) &&& view.inwards near mayTouch s 0 ||| view.sides s &&& waysOut |||
    view.corners ||| afterParts) &&& ~~~view.tokens &&& ~~~near s.opposite

/-- Cells that are certainly first gaps from `s`. -/
def sureGaps (near : Sided) (s : Side) : Cells :=
  let after := grown (near s.opposite)
  near s &&& (after ||| grown (joined after view.tokens))

/-- P7: the cells that can be ends. -/
@[inline] def ends (gaps : Sided) : Cells := overSides fun s => view.sides s &&& overFlanks s gaps

/-- P7: the cells that can be leaks. -/
@[inline] def leaks (near gaps : Sided) : Cells :=
  overSides fun s =>
    if view.sides s = 0 then 0
    else view.sides s &&& gaps s &&& ~~~(view.flanks s ||| overFlanks s (view.sureGaps near))

/-- The symbols that can go with a colouring, by P3, P6 and P7. -/
def symbols (coloured : Sided) : List Symbols :=
  let near := view.near coloured
  if overSides (fun s => near s &&& near s.opposite) ≠ 0 then [] else
  let mayTouch := view.mayTouch coloured near
  let gaps := Sided.ofFn (view.firstGaps near mayTouch)
  if ~~~view.tokens &&& ~~~overSides gaps ≠ 0 then [] else
  let (anchored, border) := (overSides coloured, view.border &&& ~~~view.tokens)
  ((subsets (view.leaks near gaps)).filter fun leaks => border &&& ~~~leaks &&& ~~~view.ends gaps = 0).map
    fun leaks => pair anchored (view.tokens &&& ~~~anchored ||| border &&& ~~~leaks)

/-- All the patterns with these tokens. -/
def patterns : List (Symbols × Detail) :=
  (view.colourings view.parts).flatMap fun coloured => (view.symbols coloured).map
    (·, pair (coloured .right ||| coloured .left) (coloured .bottom ||| coloured .left))

end View

end Penult.Flows
