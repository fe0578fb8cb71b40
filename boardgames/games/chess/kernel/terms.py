"""The terms of the evaluation, and where their weights lie.

Each term has a weight for the opening and one for the ending, packed in one word so that a single
sum serves both. `scripts/fit_chess.py` writes weights.json.
"""

import json
from importlib.resources import files

SIZES: dict[str, int] = {}


def _term(name: str, size: int = 1) -> int:
    start = sum(SIZES.values())
    SIZES[name] = size
    return start


MATERIAL = _term("material", 6)
PLACEMENT = _term("placement", 6 * 32)  # By kind, rank, and distance from the nearer edge.
MOBILITY = _term("mobility", 4 * 28)  # By kind, and the number of safe squares.
TEMPO = _term("tempo")

DOUBLED = _term("doubled")
ISOLATED = _term("isolated")
BACKWARD = _term("backward")
SUPPORTED = _term("supported", 8)  # These eight by rank.
PHALANX = _term("phalanx", 8)
PASSED = _term("passed", 8)
PASSED_FREE = _term("passed_free", 8)
PASSED_OWN_KING = _term("passed_own_king", 8)
PASSED_ENEMY_KING = _term("passed_enemy_king", 8)
PASSED_BLOCKED = _term("passed_blocked", 8)
PASSED_ESCORTED = _term("passed_escorted", 8)
ISOLATED_OPEN = _term("isolated_open")
UNSTOPPABLE = _term("unstoppable")

BISHOP_PAIR = _term("bishop_pair")
BISHOP_PAWNS = _term("bishop_pawns")
OUTPOST = _term("outpost", 2)
ROOK_FILE = _term("rook_file", 2)  # Open, and half open.
MINOR_BEHIND_PAWN = _term("minor_behind_pawn")
WITH_PAWNS = _term("with_pawns", 4)  # By kind: what a piece gains for each pawn of its side.
KING_DISTANCE = _term("king_distance", 2 * 4)  # From its own king and the other; by kind.
SPACE = _term("space")

# By the side to move or the other; by a pawn, a minor piece or a rook; on each kind.
THREAT = _term("threat", 2 * 3 * 6)
HANGING = _term("hanging", 2 * 2)  # By the side to move or the other; a pawn or a piece.
PUSH_THREAT = _term("push_threat")

SHELTER = _term("shelter", 2 * 5)  # On the king's file or beside it; by the pawn's distance.
STORM = _term("storm", 5)
KING_ZONE = _term("king_zone", 4)  # Attacks on it, by kind.
KING_ATTACKERS = _term("king_attackers", 2 * 6)  # Without and with a queen; by their number.
KING_DANGER = _term("king_danger", 2 * 16)  # Signs of an attack, which multiply each other.
KING_WEAK = _term("king_weak", 2)
SAFE_CHECK = _term("safe_check", 4)

TERM_COUNT = sum(SIZES.values())
FULL_PHASE = 24
"""Minor pieces count 1, rooks 2 and queens 4 toward the phase, which is this in the opening."""


def packed_weights() -> list[int]:
    weights = json.loads((files(__package__) / "weights.json").read_bytes())
    return [
        (opening << 32) + ending
        for name in SIZES
        for opening, ending in zip(*weights[name], strict=True)
    ]
