"""One person's games in the library, whether they were played here or imported."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from boardgames.core.errors import InputError
from boardgames.core.game import AnyGame
from boardgames.core.record import Record, has_rules_of
from boardgames.storage.library import Library
from boardgames.storage.schema import Kind, is_time

MAX_NAMES = 12
RECENT_GAMES = 2_000


class OwnGame(NamedTuple):
    id: int
    time: float
    record: Record
    side: int
    is_reviewed: bool


def usual_names(library: Library, game_id: str | None = None) -> list[str]:
    """The people who have played here, the latest first; then the commonest in imported games."""
    return list(dict.fromkeys([*library.names(), *_imported_names(library, game_id)]))


def own_names(library: Library, game_id: str) -> list[str]:
    """Those who have played here, and a name in twice as many imported games as any other."""
    counts = _imported_names(library, game_id)
    most, second, *_ = (*counts.values(), 0, 0)
    return library.names() + [*counts][: most >= 2 * second]


def _imported_names(library: Library, game_id: str | None) -> dict[str, int]:
    query = f"""WITH recent AS (SELECT first, second FROM games WHERE imported = {Kind.IMPORTED:d}
        AND (?1 ISNULL OR game = ?1) ORDER BY id DESC LIMIT {RECENT_GAMES})
        SELECT name, count(*)
        FROM (SELECT first AS name FROM recent UNION ALL SELECT second FROM recent)
        WHERE trim(name, '? ') != '' GROUP BY name ORDER BY count(*) DESC, name LIMIT {MAX_NAMES}"""
    return {str(name): count for name, count in library.read(query, game_id)}


def games_of(library: Library, game: AnyGame, name: str, limit: int) -> Iterator[OwnGame]:
    """The latest first. An imported game has the time in its tags, if that is after 1970."""
    query = f"""SELECT id, review NOTNULL, coalesce(nullif(max(0, 0 + strftime('%s',
            CASE WHEN imported AND json_valid(json) THEN
            replace(json_extract(json, '$.tags.Date'), '.', '-') || ' ' ||
            coalesce(json_extract(json, '$.tags.UTCTime'), '12:00') END)), 0), changed) AS time
        FROM games JOIN records USING (id) LEFT JOIN studies USING (id)
        WHERE game = ?1 AND ?2 IN (first, second) AND imported != {Kind.STUDY:d} AND plies > 0
        ORDER BY time DESC, id DESC LIMIT ?3"""
    for game_id, is_reviewed, time in library.read(query, game.id, name, limit):
        with suppress(InputError, ValueError):  # The list of games shows that it is damaged.
            record = library.record(game_id)
            if is_time(time) and has_rules_of(record, game):
                yield OwnGame(game_id, time, record, record.names.index(name), is_reviewed)
