"""Running an audit. A verdict comes from the checker's reading of a certificate on disk."""

import os
from collections.abc import Iterable, Iterator
from copy import copy
from dataclasses import replace
from fractions import Fraction
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from time import monotonic
from typing import cast

from verifier import registry, sources
from verifier.audit import formula
from verifier.audit.outcome import Audit, Instance, Outcome, scope_of
from verifier.audit.plan import DimensionCheck, Entry, Fault, LemmaCheck, Plan
from verifier.classes.all_sizes import AllSizes, Nested
from verifier.core.certificate import LemmaCertificate
from verifier.core.checker import Bounds
from verifier.core.lemma import Finding
from verifier.core.parameter import Parameter
from verifier.core.values import Json
from verifier.drawing.canvas import XY, Drawing
from verifier.drawing.chart import chart
from verifier.errors import InputError, explain
from verifier.proving.checking import check_file
from verifier.proving.claim import Claim
from verifier.proving.pipeline import Options, prove
from verifier.proving.storage import SUFFIX
from verifier.proving.writing import text_of
from verifier.report.pictures import pictures
from verifier.report.record import checked_record
from verifier.runtime.deadline import OutOfTime, within
from verifier.runtime.workers import Workers
from verifier.sources.base import Reading

EVIDENCE = "evidence"  # the bundle's folder of certificates


