"""Standard chess and king-capture chess, as `Game` classes."""

import re
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial

from boardgames import (
    BasicEndings,
    Cell,
    Choice,
    Editable,
    Ending,
    Game,
    Gesture,
    Grid,
    IllegalMoveError,
    Level,
    MoveError,
    Opening,
    Openings,
    Outcome,
    Piece,
    PracticeEndings,
    RatedLevels,
    Reasons,
    Refusals,
    Side,
    Slip,
    Step,
    View,
)
from boardgames.core.abilities import Diagrams, DrawClaims, Figurines, QuickReading
from boardgames.core.game import changes_rules
from boardgames.core.phrase import tr
from boardgames.core.text import bare_moves, quoted
from boardgames.games.chess import (
    editing,
    endings,
    evaluation,
    fen,
    openings,
    practice,
    reasons,
    san,
    teaching,
)
from boardgames.games.chess.board import (
    BLACK,
    EMPTY,
    FIFTY_MOVE_PLIES,
    PIECES,
    POINTS,
    SQUARE_NAMES,
    WHITE,
    Move,
    State,
)
from boardgames.games.chess.encoding import ENCODING
from boardgames.games.chess.pieces import FIGURES, FIGURINES, with_figurines
from boardgames.games.chess.rules import (
    Rules,
    castling_in,
    has_mating_material,
    is_safe,
    king_attacked,
)

ESTIMATED_RATINGS = (
    *(500, 600, 650, 700, 800, 850, 950, 1050, 1150, 1200),
    *(1300, 1450, 1550, 1700, 1750, 1850, 1900, 1950, 2050, 2100),
)
"""For levels 1 to 20, on lichess's scale. The manual's page on the levels has the method."""
CHECK = tr.in_context("the king is attacked", "Check")
PROMOTION_LABELS = {"Q": tr("Queen"), "R": tr("Rook"), "B": tr("Bishop"), "N": tr("Knight")}


