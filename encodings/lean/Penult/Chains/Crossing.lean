import Penult.Grid

/-!
# Paths with alternating ends meet

This is the discrete Jordan curve theorem behind Lemma 6 of `encodings/tak-elimination-1.md`.

Given one path, look straight up from a cell, just to the right of its centre, and count the steps of the path
that cross this ray. After a correction for each end of the path, the parity of the count is the same at
adjacent cells off the path. On the border it tells the two arcs between the ends apart. Parities are
propositions here, and `↔` adds them.
-/

namespace Penult

variable {g : Grid} {S T : Point → Prop} {p q a b u v x y : Point} {s t : Side}

/-- A path from `u` that has only cells of the set `S`. -/
inductive PathIn (S : Point → Prop) (u : Point) : Point → Prop
  | nil : S u → PathIn S u u
  | step {v x : Point} : PathIn S u v → Adj v x → S x → PathIn S u x

theorem PathIn.first (h : PathIn S u v) : S u := by induction h <;> assumption

theorem PathIn.last (h : PathIn S u v) : S v := by cases h <;> assumption

theorem PathIn.mono (h : PathIn S u v) (sub : ∀ x, S x → T x) : PathIn T u v := by
  induction h with
  | nil mem => exact .nil (sub _ mem)
  | step _ adj mem ih => exact ih.step adj (sub _ mem)

theorem PathIn.append (h : PathIn S u v) (adj : Adj v x) (k : PathIn S x y) : PathIn S u y := by
  induction k with
  | nil mem => exact h.step adj mem
  | step _ adj mem ih => exact ih.step adj mem

namespace Crossing

/-- How far a cell of the border lies from the top left corner, clockwise. -/
def position (g : Grid) (v : Point) : Nat :=
  if v.1 = 0 ∨ v.2 + 1 = g.cols then v.1 + v.2 else 2 * (g.rows + g.cols - 2) - (v.1 + v.2)

/-- The step from `u` to `v` crosses the ray of `x`. -/
def Cuts (u v x : Point) : Prop := u.1 < x.1 ∧ (u.2 = x.2 ∧ v.2 = x.2 + 1 ∨ v.2 = x.2 ∧ u.2 = x.2 + 1)

/-- The cell `p` lies between the rays of the adjacent cells `x` and `y`. -/
def Between (p x y : Point) : Prop :=
  p.1 < x.1 ∧ (p.2 = x.2 ∧ y.2 + 1 = x.2 ∨ p.2 = y.2 ∧ x.2 + 1 = y.2)

/-- The ray of the border cell `x` cuts a piece off the board, and `p` lies in it. -/
def CutOff (g : Grid) (p x : Point) : Prop :=
  x.1 ≠ 0 ∧ x.2 + 1 ≠ g.cols ∧ p.2 ≤ x.2 ∧ (x.2 = 0 → p.1 < x.1)

/-- The correction for an end `p`. It changes wherever the ray of `x` passes over `p`. -/
def Shades (g : Grid) (p x : Point) : Prop :=
  p.1 = 0 ∧ p.2 ≤ x.2 ∨ p.2 + 1 = g.cols ∧ x.2 + 1 = g.cols ∧ p.1 < x.1

theorem cuts_adj (step : Adj u v) (adj : Adj x y) (ux : u ≠ x) (uy : u ≠ y) (vx : v ≠ x) (vy : v ≠ y) :
    (Cuts u v x ↔ Cuts u v y) ↔ (Between u x y ↔ Between v x y) := by
  simp only [Cuts, Between, Adj, ne_eq, Prod.ext_iff] at *
  grind (splits := 40)

theorem cuts_border (step : Adj u v) (hu : g.Has u) (hv : g.Has v) (border : g.IsBorder x) (ux : u ≠ x)
    (vx : v ≠ x) : ¬Cuts u v x ↔ (CutOff g u x ↔ CutOff g v x) := by
  simp only [Cuts, CutOff, Adj, Grid.Has, Grid.IsBorder, ne_eq, Prod.ext_iff] at *
  grind (splits := 40)

theorem shades_adj (border : g.IsBorder p) (adj : Adj x y) (hx : g.Has x) (hy : g.Has y) (px : p ≠ x)
    (py : p ≠ y) : (Shades g p x ↔ Shades g p y) ↔ ¬Between p x y := by
  simp only [Shades, Between, Adj, Grid.Has, Grid.IsBorder, ne_eq, Prod.ext_iff] at *
  grind (splits := 40)

theorem shades_border (hp : g.Has p) (bp : g.IsBorder p) (hx : g.Has x) (bx : g.IsBorder x) (px : p ≠ x) :
    (CutOff g p x ↔ Shades g p x) ↔ (position g x < position g p ↔ x.1 = 0 ∨ x.2 + 1 = g.cols) := by
  simp only [Shades, CutOff, position, Grid.Has, Grid.IsBorder, ne_eq, Prod.ext_iff] at *
  grind (splits := 40)

