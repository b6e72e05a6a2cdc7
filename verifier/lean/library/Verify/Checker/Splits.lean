import Verify.Checker.Labels
/-! # From labels to splits

A table that shatters `k` points has `k` splits that carry a pseudo-cube. The splits are numbered
as the columns of the rule `branching` are, so that its orders and symmetries fit. -/
namespace Verify.Checker

/-- Each list as a set, less the earlier ones, within the rows that are `left`. -/
def carve : List (List Nat) → (left : Nat) → Split
  | [], _ => []
  | rows :: lists, left => let part := left.land (mask rows); part :: carve lists (left.xor part)

/-- Part number `y` has the rows that give the label `y`. -/
def parts (height : Nat) : Column → Split
  | .binary ones =>
    let all := 2 ^ height - 1
    let part := all.land (mask ones)
    [all.xor part, part]
  | .labelled lists => carve lists (2 ^ height - 1)

/-- The parts that are large enough for a pseudo-cube on `k` splits. -/
def heavy (k : Nat) (s : Split) : Split := s.filter (hasBits (2 ^ (k - 1)))

def pairs : List Nat → List Split
  | [] => []
  | p :: later => later.map ([p, ·]) ++ pairs later

inductive Question where
  /-- A split for each point. -/
  | points
  /-- A split for each pair of labels at a point. -/
  | pairs
  /-- A split for each label at a point: the rows that give another, and those that give it. -/
  | agreements

def Question.splitsOf (k : Nat) (s : Split) : Question → List Split
  | .points => [match heavy k s with | [_] => [] | parts => parts]
  | .pairs => Checker.pairs (heavy k s)
  | .agreements => (heavy k s).map fun p => heavy k [without (union s) p, p]

def Question.splits (question : Question) (t : Table) (k : Nat) : List Split :=
  t.columns.flatMap fun column => question.splitsOf k (parts t.height column)

def Question.bounds (t : Table) (d : Dimension) : Question → Bool
  | .points => d = .ds || viaProduct t d
  | .pairs => viaProduct t d
  | .agreements => d = .graph

theorem testBit_carve (lists : List (List Nat)) (left y h : Nat) :
    ((carve lists left).getD y 0).testBit h ↔ left.testBit h ∧ lists.findIdx? (h ∈ ·) = some y := by
  induction lists generalizing left y with
  | nil => simp [carve]
  | cons rows lists ih =>
    have := testBit_mask rows h
    cases y <;> simp only [carve, List.getD_cons_zero, List.getD_cons_succ, ih, List.findIdx?_cons]
      <;> by_cases mem : h ∈ rows <;> simp [mem, -testBit_mask] at this <;> simp [mem, this]

section
variable {t : Table} {n : Nat} {x : Fin n → Fin t.columns.length}

def splitAt (t : Table) (x : Fin t.columns.length) : Split := parts t.height t.columns[x]

def partAt (t : Table) (x : Fin t.columns.length) (y : Nat) : Nat := (splitAt t x).getD y 0

theorem testBit_partAt (h : Fin t.height) (x : Fin t.columns.length) (y : Nat) :
    (partAt t x y).testBit h ↔ t.label h x = some y := by
  unfold partAt splitAt Table.label
  cases t.columns[x] with
  | labelled lists => simp only [parts, testBit_carve]; simp [Column.label]
  | binary ones =>
    have := testBit_mask ones h
    by_cases mem : h.val ∈ ones <;> simp [mem, -testBit_mask] at this <;>
      rcases y with _ | _ | y <;> simp [parts, Column.label, mem, this]

theorem partAt_mem {h : Fin t.height} {x : Fin t.columns.length} {y : Nat}
    (gives : t.label h x = some y) : partAt t x y ∈ splitAt t x := by
  have bit := (testBit_partAt h x y).2 gives
  unfold partAt at *
  by_cases lt : y < (splitAt t x).length <;> simp_all

theorem exists_partAt {x : Fin t.columns.length} {p : Nat} (mem : p ∈ splitAt t x) :
    ∃ y, partAt t x y = p :=
  (List.mem_iff_getElem?.1 mem).imp fun y eq => by simp [partAt, eq]

/-- Some `n` of the splits carry a pseudo-cube. -/
def Solvable (height : Nat) (splits : List Split) (n : Nat) : Prop :=
  ∃ chosen, chosen ⊆ splits ∧ chosen.length = n ∧ Holds id chosen (· < height)

variable {question : Question} {k height : Nat} {split : Fin n → Split} {S : Nat → Prop}

theorem heavy_of_cube (cube : Cube split (List.finRange n) S) (le : k ≤ n) {i : Fin n} {h p : Nat}
    (hS : S h) (hp : p ∈ split i) (inside : p.testBit h) : hasBits (2 ^ (k - 1)) p := by
  obtain ⟨rows, nodup, length, all⟩ := (cube.part (List.mem_finRange i) hS hp inside).many
  refine hasBits_of_many ⟨rows, nodup, Nat.le_trans ?_ length, fun r mem => (all r mem).2⟩
  exact Nat.pow_le_pow_right (by omega) (by simp; omega)

