from random import Random

import chess

from boardgames.ai.jit.kernels import load_kernel
from boardgames.games.chess import StandardChess

VALUES = {chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9}


def positions():
    rng = Random(1)
    for _ in range(4):
        board = chess.Board()
        while board.ply() < 80 and not board.is_game_over():
            yield board
            board.push(rng.choice(list(board.legal_moves)))


def is_attacked_by_a_cheaper_piece(board, square, kind):
    attackers = map(board.piece_type_at, board.attackers(not board.turn, square))
    return any(VALUES.get(other, 100) < VALUES.get(kind, 0) for other in attackers)


def test_moves_are_marked_with_their_victims_and_threats_as_python_chess_sees_them():
    game = StandardChess()
    kernel = load_kernel(game)
    from boardgames.ai.compiled.kernel import CONTEXT_SHIFT, MOVE_MASK, ORDER_SHIFT, SHARP, USEFUL
    from boardgames.ai.compiled.memory import LIST, ROOT
    from boardgames.ai.compiled.workspace import Workspace

    workspace, seen = Workspace(kernel), set()
    for board in positions():
        state = game.read_position(board.fen())
        workspace.set_root(state)
        listed = workspace._read(ROOT + LIST, len(workspace.moves(USEFUL)))
        entries = {entry & MOVE_MASK: entry for entry in listed}
        for move in board.legal_moves:
            if move.promotion or board.is_castling(move) or board.is_en_passant(move):
                continue
            entry = entries[kernel.encode_move(state, game.parse(state, board.san(move)))]
            squares, kind = (
                (move.from_square, move.to_square),
                board.piece_type_at(move.from_square),
            )
            context, order = entry >> CONTEXT_SHIFT & 7, entry >> ORDER_SHIFT
            if victim := board.piece_type_at(move.to_square):
                assert context == victim - chess.PAWN
            else:
                leaves, enters = (board.is_attacked_by(not board.turn, each) for each in squares)
                escapes, risks = (is_attacked_by_a_cheaper_piece(board, s, kind) for s in squares)
                assert context == 2 * leaves + enters
                assert (order < 0, order > 0) == (risks, escapes and not risks)
            if entry & SHARP:
                assert board.gives_check(move)
            seen.add((bool(victim), context, bool(entry & SHARP)))
    assert len(seen) > 12
