"""`boardgames list`."""

import json
from argparse import Namespace
from collections.abc import Mapping
from typing import Any

from boardgames.cli.arguments import add_json
from boardgames.columns import flush_left
from boardgames.core.options import Configurable
from boardgames.core.phrase import changed, joined, tr, with_detail
from boardgames.core.text import printable
from boardgames.output import say, width_of
from boardgames.plugins import DISTRIBUTION, Registry

HEADINGS = {
    "games": tr("Games (id, title, package, options)"),
    "players": tr("Players (id, title, package, options)"),
}

configure = add_json


def run(options: Namespace) -> int:
    registry: Registry = options.registry
    human, *others = (
        {"id": spec, "title": title, "options": {}, "package": DISTRIBUTION}
        for spec, title in registry.people.items()
    )
    listing = {
        "games": _rows(registry, "games", registry.games),
        "players": [human, *_rows(registry, "players", registry.players), *others],
    }
    if options.json:
        skips = [{"plugin": each.plugin, "reason": each.reason} for each in registry.skipped]
        print(json.dumps(listing | {"skipped": skips}))
        return 0
    tables = {
        heading: [
            (row["id"], printable(row["title"]), row["package"], ", ".join(row["options"]))
            for row in rows
        ]
        for heading, rows in listing.items()
    }
    widths = [max(width_of(row[i]) for rows in tables.values() for row in rows) for i in range(4)]
    for heading, rows in tables.items():
        say(HEADINGS[heading])
        for row in rows:
            line = joined("  ", map(flush_left, row, widths))
            say(changed(str.rstrip, joined("", ["  ", printable(line)])))
    if registry.skipped:
        say(tr("Skipped plugins"))
    for skipped in registry.skipped:
        say(printable(with_detail(f"  {skipped.plugin}", skipped.reason)))
    return 0


def _rows(
    registry: Registry, kind: str, classes: Mapping[str, type[Configurable]]
) -> list[dict[str, Any]]:
    return [
        {
            "id": item.id,
            "title": item.title,
            "options": {name: option.default for name, option in item.options().items()},
            "package": registry.origin(kind, item.id),
        }
        for item in classes.values()
    ]
