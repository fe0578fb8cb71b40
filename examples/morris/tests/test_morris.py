import pytest

from boardgames import IllegalMoveError, Match
from boardgames.testing import check_game
from morris import Morris, State


def played(moves):
    match = Match(Morris())
    match.replay(moves)
    return match


def test_it_keeps_the_contract():
    assert check_game(Morris(), games=3)


def position(white, black, quiet_plies=0):
    return State((frozenset(white.split()), frozenset(black.split())), (0, 0), 0, quiet_plies)


def test_a_mill_must_take_a_man_and_the_error_says_how():
    with pytest.raises(IllegalMoveError, match="beginning of a move; try g7xa1, g7xd1"):
        played("a7 a1 d7 d1 g7")


def test_three_men_fly_and_a_mill_is_safe_while_another_man_is_not():
    game, state = Morris(), position("a7 d7 b2", "a1 d1 g1 e5")
    assert [move.taken for move in game.moves(state) if move[:2] == ("b2", "g7")] == ["e5"]


def test_fifty_moves_each_with_no_mill_are_a_draw():
    game = Morris()
    assert game.outcome(position("a7 d7 b2", "a1 d1 e5", 99)) is None
    assert game.outcome(position("a7 d7 b2", "a1 d1 e5", 100)).result == "1/2-1/2"
