"""`Game`, the class that a game plugin subclasses, and the values that describe a game."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NewType, TypeVar

from boardgames.core.chance import chances_in, has_chance, notate_roll
from boardgames.core.colors import check_color
from boardgames.core.encoding import Encoding
from boardgames.core.errors import IllegalMoveError, UsageError
from boardgames.core.gesture import Gesture
from boardgames.core.language import Language
from boardgames.core.layout import CellId, as_cells
from boardgames.core.options import Configurable
from boardgames.core.phrase import Phrase, tr, translate, worded
from boardgames.core.score import ESTIMATE_SCALE
from boardgames.core.template import as_coded
from boardgames.core.text import as_text, quoted, single_spaced
from boardgames.core.view import Piece, View

Move = Hashable
"""A move. A game may use any hashable value, such as a column number or a tuple of cells."""

Notation = NewType("Notation", str)
"""A move as text, such as "e4". User interfaces, worker processes and files use this form."""

S = TypeVar("S")
M = TypeVar("M", bound=Move)
T = TypeVar("T")

MAX_EVALUATION = 100_000
_MAX_SUGGESTIONS = 12
_SIDE_NAMES: dict[str, str] = {}
"""The name of every `Side` so far that can be translated, by its English."""


@dataclass(frozen=True)
class Side:
    """One of the two sides. `color` is #rrggbb, and `piece` is its icon (by default, a disc)."""

    name: str
    color: str
    piece: Piece | None = None

    def __post_init__(self) -> None:
        check_color(self.color)
        if not (isinstance(self.name, str) and isinstance(self.piece, Piece | None)):
            raise TypeError("a side has a text for its name, and a Piece or None for its piece")
        if isinstance(self.name, Phrase):
            _SIDE_NAMES.setdefault(self.name, self.name)


def shown_side(name: str) -> str:
    """A side's name, which may have been stored in English, as a phrase."""
    return name if isinstance(name, Phrase) else _SIDE_NAMES.get(name, name)


@dataclass(frozen=True)
class Outcome:
    """How a game ended. `winner` is 0, 1 or None for a draw.

    `reason` is shown to the players, and the cells in `line` are highlighted. A `claimable` draw,
    such as threefold repetition, still has legal moves: live play ends there, but imported games
    and perft go on.
    """

    winner: int | None
    reason: str
    line: Sequence[CellId] = ()
    claimable: bool = False

    def __post_init__(self) -> None:
        """Store `line` as a tuple, so that a state that holds an outcome is hashable."""
        object.__setattr__(self, "line", () if self.line is None else as_cells(self.line))

    @property
    def code(self) -> str:
        """An id for the reason that stays the same if the reason is reworded."""
        return as_coded(self.reason).code

    @property
    def result(self) -> str:
        return "1/2-1/2" if self.winner is None else ("1-0", "0-1")[self.winner]


@dataclass(frozen=True)
class Level:
    """The search settings of `easy`, `medium`, `hard` or a numbered level.

    The search goes `depth` plies deep and visits at most `nodes` positions. `random_moves` is the
    fraction of moves played at random. `noise` is the typical random error added to a move's score,
    in the units of `Game.evaluate`.

    `oversight` is the fraction of moves, by either side, that the search overlooks. An `expert`
    searches with the game's kernel or a learned evaluation. Neither is used in a game's `levels`.
    """

    depth: int
    nodes: int = 20_000
    random_moves: float = 0.0
    noise: int = 0
    oversight: float = 0.0
    expert: bool = False


class Game(Configurable, ABC, Generic[S, M]):
    """The rules of a two-player game, with states of type `S` and moves of type `M`.

    A subclass sets `id` and `title`, and defines the abstract methods. `rules` is a one-line
    summary, and `how_to_play` a longer text or a `Tutorial`. If `has_draws` is false, nobody can
    offer one. An instance holds only its options: the position is in the state, which must be
    immutable. See `boardgames.core.abilities` for optional methods, and `boardgames.core.chance`
    for dice.
    """

    rules: str = ""
    how_to_play: str = ""
    has_draws: bool = True
    is_on_first_screen: bool = True
    """A built-in game sets this to false to be under More games, where all plugins are."""
    sides: tuple[Side, Side] = (Side(tr("Red"), "#ee403f"), Side(tr("Yellow"), "#fbc531"))
    # These three are played only where a game replaces them. Hard's nodes scale the plain levels.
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
        """The state after a legal move. It must not change `state`."""

    @abstractmethod
    def outcome(self, state: S) -> Outcome | None:
        """How the game has ended, or None while it goes on."""

    @abstractmethod
    def view(self, state: S) -> View:
        """The board and pieces to draw."""

    @abstractmethod
    def gesture(self, state: S, move: M) -> Gesture:
        """The clicks with which a person makes the move."""

    def notate(self, state: S, move: M) -> str:
        """The move as one word. By default, the names of the cells in its gesture."""
        if chances_in(self)(state):
            return notate_roll(move)
        gesture = self.gesture(state, move)
        board: Any = _view_of(self, state).grid
        steps = (s for s in gesture.steps if not (s.optional and _one_optional_step(self, state)))
        parts = [step.key or board.name(step.cells[0]) for step in steps]
        if gesture.choice:
            parts.append(gesture.choice.word)
        return "-".join(parts) or "pass"

    def parse(self, state: S, text: str) -> M:
        """The legal move that `text` stands for. Raises a `MoveError` if there is none."""
        legal: dict[str, M] = _moves_by_word(self, state)
        word = text.strip()
        matches = [word] if word in legal else [w for w in legal if w.lower() == word.lower()]
        if len(matches) != 1:
            raise _illegal_move_error(word, list(legal), _view_of(self, state))
        return legal[matches[0]]

    def split_moves(self, text: str) -> list[str]:
        """Split a written list of moves into one word for each move."""
        return text.replace(",", " ").split()

    def evaluate(self, state: S) -> int:
        """How good an unfinished game looks for the side to move, from -100,000 to 100,000."""
        return 0

    def key(self, state: S) -> Hashable:
        """A value that is equal for states with the same position, whatever moves led to them."""
        return state


