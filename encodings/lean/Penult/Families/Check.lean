import Penult.Families.Ends
import Penult.Families.Growth
import Penult.Flows.Check

/-!
# The check of a family

This is `encodings/tak-families-1.md`. One file of flows has a table for each name of a pair. If its least
charges leave enough on three boards, then they do on every board of the family.
-/

namespace Penult.Flows

open Bound Tak

/-- The claim that the penults of a case have at least F(n) − `gap` tokens, for each n = `side` + 6k. -/
structure Family where
  /-- The side of its first board. -/
  side : Nat
  /-- The classes of the sides. -/
  case : Case
  /-- By how much its bound falls short of the double spiral. -/
  gap : Nat

namespace Family

variable (family : Family)

/-- The sides of its first three boards. -/
def boards : List Nat := [family.side, family.side + 6, family.side + 12]

/-- The names of its pairs, in the order of its file. -/
def names : List PairName := (family.boards.flatMap fun n => (pairs ⟨n, n⟩).map (·.name n)).eraseDups

/-- By how much the least charges exceed the worth of one token too few. -/
def surplus (least : Kind → Int) (n : Nat) : Int :=
  kindSum least n - 3 * unit * (spiralCount n - family.gap - 1)

/-- The surplus starts above 0, and its first and second differences are not negative. -/
def Suffices (surplus : Nat → Int) : Prop :=
  0 < surplus family.side ∧ surplus family.side ≤ surplus (family.side + 6) ∧
    surplus (family.side + 6) - surplus family.side ≤ surplus (family.side + 12) - surplus (family.side + 6)

instance (surplus : Nat → Int) : Decidable (family.Suffices surplus) := by unfold Suffices; infer_instance

theorem isQuadraticAt_surplus (least : Kind → Int) {n : Nat} (size : 7 ≤ n) :
    IsQuadraticAt (family.surplus least) n := by
  have sums := isQuadraticAt_kindSum least size
  have first := spiralCount_add_six (n := n) (by omega)
  have second := spiralCount_add_six (n := n + 6) (by omega)
  have third := spiralCount_add_six (n := n + 12) (by omega)
  simp only [IsQuadraticAt, surplus, unit, Nat.add_assoc, Nat.reduceAdd] at *
  omega

end Family

namespace Catalogue

variable {listed : Window → List Pattern} (catalogue : Catalogue listed)

/-- The ends of a kind of window. -/
def endsOfKind (tables : PairName → Table) (k : Kind) : List End :=
  let one (sign : Int) (o : Overlap) : End :=
    ⟨sign, o, tables (k.name o), catalogue.shown.get ⟨k.window, o, (k.name o).seam⟩⟩
  (gained k.window).map (one 1) ++ (paid k.window).map (one (-1))

/-- The least charge of a kind of window. What the case allows and the charges depend only on its frame. -/
def leastOfKind (allowed : Window → Array Bool) (charges : Window → Array Int) (tables : PairName → Table)
    (k : Kind) : Int :=
  let allowed := allowed k.window
  leastCharge (catalogue.lists.get k.window) (charges k.window) (fun index _ => allowed.getD index true)
    (catalogue.endsOfKind tables k)

/-- The charge of each entry of a list. -/
def charges (euler : Int) (k : Window) : Array Int := (catalogue.lists.get k).map (·.share.charge euler)

/-- Accepts the file of flows of a family, or says why not. -/
def checkFamily (family : Family) (file : ByteArray) : Except String Unit :=
  let names := family.names
  match readTables file (names.map fun name => (catalogue.keys.getD name.seam {}).size) with
  | .error reason => .error reason
  | .ok (euler, tables) =>
    let tables := Std.HashMap.ofList (names.zip tables)
    let kinds := family.boards.flatMap fun n => (places ⟨n, n⟩).map (·.kind n)
    let allowed := Cache.fill (allowed family.case catalogue.lists.get) (kinds.map (·.window))
    let charges := Cache.fill (catalogue.charges euler) (kinds.map (·.window))
    let least := Cache.fill (catalogue.leastOfKind allowed.get charges.get (tables.getD · {})) kinds
    if family.Suffices (family.surplus least.get) then .ok ()
    else .error s!"its flows do not give a bound with the gap {family.gap}"

variable {n : Nat} {w : World} {c : Case}

