"""`boardgames train`."""

import random
import signal
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path

from boardgames.ai.learning import curve
from boardgames.ai.learning.recipe import METHODS, Rewards, Schedule, recipe_for
from boardgames.cli import arguments
from boardgames.cli.progress import progress_bar
from boardgames.core.errors import InputError
from boardgames.core.options import whole_number
from boardgames.core.text import plural, printable
from boardgames.plugins import Command
from boardgames.storage.game_files import check_destination


def configure(parser: ArgumentParser) -> None:
    arguments.add_game(parser)
    add = parser.add_argument
    add("--agent", required=True, choices=sorted(METHODS), help="the way to learn")
    add("--out", required=True, type=Path, metavar="FILE", help="the model to write")
    arguments.add_games(parser, None, "games to play (default: the agent's own)")
    arguments.add_seed(parser)
    add("--continue", dest="resume", action="store_true", help="build on the model in FILE")
    add("--curve", type=Path, metavar="CSV", help="write the learning curve as a table")
    add("--chart", type=Path, metavar="PNG", help="write the learning curve as a picture")
    add("--learning-rate", type=float, metavar="RATE", help="the size of a step")
    for name, meaning in (("exploration", "share of random moves"), ("discount", "discount")):
        meaning = f"the {meaning}, at first and from halfway on"
        add(f"--{name}", type=float, nargs=2, metavar=("START", "END"), help=meaning)
    outcomes = ("WIN", "LOSS", "DRAW", "STEP")
    add("--rewards", type=float, nargs=4, metavar=outcomes, help="default: 1 -1 0.5 0")
    add("--opponents", nargs="+", metavar="PLAYER", help="play these in turn, and not itself")
    add("--table", type=whole_number(1, 1_000), metavar="MB", help="the cap on q (default: 256)")
    arguments.add_force(parser)


def run(options: Namespace) -> int:
    game = arguments.chosen_game(options)
    recipe = recipe_for(
        options.agent,
        game,
        options.resume,
        games=options.games,
        learning_rate=options.learning_rate,
        exploration=options.exploration and Schedule(*options.exploration),
        discount=options.discount and Schedule(*options.discount),
        rewards=options.rewards and Rewards(*options.rewards),
        opponents=options.opponents and tuple(options.opponents),
        megabytes=options.table,
        seed=random.getrandbits(32) if options.seed is None else options.seed % 2**64,
    )
    _check_destinations(options)
    from boardgames.ai.learning.training import Training

    points: list[curve.Point] = []
    start, done = options.out if options.resume else None, 0
    with (
        _deferred_interrupt() as stopped,
        progress_bar(recipe.games, "games") as show,
        redirect_stdout(sys.stderr),
    ):
        training = Training(options.registry, game, recipe, options.out, start, stopped)
        training.backup = None if options.resume else arguments.chosen_backup(options)
        for done, point in training.run():
            points += filter(None, [point])
            show(done, str(points[-1]))
    if done:
        _report(options, done, points, f"{METHODS[recipe.agent].title} learns {game.title}")
    return 130 if stopped() else 0


def _check_destinations(options: Namespace) -> None:
    paths = [path for path in (options.out, options.curve, options.chart) if path]
    for path in paths:
        check_destination(path)
    if len({path.resolve() for path in paths}) < len(paths):
        raise InputError("the model, the curve and the chart each need a file of their own")
    if options.chart and options.chart.suffix.lower() != ".png":
        raise InputError(f"the chart is a PNG picture, so {options.chart} must end in .png")


@contextmanager
def _deferred_interrupt() -> Iterator[Callable[[], bool]]:
    """Ctrl-C ends the training between two batches, so that it never tears a model."""
    signals: list[int] = []
    handlers = {
        number: signal.signal(number, lambda number, _: signals.append(number))
        for number in (signal.SIGINT, signal.SIGTERM)
    }
    try:
        yield lambda: bool(signals)
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)


def _report(options: Namespace, done: int, points: list[curve.Point], title: str) -> None:
    print(f"Trained on {plural(done, 'game')}.")
    for point in dict.fromkeys((0, len(points) - 1)):
        print(f"After {plural(points[point].games, 'game')} in all: {points[point]}")
    print(printable(f"Play it as learned:path={options.out}"))
    if options.curve:
        curve.save_csv(options.curve, points, arguments.chosen_backup(options))
    if options.chart:
        from boardgames.window.panels.learning_curve import save_charts

        save_charts(options.chart, {title: curve.series(points)}, arguments.chosen_backup(options))


COMMAND = Command("train", "train a computer player", configure, run)
