"""Games to pick from, each on a card with a live picture of its board."""

import math
from functools import partial

from boardgames.core.colors import mix
from boardgames.core.errors import InputError, PluginError, blame
from boardgames.core.text import printable
from boardgames.window.board.preview import Preview
from boardgames.window.screen import Host
from boardgames.window.ui import lists, widgets
from boardgames.window.ui.controls import Control
from boardgames.window.ui.layout import Area

GAP = 20
FIVE_ACROSS_FROM = 1050
WORDS_HEIGHT = 122
"""Of a tall card, beneath its picture."""


class GameCards:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._previews: dict[str, Preview] = {}

    def draw(self, room: Area, games: list[str], roomy: bool) -> None:
        """Draw a grid of cards: three tall ones to a row if `roomy`, else four or five small."""
        ui = self._host.ui
        last = self._host.settings.get("last game", "")
        if not ui.find(ui.focus) and not ui.by_keyboard and games:
            ui.focus = f"game {last if last in games else games[0]}"
        across = 3 if roomy else 5 if room.width > FIVE_ACROSS_FROM else 4
        rows = math.ceil(len(games) / across)
        width = (room.width - (across - 1) * GAP) / across
        height = min(width + WORDS_HEIGHT, room.height - 16)
        if not roomy:
            height = (room.height - 16 - GAP) / min(max(rows, 2), 2.25)
        total = rows * (height + GAP) - GAP + 16
        window = room.inset(-14, 0)
        top = room.top + 8 + max(0.0, room.height - total) / 2
        top -= lists.scrolling(ui, "cards", window, total)
        with ui.clipped(window):
            for index, game_id in enumerate(games):
                row, column = divmod(index, across)
                left = room.left + column * (width + GAP)
                box = Area(left, top + row * (height + GAP), width, height)
                if ui.shows_focus(f"game {game_id}"):
                    lists.reveal(ui, "cards", window, box.inset(-8))
                self._draw_card_or_skip(game_id, box, roomy)

    def _draw_card_or_skip(self, game_id: str, box: Area, roomy: bool) -> None:
        registry = self._host.registry
        try:
            with blame(game_id):
                self._draw_card(game_id, box, roomy)
        except (InputError, PluginError) as error:
            registry.skip_game(game_id, str(error))
            self._host.screen.appear()
            self._host.ui.redraw()

    def _draw_card(self, game_id: str, box: Area, roomy: bool) -> None:
        ui, theme = self._host.ui, self._host.ui.theme
        name = f"game {game_id}"
        if game_id not in self._previews:
            self._previews[game_id] = Preview(self._host.registry.game(game_id))
        preview = self._previews[game_id]
        watched = ui.hovered == name or ui.shows_focus(name)
        glow = ui.ease(name, float(watched))
        ui.add(Control(name, box, partial(self._open_setup, game_id)))
        box = box.move(0, -4 * glow)
        border = mix(theme.border, theme.accent, glow)
        ui.rounded(box, mix(theme.panel, theme.raised, glow), 18, border)
        widgets.focus_ring(ui, name, box, 18)
        room, rules = box.inset(20 if roomy else 14), printable(preview.game.rules or "")
        if roomy:
            preview.draw(ui, room.cut_top(box.height - WORDS_HEIGHT - 40, 16), watched)
            size = 21 if ui.text_width(preview.game.title, 19, True) <= room.width else 19
            ui.text(preview.game.title, room.cut_top(30, 6), size, bold=True)
            ui.paragraph(rules, room, 13.5)
        else:
            height = 55 if room.width >= 200 else 73  # Three lines, or four on a narrow card.
            ui.paragraph(rules, room.cut_bottom(height, 2), 12.5)
            ui.text(preview.game.title, room.cut_bottom(26, 8), 17, bold=True)
            preview.draw(ui, room, watched)

    def _open_setup(self, game_id: str) -> None:
        from boardgames.window.screens.setup import SetupScreen

        self._host.push(SetupScreen(self._host, game_id))
