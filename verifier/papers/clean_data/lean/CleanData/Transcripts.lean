import CleanData.Classes.Kn
import CleanData.Proofs.Adversaries.Candidates
import CleanData.Proofs.Adversaries.Flower
import CleanData.Proofs.Adversaries.Portal
import CleanData.Proofs.Adversaries.Union

/-! # The paper's adversaries, for every sample size

They are defined in `Adversaries/`. `a ~ b` says that two lists are the same multiset. Each world
labels its own transcript, so one that two worlds share is correctly labelled by both. -/
namespace CleanData
open Verify List

/-! ## Masked tables -/
section
open Masked
variable {n r : Nat}

/-- The twin is another target, with the same transcript. The adversary adds `n` points. -/
theorem masked_transcript (k : Table (2 * n)) (tags : List (Fin (2 * n))) (size : tags.length = n) :
    let added k := adversary k (tags.map (row k))
    let seen k := labelled (masked (2 * n)) k (tags.map (row k) ++ added k)
    twin k tags ≠ k ∧ seen k ~ seen (twin k tags) ∧ (added k).length = n :=
  have few : tags.length ≤ 2 * n / 2 := by omega
  ⟨(twin_eq_flip few).elim fun _ flips => flips.2 k ▸ flip_ne, Masked.transcript_twin few,
    by simpa [adversary]⟩

/-- Against the paper's adversary, every learner has risk at least 1/4 on some target. A randomized
learner is a uniform draw from the list; a deterministic one is a list of one. -/
theorem masked_risk (positive : 1 ≤ n)
    (learners : List (Learner (MaskedTable (2 * n)) (Table (2 * n)))) (nonempty : learners ≠ []) :
    ∃ k, 1 / 4 ≤ mean learners (risk (masked (2 * n)) k (rows k) n (adversary k)) :=
  quarter positive learners nonempty

/-- The paper's one countable class, of all even scales. -/
abbrev allMasked := namedUnion fun i : Nat => masked (2 * (i + 1))

/-- It has DS dimension 2, yet at no sample size does any learner's risk fall below 1/4, against an
adversary that adds no more points than it sees. -/
theorem masked_theorem : Exactly (ds allMasked) 2 ∧ ∀ n, 1 ≤ n → ∀ learners, learners ≠ [] →
    ∃ target support adversary, (∀ clean, (adversary clean).length ≤ clean.length) ∧
      1 / 4 ≤ mean learners (risk allMasked target support n adversary) :=
  ⟨ds_union (by decide) fun _ => Masked.dimension (by omega), quarter_on_union⟩

/-- Of the at most `N²` candidates from `N` examples, one fits them all. -/
theorem masked_consistent_candidate (k : Table r) (points : List (MaskedTable r))
    (nonempty : points ≠ []) :
    let options := candidates (points.map (masked r k))
    options.length ≤ points.length ^ 2 ∧
      ∃ h ∈ options, Consistent (masked r) h (labelled (masked r) k points) :=
  ⟨by simpa using length_candidates (points.map (masked r k)), consistent_candidate k nonempty⟩

end

/-! ## Portals -/
section
open Portals
variable {K : Type} [Lean.Grind.Field K] [DecidableEq K] {d : Nat}

/-- The graph is regular and properly coloured: a vertex has exactly one edge of each colour. -/
theorem portal_colouring (v : PlaneVertex K) (c : K) (e : Portal (plane K)) :
    e = spoke v c ↔ (e.val.1 = v ∨ e.val.2 = v) ∧ colour e = c :=
  eq_spoke e

/-- Let the target `u` be `v`, moved across the omitted edge in any of the copies. The two have the
same transcript, and the adversary adds at most one point for each observed portal. -/
theorem portal_transcript (v u : Fin d → PlaneVertex K) (observed : List (Fin d × K))
    (omitted : Fin d → Option K) (absent : ∀ copy o, omitted copy = some o → (copy, o) ∉ observed)
    (twin : ∀ copy, u copy = v copy ∨ ∃ o, omitted copy = some o ∧ u copy = across (v copy) o) :
    let seen v :=
      labelled (product d (portal (plane K))) v (star v observed ++ mirror v omitted observed)
    seen v ~ seen u ∧ (mirror v omitted observed).length ≤ observed.length :=
  ⟨Portals.transcript_twin absent twin, length_filterMap_le ..⟩

/-- The two ends of the omitted portal disagree there. -/
theorem portal_omitted (v : PlaneVertex K) (o : K) :
    portal (plane K) (across v o) (spoke v o) ≠ portal (plane K) v (spoke v o) :=
  differ_at_omitted

end

/-! ## The flower -/
section
open Flower
variable {F : Flower}

/-- Some halfset avoids the tags of any clean sample of size `r / 2`. -/
theorem unobserved_halfset {r : Nat} (tags : List (Fin r)) (size : tags.length ≤ r / 2) :
    ∃ B : Halfset r, ∀ t ∈ tags, sees t B :=
  exists_unobserved tags size

/-- For any such halfset, the padded sample holds the clean one, is at most `q²` times as long, has
no undefined point, and gives the same transcript for all targets on the line. -/
theorem flower_transcript (w : F.Hypothesis) (B : Halfset F.r) (clean : List F.Point)
    (drawn : ∀ x ∈ clean, x ∈ questions w x.t) (avoids : ∀ t ∈ clean.map (·.t), sees t B) :
    let points v := padded v B (clean.map (·.t))
    clean.Sublist (points w) ∧ (points w).length ≤ clean.length * (F.q * F.q) ∧
      (∀ x ∈ points w, flower F w x ≠ none) ∧
      ∀ v ∈ line w B, labelled (flower F) v (points v) ~ labelled (flower F) w (points w) :=
  ⟨clean_sublist drawn, by simpa using length_padded (w := w) (B := B) (tags := clean.map (·.t)),
    fun _ mem => (padded_agrees avoids mem).elim fun _ label => by simp [label w self_mem_line],
    fun _ => transcript_line avoids⟩

/-- At a hidden tag the targets on a line share their cell, and have each colour exactly once. -/
theorem flower_hidden_tag (w : F.State) (B : Halfset F.r) (t : Fin F.r)
    (hidden : sees t B = false) :
    (∀ a, (w.along B a).cell t = w.cell t) ∧ ∀ c, ∃ a, ∀ b, (w.along B b).colour t = c ↔ b = a :=
  ⟨fun _ => cell_along_hidden hidden, colour_once w⟩

end

/-! ## The complete graph -/

/-- If no clean edge touches the ends of `added`, then it leaves exactly their two hypotheses. -/
theorem kn_version_space {N : Nat} (added : Edge N) (clean : List (Edge N))
    (isolated : ∀ e ∈ clean, kn N added.val.1 e = false ∧ kn N added.val.2 e = false)
    (h : Option (Fin N)) :
    Consistent (kn N) h ((added, true) :: clean.map (·, false)) ↔
      h = added.val.1 ∨ h = added.val.2 := by
  simp only [Consistent, forall_mem_cons, forall_mem_map]
  grind [kn]

end CleanData
