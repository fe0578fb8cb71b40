"""`boardgames review`."""

import json
from argparse import Namespace
from contextlib import closing
from typing import Any

from boardgames.analysis.review import KINDS, Review
from boardgames.cli.batch import Batch, add_file
from boardgames.cli.progress import progress_bar
from boardgames.core.match import Match
from boardgames.core.record import Record
from boardgames.core.text import printable
from boardgames.jobs.reviewing import start_review
from boardgames.jobs.worker import Worker
from boardgames.plugins import Command


def run(options: Namespace) -> int:
    batch = Batch(options.file, options)
    with closing(Worker()) as worker:
        for record, *_ in batch:
            match = record.replay(options.registry.game(record.game, record.options))
            review, task = start_review(options.registry, worker, match)
            with progress_bar(len(match.positions), "positions") as show:
                while task.running:
                    task.poll(0.1)
                    show(len(review.findings), "" if task.reports else "Getting ready…")
            if task.failure:
                batch.reject(task.failure)
            elif options.json:
                print(json.dumps(_as_json(record, match, review)), flush=True)
            else:
                print("\n".join(map(printable, _as_lines(record, match, review))), flush=True)
    return batch.status


def _as_json(record: Record, match: Match, review: Review) -> dict[str, Any]:
    moves = [
        {
            "ply": index + 1,
            "side": ply.side,
            "move": ply.text,
            "score": int(review.score(index + 1, ply.side)),
            "chance": round(review.chance(index + 1, ply.side), 3),
            "mark": mark and mark.kind,
            "better": mark and mark.better,
            "proven": review.is_proven(index),
        }
        for index, ply in enumerate(match.plies)
        for mark in [review.mark(index)]
    ]
    turning = review.turning_point()
    return {
        "game": record.game,
        "names": record.names,
        "result": record.result,
        "accuracy": [review.accuracy(side) for side in (0, 1)],
        "turning_point": None if turning is None else turning + 1,
        "moves": moves,
    }


def _as_lines(record: Record, match: Match, review: Review) -> list[str]:
    names = [name or side.name for name, side in zip(record.names, match.game.sides, strict=True)]
    lines = [f"{match.game.title}: {' - '.join(names)}  {record.result}"]
    for index, ply in enumerate(match.plies):
        mark = review.mark(index)
        move = f"{ply.number:>4}{('.  ', '...')[ply.side]} {ply.text}"
        move += KINDS[mark.kind].symbol if mark else ""
        score = str(review.score(index + 1, ply.side))
        lines.append(f"{move:20}{score:14}{mark or ''}".rstrip())
    for side, name in enumerate(names):
        if (accuracy := review.accuracy(side)) is not None:
            lines.append(f"{name}: accuracy {accuracy:.0f}%; {review.summary(side)}")
    return [*lines, *filter(None, [review.moral(names)]), ""]


COMMAND = Command("review", "find the mistakes in each game of a file", add_file, run)
