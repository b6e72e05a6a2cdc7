import CleanData.Proofs.Flower.Curves

/-! # No six points are shattered

Draw each colour as a dot above the `z` of its tag. A curve is two lines, and they fix it. Four dots
with no three in line lie on at most three curves, one for each pairing, but two more tags ask for
four. So any four dots of a box on six tags have three in line, which the plane does not allow. -/
namespace CleanData.Flower
open Verify
variable {I : Flower}

abbrev Dot (I : Flower) := Fin I.r × GF I.q
abbrev Line (I : Flower) := GF I.q × GF I.q

def On (p : I.Dot) (ℓ : I.Line) : Prop := ℓ.1 + ℓ.2 * I.z p.1 = p.2

def Collinear (p q r : I.Dot) : Prop := ∃ ℓ, On p ℓ ∧ On q ℓ ∧ On r ℓ

def ThreeInLine (p q r s : I.Dot) : Prop :=
  Collinear p q r ∨ Collinear p q s ∨ Collinear p r s ∨ Collinear q r s

theorem line_unique {p q : I.Dot} (ne : p.1 ≠ q.1) {ℓ m : I.Line} :
    On p ℓ → On q ℓ → On p m → On q m → ℓ = m := by
  have := z_injective.ne ne
  simp only [On, Prod.ext_iff]
  grind only

theorem line_exists {p q : I.Dot} (ne : p.1 ≠ q.1) : ∃ ℓ, On p ℓ ∧ On q ℓ := by
  have := z_injective.ne ne
  let slope := (p.2 - q.2) / (I.z p.1 - I.z q.1)
  exact ⟨(p.2 - slope * I.z p.1, slope), by simp only [On]; grind⟩

theorem same_colour {t : Fin I.r} {y y' : GF I.q} {ℓ : I.Line}
    (on : On (t, y) ℓ) (on' : On (t, y') ℓ) : y = y' :=
  on.symm.trans on'

namespace Curve
variable {f g : I.Curve} {p q r s : I.Dot}

/-- The line that a curve follows at the tags that see `B`, or at those that do not. -/
def line (f : I.Curve) (seen : Bool) : I.Line :=
  if seen then (f.u, f.v) else (f.u - f.a * I.α f.B, f.v + f.a)

def Passes (f : I.Curve) (p : I.Dot) : Prop := f.at p.1 = p.2

theorem Passes.on (passes : f.Passes p) : On p (f.line (sees p.1 f.B)) := by
  rw [On, ← passes, Curve.at, line]
  split <;> grind only

/-- Two different lines cross above `α_B` alone, so they fix the curve. -/
theorem eq_of_lines {b c : Bool} (bent : f.line b ≠ f.line (!b)) (first : f.line b = g.line c)
    (second : f.line (!b) = g.line (!c)) : f.B = g.B := by
  apply α_injective
  cases b <;> cases c <;> simp [line] at bent first second <;> grind only

/-- The curve has `p` and `q` on one line, and `r` and `s` on the other. -/
def Pairs (f : I.Curve) (p q r s : I.Dot) : Prop :=
  ∃ b, On p (f.line b) ∧ On q (f.line b) ∧ On r (f.line (!b)) ∧ On s (f.line (!b)) ∧
    sees p.1 f.B = b

theorem pairs (hp : f.Passes p) (hq : f.Passes q) (hr : f.Passes r) (hs : f.Passes s)
    (general : ¬ ThreeInLine p q r s) :
    f.Pairs p q r s ∨ f.Pairs p r q s ∨ f.Pairs p s q r := by
  replace hp := hp.on; replace hq := hq.on; replace hr := hr.on; replace hs := hs.on
  simp only [ThreeInLine, Collinear, ← exists_or, not_exists] at general
  have seen := general (f.line true)
  have hidden := general (f.line false)
  clear general
  simp only [Pairs, Bool.exists_bool, Bool.not_true, Bool.not_false]
  generalize sees p.1 f.B = a, sees q.1 f.B = b, sees r.1 f.B = c, sees s.1 f.B = d at *
  cases a <;> cases b <;> cases c <;> cases d <;> simp [hp, hq, hr, hs] at seen hidden ⊢

