"""Finding the evidence for one instance. What counts is the checker's reading of its text."""

import os
import runpy
import sys
from collections.abc import Callable, Iterable
from contextlib import redirect_stdout
from copy import deepcopy
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from time import monotonic
from typing import cast

from verifier import registry, sources
from verifier.audit.checks import Check, DimensionCheck
from verifier.audit.instance import Evidence
from verifier.classes.base import ConceptClass
from verifier.classes.size import SIZE
from verifier.core.certificate import LemmaCertificate
from verifier.core.checker import Bounds
from verifier.core.lemma import Finding
from verifier.core.parameter import Parameter
from verifier.core.values import Json
from verifier.drawing.canvas import shortened
from verifier.errors import InputError
from verifier.proving.checking import check_content
from verifier.proving.claim import Claim
from verifier.proving.pipeline import Options, prove
from verifier.proving.writing import text_of
from verifier.runtime.deadline import OutOfTime, within
from verifier.runtime.workers import Workers
from verifier.sources.base import PARAM, Reading
from verifier.sources.python import as_script

Confirm = Callable[[Bounds | Finding], Bounds | Finding]


def graph_files(known: Iterable[Parameter], parameters: Json) -> list[str]:
    """The parameters that give a graph by the name of its file."""
    return [p.name for p in known if p.kind == "graph" and isinstance(parameters.get(p.name), str)]


@dataclass
class Inquiry:
    check: Check
    parameters: Json
    folder: Path
    workers: Workers
    end: float | None  # when time runs out, by `monotonic`
    run_python: bool
    confirm: Confirm | None  # Lean, whose time is not counted
    notes: list[str] = field(default_factory=list)

    def lemma(self, name: str, parameters: Json) -> Evidence:
        def certify() -> tuple[Bounds | Finding, str]:
            lemma = registry.lemma(name)
            given = self._with_graphs(lemma.parameters, parameters)
            found = lemma.evaluate(given, name)
            text = text_of(LemmaCertificate(name, given, found.holds, found.evidence))
            return check_content(text), text

        checked, text = within(self._left, certify)
        return Evidence.of(self._confirmed(checked), text, drawn=False)

    def predicate(self, function: str, parameters: Json) -> Evidence:
        script, _, name = self._code(function).rpartition(":")
        if not (name.isidentifier() and os.path.isfile(script)):
            raise InputError(f"{function} must name a file and a function in it: FILE.py:NAME")

        def ask() -> object:
            defined = runpy.run_path(script, run_name="user_predicate")
            if not callable(defined.get(name)):
                raise InputError(f"{script} defines no function {name}")
            return defined[name](**deepcopy(parameters))

        with as_script(script):
            answer = within(self._left, ask)
            holds = not isinstance(answer, str) and str(answer) == "True"  # NumPy's and sympy's too
            shown = shortened(repr(answer), 2000)
        if answer is None:
            raise InputError(f"{name} returned None, and must return True or a counterexample")
        call = f"{name}({', '.join(f'{key}={value!r}' for key, value in parameters.items())})"
        if holds:
            return Evidence.of(Finding(True, f"{call} returned True"), None, drawn=False)
        found = Finding(False, f"{call} returned a counterexample", {"counterexample": shown})
        return Evidence.of(found, None, drawn=False)

    def bounds(self, dimension: Json, claim: Claim | None, drawn: bool) -> Evidence:
        if dimension["name"] == SIZE:
            return self.lemma(SIZE, {"of": self._class.statement}).as_size()
        which, cls = registry.build_dimension(dimension), self._class
        options = Options(self._subject.engine, self._left, self.workers)
        result = prove(cls, which, claim, options=options)
        self.notes += result.notes
        if result.certificate is None:
            raise OutOfTime
        return Evidence.of(self._confirmed(result.bounds), result.certificate, drawn)

    @property
    def _subject(self) -> DimensionCheck:
        return cast(DimensionCheck, self.check)

    @cached_property
    def _class(self) -> ConceptClass:
        with redirect_stdout(sys.stdout):  # a script that runs out of time never gives it back
            reading = within(self._left, self._read)
        self.notes += reading.notes
        return reading.cls

    def _read(self) -> Reading:
        check = self._subject
        _, given = check.split(self.parameters)
        if check.file is None:
            known = registry.family_type(check.source).parameters
            return Reading(sources.family(check.source, **self._with_graphs(known, given)))
        if PARAM in sources.reader(check.source).parameters:
            given = {PARAM.name: [f"{name}={value!r}" for name, value in given.items()]}
        file = self._code(check.file) if check.source == "python" else self._beside(check.file)
        return sources.read(check.source, file, **check.options | given)

    @property
    def _left(self) -> float | None:
        return None if self.end is None else self.end - monotonic()

    def _confirmed(self, checked: Bounds | Finding) -> Bounds | Finding:
        if self.confirm is None:
            return checked
        started = monotonic()
        confirmed = self.confirm(checked)
        if self.end is not None:
            self.end += monotonic() - started
        return confirmed

    def _with_graphs(self, known: Iterable[Parameter], parameters: Json) -> Json:
        files = graph_files(known, parameters)
        return parameters | {name: sources.graph(self._beside(parameters[name])) for name in files}

    def _code(self, file: str) -> str:
        if not self.run_python:
            raise InputError(f"{file} is code; if you trust it, pass --run-python")
        return self._beside(file)

    def _beside(self, file: str) -> str:
        """Not a `Path`, which would shorten ./- to the name of standard input."""
        return os.path.join(self.folder, file)
