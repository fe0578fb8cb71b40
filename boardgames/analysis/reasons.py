"""Explaining why a move is bad.

A reason is one whole message, whose subject is the move. Version 1.1 stored only its English, from
which a template gets its arguments as text.
"""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from boardgames.ai.search.tactics import Tactics
from boardgames.core.abilities import Reasons, Slip
from boardgames.core.errors import blame
from boardgames.core.game import Move, Notation
from boardgames.core.phrase import tr
from boardgames.core.player import Request
from boardgames.core.position import Position
from boardgames.core.score import percent
from boardgames.core.template import Template, as_coded, from_json
from boardgames.core.text import printable
from boardgames.wording import is_column


def _misses_a_win(moves: int | str) -> str:
    # Translators: what a bad move does. {count} is a number of moves.
    return tr.plural("misses a win in {count}", "misses a win in {count}", int(str(moves)))


def _allows_a_win(moves: int | str) -> str:
    # Translators: what a bad move does. {count} is a number of moves.
    return tr.plural("allows a win in {count}", "allows a win in {count}", int(str(moves)))


def _cuts_chances(before: float | str, after: float | str) -> str:
    """Each is a chance from 0 to 1 or, as text, a percentage."""
    old, new = (int(each) / 100 if isinstance(each, str) else each for each in (before, after))
    return tr.in_context(
        "what a bad move does",
        "cuts chances from {before} to {after}",
        before=percent(old),
        after=percent(new),
    )


MISSES_A_WIN = Template("misses-win", _misses_a_win, formerly="misses a win in (?P<moves>[0-9]+)")
ALLOWS_A_WIN = Template("allows-win", _allows_a_win, formerly="allows a win in (?P<moves>[0-9]+)")
MISSES_A_FORCED_WIN = Template(
    "misses-forced-win",
    tr.in_context("what a bad move does", "misses a forced win"),
    formerly="misses a forced win",
)
ALLOWS_A_FORCED_WIN = Template(
    "allows-forced-win",
    tr.in_context("what a bad move does", "allows a forced win"),
    formerly="allows a forced win",
)
LOSES_AT_ONCE = Template(
    "loses-at-once",
    tr.in_context("what a bad move does", "loses at once"),
    formerly="loses at once",
)
ENDS_IN_A_DRAW = Template(
    "ends-in-draw",
    tr.in_context("what a bad move does", "ends in a draw"),
    formerly="ends in a draw",
)
LEAVES_UNBLOCKED = Template(
    "leaves-unblocked",
    tr.in_context("what a bad move does", "leaves {place} unblocked"),
    formerly="leaves (?P<place>[^ ]+) unblocked",
)
LEAVES_A_COLUMN = Template(
    "leaves-column",
    tr.in_context("what a bad move does", "leaves column {place} unblocked"),
    formerly="leaves column (?P<place>[^ ]+) unblocked",
)
CUTS_CHANCES = Template(
    "cuts-chances",
    _cuts_chances,
    formerly="cuts chances from (?P<before>[0-9]{1,2})% to (?P<after>[0-9]{1,2})%",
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


def stored_reason(stored: Any) -> str:
    """A reason from its JSON data, as a phrase if it is known. Raises a `TypeError` if invalid."""
    return as_coded(from_json(stored))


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
