"""An audit decided again, with a bundle's certificates in place of every search."""

import json
from collections import Counter, deque
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, cast

from verifier import registry, sources
from verifier.audit.checks import Check, DimensionCheck
from verifier.audit.figures import figures
from verifier.audit.instance import Evidence, Instance, decide
from verifier.audit.outcome import Outcome
from verifier.audit.plan import Entry
from verifier.audit.running import certificate_names
from verifier.audit.search import graph_files
from verifier.classes.base import ConceptClass
from verifier.classes.size import SIZE
from verifier.core.checker import Bounds
from verifier.core.lemma import Finding
from verifier.core.values import Json
from verifier.errors import InputError, Rejected, require
from verifier.proving.checking import content_of
from verifier.proving.claim import Claim
from verifier.report.witness import class_of

Checker = Callable[[Path], Bounds | Finding]

# What a certificate cannot show. Each has the number of the instances that it is said of.
FILE = "that the class is the one in the author's file (compare digests with `verify show`)"
PREDICATE = "what the author's Python function returned, as no code is run"
OPEN = "that an error or a lack of time is real, and hides no counterexample"
LEAN = "what the reports say that Lean confirmed or proved (compare with what `--lean` prints)"


def same(first: Any, second: Any) -> bool:
    """As JSON, in which true is not 1."""
    return len({json.dumps(each, sort_keys=True, default=str) for each in (first, second)}) == 1


class Replay:
    def __init__(self, folder: Path, checker: Checker) -> None:
        self.folder, self.checker = folder, checker
        self.used: list[str] = []  # the certificates
        self.on_trust: Counter[str] = Counter()

    def outcome(self, entry: Entry, stated: Json) -> Outcome:
        """Only an error excuses an instance that the audit file asks for."""
        waiting, names = deque(stated["instances"]), certificate_names(entry)
        instances: list[Instance] = []
        faults, pictures = [str(fault) for fault in stated["errors"]], []
        for check in entry.checks:
            first = len(instances)
            for parameters in check.instances:
                if waiting and _asks(waiting[0], check, parameters):
                    instances.append(self._instance(check, parameters, waiting.popleft(), names))
                else:
                    require(faults, f"the claim {entry.id} lacks an instance of {check.subject}")
                    self.on_trust[OPEN] += 1
            with suppress(InputError):  # it is among the faults
                pictures += figures(check, instances[first:])
        require(not waiting, f"the claim {entry.id} has an instance that was not asked for")
        return Outcome(entry, instances, faults or entry.faults, pictures)

    def _instance(
        self, check: Check, parameters: Json, stated: Json, names: Iterator[str]
    ) -> Instance:
        if stated["status"] == "undecided" and stated["certificate"] is None:
            instance, on_trust = Instance(check, parameters, "undecided"), set[str]()
        else:
            filed = _Filed(self, check, parameters, [*stated.get("uses", []), stated], names)
            instance, on_trust = decide(check, parameters, filed), filed.on_trust
        if instance.status == "undecided":
            on_trust.add(OPEN)
        self.on_trust.update(sorted(on_trust))
        notes = tuple(map(str, stated["notes"]))
        return replace(instance, notes=notes, seconds=float(stated["seconds"]))


def _asks(stated: Json, check: Check, parameters: Json) -> bool:
    subjects = check.subject, f"greatest {check.subject}"
    return stated["check"] in subjects and same(stated["parameters"], parameters)


class _Filed:
    """The evidence of one instance. Each certificate must be about what the audit file asks."""

    def __init__(
        self, replay: Replay, check: Check, parameters: Json, said: list[Json], names: Iterator[str]
    ) -> None:
        self.replay, self.check, self.parameters = replay, check, parameters
        self.said, self.names = deque(said), names
        self.cls: ConceptClass | None = None
        self.on_trust: set[str] = set()

    def predicate(self, function: str, parameters: Json) -> Evidence:
        self.on_trust.add(PREDICATE)
        said = self.said.popleft()
        found = Finding(said["holds"] is True, str(said["proves"]), dict(said["evidence"]))
        return Evidence.of(found, None, drawn=False)

    def lemma(self, name: str, parameters: Json) -> Evidence:
        file, checked = self._next()
        given = self._parameters_in(file, name)
        files = graph_files(registry.lemma(name).parameters, parameters)
        asked = self._with_graphs(parameters, files, given)
        require(same(given, asked), f"{file} is about another instance than the audit asks for")
        return self._evidence(file, checked, drawn=False)

    def bounds(self, dimension: Json, claim: Claim | None, drawn: bool) -> Evidence:
        file, checked = self._next()
        if dimension["name"] == SIZE:
            self._admit(file, registry.build_class(self._parameters_in(file, SIZE)["of"]))
            return self._evidence(file, checked, drawn).as_size()
        asked = registry.build_dimension(dimension).statement
        if not (isinstance(checked, Bounds) and checked.dimension.statement == asked):
            raise Rejected(f"{file} is not about the dimension {dimension['name']}")
        self._admit(file, class_of(checked))
        return self._evidence(file, checked, drawn)

    def _next(self) -> tuple[str, Bounds | Finding]:
        file = next(self.names)
        require((self.replay.folder / file).is_file(), f"{file} is missing")
        self.replay.used.append(file)
        try:
            return file, self.replay.checker(self.replay.folder / file)
        except Rejected:
            raise Rejected(f"the checker rejects {file}") from None

    def _evidence(self, file: str, checked: Bounds | Finding, drawn: bool) -> Evidence:
        evidence, said = Evidence.of(checked, None, drawn), self.said.popleft()
        if "trust_note" in said:
            self.on_trust.add(LEAN)
            evidence.record.update({key: said[key] for key in ("trust", "trust_note", "assumes")})
        return replace(evidence, file=file)

    def _parameters_in(self, file: str, lemma: str) -> Json:
        body = json.loads(content_of(self.replay.folder / file))
        require(body.get("lemma") == lemma, f"{file} is not about the lemma {lemma}")
        return dict(body["parameters"])

    def _admit(self, file: str, cls: ConceptClass) -> None:
        """The first certificate supplies whatever came from the author's files."""
        check = cast(DimensionCheck, self.check)
        if self.cls is None and check.file is not None:
            self.cls = cls
            self.on_trust.add(FILE)
        elif self.cls is None:
            _, given = check.split(self.parameters)
            files = graph_files(registry.family_type(check.source).parameters, given)
            given = self._with_graphs(given, files, cls.blocks[0].statement)
            self.cls = sources.family(check.source, **given)
        agree = cls.statement == self.cls.statement
        require(agree, f"{file} is about another class than the audit asks for")

    def _with_graphs(self, parameters: Json, files: list[str], stated: Json) -> Json:
        if files:
            self.on_trust.add(FILE)
        return parameters | {name: stated[name] for name in files}
