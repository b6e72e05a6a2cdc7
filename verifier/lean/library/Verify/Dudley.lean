import Verify.Definitions
/-! # Dudley's lemma

Over any ordered field, the sets `{x | 0 ≤ g x + θ₁ * f₁ x + … + θₙ * fₙ x}` shatter at most `n`
points, and so do those with `<`. See `dudley` and `dudley_strict`, at the end. -/
namespace Verify
open Lean.Grind Std
variable {K X : Type} [Field K] {m n : Nat}

/-- `a 0 * v 0 + a 1 * v 1 + …` -/
def dot (a v : Fin n → K) : K := (List.ofFn fun i => a i * v i).sum

theorem dot_nil (a v : Fin 0 → K) : dot a v = 0 := by simp [dot]

theorem dot_cons (a v : Fin (n + 1) → K) : dot a v = a 0 * v 0 + dot (a ·.succ) (v ·.succ) := by
  simp [dot, List.ofFn_succ]

theorem dot_comm (a v : Fin n → K) : dot a v = dot v a := by
  simp only [dot, CommSemiring.mul_comm]

theorem dot_zero (a : Fin n → K) : dot a (fun _ => 0) = 0 := by
  induction n with
  | zero => exact dot_nil ..
  | succ n ih => rw [dot_cons, ih]; grind

theorem dot_linear (a u v : Fin n → K) (c : K) :
    dot a (fun i => u i + c * v i) = dot a u + c * dot a v := by
  induction n with
  | zero => simp only [dot_nil]; grind
  | succ n ih => simp only [dot_cons a, ih]; grind

/-- Fewer equations than unknowns have a solution other than zero, by Gaussian elimination. -/
theorem exists_solution (equations : List (Fin m → K)) (few : equations.length < m) :
    ∃ a : Fin m → K, (∃ j, a j ≠ 0) ∧ ∀ e ∈ equations, dot a e = 0 := by
  classical
  induction m with
  | zero => omega
  | succ m ih =>
    by_cases pivot : ∃ p ∈ equations, p 0 ≠ 0
    · obtain ⟨p, mem, ne⟩ := pivot
      have := List.length_pos_of_mem mem
      obtain ⟨a, ⟨j, nonzero⟩, solves⟩ := ih
        ((equations.erase p).map fun e j => e j.succ + -(e 0 / p 0) * p j.succ)
        (by simp [mem]; omega)
      refine ⟨Fin.cases (-(dot a (p ·.succ) / p 0)) a, ⟨j.succ, by simpa⟩, fun e he => ?_⟩
      simp only [dot_cons, Fin.cases_zero, Fin.cases_succ]
      show _ + dot a _ = 0
      by_cases same : e = p
      · subst same; grind
      · have := solves _ (List.mem_map_of_mem ((List.mem_erase_of_ne same).2 he))
        rw [dot_linear] at this
        clear solves ih; grind
    · refine ⟨Fin.cases 1 fun _ => 0, ⟨0, Field.zero_ne_one.symm⟩, fun e he => ?_⟩
      have : e 0 = 0 := Classical.not_not.1 fun ne => pivot ⟨e, he, ne⟩
      simp only [dot_cons, Fin.cases_zero, Fin.cases_succ, this,
        dot_comm (fun _ => (0 : K)), dot_zero]
      grind

/-- Weights that cancel each term cancel every combination of them. -/
theorem dot_combination {a : Fin m → K} (g : Fin m → K) (θ : Fin n → K) (f : Fin n → Fin m → K)
    (cancels : ∀ i, dot a (f i) = 0) : dot a (fun j => g j + dot θ (f · j)) = dot a g := by
  induction n generalizing g with
  | zero => simp only [dot_nil, Semiring.add_zero]
  | succ n ih =>
    simp only [dot_cons θ, ← Semiring.add_assoc]
    rw [ih _ _ (f ·.succ) (cancels ·.succ), dot_linear, cancels]; grind

variable [LE K] [LT K] [LawfulOrderLT K] [IsLinearOrder K] [OrderedRing K]

