"""Buttons, switches and the like. Each function draws one and adds its `Control`."""

import math
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from typing import Literal, NamedTuple, TypeVar

from boardgames.core.colors import fade, mix
from boardgames.core.phrase import joined, tr
from boardgames.window.ui.controls import Callback, Control, Ui
from boardgames.window.ui.key_titles import key_titles
from boardgames.window.ui.layout import Area

Style = Literal["plain", "accent", "quiet", "danger"]
T = TypeVar("T")


class Button(NamedTuple):
    id: str
    action: Callback | None
    label: str
    icon: str = ""
    keys: tuple[str, ...] = ()
    tooltip: str = ""
    style: Style = "plain"


def focus_ring(ui: Ui, control_id: str, box: Area, radius: float = 10) -> None:
    if ui.shows_focus(control_id):
        ui.outline(box.inset(-3), ui.theme.text, radius + 3, 2)


def button(
    ui: Ui,
    control_id: str,
    box: Area,
    action: Callback | None,
    label: str = "",
    icon: str = "",
    style: Style = "plain",
    keys: tuple[str, ...] = (),
    tooltip: str = "",
    among: Collection[str] = (),
) -> None:
    """With no action it is disabled. A quiet button has no fill until the mouse is over it.

    `among` are the labels of its neighbours of the same width, which shrink together.
    """
    theme = ui.theme
    rest, lit, text_color = {
        "plain": (theme.raised, theme.hover, theme.text),
        "accent": (theme.accent, theme.accent_hover, theme.on_accent),
        "danger": (theme.bad, mix(theme.bad, theme.text, 0.25), theme.on_accent),
        "quiet": ("", theme.hover, theme.muted),
    }[style]
    glow = ui.hover_fade(control_id) if action else 0.0
    if action is None:
        rest, text_color = rest and mix(theme.background, theme.raised, 0.45), theme.faint
    if rest or glow:
        fill = mix(rest, lit, glow) if rest else fade(lit, glow)
        held = ui.pressed == control_id == ui.hovered
        ui.rounded(box.inset(1) if held else box, fill)
    if style == "quiet" and glow > 0.5:
        text_color = theme.text
    _button_face(ui, box, label, icon, text_color, among)
    focus_ring(ui, control_id, box)
    if keys and (tooltip or label) and keys[0] not in ("enter", "escape"):
        tooltip = joined("  ", [tooltip or label, key_titles(f"({keys[0].title()})")])
    # A disabled button keeps the focus that it has, so that Tab continues from there.
    focusable = action is not None or ui.focus == control_id
    ui.add(Control(control_id, box, action, keys if action else (), tooltip, focusable))


def buttons(ui: Ui, boxes: Sequence[Area], group: Sequence[Button]) -> None:
    """Neighbours, one in each box. Those of one width shrink together, and lose icons together."""
    placed = list(zip(boxes, group, strict=True))
    for box, (name, action, label, icon, keys, tip, style) in placed:
        alike = [other for place, other in placed if place.width == box.width]
        is_crowded = any(other.icon and _crowds_its_icon(ui, box, other.label) for other in alike)
        labels = [other.label for other in alike]
        button(ui, name, box, action, label, "" if is_crowded else icon, style, keys, tip, labels)


def _label_size(box: Area) -> float:
    return 17 if box.height >= 48 else 14.5


def _crowds_its_icon(ui: Ui, box: Area, label: str) -> bool:
    return ui.is_long(label, box.width - 40, _label_size(box), True)


def _button_face(
    ui: Ui, box: Area, label: str, icon: str, color: str, among: Collection[str]
) -> None:
    size = _label_size(box)
    if not icon or _crowds_its_icon(ui, box, label):  # The words matter more.
        ui.text(label, box.inset(7, 2), size, color, True, "center", among)
        return
    width = min(ui.text_width(label, size, True) + 1, box.width - 40)
    content = box.centred(width + 26 if label else 20, box.height)
    ui.icon(icon, content.cut_left(20, 6).center, color)
    if label:
        ui.text(label, content, size, color, bold=True)


def button_width(ui: Ui, label: str, icon: str = "", least: float = 0) -> float:
    """What a button needs for its label in the reader's language, or `least` if that is more."""
    return max(least, ui.text_width(label, 14.5, True) + 26 * bool(icon) + 28)


def main_button(
    ui: Ui, control_id: str, box: Area, action: Callback | None, label: str, icon: str = ""
) -> None:
    """The highlighted default button, which Enter presses."""
    button(ui, control_id, box, action, label, icon, "accent", ("enter",))


