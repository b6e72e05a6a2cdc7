"""Nobody waits for the compiler, and its cache is never a reason to fail."""

import os
import subprocess
import sys
import time

import pytest

PATIENCE = 120
KERNELS = """
import numpy as np
from verifier.runtime.kernels import Kernel
from verifier.runtime.workers import run

@Kernel
def count(n, stop):
    total = 0
    for i in range(n):
        if stop[0]:
            break
        total += i & 1
    return total

def counted(n, steps=1e9):
    return run(lambda _, n, stop: count.for_work(steps)(n, stop), None, n)
"""
# Uncompiled, this would take hours.
LONG = "assert counted(2 * 10**9) == 10**9"


@pytest.fixture
def python(tmp_path):
    """Runs a program in a new process, with a cache of its own."""
    (tmp_path / "counting.py").write_text(KERNELS)

    def run(program, before=""):
        done = subprocess.run(
            [sys.executable, "-c", f"{before}\nfrom counting import *\n{program}"],
            cwd=tmp_path,
            env=os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")},
            capture_output=True,
            text=True,
            timeout=PATIENCE,
        )
        assert done.returncode == 0, done.stderr
        assert "Traceback" not in done.stderr

    return run


def test_small_work_loads_no_compiler(python):
    python("import sys; assert counted(10, steps=10) == 5 and 'numba' not in sys.modules")


def test_the_compiler_can_be_switched_off(python, tmp_path):
    python(
        "assert counted(10**6) == 10**6 // 2", "import os; os.environ['NUMBA_DISABLE_JIT'] = '1'"
    )
    assert not list(tmp_path.rglob("*.nbc"))


def test_a_compilation_outlives_its_run_and_a_damaged_cache_is_mended(python, tmp_path):
    def machine_code():
        return [file for file in tmp_path.rglob("*.nbc") if file.stat().st_size]

    python("assert counted(10) == 5 and count.code.pending")  # it did not wait
    end = time.monotonic() + PATIENCE
    while not machine_code():
        assert time.monotonic() < end
        time.sleep(0.05)
    python("assert counted(10) == 5 and not count.code.pending")
    for file in machine_code():
        file.write_bytes(b"")
    python(LONG.replace("**9)", "**9, steps=0)"))  # and an estimate that is far too low
    assert machine_code()


@pytest.mark.parametrize(
    "obstacle",
    [
        "import numba.core.caching as c; c.CacheImpl._locator_classes = []",
        "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (500, 500))",
    ],
    ids=["no folder", "a quota"],
)
def test_a_cache_that_cannot_be_written(python, tmp_path, obstacle):
    python(LONG, before=obstacle)
    assert not list(tmp_path.rglob("*.nbc"))
