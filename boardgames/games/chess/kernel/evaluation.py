"""A tapered evaluation, in centipawns. It is linear in its weights, which makes them easy to fit.

`tally` is None in play, and numba then compiles it away. For fitting, it counts each term.
"""

from boardgames.ai.compiled import (
    REVERSIBLE,
    TURN,
    Pointer,
    divide,
    helper,
    lowest,
    mix,
    offset,
    popcount,
    without_lowest,
)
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

Reach = tuple[int, int, int, int, int, int, int, int]
"""The squares that a side's pawns, knights, bishops, rooks and queens attack; those that any of
its men attack; those that two do; and how hard it presses on the other king."""
ANY, TWICE, PRESSURE = 5, 6, 7

PAWN_CACHE = WEIGHTS + terms.TERM_COUNT
PAWN_CACHE_WORDS = 1 << 14
CENTRE_FILES = FILE_A << 2 | FILE_A << 3 | FILE_A << 4 | FILE_A << 5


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
    enemy_king = lowest(pieces(state, 1 - side, KING))
    zone = king_attacks(enemy_king)
    zone |= forward(zone, 1 - side)

    score = _place(weights, tally, side, KING, king)
    knights = bishops = rooks = queens = besiegers = blows = 0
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
            besiegers, blows = besiegers + (attacks & zone != 0), blows + popcount(attacks & zone)
            score += _weigh(weights, tally, terms.WITH_PAWNS + kind - 1, popcount(pawns) - 5)
            score += _weigh(
                weights, tally, terms.KING_DISTANCE + kind - 1, distance(square, king) - 3
            )
            away = distance(square, enemy_king) - 5
            score += _weigh(weights, tally, terms.KING_DISTANCE + kind + 3, away)
            if kind <= BISHOP and rank_for(square, side) >= 3:
                score += _weigh(weights, tally, terms.OUTPOST + kind - 1, outposts >> square & 1)
            if kind == BISHOP:
                shade = LIGHT_SQUARES if LIGHT_SQUARES >> square & 1 else ~LIGHT_SQUARES
                score += _weigh(weights, tally, terms.BISHOP_PAWNS, popcount(pawns & shade))
            if kind == ROOK and not pawns & FILE_A << (square & 7):
                half_open = enemy_pawns & FILE_A << (square & 7) != 0
                score += _weigh(weights, tally, terms.ROOK_FILE + half_open, 1)
        knights, bishops, rooks, queens = bishops, rooks, queens, reach

    minors = pieces(state, side, KNIGHT) | pieces(state, side, BISHOP)
    score += _weigh(
        weights, tally, terms.MINOR_BEHIND_PAWN, popcount(forward(minors, side) & pawns)
    )
    room = ahead(pawns, 1 - side) & CENTRE_FILES & ~by_enemy_pawns
    score += _weigh(weights, tally, terms.SPACE, popcount(room))
    if without_lowest(pieces(state, side, BISHOP)):
        score += _weigh(weights, tally, terms.BISHOP_PAIR, 1)
    score += _weigh(weights, tally, terms.KING_ATTACKERS + 6 * (queens != 0) + min(besiegers, 5), 1)
    return score, (
        by_pawns,
        knights,
        bishops,
        rooks,
        queens,
        anything,
        twice,
        besiegers + (blows >> 1),
    )


@helper
def _passed(state: Pointer, side: int) -> int:
    pawns, enemy_front = pieces(state, side, PAWN), ahead(pieces(state, 1 - side, PAWN), 1 - side)
    return pawns & ~(enemy_front | beside(enemy_front) | ahead(pawns, 1 - side))


@helper
def _structure(state: Pointer, side: int, weights: Pointer, tally: Pointer | None) -> int:
    """The terms that depend on pawns and kings alone."""
    pawns, enemy_pawns = pieces(state, side, PAWN), pieces(state, 1 - side, PAWN)
    king, enemy_king = lowest(pieces(state, side, KING)), lowest(pieces(state, 1 - side, KING))
    front, rear = ahead(pawns, side), ahead(pawns, 1 - side)
    isolated = pawns & ~beside(front | pawns | rear)
    stopped = forward(beside(forward(enemy_pawns, 1 - side)), 1 - side)
    backward = pawns & ~isolated & ~beside(front | pawns) & stopped
    exposed = (isolated | backward) & ~ahead(enemy_pawns, 1 - side)
    score = _weigh(weights, tally, terms.DOUBLED, popcount(pawns & rear))
    score += _weigh(weights, tally, terms.ISOLATED, popcount(isolated))
    score += _weigh(weights, tally, terms.BACKWARD, popcount(backward))
    score += _weigh(weights, tally, terms.ISOLATED_OPEN, popcount(exposed))

    left, passed = pawns, _passed(state, side)
    supported, abreast = beside(forward(pawns, side)), beside(pawns)
    while left:
        square, left = lowest(left), without_lowest(left)
        rank = rank_for(square, side)
        score += _place(weights, tally, side, PAWN, square)
        score += _weigh(weights, tally, terms.SUPPORTED + rank, supported >> square & 1)
        score += _weigh(weights, tally, terms.PHALANX + rank, abreast >> square & 1)
        if passed >> square & 1:
            stop = square + 16 * side - 8
            score += _weigh(weights, tally, terms.PASSED + rank, 1)
            score += _weigh(weights, tally, terms.PASSED_OWN_KING + rank, distance(king, stop) - 3)
            score += _weigh(
                weights, tally, terms.PASSED_ENEMY_KING + rank, distance(enemy_king, stop) - 3
            )
    return score + _shelter(state, side, weights, tally)


