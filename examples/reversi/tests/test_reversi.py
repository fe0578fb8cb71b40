from boardgames import Match
from boardgames.testing import check_game, perft
from reversi import Reversi


def played(moves):
    match = Match(Reversi())
    match.replay(moves)
    return match


def test_it_keeps_the_contract():
    assert check_game(Reversi(), games=5)


def test_perft():
    assert perft(Reversi(), Reversi().start(), 7) == 55_092


def test_a_move_turns_discs_over_and_the_counts_follow():
    assert played("d3").position.view.counters == ("4 discs", "1 disc")


def test_a_side_with_no_square_must_pass():
    match = played("d3 c3 b3 b2 f5 a3 a1 c1")
    assert [match.position.notate(move) for move in match.position.moves] == ["pass"]
    match.replay("pass")
    assert (match.turn, match.outcome) == (1, None)


def test_the_game_ends_when_neither_side_can_move():
    outcome = played("d3 c3 b3 d2 e1 d6 d7 e3 f4").outcome
    assert (outcome.winner, outcome.reason) == (0, "13 discs to 0")