/-- It is enough that each split has a stand-in, with those of its parts that meet the cube. -/
theorem solvable_of_cube (cube : Cube split (List.finRange n) S) (below : ∀ r, S r → r < t.height)
    (le : k ≤ n) (standIn : ∀ i, ∃ s ∈ question.splitsOf k (splitAt t (x i)),
      s ⊆ split i ∧ ∀ p ∈ split i, ∀ h, S h → p.testBit h → p ∈ s) :
    Solvable t.height (question.splits t k) k := by
  obtain ⟨π, good⟩ := Classical.axiomOfChoice standIn
  have moved := cube.map (split' := id) π id fun i _ h g hS gS =>
    have ⟨_, sub, has⟩ := good i
    ⟨fun agree p hp => agree p (sub hp),
      .imp (.imp fun p ⟨hp, bits⟩ => ⟨has p hp h hS bits.1, bits⟩)
        (.imp fun q ⟨hq, bits⟩ => ⟨has q hq g gS bits.1, bits⟩)⟩
  refine ⟨((List.finRange n).map π).take k, fun s mem => ?_, by simp [le], _,
    moved.subset (List.take_subset _ _) (moved.nodup.sublist (List.take_sublist _ _)),
    fun _ ⟨h, hS, eq⟩ => eq ▸ below h hS⟩
  obtain ⟨i, -, rfl⟩ := List.mem_map.1 (List.mem_of_mem_take mem)
  exact List.mem_flatMap.2 ⟨_, List.getElem_mem _, (good i).1⟩

theorem HasPseudoCube.solvable (has : HasPseudoCube t x) (le : k ≤ n) :
    Solvable t.height (Question.points.splits t k) k := by
  obtain ⟨S, ⟨first, firstS⟩, neighbour⟩ := has
  have apart {h g i} (hS : S h) (ne : t.label g (x i) ≠ t.label h (x i)) :
      ∃ p ∈ splitAt t (x i), p.testBit h ∧ ¬ p.testBit g := by
    obtain ⟨y, gives⟩ := Option.isSome_iff_exists.1 (neighbour h hS i).1
    exact ⟨_, partAt_mem gives, by simpa only [testBit_partAt] using ⟨gives, gives ▸ ne⟩⟩
  have cube : Cube (splitAt t <| x ·) (List.finRange n) fun r => ∃ h, S h ∧ h.val = r := by
    refine ⟨List.nodup_finRange n, ⟨_, first, firstS, rfl⟩, ?_⟩
    rintro _ ⟨h, hS, rfl⟩ i -
    obtain ⟨g, gS, near⟩ := (neighbour h hS i).2
    have ne := fun eq => (near i).1 eq rfl
    refine ⟨g, ⟨g, gS, rfl⟩, ⟨apart hS ne, apart gS (Ne.symm ne)⟩, fun j _ other p hp => ?_⟩
    obtain ⟨y, rfl⟩ := exists_partAt hp
    exact Bool.eq_iff_iff.2 (by rw [testBit_partAt, testBit_partAt, (near j).2 other])
  refine solvable_of_cube (x := x) cube (fun _ ⟨h, _, eq⟩ => eq ▸ h.isLt) le fun i => ?_
  have kept (p) (hp : p ∈ splitAt t (x i)) (h hS inside) : p ∈ heavy k (splitAt t (x i)) :=
    List.mem_filter.2 ⟨hp, heavy_of_cube cube le (h := h) hS hp inside⟩
  refine ⟨heavy k (splitAt t (x i)), ?_, List.filter_sublist.subset, kept⟩
  obtain ⟨h, hS⟩ := cube.nonempty
  obtain ⟨g, gS, ⟨⟨p, hp, hIn, gOut⟩, q, hq, gIn, -⟩, -⟩ := cube.neighbour h hS i (by simp)
  have := two_le_length (kept p hp h hS hIn) (kept q hq g gS gIn) fun eq => gOut (eq ▸ gIn)
  rw [Question.splitsOf]; split <;> simp_all

/-- A row for each choice of sides is a pseudo-cube, and all the sides are heavy. -/
theorem solvable_of_sides (side : Fin n → Bool → Nat) (le : k ≤ n)
    (every : ∀ word : Fin n → Bool, ∃ h : Fin t.height, ∀ i b, (side i b).testBit h ↔ word i = b)
    (listed : ∀ i, (∀ b, hasBits (2 ^ (k - 1)) (side i b)) →
      ∃ s ∈ question.splitsOf k (splitAt t (x i)), s.Perm [side i false, side i true]) :
    Solvable t.height (question.splits t k) k := by
  let S (r : Nat) := r < t.height ∧ ∃ word : Fin n → Bool, ∀ i b, (side i b).testBit r ↔ word i = b
  have cube : Cube (fun i => [side i false, side i true]) (List.finRange n) S := by
    refine ⟨List.nodup_finRange n, (every fun _ => false).elim fun h on => ⟨h, h.isLt, _, on⟩, ?_⟩
    rintro h ⟨-, word, hOn⟩ i -
    obtain ⟨g, gOn⟩ := every fun j => if j = i then !word j else word j
    refine ⟨g, ⟨g.isLt, _, gOn⟩, ?_, fun j _ ne => ?_⟩
    · simp only [Differ, List.mem_cons, List.not_mem_nil, or_false, exists_eq_or_imp,
        exists_eq_left, hOn, gOn]
      cases word i <;> simp
    · have same (b) : (side j b).testBit h = (side j b).testBit g :=
        Bool.eq_iff_iff.2 (by rw [hOn, gOn, if_neg ne])
      simp [Agree, same]
  refine solvable_of_cube (x := x) cube (fun _ => And.left) le fun i => ?_
  obtain ⟨s, mem, perm⟩ := listed i fun b => (every fun _ => b).elim fun h on =>
    heavy_of_cube cube le (i := i) ⟨h.isLt, _, on⟩ (by cases b <;> simp) ((on i b).2 rfl)
  exact ⟨s, mem, perm.subset, fun p hp _ _ _ => perm.mem_iff.2 hp⟩

theorem mem_pairs {list : List Nat} {p q : Nat} (hp : p ∈ list) (hq : q ∈ list) (ne : p ≠ q) :
    [p, q] ∈ pairs list ∨ [q, p] ∈ pairs list := by
  induction list <;> grind [pairs]

theorem HasProduct.solvable (has : HasProduct t x) (le : k ≤ n) :
    Solvable t.height (Question.pairs.splits t k) k := by
  obtain ⟨pair, ne, every⟩ := has
  refine solvable_of_sides (x := x) (fun i b => partAt t (x i) (pair i b)) le
    (fun word => (every word).imp fun h gives i b => ?_) fun i large => ?_
  · have := ne i
    rw [testBit_partAt, gives]
    cases word i <;> cases b <;> simp <;> omega
  have mem (b) : partAt t (x i) (pair i b) ∈ heavy k (splitAt t (x i)) :=
    (every fun _ => b).elim fun h gives => List.mem_filter.2 ⟨partAt_mem (gives i), large b⟩
  obtain ⟨h, gives⟩ := every fun _ => false
  obtain listed | listed := mem_pairs (mem false) (mem true) fun eq => ne i <| Option.some.inj <|
    (gives i).symm.trans <| (testBit_partAt ..).1 (eq ▸ (testBit_partAt ..).2 (gives i))
  · exact ⟨_, listed, .refl _⟩
  · exact ⟨_, listed, .swap ..⟩

theorem solvable_of_graph (shattered : t.shatters .graph n x) (le : k ≤ n) :
    Solvable t.height (Question.agreements.splits t k) k := by
  obtain ⟨f, every⟩ := shattered
  obtain ⟨base, same⟩ := every fun _ => true
  obtain ⟨y, gives⟩ := Classical.axiomOfChoice fun i => Option.isSome_iff_exists.1 (base.property i)
  let agreeing (i) := partAt t (x i) (y i)
  refine solvable_of_sides (x := x)
    (fun i b => bif b then agreeing i else without (union (splitAt t (x i))) (agreeing i)) le
    (fun word => (every word).elim fun h agrees => ⟨h, fun i b => ?_⟩) fun i large =>
    ⟨_, List.mem_map.2 ⟨_, List.mem_filter.2 ⟨partAt_mem (gives i), large true⟩, rfl⟩,
      .of_eq (List.filter_eq_self.2 (by simpa using large))⟩
  have inside : (agreeing i).testBit h.val = word i := by
    rw [Bool.eq_iff_iff, testBit_partAt, ← agrees i, ← (same i).2 rfl, ← gives i]
  obtain ⟨label, defined⟩ := Option.isSome_iff_exists.1 (h.property i)
  have := (testBit_union _ _).2 ⟨_, partAt_mem defined, (testBit_partAt ..).2 defined⟩
  cases b <;> simp [inside, this]

theorem solvable_of_shatters {d : Dimension} (bounds : question.bounds t d)
    (shattered : t.shatters d n x) (le : k ≤ n) : Solvable t.height (question.splits t k) k := by
  cases question with
  | pairs => exact (hasProduct bounds shattered).solvable le
  | agreements => exact solvable_of_graph (of_decide_eq_true bounds ▸ shattered) le
  | points =>
    obtain ds | via := Bool.or_eq_true_iff.1 bounds
    · exact (hasPseudoCube_of_ds (of_decide_eq_true ds ▸ shattered)).solvable le
    · exact (hasProduct via shattered).hasPseudoCube.solvable le

end
end Verify.Checker
