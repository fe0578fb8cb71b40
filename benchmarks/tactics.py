"""The 300 positions of Win At Chess, for Master and for Stockfish, each on one core."""

import argparse
import re
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing

from benchmarks.report import header, public_data, row
from boardgames import Match
from boardgames.plugins import Registry


def missed(spec: str) -> list[int]:
    registry = Registry.installed()
    game, numbers = registry.game("chess"), []
    for number, line in enumerate(public_data("chess/wac.epd").read_text().splitlines(), 1):
        match = Match(game, " ".join(line.split()[:4]))
        best = re.findall(r"\bbm ([^;]+)", line)[0].split()
        with closing(registry.player(spec, game)) as player:
            player.prepare(game)
            if match.ask(player, seed=1).move not in map(match.parse, best):
                numbers.append(number)
    return numbers


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=1.0)
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    seconds = options.seconds
    specs = [f"master:time={seconds}", f"uci:path=stockfish,time={seconds}"]
    header("Player", "Solved of 300", "Missed")
    with ProcessPoolExecutor(options.jobs) as pool:
        for spec, numbers in zip(specs, pool.map(missed, specs), strict=True):
            row(f"`{spec}`", 300 - len(numbers), " ".join(map(str, numbers)))


if __name__ == "__main__":
    main()
