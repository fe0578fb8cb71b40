"""Spaced repetition: the library's puzzles, each with the time at which it is next due."""

import hashlib
import json
import sqlite3
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict

from boardgames.core.errors import InputError
from boardgames.core.puzzle import Puzzle
from boardgames.storage import schema
from boardgames.storage.documents import parse_json
from boardgames.storage.library import Library

DAY = 86_400.0
INTERVALS = (600.0, DAY, 3 * DAY, 9 * DAY)
"""Seconds until a puzzle is due, by its streak of clean solves. After the last, it is learned."""


class PuzzleSchedule:
    def __init__(self, library: Library) -> None:
        self._library = library

    def add(self, puzzles: Sequence[Puzzle], now: float) -> None:
        """Add puzzles, due now. One that is already there keeps its schedule."""
        self._library.write(lambda db: _add(db, now, *puzzles))

    def due(self, game: str, now: float, limit: int) -> list[Puzzle]:
        """The puzzles that are due, the most overdue first."""
        query = "SELECT json FROM puzzles WHERE game = ? AND due <= ? ORDER BY due, id LIMIT ?"
        puzzles = []
        for (text,) in self._library.read(query, game, now, limit):
            with suppress(InputError):
                puzzles.append(from_text(text))
        return puzzles

    def counts(self, game: str, now: float) -> tuple[int, ...]:
        """How many puzzles are due, waiting and learned."""
        query = """SELECT total(due <= ?1), total(due > ?1), total(due IS NULL) FROM puzzles
            WHERE game = ?2"""
        rows = self._library.read(query, now, game)
        return tuple(map(int, rows[0])) if rows else (0, 0, 0)

    def record(self, puzzle: Puzzle, clean: bool, now: float) -> float | None:
        """Record a try, adding the puzzle if it was missed. Returns seconds until due, or None."""

        def store(db: sqlite3.Connection) -> float | None:
            if not clean:
                _add(db, now, puzzle)
            query = "SELECT id, CAST(streak AS INTEGER) FROM puzzles WHERE digest = ?"
            for puzzle_id, old_streak in db.execute(query, (digest_of(puzzle),)).fetchall():
                streak = max(old_streak, 0) + 1 if clean else 0
                wait = INTERVALS[streak] if streak < len(INTERVALS) else None
                query = "UPDATE puzzles SET streak = ?, due = ? WHERE id = ?"
                db.execute(query, (streak, wait and now + wait, puzzle_id))
                return wait
            return None

        return self._library.write(store)

    def retire(self, puzzle: Puzzle) -> None:
        query = "UPDATE puzzles SET due = NULL WHERE digest = ?"
        self._library.write(lambda db: db.execute(query, (digest_of(puzzle),)))

    def to_search(self, game: str) -> list[int]:
        """The ids of the latest finished or reviewed games not yet searched for puzzles."""
        query = """SELECT id FROM games LEFT JOIN studies USING (id)
            WHERE game = ? AND searched IS NOT plies AND plies > 1
            AND (review IS NOT NULL OR (NOT imported AND result != '*'))
            ORDER BY changed DESC LIMIT 20"""
        return [game_id for (game_id,) in self._library.read(query, game)]


def to_text(puzzle: Puzzle) -> str:
    return schema.storable(json.dumps(asdict(puzzle), ensure_ascii=False))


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
            source=str(plain["source"]),
            alternatives=tuple(map(str, plain.get("alternatives", ()))),
        )
    raise InputError("a stored puzzle is damaged")


def digest_of(puzzle: Puzzle) -> bytes:
    place = [puzzle.game, puzzle.options, puzzle.start, puzzle.moves]
    return hashlib.sha256(json.dumps(place, sort_keys=True).encode()).digest()[:16]


def _add(db: sqlite3.Connection, due: float, *puzzles: Puzzle) -> None:
    query = "INSERT OR IGNORE INTO puzzles VALUES (NULL, ?, ?, ?, ?, 0)"
    db.executemany(query, [(digest_of(each), each.game, to_text(each), due) for each in puzzles])
