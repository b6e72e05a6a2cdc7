import Verify.Checker.Labels
/-! # Lower bounds

A witness lists points and hypotheses. Their labels are put to the definition itself. -/
namespace Verify.Checker

/-- The numbers that are below `n`. -/
def below (n : Nat) (numbers : List Nat) : List (Fin n) :=
  numbers.filterMap fun i => if lt : i < n then some ⟨i, lt⟩ else none

variable {H : Type}

/-- Whether each binary word has a hypothesis that `gives` it. -/
def everyWord : (n : Nat) → (gives : H → Fin n → Bool → Bool) → List H → Bool
  | 0, _, hypotheses => !hypotheses.isEmpty
  | n + 1, gives, hypotheses => [false, true].all fun b =>
    everyWord n (fun h i => gives h i.succ) (hypotheses.filter (gives · 0 b))

theorem everyWord_sound {n : Nat} {gives : H → Fin n → Bool → Bool} {hypotheses : List H}
    (passes : everyWord n gives hypotheses) (word : Fin n → Bool) :
    ∃ h ∈ hypotheses, ∀ i, gives h i (word i) := by
  induction n generalizing hypotheses with
  | zero => cases hypotheses with
    | nil => cases passes
    | cons h _ => exact ⟨h, by simp, nofun⟩
  | succ n ih =>
    obtain ⟨h, mem, rest⟩ := ih (List.all_eq_true.1 passes (word 0) (by simp)) (word ·.succ)
    exact ⟨h, (List.mem_filter.1 mem).1, Fin.cases (List.mem_filter.1 mem).2 rest⟩

/-- Whether the words differ at place `i` alone. -/
def neighbours : (i : Nat) → (u v : List (Option Nat)) → Bool
  | 0, a :: u, b :: v => a != b && u == v
  | i + 1, a :: u, b :: v => a == b && neighbours i u v
  | _, _, _ => false

theorem neighbours_sound {i : Nat} {u v : List (Option Nat)} (near : neighbours i u v) (j : Nat) :
    u[j]? = v[j]? ↔ j ≠ i := by
  fun_induction neighbours i u v generalizing j <;> cases j <;> simp_all

/-- The first hypothesis gives the word of `graph`, and one label of each pair of `natarajan`. -/
def witnesses (t : Table) (d : Dimension) (points : List (Fin t.columns.length))
    (hypotheses : List (Fin t.height)) : Bool :=
  let n := points.length
  let label h (i : Fin n) := t.label h points[i]
  let first i := hypotheses.head?.bind (label · i)
  let second i := (hypotheses.find? (label · i != first i)).bind (label · i)
  hypotheses.all (fun h => points.all (t.label h · |>.isSome)) && match d with
  | .vc => everyWord n (fun h i b => (label h i == some 1) == b) hypotheses
  | .partialVC => everyWord n (fun h i b => toBool (label h i) == some b) hypotheses
  | .graph => everyWord n (fun h i b => (label h i == first i) == b) hypotheses
  | .natarajan => (List.finRange n).all (fun i => first i != second i) &&
    everyWord n (fun h i b => label h i == bif b then second i else first i) hypotheses
  | .ds =>
    let words := hypotheses.map fun h => points.map (t.label h)
    !hypotheses.isEmpty &&
      words.all fun u => (List.range n).all fun i => words.any (neighbours i · u)

theorem witnesses_sound {t : Table} {d : Dimension} {points : List (Fin t.columns.length)}
    {hypotheses : List (Fin t.height)} (passes : witnesses t d points hypotheses) :
    t.shatters d points.length (points[·]) := by
  obtain ⟨total, passes⟩ := Bool.and_eq_true_iff.1 passes
  have defined (h) (mem : h ∈ hypotheses) (i : Fin points.length) : (t.label h points[i]).isSome :=
    List.all_eq_true.1 (List.all_eq_true.1 total h mem) _ (List.getElem_mem _)
  cases d with
  | vc | partialVC =>
    exact fun word => (everyWord_sound passes word).imp fun _ gives i => eq_of_beq (gives.2 i)
  | graph =>
    refine ⟨fun i => hypotheses.head?.bind (t.label · points[i]), fun word => ?_⟩
    obtain ⟨h, mem, gives⟩ := everyWord_sound passes word
    exact ⟨⟨h, defined h mem⟩, fun i => eq_of_beq (gives i) ▸ beq_iff_eq.symm⟩
  | natarajan =>
    obtain ⟨ne, passes⟩ := Bool.and_eq_true_iff.1 passes
    have every word := (everyWord_sound passes word).imp fun _ =>
      And.imp_right fun gives i => eq_of_beq (gives i)
    let first (i : Fin points.length) := hypotheses.head?.bind (t.label · points[i])
    refine ⟨fun i b => bif b then
        (hypotheses.find? (t.label · points[i] != first i)).bind (t.label · points[i]) else first i,
      fun i => bne_iff_ne.1 (List.all_eq_true.1 ne i (List.mem_finRange i)), fun word => ?_⟩
    exact (every word).elim fun h ⟨mem, gives⟩ => ⟨⟨h, defined h mem⟩, gives⟩
  | ds =>
    simp only [Bool.and_eq_true, List.all_map, List.any_map, List.all_eq_true, List.any_eq_true,
      Function.comp, List.mem_range] at passes
    refine ⟨hypotheses.attachWith _ defined, by simpa using passes.1, fun h mem i => ?_⟩
    obtain ⟨g, mem, near⟩ := passes.2 h (by simpa using mem) i i.isLt
    exact ⟨⟨g, defined g mem⟩, by simpa,
      fun j => by simpa [Fin.ext_iff] using neighbours_sound near j⟩

end Verify.Checker
