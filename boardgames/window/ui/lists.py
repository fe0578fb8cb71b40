"""Things that scroll: lists, drop-downs and menus."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from types import MappingProxyType
from typing import NamedTuple

from boardgames.core.colors import fade, mix
from boardgames.core.phrase import tr
from boardgames.window.ui.canvas import Point
from boardgames.window.ui.controls import Callback, Control, Ui
from boardgames.window.ui.key_titles import key_titles
from boardgames.window.ui.layout import Area
from boardgames.window.ui.widgets import focus_ring, icon_button

WHEEL_STEP = 60
MENU_WIDTH, WIDEST_MENU = 230, 480
MORE = tr("More")


def scrolling(ui: Ui, control_id: str, box: Area, content_height: float) -> float:
    """Let the wheel or a drag on the bar scroll a box. Returns how far it is scrolled."""
    max_offset = max(0.0, content_height - box.height)
    offset = ui.scrolls[control_id] = min(max(ui.scrolls.get(control_id, 0.0), 0.0), max_offset)

    def scroll(notches: float) -> None:
        ui.scrolls[control_id] -= notches * WHEEL_STEP

    def drag(point: tuple[float, float]) -> None:
        ui.scrolls[control_id] = (point[1] - box.top) / box.height * content_height - box.height / 2

    ui.add(Control(control_id, box, focusable=False, on_scroll=scroll))
    if max_offset:
        height = max(24.0, box.height * box.height / content_height)
        top = box.top + (box.height - height) * offset / max_offset
        ui.rounded(Area(box.right - 6, top, 4, height), ui.theme.faint, 2)
        lane = Area(box.right - 10, box.top, 10, box.height)
        ui.add(Control(f"{control_id} bar", lane, focusable=False, on_press=drag, on_drag=drag))
    return offset


@contextmanager
def scrolled(ui: Ui, control_id: str, box: Area, height: float) -> Iterator[Area]:
    """A form that scrolls in `box` if it must, following the focus. Gives the room to draw in."""
    window = box.inset(-12, -4)
    room = box.move(0, -scrolling(ui, control_id, window, height))
    first = len(ui.controls)
    with ui.clipped(window):
        yield room
    for control in ui.controls[first:]:
        if ui.shows_focus(control.id):
            reveal(ui, control_id, window, control.whole.inset(-4))


def reveal(ui: Ui, control_id: str, box: Area, item: Area) -> None:
    """Scroll a box so that one of its items is in view."""
    shift = min(0.0, item.top - box.top) or max(0.0, item.bottom - box.bottom)
    if abs(shift) > 0.5:
        ui.scrolls[control_id] = ui.scrolls.get(control_id, 0.0) + shift
        ui.redraw()


@contextmanager
def rows(
    ui: Ui, control_id: str, box: Area, count: int, height: float, paged: bool = True
) -> Iterator[list[tuple[int, Area]]]:
    """A scrolling list. It clips drawing to `box`, and gives each visible row's index and area.

    One more row is included at each end, so that the arrow keys can move the focus to it.
    """
    offset = scrolling(ui, control_id, box, count * height)
    for key, way in (("page up", -1), ("page down", 1)) if paged else ():
        ui.shortcut(partial(ui.scrolls.update, {control_id: offset + way * box.height}), key)
    first, last = int(offset // height) - 1, int((offset + box.height) // height) + 2
    with ui.clipped(box):
        yield [
            (index, Area(box.left, box.top + (index * height - offset), box.width, height))
            for index in range(max(0, first), min(count, last))
        ]


def item(ui: Ui, control_id: str, box: Area, action: Callback, list_id: str) -> Area:
    """A row of a list that can be picked. Returns the room inside it."""
    if ui.shows_focus(control_id) and (owner := ui.find(list_id)):
        reveal(ui, list_id, owner.box, box)
        ui.outline(box, ui.theme.text, 10, 2)
    elif glow := ui.hover_fade(control_id):
        ui.rounded(box, fade(ui.theme.raised, glow))
    ui.add(Control(control_id, box, action))
    return box.inset(12, 0)


class MenuItem(NamedTuple):
    """A line of a menu. Its `key` also works while the menu is closed."""

    id: str
    title: str
    action: Callback
    key: str = ""
    note: str = ""


def menu_button(
    ui: Ui,
    control_id: str,
    box: Area,
    entries: list[MenuItem],
    icon: str = "more",
    tip: str = MORE,
) -> None:
    icon_button(ui, control_id, box, partial(open_list, ui, control_id, entries[0].id), icon, tip)
    for entry in entries:
        ui.shortcut(entry.action, *filter(None, [entry.key]))
    menu_at(ui, control_id, (box.right - MENU_WIDTH, box.bottom), entries)


def combo_button(
    ui: Ui, control_id: str, box: Area, entries: list[MenuItem], tip: str, key: str
) -> None:
    """The arrow that opens a text field's suggestions. Tab skips it, so give it a `key`."""
    open_it = partial(open_list, ui, control_id, entries[0].id)
    icon_button(ui, control_id, box, open_it, "down", tip, *filter(None, [key]))
    ui.controls[-1].focusable = False
    menu_at(ui, control_id, (box.right - MENU_WIDTH, box.bottom), entries)


