"""Kalah. Pits 0 to 5 are South's and 6 its store; 7 to 12 are North's, and 13 its store."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from boardgames import (
    STONE,
    Game,
    Gesture,
    Layout,
    Messages,
    Outcome,
    Piece,
    Place,
    Refusals,
    Rule,
    Side,
    Tutorial,
    View,
)

tr = Messages(__file__, "kalah.locale")

STORES = (6, 13)
NAMES = [*"abcdef", "South", *"ghijkl", "North"]
PLACES = [
    *(Place(220 * pit, 350, "pit", 200, 320) for pit in range(1, 7)),
    Place(1540, 175, "pit", 200, 670, name=tr("South")),
    *(Place(220 * pit, 0, "pit", 200, 320) for pit in range(6, 0, -1)),
    Place(0, 175, "pit", 200, 670, name=tr("North")),
]
BOARD = Layout(dict(zip(NAMES, PLACES, strict=True)), color="#c58c4e", flips=True)
SEED = Piece(None, "o", STONE, color="#63d6c4", size=58)


class State(NamedTuple):
    seeds: tuple[int, ...]
    turn: int


@cache  # A search meets many ends of the game.
def final_score(most: int, least: int) -> str:
    return tr.plural("{count} seed to {least}", "{count} seeds to {least}", most, least=least)


class Kalah(Game[State, int], Refusals):
    id = "kalah"
    title = tr("Kalah (Mancala)")
    rules = tr("Sow the seeds from one of your pits. Gather the most in your store to win.")
    how_to_play = Tutorial(
        Rule(
            tr(
                "The six pits on your side are yours, and so is the store to their right. A move "
                "sows a pit's seeds anticlockwise, one to a pit, skipping only the other side's "
                "store."
            ),
            task=tr("Pick a pit in the bottom row."),
        ),
        Rule(
            tr("If the last seed falls in your store, you move again."),
            task=tr("Pick the pit whose four seeds just reach your store."),
            answers="c",
        ),
        Rule(
            tr(
                "If the last seed falls in an empty pit of yours, it goes to your store with any "
                "seeds that lie opposite."
            ),
            position=State((5, 2, 6, 0, 4, 3, 4, 3, 2, 8, 1, 4, 3, 3), 0),
            task=tr("Capture the eight seeds."),
            answers="b",
        ),
        Rule(
            tr(
                "Once either side's pits are empty, the other stores what is left. The most seeds "
                "win."
            ),
            position=State((0, 0, 0, 0, 0, 1, 25, 0, 2, 0, 1, 0, 0, 19), 0),
            task=tr("Finish the game."),
        ),
    )
    sides = (Side(tr("South"), "#f0a13a"), Side(tr("North"), "#4c9df0"))

    def start(self) -> State:
        return State((4, 4, 4, 4, 4, 4, 0) * 2, 0)

    def turn(self, state: State) -> int:
        return state.turn

    def moves(self, state: State) -> list[int]:
        return [pit for pit in range(7 * state.turn, STORES[state.turn]) if state.seeds[pit]]

    def play(self, state: State, move: int) -> State:
        seeds, side, at = list(state.seeds), state.turn, move
        hand, seeds[move] = seeds[move], 0
        while hand:
            at = (at + 1) % 14
            if at != STORES[1 - side]:
                seeds[at] += 1
                hand -= 1
        if 7 * side <= at < STORES[side] and seeds[at] == 1 and seeds[12 - at]:
            seeds[STORES[side]] += seeds[at] + seeds[12 - at]
            seeds[at] = seeds[12 - at] = 0
        if not (any(seeds[:6]) and any(seeds[7:13])):
            seeds = [*[0] * 6, sum(seeds[:7]), *[0] * 6, sum(seeds[7:])]
        return State(tuple(seeds), side if at == STORES[side] else 1 - side)

    def outcome(self, state: State) -> Outcome | None:
        south, north = state.seeds[6], state.seeds[13]
        if south + north < 48:
            return None
        winner = None if south == north else int(north > south)
        return Outcome(winner, final_score(max(south, north), min(south, north)))

    def view(self, state: State) -> View:
        heaps = {name: SEED.times(count) for name, count in zip(NAMES, state.seeds, strict=True)}
        return View(BOARD, heaps, counters=(str(state.seeds[6]), str(state.seeds[13])))

    def gesture(self, state: State, move: int) -> Gesture:
        return Gesture(NAMES[move])

    def reason_for_refusal(self, state: State, clicks: Sequence[str]) -> str:
        pit = NAMES.index(clicks[-1])
        if pit in STORES:
            return tr("Seeds stay in a store. Pick one of your pits")
        return (
            tr("That pit is empty")
            if pit // 7 == state.turn
            else tr("That pit is not on your side")
        )
