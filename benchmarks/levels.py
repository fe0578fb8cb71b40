"""How long Hard takes to answer, beside Medium in the same positions."""

import statistics
import time

from benchmarks.report import header, row
from boardgames import Match
from boardgames.plugins import Registry

BOARDS: list[tuple[str, dict[str, int]]] = [
    ("connect4", {}),
    ("connect4", {"width": 20, "height": 20}),
    ("connect4", {"width": 20, "height": 20, "connect": 10}),
    ("kingcapture", {}),
    ("chess", {}),
]
POSITIONS = 80


def main() -> None:
    registry = Registry.installed()
    header("Game", "Hard, median", "Hard, slowest", "Times Medium's total")
    for game_id, options in BOARDS:
        game = registry.game(game_id, options)
        times: dict[str, list[float]] = {"hard": [], "medium": []}
        registry.player("hard", game).prepare(game)
        match = Match(game)
        for seed in range(POSITIONS):
            moves = []
            for spec, seconds in times.items():
                started = time.perf_counter()
                moves.append(match.ask(registry.player(spec, game), seed).move)
                seconds.append(time.perf_counter() - started)
            match.play(moves[match.turn])
            match = Match(game) if match.outcome else match
        hard = times["hard"]
        name = " ".join([f"`{game_id}`", *(f"{key}={value}" for key, value in options.items())])
        ratio = sum(hard) / sum(times["medium"])
        row(name, f"{statistics.median(hard):.3f} s", f"{max(hard):.2f} s", f"{ratio:.0f}")


if __name__ == "__main__":
    main()
