"""Small games that are awkward to learn."""

from boardgames import Game, Gesture, Grid, Outcome, Piece, Place, View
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


class Ledge(Game):
    """Side 0 may step out, where side 1 can push it off or let it back. To stay loses later."""

    id = "ledge"
    title = "Ledge"
    WAYS = {
        0: {"out": 1, "stay": 2},
        1: {"back": 0, "push": 6},
        2: {"on": 3},
        3: {"on": 4},
        4: {"on": 6},
    }

    def start(self):
        return 0

    def turn(self, state):
        return int(state in (1, 2, 4))

    def moves(self, state):
        return list(self.WAYS.get(state, ()))

    def play(self, state, move):
        return self.WAYS[state][move]

    def outcome(self, state):
        return Outcome(1, "a fall") if state == 6 else None

    def view(self, state):
        return View(Grid(1, 7), {(0, state): Piece(0, "o")})

    def gesture(self, state, move):
        return Gesture((0, self.play(state, move)))


class Tiles(Game):
    """Each side lays two numbered tiles from its hand. Side 0 wins if they touch."""

    id = "tiles"
    title = "Tiles"
    BOARD = Grid(1, 5).with_places(
        {("hand", s): Place(600 + 100 * s, 50, name=f"h{s}") for s in (0, 1)}
    )

    def start(self):
        return ()

    def turn(self, state):
        return len(state) % 2

    def moves(self, state):
        return [n for n in range(5) if n not in state and len(state) < 4]

    def play(self, state, move):
        return (*state, move)

    def outcome(self, state):
        return Outcome(int(abs(state[0] - state[2]) > 1), "all are laid") if state[3:] else None

    def view(self, state):
        tiles = {(0, at): Piece(n % 2, "t", number=n // 2 + 1) for n, at in enumerate(state)}
        hands = {("hand", s): Piece(s, "t", heap=2 - len(state[s::2])) for s in (0, 1)}
        return View(self.BOARD, tiles | hands)

    def gesture(self, state, move):
        return Gesture((0, move))
