from boardgames import Match
from boardgames.testing import check_game
from gomoku import Gomoku


def played(moves):
    match = Match(Gomoku())
    match.replay(moves)
    return match


def test_it_keeps_the_contract():
    assert check_game(Gomoku(), games=1)


def test_six_in_a_row_win_too():
    outcome = played("a1 a3 b1 b3 c1 c3 e1 e3 f1 f5 d1").outcome
    assert (outcome.winner, len(outcome.line)) == (0, 6)


def test_a_row_does_not_wrap_around_the_edge():
    assert played("m15 h8 n15 h9 o15 h10 a14 h12 b14").outcome is None
