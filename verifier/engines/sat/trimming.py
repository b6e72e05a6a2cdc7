"""From CaDiCaL's raw trace to the proof that a certificate holds, a line at a time."""

import lzma
from array import array
from base64 import b64encode
from collections.abc import Iterable, Iterator
from io import BytesIO
from typing import IO

INPUT = -1


def pack(lines: Iterable[bytes]) -> str:
    """The inverse of the checker's `unpack`."""
    packed = BytesIO()
    with lzma.open(packed, "wb", preset=1) as file:
        file.writelines(lines)
    return b64encode(packed.getbuffer()).decode()


def trimmed(trace: IO[bytes], inputs: int) -> Iterator[bytes]:
    """The lemmas that the empty clause rests on, renumbered, each deleted after its last use."""
    place = _places(trace)
    empty = len(place) - 1

    def read(lemma: int) -> tuple[bytes, list[int]]:
        trace.seek(place[lemma])
        words = trace.readline().split()
        end = words.index(b"0") + 1
        return b" ".join(words[1:end]), list(map(int, words[end:-1]))

    last_use = array("q", bytes(8 * len(place)))
    last_use[empty] = empty
    for lemma in range(empty, 0, -1):
        if last_use[lemma] and place[lemma] != INPUT:
            for hint in read(lemma)[1]:
                if not last_use[hint]:
                    last_use[hint] = lemma

    renamed, inputs_seen, newest = [b""] * len(place), 0, inputs
    for old in range(1, empty + 1):
        if place[old] == INPUT:
            inputs_seen += 1
            renamed[old] = b"%d " % inputs_seen
        elif last_use[old]:
            newest += 1
            renamed[old] = b"%d " % newest
            literals, hints = read(old)
            yield b"%d %s %s0\n" % (newest, literals, b"".join([renamed[h] for h in hints]))
            spent = {h: renamed[h] for h in hints if last_use[h] == old and place[h] != INPUT}
            if spent and old != empty:
                yield b"%d d %s0\n" % (newest, b"".join(spent.values()))


def _places(trace: IO[bytes]) -> "array[int]":
    """By id, up to the empty clause: where its line starts.

    Lemmas that arise while clauses are still being added take ids among those clauses. The ids
    that no lemma takes belong to the input clauses, in order.
    """
    place, offset = array("q"), 0
    trace.seek(0)
    while (line := trace.readline()).endswith(b"\n"):
        lemma, first, _ = line.split(b" ", 2)
        if first != b"d":
            place.extend([INPUT] * (int(lemma) - len(place)))
            place.append(offset)
            if first == b"0":
                return place
        offset += len(line)
    raise ChildProcessError("the SAT solver's proof is cut short; the temporary folder may be full")
