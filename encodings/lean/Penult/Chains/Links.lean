import Penult.Formula.Clauses
import Penult.Chains.Groups

/-!
# The links of an elimination

These are the gates that all sets of seeds share: `Links::new` in `src/kernel/encode/reach.rs`. The order of
elimination may be any list of points.
-/

namespace Penult

variable {e : Env} {g : Lattice} {token : Layer} {done : List Point} {v : Point}

/-- Each item with each later one. -/
def laterPairs {α : Type} : List α → List (α × α)
  | [] => []
  | first :: rest => rest.map (first, ·) ++ laterPairs rest

theorem mem_of_mem_laterPairs {α : Type} {items : List α} {a b : α} (h : (a, b) ∈ laterPairs items) :
    a ∈ items ∧ b ∈ items := by
  induction items <;> grind [laterPairs]

theorem mem_laterPairs_or {α : Type} {items : List α} {a b : α} (ha : a ∈ items) (hb : b ∈ items)
    (ne : a ≠ b) : (a, b) ∈ laterPairs items ∨ (b, a) ∈ laterPairs items := by
  induction items <;> grind [laterPairs]

/-- For each key, the inputs of an OR gate that is yet to be built. -/
abbrev Pending (κ : Type) [BEq κ] [Hashable κ] := Std.HashMap κ (List Lit)

/-- Files each result under the key of its item. -/
def Pending.add {α κ : Type} [BEq κ] [Hashable κ] (pending : Pending κ) (key : α → κ)
    (results : List (α × Lit)) : Pending κ :=
  results.foldl (fun pending (a, l) => pending.insert (key a) (l :: pending.getD (key a) [])) pending

theorem Pending.mem_add {α κ : Type} [BEq κ] [Hashable κ] [LawfulBEq κ] {pending : Pending κ} {key : α → κ}
    {results : List (α × Lit)} {k : κ} {l : Lit} :
    l ∈ (pending.add key results).getD k [] ↔ l ∈ pending.getD k [] ∨ ∃ a, (a, l) ∈ results ∧ key a = k := by
  induction results generalizing pending with
  | nil => simp [add]
  | cons first rest ih =>
    refine ih.trans ?_
    simp only [Std.HashMap.getD_insert, beq_iff_eq, List.mem_cons]
    grind

/-- Each item of `collect` has a result. -/
theorem exists_result {α β : Type} {items : List α} {pairs : List (α × β)} {a : α}
    (same : pairs.map (·.1) = items) (mem : a ∈ items) : ∃ b, (a, b) ∈ pairs := by
  simpa [← same] using mem

/-- The literal has the value that it is meant to have, and holds only if `P` does. -/
def Implies (e : Env) (l : Lit) (P : Prop) : Prop := l.Ok e ∧ (l.meaning e.world → P)

theorem Implies.is {l : Lit} {P : Prop} (h : Implies e l P) : l.Is e (l.meaning e.world) := ⟨h.1, .rfl⟩

theorem Implies.mono {l : Lit} {P Q : Prop} (h : Implies e l P) (imp : P → Q) : Implies e l Q :=
  ⟨h.1, imp ∘ h.2⟩

/-- The ways to join two cells that are not adjacent, through an eliminated cell. -/
abbrev Detours := Pending (Point × Point)

/-- The detours between two cells, in either direction. -/
def Detours.between (detours : Detours) (a b : Point) : List Lit :=
  detours.getD (a, b) [] ++ detours.getD (b, a) []

/-- The detours are right when the cells that are `done` are eliminated. -/
structure Detours.Ok (e : Env) (g : Lattice) (done : List Point) (detours : Detours) : Prop where
  /-- A true detour joins its ends. -/
  linked : ∀ a b, ∀ l ∈ detours.getD (a, b) [], Implies e l (Linked g e.world a b)
  /-- No way between two cells that remain is missing. -/
  complete : ∀ a b, a ∉ done → b ∉ done → a ≠ b → ¬g.Adj a b → Via g e.world done a b →
    ∃ l ∈ detours.between a b, l.meaning e.world

