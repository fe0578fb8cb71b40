"""The words by which a game is found in the library."""

import unicodedata
from contextlib import suppress

from boardgames import plugins
from boardgames.core.abilities import Openings
from boardgames.core.errors import InputError, PluginError
from boardgames.core.record import Record, opening_of


def words_of(record: Record, source: str = "") -> str:
    """A game's search words: names, tags, opening, and the `source` file that it came from."""
    tags = (record.tags.get(name, "")[:80] for name in ("Event", "Site", "Date", "Opening"))
    facts = (*record.names, record.game, record.result, *tags, source)
    return f"{folded(' '.join(facts))} {opening_words(record)}"


def opening_words(record: Record) -> str:
    registry = plugins.shared()
    if not issubclass(registry.games.get(record.game, object), Openings):
        return ""
    with suppress(InputError, PluginError):  # Its options or its moves may be wrong.
        game = registry.game(record.game, record.options)
        return folded(" ".join(opening_of(record, game)))
    return ""


def folded(text: str) -> str:
    """The text without case or accents."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(
        c for c in letters if unicodedata.category(c) != "Cs" and not unicodedata.combining(c)
    )
