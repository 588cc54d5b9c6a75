import Std.Data.HashMap

/-!
# Values that are computed once

A cache carries the proof that its values are right, so a theorem can put the function in its place.
-/

namespace Penult.Bound

variable {α β : Type} [DecidableEq α] [Hashable α]

/-- Some values of a function. -/
structure Cache (f : α → β) where
  /-- The values, by their arguments. -/
  values : Std.HashMap α β
  /-- They are right. -/
  eq_of_some : ∀ a b, values[a]? = some b → b = f a

/-- Computes the function once for each of these arguments. -/
def Cache.fill (f : α → β) (keys : List α) : Cache f :=
  keys.foldl (init := ⟨{}, by simp⟩) fun cache a =>
    if cache.values.contains a then cache else ⟨cache.values.insert a (f a), fun a' b found => by
      rw [Std.HashMap.getElem?_insert] at found
      split at found
      · simp_all
      · exact cache.eq_of_some a' b found⟩

/-- The value of the function, which is computed only if it is not there. -/
def Cache.get {f : α → β} (cache : Cache f) (a : α) : β :=
  match cache.values[a]? with
  | some b => b
  | none => f a

theorem Cache.get_eq {f : α → β} (cache : Cache f) : cache.get = f := by
  funext a
  unfold get
  split
  · exact cache.eq_of_some _ _ ‹_›
  · rfl

end Penult.Bound
