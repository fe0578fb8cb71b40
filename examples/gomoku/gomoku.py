"""Gomoku. A move is the number of a crossing, in reading order."""

from typing import NamedTuple

from boardgames import (
    STONE,
    Game,
    Gesture,
    Grid,
    Messages,
    Outcome,
    Piece,
    Rule,
    Side,
    Step,
    Tutorial,
    View,
)

tr = Messages(__file__, "gomoku.locale")

SIZE = 15
GRID = Grid(SIZE, SIZE, "crossings", stars=[(3, 3), (3, 11), (7, 7), (11, 3), (11, 11)])
CELLS = GRID.cells
STONES = {"X": Piece(0, "X", STONE), "O": Piece(1, "O", STONE)}


def ray(point: int, down: int, right: int) -> list[int]:
    row, column = CELLS[point]
    cells = ((row + step * down, column + step * right) for step in range(1, 5))
    return [row * SIZE + column for row, column in cells if (row, column) in GRID]


RAYS = [
    [(ray(point, *way), ray(point, -way[0], -way[1])) for way in ((0, 1), (1, 0), (1, 1), (1, -1))]
    for point in range(SIZE * SIZE)
]


class State(NamedTuple):
    board: str
    free: tuple[int, ...]
    five: tuple[int, ...] = ()
    """The winning row. Looking for it once, through the last stone alone, keeps the rules quick."""


def five_through(board: str, point: int) -> tuple[int, ...]:
    stone = board[point]
    for both_ways in RAYS[point]:
        row = [point]
        for way in both_ways:
            for other in way:
                if board[other] != stone:
                    break
                row.append(other)
        if len(row) >= 5:
            return tuple(row)
    return ()


class Gomoku(Game[State, int]):
    id = "gomoku"
    title = tr("Gomoku")
    rules = tr("Take turns to place a stone on a crossing. Five in a row wins.")
    how_to_play = Tutorial(
        Rule(
            tr(
                "Black begins. Take turns to place a stone on any free crossing. Stones never move."
            ),
            task=tr("Place a stone."),
        ),
        Rule(
            tr(
                "Five or more in an unbroken row win: across, down or diagonally. A full board "
                "draws."
            ),
            moves="h8 h9 g7 f6 i9 g9 j10 i8",
            task=tr("You are Black. Make five in a row."),
            answers="k11",
        ),
        Rule(
            tr(
                "A row of four with both ends free cannot be stopped, so block a row of three in "
                "time."
            ),
            moves="h8 h9 i8 g9 g6 i9",
            task=tr("Block one end of White's three."),
            answers="f9 j9",
        ),
    )
    sides = (Side(tr("Black"), "#1b1d24", STONES["X"]), Side(tr("White"), "#f1efe8", STONES["O"]))

    def start(self) -> State:
        return State("." * SIZE**2, tuple(range(SIZE**2)))

    def turn(self, state: State) -> int:
        return (SIZE**2 - len(state.free)) % 2

    def moves(self, state: State) -> tuple[int, ...]:
        return () if state.five else state.free

    def play(self, state: State, move: int) -> State:
        board = state.board[:move] + "XO"[self.turn(state)] + state.board[move + 1 :]
        at = state.free.index(move)
        return State(board, state.free[:at] + state.free[at + 1 :], five_through(board, move))

    def outcome(self, state: State) -> Outcome | None:
        if state.five:
            return Outcome(
                1 - self.turn(state), tr("five in a row"), [CELLS[p] for p in state.five]
            )
        return None if state.free else Outcome(None, tr("the board is full"))

    def key(self, state: State) -> str:
        return state.board

    def view(self, state: State) -> View:
        return View(GRID, {CELLS[p]: STONES[s] for p, s in enumerate(state.board) if s != "."})

    def gesture(self, state: State, move: int) -> Gesture:
        return Gesture(Step([CELLS[move]], preview=STONES["XO"[self.turn(state)]]))
