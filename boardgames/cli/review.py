"""`boardgames review`."""

import json
from argparse import ArgumentParser, Namespace
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any

from boardgames.analysis.review import KINDS, Review
from boardgames.cli import arguments
from boardgames.cli.analyse import opening_as_json
from boardgames.cli.batch import Batch, add_file
from boardgames.cli.progress import progress_bar
from boardgames.core.errors import InputError
from boardgames.core.match import Match
from boardgames.core.record import Record
from boardgames.core.text import printable
from boardgames.core.tree import with_notes
from boardgames.core.wording import names_in, numbered
from boardgames.jobs.reviewing import Reviewing
from boardgames.jobs.worker import Worker
from boardgames.plugins import Command
from boardgames.storage.atomic import backup_for
from boardgames.storage.game_files import check_destination, format_to_save, save_games


def configure(parser: ArgumentParser) -> None:
    add_file(parser)
    arguments.add_judge(parser)
    meaning = "write the games here, with their marks and better lines"
    parser.add_argument("--out", type=Path, metavar="FILE", help=meaning)
    arguments.add_force(parser)


def run(options: Namespace) -> int:
    batch, marked = Batch(options.file, options), list[Record]()
    if options.out:
        check_destination(options.out)
    try:
        with closing(Worker()) as worker:
            for record, *_ in batch:
                match = record.replay(options.registry.game(record.game, record.options))
                try:
                    review = _reviewed(options, worker, record, match)
                except InputError as error:
                    batch.reject(str(error))
                    continue
                if options.json:
                    print(json.dumps(_as_json(record, match, review)), flush=True)
                else:
                    print("\n".join(map(printable, _as_lines(record, match, review))), flush=True)
                if options.out:
                    marked.append(replace(record, notes=with_notes(record.notes, review.notes())))
    except KeyboardInterrupt:
        _save(options, marked, is_whole=False)
        raise
    _save(options, marked, is_whole=not batch.status)
    return batch.status


def _reviewed(options: Namespace, worker: Worker, record: Record, match: Match) -> Review:
    if options.out:
        format_to_save(options.out, options.registry, record.game)
    if not match.plies:
        return Review(match.history, solves=False)
    spec, is_drawn = arguments.chosen_judge(options, match.game), record.result == "1/2-1/2"
    reviewing = Reviewing(options.registry, worker, match.history, is_drawn, spec)
    with progress_bar(100, "%") as show:
        while reviewing.task.running:
            reviewing.poll(0.1)
            show(round(100 * reviewing.share), "" if reviewing.task.reports else "Getting ready…")
    if reviewing.task.failure:
        raise InputError(reviewing.task.failure)
    return reviewing.review


def _save(options: Namespace, records: list[Record], is_whole: bool) -> None:
    out = options.out
    if records and not is_whole and out.exists() and out.samefile(options.file):
        raise InputError(f"{out} is left as it was, or some of its games would be lost")
    if records:
        kind = format_to_save(out, options.registry, records[0].game)
        save_games(out, records, kind, backup_for(arguments.chosen_backup(options)))


def _as_json(record: Record, match: Match, review: Review) -> dict[str, Any]:
    moves = [
        {
            "ply": index + 1,
            "side": ply.side,
            "move": ply.text,
            "score": int(review.score(index + 1, ply.side)),
            "chance": round(review.chance(index + 1, ply.side), 3),
            "mark": mark and mark.kind,
            "better": mark and mark.better[0],
            "proven": review.is_proven(index),
            "line": mark.better if mark else review.thought(index).line,
            "why": mark and f"It {mark.why}.",
            "refutation": mark and mark.refutation,
        }
        for index, ply in enumerate(match.plies)
        for mark in [review.mark(index)]
    ]
    turning = review.turning_point()
    return {
        "game": record.game,
        "names": record.names,
        "result": record.result,
        "opening": opening_as_json(match.history),
        "accuracy": [review.accuracy(side) for side in (0, 1)],
        "turning_point": None if turning is None else turning + 1,
        "moves": moves,
    }


def _as_lines(record: Record, match: Match, review: Review) -> list[str]:
    names = names_in(record, match.game)
    lines = [f"{match.game.title}: {' - '.join(names)}  {record.result}"]
    if opening := match.history.opening_at(len(match.plies)):
        lines.append(f"{opening.eco} {opening.name}".strip())
    nodes = match.node.path()
    for index, ply in enumerate(match.plies):
        mark = review.mark(index)
        move = f"{ply.number:>4}{('.  ', '...')[ply.side]} {ply.text}"
        move += KINDS[mark.kind].symbol if mark else ""
        score = str(review.score(index + 1, ply.side))
        lines.append(f"{move:20}{score:14}{review.remark(index)}".rstrip())
        if mark:
            for title, node, line in (
                ("After it:", nodes[index + 1], mark.refutation),
                ("Better:", nodes[index], mark.better),
            ):
                lines += [f"{'':10}{title:10}{'  '.join(numbered(node, line))}"] if line else []
    for side, name in enumerate(names):
        if (accuracy := review.accuracy(side)) is not None:
            lines.append(f"{name}: accuracy {accuracy:.0f}%; {review.summary(side)}")
    return [*lines, *filter(None, [review.moral(names)]), ""]


COMMAND = Command("review", "find the mistakes in each game of a file", configure, run)
