"""One game at a table, with its clocks."""

from dataclasses import replace
from datetime import datetime

from boardgames.core.abilities import CanWin
from boardgames.core.clock import Clocks
from boardgames.core.errors import blame
from boardgames.core.game import Outcome
from boardgames.core.match import Match
from boardgames.core.record import Record
from boardgames.session.setup import NO_HINTS, Resumption, Setup


class Round:
    """`fault` says why a plugin ended it without a result. `key` is its place in the library."""

    def __init__(self, setup: Setup, swapped: bool, resumption: Resumption | None = None) -> None:
        self._setup = setup
        self.swapped = swapped
        self.match = Match(setup.game, setup.position)
        self.match.replay(resumption.moves if resumption else setup.moves)
        self.match.position.check_look()
        self.fault = ""
        self.key = resumption.key if resumption else None
        self.clocks: Clocks | None = None
        self.begun = False
        """Whether a move has set the clocks going. They wait for one in each sitting."""
        if setup.clock:
            self.clocks = Clocks(setup.clock, resumption.time_left if resumption else None)
            self.clocks.mark_history([ply.side for ply in self.match.plies], bool(resumption))
        self._given = [] if resumption else self.match.notation
        now = datetime.now()
        self._tags = (
            resumption.tags
            if resumption
            else {"Date": f"{now:%Y.%m.%d}", "Time": f"{now:%H:%M:%S}"}
            | ({} if setup.hints else NO_HINTS)
        )

    @property
    def worth_keeping(self) -> bool:
        """Whether anything has been played, beyond the moves that it was set up with."""
        moves = self.match.notation
        return moves != self._given[: len(moves)] or self.match.decided_off_the_board

    def record(self, now: float) -> Record:
        setup, clocks = self._setup, self.clocks
        left = (round(clocks.left(0, now), 2), round(clocks.left(1, now), 2)) if clocks else None
        first, second = setup.seats[:: -1 if self.swapped else 1]
        return replace(
            Record.of(self.match, (first.name, second.name), (first.spec, second.spec)),
            tags=self._tags,
            takebacks=setup.takebacks,
            clock=str(clocks.control) if clocks else None,
            time_left=left,
        )

    def end_on_time(self, side: int) -> None:
        """The side's time has run out. That loses, unless the game says the other cannot win."""
        game = self.match.game
        with blame(game.title):
            can_win = not isinstance(game, CanWin) or game.can_win(self.match.state, 1 - side)
        late, other = game.sides[side].name, game.sides[1 - side].name
        reason = f"{late} ran out of time" + f", but {other} cannot win" * (not can_win)
        self.match.end(Outcome(1 - side if can_win else None, reason))
