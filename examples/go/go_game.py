"""Go, with area scoring. A move is the bit of a crossing, or PASS.

A set of crossings is an int with a bit for each, in reading order. Every row ends with a spare bit,
so that a shift by one never leads from one edge to the other.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from boardgames import (
    STONE,
    Cell,
    Choice,
    Game,
    Gesture,
    Grid,
    IllegalMoveError,
    Messages,
    Option,
    Outcome,
    Piece,
    Refusals,
    Resigning,
    Rule,
    Side,
    Step,
    Template,
    Tutorial,
    View,
)

tr = Messages(__file__, "go.locale")

PASS = 0
COLUMNS = "abcdefghjklmnopqrst"  # Go boards have no column i.
STONES = Piece(0, "X", STONE), Piece(1, "O", STONE)
TERRITORY = (
    Piece(0, "x", size=32, name=tr("territory")),
    Piece(1, "o", size=32, name=tr("territory")),
)
PASSING = Choice(tr.in_context("to place no stone", "Pass"), code="pass")
# Translators: The points may have a half, as in 44.5.
COUNTED = Template("go.counted", tr("{most:g} points to {least:g}, with White's komi of {komi:g}"))
PARTLY_COUNTED = Template(
    "go.partly_counted",
    tr(
        "{most:g} points to {least:g}, with White's komi of {komi:g}. "
        "Free crossings that reach both colours count for nobody"
    ),
)

Stones = tuple[int, int]


class State(NamedTuple):
    stones: Stones = (0, 0)
    turn: int = 0
    passes: int = 0
    earlier: tuple[Stones, ...] = ()
    """The boards so far. The ko rule forbids bringing one back."""


def bits(points: int) -> Iterator[int]:
    while points:
        yield (lowest := points & -points)
        points ^= lowest


class Go(Game[State, int], Refusals, Resigning):
    id = "go"
    title = tr("Go")
    rules = tr("Surround more of the board than your opponent. Two passes in a row end the game.")
    how_to_play = Tutorial(
        Rule(
            tr("Black begins. Take turns to place a stone on a free crossing, or pass."),
            task=tr("Place a stone."),
        ),
        Rule(
            tr(
                "Stones that are joined along the lines are a group, and the free crossings next "
                "to it are its liberties. Fill a group's last liberty to capture it."
            ),
            moves="c4 c3 d4 d3 b3 e1 c2 a5 e3 a1",
            task=tr("You are Black. Capture the two white stones in the middle."),
            answers="d2",
        ),
        Rule(
            tr(
                "You may not leave your own group without a liberty, or bring back an earlier "
                "board. That second rule is called ko: here Black may not take back at once."
            ),
            moves="b4 c4 a3 d3 b2 c2 c3 b3",
            task=tr("Play somewhere else first."),
        ),
        Rule(
            tr(
                "Two passes in a row end the game. You score your stones, and the crossings that "
                "only they surround. White also gets some extra points, the komi, for moving "
                "second. Every stone counts, so capture dead ones before you pass."
            ),
            moves="c3 d3 c4 d4 c2 d2 c5 d5 c1 d1 a3 pass",
            task=tr("White has passed. Pass too, to count."),
            answers="pass",
        ),
        options={"size": 5, "komi": 0.5},
    )
    sides = (Side(tr("Black"), "#1b1d24", STONES[0]), Side(tr("White"), "#f1efe8", STONES[1]))

    size = Option(9, tr("Board size"), low=5, high=19)
    komi = Option(7.5, tr("Komi"), low=0, high=50)

    def __init__(self, /, **options: object) -> None:
        super().__init__(**options)
        size = self.size
        near = 2 if size < 13 else 3
        lines = (near, size - 1 - near)
        stars = [(row, column) for row in lines for column in lines] + [(size // 2,) * 2] * (
            size % 2
        )
        self.grid = Grid(size, size, "crossings", column_labels=tuple(COLUMNS[:size]), stars=stars)
        self.cells = {
            1 << row * (size + 1) + column: (row, column) for row, column in self.grid.cells
        }
        self.board = sum(self.cells)
        self.row = size + 1
        self.has_draws = self.komi % 1 == 0

    def next_to(self, points: int) -> int:
        return (points << 1 | points >> 1 | points << self.row | points >> self.row) & self.board

    def joined(self, points: int, through: int) -> int:
        """These points, and all those of `through` that a path leads to."""
        while (grown := points | self.next_to(points) & through) != points:
            points = grown
        return points

    def free(self, stones: Stones) -> int:
        return self.board & ~(stones[0] | stones[1])

    def with_liberties(self, group: int, free: int) -> int:
        """Those of one side's stones whose groups have a liberty."""
        return self.joined(self.next_to(free) & group, group)

    def place(self, state: State, point: int) -> Stones:
        own, other = state.stones[state.turn] | point, state.stones[1 - state.turn]
        if self.next_to(point) & other:
            other = self.with_liberties(other, self.free((own, other)))
        return (other, own) if state.turn else (own, other)

    def is_suicide(self, state: State, point: int) -> bool:
        stones = self.place(state, point)
        return not self.next_to(self.joined(point, stones[state.turn])) & self.free(stones)

    def ko_points(self, state: State) -> int:
        """The free crossings at which a stone would bring back an earlier board."""
        side, points = state.turn, 0
        own, free = state.stones[side], self.free(state.stones)
        for board in state.earlier:
            point = board[side] ^ own
            if point.bit_count() == 1 and point & free and self.place(state, point) == board:
                points |= point
        return points

    def areas(self, stones: Stones) -> Stones:
        """Each side's stones, and the free crossings that only they reach."""
        black, white = (self.joined(own, self.free(stones)) for own in stones)
        return black & ~white, white & ~black

    def scores(self, stones: Stones) -> tuple[float, float]:
        black, white = self.areas(stones)
        return black.bit_count(), white.bit_count() + self.komi

    def pieces(self, kinds: tuple[Piece, Piece], points: Stones) -> dict[Cell, Piece]:
        black, either = points[0], points[0] | points[1]
        return {at: kinds[not bit & black] for bit, at in self.cells.items() if bit & either}

    def start(self) -> State:
        return State()

    def turn(self, state: State) -> int:
        return state.turn

    def moves(self, state: State) -> list[int]:
        if state.passes == 2:
            return []
        free = self.free(state.stones)
        surrounded = free & ~self.next_to(free)
        safe = self.next_to(self.with_liberties(state.stones[state.turn], free & ~surrounded))
        suicides = sum(point for point in bits(surrounded & ~safe) if self.is_suicide(state, point))
        legal = free & ~suicides & ~self.ko_points(state)
        return [*(point for point in self.cells if point & legal), PASS]

    def key(self, state: State) -> object:
        """Of the earlier boards, only the one before a capture matters, for a ko."""
        before = state.earlier[-1:]
        has_captured = any(board[state.turn] != state.stones[state.turn] for board in before)
        return state[:3], before if has_captured else ()

    def play(self, state: State, move: int) -> State:
        if move == PASS:
            return State(state.stones, 1 - state.turn, state.passes + 1, state.earlier)
        return State(self.place(state, move), 1 - state.turn, 0, (*state.earlier, state.stones))

    def outcome(self, state: State) -> Outcome | None:
        if state.passes < 2:
            return None
        black, white = self.scores(state.stones)
        if black == white:
            return Outcome(None, tr("the scores are equal"))
        words = COUNTED if sum(self.areas(state.stones)) == self.board else PARTLY_COUNTED
        least, most = sorted((black, white))
        return Outcome(int(white > black), words(most=most, least=least, komi=self.komi))

    def lead(self, state: State) -> float:
        """That of the side to move, if the game were to end now."""
        scores = self.scores(state.stones)
        return scores[state.turn] - scores[1 - state.turn]

    def preference(self, state: State, move: int) -> int:
        """A computer passes once all is settled, and does not fill in anyone's territory."""
        black, white = self.areas(state.stones)
        if not all(state.stones):
            return 0
        if move == PASS:
            return 1 if black | white == self.board and self.lead(state) > 0 else -1
        return -1 if move & (black | white) else 0

    def may_resign(self, state: State) -> bool:
        return len(state.earlier) > self.size**2 // 2 and self.lead(state) < 0

    def view(self, state: State) -> View:
        stones = state.stones
        pieces = self.pieces(STONES, stones)
        if state.passes < 2:
            passer = self.sides[1 - state.turn].name
            warning = (
                tr("{side} passed. One more ends the game", side=passer) if state.passes else ""
            )
            return View(self.grid, pieces, dots=False, warning=warning)
        pieces = self.pieces(TERRITORY, self.areas(stones)) | pieces
        # Translators: Leave it as it is. It gets your decimal sign.
        black, white = (tr("{points:g}", points=points) for points in self.scores(stones))
        return View(self.grid, pieces, counters=(black, white))

    def gesture(self, state: State, move: int) -> Gesture:
        if move == PASS:
            return Gesture(choice=PASSING)
        return Gesture(Step([self.cells[move]], preview=STONES[state.turn]))

    def reason_for_refusal(self, state: State, clicks: Sequence[Cell]) -> str | None:
        point = next(bit for bit, cell in self.cells.items() if cell == clicks[-1])
        if point & self.ko_points(state):
            return tr("That would repeat the board (ko). Play elsewhere first")
        return tr("Your group would have no liberty") if point & self.free(state.stones) else None

    def notate(self, state: State, move: int) -> str:
        return "pass" if move == PASS else self.grid.name(self.cells[move])

    def parse(self, state: State, text: str) -> int:
        name = text.strip().lower()
        if name.startswith("i"):
            raise IllegalMoveError(tr("a Go board has no column i; j follows h"))
        for point in bits(self.free(state.stones)):
            if self.notate(state, point) == name:
                if point & self.ko_points(state):
                    raise IllegalMoveError(
                        tr("{move} repeats the board (ko); play elsewhere first", move=name)
                    )
                if self.is_suicide(state, point):
                    raise IllegalMoveError(
                        tr("{move} would leave your group without a liberty", move=name)
                    )
        return super().parse(state, text)
