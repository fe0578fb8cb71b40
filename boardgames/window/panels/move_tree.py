"""The list of moves with their comments and variations."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import accumulate

from boardgames.analysis.comments import words_in
from boardgames.analysis.study import Study
from boardgames.core.chance import has_chance
from boardgames.core.position import Ply
from boardgames.core.tree import VERDICTS, Node
from boardgames.window.panels import move_list
from boardgames.window.panels.move_list import (
    LINE_HEIGHT,
    MOVE_LIST,
    PADDING,
    ROW_HEIGHT,
    SMALL,
    Glyph,
)
from boardgames.window.ui import lists
from boardgames.window.ui.canvas import Point
from boardgames.window.ui.controls import Control, Ui
from boardgames.window.ui.layout import Area
from boardgames.wording import listed, written

MARGIN, INDENT, MAX_INDENTS = 18, 12, 5
MAX_COMMENT_LINES = 200


@dataclass
class _Row:
    """A line of a comment, a main-line pair of moves (`depth` 0), or part of a variation."""

    depth: int
    moves: list[tuple[Node, str, float]] = field(default_factory=list)
    """Each move as (node, text, width)."""
    words: str = ""
    begins: bool = False
    """Whether this is the first row of a variation."""

    @property
    def height(self) -> float:
        return 20 if self.words else LINE_HEIGHT if self.depth else ROW_HEIGHT

    @property
    def left(self) -> float:
        return MARGIN + INDENT * min(self.depth, MAX_INDENTS)


class MoveTree:
    """A click on a move calls `pick`. A right click also calls `offer`, to open a menu there."""

    def __init__(
        self, ui: Ui, study: Study, pick: Callable[[Node], object], offer: Callable[[Point], object]
    ) -> None:
        self.ui = ui
        self._study = study
        self._pick = pick
        self._offer = offer
        self._laid_out: object = None
        self._followed: object = None
        self._width = 0.0
        self._rows: list[_Row] = []
        self._tops = [0.0]
        self._row_of: dict[Node, int] = {}
        self._names: dict[Node, str] = {}

    def draw(self, box: Area, glyph_of: Callable[[Node], Glyph]) -> None:
        ui, study = self.ui, self._study
        window = Area(box.left, box.top + 8, box.width, box.height - 8)
        layout_key = study.revision, box.width, ui.scale, ui.language, ui.figurines
        if self._laid_out != layout_key:
            self._laid_out = layout_key
            self._width = box.width - 14
            self._names = {}
            self._rows = list(self._main_rows())
            self._tops = [0.0, *accumulate(row.height for row in self._rows)]
            self._row_of = {m[0]: i for i, row in enumerate(self._rows) for m in row.moves}
        if (
            self._followed != (place := (study.node, layout_key, window.height))
            or MOVE_LIST not in ui.scrolls
        ):
            self._followed = place
            self._reveal(window)
        offset = lists.scrolling(ui, MOVE_LIST, window, self._tops[-1])
        first, last = (bisect_left(self._tops, offset + down) for down in (0, window.height))
        with ui.clipped(window):
            for index in range(max(0, first - 1), min(last, len(self._rows))):
                top = window.top + self._tops[index] - offset
                row = self._rows[index]
                self._draw_row(row, Area(window.left, top, window.width, row.height), glyph_of)

    def _reveal(self, window: Area) -> None:
        """Scroll to the current move, and to as much of its comment as fits."""
        rows = self._rows
        first = self._row_of.get(self._study.node, 0)
        last = next((i for i in range(first + 1, len(rows)) if not rows[i].words), len(rows))
        top = window.top + self._tops[first] - self.ui.scrolls.get(MOVE_LIST, 0.0)
        height = min(self._tops[last] - self._tops[first], window.height)
        lists.reveal(self.ui, MOVE_LIST, window, Area(0, top, 1, height))

    def _draw_row(self, row: _Row, area: Area, glyph_of: Callable[[Node], Glyph]) -> None:
        ui = self.ui
        left = area.left + row.left
        for depth in range(min(row.depth, MAX_INDENTS)):
            gap = 6 * (row.begins and depth == row.depth - 1)
            x = area.left + MARGIN + INDENT * depth + 4
            ui.fill(Area(x, area.top + gap, 1.5, area.height - gap), ui.theme.faint)
        if row.words:
            box = Area(left + PADDING, area.top, area.right - left, area.height)
            ui.text(row.words, box, SMALL, ui.theme.muted)
            return
        number = _ply(row.moves[0][0]).number
        cells = [] if row.depth else move_list.draw_row(ui, area, number, striped=not number % 2)
        for node, text, width in row.moves:
            ply, box = _ply(node), Area(left, area.top, width, area.height)
            box = move_list.cut_cell(ui, cells, ply, node.position) if cells else box
            control = Control(self._names[node], box, partial(self._pick, node))
            control.on_right = partial(self._right_click, node)
            is_current = node is self._study.node
            move_list.draw_move(
                ui,
                control,
                text,
                is_current,
                glyph_of(node),
                not cells,
                ply.is_roll,
                has_chance(node.position.game),
            )
            left += width

    def _right_click(self, node: Node, start: Point, end: Point) -> None:
        self._pick(node)
        self._offer(end)

    def _main_rows(self) -> Iterator[_Row]:
        root, *nodes = self._study.main_line
        yield from self._comment(root.preface, 0)
        row = _Row(0)
        for count, node in enumerate(nodes, 1):
            if row.moves and _ply(row.moves[0][0]).number != _ply(node).number:
                yield row
                row = _Row(0)
            self._names[node] = f"ply {count}"
            row.moves.append((node, listed(_ply(node), node.position), 0))
            sequels = node.children if count == len(nodes) else []
            if extra_rows := self._annotation_rows(node, [*_alternatives(node), *sequels], 0):
                yield from (row, *extra_rows)
                row = _Row(0)
        yield from [row] if row.moves else []

    def _variation_rows(self, first: Node, depth: int) -> Iterator[_Row]:
        yield from self._comment(first.preface, depth)
        row = _Row(depth, begins=True)
        for node in first.onward():
            text, width = self._fitted(node, row)
            if row.moves and row.left + sum(move[2] for move in row.moves) + width > self._width:
                yield row
                text, width = self._fitted(node, row := _Row(depth))
            self._names[node] = f"move {len(self._names)} {_ply(node).text}"
            row.moves.append((node, text, width))
            if extra_rows := self._annotation_rows(
                node, [] if node is first else _alternatives(node), depth
            ):
                yield from (row, *extra_rows)
                row = _Row(depth)
        yield from [row] if row.moves else []

    def _fitted(self, node: Node, row: _Row) -> tuple[str, float]:
        text = written(_ply(node), row.moves[-1][0].ply if row.moves else None)
        glyph = self.ui.text_width(verdict_on(node), SMALL, True)
        return text, self.ui.text_width(text, SMALL) + glyph + 2 * PADDING

    def _annotation_rows(self, node: Node, variations: Sequence[Node], depth: int) -> list[_Row]:
        """The rows after a move: its comments, any illegal variations as text, then the rest."""
        unplayable = [f"({' '.join(line.moves)})" for line in node.note.variations]
        rows = self._comment([*node.note.comments, *unplayable], depth)
        for first in variations:
            rows += self._variation_rows(first, depth + 1)
        return rows

    def _comment(self, comments: Sequence[str], depth: int) -> list[_Row]:
        if not (words := words_in(comments)):
            return []
        width = self._width - _Row(depth).left - PADDING
        lines = self.ui.wrap(words, width, SMALL, MAX_COMMENT_LINES)
        return [_Row(depth, words=line) for line in lines]


def verdict_on(node: Node) -> str:
    return "".join(VERDICTS.get(number, "") for number in node.note.marks)


def _alternatives(node: Node) -> list[Node]:
    return node.parent.children[1:] if node.parent else []


def _ply(node: Node) -> Ply:
    assert node.ply is not None
    return node.ply
