"""Pig, a game of one die. A turn begins with a roll."""

from typing import NamedTuple

import boardgames as bg

tr = bg.Messages(__file__, "pig.locale")

GOAL = 100
PITS = {"Red": tr("Red"), "Pot": tr("Pot"), "Blue": tr("Blue")}
BOARD = bg.Layout(
    {pit: bg.Place(480 * n, 0, "pit", 440, 600, name=PITS[pit]) for n, pit in enumerate(PITS)}
)
BUTTONS = {
    "roll": tr.in_context("a verb", "Roll"),
    "hold": tr.in_context("to stop rolling", "Hold"),
}
COIN = bg.Piece(None, "o", bg.STONE, color="#f2c14e", size=56)


class State(NamedTuple):
    scores: tuple[int, int] = (0, 0)
    turn: int = 0
    pot: int = 0
    rolling: bool = True


class Pig(bg.Game[State, int | str]):
    id = "pig"
    title = tr.in_context("a dice game", "Pig")
    rules = tr("Roll to fill the pot, and hold to keep it. A 1 empties it. The first to 100 wins.")
    how_to_play = bg.Tutorial(
        bg.Rule(
            tr("Each roll goes into the pot."), moves="4", task=tr("Roll again."), answers="roll"
        ),
        bg.Rule(tr("Hold to keep the pot."), moves="4 roll 6", task=tr("Hold."), answers="hold"),
        bg.Rule(tr("A 1 empties the pot, and ends your turn. The first to 100 wins."), moves="1"),
    )
    sides = (bg.Side(tr("Red"), "#ee403f"), bg.Side(tr("Blue"), "#4c9df0"))
    has_draws = False
    encoding = bg.Encoding(2, lambda s: (*s.scores, s.pot), ["roll", "hold"].index, GOAL + 6, 3)

    def start(self) -> State:
        return State()

    def turn(self, state: State) -> int:
        return state.turn

    def chances(self, state: State) -> dict[int, float]:
        return dict.fromkeys(range(1, 7), 1) if state.rolling else {}

    def moves(self, state: State) -> list[int | str]:
        return [] if self.outcome(state) else [*self.chances(state)] or ["roll", "hold"]

    def play(self, state: State, move: int | str) -> State:
        (red, blue), side, pot, _ = state
        if move == "roll":
            return state._replace(rolling=True)
        if move == "hold":
            return State((red, blue + pot) if side else (red + pot, blue), 1 - side)
        if move == 1:
            return State(state.scores, 1 - side)
        return State(state.scores, side, pot + int(move), rolling=False)

    def outcome(self, state: State) -> bg.Outcome | None:
        points = state.scores[state.turn] + state.pot
        if points < GOAL:
            return None
        return bg.Outcome(state.turn, tr.plural("{count} point", "{count} points", points))

    def view(self, state: State) -> bg.View:
        red, blue = state.scores
        heaps = dict(zip(PITS, map(COIN.times, (red, state.pot, blue)), strict=True))
        return bg.View(BOARD, heaps, counters=(str(red), str(blue)))

    def gesture(self, state: State, move: int | str) -> bg.Gesture:
        return bg.Gesture(choice=bg.Choice(BUTTONS.get(str(move), str(move))))
