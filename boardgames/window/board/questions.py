"""The parts of a move that are not made on the board: a closing choice, and buttons."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from boardgames.core.game import Notation
from boardgames.core.picker import Picker
from boardgames.window.board import art
from boardgames.window.board.move_marker import GREEN
from boardgames.window.board.painter import BoardPainter
from boardgames.window.ui import lists, widgets
from boardgames.window.ui.controls import Callback, Ui
from boardgames.window.ui.layout import centred, columns, cut_top, inset

Play = Callable[[Notation], None]

BUTTONS_IN_A_ROW, MOST_BUTTONS = 3, 6
"""More than that become a list."""


def draw_choices(
    ui: Ui, painter: BoardPainter, picker: Picker, play: Play, cancel: Callback
) -> None:
    """Over the place where the gesture ended."""
    geometry, choices = painter.geometry, picker.choices
    board = ui.units(geometry.frame)
    size = min(max(geometry.cell / ui.scale, 76), 96, (board.width - 32) / len(choices))
    target = ui.units(geometry.rect(picker.taken[-1].cells[0]))
    box = centred(target, len(choices) * size + 16, size + 34).clamp(inset(board, 6))
    ui.block(cancel)
    ui.rounded(board, "#03071450", 8)
    ui.rounded(box, ui.theme.panel, 14, ui.theme.hover)
    for (move, choice), place in zip(choices, columns(inset(box, 8), len(choices), 6), strict=True):
        action, name = partial(play, move), f"choice {move}"
        widgets.button(ui, name, place, action, "" if choice.piece else choice.label)
        if choice.piece:
            tile = FRect(place.left + 5, place.top + 5, place.width - 10, place.height - 28)
            ui.rounded(tile, "#b9c6df", 7)
            ui.picture(
                art.piece_picture(choice.piece, painter.sides, ui.px(tile.height)), tile.center
            )
            foot = FRect(place.left, tile.bottom, place.width, 22)
            ui.text(choice.label, foot, 12.5, align="center")
            ui.controls[-1].shortcuts = (choice.piece.letter.lower(),)
    if not ui.find(ui.focus):
        ui.focus = f"choice {choices[0][0]}"
        ui.redraw()


def draw_buttons(ui: Ui, room: FRect, picker: Picker, play: Play, hinted: Notation | None) -> None:
    """Enter presses one only if there is no other move."""
    labels = {
        move: choice.label if (choice := picker.gestures[move].choice) else move.capitalize()
        for move in picker.buttons
    }
    if len(labels) > MOST_BUTTONS:
        titles = {str(move): label for move, label in labels.items()}
        box = cut_top(room, 42, 8)
        lists.select(ui, "move", box, titles, "Choose a move", lambda move: play(Notation(move)))
        return
    keys = ("enter",) if len(picker.gestures) == 1 else ()
    for first in range(0, len(labels), BUTTONS_IN_A_ROW):
        moves = picker.buttons[first : first + BUTTONS_IN_A_ROW]
        for move, box in zip(moves, columns(cut_top(room, 42, 8), len(moves), 6), strict=True):
            widgets.button(
                ui, f"move {move}", box, partial(play, move), labels[move], "", "accent", keys
            )
            if move == hinted:
                ui.outline(inset(box, -3), GREEN, 13, 3)
