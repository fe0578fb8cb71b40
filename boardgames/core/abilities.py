"""Optional features of a game.

A game gets a `Protocol` below just by defining its methods, and an `ABC` by inheriting from it.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from random import Random
from typing import Any, Literal, NamedTuple, Protocol, runtime_checkable

from boardgames.core.gesture import Gesture
from boardgames.core.score import Score
from boardgames.core.view import Piece


@runtime_checkable
class PositionText(Protocol):
    """Positions can be written as one line of text, as FEN does for chess."""

    def write_position(self, state: Any) -> str: ...

    def read_position(self, text: str) -> Any:
        """The state that `text` describes. Raises an `InputError` if the text is invalid."""


@runtime_checkable
class MoveOrdering(Protocol):
    """The search is faster when it tries good moves first."""

    def ordered_moves(self, state: Any) -> Sequence[Any]:
        """Every legal move, the most promising first."""


@runtime_checkable
class NoisyMoves(Protocol):
    """Quiescence search: captures and similar moves are searched past the depth limit."""

    def noisy_moves(self, state: Any) -> Sequence[Any]:
        """The moves that swing the evaluation, best first. Any sequence of them must end."""


@runtime_checkable
class Preference(Protocol):
    """A tie-break between moves that the search scores equally."""

    def preference(self, state: Any, move: Any) -> int:
        """The move with the highest number is played."""


@runtime_checkable
class NamedEvaluations(Protocol):
    """Alternatives to `evaluate`, which a user picks with `minimax:eval=NAME`."""

    def evaluations(self) -> Mapping[str, Callable[[Any], int]]: ...


@runtime_checkable
class HasKernel(Protocol):
    """The rules also exist as compiled functions, which `master` searches at native speed."""

    def kernel_module(self) -> str | None:
        """The name of a module with a function `kernel(game)`; None if these options have none."""


@runtime_checkable
class CanWin(Protocol):
    """A player who runs out of time draws, instead of losing, if the opponent could never win."""

    def can_win(self, state: Any, side: int) -> bool: ...


@runtime_checkable
class MoveNumbers(Protocol):
    """States hold their move number, so a game from a set-up position need not start at move 1."""

    def move_number(self, state: Any) -> int: ...


class Opening(NamedTuple):
    """An opening's name, and its ECO code if it has one."""

    name: str
    eco: str = ""


class Openings(ABC):
    """Base class for a game that has an opening book."""

    def name_of_opening(self, state: Any) -> Opening | None:
        """The opening that this exact position is named for, or None."""
        return None

    @abstractmethod
    def opening_choices(self, state: Any, sound: bool) -> Mapping[Any, float]:
        """The book moves (only good ones if `sound`), each weighted by how often to play it."""


class RandomStarts(ABC):
    """Base class for a game that begins from another position each time. It needs `PositionText`.

    A game between players begins there, unless it is given a position or moves. The rest, such as
    a bare `Match` or `perft`, begin from `start`.
    """

    @abstractmethod
    def random_start(self, rng: Random) -> str:
        """The text of a position to begin from."""


class BasicEndings(ABC):
    """Base class for a game with endings that any fair player knows, such as mating a bare king."""

    @abstractmethod
    def basic_ending_moves(self, state: Any) -> Collection[Any]:
        """In such an ending, the winner's moves that throw nothing away. Otherwise none."""


class Resigning(ABC):
    """Base class for a game in which it is good manners to resign once it is hopeless."""

    @abstractmethod
    def may_resign(self, state: Any) -> bool:
        """Whether a computer that is to move, and sees almost no chance, resigns to a person."""


class Slip(NamedTuple):
    """A move that a review marked as an inaccuracy, a mistake or a blunder.

    `move` was played in `state`. `better` is the line to play instead, and `refutation` the line
    that punishes the move. `best` and `got` are the mover's scores before and after it. If the move
    `misses` or `allows` a forced win, that field is the length of the win in moves.
    """

    state: Any
    move: Any
    better: Sequence[Any]
    refutation: Sequence[Any]
    best: Score
    got: Score
    misses: int = 0
    allows: int = 0


