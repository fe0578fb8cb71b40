"""Buttons, switches and the like. Each function draws one and makes it answer to input."""

import math
from collections.abc import Callable
from functools import partial
from typing import Literal

from pygame import FRect

from boardgames.core.colors import fade, mix
from boardgames.window.ui.controls import Callback, Control, Ui
from boardgames.window.ui.layout import (
    centred,
    columns,
    cut_bottom,
    cut_left,
    cut_right,
    cut_top,
    inset,
)

Look = Literal["plain", "accent", "quiet", "danger"]


def focus_ring(ui: Ui, control_id: str, box: FRect, radius: float = 10) -> None:
    if ui.shows_focus(control_id):
        ui.outline(inset(box, -3), ui.theme.text, radius + 3, 2)


def button(
    ui: Ui,
    control_id: str,
    box: FRect,
    action: Callback | None,
    label: str = "",
    icon: str = "",
    look: Look = "plain",
    keys: tuple[str, ...] = (),
    tooltip: str = "",
) -> None:
    """With no action it is greyed out. A quiet one has no fill until the mouse is over it."""
    theme = ui.theme
    rest, lit, ink = {
        "plain": (theme.raised, theme.hover, theme.text),
        "accent": (theme.accent, theme.accent_hover, theme.on_accent),
        "danger": (theme.bad, mix(theme.bad, theme.text, 0.25), theme.on_accent),
        "quiet": ("", theme.hover, theme.muted),
    }[look]
    glow = ui.glow(control_id) if action else 0.0
    if action is None:
        rest, ink = rest and mix(theme.background, theme.raised, 0.45), theme.faint
    if rest or glow:
        fill = mix(rest, lit, glow) if rest else fade(lit, glow)
        held = ui.pressed == control_id == ui.hovered
        ui.rounded(inset(box, 1) if held else box, fill)
    if look == "quiet" and glow > 0.5:
        ink = theme.text
    size = 17 if box.height >= 48 else 14.5
    width = min(ui.text_width(label, size, True) + 1, box.width - 14 - 26 * bool(icon))
    content = centred(box, (width + 26 * bool(icon)) if label else 20, box.height)
    if icon:
        ui.icon(icon, cut_left(content, 20, 6).center, ink)
    if label:
        ui.text(label, content, size, ink, bold=True)
    focus_ring(ui, control_id, box)
    if keys and (tooltip or label) and keys[0] not in ("enter", "escape"):
        tooltip = f"{tooltip or label}  ({keys[0].title()})"
    # One that is greyed out keeps the focus it has, so that Tab goes on from there.
    focusable = action is not None or ui.focus == control_id
    ui.add(Control(control_id, box, action, keys if action else (), tooltip, focusable))


def tool(
    ui: Ui, control_id: str, box: FRect, action: Callback | None, icon: str, tip: str, *keys: str
) -> None:
    """A quiet button that is an icon alone."""
    button(ui, control_id, box, action, "", icon, "quiet", keys, tip)


def switch(
    ui: Ui,
    control_id: str,
    box: FRect,
    label: str,
    on: bool,
    change: Callable[[bool], object],
    keys: tuple[str, ...] = (),
) -> None:
    theme, row = ui.theme, box.copy()
    track = centred(cut_right(row, 44, 8), 44, 24)
    ui.text(label, row, 14.5)
    place = ui.ease(control_id, float(on))
    off = mix(theme.hover, theme.faint, ui.glow(control_id))
    ui.rounded(
        track, mix(off, mix(theme.accent, theme.accent_hover, ui.glow(control_id)), place), 12
    )
    ui.dot((track.left + 12 + 20 * place, track.centery), 18, "#ffffff")
    focus_ring(ui, control_id, track, 12)
    ui.add(Control(control_id, box, partial(change, not on), keys))


