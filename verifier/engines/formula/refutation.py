"""From z3's refutation of a question to a proof by the rule `arithmetic`."""

from collections.abc import Callable, Sequence
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

from verifier.core.lrat import unpack
from verifier.engines.formula.farkas import Elimination
from verifier.engines.formula.log import conflicts
from verifier.engines.formula.smt import Script, Solution
from verifier.engines.formula.solver import GaveUp
from verifier.engines.sat.solving import solve
from verifier.formula.arithmetic import Arithmetic
from verifier.formula.circuit import FALSE, TRUE
from verifier.formula.conflicts import Conflict, clauses_with, name_of
from verifier.formula.question import Question
from verifier_encodings.cnf import CNF


def refute(ask: Callable[[], Question], effort: int) -> Arithmetic | Solution:
    """Or else a solution, where each product of unknowns counts as an unknown of its own."""
    draft = ask()  # its circuit also takes the inequalities that z3 makes up
    script, scratch = Script(draft.circuit, draft.demands, relaxed=True), draft.circuit
    with TemporaryDirectory() as folder:
        log = Path(folder, "log")
        if (solution := script.solve(effort, log)) is not None:
            return solution
        with log.open() as lines:
            claimed = dict.fromkeys(conflicts(lines, script))
    elimination = Elimination(scratch)
    found = (elimination.justify(each - {TRUE}) for each in claimed if FALSE not in each)
    justified = list(dict.fromkeys(chain.from_iterable(found)))
    question = ask()
    used = _used(clauses_with(question, []), justified)

    own = sorted({abs(literal) for c in used for literal, _ in c} - question.circuit.gates.keys())
    polynomials = [scratch.inequality(gate)[0] for gate in own]
    splits = [
        {name_of(m): int(c) for m, c in p.scaled(p.constant.denominator)} for p in polynomials
    ]
    cnf = clauses_with(question, splits)
    renamed: dict[int, int] = {}
    for gate, p in zip(own, polynomials, strict=True):
        renamed |= {gate: (new := question.circuit.nonnegative(p)), -gate: -new}
    kept: list[Conflict] = [
        [(renamed.get(literal, literal), n) for literal, n in conflict] for conflict in used
    ]
    return Arithmetic(kept, _proof(cnf, kept), tuple(splits))


def _proof(cnf: CNF, conflicts: Sequence[Conflict]) -> str:
    for conflict in conflicts:
        cnf.add(*(-literal for literal, _ in conflict))
    if not isinstance(packed := solve(cnf), str):
        raise GaveUp  # z3 took an integer step that was not justified
    return packed


def _used(cnf: CNF, conflicts: Sequence[Conflict]) -> list[Conflict]:
    """Those that a SAT proof rests on."""
    first = len(cnf.clauses) + 1
    conflicts = [c for c in conflicts if len({abs(literal) for literal, _ in c}) == len(c)]
    lemmas = (line.split(b" 0 ")[-1] for line in unpack(_proof(cnf, conflicts)) if b"d" not in line)
    hints = {int(hint) for lemma in lemmas for hint in lemma.split()}
    return [conflict for number, conflict in enumerate(conflicts, first) if number in hints]
