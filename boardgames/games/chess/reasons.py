"""A review's reasons why a chess move is bad: a missed or allowed mate, or lost material."""

from collections import Counter
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from boardgames import Slip, Template
from boardgames.core.phrase import tr
from boardgames.games.chess.board import PIECES, POINTS, Move, State
from boardgames.games.chess.material_wording import NUMBERS, loses, misses_winning
from boardgames.games.chess.rules import Rules, is_capture, king_attacked

MIN_DROP_PER_POINT, MAX_DROP_PER_POINT = 35, 400
"""Material explains a drop in the score only if each point of it is worth so many centipawns."""
MAX_DROP = 2_000
_TRADE = "(?P<more>.+?)(?: for (?P<less>.+))?"


def _misses_mate(moves: int | str) -> str:
    # Translators: what a bad move does. {count} is a number of moves.
    return tr.plural("misses mate in {count}", "misses mate in {count}", int(str(moves)))


def _allows_mate(moves: int | str) -> str:
    # Translators: what a bad move does. {count} is a number of moves.
    return tr.plural("allows mate in {count}", "allows mate in {count}", int(str(moves)))


GIVES_STALEMATE = Template(
    "chess.gives-stalemate",
    tr.in_context("what a bad move does", "gives stalemate"),
    formerly="gives stalemate",
)
MISSES_MATE = Template(
    "chess.misses-mate", _misses_mate, formerly="misses mate in (?P<moves>[0-9]+)"
)
ALLOWS_MATE = Template(
    "chess.allows-mate", _allows_mate, formerly="allows mate in (?P<moves>[0-9]+)"
)
LEAVES_THE_KING = Template(
    "chess.leaves-king",
    tr.in_context("what a bad move does", "leaves the king to be taken"),
    formerly="leaves the king to be taken",
)
MISSES_THE_KING = Template(
    "chess.misses-king",
    tr.in_context("what a bad move does", "misses taking the king"),
    formerly="misses taking the king",
)
LOSES = Template("chess.loses", loses, formerly=f"loses (?=(?:a|the|{'|'.join(NUMBERS)}) ){_TRADE}")
MISSES_WINNING = Template(
    "chess.misses-winning", misses_winning, formerly=f"misses winning {_TRADE}"
)
"""The arguments of the last two are the letters of pieces, such as "Q" and "RN"."""


class Trade(NamedTuple):
    """The letters of the pieces that the mover has lost, and of those that it has won."""

    lost: str
    won: str

    @property
    def gain(self) -> int:
        return sum(POINTS[kind] for kind in self.won) - sum(POINTS[kind] for kind in self.lost)


def mating_reason(slip: Slip, laws: Rules) -> str | None:
    if laws.check:
        return MISSES_MATE(moves=slip.misses) if slip.misses else ALLOWS_MATE(moves=slip.allows)
    if slip.allows == 1:
        return LEAVES_THE_KING()
    return MISSES_THE_KING() if slip.misses == 1 else None


def material_reason(slip: Slip, laws: Rules) -> str | None:
    """Compare the material won and lost after the move with that in the better line."""
    played = _trades(slip.state, [slip.move, *slip.refutation], laws)
    best = _trades(slip.state, slip.better, laws)
    if not (played and best):
        return None
    drop = min(int(slip.best) - int(slip.got), MAX_DROP)

    def explains(points: int) -> bool:
        return points > 0 and MIN_DROP_PER_POINT * points <= drop <= MAX_DROP_PER_POINT * points

    for trade in _lasting(played, -1):
        from_then_on = best[played.index(trade) :] or best[-1:]
        is_avoidable = any(each.gain > trade.gain for each in from_then_on)
        if is_avoidable and -trade.gain >= best[0].gain and explains(best[0].gain - trade.gain):
            return LOSES(more=trade.lost, less=trade.won)
    for trade in _lasting(best, 1):
        if explains(trade.gain - max(each.gain for each in played)):
            return MISSES_WINNING(more=trade.won, less=trade.lost)
    return None


def _lasting(trades: Sequence[Trade], sign: int) -> list[Trade]:
    """The gains (`sign` 1) or losses (-1) of which the rest of the line undoes under a fifth."""
    gains = [sign * trade.gain for trade in trades]
    return [trade for n, trade in enumerate(trades) if 0 < 4 * gains[n] < 5 * min(gains[n:])]


def _trades(start: State, line: Sequence[Move], laws: Rules) -> list[Trade]:
    """The material traded so far, at each quiet position of a line before any promotion."""
    state = start
    trades = []
    for index, move in enumerate(takewhile(lambda move: not move.promotion, line)):
        if index > 1 and not (is_capture(state, move) or king_attacked(state, state.turn)):
            lost = _material(start, start.turn) - _material(state, start.turn)
            won = _material(start, 1 - start.turn) - _material(state, 1 - start.turn)
            trades.append(_net_trade(lost, won))
        state = laws.play(state, move)
    return trades


def _material(state: State, side: int) -> Counter[str]:
    return Counter(letter.upper() for letter in state.board if letter in PIECES[side][:-1])


def _net_trade(lost: Counter[str], won: Counter[str]) -> Trade:
    """Cancel even exchanges: of equal pieces, and of a knight for a bishop."""
    lost, won = lost - won, won - lost
    for one, other in (("N", "B"), ("B", "N")):
        swaps = min(lost[one], won[other])
        lost[one] -= swaps
        won[other] -= swaps
    return Trade("".join(lost.elements()), "".join(won.elements()))