def checkbox(ui: Ui, control_id: str, box: FRect, on: bool, toggle: Callback) -> None:
    theme, square = ui.theme, centred(box, 20, 20)
    if on:
        ui.rounded(square, theme.accent, 6)
        ui.icon("check", square.center, theme.on_accent, 16)
    else:
        ui.outline(square, mix(theme.faint, theme.text, ui.glow(control_id)), 6, 1.5)
    focus_ring(ui, control_id, square, 6)
    ui.add(Control(control_id, box, toggle))


def stepper(
    ui: Ui, control_id: str, box: FRect, text: str, less: Callback | None, more: Callback | None
) -> None:
    """A value between a minus and a plus. In focus, Left and Right change it."""

    def on_key(key: str) -> bool:
        action = {"left": less, "-": less, "right": more, "=": more, "+": more}.get(key)
        if action:
            action()
        return key in ("left", "right")

    theme, row = ui.theme, inset(box, 3)
    ui.rounded(box, theme.sunken, border=theme.border)
    focus_ring(ui, control_id, box)
    ui.add(Control(control_id, box, on_key=on_key))
    for name, action, cut in (("minus", less, cut_left), ("plus", more, cut_right)):
        button(ui, f"{control_id} {name}", cut(row, row.height), action, icon=name, look="quiet")
        ui.controls[-1].focusable = False
    ui.text(text, row, 16, bold=True, align="center")


def slider(
    ui: Ui, control_id: str, box: FRect, values: range, value: int, change: Callable[[int], object]
) -> None:
    """In focus, Left, Right, Home and End move it."""
    theme, track = ui.theme, centred(box, box.width - 22, 6)

    def move_to(index: int) -> None:
        change(values[min(max(index, 0), len(values) - 1)])

    def drag(point: tuple[float, float]) -> None:
        move_to(round((point[0] - track.left) / track.width * (len(values) - 1)))

    def on_key(key: str) -> bool:
        here = values.index(value)
        index = {"left": here - 1, "right": here + 1, "home": 0, "end": len(values)}.get(key)
        if index is not None:
            move_to(index)
        return index is not None

    reach = track.width * ui.ease(control_id, values.index(value) / (len(values) - 1))
    ui.rounded(track, theme.hover, 3)
    ui.rounded(FRect(track.topleft, (max(reach, 6), 6)), theme.accent, 3)
    knob = centred(FRect(track.left + reach, track.centery, 0, 0), 22, 22)
    ui.dot(knob.center, 22, mix(theme.accent, theme.accent_hover, ui.glow(control_id)))
    ui.dot(knob.center, 12, "#ffffff")
    focus_ring(ui, control_id, knob, 11)
    ui.add(Control(control_id, box, on_press=drag, on_drag=drag, on_key=on_key))


def heading(ui: Ui, room: FRect, title: str, back: Callback) -> FRect:
    """A title beside a way back, cut from the top of `room`. Returns the rest of that row."""
    row = cut_top(room, 44, 18)
    button(ui, "back", cut_left(row, 44, 14), back, icon="back", keys=("escape",), tooltip="Back")
    cut_left(row, ui.text(title, row, 26, bold=True), 20)
    return row


def caption(ui: Ui, text: str, box: FRect) -> None:
    ui.text(text, box, 13, ui.theme.muted)


def busy(ui: Ui, box: FRect) -> None:
    """Three dots that swell in turn."""
    for index, place in enumerate(columns(box, 3, 0)):
        swell = 1.0 if ui.reduced_motion else max(0.0, math.sin(ui.now * 6 - index * 0.9))
        ui.dot(place.center, 7, mix(ui.theme.faint, ui.theme.accent, round(swell * 8) / 8))
    if not ui.reduced_motion:
        ui.redraw(1 / 30)


def progress(ui: Ui, box: FRect, share: float, label: str) -> None:
    """A bar along the bottom of a box, under its label."""
    room = box.copy()
    bar = cut_bottom(room, 8, 4)
    ui.text(label, room, 13.5, ui.theme.muted)
    ui.rounded(bar, ui.theme.hover, 4)
    if share:
        bar.width = max(8, bar.width * share)
        ui.rounded(bar, ui.theme.accent, 4)
