"""What one person's games and puzzles say about their progress in one game."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from boardgames.analysis.faults import Fault, faults_in
from boardgames.analysis.stored import from_plain
from boardgames.core.abilities import Openings
from boardgames.core.chance import has_chance
from boardgames.core.errors import InputError, PluginError
from boardgames.core.game import AnyGame
from boardgames.core.puzzle import Puzzle
from boardgames.core.record import WINNERS, Record, opening_of
from boardgames.practice.finding import puzzle_at
from boardgames.practice.own_games import OwnGame, games_of
from boardgames.storage.library import Library
from boardgames.storage.schema import MAX_TIMESTAMP, storable
from boardgames.storage.studies import Notebook

MAX_GAMES, MAX_REVIEWS = 500, 60
OPENING_PLIES = 2
"""Where openings have no names, they are told apart by so many moves."""


class Point(NamedTuple):
    time: float
    value: float


class OpeningResults(NamedTuple):
    opening: str
    side: int
    wins: int
    draws: int
    losses: int


class PersonalRecord:
    """It fills in as `read` is run, since replaying every review at once would stall the window."""

    def __init__(self, library: Library, game: AnyGame, name: str) -> None:
        self._library, self.game, self.name = library, game, name
        query = """SELECT time, rating FROM puzzle_tries WHERE name = ? AND game = ?
            AND rating BETWEEN -9999 AND 9999 AND time BETWEEN 0 AND ? ORDER BY time, id"""
        tries = library.read(query, storable(name), game.id, MAX_TIMESTAMP)
        self.puzzle_ratings = [Point(*row) for row in tries]
        self.accuracies: list[Point] = []
        self.mistakes: dict[Fault, list[Puzzle]] = defaultdict(list)
        self._results: dict[tuple[str, int], Counter[int | None]] = defaultdict(Counter)

    @property
    def openings(self) -> list[OpeningResults]:
        """The most played first."""
        rows = [
            OpeningResults(opening, side, winners[side], winners[None], winners[1 - side])
            for (opening, side), winners in self._results.items()
        ]
        return sorted(rows, key=lambda row: -sum(row[2:]))

    @property
    def faults(self) -> list[Fault]:
        """The commonest first."""
        return sorted(self.mistakes, key=lambda fault: -len(self.mistakes[fault]))

    def read(self) -> Iterator[None]:
        """Yield after each game."""
        for own in games_of(self._library, self.game, self.name, MAX_GAMES):
            with suppress(InputError, PluginError):  # The error is shown when the game is opened.
                if own.record.result in WINNERS and (opening := self._opening(own.record)):
                    self._results[opening, own.side][WINNERS[own.record.result]] += 1
                if own.is_reviewed and len(self.accuracies) < MAX_REVIEWS:
                    self._read_review(own)
            yield

    def _opening(self, record: Record) -> str:
        if isinstance(self.game, Openings):
            return opening_of(record, self.game).name.partition(":")[0]
        return (
            "" if record.start or has_chance(self.game) else ", ".join(record.moves[:OPENING_PLIES])
        )

    def _read_review(self, own: OwnGame) -> None:
        history = replace(own.record, notes={}).replay(self.game).history
        if not (review := from_plain(Notebook(self._library, own.id, own.record).review, history)):
            return
        if (accuracy := review.accuracy(own.side)) is not None:
            self.accuracies.insert(0, Point(own.time, accuracy))
        marks = review.marked()
        for ply, fault in faults_in(review, own.side).items():
            self.mistakes[fault].append(puzzle_at(history, ply, marks[ply].better[:1], marks[ply]))
