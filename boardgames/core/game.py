"""The rules of a game, as the framework sees them."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NewType, TypeVar

from boardgames.core.colors import check_color
from boardgames.core.encoding import Encoding
from boardgames.core.errors import IllegalMoveError, UsageError
from boardgames.core.gesture import Gesture
from boardgames.core.layout import CellId, as_cells
from boardgames.core.options import Configurable
from boardgames.core.phrase import as_phrase
from boardgames.core.score import ESTIMATE_SCALE
from boardgames.core.text import quoted
from boardgames.core.view import Piece, View

Move = Hashable
"""A move is any hashable value of the game's own."""

Notation = NewType("Notation", str)
"""A move as its game writes it. This is what crosses to a shell, a worker or a file."""

S = TypeVar("S")
M = TypeVar("M", bound=Move)
T = TypeVar("T")

MAX_EVALUATION = 100_000


@dataclass(frozen=True)
class Side:
    """What a side is called, and its colour as #rrggbb. A `piece` stands for it, or a disc."""

    name: str
    color: str
    piece: Piece | None = None

    def __post_init__(self) -> None:
        check_color(self.color)
        if not (isinstance(self.name, str) and isinstance(self.piece, Piece | None)):
            raise TypeError("a side has a text for its name, and a Piece or None for its piece")


@dataclass(frozen=True)
class Outcome:
    """How a game ended. `winner` is 0, 1 or None for a draw; `line` is marked on the board.

    A `claimable` draw leaves legal moves: a live match ends there, but imported games and move
    counts go past it.
    """

    winner: int | None
    reason: str
    line: Sequence[CellId] = ()
    claimable: bool = False

    def __post_init__(self) -> None:
        """The line becomes a tuple, so that a state that holds an outcome can be hashed."""
        object.__setattr__(self, "line", () if self.line is None else as_cells(self.line))

    @property
    def code(self) -> str:
        """The reason's, which stays the same whatever its words are."""
        return as_phrase(self.reason).code

    @property
    def result(self) -> str:
        return "1/2-1/2" if self.winner is None else ("1-0", "0-1")[self.winner]


@dataclass(frozen=True)
class Level:
    """How strongly `easy`, `medium`, `hard` or a numbered level plays a game.

    It searches `depth` plies within a budget of `nodes`. It plays the share `random_moves` of its
    moves at random, and misjudges each move by about `noise`, in the evaluation's units.

    A numbered level also fails to think of the share `oversight` of its own moves and the
    opponent's. One that is `expert` searches with the game's kernel, or a learned evaluation.
    """

    depth: int
    nodes: int = 20_000
    random_moves: float = 0.0
    noise: int = 0
    oversight: float = 0.0
    expert: bool = False


class Game(Configurable, ABC, Generic[S, M]):
    """The rules of a game. It holds its options and nothing else; states are immutable."""

    rules: str = ""
    how_to_play: str = ""
    sides: tuple[Side, Side] = (Side("Red", "#ee403f"), Side("Yellow", "#fbc531"))
    levels: Mapping[str, Level] = {
        "easy": Level(depth=1, nodes=1_000, random_moves=0.4),
        "medium": Level(depth=3, nodes=5_000, random_moves=0.1),
        "hard": Level(depth=9),
    }
    numbered_levels: Mapping[int, Level] = {}
    encoding: Encoding | None = None
    estimate_scale: float = ESTIMATE_SCALE

    @abstractmethod
    def start(self) -> S:
        """The state before the first move."""

    @abstractmethod
    def turn(self, state: S) -> int:
        """The side to move: 0 or 1."""

    @abstractmethod
    def moves(self, state: S) -> Sequence[M]:
        """The legal moves. Empty exactly when the game has an outcome that is not claimable."""

    @abstractmethod
    def play(self, state: S, move: M) -> S:
        """The new state after a legal move."""

    @abstractmethod
    def outcome(self, state: S) -> Outcome | None:
        """How the game has ended, or None while it goes on."""

    @abstractmethod
    def view(self, state: S) -> View:
        """What to draw."""

    @abstractmethod
    def gesture(self, state: S, move: M) -> Gesture:
        """How a person makes the move."""

    def notate(self, state: S, move: M) -> str:
        """The move as one word. By default, the names of the cells in its gesture."""
        gesture = self.gesture(state, move)
        board: Any = _view_of(self, state).grid
        steps = (s for s in gesture.steps if not (s.optional and _has_one_hand(self, state)))
        parts = [step.key or board.name(step.cells[0]) for step in steps]
        if gesture.choice:
            parts.append(gesture.choice.code)
        return "-".join(parts) or "pass"

    def parse(self, state: S, text: str) -> M:
        """The legal move that `text` stands for. Raises a `MoveError` that says why not."""
        legal: dict[str, M] = _moves_by_word(self, state)
        word = text.strip()
        fits = [word] if word in legal else [w for w in legal if w.lower() == word.lower()]
        if len(fits) == 1:
            return legal[fits[0]]
        view = _view_of(self, state)
        begun = [w for w in legal if word and re.match(rf"(?i){re.escape(word)}[-x:/]", w)]
        words = begun or list(legal)
        examples = ", ".join(words[:12]) + (", ..." if len(words) > 12 else "")
        fault = "only the beginning of a move" if begun else "not a legal move"
        filled = (
            cell
            for cell, piece in view.pieces.items()
            if piece.heap is None and cell in view.layout
        )
        if not begun and not view.layout.falls and word.lower() in map(view.layout.name, filled):
            fault += ": a piece stands there"
        raise IllegalMoveError(f"{quoted(word)} is {fault}; try {examples}")

    def split_moves(self, text: str) -> list[str]:
        """A written list of moves as one word for each."""
        return text.replace(",", " ").split()

    def evaluate(self, state: S) -> int:
        """How good an unfinished game looks for the side to move, from -100,000 to 100,000."""
        return 0

    def key(self, state: S) -> Hashable:
        """What makes two states the same position, whatever moves led to them."""
        return state


