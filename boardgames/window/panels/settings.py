"""The settings dialog."""

from boardgames.window.screen import Host
from boardgames.window.ui import widgets
from boardgames.window.ui.controls import Callback
from boardgames.window.ui.layout import cut_bottom, cut_top

SWITCHES = {
    "light theme": "Light theme",
    "reduced motion": "Reduce motion",
    "muted": "Mute sounds",
    "show thinking": "Show what my opponent is thinking",
}


def draw_settings(host: Host, dismiss: Callback) -> None:
    ui = host.ui
    room = widgets.dialog(ui, 380, 156 + 44 * len(SWITCHES), dismiss)
    ui.text("Settings", cut_top(room, 30, 14), 20, bold=True)
    for key, label in SWITCHES.items():

        def change(on: bool, key: str = key) -> None:
            host.remember(key, on)

        widgets.switch(ui, key, cut_top(room, 44), label, host.settings.get(key, False), change)
    widgets.button(ui, "done", cut_bottom(room, 42), dismiss, "Done", look="accent")
