"""Standard Algebraic Notation (SAN). Writing is strict, and reading is lenient."""

import re
from functools import lru_cache

from boardgames import AmbiguousMoveError, IllegalMoveError, MalformedMoveError, MoveError
from boardgames.core.phrase import one_of, tr
from boardgames.core.text import quoted
from boardgames.games.chess.attacks import KING_STEPS
from boardgames.games.chess.board import (
    EMPTY,
    PIECES,
    SIDE_NAMES,
    SQUARE_NAMES,
    SQUARES,
    Move,
    State,
)
from boardgames.games.chess.rules import (
    Rules,
    castling_in,
    is_capture,
    is_safe,
    king_attacked,
    moves_to,
    pseudo_legal_moves,
)

_FIGURINES = "♔♕♖♗♘♙♚♛♜♝♞♟"
_TO_ASCII = str.maketrans(
    _FIGURINES + "\u2010\u2011\u2012\u2013\u2014\u2212\u00d7",
    "KQRBNP" * 2 + "------x",
    "\ufe0e\ufe0f",
)
_MOVE = re.compile(
    r"(?P<piece>[KQRBNPkqrnp])?(?P<file>[a-h])?(?P<rank>[1-8])?[-x:]?(?P<target>[a-h][1-8])"
    r"(?:[=/(]?(?P<promotion>[QRBNqrbn])\)?)?"
)
_SIMPLE_MOVE = re.compile(r"(?:(?P<piece>[KQRBN])x?|(?P<file>[a-h])x)?(?P<target>[a-h][1-8])")
NUMBERED = re.compile(r"([0-9]{1,6})(\.+) ?(.+)")
_EN_PASSANT = re.compile(r"(?<=[36])[+#]? ?e\.?p\.?$")
_CASTLES = {"OO": "K", "OOO": "Q"}
# Each piece has its own sentences, since its gender changes them in other languages.
_NONE_CAN_GO = {
    "P": tr("no white pawn can go to {target}"),
    "N": tr("no white knight can go to {target}"),
    "B": tr("no white bishop can go to {target}"),
    "R": tr("no white rook can go to {target}"),
    "Q": tr("no white queen can go to {target}"),
    "K": tr("no white king can go to {target}"),
    "p": tr("no black pawn can go to {target}"),
    "n": tr("no black knight can go to {target}"),
    "b": tr("no black bishop can go to {target}"),
    "r": tr("no black rook can go to {target}"),
    "q": tr("no black queen can go to {target}"),
    "k": tr("no black king can go to {target}"),
}
_NONE_CAN_GO_FROM = {
    "P": tr("no white pawn can go from {origin} to {target}"),
    "N": tr("no white knight can go from {origin} to {target}"),
    "B": tr("no white bishop can go from {origin} to {target}"),
    "R": tr("no white rook can go from {origin} to {target}"),
    "Q": tr("no white queen can go from {origin} to {target}"),
    "K": tr("no white king can go from {origin} to {target}"),
    "p": tr("no black pawn can go from {origin} to {target}"),
    "n": tr("no black knight can go from {origin} to {target}"),
    "b": tr("no black bishop can go from {origin} to {target}"),
    "r": tr("no black rook can go from {origin} to {target}"),
    "q": tr("no black queen can go from {origin} to {target}"),
    "k": tr("no black king can go from {origin} to {target}"),
}


def write(state: State, move: Move, rules: Rules) -> str:
    text = _write_without_suffix(state, move, rules)
    return text + _check_suffix(rules.play(state, move), rules) if rules.check else text


def read_and_play(state: State, text: str, rules: Rules) -> tuple[str, State]:
    """A move's SAN and the position after it. It has a fast path for reading large files."""
    if state.king(state.turn) < 0:
        raise IllegalMoveError(tr("the king is taken"))
    word = text.rstrip("+#")
    if simple := _parse_simple(word):
        kind, file, capture, target = simple
        moves = moves_to(state, kind, target)
        if kind == "P":
            moves = [move for move in moves if move.origin & 7 == file]
        if len(moves) == 1 and capture == (state.board[target] != EMPTY):
            after = rules.play(state, moves[0])
            if not rules.check:
                return word, after
            if not king_attacked(after, state.turn):
                return word + _check_suffix(after, rules), after
    move = read(state, text, rules)
    return write(state, move, rules), rules.play(state, move)


@lru_cache(maxsize=4096)
def _parse_simple(word: str) -> tuple[str, int, bool, int] | None:
    """For SAN that needs no disambiguation: the piece, the file, if it captures, the target."""
    parts = _SIMPLE_MOVE.fullmatch(word)
    if not parts or (not parts["piece"] and parts["file"] == parts["target"][0]):
        return None
    file = "abcdefgh".index(parts["file"] or parts["target"][0])
    return parts["piece"] or "P", file, "x" in word, SQUARES[parts["target"]]


def _check_suffix(after: State, rules: Rules) -> str:
    """A + for check, a # for checkmate, or nothing."""
    if not king_attacked(after, after.turn):
        return ""
    king = after.king(after.turn)
    for square in KING_STEPS[king]:  # The likeliest way out of check, so try it first.
        if after.board[square] not in PIECES[after.turn] and is_safe(after, Move(king, square)):
            return "+"
    return "+" if rules.can_move(after) else "#"


