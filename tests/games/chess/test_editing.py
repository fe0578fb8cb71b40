import pytest

from boardgames import InputError
from boardgames.games.chess import KingCapture, StandardChess
from boardgames.games.chess.pieces import FIGURES

GAME = StandardChess()


def pieces_of(placement):
    squares = "".join("." * int(c) if c.isdigit() else c for c in placement.replace("/", ""))
    return {divmod(n, 8): FIGURES[letter] for n, letter in enumerate(squares) if letter != "."}


@pytest.mark.parametrize(
    ("placement", "fault"),
    [
        ("8/8/8/8/8/8/8/4K3", "Black has no king"),
        ("4k3/8/8/8/8/8/8/3KK3", "White has 2 kings"),
        ("P3k3/8/8/8/8/8/8/4K3", "a pawn stands on the first or last rank"),
        ("R3k3/8/8/8/8/8/8/4K3", "Black is in check, but not to move"),
        ("4k3/8/8/8/8/P7/PPPPPPPP/4K3", "White has more than 8 pawns"),
        ("4k3/8/8/8/8/8/PPPPPPPP/QQ2K3", "White has more extra pieces"),
        ("4k3/8/8/4r3/1b6/5n2/8/4K3", "no move can give White check from three"),
    ],
)
def test_it_says_why_a_position_is_illegal(placement, fault):
    with pytest.raises(InputError, match=f"^{fault}"):
        GAME.editor_state(pieces_of(placement), 0, ())


def test_with_no_check_a_king_may_stand_attacked():
    game = KingCapture()
    state = game.editor_state(pieces_of("R3k3/8/8/8/8/8/8/4K3"), 0, ())
    assert game.write_position(state) == "R3k3/8/8/8/8/8/8/4K3 w - - 0 1"


def test_only_possible_rights_are_offered_and_those_chosen_are_held():
    pieces = pieces_of("r3k3/8/8/3pP3/8/8/8/4K2R")
    assert list(GAME.editor_rights(pieces, 0)) == ["K", "q", "d6"]
    assert list(GAME.editor_rights(pieces, 1)) == ["K", "q"]
    state = GAME.editor_state(pieces, 0, {"q", "d6"})
    assert GAME.write_position(state).endswith(" w q d6 0 1")
    assert GAME.editor_rights_held(state) == ["q", "d6"]
