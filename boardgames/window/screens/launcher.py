"""The first screen: a card for each game."""

import math
from functools import partial

from pygame import FRect

from boardgames.core.colors import mix
from boardgames.core.errors import InputError, PluginError, blame
from boardgames.storage.library import Entry
from boardgames.window.board import art
from boardgames.window.board.preview import Preview
from boardgames.window.panels.settings import open_settings
from boardgames.window.screen import Host, Screen, mute_button
from boardgames.window.screens.file_chooser import choose_file
from boardgames.window.screens.setup import SetupScreen
from boardgames.window.ui import lists, widgets
from boardgames.window.ui.controls import Control
from boardgames.window.ui.layout import centred, cut_bottom, cut_left, cut_right, cut_top, inset

GAP = 20
WIDEST = 1100


class Launcher(Screen):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._previews: dict[str, Preview] = {}
        self._unfinished: Entry | None = None

    def appear(self) -> None:
        self._unfinished = self.host.library.unfinished(self.host.registry.games)

    def draw(self) -> None:
        ui, games = self.ui, list(self.host.registry.games)
        room = centred(ui.area, min(ui.area.width - 72, WIDEST), min(ui.area.height - 48, 760))
        header, footer = cut_top(room, 72, 12), cut_bottom(room, 24, 10)
        actions = cut_bottom(room, 44, 4)
        if not ui.find(ui.focus) and not ui.by_keyboard and games:
            last = self.host.settings.get("last game", "")
            ui.focus = f"game {last if last in games else games[0]}"
        self._draw_cards(room, games)
        self._draw_actions(actions)
        self._draw_header(header)
        self._draw_footer(footer)

    def _draw_header(self, row: FRect) -> None:
        ui = self.ui
        ui.picture(art.logo(ui.px(56)), cut_left(row, 56, 16).center)
        settings, mute = (centred(cut_right(row, 40), 40, 40) for _ in range(2))
        mute_button(self.host, mute)
        change = partial(open_settings, self.host)
        widgets.tool(ui, "settings", settings, change, "sliders", "Settings")
        ui.text("Boardgames", cut_top(inset(row, 0, 6), 36), 30, bold=True)
        ui.text(
            "Pick a game. Play a friend or the computer.", cut_bottom(row, 34), 15, ui.theme.muted
        )

    def _draw_actions(self, row: FRect) -> None:
        ui, host = self.ui, self.host
        train, games = cut_right(row, 176, 10), cut_right(row, 124, 10)
        if entry := self._unfinished:
            label = f"Continue {host.registry.games[entry.game].title}: {entry.players}"
            row.width = min(row.width, ui.text_width(label, 14.5, True) + 70)
            resume = partial(host.resume, entry)
            widgets.button(ui, "continue", row, resume, label, "play", "accent", ("c",))
        widgets.button(ui, "games", games, self._open_games, "Games", "list")
        widgets.button(ui, "train", train, self._open_training, "Train computer", "chart")
        ui.shortcut(partial(choose_file, host), "ctrl+o")

    def _open_games(self) -> None:
        from boardgames.window.screens.games import GamesScreen

        self.host.push(GamesScreen(self.host))

    def _open_training(self) -> None:
        from boardgames.window.screens.training import TrainingScreen

        self.host.push(TrainingScreen(self.host))

    def _draw_footer(self, row: FRect) -> None:
        ui, skipped = self.ui, self.host.registry.skipped
        if skipped:
            names = ", ".join(item.plugin for item in skipped)
            message = f"Skipped plugins: {names}. Run boardgames list, or check, to see why."
            ui.text(message, row, 13, ui.theme.warning, align="center")
        else:
            message = "Tab and the arrow keys move, Enter picks, and F1 lists all the keys"
            ui.text(message, row, 13, ui.theme.faint, align="center")

    def _draw_cards(self, room: FRect, games: list[str]) -> None:
        ui = self.ui
        across = 2 if len(games) == 4 else 3
        rows = math.ceil(len(games) / across)
        width = (room.width - (across - 1) * GAP) / across
        height = width + 122 if rows == 1 else (room.height - 16 - GAP) / min(rows, 2.25)
        total = rows * (height + GAP) - GAP + 16
        window = inset(room, -14, 0)
        top = room.top + 8 + max(0.0, room.height - total) / 2
        top -= lists.scrolling(ui, "cards", window, total)
        with ui.clipped(window):
            for index, game_id in enumerate(games):
                row, column = divmod(index, across)
                box = FRect(
                    room.left + column * (width + GAP), top + row * (height + GAP), width, height
                )
                if ui.shows_focus(f"game {game_id}"):
                    lists.reveal(ui, "cards", window, inset(box, -8))
                self._draw_card_or_skip(game_id, box, roomy=rows == 1)

    def _draw_card_or_skip(self, game_id: str, box: FRect, roomy: bool) -> None:
        registry = self.host.registry
        try:
            with blame(game_id):
                self._draw_card(game_id, box, roomy)
        except (InputError, PluginError) as error:
            registry.skip_game(game_id, str(error))
            self.appear()
            self.ui.redraw()

    def _draw_card(self, game_id: str, box: FRect, roomy: bool) -> None:
        ui, theme, name = self.ui, self.ui.theme, f"game {game_id}"
        if game_id not in self._previews:
            self._previews[game_id] = Preview(self.host.registry.game(game_id))
        preview = self._previews[game_id]
        watched = ui.hovered == name or ui.shows_focus(name)
        glow = ui.ease(name, float(watched))
        ui.add(Control(name, box, partial(self._pick, game_id)))
        box = box.move(0, -4 * glow)
        ui.rounded(
            box, mix(theme.panel, theme.raised, glow), 18, mix(theme.border, theme.accent, glow)
        )
        widgets.focus_ring(ui, name, box, 18)
        room = inset(box, 20 if roomy else 14)
        if roomy:
            preview.draw(ui, cut_top(room, room.width, 16), watched)
            ui.text(preview.game.title, cut_top(room, 30, 6), 21, bold=True)
            ui.paragraph(str(preview.game.rules or ""), room, 13.5)
        else:
            ui.text(preview.game.title, cut_bottom(room, 26, 10), 18, bold=True, align="center")
            preview.draw(ui, room, watched)

    def _pick(self, game_id: str) -> None:
        self.host.push(SetupScreen(self.host, game_id))
