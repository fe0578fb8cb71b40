"""The user's notes on a game, and its review, which the library stores apart from the game."""

import json
import sqlite3
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from boardgames.core.record import CHAPTER_NAME, Record
from boardgames.core.tree import Note
from boardgames.storage import saved, schema
from boardgames.storage.library import Library
from boardgames.storage.notes import review_of, with_marks, with_own_notes

_ENSURE_ROW = "INSERT OR IGNORE INTO studies (id) SELECT id FROM games WHERE id = ?"


class Notebook:
    """One game with its notes (`record`) and its review (`review`: JSON data, or None).

    A game with no `game_id` is added to the library when its notes are first saved.
    """

    def __init__(self, library: Library, game_id: int | None, record: Record | None = None) -> None:
        """Without a `record`, the game is loaded from the library."""
        self._library = library
        self.game_id = game_id
        query = "SELECT revision, notes, review FROM studies WHERE id = ?"
        rows = library.read(query, game_id) if game_id else []
        revision, notes, review = rows[0] if rows else (0, None, None)
        self._revision: int = revision
        self._played = record or library.record(game_id or 0)
        self.record = with_own_notes(self._played, notes)
        self.review = review_of(self._played, review)

    def exported(self) -> Record:
        """The game with its notes, and also the review's marks and better lines."""
        return with_marks(self.record, self.review)

    def save(self, record: Record) -> bool:
        """Save an edited record. Returns False if it had to be saved as a copy.

        That happens if another program changed the notes or deleted the game, or if the edit turned
        a game into an analysis board.
        """

        def store(db: sqlite3.Connection) -> tuple[int, int]:
            db.execute(_ENSURE_ROW, (target_id,))
            query = """UPDATE studies SET revision = revision + 1, notes = ?
                WHERE id = ? AND revision = ?"""
            notes = None if moves_changed else schema.as_json(record)
            if not (target_id and db.execute(query, (notes, target_id, self._revision)).rowcount):
                return schema.add(db, record, source="").id, 0
            if moves_changed:
                schema.rewrite(db, target_id, record)
            return target_id, self._revision + 1

        old_id = self.game_id
        moves_changed = record.moves != self._played.moves
        target_id = None if moves_changed and record.tags != self._played.tags else old_id
        self.record = record
        self.review = None if moves_changed else self.review
        self.game_id, self._revision = self._library.write(store)
        if moves_changed or self.game_id != old_id:
            self._played = record
        if self.review and self.game_id != old_id:
            self._store_review()
        return old_id in (None, self.game_id)

    def save_review(self, plain: Mapping[str, Any], marks: Mapping[int, Note]) -> None:
        marked = Record(self.record.game, moves=self.record.moves, notes=marks)
        self.review = {**plain, "marks": json.loads(saved.to_text(marked))}
        self._store_review()
        self._set("searched", None)  # The new review may hold more puzzles.

    def mark_searched(self) -> None:
        """Record that the moves so far have been searched for puzzles."""
        self._set("searched", len(self.record.moves))

    def _store_review(self) -> None:
        self._set("review", schema.storable(json.dumps(self.review)))

    def _set(self, column: str, value: object) -> None:
        def store(db: sqlite3.Connection) -> None:
            db.execute(_ENSURE_ROW, (self.game_id,))
            db.execute(f"UPDATE studies SET {column} = ? WHERE id = ?", (value, self.game_id))

        if self.game_id:
            self._library.write(store)


def delete_keeping_notes(library: Library, key: schema.Key) -> None:
    """Delete a game. If it has notes, keep a copy among the imported games."""
    if library.read("SELECT 1 FROM studies WHERE id = ? AND notes IS NOT NULL", key.id):
        annotated = Notebook(library, key.id).record
        if annotated.notes or annotated.comments:
            library.write(lambda db: schema.add(db, annotated, source=""))
    library.delete(key)


def rename_study(library: Library, game_id: int, title: str) -> None:
    tag = CHAPTER_NAME if CHAPTER_NAME in library.record(game_id).tags else "Event"
    add_tags(library, game_id, {tag: title})


def add_tags(library: Library, game_id: int, tags: Mapping[str, str]) -> None:
    record = library.record(game_id)
    tagged = replace(record, tags={**record.tags, **tags})
    library.write(lambda db: schema.rewrite(db, game_id, tagged))
