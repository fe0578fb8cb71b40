"""Boards other than squares, in the real window."""

import pygame
import pytest

from boardgames import Gesture, Match, Step
from boardgames.window.board.move_marker import mark_move
from tests.support import EXAMPLES, Race, needs

MILL = "d2 f4 b2 d6"


@pytest.fixture
def play(window, sit):
    def play(game_id, moves=""):
        needs(window.app.registry, game_id)
        return sit(game_id, moves=moves)

    return play


@pytest.mark.parametrize("game_id", EXAMPLES)
def test_the_mouse_finds_each_place_either_way_up(play, game_id):
    window = play(game_id)
    for _ in range(2):
        geometry = window.screen.view.geometry
        cells = geometry.layout.cells
        assert [geometry.cell_at(*geometry.rect(cell).center) for cell in cells] == cells
        window.keys("f")


def test_a_man_comes_from_the_hand_by_one_click_two_or_a_drag(play):
    window = play("morris")
    window.click("d2", "black", "f4")
    window.drag("white", "b2")
    assert window.moves == ["d2", "f4", "b2"]


def test_a_mill_prompts_for_a_man_and_escape_takes_the_step_back(play):
    window = play("morris", MILL)
    window.click("f2")
    assert (window.says("Take a man"), len(window.moves)) == (True, 4)
    window.keys("escape")
    assert not window.says("Take a man")
    window.click("f2", "undo")
    assert (window.says("Take a man"), len(window.moves)) == (False, 4)
    window.click("f2", "g1", "d6")
    assert window.moves[-1] == "f2xd6"


def test_the_keyboard_plays_hexagons_and_pits(play):
    window = play("hex")
    window.keys("up", "up", "right", "enter")
    assert window.moves == ["g5"]
    window = play("kalah")
    window.keys("up", "page down", "enter")
    assert len(window.moves) == 1


def test_a_button_stands_beside_the_board_and_enter_does_not_swap(play):
    window = play("hex", "c3")
    assert not window.ui.find("move swap").box.colliderect(window.ui.find("board").box)
    window.keys("enter")
    assert window.moves == ["c3"]
    window.click("move swap")
    assert window.moves == ["c3", "swap"]


def test_seeds_are_sown_one_by_one_and_none_is_lost(play):
    window = play("kalah")
    window.click("c", settle=False)
    stage, layout = window.screen.view.stage, window.screen.view.geometry.layout
    shares = (0, 0.3, 0.6, 1)
    assert {len(stage.animation.sprites(share, layout)) for share in shares} == {48}
    counts = [stage.animation.counts(share) for share in shares]
    assert [each["c"] for each in counts][::3] == [4, 0]
    assert (counts[2]["d"], counts[2]["South"], counts[3]["South"]) == (5, 0, 1)


@pytest.mark.parametrize(("game_id", "moves"), [("gomoku", "h8"), ("kalah", ""), ("morris", MILL)])
def test_a_hint_is_drawn_on_the_board(play, game_id, moves):
    window = play(game_id, moves)
    frame = window.screen.view.geometry.frame
    before = pygame.image.tobytes(window.picture().subsurface(frame), "RGB")
    window.keys("h")
    window.wait_until(lambda: window.state.hint)
    assert pygame.image.tobytes(window.picture().subsurface(frame), "RGB") != before


def test_a_hint_marks_a_click_that_comes_before_a_piece_travels(window, sit, monkeypatch):
    class TwoLegs(Race):
        def gesture(self, state, move):
            return Gesture((0, move), Step((0, 5), prompt="Now move this"), (0, 6))

    painter, _ = sit("connect4").screen.view.lay_out()
    here, marked = Match(TwoLegs()).position, set()
    monkeypatch.setattr(painter, "mark", lambda place, *_, **__: marked.add(place))
    mark_move(painter, here, here.notate(1))
    assert marked == {painter.layout[0, 1]}
