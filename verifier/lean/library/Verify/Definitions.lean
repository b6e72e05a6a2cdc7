/-! # The dimensions

A class is a function `c` that takes a hypothesis and a point to a label. A set of `n` points is a
function `x : Fin n → X`. Shattered points are different, and their subsets are shattered too:
see `Verify.Theory.Subsets`. -/
namespace Verify
variable {H X Y : Type}

/-- Which sets of points count as shattered. -/
def Shattering (X : Type) : Type := (n : Nat) → (Fin n → X) → Prop

/-- Every binary word comes from a hypothesis. -/
def vc (c : H → X → Bool) : Shattering X := fun n x =>
  ∀ word : Fin n → Bool, ∃ h : H, ∀ i, c h (x i) = word i

/-- The same, where the label `none` means undefined. -/
def partialVC (c : H → X → Option Bool) : Shattering X := fun n x =>
  ∀ word : Fin n → Bool, ∃ h : H, ∀ i, c h (x i) = some (word i)

/-- Each point has a pair of labels, and every choice from the pairs comes from a hypothesis. -/
def natarajan (c : H → X → Y) : Shattering X := fun n x =>
  ∃ pair : Fin n → Bool → Y, (∀ i, pair i false ≠ pair i true) ∧
    ∀ word : Fin n → Bool, ∃ h : H, ∀ i, c h (x i) = pair i (word i)

/-- Every subset is exactly where some hypothesis agrees with the word `f`. -/
def graph (c : H → X → Y) : Shattering X := fun n x =>
  ∃ f : Fin n → Y, ∀ subset : Fin n → Bool, ∃ h : H, ∀ i, c h (x i) = f i ↔ subset i = true

/-- A pseudo-cube: finitely many hypotheses, each of which has, for each point, a neighbour among
them that differs from it at that point alone. -/
def ds (c : H → X → Y) : Shattering X := fun n x =>
  ∃ cube : List H, cube ≠ [] ∧
    ∀ h ∈ cube, ∀ i : Fin n, ∃ g ∈ cube, ∀ j, c g (x j) = c h (x j) ↔ j ≠ i

/-- Some `d` points are shattered. -/
def AtLeast (shattered : Shattering X) (d : Nat) : Prop := ∃ x, shattered d x

/-- No more than `d` points are shattered. -/
def AtMost (shattered : Shattering X) (d : Nat) : Prop := ∀ n x, shattered n x → n ≤ d

/-- The dimension is `d`, as in `Exactly (vc c) 2`. -/
def Exactly (shattered : Shattering X) (d : Nat) : Prop := AtLeast shattered d ∧ AtMost shattered d

end Verify
