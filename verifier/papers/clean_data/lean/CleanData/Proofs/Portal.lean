import CleanData.Classes.Portal
import Verify.Theory.Unions

namespace CleanData.Portals
open Verify Lean.Grind
variable {V K : Type} [DecidableEq V] {G : Graph V} [Field K] [DecidableEq K]

/-- `v` lies in the public set of `u`, at the edge between `u` and `w`. -/
def Beside (G : Graph V) (v u w : V) : Prop := v = u ∨ (G.Adjacent v u ∧ v ≠ w)

theorem beside_of_zero {v : V} {e : Portal G} (label : portal G v e = .zero) :
    Beside G v e.val.1 e.val.2 := by grind [portal, Beside]

theorem beside_of_one {v : V} {e : Portal G} (label : portal G v e = .one) :
    Beside G v e.val.2 e.val.1 := by grind [portal, Beside]

/-- Only public labels are shared, so a pseudo-cube on two portals shows all four pairs of them. -/
theorem four_pairs {x : Fin 2 → Portal G} (cube : ds (portal G) 2 x) (p q : PortalLabel V)
    (hp : p = .zero ∨ p = .one) (hq : q = .zero ∨ q = .one) :
    ∃ v, portal G v (x 0) = p ∧ portal G v (x 1) = q := by
  obtain ⟨cube, nonempty, neighbour⟩ := cube
  have isPublic (v) (mem : v ∈ cube) (i) : portal G v (x i) = .zero ∨ portal G v (x i) = .one := by
    obtain ⟨other, ne, same⟩ := shares_label (Nat.le_refl 2) (neighbour v mem) i
    clear neighbour
    grind [portal]
  obtain ⟨a, ha⟩ := List.exists_mem_of_ne_nil cube nonempty
  obtain ⟨b, hb, ab⟩ := neighbour a ha 0
  obtain ⟨c, hc, ac⟩ := neighbour a ha 1
  obtain ⟨d, hd, bd⟩ := neighbour b hb 1
  simp only [Fin.forall_fin_two] at ab ac bd isPublic
  have := isPublic a ha; have := isPublic b hb; have := isPublic c hc; have := isPublic d hd
  clear neighbour isPublic
  grind

section Intersections
omit [DecidableEq V]
variable {left : V → Bool} (sides : ∀ a b, G.Adjacent a b → left a = !left b) {u w u' w' v : V}
include sides

/-- A vertex beside two ends on opposite sides is one of them. -/
theorem adjacent_of_beside (apart : left u = !left u') (h : Beside G v u w ∧ Beside G v u' w') :
    G.Adjacent u u' ∧ (u ≠ w' ∨ u' ≠ w) := by
  have := sides v u; have := sides v u'
  clear sides
  grind [Beside]

/-- A vertex beside the far ends of two edges at `u` would close a cycle. -/
theorem same_of_beside (free : G.C4Free) (edge : G.Adjacent u w) (edge' : G.Adjacent u w')
    (h : Beside G v w u ∧ Beside G v w' u) : w = w' := by
  have := sides u w edge; have := sides u w' edge'; have := sides v w; have := sides v w'
  have := free u w v w'
  clear sides free
  grind [Beside]

/-- Two of the intersections close the walk `u w u' w'`. So the edges meet, and a third one gives a
cycle. -/
theorem no_four_intersections (free : G.C4Free) {p q r s : V}
    (edge : G.Adjacent u w) (edge' : G.Adjacent u' w') (aligned : left u = left u')
    (hp : Beside G p u w ∧ Beside G p u' w') (hq : Beside G q u w ∧ Beside G q w' u')
    (hr : Beside G r w u ∧ Beside G r u' w') (hs : Beside G s w u ∧ Beside G s w' u') : False := by
  obtain ⟨uw', differ⟩ := adjacent_of_beside sides (aligned ▸ sides u' w' edge') hq
  obtain ⟨wu', -⟩ := adjacent_of_beside sides (aligned ▸ sides w u edge.symm) hr
  obtain rfl | rfl := free u w u' w' edge wu' edge' uw'.symm
  · simp [same_of_beside sides free edge edge' hs] at differ
  · simp [same_of_beside sides free edge.symm edge'.symm hp] at differ

end Intersections

theorem atMost (bipartite : G.Bipartite) (free : G.C4Free) : AtMost (ds (portal G)) 1 :=
  .of_none fun x cube => by
    obtain ⟨left, crosses⟩ := bipartite
    have sides (a b) : G.Adjacent a b → left a = !left b := fun edge =>
      Bool.eq_not.2 (edge.elim (crosses a b) fun edge => (crosses b a edge).symm)
    obtain ⟨p, hp⟩ := four_pairs cube .zero .zero (by simp) (by simp)
    obtain ⟨q, hq⟩ := four_pairs cube .zero .one (by simp) (by simp)
    obtain ⟨r, hr⟩ := four_pairs cube .one .zero (by simp) (by simp)
    obtain ⟨s, hs⟩ := four_pairs cube .one .one (by simp) (by simp)
    replace hp := hp.imp beside_of_zero beside_of_zero
    replace hq := hq.imp beside_of_zero beside_of_one
    replace hr := hr.imp beside_of_one beside_of_zero
    replace hs := hs.imp beside_of_one beside_of_one
    by_cases aligned : left (x 0).val.1 = left (x 1).val.1
    · exact no_four_intersections sides free (.inl (x 0).2) (.inl (x 1).2) aligned hp hq hr hs
    · refine no_four_intersections sides free (.inl (x 0).2) (.inr (x 1).2) ?_ hq hp hs hr
      rwa [sides _ _ (.inr (x 1).2), Bool.eq_not]

theorem dimension (bipartite : G.Bipartite) (free : G.C4Free) (e : Portal G) :
    Exactly (ds (portal G)) 1 := by
  refine ⟨ds_atLeast_one (g := e.val.1) (h := e.val.2) (x := e) ?_, atMost bipartite free⟩
  obtain ⟨left, crosses⟩ := bipartite
  have : e.val.2 ≠ e.val.1 := fun loop => crosses _ _ e.2 (loop ▸ rfl)
  simp [portal, this]

theorem plane_bipartite : (plane K).Bipartite :=
  ⟨(· matches .point ..), by rintro (_ | _) (_ | _) <;> simp [plane]⟩

/-- Two points lie on at most one line. -/
theorem plane_c4Free : (plane K).C4Free := by
  rintro (_ | _) (_ | _) (_ | _) (_ | _) <;> simp [Graph.Adjacent, plane] <;> grind

theorem plane_dimension : Exactly (ds (portal (plane K))) 1 :=
  dimension plane_bipartite plane_c4Free ⟨(.point 0 0, .line 0 0), by grind [plane]⟩

end CleanData.Portals
