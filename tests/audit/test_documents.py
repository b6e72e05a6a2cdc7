"""Users' text stays text in the page, in Markdown and in LaTeX."""

import json
import re
from html.parser import HTMLParser
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from verifier.audit import prose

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
    keys = ("section", "statement", "finding", "reconstructed", "reading")
    remarks = "".join(f"{key} = {json.dumps(text)}\n" for key in keys)
    (folder / "sets.json").write_text(json.dumps([["<img src=x>"], []]))
    (folder / "a.toml").write_text(
        f"version = 1\ntitle = {json.dumps(text)}\nabout = {json.dumps(text)}\n"
        f"[[claim]]\nid = '\"><img>|\\input{{secret}}'\nexpect = 'refuted'\n{remarks}"
        "[[claim.check]]\ndimension = 'vc'\nsource = 'sets'\nfile = 'sets.json'\n"
        "equals = 0\npicture = true\n"
        f"[[claim]]\nid = 'bad'\nnot_checkable = {json.dumps(text)}\n'<img>\\input|' = 1\n"
    )


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.tags, self.attributes, self.text = [], [], ""
        self.feed(str(source))

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes += attributes

    def handle_data(self, data):
        self.text += data


@pytest.fixture
def reports(verify):
    write_hostile_audit(Path())
    run = verify("audit a.toml --report a.html --report a.md --report a.tex")
    assert run.code == 2 and "1 refuted, 1 error" in run.out and "\x1b" not in run.out + run.err
    return {suffix: Path(f"a.{suffix}").read_text() for suffix in ("html", "md", "tex")}


def test_the_page_runs_and_fetches_nothing(reports):
    page = Page(reports["html"])
    assert not {"script", "img", "link", "iframe"} & set(page.tags)
    assert {"svg", "math"} <= set(page.tags) and HOSTILE[0] in page.text
    for name, value in page.attributes:
        assert name not in ("src", "style") and not name.startswith("on")
        assert name != "href" or value.startswith("#claim-")


def test_markdown_keeps_its_table_and_gains_no_markup(reports):
    body = reports["md"].split("\n", 1)[1]
    page = Page(MarkdownIt("commonmark").enable("table").render(body))
    assert not {"script", "img", "a", "em"} & set(page.tags)
    assert (page.tags.count("h1"), page.tags.count("td")) == (1, 8)
    assert HOSTILE[0] in page.text and "[link](x) ![i](x) `code` **bold**" in page.text


def test_latex_gains_no_command_comment_or_column(reports):
    body = reports["tex"].split("\n", 1)[1]
    assert not re.search(r"\\(input|def|href|style)\b|\^\^|(?<!\\)%", body)
    rows = [line for line in body.splitlines() if line.endswith(r"\\")]
    assert [len(re.findall(r"(?<!\\)&", row)) for row in rows] == [2, 2, 2]
    assert r"é \ensuremath{\geq} \ensuremath{\alpha} [U+4E2D]" in body


def test_mathematics_is_typeset_in_each_format():
    text = r"If $q < 2^{n}$, then $\alpha \ge \frac{1}{2}$."
    page = Page(prose.to_html(text))
    assert {"msup", "mfrac"} <= set(page.tags) and page.text == "If q<2n, then α≥12."
    assert prose.to_latex(text) == text
    assert prose.to_markdown(text) == r"If $`q < 2^{n}`$, then $`\alpha \ge \frac{1}{2}`$."
    assert prose.to_plain(r"$\alpha \ge \log n$") == "α ≥ log n"


@pytest.mark.parametrize("text", ["$5 or $6", "$x^$", "$x^1^2$", "${x$", r"$\mine$", "$a & b$"])
def test_what_is_no_known_formula_is_shown_as_typed(text):
    page = Page(prose.to_html(text))
    assert (page.tags, page.text) == ([], text)
