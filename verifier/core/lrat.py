"""A checker of LRAT refutations whose every step follows by unit propagation.

A line `id literals 0 hints 0` adds a lemma, and `id d ids 0` deletes clauses. The formula's
clauses have the ids 1, 2, …, and the lemmas go on from there.
"""

import lzma
import re
from array import array
from base64 import b64decode
from collections.abc import Iterator, MutableSequence, Sequence
from io import BytesIO
from itertools import accumulate, chain

from verifier.errors import Rejected, TooLarge, require
from verifier.runtime.deadline import checkpoint
from verifier.runtime.kernels import Kernel
from verifier_encodings.cnf import CNF

MAX_LINE_BYTES = 1 << 24
MAX_EXPANSION = 1000  # far more than real proofs do
MAX_STORED = 250_000_000  # literals and lemmas

_NUMBER = rb"[1-9][0-9]{0,8}+ "
_LEMMA = re.compile(rb"(%s)((?:-?%s)*+)0 " % (_NUMBER, _NUMBER))  # up to its hints
_DELETION = re.compile(rb"%sd ((?:%s)*+)0\n" % (_NUMBER, _NUMBER))
_SPACE, _ZERO, _NINE = b" 09"


def unpack(packed: str) -> Iterator[bytes]:
    """The lines of a proof that is stored as xz in base64, one at a time."""
    allowance = MAX_EXPANSION * len(packed)
    try:
        with lzma.open(BytesIO(b64decode(packed, validate=True)), format=lzma.FORMAT_XZ) as text:
            while allowance >= 0 and (line := text.readline(MAX_LINE_BYTES)):
                allowance -= len(line)
                yield line
    except (ValueError, EOFError, lzma.LZMAError) as error:
        raise Rejected(f"the SAT proof is truncated or damaged: {error}") from None
    require(allowance >= 0, f"the SAT proof expands more than {MAX_EXPANSION}-fold")


def check(cnf: CNF, packed: str) -> int:
    """The number of lemmas. Raises `Rejected` unless the last line derives the empty clause."""
    literals = array("i", chain.from_iterable(cnf.clauses))
    starts = array("i", accumulate(map(len, [(), *cnf.clauses]), initial=0))  # by id
    alive = bytearray([False] + [True] * len(cnf.clauses))
    variables = max(map(abs, literals), default=0)
    false_in = array("i", [0]) * (2 * variables + 1)  # by literal: the last lemma to falsify it
    follows, refuted = _follows.for_work(len(packed)), False
    for line in unpack(packed):
        checkpoint()
        require(not refuted, "the SAT proof goes on after the empty clause")
        if (step := _LEMMA.match(line)) and line.endswith(b" 0\n"):
            lemma, clause = len(alive), list(map(int, step[2].split()))
            if int(step[1]) != lemma:
                raise Rejected(f"lemma {lemma} of the SAT proof has the id {int(step[1])}")
            require(max(map(abs, clause), default=0) <= variables, "a lemma has a foreign variable")
            literals.extend(clause)
            starts.append(len(literals))
            if len(literals) + lemma > MAX_STORED:
                raise TooLarge(f"a SAT proof has at most {MAX_STORED:,} literals and lemmas")
            if not follows(line[step.end() : -2], literals, starts, alive, false_in):
                raise Rejected(f"lemma {lemma} of the SAT proof does not follow from its hints")
            alive.append(True)
            refuted = not clause
        elif step := _DELETION.fullmatch(line):
            for gone in map(int, step[1].split()):
                require(gone < len(alive) and alive[gone], "the SAT proof deletes an absent clause")
                alive[gone] = False
        else:
            raise Rejected(f"the SAT proof has a malformed line: {line[:60]!r}")
    require(refuted, "the SAT proof never derives the empty clause")
    return len(alive) - 1 - len(cnf.clauses)


@Kernel
def _follows(
    hints: bytes,
    literals: Sequence[int],
    starts: Sequence[int],
    alive: bytearray,
    false_in: MutableSequence[int],
) -> bool:
    """With the newest lemma false, each hint must force one literal, until one has none left."""
    lemma, hint, conflict = len(alive), 0, False
    unread = len(literals) + len(hints)  # a cap on the work; only repeated long hints reach it
    for at in range(starts[lemma], starts[lemma + 1]):
        false_in[literals[at]] = lemma
    for byte in hints:
        if byte != _SPACE:
            hint = 10 * hint + byte - _ZERO
            if not (_ZERO <= byte <= _NINE and 0 < hint < lemma):
                return False
            continue
        unread -= starts[hint + 1] - starts[hint]
        if not alive[hint] or unread < 0:
            return False
        forced = 0
        for at in range(starts[hint], starts[hint + 1]):
            if false_in[literals[at]] != lemma:
                if forced:
                    return False
                forced = literals[at]
        if forced:
            false_in[-forced] = lemma
        else:
            conflict = True
        hint = 0
    return conflict
