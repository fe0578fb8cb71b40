from random import Random

import pygame
import pytest

from boardgames.window.panels import status
from boardgames.window.screens.launcher import Launcher
from tests.support import BUILT_IN, workers_of

SIZES = [(800, 600), (1180, 780), (900, 1400), (3840, 2160)]
PROMOTION = "4k3/P7/8/8/8/8/8/4K3 w"


def test_a_whole_game_of_connect_four_then_another_round(sit):
    window = sit("connect4")
    window.click((0, 0), (5, 1), (3, 0))
    window.keys("2", "1", "2", "1")
    assert window.says("Ann wins Four in a row")
    window.click("again")
    assert (window.state.sides[0].seat.name, window.state.sides[1].score, window.moves) == (
        "Bo",
        1,
        [],
    )


def test_a_whole_game_of_chess_by_click_and_drag_then_undo(sit):
    window = sit("chess")
    window.click("e2", "e4", "f7", "f6")
    for origin, target in (("d2", "d4"), ("g7", "g5"), ("d1", "h5")):
        window.drag(origin, target)
    assert window.says("Ann wins Checkmate")
    window.click("more", "more undo")
    assert (window.says("Ann to move"), window.state.sides[0].score) == (True, 0)
    window.click("redo", "back")
    assert isinstance(window.screen, Launcher)


def test_a_whole_game_of_king_capture_by_keyboard_alone(sit):
    window = sit("kingcapture")
    window.keys("up")
    row, column = 6, 4  # The cursor starts on the piece that can move and is nearest the middle.
    for name in ["e2", "e4", "f7", "f6", "d1", "h5", "a7", "a6", "h5", "e8"]:
        down, right = 8 - int(name[1]) - row, "abcdefgh".index(name[0]) - column
        steps = ["down"] * down + ["up"] * -down + ["right"] * right + ["left"] * -right
        window.keys(*steps, settle=False)
        window.keys("enter")
        row, column = row + down, column + right
    assert window.says("Ann wins The king is taken")
    window.tab_to("again")
    window.keys("enter")
    assert window.state.round == 2


@pytest.mark.parametrize("game_id", BUILT_IN)
def test_a_whole_game_against_an_ai(sit, game_id):
    window, rng = sit(game_id, ("human", "medium"), seed=1), Random(1)
    while not window.state.over:
        window.make_move(rng.choice(window.state.position.moves))
        window.wait_for_turn()
    assert window.says("You lost this one")


def test_undo_while_the_ai_thinks_gives_one_reply_to_the_new_move(sit, reply):
    window = sit("chess", ("human", "scripted"))
    window.click("d2", "d4")
    assert window.says("Bo is thinking")
    window.click("undo", "c2", "c4")
    reply("e5")
    assert (window.moves, window.state.person_to_move) == (["c4", "e5"], True)


def test_new_game_and_leaving_while_the_ai_thinks(sit):
    window = sit("chess", ("human", "minimax:time=600"))
    window.click("d2", "d4")
    window.wait_until(lambda: window.state.thought)
    window.click("new", "cancel")
    assert window.moves == ["d4"]
    window.keys("n", "enter")
    assert (window.moves, window.state.person_to_move) == ([], True)
    window.click("back")
    assert workers_of() == []


def test_takebacks_can_be_off(sit):
    window = sit("chess", moves="e4 e5", takebacks=False)
    window.click("undo")
    window.keys("u", "ctrl+z")
    assert window.moves == ["e4", "e5"]


def test_escape_cancels_a_promotion_and_the_picker_makes_one(sit):
    window = sit("chess", position=PROMOTION)
    window.click("a7", "a8")
    window.keys("escape")
    assert (window.moves, window.has("choice a8=Q+")) == ([], False)
    window.drag("a7", "a8")
    window.click("choice a8=R+")
    assert window.moves == ["a8=R+"]


def test_a_click_on_the_rook_selects_it_and_two_squares_castle(sit):
    window = sit("chess", position="4k3/8/8/8/8/8/8/4K2R w K")
    window.click("e1", "h1", "h5", "undo")
    window.click("redo")
    assert window.moves == ["Rh5"]
    window.click("undo", "e1", "g1")
    assert window.moves == ["O-O"]


@pytest.mark.parametrize("reduced_motion", [False, True])
def test_a_double_click_is_one_move(sit, reduced_motion):
    window = sit("connect4")
    window.ui.reduced_motion = reduced_motion
    window.click((0, 3), (0, 3), settle=False)
    window.settle()
    assert window.moves == ["4"]


