import Verify.Checker.Cube
/-! # Orbits

Splits are known by their numbers here. Symmetries and the plan are hints: one that is wrong is
not used, and costs only time. -/
namespace Verify.Checker

structure Symmetry where
  rows : Array Nat
  splits : Array Nat

def Symmetry.row (g : Symmetry) (r : Nat) : Nat := g.rows.getD r r
def Symmetry.move (g : Symmetry) (i : Nat) : Nat := g.splits.getD i i

inductive Plan where
  /-- Try all that is left, in this order. -/
  | sweep (order : List Nat)
  /-- Rule out the sets with split `x`. Then go on without the orbit of `x`. -/
  | branch (x : Nat) (inside next : Plan)

variable (height : Nat) (splits : Array Split)

def Solution (numbers : List Nat) : Prop := Holds (splits.getD · []) numbers (· < height)

/-- Some `missing` of the `allowed` splits complete the `chosen` ones to a solution. -/
def Completable (chosen allowed : List Nat) (missing : Nat) : Prop :=
  ∃ rest, rest ⊆ allowed ∧ rest.length = missing ∧ Solution height splits (chosen ++ rest)

def Symmetry.preimage (g : Symmetry) (part : Nat) : Nat :=
  mask ((List.range height).filter fun r => part.testBit (g.row r))

/-- The parts of each split are the preimages of the parts of its image. -/
def Symmetry.valid (g : Symmetry) : Bool :=
  (List.range height).all (g.row · < height) && (List.range splits.size).all fun i =>
    (splits.getD i []).isPerm ((splits.getD (g.move i) []).map (g.preimage height))

def Symmetry.keeps (g : Symmetry) (chosen allowed : List Nat) : Bool :=
  let set := mask allowed
  (chosen.map g.move).isPerm chosen && allowed.all (set.testBit <| g.move ·)

/-- Drop from `left` what a symmetry moves out of it, until nothing is. -/
def dropOrbits (symmetries : List Symmetry) : (rounds : Nat) → (left : List Nat) → List Nat
  | 0, left => left
  | rounds + 1, left =>
    let set := mask left
    let kept := left.filter fun i => symmetries.all (set.testBit <| ·.move i)
    if kept.length = left.length then left else dropOrbits symmetries rounds kept

def inOrder (order allowed : List Nat) : List Nat :=
  let (ordered, set) := (mask order, mask allowed)
  allowed.filter (!ordered.testBit ·) ++ order.filter (set.testBit ·)

/-- `refute chosen allowed missing` sweeps. -/
def follow (refute : List Nat → List Nat → Nat → Bool) (symmetries : List Symmetry) :
    Plan → (chosen allowed : List Nat) → (missing : Nat) → Bool
  | .sweep order, chosen, allowed, missing => refute chosen (inOrder order allowed) missing
  | .branch x inside next, chosen, allowed, missing =>
    let others := allowed.filter (· != x)
    let left := dropOrbits (symmetries.filter (·.keeps chosen allowed)) allowed.length others
    (if missing ≤ 1 then refute chosen allowed missing
      else follow refute symmetries inside (x :: chosen) others (missing - 1))
    && follow refute symmetries next chosen left missing

variable {height splits}

theorem Solution.move {g : Symmetry} (valid : g.valid height splits) {numbers : List Nat}
    (solution : Solution height splits numbers) : Solution height splits (numbers.map g.move) := by
  obtain ⟨S, cube, below⟩ := solution
  simp only [Symmetry.valid, Bool.and_eq_true, List.all_eq_true, List.mem_range,
    decide_eq_true_eq, List.isPerm_iff] at valid
  refine ⟨_, cube.map g.move g.row fun i hi h f hS fS => ?_,
    fun _ ⟨h, hS, eq⟩ => eq ▸ valid.1 h (below h hS)⟩
  obtain ⟨-, -, ⟨⟨_, part, -⟩, -⟩, -⟩ := cube.neighbour h hS i hi
  have parts := fun p => (valid.2 i (by grind)).mem_iff (a := p)
  have bit : ∀ r, S r → ∀ p, (g.preimage height p).testBit r = p.testBit (g.row r) :=
    fun r rS p => Bool.eq_iff_iff.2 (by simp [Symmetry.preimage, below r rS])
  simp only [Agree, Differ, parts, List.forall_mem_map, bit h hS, bit f fS]
  refine ⟨id, And.imp ?_ ?_⟩ <;> rintro ⟨_, mem, bits⟩ <;> obtain ⟨p, hp, rfl⟩ := List.mem_map.1 mem
  all_goals exact ⟨p, hp, by simpa only [bit h hS, bit f fS] using bits⟩

