"""Reading and writing FEN (Forsyth-Edwards Notation), and splitting lines of EPD.

For Chess960 it reads X-FEN and Shredder-FEN, and writes X-FEN. They differ only in castling rights:
Shredder-FEN names each rook's file, and X-FEN does so only where another rook is further out.
"""

import re
from urllib.parse import unquote_plus

from boardgames import InputError
from boardgames.core.phrase import tr
from boardgames.core.text import quoted
from boardgames.games.chess.board import (
    CASTLINGS,
    EMPTY,
    FORWARD,
    PIECES,
    SIDE_NAMES,
    SQUARE_NAMES,
    SQUARES,
    State,
)
from boardgames.games.chess.rules import Rules, king_attacked

START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
MAX_LENGTH = 1_000
TOO_LONG = tr.plural(
    "it is longer than {count:,} character", "it is longer than {count:,} characters", MAX_LENGTH
)
BAD_CLOCK = tr("the halfmove clock is a whole number up to 999999, not {text}")
BAD_MOVE_NUMBER = tr("the move number is a whole number up to 999999, not {text}")

_QUOTES = '"\u201c\u201d'
_WRAPPING = f" '`{_QUOTES}"
_WITH_OPERATIONS = re.compile(
    r"(?P<fields>\S+(?: [^ ;]+){3}(?: [0-9]+){0,2})[ ;]+"
    r"(?P<rest>(?:[ab]m|id) .*|[A-Za-z]\w+(?: .*)?;.*)"
)
_OPERATION = re.compile(
    rf"([A-Za-z]\w*)\s*([{_QUOTES}][^{_QUOTES}]*|.*?(?=;|\s\w+\s+[{_QUOTES}]|$))"
)


def write(state: State) -> str:
    ranks = "/".join(state.board[start : start + 8] for start in range(0, 64, 8))
    placement = re.sub(r"\.+", lambda gap: str(len(gap[0])), ranks)
    en_passant = "-" if state.en_passant is None else SQUARE_NAMES[state.en_passant]
    return (
        f"{placement} {'wb'[state.turn]} {_write_rights(state) or '-'} {en_passant} "
        f"{state.halfmove_clock} {state.fullmove_number}"
    )


def _write_rights(state: State) -> str:
    def letter(right: str) -> str:
        wings = () if right in CASTLINGS else "kq" if right.islower() else "KQ"
        return next((wing for wing in wings if _outermost(wing, state.board) == right), right)

    return "".join(map(letter, state.castling))


def read(text: str, rules: Rules | None) -> State:
    """The position, with missing fields filled in and impossible rights dropped.

    With `rules` None it is read as a diagram, in which any pieces may stand anywhere.
    """
    try:
        return parse(text, rules)
    except InputError as error:
        raise InputError(tr("bad FEN: {error}", error=error)) from None


def parse(text: str, rules: Rules | None) -> State:
    """Like `read`, but its errors do not mention FEN, so that they suit the board editor."""
    if len(text) > MAX_LENGTH:
        raise InputError(TOO_LONG)
    fields, _ = split(text)
    if not 1 <= len(fields) <= 6:
        raise InputError(
            tr.plural(
                "it has {count} field, and a FEN has up to 6",
                "it has {count} fields, and a FEN has up to 6",
                len(fields),
            )
        )
    fields += ["", "w", "-", "-", "0", "1"][len(fields) :]
    placement, turn, rights, en_passant, clock, number = fields
    board = _read_board(placement)
    if rules:
        _check_pieces(board)
    if turn.lower() not in ("w", "b"):
        raise InputError(tr("the side to move is w or b, not {text}", text=quoted(turn)))
    state = State(
        board,
        "wb".index(turn.lower()),
        castling_rights(rights, board, bool(rules and rules.chess960)),
        None,
        _read_count(clock, BAD_CLOCK),
        max(1, _read_count(number, BAD_MOVE_NUMBER)),
    )
    if rules and rules.check and king_attacked(state, 1 - state.turn):
        raise InputError(tr("{side} is in check, but not to move", side=SIDE_NAMES[1 - state.turn]))
    if en_passant == "-" or not rules:
        return state
    if en_passant not in SQUARES or en_passant[1] not in "36":
        raise InputError(tr("{text} is no en passant square", text=quoted(en_passant)))
    return with_en_passant(state, SQUARES[en_passant], rules)


def with_en_passant(state: State, square: int, rules: Rules) -> State:
    """Set the en passant square, if a pawn can have just passed it and can be taken there."""
    board, ahead = state.board, FORWARD[state.turn]
    just_passed = (
        SQUARE_NAMES[square][1] == "63"[state.turn]
        and board[square - ahead] == PIECES[1 - state.turn][0]
        and board[square] == board[square + ahead] == EMPTY
    )
    return rules.with_en_passant(state, square) if just_passed else state


