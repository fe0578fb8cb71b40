"""`Player`, the class that a player plugin subclasses, with its `Request` and `Decision`."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any, ClassVar, Self

from boardgames.core.abilities import Resigning
from boardgames.core.clock import Clock
from boardgames.core.errors import InputError, UsageError, blame
from boardgames.core.game import AnyGame, Notation
from boardgames.core.options import Configurable
from boardgames.core.phrase import tr
from boardgames.core.position import Position
from boardgames.core.score import Score
from boardgames.core.text import as_text, quoted

HUMAN = "human"
"""The player spec for a person at this computer. There is no `Player` class for it."""
GUEST = "guest"
"""The player spec for a person who plays from a browser."""

HOPELESS_CHANCE = 0.02
MOVE_OVERHEAD = 0.05
"""Seconds kept in reserve for the delay between choosing a move and stopping the clock."""
_MOVES_TO_GO = 30  # The remaining time is spread over at most this many moves.
_LEAST_MOVE_SECONDS = 0.01  # Kept for each of those moves, since even an instant one takes time.
_INCREMENT_SHARE = 0.75  # How much of the increment a normal move spends.
_MAX_OVERRUN = 3  # One move may take this many times the normal time,
_MAX_CLOCK_SHARE = 0.6  # but no more than this share of the remaining time.


@dataclass(frozen=True)
class Limits:
    """How long a player may think. It should answer soon after `stopped()` turns true.

    `time` is in seconds for this move, and `depth` in plies. As in UCI, `root_moves` restricts the
    search to those moves, and `mate` asks for a forced win in that many moves. `analysing` means
    that positions come in any order, and that the score matters more than the move.
    """

    time: float | None = None
    depth: int | None = None
    nodes: int | None = None
    clock: Clock | None = None
    stopped: Callable[[], bool] = lambda: False
    root_moves: Sequence[Any] = ()
    mate: int | None = None
    analysing: bool = False

    def within(
        self, time: float | None = None, depth: int | None = None, nodes: int | None = None
    ) -> Self:
        """A copy in which each limit is the lower of its own value and the one given."""

        def least(mine: Any, other: Any) -> Any:
            return min((limit for limit in (mine, other) if limit is not None), default=None)

        return replace(
            self,
            time=least(self.time, time),
            depth=least(self.depth, depth),
            nodes=least(self.nodes, nodes),
        )

    @property
    def bounded(self) -> bool:
        return (self.time, self.depth, self.nodes, self.clock) != (None, None, None, None)

    def time_budget(self) -> tuple[float, float]:
        """The seconds to aim for on this move, and the most that it may take."""
        maximum = math.inf if self.time is None else self.time
        if self.clock is None:
            return maximum, maximum
        left = max(0.0, self.clock.remaining - MOVE_OVERHEAD)
        moves_to_go = min(self.clock.moves_to_go or _MOVES_TO_GO, _MOVES_TO_GO)
        share = max(0.0, left / moves_to_go - _LEAST_MOVE_SECONDS)
        normal = share + _INCREMENT_SHARE * self.clock.increment
        maximum = min(maximum, _MAX_OVERRUN * normal, _MAX_CLOCK_SHARE * left)
        return min(normal, maximum), maximum


@dataclass(frozen=True)
class Decision:
    """A player's answer: its `move`, and optionally what its search found.

    `line` is the principal variation, starting with `move`. `proven` means that the score is
    certain. `note` is a short remark for the user.
    """

    move: Any
    score: Score | None = None
    depth: int | None = None
    nodes: int | None = None
    line: Sequence[Any] = ()
    proven: bool = False
    note: str = ""

    def __post_init__(self) -> None:
        types = {"score": Score | None, "depth": int | None, "nodes": int | None, "note": str}
        for name, kind in types.items():
            if not isinstance(getattr(self, name), kind):
                raise TypeError(f"a Decision's {name} cannot be {getattr(self, name)!r}")


@dataclass(frozen=True)
class Thought:
    """A `Decision` with its moves as text, so that it can be sent between processes."""

    move: Notation
    score: Score | None = None
    depth: int | None = None
    nodes: int | None = None
    line: Sequence[Notation] = ()
    proven: bool = False
    note: str = ""

    @classmethod
    def of(cls, decision: Decision, position: Position) -> Self:
        move = position.notate(decision.move)
        line = position.notate_line(decision.line)
        search = decision.score, decision.depth, decision.nodes
        return cls(move, *search, line, decision.proven, decision.note)


@dataclass(frozen=True)
class Request:
    """The position in which a player is asked to move.

    `history` holds the earlier states, oldest first, and `moves` the move played in each. Take all
    random numbers from `rng`, so that a seed repeats a game. Call `report` with the best decision
    so far to show progress.
    """

    game: AnyGame
    state: Any
    history: Sequence[Any] = ()
    moves: Sequence[Any] = ()
    limits: Limits = field(default_factory=Limits)
    rng: Random = field(default_factory=Random)
    report: Callable[[Decision], None] = lambda decision: None

    @property
    def candidates(self) -> list[Any]:
        """The moves to choose among: the legal ones, or those of them in `limits.root_moves`."""
        legal = list(self.game.moves(self.state))
        return [move for move in legal if move in self.limits.root_moves] or legal


class Player(Configurable, ABC):
    """A computer player. A subclass sets `id` and `title`, and defines `choose`.

    Each side gets its own instance, which may be reused for several games.
    """

    description: ClassVar[str] = ""
    strength: ClassVar[int] = 0
    """Hints and reviews come from the player with the highest strength. Master has 100."""
    solves: ClassVar[bool] = False
    """Whether it is a solver, whose `proven` decisions give the exact result of the position."""
    starts_programs: ClassVar[bool] = False
    """Whether its options name a program to run. If so, a saved game asks before using them."""

    @classmethod
    def supports(cls, game: AnyGame) -> bool:
        """Whether it can play this game, with these options."""
        return True

    @classmethod
    def offers(cls, game: AnyGame) -> Mapping[str, str]:
        """Its entries in the set-up form for a supported game: a title for each player spec."""
        return {cls.id: cls.title}

    @classmethod
    def can_analyse(cls, game: AnyGame) -> bool:
        """Whether `analyse` works for this game, which the player supports."""
        return cls.analyse is not Player.analyse

    def validate(self, game: AnyGame) -> None:
        """Raise an `InputError` if its options do not suit the game. This must be quick."""

    def prepare(self, game: AnyGame, wait: bool = True) -> None:
        """Do slow set-up before the clock runs. If `wait` is false, start it and return."""

    @abstractmethod
    def choose(self, request: Request) -> Decision:
        """Choose a move. There is always at least one legal move."""

    def analyse(self, request: Request) -> Iterator[Decision]:
        """Optionally, yield scored moves. Yielding a move again replaces its earlier score."""
        return iter(())

    def close(self) -> None:
        """Release any resources, such as processes or files."""


class RatedPlayer(Player):
    """A player that can be set to play at a rating. The set-up screen gives it a slider."""

    @abstractmethod
    def ratings(self) -> range:
        """The ratings that it offers, which may be none."""

    @abstractmethod
    def options_for_rating(self, rating: int) -> Mapping[str, str]: ...


def resigns(game: AnyGame, state: Any, score: Score | None) -> bool:
    """Whether a computer that has this score in this position resigns instead of moving."""
    if not (score and isinstance(game, Resigning)):
        return False
    with blame(game.title):
        return score.chance(game.estimate_scale) <= HOPELESS_CHANCE and game.may_resign(state)


def cannot_play_error(player: str, game: AnyGame) -> InputError:
    return InputError(tr("{player} cannot play {game}", player=player, game=game.title))


def check_is_player(player: object) -> str:
    """Raise a `UsageError` if this is not a player. Returns its title, or else its class's name."""
    if isinstance(player, str):
        call = f"boardgames.load_player({quoted(player)})"
        raise UsageError(f"a player is needed, not its name; use {call}")
    if isinstance(player, type):
        raise UsageError(f"a player is needed, not its class; use {player.__name__}()")
    if not hasattr(player, "choose"):
        raise UsageError(f"a Player is needed, not {quoted(player)}")
    return as_text(getattr(player, "title", type(player).__name__))
