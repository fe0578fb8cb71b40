import pytest

from boardgames import AmbiguousMoveError, IllegalMoveError, Match
from boardgames.testing import check_game, perft
from checkers import Checkers, State

GAME = Checkers()


def position(quiet_plies=0, **squares):
    letters = {square: letter for letter, numbers in squares.items() for square in numbers}
    return State("".join(letters.get(square, ".") for square in range(1, 33)), 0, quiet_plies)


def legal(state):
    return sorted(GAME.notate(state, move) for move in GAME.moves(state))


def test_it_keeps_the_contract():
    assert check_game(GAME, games=10)


def test_perft():
    assert perft(GAME, GAME.start(), 7) == 179_740


def test_a_capture_is_forced():
    with pytest.raises(IllegalMoveError, match=r"move 3: a capture must be made.*15x22"):
        Match(GAME).replay("11-15 22-18 9-13")


def test_a_jump_goes_on_to_its_end_and_can_be_named_by_its_ends():
    state = position(r=[1], w=[6, 15, 32])
    assert legal(state) == ["1x10x19"]
    assert GAME.play(state, GAME.parse(state, "1-19")).board == position(r=[19], w=[32]).board


def test_a_man_is_crowned_and_its_move_ends_there():
    state = position(r=[22], w=[26, 27])
    assert legal(state) == ["22x31"]
    assert GAME.play(state, GAME.moves(state)[0]).board[30] == "R"


def test_a_king_may_jump_in_a_ring_either_way():
    state = position(R=[2], w=[6, 7, 14, 15])
    assert legal(state) == ["2x11x18x9x2", "2x9x18x11x2"]
    with pytest.raises(AmbiguousMoveError):
        GAME.parse(state, "2x2")


def test_a_blocked_side_loses():
    assert GAME.outcome(position(r=[28], w=[32])).winner == 1


def test_forty_quiet_moves_each_draw():
    state = position(79, R=[1], r=[4], W=[32])
    assert GAME.outcome(GAME.play(state, GAME.parse(state, "1-5"))).claimable
    assert GAME.outcome(GAME.play(state, GAME.parse(state, "4-8"))) is None
