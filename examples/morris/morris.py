"""Nine Men's Morris. A side's men on the board are a set of the names of their points."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from boardgames import (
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
    Step,
    Tutorial,
    View,
)

tr = Messages(__file__, "morris.locale")

ACROSS = "a7-d7-g7 b6-d6-f6 c5-d5-e5 a4-b4-c4 e4-f4-g4 c3-d3-e3 b2-d2-f2 a1-d1-g1"
DOWN = "a7-a4-a1 b6-b4-b2 c5-c4-c3 d7-d6-d5 d3-d2-d1 e5-e4-e3 f6-f4-f2 g7-g4-g1"
MILLS = [mill.split("-") for mill in f"{ACROSS} {DOWN}".split()]
POINTS = list(dict.fromkeys(point for mill in MILLS for point in mill))
PARTNERS = {p: [frozenset(mill) - {p} for mill in MILLS if p in mill] for p in POINTS}
NEXT_TO = {p: [q for m in MILLS for q in m if p in m and q != p and m[1] in (p, q)] for p in POINTS}
HANDS = ("white", "black")
BOARD = Layout(
    {
        **{p: (130 * "abcdefg".index(p[0]), 130 * (7 - int(p[1]))) for p in POINTS},
        # Translators: "white" and "black" are where the men wait to be placed.
        "white": Place(-175, 390, "pit", 116, 890, label="", name=tr("white")),
        "black": Place(920, 390, "pit", 116, 890, label="", name=tr("black")),
    },
    lines=MILLS,
)
MEN = (Piece(0, "W"), Piece(1, "B"))
QUIET_PLIES_TO_DRAW = 100


class Move(NamedTuple):
    origin: str
    """Empty for a man from the hand."""
    target: str
    taken: str = ""


class State(NamedTuple):
    men: tuple[frozenset[str], ...]
    hands: tuple[int, ...]
    turn: int
    quiet_plies: int = 0


def in_a_mill(point: str, men: frozenset[str]) -> bool:
    across, down = PARTNERS[point]
    return across <= men or down <= men


def all_placed(white: str, black: str) -> State:
    return State((frozenset(white.split()), frozenset(black.split())), (0, 0), 0)


class Morris(Game[State, Move], Refusals):
    id = "morris"
    title = tr("Nine Men's Morris")
    rules = tr(
        "Get three in a row to take a man. Leave the other side two men, or no move, to win."
    )
    how_to_play = Tutorial(
        Rule(tr("Take turns to place your nine men on the points."), task=tr("Place a man.")),
        Rule(
            tr(
                "Three of your men along a line are a mill. Each time you close one, take one of "
                "the other side's men. A man in a mill may be taken only if all of them are."
            ),
            moves="a7 b4 d7 d2",
            task=tr("Close a mill, and then take a man."),
            answers="g7xb4 g7xd2",
        ),
        Rule(
            tr("Once all are placed, a move slides a man along a line to the next free point."),
            position=all_placed("a7 d7 g4 b2 d3", "b6 f6 c4 e4 d1"),
            task=tr("Slide a man."),
        ),
        Rule(
            tr(
                "With only three men, you may fly to any free point. You win when the other side "
                "has two men left, or cannot move. Fifty moves each with no man taken are a draw."
            ),
            position=all_placed("a7 d7 d2", "b4 f6 e3"),
            task=tr("Fly a man to close a mill, and win."),
            answers="d2-g7xb4 d2-g7xf6 d2-g7xe3",
        ),
    )
    sides = (Side(tr("White"), "#f3efe4"), Side(tr("Black"), "#2d3140"))

    def start(self) -> State:
        return State((frozenset(), frozenset()), (9, 9), 0)

    def turn(self, state: State) -> int:
        return state.turn

    def moves(self, state: State) -> list[Move]:
        own, other, moves = state.men[state.turn], state.men[1 - state.turn], []
        prey: list[str] = []
        for origin, target in self._steps(state):
            if in_a_mill(target, own - {origin}) and other:
                prey = prey or sorted(p for p in other if not in_a_mill(p, other)) or sorted(other)
                moves += [Move(origin, target, taken) for taken in prey]
            else:
                moves.append(Move(origin, target))
        return moves

    def _steps(self, state: State) -> Iterator[tuple[str, str]]:
        own, filled = state.men[state.turn], state.men[0] | state.men[1]
        if state.hands[state.turn]:
            return (("", to) for to in POINTS if to not in filled)
        reach = NEXT_TO if len(own) > 3 else dict.fromkeys(own, POINTS if len(own) == 3 else [])
        return ((point, to) for point in sorted(own) for to in reach[point] if to not in filled)

    def play(self, state: State, move: Move) -> State:
        men, hands, side = list(state.men), list(state.hands), state.turn
        men[side] = men[side] - {move.origin} | {move.target}
        men[1 - side] -= {move.taken}
        hands[side] -= not move.origin
        quiet = state.quiet_plies + 1 if move.origin and not move.taken else 0
        return State(tuple(men), tuple(hands), 1 - side, quiet)

    def outcome(self, state: State) -> Outcome | None:
        if not state.hands[state.turn] and not any(self._steps(state)):
            few = len(state.men[state.turn]) < 3
            return Outcome(1 - state.turn, tr("two men are left") if few else tr("no move is left"))
        if state.quiet_plies >= QUIET_PLIES_TO_DRAW:
            return Outcome(None, tr("fifty moves each with no mill"), claimable=True)
        return None

    def key(self, state: State) -> tuple[object, ...]:
        return state[:3]

    def view(self, state: State) -> View:
        pieces = {point: MEN[side] for side in (0, 1) for point in state.men[side]}
        pieces |= {HANDS[side]: MEN[side].times(n) for side, n in enumerate(state.hands) if n}
        white, black = ([MEN[s]] * (9 - len(state.men[s]) - state.hands[s]) for s in (0, 1))
        return View(BOARD, pieces, trays=(black, white), dots=not state.hands[state.turn])

    def gesture(self, state: State, move: Move) -> Gesture:
        start = Step(move.origin) if move.origin else Step(HANDS[state.turn], optional=True)
        steps = [start, Step(move.target, preview=MEN[state.turn])]
        return Gesture(*steps, *([Step(move.taken, prompt=tr("Take a man"))] if move.taken else []))

    def notate(self, state: State, move: Move) -> str:
        return "-".join(filter(None, move[:2])) + (move.taken and f"x{move.taken}")

    def reason_for_refusal(self, state: State, clicks: Sequence[str]) -> str | None:
        own, other, point = state.men[state.turn], state.men[1 - state.turn], clicks[-1]
        if len(clicks) == 3:
            return (
                tr("A man in a mill is safe")
                if point in other
                else tr("Take one of the other side's men")
            )
        if point in own | other:
            return (
                tr("That man has no free point next to it")
                if point in own and not state.hands[state.turn]
                else None
            )
        return tr("A man slides along a line to the next point") if len(clicks) == 2 else None
