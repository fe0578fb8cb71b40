"""The margins, reductions and bonuses. `scripts/chess_search/tune.py` sets them by games.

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
REVERSE_FUTILITY = _margins(74)
REVERSE_FUTILITY_IF_IMPROVING = _margins(28)
REVERSE_FUTILITY_PER_ERROR = _number(42)
RAZOR = _margins(369)
NULL_MOVE_MARGIN = _margins(64)
NULL_MOVE_LEAD = _margins(283)
NULL_MOVE_REDUCTION = _number(701)
NULL_MOVE_REDUCTION_PER_DEPTH = _number(48)
PROBCUT = _margins(198)
TABLE_PROBCUT = _margins(494)
HINDSIGHT = _margins(119)

# Pruning one move.
LATE_MOVES = _number(774)
LATE_MOVES_PER_DEPTH_SQUARED = _number(98)
FUTILITY = _margins(71)
FUTILITY_PER_DEPTH = _margins(60)
HISTORY_PER_PLY = _number(7_176)
BAD_HISTORY_PER_DEPTH = _number(3_909)
QUIET_LOSS_PER_DEPTH_SQUARED = _margins(36)
NOISY_LOSS_PER_DEPTH = _margins(207)
LOSS_PER_NOISY_HISTORY = _margins(161)
LOSING_FUTILITY_PER_DEPTH = _margins(65)
QUIESCENCE_FUTILITY = _margins(143)

# Extensions.
SINGULAR_PER_8_DEPTHS = _margins(9)
SHALLOW_SINGULAR = _margins(26)
DOUBLE_EXTENSION = _margins(10)
TRIPLE_EXTENSION = _margins(59)
DEEPER = _margins(27)
SHALLOWER = _margins(12)

# Late move reductions.
REDUCTION = _number(106)
REDUCTION_PER_LOGS = _number(41)
LESS_IF_NOISY = _number(113)
LESS_IF_GOOD_NOISY = _number(153)
LESS_IF_KILLER = _number(123)
LESS_IF_FORCED = _number(116)
LESS_ON_BEST_LINE = _number(112)
LESS_ON_FORMER_BEST_LINE = _number(62)
LESS_PER_MARGIN_OF_ERROR = _number(74)
LESS_PER_QUIET_HISTORY = _number(97)
LESS_PER_NOISY_HISTORY = _number(167)
LESS_IF_TABLE_IS_DEEP = _number(56)
MORE_WITHOUT_TABLE_MOVE = _number(49)
MORE_IF_LOSING = _number(96)
MORE_AT_CUT_NODE = _number(130)
MORE_AFTER_CUTOFFS = _number(147)
MORE_UNLESS_IMPROVING = _number(87)
MORE_IF_TABLE_MOVE_IS_NOISY = _number(144)

# History.
BONUS_PER_DEPTH = _number(318)
MAX_BONUS = _number(1_642)
PENALTY_PER_DEPTH = _number(512)
MAX_PENALTY = _number(1_609)
UNANSWERED_BONUS_PER_DEPTH = _number(144)
BONUS_PER_MARGIN_GAINED = _number(905)
BONUS_DESPITE_REDUCTION = _number(993)
REFUTED_PENALTY_PER_DEPTH = _number(91)
NOISY_HISTORY_WEIGHT = _number(86)
SHARP_BONUS = _number(4_302)
CORRECTION_RATE = _number(421)
CORRECTION = _margins(111)
