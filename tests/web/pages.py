"""Looking at the guest's page in a browser, and touching it."""

import os
import re
from pathlib import Path

from playwright.sync_api import expect

from tests.support import ROOT

AXE = ROOT / ".venv" / "axe" / "package" / "axe.min.js"
UPRIGHT, ON_ITS_SIDE = {"width": 360, "height": 740}, {"width": 740, "height": 360}
SMALL = {"width": 320, "height": 568}
expect.set_options(timeout=20_000)


def place(page, name):
    return page.get_by_role("button", name=re.compile(rf"^{name},"))


def says(page, words):
    expect(page.locator("#state")).to_contain_text(words)


def tap_button(page, name):
    """Once it has stopped ignoring taps. Playwright would scroll the page to find a way to it."""
    expect(button := page.get_by_role("button", name=name, exact=True)).to_be_visible()
    button.evaluate("button => Promise.all(button.getAnimations().map(each => each.finished))")
    button.tap()


def drag(page, *names):
    """With a finger, while another comes and goes on the board's middle."""

    def middle(locator):
        box = locator.bounding_box()
        return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}

    start, end = (middle(place(page, name)) | {"id": 0} for name in names)
    palm, screen = middle(page.locator("#board")) | {"id": 1}, page.context.new_cdp_session(page)
    touches = (
        ("Start", [start]),
        ("Move", [end]),
        ("Start", [end, palm]),
        ("End", [palm]),
        ("End", []),
    )
    for kind, points in touches:
        screen.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})


def look(page, name):
    """The board is whole on the screen, and axe finds no serious fault."""
    if folder := os.environ.get("BOARDGAMES_SCREENSHOTS"):
        page.screenshot(path=Path(folder, f"{name}.png"), animations="disabled")
    box, size = page.locator("#board").bounding_box(), page.viewport_size
    assert box["x"] + box["width"] <= size["width"]
    assert 0 <= box["y"] <= size["height"] - box["height"]
    assert page.evaluate("document.documentElement.scrollWidth") <= size["width"]
    if AXE.exists() or os.environ.get("BOARDGAMES_NEEDS_AXE"):
        page.evaluate(AXE.read_text("utf-8"))
        faults = page.evaluate("axe.run().then(found => found.violations)")
        serious = [each for each in faults if each["impact"] in ("serious", "critical")]
        assert [(each["id"], each["nodes"][0]["html"]) for each in serious] == []
