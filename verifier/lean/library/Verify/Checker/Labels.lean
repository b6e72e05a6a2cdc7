import Verify.Table
import Verify.Checker.Cube
/-! # From the definitions to labels

What shattered points of a table have in common, whatever the dimension. -/
namespace Verify.Checker

def isBinary (t : Table) : Bool := t.columns.all (· matches .binary _)

variable {t : Table} {n : Nat} {x : Fin n → Fin t.columns.length}

theorem label_of_binary (binary : isBinary t) (h : Fin t.height) (x : Fin t.columns.length) :
    t.label h x = some 0 ∨ t.label h x = some 1 := by
  have := List.all_eq_true.1 binary t.columns[x] (List.getElem_mem _)
  unfold Table.label
  generalize t.columns[x] = column at this
  cases column <;> simp_all [Column.label, Decidable.em, or_comm]

theorem toBool_eq {y : Option Nat} {b : Bool} : toBool y = some b ↔ y = some b.toNat := by
  fun_cases toBool y <;> cases b <;> simp_all

/-- The hypotheses give every choice from a pair of labels at each point. -/
def HasProduct (t : Table) (x : Fin n → Fin t.columns.length) : Prop :=
  ∃ pair : Fin n → Bool → Nat, (∀ i, pair i false ≠ pair i true) ∧
    ∀ word : Fin n → Bool, ∃ h, ∀ i, t.label h (x i) = some (pair i (word i))

/-- The dimensions whose shattered sets have such a product. -/
def viaProduct (t : Table) : Dimension → Bool
  | .partialVC | .natarajan => true
  | .vc | .graph => isBinary t
  | .ds => false

theorem hasProduct {d : Dimension} (via : viaProduct t d) (shattered : t.shatters d n x) :
    HasProduct t x := by
  cases d with
  | ds => cases via
  | vc =>
    refine ⟨fun _ => Bool.toNat, by simp, fun word => (shattered word).imp fun h gives i => ?_⟩
    cases label_of_binary via h (x i) <;> simp [← gives i, *]
  | partialVC =>
    exact ⟨fun _ => Bool.toNat, by simp,
      fun word => (shattered word).imp fun h gives i => toBool_eq.1 (gives i)⟩
  | natarajan =>
    obtain ⟨pair, ne, every⟩ := shattered
    have defined (i b) : pair i b = some ((pair i b).getD 0) := by
      obtain ⟨h, gives⟩ := every fun _ => b
      obtain ⟨y, eq⟩ := Option.isSome_iff_exists.1 (h.property i)
      simp [← gives i, eq]
    refine ⟨fun i b => (pair i b).getD 0, fun i eq => ne i ?_, fun word => ?_⟩
    · rw [defined i false, defined i true]; exact congrArg some eq
    · exact (every word).elim fun h gives => ⟨h, fun i => (gives i).trans (defined ..)⟩
  | graph =>
    obtain ⟨f, every⟩ := shattered
    obtain ⟨base, same⟩ := every fun _ => true
    refine ⟨fun _ => Bool.toNat, by simp, fun word => ?_⟩
    obtain ⟨h, agrees⟩ := every fun i => f i == some (word i).toNat
    refine ⟨h, fun i => ?_⟩
    have agrees := agrees i
    simp only [← (same i).2 rfl] at agrees
    cases label_of_binary via h (x i) <;> cases label_of_binary via base (x i) <;>
      cases eq : word i <;> simp_all

/-- Some hypotheses, which are defined on the points, each have a neighbour in every direction. -/
def HasPseudoCube (t : Table) (x : Fin n → Fin t.columns.length) : Prop :=
  ∃ S : Fin t.height → Prop, (∃ h, S h) ∧ ∀ h, S h → ∀ i, (t.label h (x i)).isSome ∧
    ∃ g, S g ∧ ∀ j, t.label g (x j) = t.label h (x j) ↔ j ≠ i

theorem HasProduct.hasPseudoCube : HasProduct t x → HasPseudoCube t x := by
  rintro ⟨pair, ne, every⟩
  refine ⟨fun h => ∃ word : Fin n → Bool, ∀ i, t.label h (x i) = some (pair i (word i)),
    (every fun _ => false).imp fun _ gives => ⟨_, gives⟩, fun h ⟨word, gives⟩ i => ?_⟩
  obtain ⟨g, flipped⟩ := every fun j => if j = i then !word j else word j
  refine ⟨by simp [gives], g, ⟨_, flipped⟩, fun j => ?_⟩
  have := ne j
  by_cases eq : j = i <;> cases bit : word j <;> simp [flipped, gives, eq] <;> grind

theorem hasPseudoCube_of_ds : t.shatters .ds n x → HasPseudoCube t x := by
  rintro ⟨cube, nonempty, neighbour⟩
  obtain ⟨first, mem⟩ := cube.exists_mem_of_ne_nil nonempty
  refine ⟨fun h => ∃ g ∈ cube, g.val = h, ⟨_, first, mem, rfl⟩, ?_⟩
  rintro _ ⟨h, mem, rfl⟩ i
  obtain ⟨g, mem, near⟩ := neighbour h mem i
  exact ⟨h.property i, g, ⟨g, mem, rfl⟩, near⟩

end Verify.Checker