class BaseChess(
    Game[State, Move],
    Openings,
    BasicEndings,
    Reasons,
    Refusals,
    Editable,
    Diagrams,
    Figurines,
    DrawClaims,
    QuickReading,
):
    """What the kinds of chess share: everything except check, and how a game ends."""

    laws: Rules
    grid: Grid
    sides = (Side(tr("White"), "#f4f1e8", FIGURES["K"]), Side(tr("Black"), "#2b3142", FIGURES["k"]))
    encoding = ENCODING
    numbered_levels = {
        1: Level(depth=1, nodes=1_000, noise=120, oversight=0.8),
        7: Level(depth=1, nodes=1_500, noise=15, oversight=0.2),
        8: Level(depth=2, nodes=1_500, noise=15, oversight=0.155),
        10: Level(depth=2, nodes=2_500, noise=8, oversight=0.07),
        11: Level(depth=1, nodes=300, oversight=0.68, expert=True),
        13: Level(depth=2, nodes=300, oversight=0.35, expert=True),
        14: Level(depth=20, nodes=340, oversight=0.21, expert=True),
        20: Level(depth=20, nodes=2_700, expert=True),
    }

    @cached_property
    def is_variant(self) -> bool:
        """Whether a subclass has changed the rules, so that `laws` alone cannot be trusted."""
        return changes_rules(self, BaseChess, "laws", "can_win")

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
        if not self.is_variant:
            return san.read(state, text, self.laws)
        with suppress(MoveError):  # It may be a move that chess does not have.
            return super().parse(state, text)
        if (move := san.read(state, text, self.laws)) not in self.moves(state):
            raise IllegalMoveError(
                tr("{move} is illegal in {game}", move=quoted(text), game=self.title)
            )
        return move

    def read_and_play(self, state: State, text: str) -> tuple[str, State]:
        if not self.is_variant:
            return san.read_and_play(state, text, self.laws)
        move = self.parse(state, text)
        return self.notate(state, move), self.play(state, move)

    def with_figurines(self, text: str) -> str:
        return with_figurines(text)

    def figurines(self) -> Mapping[str, str]:
        return FIGURINES

    def move_number(self, state: State) -> int:
        return state.fullmove_number

    def split_moves(self, text: str) -> list[str]:
        return super().split_moves(
            re.sub(r"(?<![^\s,])\d+\.+|\be\.p\.|\bep\b", " ", bare_moves(text))
        )

    def read_position(self, text: str) -> State:
        return fen.read(text, self.laws)

    def without_draw_claims(self, state: State) -> State:
        return replace(state, halfmove_clock=0, previous=None)

    def read_diagram(self, text: str) -> tuple[State, str]:
        """Any arrangement of pieces. One with a king on each side must be a legal position."""
        state = fen.read(text, None)
        if state.board.count("K") == state.board.count("k") == 1:
            state = self.read_position(text)
        return state, fen.write(state)

    def write_position(self, state: State) -> str:
        return fen.write(state)

    def evaluate(self, state: State) -> int:
        return evaluation.evaluate(state)

    def evaluations(self) -> dict[str, Callable[[State], int]]:
        return {"material": evaluation.material}

    def ordered_moves(self, state: State) -> list[Move]:
        return sorted(self.moves(state), key=partial(evaluation.move_score, state), reverse=True)

    def noisy_moves(self, state: State) -> list[Move]:
        noisy = self.laws.moves(state, noisy_only=True)
        if noisy and self.is_variant:
            legal = self.moves(state)
            noisy = [move for move in noisy if move in legal]
        moves = [move for move in noisy if evaluation.is_good_capture(state, move)]
        return sorted(moves, key=partial(evaluation.move_score, state), reverse=True)

    def name_of_opening(self, state: State) -> Opening | None:
        return openings.name_of(state)

    def opening_choices(self, state: State, sound: bool) -> dict[Move, float]:
        return {} if self.is_variant else openings.opening_choices(state, self.laws, sound)

    def basic_ending_moves(self, state: State) -> list[Move]:
        """Against a bare king: those that neither stalemate it nor let it take anything."""
        if self.is_variant or sum(map(state.board.count, PIECES[1 - state.turn])) > 1:
            return []

        def is_sound(move: Move) -> bool:
            after = self.play(state, move)
            if outcome := self.outcome(after):
                return outcome.winner == state.turn
            replies = (reply for reply in self.moves(after) if is_safe(after, reply))
            return all(after.board[reply.target] == EMPTY for reply in replies)

        return list(filter(is_sound, self.moves(state)))

    def reason_for_slip(self, slip: Slip) -> str | None:
        if self.is_variant:
            return None
        outcome = self.outcome(self.play(slip.state, slip.move))
        if outcome and outcome.code == endings.STALEMATE.code:
            return reasons.GIVES_STALEMATE()
        if slip.misses or slip.allows:
            return reasons.mating_reason(slip, self.laws)
        return reasons.material_reason(slip, self.laws)

    def reason_for_refusal(self, state: State, clicks: Sequence[Cell]) -> str | None:
        is_on_the_board = all(cell in self.grid for cell in clicks)
        if not is_on_the_board or self.moves(state) != self.laws.moves(state):
            return None  # Only the variant knows why.
        origin, *targets = (8 * row + column for row, column in clicks)
        return teaching.reason_for_refusal(state, self.laws, origin, next(iter(targets), None))

    def editor_pieces(self) -> list[Piece]:
        return [FIGURES[letter] for letters in PIECES for letter in reversed(letters)]

    def editor_state(
        self, pieces: Mapping[Cell, Piece], turn: int, rights: Collection[str]
    ) -> State:
        return self.read_position(fen.write(editing.build_state(pieces, turn, rights, self.laws)))

    def editor_rights(self, pieces: Mapping[Cell, Piece], turn: int) -> dict[str, str]:
        return editing.possible_rights(pieces, turn, self.laws)

    def editor_rights_held(self, state: State) -> list[str]:
        en_passant = [] if state.en_passant is None else [SQUARE_NAMES[state.en_passant]]
        return [*state.castling, *en_passant]

    def kernel_module(self) -> str | None:
        """The compiled kernel, which knows only the unchanged rules."""
        return None if self.is_variant else "boardgames.games.chess.kernel"

    def view(self, state: State) -> View:
        board = state.board
        lead = sum(n * (board.count(p) - board.count(p.lower())) for p, n in POINTS.items())
        attacked = [side for side in (WHITE, BLACK) if king_attacked(state, side)]
        warning = CHECK if self.laws.check else tr("The king is in danger")
        return View(
            self.grid,
            {divmod(square, 8): FIGURES[p] for square, p in enumerate(board) if p != EMPTY},
            alerts=[divmod(state.king(s), 8) for s in attacked],
            warning=warning if state.turn in attacked else "",
            trays=(_captured(state, BLACK), _captured(state, WHITE)),
            counters=(f"+{lead}" if lead > 0 else "", f"+{-lead}" if lead < 0 else ""),
        )

    def gesture(self, state: State, move: Move) -> Gesture:
        choice = None
        if move.promotion:
            figure = FIGURES[move.promotion.lower() if state.turn == BLACK else move.promotion]
            choice = Choice(PROMOTION_LABELS[move.promotion], figure)
        also = []  # A king may be dropped on its rook, or where it will stand.
        if castling := castling_in(state, move):
            king, rook, _ = castling
            also = [rook.origin, *[king.target] * (abs(king.target - king.origin) > 1)]
        others = [divmod(square, 8) for square in also if square != move.target]
        return Gesture(
            divmod(move.origin, 8), Step([divmod(move.target, 8)], also=others), choice=choice
        )