class Auditor:
    """`seconds` is for the whole audit. A `python` source runs only if `run_python` allows it."""

    def __init__(
        self, plan: Plan, workers: Workers, seconds: float | None = None, run_python: bool = False
    ) -> None:
        self.plan, self.workers, self.run_python = plan, copy(workers), run_python
        self.deadline = None if seconds is None else monotonic() + seconds
        # The line of progress stays on the claim while an engine reports its own stages.
        self.show, self.doing = workers.show, ""
        self.workers.show = lambda stage, *units: self.show(f"{self.doing}: {stage}", *units)

    def run(self) -> Audit:
        entries = enumerate(self.plan.entries, 1)
        return Audit(self.plan, [self._outcome(entry, number) for number, entry in entries])

    def _outcome(self, entry: Entry, number: int) -> Outcome:
        outcome = Outcome(entry, [], list(entry.faults), [])
        files = (f"{EVIDENCE}/{entry.stem}.{n:02}{SUFFIX}" for n in count(1))
        for check in entry.checks:
            instances: list[Instance] = []
            drawn: list[Drawing] = []
            for parameters in check.instances:
                scope, started = scope_of([parameters], check.sizes), monotonic()
                self.doing = f"claim {number} of {len(self.plan.entries)}, {entry.id} {scope}"
                self.show(self.doing, 0, 0)
                try:
                    instance, bounds = self._instance(check, parameters)
                    drawn = (pictures(bounds)[:1] if bounds else []) or drawn
                except Exception as error:  # it must cost no other instance its result
                    place = ", ".join(filter(None, (check.place, scope)))
                    outcome.faults.append(Fault(place, explain(error)))
                    continue
                file = next(files) if instance.certificate else None
                instances.append(replace(instance, file=file, seconds=monotonic() - started))
            try:
                drawn += _charts(check, instances) if isinstance(check, LemmaCheck) else []
            except InputError as error:
                outcome.faults.append(Fault(check.place, str(error)))
            outcome.instances.extend(instances)
            outcome.pictures.extend(drawn)
        return outcome

    def _instance(
        self, check: LemmaCheck | DimensionCheck, parameters: Json
    ) -> tuple[Instance, Bounds | None]:
        """The instance decided, and its bounds if they are to be drawn."""
        own = None if check.time_limit is None else monotonic() + check.time_limit
        end = min((end for end in (own, self.deadline) if end is not None), default=None)
        try:
            if isinstance(check, LemmaCheck):
                return within(_left(end), lambda: self._lemma(check, parameters)), None
            return self._dimension(check, parameters, end)
        except OutOfTime:
            return Instance(check, parameters, "undecided", notes=("time ran out",)), None

    def _lemma(self, check: LemmaCheck, parameters: Json) -> Instance:
        given = self._with_graphs(registry.lemma(check.lemma).parameters, parameters)
        found = registry.lemma(check.lemma).evaluate(given, check.lemma)
        text = text_of(LemmaCertificate(check.lemma, given, found.holds, found.evidence))
        with TemporaryDirectory() as folder:
            path = Path(folder, "certificate")
            path.write_bytes(text.encode())
            finding = cast(Finding, check_file(path))
        status = "verified" if finding.holds == check.holds else "refuted"
        return Instance(check, parameters, status, checked_record(finding), certificate=text)

    def _dimension(
        self, check: DimensionCheck, parameters: Json, end: float | None
    ) -> tuple[Instance, Bounds | None]:
        value = check.value
        value = formula.integer(value, parameters) if isinstance(value, str) else value
        claim = Claim.of(**{check.relation: value})
        reading = within(_left(end), lambda: self._read(check, parameters))
        options = Options(check.engine, _left(end), self.workers)
        result = prove(
            reading.cls, registry.build_dimension(check.dimension), claim, options=options
        )
        record = checked_record(result.bounds) | {"claim": {check.relation: value}}
        notes = reading.notes + result.notes
        instance = Instance(check, parameters, result.status, record, notes, result.certificate)
        greatest = isinstance(reading.cls, AllSizes) and not isinstance(reading.cls, Nested)
        return replace(instance, greatest=greatest), result.bounds if check.picture else None

    def _read(self, check: DimensionCheck, parameters: Json) -> Reading:
        if check.file is None:
            given = self._with_graphs(registry.family_type(check.source).parameters, parameters)
            return Reading(sources.family(check.source, **given))
        if check.source == "python":
            if not self.run_python:
                raise InputError(f"{check.file} is code; if you trust it, pass --run-python")
            parameters = {"param": [f"{name}={value!r}" for name, value in parameters.items()]}
        return sources.read(check.source, self._beside(check.file), **parameters)

    def _with_graphs(self, known: Iterable[Parameter], parameters: Json) -> Json:
        """The parameters, with each graph that is given as a file's name read in."""
        graphs = {parameter.name for parameter in known if parameter.kind == "graph"}
        return {
            name: sources.graph(self._beside(v)) if name in graphs and isinstance(v, str) else v
            for name, v in parameters.items()
        }

    def _beside(self, file: str) -> str:
        """Not a `Path`, which would shorten ./- to the name of standard input."""
        return os.path.join(self.plan.folder, file)


def _left(end: float | None) -> float | None:
    return None if end is None else end - monotonic()


def _charts(check: LemmaCheck, instances: list[Instance]) -> Iterator[Drawing]:
    """One number against another. If x is a parameter, each setting of the others has a curve."""
    decided = [instance for instance in instances if instance.record]
    if check.chart is None or not decided:
        return
    x, y, rate = check.chart["x"], check.chart["y"], check.chart.get("rate")
    curves: dict[str, list[XY]] = {}
    rates: dict[str, list[XY]] = {}
    for instance in decided:
        numbers, others = instance.record["evidence"] | instance.parameters, {**instance.parameters}
        try:
            across, up = (float(Fraction(numbers[name])) for name in (x, y))
        except (KeyError, TypeError, ValueError):
            raise InputError("a chart's x and y each name a number in the evidence") from None
        name = scope_of([others]) if others.pop(x, None) is not None and others else f"exact {y}"
        curves.setdefault(name, []).append((across, up))
        if rate:
            rates.setdefault(rate, []).append((across, float(formula.value(rate, {x: numbers[x]}))))
    yield chart((x, y), curves, rates, check.chart.get("caption", f"Exact {y} against {x}."))
