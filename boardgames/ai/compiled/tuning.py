"""The margins, reductions and bonuses. `scripts/chess_search/tune.py` can set them by games.

Each name is the place of its value in a thread's memory, as in `memory[RAZOR]`. A value in
`_margins` is a percentage of the kernel's `margin`. Reductions are in units of `1 / PLY`.
"""

from collections.abc import Sequence

from boardgames.ai.compiled.memory import TUNED

PLY = 128

VALUES: list[int] = []
_ARE_MARGINS: list[bool] = []


def _number(value: int, is_margin: bool = False) -> int:
    VALUES.append(value)
    _ARE_MARGINS.append(is_margin)
    return TUNED + len(VALUES) - 1


def _margins(percent: int) -> int:
    return _number(percent, is_margin=True)


def words(margin: int, values: Sequence[float] = VALUES) -> list[int]:
    """For the memory from TUNED on."""
    pairs = zip(values, _ARE_MARGINS, strict=True)
    return [round(value * margin / 100 if is_margin else value) for value, is_margin in pairs]


# Pruning a whole position.
REVERSE_FUTILITY = _margins(100)
REVERSE_FUTILITY_IF_IMPROVING = _margins(50)
RAZOR = _margins(300)
NULL_MOVE_LEAD = _margins(200)
NULL_MOVE_REDUCTION = _number(540)
NULL_MOVE_REDUCTION_PER_DEPTH = _number(43)
PROBCUT = _margins(200)
HINDSIGHT = _margins(100)

# Pruning one move.
LATE_MOVES = _number(384)
LATE_MOVES_PER_DEPTH_SQUARED = _number(128)
FUTILITY = _margins(100)
FUTILITY_PER_DEPTH = _margins(89)
HISTORY_PER_PLY = _number(9_000)
BAD_HISTORY_PER_DEPTH = _number(3_000)
QUIET_LOSS_PER_DEPTH_SQUARED = _margins(30)
NOISY_LOSS_PER_DEPTH = _margins(200)
QUIESCENCE_FUTILITY = _margins(150)

# Extensions.
SINGULAR_PER_8_DEPTHS = _margins(18)
DOUBLE_EXTENSION = _margins(20)
TRIPLE_EXTENSION = _margins(150)
DEEPER = _margins(50)
SHALLOWER = _margins(10)

# Late move reductions.
REDUCTION = _number(80)
REDUCTION_PER_LOGS = _number(51)
LESS_IF_NOISY = _number(128)
LESS_IF_GOOD_NOISY = _number(128)
LESS_IF_KILLER = _number(128)
LESS_IF_FORCED = _number(128)
LESS_ON_BEST_LINE = _number(100)
LESS_ON_FORMER_BEST_LINE = _number(70)
LESS_PER_MARGIN_OF_ERROR = _number(90)
LESS_PER_QUIET_HISTORY = _number(128)
LESS_PER_NOISY_HISTORY = _number(128)
MORE_IF_LOSING = _number(128)
MORE_AT_CUT_NODE = _number(192)
MORE_AFTER_CUTOFFS = _number(112)
MORE_UNLESS_IMPROVING = _number(80)
MORE_IF_TABLE_MOVE_IS_NOISY = _number(128)

# History.
BONUS_PER_DEPTH = _number(200)
MAX_BONUS = _number(1_800)
PENALTY_PER_DEPTH = _number(200)
MAX_PENALTY = _number(1_800)
UNANSWERED_BONUS_PER_DEPTH = _number(100)
BONUS_PER_MARGIN_GAINED = _number(1_100)
SHARP_BONUS = _number(6_000)
CORRECTION_RATE = _number(360)
CORRECTION = _margins(100)
