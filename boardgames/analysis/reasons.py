"""Explaining why a move is bad."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from boardgames.ai.search.tactics import Tactics
from boardgames.core.abilities import Reasons, Slip
from boardgames.core.errors import blame
from boardgames.core.game import Move, Notation
from boardgames.core.player import Request
from boardgames.core.position import Position
from boardgames.core.score import percent
from boardgames.core.template import Template
from boardgames.core.text import printable
from boardgames.wording import is_column

MISSES_A_WIN = Template("misses-win", "misses a win in {moves}")
ALLOWS_A_WIN = Template("allows-win", "allows a win in {moves}")
MISSES_A_FORCED_WIN = Template("misses-forced-win", "misses a forced win")
ALLOWS_A_FORCED_WIN = Template("allows-forced-win", "allows a forced win")
LOSES_AT_ONCE = Template("loses-at-once", "loses at once")
ENDS_IN_A_DRAW = Template("ends-in-draw", "ends in a draw")
LEAVES_UNBLOCKED = Template("leaves-unblocked", "leaves {place} unblocked")
LEAVES_A_COLUMN = Template("leaves-column", "leaves column {place} unblocked")
CUTS_CHANCES = Template(
    "cuts-chances", lambda before, after: f"cuts chances from {percent(before)} to {percent(after)}"
)


class Oversight(NamedTuple):
    """A missed win in one or, if there is a `punishment`, a needlessly allowed one."""

    better: Notation
    punishment: Sequence[Notation] | None = None


def find_oversight(position: Position, move: Move, advice: Notation) -> Oversight | None:
    """Look for one by the rules alone. The judge's `advice` is the better move, if it is safe."""
    game, after = position.game, position.after(move)
    if after.outcome and after.outcome.winner == position.turn:
        return None
    with blame(game.title):
        if win := Tactics(Request(game, position.state), math.inf).win_in_one():
            return Oversight(position.notate(win.move))
        check = Tactics(Request(game, position.state), math.inf)
        if not check.loses(move):
            return None
        words = sorted(position.by_notation, key=lambda word: word != advice)
        safe = next((word for word in words if not check.loses(position.by_notation[word])), None)
        win = None if after.outcome else Tactics(Request(game, after.state), math.inf).win_in_one()
    return Oversight(safe, [after.notate(win.move)] if win else []) if safe else None


def with_forced_win(slip: Slip) -> Slip:
    """Fill in the forced win that the move misses or allows; of the two, the shorter."""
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
        return MISSES_A_WIN(moves=slip.misses)
    if after.outcome:
        return LOSES_AT_ONCE() if after.outcome.winner == 1 - position.turn else ENDS_IN_A_DRAW()
    if slip.allows == 1 and (block := _block(position, after, slip)):
        return (LEAVES_A_COLUMN if is_column(position, block) else LEAVES_UNBLOCKED)(place=block)
    if slip.allows:
        return ALLOWS_A_WIN(moves=slip.allows)
    if (uncounted := with_forced_win(slip)).misses or uncounted.allows:
        return MISSES_A_FORCED_WIN() if uncounted.misses else ALLOWS_A_FORCED_WIN()
    scale = game.estimate_scale
    return CUTS_CHANCES(before=slip.best.chance(scale), after=slip.got.chance(scale))


def _block(position: Position, after: Position, slip: Slip) -> Notation | None:
    """The better move, if it would have taken the place where the opponent now wins."""
    better, answer = slip.better[0], next(iter(slip.refutation), None)
    if answer is None or better == slip.move:
        return None
    own, other = (
        [step.cells for step in here.gestures[move].steps]
        for here, move in ((position, better), (after, answer))
    )
    return position.notate(better) if len(own) == 1 and own == other else None
