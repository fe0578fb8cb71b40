"""A repertoire in the library: the studies of one game that are tagged with a side."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from boardgames.analysis.study import Study, analysis_board
from boardgames.core.errors import InputError, PluginError
from boardgames.core.game import AnyGame
from boardgames.core.match import Match
from boardgames.core.record import CHAPTER_NAME, STUDY_TAG, Record, has_rules_of, is_study
from boardgames.jobs.context import Context
from boardgames.jobs.transfer import Count, import_games
from boardgames.plugins import Registry
from boardgames.practice.repertoire import Departure, Repertoire, is_warning
from boardgames.storage.game_files import Loaded, load_games
from boardgames.storage.library import Library
from boardgames.storage.schema import Key, Kind
from boardgames.storage.studies import Notebook
from boardgames.wording import numbered, spoken, title_of_study

TAG = "Repertoire"
SIDES = "first", "second"
UNTITLED = "Analysis board"
TITLE_PLIES = 4
_CACHE: WeakKeyDictionary[Library, dict[str, tuple[object, "StoredRepertoire"]]] = (
    WeakKeyDictionary()
)


class Chapter(NamedTuple):
    """`positions` are those that no earlier chapter has. `fault` says why it cannot be used."""

    key: Key
    title: str
    positions: int
    fault: str = ""


class StoredRepertoire(Repertoire):
    def __init__(self, game: AnyGame, side: int) -> None:
        super().__init__(game, side)
        self.chapters: list[Chapter] = []


def add_line(
    library: Library, repertoire: Repertoire, departure: Departure, moves: Sequence[str]
) -> None:
    """Add the move of a game that left the repertoire and, after a reply, one's own answer."""
    match = departure.place.posed(repertoire.game)
    for word in moves[departure.ply :]:
        is_own = match.turn == repertoire.side and not match.position.chances
        match.replay([word])
        if is_own:
            break
    notebook = Notebook(library, departure.place.chapter)
    study = Study(notebook.record, repertoire.game)
    study.play([ply.text for ply in match.plies], study.root)
    last = study.node
    if last.ply and last.ply.side == repertoire.side and is_warning(last.note):
        move = spoken(match.positions[-2], last.ply.text)
        raise InputError(f"your repertoire marks {move} as a mistake; remove that mark to add it")
    notebook.save(study.record())


def side_of(record: Record) -> int | None:
    """The side of the repertoire that the record is a chapter of."""
    side = record.tags.get(TAG)
    return SIDES.index(side) if side in SIDES and is_study(record) else None


def as_chapter(record: Record, side: int) -> Record:
    """ChessBase users put a chapter's name where the players' names go."""
    tags = {**record.tags, **STUDY_TAG, TAG: SIDES[side]}
    if not title_of_study(record) and (names := [n for n in record.names if n.strip("? ")]):
        tags.setdefault(CHAPTER_NAME, " \N{EN DASH} ".join(names))
    return replace(record, tags=tags, result="*", reason="")


def new_chapter(start: Match, side: int) -> Record:
    return as_chapter(analysis_board(start), side)


def repertoires_in(library: Library, registry: Registry, game_id: str) -> list[StoredRepertoire]:
    """One for each side with the usual options, even if it is empty, and then any others."""
    games = [registry.game(game_id)]
    for options in dict.fromkeys(row[1] for row in _rows(library, game_id)):
        with suppress(InputError, PluginError, ValueError, TypeError):
            game = registry.game(game_id, json.loads(options))
            games += [game] if all(game.settings != each.settings for each in games) else []
    found = [load(library, game, side) for game in games for side in (0, 1)]
    return found[:2] + [each for each in found[2:] if each.chapters]


def load(library: Library, game: AnyGame, side: int) -> StoredRepertoire:
    """It is read again only if a chapter has changed."""
    revisions = [row[2:] for row in _rows(library, game.id) if row[0] == SIDES[side]]
    known = _CACHE.setdefault(library, {})
    key = f"{game.id} {game.settings} {side}"
    if key not in known or known[key][0] != revisions:
        known[key] = revisions, _read(library, game, side, revisions)
    return known[key][1]


def _rows(library: Library, game_id: str) -> list[Any]:
    query = f"""SELECT json_extract(json, '$.tags.{TAG}') AS side, json_extract(json, '$.options'),
        id, games.revision, studies.revision FROM games JOIN records USING (id)
        LEFT JOIN studies USING (id)
        WHERE imported = {Kind.STUDY:d} AND game = ? AND json_valid(json) AND side NOTNULL
        ORDER BY id"""
    return library.read(query, game_id)


def _read(
    library: Library, game: AnyGame, side: int, revisions: Sequence[tuple[int, int, int]]
) -> StoredRepertoire:
    repertoire = StoredRepertoire(game, side)
    for game_id, revision, _ in revisions:
        title, before, fault = "", len(repertoire.places), ""
        try:
            record = Notebook(library, game_id).record
            if not has_rules_of(record, game):
                continue
            title = title_of_study(record)
            repertoire.add(record, game_id)
            title = _opening_moves(record, game) if title in ("", UNTITLED) else title
        except (InputError, PluginError) as error:
            fault = str(error)
        added = len(repertoire.places) - before
        repertoire.chapters.append(Chapter(Key(game_id, revision), title or "?", added, fault))
    return repertoire


def _opening_moves(record: Record, game: AnyGame) -> str:
    return " ".join(numbered(Match(game, record.start).root, record.moves[:TITLE_PLIES]))


def import_chapters(
    context: Context[Count], path: Path, game_id: str, options: Mapping[str, Any], side: int
) -> None:
    """A worker's job."""
    game = context.registry.game(game_id, options)

    def chapters() -> Iterator[Loaded | InputError]:
        for number, item in enumerate(load_games(path, context.registry), 1):
            if isinstance(item, InputError):
                yield item
            elif has_rules_of(item.record, game):
                yield item._replace(record=as_chapter(item.record, side))
            else:
                yield InputError(f"{path}, game {number}: {not_of(game)}")

    import_games(context, path, chapters())


def not_of(game: AnyGame) -> str:
    return f"it is not {game.title} with the repertoire's options"
