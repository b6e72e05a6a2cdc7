"""The named formats, each known by its banner or else by its suffix."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from verifier.classes.sets import SetSystem
from verifier.core.parameter import Parameter
from verifier.errors import InputError
from verifier.sources.base import choice
from verifier.sources.file import File
from verifier.sources.formats import nested, numbered
from verifier.sources.formats.numbered import Entries
from verifier.sources.objects.graphs import Graph
from verifier.sources.refusals import expect
from verifier.sources.text.headings import distinct
from verifier.sources.text.markup import preamble

Content = Graph | SetSystem | Entries


@dataclass(frozen=True)
class Format:
    title: str
    parse: Callable[[str], Content]
    suffixes: str
    banner: str = "(?!)"  # how the file starts, perhaps after comments

    def content(self, text: str) -> Content:
        try:
            return self.parse(text)
        except InputError as error:
            error.args = (f"this is not valid {self.title}: {error}",)
            raise

    def fits(self, text: str) -> bool:
        with suppress(InputError):
            return self.parse(text) is not None
        return False


_UNREAD = ("dl", "dot", "gv", "gw", "lgl", "sif", "stp", "tgf")
_DIMACS = r"(?:c\b.*\n\s*)*+p[ \t]+[a-z]{2,}[ \t]+\d+[ \t]+\d"
_KONECT = r"% *(bip\b|a?sym\b(.*\n% *\d+ \d+ \d+ *\n| +(dynamic|(multi|pos)?weighted|signed)))"
FORMATS = {
    "mtx": Format("Matrix Market", numbered.matrix_market, "mtx", "(?i:%%?MatrixMarket)"),
    "konect": Format("KONECT", numbered.konect, "", _KONECT),
    "dimacs": Format("DIMACS or PACE", numbered.dimacs, "col clq", _DIMACS),
    "pajek": Format("Pajek", numbered.pajek, "paj", r"(?i:\*vertices|\*network)"),
    "hmetis": Format("hMETIS", numbered.hmetis, "hgr hmetis"),
    "metis": Format("METIS", numbered.metis, "graph metis"),
    "gexf": Format("GEXF", nested.xml_graph, "gexf", r"(?:<[?!][^<]*)*+<gexf"),
    "graphml": Format("GraphML", nested.xml_graph, "graphml", r"<(?:\?xml|graphml|!)"),
    "gml": Format("GML", nested.gml, "gml", r"(?:(?:Creator|Version) .*\s+)*graph\s*\["),
    "graph6": Format("graph6", nested.graph6, "g6 s6 d6", r">>(?:graph|sparse|digraph)6<<"),
    "hif": Format("HIF", nested.hif, "hif"),
    "node-link": Format("node-link JSON", nested.node_link, "", r'(?s)\{.*"nodes"\s*:\s*\[\s*\{'),
}


def format_flag(*names: str) -> Parameter:
    return choice("format", "the format, where the file does not show it", *names)


def format_of(file: File) -> str | None:
    if file.format or file.is_array:
        return file.format
    comments = len(preamble(file.text))
    tops = file.text[:1000].lstrip(), file.text[comments : comments + 100_000].lstrip()
    if re.match(r"(?i)(?:strict +)?(?:di)?graph\b[^\n{[(=]*\s*\{", tops[1]):
        raise InputError("DOT graphs are not read; save it as GraphML or as an edge list")
    expect(file.suffix not in _UNREAD, f".{file.suffix} graphs are not read")
    if file.suffix == "adjlist":
        once = distinct(re.findall(r"(?m)^[^#\s]\S*", file.text))
        expect(once, "a vertex starts two lines; multiline adjacency lists are not read")
        return "adjlist"
    if tops[1][:1] == "{" and re.search(r'"incidences"\s*:\s*\[\s*[{\]]', file.text):
        return "hif"
    by_banner = (name for name, f in FORMATS.items() if any(re.match(f.banner, t) for t in tops))
    by_suffix = (name for name, f in FORMATS.items() if file.suffix in f.suffixes.split())
    return next(by_banner, None) or next(by_suffix, None)


def class_content(file: File, **flags: object) -> tuple[str, SetSystem | Entries | None]:
    """The title of the file's format, and its sets or its matrix. None if it has no such format."""
    if (name := format_of(file)) not in FORMATS:
        return "", None
    found = FORMATS[name]
    for flag, value in (flags | {"header": file.header, "row_names": file.row_names}).items():
        expect(not value, f"--{flag.replace('_', '-')} does not apply to {found.title}")
    if name == "graph6" or isinstance(content := found.content(file.text), Graph):
        raise InputError(f"this is a graph ({found.title}), and not a table or a list of sets")
    return found.title, content
