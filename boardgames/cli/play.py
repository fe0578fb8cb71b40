"""`boardgames play`."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path

from boardgames.cli import arguments
from boardgames.cli.launch import try_window
from boardgames.core.player import HUMAN
from boardgames.plugins import Command
from boardgames.table import Setup, take_seats


def configure(parser: ArgumentParser) -> None:
    arguments.add_game(parser)
    arguments.add_start(parser)
    for flag, default in (("--first", HUMAN), ("--second", "medium")):
        meaning = f"{arguments.PLAYER_HELP} (default: {default})"
        parser.add_argument(flag, default=default, metavar="PLAYER", help=meaning)
    parser.add_argument("--names", nargs=2, metavar=("A", "B"), help="the names of the two sides")
    parser.add_argument("--terminal", action="store_true", help="play as text, with no window")
    parser.add_argument("--no-takebacks", action="store_true", help="switch undo off")
    arguments.add_seed(parser)
    parser.add_argument("--save", type=Path, metavar="FILE", help="rewrite FILE after every move")


def run(options: Namespace) -> int:
    game, specs = arguments.chosen_start(options).game, (options.first, options.second)
    setup = Setup(
        game,
        take_seats(options.registry, game, specs, options.names or ("", "")),
        options.position,
        options.moves,
        takebacks=not options.no_takebacks,
        seed=options.seed,
        save_path=options.save,
    )
    if not options.terminal and try_window(options.registry, setup):
        return 0

    from boardgames.terminal.console import Terminal
    from boardgames.terminal.launcher import ask_names
    from boardgames.terminal.play import play

    terminal = Terminal()
    if terminal.interactive and not options.names:  # From a pipe, every line is a move.
        try:
            names = ask_names(terminal, game, specs)
        except EOFError:
            return 0
        setup = replace(setup, seats=take_seats(options.registry, game, specs, names))
    return play(setup, terminal)


COMMAND = Command("play", "play a game", configure, run)
