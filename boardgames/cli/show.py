"""`boardgames show`."""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path

from boardgames.cli.arguments import add_json
from boardgames.cli.batch import Batch
from boardgames.core.text import printable
from boardgames.plugins import Command


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a file of games")
    add_json(parser)


def run(options: Namespace) -> int:
    batch = Batch(options.file, options.registry)
    for record, match in batch:
        if options.json:
            summary = {
                "game": record.game,
                "names": record.names,
                "plies": len(match.plies),
                "moves": match.notation,
                "position": match.position_text,
                "result": record.result,
            }
            print(json.dumps(summary))
        else:
            names = " - ".join(name or "?" for name in record.names)
            facts = (record.game, names, record.result, f"{len(match.plies)} plies")
            print(printable(f"{'  '.join(facts)}  {' '.join(match.notation)}").rstrip())
    return batch.status


COMMAND = Command("show", "print one line for each game in a file", configure, run)
