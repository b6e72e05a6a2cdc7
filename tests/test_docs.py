"""The commands and the Python in the README and the docs run as written."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [
    ROOT / "README.md",
    ROOT / "CHANGELOG.md",
    *sorted((ROOT / "docs").rglob("*.md")),
    *sorted((ROOT / "verifier").rglob("*.md")),
]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.S | re.M)


def commands(page):
    lines = "".join(blocks(page, "sh")).replace("\\\n", "").splitlines()
    return [line for line in lines if line.startswith("verify ")]


@pytest.fixture
def checkout(verify):
    shutil.copytree(ROOT / "examples", "examples")
    Path("certificates").symlink_to(ROOT / "certificates")


@pytest.mark.parametrize("page", [p for p in PAGES if commands(p)], ids=lambda page: page.name)
def test_commands(page, verify, checkout):
    for line in commands(page):
        expected = re.search(r"# exits (\d+)", line)
        run = verify("", *shlex.split(line, comments=True)[1:])
        assert run.code == (int(expected[1]) if expected else 0), f"{line}\n{run.err}"


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "python")], ids=lambda p: p.name)
def test_python(page, checkout):
    exec("".join(blocks(page, "python")), {})


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for file, anchor in re.findall(
        r"\]\((?!https?:)([\w./-]*)(?:#([\w-]+))?\)", page.read_text("utf-8")
    ):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            titles = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", t.lower()).replace(" ", "-") for t in titles]


def test_the_format_s_example_is_a_certificate(verify):
    Path("example.json").write_text(blocks(ROOT / "docs" / "certificates.md", "json")[0])
    assert verify("check example.json").code == 0


def test_the_tutorial_shows_its_example_as_it_is():
    code = (ROOT / "examples" / "rules" / "grid.toml").read_text("utf-8")
    assert code in blocks(ROOT / "docs" / "tutorial.md", "toml")
