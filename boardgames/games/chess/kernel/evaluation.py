"""The score of a position, in centipawns: the network's, put right in some endings."""

from boardgames.ai.compiled import CACHE_LINE_WORDS, REVERSIBLE, Pointer, divide, helper, offset
from boardgames.games.chess.kernel.endings import adjust_for_ending
from boardgames.games.chess.kernel.network import judge
from boardgames.games.chess.kernel.position import HAS_CHECK

NETWORK = CACHE_LINE_WORDS
"""Where the network's memory lies in the kernel's data."""
LARGEST = 5_000


@helper
def evaluate(state: Pointer, data: Pointer) -> int:
    score = min(max(judge(state, offset(data, NETWORK)), -LARGEST), LARGEST)
    score = adjust_for_ending(state, score, data[HAS_CHECK] != 0)
    # A lead fades as the fifty-move rule draws near, which urges the leader to make progress.
    return divide(score * (200 - min(state[REVERSIBLE], 100)), 200)
