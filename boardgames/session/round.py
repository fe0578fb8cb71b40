"""One game of a session, with its clocks."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime

from boardgames.core.abilities import CanWin
from boardgames.core.clock import SECOND_CLOCK, Clocks
from boardgames.core.endings import TIMEOUT, TIMEOUT_DRAW
from boardgames.core.errors import PluginError, blame
from boardgames.core.game import Move, Outcome
from boardgames.core.match import Match
from boardgames.core.record import Record
from boardgames.session.matching import HELPED, MATCH_ME, MATCHED, level_in, with_help
from boardgames.session.setup import NO_HINTS, Resumption, Seat, Setup, level_seat


class Round:
    """`fault` says why a plugin ended it without a result."""

    def __init__(
        self,
        setup: Setup,
        swapped: bool,
        level_for: Callable[[str], int] | None,
        resumption: Resumption | None = None,
    ) -> None:
        """`level_for` a person's name is the one that Match me gives them now."""
        self._setup = setup
        self.swapped = swapped
        self.match = Match(setup.game, setup.position)
        stored = resumption.record if resumption else None
        self._seats = list(setup.seats[:: -1 if swapped else 1])
        is_matched = level_for and self._match_levels(level_for, stored)
        self.match.replay(stored.moves if stored else setup.moves)
        self.match.position.check_look()
        self.people = [side for side in (0, 1) if self.seat(side).is_person]
        self.fault = ""
        self.clocks: Clocks | None = None
        self.begun = False
        """Whether a move has set the clocks going. They wait for one in each sitting."""
        if setup.clock:
            controls = setup.clock, setup.second_clock or setup.clock
            self.clocks = Clocks(
                controls[:: -1 if swapped else 1], stored.time_left if stored else None
            )
            self.clocks.mark_history([ply.side for ply in self.match.plies], bool(stored))
        self._given = [] if stored else list(self.match.plies)
        now, terms = datetime.now(), {} if setup.hints else NO_HINTS
        begun = {"Date": f"{now:%Y.%m.%d}", "Time": f"{now:%H:%M:%S}"}
        self._tags = stored.tags if stored else begun | terms | (MATCHED if is_matched else {})
        if self.clocks and len(set(self.clocks.controls)) > 1:
            self._tags = {**self._tags, SECOND_CLOCK: str(self.clocks.controls[1])}
        if self._given or setup.position or self._gives_time_odds:
            self.note_help()

    @property
    def worth_keeping(self) -> bool:
        """Whether anything has been played, beyond the moves that it was set up with."""
        plies = self.match.plies
        return plies != self._given[: len(plies)] or self.match.decided_off_the_board

    @property
    def over(self) -> bool:
        return bool(self.match.outcome or self.fault)

    @property
    def can_undo(self) -> bool:
        return self.match.decided_off_the_board or any(
            self._stops_at(p.side) for p in self.match.plies
        )

    @property
    def helped(self) -> bool:
        return HELPED.items() <= self._tags.items()

    def seat(self, side: int) -> Seat:
        return self._seats[side]

    def note_help(self) -> bool:
        """A win against a level then does not raise the person's own. Says if that is news."""
        before, self._tags = self._tags, with_help(self._tags, [seat.spec for seat in self._seats])
        return self._tags != before

    def points(self, side: int) -> float:
        if not (outcome := self.match.outcome):
            return 0.0
        return 0.5 if outcome.winner is None else float(outcome.winner == side)

    def play(self, move: Move, now: float) -> None:
        side = self.match.turn
        self.match.play(move)
        self.begun |= self._stops_at(side)
        if self.clocks:
            self.clocks.run(None, now)
            self.clocks.add_increment(side)
            self.clocks.mark(len(self.match.plies))

    def rename(self, side: int, name: str) -> None:
        self._seats[side] = replace(self._seats[side], name=name)

    def undo(self, asker: int | None = None) -> None:
        """Take back a resignation or a move: back to the turn of a person, or of the `asker`."""
        self.fault, only_the_result = "", self.match.decided_off_the_board
        self.note_help()
        self.match.undo()
        while not (
            only_the_result
            or (self._stops_at(self.match.turn) and asker in (None, self.match.turn))
        ):
            self.match.undo()
        self._set_clocks_back()

    def redo(self) -> None:
        self.match.redo()
        while self.match.can_redo and not self._stops_at(self.match.turn):
            self.match.redo()
        self._set_clocks_back()

    def fall_back(self) -> None:
        """If the game cannot show its position, end on the last one that it can."""
        while self.match.plies:
            try:
                self.match.position.check_look()
                return
            except PluginError as error:
                self.fault = str(error)
                self.match.undo()

    def record(self, now: float) -> Record:
        setup, clocks = self._setup, self.clocks
        left = (round(clocks.left(0, now), 2), round(clocks.left(1, now), 2)) if clocks else None
        first, second = self.seat(0), self.seat(1)
        return replace(
            Record.of(self.match, (first.name, second.name), (first.spec, second.spec)),
            tags=self._tags,
            takebacks=setup.takebacks,
            clock=str(clocks.controls[0]) if clocks else None,
            time_left=left,
        )

    def end_on_time(self, side: int) -> None:
        """The side's time has run out. That loses, unless the game says the other cannot win."""
        game = self.match.game
        with blame(game.title):
            can_win = not isinstance(game, CanWin) or game.can_win(self.match.state, 1 - side)
        late, other = game.sides[side].name, game.sides[1 - side].name
        reason = TIMEOUT(side=late) if can_win else TIMEOUT_DRAW(side=late, other=other)
        self.match.end(Outcome(1 - side if can_win else None, reason))

    @property
    def _gives_time_odds(self) -> bool:
        if not (self.clocks and self.people):
            return False
        own, other = (self.clocks.controls[side] for side in (self.people[0], 1 - self.people[0]))
        return own.minutes > other.minutes or own.increment > other.increment

    def _match_levels(self, level_for: Callable[[str], int], stored: Record | None) -> bool:
        """A game that is taken up again keeps the level that it began with."""
        sides = [side for side in (0, 1) if self._seats[side].spec == MATCH_ME]
        for side in sides:
            kept = level_in(stored.players[side]) if stored else None
            number = kept or level_for(self._seats[1 - side].name)
            self._seats[side] = level_seat(number, self._seats[side].name)
        return bool(sides)

    def _stops_at(self, side: int) -> bool:
        return not self.people or side in self.people

    def _set_clocks_back(self) -> None:
        self.begun &= any(self._stops_at(ply.side) for ply in self.match.plies)
        if self.clocks:
            self.clocks.go_to(len(self.match.plies))
