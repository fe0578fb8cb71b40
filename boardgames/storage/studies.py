"""What the library keeps beside a game: a person's notes, and its review."""

import json
import sqlite3
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from boardgames.core.record import Record
from boardgames.core.tree import Note
from boardgames.storage import saved, schema
from boardgames.storage.library import Library
from boardgames.storage.notes import review_of, with_marks, with_own_notes

_BEGIN = "INSERT OR IGNORE INTO studies (id) SELECT id FROM games WHERE id = ?"


class Notebook:
    """One game's. `record` has its notes, and `review` is plain data, or None.

    A game with no `game_id` joins the library when it first has notes to keep.
    """

    def __init__(self, library: Library, game_id: int | None, record: Record | None = None) -> None:
        """Without a `record`, it is the library's."""
        self._library, self.game_id = library, game_id
        query = "SELECT revision, notes, review FROM studies WHERE id = ?"
        rows = library.read(query, game_id) if game_id else []
        revision, notes, review = rows[0] if rows else (0, None, None)
        self._revision: int = revision
        self._played = record or library.record(game_id or 0)
        self.record = with_own_notes(self._played, notes)
        self.review = review_of(self._played, review)

    def exported(self) -> Record:
        """With the review's marks and better lines too."""
        return with_marks(self.record, self.review)

    def keep(self, record: Record) -> bool:
        """Says False if it had to become a copy.

        So it must if another program has been at the game, or if it has become a board.
        """

        def store(db: sqlite3.Connection) -> tuple[int, int]:
            db.execute(_BEGIN, (own_id,))
            query = """UPDATE studies SET revision = revision + 1, notes = ?
                WHERE id = ? AND revision = ?"""
            notes = None if is_rewritten else schema.as_json(record)
            if not (own_id and db.execute(query, (notes, own_id, self._revision)).rowcount):
                return schema.add(db, record, source="").id, 0
            if is_rewritten:
                schema.rewrite(db, own_id, record)
            return own_id, self._revision + 1

        before, is_rewritten = self.game_id, record.moves != self._played.moves
        own_id = None if is_rewritten and record.tags != self._played.tags else before
        self.record, self.review = record, None if is_rewritten else self.review
        self.game_id, self._revision = self._library.write(store)
        if is_rewritten or self.game_id != before:
            self._played = record
        if self.review and self.game_id != before:
            self._store_review()
        return before in (None, self.game_id)

    def keep_review(self, plain: Mapping[str, Any], marks: Mapping[int, Note]) -> None:
        marked = Record(self.record.game, moves=self.record.moves, notes=marks)
        self.review = {**plain, "marks": json.loads(saved.to_text(marked))}
        self._store_review()
        self._set("searched", None)  # It may have found more.

    def note_searched(self) -> None:
        """For puzzles, as far as it has been played."""
        self._set("searched", len(self.record.moves))

    def _store_review(self) -> None:
        self._set("review", schema.storable(json.dumps(self.review)))

    def _set(self, column: str, value: object) -> None:
        def store(db: sqlite3.Connection) -> None:
            db.execute(_BEGIN, (self.game_id,))
            db.execute(f"UPDATE studies SET {column} = ? WHERE id = ?", (value, self.game_id))

        if self.game_id:
            self._library.write(store)


def delete_but_for_notes(library: Library, key: schema.Key) -> None:
    """A game that has notes stays as a copy, among the imported ones."""
    if library.read("SELECT 1 FROM studies WHERE id = ? AND notes IS NOT NULL", key.id):
        noted = Notebook(library, key.id).record
        if noted.notes or noted.comments:
            library.write(lambda db: schema.add(db, noted, source=""))
    library.delete(key)


def rename_study(library: Library, game_id: int, title: str) -> None:
    record = library.record(game_id)
    renamed = replace(record, tags={**record.tags, "Event": title})
    library.write(lambda db: schema.rewrite(db, game_id, renamed))
