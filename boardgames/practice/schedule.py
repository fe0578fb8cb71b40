"""Spaced repetition by FSRS. A missed puzzle, or a position of a repertoire, has one card."""

import sqlite3
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import TYPE_CHECKING, NamedTuple

from boardgames.storage.library import Library
from boardgames.storage.schema import MAX_TIMESTAMP

if TYPE_CHECKING:
    import fsrs

DAY = 86_400.0
AFTER_A_MISS = timedelta(minutes=10)


class Times(NamedTuple):
    """When a card is due, and when it was first tried."""

    due: float
    added: float


class Schedule:
    def __init__(self, library: Library) -> None:
        self._library = library

    def times(self) -> dict[bytes, Times]:
        query = "SELECT digest, due + 0.0, ifnull(added, 0) + 0.0 FROM cards WHERE due NOTNULL"
        return {digest: Times(*times) for digest, *times in self._library.read(query)}

    def record(self, digest: bytes, was_right: bool, now: float) -> float:
        """Returns the seconds until it is due again. After a day or more, it is due at 0:00."""
        import fsrs  # Here, since it is slow to import.

        steps = (AFTER_A_MISS,)
        scheduler = fsrs.Scheduler(
            learning_steps=steps, relearning_steps=steps, enable_fuzzing=False
        )
        rating = fsrs.Rating.Good if was_right else fsrs.Rating.Again

        def store(db: sqlite3.Connection) -> float:
            card, _ = scheduler.review_card(
                _card(db, digest), rating, datetime.fromtimestamp(now, UTC)
            )
            wait = round(card.due.timestamp() - now)
            due = min(start_of_day(now + wait) if wait >= DAY else now + wait, MAX_TIMESTAMP)
            db.execute("INSERT OR IGNORE INTO cards (digest, added) VALUES (?, ?)", (digest, now))
            query = """UPDATE cards SET due = ?, reviewed = ?, stability = ?, difficulty = ?,
                step = ? WHERE digest = ?"""
            db.execute(query, (due, now, card.stability, card.difficulty, card.step, digest))
            return wait

        return self._library.write(store)


def start_of_day(time: float) -> float:
    with suppress(OSError, OverflowError):  # Windows has no local time for the first day of 1970.
        day = datetime.fromtimestamp(time).replace(hour=0, minute=0, second=0, microsecond=0)
        return day.timestamp()
    return time


def _card(db: sqlite3.Connection, digest: bytes) -> "fsrs.Card":
    """A card that is missing, or damaged, starts afresh."""
    import fsrs

    query = """SELECT stability, difficulty, reviewed, step ISNULL FROM cards WHERE digest = ?
        AND stability BETWEEN 0.001 AND 1e6 AND difficulty BETWEEN 1 AND 10
        AND reviewed BETWEEN 0 AND ?"""
    for stability, difficulty, reviewed, is_learned in db.execute(query, (digest, MAX_TIMESTAMP)):
        state, step = (fsrs.State.Review, None) if is_learned else (fsrs.State.Relearning, 0)
        last = datetime.fromtimestamp(reviewed, UTC)
        return fsrs.Card(0, state, step, stability, difficulty, last_review=last)
    return fsrs.Card(0)
