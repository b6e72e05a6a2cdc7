import CleanData.Classes.Kn
import Verify.Theory.Unions

namespace CleanData.Kn
open Verify
variable {N : Nat}

/-- The words 111, 101 and 110 would need three hypotheses that give the first edge 1. -/
theorem atMost (N : Nat) : AtMost (vc (kn N)) 2 := .of_none fun x shattered => by
  obtain ⟨a, ha⟩ := shattered fun _ => true
  obtain ⟨b, hb⟩ := shattered (· != 1)
  obtain ⟨c, hc⟩ := shattered (· != 2)
  have : a ≠ b := fun same => by simpa [same, hb] using ha 1
  have : a ≠ c := fun same => by simpa [same, hc] using ha 2
  have : b ≠ c := fun same => by simpa [same, hc] using hb 1
  have ones : kn N a (x 0) ∧ kn N b (x 0) ∧ kn N c (x 0) := ⟨ha 0, hb 0, hc 0⟩
  clear ha hb hc
  grind [kn]

/-- The edges 01 and 02 are shattered. -/
theorem atLeast (three : 3 ≤ N) : AtLeast (vc (kn N)) 2 := by
  let vertex (v : Fin 3) : Fin N := v.castLE three
  refine ⟨fun i => ⟨(vertex 0, vertex i.succ), Nat.succ_pos _⟩, fun word => ?_⟩
  refine ⟨match word 0, word 1 with
    | true, true => vertex 0 | true, false => vertex 1 | false, true => vertex 2 | _, _ => none, ?_⟩
  rw [Fin.forall_fin_two]
  cases word 0 <;> cases word 1 <;> simp [kn, vertex, Fin.ext_iff]

theorem union_atMost {I : Type} [DecidableEq I] (N : I → Nat) :
    AtMost (vc (union false fun i => kn (N i))) 2 :=
  vc_union_atMost (fun _ => ⟨none, by simp [kn]⟩) fun _ => atMost _

end CleanData.Kn
