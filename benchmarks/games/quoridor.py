"""Quoridor. A move is a square for the pawn, or a wall: its direction and its crossing.

Squares are numbered in reading order. A crossing has the number of the square to its upper left.
A set of squares or crossings is an int with a bit for each.
"""

from typing import NamedTuple

from boardgames import Choice, Game, Gesture, Layout, Outcome, Piece, Place, View

SIZE, WALLS = 9, 10
MAX_PLIES = 4 * SIZE**2
"""The game is then a draw, as it is in OpenSpiel."""
SQUARES = range(SIZE**2)
CROSSINGS = [square for square in SQUARES[:-SIZE] if square % SIZE < SIZE - 1]
GOALS = sum(1 << square for square in SQUARES[:SIZE]), sum(1 << s for s in SQUARES[-SIZE:])
ALL_BUT_THE_LAST_ROW = sum(1 << square for square in SQUARES[:-SIZE])
ALL_BUT_THE_LAST_COLUMN = sum(1 << square for square in SQUARES if square % SIZE < SIZE - 1)
NAMES = [f"{'abcdefghi'[square % SIZE]}{SIZE - square // SIZE}" for square in SQUARES]

PITCH = 140
PLACES = {NAMES[s]: Place(PITCH * (s % SIZE), PITCH * (s // SIZE), "pit") for s in SQUARES}
PLACES |= {
    f"w{NAMES[s]}": Place(PITCH * (s % SIZE + 0.5), PITCH * (s // SIZE + 0.5), width=40, label="")
    for s in CROSSINGS
}
LAYOUT = Layout(PLACES)
PAWNS = Piece(0, "R"), Piece(1, "Y")
WALL_PIECES = {
    "h": Piece(None, "-", '<rect y="45" width="100" height="10" fill="#543"/>', size=240),
    "v": Piece(None, "|", '<rect x="45" width="10" height="100" fill="#543"/>', size=240),
}


class Move(NamedTuple):
    wall: str
    """Either h or v, or empty for a move of the pawn."""
    at: int


class State(NamedTuple):
    pawns: tuple[int, int] = (76, 4)
    hands: tuple[int, int] = (WALLS, WALLS)
    walls: tuple[Move, ...] = ()
    down: int = ALL_BUT_THE_LAST_ROW
    """The squares from which a step down is open."""
    right: int = ALL_BUT_THE_LAST_COLUMN
    ply: int = 0


def blocked(down: int, right: int, wall: Move) -> tuple[int, int]:
    if wall.wall == "h":
        return down & ~(0b11 << wall.at), right
    return down, right & ~((1 | 1 << SIZE) << wall.at)


def distance(square: int, goal: int, down: int, right: int) -> int | None:
    """The steps to the goal, as if there were no other pawn. None if the walls shut it off."""
    reached, steps = 1 << square, 0
    while not reached & goal:
        grown = reached | (reached & down) << SIZE | reached >> SIZE & down
        grown |= (reached & right) << 1 | reached >> 1 & right
        if grown == reached:
            return None
        reached, steps = grown, steps + 1
    return steps


def neighbours(state: State, square: int) -> list[int]:
    ways = ((SIZE, state.down), (1, state.right))
    ahead = [square + step for step, is_open in ways if is_open >> square & 1]
    return ahead + [square - step for step, is_open in ways if is_open << step >> square & 1]


def pawn_moves(state: State) -> list[Move]:
    own, other = state.pawns[state.ply % 2], state.pawns[1 - state.ply % 2]
    targets = neighbours(state, own)
    if other in targets:
        targets.remove(other)
        beyond = [square for square in neighbours(state, other) if square != own]
        targets += [2 * other - own] if 2 * other - own in beyond else beyond
    return [Move("", square) for square in targets]


class Quoridor(Game[State, Move]):
    id = "quoridor"
    title = "Quoridor"
    rules = "Step toward the far side, or place a wall. No wall may shut a pawn off from its goal."

    def start(self) -> State:
        return State()

    def turn(self, state: State) -> int:
        return state.ply % 2

    def moves(self, state: State) -> list[Move]:
        if self.outcome(state):
            return []
        moves = pawn_moves(state)
        if not state.hands[state.ply % 2]:
            return moves
        taken = {wall.at for wall in state.walls}
        for wall in (Move(way, at) for at in CROSSINGS if at not in taken for way in "hv"):
            down, right = blocked(state.down, state.right, wall)
            is_clear = (state.down ^ down | state.right ^ right).bit_count() == 2
            races = zip(state.pawns, GOALS, strict=True)
            if is_clear and all(distance(pawn, goal, down, right) for pawn, goal in races):
                moves.append(wall)
        return moves

    def play(self, state: State, move: Move) -> State:
        side = state.ply % 2
        if not move.wall:
            pawns = (state.pawns[0], move.at) if side else (move.at, state.pawns[1])
            return state._replace(pawns=pawns, ply=state.ply + 1)
        hands = state.hands[0] - (1 - side), state.hands[1] - side
        down, right = blocked(state.down, state.right, move)
        return State(state.pawns, hands, (*state.walls, move), down, right, state.ply + 1)

    def outcome(self, state: State) -> Outcome | None:
        for side in (0, 1):
            if GOALS[side] >> state.pawns[side] & 1:
                return Outcome(side, "the far side is reached")
        return Outcome(None, "the game is too long") if state.ply >= MAX_PLIES else None

    def key(self, state: State) -> object:
        return state.pawns, state.hands, frozenset(state.walls), state.ply % 2

    def view(self, state: State) -> View:
        pieces = {f"w{NAMES[wall.at]}": WALL_PIECES[wall.wall] for wall in state.walls}
        pieces |= {NAMES[square]: pawn for square, pawn in zip(state.pawns, PAWNS, strict=True)}
        return View(LAYOUT, pieces, counters=(str(state.hands[0]), str(state.hands[1])))

    def gesture(self, state: State, move: Move) -> Gesture:
        if move.wall:
            label = "Across" if move.wall == "h" else "Upright"
            return Gesture(f"w{NAMES[move.at]}", choice=Choice(label, code=move.wall))
        return Gesture(NAMES[state.pawns[state.ply % 2]], NAMES[move.at])
