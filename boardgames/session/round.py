"""One game of a session, with its clocks."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import datetime
from random import Random

from boardgames.core.abilities import CanWin
from boardgames.core.clock import SECOND_CLOCK, Clocks
from boardgames.core.endings import TIMEOUT, TIMEOUT_DRAW
from boardgames.core.errors import PluginError, blame
from boardgames.core.game import Move, Outcome
from boardgames.core.match import Match
from boardgames.core.position import Position
from boardgames.core.record import Record
from boardgames.core.starts import random_start
from boardgames.session.matching import HELPED, MATCH_ME, MATCHED, level_in, with_help
from boardgames.session.rolls import UNDONE_ROLLS, Rolls
from boardgames.session.setup import NO_HINTS, REAL_DICE, Resumption, Setup, level_seat


class Round:
    """A match with its players, clocks and tags. `fault` is set if a plugin's error ended it."""

    def __init__(
        self,
        setup: Setup,
        swapped: bool,
        level_for: Callable[[str], int] | None,
        resumption: Resumption | None = None,
        rng: Random | None = None,
    ) -> None:
        """`level_for` gives Match me's current level for a person's name. `rng` draws a start."""
        self._setup = setup
        self.swapped = swapped
        stored = resumption.record if resumption else None
        start = stored.start if stored else setup.position
        if not (stored or start or setup.moves):
            start = random_start(setup.game, rng or Random())
        self.match = Match(setup.game, start)
        self.seats = list(setup.seats[::-1] if swapped else setup.seats)
        is_matched = level_for and self._choose_levels(level_for, stored)
        self.match.replay(stored.moves if stored else setup.moves)
        self.match.position.validate_view()
        self.people = [side for side in (0, 1) if self.seats[side].is_person]
        self.fault = ""
        self.clocks: Clocks | None = None
        self.clocks_started = False
        """The clocks wait for a first move, also when a game is resumed."""
        if setup.clock:
            controls = setup.clock, setup.second_clock or setup.clock
            time_left = stored.time_left if stored else None
            self.clocks = Clocks(controls[::-1] if swapped else controls, time_left)
            self.clocks.mark_history(
                [None if ply.is_roll else ply.side for ply in self.match.plies], bool(stored)
            )
        self._setup_plies = [] if stored else list(self.match.plies)
        now = datetime.now()
        tags = {"Date": f"{now:%Y.%m.%d}", "Time": f"{now:%H:%M:%S}"}
        tags |= {} if setup.hints else NO_HINTS
        tags |= MATCHED if is_matched else {}
        tags |= REAL_DICE if setup.real_dice else {}
        tags = dict(stored.tags) if stored else tags
        self.rolls = Rolls(self.match, tags)
        self._tags: Mapping[str, str] = {
            tag: text for tag, text in tags.items() if not tag.startswith(UNDONE_ROLLS)
        }
        if self.clocks and len(set(self.clocks.controls)) > 1:
            self._tags = {**self._tags, SECOND_CLOCK: str(self.clocks.controls[1])}
        if self._setup_plies or setup.position or self._gives_time_odds:
            self.note_help()

    @property
    def worth_keeping(self) -> bool:
        """Whether anything has been played, beyond the moves that it was set up with."""
        plies = self.match.plies
        has_moved = plies != self._setup_plies[: len(plies)]
        return has_moved or self.match.decided_off_the_board or bool(self.rolls.tags)

    @property
    def is_rolling(self) -> bool:
        """Whether the program is to roll."""
        return bool(self.match.position.chances) and not (self._setup.real_dice or self.over)

    @property
    def over(self) -> bool:
        return bool(self.match.outcome or self.fault)

    @property
    def can_undo(self) -> bool:
        return self.match.decided_off_the_board or self._human_has_moved

    @property
    def _human_has_moved(self) -> bool:
        return any(map(self._is_for_a_human, self.match.positions[:-1]))

    @property
    def helped(self) -> bool:
        return HELPED.items() <= self._tags.items()

    def note_help(self) -> bool:
        """Tag the game as helped, so that a win does not raise the level. True if that is new."""
        before = self._tags
        self._tags = with_help(self._tags, [seat.spec for seat in self.seats])
        return self._tags != before

    def points(self, side: int) -> float:
        if not (outcome := self.match.outcome):
            return 0.0
        return 0.5 if outcome.winner is None else float(outcome.winner == side)

    def play(self, move: Move, now: float) -> None:
        here = self.match.position
        self.match.play(move)
        self.clocks_started |= self._is_for_a_human(here)
        if self.clocks:
            self.clocks.run(None, now)
            if not here.chances:
                self.clocks.add_increment(here.turn)
            self.clocks.mark(len(self.match.plies))

    def rename(self, side: int, name: str) -> None:
        self.seats[side] = replace(self.seats[side], name=name)

    def undo(self, asker: int | None = None) -> None:
        """Take back a resignation or a move: back to the turn of a person, or of the `asker`."""
        self.fault = ""
        result_only = self.match.decided_off_the_board
        self.note_help()
        self.match.undo()
        while not result_only:
            if self._is_for_a_human(self.match.position) and asker in (None, self.match.turn):
                break
            self.match.undo()
        self._restore_clocks()

    def redo(self) -> None:
        self.match.redo()
        while self.match.can_redo and not self._is_for_a_human(self.match.position):
            self.match.redo()
        self._restore_clocks()

    def undo_undrawable(self) -> None:
        """If the plugin cannot draw the position, end the round on the last one that it can."""
        while self.match.plies:
            try:
                self.match.position.validate_view()
                return
            except PluginError as error:
                self.fault = str(error)
                self.match.undo()

    def record(self, now: float) -> Record:
        setup, clocks = self._setup, self.clocks
        left = (round(clocks.left(0, now), 2), round(clocks.left(1, now), 2)) if clocks else None
        first, second = self.seats
        return replace(
            Record.of(self.match, (str(first.name), str(second.name)), (first.spec, second.spec)),
            tags={**self._tags, **({} if self.match.outcome else self.rolls.tags)},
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

    def _choose_levels(self, level_for: Callable[[str], int], stored: Record | None) -> bool:
        """Give each Match me seat a level; a resumed game keeps its own. True if there is one."""
        sides = [side for side in (0, 1) if self.seats[side].spec == MATCH_ME]
        for side in sides:
            kept = level_in(stored.players[side]) if stored else None
            number = kept or level_for(self.seats[1 - side].name)
            self.seats[side] = level_seat(number, self.seats[side].name)
        return bool(sides)

    def _is_for_a_human(self, position: Position) -> bool:
        """Whether a person acts there. Between two computers, both sides count."""
        if position.chances and not self._setup.real_dice:
            return False
        return not self.people or position.turn in self.people

    def _restore_clocks(self) -> None:
        self.clocks_started &= self._human_has_moved
        if self.clocks:
            self.clocks.go_to(len(self.match.plies))
