"""The named formats, each known by its banner or else by its suffix."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from verifier.classes.sets import SetSystem
from verifier.errors import InputError
from verifier.sources import counted, declared
from verifier.sources.counted import Entries
from verifier.sources.file import File
from verifier.sources.markup import preamble
from verifier.sources.objects.graphs import Graph

Content = Graph | SetSystem | Entries


@dataclass(frozen=True)
class Format:
    title: str
    parse: Callable[[str], Content]
    banner: str  # how the file starts, perhaps after comments
    suffixes: str = ""

    def content(self, text: str) -> Content:
        try:
            return self.parse(text)
        except InputError as error:
            error.args = (f"this is not valid {self.title}: {error}",)
            raise


_KEY = r'\{(?=[\s\S]*"%s"\s*:\s*\[\s*[{\]])'  # an object with a list of objects under this key
FORMATS = {
    "mtx": Format("Matrix Market", counted.matrix_market, "(?i:%%MatrixMarket)", "mtx"),
    "konect": Format("KONECT", counted.konect, r"% *(?:bip\b|a?sym\b.*\n% *\d+ \d+ \d+ *\n)"),
    "dimacs": Format(
        "DIMACS or PACE",
        counted.dimacs,
        r"(?:c\b.*\n\s*)*+p[ \t]+[a-z]{2,}[ \t]+\d+[ \t]+\d",
        "col clq",
    ),
    "pajek": Format("Pajek", counted.pajek, r"(?i:\*vertices|\*network)", "paj"),
    "gexf": Format("GEXF", declared.xml_graph, r"(?:<[?!][^<]*)*+<gexf", "gexf"),
    "graphml": Format("GraphML", declared.xml_graph, r"<(?:\?xml|graphml|!)", "graphml"),
    "gml": Format("GML", declared.gml, r"(?:(?:Creator|Version) .*\s+)*graph\s*\[", "gml"),
    "graph6": Format("graph6", declared.graph6, r">>(?:graph|sparse|digraph)6<<", "g6 s6 d6"),
    "hif": Format("HIF", declared.hif, _KEY % "incidences" + r'|\{\s*"network-type"', "hif"),
    "node-link": Format("node-link JSON", declared.node_link, _KEY % "nodes"),
    "hmetis": Format("hMETIS", counted.hmetis, "(?!)", "hgr"),
    "metis": Format("METIS", counted.metis, "(?!)", "graph metis"),
}


def format_of(file: File) -> str | None:
    if file.format or file.is_array:
        return file.format
    comments = len(preamble(file.text))
    tops = file.text[:1000].lstrip(), file.text[comments : comments + 100_000].lstrip()
    if re.match(r"(?i)(?:strict +)?(?:di)?graph\b[^\n{[(=]*\s*\{", tops[1]):
        raise InputError("DOT graphs are not read; save it as GraphML or as an edge list")
    by_banner = (name for name, f in FORMATS.items() if any(re.match(f.banner, t) for t in tops))
    by_suffix = (name for name, f in FORMATS.items() if file.suffix in f.suffixes.split())
    found = next(by_banner, None) or next(by_suffix, None)
    return "hif" if found == "node-link" and '"incidences"' in file.text else found


def class_content(file: File) -> tuple[str, SetSystem | Entries | None]:
    """The title of the file's format, and its sets or its matrix. None if it has no such format."""
    if (name := format_of(file)) not in FORMATS:
        return "", None
    found = FORMATS[name]
    if name == "graph6" or isinstance(content := found.content(file.text), Graph):
        raise InputError(f"this is a graph ({found.title}), and not a table or a list of sets")
    return found.title, content