def _write_without_suffix(state: State, move: Move, rules: Rules) -> str:
    if castling_in(state, move):
        return "O-O" if move.target > move.origin else "O-O-O"
    piece = state.board[move.origin].upper()
    file, rank = tuple(SQUARE_NAMES[move.origin])
    capture = "x" if is_capture(state, move) else ""
    ending = capture + SQUARE_NAMES[move.target]
    if piece == "P":
        return (file if capture else "") + ending + (move.promotion and f"={move.promotion}")
    others = [
        SQUARE_NAMES[other.origin]
        for other in moves_to(state, piece, move.target)
        if other != move and (not rules.check or is_safe(state, other))
    ]
    if not others:
        return piece + ending
    if all(other[0] != file for other in others):
        return piece + file + ending
    if all(other[1] != rank for other in others):
        return piece + rank + ending
    return piece + file + rank + ending


def read(state: State, text: str, rules: Rules) -> Move:
    """The legal move for SAN, long algebraic or coordinates such as e2e4."""
    word = _EN_PASSANT.sub("", text.strip().translate(_TO_ASCII).rstrip("+#!?")).rstrip("+# ")
    if numbered := NUMBERED.fullmatch(word):
        number, dots, word = numbered.groups()
        own_number = int(number) == state.fullmove_number
        if not (state.turn == (len(dots) > 1) or (state.turn and own_number)):
            raise IllegalMoveError(
                tr("{move} is not {side}'s move", move=quoted(text), side=SIDE_NAMES[state.turn])
            )
    if wing := castles(word):
        return _read_castling(state, wing, rules)
    try:
        return _read_move(state, word, rules)
    except AmbiguousMoveError:
        raise
    except MoveError as error:
        # A small b may be a bishop, and the whole move may be in capitals.
        for guess in (word.capitalize(), word.lower()):
            try:
                return _read_move(state, guess, rules)
            except MoveError:
                continue
        raise error from None


def castles(word: str) -> str | None:
    """K for O-O and Q for O-O-O, however they are spelled."""
    return _CASTLES.get(word.rstrip("+#").upper().replace("0", "O").replace("-", ""))


def _read_castling(state: State, wing: str, rules: Rules) -> Move:
    own = (state.castling_move(right) for right in state.castling if right.islower() == state.turn)
    if not (move := next((move for move in own if wing_of(move) == wing), None)):
        raise IllegalMoveError(
            tr("{side} may no longer castle on that side", side=SIDE_NAMES[state.turn])
        )
    if move not in pseudo_legal_moves(state):
        raise IllegalMoveError(tr("a piece stands in the way of castling"))
    if rules.check and not is_safe(state, move):
        raise IllegalMoveError(tr("the king may not castle out of, through or into check"))
    return move


def wing_of(move: Move) -> str:
    return "K" if move.target > move.origin else "Q"


def may_be_castling(state: State) -> bool:
    """Whether a move of the king along its first rank could be meant as castling."""
    has_a_right = any(right.islower() == state.turn for right in state.castling)
    return has_a_right or state.king(state.turn) % 8 == 4


def _castling_wing(state: State, origin: int | None, target: int) -> str | None:
    """K or Q if the king goes onto its own rook, or leaps to the square where castling puts it."""
    king, corner = state.king(state.turn), 0 if state.turn else 56
    if origin != king or not king // 8 == target // 8 == corner // 8:
        return None
    if not may_be_castling(state):
        return None
    is_onto_rook = state.board[target] == "Rr"[state.turn]
    is_leap = target - corner in (2, 6) and abs(target - king) > 1
    return wing_of(Move(king, target)) if is_onto_rook or is_leap else None


def _read_move(state: State, word: str, rules: Rules) -> Move:
    parts = _MOVE.fullmatch(word)
    if not parts:
        raise MalformedMoveError(
            tr("{move} is not a move; write e4, Nf3, O-O or e2e4", move=quoted(word))
        )
    letter, file, rank, square, promotion = parts.groups("")
    piece, promotion = letter.upper() or "P", promotion.upper()
    if file and rank and not letter:
        piece = state.board[SQUARES[file + rank]].upper()
        if piece == EMPTY:
            raise _illegal(word, tr("no piece stands on {square}", square=file + rank))
    elif piece == "P" and not file:
        file = square[0]
    target = SQUARES[square]
    if piece == "K" and (wing := _castling_wing(state, SQUARES.get(file + rank), target)):
        move = _read_castling(state, wing, rules)
        castling = castling_in(state, move)
        if castling and state.board[target] != EMPTY and target != castling.rook.origin:
            raise _illegal(word, tr("the rook on {square} may not castle", square=square))
        return move
    candidates = [
        move
        for move in moves_to(state, piece, target)
        if file in SQUARE_NAMES[move.origin] and rank in SQUARE_NAMES[move.origin]
    ]
    if not candidates:
        origin = (parts["file"] or "") + rank
        why = (_NONE_CAN_GO_FROM if origin else _NONE_CAN_GO)[
            piece.lower() if state.turn else piece
        ]
        raise _illegal(word, why.format(origin=origin, target=square))
    legal = [move for move in candidates if not rules.check or is_safe(state, move)]
    if not legal:
        raise _illegal(word, tr("the king would be in check"))
    if promotion:
        legal = [move for move in legal if move.promotion == promotion]
        if not legal:
            raise _illegal(word, tr("only a pawn on the last rank promotes"))
    if len(legal) > 1:
        options = one_of(write(state, move, rules) for move in legal)
        raise AmbiguousMoveError(tr("{move} is ambiguous: write {moves}", move=word, moves=options))
    return legal[0]


def _illegal(word: str, why: str) -> IllegalMoveError:
    return IllegalMoveError(tr("{move} is illegal: {reason}", move=word, reason=why))
