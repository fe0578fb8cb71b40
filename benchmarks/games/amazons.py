"""The Game of the Amazons. A move is three squares: from, to, and where the arrow lands."""

from typing import NamedTuple

from boardgames import Game, Gesture, Grid, Outcome, Piece, Step, View

SIZE = 10
GRID = Grid(SIZE, SIZE, "chequered")
CELLS = GRID.cells
PIECES = {"W": Piece(0, "W"), "B": Piece(1, "B"), "#": Piece(None, "#", size=50)}
HOMES = (60, 69, 93, 96), (3, 6, 30, 39)
WAYS = [(down, right) for down in (-1, 0, 1) for right in (-1, 0, 1) if down or right]

Move = tuple[int, int, int]


def ray(square: int, down: int, right: int) -> list[int]:
    row, column = CELLS[square]
    cells = ((row + step * down, column + step * right) for step in range(1, SIZE))
    return [row * SIZE + column for row, column in cells if (row, column) in GRID]


RAYS = [[line for way in WAYS if (line := ray(square, *way))] for square in range(SIZE**2)]


class State(NamedTuple):
    board: str
    amazons: tuple[tuple[int, ...], tuple[int, ...]]
    turn: int


def reach(board: str, origin: int) -> list[int]:
    squares = []
    for line in RAYS[origin]:
        for square in line:
            if board[square] != ".":
                break
            squares.append(square)
    return squares


def put(board: str, square: int, letter: str) -> str:
    return board[:square] + letter + board[square + 1 :]


class Amazons(Game[State, Move]):
    id = "amazons"
    title = "Amazons"
    rules = "Move like a queen, then shoot an arrow the same way. Whoever cannot move loses."

    def start(self) -> State:
        letters = dict.fromkeys(HOMES[0], "W") | dict.fromkeys(HOMES[1], "B")
        return State("".join(letters.get(square, ".") for square in range(SIZE**2)), HOMES, 0)

    def turn(self, state: State) -> int:
        return state.turn

    def moves(self, state: State) -> list[Move]:
        moves: list[Move] = []
        for origin in state.amazons[state.turn]:
            board = put(state.board, origin, ".")
            for target in reach(board, origin):
                moves += [(origin, target, arrow) for arrow in reach(board, target)]
        return moves

    def play(self, state: State, move: Move) -> State:
        origin, target, arrow = move
        board = put(put(put(state.board, origin, "."), target, "WB"[state.turn]), arrow, "#")
        own = tuple(sorted(target if at == origin else at for at in state.amazons[state.turn]))
        amazons = (state.amazons[0], own) if state.turn else (own, state.amazons[1])
        return State(board, amazons, 1 - state.turn)

    def outcome(self, state: State) -> Outcome | None:
        if any(
            state.board[line[0]] == "." for at in state.amazons[state.turn] for line in RAYS[at]
        ):
            return None
        return Outcome(1 - state.turn, "no amazon can move")

    def view(self, state: State) -> View:
        squares = zip(CELLS, state.board, strict=True)
        return View(GRID, {cell: PIECES[letter] for cell, letter in squares if letter != "."})

    def gesture(self, state: State, move: Move) -> Gesture:
        origin, target, arrow = (CELLS[square] for square in move)
        return Gesture(origin, target, Step([arrow], prompt="Shoot an arrow"))
