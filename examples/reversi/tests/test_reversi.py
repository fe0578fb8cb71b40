import pytest

from boardgames import Match, MoveError, Note, Record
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


def test_a_transcript_may_run_its_squares_together():
    for text in ("f5d6c3d3c4", "F5d6C3d3\nC4", "1. f5 d6 2. c3 d3 3. c4"):
        assert played(text).notation == ["f5", "d6", "c3", "d3", "c4"]


def test_a_forced_pass_may_be_left_out():
    whole = played("d3 c3 b3 b2 f5 a3 a1 c1 pass e3").notation
    for gap in ("", "--", "PA"):
        assert played(f"d3c3b3b2f5a3a1c1{gap}e3").notation == whole
    record = Record("reversi", moves=(*whole[:8], "e3"), notes={8: Note(("Again",))})
    checked, _ = record.checked(Reversi())
    assert (list(checked.moves), checked.notes) == (whole, {9: Note(("Again",))})


def test_a_bad_move_plays_no_pass_before_it_is_refused():
    match = played("d3 c3 b3 b2 f5 a3 a1 c1")
    with pytest.raises(MoveError):
        match.replay("z9")
    assert len(match.plies) == 8