def radio_buttons(
    ui: Ui,
    prefix: str,
    row: Area,
    labels: Mapping[T, str],
    selected: T,
    select: Callable[[T], object],
    gap: float = 8,
) -> None:
    """A row with a button for each value in `labels`. The selected one is highlighted."""
    needs = [ui.text_width(label, 14.5, True) + 16 for label in labels.values()]
    among = labels.values() if sum(needs) + gap * (len(needs) - 1) > row.width else ()
    boxes = row.columns(len(needs), gap) if among else row.columns_for(needs, gap)
    for (value, label), box in zip(labels.items(), boxes, strict=True):
        style: Style = "accent" if value == selected else "plain"
        button(
            ui, f"{prefix} {value}", box, partial(select, value), label, style=style, among=among
        )


def tiles(
    ui: Ui,
    control_id: str,
    row: Area,
    options: Mapping[T, tuple[str, str]],
    selected: T,
    select: Callable[[T], object],
) -> None:
    """One choice among large tiles, each with a label and an icon. Left and Right change it."""
    theme, values = ui.theme, list(options)
    boxes = row.columns(len(values), 10)
    labels = [label for label, _ in options.values()]
    is_long = any(ui.is_long(label, boxes[0].width - 16, 14.5, True) for label in labels)

    def press(point: tuple[float, float]) -> None:
        select(values[min(range(len(boxes)), key=lambda n: abs(boxes[n].centerx - point[0]))])

    def on_key(key: str) -> bool:
        if way := {"left": -1, "right": 1}.get(key):
            select(values[(values.index(selected) + way) % len(values)])
        return bool(way)

    for (value, (label, icon)), box in zip(options.items(), boxes, strict=True):
        is_under_mouse = ui.hovered == control_id and box.collidepoint(ui.mouse)
        fill = mix(theme.panel, theme.raised, ui.ease(f"{control_id} {value}", is_under_mouse))
        is_chosen = value == selected
        ui.rounded(box, mix(theme.panel, theme.accent, 0.16) if is_chosen else fill, 14)
        ui.outline(box, theme.accent if is_chosen else theme.border, 14, 2 if is_chosen else 1)
        room = box.inset(4, 9) if is_long else box.inset(8, 12)
        place = room.cut_bottom(36 if is_long else 22, 2)
        ui.text(label, place, 14.5, bold=True, align="center", among=labels)
        ui.icon(icon, room.center, theme.accent if is_chosen else theme.muted, 34)
        if is_chosen:
            focus_ring(ui, control_id, box, 14)
    ui.add(Control(control_id, row, on_press=press, on_key=on_key))


def icon_button(
    ui: Ui, control_id: str, box: Area, action: Callback | None, icon: str, tip: str, *keys: str
) -> None:
    """A quiet button with only an icon."""
    button(ui, control_id, box, action, "", icon, "quiet", keys, tip)


def switch(
    ui: Ui,
    control_id: str,
    box: Area,
    label: str,
    on: bool,
    change: Callable[[bool], object],
    keys: tuple[str, ...] = (),
) -> None:
    theme = ui.theme
    row = box.copy()
    track = row.cut_right(44, 8).centred(44, 24)
    ui.text(label, row, 14.5)
    place = ui.ease(control_id, float(on))
    off = mix(theme.hover, theme.faint, ui.hover_fade(control_id))
    lit = mix(theme.accent, theme.accent_hover, ui.hover_fade(control_id))
    ui.rounded(track, mix(off, lit, place), 12)
    ui.dot((track.left + 12 + 20 * place, track.centery), 18, "#ffffff")
    focus_ring(ui, control_id, track, 12)
    ui.add(Control(control_id, box, partial(change, not on), keys))


def checkbox(ui: Ui, control_id: str, box: Area, on: bool, toggle: Callback) -> None:
    theme = ui.theme
    square = box.centred(20, 20)
    if on:
        ui.rounded(square, theme.accent, 6)
        ui.icon("check", square.center, theme.on_accent, 16)
    else:
        ui.outline(square, mix(theme.faint, theme.text, ui.hover_fade(control_id)), 6, 1.5)
    focus_ring(ui, control_id, square, 6)
    ui.add(Control(control_id, box, toggle))


def stepper(
    ui: Ui, control_id: str, box: Area, text: str, less: Callback | None, more: Callback | None
) -> None:
    """A value between a minus and a plus. In focus, Left and Right change it."""

    def on_key(key: str) -> bool:
        action = {"left": less, "-": less, "right": more, "=": more, "+": more}.get(key)
        if action:
            action()
        return key in ("left", "right")

    theme = ui.theme
    row = box.inset(3)
    ui.rounded(box, theme.sunken, border=theme.border)
    focus_ring(ui, control_id, box)
    ui.add(Control(control_id, box, on_key=on_key))
    for name, action, cut in (("minus", less, row.cut_left), ("plus", more, row.cut_right)):
        button(ui, f"{control_id} {name}", cut(row.height), action, icon=name, style="quiet")
        ui.controls[-1].focusable = False
    ui.text(text, row, 16, bold=True, align="center")


