"""Standard Algebraic Notation. It is written strictly, and read as people type it."""

import re
from functools import lru_cache

from boardgames import AmbiguousMoveError, IllegalMoveError, MalformedMoveError, MoveError
from boardgames.core.text import quoted
from boardgames.games.chess.attacks import RAYS
from boardgames.games.chess.board import (
    CASTLINGS,
    EMPTY,
    PIECE_NAMES,
    PIECES,
    SIDE_NAMES,
    SQUARE_NAMES,
    SQUARES,
    Move,
    State,
)
from boardgames.games.chess.rules import (
    Rules,
    is_castling,
    is_en_passant,
    is_safe,
    king_attacked,
    moves_to,
    piece_moves,
)

_FIGURINES = "♔♕♖♗♘♙♚♛♜♝♞♟"
_PLAIN = str.maketrans(
    _FIGURINES + "\u2010\u2011\u2012\u2013\u2014\u2212\u00d7",
    "KQRBNP" * 2 + "------x",
    "\ufe0e\ufe0f",
)
_MOVE = re.compile(
    r"(?P<piece>[KQRBNPkqrnp])?(?P<file>[a-h])?(?P<rank>[1-8])?[-x:]?(?P<target>[a-h][1-8])"
    r"(?:[=/(]?(?P<promotion>[QRBNqrbn])\)?)?"
)
_PLAIN_MOVE = re.compile(r"(?:(?P<piece>[KQRBN])x?|(?P<file>[a-h])x)?(?P<target>[a-h][1-8])")
NUMBERED = re.compile(r"([0-9]{1,6})(\.+) ?(.+)")
_EN_PASSANT = re.compile(r"(?<=[36])[+#]? ?e\.?p\.?$")
_CASTLES = {"OO": "K", "OOO": "Q"}


def write(state: State, move: Move, rules: Rules) -> str:
    text = _write_bare(state, move, rules)
    return text + _check_sign(rules.play(state, move), rules) if rules.check else text


def follow(state: State, text: str, rules: Rules) -> tuple[str, State]:
    """`read`, `write` and `play` in one. Nearly every move in a file takes the short way."""
    if state.king(state.turn) < 0:
        raise IllegalMoveError("the king is taken")
    word = text.rstrip("+#")
    if plain := _plain_move(word):
        kind, file, takes, target = plain
        moves = moves_to(state, kind, target)
        if kind == "P":
            moves = [move for move in moves if move.origin & 7 == file]
        if len(moves) == 1 and takes == (state.board[target] != EMPTY):
            after = rules.play(state, moves[0])
            if not rules.check:
                return word, after
            if not king_attacked(after, state.turn):
                return word + _check_sign(after, rules), after
    move = read(state, text, rules)
    return write(state, move, rules), rules.play(state, move)


@lru_cache(maxsize=4096)
def _plain_move(word: str) -> tuple[str, int, bool, int] | None:
    """For strict SAN with no rival to tell apart: the piece, a pawn's file, the x, the target."""
    parts = _PLAIN_MOVE.fullmatch(word)
    if not parts or (not parts["piece"] and parts["file"] == parts["target"][0]):
        return None
    file = "abcdefgh".index(parts["file"] or parts["target"][0])
    return parts["piece"] or "P", file, "x" in word, SQUARES[parts["target"]]


def _check_sign(after: State, rules: Rules) -> str:
    if not king_attacked(after, after.turn):
        return ""
    king = after.king(after.turn)
    steps = (Move(king, ray[0]) for ray in RAYS["K"][king])  # The likeliest way out, so first.
    flees = any(
        after.board[step.target] not in PIECES[after.turn] and is_safe(after, step)
        for step in steps
    )
    return "+" if flees or rules.can_move(after) else "#"


