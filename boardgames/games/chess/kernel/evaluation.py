"""A tapered evaluation, in centipawns. It is linear in its weights, which makes them easy to fit.

`tally` is None in play, and numba then compiles it away. For fitting, it counts each term.
"""

from boardgames.ai.compiled import (
    REVERSIBLE,
    TURN,
    Pointer,
    helper,
    lowest,
    popcount,
    without_lowest,
)
from boardgames.ai.compiled.machine import divide, offset
from boardgames.games.chess.kernel import terms
from boardgames.games.chess.kernel.bitboards import (
    FILE_A,
    LIGHT_SQUARES,
    ahead,
    beside,
    bishop_attacks,
    distance,
    forward,
    king_attacks,
    knight_attacks,
    rank_for,
    rook_attacks,
)
from boardgames.games.chess.kernel.endings import adjust_for_ending
from boardgames.games.chess.kernel.moves import attacks_of
from boardgames.games.chess.kernel.position import (
    BISHOP,
    HAS_CHECK,
    KINDS,
    KING,
    KNIGHT,
    PAWN,
    QUEEN,
    ROOK,
    SIDES,
    WEIGHTS,
    kind_on,
    occupancy,
    pieces,
)

Reach = tuple[int, int, int, int, int, int, int]
"""The squares that a side's pawns, knights, bishops, rooks and queens attack; those that any of
its men attack; and those that two do."""
ANY, TWICE = 5, 6


@helper
def _weigh(weights: Pointer, tally: Pointer | None, term: int, count: int) -> int:
    if tally is not None:
        tally[term] += count
    return weights[term] * count


@helper
def _place(weights: Pointer, tally: Pointer | None, side: int, kind: int, square: int) -> int:
    spot = 32 * kind + 4 * rank_for(square, side) + min(square & 7, 7 - (square & 7))
    return _weigh(weights, tally, terms.MATERIAL + kind, 1) + _weigh(
        weights, tally, terms.PLACEMENT + spot, 1
    )


@helper
def _pieces(
    state: Pointer, side: int, weights: Pointer, tally: Pointer | None
) -> tuple[int, Reach]:
    """Placement, mobility and pressure on the enemy king; and what the side attacks."""
    occupied, king = occupancy(state), lowest(pieces(state, side, KING))
    pawns, enemy_pawns = pieces(state, side, PAWN), pieces(state, 1 - side, PAWN)
    by_pawns, by_enemy_pawns = beside(forward(pawns, side)), beside(forward(enemy_pawns, 1 - side))
    free = ~(by_enemy_pawns | pawns & forward(occupied, 1 - side) | 1 << king)
    outposts = by_pawns & ~beside(ahead(enemy_pawns, 1 - side))
    zone = king_attacks(lowest(pieces(state, 1 - side, KING)))
    zone |= forward(zone, 1 - side)

    score = _place(weights, tally, side, KING, king)
    knights = bishops = rooks = queens = besiegers = 0
    anything, twice = by_pawns | king_attacks(king), by_pawns & king_attacks(king)
    for kind in range(KNIGHT, KING):
        left, reach = pieces(state, side, kind), 0
        # A bishop or a rook works through its own queen, and a rook through its twin.
        seen = occupied & ~(pieces(state, side, QUEEN) | (left if kind == ROOK else 0))
        while left:
            square, left = lowest(left), without_lowest(left)
            attacks = attacks_of(kind, square, occupied if kind == QUEEN else seen)
            reach, twice, anything = reach | attacks, twice | anything & attacks, anything | attacks
            score += _place(weights, tally, side, kind, square)
            score += _weigh(
                weights, tally, terms.MOBILITY + 28 * (kind - 1) + popcount(attacks & free), 1
            )
            score += _weigh(weights, tally, terms.KING_ZONE + kind - 1, popcount(attacks & zone))
            besiegers += attacks & zone != 0
            if kind <= BISHOP and rank_for(square, side) >= 3:
                score += _weigh(weights, tally, terms.OUTPOST + kind - 1, outposts >> square & 1)
            if kind == BISHOP:
                shade = LIGHT_SQUARES if LIGHT_SQUARES >> square & 1 else ~LIGHT_SQUARES
                score += _weigh(weights, tally, terms.BISHOP_PAWNS, popcount(pawns & shade))
            if kind == ROOK and not pawns & FILE_A << (square & 7):
                half_open = enemy_pawns & FILE_A << (square & 7) != 0
                score += _weigh(weights, tally, terms.ROOK_FILE + half_open, 1)
        knights, bishops, rooks, queens = bishops, rooks, queens, reach

    if without_lowest(pieces(state, side, BISHOP)):
        score += _weigh(weights, tally, terms.BISHOP_PAIR, 1)
    score += _weigh(weights, tally, terms.KING_ATTACKERS + 6 * (queens != 0) + min(besiegers, 5), 1)
    return score, (by_pawns, knights, bishops, rooks, queens, anything, twice)


