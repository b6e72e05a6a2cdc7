"""Pictures of witnesses, and charts."""

from xml.etree import ElementTree

import pytest
from matplotlib.image import imread

import verifier
from support import certify, family, matrix
from verifier.drawing.canvas import COLOURS, Dot, Line, Text
from verifier.drawing.chart import chart
from verifier.errors import InputError
from verifier.registry import DIMENSIONS
from verifier.report import plot
from verifier.report.pictures import pictures
from verifier.report.witness import witness_rows


def shapes(drawing, kind):
    return [shape for shape in drawing.shapes if isinstance(shape, kind)]


def texts_of(path):
    return [element.text for element in ElementTree.parse(path).iterfind("{*}text")]


@pytest.mark.parametrize("dimension", DIMENSIONS)
def test_every_dimension_draws_its_witness(dimension, tmp_path):
    given = {p.name: 1 for p in DIMENSIONS[dimension].parameters if p.required}
    bounds = verifier.dimension(dimension, family("kn", N=4), **given).bounds
    plot.plot(bounds, tmp_path / "a.svg")
    rows = witness_rows(bounds)
    drawn = texts_of(tmp_path / "a.svg")
    assert all(cell in drawn for row in rows for cell in row if 0 < len(cell) <= 30)


def test_the_bold_edges_are_the_shattered_ones():
    result = certify("vc", family("kn", N=7))
    drawing = pictures(result.bounds)[0]
    vertex = {text.at: int(text.text) for text in shapes(drawing, Text)}
    bold = [[vertex[p] for p in line.points] for line in shapes(drawing, Line) if line.width > 1]
    assert bold == result.witness["points"]


def test_a_portal_shows_its_public_sets():
    cls = family("portal", q=3)
    result = certify("ds", cls)
    drawing, x = pictures(result.bounds)[0], tuple(result.witness["points"][0])
    for label, anchor in enumerate(["end", "start"]):
        public = {cls.names[h[0]] for h in cls.hypotheses if cls.label(h, x) == label}
        shown = {text.text for text in shapes(drawing, Text) if text.anchor == anchor}
        assert shown == public - {cls.names[x[1 + label]]}


def test_the_hexagon_is_drawn_as_a_cycle_of_alternating_directions():
    drawing = pictures(certify("ds", family("hexagon")).bounds)[0]
    dots = shapes(drawing, Dot)
    assert len(dots) == 6
    for dot in dots:
        colours = [line.colour for line in shapes(drawing, Line) if dot.at in line.points]
        assert sorted(colours) == sorted(COLOURS[:2])


def test_a_flower_shows_the_markers_that_each_tag_reveals():
    drawing = pictures(certify("partial-vc", family("flower", r=2, q=5)).bounds)[0]
    revealed = [dot for dot in shapes(drawing, Dot) if dot.fill in COLOURS]
    assert len(shapes(drawing, Dot)) == 2 * 9 and len(revealed) == 2 * 4


def test_labels_stay_text_in_both_formats(tmp_path):
    hostile = ["</text><script>x</script>", "$\\frac{$\x1b"]
    bounds = certify("ds", matrix([[label] for label in hostile])).bounds
    plot.plot(bounds, tmp_path / "a.svg")
    assert {hostile[0], "$\\frac{$\\x1b"} <= set(texts_of(tmp_path / "a.svg"))
    plot.plot(bounds, tmp_path / "a.PNG")
    assert imread(tmp_path / "a.PNG").std() > 0


def test_no_witness_is_said_so(tmp_path):
    plot.plot(certify("vc", matrix([[0, 1]])).bounds, tmp_path / "a.svg")
    assert "no witness" in " ".join(texts_of(tmp_path / "a.svg"))


def test_a_plot_that_cannot_be_made_is_refused(tmp_path, monkeypatch):
    (tmp_path / "folder.svg").mkdir()
    monkeypatch.setattr(plot, "find_spec", lambda name: None)
    causes = {
        "a.gif": "or a .pdf",
        "a.pdf": "matplotlib",
        "a.png": "matplotlib",
        "no/a.svg": "no folder",
        "folder.svg": "file",
    }
    for name, cause in causes.items():
        with pytest.raises(InputError, match=cause):
            plot.require_plottable(tmp_path / name)
    plot.require_plottable(tmp_path / "a.svg")


def test_a_chart_puts_each_mark_at_its_ticks():
    drawing = chart(("n", "risk"), {"a": [(10, 0.1), (20, 0.3), (60, 0.5)]}, {}, "")
    ticks = {text.text: text.at for text in shapes(drawing, Text)}
    assert shapes(drawing, Dot)[1].at == pytest.approx((ticks["20"][0], ticks["0.3"][1]))
    assert shapes(chart(("n", "risk"), {"a": [(1, 0)]}, {}, ""), Dot)
