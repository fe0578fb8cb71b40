"""The numbered levels: their ratings, their order in every game, and how well Match me finds one.

The results are kept in FOLDER, and a run goes on from those of levels that are unchanged.
"""

import argparse
import json
import math
from collections.abc import Iterable, Mapping
from pathlib import Path
from random import Random

import numpy as np

import boardgames as bg
from benchmarks.report import header, row
from boardgames.ai.ladder import LEVELS, level_of
from boardgames.ai.players.levels import NumberedLevel
from boardgames.core.game import AnyGame
from boardgames.session.matching import Result, levels_after

Pair = tuple[int, int]
AT_A_TIME = 10
TARGET, MARGIN = 0.6, 0.6
"""A score in N games is clear of the target by MARGIN / sqrt(N): over a standard error."""
ANCHORS = {20: 2_000}
ELO = 400 / math.log(10)


def scores_of(game: AnyGame, folder: Path, pairs: Iterable[Pair], games: int) -> dict[Pair, float]:
    """For the first of each pair. A game with no book begins with two random plies."""
    path, scores = folder / f"{game.id}.json", {}
    played: dict[str, list[float]] = json.loads(path.read_text()) if path.exists() else {}
    plies = 0 if isinstance(game, bg.Openings) else 2
    for pair in pairs:
        batches = played.setdefault(str([(n, level_of(game, n)) for n in pair]), [])
        players = [NumberedLevel(n=number) for number in pair]
        while len(batches) * AT_A_TIME < games:
            seed = 1_000 * len(batches) + 20 * pair[0] + pair[1]
            first = bg.tournament(game, players, AT_A_TIME, seed, opening_plies=plies)[0]
            batches.append((first.wins + first.draws / 2) / AT_A_TIME)
            path.write_text(json.dumps(played))
        scores[pair] = float(np.mean(batches[: games // AT_A_TIME]))
    return scores


def ratings(scores: Mapping[Pair, float], games: int) -> tuple[list[float], list[float]]:
    """The likeliest Elo of each level above the first, and the standard error of each step.

    It is Newton's method on the steps. One draw is added to each pair, for a clean sweep's sake.
    """
    spans = np.array([[low <= step < high for step in LEVELS[:-1]] for high, low in scores], float)
    shares, steps = (
        (np.array([*scores.values()]) * games + 0.5) / (games + 1),
        np.zeros(len(LEVELS) - 1),
    )
    for _ in range(30):
        expected = 1 / (1 + np.exp(-spans @ steps))
        curvature = spans.T * (expected * (1 - expected)) @ spans
        steps += np.linalg.solve(curvature, spans.T @ (shares - expected))
    errors = np.sqrt(np.diag(np.linalg.inv(curvature)) / games)
    return [0.0, *np.cumsum(steps * ELO)], list(errors * ELO)


def rate(game: AnyGame, folder: Path, games: int) -> None:
    pairs = [(high, high - gap) for high in LEVELS for gap in (1, 2) if high - gap in LEVELS]
    elo, errors = ratings(scores_of(game, folder, pairs, games), games)
    header("Level", f"Elo in `{game.id}`", "Step", "Its standard error")
    for number, low, high, error in zip(LEVELS[1:], elo, elo[1:], errors, strict=False):
        row(number, f"{high:.0f}", f"{high - low:.0f}", f"{error:.0f}")


def order(game: AnyGame, folder: Path, games: int) -> None:
    """Each pair plays ten games at a time, until its score is clear or it has played `games`."""
    cells = []
    for pair in ((high, high - 3) for high in LEVELS[4::3]):
        for count in range(AT_A_TIME, games + 1, AT_A_TIME):
            score = scores_of(game, folder, [pair], count)[pair]
            if score >= TARGET + MARGIN / math.sqrt(count):
                break
        cells.append(f"{100 * score:.0f}")
    row(f"`{game.id}`", *cells)


def match_me(game: AnyGame, folder: Path, games: int) -> None:
    """A level stands in for a person."""
    for strength in (3, 9, 15):
        person, rng = NumberedLevel(n=strength), Random(strength)
        results: list[Result] = []
        for number in range(games):
            *_, level = levels_after(results)
            players = [person, NumberedLevel(n=level)][:: -1 if number % 2 else 1]
            own = bg.tournament(game, players, 1, rng.getrandbits(32), opening_plies=0)[number % 2]
            results.append(Result(level, own.wins + own.draws / 2))
        later = results[10:]
        facts = (
            f"{np.mean([r.points for r in later]):.0%}",
            f"{np.mean([r.level for r in later]):.1f}",
        )
        row(f"`{game.id}`", strength, *facts)


def anchor(game: AnyGame, folder: Path, games: int) -> None:
    """Levels against Stockfish at the rating that it gives itself."""
    for number, elo in ANCHORS.items():
        spec = f"uci:path=stockfish,time=0.05,UCI_LimitStrength=true,UCI_Elo={elo}"
        own = bg.tournament(game, [NumberedLevel(n=number), spec], games, 1, opening_plies=0)[0]
        row(number, elo, f"+{own.wins} ={own.draws} -{own.losses}", f"{own.score:.0%}")


def main() -> None:
    parts = {
        "ratings": (rate, 100),
        "order": (order, 100),
        "match-me": (match_me, 40),
        "anchor": (anchor, 100),
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=parts, help="docs/levels.md says what each measures")
    parser.add_argument("folder", type=Path)
    parser.add_argument("game", nargs="+")
    parser.add_argument("--games", type=int, help="for each pair")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    measure, usual = parts[options.part]
    for game_id in options.game:
        measure(bg.load_game(game_id), options.folder, options.games or usual)


if __name__ == "__main__":
    main()
