"""A person's hand on the board: click, drag and keyboard, all feeding one picker."""

import math
from collections.abc import Callable
from functools import partial

from pygame import FRect, Rect

from boardgames.core.game import Notation
from boardgames.core.gesture import Step
from boardgames.core.picker import Picker
from boardgames.core.position import Position
from boardgames.core.view import Cell
from boardgames.window.board import art
from boardgames.window.board.animation import Sprite
from boardgames.window.board.painter import BoardPainter, Marks
from boardgames.window.ui import widgets
from boardgames.window.ui.canvas import Point
from boardgames.window.ui.controls import ARROWS, Control, Ui
from boardgames.window.ui.layout import centred, columns, inset

BOARD = "board"
NUDGE_SECONDS = 0.7


class BoardInput:
    """Calls `play(move, dropped)` when a gesture is complete."""

    def __init__(self, ui: Ui, play: Callable[[Notation, bool], None]) -> None:
        self.ui = ui
        self._play = play
        self._position: Position | None = None
        self._picker = Picker({})
        self._cursor: Cell | None = None
        self._grip: Point | None = None  # Where the mouse took hold of the selected piece.
        self._regripped = False
        self._nudge_until = 0.0

    def offer(self, position: Position | None) -> None:
        """Take moves in this position or, given None, take none."""
        if position is not self._position:
            self._position, self._grip = position, None
            self._picker = Picker(position.written_gestures if position else {})

    def draw(self, painter: BoardPainter, sprites: list[Sprite], marks: Marks) -> None:
        ui, geometry, picker = self.ui, painter.geometry, self._picker
        self._geometry = geometry
        pointed = self._pointed()
        step = picker.step_at(pointed) if pointed else None
        held = self._held(sprites)
        marks.selected = [cell for taken in picker.taken for cell in taken.cells]
        marks.targets = self._targets()
        if step and (picker.taken or step.preview or not self._is_occupied(step.cells[0])):
            marks.hovered = step.cells
        if ui.now < self._nudge_until:
            marks.hovered = [cell for option in picker.next_steps for cell in option.cells]
            ui.redraw(self._nudge_until - ui.now)
        if ui.shows_focus(BOARD) and pointed:
            whole_column = [(row, pointed[1]) for row in range(geometry.grid.rows)]
            marks.cursor = whole_column if geometry.grid.falls else [pointed]
        if held:
            sprites = [Sprite(s.piece, s.spot, 0.3) if s is held else s for s in sprites]
        if step and step.preview and not geometry.grid.falls:
            sprites = [*sprites, Sprite(step.preview, step.cells[0], 0.45)]

        painter.draw(sprites, marks)
        if step and step.preview and geometry.grid.falls:
            column = ui.ease("waiting piece", step.cells[0][1])
            painter.sprite(Sprite(step.preview, (geometry.lane_row, column)))
        if held:
            place = Rect(round(ui.mouse[0] * ui.scale), round(ui.mouse[1] * ui.scale), 0, 0)
            ui.overlay(partial(painter.sprite, held, place))
        self._add_controls(painter)

    def _add_controls(self, painter: BoardPainter) -> None:
        ui, picker = self.ui, self._picker
        box = ui.units(painter.geometry.whole)
        ui.add(
            Control(BOARD, box, on_press=self._press, on_release=self._release, on_key=self._key)
        )
        if picker.buttons:
            row = centred(box, min(box.width, 170 * len(picker.buttons)), 52)
            ui.shadow(row)
            for move, place in zip(picker.buttons, columns(row, len(picker.buttons)), strict=True):
                choice = picker.gestures[move].choice
                label = choice.label if choice else move.capitalize()
                action = partial(self._finish, move)
                widgets.button(
                    ui, f"move {move}", place, action, label, look="accent", keys=("enter",)
                )
        if picker.choices:
            ui.overlay(partial(self._draw_choices, painter))

    def add_shortcuts(self) -> None:
        """Add these after the screen's own, which they outrank."""
        ui = self.ui
        for key in ("up", "down"):
            if not ui.find(ui.focus):
                ui.shortcut(partial(self._wake, key), key)
        for step in self._picker.next_steps:
            if step.key:
                ui.shortcut(partial(self._take, step), step.key.lower())
        if self._picker.taken:
            ui.shortcut(self._cancel, "escape")
        elif ui.shows_focus(BOARD):  # Left and Right then step through the game again.
            ui.shortcut(partial(setattr, ui, "focus", ""), "escape")

    def _draw_choices(self, painter: BoardPainter) -> None:
        ui, geometry, choices = self.ui, painter.geometry, self._picker.choices
        board = ui.units(geometry.frame)
        size = min(max(geometry.cell / ui.scale, 76), 96, (board.width - 32) / len(choices))
        target = ui.units(geometry.rect(self._picker.taken[-1].cells[0]))
        box = centred(target, len(choices) * size + 16, size + 34).clamp(inset(board, 6))
        ui.block(self._cancel)
        ui.rounded(board, "#03071450", 8)
        ui.rounded(box, ui.theme.panel, 14, ui.theme.hover)
        for (move, choice), place in zip(
            choices, columns(inset(box, 8), len(choices), 6), strict=True
        ):
            action, name = partial(self._finish, move), f"choice {move}"
            widgets.button(ui, name, place, action, "" if choice.piece else choice.label)
            if choice.piece:
                tile = FRect(place.left + 5, place.top + 5, place.width - 10, place.height - 28)
                ui.rounded(tile, "#b9c6df", 7)
                side = painter.sides[choice.piece.side]
                ui.picture(art.piece_picture(choice.piece, side, ui.px(tile.height)), tile.center)
                foot = FRect(place.left, tile.bottom, place.width, 22)
                ui.text(choice.label, foot, 12.5, align="center")
                ui.controls[-1].shortcuts = (choice.piece.letter.lower(),)
        if not ui.find(ui.focus):
            ui.focus = f"choice {choices[0][0]}"
            ui.redraw()

    def _is_occupied(self, cell: Cell) -> bool:
        return self._position is not None and cell in self._position.view.pieces

    def _targets(self) -> list[Cell]:
        """Dots for the next step. A first step gets them only if some empty cell is forbidden."""
        cells = [step.cells[0] for step in self._picker.next_steps if len(step.cells) == 1]
        if self._picker.taken or self._position is None:
            return cells
        view = self._position.view
        empty = [cell for cell in cells if cell not in view.pieces]
        return empty if len(empty) < view.grid.rows * view.grid.columns - len(view.pieces) else []

    def _pointed(self) -> Cell | None:
        if self.ui.shows_focus(BOARD):
            grid = self._geometry.grid
            if self._cursor is None or self._cursor not in grid:
                self._cursor = (grid.rows // 2, grid.columns // 2)
            return self._cursor
        return self._cell_at(self.ui.mouse) if self.ui.hovered == BOARD else None

    def _cell_at(self, point: Point) -> Cell | None:
        return self._geometry.cell_at(point[0] * self.ui.scale, point[1] * self.ui.scale)

    def _held(self, sprites: list[Sprite]) -> Sprite | None:
        """The piece that is being dragged."""
        if not (self._grip and self._picker.taken) or math.dist(self._grip, self.ui.mouse) < 4:
            return None
        return next((s for s in sprites if s.spot == self._picker.taken[0].cells[0]), None)

    def _press(self, point: Point) -> None:
        cell = self._cell_at(point)
        if cell is None:
            self._cancel()
            return
        taken = self._picker.taken
        self._regripped = len(taken) == 1 and cell in taken[0].cells
        if not self._regripped:
            self._click(cell)
        self._grip = point if len(self._picker.taken) == 1 and not self._picker.choices else None

    def _release(self, point: Point) -> None:
        grip, self._grip, cell = self._grip, None, self._cell_at(point)
        if grip is None:
            return
        if cell == self._cell_at(grip):
            if self._regripped:
                self._cancel()
        elif cell and len((after := self._picker.click(cell)).taken) > 1:
            self._advance(after, dropped=True)
        else:
            self._cancel()

    def _wake(self, key: str) -> None:
        self.ui.focus, self.ui.by_keyboard = BOARD, True

    def _key(self, key: str) -> bool:
        self.ui.by_keyboard = True
        cursor, grid = self._pointed(), self._geometry.grid
        assert cursor is not None
        if key in ARROWS:
            across, down = (-step if self._geometry.flipped else step for step in ARROWS[key])
            moved = (cursor[0] + down, cursor[1] + across)
            self._cursor = moved if moved in grid else cursor
        elif key in ("enter", "space") and self._picker.next_steps:
            self._click(cursor)
        else:
            return False
        return True

    def _click(self, cell: Cell) -> None:
        after, position = self._picker.click(cell), self._position
        piece = position.view.pieces.get(cell) if position else None
        own = piece is not None and position is not None and piece.side == position.turn
        pieces_travel = any(gesture.path for gesture in after.gestures.values())
        if own and pieces_travel and not after.cleared().step_at(cell):
            self._nudge_until = self.ui.now + NUDGE_SECONDS  # Show which pieces can move instead.
        self._advance(after)

    def _take(self, step: Step) -> None:
        self._cursor = step.cells[0]
        self._advance(self._picker.take(step))

    def _advance(self, picker: Picker, dropped: bool = False) -> None:
        self._picker = picker
        if len(picker.finished) == 1:
            self._finish(picker.finished[0], dropped)
        elif picker.choices:
            self.ui.spend_press()

    def _finish(self, move: Notation, dropped: bool = False) -> None:
        self._cancel()
        self.offer(None)
        self.ui.spend_press()
        self._play(move, dropped)

    def _cancel(self) -> None:
        if self._picker.choices:
            self.ui.focus = BOARD if self.ui.by_keyboard else ""
        self._picker, self._grip = self._picker.cleared(), None
