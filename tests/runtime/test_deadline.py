"""A time limit or Ctrl-C leaves the process healthy, and leaves nothing lying about."""

import os
import random
import signal
import subprocess
import sys
import threading
import time

import pytest

import verifier
from verifier.core.certificate import Lower
from verifier.core.dimensions.teaching import Teaching
from verifier.engines.teaching import TeachingSearch
from verifier.runtime import files
from verifier.runtime.deadline import OutOfTime, checkpoint, within

PATIENCE = 120  # against a hang; the two-second target is a benchmark
RNG = random.Random(0)
ENDLESS = ["".join(RNG.choices("01", k=300)) for _ in range(1500)]

# Each round is cut short at another moment, the first ones while NumPy and Numba are imported.
INTERRUPTED_AGAIN_AND_AGAIN = """
import os, random, signal, sys, threading
import verifier
from verifier.core.certificate import Lower
from verifier.engines.teaching import TeachingSearch

signal.signal(signal.SIGINT, signal.default_int_handler)
rng = random.Random(sys.argv[1])
rows = ["".join(rng.choices("01", k=200)) for _ in range(600)]
for moment in sorted(rng.uniform(0.002, 0.3) for _ in range(8)):
    if sys.argv[1] == "ctrl-c":
        try:
            threading.Timer(moment, os.kill, [os.getpid(), signal.SIGINT]).start()
            verifier.dimension("vc", rows)
        except KeyboardInterrupt:
            pass
    else:
        assert verifier.dimension("vc", rows, time_limit=moment).status == "undecided"
    assert verifier.dimension("vc", verifier.family("squares", q=11), engine="sat").value == 3
print("healthy")
"""


@pytest.mark.parametrize("how", ["ctrl-c", "time limit"])
def test_a_normal_call_follows_each_interruption(how):
    command = [sys.executable, "-c", INTERRUPTED_AGAIN_AND_AGAIN, how]
    done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert (done.returncode, done.stdout) == (0, "healthy\n"), done.stderr
    assert "Traceback" not in done.stderr and "Exception ignored" not in done.stderr


def test_a_job_is_stopped_only_at_a_checkpoint():
    steps, may_go_on = [], threading.Event()

    def work():
        steps.append(threading.current_thread())
        may_go_on.wait(PATIENCE)
        steps.append("unharmed")
        checkpoint()
        steps.append("too far")

    with pytest.raises(OutOfTime):
        within(0.2, work)
    may_go_on.set()
    steps[0].join(PATIENCE)
    assert steps[1:] == ["unharmed"]


def test_an_outer_limit_stops_the_inner_job():
    stopped = threading.Event()

    def endless():
        try:
            while True:
                checkpoint()
                time.sleep(0.001)
        finally:
            stopped.set()

    with pytest.raises(OutOfTime):
        within(0.3, lambda: within(1e9, endless))
    assert stopped.wait(PATIENCE)


def test_a_witness_that_is_slow_to_check_gives_way_to_an_earlier_one(monkeypatch):
    genuine = Teaching.check_witness

    def check_witness(dimension, cls, witness):
        while (shown := genuine(dimension, cls, witness)) >= 2:
            checkpoint()
        return shown

    square, edge = ["00", "01", "10", "11"], ["00", "01"]
    answers = [verifier.dimension("teaching", rows).bounds.witness for rows in (edge, square)]

    def settle(_, found):
        for bound, witness in enumerate(answers, 1):
            found.add(Lower(bound, witness))

    monkeypatch.setattr(TeachingSearch, "settle", settle)
    monkeypatch.setattr(Teaching, "check_witness", check_witness)
    result = verifier.dimension("teaching", square, time_limit=1)
    assert (result.status, result.lower) == ("undecided", 1)


@pytest.mark.parametrize("sent", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.parametrize("moment", [0.3, 1.2])
def test_a_signal_leaves_no_traceback_and_no_draft(tmp_path, sent, moment):
    (tmp_path / "class.csv").write_text("\n".join(map(",".join, ENDLESS)))
    # The line says that the interpreter is up; until then no program can handle a signal.
    program = "from verifier.__main__ import run; print(flush=True); run()"
    process = subprocess.Popen(
        [sys.executable, "-c", program, "vc", "table", "class.csv"],
        cwd=tmp_path,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    process.stdout.readline()
    time.sleep(moment)
    process.send_signal(sent)
    _, complaints = process.communicate(timeout=PATIENCE)
    assert process.returncode == 128 + sent
    assert b"Traceback" not in complaints
    assert not list(tmp_path.glob(".*"))


def test_a_killed_run_s_draft_goes_and_a_live_one_stays(tmp_path):
    stale, live, foreign = (tmp_path / f".{name}.draft" for name in ("a" * 12, "b" * 12, "thesis"))
    for path in (stale, live, foreign):
        path.touch()
    for path in (stale, foreign):
        os.utime(path, (0, 0))
    files.write_atomically(tmp_path / "new", "")
    assert set(tmp_path.glob(".*")) == {live, foreign}
