"""How the men move.

Each side counts the points from its own home, so its men move from 24 down to 1. A side's men are
26 counts: those borne off, those on each point, and those on the bar.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

OFF, HOME, BAR = 0, 6, 25
MEN = 15
START = bytes({24: 2, 13: 5, 8: 3, 6: 5}.get(point, 0) for point in range(BAR + 1))

Men = tuple[bytes, bytes]
"""Those of the side to move, and the other's."""
Hop = tuple[int, int]
"""One man's move by one die: from, and to."""
Play = tuple[Hop, ...]
"""A whole turn. It is empty if no man can move."""
Roll = tuple[int, int]


class State(NamedTuple):
    """`dice` is empty until they are rolled. `unused` are those still to play: four for doubles."""

    men: Men
    turn: int
    dice: tuple[int, ...] = ()
    unused: tuple[int, ...] = ()
    is_opening: bool = False
    began: Men | None = None
    """In a half-made turn, how the men stood before it."""

    def rolled(self, roll: Roll) -> "State":
        """In the opening roll the first die is White's, and the higher one begins."""
        high, low = max(roll), min(roll)
        turn = int(roll[0] < roll[1]) if self.is_opening else self.turn
        men = self.men if turn == self.turn else (self.men[1], self.men[0])
        return State(men, turn, (high, low), (high,) * 4 if high == low else (high, low))

    def men_of(self, side: int) -> bytes:
        return self.men[side != self.turn]


def last_man(men: bytes) -> int:
    return len(men.rstrip(b"\0")) - 1


def pips(men: bytes) -> int:
    return sum(point * count for point, count in enumerate(men))


def is_race(men: Men) -> bool:
    """Whether the sides have passed each other."""
    return last_man(men[0]) + last_man(men[1]) < BAR


def hops(men: Men, die: int) -> Iterator[Hop]:
    own, other = men
    last = last_man(own)
    for start in (BAR,) if last == BAR else range(last, OFF, -1):
        if own[start]:
            end = start - die
            if end > OFF:
                if other[BAR - end] < 2:
                    yield start, end
            elif last <= HOME and (end == OFF or start == last):
                yield start, OFF


def after(men: Men, hop: Hop) -> Men:
    start, end = hop
    own, other = bytearray(men[0]), men[1]
    own[start] -= 1
    own[end] += 1
    if end != OFF and other[BAR - end]:
        hit = bytearray(other)
        hit[BAR - end] -= 1
        hit[BAR] += 1
        other = bytes(hit)
    return bytes(own), other


@lru_cache(maxsize=64)
def plays(men: Men, dice: tuple[int, ...]) -> dict[Men, Play]:
    """One legal play for each position that can be reached. The higher die comes first in `dice`.

    As many dice as possible must be used and, if only one can be, the higher.
    """
    best: dict[Men, Play] = {}
    most = -1
    for order in dict.fromkeys((dice, dice[::-1])):
        reached: dict[Men, Play] = {men: ()}
        used = 0
        for die in order:
            onward: dict[Men, Play] = {}
            for here, play in reached.items():
                for hop in hops(here, die):
                    onward.setdefault(after(here, hop), (*play, hop))
            if not onward:
                break
            reached, used = onward, used + 1
        if used > most:
            best, most = reached, used
        elif used == most == len(dice):
            best = reached | best
    return best


def next_hops(state: State) -> list[tuple[Hop, State]]:
    """With any unused die, the lower first, whether or not the turn can then be finished."""
    found, began = [], state.began or state.men
    for die in sorted(set(state.unused)):
        unused = list(state.unused)
        unused.remove(die)
        for hop in hops(state.men, die):
            men = after(state.men, hop)
            found.append((hop, state._replace(men=men, unused=tuple(unused), began=began)))
    return found


def can_finish(state: State) -> bool:
    """Whether a half-made turn can become a legal play."""
    if onward := next_hops(state):
        return any(can_finish(each) for _, each in onward)
    whole = state.dice * 2 if state.dice[0] == state.dice[1] else state.dice
    return state.men in plays(state.began or state.men, whole)


def single_moves(state: State) -> dict[Hop, State]:
    """Where each man can go next, with one die or several.

    Of two ways to a point, it takes the one with fewer dice, and then the one that hits less.
    """
    found: dict[Hop, State] = {}
    ways = next_hops(state)
    while ways := [(hop, each) for hop, each in ways if can_finish(each)]:
        for hop, each in sorted(ways, key=lambda way: way[1].men[1][BAR]):
            found.setdefault(hop, each)
        ways = [
            ((start, further), onward)
            for (start, end), each in ways
            for (point, further), onward in next_hops(each)
            if point == end
        ]
    return found


def journeys(play: Play) -> list[list[int]]:
    """The points that each man visits, the man from farthest back first."""
    found: list[list[int]] = []
    for start, end in sorted(play, reverse=True):
        if journey := next((each for each in found if each[-1] == start), None):
            journey.append(end)
        else:
            found.append([start, end])
    return found