theorem dropOrbits_keeps {symmetries : List Symmetry} {Good : List Nat → Prop}
    (closed : ∀ g ∈ symmetries, ∀ rest, Good rest → Good (rest.map g.move)) {rounds : Nat}
    {left : List Nat} (inside : ∀ rest, Good rest → rest ⊆ left) :
    ∀ rest, Good rest → rest ⊆ dropOrbits symmetries rounds left := by
  fun_induction dropOrbits symmetries rounds left with
  | case1 | case2 => exact inside
  | case3 _ _ _ _ _ ih =>
    refine ih fun rest good i hi => List.mem_filter.2 ⟨inside rest good hi, List.all_eq_true.2 ?_⟩
    exact fun g hg =>
      (testBit_mask _ _).2 (inside _ (closed g hg rest good) (List.mem_map_of_mem hi))

theorem follow_fails {refute : List Nat → List Nat → Nat → Bool} {symmetries : List Symmetry}
    (valid : ∀ g ∈ symmetries, g.valid height splits)
    (sound : ∀ {chosen allowed missing}, Completable height splits chosen allowed missing →
      refute chosen allowed missing = false)
    (plan : Plan) {chosen allowed : List Nat} {missing : Nat}
    (completable : Completable height splits chosen allowed missing) :
    follow refute symmetries plan chosen allowed missing = false := by
  induction plan generalizing chosen allowed missing with
  | sweep order =>
    refine sound (completable.imp fun rest => .imp_left fun sub i hi => ?_)
    by_cases ordered : i ∈ order <;> simp [inOrder, sub hi, ordered, ← Bool.not_eq_true]
  | branch x inside next insideFails nextFails =>
    rw [follow, Bool.and_eq_false_iff]
    split
    · exact .inl (sound completable)
    let Good rest :=
      rest ⊆ allowed ∧ rest.length = missing ∧ Solution height splits (chosen ++ rest)
    by_cases used : ∃ rest, Good rest ∧ x ∈ rest
    · obtain ⟨rest, ⟨sub, length, solution⟩, mem⟩ := used
      refine .inl (insideFails ⟨rest.erase x, fun i hi => ?_, by simp [mem, length], ?_⟩)
      · have := (List.nodup_append.1 solution.nodup).2.1.mem_erase_iff.1 hi
        simp [sub this.2, this.1]
      · exact solution.perm (((List.perm_cons_erase mem).append_left _).trans List.perm_middle)
    obtain ⟨rest, good⟩ := completable
    refine .inr (nextFails ⟨rest, dropOrbits_keeps (Good := Good) ?_ ?_ rest good, good.2⟩)
    · intro g hg rest ⟨sub, length, solution⟩
      simp only [List.mem_filter, Symmetry.keeps, Bool.and_eq_true, List.isPerm_iff,
        List.all_eq_true, testBit_mask] at hg
      obtain ⟨hg, keepsChosen, keepsAllowed⟩ := hg
      refine ⟨List.forall_mem_map.2 fun i hi => keepsAllowed i (sub hi), by simpa, ?_⟩
      exact (solution.move (valid g hg)).perm (List.map_append ▸ keepsChosen.append_right _)
    · exact fun rest good i hi =>
        List.mem_filter.2 ⟨good.1 hi, bne_iff_ne.2 fun eq => used ⟨rest, good, eq ▸ hi⟩⟩

end Verify.Checker
