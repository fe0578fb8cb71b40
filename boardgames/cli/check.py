"""`boardgames check`."""

import traceback
from argparse import ArgumentParser, Namespace

from boardgames.cli import arguments
from boardgames.core.text import plural
from boardgames.plugins import Command
from boardgames.testing import ConformanceError, check_game


def configure(parser: ArgumentParser) -> None:
    arguments.add_game(parser)
    arguments.add_games(parser, 20, "random games to play")
    arguments.add_seed(parser)


def run(options: Namespace) -> int:
    game = arguments.chosen_game(options)
    try:
        positions = check_game(game, options.games, options.seed or 0)
    except ConformanceError as error:
        print(f"{game.id} fails: {error}")
        if error.__cause__:
            place = traceback.extract_tb(error.__cause__.__traceback__)[-1]
            print(f"  raised in {place.name}, {place.filename}:{place.lineno}")
        return 1
    print(f"{game.id} passes: {plural(positions, 'position')} in {plural(options.games, 'game')}")
    return 0


COMMAND = Command("check", "check that a game keeps the framework's contract", configure, run)
