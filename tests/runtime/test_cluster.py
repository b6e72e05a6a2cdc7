"""A Dask cluster on this machine, and the ways in which one goes wrong."""

import os
import random
import signal
import sys

import dask
import pytest
from distributed import Client, LocalCluster

import verifier
from support import matrix
from verifier.runtime import cluster as ours

RNG = random.Random(0)
CLASS = matrix([RNG.choices("abc", k=12) for _ in range(150)])


def local_cluster(**settings):
    quiet = {"host": "127.0.0.1", "dashboard_address": None, "silence_logs": 50}
    settings["scheduler_kwargs"] = {"dashboard_address": "127.0.0.1:0"}  # any free port
    return LocalCluster(threads_per_worker=1, **quiet, **settings)


@pytest.fixture(scope="module")
def cluster():
    impatient = dask.config.set({"distributed.comm.timeouts.connect": "3s"})  # with a dead peer
    with impatient, local_cluster(n_workers=2) as running:
        yield running


def test_a_worker_killed_midway(cluster, verify):
    expected = verifier.dimension("ds", CLASS, engine="search", jobs=1)
    victims = [nanny.pid for nanny in cluster.workers.values()]

    def kill_one(stage, *_):
        if len(victims) == 2 and stage == f"checking size {expected.value + 1}":
            os.kill(victims.pop(), signal.SIGKILL)

    address = cluster.scheduler_address
    result = verifier.dimension("ds", CLASS, scheduler=address, progress=kill_one, output="c.json")
    assert (len(victims), result.certificate) == (1, expected.certificate)
    assert verify("check c.json --scheduler", address).code == 0


def test_another_version_on_a_worker(cluster, verify, monkeypatch):
    monkeypatch.setattr(ours, "fingerprint", lambda: "0" * 64)
    with Client(cluster, set_as_default=False) as client:
        client.wait_for_workers(1)
    run = verify("ds torus --scheduler", cluster.scheduler_address)
    assert (run.code, run.err.count("\n")) == (2, 1)
    assert "another version of verify" in run.err


def test_a_scheduler_without_the_package(cluster, verify, monkeypatch):
    monkeypatch.setitem(sys.modules, "verifier.runtime.cluster", None)  # it runs in this process
    with (
        pytest.raises(verifier.InputError, match="scheduler cannot import verify"),
        ours.connect(cluster.scheduler_address, ours.Workers(), None),
    ):
        pass


def test_a_lost_scheduler():
    with (
        local_cluster(n_workers=0) as idle,
        ours.connect(idle.scheduler_address, ours.Workers(), None) as workers,
    ):
        idle.close()
        with pytest.raises(ChildProcessError, match="scheduler was lost"):
            list(workers.map(max, 0, [0]))