def test_no_move_is_taken_during_an_animation_or_on_the_ais_turn(sit):
    window = sit("connect4")
    window.keys("4", "5", settle=False)
    window.click((0, 0))
    assert window.moves == ["4"]
    assert pygame.key.get_repeat() == (0, 0)
    window = sit("connect4", ("minimax:time=600", "human"))
    window.keys("4")
    window.click((0, 0))
    assert window.moves == []


def test_resigning_asks_first(sit):
    window = sit("connect4", moves="4")
    window.click("resign", "cancel")
    assert not window.state.over
    window.click("resign", "confirm")
    assert window.says("Ann wins Resignation")


def test_ai_against_ai_can_be_paused_and_stepped(sit):
    window = sit("connect4", ("random", "random"), options={"width": 20, "connect": 9})
    window.wait_until(lambda: window.moves)
    window.click("pause")
    count = len(window.moves)
    window.click("step")
    window.wait_until(lambda: len(window.moves) > count)
    window.settle()
    assert len(window.moves) == count + 1
    window.click("speed", "pause")
    window.wait_until(lambda: len(window.moves) > count + 3)


@pytest.mark.parametrize("size", SIZES)
def test_clicks_land_and_controls_fit_at_any_size(sit, size):
    window = sit("chess")
    window.resize(size)
    window.click("b1", "c3", "flip", "g8", "f6")
    assert window.moves == ["Nc3", "Nf6"]
    assert window.ui.surface.size == size
    boxes = [control.box for control in window.ui.controls if control.focusable]
    assert all(window.ui.area.contains(box) and box.height >= 30 for box in boxes)
    assert all(len(box.collidelistall(boxes)) == 1 for box in boxes)


def test_the_log_follows_the_game_and_scrolls_back(sit):
    window = sit(
        "connect4",
        options={"width": 20, "connect": 20},
        moves=" ".join(map(str, [*range(1, 20)] * 4)),
    )
    assert "38" in window.texts()
    window.keys("page up", "page up", "page up", "page up")
    assert "38" not in window.texts()


def test_a_window_at_rest_draws_nothing(sit):
    window = sit("chess", ("human", "easy"))
    window.click("e2", "e4")
    window.wait_for_turn()
    assert not any(window.tick(1) for _ in range(10))


def test_sounds_follow_the_play_unless_muted(sit, monkeypatch):
    window, heard = sit("kingcapture", moves="e4 f6 Qh5"), []
    monkeypatch.setattr(window.app.sounds, "play", heard.append)
    window.click("a7", "a6", "h5", "e8")
    assert heard == ["move", "capture", "end"]
    window.click("mute", "again", "e2", "e4")
    assert len(heard) == 3


def test_with_no_sound_card_it_plays_silently(window, sit, monkeypatch, capfd):
    monkeypatch.setenv("SDL_AUDIODRIVER", "nonesuch")
    sit("connect4").keys("4")
    assert (window.moves, capfd.readouterr().err) == (["4"], "")


def test_a_second_enter_does_not_sweep_the_final_board_away(sit):
    window = sit("connect4", moves="4")
    window.click("resign")
    window.keys("enter", "enter", settle=False)
    assert window.state.over
    window.settle()
    window.keys("enter")
    assert (window.state.over, window.state.round) == (False, 2)


def test_move_now_ends_a_long_search_and_the_line_is_hidden_unless_asked_for(sit):
    window = sit("chess", ("minimax:depth=50", "human"))
    window.wait_until(lambda: window.state.thought and window.has("move now"))
    assert not window.says("depth")
    window.click("more", "more settings", "show thinking", "done")
    assert window.says("depth")
    window.click("move now")
    window.wait_for_turn()
    assert len(window.moves) == 1


def test_a_loss_to_the_computer_is_not_green(sit):
    for specs, is_green in ((("human", "human"), True), (("human", "easy"), False)):
        window = sit("connect4", specs)
        window.click("resign", "confirm")
        assert (status.ending_color(window.ui, window.state) == window.ui.theme.good) == is_green


def test_keys_fall_back_to_their_place_on_a_layout_with_no_latin_letters(window):
    cyrillic = {"key": ord("й"), "scancode": pygame.KSCAN_Q, "unicode": ""}
    window.post(pygame.KEYDOWN, mod=pygame.KMOD_LCTRL, **cyrillic)
    window.tick()
    assert not window.app.running
