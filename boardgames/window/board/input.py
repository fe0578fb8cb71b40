"""Making a move on the board by click, drag or keyboard. All three drive one `Picker`."""

import math
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

from boardgames.core.draft import Draft, draft_of
from boardgames.core.game import Notation
from boardgames.core.gesture import Gesture, Step
from boardgames.core.layout import CellId
from boardgames.core.picker import Picker
from boardgames.core.position import Position
from boardgames.core.refusal import why_refused
from boardgames.window.board.animation import Sprite
from boardgames.window.board.painter import BoardPainter, Marks
from boardgames.window.board.parts import ShownPart
from boardgames.window.board.premove import move_for
from boardgames.window.board.questions import (
    draw_buttons,
    draw_choices,
    draw_refusal,
)
from boardgames.window.ui.canvas import Point
from boardgames.window.ui.controls import ARROWS, Control, Ui
from boardgames.window.ui.layout import Area

BOARD = "board"
REFUSAL_SECONDS = 3.0
"""After a refused click, its reason is shown this long, and so are the pieces that can move."""
DRAG_THRESHOLD = 4


class BoardInput:
    """Calls `play(move, dropped)` when a gesture is complete, or when a premove's turn has come.

    A move that has parts is played only once it is confirmed. `on_part` is called for each.
    """

    def __init__(
        self,
        ui: Ui,
        play: Callable[[Notation, bool], None],
        on_part: Callable[[], object] = lambda: None,
    ) -> None:
        self.ui = ui
        self._play, self._on_part = play, on_part
        self._draft: Draft | None = None
        self._part: ShownPart | None = None
        self._picker = Picker({})
        self._cursor: CellId | None = None
        self._grip: Point | None = None  # Where the mouse grabbed the selected piece.
        self._regripped = False  # Whether that piece was already selected.
        self.refusal = ""
        self._refused_cell: CellId | None = None
        self._refusal_ends = 0.0
        self._shows_movable = False
        self._keyed_steps: dict[str, Step] = {}
        self._last_draft: Draft | None = None
        self._find_premoves: Callable[[], Mapping[Notation, Gesture]] | None = None
        self.premove: Gesture | None = None

    def offer(self, position: Position | None) -> None:
        """Accept moves in this position, or none if it is None."""
        if position is (self._draft and self._draft.position) and not self._find_premoves:
            return
        begun = self._picker.taken if self._find_premoves else ()
        self._find_premoves = self._part = None
        self._use(draft_of(position) if position else None)
        if len(begun) == 1 and begun[0] in self._picker.next_steps:  # Keep the piece selected.
            self._picker = self._picker.take(begun[0])
        else:
            self._grip = None

    def _use(self, draft: Draft | None) -> None:
        self._draft = draft
        self._last_draft = draft or self._last_draft
        self._picker = Picker(draft.gestures if draft else {})
        self.refusal = ""

    @property
    def shown(self) -> Position | None:
        """The position as the board shows it, with the parts made so far."""
        return self._draft.shown if self._draft else None

    def offer_premove(self, find_premoves: Callable[[], Mapping[Notation, Gesture]]) -> None:
        """Accept a premove. `find_premoves` is slow, so it waits until the board is pressed."""
        if not self._find_premoves:
            self.offer(None)
        self._find_premoves = find_premoves

    def play_premove(self, position: Position) -> None:
        """Play the premove if it is legal in this position, and else discard it."""
        gesture, self.premove = self.premove, None
        if gesture and (move := move_for(gesture, position)):
            self._play(move, False)

    @property
    def prompt(self) -> str:
        """What a move of several steps needs next."""
        return self._picker.instruction or (self._draft.prompt if self._draft else "")

    @property
    def progress(self) -> tuple[int, int] | None:
        return self._picker.progress

    @property
    def is_half_made(self) -> bool:
        return bool(self._picker.instruction or (self._draft and self._draft.before))

    def take_back(self) -> bool:
        """Cancel a step or a part of the move being made. Returns whether it was half made."""
        half_made = bool(self._picker.taken and self._picker.instruction)
        self._cancel()
        if not half_made and self._draft and self._draft.before:
            self._go_to(self._draft.before, Gesture())
            return True
        return half_made

    def draw(self, painter: BoardPainter, sprites: list[Sprite], marks: Marks) -> None:
        ui, picker, layout = self.ui, self._picker, painter.layout
        self._geometry = painter.geometry
        if self._part:
            sprites = self._part.sprites(layout, marks)
        pointed = self._pointed()
        onward = picker.through(pointed) if pointed else None
        step = onward.taken[-1] if onward else None
        marks.selected = [cell for taken in picker.taken for cell in taken.cells]
        marks.targets = picker.targets(self.shown.view) if self.shown else []
        if step and (picker.taken or not self._hides_its_place(step.cells[0]) or step.preview):
            marks.hovered = () if step.preview and layout[step.cells[0]].is_point else step.cells
        if ui.now >= self._refusal_ends:
            self.refusal = ""
        if self.refusal and self._refused_cell:
            if self._shows_movable:
                marks.hovered = [cell for option in picker.next_steps for cell in option.cells]
            ui.overlay(partial(draw_refusal, ui, painter, self._refused_cell, self.refusal))
            ui.redraw(self._refusal_ends - ui.now)
        if ui.shows_focus(BOARD) and pointed:
            column = [cell for cell, place in layout.places.items() if place.x == layout[pointed].x]
            marks.cursor = column if layout.falls else [pointed]
        if picker.progress:
            sprites = self._half_made(sprites, marks)
            marks.selected = marks.selected[-1:]
        if held := self._held(sprites):
            sprites = [replace(s, opacity=0.3) if s is held else s for s in sprites]
        if step and step.preview and not (layout.falls or held):
            sprites = [*sprites, Sprite(step.preview, layout[step.cells[0]].spot, opacity=0.45)]

        if self.premove:
            marks.premove = [cell for each in self.premove.steps for cell in each.cells]
        painter.draw(sprites, marks)
        if step and step.preview and layout.falls:
            x = ui.ease("waiting piece", layout[step.cells[0]].x)
            painter.sprite(Sprite(step.preview, (x, painter.geometry.lane)))
        if held:
            ui.overlay(partial(painter.sprite, held, ui.to_pixel(ui.mouse)))
        box = ui.units(painter.geometry.whole)
        board = Control(
            BOARD, box, on_press=self._press, on_release=self._release, on_key=self._key
        )
        ui.add(board)
        if picker.choices:
            ui.overlay(partial(draw_choices, ui, painter, picker, self._finish, self._cancel))

    def draw_buttons(
        self, room: Area, hinted: Notation | None, notes: Mapping[Notation, str] | None = None
    ) -> None:
        """Draw buttons for moves such as Pass, at the top of `room`.

        Between turns the last ones stay, disabled, so that nothing around them moves.
        """
        if draft := self._last_draft:
            press = self._finish if self._draft else None
            draw_buttons(self.ui, room, draft, press, hinted, notes or {})

    def forget_moves(self) -> None:
        """Drop the buttons and keys that are kept from earlier turns."""
        self._last_draft, self._keyed_steps = None, {}

    def add_shortcuts(self) -> None:
        """Call this after adding the screen's own shortcuts, so that these take priority."""
        ui = self.ui
        if not ui.find(ui.focus):
            ui.shortcut(self._show_cursor, "up", "down")
        for key, step in self._keyed_steps.items():  # Those that are not legal now say why.
            if self.shown and step.cells[0] in self.shown.view.layout:
                ui.shortcut(partial(self._explain, step.cells[0]), key)
        for step in self._picker.next_steps:
            if step.key:
                self._keyed_steps[step.key.lower()] = step
                ui.shortcut(partial(self._take, step), step.key.lower())
        if self._picker.taken or self.premove:
            ui.shortcut(self._cancel, "escape")
        elif self._draft and self._draft.before:
            ui.shortcut(self.take_back, "escape")
        elif ui.shows_focus(BOARD):  # Left and Right then step through the game again.
            ui.shortcut(partial(setattr, ui, "focus", ""), "escape")

    def _hides_its_place(self, cell: CellId) -> bool:
        piece = self.shown.view.pieces.get(cell) if self.shown else None
        return piece is not None and piece.heap is None

    def _half_made(self, sprites: list[Sprite], marks: Marks) -> list[Sprite]:
        """The piece stands where the steps so far have put it."""
        taken, layout = self._picker.taken, self._geometry.layout
        path = Gesture(*taken).path
        mover = next((s for s in reversed(sprites) if path and s.cell == path[0]), None)
        if mover:
            marks.counts = {cell: n - (cell == path[0]) for cell, n in marks.counts.items()}
            moved = Sprite(mover.piece, layout[path[-1]].spot, path[-1])
            return [*(sprite for sprite in sprites if sprite is not mover), moved]
        if preview := taken[-1].preview:
            cell = taken[-1].cells[0]
            return [*sprites, Sprite(preview, layout[cell].spot, cell)]
        return sprites

    def _pointed(self) -> CellId | None:
        """The cell under the keyboard cursor or the mouse. The cursor starts near the centre."""
        if self.ui.shows_focus(BOARD):
            layout = self._geometry.layout
            if self._cursor is None or self._cursor not in layout:
                x, y = layout.bounds.centre
                legal = [c for step in self._picker.implied.next_steps for c in step.cells]
                self._cursor = min(
                    legal or layout.cells, key=lambda c: math.dist(layout[c].spot, (x + 1, y + 1))
                )
            return self._cursor
        return self._cell_at(self.ui.mouse) if self.ui.hovered == BOARD else None

    def _cell_at(self, point: Point) -> CellId | None:
        return self._geometry.cell_at(*self.ui.to_pixel(point))

    def _held(self, sprites: list[Sprite]) -> Sprite | None:
        """The piece that is being dragged."""
        taken = self._picker.taken
        if not (self._grip and taken) or math.dist(self._grip, self.ui.mouse) < DRAG_THRESHOLD:
            return None
        return next((s for s in reversed(sprites) if s.cell == taken[0].cells[0]), None)

    def _press(self, point: Point) -> None:
        cell = self._cell_at(point)
        self.premove = None
        stuck, self.refusal = self._refused_cell if self.refusal else None, ""
        if self._find_premoves and not self._picker.taken:
            self._picker = Picker(self._find_premoves())
        if cell is None:
            self._cancel()
            return
        taken = self._picker.taken
        self._regripped = len(taken) == 1 and cell in taken[0].cells
        if not self._regripped:
            self._click(cell, stuck)
        picker = self._picker
        can_drag = len(picker.taken) == 1 and not (picker.choices or picker.prompt)
        self._grip = point if can_drag else None

    def _release(self, point: Point) -> None:
        grip, self._grip = self._grip, None
        cell = self._cell_at(point)
        if grip is None:
            return
        if cell == self._cell_at(grip):
            if self._regripped:
                self._cancel()
        elif cell and len((after := self._picker.drop(cell)).taken) > 1:
            self._advance(after, dropped=True)
        else:
            if cell:
                self._explain(cell)
            self._cancel()

    def _show_cursor(self) -> None:
        self.ui.focus, self.ui.by_keyboard = BOARD, True
        self._cursor = None

    def _key(self, key: str) -> bool:
        self.ui.by_keyboard = True
        cursor = self._pointed()
        layout = self._geometry.layout
        assert cursor is not None
        if key in ARROWS:
            self._cursor = layout.neighbour(cursor, *ARROWS[key])
        elif key in ("page up", "page down") and (steps := self._picker.implied.next_steps):
            wanted = {cursor, *(step.cells[0] for step in steps)}
            cells = [cell for cell in layout.places if cell in wanted]
            direction = 1 if key == "page down" else -1
            self._cursor = cells[(cells.index(cursor) + direction) % len(cells)]
        elif key in ("enter", "space") and self._picker.next_steps:
            self._click(cursor)
        else:
            return False
        return True

    def _click(self, cell: CellId, stuck: CellId | None = None) -> None:
        self._explain(cell, stuck)
        self._advance(self._picker.click(cell))

    def _explain(self, cell: CellId, stuck: CellId | None = None) -> None:
        here = self.shown
        self.refusal = why_refused(here, self._picker, cell, stuck) if here else ""
        self._shows_movable = self._picker.moves_pieces and not self._picker.taken
        self._refused_cell, self._refusal_ends = cell, self.ui.now + REFUSAL_SECONDS

    def _take(self, step: Step) -> None:
        self._cursor = step.cells[0]
        self._advance(self._picker.take(step))

    def _advance(self, picker: Picker, dropped: bool = False) -> None:
        self._picker = picker
        if len(picker.finished) == 1:
            self._finish(picker.finished[0], dropped or bool(picker.taken[-1].prompt))
        elif picker.choices:
            self.ui.ignore_double_click()

    def _finish(self, move: Notation, dropped: bool = False) -> None:
        self._cancel()
        gesture = self._picker.gestures[move]
        after = self._draft.after(move) if self._draft else move
        if isinstance(after, Draft):
            self._go_to(after, gesture, dropped)
            return
        self.ui.ignore_double_click()
        if self._find_premoves:
            self.premove = gesture
        else:
            is_shown = dropped or self._part is not None
            self.offer(None)
            self._play(after, is_shown)

    def _go_to(self, draft: Draft, gesture: Gesture, dropped: bool = False) -> None:
        assert self._draft is not None
        if draft.shown is not self._draft.shown:
            self._part = ShownPart(self.ui, self._draft, draft, gesture, dropped)
            self._on_part()
        self._use(draft)

    def _cancel(self) -> None:
        if self._picker.choices:
            self.ui.focus = BOARD if self.ui.by_keyboard else ""
        self._picker = self._picker.cleared()
        self._grip = self.premove = None
