"""The contract with python-sat's private tracer, and what becomes of its trace."""

import ctypes
import os
import platform
import random
from io import BytesIO
from tempfile import TemporaryFile

import pytest
from pysat.solvers import Cadical195

from verifier.core import lrat
from verifier.engines.sat import solving
from verifier.engines.sat.cadical import OutOfConflicts, traced
from verifier.engines.sat.trimming import pack, trimmed
from verifier.errors import Rejected
from verifier_encodings.cnf import CNF


def pigeonhole(holes):
    cnf = CNF()
    for pigeon in range(holes + 1):
        cnf.add(*(cnf.var("in", pigeon, hole) for hole in range(holes)))
    for hole in range(holes):
        cnf.at_most_one([cnf.var("in", pigeon, hole) for pigeon in range(holes + 1)])
    return cnf


def raw_trace(cnf):
    with TemporaryFile() as trace:
        assert traced(cnf.clauses, trace) is None
        trace.seek(0)
        return trace.read()


def lemma_ids(lines):
    return [int(line.split()[0]) for line in lines if b"d" not in line]


def test_the_trace_is_whole_lrat_text_without_rat_steps():
    cnf = pigeonhole(6)
    raw = raw_trace(cnf)
    assert len(raw) > 1 << 14  # more than any buffer that could have been left unflushed
    assert raw.endswith(b" 0\n")
    assert lrat.check(cnf, pack(trimmed(BytesIO(raw), len(cnf.clauses)))) > 100


def test_lemmas_among_the_input_clauses_are_renumbered():
    cnf = CNF()
    for clause in [(1,), (-1, 2, 3), (-1, -2, 3), (-3, 4), (-3, -4)]:
        cnf.add(*clause)
    raw = raw_trace(cnf)
    assert lemma_ids(raw.splitlines())[0] <= len(cnf.clauses)
    with pytest.raises(Rejected):
        lrat.check(cnf, pack([raw]))
    assert lrat.check(cnf, solving.solve(cnf))


def test_random_formulas_with_units_and_repeated_literals():
    rng, refuted = random.Random(0), 0
    for _ in range(200):
        cnf, count = CNF(), rng.randint(3, 40)
        variables = [cnf.var("x", i) for i in range(count)]
        for _ in range(3 * count):
            width = rng.choices([1, 2, 3, 4], [1, 4, 20, 4])[0]
            cnf.add(*(rng.choice([v, -v]) for v in rng.choices(variables, k=width)))
        answer = solving.solve(cnf)
        if isinstance(answer, str):
            refuted += lrat.check(cnf, answer) > 0
        else:
            true = {v if name in answer else -v for name, v in cnf.variables.items()}
            assert all(true.intersection(clause) for clause in cnf.clauses)
    assert 30 < refuted < 170


def test_an_empty_input_clause():
    cnf = CNF()
    cnf.add(cnf.var("x"))
    cnf.add()
    assert lrat.check(cnf, solving.solve(cnf)) == 1


@pytest.mark.parametrize("conflicts", [10, -1])
def test_no_bytes_leak_into_the_next_file_with_the_descriptor(conflicts, tmp_path, monkeypatch):
    """The stream is flushed at each newline, so it takes a binary trace to leave bytes behind."""
    configure = Cadical195.configure
    monkeypatch.setattr(
        Cadical195, "configure", lambda s, given: configure(s, given | {"binary": 1})
    )
    with TemporaryFile() as trace:
        descriptor = trace.fileno()
        try:
            traced(pigeonhole(5).clauses, trace, conflicts)
        except OutOfConflicts:
            assert conflicts > 0
    with (tmp_path / "next").open("wb") as bystander:
        assert bystander.fileno() == descriptor
        ctypes.CDLL(None).fflush(None)  # every C stream, as at exit
    assert (tmp_path / "next").read_bytes() == b""


def test_a_trace_that_is_cut_short_is_an_error():
    cnf = pigeonhole(4)
    raw = raw_trace(cnf)
    for length in (0, 1, len(raw) // 2):
        with pytest.raises(ChildProcessError, match="cut short"):
            list(trimmed(BytesIO(raw[:length]), len(cnf.clauses)))


def test_trimming_keeps_only_what_is_used():
    cnf = pigeonhole(6)
    raw = raw_trace(cnf)
    lines = list(trimmed(BytesIO(raw), len(cnf.clauses)))
    hints = {int(h) for line in lines if b"d" not in line for h in line.split(b" 0 ")[1].split()}
    assert set(lemma_ids(lines)[:-1]) <= hints
    assert len(lemma_ids(lines)) < len(lemma_ids(raw.splitlines()))


def test_a_process_of_its_own_gives_the_same_proof(monkeypatch):
    cnf = pigeonhole(5)
    here = solving.solve(cnf)
    monkeypatch.setattr(solving, "BRIEF_CONFLICTS", 1)
    assert solving.solve(cnf) == here


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="it walks glibc's list of streams")
def test_a_solve_leaves_no_c_stream_open():
    def streams():
        libc, count = ctypes.CDLL(None), 0
        libc._IO_iter_begin.restype = libc._IO_iter_next.restype = ctypes.c_void_p
        stream = libc._IO_iter_begin()
        while stream:
            stream, count = libc._IO_iter_next(ctypes.c_void_p(stream)), count + 1
        return count

    before = streams(), len(os.listdir("/proc/self/fd"))
    for _ in range(5):
        raw_trace(pigeonhole(3))
    assert (streams(), len(os.listdir("/proc/self/fd"))) <= before
