"""Patterns (n-tuples): groups of places with a weight for each arrangement of pieces in them."""

import math
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise, product
from typing import NamedTuple

from boardgames.ai.learning.value.features import Slots, is_on_a_grid
from boardgames.core.layout import CellId, Layout

MAX_ENTRIES = 4_100
"""The size limit of one pattern's table. With more kinds of piece, patterns are shorter."""
MAX_LENGTH, MAX_WEIGHTS = 6, 2_000_000
BLOCKS = ((3, 4), (3, 3), (2, 3), (2, 2), (1, 2))

Group = tuple[object, Sequence[CellId]]
"""A family, and some places. All the groups of a family also share a table."""


class Pattern(NamedTuple):
    """Some slots, and two tables: one for it and its symmetric images, and one for its family."""

    own: int
    shared: int
    slots: Sequence[int]


def patterns_for(
    layout: Layout, slots: Slots, symmetries: Sequence[Sequence[int]]
) -> list[Pattern]:
    base = len(slots.kinds) + 1
    longest = max((n for n in range(1, MAX_LENGTH + 1) if base**n <= MAX_ENTRIES), default=1)
    while True:
        patterns = _patterns(layout, slots, symmetries, longest)
        if sum(base**size for size in table_sizes(patterns)) <= MAX_WEIGHTS or longest == 1:
            return patterns
        longest -= 1


def table_sizes(patterns: Sequence[Pattern]) -> list[int]:
    """The number of places that index each table."""
    sizes = {table: len(p.slots) for p in patterns for table in (p.own, p.shared)}
    return [sizes[table] for table in range(len(sizes))]


def _patterns(
    layout: Layout, slots: Slots, symmetries: Sequence[Sequence[int]], longest: int
) -> list[Pattern]:
    slot_of = {cell: 1 + n for n, cell in enumerate(slots.places)}
    cells = {cell for cell in slot_of if is_on_a_grid(cell)}
    named = [cell for cell in slot_of if cell not in cells and cell in layout]
    groups: list[Group] = [("place", [cell]) for cell in slot_of]
    groups += [*_lines(cells, longest), *_blocks(cells, longest)]
    groups += _named_groups(layout, named, longest)
    tables: dict[object, int] = {}
    patterns: dict[frozenset[int], Pattern] = {}
    for family, members in groups:
        first = [slot_of[cell] for cell in members]
        if frozenset(first) not in patterns:
            own = tables.setdefault(tuple(first), len(tables))
            shared = tables.setdefault((family, len(first)), len(tables))
            for permutation in symmetries:
                image = [permutation[slot] for slot in first]
                patterns.setdefault(frozenset(image), Pattern(own, shared, image))
    return list(patterns.values())


def _windows(run: Sequence[CellId], longest: int) -> Iterator[Group]:
    if min(len(run), longest) >= 3:
        for start in range(max(1, len(run) - longest + 1)):
            yield "line", run[start : start + longest]


def _lines(cells: set[tuple[int, int]], longest: int) -> Iterator[Group]:
    for (down, right), (row, column) in product(((0, 1), (1, 0), (1, 1), (1, -1)), sorted(cells)):
        if (row - down, column - right) not in cells:
            run = [(row, column)]
            while (ahead := (run[-1][0] + down, run[-1][1] + right)) in cells:
                run.append(ahead)
            yield from _windows(run, longest)


def _blocks(cells: set[tuple[int, int]], longest: int) -> Iterator[Group]:
    """Rectangles of the largest size in which at most `longest` places are in use."""
    if not cells:
        return
    rows, columns = (range(min(axis), max(axis) + 1) for axis in zip(*cells, strict=True))
    for sides in BLOCKS:
        blocks: list[Group] = []
        for height, width in dict.fromkeys((sides, sides[::-1])):
            corners = product(rows[: len(rows) - height + 1], columns[: len(columns) - width + 1])
            for top, left in corners if height <= len(rows) and width <= len(columns) else ():
                steps = product(range(height), range(width))
                used = tuple((r, c) for r, c in steps if (top + r, left + c) in cells)
                blocks.append((used, [(top + r, left + c) for r, c in used]))
        if blocks and max(len(members) for _, members in blocks) <= longest:
            yield from (block for block in blocks if len(block[1]) > 1)
            return


def _named_groups(layout: Layout, named: Sequence[CellId], longest: int) -> Iterator[Group]:
    """For places off the grid: the layout's lines, and each place with its neighbours."""
    joined: dict[CellId, list[CellId]] = {cell: [] for cell in named}
    for line in layout.lines:
        for run in (list(run) for known, run in groupby(line, joined.__contains__) if known):
            yield from _windows(list(dict.fromkeys(run)), longest)
            for one, other in pairwise(run):
                joined[one].append(other)
                joined[other].append(one)
    for cell, others in joined.items():
        if not others:
            gaps = {other: math.dist(layout[cell].spot, layout[other].spot) for other in named}
            nearest = sorted(named, key=gaps.__getitem__)[1:]
            others = [other for other in nearest if gaps[other] < 1.2 * gaps[nearest[0]]]
        yield "around", list(dict.fromkeys([cell, *others]))[:longest]
