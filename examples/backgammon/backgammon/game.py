"""Backgammon as a `Game`. A move is a roll, or a whole turn's play."""

import math
from collections.abc import Mapping, Sequence
from functools import reduce
from itertools import combinations_with_replacement, permutations
from typing import Any

from backgammon import notation, rules, teaching
from backgammon.board import PLACES, SIDES, view_of
from backgammon.messages import tr
from backgammon.rules import BAR, HOME, MEN, OFF, START, Play, State
from boardgames import (
    Choice,
    Game,
    Gesture,
    IllegalMoveError,
    MovesInParts,
    Outcome,
    Refusals,
    Step,
    View,
)

FACES = range(1, 7)
ROLLS = {(high, low): 2 - (high == low) for low, high in combinations_with_replacement(FACES, 2)}
OPENING_ROLLS = dict.fromkeys(permutations(FACES, 2), 1)
DECIDED = 5.0
"""In a race with longer log-odds than this, the network no longer tells good moves from bad."""


class Backgammon(Game[State, Any], MovesInParts, Refusals):
    id = "backgammon"
    title = tr("Backgammon")
    rules = tr("Race your fifteen men round the board and bear them off. A man alone can be hit.")
    how_to_play = teaching.HOW_TO_PLAY
    has_draws = False
    sides = SIDES
    estimate_scale = 2_000

    def start(self) -> State:
        return State((START, START), 0, is_opening=True)

    def turn(self, state: State) -> int:
        return state.turn

    def chances(self, state: State) -> Mapping[Any, float]:
        return {} if state.dice else OPENING_ROLLS if state.is_opening else ROLLS

    def moves(self, state: State) -> list[Any]:
        if self.outcome(state):
            return []
        return list(self.chances(state) or rules.plays(state.men, state.unused).values())

    def play(self, state: State, move: Any) -> State:
        if not state.dice:
            return state.rolled(move)
        own, other = reduce(rules.after, move, state.men)
        return State((other, own), 1 - state.turn)

    def outcome(self, state: State) -> Outcome | None:
        return (
            Outcome(1 - state.turn, tr("all men borne off")) if state.men[1][OFF] == MEN else None
        )

    def view(self, state: State) -> View:
        return view_of(state)

    def gesture(self, state: State, move: Play) -> Gesture:
        places = PLACES[state.turn]
        steps = [
            Step(places[point], prompt=tr("Move the next man") if number and not index else "")
            for number, journey in enumerate(rules.journeys(move))
            for index, point in enumerate(journey)
        ]
        return Gesture(*steps) if steps else Gesture(choice=Choice(tr("No move")))

    def parts(self, state: State) -> dict[Gesture, State]:
        places, moves = PLACES[state.turn], rules.single_moves(state)
        return {Gesture(places[start], places[end]): each for (start, end), each in moves.items()}

    def move_made(self, state: State, half_made: State) -> Play:
        return rules.plays(state.men, state.unused)[half_made.men]

    def reason_for_refusal(self, state: State, clicks: Sequence[str]) -> str | None:
        return teaching.reason_for_refusal(state, clicks)

    def notate(self, state: State, move: Any) -> str:
        return notation.write_play(state.men, move) if state.dice else f"{move[0]}{move[1]}"

    def parse(self, state: State, text: str) -> Any:
        if state.dice:
            return notation.read_play(state, text)
        roll = notation.read_roll(text)
        if state.is_opening and roll not in OPENING_ROLLS:
            raise IllegalMoveError(tr("the opening roll cannot be a double"))
        return roll if state.is_opening else (max(roll), min(roll))

    def split_moves(self, text: str) -> list[str]:
        return notation.split_moves(text)

    def write_position(self, state: State) -> str:
        return notation.write_position(state)

    def read_position(self, text: str) -> State:
        return notation.read_position(text)

    def evaluate(self, state: State) -> int:
        """It takes no account of dice that are already rolled."""
        from backgammon.network import log_odds  # Importing numpy would slow the program's start.

        odds = log_odds(state.men)
        if abs(odds) > DECIDED and rules.is_race(state.men):
            own, other = map(_work_left, state.men)
            odds = math.copysign(DECIDED + 1, odds) + (other - own) / 10
        return round(self.estimate_scale * min(max(odds, -30), 30))


def _work_left(men: bytes) -> float:
    """In a decided race, men should still come home and be borne off without waste."""
    outside = sum((point - HOME + 2) * men[point] for point in range(HOME + 1, BAR))
    return outside / 2 + 3 * (MEN - men[OFF]) + rules.pips(men) / 50
