import Penult.Chains.Paths
import Penult.Tak.Around

/-!
# The anchored tokens

These are the layer `anchored` and the clauses A1 to A3 of `src/kernel/encode/euler/mod.rs`. The labels are
those of `encodings/tak-euler-1.md`, section 3.
-/

namespace Penult.Tak

variable {e : Env} {g : Grid} {w : World} {token anchor : Layer} {paths : Paths} {v : Point}

theorem isBorder_iff_exists_side (has : g.Has v) : g.IsBorder v ↔ ∃ s : Side, s.Has g v := by
  have ⟨row, col⟩ := has
  constructor
  · rintro (top | bottom | left | right)
    · exact ⟨.top, has, top⟩
    · exact ⟨.bottom, has, by simp only [Side.dist]; omega⟩
    · exact ⟨.left, has, left⟩
    · exact ⟨.right, has, by simp only [Side.dist]; omega⟩
  · rintro ⟨s, -, on⟩
    cases s <;> simp only [Side.dist, Grid.IsBorder] at on ⊢ <;> omega

/-- The anchored tokens are those that the border reaches. -/
theorem isAnchored_iff_joined : IsAnchored g w v ↔ Joined g w g.IsBorder v := by
  refine and_congr_right fun _ => ⟨fun ⟨s, near⟩ => ?_, fun ⟨u, border, walk⟩ => ?_⟩
  · obtain ⟨u, on, walk⟩ := reached_side.2 near
    exact ⟨u, (isBorder_iff_exists_side on.1).2 ⟨s, on⟩, walk⟩
  · exact ((isBorder_iff_exists_side walk.has_first).1 border).imp fun _ on => reached_side.1 ⟨u, on, walk⟩

/-- The layer `anchored`. -/
def _root_.Penult.Paths.anchorLayer (paths : Paths) (g : Grid) (token : Layer) : Build (Table Point Lit) :=
  tabulate g.cells fun v => if g.IsBorder v then pure (token v) else orGate (Side.all.map (paths.joined0 · v))

theorem _root_.Penult.Paths.sound_anchorLayer (tokens : Marks e g token (e.world · = true))
    (ok : paths.Ok e g) :
    Sound e (paths.anchorLayer g token) fun anchor => Marks e g anchor (IsAnchored g e.world) := by
  refine sound_layer fun v has => ?_
  split
  next border =>
    exact .pure ((tokens v has).congr
      ⟨fun token => isAnchored_iff_joined.2 ⟨token, .of_seed border has⟩, (·.1)⟩)
  next => exact (Says.map fun s _ => ok.joined0 s has).orGate (by simp [IsAnchored])

/-- The clauses A1 to A3, for an interior cell. -/
def requireAround (g : Grid) (token anchor : Layer) (v : Point) : Build Unit := do
  let beside := (g.neighbours v).map anchor
  require (token v :: beside)
  require (~(anchor v) :: beside)
  require [~(anchor v), token v]
  each (g.neighbours v) fun u => require [~(token v), ~(anchor u), anchor v]
  each [v.1 - 1, v.1 + 1] fun line => each [v.2 - 1, v.2 + 1] fun column =>
    require (token v :: ((List.range 3).map (fun step => ~(token (line, v.2 - 1 + step))) ++
      (List.range 3).map fun step => ~(token (v.1 - 1 + step, column))))

theorem sound_requireAround (penult : IsPenult g e.world) (tokens : Marks e g token (e.world · = true))
    (anchors : Marks e g anchor (IsAnchored g e.world)) (has : g.Has v) (interior : ¬g.IsBorder v) :
    Valid e (requireAround g token anchor v) := by
  have here := anchors v has
  have spreads :
      IsAnchored g e.world v ↔ e.world v = true ∧ ∃ u ∈ g.neighbours v, IsAnchored g e.world u := by
    simp only [isAnchored_iff_joined]
    exact and_congr_right fun _ => (reached_iff has).trans (or_iff_left interior)
  refine sound_seq ((Says.cons (tokens v has) (anchors.neighbours v)).require
    (Decidable.or_iff_not_imp_left.2 fun empty => penult.a1 has interior (by simpa using empty))) ?_
  refine sound_seq ((Says.cons here.not (anchors.neighbours v)).require
    ((Classical.em _).symm.imp_right fun h => (spreads.1 h).2)) ?_
  refine sound_seq (sound_imp here (tokens v has) (·.1)) ?_
  refine sound_seq (sound_each fun u mem => sound_imp₂ (tokens v has)
    (anchors u (Grid.mem_neighbours.1 mem).1) here fun token h => spreads.2 ⟨token, u, mem, h⟩) ?_
  refine sound_each fun line beside => sound_each fun column beside' => ?_
  have inside step (mem : step ∈ List.range 3) :
      g.Has (line, v.2 - 1 + step) ∧ g.Has (v.1 - 1 + step, column) := by
    simp only [Grid.Has, Grid.IsBorder, List.mem_range, List.mem_cons, List.not_mem_nil, or_false]
      at has interior mem beside beside' ⊢
    omega
  refine (Says.cons (tokens v has) (.append (.map fun step mem => (tokens _ (inside step mem).1).not)
    (.map fun step mem => (tokens _ (inside step mem).2).not))).require ?_
  refine Classical.or_iff_not_imp_right.2 fun full => penult.a3 has interior beside beside' fun step lt => ?_
  exact ⟨Decidable.of_not_not fun empty => full (.inl ⟨step, List.mem_range.2 lt, empty⟩),
    Decidable.of_not_not fun empty => full (.inr ⟨step, List.mem_range.2 lt, empty⟩)⟩

end Penult.Tak
