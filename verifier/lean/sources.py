"""The Lean files that ship with the package, and the text that states a theorem on top of them."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path

from verifier.papers import LeanLibrary, Theorem
from verifier.registry import PAPERS

LIBRARY = Path(__file__).with_name("library")
VERSION = (LIBRARY / "lean-toolchain").read_text(encoding="utf-8").strip().partition(":v")[2]
IMPORT = re.compile(r"^import (\S+)\n", re.MULTILINE)

Files = Mapping[str, str]  # the text at each path of a Lake project


def paper_libraries() -> list[LeanLibrary]:
    return [paper.lean for paper in PAPERS if paper.lean]


def project_files() -> dict[str, str]:
    """One project with the general library and each paper's."""
    files = _read(LIBRARY, ["lakefile.toml", "lean-toolchain", "Main.lean", "Verify/**/*.lean"])
    for library in paper_libraries():
        files |= _read(library.folder, [f"{library.name}.lean", f"{library.name}/**/*.lean"])
        files["lakefile.toml"] += f'\n[[lean_lib]]\nname = "{library.name}"\n'
    return files


def _read(folder: Path, patterns: Iterable[str]) -> dict[str, str]:
    paths = (path for pattern in patterns for path in folder.glob(pattern))
    return {path.relative_to(folder).as_posix(): path.read_text(encoding="utf-8") for path in paths}


def path_of(module: str) -> str:
    return module.replace(".", "/") + ".lean"


def stated(theorem: Theorem) -> str:
    """A file that proves the theorem under the name `claim`, and prints the axioms that it uses."""
    return (
        f"import {theorem.module}\n"
        "section open Verify\n"
        f"{theorem.definitions}\n"
        f"theorem claim : {theorem.statement} :=\n  {theorem.proof}\n\n"
        "end\n"  # with a namespace open, an axiom in it could print as a standard one
        "#print axioms claim\n"
    )


def self_contained(source: str, files: Files) -> str:
    """The source after all the files that it imports, so that it needs Lean alone."""
    headers, sections = [], []
    seen: set[str] = set()

    def include(text: str) -> None:
        for module in IMPORT.findall(text):
            if module not in seen:
                seen.add(module)
                if path_of(module) in files:
                    include(files[path_of(module)])
                else:
                    headers.append(f"import {module}\n")
        sections.append(f"\nsection\n{IMPORT.sub('', text)}end\n")

    include(source)
    return "".join([*headers, "set_option autoImplicit false\n", *sections])
