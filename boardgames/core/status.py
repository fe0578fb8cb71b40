"""Who is to move, or how a game ended, in words."""

from collections.abc import Sequence

from boardgames.core.game import Outcome
from boardgames.core.position import DIAGRAM_OUTCOME, Position


def to_act(position: Position, name: str) -> str:
    return f"{name} to {'roll' if position.chances else 'move'}"


def ending(outcome: Outcome, names: Sequence[str]) -> str:
    """The result with its reason, such as "White wins: checkmate"."""
    return ": ".join(filter(None, [headline(outcome, names), outcome.reason]))


def headline(outcome: Outcome, names: Sequence[str]) -> str:
    if outcome == DIAGRAM_OUTCOME:
        return "Diagram"
    return "Draw" if outcome.winner is None else f"{names[outcome.winner]} wins"
