"""Master, with the model that the Go example carries, against GNU Go at level 1 on 9x9."""

import argparse
import subprocess
from typing import Any

import boardgames as bg
from benchmarks.report import header, row
from benchmarks.value import play

PROGRAM = "/usr/games/gnugo"
RULES = "--chinese-rules", "--positional-superko", "--capture-all-dead", "--never-resign"


class GnuGo(bg.Player):
    """It is given the whole game for each move, by the Go Text Protocol."""

    id = title = "gnugo"

    def choose(self, request: bg.Request) -> bg.Decision:
        game: Any = request.game
        colours = ("black", "white")
        orders = [f"boardsize {game.size}", f"komi {game.komi}"]
        for state, move in zip(request.history, request.moves, strict=True):
            orders.append(f"play {colours[game.turn(state)]} {game.notate(state, move)}")
        orders.append(f"genmove {colours[game.turn(request.state)]}\n")
        seed = str(request.rng.randrange(1, 2**31))
        command = [PROGRAM, "--mode", "gtp", "--level", "1", "--seed", seed, *RULES]
        answer = subprocess.check_output(command, input="\n".join(orders), text=True)
        return bg.Decision(game.parse(request.state, answer.split()[-1]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("player", nargs="?", default="master")
    parser.add_argument("--games", type=int, default=40)
    options = parser.parse_args()
    game = bg.load_game("go")
    ours = bg.load_player(options.player, game)
    ours.prepare(game)
    points = [play(game, ours, GnuGo(), number) for number in range(options.games)]
    header("Player", "Result", "Score")
    tally = "+{} ={} -{}".format(*map(points.count, (1, 0.5, 0)))
    row(f"`{options.player}`", tally, f"{sum(points) / len(points):.0%}")


if __name__ == "__main__":
    main()
