"""Setting up a position piece by piece."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from boardgames import Cell, InputError, Piece
from boardgames.games.chess import fen
from boardgames.games.chess.attacks import is_attacked
from boardgames.games.chess.board import (
    CASTLINGS,
    EMPTY,
    PIECES,
    SIDE_NAMES,
    SQUARE_NAMES,
    SQUARES,
    State,
)
from boardgames.games.chess.pieces import FIGURES
from boardgames.games.chess.rules import Rules

LETTERS = {figure: letter for letter, figure in FIGURES.items()}
AT_THE_START = {"N": 2, "B": 2, "R": 2, "Q": 1}


def rights_with(pieces: Mapping[Cell, Piece], turn: int, laws: Rules) -> dict[str, str]:
    """A right's id is its part of a FEN."""
    board = _board(pieces)
    rights = {
        right: f"{SIDE_NAMES[right.islower()]} may castle {'short' if right in 'Kk' else 'long'}"
        for right in fen.castling_rights("".join(CASTLINGS), board)
    }
    state = State(board, turn, "", None, 0, 1)
    for file in "abcdefgh" if board.count("K") == board.count("k") == 1 else "":
        square = SQUARES[name := file + "63"[turn]]
        if fen.with_en_passant(state, square, laws).en_passant is not None:
            rights[name] = f"En passant on {name}"
    return rights


def rights_in(state: State) -> list[str]:
    passed = [] if state.en_passant is None else [SQUARE_NAMES[state.en_passant]]
    return [*state.castling, *passed]


def arranged(
    pieces: Mapping[Cell, Piece], turn: int, rights: Collection[str], laws: Rules
) -> State:
    passed = [SQUARES[right] for right in rights if right in SQUARES]
    if len(passed) > 1:
        raise InputError("only one pawn can have just made its double step")
    castling = "".join(right for right in CASTLINGS if right in rights)
    draft = State(_board(pieces), turn, castling, None, 0, 1)
    state = fen.parse(fen.write(replace(draft, en_passant=next(iter(passed), None))), laws)
    for name, letters in zip(SIDE_NAMES, PIECES, strict=True):
        counts = {letter.upper(): state.board.count(letter) for letter in letters}
        promoted = sum(max(0, counts[kind] - usual) for kind, usual in AT_THE_START.items())
        if counts["P"] > 8:
            raise InputError(f"{name} has more than 8 pawns")
        if counts["P"] + promoted > 8:
            raise InputError(f"{name} has more extra pieces than its missing pawns could become")
    if laws.check and _checkers(state) > 2:
        raise InputError(f"no move can give {SIDE_NAMES[turn]} check from three pieces at once")
    return state


def _board(pieces: Mapping[Cell, Piece]) -> str:
    cells = (divmod(square, 8) for square in range(64))
    return "".join(LETTERS[pieces[cell]] if cell in pieces else EMPTY for cell in cells)


def _checkers(state: State) -> int:
    """Each enemy is tried alone, with the others turned into mere obstacles."""
    board, enemy = state.board, 1 - state.turn
    obstacles = board.translate(str.maketrans(PIECES[enemy], PIECES[state.turn][0] * 6))
    return sum(
        is_attacked(
            obstacles[:square] + letter + obstacles[square + 1 :], state.king(state.turn), enemy
        )
        for square, letter in enumerate(board)
        if letter in PIECES[enemy]
    )
