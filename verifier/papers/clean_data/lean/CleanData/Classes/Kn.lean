/-! # The incidence class of the complete graph `K_N` -/
namespace CleanData

abbrev Edge (N : Nat) := {ends : Fin N × Fin N // ends.1 < ends.2}

/-- The hypothesis `some v` is the incidence function of the vertex `v`; `none` is 0 everywhere. -/
def kn (N : Nat) (h : Option (Fin N)) (e : Edge N) : Bool := h = some e.val.1 ∨ h = some e.val.2

end CleanData
