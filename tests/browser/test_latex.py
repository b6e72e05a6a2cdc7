"""The default LaTeX report compiles, whatever its text. It needs `pdflatex` on the PATH."""

import json
import random
import subprocess
from pathlib import Path

from audit.samples import GOOD, HOSTILE, claim
from verifier.audit import mathematics

PIECES = [
    *"^_'{}{}[]() xy12" * 6,
    *[
        r"\frac",
        r"\binom",
        r"\sqrt",
        r"\pmod",
        r"\text",
        r"\operatorname",
        r"\left(",
        r"\right)",
        r"\log",
        r"\mathbb",
        r"\hat",
    ]
    * 3,
    *(f"{symbol} " for symbol in list(mathematics.SYMBOLS)[::4]),
]


def compiles(body):
    preamble = r"\documentclass{article}\usepackage{amsmath,amssymb,array,longtable}"
    Path("main.tex").write_text(rf"{preamble}\begin{{document}}{body}\end{{document}}")
    command = ["pdflatex", "-halt-on-error", "-interaction=batchmode", "-no-shell-escape", "main"]
    return subprocess.run(command, capture_output=True, timeout=300).returncode == 0


def test_random_formulas_and_characters_compile(verify):
    rng = random.Random(0)
    formulas = ["".join(rng.choices(PIECES, k=rng.randint(1, 9))) for _ in range(60_000)]
    formulas = formulas[:2000] + list(filter(mathematics.spelt, formulas))
    texts = ["$" + "$, $".join(formulas[i : i + 20]) + "$" for i in range(0, len(formulas), 20)]
    texts += ["".join(map(chr, range(i, i + 64))) for i in range(0, 0x2400, 64)]
    texts += [*HOSTILE, "\\" * 100_000, "word " * 100_000, r"$2^\log n$"]
    quoted = [json.dumps(text) for text in texts]
    claims = [
        claim(f"c{n}", more=f"statement = {text}\nopinion = {text}\nnot_checkable = 'No.'")
        for n, text in enumerate(quoted)
    ]
    Path("a.toml").write_text("version = 1\n" + claim("[first]", GOOD) + "".join(claims))
    assert verify("audit a.toml --report a.tex").code == 0
    assert compiles(r"\input{a}") and not compiles(r"$2^\log n$")
