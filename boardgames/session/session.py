"""The table: it drives the match, its AIs, its clocks and its saving."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Self

from boardgames.core.clock import WakingTime
from boardgames.core.errors import IllegalMoveError, InputError, PluginError
from boardgames.core.game import Move, Outcome
from boardgames.core.match import Match
from boardgames.core.player import Decision
from boardgames.core.record import Record
from boardgames.jobs import thinking
from boardgames.jobs.adviser import Adviser
from boardgames.jobs.worker import Worker
from boardgames.plugins import Registry
from boardgames.session.keeper import Keeper
from boardgames.session.round import Round
from boardgames.session.setup import Seat, Setup


class Table:
    """A shell calls `think` all the time, and `play_answer` once an AI has an `answer`."""

    def __init__(
        self, registry: Registry, setup: Setup, now: Callable[[], float] | None = None
    ) -> None:
        self.setup = setup
        self.game = setup.game
        self.rounds = [Round(setup, False, setup.resumption)]
        self.notices: list[str] = []
        """News that does not stop the game, for the shell to show and clear."""
        self.thought: Decision | None = None
        """The progress of the AI that is thinking, with its moves as text."""
        self.answer: Decision | None = None
        """Its decision, waiting for `play_answer`."""
        self.last_note = ""
        """What an AI said of its latest move."""
        self.paused = False
        self.draw_offered = False
        """Whether an AI has yet to answer the offer."""
        self.adviser = Adviser(*registry.judge(self.game))
        self.keeper = Keeper(registry, setup, self.rounds, self.notices)
        self._now = now or WakingTime()
        self._workers = {i: Worker() for i, seat in enumerate(setup.seats) if not seat.is_person}
        self._asked = False
        self._changed()
        for index, worker in self._workers.items():
            worker.warm_up(thinking.prepare, Record.of(self.match), setup.seats[index].spec)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    @property
    def match(self) -> Match:
        return self.rounds[-1].match

    @property
    def fault(self) -> str:
        return self.rounds[-1].fault

    @property
    def over(self) -> bool:
        return bool(self.match.outcome or self.fault)

    @property
    def people(self) -> list[int]:
        """The sides that people play."""
        return [side for side in (0, 1) if self.seat(side).is_person]

    @property
    def person_to_move(self) -> bool:
        return not self.over and self.match.turn in self.people

    @property
    def person_lost(self) -> bool:
        """Whether an AI has beaten a person."""
        outcome = self.match.outcome
        return bool(self.people and outcome and outcome.winner not in (None, *self.people))

    def seat(self, side: int) -> Seat:
        return self.setup.seats[side ^ self.rounds[-1].swapped]

    def label(self, side: int) -> str:
        """The side's name, with its colour if the two names are alike."""
        name = self.seat(side).name
        return (
            f"{name} ({self.game.sides[side].name})" if name == self.seat(1 - side).name else name
        )

    def score(self, side: int) -> float:
        """The points of whoever plays that side now. A result that was taken back is not in it."""
        seat = side ^ self.rounds[-1].swapped
        return sum(
            0.5 if outcome.winner is None else float(outcome.winner ^ played.swapped == seat)
            for played in self.rounds
            if (outcome := played.match.outcome)
        )

    @property
    def verdict(self) -> tuple[str, str]:
        """Who won, and why."""
        outcome = self.match.outcome
        if outcome is None:
            return "Game stopped", self.fault
        headline = "Draw" if outcome.winner is None else f"{self.label(outcome.winner)} wins"
        return headline, outcome.reason

    def time_left(self, side: int) -> float | None:
        clocks = self.rounds[-1].clocks
        return clocks.left(side, self._now()) if clocks else None

    @property
    def clocks_begun(self) -> bool:
        """They wait for a person's first move or, with no person, for any."""
        return self.rounds[-1].begun

    def record(self) -> Record:
        return self.rounds[-1].record(self._now())

    def play(self, move: Move) -> None:
        self._move(lambda: move)

    def play_text(self, text: str) -> None:
        """Raises a `MoveError` that says why the move cannot be played."""
        if self.paused and self.person_to_move:
            raise IllegalMoveError("the game is paused")
        self._move(lambda: self.match.parse(text))

    def pause(self, paused: bool = True) -> None:
        """Stop or start the clocks and the AIs."""
        with self._changing():
            self.paused = paused

    def think(self, wait: float = 0.0) -> None:
        """Watch the clocks, and listen for up to `wait` seconds to whoever is thinking."""
        self.keeper.retry(self._now())
        if self._out_of_time() or self.over:
            return
        if self.draw_offered:
            self._hear_about_draw(wait)
        elif self.adviser.thinking:
            self.adviser.poll(wait)
            self.notices += filter(None, [self.adviser.failure])
        elif not (self.person_to_move or self.answer or self.paused):
            self._hear_about_move(wait)

    @property
    def can_hurry(self) -> bool:
        return self._asked and not self.answer

    def hurry(self) -> None:
        """Have the AI that is thinking play the best move that it has found."""
        if self.can_hurry:
            self._worker(self.match.turn).interrupt()

    def ask_for_hint(self) -> None:
        if self.person_to_move and self.setup.hints:
            self.adviser.ask(self.match)

    def offer_draw(self) -> None:
        """To the AI, on the person's own turn. Two people settle it with `agree_draw`."""
        if self.person_to_move and len(self.people) == 1 and not self.draw_offered:
            side, self.draw_offered = 1 - self.match.turn, True
            question = Record.of(self.match), self.seat(side).spec, side
            self._worker(side).submit(thinking.accepts_draw, *question)

    def agree_draw(self) -> None:
        if not self.over:
            with self._changing():
                self.match.end(Outcome(None, "by agreement"))

    def play_answer(self) -> None:
        assert self.answer is not None
        self.last_note = self.answer.note
        try:
            self.play_text(self.answer.move)
        except InputError as error:
            self.stop_round(f"{self.game.title} cannot read its own notation: {error}")

    @property
    def can_undo(self) -> bool:
        match = self.match
        if not self.setup.takebacks:
            return False
        return match.decided_off_the_board or any(self._stops_at(ply.side) for ply in match.plies)

    @property
    def can_redo(self) -> bool:
        return self.setup.takebacks and self.match.can_redo and not self.over

    def undo(self) -> None:
        """Take back a resignation or a move: against an AI, back to the person's own turn."""
        if not self.can_undo:
            return
        with self._changing():
            self.rounds[-1].fault = self.last_note = ""
            only_the_verdict = self.match.decided_off_the_board
            self.match.undo()
            while not only_the_verdict and not self._stops_at(self.match.turn):
                self.match.undo()
            self._after_takeback()

    def redo(self) -> None:
        if not self.can_redo:
            return
        with self._changing():
            self.match.redo()
            while self.match.can_redo and not self._stops_at(self.match.turn):
                self.match.redo()
            self._after_takeback()

    @property
    def resigner(self) -> int | None:
        """The side that a resignation would come from: never an AI's."""
        if self.over or not self.people:
            return None
        return self.match.turn if self.person_to_move else self.people[0]

    def resign(self) -> None:
        side = self.resigner
        if side is not None:
            with self._changing():
                self.match.end(Outcome(1 - side, "resignation"))

    def stop_round(self, fault: str) -> None:
        """End this round with no result, because a plugin has failed."""
        self.rounds[-1].fault = fault
        self._forget_question()

    def next_round(self, swap: bool = True) -> None:
        with self._changing():
            self._run_clock(None)
            self.last_note, self.paused = "", False
            self.rounds.append(Round(self.setup, self.rounds[-1].swapped ^ swap))

    def rest(self) -> None:
        """Pause, and end the AIs' processes. They start again when they are needed."""
        self.pause(not self.over)
        self.adviser.close()
        for worker in self._workers.values():
            worker.close()

    def close(self) -> None:
        self._out_of_time()
        self._run_clock(None)
        self.keeper.close(self._now())
        self.adviser.close()
        for worker in self._workers.values():
            worker.close()
        self._workers.clear()

    def _worker(self, side: int) -> Worker:
        return self._workers[side ^ self.rounds[-1].swapped]

    def _hear_about_move(self, wait: float) -> None:
        side = self.match.turn
        if not self._asked:
            self._asked = True
            self.last_note = "" if self.people else self.last_note
            seed = self.setup.seed
            seed = seed if seed is None else seed + 1_000_003 * (len(self.rounds) - 1)
            self._worker(side).submit(thinking.choose, self.record(), self.seat(side).spec, seed)
        for event in self._worker(side).poll(wait):
            if event.kind == "progress":  # An AI's clock runs only while it thinks.
                self._run_clock(side)
                self.thought = event.value
            elif event.kind == "done":
                self._run_clock(None)
                self.thought = self.answer = event.value
            else:
                self.stop_round(event.value)

    def _hear_about_draw(self, wait: float) -> None:
        side = 1 - self.match.turn
        for event in self._worker(side).poll(wait):
            self.draw_offered = False
            if event.kind == "failed":
                self.notices.append(event.value)
            elif event.value:
                self.agree_draw()
            else:
                self.notices.append(f"{self.seat(side).name} declines the draw")

    def _move(self, chosen: Callable[[], Move]) -> None:
        if self._out_of_time():
            return
        with self._changing():
            side, current = self.match.turn, self.rounds[-1]
            self.match.play(chosen())
            current.begun |= self._stops_at(side)
            if clocks := current.clocks:
                self._run_clock(None)
                clocks.add_increment(side)
                clocks.mark(len(self.match.plies))

    def _run_clock(self, side: int | None) -> None:
        if clocks := self.rounds[-1].clocks:
            clocks.run(side if self.clocks_begun else None, self._now())

    def _out_of_time(self) -> bool:
        """Ends the round if it is so."""
        if self.over or self.time_left(self.match.turn) != 0:
            return False
        with self._changing():
            self.rounds[-1].end_on_time(self.match.turn)
        return True

    def _after_takeback(self) -> None:
        self.paused = not self.people
        self.rounds[-1].begun &= any(self._stops_at(ply.side) for ply in self.match.plies)
        if clocks := self.rounds[-1].clocks:
            clocks.go_to(len(self.match.plies))

    def _stops_at(self, side: int) -> bool:
        return not self.people or side in self.people

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """Wraps every change. If the game fails in it, the round ends on its last good position."""
        try:
            yield
        except PluginError as error:
            self.stop_round(str(error))
        self._changed()

    def _changed(self) -> None:
        self._forget_question()
        while self.match.plies:
            try:
                self.match.position.check_look()
                break
            except PluginError as error:
                self.stop_round(str(error))
                self.match.undo()
        self.keeper.keep(self._now())  # Before a clock starts, so that it costs nobody time.
        self._run_clock(self.match.turn if self.person_to_move and not self.paused else None)

    def _forget_question(self) -> None:
        """Whatever an AI says about an earlier position is never heard."""
        self._asked, self.draw_offered, self.thought, self.answer = False, False, None, None
        self._run_clock(None)
        self.adviser.forget()
        for worker in self._workers.values():
            worker.cancel()
