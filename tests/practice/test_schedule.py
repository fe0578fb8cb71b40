import shutil
import sqlite3
from contextlib import closing
from datetime import datetime

import pytest

from boardgames import Puzzle
from boardgames.practice.missed import MissedPuzzles, digest_of, to_text
from boardgames.practice.schedule import DAY, Schedule
from boardgames.storage.library import Library
from tests.support import SAMPLES

NOON = datetime(2026, 5, 4, 12).timestamp()
PUZZLE = Puzzle(game="connect4", moves=tuple("121212"), solution=("1",))


def waits_of(missed, puzzle, tries, now=NOON):
    waits = []
    for is_clean in tries:
        waits.append(missed.record(puzzle, is_clean, now))
        now += waits[-1]
    return waits


def test_a_missed_puzzle_returns_at_growing_intervals_and_sooner_after_a_lapse(library):
    missed = MissedPuzzles(library)
    assert (missed.record(PUZZLE, True, NOON), missed.counts("connect4", NOON)) == (None, (0, 0))
    miss, *good, lapse, after = waits_of(missed, PUZZLE, [False, *[True] * 5, False, True])
    assert miss == lapse == 600
    assert good[0] == DAY
    assert good == sorted(set(good))
    assert after < good[-1]


def test_what_is_due_on_a_day_is_due_from_its_start(library):
    missed = MissedPuzzles(library)
    waits_of(missed, PUZZLE, [False, True])
    assert [missed.due("connect4", NOON + h * 3600, 9) for h in (11, 13)] == [[], [PUZZLE]]


def test_a_retired_puzzle_stays_away_until_it_is_missed_again(library):
    missed = MissedPuzzles(library)
    missed.add([PUZZLE], NOON)
    missed.retire(PUZZLE)
    missed.add([PUZZLE], NOON)
    assert (missed.record(PUZZLE, True, NOON), missed.counts("connect4", NOON)) == (None, (0, 0))
    assert missed.record(PUZZLE, False, NOON) == 600


@pytest.mark.parametrize("is_read_only", [False, True])
def test_the_schedules_of_version_2_carry_over(tmp_path, is_read_only):
    shutil.copy(SAMPLES / "library-v2.sqlite", path := tmp_path / "library.sqlite")
    puzzles = [Puzzle(game="connect4", moves=(str(n + 1),), solution=("4",)) for n in range(5)]
    dues = [*(NOON + DAY * n for n in range(4)), None]
    with closing(sqlite3.connect(path)) as db, db:
        for streak, (each, due) in enumerate(zip(puzzles, dues, strict=True)):
            row = digest_of(each), each.game, to_text(each), due, streak
            db.execute("INSERT INTO puzzles VALUES (NULL, ?, ?, ?, ?, ?)", row)
    path.chmod(0o444 if is_read_only else 0o644)
    with closing(Library(path)) as library:
        missed = MissedPuzzles(library)
        for days in range(5):
            assert missed.due("connect4", NOON + DAY * days, 9) == puzzles[: min(days + 1, 4)]
        if not is_read_only:
            waits = [
                missed.record(p, True, due) for p, due in zip(puzzles[1:4], dues[1:], strict=False)
            ]
            assert all(wait > old * DAY for wait, old in zip(waits, (1, 3, 9), strict=True))
            assert waits == sorted(set(waits))


def test_a_damaged_card_starts_afresh(library):
    schedule = Schedule(library)
    first = schedule.record(b"a", True, NOON)
    library.write(lambda db: db.execute("UPDATE cards SET stability = 'x', due = 'y', added = 'z'"))
    assert schedule.times() == {b"a": (0, 0)}
    assert schedule.record(b"a", True, NOON + first) == first
