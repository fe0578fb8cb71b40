import pytest

from tests.support import needs
from tests.window.screens.test_launcher import seats


def test_it_speaks_to_the_one_person_and_offers_only_ways_to_go_on(sit):
    window = sit("connect4", ("human", "level:n=5"), ("Ann", ""), moves="121212")
    window.keys("1")
    assert window.says("You win Four in a row")
    header = {"back", "mute", "more", "board"}
    shown = {c.id for c in window.ui.controls if c.focusable and not c.id.startswith("go ")}
    assert shown - header == {"again", "gentler", "stronger", "review"}


@pytest.mark.parametrize(
    ("spec", "button", "seat"),
    [
        ("level:n=5", "gentler", ("Easy", "easy")),
        ("medium", "stronger", ("Level 10", "level:n=10")),
        ("level:n=20", "stronger", ("Master", "master")),
    ],
)
def test_a_gentler_or_stronger_opponent_is_one_click_and_is_kept(sit, spec, button, seat):
    window = sit("connect4", ("human", spec), ("Ann", ""))
    window.click("resign", "confirm")
    assert window.says("You lost this one")
    window.click(button)
    assert (seats(window), window.state.over) == ([("Ann", "human"), seat], False)
    window.app.open_launcher()
    window.click("game connect4", "start")
    assert seats(window)[1] == seat


def test_there_is_nothing_below_level_1_and_no_levels_between_friends(sit):
    window = sit("connect4", ("human", "level:n=1"))
    window.click("resign", "confirm")
    assert (window.has("gentler"), window.has("stronger")) == (False, True)
    sit("connect4").click("resign", "confirm")
    assert (window.says("Bo wins"), window.has("stronger")) == (True, False)


def test_games_won_appear_only_once_there_are_any_and_are_no_score(sit, registry):
    needs(registry, "kalah")
    window = sit("kalah")
    assert (window.says("score"), window.says("won")) == (False, False)
    window.click("resign", "confirm", "again")
    assert (window.says("1 game won"), window.says("0 games won")) == (True, True)


def test_a_game_with_no_draws_offers_none(sit, registry):
    needs(registry, "hex")
    assert sit("connect4").has("draw")
    assert not sit("hex").has("draw")


def test_f1_lists_the_keys_of_this_game_alone(sit):
    window = sit("connect4", options={"width": 5})
    window.keys("f1")
    assert (window.says("1 to 5"), window.says("Flip"), window.says("move now")) == (1, 0, 0)
    sit("chess", ("human", "easy")).keys("f1")
    assert (window.says("1 to"), window.says("Flip"), window.says("move now")) == (0, 1, 1)
