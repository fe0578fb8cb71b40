"""Dots and Boxes: a game that played no part in making or tuning the learner."""

from typing import NamedTuple

from boardgames import Game, Gesture, Layout, Outcome, Piece, Place, View

SIZE = 4
SPOTS = [(r, c) for r in range(2 * SIZE + 1) for c in range(2 * SIZE + 1) if r % 2 or c % 2]
EDGES = [(row, column) for row, column in SPOTS if (row + column) % 2]
SIDES_OF = {
    (r, c): frozenset({(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)})
    for r, c in SPOTS
    if r % 2 and c % 2
}
BOXES_BY = {edge: [box for box, sides in SIDES_OF.items() if edge in sides] for edge in EDGES}
BOARD = Layout(
    {
        (r, c): Place(
            100 * c,
            100 * r,
            "square" if (r, c) in SIDES_OF else "point",
            name=f"{'abcdefghi'[c]}{r + 1}",
            label="",
        )
        for r, c in SPOTS
    }
)
BARS = (
    Piece(None, "-", '<rect y="42" width="100" height="16" rx="8"/>', size=170),
    Piece(None, "|", '<rect x="42" width="16" height="100" rx="8"/>', size=170),
)
MARKS = Piece(0, "X"), Piece(1, "O")

Spot = tuple[int, int]


class State(NamedTuple):
    drawn: frozenset[Spot]
    owned: frozenset[tuple[Spot, int]]
    turn: int


class DotsAndBoxes(Game[State, Spot]):
    id = "dots"
    title = "Dots and Boxes"
    rules = "Draw a side. Whoever closes a box owns it, and goes again. The most boxes win."

    def start(self) -> State:
        return State(frozenset(), frozenset(), 0)

    def turn(self, state: State) -> int:
        return state.turn

    def moves(self, state: State) -> list[Spot]:
        return [edge for edge in EDGES if edge not in state.drawn]

    def play(self, state: State, move: Spot) -> State:
        drawn = state.drawn | {move}
        closed = {(box, state.turn) for box in BOXES_BY[move] if SIDES_OF[box] <= drawn}
        return State(drawn, state.owned | closed, state.turn if closed else 1 - state.turn)

    def outcome(self, state: State) -> Outcome | None:
        if len(state.drawn) < len(EDGES):
            return None
        lead = sum(1 - 2 * side for _, side in state.owned)
        return Outcome(int(lead < 0) if lead else None, "every box is closed")

    def view(self, state: State) -> View:
        bars = {edge: BARS[edge[0] % 2] for edge in state.drawn}
        return View(BOARD, bars | {box: MARKS[side] for box, side in state.owned})

    def gesture(self, state: State, move: Spot) -> Gesture:
        return Gesture(move)
