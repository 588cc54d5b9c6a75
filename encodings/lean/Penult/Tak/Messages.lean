import Penult.Chains.Groups
import Penult.Formula.Clauses
import Penult.Tak.Walk

/-!
# Messages between neighbours

This follows `src/kernel/encode/euler/messages.rs`. The labels are those of `encodings/tak-euler-1.md`,
section 2. The clauses hold in every position, whether or not its tokens enclose an empty cell.
-/

namespace Penult.Tak

section

variable (g : Grid) (w : World)

/-- The cells lie in one row, and both cells above them are tokens. -/
def IsCut (u v : Point) : Prop := (u.1 = v.1 ∧ 0 < u.1) ∧ w (u.1 - 1, u.2) = true ∧ w (u.1 - 1, v.2) = true

/-- The cells are adjacent tokens, and are not cut. -/
def IsChannel (u v : Point) : Prop := g.Has u ∧ g.Has v ∧ Adj u v ∧ w u = true ∧ w v = true ∧ ¬IsCut w u v

/-- A walk that never turns back leads from a seed through channels, and ends by going from `u` to `v`. -/
inductive Message (seeds : Point → Prop) : Point → Point → Prop
  | seed {u v : Point} : seeds u → IsChannel g w u v → Message seeds u v
  | relay {x u v : Point} : Message seeds x u → x ≠ v → IsChannel g w u v → Message seeds u v

/-- The cell is a seed, or gets a message. -/
def Hears (seeds : Point → Prop) (v : Point) : Prop := (∃ u, Message g w seeds u v) ∨ seeds v

variable {g w} {seeds others : Point → Prop} {u v : Point}

theorem Message.isChannel (h : Message g w seeds u v) : IsChannel g w u v := by cases h <;> assumption

theorem Message.mem_neighbours (h : Message g w seeds u v) : u ∈ g.neighbours v :=
  Grid.mem_neighbours.2 ⟨h.isChannel.1, h.isChannel.2.2.1.symm⟩

theorem Message.mono (h : Message g w seeds u v) (imp : ∀ v, g.Has v → seeds v → others v) :
    Message g w others u v := by
  induction h with
  | seed seed channel => exact .seed (imp _ channel.1 seed) channel
  | relay _ ne channel ih => exact ih.relay ne channel

theorem Message.joined (h : Message g w seeds u v) : Joined g w seeds u := by
  induction h with
  | seed seed channel => exact ⟨channel.2.2.2.1, .of_seed seed channel.1⟩
  | relay before _ channel ih => exact ⟨channel.2.2.2.1, ih.step before.isChannel.2.2.1 channel.1⟩

/-- A step back undoes the last step, and any other step extends the walk. -/
theorem Hears.channel (h : Hears g w seeds u) (channel : IsChannel g w u v) : Hears g w seeds v := by
  rcases h with ⟨x, message⟩ | seed
  · by_cases back : x = v
    · subst back
      cases message with
      | seed seed _ => exact .inr seed
      | relay before _ _ => exact .inl ⟨_, before⟩
    · exact .inl ⟨u, message.relay back channel⟩
  · exact .inl ⟨u, .seed seed channel⟩

