import json
from dataclasses import dataclass

import pytest
from hypothesis import HealthCheck, settings

from verifier.cli import main

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@dataclass
class Run:
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def verify(tmp_path, monkeypatch, capsys):
    """Runs a command line in an empty folder: verify("vc kn --N 7", "-o", path)."""
    monkeypatch.chdir(tmp_path)

    def run(command, *more):
        code = main([*command.split(), *map(str, more)])
        return Run(code, *capsys.readouterr())

    return run
