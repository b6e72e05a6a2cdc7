"""Users' text stays text in the page, in Markdown and in LaTeX."""

import re
from html.parser import HTMLParser
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

from audit.samples import FALSE, GOOD, HOSTILE, LEMMA, THEOREM, claim, write_hostile_audit
from verifier import registry
from verifier.audit import glossary, prose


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
        assert name != "href" or value.startswith("#")


def test_markdown_keeps_its_table_and_gains_no_markup(reports):
    body = reports["md"].split("\n", 1)[1]
    page = Page(MarkdownIt("commonmark").enable("table").render(body))
    assert not {"script", "img", "a", "em"} & set(page.tags)
    assert (page.tags.count("h1"), page.tags.count("td")) == (1, 8)
    assert HOSTILE[0] in page.text and "[link](x) ![i](x) `code` **bold**" in page.text


def test_latex_gains_no_command_comment_or_column(reports):
    body = reports["tex"].split("\n", 1)[1]
    assert not re.search(r"\\(input|def\\a\b|href|style)|\^\^|(?<!\\)%", body)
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


@pytest.mark.parametrize(
    "text",
    [
        "$5 or $6",
        "$x^$",
        "$x^1^2$",
        "${x$",
        r"$\mine$",
        "$a & b$",
        r"$2^\log n$",
        "$x^2'$",
        r"$\left(x$",
        r"$\text{a_b}$",
        r"$\frac{1}$",
        r"${\hat x^2}^3$",
        f"${'{' * 300}x{'}' * 300}$",
    ],
)
def test_what_is_no_known_formula_is_shown_as_typed(text):
    page = Page(prose.to_html(text))
    assert (page.tags, page.text) == ([], text) and prose.to_plain(text) == text
    assert not re.search(r"(?<!\\)\$", prose.to_latex(text))


@pytest.mark.parametrize(
    ("formula", "plain"),
    [
        (r"a\,b", "a b"),
        (r"\left(1-\frac1k\right)^n", "(1-(1/k))^n"),
        (r"n\log n", "n log n"),
        (r"\frac{a+b}{2n} \le 2^{n-1}k", "((a+b)/(2n)) ≤ 2^(n-1)k"),
        (r"2^nk + \sqrt{n+1}", "2^n k + √(n+1)"),
        (r"\{0,1\}^{10} \to \mathbb{R}", "{0,1}^10 → R"),
        (r"2\binom{N}{2}", "2 C(N, 2)"),
    ],
)
def test_plain_text_keeps_a_formulas_meaning(formula, plain):
    assert prose.to_plain(f"${formula}$") == plain


def test_macros_reach_latex_only_when_the_command_line_asks(audit):
    entry = claim("a_b", GOOD, more=r"statement = '$\VC$, by \cref{lem:a} % why'")
    audit(entry, options="--report safe.tex")
    audit(entry, options="--keep-latex --report own.tex -o b")
    own = Path("own.tex").read_text()
    assert "$\\VC$, by \\cref{lem:a} % why%\n" in own and r"a\_b" in own
    assert not any(r"\cref" in Path(name).read_text() for name in ("safe.tex", "b/claims.tex"))


def test_each_report_gives_strength_scope_kind_and_opinion(audit):
    remarks = 'expect = "refuted"\nkind = "gap"\nopinion = "Harmless."'
    claims = claim("a", THEOREM), claim("b", LEMMA), claim("c", FALSE, more=remarks)
    texts = [audit(*claims, options="--all -o b").out]
    texts += [Path("b", name).read_text() for name in ("report.html", "claims.md", "claims.tex")]
    for text in texts:
        assert "2 verified (1 theorem, 1 evaluated), 1 refuted" in text
        assert all(part in text for part in ("certified", "all sizes", "N = 5", " gap in the"))
        assert re.search(r"(?i)opinion\S* Harmless", text)


def test_the_page_states_its_classes_and_assumed_lemmas(audit, monkeypatch):
    Path("proofs.md").write_text("### `kn-laws`\n\nEach `edge` has\n$2$ ends.\n\nProof. Look.\n")
    monkeypatch.setattr(glossary, "PACKAGE", Path())
    stars = (
        '[[class]]\nname = "Stars"\nsource = "kn"\ndefinition = "Edges."\nreconstructed = "All."\n'
    )
    audit(stars, claim("a", THEOREM, GOOD.replace("kn", "path").replace("N", "n")), options="-o b")
    text = " ".join(Page(Path("b/report.html").read_text()).text.split())
    assert (
        "Stars kn Edges. reconstructed All." in text and registry.FAMILIES["path"].__doc__ in text
    )
    assert "Each edge has 2 ends." in text and "Proof. Look." not in text