AnyGame = Game[Any, Any]


def check_is_game(game: object) -> None:
    if isinstance(game, str):
        raise UsageError(
            f"a game is needed, not its name; use boardgames.load_game({quoted(game)})"
        )
    if isinstance(game, type):
        raise UsageError(f"a game is needed, not its class; use {game.__name__}()")
    if hasattr(game, "replay") and not isinstance(game, Game):
        raise UsageError("a game is needed; record.replay(game) makes a match of a record")
    if not hasattr(game, "moves"):
        raise UsageError(
            f"a game is needed, such as boardgames.load_game('ID'), not {quoted(game)}"
        )
    if not hasattr(game, "title"):
        raise UsageError(f"give {type(game).__name__} an id and a title, as class attributes")


def has_evaluation(game: AnyGame) -> bool:
    return type(game).evaluate is not Game.evaluate


def how_to_play(game: AnyGame) -> list[str]:
    """Its paragraphs. A game that has none has its line of rules."""
    text = str(game.how_to_play or game.rules or "")
    return [" ".join(part.split()) for part in re.split(r"\n\s*\n", text) if part.strip()]


def changes_rules(game: AnyGame, base: type, *more: str) -> bool:
    """Whether the game is a variant: a subclass of `base` that replaces any of its rules.

    What was built for the rules of `base`, such as a kernel or a solver, is wrong for a variant.
    A class that only fills in what `base` left abstract replaces nothing.
    """
    lineage = type(game).__mro__
    for name in ("moves", "play", "outcome", "turn", *more):
        owners = [
            kind
            for kind in lineage
            if name in vars(kind) and not getattr(vars(kind)[name], "__isabstractmethod__", False)
        ]
        if len(owners) > 1 and lineage.index(owners[0]) < lineage.index(base):
            return True
    return False


def _for_the_last_state(work: Callable[[AnyGame, Any], T]) -> Callable[[AnyGame, Any], T]:
    """Remembers one answer, since a position's moves are mostly asked about one after another."""
    last: tuple[AnyGame, Any, T] | None = None

    def remembering(game: AnyGame, state: Any) -> T:
        nonlocal last
        known = last  # Another thread may replace it.
        if known is None or known[0] is not game or known[1] is not state:
            known = last = game, state, work(game, state)
        return known[2]

    return remembering


@_for_the_last_state
def _view_of(game: AnyGame, state: Any) -> View:
    return game.view(state)


@_for_the_last_state
def _has_one_hand(game: AnyGame, state: Any) -> bool:
    """Whether an optional step goes without saying."""
    gestures = (game.gesture(state, move) for move in game.moves(state))
    return len({step for gesture in gestures for step in gesture.steps if step.optional}) == 1


@_for_the_last_state
def _moves_by_word(game: AnyGame, state: Any) -> dict[str, Any]:
    return {game.notate(state, move): move for move in game.moves(state)}
