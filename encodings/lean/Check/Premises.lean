import Check.Prove

/-!
# The corner cases and the windows

Flows show something only if the corner cases cannot occur, and the lists of the windows are complete. That
holds of a bound and of a spectrum alike.
-/

namespace Penult.Check

open Lean Meta Penult.Bound

deriving instance ToExpr for Window

/-- What has been refuted so far. -/
structure Premises where
  /-- The lists of the certificate. -/
  lists : Lists
  /-- The term for them. -/
  listed : Expr
  /-- The axiom that the corner cases are refuted. -/
  corner : Option Expr := none
  /-- The windows that are refuted. -/
  windows : List Window := []
  /-- The proof that their lists are complete. -/
  complete : Expr

/-- Such as `the window 3x3-top`. -/
def Premise.subject : Premise → String
  | .corner => "the corner cases"
  | .unlisted k => s!"the window {windowName k}"

namespace Premises

/-- Nothing is refuted yet. -/
def start (lists : Lists) : MetaM Premises := do
  let listed ← define `certificate.lists lists
  return { lists, listed, complete := mkApp (mkConst ``Lists.areComplete_nil) listed }

variable (premises : Premises)

/-- The axiom that a refutation is accepted, or what it lacks. -/
def refute (folder : System.FilePath) (number : Nat) (premise : Premise)
    (cubes : List (Cube × Option String)) : Prover (String ⊕ Expr) :=
  let refute := refuteCubes folder premise.subject number cubes
  match premise with
  | .corner => refute (fun _ => pure (Corner.formula ())) (pure (mkConst ``isCornerRefuted))
  | .unlisted k =>
    refute (fun _ => pure (unlisted k (premises.lists.patterns k)))
      (pure (mkApp2 (mkConst ``isUnlistedRefuted) premises.listed (toExpr k)))

/-- Takes note of that axiom. -/
def add (premise : Premise) (proof : Expr) : MetaM Premises := do
  let .unlisted k := premise | return { premises with corner := proof }
  let complete ← mkAppM ``Lists.AreComplete.cons #[premises.complete, proof]
  return { premises with complete, windows := k :: premises.windows }

/-- What is not refuted, of the corner cases and these windows. -/
def missing (needed : List Window) : List String :=
  let windows := (needed.filter (· ∉ premises.windows)).map Premise.unlisted
  (if premises.corner.isNone then .corner :: windows else windows).map (·.subject)

end Premises

end Penult.Check
