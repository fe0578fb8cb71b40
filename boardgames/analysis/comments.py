"""What a comment holds besides words: commands such as [%cal Ge2e4], which draws an arrow."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from boardgames.core.layout import CellId, Layout

_COMMAND = re.compile(r"\[%(\w+)\s+([^\[\]]*)\]")
CIRCLES, ARROWS = "csl", "cal"
COLORS = "GRBY"


class Shape(NamedTuple):
    """An arrow or, if it ends where it starts, a circle. `color` is one of `COLORS`."""

    color: str
    start: CellId
    end: CellId


def words_in(comments: Sequence[str]) -> str:
    return " ".join(_COMMAND.sub(" ", " ".join(comments)).split())


def with_words(comments: Sequence[str], words: str) -> tuple[str, ...]:
    commands = " ".join(found[0] for found in _COMMAND.finditer(" ".join(comments)))
    return tuple(filter(None, [words.strip(), commands]))


def shapes_in(comments: Sequence[str], layout: Layout) -> list[Shape]:
    cells, separator = _cell_names(layout)
    shapes = []
    for command, items in _COMMAND.findall(" ".join(comments)):
        for item in items.replace(",", " ").split() if command in (CIRCLES, ARROWS) else ():
            color, start, end = item[0], item[1:], item[1:]
            if command == ARROWS and separator:
                start, _, end = start.partition(separator)
            elif command == ARROWS:
                start, end = start[: len(start) // 2], start[len(start) // 2 :]
            if color in COLORS and start in cells and end in cells:
                shapes.append(Shape(color, cells[start], cells[end]))
    return shapes


def with_shapes(
    comments: Sequence[str], shapes: Sequence[Shape], layout: Layout
) -> tuple[str, ...]:
    cells, separator = _cell_names(layout)
    names = {cell: name for name, cell in cells.items()}
    items: dict[str, list[str]] = {CIRCLES: [], ARROWS: []}
    for color, start, end in shapes:
        if start == end:
            items[CIRCLES].append(color + names[start])
        else:
            items[ARROWS].append(color + names[start] + separator + names[end])
    rest = (_COMMAND.sub(lambda m: "" if m[1] in items else m[0], text) for text in comments)
    drawn = " ".join(f"[%{command} {','.join(each)}]" for command, each in items.items() if each)
    return tuple(filter(None, [*map(str.strip, rest), drawn]))


@lru_cache(maxsize=16)
def _cell_names(layout: Layout) -> tuple[dict[str, CellId], str]:
    """The cells by name (by number, if names are unusable), and the separator for two names."""
    cells = {layout.name(cell): cell for cell in layout.places}
    if len(cells) < len(layout.places) or not all(map(str.isalnum, cells)):
        cells = {str(number): cell for number, cell in enumerate(layout.places, 1)}
    return cells, "-" if len(set(map(len, cells))) > 1 else ""
