import re
from random import Random

import chess
import pytest

from boardgames import Match
from boardgames.core.perft import perft
from boardgames.games.chess.game import KingCapture, StandardChess
from tests.support import match_of, public_data

CHESS, KING_CAPTURE = StandardChess(), KingCapture()
MOST_NODES = 20_000
SUITES = ["perftsuite", "perft_tricky_shallow", "perft_tricky_standard"]


def perft_cases(suite, most):
    for line in public_data(f"chess/{suite}.epd").read_text().splitlines():
        if ";" in line and not line.startswith(("#", "B6b/8/8/8/2K5")):
            counts = [(int(d), int(n)) for d, n in re.findall(r"D(\d+) (\d+)", line)]
            if within := [case for case in counts if case[1] <= most]:
                yield line.split(";")[0], *max(within)


def king_capture_cases():
    for line in public_data("kingcapture/perft.tsv").read_text().splitlines()[1:]:
        _, fen, depth, nodes = line.split("\t")
        yield fen, int(depth), int(nodes)


def test_move_counts_from_the_start():
    assert perft(CHESS, CHESS.start(), 4) == 197_281
    assert perft(KING_CAPTURE, KING_CAPTURE.start(), 4) == 197_742


@pytest.mark.parametrize("suite", SUITES)
def test_move_counts_match_the_public_suites(suite):
    cases = list(perft_cases(suite, MOST_NODES))
    assert cases
    for fen, depth, nodes in cases:
        assert perft(CHESS, CHESS.read_position(fen), depth) == nodes, fen


def test_king_capture_move_counts_match_the_public_table():
    for fen, depth, nodes in king_capture_cases():
        assert perft(KING_CAPTURE, KING_CAPTURE.read_position(fen), depth) == nodes, fen


def reason_by_python_chess(board):
    for ended, reason in (
        (board.is_checkmate(), "checkmate"),
        (board.is_stalemate(), "stalemate"),
        (board.is_insufficient_material(), "insufficient material"),
        (board.halfmove_clock >= 100, "the fifty-move rule"),
        (board.is_repetition(3), "threefold repetition"),
    ):
        if ended:
            return reason
    return None


@pytest.mark.parametrize("seed", range(20))
def test_random_games_agree_with_python_chess(seed):
    rng, board, state = Random(seed), chess.Board(), CHESS.start()
    while True:
        outcome = CHESS.outcome(state)
        assert CHESS.write_position(state) == board.fen()
        assert (outcome and outcome.reason) == reason_by_python_chess(board)
        ours = {CHESS.notate(state, move): str(move) for move in CHESS.moves(state)}
        assert ours == {board.san(move): move.uci() for move in board.legal_moves}
        if outcome:
            break
        word = rng.choice(sorted(ours))
        board.push_san(word)
        state = CHESS.play(state, CHESS.parse(state, word))


def test_mate_outranks_the_fifty_move_rule():
    assert match_of(CHESS, "Ra8", "7k/8/6K1/8/8/8/8/R7 w - - 99 80").outcome.reason == "checkmate"


def test_king_capture_is_won_by_taking_the_king_and_has_no_check():
    match = match_of(KING_CAPTURE, "e4 f6 d4 g5 Qh5# a6 Qxe8")
    assert (match.notation[4], match.result) == ("Qh5", "1-0")
    assert match.position.moves == ()


def test_king_capture_draws_with_no_move_but_not_with_bare_kings():
    assert match_of(KING_CAPTURE, "", "KRBn4/PP1P4/8/8/8/8/8/7k w - - 0 1").result == "1/2-1/2"
    assert match_of(KING_CAPTURE, "", "8/8/8/3k4/8/8/8/K7 w - - 0 1").result == "*"
    assert match_of(KING_CAPTURE, "Nf3 Nf6 Ng1 Ng8 " * 2).result == "1/2-1/2"


def test_en_passant_is_part_of_a_position_only_where_it_is_legal():
    pinned = "8/8/8/K1Pp3r/8/8/8/7k w - d6 0 1"
    assert " d6 " not in CHESS.write_position(CHESS.read_position(pinned))
    assert " d6 " in KING_CAPTURE.write_position(KING_CAPTURE.read_position(pinned))


def test_the_view_shows_captures_and_an_attacked_king():
    view = match_of(
        CHESS, "e4 d5 exd5 Qxd5 Nc3 Qxg2 Bxg2 e6 Bxb7 Bxb7 d3 Bb4 Qh5 Bxc3+"
    ).position.view
    assert ["".join(piece.letter for piece in tray) for tray in view.trays] == ["qpp", "BNPP"]
    assert (view.counters, view.alerts) == (("+3", ""), [(7, 4)])


def test_a_promoted_pawn_is_not_shown_as_captured():
    match = match_of(CHESS, "h4 g5 hxg5 a6 g6 a5 gxh7 a4 hxg8=Q")
    assert match.position.view.trays[1] == []


def test_the_trays_hold_only_what_was_taken_in_this_game(registry):
    match = Match(registry.game("chess"), "4k3/p7/8/1P6/8/8/8/R3K3 b")
    assert match.position.view.trays == ([], [])
    match.replay("a5 bxa6")
    assert [[piece.letter for piece in tray] for tray in match.position.view.trays] == [["p"], []]
