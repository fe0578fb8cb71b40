"""Each name's wins, draws and losses against each other one."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from boardgames.core.player import GUEST, HUMAN
from boardgames.core.record import WINNERS
from boardgames.storage.library import Finished
from boardgames.storage.search import folded, mentions


class Tally(NamedTuple):
    """How one name has done against another in one game."""

    game: str
    name: str
    opponent: str
    wins: int
    draws: int
    losses: int


class Tallies:
    def __init__(self, games: Iterable[Finished]) -> None:
        self._results = Counter[tuple[str, tuple[str, str], str]]()
        self._played = Counter[str]()
        self._people: set[str] = set()
        for each in games:
            self._results[each.game, each.names, each.result] += 1
            for name, player in zip(each.names, each.players, strict=True):
                self._played[name] += 1
                if player in (HUMAN, GUEST):
                    self._people.add(name)

    def matching(self, search: str = "", most: int = 1_000) -> list[Tally]:
        """Each pair once for each game, the busiest first. A search is of names and the game's id.

        The name that leads is a person's; then one that was searched for; then the busier one.
        """
        words = folded(search).split()

        def precedence(name: str) -> tuple[bool, bool, int, str]:
            is_sought = any(word in folded(name) for word in words)
            return name not in self._people, not is_sought, -self._played[name], name

        counts: dict[tuple[str, str, str], list[int]] = {}
        for (game, names, result), games in self._results.items():
            if mentions(" ".join((game, *names)), search):
                name, opponent = sorted(names, key=precedence)
                winner = WINNERS[result]
                place = 1 if winner is None else 2 * (names[winner] != name)
                counts.setdefault((game, name, opponent), [0, 0, 0])[place] += games
        pairs = sorted(counts, key=lambda pair: (-sum(counts[pair]), pair))
        return [Tally(*pair, *counts[pair]) for pair in pairs[:most]]
