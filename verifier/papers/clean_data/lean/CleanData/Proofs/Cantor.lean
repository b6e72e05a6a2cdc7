import CleanData.Classes.Cantor
import Verify.Theory.Unions

namespace CleanData.Cantor
open Verify List
variable {b : Block}

theorem star_or_own (h : b.Hypothesis) (x) : cantor b h x = .star ∨ cantor b h x = .own h := by
  cases h <;> simp only [cantor] <;> split <;> simp

/-- Only `⋆` is shared. -/
theorem star_of_agree {g h : b.Hypothesis} {x} (ne : g ≠ h) (same : cantor b g x = cantor b h x) :
    cantor b h x = .star := by
  grind [star_or_own g x, star_or_own h x]

/-- All members of a pseudo-cube on two points would give `⋆` at both. -/
theorem ds_atMost (b : Block) : AtMost (ds (cantor b)) 1 :=
    .of_none fun x ⟨cube, nonempty, neighbour⟩ => by
  have star (h) (mem : h ∈ cube) : cantor b h (x 0) = .star :=
    (shares_label (by decide) (neighbour h mem) 0).elim fun _ ⟨ne, same⟩ => star_of_agree ne same
  obtain ⟨h, mem⟩ := exists_mem_of_ne_nil cube nonempty
  obtain ⟨g, mem', agrees⟩ := neighbour h mem 0
  exact (agrees 0).1 (by rw [star h mem, star g mem']) rfl

/-- A fallback and a Cantor hypothesis differ at the fallback's marker. -/
theorem ds_dimension (marker : 1 ≤ b.k) (fits : b.k ≤ b.size ∧ b.size ≤ b.k + b.core) :
    Exactly (ds (cantor b)) 1 := by
  have valid :
      b.IsCantorSet (replicate b.size true ++ replicate (b.k + b.core - b.size) false) := by
    grind
  refine ⟨ds_atLeast_one (g := .fallback ⟨0, marker⟩) (h := .cantor _ valid)
    (x := ⟨0, by omega⟩) ?_, ds_atMost b⟩
  grind [cantor]

theorem rigid_ds {k : Nat} (marker : 1 ≤ k) : Exactly (ds (cantor (.rigid k))) 1 :=
  ds_dimension marker (by grind [Block.rigid])

theorem wide_ds {k : Nat} (marker : 1 ≤ k) (L : Nat) (reading : Bool) :
    Exactly (ds (cantor (.wide k L reading))) 1 :=
  ds_dimension marker (by grind [Block.wide])

/-- Different points outside a set are at most as many as its zeros. -/
theorem le_count_false {n : Nat} {T : List Bool} {x : Fin n → Nat} (inj : x.Injective)
    (outside : ∀ i, T[x i]? = some false) : n ≤ T.count false := by
  have := le_length_of_injective (f := fun i => (false, x i)) (l := T.zipIdx.filter (·.1 == false))
    (fun i j same => inj (Prod.mk.inj same).2) (by simpa [mem_zipIdx_iff_getElem?] using outside)
  rw [← zipIdx_map_fst 0 T, count, countP_map, countP_eq_length_filter]
  exact this

/-- On two points or more the word is all `⋆`, and some hypothesis has no `⋆` there. -/
theorem graph_atMost {k : Nat} (marker : 1 ≤ k) : AtMost (graph (cantor (.rigid k))) k := by
  intro n x shattered
  have inj : (fun i => (x i).val).Injective :=
    fun _ _ same => Hereditary.distinct shattered (Fin.ext same)
  obtain ⟨f, shattered⟩ := shattered
  obtain small | two := Nat.lt_or_ge n 2
  · omega
  have star (i) : f i = .star := by
    obtain ⟨j, ne⟩ := exists_ne two i
    obtain ⟨h, everywhere⟩ := shattered fun _ => true
    obtain ⟨g, once⟩ := shattered (· = i)
    have := star_of_agree (g := g) (h := h) (x := x i)
    grind only [everywhere i, everywhere j, once i, once j]
  obtain ⟨⟨T, length, size, _⟩ | marker, nowhere⟩ := shattered fun _ => false
  · have := le_count_false (T := T) inj fun i => by
      have := nowhere i
      simp_all [cantor]
    have (l : List Bool) : l.count true + l.count false = l.length := by induction l <;> grind
    have := this T
    simp only [Block.rigid] at length size
    omega
  · have := le_length_of_injective (l := [marker.val]) inj fun i => by
      simpa [cantor, star] using nowhere i
    simp at this; omega

/-- A subset of the first `k` core points is completed by its complement in the last `k`. -/
theorem graph_atLeast (k : Nat) : AtLeast (graph (cantor (.rigid k))) k := by
  refine ⟨fun i => ⟨k + i, by grind [Block.rigid]⟩, fun _ => .star, fun subset => ?_⟩
  have balanced (l : List Bool) : l.count true + (l.map not).count true = l.length := by
    induction l <;> grind
  have := balanced (ofFn subset)
  refine ⟨.cantor (replicate k true ++ (ofFn subset ++ (ofFn subset).map not)) ?_, fun i => ?_⟩
  · refine ⟨?_, ?_, ?_⟩ <;>
      simp +contextual [Block.rigid, getElem?_append_left, -map_ofFn] at this ⊢ <;> omega
  · simp [cantor, getElem?_append_right, getElem?_append_left]

end CleanData.Cantor
