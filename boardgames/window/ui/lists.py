"""Things that scroll: lists, drop-downs and menus."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from pygame import FRect

from boardgames.window.ui.controls import Action, Control, Ui
from boardgames.window.ui.layout import (
    cut_bottom,
    cut_right,
    inset,
)
from boardgames.window.ui.theme import fade, mix
from boardgames.window.ui.widgets import button, focus_ring


def scrolling(
    ui: Ui, control_id: str, box: FRect, content_height: float, notch: float = 60
) -> float:
    """Lets the wheel or a drag on the bar scroll a box. Returns how far it is scrolled."""
    most = max(0.0, content_height - box.height)
    offset = ui.scrolls[control_id] = min(max(ui.scrolls.get(control_id, 0.0), 0.0), most)

    def scroll(notches: float) -> None:
        ui.scrolls[control_id] -= notches * notch

    def drag(point: tuple[float, float]) -> None:
        ui.scrolls[control_id] = (point[1] - box.top) / box.height * content_height - box.height / 2

    def draw_bar() -> None:
        height = max(24.0, box.height * box.height / content_height)
        top = box.top + (box.height - height) * offset / most
        ui.rounded(FRect(box.right - 6, top, 4, height), ui.theme.faint, 2)

    ui.add(Control(control_id, box, focusable=False, on_scroll=scroll))
    if most:
        draw_bar()
        lane = FRect(box.right - 10, box.top, 10, box.height)
        ui.add(Control(f"{control_id} bar", lane, focusable=False, on_press=drag, on_drag=drag))
    return offset


def reveal(ui: Ui, control_id: str, box: FRect, item: FRect) -> None:
    """Scroll a box so that one of its items is in view."""
    shift = min(0.0, item.top - box.top) or max(0.0, item.bottom - box.bottom)
    if abs(shift) > 0.5:
        ui.scrolls[control_id] = ui.scrolls.get(control_id, 0.0) + shift
        ui.redraw()


def rows(
    ui: Ui, control_id: str, box: FRect, count: int, height: float, paged: bool = True
) -> list[tuple[int, FRect]]:
    """A scrolling list. Returns the rows in view, and one more each way for the keys."""
    offset = scrolling(ui, control_id, box, count * height)
    for key, way in (("page up", -1), ("page down", 1)) if paged else ():
        ui.shortcut(partial(ui.scrolls.update, {control_id: offset + way * box.height}), key)
    first, last = int(offset // height) - 1, int((offset + box.height) // height) + 2
    return [
        (index, FRect(box.left, box.top + (index * height - offset), box.width, height))
        for index in range(max(0, first), min(count, last))
    ]


def item(ui: Ui, control_id: str, box: FRect, action: Action, list_id: str) -> FRect:
    """A row of a list that can be picked. Returns the room inside it."""
    if ui.shows_focus(control_id) and (owner := ui.find(list_id)):
        reveal(ui, list_id, owner.box, box)
        ui.outline(box, ui.theme.text, 10, 2)
    elif glow := ui.glow(control_id):
        ui.rounded(box, fade(ui.theme.raised, glow))
    ui.add(Control(control_id, box, action))
    return inset(box, 12, 0)


def menu_button(
    ui: Ui, control_id: str, box: FRect, items: Mapping[str, tuple[Action, str]]
) -> None:
    """`items` holds an action and its key by title. The keys work while the menu is shut."""

    def open_list() -> None:
        ui.popup, ui.focus = control_id, f"{control_id} {next(iter(items))}"

    button(ui, control_id, box, open_list, icon="more", look="quiet", tooltip="More")
    for action, key in items.values():
        ui.shortcut(action, *filter(None, [key]))
    if ui.popup == control_id:
        titles = {title: f"{title}\t{key.title()}" for title, (_, key) in items.items()}
        actions = {title: action for title, (action, _) in items.items()}
        anchor = FRect(box.right - 230, box.top, 230, box.height)
        ui.overlay(partial(menu, ui, control_id, anchor, titles, actions, {}))


def select(
    ui: Ui,
    control_id: str,
    box: FRect,
    titles: Mapping[str, str],
    value: str,
    change: Callable[[str], object],
    notes: Mapping[str, str] | None = None,
) -> None:
    """A drop-down list of titles by value, each with an optional note."""

    def open_list() -> None:
        ui.popup, ui.focus = control_id, f"{control_id} {value}"

    theme, row = ui.theme, inset(box, 12, 0)
    ui.rounded(box, mix(theme.raised, theme.hover, ui.glow(control_id)))
    ui.icon("down", cut_right(row, 18, 4).center, theme.muted)
    ui.text(titles.get(value, value), row, bold=True)
    focus_ring(ui, control_id, box)
    ui.add(Control(control_id, box, open_list))
    if ui.popup == control_id:
        actions = {key: partial(change, key) for key in titles}
        ui.overlay(partial(menu, ui, control_id, box, titles, actions, notes or {}, value))


def menu(
    ui: Ui,
    owner: str,
    anchor: FRect,
    titles: Mapping[str, str],
    actions: Mapping[str, Action],
    notes: Mapping[str, str],
    ticked: str = "",
) -> None:
    """The open list of the control `owner`. Draw it as an overlay while `ui.popup` names that."""

    def close(action: Action | None = None) -> None:
        ui.popup, ui.focus = "", owner if ui.by_keyboard else ""
        ui.spend_press()
        if action:
            action()

    theme, row_height = ui.theme, 46 if any(notes.values()) else 36
    width = max(anchor.width, 310 if any(notes.values()) else 230)
    height = min(len(titles) * row_height + 12, ui.area.height - 24)
    box = FRect(anchor.left, anchor.bottom + 6, width, height).clamp(inset(ui.area, 12))
    ui.block(close)
    ui.shadow(box)
    ui.rounded(box, theme.raised, 12, theme.hover)
    inner = inset(box, 0, 6)
    offset = scrolling(ui, f"{owner} list", inner, len(titles) * row_height)
    with ui.clipped(inner):
        for index, (key, title) in enumerate(titles.items()):
            item_id = f"{owner} {key}"
            place = FRect(
                box.left + 6, inner.top + index * row_height - offset, width - 12, row_height
            )
            if ui.shows_focus(item_id):
                reveal(ui, f"{owner} list", inner, place)
            if ui.shows_focus(item_id) or (ui.hovered == item_id and not ui.by_keyboard):
                ui.rounded(place, theme.hover, 8)
            row = inset(place, 10, 3)
            if key == ticked:
                ui.icon("check", cut_right(row, 18, 4).center, theme.accent, 18)
            if notes.get(key):
                ui.text(notes[key], cut_bottom(row, 19), 12.5, theme.muted)
            title, _, shortcut = title.partition("\t")
            ui.text(shortcut, row, 12.5, theme.muted, align="right")
            ui.text(title, row, 14.5, theme.accent if key == ticked else theme.text, bool(notes))
            ui.add(Control(item_id, place, partial(close, actions[key])))
            ui.controls[-1].on_key = partial(
                _step_list, ui, [f"{owner} {k}" for k in titles], index
            )


def _step_list(ui: Ui, ids: Sequence[str], index: int, key: str) -> bool:
    target = {"up": index - 1, "down": index + 1, "home": 0, "end": -1}.get(key)
    if target is not None:
        ui.focus, ui.by_keyboard = ids[target % len(ids)], True
    return target is not None
