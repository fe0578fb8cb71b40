"""Why a chess move is bad: a mate, or material, which is counted where a line falls quiet."""

from collections import Counter
from collections.abc import Sequence
from itertools import takewhile

from boardgames import Slip, Template
from boardgames.games.chess.board import EMPTY, PIECE_NAMES, PIECES, POINTS, Move, State
from boardgames.games.chess.rules import Rules, is_en_passant, king_attacked

LEAST_DROP, MOST_DROP = 35, 400
"""The material is the reason only if the score drops by this much for each of its points."""
NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight")

Trade = tuple[Counter[str], Counter[str]]
"""The kinds of piece that a side has given up, and those that it has had for them."""


GIVES_STALEMATE = Template("chess.gives-stalemate", "gives stalemate")
MISSES_MATE = Template("chess.misses-mate", "misses mate in {moves}")
ALLOWS_MATE = Template("chess.allows-mate", "allows mate in {moves}")
LEAVES_THE_KING = Template("chess.leaves-king", "leaves the king to be taken")
MISSES_THE_KING = Template("chess.misses-king", "misses taking the king")
LOSES = Template("chess.loses", lambda more, less: f"loses {_exchanged(more, less)}")
MISSES_WINNING = Template(
    "chess.misses-winning", lambda more, less: f"misses winning {_exchanged(more, less)}"
)
"""The arguments of the last two are the letters of pieces, such as "Q" and "RN"."""


def mating_reason(slip: Slip, laws: Rules) -> str | None:
    if laws.check:
        return MISSES_MATE(moves=slip.misses) if slip.misses else ALLOWS_MATE(moves=slip.allows)
    if slip.allows == 1:
        return LEAVES_THE_KING()
    return MISSES_THE_KING() if slip.misses == 1 else None


def material_reason(slip: Slip, laws: Rules) -> str | None:
    got, best = (
        _trades(slip.state, line, laws) for line in ([slip.move, *slip.refutation], slip.better)
    )
    if not (got and best):
        return None
    drop = min(int(slip.best) - int(slip.got), 2_000)

    def explains(points: int) -> bool:
        return LEAST_DROP * points <= drop <= MOST_DROP * points and points > 0

    for trade in _lasting(got, -1):
        if -_gain(trade) >= _gain(best[0]) and explains(_gain(best[0]) - _gain(trade)):
            return LOSES(more=_letters(trade[0]), less=_letters(trade[1]))
    for trade in _lasting(best, 1):
        if explains(_gain(trade) - max(map(_gain, got))):
            return MISSES_WINNING(more=_letters(trade[1]), less=_letters(trade[0]))
    return None


def _lasting(trades: Sequence[Trade], sign: int) -> list[Trade]:
    """The gains, or the losses, that the rest of the line does not undo."""
    gains = [sign * _gain(trade) for trade in trades]
    return [trade for n, trade in enumerate(trades) if 0 < gains[n] == min(gains[n:])]


def _trades(start: State, line: Sequence[Move], laws: Rules) -> list[Trade]:
    """The mover's so far, each time that the line falls quiet, until a pawn promotes."""
    state, trades, sides = start, [], (start.turn, 1 - start.turn)
    for index, move in enumerate(takewhile(lambda move: not move.promotion, line)):
        takes = state.board[move.target] != EMPTY or is_en_passant(state, move)
        if index > 1 and not (takes or king_attacked(state, state.turn)):
            given, had = (_kinds(start, side) - _kinds(state, side) for side in sides)
            trades.append(_without_like_for_like(given, had))
        state = laws.play(state, move)
    return trades


def _kinds(state: State, side: int) -> Counter[str]:
    return Counter(letter.upper() for letter in state.board if letter in PIECES[side][:-1])


def _without_like_for_like(given: Counter[str], had: Counter[str]) -> Trade:
    given, had = given - had, had - given
    for one, other in ("NB", "BN"):
        swaps = min(given[one], had[other])
        given, had = given - Counter(one * swaps), had - Counter(other * swaps)
    return given, had


def _gain(trade: Trade) -> int:
    given, had = (sum(POINTS[kind] for kind in kinds.elements()) for kinds in trade)
    return had - given


def _letters(kinds: Counter[str]) -> str:
    return "".join(kinds.elements())


def _exchanged(more: str, less: str) -> str:
    return f"{_listed(more)} for {_listed(less)}" if less else _listed(more)


def _listed(letters: str) -> str:
    *first, last = (_counted(kind, letters.count(kind)) for kind in POINTS if kind in letters)
    return f"{', '.join(first)} and {last}" if first else last


def _counted(kind: str, count: int) -> str:
    if count == 1:
        return f"{'the' if kind == 'Q' else 'a'} {PIECE_NAMES[kind]}"
    return f"{NUMBERS[count] if count < len(NUMBERS) else count} {PIECE_NAMES[kind]}s"