/-- A cut pair is joined over the top of its block. -/
theorem Hears.adj (h : Hears g w seeds u) (has : g.Has u) (has' : g.Has v) (adj : Adj u v)
    (first : w u = true) (last : w v = true) : Hears g w seeds v := by
  obtain ⟨row, a⟩ := u
  induction row generalizing v with
  | zero => exact h.channel ⟨has, has', adj, first, last, fun cut => Nat.lt_irrefl 0 cut.1.2⟩
  | succ row ih =>
    by_cases cut : IsCut w (row + 1, a) v
    · obtain ⟨_, b⟩ := v
      obtain ⟨⟨rfl, -⟩, left, right⟩ := cut
      have above : g.Has (row, a) := ⟨Nat.lt_of_succ_lt has.1, has.2⟩
      have above' : g.Has (row, b) := ⟨above.1, has'.2⟩
      have up := h.channel ⟨has, above, by simp [Adj], first, left, by simp [IsCut]⟩
      have across : Hears g w seeds (row, b) := by apply ih <;> first | assumption | simpa [Adj] using adj
      exact across.channel ⟨above', has', by simp [Adj], right, last, by simp [IsCut]⟩
    · exact h.channel ⟨has, has', adj, first, last, cut⟩

theorem _root_.Penult.Joined.hears (h : Joined g w seeds v) : Hears g w seeds v :=
  h.2.induction (P := fun v => w v = true → Hears g w seeds v) (fun _ seed _ _ => .inr seed)
    (fun _ _ joined adj has ih => (ih joined.1).adj joined.2.has has adj joined.1) h.1

end

variable {e : Env} {g : Grid} {token seed joined : Layer} {seeds : Point → Prop} {u v : Point}

/-- The gate `cut`. -/
def cutGate (token : Layer) (u v : Point) : Build Lit :=
  if u.1 = v.1 ∧ 0 < u.1 then andGate [token (u.1 - 1, u.2), token (u.1 - 1, v.2)] else pure (.const false)

theorem sound_cutGate (tokens : Marks e g token (e.world · = true)) (has : g.Has u) (has' : g.Has v) :
    Sound e (cutGate token u v) (·.Is e (IsCut e.world u v)) := by
  unfold cutGate
  split
  next level =>
    have row := Nat.sub_lt_of_lt (b := 1) has.1
    exact (sound_and₂ (tokens (_, _) ⟨row, has.2⟩) (tokens (_, _) ⟨row, has'.2⟩)).mono fun _ is =>
      is.congr (and_iff_right level).symm
  next other => exact .pure ((Lit.is_const _).congr ⟨nofun, fun cut => (other cut.1).elim⟩)

/-- The neighbours that have a variable for a message to `v`. A cell that is always a seed needs none. -/
def senders (g : Grid) (seed : Layer) (v : Point) : List Point :=
  if (seed v).code = 0 then [] else g.neighbours v

theorem mem_senders : u ∈ senders g seed v ↔ (seed v).code ≠ 0 ∧ g.Has u ∧ Adj v u := by
  unfold senders
  split <;> simp [*]

/-- The clauses S1 to S4, which require the group of each cell that is `joined` to hold a seed. -/
def requireSeeds (g : Grid) (token seed joined : Layer) : Build Unit := do
  let pairs := g.cells.flatMap fun u => ((g.neighbours u).filter fun v => (seed v).code ≠ 0).map (u, ·)
  let message ← tabulate pairs fun (u, v) => fresh fun w => Message g w (fun x => (seed x).meaning w) u v
  let reasons (v : Point) (sources : List Point) := sources.map (fun u => message (u, v)) ++ [seed v]
  each pairs fun (u, v) => do
    let cut ← cutGate token u v
    let against := reasons u ((senders g seed u).filter (· ≠ v))
    require [~(message (u, v)), joined u]
    require [~(message (u, v)), token v]
    require [~(message (u, v)), ~cut]
    require (~(message (u, v)) :: against)
    each against fun reason => require [~reason, ~(token u), ~(token v), cut, message (u, v)]
  each (g.cells.filter fun v => (seed v).code ≠ 0) fun v =>
    require (~(joined v) :: reasons v (senders g seed v))

/-- They hold when `joined` has its meaning. -/
theorem sound_requireSeeds (tokens : Marks e g token (e.world · = true)) (sown : Marks e g seed seeds)
    (labelled : Marks e g joined (Joined g e.world seeds)) : Valid e (requireSeeds g token seed joined) := by
  refine .bind (sound_tabulate (Q := fun (pair : Point × Point) (l : Lit) =>
    l.Is e (Message g e.world seeds pair.1 pair.2)) fun ⟨u, v⟩ _ => ?_) fun message all => ?_
  · exact (sound_fresh _).mono fun _ is =>
      is.congr ⟨(·.mono fun x has => (sown x has).iff.1), (·.mono fun x has => (sown x has).iff.2)⟩
  have heard {u v} (has : g.Has v) (mem : u ∈ senders g seed v) :
      (message (u, v)).Is e (Message g e.world seeds u v) :=
    have ⟨listens, has', adj⟩ := mem_senders.1 mem
    all (u, v) (List.mem_flatMap.2 ⟨u, Grid.mem_cells.2 has', by simp [has, adj.symm, listens]⟩)
  refine sound_seq (sound_each fun pair listed => ?_) (sound_each fun v mem => ?_)
  · have sent := all pair listed
    simp only [List.mem_flatMap, List.mem_map, List.mem_filter, Grid.mem_cells, Grid.mem_neighbours] at listed
    obtain ⟨u, has, v, ⟨⟨has', adj⟩, -⟩, rfl⟩ := listed
    have against := (Says.map (items := (senders g seed u).filter (· ≠ v)) fun x mem =>
      heard has (List.mem_filter.1 mem).1).append (.one (sown u has))
    refine (sound_cutGate tokens has has').bind fun _ cut => ?_
    refine sound_seq (sound_imp sent (labelled u has) (·.joined)) <|
      sound_seq (sound_imp sent (tokens v has') (·.isChannel.2.2.2.2.1)) <|
      sound_seq (sound_imp sent cut.not (·.isChannel.2.2.2.2.2)) <|
      sound_seq ((Says.cons sent.not against).require ((Classical.em _).symm.imp_right fun h => ?_)) <|
      sound_each fun reason mem => (Says.cons (.not ⟨against.ok _ mem, .rfl⟩) <| .cons (tokens u has).not <|
        .cons (tokens v has').not <| .cons cut (.one sent)).require ?_
    · by_cases always : (seed u).code = 0
      · exact .inr ((sown u has).of_code_eq_zero always)
      cases h with
      | seed seed _ => exact .inr seed
      | relay before ne _ =>
        exact .inl ⟨_, List.mem_filter.2 ⟨mem_senders.2 ⟨always, Grid.mem_neighbours.1 before.mem_neighbours⟩,
          decide_eq_true ne⟩, before⟩
    · simp only [Classical.or_iff_not_imp_left, Classical.not_not]
      intro holds first last uncut
      have channel : IsChannel g e.world u v := ⟨has, has', adj, first, last, uncut⟩
      rcases against.iff.1 ⟨_, mem, holds⟩ with ⟨x, mem, before⟩ | seed
      · exact before.relay (of_decide_eq_true (List.mem_filter.1 mem).2) channel
      · exact .seed seed channel
  · simp only [List.mem_filter, Grid.mem_cells, decide_eq_true_eq] at mem
    refine (Says.cons (labelled v mem.1).not
      ((Says.map fun _ => heard mem.1).append (.one (sown v mem.1)))).require ?_
    exact (Classical.em _).symm.imp_right fun h => h.hears.imp_left fun ⟨u, message⟩ =>
      ⟨u, mem_senders.2 ⟨mem.2, Grid.mem_neighbours.1 message.mem_neighbours⟩, message⟩

end Penult.Tak
