"""Static exchange evaluation: what a move wins or loses, after the captures on its square."""

import numpy as np

from boardgames.ai.compiled import TURN, Pointer, callback, helper, lowest
from boardgames.games.chess.kernel.position import (
    EN_PASSANT,
    KINDS,
    KING,
    PAWN,
    SIDES,
    attackers,
    kind_on,
    occupancy,
)

VALUES = np.array([1, 3, 3, 5, 9, 100], np.int64)
PAWN_SCORE = 100


@helper
def exchange_value(state: Pointer, origin: int, target: int, kind: int, won: int) -> int:
    """In pawns, for a piece of this kind that has `won` so much by going to the target.

    Either side may stop in place of capturing, so the value lies from `least` to `most`.
    """
    least, most, balance = -VALUES[KING], won, won
    occupied, side = occupancy(state) ^ 1 << origin, 1 - state[TURN]
    while least < most:
        capturers = attackers(state, target, side, occupied) & occupied
        if not capturers:
            break
        if side == state[TURN]:
            balance += VALUES[kind]
            most = min(most, max(balance, least))
        else:
            balance -= VALUES[kind]
            least = max(least, min(balance, most))
        kind = PAWN
        while not capturers & state[KINDS + kind]:
            kind += 1
        occupied ^= 1 << lowest(capturers & state[KINDS + kind])
        side = 1 - side
    return int(least if side == state[TURN] else most)


@callback
def gain(state: Pointer, move: int, out: Pointer, data: Pointer) -> int:
    target, kind, origin, promotion = move & 63, move >> 6 & 7, move >> 9 & 63, move >> 15
    won = VALUES[promotion] - VALUES[PAWN]
    if state[SIDES + 1 - state[TURN]] >> target & 1:
        won += VALUES[kind_on(state, target)]
    elif kind == PAWN and target == state[EN_PASSANT] and target:
        won += VALUES[PAWN]
    if kind != KING:
        won = exchange_value(state, origin, target, promotion or kind, won)
    return PAWN_SCORE * int(won)
