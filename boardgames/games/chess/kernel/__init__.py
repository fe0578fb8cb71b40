"""Both kinds of chess on bitboards, for the compiled search."""

from boardgames.ai.compiled import REVERSIBLE, TURN, Kernel, Pointer, Pruning, callback, mix, signed
from boardgames.games.chess import board
from boardgames.games.chess.game import BaseChess
from boardgames.games.chess.kernel.evaluation import NETWORK, evaluate
from boardgames.games.chess.kernel.moves import generate
from boardgames.games.chess.kernel.network import fresh_memory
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

SCALE = 180
"""The centipawns at which the odds of winning are e to 1. The chances then come close to those
that lichess reckons from Stockfish's scores, so that marks and accuracies can be compared."""

_KIND_OF = {letter: kind for letters in board.PIECES for kind, letter in enumerate(letters)}


@callback
def _moves(state: Pointer, mode: int, out: Pointer, data: Pointer) -> int:
    return generate(state, mode, out, data[HAS_CHECK] != 0)


@callback
def _play(state: Pointer, move: int, child: Pointer, data: Pointer) -> int:
    make_move(state, move, child, data[HAS_CHECK] != 0)
    return 0


@callback
def _evaluate(state: Pointer, data: Pointer) -> int:
    return evaluate(state, data)


@callback
def _complete(state: Pointer, data: Pointer) -> int:
    refresh(state, data[HAS_CHECK] != 0)
    return 0


@callback
def _traits(state: Pointer, data: Pointer) -> int:
    """The pawns, each side's pieces, and the kings with the minor pieces."""
    pawns, minors = state[KINDS + PAWN], state[KINDS + KNIGHT] | state[KINDS + BISHOP]
    traits = 0
    for men in (
        pawns,
        state[SIDES] & ~pawns,
        state[SIDES + 1] & ~pawns,
        minors | state[KINDS + KING],
    ):
        traits = traits << 16 | mix(men) & 0xFFFF
    return traits


def encode_state(state: board.State) -> list[int]:
    words = [0] * WORDS
    for square, letter in enumerate(state.board):
        if letter != board.EMPTY:
            words[KINDS + _KIND_OF[letter]] |= 1 << square
            words[SIDES + letter.islower()] |= 1 << square
    words[TURN], words[REVERSIBLE] = state.turn, state.halfmove_clock
    words[CASTLING] = sum(1 << "KQkq".index(right) for right in state.castling)
    words[EN_PASSANT] = state.en_passant or 0
    return [signed(word) for word in words]


def encode_move(state: board.State, move: board.Move) -> int:
    promotion = _KIND_OF.get(move.promotion, 0)
    return (
        move.target | _KIND_OF[state.board[move.origin]] << 6 | move.origin << 9 | promotion << 15
    )


def kernel(game: BaseChess) -> Kernel:
    return Kernel(
        _moves,
        _play,
        _evaluate,
        _complete,
        encode_state,
        encode_move,
        data=[int(game.laws.check), *[0] * (NETWORK - 1), *fresh_memory()],
        pruning=Pruning(reduce=True, margin=45, extend=True),
        scale=SCALE,
        traits=_traits,
    )
