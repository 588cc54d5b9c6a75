import Penult.Formula.Gates

/-!
# Clauses, literal by literal

`Says` puts together what a clause says from what its literals say.
-/

namespace Penult

variable {e : Env} {α : Type} {a b c d : Lit} {lits more : List Lit} {A B C D : Prop}

/-- The literals have the values that they are meant to have, and their disjunction says `P`. -/
structure Says (e : Env) (lits : List Lit) (P : Prop) : Prop where
  /-- Each has the value that it is meant to have. -/
  ok : ∀ l ∈ lits, l.Ok e
  /-- What their disjunction says. -/
  iff : (∃ l ∈ lits, l.meaning e.world) ↔ P

namespace Says

theorem one (h : a.Is e A) : Says e [a] A := ⟨by simpa using h.ok, by simpa using h.iff⟩

theorem append (h : Says e lits A) (k : Says e more B) : Says e (lits ++ more) (A ∨ B) :=
  ⟨List.forall_mem_append.2 ⟨h.ok, k.ok⟩, by simp [← h.iff, ← k.iff, or_and_right, exists_or]⟩

theorem cons (h : a.Is e A) (k : Says e lits B) : Says e (a :: lits) (A ∨ B) := (one h).append k

theorem map {items : List α} {f : α → Lit} {P : α → Prop} (h : ∀ x ∈ items, (f x).Is e (P x)) :
    Says e (items.map f) (∃ x ∈ items, P x) := by
  refine ⟨List.forall_mem_map.2 fun x mem => (h x mem).ok, ?_, ?_⟩
  · rintro ⟨_, image, holds⟩
    obtain ⟨x, mem, rfl⟩ := List.mem_map.1 image
    exact ⟨x, mem, (h x mem).iff.1 holds⟩
  · exact fun ⟨x, mem, holds⟩ => ⟨_, List.mem_map_of_mem mem, (h x mem).iff.2 holds⟩

/-- The same for the results of `collect`. -/
theorem results {β : Type} {items : List α} {pairs : List (α × β)} {f : β → Lit} {P : α → Prop}
    (same : pairs.map (·.1) = items) (h : ∀ x y, (x, y) ∈ pairs → (f y).Is e (P x)) :
    Says e (pairs.map (f ·.2)) (∃ x ∈ items, P x) :=
  have says := map fun (pair : α × β) mem => h pair.1 pair.2 mem
  ⟨says.ok, says.iff.trans (by subst same; grind)⟩

theorem require (h : Says e lits A) (holds : A) : Valid e (require lits) :=
  sound_require h.ok (h.iff.2 holds)

theorem orGate (h : Says e lits A) (iff : A ↔ B) : Sound e (orGate lits) (·.Is e B) :=
  (sound_orGate h.ok).mono fun _ is => is.congr (h.iff.trans iff)

end Says

/-- A clause of two literals, as an implication. -/
theorem sound_imp (ha : a.Is e A) (hb : b.Is e B) (h : A → B) : Valid e (require [~a, b]) :=
  (Says.cons ha.not (.one hb)).require (by grind)

/-- A clause of three literals, as an implication. -/
theorem sound_imp₂ (ha : a.Is e A) (hb : b.Is e B) (hc : c.Is e C) (h : A → B → C) :
    Valid e (require [~a, ~b, c]) :=
  (Says.cons ha.not (.cons hb.not (.one hc))).require (by grind)

theorem sound_and₂ (ha : a.Is e A) (hb : b.Is e B) : Sound e (andGate [a, b]) (·.Is e (A ∧ B)) :=
  (sound_andGate (by simp [ha.ok, hb.ok])).mono fun _ is => is.congr (by simp [ha.iff, hb.iff])

/-- One step without a result, and then the rest. -/
theorem sound_seq {m : Build Unit} {rest : Build α} {Q : α → Prop} (h : Valid e m) (k : Sound e rest Q) :
    Sound e (m >>= fun _ => rest) Q :=
  h.bind fun _ _ => k

/-- The layer says `P` of each cell of the board. -/
def Marks (e : Env) (g : Grid) (layer : Layer) (P : Point → Prop) : Prop :=
  ∀ v, g.Has v → (layer v).Is e (P v)

theorem Marks.congr {g : Grid} {layer : Layer} {P Q : Point → Prop} (h : Marks e g layer P)
    (iff : ∀ v, g.Has v → (P v ↔ Q v)) : Marks e g layer Q :=
  fun v has => (h v has).congr (iff v has)

theorem Marks.neighbours {g : Grid} {layer : Layer} {P : Point → Prop} (h : Marks e g layer P) (v : Point) :
    Says e ((g.neighbours v).map layer) (∃ u ∈ g.neighbours v, P u) :=
  .map fun u mem => h u (Grid.mem_neighbours.1 mem).1

theorem sound_layer {g : Grid} {f : Point → Build Lit} {P : Point → Prop}
    (h : ∀ v, g.Has v → Sound e (f v) (·.Is e (P v))) :
    Sound e (tabulate g.cells f) fun layer => Marks e g layer P :=
  (sound_tabulate fun v mem => h v (Grid.mem_cells.1 mem)).mono fun _ all v has =>
    all v (Grid.mem_cells.2 has)

end Penult
