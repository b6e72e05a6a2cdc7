import CleanData.Classes.Cantor
import CleanData.Classes.Kn
import CleanData.Classes.Masked
import CleanData.Classes.Portal
import CleanData.Numbered
import Verify.Theory.Constructions
open CleanData Verify

/-- A class whose members are read from lists of numbers, and whose labels are written as such. -/
structure Coded where
  {H X Y : Type}
  label : H → X → Y
  hypothesis : List Nat → Option H
  point : List Nat → Option X
  code : Y → List Nat

/-- Which hypotheses and points are members, and the table of those. -/
def Coded.report (c : Coded) (hypotheses points : String) : IO Unit := do
  let read (text : String) := (text.splitOn ";").map fun row => (row.splitOn " ").map String.toNat!
  let (hs, xs) := ((read hypotheses).map c.hypothesis, (read points).map c.point)
  IO.println [hs.map (·.isSome.toNat), xs.map (·.isSome.toNat)]
  IO.println (hs.reduceOption.map fun h => xs.reduceOption.map fun x => c.code (c.label h x))

def fin? (n i : Nat) : Option (Fin n) := if lt : i < n then some ⟨i, lt⟩ else none
def with? {α : Type} (p : α → Prop) [DecidablePred p] (a : α) : Option {a // p a} :=
  if holds : p a then some ⟨a, holds⟩ else none

def knCoded (N : Nat) : Coded where
  label := kn N
  hypothesis l := if l[0]! = N then some none else (fin? N l[0]!).map some
  point l := do with? _ (← fin? N l[0]!, ← fin? N l[1]!)
  code y := [y.toNat]

def portalCoded {V : Type} [DecidableEq V] (d : Nat) (G : Graph V) (vertices : List V) : Coded where
  label := product d (portal G)
  hypothesis l := (l.mapM (vertices[·]?)).bind fun vs => vs.head?.map fun v i => vs.getD i v
  point l := do pure (← fin? d l[0]!, ← with? _ (← vertices[l[1]!]?, ← vertices[l[2]!]?))
  code | .zero => [0] | .one => [1] | .own v => [2, vertices.idxOf v]

def planeCoded (d : Nat) {q : Nat} (_ : Lean.Grind.Field (GF q)) : Coded :=
  let pairs (f : GF q → GF q → PlaneVertex (GF q)) :=
    (GF.elements q).flatMap fun a => (GF.elements q).map (f a)
  portalCoded d (plane (GF q)) (pairs .point ++ pairs .line)

def maskedCoded (r : Nat) : Coded where
  label := masked r
  hypothesis l := some fun B => l[B.val]! = 1
  point l := do
    let tag ← fin? r l[0]!
    let shown (B : Halfset r) := [false, true][l[B.val + 1]!]?
    if mask : ∀ B, (shown B).isSome = sees tag B then some ⟨tag, shown, mask⟩ else none
  code k := List.ofFn fun B => (k B).toNat

def cantorCoded (b : Block) : Coded where
  label := cantor b
  hypothesis
    | [1, marker] => (fin? b.k marker).map .fallback
    | l => (with? b.IsCantorSet (l.tail.map (· = 1))).map fun T => .cantor T.1 T.2
  point l := fin? _ l[0]!
  code
    | .star => []
    | .own (.fallback marker) => [1, marker]
    | .own (.cantor T _) => 0 :: T.map Bool.toNat

def flowerCoded (F : Flower) : Coded :=
  let element (i : Nat) := (fin? F.q i).map GF.mk
  let number : F.Marker → Nat | .hub => 0 | .petal B c _ => B * (F.q - 1) + c.number
  let marker (i : Nat) : Option F.Marker := if i = 0 then some .hub else do
    pure (Flower.e (← fin? _ ((i - 1) / (F.q - 1))) (← element ((i - 1) % (F.q - 1) + 1)))
  { label := flower F
    hypothesis l := do
      let images ← (l.drop 2).mapM marker
      let σ (m : F.Marker) := images.getD (number m) .hub
      have every (p : F.Marker → Prop) [DecidablePred p] : Decidable (∀ m, p m) :=
        decidable_of_iff (p .hub ∧ ∀ B c, (nonzero : (⟨c⟩ : GF F.q) ≠ 0) → p (.petal B ⟨c⟩ nonzero))
          ⟨fun all => fun | .hub => all.1 | .petal B c _ => all.2 B c.number _,
            fun all => by simp [all]⟩
      if inj : ∀ m n, σ m = σ n → m = n then
        pure ⟨⟨σ, ← element l[0]!, ← element l[1]!⟩, inj⟩ else none
    point l := do
      let (t, low, high, table) :=
        (← fin? F.r l[0]!, ← element l[1]!, ← element l[2]!, ← (l.drop 3).mapM marker)
      if valid : (table.length = (Flower.visible t).length ∧ table.Nodup) ∧ low.number < high.number
      then some ⟨t, table, low, high, valid.1, valid.2⟩ else none
    code y := (y.map Bool.toNat).toList }

def inBlock {blocks : List Coded} {T : Fin blocks.length → Type}
    (read : ∀ i, List Nat → Option (T i)) (l : List Nat) : Option (Σ i, T i) := do
  let i ← fin? _ l[0]!
  pure ⟨i, ← read i l.tail⟩

def unionCoded (outside : List Nat) (blocks : List Coded) : Coded where
  label := union outside fun i h x => (blocks.get i).code ((blocks.get i).label h x)
  hypothesis := inBlock fun i => (blocks.get i).hypothesis
  point := inBlock fun i => (blocks.get i).point
  code := id

/-- A name is written as its block alone. -/
def namedUnionCoded (blocks : List Coded) : Coded where
  label := namedUnion fun i => (blocks.get i).label
  hypothesis := inBlock fun i => (blocks.get i).hypothesis
  point := inBlock fun i => (blocks.get i).point
  code | .inl ⟨i, y⟩ => 0 :: i :: (blocks.get i).code y | .inr ⟨i, _⟩ => [1, i]
