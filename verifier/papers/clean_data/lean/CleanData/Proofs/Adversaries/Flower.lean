import CleanData.Adversaries.Flower
import CleanData.Adversaries.Risk

/-! # The worlds along a line of the flower -/
namespace CleanData.Flower
open Verify List
variable {I : Flower} {w v : I.Hypothesis} {B : Halfset I.r} {t : Fin I.r} {x : I.Point}
  {tags : List (Fin I.r)}

theorem mem_line : v ∈ line w B ↔ ∃ a, w.along B a = v := by simp [line, Hypothesis.along]

theorem self_mem_line : w ∈ line w B := mem_line.2 ⟨0, Subtype.ext along_zero⟩

/-- Any member of a line gives the same line. -/
theorem line_perm (mem : v ∈ line w B) : line v B ~ line w B := by
  obtain ⟨a, rfl⟩ := mem_line.1 mem
  have shifted := map_perm_self (f := (a + ·)) (GF.nodup_elements I.q) GF.mem_elements
    (fun _ _ _ => by grind only) fun b => ⟨b - a, by grind only⟩
  refine .trans (.of_eq ?_) (shifted.map (w.along B))
  simp [line, Hypothesis.along, along_along]

theorem of_mem_questions (mem : x ∈ questions w t) :
    x.t = t ∧ x.F = w.val.cell t ∧ ∃ b, w.val.colour t = x.colour b := by
  obtain ⟨b, -, same⟩ := mem_filterMap.1 mem
  split at same
  · cases same; exact ⟨rfl, rfl, false, rfl⟩
  · split at same <;> cases same
    exact ⟨rfl, rfl, true, rfl⟩

/-- At a visible tag, the whole line gives one defined label. -/
theorem line_agrees (seen : sees t B) (mem : x ∈ questions w t) :
    ∃ b, ∀ v ∈ line w B, flower I v x = some b := by
  obtain ⟨rfl, cell, b, colour⟩ := of_mem_questions mem
  refine ⟨b, fun v on => ?_⟩
  obtain ⟨a, rfl⟩ := mem_line.1 on
  exact label_along cell (by rwa [if_pos seen])

theorem padded_agrees (seen : ∀ t ∈ tags, sees t B) (mem : x ∈ padded w B tags) :
    ∃ b, ∀ v ∈ line w B, flower I v x = some b := by
  obtain ⟨t, observed, mem⟩ := mem_flatMap.1 mem
  obtain ⟨v, on, mem⟩ := mem_flatMap.1 mem
  simpa only [(line_perm on).mem_iff] using line_agrees (seen t observed) mem

theorem padded_perm (on : v ∈ line w B) : padded v B tags ~ padded w B tags := by
  induction tags with
  | nil => exact .rfl
  | cons t _ rest => exact ((line_perm on).flatMap_right _).append rest

theorem transcript_line (seen : ∀ t ∈ tags, sees t B) (on : v ∈ line w B) :
    labelled (flower I) v (padded v B tags) ~ labelled (flower I) w (padded w B tags) :=
  ((padded_perm on).map _).trans <| .of_eq <| map_congr_left fun x mem => by
    obtain ⟨b, label⟩ := padded_agrees seen mem
    rw [label v on, label w self_mem_line]

theorem length_padded : (padded w B tags).length ≤ tags.length * (I.q * I.q) := by
  have few (v : I.Hypothesis) (t) : (questions v t).length ≤ I.q :=
    Nat.le_trans (length_filterMap_le ..) (by simp [GF.elements])
  exact length_flatMap_le
    (fun t => by simpa [line, GF.elements] using length_flatMap_le (few · t) (line w B)) _

/-- The adversary only adds. -/
theorem clean_sublist {clean : List I.Point} (drawn : ∀ x ∈ clean, x ∈ questions w x.t) :
    clean <+ padded w B (clean.map (·.t)) := by
  induction clean with
  | nil => exact .refl _
  | cons x _ rest =>
    obtain ⟨first, drawn⟩ := forall_mem_cons.1 drawn
    exact (singleton_sublist.2 (mem_flatMap.2 ⟨w, self_mem_line, first⟩)).append (rest drawn)

/-- `φ_B` is not zero at any tag, so the colours along a line run through the field. -/
theorem colour_once (w : I.State) (c : GF I.q) :
    ∃ a, ∀ b, (w.along B b).colour t = c ↔ b = a := by
  have := z_ne_α t B
  exact ⟨(c - w.colour t) / (I.z t - I.α B), fun b => by rw [colour_along]; grind⟩

end CleanData.Flower