class Reasons(ABC):
    """Base class for a game that explains a review's mistakes in its own terms."""

    @abstractmethod
    def reason_for_slip(self, slip: Slip) -> str | None:
        """Why the move is bad, such as "loses a knight". Return None for the general wording."""


class Refusals(ABC):
    """Base class for a game that says in its own words why a click makes no move."""

    @abstractmethod
    def reason_for_refusal(self, state: Any, clicks: Sequence[Any]) -> str | None:
        """Such as "You must jump", or None for the general wording.

        `clicks` are the places clicked for this move so far. The last is the one that is refused.
        """


class RatedLevels(ABC):
    """Base class for a game in which people have ratings, so that the levels can show one."""

    @abstractmethod
    def estimated_rating(self, level: int) -> int | None:
        """The rating of a person who is about as strong as a level from 1 to 20."""


class Ending(NamedTuple):
    """A position to play out against Master. The side to move has the `goal`.

    It is given as a `position` in text, as `moves` from there or from the start, or both.
    """

    title: str
    goal: Literal["win", "draw"]
    idea: str
    position: str | None = None
    moves: str = ""


class PracticeEndings(ABC):
    """Base class for a game that comes with endings to practise."""

    @abstractmethod
    def practice_endings(self) -> Sequence[Ending]:
        """In the order in which to learn them."""


class MovesInParts(ABC):
    """Base class for a game in which a move has parts, as a turn in backgammon has.

    A person makes them one at a time, and may take them back until the move is confirmed. A
    half-made state is given only to these two methods, `turn`, `view` and `reason_for_refusal`.
    """

    @abstractmethod
    def parts(self, state: Any) -> Mapping[Gesture, Any]:
        """The gesture of each part that can come next, and the half-made state after it."""

    @abstractmethod
    def move_made(self, state: Any, half_made: Any) -> Any:
        """The legal move in `state` that the parts add up to. No part is left in `half_made`."""


class Editable(ABC):
    """Base class for a game whose positions can be set up in the board editor."""

    @abstractmethod
    def write_position(self, state: Any) -> str: ...

    @abstractmethod
    def read_position(self, text: str) -> Any: ...

    @abstractmethod
    def editor_pieces(self) -> Sequence[Piece]:
        """Each piece that may be put on the board."""

    @abstractmethod
    def editor_state(self, pieces: Mapping[Any, Piece], turn: int, rights: Collection[str]) -> Any:
        """The state with these pieces. Raises an `InputError` if the position is illegal."""

    def editor_rights(self, pieces: Mapping[Any, Piece], turn: int) -> Mapping[str, str]:
        """The rights, such as castling, that these pieces allow: a label for each right's id."""
        return {}

    def editor_rights_held(self, state: Any) -> Collection[str]:
        """The ids of the rights that apply in `state`."""
        return ()


class DrawClaims(ABC):
    """Base class for a game with claimable draws, such as repetition or the fifty-move rule."""

    @abstractmethod
    def without_draw_claims(self, state: Any) -> Any:
        """The same position, with the counters for those draws reset."""


class Diagrams(ABC):
    """Base class for a game whose files may show illegal positions, such as pawns with no kings."""

    @abstractmethod
    def read_diagram(self, text: str) -> tuple[Any, str]:
        """A state and its normalised text. Only `turn` and `view` are called with that state."""


class QuickReading(ABC):
    """Base class for a game that reads files faster by combining `parse`, `notate` and `play`."""

    @abstractmethod
    def read_and_play(self, state: Any, text: str) -> tuple[str, Any]:
        """The move's standard notation and the next state. Raises a `MoveError` like `parse`."""


class Figurines(ABC):
    """Base class for a game whose moves can be shown with small pieces in place of letters."""

    @abstractmethod
    def with_figurines(self, text: str) -> str:
        """Any text, with a symbol for each piece's letter in the moves that it names."""

    @abstractmethod
    def figurines(self) -> Mapping[str, str]:
        """For each symbol, SVG elements in `currentColor` on a square of 100 units."""
