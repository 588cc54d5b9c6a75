import Penult.Certificate.Flows
import Penult.Families.Check

/-!
# From families to a bound for every board

This is the theorem of `encodings/tak-families-1.md`. The command `check` evaluates `areFamiliesAccepted` and
the refutations as native code, and leaves `areFamiliesEnough` to the kernel.
-/

namespace Penult.Flows

open Bound Tak

/-- Families, each with the bands of its cubes and their packed files of flows. -/
abbrev FamilyFiles := List (Family × List (Bands × String))

/-- The catalogue for all families. Every board from 10×10 on has the same frames and seams. -/
@[irreducible] def Catalogue.ofSquares (lists : Lists) : Catalogue lists.patterns :=
  .of lists.patterns ⟨10, 10⟩

/-- The flows give the bound of each family in each of its cubes, if the lists are complete. -/
@[noinline] def areFamiliesAccepted (lists : Lists) (families : FamilyFiles) : Bool :=
  let catalogue := Catalogue.ofSquares lists
  families.all fun item => item.2.all fun cube =>
    (catalogue.checkFamily item.1 cube.1 (Lrat.unpack cube.2)).isOk

/-- Each first side has a family for each case, whose cubes cover every assignment and whose gap is at most
that for its side modulo 3. The windows have complete lists, and each board below 10×10 is covered with the
gap 0. -/
def areFamiliesEnough (families : FamilyFiles) (windows : List Window) (boards : List (Nat × Nat × Nat))
    (gap₀ gap₁ gap₂ : Nat) : Bool :=
  hasSmallWindows windows && (List.range 10).all (isBoardCovered boards 0) &&
    (List.range' 10 6).all fun side => Case.all.all fun c => families.any fun (family, files) =>
      family.side = side ∧ family.case = c ∧ Bands.covers (files.map (·.1)) ∧
        family.gap ≤ if side % 3 = 0 then gap₀ else if side % 3 = 1 then gap₁ else gap₂

/-- The theorem of a certificate of a bound by families. -/
theorem lower_bound_of_families {lists : Lists} {families : FamilyFiles} {proofs : List (Cube × String)}
    {windows : List Window} {boards : List (Nat × Nat × Nat)} {gap₀ gap₁ gap₂ : Nat}
    (accepted : areFamiliesAccepted lists families = true) (corner : isCornerRefuted proofs = true)
    (complete : lists.AreComplete windows) (excluded : AreExcluded boards)
    (enough : areFamiliesEnough families windows boards gap₀ gap₁ gap₂ = true) :
    ∀ n, n ≠ 5 → ∀ p : Rules.Position n n, Rules.IsPenult p →
      (n - 2) * (n + 6) / 3 - (if n % 3 = 0 then gap₀ else if n % 3 = 1 then gap₁ else gap₂) ≤ p.tokens := by
  intro n ne p h
  simp only [areFamiliesEnough, hasSmallWindows, Bool.and_eq_true, List.all_eq_true, List.any_eq_true,
    decide_eq_true_eq, List.mem_range, List.mem_range'_1] at enough
  obtain ⟨⟨listed, covered⟩, present⟩ := enough
  by_cases small : n < 10
  · exact Nat.le_trans (Nat.sub_le ..) (excluded.le_tokens (covered n small) ne h)
  have size := Nat.le_of_not_lt small
  obtain ⟨y, symmetry, c, case, fits⟩ :=
    Corner.exists_fits (not_sat_of_refutes corner) (g := ⟨n, n⟩) ⟨size, size⟩ (isPenult_iff.1 h)
  have image := (isPenult_iff.1 h).pull symmetry
  obtain ⟨⟨family, files⟩, mem, side, rfl, covers, gap⟩ :=
    present (10 + (n - 10) % 6) (by omega) c (by simpa [Case.ofBoard] using case)
  rw [show (10 + (n - 10) % 6) % 3 = n % 3 by omega] at gap
  rw [← p.tokens_world, ← tokens_pull symmetry]
  simp only [areFamiliesAccepted, List.all_eq_true, Prod.forall] at accepted
  dsimp only at side
  obtain ⟨_, leaf, hold⟩ := Bands.exists_hold n (y.pull ⟨n, n⟩ p.world) covers
  obtain ⟨⟨bands, file⟩, among, rfl⟩ := List.mem_map.1 leaf
  exact Nat.le_trans (Nat.sub_le_sub_left gap _) <|
    (Catalogue.ofSquares lists).le_tokens_of_checkFamily (family := family) (k := (n - 10) / 6)
      (accepted family files mem bands file among) (by omega) (by omega)
      ⟨by dsimp only; omega, image, fun k small start => complete k (listed k small) _ _ start image, fits,
        nofun⟩ hold

/-- Three equal gaps are one. -/
theorem lower_bound_of_equal_gaps {gap : Nat}
    (bound : ∀ n, n ≠ 5 → ∀ p : Rules.Position n n, Rules.IsPenult p →
      (n - 2) * (n + 6) / 3 - (if n % 3 = 0 then gap else if n % 3 = 1 then gap else gap) ≤ p.tokens) :
    ∀ n, n ≠ 5 → ∀ p : Rules.Position n n, Rules.IsPenult p → (n - 2) * (n + 6) / 3 - gap ≤ p.tokens := by
  simpa only [ite_self] using bound

/-- The gap 0 need not be written. -/
theorem lower_bound_of_no_gap
    (bound : ∀ n, n ≠ 5 → ∀ p : Rules.Position n n, Rules.IsPenult p → (n - 2) * (n + 6) / 3 - 0 ≤ p.tokens) :
    ∀ n, n ≠ 5 → ∀ p : Rules.Position n n, Rules.IsPenult p → (n - 2) * (n + 6) / 3 ≤ p.tokens := bound

end Penult.Flows
