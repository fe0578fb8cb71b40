"""Connect Four on a board of any size: rules, evaluation, view and notation."""

import re
from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import lru_cache
from string import ascii_lowercase
from typing import NamedTuple

from boardgames import (
    Cell,
    Encoding,
    Game,
    Gesture,
    Grid,
    IllegalMoveError,
    InputError,
    Level,
    MalformedMoveError,
    Option,
    Outcome,
    Piece,
    Refusals,
    Rule,
    Step,
    Tutorial,
    View,
)
from boardgames.core.phrase import sentences, tr
from boardgames.core.text import bare_moves, quoted
from boardgames.games.connect4.windows import windows_for

DISCS = (Piece(0, "X"), Piece(1, "O"))
IN_A_ROW = {
    3: tr("three in a row"),
    4: tr("four in a row"),
    5: tr("five in a row"),
    6: tr("six in a row"),
    7: tr("seven in a row"),
    8: tr("eight in a row"),
    9: tr("nine in a row"),
}

LARGE_BOARD_CELLS = 100

# The evaluation's weights.
OWN_THREE, OWN_TWO, OTHER_THREE, CENTRE_DISC, FORK = 5, 2, -4, 3, 20


class State(NamedTuple):
    """A position. `own` and `other` are the bitboards of the side to move and its opponent.

    Bit `column * (height + 1) + level` is a cell. `windows.py` explains the tallies.
    """

    own: int
    other: int
    heights: tuple[int, ...]
    ply: int
    own_tally: int
    other_tally: int
    won: int
    """The windows that the last disc filled."""


