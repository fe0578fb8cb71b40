"""Puzzles, and the file formats that hold them."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

from boardgames.core.errors import InputError
from boardgames.core.game import AnyGame
from boardgames.core.match import Match
from boardgames.core.phrase import tr


@dataclass(frozen=True, kw_only=True)
class Puzzle:
    """A position with one clearly best move, reached by playing `moves` from `start`.

    `solution` has both sides' moves, starting with the solver's. `alternatives` are other correct
    first moves. `source` tells the user where the puzzle is from.
    """

    game: str
    options: Mapping[str, Any] = field(default_factory=dict)
    start: str | None = None
    moves: tuple[str, ...] = ()
    solution: tuple[str, ...]
    rating: int | None = None
    themes: tuple[str, ...] = ()
    source: str = ""
    alternatives: tuple[str, ...] = ()

    def posed(self, game: AnyGame) -> Match:
        """A match at the puzzle's position, with the solver to move."""
        match = Match(game, self.start)
        match.replay(self.moves)
        return match

    def checked(self, game: AnyGame) -> tuple[Self, str]:
        """The puzzle with its notation normalised, and its position as text."""
        match = self.posed(game)
        if not self.solution:
            raise InputError(tr("it has no solution"))
        if match.position.chances:
            raise InputError(tr("its position is before a roll, so there is nothing to choose"))
        position = match.position_text
        start = len(match.plies)
        alternatives = tuple(match.position.notate(match.parse(word)) for word in self.alternatives)
        match.replay(self.solution)
        solution = tuple(match.notation[start:])
        return replace(self, solution=solution, alternatives=alternatives), position


@dataclass(frozen=True)
class PuzzleFormat:
    """A file format for puzzles. `id` is its file extension.

    `read` takes the file's lines and yields each puzzle, or an `InputError` in place of a bad one.
    It raises an `InputError` if the whole file is bad. It need not check the moves.
    """

    id: str
    read: Callable[[Iterator[str]], Iterator[Puzzle | InputError]]
