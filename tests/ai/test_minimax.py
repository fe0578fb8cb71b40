from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from boardgames import InputError, Limits, Match, Score
from boardgames.ai import Minimax
from boardgames.ai.budget import nodes_for_a_second
from boardgames.ai.players import minimax
from boardgames.core.score import WIN
from tests.support import BUILT_IN, Race, match_of, random_match

ENDGAMES = [
    "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1",
    "6k1/5ppp/8/8/8/8/1p3PPP/3R2K1 w - - 0 1",
    "7k/8/5K2/8/8/8/8/R7 w - - 97 1",
    "8/8/8/3k4/8/2n5/3P4/3K4 w - - 0 1",
]


def plain_minimax(game, state, depth, side, ply=0):
    """The value for `side`, with no pruning and no table."""
    if ply and (outcome := game.outcome(state)):
        return 0 if outcome.winner is None else (WIN - ply) * (1 if outcome.winner == side else -1)
    mine, values, moves = game.turn(state) == side, [], game.moves(state)
    if depth <= 0:
        values = [game.evaluate(state) * (1 if mine else -1)]
        moves = game.noisy_moves(state) if hasattr(game, "noisy_moves") else []
    values += [plain_minimax(game, game.play(state, m), depth - 1, side, ply + 1) for m in moves]
    return max(values) if mine else min(values)


def assert_pruning_is_exact(match, depth):
    game, side = match.game, match.turn
    decision = match.ask(Minimax(depth=depth), seed=0)
    expected = plain_minimax(game, match.state, depth, side)
    assert int(decision.score) == expected
    assert (
        plain_minimax(game, game.play(match.state, decision.move), depth - 1, side, 1) == expected
    )


@pytest.mark.parametrize(
    ("options", "depth"), [({}, 4), ({"width": 4, "height": 4, "connect": 3}, 7)]
)
def test_pruning_never_changes_the_value_in_connect_four(registry, options, depth):
    game, rng = registry.game("connect4", options), Random(3)
    matches = [random_match(game, rng, rng.randrange(game.width * 3)) for _ in range(30)]
    unfinished = [match for match in matches if not match.outcome]
    assert len(unfinished) > 15
    for match in unfinished:
        assert_pruning_is_exact(match, depth)


@pytest.mark.parametrize("game_id", ["chess", "kingcapture"])
@pytest.mark.parametrize("fen", ENDGAMES)
def test_pruning_never_changes_the_value_in_chess(registry, game_id, fen):
    assert_pruning_is_exact(match_of(registry.game(game_id), "", fen), 3)


@pytest.mark.parametrize("depth", range(1, 13))
def test_pruning_never_changes_the_value_where_a_side_moves_twice(depth):
    for opening in ("", "b1", "c1", "c1 f1"):
        assert_pruning_is_exact(match_of(Race(), opening), depth)


def best(registry, game_id, spec, moves="", position=None, seed=0):
    match = match_of(registry.game(game_id), moves, position)
    decision = match.ask(registry.player(spec, match.game), seed)
    return replace(decision, move=match.position.notate(decision.move))


def test_it_takes_the_faster_win(registry):
    decision = best(registry, "chess", "minimax:depth=5", position="7k/8/6K1/8/8/8/8/R7 w")
    assert (decision.move, decision.score, decision.proven) == ("Ra8#", Score(0, "win", 1), True)


def test_hard_blocks_although_it_is_lost(registry):
    for seed in range(5):
        decision = best(registry, "connect4", "hard", "4242415", seed=seed)
        assert (decision.move, decision.score.result) == ("4", "loss")


@pytest.mark.parametrize(
    "spec", ["random", "easy", "medium", "hard", "minimax", "minimax:nodes=1", "mcts"]
)
def test_no_ai_resigns(registry, spec):
    assert best(registry, "chess", spec, position="7k/8/6K1/8/8/8/8/R7 b").move == "Kg8"


@pytest.mark.parametrize("game_id", ["chess", "kingcapture"])
def test_it_follows_captures_past_its_depth(registry, game_id):
    poisoned = "4k3/8/2p5/3p4/8/8/8/3QK3 w"
    assert (
        best(registry, game_id, "minimax:depth=1,eval=material", position=poisoned).move != "Qxd5"
    )


