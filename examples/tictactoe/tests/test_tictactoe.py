from boardgames import Match
from boardgames.ai import Minimax
from boardgames.testing import check_game
from tictactoe import TicTacToe


def test_it_keeps_the_contract():
    assert check_game(TicTacToe())


def losses(match, side):
    """Over every way that the other side can play."""
    if match.outcome:
        return match.outcome.winner == 1 - side
    total = 0
    for move in [match.ask(Minimax(), seed=0).move] if match.turn == side else match.position.moves:
        match.play(move)
        total += losses(match, side)
        match.undo()
    return total


def test_full_minimax_never_loses():
    assert losses(Match(TicTacToe()), 0) == losses(Match(TicTacToe()), 1) == 0
