"""The page on the smallest phone, in a language that is longer than English."""

import re

from playwright.sync_api import expect

from boardgames.core.clock import TimeControl
from boardgames.core.phrase import translate
from boardgames.session.actions import Do, Play
from boardgames.web.words import WORDS
from tests.languages.made_up import MADE_UP, english_in
from tests.web.pages import SMALL, look, place, tap_button

ALL_TEXT = """() => {
    const named = [...document.querySelectorAll("[aria-label], [placeholder]")];
    const labels = named.flatMap((node) => [node.getAttribute("aria-label"), node.placeholder]);
    const opening = document.querySelector("#opening:has(+ #log li)")?.innerText;
    const shown = document.body.innerText.replace(opening ?? "", "");
    return [document.title, shown, ...labels].join(" ");
}"""
BADLY_FITTED = """() => {
    const faults = [], range = document.createRange();
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    for (let text; (text = texts.nextNode()); ) {
        if (text.parentElement.closest(".unseen, #counts")) continue;
        for (const word of text.data.matchAll(/[^\\s-]+/g)) {
            range.setStart(text, word.index);
            range.setEnd(text, word.index + word[0].length);
            const boxes = [...range.getClientRects()].filter((box) => box.width);
            if (!boxes.length) continue;
            if (boxes.some((box) => box.top > boxes[0].top + 5)) faults.push(`broken: ${word}`);
            const { left, right } = range.getBoundingClientRect();
            for (let node = text.parentElement; node; node = node.parentElement) {
                const room = node.getBoundingClientRect();
                if (left < room.left - 1 || right > room.right + 1) faults.push(`cut: ${word}`);
            }
        }
    }
    for (const field of document.querySelectorAll("input:placeholder-shown")) {
        const { fontSize, fontFamily } = getComputedStyle(field, "::placeholder");
        const pen = document.createElement("canvas").getContext("2d");
        pen.font = `${fontSize} ${fontFamily}`;
        const room = field.clientWidth - 2 * parseFloat(getComputedStyle(field).paddingLeft);
        const width = pen.measureText(field.placeholder).width;
        if (field.clientWidth && width > room) faults.push(`cut: ${field.placeholder}`);
    }
    return [...new Set(faults)];
}"""


def test_nothing_is_in_english_or_cut_off(host, phone, spoken, monkeypatch):
    def check(name, shown):
        expect(page.locator(shown).first).to_be_visible()
        page.evaluate("scrollTo(0, 0)")
        look(page, f"long-{name}")
        faults[name] = page.evaluate(BADLY_FITTED)
        faults[name] += sorted(set(english_in(page.evaluate(ALL_TEXT))) - {"Ann"})

    def press(name):
        tap_button(page, translate(WORDS[name], MADE_UP))

    monkeypatch.setattr(MADE_UP, "code", "de")  # Axe refuses a code that no language has.
    faults = {}
    game = host("chess", ("guest", "human"), clock=TimeControl(10), moves="e4 f5 exf5 g6 fxg6 Nf6")
    page = phone(game.link(0), SMALL, locale="de-AT")
    place(page, "a1").tap()
    check("refusal", "#refusal:not(:empty)")
    press("how_to_play")
    check("rules", "#rules")
    press("close")
    game.act(0, Play("g7"))
    game.act(1, Play("a6"))
    game.act(1, Do.UNDO)
    check("asked", "[data-do=accept]")
    expect(page.locator("[data-do=accept]")).to_be_in_viewport(ratio=1)
    press("decline")
    press("offer_draw")
    check("offered", "[data-do=withdraw]")
    press("withdraw")
    expect(page.locator("#state")).to_have_class(re.compile("yours"))
    for name in ("g7", "h8"):
        place(page, name).tap()
    check("promotion", "dialog")
    press("cancel")
    press("resign")
    check("resign", ".danger")
    press("really_resign")
    check("over", "[data-do=rematch]")
    expect(page.locator("[data-do=rematch]")).to_be_in_viewport(ratio=1)
    game.act(1, Do.REMATCH)
    check("rematch", "[data-do=accept]")
    game.close()
    check("left", "#controls[hidden] ~ #record")

    game = host("connect4", ("guest", "guest"), clock=TimeControl(10))
    page = phone(game.link(None), SMALL, locale="de-AT")
    game.act(0, Play("4"))
    game.act(1, Do.RESIGN)
    check("watching", ".wins")
    page = phone(game.link(1), SMALL, locale="de-AT")
    check("unnamed", "#name:placeholder-shown")
    assert {name: found for name, found in faults.items() if found} == {}
