import CleanData.Proofs.Portal

/-! # The DS dimension of the portals -/
namespace CleanData
open Verify
variable {I : Type} [DecidableEq I] [Nonempty I]

theorem portal_ds {V : Type} [DecidableEq V] (G : Graph V) (bipartite : G.Bipartite)
    (free : G.C4Free) (edge : Portal G) : Exactly (ds (portal G)) 1 :=
  Portals.dimension bipartite free edge

theorem portal_product_ds (d : Nat) {V : Type} [DecidableEq V] (G : Graph V)
    (bipartite : G.Bipartite) (free : G.C4Free) (edge : Portal G) :
    Exactly (ds (product d (portal G))) d :=
  ds_product (portal_ds G bipartite free edge) d

theorem portal_union_ds {d : Nat} (positive : 1 ≤ d) {V : I → Type} [∀ i, DecidableEq (V i)]
    (G : ∀ i, Graph (V i)) (bipartite : ∀ i, (G i).Bipartite) (free : ∀ i, (G i).C4Free)
    (edge : ∀ i, Portal (G i)) : Exactly (ds (namedUnion fun i => product d (portal (G i)))) d :=
  ds_union positive fun i => portal_product_ds d (G i) (bipartite i) (free i) (edge i)

/-- The graph over any field is such a graph. -/
theorem plane_graph (K : Type) [Lean.Grind.Field K] [DecidableEq K] :
    (plane K).Bipartite ∧ (plane K).C4Free :=
  ⟨Portals.plane_bipartite, Portals.plane_c4Free⟩

theorem plane_ds (d : Nat) (K : Type) [Lean.Grind.Field K] [DecidableEq K] :
    Exactly (ds (product d (portal (plane K)))) d :=
  ds_product Portals.plane_dimension d

theorem plane_union_ds {d : Nat} (positive : 1 ≤ d) (K : I → Type) [∀ i, Lean.Grind.Field (K i)]
    [∀ i, DecidableEq (K i)] :
    Exactly (ds (namedUnion fun i => product d (portal (plane (K i))))) d :=
  ds_union positive fun i => plane_ds d (K i)

end CleanData
