"""Drilling a repertoire: line after line, through the positions that are due."""

import time
from collections.abc import Sequence
from typing import NamedTuple

from boardgames.core.game import Notation
from boardgames.core.match import Match
from boardgames.practice.repertoire import Place, Repertoire
from boardgames.practice.schedule import Schedule, start_of_day

NEW_A_DAY = 20


class Workload(NamedTuple):
    """The positions that are due, today's share of the new ones, and the rest in their turn."""

    due: list[Place]
    new: list[Place]
    later: list[Place]

    @property
    def today(self) -> list[Place]:
        return self.due + self.new


def workload(repertoire: Repertoire, schedule: Schedule, now: float) -> Workload:
    questions = repertoire.questions
    times, midnight = schedule.times() if questions else {}, start_of_day(now)
    unseen = [place for place in questions if place.id not in times]
    seen = [place for place in questions if place.id in times]
    allowed = max(0, NEW_A_DAY - sum(times[place.id].added >= midnight for place in seen))
    waiting = sorted((p for p in seen if times[p.id].due > now), key=lambda p: times[p.id].due)
    due = [place for place in seen if times[place.id].due <= now]
    return Workload(due, unseen[:allowed], unseen[allowed:] + waiting)


class Drill:
    """`match` is the line in play, and `place` its position. A missed position is asked again."""

    def __init__(self, repertoire: Repertoire, schedule: Schedule, places: Sequence[Place]) -> None:
        self.repertoire = repertoire
        self._schedule = schedule
        self._to_ask = dict.fromkeys(places)
        self._missed: set[Place] = set()
        self._visited: set[Place] = set()
        self.asked: set[Place] = set()
        self.place: Place | None = None
        self.match = Match(repertoire.game)
        self.comments: tuple[str, ...] = ()
        """On the last move."""
        self.is_asking = False
        self.is_missed = False
        """Whether the present question has had a wrong answer, or a hint."""

    @property
    def left(self) -> int:
        return len(self._to_ask)

    @property
    def share_done(self) -> float:
        return 1 - self.left / len(self.asked | self._to_ask.keys())

    @property
    def right_at_once(self) -> int:
        return len(self.asked - self._missed)

    def next_line(self) -> bool:
        """Begin at the next position to ask, with the moves before it already played."""
        self.place = place = next(iter(self._to_ask), None)
        self._visited, self.is_missed, self.comments = set(), False, ()
        if place:
            self.match = place.posed(self.repertoire.game)
            if place.parent:
                self.comments = (
                    self.repertoire.places[place.parent.id].moves[place.last_move].comments
                )
        self.is_asking = bool(place)
        return self.is_asking

    def answer(self, move: Notation) -> bool:
        """Play any move that the repertoire has here, or else count a miss."""
        assert self.place is not None
        if move not in self.place.moves:
            self.miss()
            return False
        place, is_first_try = self.place, not self.is_missed
        self._play(move)
        if place in self._to_ask:
            del self._to_ask[place]
            if not is_first_try:
                self._to_ask[place] = None
            else:
                self.asked.add(place)
                self._schedule.record(place.id, True, time.time())
        return True

    def miss(self) -> None:
        assert self.place is not None
        if not self.is_missed:
            self.is_missed = True
            self.asked.add(self.place)
            self._to_ask[self.place] = None
            if self.place not in self._missed:
                self._missed.add(self.place)
                self._schedule.record(self.place.id, False, time.time())

    def reply(self) -> bool:
        """Play the other side's move toward a position to ask. False at the end of the line."""
        move = self.place and not self.place.is_own_turn and self._way_from(self.place)
        if move:
            self._play(move)
        return bool(move)

    def _play(self, move: Notation) -> None:
        assert self.place is not None
        self._visited.add(self.place)
        self.place, self.comments, _ = self.place.moves[move]
        self.is_missed = False
        self.match.replay([move])
        self.is_asking = self.place.is_own_turn and bool(self._way_from(self.place))

    def _way_from(self, start: Place) -> Notation | None:
        """The first move toward a position that is still to be asked, without repeating one."""
        if start in self._visited or self.match.outcome:
            return None
        if start in self._to_ask:
            return next(iter(start.moves))
        seen = self._visited | {start}
        for move, first in start.moves.items():
            stack = [first.to]
            while stack:
                if (place := stack.pop()) not in seen:
                    if place in self._to_ask:
                        return move
                    seen.add(place)
                    stack += [reply.to for reply in place.moves.values()]
        return None
