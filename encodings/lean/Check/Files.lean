import Check.Failure

/-!
# Reading the files of a certificate

Only regular files in its own folder are opened, and only up to a limit on their size.
-/

namespace Penult.Check

open System

/-- A step of the command. -/
abbrev Action := ExceptT Failure IO

/-- The most bytes in `certificate.json`. -/
def maxTextBytes : Nat := 2 ^ 26

/-- The most bytes in one proof, once it is decompressed. -/
def maxProofBytes : Nat := 2 ^ 29

/-- With these characters, the name of a proof cannot leave its folder on any system. -/
def isProofName (suffix name : String) : Bool :=
  (name.dropSuffix? suffix).any fun stem =>
    let stem := stem.toString.toList
    1 ≤ stem.length && stem.length ≤ 200 && stem.all fun c => c.isAlphanum || c == '-' || c == '_'

/-- Whether a file is there. It fails on a link, a folder or a device. -/
def isPresent (path : FilePath) : Action Bool := do
  match ← (path.symlinkMetadata.toBaseIO : IO _) with
  | .error (.noFileOrDirectory ..) => return false
  | .error error => throw (.unusable s!"cannot read {path}: {error}")
  | .ok { type := .file, .. } => return true
  | .ok _ => throw (.unusable s!"{path} must be a regular file, and not a link")

/-- All of a stream, unless that is more than `limit` bytes. -/
def readAtMost (handle : IO.FS.Handle) (limit : Nat) : IO (Option ByteArray) := do
  let mut bytes := ByteArray.empty
  while bytes.size ≤ limit do
    let more ← handle.read 0x10000
    if more.isEmpty then return bytes
    bytes := bytes ++ more
  return none

/-- The text of a file. -/
def readText (path : FilePath) : Action String := do
  let some bytes ← readAtMost (← IO.FS.Handle.mk path .read) maxTextBytes
    | throw (.unusable s!"{path} has more than {maxTextBytes} bytes")
  let some text := String.fromUTF8? bytes | throw (.unusable s!"{path} is not UTF-8")
  return text

/-- The bytes of a proof, which the program `zstd` decompresses; nothing if its file is missing. -/
def readProof (folder : FilePath) (name : String) : Action (Option ByteArray) := do
  let path := folder / name
  unless ← isPresent path do return none
  let zstd ← IO.Process.spawn
    { cmd := "zstd", args := #["--decompress", "--stdout", "--quiet", "--", path.toString],
      stdin := .null, stdout := .piped, stderr := .null }
  let some bytes ← readAtMost zstd.stdout maxProofBytes
    | zstd.kill; throw (.unusable s!"{name} holds more than {maxProofBytes} bytes")
  match ← zstd.wait with
  | 0 => return bytes
  | 1 => throw (.rejected s!"zstd cannot decompress {name}")
  | _ => throw (.unusable "the program zstd is missing, or did not run to its end")

end Penult.Check
