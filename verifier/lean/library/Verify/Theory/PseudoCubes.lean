import Verify.Theory.Constructions
import Verify.Theory.Finite
import Verify.Theory.Subsets

/-! # Pseudo-cubes, and the DS dimension of a product -/
namespace Verify
variable {H X Y : Type} {c : H → X → Y} {n d : Nat}

/-- A cube is a pseudo-cube. -/
theorem ds_of_natarajan {x : Fin n → X} : natarajan c n x → ds c n x := by
  intro ⟨pair, differ, shattered⟩
  obtain ⟨h, gives⟩ := Classical.axiomOfChoice shattered
  obtain ⟨words, -, complete⟩ := words_listed n
  refine ⟨words.map h, by simpa using List.ne_nil_of_mem (complete fun _ => true), ?_⟩
  refine List.forall_mem_map.2 fun word _ i => ?_
  refine ⟨h fun j => if j = i then !word j else word j, List.mem_map_of_mem (complete _),
    fun j => ?_⟩
  rw [gives, gives]
  cases word j <;> grind [differ j]

theorem ds_atLeast_one {g h : H} {x : X} (differ : c g x ≠ c h x) : AtLeast (ds c) 1 :=
  ⟨fun _ => x, [g, h], by simp, by simp [differ, differ.symm, Fin.fin_one_eq_zero]⟩

/-- On two points or more, each member of a pseudo-cube shares each of its labels with another. -/
theorem shares_label {x : Fin n → X} {cube : List H} {h : H} (two : 2 ≤ n)
    (neighbour : ∀ i, ∃ g ∈ cube, ∀ j, c g (x j) = c h (x j) ↔ j ≠ i) (i : Fin n) :
    ∃ g, g ≠ h ∧ c g (x i) = c h (x i) := by
  obtain ⟨other, ne⟩ := exists_ne two i
  obtain ⟨g, -, agrees⟩ := neighbour other
  exact ⟨g, fun same => (agrees other).1 (same ▸ rfl) rfl, (agrees i).2 ne.symm⟩

/-- A product of `d` classes of DS dimension 1 has DS dimension `d`. -/
theorem ds_product (one : Exactly (ds c) 1) (d : Nat) : Exactly (ds (product d c)) d := by
  constructor
  · obtain ⟨x, cube, nonempty, neighbour⟩ := one.1
    obtain ⟨h, mem⟩ := List.exists_mem_of_ne_nil cube nonempty
    obtain ⟨g, -, agrees⟩ := neighbour h mem 0
    exact ⟨fun copy => (copy, x 0), ds_of_natarajan ⟨fun _ b => c (if b then h else g) (x 0),
      fun _ => by simpa using agrees 0,
      fun word => ⟨fun i => if word i then h else g, fun _ => rfl⟩⟩⟩
  · intro n x ⟨cube, nonempty, neighbour⟩
    -- Two points of one copy would carry a pseudo-cube of that copy.
    refine le_of_injective (f := fun i => (x i).1) fun i j same =>
      Decidable.byContradiction fun ne => ?_
    let pick (k : Fin 2) := if k = 0 then i else j
    have inj : pick.Injective := by intro _ _; grind
    have copy (k) : (x (pick k)).1 = (x i).1 := by grind
    suffices ds c 2 fun k => (x (pick k)).2 from absurd (one.2 _ _ this) (by decide)
    refine ⟨cube.map (· (x i).1), by simpa, List.forall_mem_map.2 fun h mem k => ?_⟩
    obtain ⟨g, mem, agrees⟩ := neighbour h mem (pick k)
    exact ⟨_, List.mem_map_of_mem mem,
      fun l => by simpa [product, copy, inj.eq_iff] using agrees (pick l)⟩

end Verify
