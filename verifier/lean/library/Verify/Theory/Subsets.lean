import Verify.Definitions

/-! # Subsets of shattered sets are shattered

So "no `d + 1` points are shattered" bounds the dimension by `d`. -/
namespace Verify
variable {H X Y : Type} {S : Shattering X} {n d e : Nat}

/-- A shattered set lists no point twice, and each of its subsets, in any order, is shattered. -/
class Hereditary (S : Shattering X) : Prop where
  distinct {n : Nat} {x : Fin n → X} : S n x → x.Injective
  subset {m n : Nat} {x : Fin n → X} {pick : Fin m → Fin n} :
    S n x → pick.Injective → S m fun i => x (pick i)

/-- A word on a subset extends to the whole set. -/
theorem extend_word {m : Nat} {pick : Fin m → Fin n} (inj : pick.Injective) (word : Fin m → Bool) :
    ∃ whole : Fin n → Bool, ∀ i, whole (pick i) = word i :=
  ⟨fun j => decide (∃ i, pick i = j ∧ word i = true), by simp [inj.eq_iff]⟩

instance (c : H → X → Bool) : Hereditary (vc c) where
  distinct shattered i j same := by
    obtain ⟨h, gives⟩ := shattered (· = j)
    simpa [same, gives j] using gives i
  subset shattered inj word := by
    obtain ⟨whole, agrees⟩ := extend_word inj word
    exact (shattered whole).imp fun h gives i => agrees i ▸ gives _

instance (c : H → X → Option Bool) : Hereditary (partialVC c) where
  distinct shattered i j same := by
    obtain ⟨h, gives⟩ := shattered (· = j)
    simpa [same, gives j] using gives i
  subset shattered inj word := by
    obtain ⟨whole, agrees⟩ := extend_word inj word
    exact (shattered whole).imp fun h gives i => agrees i ▸ gives _

instance (c : H → X → Y) : Hereditary (natarajan c) where
  distinct := fun ⟨pair, differ, shattered⟩ i j same => by
    obtain ⟨g, hg⟩ := shattered fun _ => false
    obtain ⟨h, hh⟩ := shattered (· = j)
    grind [hg i, hg j, hh i, hh j, differ j]
  subset := fun {_ _ _ pick} ⟨pair, differ, shattered⟩ inj => by
    refine ⟨fun i => pair (pick i), fun i => differ _, fun word => ?_⟩
    obtain ⟨whole, agrees⟩ := extend_word inj word
    exact (shattered whole).imp fun h gives i => agrees i ▸ gives _

instance (c : H → X → Y) : Hereditary (graph c) where
  distinct := fun ⟨f, shattered⟩ i j same => by
    obtain ⟨g, hg⟩ := shattered fun _ => true
    obtain ⟨h, hh⟩ := shattered (· = j)
    grind [hg i, hg j, hh i, hh j]
  subset := fun {_ _ _ pick} ⟨f, shattered⟩ inj => by
    refine ⟨fun i => f (pick i), fun word => ?_⟩
    obtain ⟨whole, agrees⟩ := extend_word inj word
    exact (shattered whole).imp fun h gives i => agrees i ▸ gives _

instance (c : H → X → Y) : Hereditary (ds c) where
  distinct := fun ⟨cube, nonempty, neighbour⟩ i j same => by
    obtain ⟨h, mem⟩ := List.exists_mem_of_ne_nil cube nonempty
    obtain ⟨g, -, hg⟩ := neighbour h mem j
    grind [hg i, hg j]
  subset := fun ⟨cube, nonempty, neighbour⟩ inj => by
    refine ⟨cube, nonempty, fun h mem i => ?_⟩
    obtain ⟨g, mem, hg⟩ := neighbour h mem _
    exact ⟨g, mem, fun j => (hg _).trans inj.ne_iff⟩

theorem AtLeast.mono [Hereditary S] (bound : AtLeast S d) (le : e ≤ d) : AtLeast S e :=
  bound.elim fun _ shattered =>
    ⟨_, Hereditary.subset (pick := Fin.castLE le) shattered fun _ _ => by simp [Fin.ext_iff]⟩

theorem AtMost.mono (bound : AtMost S d) (le : d ≤ e) : AtMost S e :=
  fun n x shattered => Nat.le_trans (bound n x shattered) le

/-- The dimension is at most `d` if no `d + 1` points are shattered. -/
theorem AtMost.of_none [Hereditary S] (none : ∀ x, ¬ S (d + 1) x) : AtMost S d :=
  fun _ x shattered => Nat.le_of_not_lt fun lt => (AtLeast.mono ⟨x, shattered⟩ lt).elim none

end Verify
