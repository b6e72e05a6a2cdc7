from pathlib import Path

import pytest

from verifier import registry


@pytest.fixture
def audit(verify):
    def run(*claims, options="--json"):
        Path("a.toml").write_text("version = 1\n" + "".join(claims), encoding="utf-8")
        return verify(f"audit a.toml {options}")

    return run


@pytest.fixture
def patch_lemma(monkeypatch):
    def patch(decide):
        patched = registry.lemma("kn.error")._replace(decide=decide)
        monkeypatch.setattr(registry, "lemma", lambda name: patched)

    return patch