def slider(
    ui: Ui,
    control_id: str,
    box: Area,
    values: range,
    value: int,
    change: Callable[[int], object],
    marks: Mapping[int, str],
) -> None:
    """A track with labelled `marks` beneath it. In focus, Left, Right, Home and End move it."""
    theme = ui.theme
    room = box.copy()
    label_row = room.cut_bottom(20)
    track = room.centred(box.width - 22, 6)
    labels: dict[int, Area] = {}

    def move_to(index: int) -> None:
        change(values[min(max(index, 0), len(values) - 1)])

    def drag(point: tuple[float, float]) -> None:
        move_to(round((point[0] - track.left) / track.width * (len(values) - 1)))

    def drag_or_pick_mark(point: tuple[float, float]) -> None:
        if marked := [mark for mark, label in labels.items() if label.collidepoint(point)]:
            change(marked[0])
        else:
            drag(point)

    def on_key(key: str) -> bool:
        here = values.index(value)
        index = {"left": here - 1, "right": here + 1, "home": 0, "end": len(values)}.get(key)
        if index is not None:
            move_to(index)
        return index is not None

    reach = track.width * ui.ease(control_id, values.index(value) / (len(values) - 1))
    ui.rounded(track, theme.hover, 3)
    ui.rounded(Area(track.topleft, (max(reach, 6), 6)), theme.accent, 3)
    for mark, words in marks.items():
        x = track.left + track.width * values.index(mark) / (len(values) - 1)
        ui.dot((x, track.centery), 10, theme.accent if mark <= value else theme.faint)
        label = Area(x, label_row.top, 0, 20).inflate(ui.text_width(words, 13, True) + 4, 0)
        labels[mark] = label = label.clamp(label_row)
        ui.text(words, label, 13, "" if mark == value else theme.muted, mark == value, "center")
    knob = Area(track.left + reach, track.centery, 0, 0).centred(22, 22)
    ui.dot(knob.center, 22, mix(theme.accent, theme.accent_hover, ui.hover_fade(control_id)))
    ui.dot(knob.center, 12, "#ffffff")
    focus_ring(ui, control_id, knob, 11)
    move = drag_or_pick_mark
    ui.add(Control(control_id, box, on_press=move, on_drag=move, on_key=on_key))


def page(ui: Ui, width: float, height: float = math.inf) -> Area:
    """The centred area of a screen's content: this size, or less in a small window."""
    return ui.area.centred(min(ui.area.width - 72, width), min(ui.area.height - 56, height))


def heading(ui: Ui, room: Area, title: str, back: Callback) -> Area:
    """A Back button and a title, at the top of `room`. Returns the rest of that row."""
    row = room.cut_top(44, 18)
    button(
        ui, "back", row.cut_left(44, 14), back, icon="back", keys=("escape",), tooltip=tr("Back")
    )
    row.cut_left(ui.text(title, row, 26, bold=True), 20)
    return row


def card(ui: Ui, control_id: str, box: Area, action: Callback) -> Area:
    """Draw a card that can be clicked as a whole, and return its box."""
    theme, glow = ui.theme, ui.hover_fade(control_id)
    ui.rounded(box, mix(theme.panel, theme.raised, glow), 16, mix(theme.border, theme.accent, glow))
    focus_ring(ui, control_id, box, 16)
    ui.add(Control(control_id, box, action))
    return box


def results_bar(ui: Ui, box: Area, wins: int, draws: int, losses: int) -> None:
    theme, bar = ui.theme, box.copy()
    ui.rounded(bar, theme.sunken, 3)
    for count, color in ((wins, theme.good), (draws, theme.faint), (losses, theme.bad)):
        if count:
            ui.rounded(bar.cut_left(box.width * count / (wins + draws + losses)), color, 3)


def tinted(ui: Ui, box: Area, color: str) -> Area:
    """Draw a card in a shade of `color`, and return its box."""
    ui.rounded(box, mix(ui.theme.panel, color, 0.13), 14, mix(ui.theme.panel, color, 0.5))
    return box


def caption(ui: Ui, text: str, box: Area) -> None:
    ui.text(text, box, 13, ui.theme.muted)


def busy(ui: Ui, box: Area) -> None:
    """Three dots that swell in turn."""
    for index, place in enumerate(box.columns(3, 0)):
        swell = 1.0 if ui.reduced_motion else max(0.0, math.sin(ui.now * 6 - index * 0.9))
        ui.dot(place.center, 7, mix(ui.theme.faint, ui.theme.accent, round(swell * 8) / 8))
    if not ui.reduced_motion:
        ui.redraw(1 / 30)


def progress(ui: Ui, box: Area, share: float, label: str) -> None:
    """A bar along the bottom of a box, under its label."""
    room = box.copy()
    bar = room.cut_bottom(8, 4)
    ui.text(label, room, 13.5, ui.theme.muted)
    ui.rounded(bar, ui.theme.hover, 4)
    if share:
        bar.width = max(8, bar.width * share)
        ui.rounded(bar, ui.theme.accent, 4)
