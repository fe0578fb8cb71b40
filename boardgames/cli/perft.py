"""`boardgames perft`."""

from argparse import ArgumentParser, Namespace

from boardgames.cli import arguments
from boardgames.core.errors import InputError, blame
from boardgames.core.options import whole_number
from boardgames.core.perft import perft
from boardgames.plugins import Command

MAX_DEPTH = 64


def configure(parser: ArgumentParser) -> None:
    arguments.add_game(parser)
    parser.add_argument("depth", type=whole_number(0, MAX_DEPTH), metavar="DEPTH", help="in plies")
    arguments.add_start(parser)
    parser.add_argument("--rules", choices=("python", "kernel"), help="which rules do the counting")


def run(options: Namespace) -> int:
    match = arguments.chosen_start(options)
    if options.rules == "kernel":
        raise InputError(f"{match.game.title} has no kernel; use --rules python")
    with blame(match.game.title):
        count = perft(match.game, match.state, options.depth)
    print(count)
    return 0


COMMAND = Command("perft", "count the move sequences of a given length", configure, run)
