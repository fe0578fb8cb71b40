"""Support for the board editor: which rights a position can have, and whether it is legal."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from boardgames import Cell, InputError, Piece
from boardgames.core.phrase import tr
from boardgames.games.chess import fen
from boardgames.games.chess.board import CASTLINGS, EMPTY, PIECES, SIDE_NAMES, SQUARES, State
from boardgames.games.chess.pieces import FIGURES
from boardgames.games.chess.rules import Rules, pseudo_legal_moves

LETTERS = {figure: letter for letter, figure in FIGURES.items()}
STARTING_COUNTS = {"N": 2, "B": 2, "R": 2, "Q": 1}


def possible_rights(pieces: Mapping[Cell, Piece], turn: int, laws: Rules) -> dict[str, str]:
    """The castling and en passant rights that fit these pieces: labels, by their FEN text."""
    board = _board(pieces)
    rights = _castling_labels(board, laws)
    state = State(board, turn, "", None, 0, 1)
    for file in "abcdefgh" if board.count("K") == board.count("k") == 1 else "":
        square = SQUARES[name := file + "63"[turn]]
        if fen.with_en_passant(state, square, laws).en_passant is not None:
            rights[name] = tr("En passant on {square}", square=name)
    return rights


def _castling_labels(board: str, laws: Rules) -> dict[str, str]:
    labels = {}
    for wing in CASTLINGS:
        words = tr("{side} may castle short") if wing in "Kk" else tr("{side} may castle long")
        label = words.format(side=SIDE_NAMES[wing.islower()])
        rights = fen.rook_files(wing, board) if laws.chess960 else fen.castling_rights(wing, board)
        for right in rights:
            # Translators: Such as "White may castle short (h-file)", where the rook stands.
            with_file = tr("{castling} ({file}-file)", castling=label, file=right.lower())
            labels[right] = with_file if len(rights) > 1 else label
    return labels


def build_state(
    pieces: Mapping[Cell, Piece], turn: int, rights: Collection[str], laws: Rules
) -> State:
    """The position. Raises an `InputError` if no game could reach it."""
    ep_squares = [SQUARES[right] for right in rights if right in SQUARES]
    if len(ep_squares) > 1:
        raise InputError(tr("only one pawn can have just made its double step"))
    board = _board(pieces)
    castling = "".join(right for right in _castling_labels(board, laws) if right in rights)
    for wing in CASTLINGS:
        if len({*castling} & {*fen.rook_files(wing, board)}) > 1:
            raise InputError(tr("only one rook on each side of the king can castle"))
    draft = State(board, turn, castling, ep_squares[0] if ep_squares else None, 0, 1)
    state = fen.parse(fen.write(draft), laws)
    for name, letters in zip(SIDE_NAMES, PIECES, strict=True):
        counts = {letter.upper(): state.board.count(letter) for letter in letters}
        promoted = sum(max(0, counts[kind] - usual) for kind, usual in STARTING_COUNTS.items())
        if counts["P"] > 8:
            raise InputError(tr("{side} has more than 8 pawns", side=name))
        if counts["P"] + promoted > 8:
            raise InputError(
                tr("{side} has more extra pieces than its missing pawns could become", side=name)
            )
    if laws.check and _count_checkers(state) > 2:
        raise InputError(
            tr("no move can give {side} check from three pieces at once", side=SIDE_NAMES[turn])
        )
    return state


def _board(pieces: Mapping[Cell, Piece]) -> str:
    cells = (divmod(square, 8) for square in range(64))
    return "".join(LETTERS[pieces[cell]] if cell in pieces else EMPTY for cell in cells)


def _count_checkers(state: State) -> int:
    captures = pseudo_legal_moves(replace(state, turn=1 - state.turn), noisy_only=True)
    return len({move.origin for move in captures if move.target == state.king(state.turn)})
