"""What a game may offer beyond its rules. It takes up an ability by defining the methods."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, NamedTuple, Protocol, runtime_checkable

from boardgames.core.score import Score
from boardgames.core.view import Piece


@runtime_checkable
class PositionText(Protocol):
    """Positions can be written as one line of text."""

    def write_position(self, state: Any) -> str: ...

    def read_position(self, text: str) -> Any:
        """The state that `text` describes. Raises an `InputError` that names the fault."""


@runtime_checkable
class MoveOrdering(Protocol):
    """The search is faster when it tries good moves first."""

    def ordered_moves(self, state: Any) -> Sequence[Any]:
        """Every legal move, the most promising first."""


@runtime_checkable
class NoisyMoves(Protocol):
    """Some moves change the evaluation so much that the search follows them past its depth."""

    def noisy_moves(self, state: Any) -> Sequence[Any]:
        """Those moves, the most promising first. No chain of them may be endless."""


@runtime_checkable
class Preference(Protocol):
    """Between moves of equal value, some are more natural."""

    def preference(self, state: Any, move: Any) -> int:
        """Higher is preferred."""


@runtime_checkable
class NamedEvaluations(Protocol):
    """There are other evaluations than `evaluate`, chosen with `minimax:eval=NAME`."""

    def evaluations(self) -> Mapping[str, Callable[[Any], int]]: ...


@runtime_checkable
class HasKernel(Protocol):
    """The rules also exist as compiled functions, which `master` searches at native speed."""

    def kernel_module(self) -> str | None:
        """The name of a module with a function `kernel(game)`; None if these options have none."""


@runtime_checkable
class CanWin(Protocol):
    """Running out of time is only a draw against a side that could never win."""

    def can_win(self, state: Any, side: int) -> bool: ...


@runtime_checkable
class MoveNumbers(Protocol):
    """A position knows the number of its move, so a game may begin at another than 1."""

    def move_number(self, state: Any) -> int: ...


class Opening(NamedTuple):
    """`eco` is its code, if it has one."""

    name: str
    eco: str = ""


class Openings(ABC):
    """A game's first moves follow known lines. It takes this up by inheriting."""

    def name_of_opening(self, state: Any) -> Opening | None:
        """If this very position has one."""
        return None

    @abstractmethod
    def opening_choices(self, state: Any, sound: bool) -> Mapping[Any, float]:
        """The known moves, or the `sound` ones alone, each with how often a level plays it."""


class Slip(NamedTuple):
    """A move that a review has marked. The scores are the mover's: `best` before it, `got` after.

    `better` is a line from `state`, and `refutation` one that follows the move. If the heart of
    the matter is a forced win, it `misses` or `allows` one in so many moves.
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
    """A game words its own reasons for a review's marks. It takes this up by inheriting."""

    @abstractmethod
    def reason_for_slip(self, slip: Slip) -> str | None:
        """What the move does, such as "loses a knight"; None leaves it to the framework."""


class Editable(ABC):
    """Its positions can be set up piece by piece. It takes this up by inheriting."""

    @abstractmethod
    def write_position(self, state: Any) -> str: ...

    @abstractmethod
    def read_position(self, text: str) -> Any: ...

    @abstractmethod
    def editor_pieces(self) -> Sequence[Piece]:
        """Each piece that may be put on the board."""

    @abstractmethod
    def editor_state(self, pieces: Mapping[Any, Piece], turn: int, rights: Collection[str]) -> Any:
        """Raises an `InputError` that says why the position is illegal."""

    def editor_rights(self, pieces: Mapping[Any, Piece], turn: int) -> Mapping[str, str]:
        """What may be switched on with these pieces, such as castling: labels by id."""
        return {}

    def editor_rights_held(self, state: Any) -> Collection[str]:
        """The ids of those that a state has."""
        return ()


class DrawClaims(ABC):
    """Its states count toward draws that can be claimed, and a game may go on past them."""

    @abstractmethod
    def without_draw_claims(self, state: Any) -> Any:
        """The same position, with those counts begun afresh."""


class Diagrams(ABC):
    """Its files may show a position that cannot be played from, such as pawns alone."""

    @abstractmethod
    def read_diagram(self, text: str) -> tuple[Any, str]:
        """A state that only `turn` and `view` must take, and its text as the game writes it."""


class QuickReading(ABC):
    """Files of many games are read faster if `parse`, `notate` and `play` share their work."""

    @abstractmethod
    def read_and_play(self, state: Any, text: str) -> tuple[str, Any]:
        """The move's own notation, and the state after it. Raises a `MoveError` as `parse` does."""
