"""Legal move generation. Pins and checks are found first, so that no move has to be tried.

A function that takes `out` and `count` appends moves to `out`, and returns the new count.
A move's context is the kind of piece that it captures, or else its `context_of`. A promotion has
none.
"""

from boardgames.ai.compiled import (
    ALL,
    CONTEXT,
    COUNT,
    FLAGS,
    NOISY,
    OVER,
    SHARP,
    TURN,
    USEFUL,
    Pointer,
    callback,
    helper,
    listed,
    lowest,
    popcount,
    shr,
    without_lowest,
)
from boardgames.games.chess.kernel.bitboards import (
    BACK_RANKS,
    BETWEEN,
    FILE_A,
    FILE_H,
    THROUGH,
    bishop_attacks,
    forward,
    king_attacks,
    pawn_attacks,
    rook_attacks,
)
from boardgames.games.chess.kernel.exchange import VALUES, exchange_value
from boardgames.games.chess.kernel.position import (
    CASTLING,
    CHECKERS,
    EN_PASSANT,
    HAS_CHECK,
    KING,
    KNIGHT,
    PAWN,
    QUEEN,
    SIDES,
    attackers,
    castled_squares,
    diagonal_sliders,
    en_passant_is_safe,
    kind_on,
    occupancy,
    pieces,
    straight_sliders,
)
from boardgames.games.chess.kernel.threats import (
    ATTACKED,
    CHECKING,
    UNSAFE,
    attacks_of,
    clear_threats,
    context_of,
    find_threats,
)

EVERYWHERE = -1

# Scores for move ordering.
ESCAPE, QUEEN_PROMOTION, LOSING_CAPTURE, UNDERPROMOTION = 8_000, 80, -2_000, -3_000


@helper
def _add(
    state: Pointer, mode: int, out: Pointer, count: int, kind: int, origin: int, targets: int
) -> int:
    """Append one piece's moves."""
    if mode == COUNT:
        return count + popcount(targets)
    captures = targets & state[SIDES + 1 - state[TURN]]
    quiet, move, checking = targets ^ captures, kind << 6 | origin << 9, out[CHECKING + kind]
    while captures:
        target, captures = lowest(captures), without_lowest(captures)
        victim = kind_on(state, target)
        won = VALUES[victim]
        order = 10 * won - kind
        may_lose = mode != ALL and kind != KING and won < VALUES[kind]
        if may_lose and exchange_value(state, origin, target, kind, won) < 0:
            order += LOSING_CAPTURE
        marks = CONTEXT * victim | SHARP * (checking >> target & 1)
        out[count] = listed(move | target, order, True) | marks
        count += 1
    # Escapes from a cheaper piece's attack come first, and moves into one come last.
    unsafe, attacked = out[UNSAFE + kind], out[ATTACKED]
    to_safety = listed(move, ESCAPE * (unsafe >> origin & 1), False)
    into_attack = listed(move, -ESCAPE, False)
    while quiet:
        target, quiet = lowest(quiet), without_lowest(quiet)
        marks = CONTEXT * context_of(attacked, origin, target) | SHARP * (checking >> target & 1)
        out[count] = (into_attack if unsafe >> target & 1 else to_safety) | marks | target
        count += 1
    return count


@helper
def _add_pawns(state: Pointer, mode: int, out: Pointer, count: int, step: int, targets: int) -> int:
    """Append the pawn moves that reach `targets` by going `step` squares."""
    if mode == COUNT:
        return count + popcount(targets) + 3 * popcount(targets & BACK_RANKS)
    captures = step & 7 != 0
    while targets:
        target, targets = lowest(targets), without_lowest(targets)
        origin = target - step
        move = target | origin << 9 | SHARP * (out[CHECKING + PAWN] >> target & 1)
        context = kind_on(state, target) if captures else context_of(out[ATTACKED], origin, target)
        order = 10 * VALUES[context] if captures else 0
        if not BACK_RANKS >> target & 1:
            out[count] = listed(move, order, captures) | CONTEXT * context
            count += 1
            continue
        for kind in range(QUEEN if mode == NOISY else KNIGHT, KING):
            priority = order + QUEEN_PROMOTION if kind == QUEEN else UNDERPROMOTION
            out[count] = listed(move | kind << 15, priority, True)
            count += 1
    return count


@helper
def _pawn_moves(
    state: Pointer, mode: int, out: Pointer, count: int, pawns: int, allowed: int
) -> int:
    side, empty = state[TURN], ~occupancy(state)
    step = 16 * side - 8
    victims = state[SIDES + 1 - side] & allowed
    advanced = forward(pawns, side)
    single = advanced & empty
    double = forward(single & (0xFF << 16 if side else 0xFF << 40), side) & empty
    if mode == NOISY:
        single, double = single & BACK_RANKS, 0
    count = _add_pawns(state, mode, out, count, step - 1, shr(advanced & ~FILE_A, 1) & victims)
    count = _add_pawns(state, mode, out, count, step + 1, (advanced & ~FILE_H) << 1 & victims)
    count = _add_pawns(state, mode, out, count, step, single & allowed)
    return _add_pawns(state, mode, out, count, 2 * step, double & allowed)


