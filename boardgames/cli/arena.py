"""`boardgames arena`."""

import json
import math
import random
import time
from argparse import ArgumentParser, Namespace
from collections import Counter
from pathlib import Path

from boardgames.api.tournament import failure_warning, tournament
from boardgames.arena.runner import MAX_PLIES
from boardgames.arena.standings import Standings
from boardgames.argument_types import whole_number
from boardgames.cli import arguments
from boardgames.core.errors import InputError
from boardgames.core.game import AnyGame
from boardgames.core.phrase import tr
from boardgames.core.record import Record
from boardgames.output import (
    FAILED,
    GAMES_UNIT,
    INTERRUPTED,
    print_error,
    progress_bar,
    say,
    tell,
)
from boardgames.storage.atomic import backup_for
from boardgames.storage.game_files import check_destination, format_to_save, save_games

SECONDS_BETWEEN_SAVES = 5


def configure(parser: ArgumentParser) -> None:
    arguments.add_game(parser)
    meaning = f"two or more: {arguments.PLAYER_HELP}"
    parser.add_argument("players", nargs="+", metavar="PLAYER", help=meaning)
    arguments.add_games(parser, 100, "games for each pair")
    meaning = "games at a time (default: one a core)"
    parser.add_argument("--jobs", type=whole_number(1, 256), metavar="N", help=meaning)
    arguments.add_seed(parser)
    meaning = "random plies to begin with (default: 4)"
    plies = whole_number(0, MAX_PLIES - 1)
    parser.add_argument("--opening-plies", type=plies, default=4, metavar="N", help=meaning)
    meaning = "stop once it is clear whether the first player leads by LOW Elo or by HIGH"
    parser.add_argument("--sprt", nargs=2, type=float, metavar=("LOW", "HIGH"), help=meaning)
    parser.add_argument("--out", type=Path, metavar="FILE", help="keep the games")
    arguments.add_force(parser)
    arguments.add_json(parser)


def run(options: Namespace) -> int:
    game = arguments.chosen_game(options)
    seed = random.getrandbits(32) if options.seed is None else options.seed
    autosave = _Autosave(options, game) if options.out else None
    standings = Standings(options.players, seed, options.sprt)
    results: Counter[str] = Counter()

    def on_game(number: int, record: Record, so_far: Standings) -> None:
        nonlocal standings
        standings = so_far
        results[record.result] += 1
        if message := failure_warning(number, record):
            tell(message)
        show(results.total(), f"+{so_far[0].wins} ={so_far[0].draws} -{so_far[0].losses}")
        if autosave:
            autosave.add(number, record)

    settings = {"jobs": options.jobs, "opening_plies": options.opening_plies, "sprt": options.sprt}
    try:
        with progress_bar(options.games * math.comb(len(options.players), 2), GAMES_UNIT) as show:
            tournament(game, options.players, options.games, seed, on_game=on_game, **settings)
        status = FAILED if "*" in results else 0
    except KeyboardInterrupt:
        tell(tr("Interrupted. These are the games that were finished."))
        status = INTERRUPTED
    if autosave and not autosave.save():
        status = status or FAILED
    report = {"players": [row.as_dict() for row in standings], "seed": seed, "sprt": standings.sprt}
    if options.json:
        print(json.dumps(report))
    else:
        say(str(standings))
    return status


class _Autosave:
    """Saves the finished games to the `--out` file every few seconds."""

    def __init__(self, options: Namespace, game: AnyGame) -> None:
        check_destination(options.out)
        self._path = options.out
        self._format = format_to_save(options.out, options.registry, game.id)
        self._backup = backup_for(arguments.chosen_backup(options))
        self._records: dict[int, Record] = {}
        self._due = time.monotonic() + SECONDS_BETWEEN_SAVES

    def add(self, number: int, record: Record) -> None:
        self._records[number] = record
        if time.monotonic() > self._due:  # A long file is saved less often.
            self.save()
            self._due = time.monotonic() + SECONDS_BETWEEN_SAVES + len(self._records) / 1000

    def save(self) -> bool:
        """Write the file now. Returns whether that worked."""
        try:
            if in_order := [self._records[number] for number in sorted(self._records)]:
                save_games(self._path, in_order, self._format, self._backup)
        except InputError as error:
            print_error(error)
            return False
        return True
