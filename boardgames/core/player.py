"""Computer players: what they are asked, and what they answer."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any, ClassVar, Self

from boardgames.core.clock import Clock
from boardgames.core.errors import UsageError
from boardgames.core.game import AnyGame, Notation
from boardgames.core.options import Configurable
from boardgames.core.position import Position
from boardgames.core.score import Score
from boardgames.core.text import quoted

HUMAN = "human"
"""The player spec of a seat that a person takes. It has no `Player`."""
GUEST = "guest"
"""The same for a person who plays from a browser."""

MOVE_OVERHEAD = 0.05
"""Seconds that a move may lose on its way to the clock."""


@dataclass(frozen=True)
class Limits:
    """How long a player may think. It should answer soon after `stopped()` turns true.

    `time` is in seconds for this move, and `depth` in plies. Given `root_moves`, a search chooses
    among those alone. `mate` asks it to look hard for a forced win in so many moves.
    When it is `analysing`, it is asked about positions in any order, and its score matters most.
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
        """These limits, tightened by a player's own."""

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
        """The seconds that a usual move should take, and the most that this one may."""
        most = math.inf if self.time is None else self.time
        if self.clock is None:
            return most, most
        left = max(0.0, self.clock.remaining - MOVE_OVERHEAD)
        usual = left / min(self.clock.moves_to_go or 30, 30) + 0.75 * self.clock.increment
        most = min(most, 3 * usual, 0.6 * left)
        return min(usual, most), most


@dataclass(frozen=True)
class Decision:
    """A move, with whatever the player knows about it. `line` begins with the move."""

    move: Any
    score: Score | None = None
    depth: int | None = None
    nodes: int | None = None
    line: Sequence[Any] = ()
    proven: bool = False
    note: str = ""

    def __post_init__(self) -> None:
        for name, kind in (
            ("score", Score | None),
            ("depth", int | None),
            ("nodes", int | None),
            ("note", str),
        ):
            if not isinstance(getattr(self, name), kind):
                raise TypeError(f"a Decision's {name} cannot be {getattr(self, name)!r}")


@dataclass(frozen=True)
class Thought:
    """A `Decision` with its moves in notation, so that it can leave a worker."""

    move: Notation
    score: Score | None = None
    depth: int | None = None
    nodes: int | None = None
    line: Sequence[Notation] = ()
    proven: bool = False
    note: str = ""

    @classmethod
    def of(cls, decision: Decision, position: Position) -> Self:
        move, line = position.notate(decision.move), position.notate_line(decision.line)
        facts = decision.score, decision.depth, decision.nodes
        return cls(move, *facts, line, decision.proven, decision.note)


@dataclass(frozen=True)
class Request:
    """A position to move in.

    `history` holds the states before `state`, oldest first, and `moves` the move played in each.
    All chance must come from `rng`. `report` takes the best decision so far, to show progress.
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
    """A computer player. One instance plays one seat, for as many games as the seat lasts."""

    description: ClassVar[str] = ""
    strength: ClassVar[int] = 0
    """Where the window needs a judge, it asks the player with the most. Master has 100."""
    solves: ClassVar[bool] = False
    """Whether a decision of its that is `proven` holds the position's exact result."""
    starts_programs: ClassVar[bool] = False
    """Whether its options name a program to run. A stored game then asks before it uses them."""

    @classmethod
    def supports(cls, game: AnyGame) -> bool:
        """Whether it can play this game, with these options."""
        return True

    @classmethod
    def offers(cls, game: AnyGame) -> Mapping[str, str]:
        """What the set-up form lists for a game that it supports: titles by player spec."""
        return {cls.id: cls.title}

    @classmethod
    def can_analyse(cls, game: AnyGame) -> bool:
        """Whether `analyse` gives anything in a game that it supports."""
        return cls.analyse is not Player.analyse

    def validate(self, game: AnyGame) -> None:
        """Raise an `InputError` if its options do not suit the game. This must be quick."""

    def prepare(self, game: AnyGame, wait: bool = True) -> None:
        """Do any slow set-up now, outside thinking time. Unless `wait`, only start it."""

    @abstractmethod
    def choose(self, request: Request) -> Decision:
        """Decide on a move. The position has at least one."""

    def analyse(self, request: Request) -> Iterator[Decision]:
        """Optional: scored decisions for the moves, or the best of them. A later one outranks one
        for the same move."""
        return iter(())

    def close(self) -> None:
        """Release whatever it holds."""


def check_is_player(player: object) -> str:
    """Returns its title. A script's own player need not have one."""
    if isinstance(player, str):
        way = f"boardgames.load_player({quoted(player)})"
        raise UsageError(f"a player is needed, not its name; use {way}")
    if isinstance(player, type):
        raise UsageError(f"a player is needed, not its class; use {player.__name__}()")
    if not hasattr(player, "choose"):
        raise UsageError(f"a Player is needed, not {quoted(player)}")
    return str(getattr(player, "title", type(player).__name__))