theorem dot_compare (a u v : Fin n → K) (le : ∀ j, a j * u j ≤ a j * v j) :
    dot a u ≤ dot a v ∧ ∀ j, a j * u j < a j * v j → dot a u < dot a v := by
  induction n with
  | zero => exact ⟨by simp [dot_nil], nofun⟩
  | succ n ih =>
    obtain ⟨weak, strict⟩ := ih (a ·.succ) (u ·.succ) (v ·.succ) (le ·.succ)
    have first := le 0
    simp only [dot_cons a, Fin.forall_fin_succ]
    clear ih le
    exact ⟨by grind, by grind, fun j lt => by have := strict j lt; grind⟩

/-- Of more than `n` points, some weights `a` make `dot a values` the same for all `θ`. But it is
larger where the values have the signs of `a` than where they have the opposite signs. -/
theorem le_of_signs (g : Fin m → K) (f : Fin n → Fin m → K)
    (every : ∀ high : Fin m → Prop, ∃ θ θ' : Fin n → K, ∀ j,
      (high j → g j + dot θ' (f · j) < g j + dot θ (f · j)) ∧
      (¬ high j → g j + dot θ (f · j) < g j + dot θ' (f · j))) : m ≤ n := by
  refine Nat.le_of_not_lt fun many => ?_
  obtain ⟨a, ⟨j, nonzero⟩, solves⟩ := exists_solution (List.ofFn f) (by simpa)
  have cancels (i) := solves (f i) (List.mem_ofFn.2 ⟨i, rfl⟩)
  obtain ⟨θ, θ', signs⟩ := every (0 < a ·)
  have strict (j) (nonzero : a j ≠ 0) :
      a j * (g j + dot θ' (f · j)) < a j * (g j + dot θ (f · j)) := by
    by_cases positive : 0 < a j
    · exact OrderedRing.mul_lt_mul_of_pos_left ((signs j).1 positive) positive
    · have := OrderedRing.mul_lt_mul_of_pos_left ((signs j).2 positive)
        (show 0 < -a j by clear signs every solves cancels; grind)
      clear signs every solves cancels; grind
  have lt := (dot_compare a (fun j => g j + dot θ' (f · j)) (fun j => g j + dot θ (f · j))
    fun j => ?_).2 j (strict j nonzero)
  · rw [dot_combination g θ f cancels, dot_combination g θ' f cancels] at lt
    exact Std.lt_irrefl lt
  · by_cases zero : a j = 0
    · simp [zero, Semiring.zero_mul]
    · exact Std.le_of_lt (strict j zero)

/-- The lemma for any test that larger values pass too. -/
theorem dudley_of_threshold (test : K → Bool)
    (rising : ∀ u v, test u = false → test v = true → u < v)
    (g : X → K) (f : Fin n → X → K) :
    AtMost (vc fun (θ : Fin n → K) (x : X) => test (g x + dot θ (f · x))) n := by
  classical
  refine fun m x shattered => le_of_signs (g <| x ·) (fun i j => f i (x j)) fun high => ?_
  obtain ⟨θ, gives⟩ := shattered (high ·)
  obtain ⟨θ', opposite⟩ := shattered (¬ high ·)
  exact ⟨θ, θ', fun j =>
    ⟨fun h => rising _ _ (by simpa [h] using opposite j) (by simpa [h] using gives j),
      fun h => rising _ _ (by simpa [h] using gives j) (by simpa [h] using opposite j)⟩⟩

theorem dudley [DecidableLE K] (g : X → K) (f : Fin n → X → K) :
    AtMost (vc fun (θ : Fin n → K) (x : X) => decide (0 ≤ g x + dot θ (f · x))) n :=
  dudley_of_threshold (0 ≤ ·) (by grind) g f

theorem dudley_strict [DecidableLT K] (g : X → K) (f : Fin n → X → K) :
    AtMost (vc fun (θ : Fin n → K) (x : X) => decide (0 < g x + dot θ (f · x))) n :=
  dudley_of_threshold (0 < ·) (by grind) g f

end Verify
