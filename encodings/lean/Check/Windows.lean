import Check.Files
import Check.Json
import Penult.Certificate.Flows

/-!
# Reading windows and their lists

A bound has them, and so has a spectrum with flows.
-/

namespace Penult.Check

open Penult.Bound

/-- Something that flows need to be impossible in a part of a penult. -/
inductive Premise
  /-- Two good crossings part near a corner. -/
  | corner
  /-- The window shows a pattern that is not on its list. -/
  | unlisted (window : Window)

/-- The sides, by their names. -/
def sideNames : List (String × Side) := ["top", "bottom", "left", "right"].zip Side.all

/-- Such as `3x4`, or `3x3-top-left`. -/
def windowName (k : Window) : String :=
  "-".intercalate (s!"{k.rows}x{k.cols}" :: (sideNames.filter (k.touches ·.2)).map (·.1))

/-- Reads a window. -/
def readWindow (json : Json) : Read Window := do
  json.only ["rows", "cols", "sides"]
  let sides ← (← json.get "sides").list 2 (·.oneOf sideNames)
  if sides.any (·.opposite ∈ sides) then json.fault "a window cannot lie along opposite sides"
  return ⟨← (← json.get "rows").nat 3 4, ← (← json.get "cols").nat 3 4, .top ∈ sides, .bottom ∈ sides,
    .left ∈ sides, .right ∈ sides⟩

/-- Reads the pattern of a window or of an overlap. -/
def readPattern (json : Json) : Read String := do
  let text ← json.string
  if text.all fun c => c matches '#' | '+' | 'e' | '.' || '0' ≤ c && c ≤ '4' then pure text
  else json.fault "expected a pattern"

/-- Reads the field `lists`. -/
def readLists (json : Json) : Read Lists := do
  let lists ← (← json.get "lists").list 36 fun json => do
    json.only ["window", "patterns"]
    let patterns ← (← json.get "patterns").list maxTextBytes readPattern
    return (← readWindow (← json.get "window"), " ".intercalate patterns)
  unless (lists.map (·.1)).Nodup do json.fault "a window has two lists"
  return lists

/-- Reads an encoding that has only this name, and the version 1. -/
def expectEncoding (expected : String) (json : Json) : Read Unit := do
  json.only ["name", "version"]
  let (name, version) := (← (← json.get "name").string, ← (← json.get "version").int)
  if (name, version) != (expected, 1) then
    json.fault s!"Lean has no theorem for the encoding {quoted name}, version {version}"

end Penult.Check
