"""`boardgames review`."""

import json
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from boardgames.api.reviewing import GameReview, review
from boardgames.cli import arguments
from boardgames.cli.batch import Batch
from boardgames.core.errors import InputError, PluginError
from boardgames.core.phrase import tr
from boardgames.core.record import Record
from boardgames.output import progress_bar, say
from boardgames.storage.atomic import backup_for
from boardgames.storage.game_files import check_destination, format_to_save, save_games


def configure(parser: ArgumentParser) -> None:
    arguments.add_file(parser)
    arguments.add_judge(parser)
    meaning = "write the games here, with their marks and better lines"
    parser.add_argument("--out", type=Path, metavar="FILE", help=meaning)
    arguments.add_force(parser)


def run(options: Namespace) -> int:
    batch = Batch(options.file, options)
    marked: list[Record] = []
    if options.out:
        check_destination(options.out)
    try:
        for record, *_ in batch:
            try:
                if options.out:
                    format_to_save(options.out, options.registry, record.game)
                reviewed = _review(record, options.player)
            except (InputError, PluginError) as error:
                batch.reject(str(error))
                continue
            if options.json:
                print(json.dumps(reviewed.as_dict()))
            else:
                say(str(reviewed))
            sys.stdout.flush()
            if options.out:
                marked.append(reviewed.record)
    except KeyboardInterrupt:
        _save(options, marked, is_complete=False)
        raise
    _save(options, marked, is_complete=not batch.status)
    return batch.status


def _review(record: Record, judge: str | None) -> GameReview:
    with progress_bar(100, "%") as show:
        return review(record, judge, on_progress=lambda share: show(round(100 * share), ""))


def _save(options: Namespace, records: list[Record], is_complete: bool) -> None:
    out = options.out
    if records and not is_complete and out.exists() and out.samefile(options.file):
        raise InputError(
            tr("{path} is left as it was, or some of its games would be lost", path=out)
        )
    if records:
        kind = format_to_save(out, options.registry, records[0].game)
        save_games(out, records, kind, backup_for(arguments.chosen_backup(options)))
