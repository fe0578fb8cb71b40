"""A repertoire in the library: the studies of one game that are tagged with a side."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple
from weakref import WeakKeyDictionary

from boardgames.analysis.study import Study, analysis_board
from boardgames.core.errors import InputError, PluginError
from boardgames.core.game import AnyGame
from boardgames.core.match import Match
from boardgames.core.phrase import tr
from boardgames.core.record import CHAPTER_NAME, SIDES, STUDY_TAG, Record, has_rules_of, is_study
from boardgames.plugins import Registry
from boardgames.practice.repertoire import Added, Departure, Repertoire, is_warning
from boardgames.storage.library import Library
from boardgames.storage.schema import Key, Kind
from boardgames.storage.studies import Notebook
from boardgames.wording import UNTITLED, numbered, spoken, title_of_study

TAG = "Repertoire"
TITLE_PLIES = 4
_CACHE: WeakKeyDictionary[Library, dict[str, tuple[object, "StoredRepertoire"]]] = (
    WeakKeyDictionary()
)


class Chapter(NamedTuple):
    """`positions` are those with a move to know. `fault` says what is wrong, if anything."""

    key: Key
    title: str
    positions: int
    fault: str = ""


class _Row(NamedTuple):
    """A chapter as the library lists it. One of its two revisions rises with each edit."""

    id: int
    revision: int
    revision_of_notes: int | None
    game: str
    options: str | None
    side: str


class StoredRepertoire(Repertoire):
    def __init__(self, game: AnyGame, side: int) -> None:
        super().__init__(game, side)
        self.chapters: list[Chapter] = []


def line_to_add(repertoire: Repertoire, departure: Departure, moves: Sequence[str]) -> Match:
    """Up to the move of a game that left the repertoire and, after a reply, one's own answer."""
    match = departure.place.posed(repertoire.game)
    for word in moves[departure.ply :]:
        is_own = match.turn == repertoire.side and not match.position.chances
        match.replay([word])
        if is_own:
            break
    return match


def add_line(
    library: Library, repertoire: Repertoire, departure: Departure, moves: Sequence[str]
) -> None:
    match = line_to_add(repertoire, departure, moves)
    notebook = Notebook(library, departure.place.chapter)
    study = Study(notebook.record, repertoire.game)
    study.play([ply.text for ply in match.plies], study.root)
    last = study.node
    if last.ply and last.ply.side == repertoire.side and is_warning(last.note):
        move = spoken(match.positions[-2], last.ply.text)
        message = tr("your repertoire marks {move} as a mistake; remove that mark to add it")
        raise InputError(message.format(move=move))
    notebook.save(study.record())


def title_for(game: AnyGame, side: int) -> str:
    return tr("Openings as {side}", side=game.sides[side].name)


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


def all_repertoires(library: Library, registry: Registry) -> list[StoredRepertoire]:
    """Those that have a chapter: one for each game, set of options and side."""
    rows = _rows(library)
    games: dict[str, AnyGame] = {}
    for game_id, options in dict.fromkeys((row.game, row.options) for row in rows):
        with suppress(PluginError, ValueError, TypeError):  # Its plugin has gone, or it is damaged.
            game = registry.game(game_id, json.loads(options or "{}"))
            games.setdefault(f"{game.id} {game.settings}", game)
    found = (_load(library, game, side, rows) for game in games.values() for side in (0, 1))
    return [each for each in found if each.chapters]


def load(library: Library, game: AnyGame, side: int) -> StoredRepertoire:
    return _load(library, game, side, _rows(library))


def _load(library: Library, game: AnyGame, side: int, rows: Sequence[_Row]) -> StoredRepertoire:
    """It is read again only if a chapter has changed."""
    own = [row for row in rows if (row.game, row.side) == (game.id, SIDES[side])]
    known = _CACHE.setdefault(library, {})
    key = f"{game.id} {game.settings} {side}"
    if key not in known or known[key][0] != own:
        known[key] = own, _read(library, game, side, own)
    return known[key][1]


def _rows(library: Library) -> list[_Row]:
    """It goes through the whole list of games, so a caller asks only once."""
    query = f"""SELECT id, games.revision, studies.revision, game, json_extract(json, '$.options'),
        json_extract(json, '$.tags.{TAG}') AS side FROM games JOIN records USING (id)
        LEFT JOIN studies USING (id)
        WHERE imported = {Kind.STUDY:d} AND json_valid(json) AND side NOTNULL ORDER BY id"""
    return [_Row(*row) for row in library.read(query)]


def _read(library: Library, game: AnyGame, side: int, rows: Sequence[_Row]) -> StoredRepertoire:
    repertoire = StoredRepertoire(game, side)
    for game_id, revision, *_ in rows:
        title, added = "", Added()
        try:
            record = Notebook(library, game_id).record
            if not has_rules_of(record, game):
                continue
            title = title_of_study(record)
            added = repertoire.add(record, game_id)
            title = _opening_moves(record, game) if title in ("", UNTITLED) else title
        except (InputError, PluginError) as error:
            added.fault = str(error)
        key, positions = Key(game_id, revision), len(added.questions)
        repertoire.chapters.append(Chapter(key, title or "?", positions, added.fault))
    return repertoire


def _opening_moves(record: Record, game: AnyGame) -> str:
    return " ".join(numbered(Match(game, record.start).root, record.moves[:TITLE_PLIES]))


def not_of(game: AnyGame) -> str:
    return tr("it is not {game} with the repertoire's options", game=game.title)
