"""The settings dialog."""

from functools import partial

from boardgames.window.screen import Host
from boardgames.window.ui import widgets
from boardgames.window.ui.layout import cut_bottom, cut_top

TURN_THE_BOARD = "turn the board"
SWITCHES = {
    "light theme": "Light theme",
    "reduced motion": "Reduce motion",
    "muted": "Mute sounds",
    "show thinking": "Show what my opponent is thinking",
    TURN_THE_BOARD: "Turn the board between two people",
}


def open_settings(host: Host) -> None:
    def draw() -> None:
        room = host.dialogs.box("Settings", 380, 150 + 44 * len(SWITCHES))
        for key, label in SWITCHES.items():
            on, change = host.settings.get(key, False), partial(host.remember, key)
            widgets.switch(host.ui, key, cut_top(room, 44), label, on, change)
        host.dialogs.done(cut_bottom(room, 42))

    host.dialogs.open(draw)
