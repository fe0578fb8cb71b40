"""`boardgames puzzles`."""

import json
import sys
from argparse import ArgumentParser, Namespace
from contextlib import closing
from functools import cache
from pathlib import Path

from boardgames.cli.arguments import add_encoding, add_json
from boardgames.cli.batch import Batch
from boardgames.core.errors import InputError
from boardgames.core.game import AnyGame
from boardgames.core.phrase import joined, tr, with_detail
from boardgames.core.puzzle import Puzzle, PuzzleFormat
from boardgames.core.record import Record
from boardgames.core.text import printable
from boardgames.jobs.worker import Worker
from boardgames.output import (
    BAD_INPUT,
    FAILED,
    alternatives,
    print_error,
    progress_bar,
    say,
    tell,
)
from boardgames.practice.files import load_puzzles
from boardgames.practice.jobs import from_game
from boardgames.practice.shipped import shipped_puzzles


def configure(parser: ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group(required=True).add_argument
    meaning = "a file of games, a library, or a file of puzzles"
    source("file", nargs="?", type=Path, metavar="FILE", help=meaning)
    source("--game", metavar="GAME", help="list the puzzles that come with this game")
    add_encoding(parser)
    add_json(parser)


def run(options: Namespace) -> int:
    if options.game is not None:
        return _list_shipped(options, options.registry.game(options.game))
    kind = options.registry.puzzle_format_of(options.file)
    return _list_file(options, kind) if kind else _search_games(options)


def _list_shipped(options: Namespace, game: AnyGame) -> int:
    if not (puzzles := shipped_puzzles(game)):
        tell(tr("{game} comes with no puzzles", game=game.title))
    for puzzle in puzzles:
        _print(options, puzzle, game)
    return 0


def _search_games(options: Namespace) -> int:
    batch = Batch(options.file, options)
    found = 0
    with closing(Worker()) as worker:
        for record in (loaded.record for loaded in batch if loaded.record.moves):
            moves = Record(record.game, record.options, record.start, moves=record.moves)
            task = worker.start(from_game, moves, None, (0, 1), missed_only=False)
            while task.running:
                task.poll(0.1)
            for puzzle in task.reports:
                _print(options, puzzle, options.registry.game(puzzle.game, puzzle.options))
            sys.stdout.flush()
            found += len(task.reports)
            if task.failure:
                batch.reject(task.failure)
    if batch.good and not found:
        tell(tr.plural("No puzzle in {count:,} game", "No puzzle in {count:,} games", batch.good))
    return batch.status


def _list_file(options: Namespace, kind: PuzzleFormat) -> int:
    good = bad = 0
    load = options.registry.game
    load_default = cache(load)
    with progress_bar(100, "%", hidden=sys.stdout.isatty()) as show:
        for line, item in load_puzzles(
            options.file, kind, lambda share: show(int(100 * share), ""), options.encoding
        ):
            try:
                if isinstance(item, InputError):
                    raise item
                game = load(item.game, item.options) if item.options else load_default(item.game)
                _print(options, item, game)
                good += 1
            except InputError as error:
                bad += 1
                place = tr("{path}, line {number}", path=options.file, number=line)
                print_error(with_detail(place, str(error)))
    if not bad:
        return 0
    return FAILED if good else BAD_INPUT


def _print(options: Namespace, puzzle: Puzzle, game: AnyGame) -> None:
    puzzle, position = puzzle.checked(game)
    facts = {key: getattr(puzzle, key) for key in ("alternatives", "options", "rating", "themes")}
    if options.json:
        plain = {"game": puzzle.game, "position": position, "solution": puzzle.solution}
        print(json.dumps(plain | {key: value for key, value in facts.items() if value}))
    else:
        about = " ".join(map(str, filter(None, [puzzle.rating, *puzzle.themes])))
        solution = alternatives([" ".join(puzzle.solution), *puzzle.alternatives])
        say(printable(joined("  ", [f"{puzzle.game}  {position}  ->", solution, about])))
