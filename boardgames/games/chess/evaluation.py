"""Evaluation in centipawns, and move ordering, for the search that runs in Python."""

from functools import lru_cache

from boardgames.games.chess.attacks import is_attacked
from boardgames.games.chess.board import EMPTY, PIECES, WHITE, Move, State

VALUES = {"P": 100, "N": 310, "B": 325, "R": 500, "Q": 925, "K": 0, EMPTY: 0}
VALUES |= {letter.lower(): value for letter, value in VALUES.items()}

# The phase is the value of all pieces but pawns. It blends middlegame and endgame scores.
_FULL_PHASE = 2 * (2 * (VALUES["N"] + VALUES["B"] + VALUES["R"]) + VALUES["Q"])
_KING_VALUE = 10_000


def _centrality(square: int) -> int:
    """From 0 in a corner to 6 in the centre."""
    row, file = divmod(square, 8)
    return min(row, 7 - row) + min(file, 7 - file)


def _square_bonus(piece: str, square: int) -> tuple[int, int]:
    """A white piece's bonus for standing on a square, in the middlegame and in the endgame."""
    rank, file = 7 - square // 8, square % 8
    centre = _centrality(square)
    at_home = rank == 0
    match piece:
        case "P":
            central = (0, 0, 3, 11)[min(file, 7 - file)]
            return central * min(rank - 1, 2) + 3 * max(rank - 3, 0) ** 2, 3 * (rank - 1) ** 2
        case "N":
            return 7 * centre - 20 - 6 * at_home, 5 * centre - 15
        case "B":
            blocks_pawns = rank == 2 and file in (3, 4)
            return 3 * centre - 5 - 14 * (at_home or blocks_pawns), 3 * centre - 8
        case "R":
            return 14 * (rank == 6) + 2 * min(file, 7 - file), 8 * (rank == 6)
        case "Q":
            return centre - 3 * min(rank, 3), 3 * centre - 8
        case _:
            return (20, 30, 20, -5, 0, 0, 35, 20)[file] - 22 * min(rank, 3), 8 * centre - 24


_PIECE_SQUARE = {
    piece: [_square_bonus(piece, square) for square in range(64)] for piece in "PNBRQK"
}
_PIECE_SQUARE |= {
    piece.lower(): [(-table[square ^ 56][0], -table[square ^ 56][1]) for square in range(64)]
    for piece, table in _PIECE_SQUARE.items()
}


@lru_cache(maxsize=1 << 16)
def _score_rank(start: int, rank: str) -> tuple[int, int, int, int]:
    """For one rank: White's lead in material, middlegame and endgame bonuses; and the phase.

    A move changes two ranks at most, so nearly every call is answered from the cache.
    """
    material = middlegame = endgame = phase = 0
    for square, piece in enumerate(rank, start):
        if piece != EMPTY:
            material += VALUES[piece] if piece.isupper() else -VALUES[piece]
            middlegame += _PIECE_SQUARE[piece][square][0]
            endgame += _PIECE_SQUARE[piece][square][1]
            phase += 0 if piece in "Pp" else VALUES[piece]
    return material, middlegame, endgame, phase


def material(state: State) -> int:
    lead = sum(_score_rank(start, state.board[start : start + 8])[0] for start in range(0, 64, 8))
    return lead if state.turn == WHITE else -lead


def evaluate(state: State) -> int:
    board = state.board
    lead = middlegame = endgame = phase = 0
    for start in range(0, 64, 8):
        a, b, c, d = _score_rank(start, board[start : start + 8])
        lead, middlegame, endgame, phase = lead + a, middlegame + b, endgame + c, phase + d
    phase = min(phase, _FULL_PHASE)
    score = lead + int((middlegame * phase + endgame * (_FULL_PHASE - phase)) / _FULL_PHASE)
    if abs(lead) >= 400 and phase - abs(lead) <= 700:
        # Against a nearly bare king: drive it to the edge, and bring up one's own.
        white, black = state.king(0), state.king(1)
        distance = abs(white // 8 - black // 8) + abs(white % 8 - black % 8)
        mop_up = 6 * (14 - distance) + 8 * (6 - _centrality(black if lead > 0 else white))
        score += mop_up if lead > 0 else -mop_up
    return score if state.turn == WHITE else -score


def move_score(state: State, move: Move) -> int:
    """A score for move ordering: captures by MVV-LVA, then quiet moves by their square bonus."""
    mover, victim = state.board[move.origin], state.board[move.target]
    if victim in PIECES[1 - state.turn] or move.promotion:
        gain = _KING_VALUE if victim in "Kk" else VALUES[victim] + VALUES[move.promotion or EMPTY]
        return 1_000 + 10 * gain - VALUES[mover]
    gain = _PIECE_SQUARE[mover][move.target][0] - _PIECE_SQUARE[mover][move.origin][0]
    return gain if state.turn == WHITE else -gain


def is_good_capture(state: State, move: Move) -> bool:
    """Whether quiescence should try it: not if it underpromotes or plainly loses material."""
    board = state.board
    mover, victim = board[move.origin], board[move.target]
    if move.promotion:
        return move.promotion == "Q"
    if victim in "Kk" or VALUES[mover] <= VALUES[victim] + VALUES["P"]:
        return True
    return not is_attacked(board, move.target, 1 - state.turn)
