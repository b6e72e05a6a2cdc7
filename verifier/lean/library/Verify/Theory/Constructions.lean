/-! # Unions and products of classes: the definitions

A union has a block `c i` for each `i : I`, so it is countable for `I = Nat`. Its hypotheses and its
points are pairs of a block and a member. -/
namespace Verify
variable {I : Type} [DecidableEq I] {H X Y : I → Type}

/-- Outside its own block, every hypothesis gives the label `outside`. -/
def union {L : Type} (outside : L) (c : ∀ i, H i → X i → L) (h : Σ i, H i) (x : Σ i, X i) : L :=
  if home : x.1 = h.1 then c h.1 h.2 (home ▸ x.2) else outside

/-- Outside its own block, a hypothesis gives its own name. -/
def namedUnion (c : ∀ i, H i → X i → Y i) (h : Σ i, H i) (x : Σ i, X i) : (Σ i, Y i) ⊕ Σ i, H i :=
  if home : x.1 = h.1 then .inl ⟨h.1, c h.1 h.2 (home ▸ x.2)⟩ else .inr h

/-- `d` copies of a class: disjoint domains, and a hypothesis for each copy. -/
def product {H X Y : Type} (d : Nat) (c : H → X → Y) (h : Fin d → H) (x : Fin d × X) : Y :=
  c (h x.1) x.2

end Verify
