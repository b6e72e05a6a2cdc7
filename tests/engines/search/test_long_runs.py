"""Time limits, interrupts, resuming, and the independence of the schedule."""

import errno
import json
import os
import pty
import random
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest

import verifier
from support import matrix
from verifier import registry
from verifier.engines import search
from verifier.proving.pipeline import Options, prove
from verifier.runtime import files
from verifier.runtime.deadline import OutOfTime
from verifier.runtime.workers import Workers

PATIENCE = 120  # against a hang; the two-second target is a benchmark


def random_rows(height, width, labels="01"):
    rng = random.Random(0)
    return ["".join(rng.choices(labels, k=width)) for _ in range(height)]


MODEST = matrix(random_rows(80, 30))
ENDLESS = random_rows(1500, 300)


class Counting(Workers):
    """Lists the units that the checker gets through, and gives up after `limit` of them."""

    def __init__(self, limit=None, error=OutOfTime):
        super().__init__()
        self.ran, self.limit, self.error = [], limit, error

    def map(self, task, shared, units):
        for index, outcome in super().map(task, shared, units):
            if len(self.ran) == self.limit:
                raise self.error
            self.ran.append(units[index])
            yield index, outcome


def run_modest(path, workers):
    return prove(
        MODEST,
        registry.build_dimension({"name": "vc"}),
        None,
        path,
        Options("search", None, workers),
    )


def test_a_time_limit_gives_certified_bounds_and_stops_the_kernels(tmp_path):
    verifier.dimension("vc", MODEST)  # compiles
    before = set(threading.enumerate())
    result = verifier.dimension("vc", matrix(ENDLESS), time_limit=1.5, output=tmp_path)
    assert (result.status, result.upper, result.value) == ("undecided", 10, None)
    assert verifier.check(result.path).lower == result.lower > 0
    for thread in set(threading.enumerate()) - before:
        thread.join(PATIENCE)
        assert not thread.is_alive()


def test_a_time_limit_that_ends_before_any_bound(verify):
    done = verify("ds portal --q 49 --time-limit 0.01 --json")
    assert (done.code, done.json["status"], done.json["certificate"]) == (3, "undecided", None)
    assert list(Path().iterdir()) == []


@pytest.mark.parametrize("sent", [signal.SIGINT, signal.SIGKILL])
def test_a_signal_leaves_only_the_journal_and_a_terminal_shows_progress(tmp_path, sent):
    (tmp_path / "class.csv").write_text("\n".join(map(",".join, ENDLESS)))
    terminal, far_end = pty.openpty()
    command = [Path(sys.executable).with_name("verify"), "vc", "table", "class.csv", "-o", "c.json"]
    process = subprocess.Popen(
        command,
        cwd=tmp_path,
        stderr=far_end,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    os.close(far_end)
    try:
        shown = b""
        while b"checking size" not in shown or not (tmp_path / "c.json.progress").exists():
            shown += os.read(terminal, 1024)
        process.send_signal(sent)
        assert process.wait(PATIENCE) == (130 if sent == signal.SIGINT else -sent)
    finally:
        process.kill()
        os.close(terminal)
    assert {path.name for path in tmp_path.glob("[!.]*")} == {"class.csv", "c.json.progress"}
    assert json.loads((tmp_path / "c.json.progress").read_text())


@pytest.mark.parametrize("error", [OutOfTime, KeyboardInterrupt])
def test_a_second_run_starts_where_the_first_ended_and_is_a_whole_check(tmp_path, error):
    whole, second, path = Counting(), Counting(), tmp_path / "c.json"
    expected = run_modest(None, whole).certificate
    assert len(whole.ran) == len(set(whole.ran)) > 10
    try:
        assert run_modest(path, Counting(10, error)).status == "undecided"
    except KeyboardInterrupt:
        assert not path.exists()
    assert run_modest(path, second).certificate == expected
    assert second.ran == whole.ran[10:] + whole.ran[:10]
    assert list(tmp_path.iterdir()) == [path]


def test_a_full_disk_loses_nothing(tmp_path, monkeypatch):
    def write_half(path, content):
        path.write_bytes(b"half")
        raise OSError(errno.ENOSPC, "No space left on device")

    path = tmp_path / "c.json"
    run_modest(path, Counting(10))
    kept = {file: file.read_bytes() for file in tmp_path.iterdir()}
    with monkeypatch.context() as patch:
        patch.setattr(files, "write_through", write_half)
        patch.setattr("verifier.proving.storage.write_through", write_half)
        with pytest.raises(OSError, match=r"No space.*c\.json"):
            run_modest(path, Workers())
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == kept
    assert run_modest(path, Workers()).status == "verified"


@pytest.fixture
def no_guesses(monkeypatch):
    """Every witness is then one that the checker met."""
    monkeypatch.setattr(search.Search, "_been_greedy", True)
    monkeypatch.setattr(search, "probe", lambda *_: (None, 0))


def test_a_forged_journal_cannot_hide_a_solution(tmp_path, no_guesses):
    path, journal = tmp_path / "c.json", tmp_path / "c.json.progress"
    first = Counting()
    value = run_modest(None, first).bounds.lower
    run_modest(path, Counting(len(first.ran) - 1))
    digests = json.loads(journal.read_text())
    assert len(digests) > 1  # of sweeps that met a solution too
    journal.write_text(json.dumps(dict.fromkeys(digests, 10**6)))
    assert run_modest(path, Workers()).bounds.lower == value


@pytest.mark.parametrize("text", ['{"a": [1', '{"a": Infinity}', '{"a": {"1": 2}}'])
def test_a_damaged_journal_is_named_and_ignored(tmp_path, text, caplog):
    (tmp_path / "c.json.progress").write_text(text)
    assert run_modest(tmp_path / "c.json", Workers()).status == "verified"
    assert "c.json.progress" in caplog.text


@pytest.mark.parametrize("dimension", ["ds", "natarajan", "graph"])
def test_the_certificate_does_not_depend_on_the_jobs(dimension, no_guesses):
    cls = matrix(random_rows(60, 14, "abc"))
    assert len({verifier.dimension(dimension, cls, jobs=n).certificate for n in (1, 2, 7)}) == 1
