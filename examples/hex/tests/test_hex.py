from boardgames import Match
from boardgames.testing import check_game
from hex_game import Hex


def played(moves, size=11):
    match = Match(Hex(size=size))
    match.replay(moves)
    return match


def test_it_keeps_the_contract():
    assert check_game(Hex(size=5), games=10)


def test_a_swap_mirrors_the_first_disc_and_red_moves_again():
    match = played("c1 swap")
    assert {cell: piece.side for cell, piece in match.position.view.pieces.items()} == {(2, 0): 1}
    assert match.turn == 0
    assert "swap" not in match.position.by_notation


def test_each_side_must_join_its_own_edges():
    assert played("a1 a3 b1 b3 c1", size=3).outcome is None
    assert played("a1 a3 b1 b3 c1 c3", size=3).result == "0-1"
