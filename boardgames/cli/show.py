"""`boardgames show`."""

import json
from argparse import Namespace

from boardgames.cli.arguments import add_file
from boardgames.cli.batch import Batch
from boardgames.core.text import printable

configure = add_file


def run(options: Namespace) -> int:
    batch = Batch(options.file, options)
    for record, position, *_ in batch:
        if options.json:
            summary = {
                "game": record.game,
                "names": record.names,
                "plies": len(record.moves),
                "moves": record.moves,
                "position": position,
                "result": record.result,
            }
            print(json.dumps(summary))
        else:
            names = " - ".join(name or "?" for name in record.names)
            facts = (record.game, names, record.result, f"{len(record.moves)} plies")
            print(printable(f"{'  '.join(facts)}  {' '.join(record.moves)}").rstrip())
    return batch.status
