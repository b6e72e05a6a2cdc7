"""Checking a bundle: its manifest, and that its verdicts and reports follow from its certificates.

A forger can rewrite the manifest, so that shows accidents only. The rest is computed anew.
"""

import json
import re
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from verifier import registry
from verifier.audit import bundle, plan
from verifier.audit.build import build
from verifier.audit.bundle import AUDITED, DOCUMENTS, MANIFEST, RESULTS
from verifier.audit.checks import RELATIONS
from verifier.audit.documents import document
from verifier.audit.outcome import Audit
from verifier.audit.replay import Checker, Replay, same
from verifier.audit.running import EVIDENCE
from verifier.core.values import Json
from verifier.errors import InputError, Rejected, TooLarge, require
from verifier.proving.checking import check_file, content_of
from verifier.wording import counted

# Where the reports of every build give each claim's verdict.
VERDICTS = {
    "report.html": r'<td><span class="verdict ([a-z-]+)">\1<',
    "claims.md": r"(?m)^\| .* \| ([a-z][a-z-]+)(?: \(\w+\))* \| (?:\\\||[^|\n])* \|$",
    "claims.tex": r"(?m)^\\textsf.*? & ([a-z{}-]+?)(?:\\newline| &)",
}


class Recheck(NamedTuple):
    audit: Audit  # as it follows from the certificates
    confirmed: list[str]
    unconfirmed: list[str]


def recheck(folder: str | Path, checker: Checker = check_file) -> Recheck:
    """Raises `Rejected` unless the bundle is whole and says what its certificates prove."""
    folder = Path(folder)
    files = _require_manifest(folder)
    replay = Replay(folder, checker)
    try:
        stated = json.loads(content_of(folder / RESULTS))
        asked = _plan(folder, stated)
        ids = [claim["id"] for claim in stated["claims"]]
        require(ids == [entry.id for entry in asked.entries], f"{RESULTS} has other claims")
        audit = Audit(asked, [*map(replay.outcome, asked.entries, stated["claims"])])
        _require_verdicts(stated, audit.as_json())
        difference = _first_difference(folder, stated, audit)
    except (Rejected, TooLarge):
        raise
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        cause = error if isinstance(error, InputError) else repr(error)
        raise Rejected(f"{RESULTS} does not describe these certificates: {cause}") from None
    for name in files:
        require(name in replay.used or not name.startswith(EVIDENCE), f"no verdict uses {name}")
    confirmed = [
        f"its {len(files)} files are those of the manifest",
        f"but for what is listed as not confirmed, each verdict in {RESULTS} follows from "
        "certificates about the very instances that it names",
    ]
    unconfirmed = [f"{what}, in {counted(n, 'instance')}" for what, n in replay.on_trust.items()]
    if asked.content:
        confirmed.append(f"it has every claim and instance that {AUDITED} asks for")
        checksum = sha256(asked.content).hexdigest()
        unconfirmed.append(f"that {AUDITED} is the author's audit file; its SHA-256 is {checksum}")
    else:
        unconfirmed.append("that no claim or instance was left out, as it holds no audit file")
    if difference is None:
        confirmed.append(f"{', '.join(DOCUMENTS)} are exactly what these verdicts give")
    else:
        same_build = stated.get("build", build() if asked.content else None) == build()
        require(not same_build, f"{difference} is not what the certificates give")
        _require_reported(folder, audit)
        unconfirmed.append(
            f"what the reports say, and the scopes and wording of {RESULTS}, as the bundle says "
            "that another build of verify wrote them; go by the verdicts shown here"
        )
    unconfirmed.append("timings and notes; and that a claim's checks express its statement")
    return Recheck(audit, confirmed, unconfirmed)


def _require_manifest(folder: Path) -> list[str]:
    recorded, actual = bundle.recorded_checksums(folder), bundle.actual_checksums(folder)
    if recorded is None:
        raise Rejected(f"{MANIFEST} is missing or damaged")
    for name in (RESULTS, *DOCUMENTS, *recorded):
        require(name in actual, f"{name} is missing")
    for name, checksum in actual.items():
        require(name in recorded, f"{name} is not in the manifest")
        require(recorded[name] == checksum, f"{name} was changed after the audit wrote it")
    return list(actual)


