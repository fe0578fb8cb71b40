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
        ("k7/pp6/8/8/8/8/QQQQQQQ1/QQ1RRBNK w", 1000, 20_000),
    ],
)
def test_scores_are_in_centipawns(fen, low, high):
    game = StandardChess()
    assert low < scorer(game)(game.read_position(fen)) < high


def test_the_weights_are_under_two_megabytes():
    assert len((files("boardgames.games.chess") / "kernel/network.npz").read_bytes()) < 2_000_000
