"""Setting up a position, piece by piece."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from pygame import FRect

from boardgames.core.abilities import Editable
from boardgames.core.errors import InputError, blame
from boardgames.core.layout import CellId
from boardgames.core.match import Match
from boardgames.core.position import Position
from boardgames.core.text import capitalised
from boardgames.core.view import Piece
from boardgames.window.board import art
from boardgames.window.board.animation import Sprite, still
from boardgames.window.board.input import BOARD
from boardgames.window.board.painter import BoardPainter, Marks
from boardgames.window.panels.game_view import GameView
from boardgames.window.screen import Host, Screen
from boardgames.window.ui import lists, widgets
from boardgames.window.ui.canvas import Point
from boardgames.window.ui.controls import ARROWS, Control
from boardgames.window.ui.layout import columns, cut_bottom, cut_left, cut_right, cut_top, inset

PER_ROW = 6
HAND, BIN = "hand", "bin"


class EditorScreen(Screen):
    """It goes back, and calls `use` with a match that starts at the new position."""

    def __init__(self, host: Host, position: Position, use: Callable[[Match], object]) -> None:
        super().__init__(host)
        assert isinstance(position.game, Editable)
        self._game, self._rules, self._use = position.game, position.game, use
        self.view = GameView(host, Match(self._game).history, False)
        with blame(self._game.title):
            self._palette = list(self._rules.editor_pieces())
        self._tool: Piece | str = HAND
        self._held: Piece | None = None
        self._grip: Point = (0, 0)
        self._cursor = next(iter(position.view.layout.places))
        self._past: list[tuple[dict[CellId, Piece], int, set[str]]] = []
        self._set(position)

    def draw(self) -> None:
        ui = self.ui
        painter, room = self.view.lay_out()
        view = replace(self.view.stage.position.view, pieces=self.pieces)
        painter.draw(
            still(view, painter.layout),
            Marks(cursor=[self._cursor] if ui.shows_focus(BOARD) else ()),
        )
        board = Control(
            BOARD,
            ui.units(painter.geometry.whole),
            on_press=self._press,
            on_release=self._release,
            on_key=self._key,
        )
        board.on_right = lambda start, end: self._put(self._cell_at(end), None)
        ui.add(board)
        ui.shortcut(self._undo, "ctrl+z")
        if self._held and math.dist(self._grip, ui.mouse) > 3:
            ui.overlay(partial(_draw_held, painter, self._held, ui.mouse))
        self._draw_header(cut_top(room, 36, 8))
        self._draw_palette(room)
        for side, box in enumerate(columns(cut_top(room, 40, 8), 2)):
            look: widgets.Look = "accent" if side == self._turn else "plain"
            label = f"{self._game.sides[side].name} to move"
            widgets.button(
                ui, f"turn {side}", box, partial(self._give_turn, side), label, look=look
            )
        done = partial(self._finish, self._start) if self._start else None
        widgets.button(
            ui,
            "use",
            cut_bottom(room, 48, 8),
            done,
            "Use this position",
            "check",
            "accent",
            ("enter",),
        )
        clear, reset = columns(cut_bottom(room, 40, 8), 2)
        widgets.button(ui, "clear", clear, self._clear, "Clear")
        widgets.button(
            ui, "reset", reset, partial(self._set, self.view.stage.position), "Usual start"
        )
        ui.paragraph(self.fault, inset(cut_bottom(room, 44, 6), 4, 0), 14, ui.theme.bad)
        lanes = lists.rows(ui, "rights", room, len(self._offered), 32, paged=False)
        with ui.clipped(room):
            for index, lane in lanes:
                right, label = list(self._offered.items())[index]
                widgets.switch(
                    ui,
                    f"right {right}",
                    inset(lane, 6, 0),
                    label,
                    right in self._rights,
                    partial(self._allow, right),
                )

    def _draw_header(self, row: FRect) -> None:
        ui = self.ui
        widgets.tool(ui, "back", cut_left(row, 36, 4), self.host.back, "back", "Back", "escape")
        if self.view.stage.position.view.layout.flips:
            flip = partial(setattr, self.view, "flipped", not self.view.flipped)
            widgets.tool(ui, "flip", cut_right(row, 34), flip, "flip", "Flip the board", "f")
        ui.text("Edit the position", row, 15.5, bold=True)

    def _draw_palette(self, room: FRect) -> None:
        """A piece can be dragged from it, or picked and then put down again and again."""
        ui = self.ui
        size = min(56, (room.width - 4 * (PER_ROW - 1)) / PER_ROW)
        for first in range(0, len(self._palette), PER_ROW):
            for piece, box in zip(
                self._palette[first:], columns(cut_top(room, size, 4), PER_ROW, 4), strict=False
            ):
                name = f"piece {self._palette.index(piece)}"
                ui.rounded(box, ui.theme.accent if piece == self._tool else art.TILE, 9)
                ui.picture(art.piece_picture(piece, self._game.sides, ui.px(size - 6)), box.center)
                widgets.focus_ring(ui, name, box, 9)
                pick, lift = partial(setattr, self, "_tool", piece), partial(self._lift, piece)
                ui.add(Control(name, box, pick, on_press=lift, on_release=self._release))
        cut_top(room, 4)
        for (tool, label), box in zip(
            ((HAND, "Move"), (BIN, "Remove")), columns(cut_top(room, 38, 16), 2), strict=True
        ):
            look: widgets.Look = "accent" if tool == self._tool else "plain"
            widgets.button(ui, tool, box, partial(setattr, self, "_tool", tool), label, tool, look)

    def _cell_at(self, point: Point) -> CellId | None:
        geometry, scale = self.view.geometry, self.ui.scale
        return geometry.cell_at(point[0] * scale, point[1] * scale) if geometry else None

    def _lift(self, piece: Piece, point: Point) -> None:
        self._held, self._grip = piece, point

    def _press(self, point: Point) -> None:
        cell = self._cell_at(point)
        if self._tool != HAND:
            self._use_tool(cell)
        elif cell in self.pieces:
            self._lift(self.pieces.pop(cell), (-100, -100))

    def _release(self, point: Point) -> None:
        piece, self._held = self._held, None
        if piece and math.dist(self._grip, point) <= 3:
            self._tool = HAND if self._tool == piece else piece
        elif piece:
            self._put(self._cell_at(point), piece)

    def _key(self, key: str) -> bool:
        self.ui.by_keyboard = True
        if key in ARROWS and self.view.geometry:
            self._cursor = self.view.geometry.layout.neighbour(self._cursor, *ARROWS[key])
        elif key in ("delete", "backspace"):
            self._put(self._cursor, None)
        elif key in ("enter", "space") and self._tool != HAND:
            self._use_tool(self._cursor)
        else:
            return False
        return True

    def _use_tool(self, cell: CellId | None) -> None:
        """A piece that is put on its like takes it away."""
        tool = self._tool
        self._put(
            cell,
            tool if isinstance(tool, Piece) and cell and self.pieces.get(cell) != tool else None,
        )

    def _put(self, cell: CellId | None, piece: Piece | None) -> None:
        if cell and piece:
            self.pieces[cell] = piece
        elif cell:
            self.pieces.pop(cell, None)
        self._check()

    def _set(self, position: Position) -> None:
        self.pieces: dict[CellId, Piece] = dict(position.view.pieces)
        self._turn = position.turn
        with blame(self._game.title):
            self._rights = set(self._rules.editor_rights_held(position.state))
        self._check()

    def _clear(self) -> None:
        self.pieces = {}
        self._check()

    def _give_turn(self, side: int) -> None:
        self._turn = side
        self._check()

    def _allow(self, right: str, on: bool) -> None:
        (self._rights.add if on else self._rights.discard)(right)
        self._check()

    def _undo(self) -> None:
        if len(self._past) > 1:
            self._past.pop()
            self.pieces, self._turn, self._rights = self._past.pop()
            self._check()

    def _check(self) -> None:
        self._past.append((dict(self.pieces), self._turn, set(self._rights)))
        self._start: Match | None = None
        self.fault = ""
        with blame(self._game.title):
            self._offered = dict(self._rules.editor_rights(self.pieces, self._turn))
            try:
                state = self._rules.editor_state(
                    self.pieces, self._turn, self._rights & self._offered.keys()
                )
                self._start = Match(self._game, self._rules.write_position(state))
            except InputError as error:
                self.fault = capitalised(str(error))

    def _finish(self, start: Match) -> None:
        self.host.back()
        self._use(start)


def _draw_held(painter: BoardPainter, piece: Piece, mouse: Point) -> None:
    scale = painter.canvas.scale
    painter.sprite(Sprite(piece, (0, 0)), (mouse[0] * scale, mouse[1] * scale))