def test_material_alone_can_be_counted(registry):
    assert best(registry, "chess", "minimax:depth=1,eval=material").score == Score(0)
    assert best(registry, "chess", "minimax:depth=1").score.estimate > 0
    with pytest.raises(InputError, match="no evaluation 'material'"):
        best(registry, "connect4", "minimax:eval=material")


def test_equal_moves_go_to_the_central_column_then_the_central_row_then_chance(registry):
    class Indifferent(registry.games["connect4"]):
        def evaluate(self, state):
            return 0

    def choices(moves):
        match = match_of(Indifferent(), moves)
        return {match.ask(Minimax(depth=2), seed).move + 1 for seed in range(20)}

    assert choices("") == {4}
    assert choices("444444") == {3, 5}
    assert choices("44444455") == {5}


def test_it_keeps_to_its_node_limit(registry):
    assert best(registry, "chess", "minimax:nodes=777").nodes == 777


def test_a_time_limit_and_a_stop_request_each_end_an_endless_search(registry):
    match, reports = Match(registry.game("chess")), []
    assert match.ask(Minimax(depth=99, time=0.05)).depth < 99
    limits = Limits(stopped=lambda: len(reports) >= 3)
    assert match.ask(Minimax(depth=99), limits=limits, report=reports.append).depth in (3, 4)


@pytest.mark.parametrize("game_id", BUILT_IN)
def test_a_seed_repeats_a_game_and_other_seeds_vary_it(registry, game_id):
    def game(seed):
        match = Match(registry.game(game_id))
        players = [registry.player(spec, match.game) for spec in ("easy", "medium")]
        while not match.outcome and len(match.plies) < 14:
            match.play(match.ask(players[match.turn], seed).move)
        return tuple(match.notation)

    assert game(1) == game(1)
    assert len({game(seed) for seed in range(4)}) > 2


@pytest.mark.parametrize(
    ("spec", "depth", "share"), [("easy", 2, 0.55), ("medium", 4, 0.3), ("hard", 6, 0)]
)
def test_connect_four_levels(registry, spec, depth, share):
    tries = 300 if share else 20
    depths = Counter(best(registry, "connect4", spec, seed=seed).depth for seed in range(tries))
    assert set(depths) - {None} == {depth}
    assert depths[None] / tries == pytest.approx(share, abs=0.07)


@pytest.mark.parametrize(("spec", "always"), [("easy", False), ("medium", True), ("hard", True)])
def test_all_levels_but_easy_always_take_a_win_in_one(registry, spec, always):
    moves = {best(registry, "connect4", spec, "1414747", seed=seed).move for seed in range(40)}
    assert (moves == {"4"}) == always


def test_minimax_with_no_limit_gets_a_budget_that_suits_the_game(registry, monkeypatch):
    monkeypatch.setattr(minimax, "DEFAULT_SECONDS", 600)
    budget = nodes_for_a_second(registry.game("chess"))
    assert best(registry, "chess", "minimax").nodes == budget < minimax.DEFAULT_NODES
    monkeypatch.setattr(minimax, "DEFAULT_SECONDS", 0.001)
    assert best(registry, "chess", "minimax").nodes < budget


@pytest.mark.parametrize(
    "spec", ["random", "hard", "minimax:depth=2", "mcts:nodes=50", "master:depth=6"]
)
def test_a_search_keeps_to_the_root_moves_and_forgets_them_afterwards(registry, spec):
    match = match_of(registry.game("connect4"), "121212")
    player = registry.player(spec, match.game)
    player.prepare(match.game)
    assert match.ask(player, 0, Limits(root_moves=[5, 6])).move in (5, 6)
    assert spec == "random" or match.ask(player, 0).move == 0


def test_a_score_carries_its_evaluators_scale(registry):
    game = registry.game("connect4", {"width": 12})
    score = Score.from_chance(0.45)
    assert score.chance(game.estimate_scale) == pytest.approx(0.45, abs=0.001)
    assert (-score).chance(game.estimate_scale) == pytest.approx(0.55, abs=0.001)
    match = match_of(registry.game("connect4"), "4")
    scales = {}
    for spec in ("mcts:nodes=50", "master:depth=3", "minimax:depth=3"):
        player = registry.player(spec, match.game)
        player.prepare(match.game)
        scales[player.id] = match.ask(player).score.scale or match.game.estimate_scale
    assert scales == {"mcts": 270, "master": 150, "minimax": 30}
