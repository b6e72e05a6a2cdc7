/- `lean --run Check.lean FORMULA.cnf PROOF.lrat` runs Lean's LRAT checker.
   Its theorem `LRAT.check_sound` says that a formula which passes has no model. -/
import Std.Tactic.BVDecide.LRAT
open Std.Sat Std.Tactic.BVDecide

/-- A line of DIMACS. Lean numbers its variables from 0. -/
def parseClause (line : String) : IO (CNF.Clause Nat) := do
  let some (0 :: literals) := (line.splitOn " ").reverse.mapM String.toInt?
    | throw (.userError s!"not a clause: {line}")
  return literals.reverse.map fun literal => (literal.natAbs - 1, decide (literal > 0))

def main (arguments : List String) : IO UInt32 := do
  let [formula, proof] := arguments | throw (.userError "give a DIMACS file and an LRAT file")
  let lines := (← IO.FS.lines formula).filter fun line => !(line.startsWith "c" || line.startsWith "p")
  let verified := LRAT.check (← LRAT.loadLRATProof proof) ⟨← lines.mapM parseClause⟩
  IO.println (if verified then "s VERIFIED" else "s NOT VERIFIED")
  return if verified then 0 else 1
