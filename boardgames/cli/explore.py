"""`boardgames explore`."""

import json
from argparse import ArgumentParser, Namespace
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

from boardgames.cli import arguments
from boardgames.cli.batch import Batch
from boardgames.columns import flush_left, flush_right
from boardgames.core.errors import InputError
from boardgames.core.identity import PositionIds
from boardgames.core.phrase import joined, number, tr
from boardgames.core.position import Position
from boardgames.core.record import SIDES, has_rules_of
from boardgames.core.text import printable
from boardgames.output import (
    BAD_INPUT,
    print_error,
    progress_bar,
    say,
    width_of,
)
from boardgames.storage.library import Library

if TYPE_CHECKING:  # It is imported only when it is run, since it needs numpy.
    from boardgames.practice.explorer import Found

HEADINGS = (tr.in_context("a noun", "Move"), tr("Games"), tr("Wins"), tr("Draws"), tr("Losses"))
COUNT_WIDTH = 8


def configure(parser: ArgumentParser) -> None:
    arguments.add_game(parser)
    arguments.add_start(parser)
    meaning = "count the games of this file, and not those of the library"
    parser.add_argument("--file", type=Path, metavar="FILE", help=meaning)
    parser.add_argument(
        "--name", default="", metavar="NAME", help="only the games of this whole name"
    )
    arguments.add_side(parser, "only those in which that player had this side")
    arguments.add_encoding(parser)
    arguments.add_json(parser)


def run(options: Namespace) -> int:
    if options.side and not options.name:
        raise InputError(tr("--side needs a --name"))
    here = arguments.chosen_start(options).position
    side = SIDES.index(options.side) if options.side else None
    batch = Batch(options.file, options) if options.file else None
    found = _in_file(batch, here, options.name, side) if batch else _in_library(options, here, side)
    if batch and batch.status == BAD_INPUT:
        return BAD_INPUT
    if options.json:
        moves = [{"move": move, **results._asdict()} for move, results in found.moves.items()]
        print(json.dumps({"games": found.games, "moves": moves}))
    else:
        _print_table(found, here)
    return batch.status if batch else 0


def _in_file(batch: Batch, here: Position, name: str, side: int | None) -> "Found":
    from boardgames.practice.explorer import Explorer, IndexedGame, moves_by_position

    ids = PositionIds(here.game)
    wanted = ids(here.state)
    games = []
    for record, *_ in batch:
        if has_rules_of(record, here.game) and wanted in (moves := moves_by_position(ids, record)):
            played = {wanted: moves[wanted]}
            games.append(IndexedGame(batch.number, b"", record.names, record.result, played))
    with closing(Explorer()) as explorer:
        explorer.add(games)
        return explorer.find(here, name, side)


def _in_library(options: Namespace, here: Position, side: int | None) -> "Found":
    from boardgames.practice.explorer import DamagedIndexError, Explorer
    from boardgames.practice.indexing import catch_up, index_path

    def find() -> "Found":
        with progress_bar(100, "%") as show:
            catch_up(explorer, library, options.registry, lambda share: show(int(100 * share), ""))
        return explorer.find(here, options.name, side)

    with (
        closing(Library(tell=print_error)) as library,
        closing(Explorer(index_path(library))) as explorer,
    ):
        try:
            return find()
        except DamagedIndexError:
            return find()


def _print_table(found: "Found", here: Position) -> None:
    side = here.game.sides[here.turn].name
    say(
        printable(
            tr.plural(
                "{count:,} game; results for {side}",
                "{count:,} games; results for {side}",
                found.games,
                side=side,
            )
        )
    )
    if not found.moves:
        return
    rows = [HEADINGS, *((move, *map(number, results)) for move, results in found.moves.items())]
    move_width, *widths = (max(map(width_of, column)) for column in zip(*rows, strict=True))
    widths = [max(width, COUNT_WIDTH) for width in widths]
    for move, *counts in rows:
        say(joined(" ", [flush_left(move, move_width), *map(flush_right, counts, widths)]))
