"""Generating moves. Pins and checks are worked out first, so no move has to be tried."""

import numpy as np

from boardgames.ai.compiled import (
    ALL,
    COUNT,
    FLAGS,
    MAX_MOVES,
    NOISY,
    OVER,
    SHARP,
    TURN,
    USEFUL,
    Pointer,
    helper,
    listed,
    lowest,
    offset,
    popcount,
    shr,
    without_lowest,
)
from boardgames.games.chess.kernel.bitboards import (
    BETWEEN,
    FILE_A,
    FILE_H,
    LAST_RANKS,
    THROUGH,
    beside,
    bishop_attacks,
    forward,
    king_attacks,
    knight_attacks,
    pawn_attacks,
    rook_attacks,
)
from boardgames.games.chess.kernel.position import (
    BISHOP,
    CASTLING,
    CHECKERS,
    EN_PASSANT,
    KINDS,
    KING,
    KNIGHT,
    PAWN,
    QUEEN,
    ROOK,
    SIDES,
    attackers,
    diagonal_sliders,
    en_passant_is_safe,
    kind_on,
    occupancy,
    pieces,
    straight_sliders,
)

EVERYWHERE = -1
ESCAPE = 8_000
EXCHANGE_VALUES = np.array([1, 3, 3, 5, 9, 100], np.int64)


@helper
def attacks_of(kind: int, square: int, occupied: int) -> int:
    """For a knight, bishop, rook or queen."""
    if kind == KNIGHT:
        return knight_attacks(square)
    reach = bishop_attacks(square, occupied) if kind != ROOK else 0
    return reach | rook_attacks(square, occupied) if kind != BISHOP else reach


@helper
def _loses_the_exchange(state: Pointer, origin: int, target: int, kind: int, victim: int) -> bool:
    """Whether a capture costs material, if both sides go on taking with their cheapest piece."""
    balance, at_stake = EXCHANGE_VALUES[victim], EXCHANGE_VALUES[kind]
    occupied, side = occupancy(state) ^ 1 << origin, state[TURN]
    while True:
        side = 1 - side
        ours = side == state[TURN]
        # A side stops when it is content, and it is pointless to go on if that cannot help.
        if balance + at_stake < 0 if ours else balance - at_stake >= 0:
            return ours
        takers = attackers(state, target, side, occupied) & occupied
        if not takers:
            return ours
        kind = PAWN
        while not takers & state[KINDS + kind]:
            kind += 1
        occupied ^= 1 << lowest(takers & state[KINDS + kind])
        balance += at_stake if ours else -at_stake
        at_stake = EXCHANGE_VALUES[kind]


@helper
def _add(
    state: Pointer,
    mode: int,
    out: Pointer,
    count: int,
    kind: int,
    origin: int,
    targets: int,
    unsafe: int,
) -> int:
    """List one piece's moves to these squares, and return the new count."""
    if mode == COUNT:
        return count + popcount(targets)
    enemies = state[SIDES + 1 - state[TURN]]
    while targets:
        target, targets = lowest(targets), without_lowest(targets)
        order, captures = 0, enemies >> target & 1 != 0
        if not captures:  # Do not walk into a cheaper piece's reach, and do walk out of it.
            order = -ESCAPE if unsafe >> target & 1 else ESCAPE * (unsafe >> origin & 1)
        if captures and mode != ALL:
            victim = kind_on(state, target)
            order = 10 * EXCHANGE_VALUES[victim] - kind
            if kind != KING and _loses_the_exchange(state, origin, target, kind, victim):
                order -= 2_000
        out[count] = listed(target | kind << 6 | origin << 9, order, captures)
        count += 1
    return count


@helper
def _add_pawns(state: Pointer, mode: int, out: Pointer, count: int, step: int, targets: int) -> int:
    """List the pawn moves that go `step` squares to these squares."""
    if mode == COUNT:
        return count + popcount(targets) + 3 * popcount(targets & LAST_RANKS)
    while targets:
        target, targets = lowest(targets), without_lowest(targets)
        move, captures = target | (target - step) << 9, step & 7 != 0
        order = 10 * EXCHANGE_VALUES[kind_on(state, target)] if captures else 0
        if not LAST_RANKS >> target & 1:
            out[count] = listed(move, order, captures)
            count += 1
            continue
        for kind in range(QUEEN if mode == NOISY else KNIGHT, KING):
            out[count] = listed(move | kind << 15, order + 80 if kind == QUEEN else -3_000, True)
            count += 1
    return count


@helper
def _pawn_moves(
    state: Pointer, mode: int, out: Pointer, count: int, pawns: int, allowed: int
) -> int:
    side, empty = state[TURN], ~occupancy(state)
    step, prey, advanced = 16 * side - 8, state[SIDES + 1 - side] & allowed, forward(pawns, side)
    single = advanced & empty
    double = forward(single & (0xFF << 16 if side else 0xFF << 40), side) & empty
    if mode == NOISY:
        single, double = single & LAST_RANKS, 0
    count = _add_pawns(state, mode, out, count, step - 1, shr(advanced & ~FILE_A, 1) & prey)
    count = _add_pawns(state, mode, out, count, step + 1, (advanced & ~FILE_H) << 1 & prey)
    count = _add_pawns(state, mode, out, count, step, single & allowed)
    return _add_pawns(state, mode, out, count, 2 * step, double & allowed)


