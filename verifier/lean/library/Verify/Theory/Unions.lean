import Verify.Theory.PseudoCubes

/-! # A disjoint union has the dimension of its best block -/
namespace Verify
variable {I L : Type} {H X Y : I → Type} {n d : Nat}

theorem points_of_block {x : Fin n → Σ i, X i} {i : I} (home : ∀ j, (x j).1 = i) :
    ∃ y : Fin n → X i, x = fun j => ⟨i, y j⟩ := by
  have (p : Σ i, X i) (home : p.1 = i) : ∃ y, p = ⟨i, y⟩ := by subst home; exact ⟨p.2, rfl⟩
  exact (Classical.axiomOfChoice fun j => this (x j) (home j)).imp fun _ => funext

theorem list_of_block {i : I} : ∀ {l : List (Σ i, H i)}, (∀ h ∈ l, h.1 = i) →
    ∃ members : List (H i), l = members.map (⟨i, ·⟩)
  | [], _ => ⟨[], rfl⟩
  | ⟨j, h⟩ :: rest, home => by
    obtain ⟨rfl, home⟩ := List.forall_mem_cons.1 home
    obtain ⟨members, rfl⟩ := list_of_block home
    exact ⟨h :: members, rfl⟩

variable [DecidableEq I]

@[simp] theorem union_home {outside : L} {c : ∀ i, H i → X i → L} {i : I} {h : H i} {x : X i} :
    union outside c ⟨i, h⟩ ⟨i, x⟩ = c i h x := dif_pos rfl

@[simp] theorem namedUnion_home {c : ∀ i, H i → X i → Y i} {i : I} {h : H i} {x : X i} :
    namedUnion c ⟨i, h⟩ ⟨i, x⟩ = .inl ⟨i, c i h x⟩ := dif_pos rfl

theorem home_of_ne {outside : L} {c : ∀ i, H i → X i → L} {h : Σ i, H i} {x : Σ i, X i} {y : L}
    (label : union outside c h x = y) (ne : y ≠ outside) : x.1 = h.1 :=
  Decidable.byContradiction fun away => ne (label ▸ dif_neg away)

theorem vc_union_atLeast {c : ∀ i, H i → X i → Bool} (i : I) :
    AtLeast (vc (c i)) d → AtLeast (vc (union false c)) d :=
  fun ⟨x, shattered⟩ => ⟨fun j => ⟨i, x j⟩, fun word =>
    (shattered word).elim fun h gives => ⟨⟨i, h⟩, by simpa using gives⟩⟩

/-- Other blocks add only the all-zero word, which each block has already. -/
theorem vc_union_atMost {c : ∀ i, H i → X i → Bool} (zero : ∀ i, ∃ h, ∀ x, c i h x = false)
    (bound : ∀ i, AtMost (vc (c i)) d) : AtMost (vc (union false c)) d := by
  intro n x shattered
  obtain ⟨⟨i, _⟩, ones⟩ := shattered fun _ => true
  obtain ⟨y, rfl⟩ := points_of_block (i := i) fun j => home_of_ne (ones j) (by decide)
  refine bound i n y fun word => ?_
  obtain ⟨⟨i', h⟩, gives⟩ := shattered word
  by_cases home : i = i'
  · subst home; exact ⟨h, by simpa using gives⟩
  · exact (zero i).imp fun h zero j => by simpa [union, home, zero] using gives j

theorem partialVC_union_atLeast {c : ∀ i, H i → X i → Option Bool} (i : I) :
    AtLeast (partialVC (c i)) d → AtLeast (partialVC (union none c)) d :=
  fun ⟨x, shattered⟩ => ⟨fun j => ⟨i, x j⟩, fun word =>
    (shattered word).elim fun h gives => ⟨⟨i, h⟩, by simpa using gives⟩⟩

theorem partialVC_union_atMost {c : ∀ i, H i → X i → Option Bool}
    (bound : ∀ i, AtMost (partialVC (c i)) d) : AtMost (partialVC (union none c)) d := by
  intro n x shattered
  obtain _ | n := n
  · exact Nat.zero_le d
  obtain ⟨⟨i, _⟩, ones⟩ := shattered fun _ => true
  obtain ⟨y, rfl⟩ := points_of_block (i := i) fun j => home_of_ne (ones j) (by decide)
  refine bound i _ y fun word => ?_
  obtain ⟨⟨i', h⟩, gives⟩ := shattered word
  obtain rfl : i = i' := home_of_ne (gives 0) (Option.some_ne_none _)
  exact ⟨h, by simpa using gives⟩

theorem ds_union_atLeast {c : ∀ i, H i → X i → Y i} (i : I) :
    AtLeast (ds (c i)) d → AtLeast (ds (namedUnion c)) d := by
  intro ⟨x, cube, nonempty, neighbour⟩
  refine ⟨fun j => ⟨i, x j⟩, cube.map (⟨i, ·⟩), by simpa, List.forall_mem_map.2 fun h mem j => ?_⟩
  obtain ⟨g, mem, agrees⟩ := neighbour h mem j
  exact ⟨_, List.mem_map_of_mem mem, by simpa using agrees⟩

/-- A name is shared with no other hypothesis, so a pseudo-cube on two points stays in one block. -/
theorem ds_union_atMost {c : ∀ i, H i → X i → Y i} (positive : 1 ≤ d)
    (bound : ∀ i, AtMost (ds (c i)) d) : AtMost (ds (namedUnion c)) d := by
  intro n x ⟨cube, nonempty, neighbour⟩
  obtain small | two := Nat.lt_or_ge n 2
  · omega
  have home (h) (mem : h ∈ cube) (j) : (x j).1 = h.1 := Decidable.byContradiction fun away => by
    obtain ⟨g, ne, same⟩ := shares_label two (neighbour h mem) j
    simp only [namedUnion, dif_neg away] at same
    split at same <;> simp [ne] at same
  obtain ⟨⟨i, _⟩, first⟩ := List.exists_mem_of_ne_nil cube nonempty
  obtain ⟨y, rfl⟩ := points_of_block (i := i) (home _ first)
  obtain ⟨members, rfl⟩ := list_of_block (i := i) fun h mem => (home h mem ⟨0, by omega⟩).symm
  refine bound i n y ⟨members, by simpa using nonempty, fun h mem j => ?_⟩
  obtain ⟨_, listed, agrees⟩ := neighbour _ (List.mem_map_of_mem mem) j
  obtain ⟨g, mem, rfl⟩ := List.mem_map.1 listed
  exact ⟨g, mem, by simpa using agrees⟩

theorem ds_union [Nonempty I] {c : ∀ i, H i → X i → Y i} (positive : 1 ≤ d)
    (each : ∀ i, Exactly (ds (c i)) d) : Exactly (ds (namedUnion c)) d :=
  ⟨ds_union_atLeast Classical.ofNonempty (each _).1, ds_union_atMost positive fun i => (each i).2⟩

end Verify
