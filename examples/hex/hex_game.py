"""Hex, with the swap rule. A move is the number of a hexagon, in reading order, or SWAP."""

from typing import NamedTuple

from boardgames import (
    Cell,
    Choice,
    Game,
    Gesture,
    Grid,
    Messages,
    Option,
    Outcome,
    Piece,
    Rule,
    Side,
    Step,
    Tutorial,
    View,
)

tr = Messages(__file__, "hex.locale")

RED, BLUE = "#e5403a", "#2f7de8"
DISCS = {"R": Piece(0, "R"), "B": Piece(1, "B")}
WAYS = ((-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0))
SWAP = -1


class State(NamedTuple):
    board: str
    ply: int = 0
    chain: tuple[Cell, ...] = ()
    """The discs that have joined two edges."""


class Hex(Game[State, int]):
    id = "hex"
    title = tr("Hex")
    rules = tr("Join your two edges with a chain of discs: Red top to bottom, Blue left to right.")
    how_to_play = Tutorial(
        Rule(
            tr("Red begins. Take turns to place a disc on any free hexagon."),
            task=tr("Place a disc."),
        ),
        Rule(
            tr(
                "Red wins by joining the top edge to the bottom with an unbroken chain, and Blue "
                "by joining the left to the right. One of them always does."
            ),
            moves="c3 b3 d1 d3 c2 a4 b5 d4",
            task=tr("You are Red. Complete your chain."),
            answers="b4 c4",
        ),
        Rule(
            tr(
                "Going first is a great advantage, so Blue may answer Red's first move with Swap. "
                "That disc then turns blue, and is mirrored to suit Blue's edges."
            ),
            moves="c2",
            task=tr("You are Blue. Press Swap."),
            answers="swap",
        ),
        options={"size": 5},
    )
    has_draws = False
    sides = (Side(tr("Red"), RED), Side(tr("Blue"), BLUE))

    size = Option(11, tr("Board size"), low=3, high=19)

    def __init__(self, /, **options: object) -> None:
        super().__init__(**options)
        size = self.size
        numbers = tuple(str(row + 1) for row in range(size))
        self.grid = Grid(size, size, "hexagons", row_labels=numbers, edges=(RED, BLUE))
        self.cells = self.grid.cells
        self.neighbours = [
            [(row + r) * size + column + c for r, c in WAYS if (row + r, column + c) in self.grid]
            for row, column in self.cells
        ]

    def start(self) -> State:
        return State("." * self.size**2)

    def turn(self, state: State) -> int:
        return state.ply % 2

    def moves(self, state: State) -> list[int]:
        free = [] if state.chain else [at for at, disc in enumerate(state.board) if disc == "."]
        return [*free, SWAP] if state.ply == 1 else free

    def play(self, state: State, move: int) -> State:
        board, side = state.board, self.turn(state)
        if move == SWAP:
            row, column = self.cells[board.index("R")]
            board, move = self.start().board, column * self.size + row
        board = board[:move] + "RB"[side] + board[move + 1 :]
        return State(board, state.ply + 1, self._chain(board, move, side))

    def _chain(self, board: str, first: int, side: int) -> tuple[Cell, ...]:
        """The discs that are joined to this one, if they reach both of its side's edges."""
        group, disc = [first], board[first]
        for at in group:
            group += [o for o in self.neighbours[at] if board[o] == disc and o not in group]
        if len(group) < self.size:
            return ()
        cells = tuple(self.cells[at] for at in group)
        return cells if len({cell[side] for cell in cells}) == self.size else ()

    def outcome(self, state: State) -> Outcome | None:
        if not state.chain:
            return None
        return Outcome(1 - self.turn(state), tr("the edges are joined"), state.chain)

    def key(self, state: State) -> tuple[str, int]:
        return state.board, state.ply

    def view(self, state: State) -> View:
        discs = zip(self.cells, state.board, strict=True)
        return View(self.grid, {cell: DISCS[disc] for cell, disc in discs if disc != "."})

    def gesture(self, state: State, move: int) -> Gesture:
        if move == SWAP:
            return Gesture(choice=Choice(tr("Swap"), code="swap"))
        return Gesture(Step([self.cells[move]], preview=DISCS["RB"[self.turn(state)]]))
