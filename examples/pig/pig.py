"""Pig, a game of one die. A turn begins with a roll."""

from typing import NamedTuple

from boardgames import STONE, Choice, Encoding, Game, Gesture, Layout, Outcome, Piece, Place, View

GOAL = 100
PITS = {"Red": 0, "This turn": 480, "Yellow": 960}
BOARD = Layout({name: Place(x, 0, "pit", 440, 600) for name, x in PITS.items()}, color="#2f7d5b")
COIN = Piece(None, "o", STONE, color="#f2c14e", size=56)


class State(NamedTuple):
    scores: tuple[int, int] = (0, 0)
    turn: int = 0
    pot: int = 0
    rolling: bool = True


class Pig(Game[State, int | str]):
    id = "pig"
    title = "Pig"
    rules = "Roll to add to your turn, and hold to keep it. A 1 loses it. The first to 100 wins."
    has_draws = False
    encoding = Encoding(2, lambda s: (*s.scores, s.pot), ["roll", "hold"].index, GOAL + 6, 3)

    def start(self) -> State:
        return State()

    def turn(self, state: State) -> int:
        return state.turn

    def chances(self, state: State) -> dict[int, float]:
        return dict.fromkeys(range(1, 7), 1) if state.rolling else {}

    def moves(self, state: State) -> list[int | str]:
        return [] if self.outcome(state) else [*self.chances(state)] or ["roll", "hold"]

    def play(self, state: State, move: int | str) -> State:
        (red, yellow), side, pot, _ = state
        if move == "roll":
            return state._replace(rolling=True)
        if move == "hold":
            return State((red, yellow + pot) if side else (red + pot, yellow), 1 - side)
        if move == 1:
            return State(state.scores, 1 - side)
        return State(state.scores, side, pot + int(move), rolling=False)

    def outcome(self, state: State) -> Outcome | None:
        points = state.scores[state.turn] + state.pot
        return Outcome(state.turn, f"{points} points") if points >= GOAL else None

    def view(self, state: State) -> View:
        red, yellow = state.scores
        heaps = dict(zip(PITS, map(COIN.times, (red, state.pot, yellow)), strict=True))
        return View(BOARD, heaps, counters=(str(red), str(yellow)))

    def gesture(self, state: State, move: int | str) -> Gesture:
        return Gesture(choice=Choice(str(move).capitalize()))
