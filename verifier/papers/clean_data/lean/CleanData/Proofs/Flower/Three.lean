import CleanData.Proofs.Flower.Curves

/-! # A flower with four tags that shatters only three points

Modulo affine functions, the colours at four tags form a plane, where the curves of one halfset fill
a line through the origin. The kernel searches those lines for a box. -/
namespace CleanData.Flower
open Lean.Grind Verify
variable {I : Flower} (t : Fin 4 → Fin I.r)

abbrev Vector (I : Flower) := GF I.q × GF I.q

def Vector.move (p : I.Vector) (g : GF I.q) (d : I.Vector) : I.Vector :=
  (p.1 + g * d.1, p.2 + g * d.2)

/-- How far the last two colours are from the line through the first two. -/
def residue (y : Fin 4 → GF I.q) : I.Vector :=
  let off k := (y k - y 0) * (I.z (t 1) - I.z (t 0)) - (y 1 - y 0) * (I.z (t k) - I.z (t 0))
  (off 2, off 3)

def bend (B : Halfset I.r) : I.Vector :=
  residue t fun i => if sees (t i) B then 0 else I.z (t i) - I.α B

def axis (i : Fin 4) : I.Vector := residue t fun j => if j = i then 1 else 0

def onLines (p : I.Vector) : Bool :=
  (List.finRange _).any fun B => p.1 * (bend t B).2 = p.2 * (bend t B).1

/-- The corners extend, along each of these axes in turn, to a box on the lines. -/
def grows : List (Fin 4) → List I.Vector → Bool
  | [], _ => true
  | i :: axes, corners => ((GF.elements _).filter (· ≠ 0)).any fun gap =>
    let moved := corners.map (·.move gap (axis t i))
    moved.all (onLines t) && grows axes (corners ++ moved)

/-- Up to scale, the first corner is the origin or a `bend`. -/
def hasBox : Bool :=
  ((0, 0) :: (List.finRange _).map (bend t)).any fun first => grows t [0, 1, 2, 3] [first]

variable {t}

theorem residue_curve (f : I.Curve) (c : GF I.q) :
    residue t (fun i => c * f.at (t i)) = (c * f.a * (bend t f.B).1, c * f.a * (bend t f.B).2) := by
  have linear (s) :
      f.at s = f.u + f.v * I.z s + f.a * if sees s f.B then 0 else I.z s - I.α f.B := by
    grind only [Curve.at]
  simp only [linear, bend]
  generalize hidden : (fun i => if sees (t i) f.B then 0 else I.z (t i) - I.α f.B) = φ
  simp only [congrFun hidden, residue, Prod.ext_iff]
  constructor <;> grobner

theorem residue_move (y : Fin 4 → GF I.q) (g : GF I.q) (i : Fin 4) :
    (residue t y).move g (axis t i) = residue t fun j => y j + g * if j = i then 1 else 0 := by
  unfold axis
  generalize unit : (fun j => if j = i then 1 else 0 : Fin 4 → GF I.q) = δ
  simp only [congrFun unit, residue, Vector.move, Prod.ext_iff]
  constructor <;> grobner

theorem grows_of_box {y : Fin 4 → Bool → GF I.q} (box : Box t y) {c : GF I.q} (nonzero : c ≠ 0)
    (axes : List (Fin 4)) (nodup : axes.Nodup) (corners : List I.Vector)
    (inBox : ∀ p ∈ corners, ∃ word : Fin 4 → Bool,
      (∀ i ∈ axes, word i = false) ∧ p = residue t fun i => c * y i (word i)) :
    grows t axes corners := by
  induction axes generalizing corners with
  | nil => rfl
  | cons i axes rest =>
    obtain ⟨fresh, nodup⟩ := List.nodup_cons.1 nodup
    have moved (p) (mem : p ∈ corners) : ∃ word : Fin 4 → Bool, (∀ j ∈ axes, word j = false) ∧
        p.move (c * (y i true - y i false)) (axis t i) = residue t fun j => c * y j (word j) := by
      obtain ⟨word, low, rfl⟩ := inBox p mem
      obtain ⟨here, low⟩ := List.forall_mem_cons.1 low
      refine ⟨fun j => if j = i then true else word j, by grind -ring only, ?_⟩
      rw [residue_move]; congr; funext j
      by_cases same : j = i <;> simp only [same, here, if_true, if_false] <;> grobner
    simp only [grows, List.any_eq_true, Bool.and_eq_true, List.all_eq_true, List.forall_mem_map]
    refine ⟨c * (y i true - y i false), ?_, fun p mem => ?_, rest nodup _ ?_⟩
    · simpa using fun zero => (Field.of_mul_eq_zero zero).elim nonzero
        fun same => box.differ i (AddCommGroup.sub_eq_zero_iff.1 same).symm
    · obtain ⟨word, -, corner⟩ := moved p mem
      obtain ⟨f, passes⟩ := box.covered word
      simp only [corner, ← passes, residue_curve, onLines, List.any_eq_true, decide_eq_true_eq]
      exact ⟨f.B, List.mem_finRange _, by grobner⟩
    · refine List.forall_mem_append.2 ⟨fun p mem => ?_, List.forall_mem_map.2 moved⟩
      exact (inBox p mem).imp fun _ => And.imp_left fun low => (List.forall_mem_cons.1 low).2

theorem hasBox_of_box {y : Fin 4 → Bool → GF I.q} (box : Box t y) : hasBox t := by
  obtain ⟨f, passes⟩ := box.covered fun _ => false
  have grown {c} (nonzero : c ≠ 0) :=
    grows_of_box box nonzero [0, 1, 2, 3] (by decide) [residue t fun i => c * f.at (t i)]
      (List.forall_mem_singleton.2 ⟨fun _ => false, by simp [passes]⟩)
  simp only [residue_curve] at grown
  simp only [hasBox, List.any_eq_true]
  by_cases straight : f.a = 0
  · exact ⟨_, List.mem_cons_self, by
      simpa [straight, Semiring.mul_zero, Semiring.zero_mul] using grown Field.zero_ne_one.symm⟩
  · exact ⟨bend t f.B, by simp, by
      simpa [Field.inv_mul_cancel straight, Semiring.one_mul] using
        grown (mt Field.inv_eq_zero_iff.1 straight)⟩

/-- Four shattered points have all four tags, and can be put in their order. -/
theorem atMost_three (four : 4 = I.r) (none : hasBox (Fin.cast four) = false) :
    AtMost (partialVC (flower I)) 3 := .of_none fun x shattered => by
  obtain ⟨_, box⟩ := box_of_shattered shattered
  have (s : Fin 4) : ∃ i, (x i).t = s.cast four := Classical.byContradiction fun missing => by
    have := le_length_of_injective (l := (List.finRange _).erase (s.cast four)) box.tags_differ
      fun i => (List.mem_erase_of_ne fun same => missing ⟨i, same⟩).2 (List.mem_finRange _)
    simp [← four] at this
  obtain ⟨order, tags⟩ := Classical.axiomOfChoice this
  have inj : order.Injective := fun s s' same => by
    simpa [tags, Fin.ext_iff] using congrArg (fun i => (x i).t) same
  obtain ⟨_, box⟩ := box_of_shattered (Hereditary.subset shattered inj)
  simp only [tags] at box
  simp [hasBox_of_box box] at none

end CleanData.Flower
