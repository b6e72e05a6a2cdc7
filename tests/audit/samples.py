"""Pieces of audit files."""

import json

KN = 'dimension = "vc"\nsource = "kn"\n'
GOOD = KN + "parameters = { N = 4 }\nequals = 2\n"
FALSE = KN + "parameters = { N = 4 }\nequals = 1\n"
THEOREM = KN + 'parameters = { N = "all" }\nequals = 2\n'
LEMMA = 'lemma = "kn.error"\nparameters = { N = 5 }\n'
LATE = GOOD + "time_limit = 1e-9\n"


def claim(name, *checks, more=""):
    tables = "".join(f"[[claim.check]]\n{check}\n" for check in checks)
    return f'[[claim]]\nid = "{name}"\n{more}\n{tables}'


def statuses(run):
    return [entry["status"] for entry in run.json["claims"]]


HOSTILE = [
    "<script>document.title='x'</script> <img src=x onerror=alert(1)> &lt;",
    r"$\text{<img src=x>}$ $\href{javascript:x}{y}$ $\style{color:red}{y}$",
    r"\input{secret} $\input{secret}$ $^^5cinput{secret}$ $\def\a{\a\a}\a$ $}x{$ $x % y$",
    "a | b\n\n# c [link](x) ![i](x) `code` **bold** <http://localhost> $a|b$ \\",
    "100% #1 a_b a^b a~b a&b -- $5 or $6 é ≥ α 中 \x1b[2J {{ 7 * 7 }}",
]


def write_hostile_audit(folder):
    """An audit file with such text in every place that takes text."""
    text = " ".join(HOSTILE)
    keys = ("section", "statement", "finding", "opinion", "reconstructed", "reading")
    remarks = "".join(f"{key} = {json.dumps(text)}\n" for key in keys)
    (folder / "sets.json").write_text(json.dumps([["<img src=x>"], []]))
    (folder / "a.toml").write_text(
        f"version = 1\ntitle = {json.dumps(text)}\nabout = {json.dumps(text)}\n"
        f"[[class]]\nname = {json.dumps(text)}\ndefinition = {json.dumps(text)}\n"
        f"[[claim]]\nid = '\"><img>|\\input{{secret}}'\nexpect = 'refuted'\n{remarks}"
        "[[claim.check]]\ndimension = 'vc'\nsource = 'sets'\nfile = 'sets.json'\n"
        "equals = 0\npicture = true\n"
        f"[[claim]]\nid = 'bad'\nnot_checkable = {json.dumps(text)}\n'<img>\\input|' = 1\n"
    )
