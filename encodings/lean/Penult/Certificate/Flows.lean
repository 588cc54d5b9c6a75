import Penult.Certificate.Bound
import Penult.Flows.Check

/-!
# From flows to a range without penults

This is the theorem of `encodings/tak-flows-1.md`. The command `check` evaluates `Setting.areCasesRefuted` and
the refutations of the windows and the corner as native code.
-/

namespace Penult

open Bound Flows Tak

/-- Cases, each with its cubes and their packed files of flows. -/
abbrev CaseFiles := List (Case × List (Cube × String))

/-- The method is for Tak on a board whose sides are both 10 or more. -/
def Setting.HasFlows (s : Setting) : Prop := s.family = .tak ∧ 10 ≤ s.rows ∧ 10 ≤ s.cols

instance (s : Setting) : Decidable s.HasFlows := by unfold Setting.HasFlows; infer_instance

/-- The cases of the board. -/
def Setting.cases (s : Setting) : List Case := Case.ofBoard (s.rows = s.cols)

/-- Each case has cubes that cover every assignment, and flows for each that leave more than `most` tokens. -/
@[noinline] def Setting.areCasesRefuted (s : Setting) (lists : Lists) (most : Nat) (cases : CaseFiles) :
    Bool :=
  s.HasFlows &&
    let catalogue := Catalogue.of lists.patterns ⟨s.rows, s.cols⟩
    s.cases.all fun c => (cases.lookup c).any fun files =>
      Cube.covers Cube.maxLength (files.map (·.1)) && files.all fun (cube, file) =>
        (catalogue.fewest ⟨s.rows, s.cols⟩ c cube (Lrat.unpack file)).toOption.any (most < ·)

variable {s : Setting} {lists : Lists} {windows : List Window} {most : Nat} {cases : CaseFiles}
  {proofs : List (Cube × String)}

/-- If the flows are accepted, and the corner cases and the windows refuted, each penult has more than `most`
tokens. -/
theorem Setting.lt_tokens (accepted : s.areCasesRefuted lists most cases = true)
    (corner : isCornerRefuted proofs = true) (complete : lists.AreComplete smallWindows)
    {p : Rules.Position s.rows s.cols} (h : Rules.IsPenult p) : most < p.tokens := by
  simp only [areCasesRefuted, Bool.and_eq_true, decide_eq_true_eq, List.all_eq_true,
    Option.any_eq_true] at accepted
  obtain ⟨⟨-, size⟩, refuted⟩ := accepted
  obtain ⟨y, symmetry, c, case, fits⟩ :=
    Corner.exists_fits (not_sat_of_refutes corner) size (isPenult_iff.1 h)
  have image := (isPenult_iff.1 h).pull symmetry
  rw [← p.tokens_world, ← tokens_pull symmetry]
  generalize y.pull _ p.world = w at *
  obtain ⟨files, -, covers, all⟩ := refuted c case
  obtain ⟨_, leaf, holds⟩ :=
    Cube.exists_holds covers fun i => anchored ⟨s.rows, s.cols⟩ w (cellOf ⟨s.rows, s.cols⟩ i)
  obtain ⟨file, mem, rfl⟩ := List.mem_map.1 leaf
  obtain ⟨count, shows, more⟩ := all file mem
  refine Nat.lt_of_lt_of_le more (Catalogue.le_tokens (catalogue := .of lists.patterns ⟨s.rows, s.cols⟩)
    (file := Lrat.unpack file.2) ⟨by dsimp only; omega, image, (complete · · _ _ · image), fits, holds⟩ ?_)
  generalize Catalogue.fewest .. = result at shows
  cases result <;> cases shows
  rfl

/-- Each of the eight windows along the border is among these. -/
def hasSmallWindows (windows : List Window) : Bool := smallWindows.all (· ∈ windows)

/-- Flows exclude one more range. -/
theorem Setting.Lacks.cons_flows {refuted : Ranges} (lacks : s.Lacks refuted)
    (accepted : s.areCasesRefuted lists most cases = true) (corner : isCornerRefuted proofs = true)
    (complete : lists.AreComplete windows) (enough : hasSmallWindows windows = true) :
    s.Lacks ((0, most) :: refuted) := by
  intro k inside penult
  simp only [Ranges.has, List.any_cons, Bool.or_eq_true, Bool.and_eq_true, decide_eq_true_eq] at inside
  refine inside.elim (fun ⟨_, few⟩ => ?_) (lacks k · penult)
  have tak : s.HasFlows := of_decide_eq_true (Bool.and_eq_true_iff.1 accepted).1
  simp only [HasPenult, tak.1] at penult
  obtain ⟨p, penult, hold⟩ := penult
  have more := lt_tokens accepted corner
    (fun k small => complete k (of_decide_eq_true (List.all_eq_true.1 enough k small))) penult
  have := (Conditions.hold_iff.1 hold).2.2
  omega

end Penult
