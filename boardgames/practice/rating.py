"""A person's puzzle rating in one game. Each first try of a rated puzzle is a game of Glicko."""

import math
import random
import sqlite3
from collections.abc import Sequence
from typing import NamedTuple

from boardgames.core.puzzle import Puzzle
from boardgames.practice.missed import digest_of
from boardgames.storage.library import Library
from boardgames.storage.schema import storable

MIN_DEVIATION = 80
"""So that a try always moves the rating by about 20."""
EASIER_BY, SPREAD = 100, 75
"""The next puzzle is about this much below the rating, so that most tries succeed."""
_Q = math.log(10) / 400


class Rating(NamedTuple):
    value: float = 1_000
    deviation: float = 150

    def after(self, puzzle_rating: int, solved: bool) -> "Rating":
        expected = 1 / (1 + math.exp(_Q * (puzzle_rating - self.value)))
        variance = 1 / (1 / self.deviation**2 + _Q**2 * expected * (1 - expected))
        value = self.value + _Q * variance * (solved - expected)
        return Rating(value, max(math.sqrt(variance), MIN_DEVIATION))


class PuzzleRating:
    def __init__(self, library: Library, name: str, game_id: str) -> None:
        self._library = library
        self._owner = storable(name), game_id
        query = """SELECT digest, rating, deviation FROM puzzle_tries WHERE name = ? AND game = ?
            AND rating BETWEEN -9999 AND 9999 AND deviation BETWEEN 1 AND 999 ORDER BY time, id"""
        tries = library.read(query, *self._owner)
        self._tried = {digest for digest, _, _ in tries}
        self.now = Rating(*tries[-1][1:]) if tries else Rating()

    def record(self, puzzle: Puzzle, solved: bool, time: float) -> int | None:
        """Returns the change, or None if the puzzle has no rating or has been tried before."""
        if puzzle.rating is None or (digest := digest_of(puzzle)) in self._tried:
            return None
        before, after = self.now, self.now.after(puzzle.rating, solved)

        def store(db: sqlite3.Connection) -> None:
            query = "INSERT OR REPLACE INTO puzzle_tries VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)"
            db.execute(query, (*self._owner, digest, time, solved, *after))

        self._library.write(store)
        self._tried.add(digest)
        self.now = after
        return round(after.value) - round(before.value)

    def choose(self, puzzles: Sequence[Puzzle]) -> Puzzle | None:
        """One that suits the rating, and that has not been tried."""
        target = random.gauss(self.now.value - EASIER_BY, SPREAD)
        nearest_first = sorted(puzzles, key=lambda puzzle: abs((puzzle.rating or 0) - target))
        return next((each for each in nearest_first if digest_of(each) not in self._tried), None)
