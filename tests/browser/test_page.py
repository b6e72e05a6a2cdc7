"""The report in a real browser. It needs `chromium` on the PATH."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from audit.samples import HOSTILE, write_hostile_audit
from verifier.cli import main

OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium")
    if program is None:
        pytest.fail("these tests need `chromium` on the PATH", pytrace=False)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=OFFLINE)


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    path = tmp_path_factory.mktemp("report") / "audit.html"
    assert main(["audit", "--report", str(path)]) == 0
    return path


def visit(browser, path, width):
    """The page with its own policy lifted, so that anything it tried to fetch or run would show."""
    page = browser.new_page(viewport={"width": width, "height": 900}, bypass_csp=True, offline=True)
    events = []
    page.on("request", lambda request: events.append(request.url))
    page.on("console", lambda message: events.append(message.text))
    page.goto(path.as_uri())
    assert events == [path.as_uri()]
    return page


@pytest.mark.parametrize("width", [320, 768, 1400])
def test_nothing_is_wider_than_the_window(browser, report, width):
    page = visit(browser, report, width)
    page.eval_on_selector_all("details", "all => all.forEach(each => each.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_findings_come_first_and_lead_to_their_evidence(browser, report):
    page = visit(browser, report, 1400)
    assert page.locator("h2").first.inner_text() == "Findings"
    page.locator("#findings a").first.click()
    claim = page.locator(":target")
    claim.locator("summary").click()
    assert "candidates do not include the target" in claim.inner_text()


def test_formulas_are_laid_out_and_pictures_hold_their_labels(browser, report):
    page = visit(browser, report, 1400)
    above, below = (p.bounding_box() for p in page.locator("mfrac").first.locator("> *").all())
    assert above["y"] + above["height"] <= below["y"] + 1
    assert page.locator("figure svg").count() >= 5
    clipped = """labels => labels.filter(label => {
        const [a, b] = [label, label.ownerSVGElement].map(e => e.getBoundingClientRect());
        return a.left < b.left || a.right > b.right || a.top < b.top || a.bottom > b.bottom;
    }).map(label => label.textContent)"""
    assert page.eval_on_selector_all("svg text", clipped) == []


def test_users_text_stays_text(browser, verify):
    write_hostile_audit(Path())
    verify("audit a.toml --report a.html")
    page = visit(browser, Path("a.html").resolve(), 320)
    assert page.locator("script, img").count() == 0
    assert HOSTILE[0] in page.title() and HOSTILE[0] in page.locator("h1").inner_text()
