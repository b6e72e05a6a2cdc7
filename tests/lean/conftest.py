"""These tests need Lean: `make lean` runs them, and `make test` does not."""

import shutil

import pytest

from verifier.lean.project import Project


@pytest.fixture(scope="session")
def project():
    return Project()


@pytest.fixture
def changed(project, tmp_path):
    """A copy of the project in which a file has another text: changed(path, old, new, ...)."""

    def change(path, *replacements):
        text = project.files[path]
        for old, new in zip(replacements[::2], replacements[1::2], strict=True):
            assert old in text
            text = text.replace(old, new)
        folder = shutil.copytree(project.folder, tmp_path / "changed")
        return Project(files=project.files | {path: text}, folder=folder)

    return change
