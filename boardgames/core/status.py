"""Who is to move, or how a game ended, in words."""

from collections.abc import Sequence

from boardgames.core.game import Outcome
from boardgames.core.phrase import tr
from boardgames.core.position import DIAGRAM_OUTCOME, Position


def to_act(position: Position, name: str) -> str:
    if position.chances:
        return tr("{name} to roll", name=name)
    return tr("{name} to move", name=name)


def ending(outcome: Outcome, names: Sequence[str]) -> str:
    """The result with its reason, such as "White wins: checkmate"."""
    return with_reason(headline(outcome, names), outcome.reason)


def with_reason(result: str, reason: str) -> str:
    if not reason:
        return result
    # Translators: such as "White wins: checkmate". Use brackets if {result} has a colon.
    return tr("{result}: {reason}", result=result, reason=reason)


def headline(outcome: Outcome, names: Sequence[str]) -> str:
    if outcome == DIAGRAM_OUTCOME:
        return tr("Diagram")
    if outcome.winner is None:
        return tr.in_context("a result", "Draw")
    return tr("{name} wins", name=names[outcome.winner])
