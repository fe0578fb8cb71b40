"""A player that can be a judge whose verdicts do not depend on the computer's speed."""

from abc import ABC, abstractmethod

from boardgames.core.game import AnyGame
from boardgames.core.player import Decision, Request


class Assessor(ABC):
    """It is not public, so its methods have names that no plugin's will."""

    @abstractmethod
    def _nodes_a_second(self, game: AnyGame) -> int:
        """What a middling computer manages. It is stated, and never measured."""

    @abstractmethod
    def _assess(self, request: Request) -> Decision:
        """As `choose`, in any order of positions, and keeping what it knows of the others."""

    def _assess_several(self, request: Request, count: int) -> list[Decision]:
        """The best moves, from one search. With none, it is asked for one after another."""
        return []
