"""The examples' rules against another implementation, on seeded random games."""

from collections import Counter
from random import Random

import pytest

from benchmarks.games.amazons import Amazons
from benchmarks.games.quoridor import Quoridor
from tests.support import needs

pytest.importorskip("pyspiel")

from benchmarks.spiel import actions_of, twin_of

MORRIS_TURNS = 200
"""OpenSpiel's draw rule is another: it stops the game here."""


def whole_moves(twin, in_halves):
    """Where a move comes `in_halves`, the same side acts again to take a man."""
    for action in twin.legal_actions():
        after = twin.child(action) if in_halves else None
        if after and after.current_player() == twin.current_player():
            yield from ((action, second) for second in after.legal_actions())
        else:
            yield (action,)


@pytest.mark.parametrize(
    ("game_id", "options", "games", "endings"),
    [
        ("gomoku", {}, 40, {0, 1}),
        ("hex", {}, 30, {0, 1}),
        ("hex", {"size": 3}, 300, {0, 1}),  # Small, so that many a game has a swap.
        ("kalah", {}, 500, {0, 1, None}),
        ("morris", {}, 100, {0, 1}),
    ],
)
def test_turns_moves_and_results_agree(registry, game_id, options, games, endings):
    needs(registry, game_id)
    game, rng, seen = registry.game(game_id, options), Random(1), Counter()
    for _ in range(games):
        state, twin, plies = game.start(), twin_of(game).new_initial_state(), 0
        while (moves := game.moves(state)) and (game_id != "morris" or plies < MORRIS_TURNS - 1):
            assert twin.current_player() == game.turn(state)
            ours = sorted(actions_of(game, twin, move) for move in moves)
            assert ours == sorted(whole_moves(twin, game_id == "morris")), twin
            move = rng.choice(moves)
            state, plies = game.play(state, move), plies + 1
            for action in actions_of(game, twin, move):
                twin.apply_action(action)
        if not moves:
            winner = game.outcome(state).winner
            assert twin.is_terminal()
            assert twin.returns()[0] == {0: 1, 1: -1, None: 0}[winner]
            seen[winner] += 1
    assert set(seen) == endings


def test_go_agrees_but_for_its_stricter_ko_rule(registry):
    game, rng, winners = needs(registry, "go"), Random(1), set()
    for _ in range(12):
        state, twin = game.start(), twin_of(game, 1_000).new_initial_state()
        while moves := game.moves(state):
            ours = {actions_of(game, twin, move)[0] for move in moves}
            repeating = {
                actions_of(game, twin, at)[0] for at in game.cells if at & game.ko_points(state)
            }
            assert ours <= set(twin.legal_actions()) <= ours | repeating
            move = rng.choice(moves)
            twin.apply_action(*actions_of(game, twin, move))
            state = game.play(state, move)
        winners.add(winner := game.outcome(state).winner)
        assert twin.returns()[winner] == 1
    assert winners == {0, 1}


@pytest.mark.parametrize("game", [Amazons(), Quoridor()], ids=lambda game: game.id)
def test_the_benchmarks_games_have_as_many_moves(game):
    rng, state, twin = Random(1), game.start(), twin_of(game).new_initial_state()
    for _ in range(30):
        moves = game.moves(state)
        assert len(moves) == count_of_moves(twin, twin.current_player())
        for action in actions_of(game, twin, move := rng.choice(moves)):
            twin.apply_action(action)
        state = game.play(state, move)


def count_of_moves(twin, side):
    """A move may be several actions of one side."""
    if twin.current_player() != side:
        return 1
    return sum(count_of_moves(twin.child(action), side) for action in twin.legal_actions())
