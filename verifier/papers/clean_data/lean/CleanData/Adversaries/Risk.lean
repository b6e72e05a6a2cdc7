/-! # Learning against a monotone adversary -/
namespace CleanData
variable {α H X Y : Type}

/-- The examples that the hypothesis `h` gives at these points. -/
def labelled (c : H → X → Y) (h : H) (points : List X) : List (X × Y) :=
  points.map fun x => (x, c h x)

def Consistent (c : H → X → Y) (h : H) (sample : List (X × Y)) : Prop := ∀ e ∈ sample, c h e.1 = e.2

/-- Any rule, proper or not. It sees a multiset, and so not which examples were added. -/
structure Learner (X Y : Type) where
  predict : List (X × Y) → X → Y
  unordered : ∀ sample other, sample.Perm other → predict sample = predict other

/-- The expectation over a uniform draw from a list. -/
def mean (l : List α) (f : α → Rat) : Rat := (l.map f).sum / l.length

/-- All sequences of `n` draws. -/
def draws (l : List α) : Nat → List (List α)
  | 0 => [[]]
  | n + 1 => l.flatMap fun a => (draws l n).map (a :: ·)

/-- The expected error when `n` clean points and a test point are uniform on `support`, the
adversary adds points after seeing the clean ones, and the target labels them all. -/
def risk [DecidableEq Y] (c : H → X → Y) (target : H) (support : List X) (n : Nat)
    (adversary : List X → List X) (learner : Learner X Y) : Rat :=
  mean (draws support n) fun clean => mean support fun x =>
    if learner.predict (labelled c target (clean ++ adversary clean)) x = c target x then 0 else 1

end CleanData
