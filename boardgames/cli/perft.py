"""`boardgames perft`."""

from argparse import ArgumentParser, Namespace

from boardgames.ai.jit.kernels import load_kernel, modules_for
from boardgames.argument_types import whole_number
from boardgames.cli import arguments
from boardgames.core.errors import InputError, blame
from boardgames.core.perft import perft

MAX_DEPTH = 64


def configure(parser: ArgumentParser) -> None:
    arguments.add_game(parser)
    parser.add_argument("depth", type=whole_number(0, MAX_DEPTH), metavar="DEPTH", help="in plies")
    arguments.add_start(parser)
    meaning = "which rules count (default: the kernel, if any)"
    parser.add_argument("--rules", choices=("python", "kernel"), help=meaning)


def run(options: Namespace) -> int:
    match = arguments.chosen_start(options)
    game = match.game
    if options.rules == "kernel" and not modules_for(game):
        raise InputError(f"{game.title} has no kernel for this board; use --rules python")
    with blame(game.title):
        if options.rules != "python" and modules_for(game):
            kernel = load_kernel(game)
            from boardgames.ai.compiled import workspace

            count = workspace.perft(kernel, match.state, options.depth)
        else:
            count = perft(game, match.state, options.depth)
    print(count)
    return 0