AnyGame = Game[Any, Any]


def check_is_game(game: object) -> None:
    """Raise a `UsageError` with a hint if a script passed something other than a game."""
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
    """The paragraphs of the game's `how_to_play`, or of its `rules` if that is empty."""
    text = as_text(game.how_to_play or game.rules or "")
    paragraphs = _paragraphs(text)
    if not isinstance(text, Phrase):
        return paragraphs
    return [worded(_paragraph, text, index) for index in range(len(paragraphs))]


def _paragraphs(text: str) -> list[str]:
    return [single_spaced(part) for part in re.split(r"\n\s*\n", text) if part.strip()]


def _paragraph(language: Language, text: str, index: int) -> str:
    """If a translation has more paragraphs than the English, the last takes the rest."""
    is_last = index == len(_paragraphs(text)) - 1
    return " ".join(_paragraphs(translate(text, language))[index : None if is_last else index + 1])


def changes_rules(game: AnyGame, base: type, *more: str) -> bool:
    """Whether the game is a variant that overrides a rule method of `base`, or one in `more`.

    A kernel or a solver written for `base` would be wrong for such a variant. Implementing a
    method that `base` left abstract does not count, but adding dice does.
    """
    if has_chance(game) and not has_chance(base):
        return True
    mro = type(game).__mro__
    for name in ("moves", "play", "outcome", "turn", *more):
        owners = [
            cls
            for cls in mro
            if name in vars(cls) and not getattr(vars(cls)[name], "__isabstractmethod__", False)
        ]
        if len(owners) > 1 and mro.index(owners[0]) < mro.index(base):
            return True
    return False


def _illegal_move_error(word: str, legal: list[str], view: View) -> IllegalMoveError:
    """An error that says why `word` is not one of the `legal` moves, and suggests some."""
    completions = [w for w in legal if word and re.match(rf"(?i){re.escape(word)}[-x:/]", w)]
    layout = view.layout
    occupied = (c for c, piece in view.pieces.items() if piece.heap is None and c in layout)
    if completions:
        message = tr("{move} is only the beginning of a move; try {moves}")
    elif not layout.falls and word.lower() in map(layout.name, occupied):
        message = tr("{move} is not a legal move: a piece stands there; try {moves}")
    else:
        message = tr("{move} is not a legal move; try {moves}")
    suggestions = completions or legal
    moves = ", ".join(suggestions[:_MAX_SUGGESTIONS])
    if len(suggestions) > _MAX_SUGGESTIONS:
        # Translators: It ends a list of moves to try.
        moves = tr("{moves}, or another", moves=moves)
    return IllegalMoveError(message.format(move=quoted(word), moves=moves))


def _cache_last_state(function: Callable[[AnyGame, Any], T]) -> Callable[[AnyGame, Any], T]:
    """Like `lru_cache(maxsize=1)`, but it compares by identity, so states need not be hashable."""
    last: tuple[AnyGame, Any, T] | None = None

    def wrapper(game: AnyGame, state: Any) -> T:
        nonlocal last
        cached = last  # Read once, since another thread may replace it.
        if cached is None or cached[0] is not game or cached[1] is not state:
            cached = last = game, state, function(game, state)
        return cached[2]

    return wrapper


@_cache_last_state
def _view_of(game: AnyGame, state: Any) -> View:
    return game.view(state)


@_cache_last_state
def _one_optional_step(game: AnyGame, state: Any) -> bool:
    """Whether all moves that have an optional step share it, so that notation can omit it."""
    gestures = (game.gesture(state, move) for move in game.moves(state))
    return len({step for gesture in gestures for step in gesture.steps if step.optional}) == 1


@_cache_last_state
def _moves_by_word(game: AnyGame, state: Any) -> dict[str, Any]:
    return {game.notate(state, move): move for move in game.moves(state)}
