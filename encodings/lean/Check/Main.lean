import Check.Bound
import Check.Dimacs
import Check.Families
import Check.Spectrum

/-!
# The command

The script `check` builds this program, tells it where the library is, and runs it.
-/

namespace Penult.Check

/-- How to call it. -/
def usage : String :=
  "usage: check DIR            prove and print the theorem of a certificate of a spectrum or a bound\n" ++
  "       check --dimacs FILE  print Lean's clauses for the question of an exported formula"

/-- Proves and prints the theorem of the certificate in a folder. -/
def checkFolder (folder : System.FilePath) : Action Unit := do
  let path := folder / "certificate.json"
  unless ← isPresent path do throw (.unusable s!"{path} does not exist")
  let json ← orUnusable (parseCertificate (← readText path))
  let prover ← orUnusable do
    let claim ← json.get "claim"
    if (← (← claim.get "kind").string) != "bound" then prove folder <$> readCertificate json
    else if (claim.get? "gap").isSome then proveBound folder <$> readBound json
    else proveFamilies folder <$> readFamilies json
  IO.println (← prover.toAction)

/-- Does what the arguments say. Even `--help` fails, so that no script can take it for a proof. -/
def run : List String → Action Unit
  | ["--dimacs", path] => printDimacs path
  | [folder] =>
    if folder.startsWith "-" then throw misuse
    -- Messages name the folder, and must not be able to paint a theorem on the screen.
    else if folder.any fun c => c < ' ' || ('\x7f' ≤ c && c ≤ '\x9f') then
      throw (.unusable s!"the name {quoted folder} has a control character")
    else checkFolder folder
  | _ => throw misuse
where
  misuse : Failure := .unusable s!"expected a folder\n{usage}"

end Penult.Check

open Penult.Check in
/-- The exit code is 0 only if nothing has failed. -/
def main (args : List String) : IO UInt32 := do
  let result ← try (run args).run catch error => pure (.error (.unusable (toString error)))
  let .error failure := result | return 0
  IO.eprintln failure.message
  return failure.code
