"""The session: it drives the match, its computer players, its clocks and its saving."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from functools import partial
from random import Random

from boardgames.ai.players.levels import NumberedLevel
from boardgames.core import endings
from boardgames.core.chance import has_chance
from boardgames.core.clock import WakingTime
from boardgames.core.errors import PluginError, blame
from boardgames.core.game import Notation, Outcome
from boardgames.core.phrase import tr
from boardgames.core.player import Thought, resigns
from boardgames.core.record import Record
from boardgames.core.text import clean_name
from boardgames.jobs import thinking
from boardgames.jobs.worker import Task, Worker
from boardgames.plugins import Registry
from boardgames.session.actions import Action, Do, Play, RefusedError, offer_in, refusal
from boardgames.session.autosave import Autosave
from boardgames.session.matching import MATCH_ME, level_for
from boardgames.session.round import Round
from boardgames.session.setup import Setup, usual_name
from boardgames.session.snapshot import ClosedOffer, Contestant, OfferEnd, Presence, Snapshot, Terms
from boardgames.storage.library import Library
from boardgames.storage.schema import BRIEF_TIMEOUT
from boardgames.wording import shown_name

GUEST_REPLY_DELAY = 0.7
"""A computer replies to a guest no sooner, so that a double tap cannot make two moves.

