"""`boardgames arena`."""

import json
import math
import random
import sys
import time
from argparse import ArgumentParser, Namespace
from pathlib import Path

from boardgames.api.tournament import mishap_in, tournament
from boardgames.arena.runner import MAX_PLIES
from boardgames.arena.standings import Standings
from boardgames.argument_types import whole_number
from boardgames.cli import arguments
from boardgames.cli.progress import progress_bar
from boardgames.core.errors import InputError
from boardgames.core.game import AnyGame
from boardgames.core.record import Record
from boardgames.core.text import printable
from boardgames.plugins import Command
from boardgames.storage.atomic import backup_for
from boardgames.storage.game_files import check_destination, format_to_save, save_games

SECONDS_BETWEEN_SAVES = 5


def configure(parser: ArgumentParser) -> None:
    arguments.add_game(parser)
    parser.add_argument(
        "players", nargs="+", metavar="PLAYER", help=f"two or more: {arguments.PLAYER_HELP}"
    )
    arguments.add_games(parser, 100, "games for each pair")
    parser.add_argument(
        "--jobs",
        type=whole_number(1, 256),
        metavar="N",
        help="games at a time (default: one a core)",
    )
    arguments.add_seed(parser)
    parser.add_argument(
        "--opening-plies",
        type=whole_number(0, MAX_PLIES - 1),
        default=4,
        metavar="N",
        help="random plies to begin with (default: 4)",
    )
    parser.add_argument(
        "--sprt",
        nargs=2,
        type=float,
        metavar=("LOW", "HIGH"),
        help="stop once it is clear whether the first player leads by LOW Elo or by HIGH",
    )
    parser.add_argument("--out", type=Path, metavar="FILE", help="keep the games")
    arguments.add_force(parser)
    arguments.add_json(parser)


def run(options: Namespace) -> int:
    game, specs, sprt = arguments.chosen_game(options), options.players, options.sprt
    seed = random.getrandbits(32) if options.seed is None else options.seed
    kept = _Kept(options, game) if options.out else None
    standings, done, status = Standings(specs, seed, sprt), 0, 0

    def on_game(number: int, record: Record, so_far: Standings) -> None:
        nonlocal standings, done, status
        standings, done, status = so_far, done + 1, status or int(record.result == "*")
        if mishap := mishap_in(number, record):
            print(mishap, file=sys.stderr)
        show(done, f"+{so_far[0].wins} ={so_far[0].draws} -{so_far[0].losses}")
        if kept:
            kept.add(number, record)

    terms = {"jobs": options.jobs, "opening_plies": options.opening_plies, "sprt": sprt}
    try:
        with progress_bar(options.games * math.comb(len(specs), 2), "games") as show:
            tournament(game, specs, options.games, seed, on_game=on_game, **terms)
    except KeyboardInterrupt:
        print("Interrupted. These are the games that were finished.", file=sys.stderr)
        status = 130
    if kept and not kept.save():
        status = status or 1
    report = {"players": [row.as_dict() for row in standings], "seed": seed, "sprt": standings.sprt}
    print(json.dumps(report) if options.json else standings)
    return status


class _Kept:
    """The games so far, in the file of `--out`."""

    def __init__(self, options: Namespace, game: AnyGame) -> None:
        check_destination(options.out)
        self._path, self._format = (
            options.out,
            format_to_save(options.out, options.registry, game.id),
        )
        self._backup = backup_for(arguments.chosen_backup(options))
        self._records: dict[int, Record] = {}
        self._due = time.monotonic() + SECONDS_BETWEEN_SAVES

    def add(self, number: int, record: Record) -> None:
        self._records[number] = record
        if time.monotonic() > self._due:  # A long file is saved less often.
            self.save()
            self._due = time.monotonic() + SECONDS_BETWEEN_SAVES + len(self._records) / 1000

    def save(self) -> bool:
        """False if it failed."""
        try:
            if in_order := [self._records[number] for number in sorted(self._records)]:
                save_games(self._path, in_order, self._format, self._backup)
        except InputError as error:
            print(printable(f"boardgames: {error}"), file=sys.stderr)
            return False
        return True


COMMAND = Command("arena", "play computer players against each other", configure, run)