theorem Pairs.unique (pq : p.1 ≠ q.1) (rs : r.1 ≠ s.1) (general : ¬ Collinear p q r) :
    f.Pairs p q r s → g.Pairs p q r s → f.at = g.at := by
  intro ⟨b, fp, fq, fr, fs, side⟩ ⟨c, gp, gq, gr, gs, side'⟩
  have first := line_unique pq fp fq gp gq
  have second := line_unique rs fr fs gr gs
  have same := eq_of_lines (fun straight => general ⟨_, fp, fq, straight ▸ fr⟩) first second
  obtain rfl : b = c := by rw [← side, ← side', same]
  have lines (d) : f.line d = g.line d := by cases b <;> cases d <;> assumption
  funext t
  exact same_colour (Passes.on (p := (t, f.at t)) rfl)
    (lines _ ▸ same ▸ Passes.on (p := (t, g.at t)) rfl)

end Curve

/-- The dots `i j k l` of a word have three in line, as the tags `m` and `n` are free. -/
theorem Box.three_in_line {t : Fin 6 → Fin I.r} {y : Fin 6 → Bool → GF I.q} (box : Box t y)
    (dot : Fin 6 → I.Dot) {word : Fin 6 → Bool} (chosen : ∀ i, dot i = (t i, y i (word i)))
    (i j k l m n : Fin 6) (different : [i, j, k, l, m, n].Nodup) :
    ThreeInLine (dot i) (dot j) (dot k) (dot l) := by
  refine Classical.byContradiction fun general => ?_
  simp only [List.nodup_cons, List.mem_cons, List.not_mem_nil, not_or] at different
  have apart {a b} (ne : a ≠ b) : (dot a).1 ≠ (dot b).1 := by
    simpa [chosen] using box.tags_differ.ne ne
  obtain ⟨f, passes⟩ := Classical.axiomOfChoice fun free : Bool × Bool =>
    box.covered fun a => if m = a then free.1 else if n = a then free.2 else word a
  have distinct {b c} (same : (f b).at = (f c).at) : b = c := by
    have inj (a) {b c} : y a b = y a c → b = c := by
      cases b <;> cases c <;> simp [box.differ a, (box.differ a).symm]
    exact Prod.ext (inj m (by simpa [passes] using congrFun same (t m)))
      (inj n (by simpa [passes, different] using congrFun same (t n)))
  have through (b a) (fixed : ¬ a = m ∧ ¬ a = n) : (f b).Passes (dot a) := by
    simp [Curve.Passes, chosen, passes, Ne.symm fixed.1, Ne.symm fixed.2]
  have pairs (b) := Curve.pairs
    (through b i (by simp [different])) (through b j (by simp [different]))
    (through b k (by simp [different])) (through b l (by simp [different])) general
  have once {a a' b b'} (ne : a ≠ a' ∧ b ≠ b') (general : ¬ Collinear (dot a) (dot a') (dot b))
      (c d) (hc : (f c).Pairs (dot a) (dot a') (dot b) (dot b')) (hd : (f d).Pairs _ _ _ _) :
      c = d :=
    distinct (hc.unique (apart ne.1) (apart ne.2) general hd)
  have swap {p q r : I.Dot} : Collinear p q r → Collinear p r q := fun ⟨ℓ, p, q, r⟩ => ⟨ℓ, p, r, q⟩
  simp only [ThreeInLine, not_or] at general
  have withJ := once (b' := l) (by simp [different]) general.1
  have withK := once (b' := l) (by simp [different]) (mt swap general.1)
  have withL := once (b' := k) (by simp [different]) (mt swap general.2.1)
  clear once swap through distinct passes apart different general chosen
  grind -ring only [pairs (false, false), pairs (false, true), pairs (true, false),
    pairs (true, true)]

/-- Five dots above different tags, any four of which have three in line. -/
structure Crowded (dot : Fin 5 → I.Dot) : Prop where
  apart (i j : Fin 5) (ne : i ≠ j := by decide) : (dot i).1 ≠ (dot j).1
  three (i j k l m : Fin 5) (different : [i, j, k, l, m].Nodup := by decide) :
    ThreeInLine (dot i) (dot j) (dot k) (dot l)

/-- No two lines that cross at a dot have two more dots each. -/
theorem Crowded.no_cross {dot : Fin 5 → I.Dot} (crowded : Crowded dot) {ℓ m : I.Line}
    (o a b : Fin 5) (first : On (dot o) ℓ ∧ On (dot a) ℓ ∧ On (dot 3) ℓ)
    (second : On (dot o) m ∧ On (dot b) m ∧ On (dot 4) m)
    (different : [a, b, 3, 4, o].Nodup := by decide) : ℓ = m := by
  have three := crowded.three a b 3 4 o different
  simp only [List.nodup_cons, List.mem_cons, List.not_mem_nil, not_or] at different
  have unique (i j) {ℓ m} (ne : ¬ i = j) := line_unique (ℓ := ℓ) (m := m) (crowded.apart i j ne)
  obtain ⟨o_ℓ, a_ℓ, d_ℓ⟩ := first
  obtain ⟨o_m, b_m, e_m⟩ := second
  obtain ⟨n, a_n, b_n, d_n⟩ | ⟨n, a_n, b_n, e_n⟩ | ⟨n, a_n, d_n, e_n⟩ | ⟨n, b_n, d_n, e_n⟩ := three
  · obtain rfl := unique a 3 (by simp [different]) a_n d_n a_ℓ d_ℓ
    exact unique b o (by simp [different]) b_n o_ℓ b_m o_m
  · obtain rfl := unique b 4 (by simp [different]) b_n e_n b_m e_m
    exact unique a o (by simp [different]) a_ℓ o_ℓ a_n o_m
  · obtain rfl := unique a 3 (by simp [different]) a_n d_n a_ℓ d_ℓ
    exact unique 4 o (by simp [different]) e_n o_ℓ e_m o_m
  · obtain rfl := unique b 4 (by simp [different]) b_n e_n b_m e_m
    exact unique 3 o (by simp [different]) d_ℓ o_ℓ d_n o_m

/-- A fourth dot that is in line with two corners of a triangle lies on one of its sides. -/
theorem on_a_side {a b c d : I.Dot} {ab ac bc : I.Line} (apart : a.1 ≠ b.1 ∧ a.1 ≠ c.1 ∧ b.1 ≠ c.1)
    (on_ab : On a ab ∧ On b ab) (on_ac : On a ac ∧ On c ac) (on_bc : On b bc ∧ On c bc)
    (off : ¬ On c ab) (three : ThreeInLine a b c d) : ∃ ℓ, (ℓ = ab ∨ ℓ = ac ∨ ℓ = bc) ∧ On d ℓ := by
  obtain ⟨ℓ, p, q, on⟩ | ⟨ℓ, p, q, on⟩ | ⟨ℓ, p, q, on⟩ | ⟨ℓ, p, q, on⟩ := three
  · exact absurd (line_unique apart.1 p q on_ab.1 on_ab.2 ▸ on) off
  · exact ⟨ℓ, .inl (line_unique apart.1 p q on_ab.1 on_ab.2), on⟩
  · exact ⟨ℓ, .inr (.inl (line_unique apart.2.1 p q on_ac.1 on_ac.2)), on⟩
  · exact ⟨ℓ, .inr (.inr (line_unique apart.2.2 p q on_bc.1 on_bc.2)), on⟩

theorem Box.crowded {t : Fin 6 → Fin I.r} {y : Fin 6 → Bool → GF I.q} (box : Box t y)
    (word : Fin 6 → Bool) : Crowded fun i => (t i.castSucc, y i.castSucc (word i.castSucc)) where
  apart _ _ ne := box.tags_differ.ne (mt Fin.castSucc_inj.1 ne)
  three i j k l m different := box.three_in_line (fun i => (t i, y i (word i))) (fun _ => rfl)
    i.castSucc j.castSucc k.castSucc l.castSucc m.castSucc (.last 5) <| by
      have (i : Fin 5) : i.castSucc ≠ .last 5 := Fin.ne_of_lt i.castSucc_lt_last
      simpa [Fin.castSucc_inj, this, -Fin.reduceLast] using different

/-- Take a triangle on the first three tags, and a dot on the fifth, which lies on one of its sides.
Both dots on the fourth tag must lie on that same side. -/
theorem no_box_on_six {t : Fin 6 → Fin I.r} {y : Fin 6 → Bool → GF I.q} (box : Box t y) :
    False := by
  let dot (i b) : I.Dot := (t i, y i b)
  have apart (i j b c) (ne : i ≠ j) : (dot i b).1 ≠ (dot j c).1 := box.tags_differ.ne ne
  obtain ⟨ab, on_ab⟩ := line_exists (apart 0 1 false false (by decide))
  obtain ⟨c, off⟩ : ∃ c, ¬ On (dot 2 c) ab := Classical.not_forall.1 fun on =>
    box.differ 2 (same_colour (on false) (on true))
  obtain ⟨ac, on_ac⟩ := line_exists (apart 0 2 false c (by decide))
  obtain ⟨bc, on_bc⟩ := line_exists (apart 1 2 false c (by decide))
  have crowded (d) := box.crowded fun i => if i = 2 then c else if i = 3 then d else false
  have side {d} := on_a_side (d := d)
    ⟨apart 0 1 _ _ (by decide), apart 0 2 _ _ (by decide),
      apart 1 2 _ _ (by decide)⟩
    on_ab on_ac on_bc off
  obtain ⟨m, m_side, e⟩ := side ((crowded false).three 0 1 2 4 3)
  suffices on : ∀ d, On (dot 3 d) m from box.differ 3 (same_colour (on false) (on true))
  intro b
  obtain ⟨ℓ, ℓ_side, d⟩ := side ((crowded b).three 0 1 2 3 4)
  suffices ℓ = m from this ▸ d
  obtain rfl | rfl | rfl := ℓ_side <;> obtain rfl | rfl | rfl := m_side <;> try rfl
  · exact (crowded b).no_cross 0 1 2 ⟨on_ab.1, on_ab.2, d⟩ ⟨on_ac.1, on_ac.2, e⟩
  · exact (crowded b).no_cross 1 0 2 ⟨on_ab.2, on_ab.1, d⟩ ⟨on_bc.1, on_bc.2, e⟩
  · exact (crowded b).no_cross 0 2 1 ⟨on_ac.1, on_ac.2, d⟩ ⟨on_ab.1, on_ab.2, e⟩
  · exact (crowded b).no_cross 2 0 1 ⟨on_ac.2, on_ac.1, d⟩ ⟨on_bc.2, on_bc.1, e⟩
  · exact (crowded b).no_cross 1 2 0 ⟨on_bc.1, on_bc.2, d⟩ ⟨on_ab.2, on_ab.1, e⟩
  · exact (crowded b).no_cross 2 1 0 ⟨on_bc.2, on_bc.1, d⟩ ⟨on_ac.2, on_ac.1, e⟩

theorem atMost_five (I : Flower) : AtMost (partialVC (flower I)) 5 :=
  .of_none fun _ shattered => (box_of_shattered shattered).elim fun _ => no_box_on_six

end CleanData.Flower
