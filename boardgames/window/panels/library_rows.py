"""The rows of the Saved games screen: a game's captions."""

from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime

from boardgames.core.errors import InputError
from boardgames.core.game import AnyGame
from boardgames.core.phrase import (
    joined,
    tr,
    with_commas,
    with_detail,
    with_english,
)
from boardgames.storage.library import Entry
from boardgames.storage.schema import Kind
from boardgames.window.screen import Host
from boardgames.wording import event_details, spoken_date, title_of_study

SEPARATOR = "  ·  "


def captions(host: Host, entry: Entry) -> tuple[str, str]:
    """A game's title and details. An imported game shows its own event and date."""
    if entry.damaged:
        return entry.players, tr("This entry is damaged")
    title = ""
    length = tr.plural("{count:,} move", "{count:,} moves", (entry.plies + 1) // 2)
    facts = [title_of(host, entry.game), length]
    when = datetime.fromtimestamp(entry.changed)
    dated = [joined(", ", [spoken_date(f"{when:%Y.%m.%d}"), f"{when:%H:%M}"])]
    if entry.kind is not Kind.PLAYED:
        with suppress(InputError):  # The error is shown when the game is opened.
            record = host.library.record(entry.id)
            title = title_of_study(record)
            own = event_details(record.tags) if title else event_details(record.tags, "Event")
            dated = own or (dated if entry.kind is Kind.STUDY else [])
    return title or entry.players, joined(SEPARATOR, facts + dated)


def title_of(host: Host, game_id: str, options: Mapping[str, object] | None = None) -> str:
    """The game's title, followed by any options that differ from the defaults."""
    if not (kind := host.registry.games.get(game_id)):
        return game_id
    return with_commas([kind.title, *unusual_options(kind, options or {})])


def unusual_options(kind: type[AnyGame], options: Mapping[str, object]) -> list[str]:
    usual = {name: option.default for name, option in kind.options().items()}
    labels = {name: option.label for name, option in kind.options().items()}
    return [  # An option's name is an English word, so other languages use its label.
        with_english(f"{name} {value}", with_detail(labels.get(name, name), str(value)))
        for name, value in options.items()
        if usual.get(name) != value
    ]