@helper
def _pinned(state: Pointer, king: int) -> int:
    side, pinned = state[TURN], 0
    enemies = state[SIDES + 1 - side]
    snipers = bishop_attacks(king, enemies) & diagonal_sliders(state) & enemies
    snipers |= rook_attacks(king, enemies) & straight_sliders(state) & enemies
    while snipers:
        blockers = BETWEEN[king & 63, lowest(snipers) & 63] & state[SIDES + side]
        if not without_lowest(blockers):
            pinned |= blockers
        snipers = without_lowest(snipers)
    return pinned


@helper
def _may_castle(state: Pointer, king: int, rook: int, safe: bool, has_check: bool) -> bool:
    king_target, rook_target = castled_squares(king, rook)
    others, enemy = occupancy(state) ^ 1 << king ^ 1 << rook, 1 - state[TURN]
    crossed = BETWEEN[king & 63, king_target & 63]
    ends = 1 << king_target | 1 << rook_target
    if others & (crossed | BETWEEN[rook & 63, rook_target & 63] | ends):
        return False
    if has_check and state[CHECKERS]:
        return False
    while has_check and crossed:
        if attackers(state, lowest(crossed), enemy, occupancy(state)):
            return False
        crossed = without_lowest(crossed)
    return not (safe and attackers(state, king_target, enemy, others | ends))


@helper
def _king_moves(
    state: Pointer, mode: int, out: Pointer, wanted: int, safe: bool, has_check: bool
) -> int:
    """`wanted` may include the king's own rooks, with which it may then castle."""
    side, occupied = state[TURN], occupancy(state)
    king = lowest(pieces(state, side, KING))
    targets = king_attacks(king) & wanted & ~state[SIDES + side]
    untested = targets if safe else 0
    while untested:
        target, untested = lowest(untested), without_lowest(untested)
        if attackers(state, target, 1 - side, occupied ^ 1 << king):
            targets ^= 1 << target
    rooks = state[CASTLING] & state[SIDES + side] & wanted
    while rooks:
        rook, rooks = lowest(rooks), without_lowest(rooks)
        if not BETWEEN[king & 63, rook & 63] & occupied:  # The quick test, which most often fails.
            targets |= _may_castle(state, king, rook, safe, has_check) << rook
    return _add(state, mode, out, 0, KING, king, targets)


@helper
def _moves_to(
    state: Pointer, mode: int, out: Pointer, wanted: int, safe: bool, has_check: bool
) -> int:
    """The moves to the `wanted` squares. If `safe`, only those that leave the king unattacked."""
    side, occupied = state[TURN], occupancy(state)
    king, pawns = lowest(pieces(state, side, KING)), pieces(state, side, PAWN)
    for_pieces = wanted & state[SIDES + 1 - side] if mode == NOISY else wanted
    count = _king_moves(state, mode, out, for_pieces, safe, has_check)
    wanted &= ~state[SIDES + side]

    ep_square = state[EN_PASSANT]
    is_wanted = ep_square != 0 and wanted >> ep_square & 1 != 0
    capturers = pawn_attacks(ep_square, 1 - side) & pawns if is_wanted else 0
    while capturers:
        if not safe or en_passant_is_safe(state, lowest(capturers), ep_square):
            marks = SHARP * (out[CHECKING + PAWN] >> ep_square & 1)
            out[count] = listed(ep_square | lowest(capturers) << 9, 10, True) | marks
            count += 1
        capturers = without_lowest(capturers)

    pinned, checkers = 0, state[CHECKERS]
    if safe:
        if without_lowest(checkers):
            return count
        if checkers:
            wanted &= checkers | BETWEEN[king & 63, lowest(checkers) & 63]
        pinned = _pinned(state, king)

    group, allowed, pinned_pawns = pawns & ~pinned, wanted, pawns & pinned
    while True:  # All the free pawns at once, then each pinned one along its line.
        count = _pawn_moves(state, mode, out, count, group, allowed)
        if not pinned_pawns:
            break
        group = 1 << lowest(pinned_pawns)
        allowed = wanted & THROUGH[king & 63, lowest(pinned_pawns) & 63]
        pinned_pawns = without_lowest(pinned_pawns)

    for kind in range(KNIGHT, KING):
        movers = pieces(state, side, kind)
        while movers:
            origin, movers = lowest(movers), without_lowest(movers)
            targets = attacks_of(kind, origin, occupied) & wanted & for_pieces
            if pinned >> origin & 1:
                targets &= THROUGH[king & 63, origin & 63]
            count = _add(state, mode, out, count, kind, origin, targets)
    return count


@callback
def generate(state: Pointer, mode: int, out: Pointer, data: Pointer) -> int:
    if state[FLAGS] & OVER:
        return 0
    has_check = data[HAS_CHECK] != 0
    wanted, safe = EVERYWHERE, has_check
    if not has_check and mode >= USEFUL:
        # In king capture, search only captures of the king, or else moves that keep ours safe.
        enemy_king = pieces(state, 1 - state[TURN], KING)
        safe = not attackers(state, lowest(enemy_king), state[TURN], occupancy(state))
        wanted = EVERYWHERE if safe else enemy_king
    if mode == USEFUL:
        find_threats(state, out)
    elif mode != COUNT:
        clear_threats(out)
    while True:
        count = _moves_to(state, mode, out, wanted, safe, has_check)
        if count or has_check or not safe or mode != USEFUL:
            return count
        safe = False  # Every move loses the king, but one of them must be played.
