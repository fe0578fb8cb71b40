"""The board editor: setting up a position, piece by piece."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from boardgames.core.abilities import Editable
from boardgames.core.errors import InputError, blame
from boardgames.core.layout import CellId
from boardgames.core.match import Match
from boardgames.core.phrase import capitalised, tr
from boardgames.core.position import Position
from boardgames.core.view import Piece
from boardgames.window.board import art
from boardgames.window.board.animation import Sprite, still
from boardgames.window.board.input import BOARD
from boardgames.window.board.painter import Marks
from boardgames.window.panels.game_view import GameView
from boardgames.window.screen import Host, Screen
from boardgames.window.ui import lists, widgets
from boardgames.window.ui.canvas import Point
from boardgames.window.ui.controls import ARROWS, Control
from boardgames.window.ui.layout import Area

PER_ROW = 6
HAND, BIN = "hand", "bin"
TOOLS = {HAND: tr.in_context("a verb: move a piece", "Move"), BIN: tr("Remove")}
CLICK_DISTANCE = 3
"""A mouse that moves further than this between press and release is dragging."""


class EditorScreen(Screen):
    """When done, it closes and calls `use` with a match that starts at the new position."""

    def __init__(self, host: Host, position: Position, use: Callable[[Match], object]) -> None:
        super().__init__(host)
        assert isinstance(position.game, Editable)
        self._game = position.game
        self._use = use
        self.view = GameView(host, Match(self._game).history, False)
        with blame(self._game.title):
            self._palette = list(self._game.editor_pieces())
        self._tool: Piece | str = HAND
        self._held: Piece | None = None
        self._grip: Point = (0, 0)
        self._cursor = next(iter(position.view.layout.places))
        self._undo_stack: list[tuple[dict[CellId, Piece], int, set[str]]] = []
        self._set(position)

    def draw(self) -> None:
        ui = self.ui
        painter, room = self.view.lay_out()
        view = replace(self.view.stage.position.view, pieces=self.pieces)
        cursor = [self._cursor] if ui.shows_focus(BOARD) else []
        painter.draw(still(view, painter.layout), Marks(cursor=cursor))
        box = ui.units(painter.geometry.whole)
        board = Control(
            BOARD, box, on_press=self._press, on_release=self._release, on_key=self._key
        )
        board.on_right = lambda start, end: self._put(self._cell_at(end), None)
        ui.add(board)
        ui.shortcut(self._undo, "ctrl+z")
        if self._held and math.dist(self._grip, ui.mouse) > CLICK_DISTANCE:
            ui.overlay(partial(painter.sprite, Sprite(self._held, (0, 0)), ui.to_pixel(ui.mouse)))
        self.view.draw_header(room, self.host.back, None, tr("Edit the position"))
        self._draw_palette(room)
        turns = {side: tr("{name} to move", name=self._game.sides[side].name) for side in (0, 1)}
        widgets.radio_buttons(ui, "turn", room.cut_top(40, 8), turns, self._turn, self._give_turn)
        done = partial(self._finish, self._start) if self._start else None
        widgets.main_button(
            ui, "use", room.cut_bottom(48, 8), done, tr("Use this position"), "check"
        )
        clear, reset = room.cut_bottom(40, 8).columns(2)
        widgets.button(
            ui, "clear", clear, self._clear, tr.in_context("a verb: empty the board", "Clear")
        )
        usual_start = partial(self._set, self.view.stage.position)
        widgets.button(ui, "reset", reset, usual_start, tr("Usual start"))
        ui.paragraph(self.error, room.cut_bottom(44, 6).inset(4, 0), 14, ui.theme.bad)
        rights = list(self._offered.items())
        with lists.rows(ui, "rights", room, len(rights), 32, paged=False) as rows:
            for index, row in rows:
                right, label = rights[index]
                on = right in self._rights
                allow = partial(self._allow, right)
                widgets.switch(ui, f"right {right}", row.inset(6, 0), label, on, allow)

    def _draw_palette(self, room: Area) -> None:
        """A piece can be dragged to the board, or clicked and then placed many times."""
        ui = self.ui
        size = min(56, (room.width - 4 * (PER_ROW - 1)) / PER_ROW)
        for first in range(0, len(self._palette), PER_ROW):
            boxes = room.cut_top(size, 4).columns(PER_ROW, 4)
            for piece, box in zip(self._palette[first:], boxes, strict=False):
                name = f"piece {self._palette.index(piece)}"
                ui.rounded(box, ui.theme.accent if piece == self._tool else art.TILE, 9)
                ui.picture(art.piece_picture(piece, self._game.sides, ui.px(size - 6)), box.center)
                widgets.focus_ring(ui, name, box, 9)
                pick, lift = partial(setattr, self, "_tool", piece), partial(self._lift, piece)
                ui.add(Control(name, box, pick, on_press=lift, on_release=self._release))
        room.cut_top(4)
        boxes = room.cut_top(38, 16).columns(2)
        for (tool, label), box in zip(TOOLS.items(), boxes, strict=True):
            style: widgets.Style = "accent" if tool == self._tool else "plain"
            widgets.button(ui, tool, box, partial(setattr, self, "_tool", tool), label, tool, style)

    def _cell_at(self, point: Point) -> CellId | None:
        geometry = self.view.geometry
        return geometry.cell_at(*self.ui.to_pixel(point)) if geometry else None

    def _lift(self, piece: Piece, point: Point) -> None:
        self._held = piece
        self._grip = point

    def _press(self, point: Point) -> None:
        cell = self._cell_at(point)
        if self._tool != HAND:
            self._use_tool(cell)
        elif cell in self.pieces:
            self._lift(self.pieces.pop(cell), (-100, -100))  # Far away, so it counts as a drag.

    def _release(self, point: Point) -> None:
        piece, self._held = self._held, None
        if piece and math.dist(self._grip, point) <= CLICK_DISTANCE:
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
        """Place the chosen piece. The bin, or placing a piece on an equal one, removes it."""
        is_new = cell and self.pieces.get(cell) != self._tool
        self._put(cell, self._tool if is_new and isinstance(self._tool, Piece) else None)

    def _put(self, cell: CellId | None, piece: Piece | None) -> None:
        if cell and piece and cell in self.view.stage.position.own_view.layout:
            self.pieces[cell] = piece
        elif cell:
            self.pieces.pop(cell, None)
        self._check()

    def _set(self, position: Position) -> None:
        self.pieces: dict[CellId, Piece] = dict(position.own_view.pieces)
        self._turn = position.turn
        with blame(self._game.title):
            self._rights = set(self._game.editor_rights_held(position.state))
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
        if len(self._undo_stack) > 1:
            self._undo_stack.pop()
            self.pieces, self._turn, self._rights = self._undo_stack.pop()
            self._check()

    def _check(self) -> None:
        """Record a change for undo, and ask the game whether the position is legal."""
        self._undo_stack.append((dict(self.pieces), self._turn, set(self._rights)))
        self._start: Match | None = None
        self.error = ""
        with blame(self._game.title):
            self._offered = dict(self._game.editor_rights(self.pieces, self._turn))
            try:
                rights = self._rights & self._offered.keys()
                state = self._game.editor_state(self.pieces, self._turn, rights)
                self._start = Match(self._game, self._game.write_position(state))
            except InputError as error:
                self.error = capitalised(str(error))

    def _finish(self, start: Match) -> None:
        self.host.back()
        self._use(start)
