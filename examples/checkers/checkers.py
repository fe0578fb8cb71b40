"""English draughts. The dark squares are numbered 1 to 32, from Red's side of the board."""

import re
from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import reduce
from itertools import pairwise
from typing import NamedTuple

from boardgames import (
    AmbiguousMoveError,
    Cell,
    Game,
    Gesture,
    Grid,
    IllegalMoveError,
    Messages,
    Outcome,
    Piece,
    Refusals,
    Rule,
    Side,
    Tutorial,
    View,
)

tr = Messages(__file__, "checkers.locale")

EMPTY = "."
LETTERS = ("rR", "wW")  # For each side: a man, and a king.
FAR_ROW = (0, 7)
QUIET_PLIES_TO_DRAW = 80

CELLS = [(row, column) for row in range(8) for column in range(8) if (row + column) % 2][::-1]
SQUARES = {cell: square for square, cell in enumerate(CELLS)}
GRID = Grid(
    8,
    8,
    "chequered",
    ("#efe3c6", "#4c8060"),
    flips=True,
    cell_labels=tuple(str(SQUARES.get(divmod(i, 8), -1) + 1 or "") for i in range(64)),
)
CROWN = '<path d="M16 80L6 26L31 50L50 14L69 50L94 26L84 80Z" fill="currentColor"/>'
PIECES = {
    letter: Piece(side, letter, badge=CROWN if letter.isupper() else "")
    for side in (0, 1)
    for letter in LETTERS[side]
}

Move = tuple[int, ...]
"""The squares that a piece visits, counted from 0."""


def _neighbours(rows: tuple[int, ...]) -> list[list[tuple[int, int | None]]]:
    """For each square and direction: the next square, and the one beyond it if there is one."""
    return [
        [
            (SQUARES[row + down, column + right], SQUARES.get((row + 2 * down, column + 2 * right)))
            for down in rows
            for right in (-1, 1)
            if (row + down, column + right) in SQUARES
        ]
        for row, column in CELLS
    ]


NEIGHBOURS = {"r": _neighbours((-1,)), "w": _neighbours((1,))} | dict.fromkeys(
    "RW", _neighbours((-1, 1))
)


class State(NamedTuple):
    board: str
    turn: int
    quiet_plies: int = 0
    """Since the last capture or move of a man."""


