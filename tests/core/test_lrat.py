"""The LRAT checker: one case for each way of rejecting a proof, and fuzzing."""

import base64
import lzma
import random
import tracemalloc
from contextlib import suppress
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support import body_of, certify, check, family
from verifier.core import lrat
from verifier.engines.sat.solving import solve
from verifier.engines.sat.trimming import pack
from verifier.errors import Rejected, TooLarge
from verifier.proving.checking import check_content
from verifier_encodings.cnf import CNF

SQUARE = [(1, 2), (1, -2), (-1, 2), (-1, -2)]
PROOF = "5 1 0 1 2 0\n5 d 1 2 0\n6 0 5 3 4 0\n"


def cnf_of(clauses):
    cnf = CNF()
    for clause in clauses:
        cnf.add(*clause)
    return cnf


def run(text, clauses=SQUARE):
    return lrat.check(cnf_of(clauses), pack([text.encode()]))


@pytest.fixture(params=["plain", "compiled"])
def mode(request, monkeypatch):
    kernel = lrat._follows
    chosen = kernel.plain if request.param == "plain" else kernel.compiled()
    monkeypatch.setattr(kernel, "for_work", lambda _: chosen)


FAULTS = {
    "nothing": ("", "never derives"),
    "truncated": (PROOF[:-3], "malformed"),
    "no empty clause": ("5 1 0 1 2 0\n", "never derives"),
    "wrong hint": ("5 1 0 1 3 0\n6 0 5 3 4 0\n", "lemma 5 .* does not follow"),
    "missing first hint": ("5 1 0 1 2 0\n6 0 3 4 0\n", "lemma 6 .* does not follow"),
    "missing last hint": ("5 1 0 1 2 0\n6 0 5 3 0\n", "lemma 6 .* does not follow"),
    "no hints": ("5 0 0\n", "does not follow"),
    "deleted clause": ("5 1 0 1 2 0\n5 d 3 0\n6 0 5 3 4 0\n", "does not follow"),
    "deleted lemma": ("5 1 0 1 2 0\n5 d 5 0\n6 0 5 3 4 0\n", "does not follow"),
    "deleted twice": ("4 d 1 1 0\n", "absent clause"),
    "unknown deletion": ("4 d 5 0\n", "absent clause"),
    "reused lemma id": ("5 1 0 1 2 0\n5 0 5 3 4 0\n", "has the id 5"),
    "reused clause id": ("4 1 0 1 2 0\n5 0 4 3 0\n", "has the id 4"),
    "skipped id": ("6 1 0 1 2 0\n7 0 6 3 4 0\n", "has the id 6"),
    "cites itself": ("5 0 5 0\n", "does not follow"),
    "hint past 64 bits": (f"5 1 0 {2**64 + 1} 2 0\n6 0 5 3 4 0\n", "does not follow"),
    "RAT step": ("5 1 0 -3 1 2 0\n6 0 5 3 4 0\n", "does not follow"),
    "foreign variable": ("5 1 3 0 1 2 0\n", "foreign variable"),
    "assignment of an earlier lemma": ("5 1 0 1 2 0\n6 0 1 2 0\n", "lemma 6 .* does not follow"),
    "text after the end": (PROOF + "6 d 5 0\n", "goes on"),
}


def test_a_valid_proof(mode):
    assert run(PROOF) == 2


@pytest.mark.parametrize("fault", FAULTS)
def test_faults(fault, mode):
    text, reason = FAULTS[fault]
    with pytest.raises(Rejected, match=reason):
        run(text)


def test_a_valid_proof_of_another_formula(mode):
    with pytest.raises(Rejected):
        run(PROOF, [*SQUARE[:3], (-1, 3)])


def test_repeating_a_long_hint_cannot_stall_the_checker(mode):
    wide = range(1, 201)
    lemma = " ".join(map(str, wide))
    with pytest.raises(Rejected, match="never derives"):
        run(f"2 {lemma} 0 1 0\n", [wide])
    with pytest.raises(Rejected, match="does not follow"):
        run(f"2 {lemma} 0 {'1 ' * 50}0\n", [wide])


def test_the_limit_on_stored_literals(monkeypatch):
    monkeypatch.setattr(lrat, "MAX_STORED", 10)
    with pytest.raises(TooLarge):
        run(PROOF)


