"""`boardgames check`."""

import time
import traceback
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from random import Random

from boardgames.ai import jit
from boardgames.ai.forecast import forecast
from boardgames.ai.jit.kernels import modules_for
from boardgames.ai.ladder import LEVELS
from boardgames.ai.learning.cache import about
from boardgames.ai.learning.shipped import is_shipped, load_shipped
from boardgames.cli import arguments
from boardgames.core.chance import random_move
from boardgames.core.errors import InputError, blame
from boardgames.core.game import AnyGame
from boardgames.core.text import printable, quoted
from boardgames.output import BAD_INPUT, FAILED, progress_bar
from boardgames.plugins import Skipped
from boardgames.testing import ConformanceError, checked_games

SECONDS_BETWEEN_LINES = 3
GAMES = 20  # Without --games, play this many,
SECONDS = 20  # or as many as fit in this time.
BENCHMARK_SECONDS = 0.5
MAX_PLIES = 2_000


def configure(parser: ArgumentParser) -> None:
    arguments.add_game(parser)
    arguments.add_games(parser, None, f"random games (default: {GAMES}, or what fits {SECONDS} s)")
    arguments.add_seed(parser)


def run(options: Namespace) -> int:
    if options.game not in options.registry.games and options.registry.skipped:
        return _explain_missing_game(options.game, options.registry.skipped)
    game = arguments.chosen_game(options)
    try:
        games, positions = _check(game, options)
    except ConformanceError as error:
        print(f"{game.id} fails: {error}")
        if error.__cause__:
            place = traceback.extract_tb(error.__cause__.__traceback__)[-1]
            print(f"  raised in {place.name}, {place.filename}:{place.lineno}")
        return FAILED
    try:
        if is_shipped(game):
            load_shipped(game)
    except InputError as error:
        print(printable(f"{game.id} fails: {error}"))
        return FAILED
    print(f"{game.id} passes: {_counted(positions, 'position')} in {_counted(games, 'game')}")
    playouts, moves = _playout_rates(game, Random(options.seed or 0))
    print(f"Its rules run {playouts:,.0f} random playouts a second, or {moves:,.0f} moves")
    with blame(game.title):
        move, learning = forecast(game)
    print(f"Level {LEVELS[-1]} needs about {max(move, 0.01):.2g} s for a move")
    if learning:
        print(f"The levels need {about(learning)} to learn it, once; train --ship spares that wait")
    return 0


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _explain_missing_game(game_id: str, skipped: Sequence[Skipped]) -> int:
    """Show why plugins failed to load. Their games are unknown, so match on the plugin's name."""
    named = [each for each in skipped if game_id == each.plugin.partition(" ")[0]]
    if not named:
        print(f"No game is called {quoted(game_id)}. It may be in a plugin that did not load.")
    for each in named or skipped:
        print(printable(f"{each.plugin} fails to load: {each.reason}"))
        if each.place:
            print(f"  at {printable(each.place)}")
    return FAILED if named else BAD_INPUT


def _playout_rates(game: AnyGame, rng: Random) -> tuple[float, float]:
    """Random games and moves a second. The computer players' strength depends on this speed."""
    games = moves = 0
    started = time.perf_counter()
    with blame(game.title):
        start = game.start()
        while (seconds := time.perf_counter() - started) < BENCHMARK_SECONDS or not games:
            state = start
            limit = moves + MAX_PLIES
            while moves < limit and not game.outcome(state):
                state = game.play(state, random_move(game, state, rng))
                moves += 1
            games += 1
    return games / seconds, moves / seconds


def _check(game: AnyGame, options: Namespace) -> tuple[int, int]:
    """Returns how many games and positions it checked."""
    jit.wait(*modules_for(game))
    wanted = options.games or GAMES
    positions = 0
    started = time.monotonic()
    with progress_bar(wanted, "games", SECONDS_BETWEEN_LINES) as show:
        for games, count in enumerate(checked_games(game, options.seed or 0), 1):
            positions += count
            show(games, _counted(positions, "position"))
            next_ends = (time.monotonic() - started) * (games + 1) / games
            if games == wanted or (next_ends > SECONDS and not options.games):
                break
    return games, positions
