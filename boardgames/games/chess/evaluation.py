"""The Python search's evaluation, in hundredths of a pawn, and its order of moves."""

from functools import lru_cache

from boardgames.games.chess.attacks import is_attacked
from boardgames.games.chess.board import EMPTY, WHITE, Move, State

VALUES = {"P": 100, "N": 310, "B": 325, "R": 500, "Q": 925, "K": 0, EMPTY: 0}
VALUES |= {letter.lower(): value for letter, value in VALUES.items()}

_OPENING_FORCE = 2 * (2 * (VALUES["N"] + VALUES["B"] + VALUES["R"]) + VALUES["Q"])
_KING_PRIZE = 10_000


def _centrality(square: int) -> int:
    """From 0 in a corner to 6 in the centre."""
    row, file = divmod(square, 8)
    return min(row, 7 - row) + min(file, 7 - file)


def _placement(piece: str, square: int) -> tuple[int, int]:
    """What a white piece gains by standing on a square, early in the game and late in it."""
    rank, file, centre = 7 - square // 8, square % 8, _centrality(square)
    at_home = rank == 0
    match piece:
        case "P":
            pull = (0, 0, 3, 11)[min(file, 7 - file)]
            return pull * min(rank - 1, 2) + 3 * max(rank - 3, 0) ** 2, 3 * (rank - 1) ** 2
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


_PLACEMENT = {piece: [_placement(piece, square) for square in range(64)] for piece in "PNBRQK"}
_PLACEMENT |= {
    piece.lower(): [(-table[square ^ 56][0], -table[square ^ 56][1]) for square in range(64)]
    for piece, table in _PLACEMENT.items()
}


@lru_cache(maxsize=1 << 16)
def _weigh_rank(start: int, rank: str) -> tuple[int, int, int, int]:
    """White's lead in material, early placement and late placement; and the pieces' force.

    A move changes two ranks at most, so nearly every call is answered from the cache.
    """
    material = early = late = force = 0
    for square, piece in enumerate(rank, start):
        if piece != EMPTY:
            material += VALUES[piece] if piece.isupper() else -VALUES[piece]
            early += _PLACEMENT[piece][square][0]
            late += _PLACEMENT[piece][square][1]
            force += 0 if piece in "Pp" else VALUES[piece]
    return material, early, late, force


def material(state: State) -> int:
    lead = sum(_weigh_rank(start, state.board[start : start + 8])[0] for start in range(0, 64, 8))
    return lead if state.turn == WHITE else -lead


def evaluate(state: State) -> int:
    board = state.board
    lead = early = late = force = 0
    for start in range(0, 64, 8):
        a, b, c, d = _weigh_rank(start, board[start : start + 8])
        lead, early, late, force = lead + a, early + b, late + c, force + d
    force = min(force, _OPENING_FORCE)
    score = lead + int((early * force + late * (_OPENING_FORCE - force)) / _OPENING_FORCE)
    if abs(lead) >= 400 and force - abs(lead) <= 700:
        # Against a nearly bare king: drive it to the edge, and bring up one's own.
        white, black = state.king(0), state.king(1)
        distance = abs(white // 8 - black // 8) + abs(white % 8 - black % 8)
        pressure = 6 * (14 - distance) + 8 * (6 - _centrality(black if lead > 0 else white))
        score += pressure if lead > 0 else -pressure
    return score if state.turn == WHITE else -score


def promise(state: State, move: Move) -> int:
    """Big captures by small pieces first, then the moves that improve a piece's placement."""
    mover, victim = state.board[move.origin], state.board[move.target]
    if victim != EMPTY or move.promotion:
        prize = _KING_PRIZE if victim in "Kk" else VALUES[victim] + VALUES[move.promotion or EMPTY]
        return 1_000 + 10 * prize - VALUES[mover]
    gain = _PLACEMENT[mover][move.target][0] - _PLACEMENT[mover][move.origin][0]
    return gain if state.turn == WHITE else -gain


def is_worth_following(state: State, move: Move) -> bool:
    """Leaves out under-promotion, and giving a piece for a lesser one that is defended."""
    board = state.board
    mover, victim = board[move.origin], board[move.target]
    if move.promotion:
        return move.promotion == "Q"
    if victim in "Kk" or VALUES[mover] <= VALUES[victim] + VALUES["P"]:
        return True
    return not is_attacked(board, move.target, 1 - state.turn)
