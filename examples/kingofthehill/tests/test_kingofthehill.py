from boardgames import Match
from boardgames.ai import Master
from boardgames.testing import check_game
from kingofthehill import KingOfTheHill


def test_it_keeps_the_contract():
    assert check_game(KingOfTheHill(), games=1)


def test_a_lone_king_wins_on_the_hill():
    match = Match(KingOfTheHill(), "7k/8/8/8/8/4K3/8/8 w - - 0 1")
    assert match.outcome is None
    match.replay("Ke4")
    assert (match.result, match.position.moves) == ("1-0", ())


def test_master_runs_for_the_hill_and_leaves_a_queen():
    match, master = Match(KingOfTheHill(), "7k/8/8/8/8/8/q3K3/R7 w - - 0 1"), Master(depth=4)
    match.replay("Kd3 Kg8")
    master.prepare(match.game)
    match.play(match.ask(master).move)
    assert match.result == "1-0"
