"""Match me: the level for a person's next game, from their results against the levels so far."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from boardgames.ai.ladder import LEVELS
from boardgames.ai.levels import FIRST_LEVEL, NumberedLevel
from boardgames.core.errors import InputError
from boardgames.core.player import HUMAN
from boardgames.core.record import WINNERS, Record
from boardgames.plugins import split_spec
from boardgames.storage.library import Library

MATCH_ME = NumberedLevel.id
MATCHED = {"Level": "matched"}
"""The tag of a game whose level Match me chose."""
HELPED = {"Helped": "yes"}
"""The tag of a game against a level with a hint, a takeback, or a start that was set up."""

FIRST_STEPS = (3, 3, 2, 2, 2)
STREAK = 3


class Result(NamedTuple):
    level: int
    points: float
    helped: bool = False

    @property
    def way(self) -> int:
        """Which way it moves the level."""
        if self.points == 1:
            return 0 if self.helped else 1
        return 0 if self.points else -1


class Progress(NamedTuple):
    """`levels` has the one that suited the name before each of its results, and after the last."""

    name: str
    game: str
    results: Sequence[Result]
    levels: Sequence[int]


def level_in(spec: str) -> int | None:
    with suppress(InputError):
        player_id, options = split_spec(spec)
        if player_id == NumberedLevel.id:
            return NumberedLevel(**options).n
    return None


def levels_after(results: Iterable[Result]) -> Iterator[int]:
    """A win leads above the level that was beaten, and a loss below the one that won.

    The steps are long at first, and in a streak. A win against a far lower level, or a loss to a
    far higher one, says nothing new.
    """
    level, moved, streak = FIRST_LEVEL, 0, 0
    yield level
    for result in results:
        way = result.way
        run = streak + way if streak * way > 0 else way
        step = FIRST_STEPS[moved] if moved < len(FIRST_STEPS) else 1 + (abs(run) >= STREAK)
        beyond = min(max(result.level + way * step, LEVELS[0]), LEVELS[-1])
        if way * (beyond - level) > 0:
            level, moved, streak = beyond, moved + 1, run
        yield level


def progress_in(
    library: Library, game: str | None = None, name: str | None = None
) -> list[Progress]:
    """For each name and game, the one that was last played first."""
    found: dict[tuple[str, str], list[Result]] = {}
    for record in library.finished_against(f"{NumberedLevel.id}:n=", game, name):
        for side in (0, 1):
            if result := _result_of(record, side):
                key = record.names[side], record.game
                found[key] = [*found.pop(key, ()), result]
    return [
        Progress(*key, results, list(levels_after(results)))
        for key, results in reversed(found.items())
        if name in (None, key[0])
    ]


def level_for(library: Library, game: str, name: str) -> int:
    with suppress(InputError):  # Saving the game will tell what is wrong with the library.
        for progress in progress_in(library, game, name):
            return progress.levels[-1]
    return FIRST_LEVEL


def _result_of(record: Record, side: int) -> Result | None:
    level = level_in(record.players[1 - side])
    if record.players[side] != HUMAN or level is None or record.result not in WINNERS:
        return None
    winner = WINNERS[record.result]
    points = 0.5 if winner is None else float(winner == side)
    return Result(level, points, HELPED.items() <= record.tags.items())