def test_bombs_end_early_and_small(monkeypatch):
    monkeypatch.setattr(lrat, "MAX_LINE_BYTES", 1 << 16)
    endless_line, idle_lines = pack([b"1" * 20_000_000]), pack([b"1 d 0\n" * 1_000_000])
    tracemalloc.start()
    with pytest.raises(Rejected, match="malformed"):
        lrat.check(cnf_of(SQUARE), endless_line)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 5_000_000
    with pytest.raises(Rejected, match="expands"):
        lrat.check(cnf_of(SQUARE), idle_lines)


def test_damaged_packing():
    raw = lzma.compress(PROOF.encode())
    cut = [raw[:length] for length in range(len(raw))]
    flipped = [raw[:i] + bytes([raw[i] ^ 1]) + raw[i + 1 :] for i in range(len(raw))]
    for packed in ["é", "not base64!", *(base64.b64encode(r).decode() for r in cut + flipped)]:
        with pytest.raises(Rejected):
            lrat.check(cnf_of(SQUARE), packed)


def test_no_mutant_refutes_a_satisfiable_formula(mode):
    """Each formula is one literal away from an unsatisfiable one, whose proof is then mutated."""
    rng, tried = random.Random(0), 0
    for _ in range(150):
        clauses = [[rng.choice([v, -v]) for v in rng.sample(range(1, 6), 2)] for _ in range(12)]
        packed = solve(cnf_of(clauses))
        rng.choice(clauses)[0] *= -1
        models = product(*((v, -v) for v in range(1, 6)))
        if isinstance(packed, str) and any(all(set(c) & set(m) for c in clauses) for m in models):
            for mutations in range(20):
                words = b"".join(lrat.unpack(packed)).decode().split(" ")
                for _ in range(mutations % 4):
                    words[rng.randrange(len(words))] = str(rng.randint(-5, 15))
                with pytest.raises(Rejected):
                    run(" ".join(words), clauses)
            tried += 1
    assert tried >= 10


@pytest.mark.parametrize("compiled", [False, True])
@settings(max_examples=150)
@given(st.lists(st.sampled_from([*"0123456-d  \n\0é_+", " 0\n", "5 ", "6 0 ", "9" * 30, PROOF])))
def test_fuzzed_text_refutes_no_satisfiable_formula(compiled, pieces):
    with pytest.MonkeyPatch.context() as patch, pytest.raises(Rejected):
        kernel = lrat._follows.compiled() if compiled else lrat._follows.plain
        patch.setattr(lrat._follows, "for_work", lambda _: kernel)
        run("".join(pieces), [*SQUARE[:3], (1, 2)])


@pytest.fixture(scope="module")
def result():
    return certify("vc", family("kn", N=7), "sat")


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=4), inner),
    max_leaves=4,
)


@given(key=st.sampled_from(["rule", "encoding", "lrat"]), value=JSON)
def test_fuzzed_fields(result, key, value):
    body = body_of(result)
    body["upper"]["proof"][key] = value
    with pytest.raises(Rejected):
        check(body)


def test_fuzzed_certificate_text(result):
    rng, accepted = random.Random(0), set()
    for _ in range(300):
        text = result.certificate
        at = rng.randrange(rng.choice([600, len(text)]))
        text = text[:at] + rng.choice(["", *'09-"{}[],:\\Aé']) + text[at + rng.randint(1, 2) :]
        with suppress(Rejected):
            accepted.add(check_content(text).proves)
    assert accepted == {result.proves}  # from changes to white space


@pytest.mark.parametrize(
    "change",
    [
        {"class": {"family": "kn", "N": 8}},
        {"class": {"family": "powerset", "n": 4}},
        {"class": {"family": "kn", "N": "all"}},
        {"dimension": {"name": "graph"}},
        {"dimension": {"name": "ds"}},
        {"dimension": {"name": "littlestone"}},
        {"dimension": {"name": "list-ds", "list_size": 2}},
    ],
    ids=str,
)
def test_a_proof_serves_no_other_statement(result, change):
    body = body_of(result) | change
    del body["lower"]
    with pytest.raises((Rejected, TooLarge)):
        check(body)


@pytest.mark.parametrize(("bound", "error"), [(0, Rejected), (1, Rejected), (10**9, TooLarge)])
def test_a_proof_serves_no_other_bound(result, bound, error):
    body = body_of(result)
    del body["lower"]
    body["upper"]["bound"] = bound
    with pytest.raises(error):
        check(body)