/-- On any board, the least charges of the kinds add up to at most three times the tokens. -/
theorem kindSum_le (h : IsInCase listed ⟨n, n⟩ w c []) (size : 5 ≤ n) (euler : Int)
    (tables : PairName → Table) :
    kindSum (catalogue.leastOfKind (allowed c catalogue.lists.get) (catalogue.charges euler) tables) n ≤
      3 * unit * Grid.tokens ⟨n, n⟩ w := by
  let scheme := catalogue.scheme ⟨n, n⟩ euler fun t => tables (t.name n)
  refine scheme.sum_least_le h.penult h.size.1 h.size.2 fun p on => ?_
  obtain ⟨_, mem, symbols, share, detail⟩ := exists_mem_entries h.penult h.size.1 h.size.2 h.listed on
  obtain ⟨index, lt, rfl⟩ := Array.getElem_of_mem mem
  have small : (p.window ⟨n, n⟩).rows ≤ 4 ∧ (p.window ⟨n, n⟩).cols ≤ 4 :=
    and_self_iff.2 (show p.size ≤ 4 by have := on.2.2; omega)
  simp only [leastOfKind, charges, Cache.get_eq, Place.window_kind]
  refine Int.le_trans (leastCharge_le lt ?_ detail ..) (Int.le_of_eq ?_)
  · rw [allowed, Array.getD_eq_getD_getElem?, Array.getElem?_map, Array.getElem?_eq_getElem lt,
      Option.map_some, symbols]
    exact h.fits.allowsSymbols h.penult on.isAt List.filter_sublist.subset fun _ =>
      read_symbolsAt on.isAt small
  let flow (o : Overlap) : Int := (tables ((p.kind n).name o)).flow
    ((catalogue.keys.getD ((p.kind n).name o).seam {}).getD (o.symbols (p.symbols ⟨n, n⟩ w)) 0)
    (o.detail (p.detail ⟨n, n⟩ w))
  have named (own : Pair → Place) (either : ∀ t, own t = t.payer ∨ own t = t.payee) :
      sumOver ((pairs ⟨n, n⟩).filter (own · = p)) (scheme.flow p (p.symbols ⟨n, n⟩ w) (p.detail ⟨n, n⟩ w)) =
        sumOver ((pairs ⟨n, n⟩).filter (own · = p)) fun t => flow (t.overlap p) :=
    sumOver_congr fun t mem => by
      have ⟨mem, eq⟩ := List.mem_filter.1 mem
      simp only [flow, Kind.name_overlap mem (of_decide_eq_true eq ▸ either t)]
      rfl
  have append (one two : List End) (f : End → Int) :
      sumOver (one ++ two) f = sumOver one f + sumOver two f := by
    simp [sumOver]
  have gain sign (o : Overlap) :
      End.gain ⟨sign, o, tables ((p.kind n).name o),
        catalogue.shown.get ⟨p.window ⟨n, n⟩, o, ((p.kind n).name o).seam⟩⟩ index (p.detail ⟨n, n⟩ w) =
        sign * flow o := by
    simp [End.gain, Cache.get_eq, Keys.shown, lt, symbols, flow]
  rw [Scheme.ending, named (·.payee) fun _ => .inr rfl, named (·.payer) fun _ => .inl rfl,
    sumOver_gained ⟨size, size⟩ on, sumOver_paid ⟨size, size⟩ on]
  simp only [endsOfKind, Place.window_kind, append, sumOver_map, gain, sumOver_mul]
  simp only [Int.one_mul, Int.neg_one_mul]
  rw [Array.getD_eq_getD_getElem?, Array.getElem?_map, Array.getElem?_eq_getElem lt, Option.map_some, share]
  rfl

/-- If the file of a family is accepted, then its claim holds of the penults with listed patterns. -/
theorem le_tokens_of_checkFamily {family : Family} {file : ByteArray} {k : Nat}
    (accepted : (catalogue.checkFamily family file).isOk = true) (size : 7 ≤ family.side)
    (board : n = family.side + 6 * k) (h : IsInCase listed ⟨n, n⟩ w family.case []) :
    spiralCount n - family.gap ≤ Grid.tokens ⟨n, n⟩ w := by
  have enough {least} (start : family.Suffices (family.surplus least))
      (le : kindSum least n ≤ 3 * unit * Grid.tokens ⟨n, n⟩ w) :
      spiralCount n - family.gap ≤ Grid.tokens ⟨n, n⟩ w := by
    have more := pos_of_isQuadraticAt (fun m _ => family.isQuadraticAt_surplus least (by omega)) start k
    simp only [← board, Family.surplus, unit] at more le
    omega
  unfold checkFamily at accepted
  dsimp only at accepted
  split at accepted
  · cases accepted
  split at accepted
  next start =>
    rw [Cache.get_eq, Cache.get_eq (f := catalogue.charges _), Cache.get_eq (f := allowed _ _)] at start
    exact enough start (catalogue.kindSum_le h (by omega) ..)
  · cases accepted

end Catalogue

end Penult.Flows