def menu_at(ui: Ui, control_id: str, corner: Point, entries: Sequence[MenuItem]) -> None:
    """Draw a menu with its top left at `corner`, if it is open."""
    if ui.popup == control_id:
        ui.overlay(partial(_menu, ui, control_id, Area(corner, (MENU_WIDTH, 0)), entries))


def select(
    ui: Ui,
    control_id: str,
    box: Area,
    titles: Mapping[str, str],
    value: str,
    change: Callable[[str], object],
    notes: Mapping[str, str] = MappingProxyType({}),
    label: str = "",
) -> None:
    """A drop-down list of titles by value, with optional notes. It shows `label`, or the choice."""
    theme = ui.theme
    row = box.inset(12, 0)
    ui.rounded(box, mix(theme.raised, theme.hover, ui.hover_fade(control_id)))
    ui.icon("down", row.cut_right(18, 4).center, theme.muted)
    ui.text(label or titles.get(value, value), row, 14.5 if label else 15, bold=not label)
    focus_ring(ui, control_id, box)
    first = value if value in titles else next(iter(titles))
    ui.add(Control(control_id, box, partial(open_list, ui, control_id, first)))
    if ui.popup == control_id:
        entries = [
            MenuItem(k, titles[k], partial(change, k), note=notes.get(k, "")) for k in titles
        ]
        ui.overlay(partial(_menu, ui, control_id, box, entries, value))


def select_width(ui: Ui, title: str) -> float:
    """What a drop-down list needs to show this choice at its full size."""
    return ui.text_width(title, 15, True) + 47


def open_list(ui: Ui, owner: str, first: str) -> None:
    ui.popup, ui.focus = owner, f"{owner} {first}"


def _menu(
    ui: Ui, owner: str, anchor: Area, entries: Sequence[MenuItem], selected: str = ""
) -> None:
    def close(action: Callback | None = None) -> None:
        ui.popup, ui.focus = "", owner if ui.by_keyboard else ""
        ui.ignore_double_click()
        if action:
            action()

    theme = ui.theme
    noted = any(entry.note for entry in entries)
    row_height = 46 if noted else 36
    needed = max(_width_of(ui, entry, noted) for entry in entries) + 22 * bool(selected)
    width = max(anchor.width, 310 if noted else MENU_WIDTH, min(needed, WIDEST_MENU))
    height = min(len(entries) * row_height + 12, ui.area.height - 24)
    box = Area(anchor.left, anchor.bottom + 6, width, height).clamp(ui.area.inset(12))
    ui.make_modal(close)
    ui.shadow(box)
    ui.rounded(box, theme.raised, 12, theme.hover)
    inner = box.inset(0, 6)
    ids = [f"{owner} {entry.id}" for entry in entries]
    top = inner.top - scrolling(ui, f"{owner} list", inner, len(entries) * row_height)
    with ui.clipped(inner):
        for index, (item_id, entry) in enumerate(zip(ids, entries, strict=True)):
            place = Area(box.left + 6, top + index * row_height, width - 12, row_height)
            if ui.shows_focus(item_id):
                reveal(ui, f"{owner} list", inner, place)
            if ui.shows_focus(item_id) or (ui.hovered == item_id and not ui.by_keyboard):
                ui.rounded(place, theme.hover, 8)
            row = place.inset(10, 3)
            if entry.id == selected:
                ui.icon("check", row.cut_right(18, 4).center, theme.accent, 18)
            if entry.note:
                ui.text(entry.note, row.cut_bottom(19), 12.5, theme.muted)
            ui.text(key_titles(entry.key.title()), row, 12.5, theme.muted, align="right")
            ui.text(entry.title, row, 14.5, theme.accent if entry.id == selected else "", noted)
            step = partial(_step_list, ui, ids, index)
            ui.add(Control(item_id, place, partial(close, entry.action), on_key=step))


def _width_of(ui: Ui, entry: MenuItem, bold: bool) -> float:
    key = ui.text_width(key_titles(entry.key.title()), 12.5) + 16 if entry.key else 0
    return max(ui.text_width(entry.title, 14.5, bold) + key, ui.text_width(entry.note, 12.5)) + 36


def _step_list(ui: Ui, ids: Sequence[str], index: int, key: str) -> bool:
    target = {"up": index - 1, "down": index + 1, "home": 0, "end": -1}.get(key)
    if target is not None:
        ui.focus, ui.by_keyboard = ids[target % len(ids)], True
    return target is not None
