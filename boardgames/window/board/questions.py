"""The parts of a move that are not made on the board: choices such as promotion, and Pass."""

from collections.abc import Callable
from functools import partial

from boardgames.core.game import Notation
from boardgames.core.picker import Picker
from boardgames.window.board import art
from boardgames.window.board.move_marker import GREEN
from boardgames.window.board.painter import BoardPainter
from boardgames.window.ui import lists, widgets
from boardgames.window.ui.controls import Callback, Ui
from boardgames.window.ui.layout import Area

Play = Callable[[Notation], None]

BUTTONS_IN_A_ROW, MAX_BUTTONS = 3, 6
"""More buttons than that become a drop-down list."""


def draw_choices(
    ui: Ui, painter: BoardPainter, picker: Picker, play: Play, cancel: Callback
) -> None:
    """Draw the choices in a pop-up over the place where the gesture ended."""
    geometry, choices = painter.geometry, picker.choices
    board = ui.units(geometry.frame)
    size = min(max(geometry.cell / ui.scale, 76), 96, (board.width - 32) / len(choices))
    target = ui.units(geometry.rect(picker.taken[-1].cells[0]))
    box = target.centred(len(choices) * size + 16, size + 34).clamp(board.inset(6))
    ui.make_modal(cancel)
    ui.rounded(board, "#03071450", 8)
    ui.rounded(box, ui.theme.panel, 14, ui.theme.hover)
    for (move, choice), place in zip(choices, box.inset(8).columns(len(choices), 6), strict=True):
        label = "" if choice.piece else choice.label
        widgets.button(ui, f"choice {move}", place, partial(play, move), label)
        if choice.piece:
            tile = Area(place.left + 5, place.top + 5, place.width - 10, place.height - 28)
            ui.rounded(tile, "#b9c6df", 7)
            picture = art.piece_picture(choice.piece, painter.sides, ui.px(tile.height))
            ui.picture(picture, tile.center)
            foot = Area(place.left, tile.bottom, place.width, 22)
            ui.text(choice.label, foot, 12.5, align="center")
            ui.controls[-1].shortcuts = (choice.piece.letter.lower(),)
    if not ui.find(ui.focus):
        ui.focus = f"choice {choices[0][0]}"
        ui.redraw()


def draw_buttons(ui: Ui, room: Area, picker: Picker, play: Play, hinted: Notation | None) -> None:
    """Draw a button for each move with no step on the board. Enter plays a forced one."""
    labels = {
        move: choice.label if (choice := picker.gestures[move].choice) else move.capitalize()
        for move in picker.buttons
    }
    if len(labels) > MAX_BUTTONS:
        titles = {str(move): label for move, label in labels.items()}
        box = room.cut_top(42, 8)
        lists.select(ui, "move", box, titles, "Choose a move", lambda move: play(Notation(move)))
        return
    keys = ("enter",) if len(picker.gestures) == 1 else ()
    for first in range(0, len(labels), BUTTONS_IN_A_ROW):
        moves = picker.buttons[first : first + BUTTONS_IN_A_ROW]
        for move, box in zip(moves, room.cut_top(42, 8).columns(len(moves), 6), strict=True):
            action = partial(play, move)
            widgets.button(ui, f"move {move}", box, action, labels[move], "", "accent", keys)
            if move == hinted:
                ui.outline(box.inset(-3), GREEN, 13, 3)
