"""Generating and playing moves, for every kind of chess."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from boardgames.games.chess.attacks import PAWN_CAPTURES, RAYS, is_attacked, pinned
from boardgames.games.chess.board import (
    BLACK,
    CASTLINGS,
    EMPTY,
    FORWARD,
    PIECES,
    PROMOTIONS,
    Castling,
    Move,
    State,
    castling_with,
)

_MOVES = [[Move(origin, target) for target in range(64)] for origin in range(64)]
_RAYS = RAYS | {letter.lower(): rays for letter, rays in RAYS.items()}
_PAWN_START_ROW = (6, 1)
_STANDARD_CASTLINGS = {castling.king: castling for castling in CASTLINGS.values()}


@dataclass(frozen=True)
class Rules:
    """With `check`, no move may leave the king attacked. Without it, the king can be taken.

    With `chess960`, a position may give castling rights to a king and rooks on any files.
    """

    check: bool
    chess960: bool = False

    def moves(self, state: State, noisy_only: bool = False) -> list[Move]:
        """The legal moves, or only the captures and promotions among them."""
        if not self.check:
            return (
                list(pseudo_legal_moves(state, noisy_only)) if state.king(state.turn) >= 0 else []
            )
        moves = list(pseudo_legal_moves(state, noisy_only))
        if not moves or king_attacked(state, state.turn):
            return [move for move in moves if is_safe(state, move)]
        king = state.king(state.turn)
        risky = (king, *pinned(state.board, king, state.turn))
        return [
            move
            for move in moves
            if (move.origin not in risky and move.target != state.en_passant)
            or is_safe(state, move)
        ]

    def can_move(self, state: State) -> bool:
        return any(not self.check or is_safe(state, move) for move in pseudo_legal_moves(state))

    def play(self, state: State, move: Move) -> State:
        origin, target, _ = move
        side, castling = state.turn, state.castling
        is_pawn = state.board[origin] in "Pp"
        is_zeroing = is_pawn or state.board[target] in PIECES[1 - side]
        if castling and (state.board[origin] in "KkRr" or state.board[target] in "KkRr"):
            castling = _rights_after(state, move)
        after = State(
            board_after(state, move),
            1 - side,
            castling,
            None,
            0 if is_zeroing else state.halfmove_clock + 1,
            state.fullmove_number + (side == BLACK),
            None if is_zeroing else state,
            state.origin or state.board,
        )
        if is_pawn and abs(target - origin) == 16:
            return self.with_en_passant(after, origin + FORWARD[side])
        return after

    def with_en_passant(self, state: State, square: int) -> State:
        """The position with `square` as its en passant square, if a pawn can legally take there."""
        board, side = state.board, state.turn
        for origin in PAWN_CAPTURES[1 - side][square]:
            if board[origin] == PIECES[side][0]:
                opened = replace(state, en_passant=square, previous=None)
                if not self.check or is_safe(opened, Move(origin, square)):
                    return opened
        return state


def _rights_after(state: State, move: Move) -> str:
    def is_kept(right: str) -> bool:
        king, rook, _ = state.castling_for(right)
        return king.origin not in move and rook.origin not in move

    return "".join(filter(is_kept, state.castling))


def pseudo_legal_moves(state: State, noisy_only: bool = False) -> Iterator[Move]:
    """The moves that the pieces can make, including those that leave the king in check."""
    board, side = state.board, state.turn
    own, enemy = PIECES[side], PIECES[1 - side]
    pawn = own[0]
    for origin, piece in enumerate(board):
        if piece not in own:
            continue
        if piece == pawn:
            yield from _pawn_moves(state, origin, noisy_only)
            continue
        moves = _MOVES[origin]
        for ray in _RAYS[piece][origin]:
            for target in ray:
                occupant = board[target]
                if occupant != EMPTY:
                    if occupant in enemy:
                        yield moves[target]
                    break
                if not noisy_only:
                    yield moves[target]
    if not noisy_only:
        for right in state.castling:
            if right.islower() == side and all(
                board[square] == EMPTY for square in state.castling_for(right).between
            ):
                yield state.castling_move(right)


def _pawn_moves(state: State, origin: int, noisy_only: bool) -> list[Move]:
    board, side = state.board, state.turn
    ahead = origin + FORWARD[side]
    promotes = ahead < 8 or ahead >= 56
    moves = []
    for target in PAWN_CAPTURES[side][origin]:
        if board[target] in PIECES[1 - side] or target == state.en_passant:
            moves.append(_MOVES[origin][target])
    if board[ahead] == EMPTY and (promotes or not noisy_only):
        moves.append(_MOVES[origin][ahead])
        if origin // 8 == _PAWN_START_ROW[side] and board[ahead + FORWARD[side]] == EMPTY:
            moves.append(_MOVES[origin][ahead + FORWARD[side]])
    if promotes:
        return [Move(origin, move.target, piece) for move in moves for piece in PROMOTIONS]
    return moves


def moves_to(state: State, kind: str, target: int) -> list[Move]:
    """The pseudo-legal moves of one piece type to one square, except castling."""
    board, side = state.board, state.turn
    piece = kind.lower() if side == BLACK else kind
    if board[target] in PIECES[side]:
        return []
    if kind == "P":
        behind = (target - FORWARD[side], target - 2 * FORWARD[side])
        return [
            move
            for origin in (*PAWN_CAPTURES[1 - side][target], *behind)
            if 0 <= origin < 64 and board[origin] == piece
            for move in _pawn_moves(state, origin, noisy_only=False)
            if move.target == target
        ]
    moves = []
    for ray in RAYS[kind][target]:
        for origin in ray:
            if board[origin] != EMPTY:
                if board[origin] == piece:
                    moves.append(_MOVES[origin][target])
                break
    return moves


def castling_in(state: State, move: Move) -> Castling | None:
    """What the king and the rook do, if the move is castling."""
    board = state.board
    if board[move.origin] not in "Kk":
        return None
    if board[move.target] == "Rr"[state.turn]:
        return castling_with(move.origin, move.target)
    return _STANDARD_CASTLINGS.get(move)


def is_capture(state: State, move: Move) -> bool:
    return state.board[move.target] in PIECES[1 - state.turn] or is_en_passant(state, move)


def is_en_passant(state: State, move: Move) -> bool:
    return move.target == state.en_passant and state.board[move.origin] in "Pp"


def board_after(state: State, move: Move) -> str:
    origin, target, promotion = move
    board = state.board
    piece = board[origin]
    if promotion:
        piece = promotion.lower() if state.turn == BLACK else promotion
    elif piece in "Pp" and target == state.en_passant:
        captured = target - FORWARD[state.turn]
        board = f"{board[:captured]}.{board[captured + 1 :]}"
    elif piece in "Kk" and (castling := castling_in(state, move)):
        squares, (king, rook, _) = list(board), castling
        squares[king.origin] = squares[rook.origin] = EMPTY
        squares[king.target], squares[rook.target] = piece, board[rook.origin]
        return "".join(squares)
    return _moved(board, origin, target, piece)


def _moved(board: str, origin: int, target: int, piece: str) -> str:
    if origin < target:
        return f"{board[:origin]}.{board[origin + 1 : target]}{piece}{board[target + 1 :]}"
    return f"{board[:target]}{piece}{board[target + 1 : origin]}.{board[origin + 1 :]}"


def king_attacked(state: State, side: int) -> bool:
    king = state.king(side)
    return king >= 0 and is_attacked(state.board, king, 1 - side)


def is_safe(state: State, move: Move) -> bool:
    """Whether a pseudo-legal move keeps the king out of check, and so is legal in chess."""
    enemy = 1 - state.turn
    if castling := castling_in(state, move):
        start, end, _ = castling.king
        crossed = (start, *range(min(start, end) + 1, max(start, end)))
        if any(is_attacked(state.board, square, enemy) for square in crossed):
            return False
    board = board_after(state, move)
    return not is_attacked(board, board.find("Kk"[state.turn]), enemy)


def has_mating_material(board: str, side: int) -> bool:
    """Whether `side` could checkmate by any sequence of legal moves."""
    pawn, knight, bishop, rook, queen, _ = tuple(PIECES[side])
    if pawn in board or rook in board or queen in board:
        return True
    if knight in board:
        # A lone knight mates only a king that its own pawn, knight, bishop or rook hems in.
        others = board.count(knight) > 1 or bishop in board
        return others or any(piece in board for piece in PIECES[1 - side][:4])
    if bishop in board:
        shades = {(square // 8 + square) % 2 for square in range(64) if board[square] in "Bb"}
        return len(shades) > 1 or any(piece in board for piece in PIECES[1 - side][:2])
    return False
