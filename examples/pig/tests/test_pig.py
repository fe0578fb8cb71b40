from boardgames import Match
from boardgames.testing import check_game
from pig import Pig


def test_it_keeps_the_contract():
    check_game(Pig(), games=3)


def test_holding_keeps_the_pot_and_a_one_empties_it():
    (match := Match(Pig())).replay("6 roll 3 hold 5 roll 1 2 hold 4")
    assert (match.state.scores, match.state.pot, match.turn) == ((11, 0), 4, 1)


def test_the_roll_that_reaches_a_hundred_wins():
    (match := Match(Pig())).replay("6 roll " * 16 + "4")
    assert (match.outcome.winner, match.outcome.reason) == (0, "100 points")
