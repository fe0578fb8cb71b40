"""A position with one clearly best move, and a kind of file that holds such."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

from boardgames.core.errors import InputError
from boardgames.core.game import AnyGame
from boardgames.core.match import Match


@dataclass(frozen=True, kw_only=True)
class Puzzle:
    """`moves` lead to it from `start`. The `solution` has both sides' moves, the solver's first.

    `alternatives` are other first moves that solve it. `source` tells a person where it is from.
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
        """A match in which the solver is to move."""
        match = Match(game, self.start)
        match.replay(self.moves)
        return match

    def checked(self, game: AnyGame) -> tuple[Self, str]:
        """With its solution in the game's own notation; and its position as text."""
        match = self.posed(game)
        if not self.solution:
            raise InputError("it has no solution")
        position, start = match.position_text, len(match.plies)
        alternatives = tuple(match.position.notate(match.parse(word)) for word in self.alternatives)
        match.replay(self.solution)
        solution = tuple(match.notation[start:])
        return replace(self, solution=solution, alternatives=alternatives), position


@dataclass(frozen=True)
class PuzzleFormat:
    """`id` is the extension. `read` is given the file's lines, and need not check the moves.

    It yields each puzzle or, in its place, an `InputError`; and raises one for a bad file.
    """

    id: str
    read: Callable[[Iterator[str]], Iterator[Puzzle | InputError]]
