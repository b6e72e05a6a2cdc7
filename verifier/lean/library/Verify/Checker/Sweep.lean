import Verify.Checker.Cube
/-! # The sweep

It adds one split at a time, in every way. A function `narrow` prunes it: given how many splits are
still missing after the new one, it returns the new state and the candidates that are left. -/
namespace Verify.Checker
variable {State Item : Type}

abbrev Narrow (State Item : Type) := Nat → State → Item → List Item → State × List Item

/-- Whether `list` has `n` members. -/
def hasLength : Nat → List Item → Bool
  | 0, _ => true
  | _ + 1, [] => false
  | n + 1, _ :: list => hasLength n list

@[simp] theorem hasLength_iff (n : Nat) (list : List Item) :
    hasLength n list ↔ n ≤ list.length := by
  fun_induction hasLength n list <;> simp [*]

/-- Whether `test` holds of each candidate that has `n` later ones. -/
@[specialize] def eachFirst (test : Item → List Item → Bool) (n : Nat) : List Item → Bool
  | [] => true
  | y :: later => !hasLength n later || test y later && eachFirst test n later

/-- True only if no `missing` candidates complete a solution. -/
@[specialize] def sweep (narrow : Narrow State Item) : (missing : Nat) → State → List Item → Bool
  | 0, _, _ => false
  | n + 1, state, candidates => eachFirst (n := n) (fun y later =>
      let (state, left) := narrow n state y later
      sweep narrow n state left) candidates

/-- The same, once each of a list of splits has been chosen. -/
@[specialize] def sweepAfter (narrow : Narrow State Item) (missing : Nat) :
    List Item → State → List Item → Bool
  | [], state, candidates => sweep narrow missing state candidates
  | y :: chosen, state, candidates =>
    let (state, left) := narrow (chosen.length + missing) state y candidates
    sweepAfter narrow missing chosen state left

/-- `narrow` loses no solution. `Completes state rest` says that `rest` completes one, and `item`
puts a split in the form that `narrow` works on. -/
structure Sound (narrow : Narrow State Item) (item : Split → Item)
    (Completes : State → List Split → Prop) : Prop where
  nodup : ∀ {state rest}, Completes state rest → rest.Nodup
  perm : ∀ {state rest rest'}, Completes state rest → rest.Perm rest' → Completes state rest'
  injective : ∀ {s t}, item s = item t → s = t
  step : ∀ {state y rest later}, Completes state (y :: rest) → (∀ s ∈ rest, item s ∈ later) →
    Completes (narrow rest.length state (item y) later).1 rest ∧
      ∀ s ∈ rest, item s ∈ (narrow rest.length state (item y) later).2

variable {narrow : Narrow State Item} {item : Split → Item} {Completes : State → List Split → Prop}

theorem length_le_of_items {rest : List Split} {candidates : List Item} (nodup : rest.Nodup)
    (injective : ∀ {s t}, item s = item t → s = t) (among : ∀ s ∈ rest, item s ∈ candidates) :
    rest.length ≤ candidates.length := by
  have : (rest.map item).Nodup := List.pairwise_map.2 (nodup.imp fun ne eq => ne (injective eq))
  simpa using this.length_le_of_subset (l₂ := candidates) (by simpa [List.subset_def] using among)

theorem Sound.sweep_fails (sound : Sound narrow item Completes) {n : Nat} {state : State}
    {rest : List Split} {candidates : List Item} (completes : Completes state rest)
    (length : rest.length = n) (among : ∀ s ∈ rest, item s ∈ candidates) :
    sweep narrow n state candidates = false := by
  induction n generalizing state rest candidates with
  | zero => rfl
  | succ n deeper =>
    have nodup := sound.nodup completes
    unfold sweep
    induction candidates with
    | nil => simpa [length] using length_le_of_items nodup sound.injective among
    | cons first later next =>
      have enough : n ≤ later.length := by
        simpa [length] using length_le_of_items nodup sound.injective among
      simp only [eachFirst, (hasLength_iff n later).2 enough, Bool.not_true, Bool.false_or,
        Bool.and_eq_false_iff]
      by_cases used : ∃ y ∈ rest, item y = first
      · obtain ⟨y, hy, rfl⟩ := used
        have length : (rest.erase y).length = n := by simp [hy, length]
        have step := sound.step (later := later) (sound.perm completes (List.perm_cons_erase hy))
          fun s hs => have ⟨ne, mem⟩ := nodup.mem_erase_iff.1 hs
            (List.mem_cons.1 (among s mem)).resolve_left fun eq => ne (sound.injective eq)
        exact .inl (deeper (length ▸ step.1) length (length ▸ step.2))
      · exact .inr (next fun s hs => (List.mem_cons.1 (among s hs)).resolve_left (used ⟨s, hs, ·⟩))

theorem Sound.sweepAfter_fails (sound : Sound narrow item Completes) {state : State}
    {chosen rest : List Split} {candidates : List Item}
    (completes : Completes state (chosen ++ rest))
    (among : ∀ s ∈ chosen ++ rest, item s ∈ candidates) :
    sweepAfter narrow rest.length (chosen.map item) state candidates = false := by
  induction chosen generalizing state candidates with
  | nil => exact sound.sweep_fails completes rfl among
  | cons y chosen ih =>
    have step := sound.step (rest := chosen ++ rest) completes fun s hs => among s (.tail _ hs)
    simpa [sweepAfter] using ih step.1 step.2

end Verify.Checker
