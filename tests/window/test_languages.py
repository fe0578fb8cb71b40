import pygame
import pytest

from boardgames import Record, languages
from boardgames.core.language import ENGLISH
from boardgames.core.phrase import tr, translate
from boardgames.languages.catalogues import Translated
from boardgames.window.panels.puzzle_sources import in_words
from boardgames.window.ui import fonts
from boardgames.window.ui.key_titles import key_titles
from tests.languages.made_up import MADE_UP, english_in


class WithoutFont(Translated):
    def look_up(self, message, count):
        return "\U0010fffd"


@pytest.fixture(autouse=True)
def catalogues(monkeypatch):
    available = {"en": ENGLISH, "xx": MADE_UP, "zh": WithoutFont("zh")}
    monkeypatch.setattr(languages, "available", lambda: available)


def shown(window):
    return [translate(text, window.ui.language) for text in window.texts()]


def test_a_language_applies_at_once_and_is_remembered(window):
    window.click("settings", "language")
    assert {"Same as the system", "English", languages.own_name(MADE_UP)} <= set(shown(window))
    window.click("language xx")
    assert window.ui.language is MADE_UP
    assert "Settings" not in shown(window)
    assert type(window.app.settings)().get(languages.SETTING, "") == "xx"
    window.tab_to("language")
    window.keys("enter", "home", "enter")
    assert "Settings" in shown(window)
    assert window.app.settings.get(languages.SETTING, "?") == ""


def test_a_language_without_a_font_is_listed_in_english(window):
    window.click("settings", "language")
    assert {"Chinese", "Its font is missing"} <= set(shown(window))
    window.click("language zh")
    assert window.says("No font for Chinese")
    assert all(map(fonts.can_show, shown(window)))


def test_the_row_says_when_the_environment_overrides_it(window, monkeypatch):
    window.click("settings")
    assert not window.says("overrides")
    monkeypatch.setenv(languages.VARIABLE, "en")
    window.click("done", "settings", "language", "language xx")
    assert window.says("BOARDGAMES_LANGUAGE overrides this choice")
    assert window.ui.language is ENGLISH


def test_an_unknown_language_in_the_settings_counts_as_the_systems(window):
    window.app.remember(languages.SETTING, "klingon")
    window.click("settings")
    assert window.says("Same as the system")


def test_an_open_game_follows_the_language_and_keeps_its_control_ids(sit):
    window = sit("connect4")
    window.keys("4")
    ids, before = [control.id for control in window.ui.controls], window.picture()
    window.app.remember(languages.SETTING, "xx")
    assert [text for text in window.texts() if set(english_in(text)) - {"Ann"}] == []
    assert [control.id for control in window.ui.controls] == ids
    window.app.remember(languages.SETTING, "en")
    assert pygame.image.tobytes(window.picture(), "RGB") == pygame.image.tobytes(before, "RGB")


@pytest.mark.parametrize("typed", ["", "Cy"])
def test_a_default_name_is_shown_translated_and_stored_in_english(window, typed):
    window.app.remember("names", ["Player 1", "Bo"])
    window.app.remember(languages.SETTING, "xx")
    window.click("game connect4")
    window.choose_opponent("friend")
    assert "Player 1" not in shown(window)
    if typed:
        window.tab_to("own name")
        window.type(typed)
    window.keys("enter")
    assert [seat.name for seat in window.session.setup.seats] == [typed or "Player 1", "Bo"]


def test_a_suggested_name_is_in_the_language(window):
    window.app.library.save(Record("chess", moves=("e4",)))
    window.ui.language = MADE_UP
    window.click("train")
    assert translate(tr("Rookie"), MADE_UP) in window.texts()
    window.click("back", "games", "export list")
    assert window.says(translate(tr.in_context("a file's name", "games"), MADE_UP) + ".")


def test_keys_and_the_programs_own_puzzle_themes_are_phrases():
    texts = [key_titles("Ctrl+Shift+Z, Delete, +"), *map(in_words, ["winIn2", "bestMove"])]
    assert texts == ["Ctrl+Shift+Z, Delete, +", "Win in 2", "Best move"]
    assert not any(map(english_in, texts))
    assert in_words("backRankMate") == "Back rank mate"
