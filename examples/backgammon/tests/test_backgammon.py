import re
from random import Random

import pytest

from backgammon import Backgammon
from backgammon.rules import BAR, MEN, State
from boardgames import AmbiguousMoveError, InputError, MalformedMoveError, Match, load_player
from boardgames.cli import main
from boardgames.core.chance import random_move
from boardgames.testing import check_game

GAME = Backgammon()
START = "4HPwATDgc/ABMA"


def posed(own, other, dice):
    """Each side's men are by its own numbers."""
    men = tuple(
        bytes([MEN - sum(side.values()), *(side.get(point, 0) for point in range(1, BAR + 1))])
        for side in (own, other)
    )
    return Match(GAME, GAME.write_position(State(men, 0).rolled(dice)))


def plays(*position):
    return set(posed(*position).position.by_notation)


def test_it_keeps_the_contract():
    check_game(GAME, games=1)


@pytest.mark.parametrize(("dice", "count"), [("21", 15), ("65", 7), ("11", 42), ("66", 11)])
def test_the_start_has_the_known_number_of_plays(dice, count):
    assert len(Match(GAME, f"{START} {dice}").position.moves) == count


def test_the_higher_die_of_the_opening_roll_begins():
    (match := Match(GAME)).replay("25")
    assert (match.turn, match.position_text) == (1, f"{START} 52 black")
    with pytest.raises(InputError, match="cannot be a double"):
        Match(GAME).replay("33")


@pytest.mark.parametrize("typed", ["52", "5-2", "5 2"])
def test_a_roll_may_be_typed_in_several_ways(typed):
    assert Match(GAME).parse(typed) == (5, 2)


def test_a_man_on_the_bar_comes_in_first_or_the_turn_is_lost():
    assert plays({BAR: 1, 6: 1}, {6: 2, 1: 1}, (6, 1)) == {"bar/24*/18"}
    assert plays({BAR: 1, 6: 1}, {6: 2, 1: 2}, (6, 1)) == {"pass"}


def test_a_roll_that_cannot_be_played_is_explained():
    assert "No man" in posed({BAR: 1}, {6: 2, 1: 2}, (6, 1)).position.view.warning
    assert not posed({BAR: 1}, {6: 2}, (6, 1)).position.view.warning


def test_both_dice_are_used_if_they_can_be_and_else_the_higher():
    assert plays({24: 1}, {12: 2}, (6, 5)) == {"24/18"}
    assert plays({24: 1, 9: 1}, {6: 2, 12: 2}, (6, 5)) == {"24/18 9/4"}


def test_a_die_that_is_too_high_bears_off_only_the_last_man():
    assert plays({4: 1, 2: 1}, {1: 1}, (6, 1)) == {"4/off 2/1", "4/off"}
    assert plays({6: 1, 2: 1}, {1: 1}, (5, 4)) == {"6/1 2/off", "6/off"}
    (match := posed({2: 1}, {1: 1}, (6, 5))).replay("2/off")
    assert match.outcome.winner == 0


@pytest.mark.parametrize(
    ("dice", "typed", "written"),
    [
        ("31", "6/5 8/5", "8/5 6/5"),
        ("65", "24/18/13", "24/13"),
        ("65", "24-18 18-13", "24/13"),
        ("66", "24/18 24/18 13/7(2)", "24/18(2) 13/7(2)"),
    ],
)
def test_a_play_may_be_typed_in_several_ways(dice, typed, written):
    match = Match(GAME, f"{START} {dice}")
    assert match.position.notate(match.parse(typed)) == written


@pytest.mark.parametrize(
    "typed", ["24/20/13", "24/19/13", "24/20 20/13", "24/7/13", "24/off/13", "24/13 8/8"]
)
def test_a_point_on_the_way_must_be_open_and_fit_the_dice(typed):
    with pytest.raises(InputError, match="not a legal play"):
        Match(GAME, f"{START} 65").parse(typed)


def test_a_hit_on_the_way_is_made_only_if_it_is_named_or_forced():
    match = posed({24: 1}, {7: 1}, (6, 5))
    assert match.position.notate(match.parse("24/13")) == "24/13"
    assert match.position.notate(match.parse("24/18/13")) == "24/18*/13"
    with pytest.raises(AmbiguousMoveError):
        posed({24: 1}, {7: 1, 6: 1}, (6, 5)).parse("24/13")
    with pytest.raises(MalformedMoveError):
        match.parse("26/20")


def test_only_the_points_where_men_landed_are_marked():
    (match := Match(GAME)).replay("31 8/5 6/5 64")
    assert match.history.marked == {"5"}


def test_a_written_game_is_split_at_its_rolls():
    (match := Match(GAME)).replay("1. 31: 8/5 6/5 52:13/8 24/22 2. 66: 24/18(2) 13/7(2)")
    assert match.notation[::2] == ["31", "52", "66"]


@pytest.mark.parametrize(
    ("text", "problem"),
    [("start", "position ID"), (f"{START} 37", "position ID"), ("/" * 13 + "w", "more than 15")],
)
def test_a_bad_position_is_refused(text, problem):
    with pytest.raises(InputError, match=problem):
        Match(GAME, text)


def test_the_parts_of_a_turn_reach_every_legal_play_and_no_other():
    rng, state = Random(1), GAME.start()
    while not GAME.outcome(state):
        if state.dice:
            made, waiting, seen = set(), [state], set()
            while waiting:
                onward = set(GAME.parts(half := waiting.pop()).values())
                made |= set() if onward else {GAME.move_made(state, half)}
                waiting += onward - seen
                seen |= onward
            assert made == set(GAME.moves(state))
        state = GAME.play(state, random_move(GAME, state, rng))


@pytest.mark.parametrize(
    ("dice", "best"), [("31", "8/5 6/5"), ("42", "8/4 6/4"), ("61", "13/7 8/7"), ("65", "24/13")]
)
def test_master_knows_the_opening_plays(dice, best):
    match = Match(GAME, f"{START} {dice}")
    assert match.position.notate(match.ask(load_player("master:nodes=2000"), 0).move) == best


def test_in_a_lost_race_it_still_bears_off():
    match = posed({6: 5, 5: 5, 2: 5}, {1: 1}, (5, 2))
    assert match.position.notate(match.ask(load_player("hard"), 0).move) == "5/off 2/off"


@pytest.mark.parametrize("command", ["best", "analyse"])
def test_a_score_is_printed_as_a_chance(command, capsys):
    main([command, "backgammon", "--moves", "31", "--player", "master:nodes=100"])
    assert re.search(r"5\d\.\d%", capsys.readouterr().out)