def split(text: str) -> tuple[list[str], dict[str, str]]:
    """The fields of a FEN, and any EPD operations that follow them.

    The FEN may be inside quotes, a PGN tag or a URL.
    """
    text = re.sub("[\u2010-\u2015\u2212]", "-", text.replace("\ufeff", "")).strip()
    if re.match(r"https?://|[\w.]+\.[a-z]+/", text):
        address = unquote_plus(text).replace("_", " ")
        if found := re.search(r"(?:\w+/){7}\w+(?![\w/])[^&#?]*", address):
            text = found[0]
    elif tag := re.fullmatch(r"\[\s*FEN\s(.*)\]|FEN:?\s(.*)", text, re.IGNORECASE):
        text = tag[1] or tag[2]
    text = " ".join(text.split()).strip(_WRAPPING)
    parts = _WITH_OPERATIONS.fullmatch(text)
    if not parts:
        return text.lstrip("; ").partition(";")[0].strip(_WRAPPING).split(), {}
    fields = parts["fields"].replace(";", " ").split()
    operations = {
        name: value.strip().strip(_QUOTES) for name, value in _OPERATION.findall(parts["rest"])
    }
    counts = [operations.get("hmvc", "0"), operations.get("fmvn", "1")]
    return fields + counts[len(fields) - 4 :], operations


def _read_board(placement: str) -> str:
    ranks = placement.split("/")
    if len(ranks) != 8:
        raise InputError(tr("a board has 8 ranks, not {number}", number=len(ranks)))
    if unknown := re.search(r"[^1-8pnbrqkPNBRQK/]", placement):
        raise InputError(
            tr("{text} is no piece, nor a count of empty squares", text=quoted(unknown[0]))
        )
    ranks = [re.sub(r"\d", lambda gap: EMPTY * int(gap[0]), rank) for rank in ranks]
    for row, rank in enumerate(ranks):
        if len(rank) != 8:
            raise InputError(
                tr.plural(
                    "rank {rank} has {count} square, not 8",
                    "rank {rank} has {count} squares, not 8",
                    len(rank),
                    rank=8 - row,
                )
            )
    return "".join(ranks)


def _check_pieces(board: str) -> None:
    if "P" in (board[:8] + board[-8:]).upper():
        raise InputError(tr("a pawn stands on the first or last rank"))
    for name, pieces in zip(SIDE_NAMES, PIECES, strict=True):
        kings = board.count(pieces[5])
        if not kings:
            raise InputError(tr("{side} has no king", side=name))
        if kings > 1:
            raise InputError(
                tr.plural("{side} has {count} king", "{side} has {count} kings", kings, side=name)
            )
        if sum(map(board.count, pieces)) > 16:
            raise InputError(tr("{side} has more than 16 pieces", side=name))


def castling_rights(rights: str, board: str, chess960: bool = False) -> str:
    """The `rights` whose king and rook are at home. A rook's file may stand for K or Q."""
    if not re.fullmatch(r"-|[KQkqA-Ha-h]{1,4}", rights):
        raise InputError(
            tr("castling rights are written with KQkq or -, not {text}", text=quoted(rights))
        )
    if chess960:
        named = {_outermost(right, board) if right in CASTLINGS else right for right in rights}
        held = ([file for file in rook_files(wing, board) if file in named] for wing in CASTLINGS)
        return "".join(files[0] for files in held if files)
    return "".join(
        right
        for right, castling in CASTLINGS.items()
        if right in rights.translate(str.maketrans("HAha", "KQkq"))
        and board[castling.king.origin] + board[castling.rook.origin]
        == ("KR" if right.isupper() else "kr")
    )


def rook_files(wing: str, board: str) -> list[str]:
    """Of the rooks that could castle in Chess960 on one of KQkq, from the outermost inward."""
    rank, files = (board[:8], "abcdefgh") if wing.islower() else (board[56:], "ABCDEFGH")
    king, rook = ("k", "r") if wing.islower() else ("K", "R")
    if king not in rank:
        return []
    columns = range(7, rank.index(king), -1) if wing in "Kk" else range(rank.index(king))
    return [files[column] for column in columns if rank[column] == rook]


def _outermost(wing: str, board: str) -> str:
    return "".join(rook_files(wing, board)[:1])


def _read_count(text: str, complaint: str) -> int:
    if not re.fullmatch(r"[0-9]{1,6}", text):
        raise InputError(complaint.format(text=quoted(text)))
    return int(text)
