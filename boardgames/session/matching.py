"""Match me: the level for a person's next game, from their results against the levels so far."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from boardgames.ai.ladder import LEVELS
from boardgames.ai.players.levels import FIRST_LEVEL, NumberedLevel
from boardgames.core.errors import InputError
from boardgames.core.game import AnyGame
from boardgames.core.player import GUEST, HUMAN
from boardgames.core.record import WINNERS
from boardgames.plugins import split_spec
from boardgames.storage.library import Finished, Library
from boardgames.storage.schema import Kind

MATCH_ME = NumberedLevel.id
MATCHED = {"Level": "matched"}
"""The tag of a game whose level Match me chose."""
HELPED = {"Helped": "yes"}
"""The tag of a game against a level in which the person had help, such as a hint."""

FIRST_STEPS = (3, 3, 2, 2, 2)
"""How far the level moves in its first few changes. Later it moves by 1, or 2 in a streak."""
LONG_STREAK = 3


class Result(NamedTuple):
    level: int
    points: float
    helped: bool = False
    matched: bool = False

    @property
    def direction(self) -> int:
        """1 if it raises the level, -1 if it lowers it, else 0."""
        if self.points == 1:
            return 0 if self.helped else 1
        return 0 if self.points else -1


class Progress(NamedTuple):
    """One person's results in one game. `levels` is their level before each, and at the end."""

    name: str
    game: str
    options: Mapping[str, Any]
    results: Sequence[Result]
    levels: Sequence[int]
    times: Sequence[float]
    """When each game ended."""


@lru_cache(maxsize=256)
def level_in(spec: str) -> int | None:
    """The level number in a player spec, or None if it is not a numbered level."""
    with suppress(InputError):
        player_id, options = split_spec(spec)
        if player_id == NumberedLevel.id:
            return NumberedLevel(**options).n
    return None


def with_help(tags: Mapping[str, str], specs: Sequence[str]) -> Mapping[str, str]:
    """The tags with `HELPED` added, if the game is between a person and a numbered level."""
    return {**tags, **HELPED} if {HUMAN, GUEST} & set(specs) and any(map(level_in, specs)) else tags


def note_help(library: Library, game_id: int) -> None:
    """Tag an unfinished game in the library as helped, because it is being analysed."""
    entry = library.entry(game_id)
    if entry and entry.result == "*" and entry.kind is Kind.PLAYED:
        record = library.record(game_id)
        if (tags := with_help(record.tags, record.players)) != record.tags:
            library.save(replace(record, tags=tags), entry.key)


def levels_after(results: Iterable[Result]) -> Iterator[int]:
    """Yield the starting level, and then the level after each result.

    A win leads above the level that was beaten, and a loss below the one that won. A win against a
    far lower level, or a loss to a far higher one, changes nothing. The first game of Match me
    sets the level, since the person may have said where to begin.
    """
    level = FIRST_LEVEL
    changes = streak = 0
    has_begun = False
    yield level
    for result in results:
        if result.matched and not has_begun:
            level, has_begun = result.level, True
        direction = result.direction
        new_streak = streak + direction if streak * direction > 0 else direction
        later_step = 2 if abs(new_streak) >= LONG_STREAK else 1
        step = FIRST_STEPS[changes] if changes < len(FIRST_STEPS) else later_step
        target = min(max(result.level + direction * step, LEVELS[0]), LEVELS[-1])
        if direction * (target - level) > 0:
            level, changes, streak = target, changes + 1, new_streak
        yield level


def progress_in(games: Iterable[Finished]) -> list[Progress]:
    """The progress of each name in each game and set of options, most recently played first."""
    found: dict[str, tuple[str, Finished, list[Result], list[float]]] = {}
    for each in games:
        for side, name in enumerate(each.names):
            if result := _result_of(each, side):
                key = repr((name, each.game, sorted(each.options.items())))
                found[key] = found.pop(key, (name, each, [], []))  # Move it to the end.
                found[key][2].append(result)
                found[key][3].append(each.time)
    return [
        Progress(name, each.game, each.options, results, list(levels_after(results)), times)
        for name, each, results, times in reversed(found.values())
    ]


def level_for(library: Library, game: AnyGame, name: str, first_level: int | None = None) -> int:
    """A person's level. Until they have finished a game of Match me, it is any `first_level`."""
    results = results_of(library, game, name)
    *_, level = levels_after(results)
    return level if any(each.matched for each in results) else first_level or level


def results_of(library: Library, game: AnyGame, name: str) -> Sequence[Result]:
    with suppress(InputError):  # Autosave will report what is wrong with the library.
        for progress in progress_in(library.finished(game.id, name)):
            if (progress.name, progress.options) == (name, game.settings):
                return progress.results
    return ()


def _result_of(game: Finished, side: int) -> Result | None:
    level = level_in(game.players[1 - side])
    if game.players[side] not in (HUMAN, GUEST) or level is None:
        return None
    winner = WINNERS[game.result]
    return Result(
        level, 0.5 if winner is None else float(winner == side), game.helped, game.matched
    )
