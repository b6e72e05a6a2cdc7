/-! # Portals: a point for each edge of a graph, and a hypothesis for each vertex -/
namespace CleanData
variable {V : Type}

/-- `G u w` says that `uw` is an edge, with its ends in that order. -/
abbrev Graph (V : Type) := V → V → Bool
abbrev Graph.Adjacent (G : Graph V) (u w : V) : Prop := G u w ∨ G w u
def Graph.Bipartite (G : Graph V) : Prop := ∃ left : V → Bool, ∀ u w, G u w → left u ≠ left w
def Graph.C4Free (G : Graph V) : Prop := ∀ a b c d,
  G.Adjacent a b → G.Adjacent b c → G.Adjacent c d → G.Adjacent d a → a = c ∨ b = d

abbrev Portal (G : Graph V) := {ends : V × V // G ends.1 ends.2}
inductive PortalLabel (V : Type) | zero | one | own (v : V)

def portal [DecidableEq V] (G : Graph V) (v : V) (e : Portal G) : PortalLabel V :=
  let (u, w) := e.val
  if v = u ∨ (G.Adjacent v u ∧ v ≠ w) then .zero
  else if v = w ∨ (G.Adjacent v w ∧ v ≠ u) then .one
  else .own v

inductive PlaneVertex (K : Type) | point (x y : K) | line (s b : K) deriving DecidableEq

/-- The paper's graph: the points of the plane over a field against its non-vertical lines. -/
def plane (K : Type) [Lean.Grind.Field K] [DecidableEq K] : Graph (PlaneVertex K)
  | .point x y, .line s b => y = s * x + b
  | _, _ => false

end CleanData