def _plan(folder: Path, stated: Json) -> plan.Plan:
    if (folder / AUDITED).exists():
        content = content_of(folder / AUDITED)
        audited = stated["file"]["sha256"] == sha256(content).hexdigest()
        require(audited, f"{AUDITED} is not the file that was audited")
        return plan.read(content, Path(stated["file"]["name"]))
    first_format = "file" not in stated and all("strength" not in c for c in stated["claims"])
    require(first_format, f"{AUDITED} is missing")
    claims = [_first_format_claim(claim) for claim in stated["claims"]]
    asked = plan.plan_of({"title": stated["title"], "claim": claims}, Path(RESULTS))
    inside = sum(len(claim["errors"]) for claim in stated["claims"])
    asked.faults.extend(stated["errors"][: len(stated["errors"]) - inside])
    return asked


def _first_format_claim(claim: Json) -> Json:
    """A bundle of format 1 holds no audit file, but its results name each check."""
    table = {key: claim[key] for key in ("id", "rests_on", "not_checkable") if claim[key]}
    if not claim["not_checkable"]:
        table["expect"] = claim["expected"]
    return table | {"check": [_first_format_check(instance) for instance in claim["instances"]]}


def _first_format_check(instance: Json) -> Json:
    subject, table = instance["check"], {"parameters": instance["parameters"]}
    parts = re.fullmatch(r"(?s)(?:greatest )?([\w-]+)(?: (\d+))?\((.*?)\) ([=≤<≥]) (.*)", subject)
    if parts is None:
        lemma = subject.removesuffix(" fails")
        return table | {"lemma": lemma, "holds": lemma == subject}
    dimension, list_size, source, symbol, bound = parts.groups()
    table |= {"dimension": dimension, "source": source}
    if list_size:
        table["list_size"] = int(list_size)
    if source not in registry.FAMILIES or instance.get("class", {}).get("family") in registry.DATA:
        table |= {"source": "table", "file": source}
    return table | {relation: bound for relation, sign in RELATIONS.items() if sign == symbol}


def _require_verdicts(stated: Json, due: Json) -> None:
    """These are the same in every build."""
    for claim, right in zip(stated["claims"], due["claims"], strict=True):
        name, status = right["id"], right["status"]
        require(claim["status"] == status, f"by its evidence the claim {name} is {status}")
        require(claim["expected"] == right["expected"], f"{name} has another expected verdict")
        hidden = status == "refuted" and name not in stated["findings"]
        require(not hidden, f"the refuted claim {name} is not among the findings")
        for instance, proved in zip(claim["instances"], right["instances"], strict=True):
            for key in ("status", "check", "lower", "upper", "holds", "certificate"):
                agree = proved["certificate"] is None or instance.get(key) == proved.get(key)
                require(agree, f"the `{key}` of an instance of {name} is not its certificate's")
    require(stated["status"] == due["status"], f"by its evidence the audit is {due['status']}")


def _first_difference(folder: Path, stated: Json, audit: Audit) -> str | None:
    if not same(stated | {"build": build()}, audit.as_json()):
        return RESULTS
    for name in DOCUMENTS:
        if content_of(folder / name) != document(audit, Path(name).suffix).encode():
            return name
    return None


def _require_reported(folder: Path, audit: Audit) -> None:
    """It catches a plain edit. A pattern cannot tell what a page shows, so it confirms nothing."""
    totals = ", ".join(f"{count} {status}" for status, count in audit.counts.items())
    for name, pattern in VERDICTS.items():
        text = content_of(folder / name).decode(errors="replace")
        verdicts = [verdict.replace("{}", "") for verdict in re.findall(pattern, text)]
        agree = verdicts == [outcome.status for outcome in audit.outcomes]
        require(agree, f"the verdicts in {name} are not what the certificates give")
        plain = re.sub(r" \([\w, ]*\)|\{\}", "", text)
        require(f"Claims: {totals}." in plain, f"the totals in {name} are wrong")
