"""The rules of Reversi on bitboards: bit `row * 8 + column` is a square, and a1 is bit 0."""

import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from boardgames import (
    Cell,
    Encoding,
    Game,
    Gesture,
    Grid,
    Messages,
    Outcome,
    Piece,
    Refusals,
    Rule,
    Side,
    Step,
    Tutorial,
    View,
)

tr = Messages(__file__)

PASS = 64
FULL = (1 << 64) - 1
INNER_FILES = 0x7E7E7E7E7E7E7E7E
CORNERS = 0x8100000000000081

# Each direction as a shift, with the squares on which a run of discs can lie without wrapping.
DIRECTIONS = ((1, INNER_FILES), (7, INNER_FILES), (8, FULL), (9, INNER_FILES))

GRID = Grid(8, 8, colors=("#1e8a5a", "#146843"), row_labels=tuple("12345678"))
DISCS = (Piece(0, "X"), Piece(1, "O"))


class State(NamedTuple):
    own: int
    """The discs of the side to move."""
    other: int
    turn: int


def squares(bits: int) -> list[int]:
    found = []
    while bits:
        found.append((bits & -bits).bit_length() - 1)
        bits &= bits - 1
    return found


def placements(own: int, other: int) -> int:
    """The empty squares from which `own` would enclose a run of `other`."""
    ends = 0
    for shift, inner in DIRECTIONS:
        between = other & inner
        up, down = own << shift & between, own >> shift & between
        while up or down:
            up, down = up << shift, down >> shift
            ends |= up | down
            up, down = up & between, down & between
    return ends & ~(own | other) & FULL


def flips(own: int, other: int, disc: int) -> int:
    flipped = 0
    for shift, inner in DIRECTIONS:
        for step in (int.__lshift__, int.__rshift__):
            run, square = 0, step(disc, shift)
            while square & other & inner:
                run, square = run | square, step(square, shift)
            if square & own:
                flipped |= run
    return flipped


def cells(state: State) -> list[int]:
    black, white = (state.other, state.own) if state.turn else (state.own, state.other)
    return [(black >> square & 1) + 2 * (white >> square & 1) for square in range(64)]


@cache  # Training reads millions of views and outcomes.
def counter(discs: int) -> str:
    return tr.plural("{count} disc", "{count} discs", discs)


@cache
def final_score(most: int, least: int) -> str:
    return tr.plural("{count} disc to {least}", "{count} discs to {least}", most, least=least)


class Reversi(Game[State, int], Refusals):
    """A move is a square, or `PASS` for a side that has none."""

    id = "reversi"
    title = tr("Reversi")
    rules = tr("Trap a line of discs between two of yours to turn it over. The most discs wins.")
    how_to_play = Tutorial(
        Rule(
            tr(
                "Black begins. Place a disc so that a straight line of the other side's discs lies "
                "between it and one of yours. They all turn to your colour."
            ),
            task=tr("Play on one of the dots."),
        ),
        Rule(
            tr(
                "One disc can trap lines in several directions at once. Each move must turn at "
                "least one disc; with no such move, you must pass."
            ),
            moves="f5 f6 e6 f4 e3 c5",
            task=tr("Play on any dot, and watch the discs turn."),
        ),
        Rule(
            tr("When neither side can move, the one with more discs wins."),
            moves="e6 f4 e3 f6 g5 d6 e7 f5",
            task=tr("Turn all of White's discs, and win."),
            answers="c5",
        ),
    )
    sides = (Side(tr("Black"), "#23262f"), Side(tr("White"), "#f3f1ea"))
    encoding = Encoding(PASS + 1, cells)

    def start(self) -> State:
        return State(1 << 28 | 1 << 35, 1 << 27 | 1 << 36, 0)

    def turn(self, state: State) -> int:
        return state.turn

    def moves(self, state: State) -> list[int]:
        if open_squares := placements(state.own, state.other):
            return squares(open_squares)
        return [PASS] if placements(state.other, state.own) else []

    def play(self, state: State, move: int) -> State:
        own, other, turn = state
        if move == PASS:
            return State(other, own, 1 - turn)
        flipped = flips(own, other, 1 << move)
        return State(other ^ flipped, own | flipped | 1 << move, 1 - turn)

    def outcome(self, state: State) -> Outcome | None:
        if placements(state.own, state.other) or placements(state.other, state.own):
            return None
        own, other = state.own.bit_count(), state.other.bit_count()
        winner = None if own == other else state.turn if own > other else 1 - state.turn
        return Outcome(winner, final_score(max(own, other), min(own, other)))

    def evaluate(self, state: State) -> int:
        """Corners and freedom to move count. A disc diagonally next to an empty corner costs."""
        free = CORNERS & ~(state.own | state.other)
        risky = (free << 9 | free << 7 | free >> 7 | free >> 9) & 0x0042000000004200

        def worth(own: int, other: int) -> int:
            mobility = placements(own, other).bit_count()
            return 80 * (own & CORNERS).bit_count() - 30 * (own & risky).bit_count() + 8 * mobility

        return worth(state.own, state.other) - worth(state.other, state.own)

    def split_moves(self, text: str) -> list[str]:
        """Transcripts run the squares together, as in f5d6c3, and may write a pass as -- or PA."""
        text = re.sub(r"(?i)pa(ss)?|--", " pass ", re.sub(r"(?<![^\s,])[0-9]+\.", " ", text))
        return super().split_moves(re.sub(r"(?i)[a-z][0-9]+", r" \g<0> ", text).replace("-", " "))

    def kernel_module(self) -> str:
        return "reversi.kernel"

    def view(self, state: State) -> View:
        discs = (state.other, state.own) if state.turn else (state.own, state.other)
        pieces = {
            divmod(square, 8): DISCS[side] for side in (0, 1) for square in squares(discs[side])
        }
        black, white = (counter(own.bit_count()) for own in discs)
        return View(GRID, pieces, counters=(black, white))

    def gesture(self, state: State, move: int) -> Gesture:
        if move == PASS:
            return Gesture()
        return Gesture(Step([divmod(move, 8)], preview=DISCS[state.turn]))

    def reason_for_refusal(self, state: State, clicks: Sequence[Cell]) -> str | None:
        row, column = clicks[-1]
        if not placements(state.own, state.other):
            return tr("You cannot turn any disc, so you must pass")
        is_taken = (state.own | state.other) >> 8 * row + column & 1
        return None if is_taken else tr("A move must turn at least one disc")
