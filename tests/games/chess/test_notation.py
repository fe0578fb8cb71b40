import pytest

from boardgames import AmbiguousMoveError, IllegalMoveError, InputError, MalformedMoveError
from boardgames.games.chess.game import StandardChess
from tests.support import match_of

CHESS = StandardChess()
BUSY = "r3k2r/1P6/8/3pP3/8/2N3N1/8/R1B1K2R w KQkq d6 0 1"


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("e1g1", "O-O"),
        ("e1h1", "O-O"),
        ("Ke1xh1", "O-O"),
        ("E1-G1", "O-O"),
        ("0-0", "O-O"),
        ("o-o", "O-O"),
        ("b8Q", "b8=Q+"),
        ("b7a8n", "bxa8=N"),
        ("exd6e.p.", "exd6"),
        ("ed6", "exd6"),
        ("♘ce4!?", "Nce4"),
        ("nce4", "Nce4"),
        ("Nc3-d5", "Nxd5"),
        ("bf4", "Bf4"),
        ("E5E6", "e6"),
    ],
)
def test_moves_are_read_as_people_type_them(typed, written):
    assert match_of(CHESS, [typed], BUSY).notation == [written]


@pytest.mark.parametrize(
    ("typed", "error", "cause"),
    [
        ("hello", MalformedMoveError, "not a move"),
        ("Ne4", AmbiguousMoveError, "Nce4 or Nge4|Nge4 or Nce4"),
        ("b8", AmbiguousMoveError, "b8=Q"),
        ("Qd4", IllegalMoveError, "no white queen"),
        ("d6", IllegalMoveError, "no white pawn"),
        ("O-O-O", IllegalMoveError, "in the way"),
        ("a8a7", IllegalMoveError, "no white rook can go from a8"),
        ("d4d5", IllegalMoveError, "no piece stands on d4"),
        ("e6=Q", IllegalMoveError, "last rank"),
    ],
)
def test_a_bad_move_gets_its_reason(typed, error, cause):
    with pytest.raises(error, match=cause):
        match_of(CHESS, [typed], BUSY)


def test_a_pinned_piece_is_told_about_check():
    with pytest.raises(IllegalMoveError, match="would be in check"):
        match_of(CHESS, "e4 e5 Bb5 d6")


def test_move_numbers_are_passed_over():
    assert match_of(CHESS, "1.e4 1... e5 2. Nf3").notation == ["e4", "e5", "Nf3"]


@pytest.mark.parametrize(
    "fen",
    [
        "4k3/8/8/8/8/8/8/4K2R w KQkq - 0 1",
        "4k3/8/8/8/8/8/8/4K2R w K -",
        " 4k3/8/8/8/8/8/8/4K2R w K e6 ",
    ],
)
def test_impossible_rights_are_cut_and_missing_counters_filled_in(fen):
    assert match_of(CHESS, "", fen).position_text == "4k3/8/8/8/8/8/8/4K2R w K - 0 1"


@pytest.mark.parametrize(
    ("fen", "cause"),
    [
        ("8/8/8/8/8/8/8/4K3 w", "Black has no king"),
        ("4k3/8/8/8/8/8/8/3KK3 w", "White has 2 kings"),
        ("P3k3/8/8/8/8/8/8/4K3 w", "pawn stands on the first or last rank"),
        ("4k3/8/8/8/8/8/4K3 w", "8 ranks, not 7"),
        ("4k3/8/8/8/8/8/8/4K4 w", "rank 1 has 9 squares"),
        ("4k3/8/8/8/8/8/8/4K2X w", "'X' is no piece"),
        ("4k3/8/8/8/8/8/8/4K3 x", "w or b"),
        ("4k3/8/8/8/8/8/8/4K3 w - e9", "no en passant square"),
        ("4k3/8/8/8/8/8/8/4K3 w - - -1", "halfmove clock"),
        ("4k3/8/8/8/8/8/4R3/4K3 w", "Black is in check, but not to move"),
        ("", "0 fields"),
        ("8" * 1001, "longer than"),
    ],
)
def test_a_bad_fen_is_refused_naming_the_fault(fen, cause):
    with pytest.raises(InputError, match=cause):
        CHESS.read_position(fen)


@pytest.mark.parametrize("rest", ["0 1 moves e2e4 e7e5", "0 1\ne4 e5", "abc 3"])
def test_words_after_a_fen_are_not_dropped_as_if_they_were_epd(rest):
    with pytest.raises(InputError, match="bad FEN"):
        CHESS.read_position(f"4k3/4p3/8/8/8/8/4P3/4K3 w - - {rest}")


@pytest.mark.parametrize("rest", ["noop;", 'bm e4;\nid "x";', "bm e4"])
def test_the_operations_of_epd_are_passed_over(rest):
    fields = "4k3/4p3/8/8/8/8/4P3/4K3 w - -"
    assert CHESS.read_position(f"{fields} {rest}") == CHESS.read_position(fields)
