"""Fitting a phrase into a box: in smaller letters, or on two lines. All lengths are pixels."""

import re
from functools import lru_cache

from boardgames.window.ui import fonts

TWO_LINES_FROM = 0.9
"""Down to this share of its size, a phrase stays on one line."""
LEADING = 1.2

_BREAK = r" +· +| +|(?<=\w-)(?=\w)|(?<=[\u3001\uff0c\u3040-\u9fff])(?=[\u3040-\u9fff])"
"""Slow to compile, so that is left until it is needed."""
_PAUSES = ("·", ",", ":", ".", "\uff0c")

Room = tuple[int, int]


def largest_size(words: str, size: int, smallest: int, bold: bool, room: Room) -> int:
    for points in range(size, smallest, -1):
        if fonts.width(words, points, bold) <= room[0]:
            return points
        if points <= round(size * TWO_LINES_FROM) and _two_lines(words, points, bold, room):
            return points
    return smallest


def lines_of(words: str, points: int, bold: bool, room: Room) -> tuple[str, ...]:
    """One line or two. If neither fits, one that ends in an ellipsis."""
    is_long = fonts.width(words, points, bold) > room[0]
    halves = _two_lines(words, points, bold, room) if is_long else ()
    return halves or (fonts.shorten(words, points, bold, room[0]),)


@lru_cache(maxsize=512)
def _two_lines(words: str, points: int, bold: bool, room: Room) -> tuple[str, ...]:
    """Broken evenly: best at a pause, and worst after a number. Empty if they do not fit."""
    if 2 * LEADING * points > room[1]:
        return ()
    ways = []
    for gap in re.finditer(_BREAK, words[:200]):
        halves = words[: gap.start()], words[gap.end() :]
        if (width := max(fonts.width(half, points, bold) for half in halves)) <= room[0]:
            end = words[: gap.end()].rstrip()[-1:]
            ways.append((end not in _PAUSES, end.isdigit(), width, halves))
    return min(ways)[-1] if ways else ()