class ConnectFour(Game[State, int], Refusals):
    """A move is a column, counted from 0."""

    id = "connect4"
    title = tr("Connect Four")
    rules = tr("Drop discs in turn. The first to get four in a row wins: across, up or diagonally.")
    how_to_play: str = Tutorial(
        Rule(
            tr("Take turns to drop a disc into a column. It falls to the lowest free hole."),
            moves="4 3",
            task=tr("Drop a disc in any column."),
        ),
        Rule(
            tr("The first to get four in a row wins: across, up or diagonally."),
            moves="2 3 3 4 5 4 4 5 7 5",
            task=tr("You are Red. Make a diagonal of four."),
            answers="5",
        ),
        Rule(
            tr(
                "Watch the other side's rows too. If the board fills up with no four, it is a draw."
            ),
            moves="4 5 4 5 3 5",
            task=tr("Stop Yellow from making four."),
            answers="5",
        ),
    )
    levels = {
        "easy": Level(depth=2, random_moves=0.55),
        "medium": Level(depth=4, random_moves=0.30),
        "hard": Level(depth=6, nodes=70_000),
    }
    numbered_levels = {
        1: Level(depth=2, nodes=500, noise=24, oversight=0.86),
        3: Level(depth=2, nodes=500, noise=16, oversight=0.68),
        6: Level(depth=2, nodes=500, noise=6, oversight=0.38),
        7: Level(depth=42, nodes=80, oversight=0.41, expert=True),
        9: Level(depth=42, nodes=230, oversight=0.32, expert=True),
        12: Level(depth=42, nodes=1_400, oversight=0.16, expert=True),
        20: Level(depth=42, nodes=200_000, expert=True),
    }
    estimate_scale = 30

    width = Option(7, tr("Columns"), low=4, high=20)
    height = Option(6, tr("Rows"), low=4, high=20)
    connect = Option(4, tr("In a row"), low=3, high=20)

    def __init__(self, /, **options: object) -> None:
        super().__init__(**options)
        width, height = self.width, self.height
        if self.connect > max(width, height):
            # Translators: "connect" is the name of an option, and stays as it is.
            words = tr("connect must be from 3 to {most} on a {size} board, not {value}")
            raise InputError(
                words.format(most=max(width, height), size=f"{width}x{height}", value=self.connect)
            )
        if width * height > LARGE_BOARD_CELLS:  # Nodes are slower there, so search fewer.
            budgets = {"easy": 6_000, "medium": 6_000, "hard": 12_000}
            self.levels = {k: replace(v, nodes=budgets[k]) for k, v in self.levels.items()}
        self._goal = IN_A_ROW.get(self.connect) or tr("{number} in a row", number=self.connect)
        if self.connect != 4:
            self.rules = tr(
                "Drop discs in turn. The first to get {number} in a row wins: across, up or "
                "diagonally.",
                number=self.connect,
            )
            self.how_to_play = sentences(
                self.rules, tr("If the board fills up before that, it is a draw.")
            )
        self._windows = windows_for(width, height, self.connect)
        self._labels = tuple(str(column + 1) for column in range(width))
        self._grid = Grid(
            height, width, "holes", falls=True, column_labels=self._labels, row_labels=()
        )
        self._centre_first = sorted(range(width), key=lambda column: abs(2 * column - width + 1))
        self.centre = sum(
            ((1 << height) - 1) << column * (height + 1)
            for column in {width // 2, (width - 1) // 2}
        )
        self.encoding = Encoding(
            width, self._cells, kinds=4, width=width, mirror=range(width - 1, -1, -1)
        )

    def start(self) -> State:
        return State(0, 0, (0,) * self.width, 0, self._windows.empty, self._windows.empty, 0)

    def turn(self, state: State) -> int:
        return state.ply & 1

    def moves(self, state: State) -> list[int]:
        return sorted(self.ordered_moves(state))

    def ordered_moves(self, state: State) -> list[int]:
        if state.won:
            return []
        heights, full = state.heights, self.height
        return [column for column in self._centre_first if heights[column] < full]

    def play(self, state: State, move: int) -> State:
        own, other, heights, ply, own_tally, other_tally, _ = state
        level = heights[move]
        own |= 1 << move * (self.height + 1) + level
        own_tally += self._windows.ones_through[move][level]
        won = own_tally & self._windows.tops_through[move][level]  # Lines through this disc alone.
        heights = (*heights[:move], level + 1, *heights[move + 1 :])
        return State(other, own, heights, ply + 1, other_tally, own_tally, won)

    def outcome(self, state: State) -> Outcome | None:
        if state.won:
            return Outcome(1 - self.turn(state), self._goal, self._windows.line(state.won))
        if state.ply == self.width * self.height:
            return Outcome(None, tr("the board is full"))
        return None

    def key(self, state: State) -> Hashable:
        return state.own, state.other

    def evaluate(self, state: State) -> int:
        threes, twos = self._windows.nearly_full(state.own_tally, state.other_tally)
        other_threes, _ = self._windows.nearly_full(state.other_tally, state.own_tally)
        return (
            OWN_THREE * threes.bit_count()
            + OWN_TWO * twos.bit_count()
            + OTHER_THREE * other_threes.bit_count()
            + CENTRE_DISC * (state.own & self.centre).bit_count()
            + FORK * (self._is_fork(state, threes) - self._is_fork(state, other_threes))
        )

    def _is_fork(self, state: State, threes: int) -> bool:
        """Whether a disc in either of two columns would fill one of these windows."""
        if not threes & (threes - 1):
            return False
        threats = 0
        for tops, level in zip(self._windows.tops_through, state.heights, strict=True):
            if tops[level] & threes:
                threats += 1
        return threats >= 2

    def preference(self, state: State, move: int) -> int:
        off_column = abs(2 * move - self.width + 1)
        off_row = abs(2 * state.heights[move] - self.height + 1)
        return -(off_column * self.height + off_row)

    @property
    def fits_bitboard(self) -> bool:
        """Whether compiled code can play it: four in a row, on a board that fits in 64 bits."""
        return self.connect == 4 and self.width * (self.height + 1) <= 64

    def kernel_module(self) -> str | None:
        return "boardgames.games.connect4.kernel" if self.fits_bitboard else None

    def _cells(self, state: State) -> bytes:
        """From the floor up: 0 is empty, 1 and 2 are the sides, and 3 is empty and playable."""
        height = self.height
        first = state.other if state.ply & 1 else state.own
        mask = (1 << height) - 1
        columns = b"".join(
            [
                _column_cells(first >> column * (height + 1) & mask, filled, height)
                for column, filled in enumerate(state.heights)
            ]
        )
        return b"".join([columns[level::height] for level in range(height)])

    def view(self, state: State) -> View:
        side = self.turn(state)
        pieces = {}
        for column, filled in enumerate(state.heights):
            for level in range(filled):
                is_own = state.own >> column * (self.height + 1) + level & 1
                pieces[self.height - 1 - level, column] = DISCS[side if is_own else 1 - side]
        return View(self._grid, pieces)

    def gesture(self, state: State, move: int) -> Gesture:
        cells = [(row, move) for row in range(self.height)]
        key = self._labels[move] if move < 9 else ""
        return Gesture(Step(cells, key, preview=DISCS[self.turn(state)]))

    def reason_for_refusal(self, state: State, clicks: Sequence[Cell]) -> str | None:
        is_full = clicks[-1] in self._grid and state.heights[clicks[-1][1]] == self.height
        return tr("This column is full") if is_full else None

    def notate(self, state: State, move: int) -> str:
        return self._labels[move]

    def parse(self, state: State, text: str) -> int:
        word = text.strip()
        if lettered := re.fullmatch("([a-t])([0-9]{0,2})", word.lower()):
            column, row = ord(lettered[1]) - ord("a"), lettered[2]
            if column < self.width and row and int(row) != state.heights[column] + 1:
                raise IllegalMoveError(
                    tr(
                        "a disc dropped in column {column} misses {cell}",
                        column=column + 1,
                        cell=word,
                    )
                )
            word = self._labels[column] if column < self.width else word
        if word not in self._labels:
            words = tr("no such column: {text} (columns go from 1 to {last})")
            if self.width > 9 and len(word) > 2 and word.isdigit():
                words = tr(
                    "no such column: {text} (columns go from 1 to {last}, with spaces or commas "
                    "between them)"
                )
            raise MalformedMoveError(words.format(text=quoted(word), last=self.width))
        column = self._labels.index(word)
        if state.heights[column] == self.height:
            raise IllegalMoveError(tr("column {column} is full", column=word))
        return column

    def split_moves(self, text: str) -> list[str]:
        """Split column numbers, column letters or cells such as d1, even if they run together."""
        lettered = f"(?i:[a-{ascii_lowercase[self.width - 1]}])[0-9]{{0,2}}"
        words = []
        for word in super().split_moves(bare_moves(text)):
            if re.fullmatch(f"(?:{lettered})+", word):
                words += re.findall(lettered, word)
            elif self.width <= 9 and re.fullmatch(r"\d[^a-zA-Z]*", word):
                words += list(word)
            else:
                words.append(word)
        return words


@lru_cache(maxsize=4096)
def _column_cells(first_discs: int, filled: int, height: int) -> bytes:
    discs = [2 - (first_discs >> level & 1) for level in range(filled)]
    return bytes([*discs, 3, *[0] * height][:height])
