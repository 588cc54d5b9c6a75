import Penult.Flows.Charge
import Penult.Flows.Layout

/-!
# Flows cancel

Both windows of a pair read the same entry of its table. So whatever the tables are, the charges with which
the windows end add up to three times the tokens. These are sections 5 and 6 of `encodings/tak-flows-1.md`,
for any board.
-/

namespace Penult.Flows

open Bound Tak

/-- What the windows pay each other. -/
structure Scheme where
  /-- The charge for a sixteenth of a term of Euler's formula. -/
  euler : Int
  /-- The table of each pair, by the symbols and the detail of its overlap. -/
  table : Pair → Symbols → Detail → Int

/-- What a window's pattern makes flow in one of its pairs. -/
def Scheme.flow (scheme : Scheme) (p : Place) (symbols : Symbols) (detail : Detail) (t : Pair) : Int :=
  scheme.table t ((t.overlap p).symbols symbols) ((t.overlap p).detail detail)

/-- The charge with which a window ends, if it shows this pattern. -/
def Scheme.ending (scheme : Scheme) (g : Grid) (p : Place) (symbols : Symbols) (detail : Detail) : Int :=
  (Share.of (p.window g) (Frame.of (p.window g)).border symbols).charge scheme.euler +
    (sumOver ((pairs g).filter (·.payee = p)) (scheme.flow p symbols detail) -
      sumOver ((pairs g).filter (·.payer = p)) (scheme.flow p symbols detail))

variable {g : Grid} {w : World}

private theorem sumBelow_cut {m : Nat} {f : Nat → Int} (zero : ∀ i, m < i → f i = 0) :
    sumBelow (m + 4) f = sumBelow (m + 1) f := by
  rw [sumBelow_succ, sumBelow_succ, sumBelow_succ, zero (m + 1) (by omega), zero (m + 2) (by omega),
    zero (m + 3) (by omega)]
  omega

/-- A sum over the windows, to which the 3×3 windows add nothing. -/
private theorem sumOver_places {m n : Nat} {f : Place → Int} (small : ∀ r c, f ⟨r, c, 3⟩ = 0) :
    sumOver (places ⟨m + 4, n + 4⟩) f = sumBelow (m + 1) fun r => sumBelow (n + 1) fun c => f ⟨r, c, 4⟩ := by
  rw [places, sumOver_filter, sumOver_flatMap, sumOver_cells]
  simp only [sumOver_map, sumOver_cons, sumOver_nil, small, ite_self, Int.zero_add, Int.add_zero, Place.IsOn,
    true_or, and_true, decide_eq_true_eq]
  refine (sumBelow_cut fun r _ => (sumOver_congr fun c _ => if_neg (by omega)).trans sumOver_zero).trans ?_
  exact sumBelow_congr fun r _ => (sumBelow_cut fun c _ => if_neg (by omega)).trans
    (sumBelow_congr fun c _ => if_pos (by omega))

/-- The windows of a penult end with three times its tokens. -/
theorem Scheme.sum_ending (scheme : Scheme) (penult : IsPenult g w) (rows : 4 ≤ g.rows) (cols : 4 ≤ g.cols) :
    sumOver (places g) (fun p => scheme.ending g p (p.symbols g w) (p.detail g w)) =
      3 * unit * g.tokens w := by
  have regroup (own : Pair → Place) (mem : ∀ t ∈ pairs g, own t ∈ places g) :
      sumOver (places g) (fun p => sumOver ((pairs g).filter (own · = p))
        (scheme.flow p (p.symbols g w) (p.detail g w))) =
      sumOver (pairs g) fun t => scheme.flow (own t) ((own t).symbols g w) ((own t).detail g w) t :=
    .trans (sumOver_congr fun p _ =>
      sumOver_congr fun t mem => by rw [of_decide_eq_true (List.mem_filter.1 mem).2])
      (sumOver_fibres (nodup_places g) mem _)
  simp only [ending, sumOver_add, sumOver_sub]
  rw [regroup (·.payee) fun _ mem => (mem_places_of_mem_pairs mem).2,
    regroup (·.payer) fun _ mem => (mem_places_of_mem_pairs mem).1,
    Int.sub_eq_zero.2 (sumOver_congr fun t mem => by rw [flow, flow, symbols_agree mem, details_agree mem]),
    Int.add_zero]
  clear regroup
  obtain ⟨m, n, rfl⟩ : ∃ m n, g = ⟨m + 4, n + 4⟩ :=
    ⟨g.rows - 4, g.cols - 4, by rw [Nat.sub_add_cancel rows, Nat.sub_add_cancel cols]⟩
  rw [sumOver_places fun _ _ => by simp [Share.of, Share.charge, Place.window, Window.place],
    ← sum_charge penult scheme.euler]
  refine sumBelow_congr fun r _ => sumBelow_congr fun c _ => ?_
  rw [Place.symbols, Share.of_symbolsAt (Place.IsOn.isAt (by simp [Place.IsOn]; omega)) rfl rfl]
  have kind : Place.window ⟨m + 4, n + 4⟩ ⟨r, c, 4⟩ = ⟨4, 4, r = 0, r = m, c = 0, c = n⟩ := by
    rw [Place.window, Window.place, Window.mk.injEq]
    exact ⟨rfl, rfl, rfl, decide_eq_decide.2 Nat.add_right_cancel_iff, rfl,
      decide_eq_decide.2 Nat.add_right_cancel_iff⟩
  rw [kind]
  rfl

/-- If each window of a penult ends with at least its least charge, these add up to at most three times the
tokens. -/
theorem Scheme.sum_least_le (scheme : Scheme) {least : Place → Int} (penult : IsPenult g w)
    (rows : 4 ≤ g.rows) (cols : 4 ≤ g.cols)
    (le : ∀ p, p.IsOn g → least p ≤ scheme.ending g p (p.symbols g w) (p.detail g w)) :
    sumOver (places g) least ≤ 3 * unit * g.tokens w :=
  scheme.sum_ending penult rows cols ▸ sumOver_mono fun p mem => le p (mem_places.1 mem)

end Penult.Flows