@helper
def _passers(
    state: Pointer, side: int, own: Reach, enemy: Reach, weights: Pointer, tally: Pointer | None
) -> int:
    """Whether passed pawns can advance."""
    left, score, enemy_king = _passed(state, side), 0, pieces(state, 1 - side, KING)
    enemy_has_pieces = state[SIDES + 1 - side] != pieces(state, 1 - side, PAWN) | enemy_king
    while left:
        square, left = lowest(left), without_lowest(left)
        rank, stop, goal = rank_for(square, side), square + 16 * side - 8, 56 * side + (square & 7)
        is_free = ~(occupancy(state) | enemy[ANY]) >> stop & 1
        score += _weigh(weights, tally, terms.PASSED_FREE + rank, is_free)
        score += _weigh(
            weights, tally, terms.PASSED_BLOCKED + rank, state[SIDES + 1 - side] >> stop & 1
        )
        score += _weigh(weights, tally, terms.PASSED_ESCORTED + rank, own[ANY] >> stop & 1)
        outruns = min(7 - rank, 5) < distance(lowest(enemy_king), goal) - (state[TURN] != side)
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
    prey, waiting = state[SIDES + 1 - side] ^ 1 << king, side ^ state[TURN]
    for hunter, reach in enumerate((own[PAWN], own[KNIGHT] | own[BISHOP], own[ROOK])):
        victims = prey & reach & ~(enemy[PAWN] & state[KINDS + PAWN])
        while victims:
            score += _weigh(
                weights,
                tally,
                terms.THREAT + 18 * waiting + 6 * hunter + kind_on(state, lowest(victims)),
                1,
            )
            victims = without_lowest(victims)
    loose = prey & own[ANY] & ~enemy[ANY]
    score += _weigh(
        weights, tally, terms.HANGING + 2 * waiting, popcount(loose & state[KINDS + PAWN])
    )
    score += _weigh(
        weights, tally, terms.HANGING + 2 * waiting + 1, popcount(loose & ~state[KINDS + PAWN])
    )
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
    danger = own[PRESSURE] + popcount(weak)
    for index, squares in enumerate(checks):
        danger += 2 * (squares & safe != 0)
        score += _weigh(weights, tally, terms.SAFE_CHECK + index, min(popcount(squares & safe), 2))
    return score + _weigh(
        weights, tally, terms.KING_DANGER + 16 * (own[QUEEN] != 0) + min(danger, 15), 1
    )


@helper
def phase(state: Pointer) -> int:
    minors = popcount(state[KINDS + KNIGHT] | state[KINDS + BISHOP])
    force = minors + 2 * popcount(state[KINDS + ROOK]) + 4 * popcount(state[KINDS + QUEEN])
    return min(force, terms.FULL_PHASE)


@helper
def piece_score(
    state: Pointer, weights: Pointer, tally: Pointer | None, enemy_tally: Pointer | None
) -> int:
    """The side to move's terms less the other side's, but for those of `structure_score`."""
    side = state[TURN]
    ours, own = _pieces(state, side, weights, tally)
    theirs, enemy = _pieces(state, 1 - side, weights, enemy_tally)
    ours += _passers(state, side, own, enemy, weights, tally)
    theirs += _passers(state, 1 - side, enemy, own, weights, enemy_tally)
    ours += _threats(state, side, own, enemy, weights, tally)
    theirs += _threats(state, 1 - side, enemy, own, weights, enemy_tally)
    return ours + _weigh(weights, tally, terms.TEMPO, 1) - theirs


@helper
def structure_score(
    state: Pointer, weights: Pointer, tally: Pointer | None, enemy_tally: Pointer | None
) -> int:
    side = state[TURN]
    return _structure(state, side, weights, tally) - _structure(
        state, 1 - side, weights, enemy_tally
    )


@helper
def _cached_structure(state: Pointer, data: Pointer) -> int:
    """Pawns and kings seldom move, so their score is nearly always known already."""
    men, sign = state[KINDS + PAWN] | state[KINDS + KING], 1 - 2 * state[TURN]
    key = mix(mix(mix(state[KINDS + KING]) ^ men & state[SIDES]) ^ men)
    entry = offset(data, PAWN_CACHE + (key & PAWN_CACHE_WORDS - 2))
    if entry[0] != key:
        entry[0], entry[1] = key, sign * structure_score(state, offset(data, WEIGHTS), None, None)
    return sign * entry[1]


@helper
def evaluate(state: Pointer, data: Pointer) -> int:
    packed = piece_score(state, offset(data, WEIGHTS), None, None) + _cached_structure(state, data)
    early = phase(state)
    opening, ending = (packed + (1 << 31)) >> 32, packed << 32 >> 32
    score = divide(opening * early + ending * (terms.FULL_PHASE - early), terms.FULL_PHASE)
    score = adjust_for_ending(state, score, data[HAS_CHECK] != 0)
    # A lead fades as the fifty-move rule draws near, which urges the leader to make progress.
    return divide(score * (200 - min(state[REVERSIBLE], 100)), 200)
