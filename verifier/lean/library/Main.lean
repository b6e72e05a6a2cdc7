import Verify.Compiled
import Std.Tactic.BVDecide.LRAT
/-! # The compiled checker

`checker table FILE` checks the bounds on a table. `checker lrat FORMULA PROOF` runs Lean's own
LRAT checker, whose theorem `LRAT.check_sound` says that a formula which passes has no model.
Each prints what it has confirmed, and nothing else. -/
open Verify Checker Std.Sat Std.Tactic.BVDecide

/-- FILE holds numbers of four bytes, the lowest first. A list starts with its length. -/
abbrev Reader := ReaderT ByteArray (StateRefT Nat IO)

def number : Reader Nat := fun bytes => do
  let place ← getModify (· + 4)
  if bytes.size < place + 4 then throw (.userError "the file ends too soon")
  let byte (i : Nat) := bytes[place + i]!.toNat
  return byte 0 + 256 * (byte 1 + 256 * (byte 2 + 256 * byte 3))

def many {α : Type} (item : Reader α) : Reader (List α) := do
  let mut items := []
  for _ in [:← number] do items := (← item) :: items
  return items.reverse

def oneOf {α : Type} (choices : List α) : Reader α := do
  let some choice := choices[← number]? | throw (.userError "there is no such choice")
  return choice

def column : Reader Column := do
  ← oneOf [.binary <$> many number, .labelled <$> many (many number)]

def symmetry : Reader Symmetry := return ⟨(← many number).toArray, (← many number).toArray⟩

partial def plan : Reader Plan := do
  let branches ← many do return (← number, ← plan)
  return branches.foldr (fun (x, inside) => .branch x inside) (.sweep (← many number))

def checkTable : Reader Unit := do
  let t : Table := ⟨← number, ← many column⟩
  let (d, name) ← oneOf [(Dimension.vc, "vc"), (.partialVC, "partialVC"),
    (.natarajan, "natarajan"), (.graph, "graph"), (.ds, "ds")]
  IO.println s!"{name} of {t.height} hypotheses on {t.columns.length} points"
  discard <| many do
    let bound ← number
    if checkLower t d bound (← many number) (← many number) then IO.println s!"AtLeast {bound}"
  discard <| many do
    let bound ← number
    let question ← oneOf [.points, .pairs, .agreements]
    if checkUpperWithHints t d bound question (← many symmetry) (← plan) then
      IO.println s!"AtMost {bound}"

/-- A line of DIMACS. Lean numbers its variables from 0. -/
def clause (line : String) : IO (CNF.Clause Nat) := do
  let some (0 :: literals) := (line.splitOn " ").reverse.mapM String.toInt?
    | throw (.userError s!"not a clause: {line}")
  return literals.reverse.map fun literal => (literal.natAbs - 1, decide (literal > 0))

def checkLRAT (formula proof : String) : IO Unit := do
  let lines := (← IO.FS.lines formula).filter fun line =>
    !(line.startsWith "c" || line.startsWith "p")
  if LRAT.check (← LRAT.loadLRATProof proof) ⟨← lines.mapM clause⟩ then IO.println "Unsat"

def main : List String → IO Unit
  | ["table", file] => do (checkTable.run (← IO.FS.readBinFile file)).run' 0
  | ["lrat", formula, proof] => checkLRAT formula proof
  | _ => throw (.userError "usage: checker table FILE | checker lrat FORMULA PROOF")
