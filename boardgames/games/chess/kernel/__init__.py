"""Every kind of chess on bitboards, for the compiled search."""

from boardgames.ai.compiled import (
    CACHE_LINE_WORDS,
    REVERSIBLE,
    TURN,
    Kernel,
    Pointer,
    Pruning,
    callback,
    divide,
    mix,
    offset,
    signed,
)
from boardgames.games.chess import board
from boardgames.games.chess.game import BaseChess
from boardgames.games.chess.kernel.endings import adjust_for_ending
from boardgames.games.chess.kernel.exchange import gain
from boardgames.games.chess.kernel.moves import generate
from boardgames.games.chess.kernel.network import initial_memory, network_score
from boardgames.games.chess.kernel.position import (
    BISHOP,
    CASTLING,
    EN_PASSANT,
    HAS_CHECK,
    KINDS,
    KING,
    KNIGHT,
    PAWN,
    SIDES,
    WORDS,
    make_move,
    refresh,
)
from boardgames.games.chess.rules import castling_in

SCALE = 180
"""The centipawns at which the odds of winning are e to 1. This gives winning chances close to
lichess's, so that marks and accuracies can be compared with that site's."""
MAX_NETWORK_SCORE = 5_000
NETWORK = CACHE_LINE_WORDS
"""The offset of the network's memory in the kernel's data."""

_KIND_OF = {letter: kind for letters in board.PIECES for kind, letter in enumerate(letters)}


@callback
def _evaluate(state: Pointer, data: Pointer) -> int:
    score = network_score(state, offset(data, NETWORK))
    score = min(max(score, -MAX_NETWORK_SCORE), MAX_NETWORK_SCORE)
    score = adjust_for_ending(state, score, data[HAS_CHECK] != 0)
    # A lead fades to half as the fifty-move rule nears, which urges the leader to make progress.
    return divide(score * (200 - min(state[REVERSIBLE], 100)), 200)


@callback
def _traits(state: Pointer, data: Pointer) -> int:
    """Four 16-bit hashes: of the pawns, each side's pieces, and the kings and minor pieces."""
    pawns, minors = state[KINDS + PAWN], state[KINDS + KNIGHT] | state[KINDS + BISHOP]
    traits = 0
    for bitboard in (
        pawns,
        state[SIDES] & ~pawns,
        state[SIDES + 1] & ~pawns,
        minors | state[KINDS + KING],
    ):
        traits = traits << 16 | mix(bitboard) & 0xFFFF
    return traits


def encode_state(state: board.State) -> list[int]:
    words = [0] * WORDS
    for square, letter in enumerate(state.board):
        if letter != board.EMPTY:
            words[KINDS + _KIND_OF[letter]] |= 1 << square
            words[SIDES + letter.islower()] |= 1 << square
    words[TURN], words[REVERSIBLE] = state.turn, state.halfmove_clock
    words[CASTLING] = sum(1 << state.castling_for(right).rook.origin for right in state.castling)
    words[EN_PASSANT] = state.en_passant or 0
    return [signed(word) for word in words]


def encode_move(state: board.State, move: board.Move) -> int:
    promotion = _KIND_OF.get(move.promotion, 0)
    target = castling.rook.origin if (castling := castling_in(state, move)) else move.target
    return target | _KIND_OF[state.board[move.origin]] << 6 | move.origin << 9 | promotion << 15


def kernel(game: BaseChess) -> Kernel:
    return Kernel(
        generate,
        make_move,
        _evaluate,
        refresh,
        encode_state,
        encode_move,
        data=[int(game.laws.check), *[0] * (NETWORK - 1), *initial_memory()],
        pruning=Pruning(reduce=True, margin=45, extend=True),
        scale=SCALE,
        traits=_traits,
        gain=gain,
    )
