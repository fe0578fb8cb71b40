import pytest

from boardgames import Limits, Match
from boardgames.ai.players.monte_carlo import MonteCarlo
from boardgames.ai.players.random import RandomPlayer
from tests.ai.value.games import Unjudged
from tests.support import match_of, needs


@pytest.mark.parametrize(("moves", "column"), [("121212", 1), ("12121", 1), ("4455", (3, 6))])
def test_it_wins_blocks_and_forks(registry, moves, column):
    match = match_of(registry.game("connect4"), moves)
    chosen = match.ask(MonteCarlo(nodes=3000), seed=1).move + 1
    assert chosen in column if isinstance(column, tuple) else chosen == column


def test_it_beats_random_play(registry):
    wins = 0
    for seed in range(10):
        match, side = Match(registry.game("connect4")), seed % 2
        while not match.outcome:
            player = MonteCarlo(nodes=200) if match.turn == side else RandomPlayer()
            match.play(match.ask(player, seed).move)
        wins += match.outcome.winner == side
    assert wins >= 9


def test_the_levels_use_it_without_an_evaluation_and_it_knows_a_second_turn(registry):
    # From 7, only 10 wins: it earns the turn that reaches 12. From 8, the other side gets there.
    match = match_of(Unjudged(), "d1 g1 h1")
    for seed in range(5):
        decision = match.ask(registry.player("level:n=20", match.game), seed)
        assert (decision.move, decision.depth) == (3, None)


def test_a_seed_repeats_it_and_it_keeps_to_its_limits(registry):
    match = Match(registry.game("connect4"))
    assert match.ask(MonteCarlo(nodes=99), seed=4) == match.ask(MonteCarlo(nodes=99), seed=4)
    assert match.ask(MonteCarlo(nodes=99)).nodes == 99
    assert match.ask(MonteCarlo(time=600), limits=Limits(stopped=lambda: True)).nodes == 1


@pytest.mark.parametrize("spec", ["mcts:nodes=3", "mcts:time=0.001", "hard", "medium"])
def test_on_a_large_board_it_takes_a_win_and_stops_a_loss(registry, spec):
    game = needs(registry, "gomoku")
    player = registry.player(spec, game)
    for seed, (file, block) in enumerate((("c", "c6"), ("m", "m6"))):
        match = match_of(game, f"{file}2 {file}1 {file}3 h15 {file}4 j15 {file}5")
        if spec != "medium":
            assert match.position.notate(match.ask(player, seed).move) == block
        match.replay("a15")
        assert match.position.notate(match.ask(player, seed).move) == block


def test_it_does_not_set_up_a_loss_and_knows_when_all_is_lost(registry):
    match = match_of(registry.game("connect4"), "1 2 7 1 3 2 7 3")
    assert 3 not in {match.ask(MonteCarlo(nodes=1), seed).move for seed in range(30)}
    lost = match_of(registry.game("connect4"), "3 3 4 4 5")
    assert str(lost.ask(MonteCarlo(nodes=1), 0).score) == "loses in 1"
