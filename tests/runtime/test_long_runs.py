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
import time
from contextlib import suppress
from pathlib import Path

import dask
import pytest
from distributed import LocalCluster

import verifier
from support import matrix
from verifier import registry
from verifier.core.certificate import Lower
from verifier.core.dimensions.teaching import Teaching
from verifier.engines.base import Engine
from verifier.engines.search import sweep
from verifier.engines.teaching import TeachingSearch
from verifier.proving.pipeline import Options, prove
from verifier.runtime import deadline, files
from verifier.runtime.deadline import OutOfTime, time_limit
from verifier.runtime.workers import Workers, run

PATIENCE = 120  # against a hang; the two-second target is a benchmark


def random_rows(height, width, labels="01"):
    rng = random.Random(0)
    return ["".join(rng.choices(labels, k=width)) for _ in range(height)]


MODEST = matrix(random_rows(48, 40))
ENDLESS = random_rows(1500, 300)


class Counting(Workers):
    """Counts the search's units, and gives up after `limit` of them."""

    def __init__(self, limit=None, error=OutOfTime):
        super().__init__()
        self.ran, self.limit, self.error = 0, limit, error

    def map(self, task, shared, units):
        for outcome in super().map(task, shared, units):
            if task is sweep._explore:
                if self.ran == self.limit:
                    raise self.error
                self.ran += 1
            yield outcome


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
    assert (result.status, result.upper, result.value) == ("undecided", None, None)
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
        while b"searching size" not in shown or not (tmp_path / "c.json.progress").exists():
            shown += os.read(terminal, 1024)
        process.send_signal(sent)
        assert process.wait(PATIENCE) == (130 if sent == signal.SIGINT else -sent)
    finally:
        process.kill()
        os.close(terminal)
    assert {path.name for path in tmp_path.glob("[!.]*")} == {"class.csv", "c.json.progress"}
    assert json.loads((tmp_path / "c.json.progress").read_text())


@pytest.mark.parametrize("error", [OutOfTime, KeyboardInterrupt])
def test_a_second_run_goes_on_from_the_first(tmp_path, error):
    whole, rest, path = Counting(), Counting(), tmp_path / "c.json"
    expected = run_modest(None, whole).certificate
    try:
        assert run_modest(path, Counting(whole.ran - 5, error)).status == "undecided"
    except KeyboardInterrupt:
        assert not path.exists()
    assert run_modest(path, rest).certificate == expected
    assert 5 <= rest.ran < whole.ran / 2
    assert list(tmp_path.iterdir()) == [path]


def test_a_full_disk_loses_nothing(tmp_path, monkeypatch):
    def write_half(path, content):
        path.write_text(content[: len(content) // 2])
        raise OSError(errno.ENOSPC, "No space left on device")

    path, rest = tmp_path / "c.json", Counting()
    run_modest(path, Counting(20))
    kept = {file: file.read_bytes() for file in tmp_path.iterdir()}
    with monkeypatch.context() as patch:
        patch.setattr(files, "write_through", write_half)
        patch.setattr("verifier.proving.pipeline.write_through", write_half)
        with pytest.raises(OSError, match=r"No space.*c\.json"):
            run_modest(path, Workers())
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == kept
    assert run_modest(path, rest).status == "verified"
    assert rest.ran <= MODEST.table.width - 20


def test_a_forged_journal_cannot_hide_a_solution(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sweep.Journal, "finished", lambda *_: dict.fromkeys(range(-5000, 5000), 0))
        with pytest.raises(RuntimeError, match="the bound is false"):
            run_modest(tmp_path / "c.json", Workers())
    assert list(tmp_path.iterdir()) == []


def test_a_damaged_journal_is_ignored(tmp_path):
    (tmp_path / "c.json.progress").write_text('{"a": [1')
    assert run_modest(tmp_path / "c.json", Workers()).status == "verified"


@pytest.mark.parametrize("dimension", ["ds", "natarajan", "graph"])
def test_the_certificate_does_not_depend_on_the_jobs(dimension):
    cls = matrix(random_rows(120, 14, "abc"))
    assert len({verifier.dimension(dimension, cls, jobs=n).certificate for n in (1, 2, 7)}) == 1


def test_dask_with_a_worker_killed_midway(verify):
    cls = matrix(random_rows(300, 22, "abc"))
    expected = verifier.dimension("ds", cls, engine="search", jobs=1)
    settings = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": 50}
    impatient = dask.config.set({"distributed.comm.timeouts.connect": "3s"})  # with a dead peer
    with impatient, LocalCluster(n_workers=2, threads_per_worker=1, **settings) as cluster:
        victims = [nanny.pid for nanny in cluster.workers.values()]

        def kill_one(stage, *_):
            if len(victims) == 2 and stage == f"searching size {expected.value + 1}":
                os.kill(victims.pop(), signal.SIGKILL)

        address = cluster.scheduler_address
        result = verifier.dimension(
            "ds", cls, engine="search", scheduler=address, progress=kill_one, output="c.json"
        )
        assert verify("check c.json --scheduler", address).code == 0
    assert len(victims) == 1
    assert result.certificate == expected.certificate


def test_a_witness_that_is_slow_to_check_gives_way_to_an_earlier_one(monkeypatch):
    def decide(engine, size):
        if size == 3:
            raise OutOfTime
        return next(witnesses)

    def check_witness(dimension, cls, witness):
        while witness.size == 2:  # until the time of grace is over
            pass
        return genuine(dimension, cls, witness)

    genuine = Teaching.check_witness
    found = [
        verifier.dimension("teaching", ["00", "01", "10", "11"][:n]).bounds.witness for n in (2, 4)
    ]
    witnesses = iter(Lower(witness.size, witness) for witness in found)
    cls = verifier.from_rows(["00", "01", "10", "11"])
    monkeypatch.setattr(TeachingSearch, "decide", decide)
    monkeypatch.setattr(TeachingSearch, "settle", Engine.settle)
    monkeypatch.setattr(Teaching, "check_witness", check_witness)
    monkeypatch.setattr("verifier.proving.pipeline.GRACE_SECONDS", 0.5)
    result = verifier.dimension("teaching", cls)
    assert (result.status, result.lower) == ("undecided", 1)


@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")  # it comes again
def test_a_time_limit_never_strikes_a_thread_that_is_starting():
    def start_threads_until_stopped():
        for attempt in range(300):
            with suppress(OutOfTime), time_limit(0.001 + attempt / 1e5):
                while True:
                    run(lambda *_: None, None, None)

    caller = threading.Thread(target=start_threads_until_stopped, daemon=True)
    caller.start()
    caller.join(PATIENCE)
    assert not caller.is_alive()


def test_a_time_limit_that_is_swallowed_comes_again(monkeypatch):
    monkeypatch.setattr(deadline, "REPEAT_SECONDS", 0.2)
    with pytest.raises(OutOfTime), time_limit(0.01):
        with suppress(OutOfTime):
            while True:
                pass
        for _ in range(PATIENCE * 100):
            time.sleep(0.01)