/-- The links from `v` are right when the cells that are `done` are eliminated. -/
structure AreLinks (e : Env) (g : Lattice) (done : List Point) (v : Point) (links : List (Point × Lit)) :
    Prop where
  /-- A true link joins its ends. -/
  linked : ∀ u l, (u, l) ∈ links → g.Has u ∧ Implies e l (Linked g e.world v u)
  /-- No way to a cell that remains is missing. -/
  complete : ∀ u, u ∉ v :: done → Via g e.world done v u → ∃ l, (u, l) ∈ links ∧ l.meaning e.world

/-- The links from a cell to the neighbours that it has when it is eliminated. -/
def linksFrom (g : Lattice) (token : Layer) (done : List Point) (detours : Detours) (v : Point) :
    Build (List (Point × Lit)) :=
  collect (g.cells.filter fun u => (g.Adj v u ∨ detours.between v u ≠ []) ∧ u ∉ v :: done) fun u =>
    if g.Adj v u then andGate [token v, token u] else orGate (detours.between v u)

theorem sound_linksFrom {detours : Detours} (tokens : Marks e g token (e.world · = true))
    (ok : detours.Ok e g done) (has : g.Has v) (remains : v ∉ done) :
    Sound e (linksFrom g token done detours v) (AreLinks e g done v) := by
  refine (sound_collect (Q := fun u l => (g.Has u ∧ Implies e l (Linked g e.world v u)) ∧
    (Via g e.world done v u → l.meaning e.world)) fun u mem => ?_).mono fun links ⟨same, all⟩ =>
      ⟨fun u l mem => (all u l mem).1, fun u later via => ?_⟩
  · simp only [List.mem_filter, Grid.mem_cells, decide_eq_true_eq, List.mem_cons, not_or] at mem
    obtain ⟨has', -, ne, later⟩ := mem
    split
    next adj =>
      refine (sound_and₂ (tokens v has) (tokens u has')).mono fun l is =>
        ⟨⟨has', is.ok, fun holds => ?_⟩, fun via => is.iff.2 ⟨via.linked.1, via.linked.2.1⟩⟩
      exact (Via.adj (done := []) has has' (is.iff.1 holds).1 (is.iff.1 holds).2 adj).linked
    next far =>
      have linked : ∀ l ∈ detours.between v u, Implies e l (Linked g e.world v u) :=
        List.forall_mem_append.2 ⟨ok.linked v u, fun l mem => (ok.linked u v l mem).mono .symm⟩
      refine (sound_orGate fun l mem => (linked l mem).1).mono fun l is =>
        ⟨⟨has', is.ok, fun holds => ?_⟩,
          fun via => is.iff.2 (ok.complete v u remains later (Ne.symm ne) far via)⟩
      obtain ⟨l, mem, holds⟩ := is.iff.1 holds
      exact (linked l mem).2 holds
  · have way : g.Adj v u ∨ detours.between v u ≠ [] := Decidable.or_iff_not_imp_left.2 fun far =>
      let ⟨_, mem, _⟩ := ok.complete v u remains (by grind) (by grind) far via
      List.ne_nil_of_mem mem
    obtain ⟨l, mem⟩ := exists_result same
      (List.mem_filter.2 ⟨Grid.mem_cells.2 via.linked.2.2.has_last, decide_eq_true ⟨way, later⟩⟩)
    exact ⟨l, mem, (all u l mem).2 via⟩

/-- Adds the detours through the cell that has these links. -/
def Detours.extend (g : Lattice) (detours : Detours) (links : List (Point × Lit)) : Build Detours :=
  detours.add (fun (a, b) => (a.1, b.1)) <$>
    collect ((laterPairs links).filter fun (a, b) => ¬g.Adj a.1 b.1) fun (a, b) => andGate [a.2, b.2]

theorem Detours.sound_extend {detours : Detours} {links : List (Point × Lit)} (ok : detours.Ok e g done)
    (right : AreLinks e g done v links) : Sound e (detours.extend g links) (Detours.Ok e g (v :: done)) := by
  refine .map <| (sound_collect (Q := fun pair l => Implies e l (Linked g e.world pair.1.1 pair.2.1) ∧
    (pair.1.2.meaning e.world → pair.2.2.meaning e.world → l.meaning e.world)) ?_).mono
      fun gates ⟨same, all⟩ => ⟨fun a b l mem => ?_, fun a b ha hb ne far via => ?_⟩
  · intro ⟨a, b⟩ mem
    have mem := mem_of_mem_laterPairs (List.mem_filter.1 mem).1
    have first := (right.linked a.1 a.2 mem.1).2
    have second := (right.linked b.1 b.2 mem.2).2
    exact (sound_and₂ first.is second.is).mono fun l is =>
      ⟨⟨is.ok, fun holds => (first.2 (is.iff.1 holds).1).symm.trans (second.2 (is.iff.1 holds).2)⟩,
        fun ha hb => is.iff.2 ⟨ha, hb⟩⟩
  · rcases Pending.mem_add.1 mem with old | ⟨pair, new, eq⟩
    · exact ok.linked a b l old
    · cases eq
      exact (all pair l new).1
  · simp only [between, List.mem_append, Pending.mem_add]
    rcases via.split with old | ⟨before, after⟩
    · obtain ⟨l, mem, holds⟩ :=
        ok.complete a b (List.not_mem_of_not_mem_cons ha) (List.not_mem_of_not_mem_cons hb) ne far old
      exact ⟨l, (List.mem_append.1 mem).imp .inl .inl, holds⟩
    obtain ⟨toA, memA, holdsA⟩ := right.complete a ha before.symm
    obtain ⟨toB, memB, holdsB⟩ := right.complete b hb after
    rcases mem_laterPairs_or memA memB (fun eq => ne (congrArg (·.1) eq)) with mem | mem
    · obtain ⟨l, mem⟩ := exists_result same (List.mem_filter.2 ⟨mem, decide_eq_true far⟩)
      exact ⟨l, .inl (.inr ⟨_, mem, rfl⟩), (all _ l mem).2 holdsA holdsB⟩
    · obtain ⟨l, mem⟩ := exists_result same (List.mem_filter.2 ⟨mem, decide_eq_true (far ·.symm)⟩)
      exact ⟨l, .inr (.inr ⟨_, mem, rfl⟩), (all _ l mem).2 holdsB holdsA⟩

/-- The elimination of one cell. -/
structure Stage where
  /-- The cell. -/
  cell : Point
  /-- For each later neighbour: both are tokens, joined by tokens that were eliminated earlier. -/
  links : List (Point × Lit)
  /-- Some link holds, so that the cell is not the last of its group. -/
  hasLink : Lit

/-- The stages are right, if they come after the cells that are `done`. -/
def AreStages (e : Env) (g : Lattice) (done : List Point) : List Stage → Prop
  | [] => True
  | stage :: rest => g.Has stage.cell ∧ stage.cell ∉ done ∧ AreLinks e g done stage.cell stage.links ∧
    stage.hasLink.Is e (∃ link ∈ stage.links, link.2.meaning e.world) ∧
    AreStages e g (stage.cell :: done) rest

/-- Eliminates the points of a list in turn. It skips repeats and points off the board. -/
def eliminate (g : Lattice) (token : Layer) (done : List Point) (detours : Detours) :
    List Point → Build (List Stage)
  | [] => pure []
  | v :: rest =>
    if g.Has v ∧ v ∉ done then do
      let links ← linksFrom g token done detours v
      let detours ← detours.extend g links
      let hasLink ← orGate (links.map (·.2))
      List.cons ⟨v, links, hasLink⟩ <$> eliminate g token (v :: done) detours rest
    else eliminate g token done detours rest

theorem Detours.ok_empty : Detours.Ok e g [] {} :=
  ⟨by simp, fun _ _ _ _ _ far via => (far via.adj_of_nil).elim⟩

/-- In any order, the links have the meaning of Lemma 3. -/
theorem sound_eliminate {detours : Detours} (tokens : Marks e g token (e.world · = true))
    (ok : detours.Ok e g done) (order : List Point) :
    Sound e (eliminate g token done detours order) (AreStages e g done) := by
  induction order generalizing done detours with
  | nil => exact .pure trivial
  | cons v rest ih =>
    unfold eliminate
    split
    next new =>
      refine (sound_linksFrom tokens ok new.1 new.2).bind fun links right => ?_
      refine (Detours.sound_extend ok right).bind fun detours ok => ?_
      have says := Says.map fun (link : Point × Lit) mem => (right.linked link.1 link.2 mem).2.is
      refine (says.orGate .rfl).bind fun hasLink is => ?_
      exact .map ((ih ok).mono fun _ later => ⟨new.1, new.2, right, is, later⟩)
    next => exact ih ok

end Penult
