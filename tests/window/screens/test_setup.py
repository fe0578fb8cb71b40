import pytest

from boardgames.session import resumed
from boardgames.window.panels import game_view
from tests.window.screens.test_launcher import seats

ENDING = "7k/8/6K1/8/8/8/8/R7 w - - 0 1"


def shown_pieces(window):
    return len(window.screen._preview._stage.position.view.pieces)


def test_minimax_has_depth_time_and_evaluation_and_they_are_remembered(window):
    window.click("game chess", "player 1", "player 1 minimax", "player 1 option depth")
    window.type("3")
    window.click("player 1 option time")
    window.type("x")
    window.click("start")
    assert window.says("Time must be a number")
    window.click("player 1 option time")
    window.keys("backspace")
    window.type("0.5")
    window.click("player 1 option eval", "player 1 option eval material", "swap", "start")
    wanted = [("Minimax", "minimax:depth=3,time=0.5,eval=material"), ("Player", "human")]
    assert seats(window) == wanted
    window.app.open_launcher()
    window.click("game chess", "start")
    assert seats(window) == wanted


def test_any_players_options_unfold(window):
    window.click("game connect4")
    assert not window.has("options 1")
    window.click("player 1", "player 1 more", "player 1 mcts")
    assert not window.has("player 1 option nodes")
    window.click("options 1", "player 1 option nodes")
    window.type("50")
    window.click("start")
    assert seats(window)[1] == ("Monte Carlo", "mcts:nodes=50")


def test_a_player_comes_back_when_the_options_allow_it_again(window):
    window.click(
        "game connect4", "player 1", "player 1 more", "player 1 perfect", "option connect plus"
    )
    assert (window.says("Medium"), window.says("Perfect")) == (True, False)
    window.click("option connect minus")
    assert window.says("Perfect")


def test_the_real_start_is_shown_and_a_pasted_one_is_labelled_and_can_be_reset(window, monkeypatch):
    monkeypatch.setattr(game_view, "read_clipboard", lambda: ENDING)
    window.click("game connect4")
    assert shown_pieces(window) == 0
    window.click("back", "game chess", "paste")
    assert (shown_pieces(window), window.says("Your own position")) == (3, True)
    window.click("reset")
    assert (shown_pieces(window), window.says("Your own position")) == (32, False)
    window.click("start")
    assert window.state.history.start_text is None


@pytest.mark.parametrize("allowed", [True, False])
def test_hints_and_values_can_be_switched_off(window, allowed):
    window.click(
        "game connect4", "player 1", "player 1 human", *([] if allowed else ["hints"]), "start"
    )
    window.keys("4")
    assert (window.has("hint"), window.has("values")) == (allowed, allowed)
    assert resumed(window.app.registry, window.app.library, 1).hints == allowed
