"""Small games that are awkward to learn."""

from boardgames import Game, Gesture, Grid, Outcome, Piece, View
from tests.support import Race


class Unjudged(Race):
    """A side may move twice."""

    id = "unjudged"
    evaluate = Game.evaluate


class Veiled(Unjudged):
    """Its view shows nothing at all."""

    def view(self, state):
        return View(Grid(1, 13), {})


class Standoff(Game):
    """Take one or two of seven stones, or pass. The last stone wins, and two passes draw."""

    id = "standoff"
    title = "Standoff"

    def start(self):
        return 7, 0, 0

    def turn(self, state):
        return state[1]

    def moves(self, state):
        return [] if self.outcome(state) else [n for n in (0, 1, 2) if n <= state[0]]

    def play(self, state, move):
        return state[0] - move, 1 - state[1], 0 if move else state[2] + 1

    def outcome(self, state):
        if not state[0]:
            return Outcome(1 - state[1], "the last stone")
        return Outcome(None, "two passes") if state[2] == 2 else None

    def view(self, state):
        return View(Grid(1, 3), {(0, 0): Piece(None, "o", heap=state[0])})

    def gesture(self, state, move):
        return Gesture((0, move)) if move else Gesture()
