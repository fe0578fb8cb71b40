"""`boardgames check`."""

import time
import traceback
from argparse import ArgumentParser, Namespace

from boardgames.ai import jit
from boardgames.ai.jit.kernels import modules_for
from boardgames.cli import arguments
from boardgames.cli.progress import progress_bar
from boardgames.core.game import AnyGame
from boardgames.core.text import plural
from boardgames.plugins import Command
from boardgames.testing import ConformanceError, checked_games

SECONDS_BETWEEN_LINES = 3
GAMES, SECONDS = 20, 20
"""Unless told how many, it plays this many games, and begins none that would end past the time."""


def configure(parser: ArgumentParser) -> None:
    arguments.add_game(parser)
    arguments.add_games(parser, None, f"random games (default: {GAMES}, or what fits {SECONDS} s)")
    arguments.add_seed(parser)


def run(options: Namespace) -> int:
    game = arguments.chosen_game(options)
    try:
        games, positions = _check(game, options)
    except ConformanceError as error:
        print(f"{game.id} fails: {error}")
        if error.__cause__:
            place = traceback.extract_tb(error.__cause__.__traceback__)[-1]
            print(f"  raised in {place.name}, {place.filename}:{place.lineno}")
        return 1
    print(f"{game.id} passes: {plural(positions, 'position')} in {plural(games, 'game')}")
    return 0


def _check(game: AnyGame, options: Namespace) -> tuple[int, int]:
    """Returns how many games and positions it checked."""
    jit.wait(*modules_for(game))
    wanted, positions, started = options.games or GAMES, 0, time.monotonic()
    with progress_bar(wanted, "games", SECONDS_BETWEEN_LINES) as show:
        for games, count in enumerate(checked_games(game, options.seed or 0), 1):
            positions += count
            show(games, plural(positions, "position"))
            next_ends = (time.monotonic() - started) * (games + 1) / games
            if games == wanted or (next_ends > SECONDS and not options.games):
                break
    return games, positions


COMMAND = Command("check", "check that a game keeps the framework's contract", configure, run)