@helper
def _pinned(state: Pointer, king: int) -> int:
    side, pinned = state[TURN], 0
    enemies = state[SIDES + 1 - side]
    snipers = bishop_attacks(king, enemies) & diagonal_sliders(state) & enemies
    snipers |= rook_attacks(king, enemies) & straight_sliders(state) & enemies
    while snipers:
        shields = BETWEEN[king & 63, lowest(snipers) & 63] & state[SIDES + side]
        if not without_lowest(shields):
            pinned |= shields
        snipers = without_lowest(snipers)
    return pinned


@helper
def _king_moves(
    state: Pointer, mode: int, out: Pointer, count: int, wanted: int, safe: bool, has_check: bool
) -> int:
    side, occupied = state[TURN], occupancy(state)
    king = lowest(pieces(state, side, KING))
    targets = king_attacks(king) & wanted
    for wing in range(2):
        rook, target = (king - 4, king - 2) if wing else (king + 3, king + 2)
        if state[CASTLING] >> 2 * side + wing & 1 and not BETWEEN[king & 63, rook & 63] & occupied:
            crossed = (king + target) >> 1
            if not has_check or not (
                state[CHECKERS] or attackers(state, crossed, 1 - side, occupied)
            ):
                targets |= 1 << target & wanted
    untested = targets if safe else 0
    while untested:
        target, untested = lowest(untested), without_lowest(untested)
        after = occupied ^ 1 << king
        if abs(target - king) == 2:  # The rook moves too, and may be the shield.
            after |= 1 << ((king + target) >> 1)
        if attackers(state, target, 1 - side, after):
            targets ^= 1 << target
    return _add(state, mode, out, count, KING, king, targets, 0)


@helper
def _moves_to(
    state: Pointer, mode: int, out: Pointer, wanted: int, safe: bool, has_check: bool
) -> int:
    """The moves to the `wanted` squares. If `safe`, only those that leave the king unattacked."""
    side, occupied = state[TURN], occupancy(state)
    king, pawns = lowest(pieces(state, side, KING)), pieces(state, side, PAWN)
    wanted &= ~state[SIDES + side]
    for_pieces = wanted & occupied if mode == NOISY else wanted
    count = _king_moves(state, mode, out, 0, for_pieces, safe, has_check)

    passed = state[EN_PASSANT]
    takers = pawn_attacks(passed, 1 - side) & pawns if passed and wanted >> passed & 1 else 0
    while takers:
        if not safe or en_passant_is_safe(state, lowest(takers), passed):
            out[count] = listed(passed | lowest(takers) << 9, 10, True)
            count += 1
        takers = without_lowest(takers)

    pinned, checkers = 0, state[CHECKERS]
    if safe:
        if without_lowest(checkers):
            return count
        if checkers:
            wanted &= checkers | BETWEEN[king & 63, lowest(checkers) & 63]
        pinned = _pinned(state, king)

    group, allowed, stuck = pawns & ~pinned, wanted, pawns & pinned
    while True:  # All the free pawns at once, then each pinned one along its line.
        count = _pawn_moves(state, mode, out, count, group, allowed)
        if not stuck:
            break
        group, allowed = 1 << lowest(stuck), wanted & THROUGH[king & 63, lowest(stuck) & 63]
        stuck = without_lowest(stuck)

    unsafe = beside(forward(pieces(state, 1 - side, PAWN), 1 - side))
    for kind in range(KNIGHT, KING):
        movers = pieces(state, side, kind)
        if kind >= ROOK and mode == USEFUL:
            for cheaper in range(KNIGHT if kind == ROOK else ROOK, kind):
                hunters = pieces(state, 1 - side, cheaper)
                while hunters:
                    unsafe |= attacks_of(cheaper, lowest(hunters), occupied)
                    hunters = without_lowest(hunters)
        while movers:
            origin, movers = lowest(movers), without_lowest(movers)
            targets = attacks_of(kind, origin, occupied) & wanted & for_pieces
            if pinned >> origin & 1:
                targets &= THROUGH[king & 63, origin & 63]
            count = _add(state, mode, out, count, kind, origin, targets, unsafe)
    return count


@helper
def _mark_checks(state: Pointer, out: Pointer, count: int) -> None:
    side, occupied = state[TURN], occupancy(state)
    king = lowest(pieces(state, 1 - side, KING))
    diagonal, straight = bishop_attacks(king, occupied), rook_attacks(king, occupied)
    checking = offset(out, MAX_MOVES - 6)  # Room that no position's moves reach.
    checking[PAWN], checking[KNIGHT] = pawn_attacks(king, 1 - side), knight_attacks(king)
    checking[BISHOP], checking[ROOK] = diagonal, straight
    checking[QUEEN], checking[KING] = diagonal | straight, 0
    for index in range(count):
        out[index] |= SHARP * (checking[out[index] >> 6 & 7] >> (out[index] & 63) & 1)


@helper
def generate(state: Pointer, mode: int, out: Pointer, has_check: bool) -> int:
    if state[FLAGS] & OVER:
        return 0
    wanted, safe = EVERYWHERE, has_check
    if not has_check and mode >= USEFUL:
        # Without check, the search still wants only to take the king, or else to keep its own.
        prize = pieces(state, 1 - state[TURN], KING)
        safe = not attackers(state, lowest(prize), state[TURN], occupancy(state))
        wanted = EVERYWHERE if safe else prize
    while True:
        count = _moves_to(state, mode, out, wanted, safe, has_check)
        if mode == USEFUL:
            _mark_checks(state, out, count)
        if count or has_check or not safe or mode != USEFUL:
            return count
        safe = False  # Every move gives up the king, and one must be made: stalemate loses.
