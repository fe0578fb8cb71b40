"""Every stop of the tour, in the smallest window and in every language."""

import re
from collections import defaultdict

import pytest
from babel.dates import get_month_names

from boardgames import languages
from boardgames.core.phrase import tr, translate
from boardgames.window.ui import fonts
from boardgames.window.ui.layout import Area
from tests.languages.made_up import MADE_UP, english_in
from tests.window import tour
from tests.window.proof import Proof

FILES_AND_LINKS = re.compile(r"\S*[/\\]\S*|\S*\.(json|pgn|csv|epd)\S*|uci:\S*")
UNTRANSLATED = {
    *("Ann", "Boardgames", "Stockfish", "boardgames", "list", "check"),
    *get_month_names(locale=MADE_UP.locale).values(),
    *("pass", "roll"),  # Notation.
    "default",  # The id of an evaluation.
    *("lichess", "puzzle"),  # The source that a file's puzzle is stored with.
}
OPENINGS = re.compile(r"(Game|Gambit|Defense|Opening|System|Piano)$")


def faults_in(window, language):
    proof = Proof(window, language)
    faults = [f"cut: {translate(text, language)}" for text in proof.cut]
    for pair in proof.overlaps:
        faults.append("overlap: " + " / ".join(translate(text, language) for text in pair))
    if language is MADE_UP:
        faults += [f"English: {text}" for text in proof.texts if is_english(text)]
        faults += [f"translated id: {each}" for each in proof.control_ids if not each.isascii()]
    return faults


def listed_name(language):
    name = languages.own_name(language)
    return name if fonts.can_show(name) else languages.english_name(language)


def is_english(text):
    if OPENINGS.search(translate(text, MADE_UP)):
        return False
    if text in map(listed_name, languages.available().values()):
        return False
    return set(english_in(FILES_AND_LINKS.sub("", translate(text, MADE_UP)))) - UNTRANSLATED


@pytest.mark.parametrize("leg", tour.LEGS)
def test_nothing_is_cut_or_left_in_english(window, monkeypatch, leg):
    window.ui.language = MADE_UP
    stops_by_fault = defaultdict(list)
    for stop in tour.stops(leg, window, monkeypatch):
        for language in (MADE_UP, *languages.available().values()):
            for fault in faults_in(window, language):
                stops_by_fault[f"[{language.code}] {fault}"].append(stop)
    report = [f"{fault} (at {stops[0]})" for fault, stops in sorted(stops_by_fault.items())]
    assert not report, "\n".join(report)


WORDS, BOX = tr("Show what each move is worth"), Area(20, 20, 100, 20)


def clipped(ui):
    with ui.clipped(BOX):
        ui.text(WORDS, Area(20, 20, 900, 20))


@pytest.mark.parametrize(
    ("draw", "kinds"),
    [
        (lambda ui: ui.text(WORDS, BOX), ["cut"]),
        (lambda ui: ui.paragraph(WORDS, BOX), ["cut"]),
        (lambda ui: [ui.text(line, BOX) for line in ui.wrap(WORDS, 100, 15, 1)], ["cut"]),
        (clipped, ["cut"]),
        (lambda ui: [ui.text(tr("Hint"), BOX.move(x, 0)) for x in (0, 9)], ["overlap"]),
        (lambda ui: ui.text(f"{tr('Hint')}!", BOX), ["English"]),
        (lambda ui: ui.text(tr("Hint: {move}", move="left"), BOX), ["English"]),
        (lambda ui: ui.text("Ann " * 40, BOX), []),
        (lambda ui: ui.text(WORDS, Area(20, 20, 180, 40)), []),
    ],
)
def test_each_kind_of_fault_is_found(window, monkeypatch, draw, kinds):
    monkeypatch.setattr(window.screen, "draw", lambda: draw(window.ui))
    assert [fault.partition(":")[0] for fault in faults_in(window, MADE_UP)] == kinds
