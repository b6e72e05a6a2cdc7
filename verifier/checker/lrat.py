"""A checker of LRAT refutations whose every step follows by unit propagation.

A line `id literals 0 hints 0` adds a lemma, and `id d ids 0` deletes clauses. The formula's
clauses have the ids 1, 2, …, and the lemmas go on from there.
"""

import bz2
import re
from base64 import b64decode
from collections.abc import Iterable, Iterator
from io import BytesIO

from verifier.errors import Rejected, TooLarge, require
from verifier_encodings.cnf import CNF, Clause

MAX_LINE_BYTES = 1 << 23
MAX_EXPANSION = 100  # proofs shrink about fivefold
MAX_LIVE_LITERALS = 50_000_000

_NUMBER = rb"[1-9][0-9]{0,17}+ "
_LEMMA = re.compile(rb"(%s)((?:-?%s)*+)0 ((?:%s)*+)0\n" % (_NUMBER, _NUMBER, _NUMBER))
_DELETION = re.compile(rb"%sd ((?:%s)*+)0\n" % (_NUMBER, _NUMBER))


def unpack(packed: str) -> Iterator[bytes]:
    """The lines of a proof that is stored as bzip2 in base64, one at a time."""
    allowance = MAX_LINE_BYTES + MAX_EXPANSION * len(packed)
    try:
        with bz2.open(BytesIO(b64decode(packed, validate=True))) as text:
            while line := text.readline(MAX_LINE_BYTES):
                allowance -= len(line)
                if allowance < 0:
                    break
                yield line
    except (ValueError, OSError, EOFError) as error:
        raise Rejected(f"the SAT proof is truncated or damaged: {error}") from None
    require(allowance >= 0, f"the SAT proof expands more than {MAX_EXPANSION}-fold")


def check(cnf: CNF, lines: Iterable[bytes]) -> int:
    """The number of lemmas. Raises `Rejected` unless the last line derives the empty clause."""
    clauses = dict(enumerate(cnf.clauses, 1))
    last, live, refuted = len(clauses), cnf.literals + len(clauses), False
    for line in lines:
        require(not refuted, "the SAT proof goes on after the empty clause")
        try:
            if step := _LEMMA.fullmatch(line):
                last += 1
                if int(step[1]) != last:
                    raise Rejected(f"lemma {last} of the SAT proof has the id {int(step[1])}")
                lemma = tuple(map(int, step[2].split()))
                if not _follows(lemma, map(clauses.__getitem__, map(int, step[3].split()))):
                    raise Rejected(f"lemma {last} of the SAT proof does not follow from its hints")
                clauses[last], live, refuted = lemma, live + len(lemma) + 1, not lemma
            elif step := _DELETION.fullmatch(line):
                live -= sum(len(clauses.pop(int(gone))) + 1 for gone in step[1].split())
            else:
                raise Rejected(f"the SAT proof has a malformed line: {line[:60]!r}")
        except KeyError as absent:
            raise Rejected(f"the SAT proof cites clause {absent}, deleted or unknown") from None
        if live > MAX_LIVE_LITERALS:
            raise TooLarge(f"a SAT proof keeps at most {MAX_LIVE_LITERALS:,} literals at a time")
    require(refuted, "the SAT proof never derives the empty clause")
    return last - len(cnf.clauses)


def _follows(lemma: Clause, hints: Iterable[Clause]) -> bool:
    """With the lemma false, each hint must force its one other literal, until one has none."""
    false = set(lemma)
    for clause in hints:
        forced = 0
        for literal in clause:
            if literal not in false:
                if forced:
                    return False
                forced = literal
        if not forced:
            return True
        false.add(-forced)
    return False
