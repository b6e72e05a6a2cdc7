import CleanData.Classes.Portal

/-! # Portals: the adversary that mirrors one star onto another

In a product of `d` copies, an observation is a copy and a colour. -/
namespace CleanData.Portals
variable {K : Type} [Lean.Grind.Field K] [DecidableEq K] {d : Nat}

def colour (e : Portal (plane K)) : K :=
  match e.val with
  | (.point x _, .line s _) => x + s
  | _ => 0

/-- The vertex at the other end of the edge of colour `c`. -/
def across : PlaneVertex K → (c : K) → PlaneVertex K
  | .point x y, c => .line (c - x) (y - (c - x) * x)
  | .line s b, c => .point (c - s) (s * (c - s) + b)

/-- The portal of that edge. -/
def spoke : PlaneVertex K → (c : K) → Portal (plane K)
  | .point x y, c => ⟨(.point x y, across (.point x y) c), decide_eq_true (by grind)⟩
  | .line s b, c => ⟨(across (.line s b) c, .line s b), decide_eq_true rfl⟩

/-- The clean points, which lie in the stars of the target `v`. -/
def star (v : Fin d → PlaneVertex K) (observed : List (Fin d × K)) :
    List (Fin d × Portal (plane K)) :=
  observed.map fun (copy, c) => (copy, spoke (v copy) c)

/-- In each copy with an omitted colour, repeat the observed colours in the star across its edge. -/
def mirror (v : Fin d → PlaneVertex K) (omitted : Fin d → Option K) (observed : List (Fin d × K)) :
    List (Fin d × Portal (plane K)) :=
  observed.filterMap fun (copy, c) =>
    (omitted copy).map fun o => (copy, spoke (across (v copy) o) c)

end CleanData.Portals
