import Verify.Definitions
/-! # Listed classes

What a claim about a table means. Hypotheses, points and labels are numbered from 0. -/
namespace Verify

/-- The labels at one point. -/
inductive Column where
  /-- These hypotheses give 1, and all others 0. -/
  | binary (ones : List Nat)
  /-- List number `y` has the hypotheses that give `y`. One that is in no list is undefined. -/
  | labelled (lists : List (List Nat))

def Column.label : Column → Nat → Option Nat
  | .binary ones, h => some (if h ∈ ones then 1 else 0)
  | .labelled lists, h => lists.findIdx? (h ∈ ·)

structure Table where
  height : Nat
  columns : List Column

/-- The class of a table. -/
def Table.label (t : Table) (h : Fin t.height) (x : Fin t.columns.length) : Option Nat :=
  t.columns[x].label h

/-- Only hypotheses that are defined on all of the points count. In a total class, all are. -/
def whereDefined {H X Y : Type} (dimension : {G : Type} → (G → X → Option Y) → Shattering X)
    (c : H → X → Option Y) : Shattering X := fun n x =>
  dimension (fun h : { h : H // ∀ i, (c h (x i)).isSome } => c h.val) n x

def toBool : Option Nat → Option Bool
  | some 0 => some false
  | some 1 => some true
  | _ => none

inductive Dimension where
  | vc | partialVC | natarajan | graph | ds
  deriving DecidableEq

/-- The sets of points that a table shatters, as in `AtMost (t.shatters .ds) 2`. -/
def Table.shatters (t : Table) : Dimension → Shattering (Fin t.columns.length)
  | .vc => vc fun h x => t.label h x == some 1
  | .partialVC => partialVC fun h x => toBool (t.label h x)
  | .natarajan => whereDefined natarajan t.label
  | .graph => whereDefined graph t.label
  | .ds => whereDefined ds t.label

end Verify
