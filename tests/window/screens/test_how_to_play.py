import pytest

from boardgames.window.screens.setup import SetupScreen
from tests.support import Race, needs


def test_a_step_takes_its_move_and_shows_it_after_a_wrong_one(window):
    window.click("game chess", "rules", "next")
    walkthrough = window.screen.walkthrough
    assert window.says("Step 2 of 9 A rook, the tower, moves")
    window.click("f2", "e3")
    assert (window.says("Not that one"), walkthrough.match.notation) == (True, [])
    window.drag("f2", "b6")
    assert (window.says("That's it!"), walkthrough.match.notation) == (True, ["Bxb6"])
    window.keys(*["enter"] * 8)
    assert isinstance(window.screen, SetupScreen)


def test_it_opens_over_a_game_and_leaves_that_as_it_was(sit):
    window = sit("connect4", moves="44")
    window.click("more", "more rules")
    window.keys("1", "escape")
    assert window.moves == ["4", "4"]


def test_plain_text_becomes_a_step_for_each_paragraph(window):
    class Wordy(Race):
        how_to_play = "First <b>this</b>.\n\nThen that."

    window.app.open_how_to_play(Wordy())
    assert window.says("Step 1 of 2 First <b>this</b>.")
    window.click("next")
    assert window.says("Then that.")


@pytest.mark.parametrize(
    ("game_id", "moves", "clicks", "reason"),
    [
        ("connect4", "111111", [(0, 0)], "This column is full"),
        ("chess", "e4 f5 Qh5+", ["a7"], "Your king is in check"),
        ("checkers", "11-15 22-18", [(5, 0)], "You must jump"),
    ],
)
def test_a_refused_click_says_why_for_a_moment(sit, registry, game_id, moves, clicks, reason):
    needs(registry, game_id)
    window = sit(game_id, moves=moves)
    window.click(*clicks)
    assert window.says(reason)
    window.settle()
    assert not window.says(reason)


def test_the_key_of_a_full_column_says_so_too(sit):
    window = sit("connect4", moves="11111")
    window.keys("1", "1")
    assert window.says("This column is full")


def test_a_long_jump_shows_its_progress(window, registry):
    window.app.open_how_to_play(needs(registry, "checkers"))
    window.click("next", "6", "15")
    assert window.says("Keep going")
    window.click("24")
    assert window.says("That's it!")


def test_pass_keeps_its_place_while_the_computer_thinks(reply, sit, registry):
    needs(registry, "go")
    window = sit("go", ("human", "scripted"))
    place = window.place("move pass")
    window.click("e5")
    assert (window.place("move pass"), window.has("move pass")) == (place, False)
    reply("c3")
    assert (window.place("move pass"), window.has("move pass")) == (place, True)


def test_a_pass_that_would_lose_the_game_asks_first_and_is_then_announced(sit, registry):
    needs(registry, "go")
    window = sit("go", moves="e5 c3")
    window.click("move pass")
    assert window.says("If Bo does the same, the game ends and you lose: 8.5 points to 1")
    window.click("cancel")
    assert window.moves == ["e5", "c3"]
    window.click("move pass", "confirm")
    assert window.says("Black passed")
    window.click("move pass")
    assert window.says("Bo wins")


def test_the_second_click_of_a_refused_move_keeps_its_reason(sit):
    window = sit("chess", moves="e4 e5 d4 Bb4+")
    window.click((7, 6), (5, 5))
    assert window.says("Your king is in check")
    window.click((5, 7))
    assert window.says("First pick one of your pieces")
