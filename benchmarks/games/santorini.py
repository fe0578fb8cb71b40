"""Santorini, from a fixed start.

A move is three squares: from, to, and where a storey is built. A winning step builds nothing.
"""

from typing import NamedTuple

from boardgames import Game, Gesture, Grid, Outcome, Piece, Step, View

SIZE = 5
GRID = Grid(SIZE, SIZE)
CELLS = GRID.cells
NEIGHBOURS = [
    [n for n, (r, c) in enumerate(CELLS) if max(abs(r - row), abs(c - column)) == 1]
    for row, column in CELLS
]
TOP, DOME = 3, 4
TOWERS = [Piece(None, str(height), number=height) for height in range(DOME + 1)]
WORKERS = [[Piece(side, "XO"[side], number=height) for height in range(DOME)] for side in (0, 1)]

Move = tuple[int, ...]


class State(NamedTuple):
    heights: tuple[int, ...]
    workers: tuple[tuple[int, ...], tuple[int, ...]]
    turn: int


def steps(state: State, origin: int) -> list[int]:
    highest, taken = min(TOP, state.heights[origin] + 1), state.workers[0] + state.workers[1]
    return [to for to in NEIGHBOURS[origin] if state.heights[to] <= highest and to not in taken]


class Santorini(Game[State, Move]):
    id = "santorini"
    title = "Santorini"
    rules = "Step, up one storey at most, then build beside you. Reach the third storey to win."

    def start(self) -> State:
        return State((0,) * SIZE**2, ((6, 18), (8, 16)), 0)

    def turn(self, state: State) -> int:
        return state.turn

    def moves(self, state: State) -> list[Move]:
        moves: list[Move] = []
        for origin in state.workers[state.turn]:
            taken = {*state.workers[0], *state.workers[1]} - {origin}
            for target in steps(state, origin):
                if state.heights[target] == TOP:
                    moves.append((origin, target))
                    continue
                sites = (n for n in NEIGHBOURS[target] if state.heights[n] < DOME)
                moves += [(origin, target, site) for site in sites if site not in taken]
        return moves

    def play(self, state: State, move: Move) -> State:
        origin, target, *built = move
        heights = list(state.heights)
        for site in built:
            heights[site] += 1
        own = tuple(sorted(target if at == origin else at for at in state.workers[state.turn]))
        workers = (state.workers[0], own) if state.turn else (own, state.workers[1])
        return State(tuple(heights), workers, 1 - state.turn)

    def outcome(self, state: State) -> Outcome | None:
        mover = 1 - state.turn
        if any(state.heights[at] == TOP for at in state.workers[mover]):
            return Outcome(mover, "the third storey")
        if not any(steps(state, at) for at in state.workers[state.turn]):
            return Outcome(mover, "no worker can move")
        return None

    def view(self, state: State) -> View:
        pieces = {CELLS[n]: TOWERS[height] for n, height in enumerate(state.heights) if height}
        for side, workers in enumerate(state.workers):
            pieces |= {CELLS[at]: WORKERS[side][state.heights[at]] for at in workers}
        return View(GRID, pieces)

    def gesture(self, state: State, move: Move) -> Gesture:
        origin, target, *built = (CELLS[square] for square in move)
        return Gesture(origin, target, *(Step([site], prompt="Build") for site in built))
