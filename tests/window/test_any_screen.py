import pytest

from boardgames import Record
from boardgames.drawing.colorings import COLORINGS
from boardgames.storage.studies import Notebook
from boardgames.window.screens.analysis import AnalysisScreen

SIZES = [(800, 600), (1366, 768), (1920, 1080)]


@pytest.mark.parametrize("size", SIZES)
def test_no_control_of_the_first_screens_is_clipped(window, size):
    window.resize(size)
    for step in ("game connect4", "options", "start", "resign", "confirm", "again"):
        shown = [control for control in window.ui.controls if control.focusable]
        assert [c.id for c in shown if c.whole.height - c.box.height > 1] == []
        window.click(step)


@pytest.mark.parametrize(("size", "is_beside"), [((800, 600), False), ((1920, 1080), True)])
def test_in_a_wide_window_the_moves_have_a_column_of_their_own(window, size, is_beside):
    window.resize(size)
    record = Record("chess", moves=("e4", "e5"))
    window.app.push(AnalysisScreen(window.app, Notebook(window.app.library, None, record)))
    window.settle()
    assert (window.ui.find("go last").box.left > window.ui.find("play on").box.right) == is_beside


def test_a_colouring_changes_chequered_boards_only(sit):
    def color_at(cell):
        return "#{:02x}{:02x}{:02x}".format(*window.picture().get_at(window.place(cell)))

    window = sit("connect4")
    hole = color_at((0, 0))
    window.click("more", "more settings", "colours green", "done")
    assert color_at((0, 0)) == hole
    sit("chess")
    assert (color_at("e4"), color_at("d4")) == COLORINGS["green"]


def test_arrows_can_be_drawn_during_play_and_a_move_clears_them(sit):
    window = sit("chess")
    bare = window.picture().get_at(window.place("d4"))
    window.right_drag("d2", "d5")
    assert window.picture().get_at(window.place("d4")) != bare
    window.click("a2", "a3")
    assert window.picture().get_at(window.place("d4")) == bare