/-- `even x` says that the path crosses the ray of `x` an even number of times. -/
theorem exists_parity (path : PathIn S p q) (inside : ∀ x, S x → g.Has x) : ∃ even : Point → Prop,
    (∀ x y, Adj x y → ¬S x → ¬S y → ((even x ↔ even y) ↔ (Between p x y ↔ Between q x y))) ∧
    ∀ x, g.IsBorder x → ¬S x → (even x ↔ (CutOff g p x ↔ CutOff g q x)) := by
  induction path with
  | nil => exact ⟨fun _ => True, by simp, by simp⟩
  | @step u v before step mem ih =>
    obtain ⟨even, change, value⟩ := ih
    have ne {z x : Point} (mem : S z) (off : ¬S x) : z ≠ x := fun eq => off (eq ▸ mem)
    refine ⟨fun x => even x ↔ ¬Cuts u v x, fun x y adj hx hy => ?_, fun x border hx => ?_⟩
    · have old := change x y adj hx hy
      have new := cuts_adj step adj (ne before.last hx) (ne before.last hy) (ne mem hx) (ne mem hy)
      grind only
    · have old := value x border hx
      have new :=
        cuts_border step (inside _ before.last) (inside _ mem) border (ne before.last hx) (ne mem hx)
      grind only

/-- The cell `x` does not lie between `p` and `q` in the clockwise order of the border. -/
def Outside (g : Grid) (p q x : Point) : Prop := position g x < position g p ↔ position g x < position g q

/-- The ends of two disjoint paths do not alternate. -/
theorem outside_iff (one : PathIn S p q) (two : PathIn T a b) (inS : ∀ x, S x → g.Has x)
    (inT : ∀ x, T x → g.Has x) (disjoint : ∀ x, T x → ¬S x) (bp : g.IsBorder p) (bq : g.IsBorder q)
    (ba : g.IsBorder a) (bb : g.IsBorder b) : Outside g p q a ↔ Outside g p q b := by
  obtain ⟨even, change, value⟩ := exists_parity one inS
  have ne {z x : Point} (mem : S z) (off : T x) : z ≠ x := fun eq => disjoint x off (eq ▸ mem)
  have colour {x} (mem : T x) (border : g.IsBorder x) :
      Outside g p q x ↔ (even x ↔ (Shades g p x ↔ Shades g q x)) := by
    have first := shades_border (inS _ one.first) bp (inT _ mem) border (ne one.first mem)
    have last := shades_border (inS _ one.last) bq (inT _ mem) border (ne one.last mem)
    rw [value x border (disjoint x mem), Outside]
    generalize (x.1 = 0 ∨ x.2 + 1 = g.cols) = early at first last
    grind only
  rw [colour two.first ba, colour two.last bb]
  clear bb colour value
  induction two with
  | nil => rfl
  | @step x y before adj hy ih =>
    have hx := before.last
    have middle := change x y adj (disjoint x hx) (disjoint y hy)
    have first := shades_adj bp adj (inT x hx) (inT y hy) (ne one.first hx) (ne one.first hy)
    have last := shades_adj bq adj (inT x hx) (inT y hy) (ne one.last hx) (ne one.last hy)
    clear change
    grind only

theorem isBorder (on : s.Has g v) : g.IsBorder v := by
  cases s <;> simp only [Side.Has, Side.dist, Grid.Has, Grid.IsBorder] at * <;> omega

theorem eq_of_position_eq (hu : s.Has g u) (hv : t.Has g v) (eq : position g u = position g v) : u = v := by
  have facts := And.intro (And.intro (isBorder hu) hu.1) (And.intro (isBorder hv) hv.1)
  simp only [position, Grid.Has, Grid.IsBorder, Prod.ext_iff] at *
  grind

/-- Two paths meet if their ends alternate, given that these differ. -/
theorem meet {sp sq sa sb : Side} (one : PathIn S p q) (two : PathIn T a b) (inS : ∀ x, S x → g.Has x)
    (inT : ∀ x, T x → g.Has x) (hp : sp.Has g p) (hq : sq.Has g q) (ha : sa.Has g a) (hb : sb.Has g b)
    (alternate : position g p ≠ position g a → position g p ≠ position g b → position g q ≠ position g a →
      position g q ≠ position g b → ¬(Outside g p q a ↔ Outside g p q b)) : ∃ x, S x ∧ T x :=
  Classical.byContradiction fun none =>
    have ne {z x : Point} (mem : S z) (off : T x) : z ≠ x := fun eq => none ⟨x, eq ▸ mem, off⟩
    alternate (mt (eq_of_position_eq hp ha) (ne one.first two.first))
      (mt (eq_of_position_eq hp hb) (ne one.first two.last))
      (mt (eq_of_position_eq hq ha) (ne one.last two.first))
      (mt (eq_of_position_eq hq hb) (ne one.last two.last))
      (outside_iff one two inS inT (fun x off mem => none ⟨x, mem, off⟩) (isBorder hp) (isBorder hq)
        (isBorder ha) (isBorder hb))

end Crossing

end Penult