def _write_bare(state: State, move: Move, rules: Rules) -> str:
    if is_castling(state, move):
        return "O-O" if move.target > move.origin else "O-O-O"
    piece = state.board[move.origin].upper()
    file, rank = SQUARE_NAMES[move.origin][0], SQUARE_NAMES[move.origin][1]
    takes = "x" if state.board[move.target] != EMPTY or is_en_passant(state, move) else ""
    ending = takes + SQUARE_NAMES[move.target]
    if piece == "P":
        return (file if takes else "") + ending + (move.promotion and f"={move.promotion}")
    rivals = [
        SQUARE_NAMES[other.origin]
        for other in moves_to(state, piece, move.target)
        if other != move and (not rules.check or is_safe(state, other))
    ]
    if not rivals:
        return piece + ending
    if all(rival[0] != file for rival in rivals):
        return piece + file + ending
    if all(rival[1] != rank for rival in rivals):
        return piece + rank + ending
    return piece + file + rank + ending


def read(state: State, text: str, rules: Rules) -> Move:
    """The legal move for SAN, long algebraic or coordinates such as e2e4."""
    word = _EN_PASSANT.sub("", text.strip().translate(_PLAIN).rstrip("+#!?")).rstrip("+# ")
    if numbered := NUMBERED.fullmatch(word):
        number, dots, word = numbered.groups()
        own_number = int(number) == state.fullmove_number
        if not (state.turn == (len(dots) > 1) or (state.turn and own_number)):
            raise IllegalMoveError(f"{quoted(text)} is not {SIDE_NAMES[state.turn]}'s move")
    if wing := _CASTLES.get(word.upper().replace("0", "O").replace("-", "")):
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


def _read_castling(state: State, wing: str, rules: Rules) -> Move:
    right = wing.lower() if state.turn else wing
    move = CASTLINGS[right].king
    if right not in state.castling:
        raise IllegalMoveError(f"{SIDE_NAMES[state.turn]} may no longer castle on that side")
    if move not in piece_moves(state):
        raise IllegalMoveError("a piece stands in the way of castling")
    if rules.check and not is_safe(state, move):
        raise IllegalMoveError("the king may not castle out of, through or into check")
    return move


def _wing(state: State, origin: str, target: str) -> str | None:
    """Where the king castles, if he is sent two squares sideways, or on to his own rook."""
    rook, king = PIECES[state.turn][3], PIECES[state.turn][5]
    for right, castling in CASTLINGS.items():
        takes_rook = (
            SQUARES[target] == castling.rook.origin and state.board[SQUARES[target]] == rook
        )
        if (
            right.islower() == state.turn
            and SQUARES[origin] == castling.king.origin
            and state.board[castling.king.origin] == king
            and (takes_rook or SQUARES[target] == castling.king.target)
        ):
            return right.upper()
    return None


def _read_move(state: State, word: str, rules: Rules) -> Move:
    parts = _MOVE.fullmatch(word)
    if not parts:
        raise MalformedMoveError(f"{quoted(word)} is not a move; write e4, Nf3, O-O or e2e4")
    letter, file, rank, square, promotion = parts.groups("")
    piece, promotion = letter.upper() or "P", promotion.upper()
    if file and rank and not letter:
        piece = state.board[SQUARES[file + rank]].upper()
        if piece == EMPTY:
            raise IllegalMoveError(f"{word} is illegal: no piece stands on {file}{rank}")
    elif piece == "P" and not file:
        file = square[0]
    if piece == "K" and file and rank and (wing := _wing(state, file + rank, square)):
        return _read_castling(state, wing, rules)
    reach = [
        move
        for move in moves_to(state, piece, SQUARES[square])
        if file in SQUARE_NAMES[move.origin] and rank in SQUARE_NAMES[move.origin]
    ]
    if not reach:
        who = f"{SIDE_NAMES[state.turn].lower()} {PIECE_NAMES[piece]}"
        source = f" from {parts['file'] or ''}{rank}" if parts["file"] or rank else ""
        raise IllegalMoveError(f"{word} is illegal: no {who} can go{source} to {square}")
    legal = [move for move in reach if not rules.check or is_safe(state, move)]
    if not legal:
        raise IllegalMoveError(f"{word} is illegal: the king would be in check")
    if promotion:
        legal = [move for move in legal if move.promotion == promotion]
        if not legal:
            raise IllegalMoveError(f"{word} is illegal: only a pawn on the last rank promotes")
    if len(legal) > 1:
        options = " or ".join(write(state, move, rules) for move in legal)
        raise AmbiguousMoveError(f"{word} is ambiguous: write {options}")
    return legal[0]