After a move or a roll, the next roll and a computer's move wait as long, so that a guest sees each.
"""
SEED_STEP = 1_000_003
"""Added to the seed for each round, so that seeded rounds differ."""


class Session(AbstractContextManager["Session"]):
    """A shell calls `poll` several times a second, and `act` for what a person does."""

    def __init__(
        self, registry: Registry, setup: Setup, now: Callable[[], float] | None = None
    ) -> None:
        self.setup = setup = replace(setup, hints=False) if setup.has_guests else setup
        self._presence = {n: Presence.AWAITED for n in (0, 1) if setup.seats[n].is_guest}
        self.registry = registry
        self.notices: list[str] = []
        self._now = now or WakingTime()
        library = Library(timeout=BRIEF_TIMEOUT, tell=self.notices.append)
        has_levels = registry.player_class(MATCH_ME) is NumberedLevel
        persons_level = partial(level_for, library, setup.game, first_level=setup.first_level)
        self._level_for = persons_level if has_levels else None
        self._starts = Random(setup.seed)
        self._rounds = [Round(setup, False, self._level_for, setup.resumption, self._starts)]
        self._autosave = Autosave(registry, setup, self._round, library, self.notices.append)
        self._workers = Worker(), Worker(), Worker()  # One for each seat, and one for hints.
        self._revision = 0
        self._paused = False
        self._note = ""
        self._offer: int | None = None
        self._terms = Terms.DRAW
        self._closed_offer: ClosedOffer | None = None
        self._no_reply_before = -math.inf
        self._declined: set[tuple[int, Terms]] = set()
        self._move: Task[Thought | None, Thought] | None = None
        self._hint: Task[Thought | None, Thought] | None = None
        self._draw_reply: Task[None, bool] | None = None
        self._changed()
        for side in {0, 1}.difference(self._round.people):
            self._workers[side].start(thinking.prepare, self.record(), self._round.seats[side].spec)
            self._workers[side].detach()

    def __exit__(self, *exception: object) -> None:
        self.close()

    @property
    def snapshot(self) -> Snapshot:
        current, move, hint, setup = self._round, self._move, self._hint, self.setup
        thought = (move.result or move.latest) if move else None
        return Snapshot(
            revision=self._revision,
            round=len(self._rounds),
            history=self._history,
            sides=(self._contestant(0), self._contestant(1)),
            outcome=current.match.outcome,
            fault=current.fault,
            paused=self._paused,
            offer=self._offer,
            terms=self._terms,
            closed_offer=self._closed_offer,
            swapped=current.swapped,
            setup=setup,
            can_undo=setup.takebacks and current.can_undo,
            can_redo=setup.takebacks and current.match.can_redo and not current.over,
            played=current.worth_keeping,
            clocks_wait=bool(current.clocks) and self._clocks_wait,
            unsaved=self._autosave.unsaved,
            at_risk=not self._autosave.safe and any(each.worth_keeping for each in self._rounds),
            thinking=bool(move and move.running),
            thought=thought,
            note=thought.note if thought else self._note,
            seeking_hint=bool(hint and hint.running),
            hint=hint.result if hint else None,
            next_level=self._next_level,
            helped=current.helped,
            is_rolling=current.is_rolling,
        )

    @property
    def library_id(self) -> int | None:
        return self._autosave.id_of(self._round)

    def take_notices(self) -> list[str]:
        """Return and forget the messages for the user, such as a failure to save."""
        notices = self.notices.copy()
        self.notices.clear()
        return notices

    def record(self) -> Record:
        return self._round.record(self._now())

    def act(self, side: int | None, action: Action) -> Snapshot:
        """Carry out an action. If it raises `RefusedError` or `MoveError`, nothing has changed."""
        if self._end_if_out_of_time() and action not in (Do.UNDO, Do.RESTART, Do.REMATCH):
            return self.snapshot
        if reason := refusal(now := self.snapshot, side, action):
            raise RefusedError(reason)
        if side is not None and (terms := offer_in(now, side, action)):
            if self._offer is None:
                self._make_offer(side, terms)
                return self.snapshot
            action = Do.ACCEPT  # Each has offered the same.
        match action:
            case Do.DECLINE:
                self._decline()
            case Do.WITHDRAW:
                self._close_offer(OfferEnd.WITHDRAWN, side or 0)
            case Do.CONSULT:
                self._note_help()
            case Do.HINT:
                self._note_help()
                if not self._hint:
                    self._hint = self._workers[2].start(thinking.hint, Record.of(self._round.match))
            case Do.HURRY:
                assert self._move is not None
                self._move.interrupt()
                self._note_help()
            case _:
                with self._changing():
                    self._apply(side or 0, action)
                if isinstance(action, Play):
                    self._after_move(now)
        return self.snapshot

    def set_presence(self, seat: int, presence: Presence) -> None:
        """Record that the guest in a seat has come or gone."""
        self._presence[seat] = presence
        self._run_clock(self._round.clocks.running if self._round.clocks else None)
        self._start_clock()

    def rename(self, seat: int, name: str) -> None:
        """Rename a seat for this round and later ones. An empty name restores the default."""
        first, second = seats = list(self.setup.seats)
        name = clean_name(name) or usual_name((first.spec, second.spec), seat)
        if name == seats[seat].name:
            return
        seats[seat] = replace(seats[seat], name=name)
        self.setup = replace(self.setup, seats=(seats[0], seats[1]))
        self._round.rename(seat ^ self._round.swapped, name)
        self._autosave.save(self._rounds, self._now())

    def poll(self, wait: float = 0.0, hold: bool = False) -> Snapshot:
        """Check the clocks, retry a failed save, and wait up to `wait` seconds for a worker.

        It rolls when that is due, and plays a computer's move when it arrives, unless `hold` is set
        to finish an animation.
        """
        self._autosave.retry(self._rounds, self._now())
        current, hold = self._round, hold or self._now() < self._no_reply_before
        if self._end_if_out_of_time() or current.over:
            pass
        elif self._draw_reply:
            self._poll_draw_reply(self._draw_reply, wait)
        elif self._hint:
            if self._hint.poll(wait) and self._hint.failure:
                self.notices.append(self._hint.failure)
                self._hint = None
        elif self._paused:
            pass
        elif current.is_rolling:
            self._poll_roll(wait, hold)
        elif not current.seats[current.match.turn].is_person:
            self._poll_move(wait, hold)
        return self.snapshot

    def suspend(self) -> None:
        """Pause, and end the workers' processes. They start again when they are needed."""
        with self._changing():
            self._paused = not self._round.over
        for worker in self._workers:
            worker.close()

    def close(self) -> None:
        self._end_if_out_of_time()
        self._run_clock(None)
        self._autosave.close(self._rounds, self._now())
        for worker in self._workers:
            worker.close()

    def _apply(self, side: int, action: Action) -> None:
        current = self._round
        match action:
            case Play(text):
                legal = current.match.position.by_notation
                move = legal[Notation(text)] if text in legal else current.match.parse(text)
                current.play(move, self._now())
            case Do.RESIGN:
                current.match.end(Outcome(1 - side, endings.RESIGNATION()))
            case Do.ACCEPT if self._terms is Terms.TAKEBACK:
                current.undo(asker=1 - side)
            case Do.ACCEPT if self._terms is Terms.REMATCH:
                self._apply(side, Do.REMATCH)
            case Do.ACCEPT:
                current.match.end(Outcome(None, endings.AGREEMENT()))
            case Do.PAUSE | Do.GO_ON:
                self._paused = action is Do.PAUSE
            case Do.UNDO | Do.REDO:
                step = current.undo if action is Do.UNDO else current.redo
                step()
                self._note = ""
                self._paused = not current.people
            case Do.RESTART | Do.REMATCH:
                self._run_clock(None)
                swapped = current.swapped ^ (action is Do.REMATCH)
                self._rounds.append(Round(self.setup, swapped, self._level_for, rng=self._starts))
                self._note = ""
                self._paused = False

    @property
    def _round(self) -> Round:
        return self._rounds[-1]

    def _after_move(self, before: Snapshot) -> None:
        """An offer lapses, unless it is the mover's own offer of a draw."""
        if before.turn in before.guests:
            self._no_reply_before = self._now() + GUEST_REPLY_DELAY
        if before.offer is None or not before.is_remote or self._round.over:
            return
        if (before.offer, before.terms) == (before.turn, Terms.DRAW):
            self._offer = before.offer
        else:
            self._close_offer(OfferEnd.LAPSED, before.turn)

    def _make_offer(self, side: int, terms: Terms) -> None:
        self._offer, self._terms = side, terms
        self._closed_offer = None
        self._declined.discard((side, terms))
        other = 1 - side
        if not (seat := self._round.seats[other]).is_person:
            question = self.record(), seat.spec, other
            self._draw_reply = self._worker(other).start(thinking.accepts_draw, *question)

    def _decline(self) -> None:
        assert self._offer is not None
        self._declined.add((self._offer, self._terms))
        self._close_offer(OfferEnd.DECLINED, 1 - self._offer)

    def _close_offer(self, end: OfferEnd, closer: int) -> None:
        self._offer = self._draw_reply = None
        self._closed_offer = ClosedOffer(self._terms, end, closer)

    def _note_help(self) -> None:
        if self._round.note_help():
            self._autosave.save(self._rounds, self._now())

    @property
    def _seed(self) -> int | None:
        seed = self.setup.seed
        return None if seed is None else seed + SEED_STEP * (len(self._rounds) - 1)

    def _poll_roll(self, wait: float, hold: bool) -> None:
        """A roll is saved before any shell can see it. An open offer stays open."""
        if hold:
            time.sleep(wait)
            return
        current, offer = self._round, self._offer
        with self._changing():
            current.play(current.rolls.next(self._seed), self._now())
        self._offer = None if current.over else offer

    def _poll_move(self, wait: float, hold: bool) -> None:
        current, side = self._round, self._round.match.turn
        if not self._move:
            if current.people:
                self._note = ""
            question = self.record(), current.seats[side].spec, self._seed
            self._move = self._worker(side).start(thinking.choose, *question)
        move = self._move
        if move.poll(wait):  # A computer's clock runs only while it thinks.
            self._run_clock(side if move.running else None)
        if move.failure or (move.result and not hold):
            with self._changing():
                if not move.result:
                    raise PluginError(move.failure)
                self._note = move.result.note
                if self._note:  # A level adds a note only when it plays below its strength.
                    current.note_help()
                if resigns(self.setup.game, current.match.state, move.result.score):
                    self._apply(side, Do.RESIGN)
                    return
                with blame(self.setup.game.title):  # It fails if the game's notation varies.
                    played = current.match.position.by_notation[move.result.move]
                current.play(played, self._now())

    def _poll_draw_reply(self, reply: Task[None, bool], wait: float) -> None:
        reply.poll(wait)
        if reply.result:
            with self._changing():
                self._apply(0, Do.ACCEPT)
        elif not reply.running:
            name = shown_name(self._round.seats[1 - self._round.match.turn].name)
            self.notices.append(reply.failure or tr("{name} declines the draw", name=name))
            self._decline()

    def _contestant(self, side: int) -> Contestant:
        current, clocks = self._round, self._round.clocks
        seat = current.seats[side]
        label = shown_name(seat.name)
        if seat.name == current.seats[1 - side].name:
            label = tr("{name} ({side})", name=label, side=self.setup.game.sides[side].name)
        points = [each.points(side ^ current.swapped ^ each.swapped) for each in self._rounds]
        return Contestant(
            seat=seat,
            label=label,
            score=sum(points),
            wins=points.count(1),
            clock_runs=clocks is not None and clocks.running == side,
            seconds=clocks.left(side, self._now()) if clocks else None,
            control=clocks.controls[side] if clocks else None,
            presence=self._presence.get(side ^ current.swapped),
            has_moved=any(ply.side == side and not ply.is_roll for ply in self._history.plies),
            declined=frozenset(terms for asker, terms in self._declined if asker == side),
        )

    def _worker(self, side: int) -> Worker:
        return self._workers[side ^ self._round.swapped]

    def _run_clock(self, side: int | None) -> None:
        if clocks := self._round.clocks:
            clocks.run(None if self._clocks_wait else side, self._now())

    def _start_clock(self) -> None:
        """Start a person's clock. A computer's starts when it begins to think."""
        current = self._round
        is_waiting = current.over or current.is_rolling or self._paused
        if current.match.turn in current.people and not is_waiting:
            self._run_clock(current.match.turn)

    @property
    def _clocks_wait(self) -> bool:
        return not self._round.clocks_started or Presence.AWAITED in self._presence.values()

    def _end_if_out_of_time(self) -> bool:
        """End the round if the side to move has no time left. Returns whether it did."""
        current, side = self._round, self._round.match.turn
        if current.over or not current.clocks or current.clocks.left(side, self._now()):
            return False
        with self._changing():
            current.end_on_time(side)
        return True

    @contextmanager
    def _changing(self) -> Iterator[None]:
        """Wraps every change. If a plugin fails in it, the round ends on its last good position."""
        try:
            yield
        except PluginError as error:
            self._round.fault = str(error)
        self._changed()

    def _changed(self) -> None:
        """After every change: cancel offers and searches, save the game, and restart the clock."""
        current = self._round
        self._offer = self._closed_offer = self._move = self._hint = self._draw_reply = None
        self._declined.clear()
        for worker in self._workers:
            worker.cancel()
        self._run_clock(None)
        current.undo_undrawable()
        self._revision += 1
        if self.setup.has_guests and has_chance(self.setup.game):
            self._no_reply_before = self._now() + GUEST_REPLY_DELAY
        self._history = current.match.history
        self._autosave.save(self._rounds, self._now())  # Before a clock starts: it takes time.
        is_matched = current.people and any(seat.spec == MATCH_ME for seat in self.setup.seats)
        person = current.seats[current.people[0]].name if is_matched and current.over else None
        self._next_level = self._level_for(person) if person and self._level_for else None
        self._start_clock()
