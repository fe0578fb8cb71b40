"""The three learners on Connect Four with their default settings: scores, cost, and one chart.

Each run is kept in a folder, and is not made again while it is there.
"""

import argparse
import csv
import json
import statistics
import sys
from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.report import arena, header, measured, row
from boardgames import Match
from boardgames.ai.learning import files
from boardgames.ai.learning.agent import Agent
from boardgames.ai.players.levels import Medium
from boardgames.games.connect4.game import ConnectFour, State
from boardgames.games.connect4.solving import new_solver
from boardgames.window.panels.learning_curve import save_curves

GAME = ConnectFour()
OPPONENTS = {"q": ["random"], "dqn": ["random", "medium"], "ntuple": ["hard"]}
POSITIONS = 500


def scores(agent: str, path: Path, games: int) -> dict[str, str]:
    extra = "--opening-plies", "2", "--jobs", "1"
    return {
        spec: arena(GAME.id, f"learned:path={path}", spec, games, *extra)[1]
        for spec in OPPONENTS[agent]
    }


def trained(agent: str, seed: int, stem: Path) -> dict[str, Any]:
    """Seed 0 stands for the agent before any training."""
    path, facts = stem.with_suffix(".npz"), {}
    if seed:
        command = [sys.executable, "-m", "boardgames", "train", GAME.id, "--agent", agent]
        command += ["--seed", str(seed), "--out", str(path), "--curve", f"{stem}.csv"]
        facts = measured(command)
    else:
        files.save(path, files.AGENTS[agent](GAME, np.random.default_rng(0)))
    return facts | {"scores": scores(agent, path, 400)}


def telling_positions() -> Iterator[tuple[State, set[int]]]:
    """Positions from Medium's games in which a move can worsen the result, and those that don't."""
    solver, seen = new_solver(GAME, 64, 1), set()
    for seed in count():
        match = Match(GAME)
        while not match.outcome:
            state = match.state
            if state not in seen:
                seen.add(state)
                results = {
                    move: np.sign(solver.score(GAME.play(state, move), lambda: True, -1, 1) or 0)
                    for move in GAME.moves(state)
                }
                best = {move for move in results if results[move] == min(results.values())}
                if len(best) < len(results):
                    yield state, best
            match.play(match.ask(Medium(), seed).move)


def perfect_share(path: Path, positions: list[tuple[State, set[int]]]) -> float:
    agent = files.load(path, GAME)
    assert isinstance(agent, Agent)
    moves = agent.act(agent.observe([state for state, _ in positions]), np.random.default_rng(0))
    return statistics.fmean(move in best for move, (_, best) in zip(moves, positions, strict=True))


def mean_curve(folder: Path, agent: str, opponent: str) -> list[tuple[float, float]]:
    runs = [csv.DictReader(p.read_text().splitlines()) for p in folder.glob(f"{agent}-*.csv")]
    return [
        (float(points[0]["games"]), statistics.fmean(float(point[opponent]) for point in points))
        for points in zip(*runs, strict=True)
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--agents", nargs="+", default=list(OPPONENTS), choices=OPPONENTS)
    options = parser.parse_args()
    options.folder.mkdir(exist_ok=True)
    positions = list(islice(telling_positions(), POSITIONS))
    header("Agent", "Seed", "Score", "Perfect moves", "Time", "Processor time", "Memory")
    for agent in options.agents:
        for seed in range(4):
            kept = options.folder / f"{agent}-{seed}.json"
            if not kept.exists():
                kept.write_text(json.dumps(trained(agent, seed, kept.with_suffix(""))))
            run = json.loads(kept.read_text())
            units = {"seconds": "s", "processor": "s", "megabytes": "MB"}
            row(
                f"`{agent}`",
                seed or "untrained",
                ", ".join(f"{score} against `{spec}`" for spec, score in run["scores"].items()),
                f"{perfect_share(kept.with_suffix('.npz'), positions):.0%}",
                *(f"{run[key]:.0f} {unit}" if seed else "" for key, unit in units.items()),
            )
    charts = {
        f"Against {spec.capitalize()}": {
            agent: mean_curve(options.folder, agent, spec) for agent in options.agents
        }
        for spec in ("random", "medium")
    }
    save_curves(options.folder / "learning.png", charts)


if __name__ == "__main__":
    main()
