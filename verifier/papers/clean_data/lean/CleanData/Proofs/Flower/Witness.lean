import CleanData.Numbered
import CleanData.Proofs.Flower.Curves

/-! # The lower bound of a particular flower, from a witness that the kernel checks -/
namespace CleanData.Flower
open Verify
variable {I : Flower}

/-- Each choice of a colour at each tag lies on one of the curves. -/
def covers : List (Fin I.r × GF I.q × GF I.q) → List I.Curve → Bool
  | [], curves => !curves.isEmpty
  | (t, low, high) :: rest, curves =>
    covers rest (curves.filter (·.at t = low)) && covers rest (curves.filter (·.at t = high))

theorem covers_sound : ∀ {points} {curves : List I.Curve}, covers points curves →
    ∀ word : Fin points.length → Bool, ∃ f ∈ curves, ∀ i : Fin points.length,
      f.at points[i].1 = if word i then points[i].2.2 else points[i].2.1
  | [], f :: _, _, _ => ⟨f, List.mem_cons_self, (·.elim0)⟩
  | (t, low, high) :: rest, curves, covered, word => by
    have : covers rest
        (curves.filter (·.at t = if word ⟨0, Nat.succ_pos _⟩ then high else low)) := by
      rw [covers, Bool.and_eq_true] at covered
      cases word _
      · exact covered.1
      · exact covered.2
    obtain ⟨f, mem, passes⟩ := covers_sound this (word ·.succ)
    obtain ⟨mem, first⟩ := List.mem_filter.1 mem
    exact ⟨f, mem, Fin.cases (of_decide_eq_true first) passes⟩

instance : NeZero I.q := ⟨Nat.ne_zero_of_lt I.large⟩

instance {r : Nat} : NeZero (halfsets r).length :=
  ⟨Nat.ne_zero_of_lt (Classical.ofNonempty : Halfset r).isLt⟩

/-- The points `(t, low, high)` and the curves `(B, a, u, v)` go by number. -/
def isWitness (I : Flower) (n : Nat) (points : List (Nat × Nat × Nat))
    (curves : List (Nat × Nat × Nat × Nat)) : Bool :=
  let points := points.filterMap fun (t, low, high) =>
    if valid : t < I.r then some (⟨t, valid⟩, .ofNat low, .ofNat high) else none
  let curves : List I.Curve :=
    curves.map fun (B, a, u, v) => ⟨.ofNat _ B, .ofNat a, .ofNat u, .ofNat v⟩
  covers points curves && points.length = n &&
    points.all fun (_, low, high) => low.number < high.number

theorem atLeast_of_witness {n : Nat} (points curves) (checked : isWitness I n points curves) :
    AtLeast (partialVC (flower I)) n := by
  simp only [isWitness, Bool.and_eq_true, decide_eq_true_eq, List.all_eq_true] at checked
  generalize List.filterMap _ points = points at checked
  obtain ⟨⟨covered, rfl⟩, rising⟩ := checked
  replace rising (i : Fin points.length) := rising points[i] (List.getElem_mem _)
  exact shattered_of_box (t := fun i => points[i].1)
    (y := fun i b => if b then points[i].2.2 else points[i].2.1)
    ⟨fun i same => Nat.ne_of_lt (rising i) (congrArg (·.number.val) same),
      fun word => (covers_sound covered word).imp fun _ => And.right⟩ rising

end CleanData.Flower
