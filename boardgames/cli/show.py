"""`boardgames show`."""

import json
from argparse import Namespace

from boardgames.cli.arguments import add_file
from boardgames.cli.batch import Batch
from boardgames.core.phrase import joined, tr
from boardgames.core.text import printable
from boardgames.output import say
from boardgames.wording import shown_name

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
            names = joined(" - ", (shown_name(name) or "?" for name in record.names))
            # Scripts read "plies" after any number.
            plies = tr.plural("{count} plies", "{count} plies", len(record.moves))
            facts = (record.game, names, record.result, plies, " ".join(record.moves))
            say(printable(joined("  ", facts)))
    return batch.status
