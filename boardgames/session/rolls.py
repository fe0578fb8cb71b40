"""The rolls of a round. One that is undone is kept, and comes again as that side's next.

Rolls with different odds are kept apart. Otherwise a six of an eight-sided die could be spent on a
six-sided one, and an eight would be lost there.
"""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from zlib import crc32

from boardgames.core.chance import probabilities
from boardgames.core.errors import blame
from boardgames.core.game import Move, Notation
from boardgames.core.match import Match
from boardgames.core.position import Position

UNDONE_ROLLS = "UndoneRolls"
"""The start of each tag that holds some."""


class Rolls:
    def __init__(self, match: Match, tags: Mapping[str, str]) -> None:
        """`tags` are those of the stored game that the match goes on with."""
        self._match = match
        self._rolled = self._played()
        with blame(match.game.title):
            for tag, undone in tags.items():
                if tag.startswith(UNDONE_ROLLS):
                    self._rolled[tag] += match.game.split_moves(undone)

    def next(self, seed: int | None) -> Move:
        """The outcome of the roll that is due."""
        here = self._match.position
        tag = _tag_for(here)
        rolled, index = self._rolled[tag], len(self._played()[tag])
        if index >= len(rolled) or rolled[index] not in here.by_notation:
            rolled[index : index + 1] = [here.notate(self._match.roll(seed))]
        return here.by_notation[Notation(rolled[index])]

    @property
    def tags(self) -> dict[str, str]:
        """The undone rolls, to be stored with the game."""
        played = self._played()
        undone = {tag: rolled[len(played[tag]) :] for tag, rolled in self._rolled.items()}
        return {tag: " ".join(rolls) for tag, rolls in undone.items() if rolls}

    def _played(self) -> defaultdict[str, list[str]]:
        """By their tags."""
        played = defaultdict[str, list[str]](list)
        for before, ply in zip(self._match.positions, self._match.plies, strict=False):
            if ply.is_roll:
                played[_tag_for(before)].append(ply.text)
        return played


@lru_cache(maxsize=1_024)  # Every save asks about every roll so far.
def _tag_for(here: Position) -> str:
    """It is the same for all of a side's rolls that have the same odds."""
    shares = probabilities(here.chances)
    odds = sorted(f"{word} {shares[outcome]:.6f}" for word, outcome in here.by_notation.items())
    return f"{UNDONE_ROLLS}{here.turn + 1}_{crc32(' '.join(odds).encode()):08x}"
