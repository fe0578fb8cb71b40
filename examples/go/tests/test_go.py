import pytest

from boardgames import Match, MoveError, load_player
from boardgames.testing import check_game
from go_game import Go

KO = "b3 c3 a2 d2 b1 c1 j9 b2 c2"
WALLS = " ".join(f"f{row} g{row}" for row in range(1, 10))


def played(moves, **options):
    match = Match(Go(**options))
    match.replay(moves)
    return match


def test_it_keeps_the_contract():
    assert check_game(Go(size=5), games=5)


def test_a_group_is_captured_with_its_last_liberty():
    match = played("a2 a1 b2 b1 c1")
    assert {piece.side for piece in match.position.view.pieces.values()} == {0}


def test_a_ko_may_be_retaken_only_after_a_move_elsewhere():
    with pytest.raises(MoveError, match=r"repeats the board \(ko\)"):
        played(f"{KO} b2")
    assert "c2" not in played(f"{KO} j1 j2 b2").position.by_notation


def test_suicide_is_refused_with_its_reason():
    with pytest.raises(MoveError, match="without a liberty"):
        played("a2 j9 b1 a1")


@pytest.mark.parametrize(
    ("komi", "result", "reason"),
    [
        (7.5, "1-0", "54 points to 34.5, with White's komi of 7.5"),
        (27, "1/2-1/2", "the scores are equal"),
    ],
)
def test_two_passes_end_it_and_areas_are_counted(komi, result, reason):
    assert played(f"{WALLS} pass", komi=komi).outcome is None
    match = played(f"{WALLS} pass pass", komi=komi)
    assert (match.result, match.outcome.reason) == (result, reason)


@pytest.mark.parametrize("spec", ["medium", "master:nodes=20"])
def test_a_computer_that_is_ahead_answers_a_pass_with_a_pass(spec):
    match = played(f"{WALLS} c5 pass")
    assert match.position.notate(match.ask(load_player(spec), 1).move) == "pass"
