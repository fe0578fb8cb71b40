"""The dialogs that several screens offer: settings and keys."""

from functools import partial

from boardgames.drawing.colorings import COLORINGS
from boardgames.window.screen import Host
from boardgames.window.ui import widgets
from boardgames.window.ui.layout import Area

BOARD_COLORS = "board colours"
TURN_THE_BOARD = "turn the board"
SETTINGS = {
    "light theme": "Light theme",
    "reduced motion": "Reduce motion",
    "muted": "Mute sounds",
    "show thinking": "Show what my opponent is thinking",
    TURN_THE_BOARD: "Turn the board between two people",
}
KEY_HEIGHT = 26
KEYS_EVERYWHERE = {
    "Tab, arrows": "Move between controls",
    "Enter, Space": "Press, or pick a place",
    "Esc": "Cancel, or go back",
    "PgUp, PgDn": "Scroll a list",
    "Ctrl+Q": "Quit",
    "F11": "Fill the screen",
    "F1": "Show these keys",
}


def open_settings(host: Host) -> None:
    def draw() -> None:
        room = host.dialogs.box("Settings", 400, 246 + 44 * len(SETTINGS))
        widgets.caption(host.ui, "Colours of a chequered board", room.cut_top(22, 4))
        _draw_colorings(host, room.cut_top(62, 8))
        for key, label in SETTINGS.items():
            on = host.settings.get(key, False)
            widgets.switch(host.ui, key, room.cut_top(44), label, on, partial(host.remember, key))
        host.dialogs.done(room.cut_bottom(42))

    host.dialogs.open(draw)


def _draw_colorings(host: Host, row: Area) -> None:
    ui, chosen = host.ui, host.settings.get(BOARD_COLORS, "")
    names = ["", *COLORINGS]
    for name, box in zip(names, row.columns(len(names), 6), strict=True):
        control_id = f"colours {name or 'own'}"
        widgets.button(ui, control_id, box, partial(host.remember, BOARD_COLORS, name))
        if name == (chosen if chosen in COLORINGS else ""):
            ui.outline(box, ui.theme.accent, 10, 2)
        room = box.inset(2, 5)
        ui.text(name.capitalize() or "Default", room.cut_bottom(18, 2), 12, align="center")
        if not name:
            ui.icon("boards", room.center, ui.theme.muted, 28)
            continue
        for row_number, strip in enumerate((-14, 0)):
            for column, left in enumerate((-14, 0)):
                square = Area(room.centerx + left, room.centery + strip, 14, 14)
                ui.fill(square, COLORINGS[name][(row_number + column) % 2])


def toggle_keys(host: Host) -> None:
    if not host.dialogs.current:
        host.dialogs.open(partial(_draw_keys, host))
    elif getattr(host.dialogs.current, "func", None) is _draw_keys:
        host.dialogs.close()


def _draw_keys(host: Host) -> None:
    """The screen's own keys, beside those that work everywhere."""
    ui = host.ui
    groups = {"Here": host.screen.keys(), "Everywhere": KEYS_EVERYWHERE}
    groups = {title: keys for title, keys in groups.items() if keys}
    height = 184 + KEY_HEIGHT * max(map(len, groups.values()))
    room = host.dialogs.box("Keys", 390 * len(groups), height)
    host.dialogs.done(room.cut_bottom(42).columns(len(groups), 20)[-1])
    for (title, keys), column in zip(groups.items(), room.columns(len(groups), 20), strict=True):
        widgets.caption(ui, title, column.cut_top(26, 4))
        for key, meaning in keys.items():
            row = column.cut_top(KEY_HEIGHT)
            cap = row.cut_left(104, 12).inset(0, 2.5)
            ui.rounded(cap, ui.theme.raised, 6)
            ui.text(key, cap, 12.5, bold=True, align="center")
            ui.text(meaning, row, 14)
