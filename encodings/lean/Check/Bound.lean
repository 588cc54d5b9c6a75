import Check.Premises

/-!
# A certificate of a bound

Reads the certificate of `penult bound tak`, and has the kernel accept the bound for every board.
-/

namespace Penult.Check

open Lean Meta Penult.Bound

/-- What a refutation shows to be impossible. -/
inductive Counterexample
  /-- Something in a part of a large penult. -/
  | premise (premise : Premise)
  /-- A small square board has a penult with `lo` to `hi` tokens. -/
  | small (side lo hi : Nat) (encoding : Encoding)

/-- A certificate of a bound. -/
structure BoundCertificate where
  /-- By how much the bound falls short of the double spiral. -/
  gap : Nat
  /-- The lists and the tables, if they are there. -/
  flows : Option (Lists × Tables)
  /-- Its refutations, with their cubes. -/
  refutations : List (Counterexample × List (Cube × Option String))

/-- Reads the lists and the tables. -/
def readFlows (json : Json) : Read (Lists × Tables) := do
  json.only ["kind", "lists", "tables"]
  let lists ← readLists json
  let tables ← (← json.get "tables").list 4096 fun json => do
    json.only ["name", "flows"]
    let entries ← (← json.get "flows").list maxTextBytes fun json => do
      let [shared, flow] ← json.list 2 pure | json.fault "expected a pattern and its flow"
      return s!"{← readPattern shared}={← flow.int}"
    return (← (← json.get "name").string, " ".intercalate entries)
  return (lists, tables)

/-- Reads what a refutation is about. -/
def readCounterexample (json : Json) : Read Counterexample := do
  let encoding ← json.get "encoding"
  if let some side := json.get? "side" then
    json.only ["kind", "side", "tokens", "encoding", "cubes"]
    let side ← side.nat 1 9
    let (lo, hi) ← readRange (takBoard side) (← json.get "tokens")
    return .small side lo hi (← readEncoding { setting := takBoard side, names := [], asked := [] } encoding)
  json.only ["kind", "window", "encoding", "cubes"]
  expectEncoding "tak-bound" encoding
  .premise <$> (json.get? "window").elim (pure .corner) fun window => .unlisted <$> readWindow window

/-- Reads a certificate whose claim is a bound. -/
def readBound (json : Json) : Read BoundCertificate := do
  let (claim, evidence) := (← json.get "claim", ← json.get "evidence")
  claim.only ["kind", "game", "gap"]
  (← claim.get "game").oneOf [("tak", ())]
  let items ← evidence.list 100 fun json => do
    if ← (← json.get "kind").oneOf [("flows", true), ("refutation", false)] then Sum.inl <$> readFlows json
    else return .inr (← readCounterexample json, ← (← json.get "cubes").list maxItems readCube)
  let flows := items.filterMap (·.getLeft?)
  if flows.length > 1 then evidence.fault "a bound has one item of flows"
  return ⟨← (← claim.get "gap").nat 0 (2 ^ 16 - 1), flows.head?, items.filterMap (·.getRight?)⟩

/-- Has the kernel accept the bound of a certificate, and gives the report on it. -/
def proveBound (folder : System.FilePath) (c : BoundCertificate) : Prover String := do
  let some (lists, tables) := c.flows | stop (.incomplete "the certificate has no flows.")
  let mut premises ← Premises.start lists
  let flows :=
    mkApp3 (mkConst ``areFlowsAccepted) premises.listed (← define `certificate.tables tables) (toExpr c.gap)
  let some accepted ← evaluate flows | stop (.rejected s!"the flows do not give a bound with the gap {c.gap}")
  let mut (excluded, boards) := (mkConst ``areExcluded_nil, ([] : List (Nat × Nat × Nat)))
  let mut (evaluations, gaps) := (#[accepted], #[])
  for ((goal, cubes), number) in c.refutations.zipIdx 1 do
    let result ← match goal with
      | .premise premise => premises.refute folder number premise cubes
      | .small side lo hi encoding =>
        refute folder (takBoard side) (mkApp (mkConst ``takBoard) (toExpr side)) number
          { lo, hi, encoding, cubes }
    match result with
    | .inl gap => gaps := gaps.push gap
    | .inr proof =>
      evaluations := evaluations.push proof
      match goal with
      | .premise premise => premises ← premises.add premise proof
      | .small side lo hi _ =>
        (excluded, boards) := (← mkAppM ``AreExcluded.cons #[excluded, proof], (side, lo, hi) :: boards)
  let unknown := premises.missing Window.used ++
    ((List.range 10).filter (!isBoardCovered boards c.gap ·)).map fun n => s!"the {n}x{n} board"
  let (some parted, []) := (premises.corner, unknown)
    | stop (.incomplete (" ".intercalate (s!"nothing settles {", ".intercalate unknown}." :: gaps.toList)))
  let covered ←
    byKernel (mkApp3 (mkConst ``Bound.isCovered) (toExpr premises.windows) (toExpr boards) (toExpr c.gap))
  let value ← mkAppM ``lower_bound #[accepted, parted, premises.complete, excluded, covered]
  -- The statement is printed with the type of the position.
  let type ← forallBoundedTelescope (← inferType value) (some 2) fun first rest =>
    mkForallFVars first (rest.setPPPiBinderTypes true)
  addDecl (.thmDecl { name := `bound, levelParams := [], type, value })
  report (evaluations.toList.map (·.constName!)) `bound

end Penult.Check
