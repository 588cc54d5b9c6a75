import Penult.Flows.Pattern

/-!
# The charges add up to three times the tokens

This is `Share` in `src/kernel/flows/charge.rs`, and section 4 of `encodings/tak-flows-1.md`. The shares of
the cells are gathered by pairs and blocks, so each sum splits into one over rows and one over columns.
-/

namespace Penult.Flows

open Bound Tak

/-- The sum over four lines by their weights, in halves, given which ends of the board they touch. -/
@[specialize] def overLines (first last : Bool) (f : Nat → Int) : Int :=
  f 1 + f 2 + first.toInt * (2 * f 0 + f 1) + last.toInt * (f 2 + 2 * f 3)

/-- The same without the lines of the border. -/
@[specialize] def overInner (first last : Bool) (f : Nat → Int) : Int :=
  f 1 + f 2 + first.toInt * f 1 + last.toInt * f 2

/-- The sum over the three steps between four lines. A step has the weights of both its lines. -/
@[specialize] def overJoins (first last : Bool) (f : Nat → Int) : Int :=
  f 0 + 2 * f 1 + f 2 + first.toInt * (3 * f 0 + f 1) + last.toInt * (f 1 + 3 * f 2)

/-- A window's share of two sums over the board. -/
structure Share where
  /-- Of the tokens, in quarters. -/
  tokens : Int
  /-- Of Euler's formula, in sixteenths. -/
  euler : Int

/-- A token is worth three times this much charge. -/
def unit : Int := 16384

/-- The charge, if a sixteenth of a term of Euler's formula is worth `euler`. -/
@[inline] def Share.charge (share : Share) (euler : Int) : Int := 12288 * share.tokens + euler * share.euler

/-- The share of a 4×4 window with these tokens, of which `a` are anchored. -/
@[specialize] def Share.ofCells (k : Window) (token a : Nat → Nat → Bool) : Share where
  tokens := overLines k.top k.bottom fun r => overLines k.left k.right fun c => (token r c).toInt
  euler := 4 * overInner k.top k.bottom (fun r => overInner k.left k.right fun c => (a r c).toInt) -
    2 * overInner k.top k.bottom (fun r => overJoins k.left k.right fun c => (a r c && a r (c + 1)).toInt) -
    2 * overJoins k.top k.bottom (fun r => overInner k.left k.right fun c => (a r c && a (r + 1) c).toInt) +
    overJoins k.top k.bottom fun r => overJoins k.left k.right fun c =>
      (a r c && a r (c + 1) && a (r + 1) c && a (r + 1) (c + 1)).toInt

/-- The share of a window with these cells of the border, and these symbols. A 3×3 window has none. -/
def Share.of (k : Window) (border : Cells) (symbols : Symbols) : Share :=
  if k.rows = 4 then
    .ofCells k (fun r c => symbols.read border (r, c) == '#' || symbols.read border (r, c) == '+')
      fun r c => symbols.read border (r, c) == '#'
  else ⟨0, 0⟩

variable {g : Grid} {w : World} {k : Window} {start : Point} {m n : Nat}

theorem Share.of_symbolsAt (placed : k.IsAt g start) (rows : k.rows = 4) (cols : k.cols = 4) :
    Share.of k (Frame.of k).border (symbolsAt g w k.grid start) =
      .ofCells k (fun r c => w (start.1 + r, start.2 + c))
        fun r c => anchored g w (start.1 + r, start.2 + c) := by
  have see r c (down : r < 4) (across : c < 4) := read_symbolsAt (w := w) (v := (r, c)) placed (by omega)
    ⟨show r < k.rows by omega, show c < k.cols by omega⟩
  rw [Share.of, if_pos rows]
  simp only [ofCells, overLines, overInner, overJoins, Nat.reduceAdd, see, Nat.reduceLT, symbol_is_token]
  simp only [symbol_is_anchored, shift]

