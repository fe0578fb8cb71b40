"""Both kinds of chess as games of the framework."""

import re
from collections.abc import Callable, Hashable
from functools import partial

from boardgames import Choice, Game, Gesture, Grid, Level, Outcome, Piece, Side, View
from boardgames.core.abilities import QuickReading
from boardgames.core.text import bare_moves
from boardgames.games.chess import evaluation, fen, san
from boardgames.games.chess.board import BLACK, EMPTY, PIECE_NAMES, PIECES, WHITE, Move, State
from boardgames.games.chess.encoding import ENCODING
from boardgames.games.chess.pieces import FIGURES
from boardgames.games.chess.rules import Rules, has_mating_material, king_attacked

POINTS = {"Q": 9, "R": 5, "B": 3, "N": 3, "P": 1}


class BaseChess(Game[State, Move], QuickReading):
    """All that the two kinds share: everything but check, and how a game ends."""

    laws: Rules
    grid: Grid
    sides = (Side("White", "#f4f1e8", FIGURES["K"]), Side("Black", "#2b3142", FIGURES["k"]))
    encoding = ENCODING
    levels = {
        "easy": Level(depth=1, nodes=3_000, noise=170),
        "medium": Level(depth=2, nodes=3_000, noise=35),
        "hard": Level(depth=8, nodes=6_000, noise=2),
    }

    def start(self) -> State:
        return self.read_position(fen.START)

    def turn(self, state: State) -> int:
        return state.turn

    def moves(self, state: State) -> list[Move]:
        return self.laws.moves(state)

    def play(self, state: State, move: Move) -> State:
        return self.laws.play(state, move)

    def key(self, state: State) -> Hashable:
        return state.key

    def notate(self, state: State, move: Move) -> str:
        return san.write(state, move, self.laws)

    def parse(self, state: State, text: str) -> Move:
        return san.read(state, text, self.laws)

    def _follow(self, state: State, text: str) -> tuple[str, State]:
        return san.follow(state, text, self.laws)

    def move_number(self, state: State) -> int:
        return state.fullmove_number

    def split_moves(self, text: str) -> list[str]:
        return super().split_moves(
            re.sub(r"(?<![^\s,])\d+\.+|\be\.p\.|\bep\b", " ", bare_moves(text))
        )

    def read_position(self, text: str) -> State:
        return fen.read(text, self.laws)

    def write_position(self, state: State) -> str:
        return fen.write(state)

    def evaluate(self, state: State) -> int:
        return evaluation.evaluate(state)

    def evaluations(self) -> dict[str, Callable[[State], int]]:
        return {"material": evaluation.material}

    def ordered_moves(self, state: State) -> list[Move]:
        return sorted(self.moves(state), key=partial(evaluation.promise, state), reverse=True)

    def noisy_moves(self, state: State) -> list[Move]:
        noisy = self.laws.moves(state, noisy_only=True)
        moves = [move for move in noisy if evaluation.is_worth_following(state, move)]
        return sorted(moves, key=partial(evaluation.promise, state), reverse=True)

    def kernel_module(self) -> str:
        return "boardgames.games.chess.kernel"

    def view(self, state: State) -> View:
        board = state.board
        lead = sum(n * (board.count(p) - board.count(p.lower())) for p, n in POINTS.items())
        return View(
            self.grid,
            {divmod(square, 8): FIGURES[p] for square, p in enumerate(board) if p != EMPTY},
            alerts=[divmod(state.king(s), 8) for s in (WHITE, BLACK) if king_attacked(state, s)],
            trays=(_taken(state, BLACK), _taken(state, WHITE)),
            counters=(f"+{lead}" if lead > 0 else "", f"+{-lead}" if lead < 0 else ""),
        )

    def gesture(self, state: State, move: Move) -> Gesture:
        choice = None
        if move.promotion:
            figure = FIGURES[move.promotion.lower() if state.turn == BLACK else move.promotion]
            choice = Choice(PIECE_NAMES[move.promotion].capitalize(), figure)
        return Gesture(divmod(move.origin, 8), divmod(move.target, 8), choice=choice)


class KingCapture(BaseChess):
    id = "kingcapture"
    title = "King-Capture Chess"
    rules = "The pieces move as in chess, but there is no check. Take the king to win."
    laws = Rules(check=False)
    grid = Grid(8, 8, "chequered", ("#efdfc2", "#bb8d66"), flips=True)

    def outcome(self, state: State) -> Outcome | None:
        if state.king(state.turn) < 0:
            return Outcome(1 - state.turn, "the king is taken")
        if not self.laws.can_move(state):
            return Outcome(None, "no move is possible")
        return _draw_by_rule(state)


class StandardChess(BaseChess):
    id = "chess"
    title = "Chess"
    rules = "The standard rules: attack the king so that it has no escape, and you win."
    laws = Rules(check=True)
    grid = Grid(8, 8, "chequered", ("#e1e8f4", "#7f99c4"), flips=True)

    def outcome(self, state: State) -> Outcome | None:
        if not self.laws.can_move(state):
            if king_attacked(state, state.turn):
                return Outcome(1 - state.turn, "checkmate")
            return Outcome(None, "stalemate")
        if not (has_mating_material(state.board, WHITE) or has_mating_material(state.board, BLACK)):
            return Outcome(None, "insufficient material", claimable=True)
        return _draw_by_rule(state)

    def can_win(self, state: State, side: int) -> bool:
        return has_mating_material(state.board, side)


def _draw_by_rule(state: State) -> Outcome | None:
    if state.halfmove_clock >= 100:
        return Outcome(None, "the fifty-move rule", claimable=True)
    if state.halfmove_clock >= 8 and state.repetitions() >= 3:
        return Outcome(None, "threefold repetition", claimable=True)
    return None


def _taken(state: State, side: int) -> list[Piece]:
    """The pieces that a side has lost in this game. A pawn that promoted is not lost."""
    letters, origin = (
        dict(zip(PIECES[WHITE], PIECES[side], strict=True)),
        state.origin or state.board,
    )
    lost = {kind: origin.count(letters[kind]) - state.board.count(letters[kind]) for kind in POINTS}
    lost["P"] += sum(count for count in lost.values() if count < 0)
    return [FIGURES[letters[kind]] for kind, count in lost.items() for _ in range(count)]
