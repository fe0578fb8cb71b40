"""What a beginner is told: How to play, and why a click is refused."""

from boardgames import Rule, Tutorial
from boardgames.core.phrase import tr
from boardgames.games.chess.board import EMPTY, PIECES, Move, State
from boardgames.games.chess.rules import Rules, castling_in, king_attacked, pseudo_legal_moves
from boardgames.games.chess.san import may_be_castling

PIECE_RULES = (
    Rule(
        tr(
            "A rook, the tower, moves in straight lines. A bishop, with the pointed hat, moves "
            "diagonally, and the queen either way. They cannot jump. To take a piece, land on it."
        ),
        position="6k1/8/1r6/3p4/8/8/5B2/3Q1RK1 w - - 0 1",
        task=tr("Take the black rook with your bishop."),
        answers="Bxb6",
    ),
    Rule(
        tr(
            "A knight, the horse, leaps in an L: two squares one way and one to the side, even "
            "over other pieces. A king takes one step in any direction."
        ),
        position="6k1/8/4r3/2PPP3/3N4/8/8/6K1 w - - 0 1",
        task=tr("Take the rook with your knight."),
        answers="Nxe6",
    ),
    Rule(
        tr(
            "A pawn steps straight ahead, or two squares on its first move, but takes diagonally. "
            "On the far row it becomes a queen, a rook, a bishop or a knight."
        ),
        position="3n4/2P3k1/6p1/8/8/8/1P6/6K1 w - - 0 1",
        task=tr("Take the knight with a pawn, and make a queen."),
        answers="cxd8=Q",
    ),
    Rule(
        tr(
            "Just after a pawn has stepped two squares, a pawn beside it may take it as if it had "
            "stepped one. This is called en passant."
        ),
        position="6k1/3p4/8/4P3/8/8/8/6K1 b - - 0 1",
        moves="d5",
        task=tr("Move your pawn to the square that the black one skipped."),
        answers="exd6",
    ),
)
CASTLING = Rule(
    tr(
        "To castle, move the king two squares toward a rook, which then hops over it. Neither may "
        "have moved before, and the squares between them must be empty."
    ),
    moves="e4 e5 Nf3 Nc6 Bc4 Bc5",
    task=tr("Castle: move your king two squares to the right."),
    answers="O-O",
)
CHECK_RULES = (
    Rule(
        tr(
            "A king that is attacked is in check, and must be saved at once: move it, block the "
            "attack, or take the attacker. It may not castle out of check, or through it."
        ),
        position="r5k1/5ppp/8/8/8/1B6/5P2/4K3 b - - 0 1",
        moves="Re8+",
        task=tr("Get out of check."),
    ),
    Rule(
        tr("A check with no way out is checkmate, and wins the game."),
        position="6k1/5ppp/8/8/8/8/5PPP/3R2K1 w - - 0 1",
        task=tr("Give checkmate with your rook."),
        answers="Rd8#",
    ),
    Rule(
        tr(
            "Here Black is not in check, but has no move. That is stalemate, a draw. So is having "
            "too little left to mate, a position that comes up three times, or fifty moves each "
            "with no capture and no pawn move."
        ),
        position="7k/8/5K2/6Q1/8/8/8/8 w - - 0 1",
        moves="Qg6",
    ),
)
CHESS = Tutorial(
    Rule(
        tr(
            "White begins, and then you take turns to move a piece. The aim is to trap the other "
            "king."
        ),
        task=tr("Pick a white pawn, and then one of its dots."),
    ),
    *PIECE_RULES,
    CASTLING,
    *CHECK_RULES,
)
CHESS960 = Tutorial(
    Rule(
        tr(
            "This is chess, but the back row is shuffled for each game, in one of 960 ways. "
            "Black's pieces mirror White's. The aim is still to trap the other king."
        ),
        position="nrbbqkrn/pppppppp/8/8/8/8/PPPPPPPP/NRBBQKRN w KQkq - 0 1",
        task=tr("Pick a white pawn, and then one of its dots."),
    ),
    Rule(
        tr(
            "To castle, move the king onto one of its rooks. They end where they would in ordinary "
            "chess. Neither may have moved before, and no other piece may be in their way."
        ),
        position="1rk4r/pppppppp/8/8/8/8/PPPPPPPP/1RK4R w KQkq - 0 1",
        task=tr("Castle: move your king onto the rook at the right."),
        answers="O-O",
    ),
    *PIECE_RULES,
    *CHECK_RULES,
)
KING_CAPTURE = Tutorial(
    Rule(
        tr("White begins, and then you take turns to move a piece. Take the other king to win."),
        moves="e4 f6 Qh5 a6",
        task=tr("Take the black king with your queen."),
        answers="Qxe8",
    ),
    *PIECE_RULES,
    CASTLING,
    Rule(
        tr(
            "There is no check, so nothing stops you from leaving your king where it can be taken. "
            "It glows red when it is in danger."
        ),
        position="r5k1/5ppp/8/8/8/8/5P2/4K3 b - - 0 1",
        moves="Re8",
        task=tr("Step out of danger."),
        answers="Kd1 Kd2 Kf1",
    ),
    Rule(
        tr(
            "It is a draw if a position comes up three times, or after fifty moves each with no "
            "capture and no pawn move."
        )
    ),
)

WAYS_TO_MOVE = {
    "P": tr("A pawn steps one square ahead, or two at first, and takes diagonally"),
    "N": tr("A knight moves in an L"),
    "B": tr("A bishop moves diagonally, and cannot jump"),
    "R": tr("A rook moves in straight lines, and cannot jump"),
    "Q": tr("A queen moves straight or diagonally, and cannot jump"),
    "K": tr("A king moves one square"),
}


def reason_for_refusal(state: State, laws: Rules, origin: int, target: int | None) -> str | None:
    """Why the piece on `origin` cannot go to `target` or, without one, cannot move at all."""
    piece = state.board[origin]
    if piece == EMPTY or piece not in PIECES[state.turn]:
        return None
    is_in_check = laws.check and king_attacked(state, state.turn)
    moves = [
        m for m in pseudo_legal_moves(state) if m.origin == origin and target in (None, m.target)
    ]
    if moves and not laws.check:
        return None
    if moves and target is not None and piece in "Kk":
        if castling_in(state, moves[0]):
            return tr("You cannot castle out of, through or into check")
        return tr("Your king would be in check there")
    if is_in_check and (moves or target is None):
        return tr("Your king is in check")
    if moves:
        return (
            tr("Your king has no safe square")
            if piece in "Kk"
            else tr("That would leave your king in check")
        )
    if target is None:
        return tr("That piece is blocked")
    is_on_back_rank = origin // 8 == target // 8 == (0 if state.turn else 7)
    castling = castling_in(state, Move(origin, target))
    if is_on_back_rank and castling and may_be_castling(state):
        is_allowed = castling in map(state.castling_for, state.castling)
        if laws.chess960 and state.board[target] not in "Rr":
            return tr("To castle, move the king onto its rook")
        return (
            tr("A piece is in the way")
            if is_allowed
            else tr("You can no longer castle on that side")
        )
    if laws.chess960 and is_on_back_rank and _is_where_the_king_castles(state, origin, target):
        return tr("To castle, move the king onto its rook")
    return WAYS_TO_MOVE[piece.upper()]


def _is_where_the_king_castles(state: State, origin: int, target: int) -> bool:
    kings = (state.castling_for(right).king for right in state.castling)
    return any((king.origin, king.target) == (origin, target) for king in kings)
