"""The rolls of a round. One that is undone is kept, and comes again as that side's next."""

from collections.abc import Mapping

from boardgames.core.errors import blame
from boardgames.core.game import Move, Notation
from boardgames.core.match import Match

TAGS = ("FirstUndoneRolls", "SecondUndoneRolls")


class Rolls:
    def __init__(self, match: Match, tags: Mapping[str, str]) -> None:
        """`tags` are those of the stored game that the match goes on with."""
        self._match = match
        with blame(match.game.title):
            undone = [match.game.split_moves(tags[tag]) if tag in tags else [] for tag in TAGS]
        self._rolled = [self._played(side) + undone[side] for side in (0, 1)]

    def next(self, seed: int | None) -> Move:
        """The outcome of the roll that is due."""
        here = self._match.position
        rolled, index = self._rolled[here.turn], len(self._played(here.turn))
        if index < len(rolled) and rolled[index] in here.by_notation:
            return here.by_notation[Notation(rolled[index])]
        outcome = self._match.roll(seed)
        rolled.insert(index, here.notate(outcome))
        return outcome

    @property
    def tags(self) -> dict[str, str]:
        """The undone rolls, to be stored with the game."""
        undone = (self._rolled[side][len(self._played(side)) :] for side in (0, 1))
        return {tag: " ".join(rolls) for tag, rolls in zip(TAGS, undone, strict=True) if rolls}

    def _played(self, side: int) -> list[str]:
        return [ply.text for ply in self._match.plies if ply.is_roll and ply.side == side]