@helper
def _pawns(state: Pointer, side: int, enemy: Reach, weights: Pointer, tally: Pointer | None) -> int:
    pawns, enemy_pawns = pieces(state, side, PAWN), pieces(state, 1 - side, PAWN)
    king, enemy_king = lowest(pieces(state, side, KING)), lowest(pieces(state, 1 - side, KING))
    front, rear, enemy_front = (
        ahead(pawns, side),
        ahead(pawns, 1 - side),
        ahead(enemy_pawns, 1 - side),
    )
    isolated = pawns & ~beside(front | pawns | rear)
    backward = pawns & ~isolated & ~beside(front | pawns) & forward(enemy[PAWN], 1 - side)
    passed = pawns & ~(enemy_front | beside(enemy_front) | rear)
    score = _weigh(weights, tally, terms.DOUBLED, popcount(pawns & rear))
    score += _weigh(weights, tally, terms.ISOLATED, popcount(isolated))
    score += _weigh(weights, tally, terms.BACKWARD, popcount(backward))

    left, supported, abreast = pawns, beside(forward(pawns, side)), beside(pawns)
    enemy_has_pieces = state[SIDES + 1 - side] != enemy_pawns | 1 << enemy_king
    while left:
        square, left = lowest(left), without_lowest(left)
        rank = rank_for(square, side)
        score += _place(weights, tally, side, PAWN, square)
        score += _weigh(weights, tally, terms.SUPPORTED + rank, supported >> square & 1)
        score += _weigh(weights, tally, terms.PHALANX + rank, abreast >> square & 1)
        if passed >> square & 1:
            stop, goal = square + 16 * side - 8, 56 * side + (square & 7)
            is_free = ~(occupancy(state) | enemy[ANY]) >> stop & 1
            score += _weigh(weights, tally, terms.PASSED + rank, 1)
            score += _weigh(weights, tally, terms.PASSED_FREE + rank, is_free)
            score += _weigh(weights, tally, terms.PASSED_OWN_KING + rank, distance(king, stop) - 3)
            score += _weigh(
                weights, tally, terms.PASSED_ENEMY_KING + rank, distance(enemy_king, stop) - 3
            )
            outruns = min(7 - rank, 5) < distance(enemy_king, goal) - (state[TURN] != side)
            if outruns and not enemy_has_pieces:
                score += _weigh(weights, tally, terms.UNSTOPPABLE, 1)
    return score


@helper
def _shelter(state: Pointer, side: int, weights: Pointer, tally: Pointer | None) -> int:
    """The nearest pawn of each colour in front of the king, on its file and on the next ones."""
    king, score = lowest(pieces(state, side, KING)), 0
    middle = min(max(king & 7, 1), 6)
    for file in range(middle - 1, middle + 2):
        start = 1 << (king & 56 | file)
        lane = start | ahead(start, side)
        for owner in range(2):
            pawns = lane & pieces(state, side ^ owner, PAWN)
            gap = min(popcount(lane & ~(pawns | ahead(pawns, side))), 3) if pawns else 4
            term = terms.STORM if owner else terms.SHELTER + 5 * (file != king & 7)
            score += _weigh(weights, tally, term + gap, 1)
    return score


