"""The puzzles that a person has missed, or that come from their own mistakes."""

import hashlib
import json
import sqlite3
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict

from boardgames.core.errors import InputError
from boardgames.core.phrase import tr
from boardgames.core.puzzle import Puzzle
from boardgames.core.template import Coded, to_json
from boardgames.practice.origins import stored_source
from boardgames.practice.schedule import Schedule
from boardgames.storage import schema
from boardgames.storage.documents import parse_json
from boardgames.storage.library import Library


class MissedPuzzles:
    def __init__(self, library: Library) -> None:
        self._library = library

    def add(self, puzzles: Sequence[Puzzle], now: float) -> None:
        """Add puzzles, due now. One that is already there keeps its schedule."""
        self._library.write(lambda db: _add(db, now, *puzzles))

    def due(self, game: str, now: float, limit: int) -> list[Puzzle]:
        """The puzzles that are due, the most overdue first."""
        query = """SELECT json FROM puzzles JOIN cards USING (digest)
            WHERE game = ? AND cards.due <= ? ORDER BY cards.due, puzzles.id LIMIT ?"""
        puzzles = []
        for (text,) in self._library.read(query, game, now, limit):
            with suppress(InputError):
                puzzles.append(from_text(text))
        return puzzles

    def counts(self, game: str, now: float) -> tuple[int, ...]:
        """How many puzzles are due, and how many come later."""
        query = """SELECT total(cards.due <= ?1), total(cards.due > ?1)
            FROM puzzles JOIN cards USING (digest) WHERE game = ?2"""
        rows = self._library.read(query, now, game)
        return tuple(map(int, rows[0])) if rows else (0, 0)

    def record(self, puzzle: Puzzle, clean: bool, now: float) -> float | None:
        """Record a try, adding the puzzle if it was missed. Returns seconds until due, or None."""
        query = "SELECT 1 FROM cards WHERE digest = ? AND due NOTNULL"
        if not clean:
            self.add([puzzle], now)
        elif not self._library.read(query, digest_of(puzzle)):
            return None
        return Schedule(self._library).record(digest_of(puzzle), clean, now)

    def retire(self, puzzle: Puzzle) -> None:
        query = "UPDATE cards SET due = NULL WHERE digest = ?"
        self._library.write(lambda db: db.execute(query, (digest_of(puzzle),)))

    def to_search(self, game: str) -> list[int]:
        """The ids of the latest finished or reviewed games not yet searched for puzzles."""
        query = """SELECT id FROM games LEFT JOIN studies USING (id)
            WHERE game = ? AND searched IS NOT plies AND plies > 1
            AND (review IS NOT NULL OR (NOT imported AND result != '*'))
            ORDER BY changed DESC LIMIT 20"""
        return [game_id for (game_id,) in self._library.read(query, game)]


def to_text(puzzle: Puzzle) -> str:
    plain = asdict(puzzle)
    if isinstance(puzzle.source, Coded):  # Under its own key, since older versions need the text.
        plain["coded_source"] = to_json(puzzle.source)
    return schema.storable(json.dumps(plain, ensure_ascii=False))


def from_text(text: object) -> Puzzle:
    plain = parse_json(str(text))
    with suppress(LookupError, TypeError, ValueError, OverflowError):
        moves, solution, themes = (
            tuple(map(str, plain[key])) for key in ("moves", "solution", "themes")
        )
        return Puzzle(
            game=str(plain["game"]),
            options=dict(plain["options"]),
            start=plain["start"] and str(plain["start"]),
            moves=moves,
            solution=solution,
            rating=plain["rating"] and int(plain["rating"]),
            themes=themes,
            source=stored_source(plain.get("coded_source") or str(plain["source"])),
            alternatives=tuple(map(str, plain.get("alternatives", ()))),
        )
    raise InputError(tr("a stored puzzle is damaged"))


def digest_of(puzzle: Puzzle) -> bytes:
    place = [puzzle.game, puzzle.options, puzzle.start, puzzle.moves]
    return hashlib.sha256(json.dumps(place, sort_keys=True).encode()).digest()[:16]


def _add(db: sqlite3.Connection, due: float, *puzzles: Puzzle) -> None:
    query = "INSERT OR IGNORE INTO puzzles VALUES (NULL, ?, ?, ?, ?, 0)"
    db.executemany(query, [(digest_of(each), each.game, to_text(each), due) for each in puzzles])
    db.execute(schema.ADD_MISSING_CARDS)
