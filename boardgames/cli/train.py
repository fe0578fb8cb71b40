"""`boardgames train`."""

import math
import signal
import sys
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path

from boardgames.ai.learning import curve, shipped
from boardgames.ai.learning.recipe import METHODS, VALUE, default_agent, recipe_for
from boardgames.api.training import train
from boardgames.argument_types import whole_number
from boardgames.cli import arguments
from boardgames.core.errors import InputError
from boardgames.core.game import AnyGame
from boardgames.core.phrase import tr, with_detail
from boardgames.core.text import printable
from boardgames.output import GAMES_UNIT, INTERRUPTED, progress_bar, say
from boardgames.storage.atomic import backup_for
from boardgames.storage.game_files import check_destination

SECONDS_UNIT = tr.in_context("after a count such as 3/100", "seconds")


def configure(parser: ArgumentParser) -> None:
    arguments.add_game(parser)
    add = parser.add_argument
    add("--agent", choices=sorted(METHODS), help="the way to learn (default: the best that fits)")
    where = parser.add_mutually_exclusive_group(required=True).add_argument
    where("--out", type=Path, metavar="FILE", help="the model to write")
    where("--ship", action="store_true", help="write the model that the game's plugin carries")
    arguments.add_games(parser, None, "games to play (default: the agent's own)")
    add("--minutes", type=float, metavar="M", help="how long value learns (default: 2)")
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
    done = 0
    if options.ship:
        if options.agent not in (None, VALUE):
            raise InputError(
                tr(
                    "a plugin's model is trained by {right}, not {wrong}",
                    right=VALUE,
                    wrong=options.agent,
                )
            )
        options.agent, options.out = VALUE, shipped.shipped_path(game)
    options.agent = options.agent or _default_agent(options, game)
    recipe = recipe_for(options.agent, game, games=options.games, minutes=options.minutes)
    seconds = math.ceil(60 * (recipe.minutes or 0))
    started = time.monotonic()
    _check_destinations(options)

    def on_progress(games: int, points: list[curve.Point]) -> None:
        nonlocal done
        done = games
        show(min(int(time.monotonic() - started), seconds) if seconds else games, str(points[-1]))

    with (
        _stop_flag() as stopped,
        progress_bar(seconds or recipe.games, SECONDS_UNIT if seconds else GAMES_UNIT) as show,
        redirect_stdout(sys.stderr),
    ):
        points = train(
            game,
            options.agent,
            options.out,
            options.games,
            options.seed,
            resume=options.resume,
            learning_rate=options.learning_rate,
            exploration=options.exploration,
            discount=options.discount,
            rewards=options.rewards,
            minutes=options.minutes,
            opponents=options.opponents or (),
            megabytes=options.table,
            on_progress=on_progress,
            stopped=stopped,
            backup=arguments.chosen_backup(options),
        )
    if done and options.ship:
        shipped.finish_for_shipping(game)
    if done:
        _report(options, done, points, f"{METHODS[options.agent].title} learns {game.title}")
    return INTERRUPTED if stopped() else 0


def _default_agent(options: Namespace, game: AnyGame) -> str:
    if options.resume:
        from boardgames.ai.learning import files

        return str(files.describe(options.out, game)["agent"])
    return default_agent(game) if options.minutes is None else VALUE


def _check_destinations(options: Namespace) -> None:
    paths = [path for path in (options.out, options.curve, options.chart) if path]
    for path in paths:
        check_destination(path)
    if len({path.resolve() for path in paths}) < len(paths):
        raise InputError(tr("the model, the curve and the chart each need a file of their own"))
    if options.chart and options.chart.suffix.lower() != ".png":
        raise InputError(
            tr("the chart is a PNG picture, so {path} must end in .png", path=options.chart)
        )


@contextmanager
def _stop_flag() -> Iterator[Callable[[], bool]]:
    """Turn Ctrl-C and SIGTERM into a flag, so that training stops cleanly between two batches."""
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


def _exam(point: curve.Point, is_outdated: bool = False) -> str:
    if is_outdated:
        when = tr.plural(
            "Last examined after {count:,} game in all",
            "Last examined after {count:,} games in all",
            point.games,
        )
    else:
        when = tr.plural("After {count:,} game in all", "After {count:,} games in all", point.games)
    return with_detail(when, str(point))


def _report(options: Namespace, done: int, points: list[curve.Point], title: str) -> None:
    say(tr.plural("Trained on {count:,} game.", "Trained on {count:,} games.", done))
    first, last = points[0], points[-1]
    say(_exam(first))
    if len(points) > 1:
        say(_exam(last, is_outdated=last.games < first.games + done))
    player = f"learned:path={options.out}"
    say(printable(tr("Play it as {player}", player=player)))
    backup = backup_for(arguments.chosen_backup(options))
    if options.curve:
        curve.save_csv(options.curve, points, backup)
    if options.chart:
        from boardgames.window.panels.learning_curve import save_curves

        save_curves(options.chart, {title: curve.series(points)}, backup)