private theorem sumBelow_overLines (m : Nat) (f : Nat → Int) :
    sumBelow (m + 1) (fun r => overLines (r = 0) (r = m) fun i => f (r + i)) = 2 * sumBelow (m + 4) f := by
  simp only [overLines, sumBelow_add]
  rw [sumBelow_single (by omega), sumBelow_single (by omega), sumBelow_succ (m + 3), sumBelow_succ' (m + 2)]
  have last := sumBelow_succ (m + 1) fun i => f (i + 1)
  have first := sumBelow_succ' (m + 1) fun i => f (i + 1)
  simp only [Nat.add_assoc, Nat.reduceAdd] at *
  omega

private theorem sumBelow_overInner (m : Nat) (f : Nat → Int) :
    sumBelow (m + 1) (fun r => overInner (r = 0) (r = m) fun i => f (r + i)) =
      2 * sumBelow (m + 2) fun r => f (r + 1) := by
  simp only [overInner, sumBelow_add]
  rw [sumBelow_single (by omega), sumBelow_single (by omega)]
  have last := sumBelow_succ (m + 1) fun i => f (i + 1)
  have first := sumBelow_succ' (m + 1) fun i => f (i + 1)
  simp only [Nat.add_assoc, Nat.reduceAdd] at *
  omega

private theorem sumBelow_overJoins (m : Nat) (f : Nat → Int) :
    sumBelow (m + 1) (fun r => overJoins (r = 0) (r = m) fun i => f (r + i)) = 4 * sumBelow (m + 3) f := by
  simp only [overJoins, sumBelow_add, sumBelow_mul]
  rw [sumBelow_single (by omega), sumBelow_single (by omega), sumBelow_succ (m + 2)]
  have one := sumBelow_succ (m + 1) f
  have two := sumBelow_succ' (m + 1) f
  have last := sumBelow_succ (m + 1) fun i => f (i + 1)
  have first := sumBelow_succ' (m + 1) fun i => f (i + 1)
  simp only [Nat.add_assoc, Nat.reduceAdd, Nat.add_zero, show (fun i => f i) = f from rfl] at *
  omega

private theorem sumBelow_comm (first last : Bool) (f : Nat → Nat → Int) :
    (sumBelow m fun c => overLines first last fun i => f i c) =
      overLines first last (fun i => sumBelow m (f i)) ∧
    (sumBelow m fun c => overInner first last fun i => f i c) =
      overInner first last (fun i => sumBelow m (f i)) ∧
    (sumBelow m fun c => overJoins first last fun i => f i c) =
      overJoins first last fun i => sumBelow m (f i) := by
  simp only [overLines, overInner, overJoins, sumBelow_add, sumBelow_mul, and_self]

/-- The charges of the 4×4 windows add up to three times the tokens, whatever Euler's formula is worth. -/
theorem sum_charge (h : IsPenult ⟨m + 4, n + 4⟩ w) (euler : Int) :
    (sumBelow (m + 1) fun r => sumBelow (n + 1) fun c =>
      (Share.ofCells ⟨4, 4, r = 0, r = m, c = 0, c = n⟩ (fun i j => w (r + i, c + j))
        fun i j => anchored ⟨m + 4, n + 4⟩ w (r + i, c + j)).charge euler) =
      3 * unit * Grid.tokens ⟨m + 4, n + 4⟩ w := by
  have zero := (sum_eulerTerm_eq (m := m + 1) (n := n + 1) (a := anchored ⟨m + 4, n + 4⟩ w)
    fun v mem => h.inside v (anchored_eq_true.1 mem).1).symm.trans (h.sum_eulerTerm (by simp) (by simp))
  generalize anchored _ w = a at *
  have tokens : (sumBelow (m + 4) fun r => sumBelow (n + 4) fun c => (w (r, c)).toInt) =
      Grid.tokens ⟨m + 4, n + 4⟩ w :=
    (sumOver_cells ⟨m + 4, n + 4⟩ fun v => (w v).toInt).symm.trans (Grid.total_toInt w)
  simp only [Share.charge, Share.ofCells, sumBelow_add, sumBelow_sub, sumBelow_mul, sumBelow_comm,
    ← Nat.add_assoc, unit,
    fun r => sumBelow_overLines n fun c => (w (r, c)).toInt,
    fun r => sumBelow_overInner n fun c => (a (r, c)).toInt,
    fun r => sumBelow_overJoins n fun c => (a (r, c) && a (r, c + 1)).toInt,
    fun r => sumBelow_overInner n fun c => (a (r, c) && a (r + 1, c)).toInt,
    fun r => sumBelow_overJoins n fun c =>
      (a (r, c) && a (r, c + 1) && a (r + 1, c) && a (r + 1, c + 1)).toInt]
  rw [sumBelow_overLines m fun r => 2 * sumBelow (n + 4) fun c => (w (r, c)).toInt,
    sumBelow_overInner m fun r => 2 * sumBelow (n + 2) fun c => (a (r, c + 1)).toInt,
    sumBelow_overInner m fun r => 4 * sumBelow (n + 3) fun c => (a (r, c) && a (r, c + 1)).toInt,
    sumBelow_overJoins m fun r => 2 * sumBelow (n + 2) fun c => (a (r, c + 1) && a (r + 1, c + 1)).toInt,
    sumBelow_overJoins m fun r => 4 * sumBelow (n + 3) fun c =>
      (a (r, c) && a (r, c + 1) && a (r + 1, c) && a (r + 1, c + 1)).toInt]
  simp only [sumBelow_mul, Nat.add_assoc, Nat.reduceAdd] at zero ⊢
  rw [Int.mul_eq_zero (a := euler) |>.2 (.inr (by omega))]
  omega

end Penult.Flows
