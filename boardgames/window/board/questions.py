"""The parts of a move that are not made on the board: choices, buttons such as Pass, refusals."""

from collections.abc import Callable, Mapping
from functools import partial

from boardgames.core.dice import die
from boardgames.core.draft import TAKE_BACK, Draft
from boardgames.core.game import Notation
from boardgames.core.layout import CellId
from boardgames.core.phrase import joined, tr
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
CHOOSE = tr("Choose a move")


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
            ui.controls[-1].tooltip = tr("Key: {key}", key=choice.piece.letter.upper())
    if not ui.find(ui.focus):
        ui.focus = f"choice {choices[0][0]}"
        ui.redraw()


def draw_buttons(
    ui: Ui,
    room: Area,
    draft: Draft,
    press: Play | None,
    hinted: Notation | None,
    notes: Mapping[Notation, str],
) -> None:
    """Without `press` they are disabled. A note is shown after its button's label."""
    buttons = draft.buttons
    labels = {name: joined("  ", [c.label, notes.get(name, "")]) for name, c in buttons.items()}
    if len(labels) > MAX_BUTTONS:
        titles = {str(move): label for move, label in labels.items() if move in draft.gestures}
        box = room.cut_top(42, 8)
        if press:
            lists.select(ui, "move", box, titles, CHOOSE, lambda m: press(Notation(m)))
        else:
            widgets.button(ui, "move", box, None, CHOOSE)
        return
    are_dice = bool(draft.position.chances) and all(choice.piece for choice in buttons.values())
    are_all = not any(gesture.steps for gesture in draft.gestures.values())
    in_a_row = MAX_BUTTONS if are_dice else BUTTONS_IN_A_ROW
    for first in range(0, len(labels), in_a_row):
        names = list(labels)[first : first + in_a_row]
        for name, box in zip(names, room.cut_top(42, 8).columns(len(names), 6), strict=True):
            action = partial(press, name) if press and name in draft.gestures else None
            if are_dice and (face := buttons[name].piece):
                widgets.button(ui, f"move {name}", box, action, style="quiet", keys=(name,))
                size = ui.px(min(box.width, 38))
                is_entered = int(name) in draft.entered
                if is_entered:
                    ui.rounded(box, ui.theme.accent)
                face = face if name in draft.gestures or is_entered else die(int(name), used=True)
                ui.picture(art.piece_picture(face, draft.position.game.sides, size), box.center)
                continue
            keys = ("enter",) if name == draft.default else ()
            style: widgets.Style = "accent" if are_all and name != TAKE_BACK else "plain"
            widgets.button(ui, f"move {name}", box, action, labels[name], "", style, keys)
            if name == hinted:
                ui.outline(box.inset(-3), GREEN, 13, 3)


def draw_refusal(ui: Ui, painter: BoardPainter, cell: CellId, words: str) -> None:
    """Say why a click was refused, beside its place: on one's own side, so as to hide no threat."""
    board, place = ui.units(painter.geometry.whole), ui.units(painter.geometry.rect(cell))
    width = min(ui.text_width(words, 15) + 4, board.width - 44)
    box = Area(0, 0, width + 28, 22 * len(ui.wrap(words, width, 15, 3)) + 16)
    box.midbottom = place.centerx, place.top - 4
    has_room_below = place.bottom + box.height + 8 < ui.area.bottom
    if box.top < ui.area.top + 4 or (painter.layout.flips and has_room_below):
        box.top = place.bottom + 4
    box.left = box.clamp(board.inset(8, 0)).left
    ui.shadow(box)
    ui.rounded(box, ui.theme.text, 12)
    ui.paragraph(words, box.inset(14, 8), 15, ui.theme.background, "center")
