"""The agent `value` after two minutes of training, at 0.2 s a move, against other players.

Models and results are kept in FOLDER, so it can be stopped and run again, and two can run at once
on different games.
"""

import argparse
import json
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from random import Random
from typing import Any

import boardgames as bg
from benchmarks.games.amazons import Amazons
from benchmarks.games.dots import DotsAndBoxes
from benchmarks.games.quoridor import Quoridor
from benchmarks.games.santorini import Santorini
from benchmarks.released import ReleasedValue
from benchmarks.report import header, peak_megabytes, row
from benchmarks.rules_of_thumb import RULES_OF_THUMB
from boardgames.core.player import resigns

SECONDS = 0.2
MAX_PLIES = 400
"""A game that gets this far is a draw."""
OPENING_PLIES = {"release": 2}
"""Random ones, the same for each pair of games, against an opponent with no chance in it."""

OWN_GAMES: dict[str, type[bg.Game[Any, Any]]] = {
    "amazons": Amazons,
    "quoridor": Quoridor,
    "santorini": Santorini,
    "dots": DotsAndBoxes,
}
OPPONENTS = {
    "go": ("thumb", "spiel"),
    "amazons": ("thumb", "spiel"),
    "quoridor": ("thumb", "spiel"),
    "gomoku": ("thumb", "release"),
    **dict.fromkeys(("hex", "kalah", "morris", "reversi", "checkers"), ("release",)),
    "santorini": ("thumb", "mcts"),
    "dots": ("thumb", "mcts"),
}


def opponent(game: bg.Game[Any, Any], name: str, folder: Path) -> bg.Player:
    if name == "spiel":
        from benchmarks.spiel import SpielMcts

        return SpielMcts()
    if name == "release":
        return ReleasedValue(time=SECONDS, folder=str(folder))
    return RULES_OF_THUMB[game.id]() if name == "thumb" else bg.load_player(name, time=SECONDS)


def play(
    game: bg.Game[Any, Any], ours: bg.Player, theirs: bg.Player, number: int, random_plies: int = 0
) -> float:
    """Our points from one game. We move first in the even ones."""
    match, rng = bg.Match(game), Random(number // 2)
    while not match.outcome and len(match.plies) < MAX_PLIES:
        if len(match.plies) < random_plies:
            match.play(rng.choice(match.position.moves))
            continue
        is_ours = match.turn == number % 2
        decision = match.ask(ours if is_ours else theirs, number)
        if resigns(game, match.state, decision.score):
            return float(not is_ours)
        match.play(decision.move)
    winner = match.outcome.winner if match.outcome else None
    return 0.5 if winner is None else float(winner == number % 2)


def measure(folder: Path, name: str, opponents: list[str], games: int) -> None:
    game = OWN_GAMES[name]() if name in OWN_GAMES else bg.load_game(name)
    model, record = folder / f"{name}.npz", folder / f"{name}.json"
    if not record.exists():
        trained = bg.train(game, "value", model, seed=1, minutes=2, backup=False)[-1].games
        record.write_text(json.dumps({"trained": trained, "megabytes": 0}))
    results = json.loads(record.read_text())
    ours = bg.load_player(f"learned:path={model},time={SECONDS}", game)
    ours.prepare(game)
    for against in opponents or OPPONENTS[name]:
        points = results.setdefault(against, [])
        with closing(opponent(game, against, folder)) as theirs:
            while len(points) < games:
                theirs.prepare(game)
                points.append(play(game, ours, theirs, len(points), OPENING_PLIES.get(against, 0)))
                if against != "spiel":  # Its tree is not ours.
                    results["megabytes"] = max(results["megabytes"], peak_megabytes())
                record.write_text(json.dumps(results))
        tally = "+{} ={} -{}".format(*map(points.count, (1, 0.5, 0)))
        facts = f"{results['trained']:,}", f"{results['megabytes']} MB"
        row(name, *facts, against, tally, f"{sum(points) / len(points):.1%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("game", nargs="?", choices=OPPONENTS)
    parser.add_argument("opponent", nargs="*")
    parser.add_argument("--games", type=int, default=40)
    options = parser.parse_args()
    options.folder.mkdir(exist_ok=True)
    if options.game:
        measure(options.folder, options.game, options.opponent, options.games)
        return
    header("Game", "Games of training", "Peak memory", "Against", "Result", "Score")
    for name in OPPONENTS:  # Each in a process of its own, for its memory.
        command = [sys.executable, "-m", "benchmarks.value", str(options.folder), name]
        subprocess.run([*command, "--games", str(options.games)], check=True)


if __name__ == "__main__":
    main()
