"""What the window does for particular languages."""

import pytest

from boardgames import Record
from boardgames.window.panels.options_form import GameForm
from boardgames.window.screens.games import GamesScreen
from boardgames.window.ui import fonts
from boardgames.window.ui.text_field import TextField


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("一二三四五。", ("一二三", "四五。")),
        ("一二三（四五）", ("一二三", "（四五）")),  # noqa: RUF001
        ("--save、--force", ("--save、", "--force")),
    ],
)
def test_chinese_breaks_before_no_closing_mark_and_leaves_no_lone_character(window, text, lines):
    if not fonts.can_show(text):
        pytest.skip("no font for Chinese is installed")
    assert fonts.wrap(text, 20, 90, 9) == lines


def test_a_fraction_is_shown_and_typed_with_a_decimal_comma(window):
    window.app.remember("language", "de")
    form = GameForm(window.app, "go", {})
    assert form._fields["komi"].text == "7,5"
    form._fields["komi"] = TextField("5,5")
    assert form.commit().komi == 5.5


@pytest.mark.parametrize(("search", "found"), [("Meister", 2), ("leicht", 1), ("Jürgen", 1)])
def test_a_search_finds_a_name_as_it_is_shown_and_as_it_was_typed(window, search, found):
    for name in ("Master", "Easy", "Jürgen Meister"):
        window.app.library.save(Record("chess", names=("Ann", name), moves=("e4",)))
    window.app.remember("language", "de")
    window.app.push(GamesScreen(window.app, search))
    window.settle()
    assert window.screen._count == found
