"""Connect Four for the compiled search. Its evaluation knows odd and even threats."""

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
    Shape,
    above,
    completions,
    count_pairs,
    has_four,
    non_losing,
)
from boardgames.games.connect4.game import ConnectFour, State

OWN, OTHER, WORDS = range(HEADER, HEADER + 3)
WIDTH, HEIGHT, BOTTOM, CELLS, FIRST_SIDES_ROWS, MIDDLE, CENTRALITY = range(7)

CENTRE_DISC, PAIR, PAIR_ON_OWN_ROWS = 10, 6, 5
THREAT, THREAT_ON_OWN_ROW, FIRST_SIDES_BONUS, STACKED_THREATS = 30, 90, 50, 250
SCALE = 150


@helper
def _playable(state: Pointer, data: Pointer) -> int:
    return plus(state[OWN] | state[OTHER], data[BOTTOM]) & data[CELLS]


@helper
def _judge(state: Pointer, data: Pointer) -> None:
    """Fill in the header, but for TURN. The last move was made by OTHER."""
    own, other, height, playable = state[OWN], state[OTHER], data[HEIGHT], _playable(state, data)
    lost = has_four(other, height)
    state[KEY], state[REVERSIBLE] = mix(plus(own, own | other)), 0
    state[RESULT] = -1 if lost else 0
    tense = playable & (completions(own, height) | completions(other, height))
    state[FLAGS] = OVER if lost or not playable else FORCING if tense else 0


@callback
def _moves(state: Pointer, mode: int, out: Pointer, data: Pointer) -> int:
    """A move is the bit of the cell where the disc lands."""
    if state[FLAGS] & OVER or mode == NOISY:
        return 0
    own, height, cells = state[OWN], data[HEIGHT], _playable(state, data)
    if mode == COUNT:
        return popcount(cells)
    empty = data[CELLS] & ~(own | state[OTHER])
    if mode != ALL:
        wins, threats = cells & completions(own, height), completions(state[OTHER], height) & empty
        # Where all is lost, a block is still the move that a person would make.
        cells = wins or non_losing(cells, threats) or cells & threats or cells
    count = 0
    while cells:
        cell, cells = lowest(cells), without_lowest(cells)
        made = popcount(completions(own | 1 << cell, height) & empty)
        out[count] = listed(cell, 3_000 * min(made, 6) + data[CENTRALITY + cell], False)
        count += 1
    return count


@callback
def _play(state: Pointer, move: int, child: Pointer, data: Pointer) -> int:
    child[OWN], child[OTHER], child[TURN] = state[OTHER], state[OWN] | 1 << move, 1 - state[TURN]
    _judge(child, data)
    return 0


@helper
def _prospects(own: int, other: int, side: int, data: Pointer) -> int:
    """When the other columns are full, each cell falls to a side that is known from its row.

    A threat on such a row of one's own wins the ending, unless the other side has one below it.
    """
    height, empty = data[HEIGHT], data[CELLS] & ~(own | other)
    rows = data[FIRST_SIDES_ROWS] if side == 0 else ~data[FIRST_SIDES_ROWS]
    enemy = completions(other, height) & empty
    threats = completions(own, height) & empty & ~(enemy << 1)
    telling = threats & rows & ~above(enemy & ~rows, data[BOTTOM], height)
    score = THREAT * popcount(threats) + THREAT_ON_OWN_ROW * popcount(telling)
    score += FIRST_SIDES_BONUS * (side == 0 and telling != 0)
    score += STACKED_THREATS * (threats & threats << 1 & ~above(enemy, data[BOTTOM], height) != 0)
    score += PAIR * count_pairs(own, empty, height)
    score += PAIR_ON_OWN_ROWS * count_pairs(own, empty & rows, height)
    return score + CENTRE_DISC * popcount(own & data[MIDDLE])


@callback
def _evaluate(state: Pointer, data: Pointer) -> int:
    own, other, side = state[OWN], state[OTHER], state[TURN]
    return _prospects(own, other, side, data) - _prospects(other, own, 1 - side, data)


@callback
def _complete(state: Pointer, data: Pointer) -> int:
    _judge(state, data)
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
    shape = Shape(width, height)
    first_sides_rows = shape.rows(range((width - 1) * height % 2, height, 2))
    centrality = [300 * min(c, width - 1 - c) for c in range(width) for _ in range(height + 1)]
    data = [width, height, shape.bottom, shape.cells, first_sides_rows, game.centre, *centrality]

    def encode_move(state: State, column: int) -> int:
        return column * (height + 1) + state.heights[column]

    pruning = Pruning(reduce=True, extend=True)
    functions = _moves, _play, _evaluate, _complete, _encode_state, encode_move
    return Kernel(*functions, data, pruning, cells=_cells, scale=SCALE)
