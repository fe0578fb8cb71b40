"""One name's wins, draws and losses against each other one."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from boardgames.core.record import WINNERS
from boardgames.storage.library import Finished


class Tally(NamedTuple):
    opponent: str
    wins: int
    draws: int
    losses: int


def tallies_of(name: str, games: Iterable[Finished]) -> list[Tally]:
    """The most frequent opponent first."""
    points: dict[str, Counter[float]] = defaultdict(Counter)
    for game in games:
        if name in game.names:
            side, winner = game.names.index(name), WINNERS[game.result]
            points[game.names[1 - side]][0.5 if winner is None else winner == side] += 1
    tallies = [Tally(opponent, own[1], own[0.5], own[0]) for opponent, own in points.items()]
    return sorted(tallies, key=lambda tally: (-sum(tally[1:]), tally.opponent))
