"""The source `python FILE.py:NAME`."""

import sys
from pathlib import Path

import pytest

from reading import EXAMPLES, sets_of
from verifier import sources
from verifier.errors import InputError

IMPORTS = "import networkx as nx, numpy as np, pandas as pd\nfrom verifier import *\n"


def built(folder, code, *param):
    (folder / "rule.py").write_text(code)
    return sources.read("python", f"{folder / 'rule.py'}:H", param=param).cls


@pytest.mark.parametrize(
    "code",
    [
        "H = [[0, 0], [1, 0], [1, 1]]",
        "H = {'00', '10', '11'}",
        "H = np.tri(3, 2, -1)",
        "H = pd.DataFrame(np.tri(3, 2, -1, bool))",
        "H = {t: set(range(t)) for t in range(3)}",
        "def H(): yield from (frozenset(range(t)) for t in range(3))",
        "def H(): return range(3), range(2), lambda t, x: x < t",
        "H = [lambda x, t=t: x < t for t in range(3)], range(2)",
        "H = lambda: from_sets([[], [0], [0, 1]])",
        "from verifier.classes.base import ConceptClass\n"
        "class H(ConceptClass):\n"
        "    points, hypotheses, describe = range(2), range(3), None\n"
        "    def label(self, t, x): return int(x < t)",
    ],
)
def test_whatever_the_code_returns_becomes_data(tmp_path, code):
    cls = built(tmp_path, IMPORTS + code)
    assert list(map(len, sets_of(cls))) == [0, 1, 2]
    assert cls.statement["family"] in ("table", "sets")


def test_parameters_neighbours_and_graphs(tmp_path):
    (tmp_path / "beside_the_rule.py").write_text("import networkx as nx")
    code = "from beside_the_rule import nx\nH = lambda n, kind: getattr(nx, kind)(n)"
    path = list(sys.path)
    assert len(built(tmp_path, code, "n=5", "kind=path_graph").points) == 5
    assert sys.path == path


@pytest.mark.parametrize(
    ("code", "param", "message"),
    [
        ("G = 1", (), "defines no 'H'"),
        ("H = (", (), "SyntaxError"),
        ("def H():\n    return [1], [1], lambda h, x: 1 / 0", (), "line 2: ZeroDivisionError"),
        ("raise SystemExit(0)", (), "line 1: SystemExit"),
        ("def H(): pass", (), "None is not a class"),
        ("def H(n): pass", (), "missing 1 required"),
        ("H = []", (), "the class is empty"),
        ("H = [[0]]", ("n=1",), "takes no --param"),
        ("H = [[0]]", ("n",), "KEY=VALUE"),
        ("H = [(0, 1), (0, 2), (1, 2)]", (), "a set or a row"),
        ("H = [[], [1], [1, 2]]", (), "differ in length"),
        ("H = [1, 2], [{1}, {2}]", (), "is not a class"),
        (IMPORTS + "H = nx.DiGraph([(0, 1)])", (), "directed"),
    ],
)
def test_faults(tmp_path, code, param, message):
    with pytest.raises(InputError, match=message):
        built(tmp_path, code, *param)


def test_the_certificate_stands_without_the_code(verify):
    code = (EXAMPLES / "rectangles.py").read_text() + "print('chatter')\n"
    Path("rule.py").write_text(code)
    run = verify("vc python rule.py:rectangles --param n=3 --json -o r.cert.json")
    assert (run.json["lower"], run.json["upper"]) == (4, 4)
    Path("rule.py").unlink()
    assert verify("check r.cert.json").code == 0
    assert "there is no file rule.py" in verify("vc python rule.py:rectangles").err
    assert "rules.py:intervals" in verify("vc python rule.py").err
