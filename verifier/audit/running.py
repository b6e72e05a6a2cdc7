"""Running an audit: every instance of every claim, one after another."""

from collections.abc import Iterator
from copy import copy
from dataclasses import replace
from itertools import count
from time import monotonic

from verifier.audit.checks import Check
from verifier.audit.figures import figures
from verifier.audit.instance import Instance, Unsettled, decide
from verifier.audit.outcome import Audit, Outcome
from verifier.audit.plan import Entry, Plan
from verifier.audit.scope import scope_of
from verifier.audit.search import Confirm, Inquiry
from verifier.core.values import Json
from verifier.errors import InputError, explain
from verifier.proving.storage import SUFFIX
from verifier.runtime.deadline import OutOfTime
from verifier.runtime.workers import Workers

EVIDENCE = "evidence"  # the bundle's folder of certificates


def certificate_names(entry: Entry) -> Iterator[str]:
    return (f"{EVIDENCE}/{entry.stem}.{number:02}{SUFFIX}" for number in count(1))


class Auditor:
    """`seconds` is for the whole audit. The file's Python code runs only with `run_python`."""

    def __init__(
        self,
        plan: Plan,
        workers: Workers,
        seconds: float | None = None,
        run_python: bool = False,
        confirm: Confirm | None = None,
    ) -> None:
        self.plan, self.workers = plan, copy(workers)
        self.run_python, self.confirm = run_python, confirm
        self.deadline = None if seconds is None else monotonic() + seconds
        # The line of progress stays on the claim while an engine reports its own stages.
        self.show, self.doing = workers.progress, ""
        self.workers.show = lambda stage, *units: self.show(f"{self.doing}: {stage}", *units)

    def run(self) -> Audit:
        entries = enumerate(self.plan.entries, 1)
        return Audit(self.plan, [self._outcome(entry, number) for number, entry in entries])

    def _outcome(self, entry: Entry, number: int) -> Outcome:
        instances: list[Instance] = []
        faults, pictures = list(entry.faults), []
        names = certificate_names(entry)
        for check in entry.checks:
            first = len(instances)
            for parameters in check.instances:
                scope = scope_of([parameters], check.sizes)
                self.doing = f"claim {number} of {len(self.plan.entries)}, {entry.id} {scope}"
                self.show(self.doing, 0, 0)
                try:
                    instances.append(self._instance(check, parameters, names))
                except Exception as error:  # it must cost no other instance its result
                    place = f"{check.place}, {scope}" if scope else check.place
                    faults.append(f"{place}: {explain(error)}")
            try:
                pictures += figures(check, instances[first:])
            except InputError as error:
                faults.append(f"{check.place}: {error}")
        return Outcome(entry, instances, faults, pictures)

    def _instance(self, check: Check, parameters: Json, names: Iterator[str]) -> Instance:
        started = monotonic()
        own = None if check.time_limit is None else started + check.time_limit
        end = min((end for end in (own, self.deadline) if end is not None), default=None)
        folder = self.plan.path.parent
        search = Inquiry(
            check, parameters, folder, self.workers, end, self.run_python, self.confirm
        )
        try:
            instance = decide(check, parameters, search)
        except (OutOfTime, Unsettled) as cause:
            instance = Instance(check, parameters, "undecided")
            search.notes.append(str(cause) or "time ran out")
        if self.deadline is not None and search.end is not None and end is not None:
            self.deadline += search.end - end  # the time that Lean took
        named = [replace(e, file=next(names)) if e.certificate else e for e in instance.evidence]
        seconds = monotonic() - started
        return replace(instance, evidence=named, notes=tuple(search.notes), seconds=seconds)
