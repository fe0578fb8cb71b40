from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from importlib.resources import files
from random import Random

import numpy as np
import pytest

from boardgames.ai.jit.kernels import load_kernel
from boardgames.games.chess import KingCapture, StandardChess
from tests.support import ROOT, random_match


def scorer(game):
    """One thread's evaluation, which remembers the positions that it has seen."""
    kernel = load_kernel(game)
    from boardgames.ai.compiled.workspace import Workspace

    workspace = Workspace(kernel)

    def score(state):
        workspace.set_root(state)
        return workspace.evaluate()

    return score


@pytest.mark.parametrize("game", [StandardChess(), KingCapture()], ids=lambda game: game.id)
def test_a_score_kept_up_by_differences_equals_a_fresh_one(game):
    rng, states = Random(1), []
    for _ in range(8):
        state = game.start()
        while not game.outcome(state):
            states.append(state)
            state = game.play(state, rng.choice(game.moves(state)))
    in_order = list(map(scorer(game), states))
    order, jumping = rng.sample(range(len(states)), len(states)), scorer(game)
    assert [jumping(states[index]) for index in order] == [in_order[index] for index in order]
    for index in order[:40]:
        assert scorer(game)(states[index]) == in_order[index]
    assert len(set(in_order)) > 200


def test_the_whole_numbers_score_as_the_trained_network_did():
    game, lines = StandardChess(), (ROOT / "tests/samples/network-scores.tsv").read_text()
    score, errors = scorer(game), []
    for fen, trained in (line.split("\t") for line in lines.splitlines()):
        state = game.read_position(fen)
        if all(state.board.count(pawn) > 1 for pawn in "Pp"):  # Endings are put right afterwards.
            errors.append(abs(score(state) - float(trained)))
    assert len(errors) > 100
    assert np.mean(errors) < 4
    assert max(errors) < 20


def test_both_colours_and_both_wings_are_scored_alike():
    game = StandardChess()
    score = scorer(game)
    for seed in range(60):
        state = replace(random_match(game, Random(seed), 3 * seed).state, en_passant=None)
        swapped = "".join(state.board[square ^ 56] for square in range(64)).swapcase()
        mirrored = "".join(state.board[square ^ 7] for square in range(64))
        images = replace(state, board=swapped, turn=1 - state.turn), replace(state, board=mirrored)
        assert [score(image) for image in images] == [score(state)] * 2, game.write_position(state)


@pytest.mark.parametrize(
    ("fen", "low", "high"),
    [
        ("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w", 0, 60),
        ("r1bqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w", 300, 600),
        ("rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR b", -1200, -500),
    ],
)
def test_scores_are_in_centipawns(fen, low, high):
    game = StandardChess()
    assert low < scorer(game)(game.read_position(fen)) < high


def test_the_weights_are_under_eight_megabytes():
    assert len((files("boardgames.games.chess") / "kernel/network.npz").read_bytes()) < 8_000_000


def test_threads_that_load_it_at_once_share_the_weights():
    game = StandardChess()
    load_kernel(game)
    with ThreadPoolExecutor(4) as pool:
        assert len({tuple(kernel.data) for kernel in pool.map(load_kernel, [game] * 4)}) == 1


def test_the_vector_sums_hold_at_their_limits():
    load_kernel(StandardChess())
    from boardgames.ai.compiled import (
        LANE_WORDS,
        address,
        allocate,
        exchange,
        pointer,
        weigh_squares,
    )
    from boardgames.ai.compiled.machine import compiled

    @compiled
    def weigh(total: int, coming: int, going: int, weights: int) -> int:
        exchange(pointer(total), pointer(coming), pointer(going))
        return weigh_squares(pointer(total), pointer(weights))

    rows, rng = allocate(4 * LANE_WORDS).view(np.int16).reshape(4, -1), np.random.default_rng(1)
    mixed = [*rng.integers(-400, 400, (3, rows.shape[1])), rng.integers(-127, 128, rows.shape[1])]
    for given in ([30_000, 9, 0, 127], [255, 0, 0, -127], [-30_000, 0, 9, 127], mixed):
        for row, values in zip(rows, given, strict=True):
            row[:] = values
        total, coming, going, weights = rows.astype(int)
        assert weigh(*map(address, rows)) == (total + coming - going).clip(0, 255) ** 2 @ weights


def test_the_layers_agree_with_plain_arithmetic_even_at_their_limits():
    load_kernel(StandardChess())
    from boardgames.ai.compiled import Layers, address, allocate, pointer, run_layers
    from boardgames.ai.compiled.machine import compiled

    @compiled
    def run(own: int, other: int, weights: int) -> int:
        return run_layers(pointer(own), pointer(other), pointer(weights), 512)

    rng, views = np.random.default_rng(1), allocate(256).view(np.int16).reshape(2, 512)
    shapes = (512, 8), 8, 8, (16, 32), 32, 32, 1
    usual = Layers(*(np.round(rng.normal(0, 0.1, shape) * 1024) / 1024 for shape in shapes))
    for units, layers in (
        (rng.integers(-200, 400, (2, 512)), usual),
        (30_000, usual._replace(first=np.ones((512, 8)))),
        (30_000, usual._replace(first=-np.ones((512, 8)))),
    ):
        views[:] = units
        words = allocate(len(packed := layers.packed(10_000)))
        words[:] = packed
        products = (views.clip(0, 255) / 255).reshape(-1, 2, 32).prod(axis=1).ravel()
        hidden = products @ layers.first + layers.first_biases
        both = np.r_[hidden.clip(0, 1), hidden.clip(0, 1) ** 2]
        last = np.maximum(both @ layers.second + layers.second_biases, 0)
        wanted = 10_000 * (last @ layers.last + hidden @ layers.shortcut + layers.last_bias[0])
        assert run(*map(address, (*views, words))) == pytest.approx(wanted, rel=0.001, abs=5)


def test_training_learns_and_goes_on_from_where_it_stopped(tmp_path, monkeypatch):
    from scripts.chess_network import gradient, selfplay, shards, train

    for name, value in (("BATCH", 500), ("STEPS_A_ROUND", 4), ("FILES_A_ROUND", 1)):
        monkeypatch.setattr(train, name, value)
    game = StandardChess()
    score, rows = scorer(game), gradient.by_pieces(selfplay.positions(2_000, seed=1)[0])
    labels = [score(game.read_position(shards.as_fen(row))) for row in rows]
    rows[:, shards.FACTS] |= np.array(labels) << shards.SCORE_SHIFT
    shards.save(path := shards.path_of(tmp_path, 1), rows)

    def run(learner, rounds):
        batches = (batch for _ in range(rounds) for batch in train.batches([path], learner.steps))
        return [learner.learn(batch, 0.0005) for batch in batches]

    first, second = train.Learner(), train.Learner()
    errors = run(first, 20)
    assert errors[-1] < errors[0] / 3
    first.save(tmp_path / "state.npz")
    second.load(tmp_path / "state.npz")
    assert run(second, 1) == run(first, 1)
    assert np.corrcoef(gradient.run(second.weights(), rows)[0], labels)[0, 1] > 0.8
