import Verify.Checker
import Verify.Checker.Orbits
import Verify.Checker.Words
/-! # The check of an upper bound for compiled code, with orbits and machine words -/
namespace Verify.Checker

def checkUpperWithHints (t : Table) (d : Dimension) (bound : Nat) (question : Question)
    (symmetries : List Symmetry) (plan : Plan) : Bool :=
  let splits := (question.splits t (bound + 1)).toArray
  let named (numbers : List Nat) := numbers.map (splits.getD · [])
  question.bounds t d &&
    follow (fun chosen allowed => refute Sparse t.height (named chosen) (named allowed))
      (symmetries.filter (·.valid t.height splits)) plan [] (List.range splits.size) (bound + 1)

theorem checkUpperWithHints_sound {t : Table} {d : Dimension} {bound : Nat} {question : Question}
    {symmetries : List Symmetry} {plan : Plan}
    (passes : checkUpperWithHints t d bound question symmetries plan) :
    AtMost (t.shatters d) bound := by
  obtain ⟨bounds, refuted⟩ := Bool.and_eq_true_iff.1 passes
  refine fun n x shattered => Nat.le_of_not_lt fun lt => ?_
  obtain ⟨rest, sub, length, holds⟩ := solvable_of_shatters bounds shattered lt
  have listed (s) (hs : s ∈ rest) := List.idxOf_lt_length_of_mem (sub hs)
  refine Bool.false_ne_true <| .trans (.symm ?_) refuted
  refine follow_fails (fun _ mem => (List.mem_filter.1 mem).2) ?_ plan
    ⟨rest.map ((question.splits t (bound + 1)).idxOf ·), ?_, by simpa, holds.rename _ fun s hs => ?_⟩
  · rintro chosen allowed _ ⟨rest, sub, rfl, solution⟩
    rw [← List.length_map]
    exact refute_fails (List.map_subset _ sub) (List.map_append ▸ solution.rename _ fun _ _ => rfl)
  · exact List.forall_mem_map.2 fun s hs => List.mem_range.2 (listed s hs)
  · simp [listed s hs]

end Verify.Checker