def jumped(move: Move) -> list[int]:
    hops = pairwise(CELLS[square] for square in move)
    return [SQUARES[(a + c) // 2, (b + d) // 2] for (a, b), (c, d) in hops if abs(a - c) == 2]


def jumps(state: State, path: Move, taken: tuple[int, ...] = ()) -> Iterator[Move]:
    """Every way to go on jumping until no jump is left. A man is crowned only after its move."""
    board, ended = state.board, True
    for over, landing in NEIGHBOURS[board[path[0]]][path[-1]]:
        if landing is None or board[over] not in LETTERS[1 - state.turn] or over in taken:
            continue
        if board[landing] == EMPTY or landing == path[0]:
            ended = False
            yield from jumps(state, (*path, landing), (*taken, over))
    if ended and taken:
        yield path


def slides(state: State) -> Iterator[Move]:
    board = state.board
    for origin, piece in enumerate(board):
        if piece in LETTERS[state.turn]:
            yield from ((origin, to) for to, _ in NEIGHBOURS[piece][origin] if board[to] == EMPTY)


def either(moves: Iterable[str]) -> str:
    return reduce(lambda one, other: tr("{one} or {other}", one=one, other=other), moves)


def red_to_move(**squares: set[int]) -> State:
    """With the numbers of the squares for each letter, as in r={1, 2}."""
    letters = {square: letter for letter, its in squares.items() for square in its}
    return State("".join(letters.get(square, EMPTY) for square in range(1, 33)), 0)


class Checkers(Game[State, Move], Refusals):
    id = "checkers"
    title = tr("Checkers")
    rules = tr("Move diagonally, and jump whenever you can. Take or block every piece to win.")
    how_to_play = Tutorial(
        Rule(
            tr("Red begins. A man moves one square diagonally forward."), task=tr("Move a red man.")
        ),
        Rule(
            tr(
                "A man takes a piece by jumping over it to the free square beyond, and goes on "
                "jumping while it can. If you can jump, you must."
            ),
            position=red_to_move(r={3, 6, 12}, w={10, 19, 29, 30}),
            task=tr("Take two pieces in one move."),
        ),
        Rule(
            tr("A man that reaches the far row is crowned. A king moves and jumps backward too."),
            position=red_to_move(r={6, 26}, w={20, 21}),
            task=tr("Crown a man."),
            answers="26-30 26-31",
        ),
        Rule(
            tr(
                "You win when the other side has no piece or no move left. Forty moves each by "
                "kings alone, with no capture, are a draw."
            ),
            position=red_to_move(r={12}, R={23}, w={18}),
            task=tr("Take the last piece with your king."),
        ),
    )
    sides = (Side(tr("Red"), "#d9342f"), Side(tr("White"), "#f3f1ea"))

    def start(self) -> State:
        return State("r" * 12 + EMPTY * 8 + "w" * 12, 0)

    def turn(self, state: State) -> int:
        return state.turn

    def moves(self, state: State) -> list[Move]:
        return self.noisy_moves(state) or list(slides(state))

    def noisy_moves(self, state: State) -> list[Move]:
        own = LETTERS[state.turn]
        return [
            move
            for at, piece in enumerate(state.board)
            if piece in own
            for move in jumps(state, (at,))
        ]

    def play(self, state: State, move: Move) -> State:
        board, taken = list(state.board), jumped(move)
        piece = board[move[0]]
        for square in (move[0], *taken):
            board[square] = EMPTY
        board[move[-1]] = piece.upper() if CELLS[move[-1]][0] == FAR_ROW[state.turn] else piece
        quiet = piece.isupper() and not taken
        return State("".join(board), 1 - state.turn, state.quiet_plies + 1 if quiet else 0)

    def outcome(self, state: State) -> Outcome | None:
        if not any(slides(state)) and not self.noisy_moves(state):
            blocked = any(letter in state.board for letter in LETTERS[state.turn])
            return Outcome(
                1 - state.turn, tr("no move is left") if blocked else tr("every piece is taken")
            )
        if state.quiet_plies >= QUIET_PLIES_TO_DRAW:
            return Outcome(
                None, tr("forty moves each by kings alone, with no capture"), claimable=True
            )
        return None

    def key(self, state: State) -> Hashable:
        return state.board, state.turn

    def evaluate(self, state: State) -> int:
        """Material, worth more as pieces come off; then advance, and kings that give chase."""
        own = [(CELLS[at], p) for at, p in enumerate(state.board) if p in LETTERS[state.turn]]
        other = [(CELLS[at], p) for at, p in enumerate(state.board) if p in LETTERS[1 - state.turn]]
        lead = sum(_worth(*piece) for piece in own) - sum(_worth(*piece) for piece in other)
        hunters, prey = (own, other) if lead > 0 else (other, own)
        distance = sum(
            min(max(abs(row - r), abs(column - c)) for (r, c), _ in prey)
            for (row, column), piece in hunters
            if piece.isupper() and abs(lead) > 60
        )
        return int(lead * (1 + 4 / (len(own) + len(other)))) + (-2 if lead > 0 else 2) * distance

    def view(self, state: State) -> View:
        pieces = {CELLS[at]: PIECES[p] for at, p in enumerate(state.board) if p != EMPTY}
        red, white = (12 - sum(map(state.board.count, letters)) for letters in LETTERS)
        return View(GRID, pieces, trays=([PIECES["w"]] * white, [PIECES["r"]] * red))

    def gesture(self, state: State, move: Move) -> Gesture:
        return Gesture(*(CELLS[square] for square in move))

    def reason_for_refusal(self, state: State, clicks: Sequence[Cell]) -> str | None:
        piece = state.board[SQUARES[clicks[0]]] if clicks[0] in SQUARES else EMPTY
        if piece not in LETTERS[state.turn]:
            return None
        if self.noisy_moves(state):
            return tr("You must keep jumping") if len(clicks) > 2 else tr("You must jump")
        if len(clicks) == 1:
            return tr("That piece is blocked")
        if piece.isupper():
            return tr("A king moves one square diagonally")
        return tr("A man moves one square diagonally forward")

    def notate(self, state: State, move: Move) -> str:
        return ("x" if jumped(move) else "-").join(str(square + 1) for square in move)

    def parse(self, state: State, text: str) -> Move:
        """Either separator will do, and a long jump may be given by its two ends."""
        named = re.split(r"[-x ]", text.strip().lower())
        paths = {move: [str(square + 1) for square in move] for move in self.moves(state)}
        fits = [move for move, path in paths.items() if named == path]
        fits = fits or [move for move, path in paths.items() if named == [path[0], path[-1]]]
        choices = [self.notate(state, move) for move in fits or self.noisy_moves(state)]
        if len(fits) > 1:
            raise AmbiguousMoveError(tr("that could be {moves}", moves=either(choices)))
        if not fits and choices:
            raise IllegalMoveError(
                tr("a capture must be made, to its end: {moves}", moves=either(choices))
            )
        return fits[0] if fits else super().parse(state, text)


def _worth(cell: tuple[int, int], piece: str) -> int:
    row, column = cell
    if piece.isupper():
        return 145 + min(column, 7 - column) + min(row, 7 - row)
    advance = 7 - row if piece == "r" else row
    return 100 + (2 * advance if advance else 9) + 2 * (2 <= column <= 5)
