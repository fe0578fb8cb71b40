"""A game as it is stored: text alone, so that nothing in a file is ever run."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from boardgames.core.errors import InputError
from boardgames.core.game import AnyGame, Outcome
from boardgames.core.match import Match
from boardgames.core.player import HUMAN

WINNERS = {"1-0": 0, "0-1": 1, "1/2-1/2": None}
RESULTS = (*WINNERS, "*")
MAX_PLIES = 20_000


@dataclass(frozen=True)
class Record:
    """`start` is the starting position's text, or None for the usual one."""

    game: str
    options: Mapping[str, Any] = field(default_factory=dict)
    start: str | None = None
    moves: tuple[str, ...] = ()
    names: tuple[str, str] = ("", "")
    players: tuple[str, str] = (HUMAN, HUMAN)
    result: str = "*"
    reason: str = ""

    @classmethod
    def of(
        cls,
        match: Match,
        names: tuple[str, str] = ("", ""),
        players: tuple[str, str] = (HUMAN, HUMAN),
    ) -> Self:
        return cls(
            match.game.id,
            match.game.settings,
            match.start_text,
            tuple(match.notation),
            names,
            players,
            match.result,
            match.outcome.reason if match.outcome else "",
        )

    def replay(self, game: AnyGame) -> Match:
        """The match that this records. Raises an `InputError` if the rules disagree with it."""
        if len(self.moves) > MAX_PLIES:
            raise InputError(f"it has more than {MAX_PLIES:,} moves")
        match = Match(game, self.start)
        match.replay(self.moves)
        if self.result in ("*", match.result):
            return match
        if match.outcome and not match.outcome.claimable:
            raise InputError(
                f"the result is given as {self.result}, but the moves end in {match.result}"
            )
        match.end(Outcome(WINNERS[self.result], self.reason))
        return match
