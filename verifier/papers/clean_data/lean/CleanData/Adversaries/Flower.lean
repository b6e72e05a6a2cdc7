import CleanData.Proofs.Flower.Owners

/-! # The flower: the adversary that pads a sample with a whole line's points -/
namespace CleanData.Flower
variable {I : Flower}

/-- The points of `D_w` with the tag `t`: the cell of `w`, and its colour against any other. -/
def questions (w : I.Hypothesis) (t : Fin I.r) : List I.Point :=
  let c := w.val.colour t
  (GF.elements _).filterMap fun b =>
    if rising : c.number < b.number then some ⟨t, w.val.cell t, c, b, isCell w.2 t, rising⟩
    else if rising : b.number < c.number then some ⟨t, w.val.cell t, b, c, isCell w.2 t, rising⟩
    else none

/-- The `B`-line through `w`. -/
def line (w : I.Hypothesis) (B : Halfset I.r) : List I.Hypothesis :=
  (GF.elements _).map fun a => ⟨w.val.along B a, w.2.comp τ_injective⟩

/-- For each observed tag, the points that any target on the line has there. -/
def padded (w : I.Hypothesis) (B : Halfset I.r) (tags : List (Fin I.r)) : List I.Point :=
  tags.flatMap fun t => (line w B).flatMap (questions · t)

end CleanData.Flower