@helper
def _threats(
    state: Pointer, side: int, own: Reach, enemy: Reach, weights: Pointer, tally: Pointer | None
) -> int:
    occupied, king, score = occupancy(state), lowest(pieces(state, 1 - side, KING)), 0
    prey = state[SIDES + 1 - side] ^ 1 << king
    for hunter, reach in enumerate((own[PAWN], own[KNIGHT] | own[BISHOP], own[ROOK])):
        victims = prey & reach & ~(enemy[PAWN] & state[KINDS + PAWN])
        while victims:
            score += _weigh(
                weights, tally, terms.THREAT + 6 * hunter + kind_on(state, lowest(victims)), 1
            )
            victims = without_lowest(victims)
    score += _weigh(weights, tally, terms.HANGING, popcount(prey & own[ANY] & ~enemy[ANY]))
    pushes = forward(pieces(state, side, PAWN), side) & ~(occupied | enemy[PAWN])
    chased = beside(forward(pushes & (own[ANY] | ~enemy[ANY]), side)) & prey & ~state[KINDS + PAWN]
    score += _weigh(weights, tally, terms.PUSH_THREAT, popcount(chased))

    weak = own[ANY] & king_attacks(king) & ~enemy[TWICE]
    score += _weigh(weights, tally, terms.KING_WEAK + (own[QUEEN] != 0), popcount(weak))
    safe = ~state[SIDES + side] & (~enemy[ANY] | weak & own[TWICE])
    diagonal, straight = bishop_attacks(king, occupied), rook_attacks(king, occupied)
    checks = (
        own[KNIGHT] & knight_attacks(king),
        own[BISHOP] & diagonal,
        own[ROOK] & straight,
        own[QUEEN] & (diagonal | straight),
    )
    for index, squares in enumerate(checks):
        score += _weigh(weights, tally, terms.SAFE_CHECK + index, min(popcount(squares & safe), 2))
    return score


@helper
def phase(state: Pointer) -> int:
    minors = popcount(state[KINDS + KNIGHT] | state[KINDS + BISHOP])
    force = minors + 2 * popcount(state[KINDS + ROOK]) + 4 * popcount(state[KINDS + QUEEN])
    return min(force, terms.FULL_PHASE)


@helper
def packed_score(
    state: Pointer, weights: Pointer, tally: Pointer | None, enemy_tally: Pointer | None
) -> int:
    """The side to move's terms less the other side's, with the opening's and the ending's packed."""
    side = state[TURN]
    ours, own = _pieces(state, side, weights, tally)
    theirs, enemy = _pieces(state, 1 - side, weights, enemy_tally)
    ours += _pawns(state, side, enemy, weights, tally) + _shelter(state, side, weights, tally)
    theirs += _pawns(state, 1 - side, own, weights, enemy_tally)
    theirs += _shelter(state, 1 - side, weights, enemy_tally)
    ours += _threats(state, side, own, enemy, weights, tally)
    theirs += _threats(state, 1 - side, enemy, own, weights, enemy_tally)
    return ours + _weigh(weights, tally, terms.TEMPO, 1) - theirs


@helper
def evaluate(state: Pointer, data: Pointer) -> int:
    packed, early = packed_score(state, offset(data, WEIGHTS), None, None), phase(state)
    opening, ending = (packed + (1 << 31)) >> 32, packed << 32 >> 32
    score = divide(opening * early + ending * (terms.FULL_PHASE - early), terms.FULL_PHASE)
    score = adjust_for_ending(state, score, data[HAS_CHECK] != 0)
    # A lead fades as the fifty-move rule draws near, which urges the leader to make progress.
    return divide(score * (200 - min(state[REVERSIBLE], 100)), 200)
