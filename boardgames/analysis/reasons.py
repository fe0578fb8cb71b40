"""Why a move is bad: the wins and blocks that it misses, and the words for the rest."""

from collections.abc import Sequence
from typing import NamedTuple

from boardgames.ai.search.tactics import BlunderCheck, win_in_one
from boardgames.core.abilities import Reasons, Slip
from boardgames.core.errors import blame
from boardgames.core.game import Move, Notation
from boardgames.core.player import Request
from boardgames.core.position import Position
from boardgames.core.score import Score, percent
from boardgames.core.text import printable
from boardgames.core.wording import spoken


class Lapse(NamedTuple):
    """A win in one was missed; or, given a `punishment`, one was needlessly allowed."""

    better: Notation
    punishment: Sequence[Notation] | None = None


def lapse_in(position: Position, move: Move, advice: Notation) -> Lapse | None:
    """It goes by the rules alone. The judge's `advice` is the better move, if that is safe."""
    game, after = position.game, position.after(move)
    if after.outcome and after.outcome.winner == position.turn:
        return None
    with blame(game.title):
        if win := win_in_one(Request(game, position.state)):
            return Lapse(position.notate(win.move))
        guard = BlunderCheck(Request(game, position.state))
        if not guard.loses(move):
            return None
        words = sorted(position.by_notation, key=lambda word: word != advice)
        safe = next((word for word in words if not guard.loses(position.by_notation[word])), None)
        win = None if after.outcome else win_in_one(Request(game, after.state))
    return Lapse(safe, [after.notate(win.move)] if win else []) if safe else None


def with_forced_win(slip: Slip) -> Slip:
    """Of a win that is missed and one that is allowed, the nearer tells more."""
    best, got = slip.best, slip.got
    misses = best.moves if best.result == "win" and got.result != "win" else 0
    allows = got.moves if got.result == "loss" and best.result != "loss" else 0
    if misses and not 0 < allows < misses:
        return slip._replace(misses=misses)
    return slip._replace(allows=allows)


def reason(position: Position, slip: Slip) -> str:
    """What the move does, as in "allows a win in 2"."""
    game = position.game
    with blame(game.title):
        if own := isinstance(game, Reasons) and game.reason_for_slip(slip):
            return printable(own)
    after = position.after(slip.move)
    if slip.misses:
        return f"misses a win in {slip.misses}"
    if after.outcome:
        return "loses at once" if after.outcome.winner == 1 - position.turn else "ends in a draw"
    if slip.allows == 1 and (block := _block(position, after, slip)):
        return f"leaves {spoken(position, block)} unblocked"
    if slip.allows:
        return f"allows a win in {slip.allows}"
    if (uncounted := with_forced_win(slip)).misses or uncounted.allows:
        return "misses a forced win" if uncounted.misses else "allows a forced win"
    before, now = (_chance(score, game.estimate_scale) for score in (slip.best, slip.got))
    return f"cuts chances from {before} to {now}"


def _block(position: Position, after: Position, slip: Slip) -> Notation | None:
    """The better move, if it takes the very place where the opponent now wins."""
    better, answer = slip.better[0], next(iter(slip.refutation), None)
    if answer is None or better == slip.move:
        return None
    own, other = (
        [step.cells for step in here.gestures[move].steps]
        for here, move in ((position, better), (after, answer))
    )
    return position.notate(better) if len(own) == 1 and own == other else None


def _chance(score: Score, scale: float) -> str:
    return percent(score.chance(scale))
