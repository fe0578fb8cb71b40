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
    query = f"""WITH recent AS (SELECT first, second FROM games WHERE imported = {Kind.IMPORTED:d}
        AND (?1 ISNULL OR game = ?1) ORDER BY id DESC LIMIT {RECENT_GAMES})
        SELECT name FROM (SELECT first AS name FROM recent UNION ALL SELECT second FROM recent)
        WHERE trim(name, '? ') != '' GROUP BY name ORDER BY count(*) DESC, name LIMIT {MAX_NAMES}"""
    imported = [str(name) for (name,) in library.read(query, game_id)]
    return list(dict.fromkeys(library.names() + imported))


def games_of(library: Library, game: AnyGame, name: str, limit: int) -> Iterator[OwnGame]:
    """The latest first."""
    query = f"""SELECT id, changed, review NOTNULL FROM games LEFT JOIN studies USING (id)
        WHERE game = ?1 AND ?2 IN (first, second) AND imported != {Kind.STUDY:d} AND plies > 0
        ORDER BY changed DESC, id DESC LIMIT ?3"""
    for game_id, changed, is_reviewed in library.read(query, game.id, name, limit):
        with suppress(InputError, ValueError):  # The list of games shows that it is damaged.
            record = library.record(game_id)
            if is_time(changed) and has_rules_of(record, game):
                yield OwnGame(game_id, changed, record, record.names.index(name), is_reviewed)
