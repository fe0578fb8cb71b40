"""Keeping the explorer's index in step with the library."""

import json
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from functools import cache, partial
from pathlib import Path

from boardgames.core.errors import InputError, PluginError, blame
from boardgames.core.identity import PositionIds
from boardgames.core.record import CHAPTER_NAME, Record
from boardgames.jobs.context import Context
from boardgames.plugins import Registry
from boardgames.practice.explorer import (
    DamagedIndexError,
    Explorer,
    IndexedGame,
    moves_by_position,
)
from boardgames.processes import lower_priority
from boardgames.storage.library import Library
from boardgames.storage.schema import Kind, read_record

GAMES_AT_A_TIME = 1_000
SAMPLE_PLIES = 4


def index_path(library: Library) -> Path:
    return library.path.with_name("explorer.sqlite")


def index_library(context: Context[float]) -> None:
    """A worker's job. It reports the share that is done."""
    lower_priority()
    with closing(Library()) as library, closing(Explorer(index_path(library))) as explorer:
        try:
            catch_up(explorer, library, context.registry, context.report)
        except DamagedIndexError:
            catch_up(explorer, library, context.registry, context.report)


def catch_up(
    explorer: Explorer, library: Library, registry: Registry, report: Callable[[float], object]
) -> None:
    """Index the games that are new or have changed. Studies are not games, and are left out."""

    @cache
    def sample_of(game_id: str) -> bytes:
        return _sample(registry, game_id)

    query = "SELECT id, CAST(digest AS BLOB), game FROM games WHERE imported IS NOT ? ORDER BY id"
    games = library.read(query, Kind.STUDY)
    wanted = {game_id: (digest or b"") + sample_of(game) for game_id, digest, game in games}
    present = explorer.stamps()
    if outdated := [each for each, stamp in present.items() if wanted.get(each) != stamp]:
        explorer.remove(outdated)
        present = explorer.stamps()
    missing = [each for each in wanted if each not in present]
    known_ids: dict[str, PositionIds] = {}

    def indexed(game_ids: list[int]) -> Iterator[IndexedGame]:
        query = """SELECT id, CAST(json AS BLOB) FROM records
            WHERE id IN (SELECT value FROM json_each(?))"""
        stored = dict(library.read(query, json.dumps(game_ids)))
        for game_id in game_ids:
            record, moves = Record(""), {}
            with suppress(InputError, PluginError):  # It is damaged, or its plugin has gone.
                record = read_record(stored.get(game_id))
                if (rules := f"{record.game} {record.options}") not in known_ids:
                    known_ids[rules] = PositionIds(registry.game(record.game, record.options))
                if CHAPTER_NAME not in record.tags:
                    moves = moves_by_position(known_ids[rules], record)
            yield IndexedGame(game_id, wanted[game_id], record.names, record.result, moves)

    for start in range(0, len(missing), GAMES_AT_A_TIME):
        report(start / len(missing))
        explorer.add(list(indexed(missing[start : start + GAMES_AT_A_TIME])))


def _sample(registry: Registry, game_id: str) -> bytes:
    """The id of an early position. If a new version of a plugin changes its ids, this shows it."""
    with suppress(InputError, PluginError), blame(str(game_id)):
        game = registry.game(game_id)
        state = game.start()
        for _ in range(SAMPLE_PLIES):
            if moves := game.moves(state):
                state = game.play(state, min(moves, key=partial(game.notate, state)))
        return PositionIds(game)(state)
    return b""
