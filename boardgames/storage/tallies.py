"""Each name's wins, draws and losses against each other one."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from boardgames.core.player import GUEST, HUMAN
from boardgames.core.record import WINNERS
from boardgames.storage.library import Finished
from boardgames.storage.search import folded, mentions

MAX_TALLIES = 1_000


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

    def matching(self, search: str = "") -> list[Tally]:
        """The tallies whose names or game id match a search, those with the most games first.

        Of two names, the first is a person's, else the one searched for, else the more active.
        """
        words = folded(search).split()

        def precedence(name: str) -> tuple[bool, bool, int, str]:
            is_searched = any(word in folded(name) for word in words)
            return name not in self._people, not is_searched, -self._played[name], name

        counts: dict[tuple[str, str, str], list[int]] = {}  # Wins, draws and losses.
        for (game, names, result), games in self._results.items():
            if mentions(" ".join((game, *names)), search):
                name, opponent = sorted(names, key=precedence)
                winner = WINNERS[result]
                column = 1 if winner is None else 0 if names[winner] == name else 2
                counts.setdefault((game, name, opponent), [0, 0, 0])[column] += games
        pairs = sorted(counts, key=lambda pair: (-sum(counts[pair]), pair))
        return [Tally(*pair, *counts[pair]) for pair in pairs[:MAX_TALLIES]]