class KingCapture(BaseChess):
    id = "kingcapture"
    title = tr("King-Capture Chess")
    rules = tr("The pieces move as in chess, but there is no check. Take the king to win.")
    how_to_play: str = teaching.KING_CAPTURE
    laws = Rules(check=False)
    grid = Grid(8, 8, "chequered", ("#efdfc2", "#bb8d66"), flips=True)

    def outcome(self, state: State) -> Outcome | None:
        if state.king(state.turn) < 0:
            return Outcome(1 - state.turn, endings.KING_TAKEN)
        if not self.laws.can_move(state):
            return Outcome(None, endings.NO_MOVE)
        return _draw_by_rule(state)


class StandardChess(BaseChess, RatedLevels, PracticeEndings):
    id = "chess"
    title = tr("Chess")
    rules = tr("The standard rules: attack the king so that it has no escape, and you win.")
    how_to_play: str = teaching.CHESS
    laws = Rules(check=True)
    grid = Grid(8, 8, "chequered", ("#e1e8f4", "#7f99c4"), flips=True)

    def outcome(self, state: State) -> Outcome | None:
        if not self.laws.can_move(state):
            if king_attacked(state, state.turn):
                return Outcome(1 - state.turn, endings.CHECKMATE)
            return Outcome(None, endings.STALEMATE)
        if not (self.can_win(state, WHITE) or self.can_win(state, BLACK)):
            return Outcome(None, endings.INSUFFICIENT_MATERIAL, claimable=True)
        return _draw_by_rule(state)

    def can_win(self, state: State, side: int) -> bool:
        return has_mating_material(state.board, side)

    def practice_endings(self) -> Sequence[Ending]:
        return () if self.is_variant else practice.ENDINGS

    def estimated_rating(self, level: int) -> int | None:
        is_unchanged = not self.is_variant and self.numbered_levels is BaseChess.numbered_levels
        return ESTIMATED_RATINGS[level - 1] if is_unchanged else None


def _draw_by_rule(state: State) -> Outcome | None:
    if state.halfmove_clock >= FIFTY_MOVE_PLIES:
        return Outcome(None, endings.FIFTY_MOVES, claimable=True)
    if state.halfmove_clock >= 8 and state.repetitions() >= 3:  # It takes at least 8 plies.
        return Outcome(None, endings.REPETITION, claimable=True)
    return None


def _captured(state: State, side: int) -> list[Piece]:
    """The pieces that a side has lost in this game. A pawn that promoted is not lost."""
    start = state.origin or state.board
    letters = (kind.lower() if side == BLACK else kind for kind in POINTS)
    lost = {letter: start.count(letter) - state.board.count(letter) for letter in letters}
    lost["Pp"[side]] += sum(count for count in lost.values() if count < 0)
    return [FIGURES[letter] for letter, count in lost.items() for _ in range(count)]
