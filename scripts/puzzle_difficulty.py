"""Estimating a puzzle's rating from its solution, and from how soon a search finds that.

Given rated puzzles, it fits the weights on every other one, and tests them on the rest.
"""

import argparse
import json
import math
from pathlib import Path
from random import Random

import numpy as np

from boardgames import Limits, Match, Puzzle, Request
from boardgames.ai.engine import Engine, engine_for
from boardgames.core.abilities import NoisyMoves
from boardgames.core.game import AnyGame, has_evaluation
from boardgames.plugins import shared
from boardgames.practice.files import load_puzzles

WEIGHTS = Path(__file__).with_suffix(".json")
EFFORTS = (0.0001, 0.001, 0.01)
"""In seconds of the game's engine on an average computer."""
SACRIFICE = 0.6
"""A fall in the evaluation of this many times the game's `estimate_scale`."""
LEAST_RATING, MOST_RATING = 400, 2_800
RIDGE = 1.0


def features(puzzle: Puzzle, game: AnyGame, engine: Engine) -> dict[str, float]:
    match = puzzle.posed(game)
    solver, first = match.turn, match.position
    arrival = {cell for cell in match.history.marked if cell in first.view.pieces}
    steps: list[dict[str, float]] = []
    for word in puzzle.solution:
        if match.turn == solver:
            steps.append(_step_features(match, word, engine))
        match.replay([word])
    played = match.plies[len(puzzle.moves)].move
    path = first.gestures[played].path
    own_turns = [each for each in match.positions[len(puzzle.moves) :] if each.turn == solver]
    scores = [game.evaluate(each.state) for each in own_turns if not each.outcome]
    fall = (scores[0] - min(scores)) / game.estimate_scale if has_evaluation(game) else 0
    found = {
        "constant": 1.0,
        "log moves": math.log(len(steps)),
        "ends the game": float(bool(match.outcome)),
        "sacrifice": float(fall > SACRIFICE),
        "takes the last piece moved": float(bool(path) and path[-1] in arrival),
    }
    found |= {f"first {name}": value for name, value in steps[0].items()}
    return found | {f"most {name}": max(step[name] for step in steps) for name in steps[0]}


def _step_features(match: Match, word: str, engine: Engine) -> dict[str, float]:
    game, here, move = match.game, match.position, match.parse(word)
    after = here.after(move)
    found = {
        "quiet": float(isinstance(game, NoisyMoves) and move not in game.noisy_moves(here.state)),
        "unforcing": float(not (after.outcome or after.view.alerts)),
        "log choices": math.log(min(len(here.moves), 50)),
    }
    for effort in EFFORTS:
        engine.clear()
        limits = Limits(nodes=math.ceil(effort * engine.nodes_per_second))
        chosen = engine.choose(Request(game, here.state, rng=Random(0)), limits).move
        found[f"missed in {effort}"] = float(chosen != move and not after.outcome)
    return found


def estimate(puzzle: Puzzle, game: AnyGame, engine: Engine) -> int:
    weights = json.loads(WEIGHTS.read_text())
    rating = sum(weights[name] * value for name, value in features(puzzle, game, engine).items())
    return int(round(min(max(rating, LEAST_RATING), MOST_RATING), -1))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="such as lichess's puzzles")
    path, registry = parser.parse_args().file, shared()
    kind = registry.puzzle_format_of(path)
    assert kind, "that is no file of puzzles"
    puzzles = [each for _, each in load_puzzles(path, kind) if isinstance(each, Puzzle)]
    game = registry.game(puzzles[0].game)
    engine = engine_for(game)
    engine.prepare(wait=True)
    rows = [features(puzzle, game, engine) for puzzle in puzzles]
    table = np.array([[*row.values()] for row in rows])
    ratings = np.array([puzzle.rating for puzzle in puzzles], float)
    fitted, held_out = table[::2], table[1::2]
    squares = fitted.T @ fitted + RIDGE * np.eye(table.shape[1])
    weights = np.linalg.solve(squares, fitted.T @ ratings[::2]).round()
    WEIGHTS.write_text(json.dumps(dict(zip(rows[0], weights, strict=True)), indent=1) + "\n")
    estimates = held_out @ weights
    correlation = np.corrcoef(estimates, ratings[1::2])[0, 1]
    error = np.abs(estimates - ratings[1::2]).mean()
    print(
        f"On {len(held_out):,} other puzzles: correlation {correlation:.2f}, mean error {error:.0f}"
    )


if __name__ == "__main__":
    main()
