"""The helper process."""

import importlib
import os
import signal
import sys
import time

import pytest

from verifier.runtime import isolation
from verifier.runtime.deadline import OutOfTime, within
from verifier.runtime.isolation import isolated


def test_it_finds_modules_where_its_parent_does(tmp_path, monkeypatch):
    (tmp_path / "only_on_this_path.py").write_text("def answer(): return 42")
    monkeypatch.syspath_prepend(tmp_path)
    assert isolated(importlib.import_module("only_on_this_path").answer) == 42


@pytest.mark.parametrize(
    ("function", "argument", "cause"),
    [
        (sys.exit, "its own last words", "its own last words"),
        (os._exit, 7, "the code 7"),
        (signal.raise_signal, signal.SIGKILL, "out of memory"),
    ],
)
def test_a_failure_names_its_cause(function, argument, cause):
    with pytest.raises(ChildProcessError, match=cause):
        isolated(function, argument)


def test_a_time_limit_kills_it(monkeypatch):
    children, start = [], isolation._start
    monkeypatch.setattr(isolation, "_start", lambda *a: children.append(start(*a)) or children[0])
    with pytest.raises(OutOfTime):
        within(0.5, lambda: isolated(time.sleep, 1000))
    assert children[0].wait(120) == -signal.SIGKILL
