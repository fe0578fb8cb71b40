"""Connect Four for the compiled search. The evaluation uses odd and even threats."""

from boardgames.ai.compiled import (
    ALL,
    COUNT,
    FLAGS,
    FORCING,
    HEADER,
    KEY,
    NOISY,
    OVER,
    RESULT,
    REVERSIBLE,
    TURN,
    Kernel,
    Pointer,
    Pruning,
    callback,
    helper,
    listed,
    lowest,
    mix,
    plus,
    popcount,
    signed,
    without_lowest,
)
from boardgames.games.connect4.bitboard import (
    above,
    count_pairs,
    has_four,
    non_losing_moves,
    row_mask,
    winning_cells,
)
from boardgames.games.connect4.game import ConnectFour, State

# Indexes into a position, and into the kernel's data.
OWN, OTHER, WORDS = range(HEADER, HEADER + 3)
WIDTH, HEIGHT, BOTTOM_MASK, BOARD_MASK, FIRST_PLAYER_ROWS, MIDDLE, CENTRALITY = range(7)

# The evaluation's weights.
CENTRE_DISC, PAIR, PAIR_ON_OWN_ROWS = 10, 6, 5
THREAT, THREAT_ON_OWN_ROW, FIRST_PLAYER_BONUS, STACKED_THREATS = 30, 90, 50, 250
SCALE = 150


@helper
def _playable(state: Pointer, data: Pointer) -> int:
    return plus(state[OWN] | state[OTHER], data[BOTTOM_MASK]) & data[BOARD_MASK]


@helper
def _update_status(state: Pointer, data: Pointer) -> None:
    """Fill in the header, except for TURN. OTHER made the last move."""
    own, other, height = state[OWN], state[OTHER], data[HEIGHT]
    playable = _playable(state, data)
    lost = has_four(other, height)
    state[KEY] = mix(plus(own, own | other))
    state[REVERSIBLE] = 0
    state[RESULT] = -1 if lost else 0
    urgent = playable & (winning_cells(own, height) | winning_cells(other, height))
    state[FLAGS] = OVER if lost or not playable else FORCING if urgent else 0


@callback
def _moves(state: Pointer, mode: int, out: Pointer, data: Pointer) -> int:
    """A move is the bit of the cell where the disc lands."""
    if state[FLAGS] & OVER or mode == NOISY:
        return 0
    own, height = state[OWN], data[HEIGHT]
    cells = _playable(state, data)
    if mode == COUNT:
        return popcount(cells)
    empty = data[BOARD_MASK] & ~(own | state[OTHER])
    if mode != ALL:
        wins = cells & winning_cells(own, height)
        threats = winning_cells(state[OTHER], height) & empty
        # If every move loses, still block a threat, as a person would.
        cells = wins or non_losing_moves(cells, threats) or cells & threats or cells
    count = 0
    while cells:
        cell, cells = lowest(cells), without_lowest(cells)
        new_threats = popcount(winning_cells(own | 1 << cell, height) & empty)
        out[count] = listed(cell, 3_000 * min(new_threats, 6) + data[CENTRALITY + cell], False)
        count += 1
    return count


@callback
def _play(state: Pointer, move: int, child: Pointer, data: Pointer) -> int:
    child[OWN], child[OTHER], child[TURN] = state[OTHER], state[OWN] | 1 << move, 1 - state[TURN]
    _update_status(child, data)
    return 0


@helper
def _side_score(own: int, other: int, side: int, data: Pointer) -> int:
    """One side's score. Once the other columns are full, a cell's row decides who gets it.

    So a threat on one's own rows wins by zugzwang, unless the opponent has such a threat below it.
    """
    height, empty = data[HEIGHT], data[BOARD_MASK] & ~(own | other)
    rows = data[FIRST_PLAYER_ROWS] if side == 0 else ~data[FIRST_PLAYER_ROWS]
    enemy = winning_cells(other, height) & empty
    threats = winning_cells(own, height) & empty & ~(enemy << 1)
    decisive = threats & rows & ~above(enemy & ~rows, data[BOTTOM_MASK], height)
    score = THREAT * popcount(threats) + THREAT_ON_OWN_ROW * popcount(decisive)
    score += FIRST_PLAYER_BONUS * (side == 0 and decisive != 0)
    score += STACKED_THREATS * (
        threats & threats << 1 & ~above(enemy, data[BOTTOM_MASK], height) != 0
    )
    score += PAIR * count_pairs(own, empty, height)
    score += PAIR_ON_OWN_ROWS * count_pairs(own, empty & rows, height)
    return score + CENTRE_DISC * popcount(own & data[MIDDLE])


@callback
def _evaluate(state: Pointer, data: Pointer) -> int:
    own, other, side = state[OWN], state[OTHER], state[TURN]
    return _side_score(own, other, side, data) - _side_score(other, own, 1 - side, data)


@callback
def _complete(state: Pointer, data: Pointer) -> int:
    _update_status(state, data)
    return 0


@callback
def _cells(state: Pointer, _: int, out: Pointer, data: Pointer) -> int:
    width, height = data[WIDTH], data[HEIGHT]
    first, second = state[OWN + state[TURN]], state[OTHER - state[TURN]]
    low, high = first | _playable(state, data), second | _playable(state, data)
    for column in range(width):
        for level in range(height):
            bit = column * (height + 1) + level
            out[level * width + column] = (low >> bit & 1) + 2 * (high >> bit & 1)
    return 0


def _encode_state(state: State) -> list[int]:
    words = [0] * WORDS
    words[OWN], words[OTHER], words[TURN] = signed(state.own), signed(state.other), state.ply & 1
    return words


def kernel(game: ConnectFour) -> Kernel:
    width, height = game.width, game.height
    bottom = row_mask(width, height, range(1))
    board = row_mask(width, height, range(height))
    first_player_rows = row_mask(width, height, range((width - 1) * height % 2, height, 2))
    centrality = [300 * min(c, width - 1 - c) for c in range(width) for _ in range(height + 1)]
    data = [width, height, bottom, board, first_player_rows, game.centre, *centrality]

    def encode_move(state: State, column: int) -> int:
        return column * (height + 1) + state.heights[column]

    pruning = Pruning(reduce=True, extend=True)
    functions = _moves, _play, _evaluate, _complete, _encode_state, encode_move
    return Kernel(*functions, data, pruning, cells=_cells, scale=SCALE)
