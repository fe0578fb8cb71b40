"""Adding the games of a file to a repertoire, as chapters."""

from collections.abc import Iterator, Mapping
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from boardgames.core.errors import InputError
from boardgames.core.phrase import tr, with_detail
from boardgames.core.record import CHAPTER_NAME, Record, has_rules_of
from boardgames.jobs.context import Context
from boardgames.jobs.transfer import Count, import_games
from boardgames.practice.chapters import TAG, as_chapter, load, not_of
from boardgames.storage.game_files import Loaded, load_games
from boardgames.storage.library import Library
from boardgames.storage.schema import digest
from boardgames.storage.studies import add_tags


def import_chapters(
    context: Context[Count], path: Path, game_id: str, options: Mapping[str, Any], side: int
) -> int:
    """A worker's job. Returns how many chapters it replaced with new versions.

    An old version stays in the library, as an ordinary study.
    """
    game = context.registry.game(game_id, options)
    names, versions = set[object](), set[bytes]()

    def chapters() -> Iterator[Loaded | InputError]:
        for number, item in enumerate(load_games(path, context.registry), 1):
            if isinstance(item, InputError):
                yield item
            elif has_rules_of(item.record, game):
                names.add(_full_name(chapter := as_chapter(item.record, side)))
                versions.add(digest(chapter))
                yield item._replace(record=chapter)
            else:
                place = tr("{path}, game {number}", path=path, number=number)
                yield InputError(with_detail(place, not_of(game)))

    import_games(context, path, chapters())
    replaced = 0
    with closing(Library()) as library:
        for key, *_ in load(library, game, side).chapters:
            with suppress(InputError):  # The list of chapters shows that it is damaged.
                name = _full_name(record := library.record(key.id))
                if name and name in names and digest(record) not in versions:
                    add_tags(library, key.id, {TAG: "replaced"})
                    replaced += 1
    return replaced


def _full_name(record: Record) -> tuple[str | None, str] | None:
    name = record.tags.get(CHAPTER_NAME)
    return (record.tags.get("Event"), name) if name else None
