"""The screens in a language whose words are longer than the English ones."""

import pytest

from boardgames import Record
from boardgames.core.language import ENGLISH
from boardgames.core.phrase import tr, translate
from boardgames.window.ui import widgets
from tests.languages.made_up import MADE_UP


@pytest.fixture
def translated(window):
    window.app.library.save(Record("chess", names=("Ann", "Bo"), moves=("e4",)))
    window.screen.appear()
    window.ui.language = MADE_UP
    window.resize((800, 600))
    return window


@pytest.mark.parametrize("way", ["", "games", "practice", "train", "game chess,options"])
def test_the_controls_have_the_same_ids_as_in_english(translated, way):
    def ids_in(language):
        translated.ui.language = language
        translated.texts()
        return [control.id for control in translated.ui.controls]

    translated.click(*filter(None, way.split(",")))
    assert ids_in(MADE_UP) == ids_in(ENGLISH)


@pytest.mark.parametrize(
    ("way", "control_id", "label"),
    [
        ([], "games", tr("Saved games")),
        ([], "continue", tr("Continue")),
        (["games"], "open file", tr("Open file")),
        (["game chess"], "rules", tr("How to play")),
    ],
)
def test_a_button_grows_with_its_label(translated, way, control_id, label):
    translated.click(*way)
    ui = translated.ui
    assert ui.find(control_id).box.width >= widgets.button_width(ui, label, "an icon") - 1


def test_a_suggested_name_is_in_the_language(translated):
    translated.click("train")
    assert translate(tr("Rookie"), MADE_UP) in translated.texts()
    translated.click("back", "games", "export list")
    assert translated.says(translate(tr.in_context("a file's name", "games"), MADE_UP) + ".")
