"""The first screen, with a card for each built-in game, and More games, with the others."""

from functools import partial

from boardgames.core.phrase import tr, with_commas
from boardgames.plugins import DISTRIBUTION
from boardgames.storage.library import Entry
from boardgames.window.board import art
from boardgames.window.panels.common_dialogs import open_settings
from boardgames.window.screen import Host, Screen, mute_button
from boardgames.window.screens.file_chooser import choose_file
from boardgames.window.screens.game_cards import GameCards
from boardgames.window.ui import widgets
from boardgames.window.ui.controls import Ui
from boardgames.window.ui.layout import Area

WIDEST = 1300
ROOM_TO_NAME_A_GAME = 230
"""With less than this, the Continue button names its game only in the tooltip."""


class Launcher(Screen):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._cards = GameCards(host)
        self._unfinished: Entry | None = None

    def keys(self) -> dict[str, str]:
        keys = {"C": tr("Continue your last game")} if self._unfinished else {}
        return keys | {"P": tr("Practice"), "Ctrl+O": tr("Open a file"), "M": tr("Mute")}

    def appear(self) -> None:
        if not (registry := self.host.registry).waiting:
            self._unfinished = self.host.library.unfinished(registry.games)

    def draw(self) -> None:
        room = _room(self.ui)
        header, footer = room.cut_top(72, 12), room.cut_bottom(24, 10)
        actions = room.cut_bottom(44, 4)
        self._cards.draw(room, _games(self.host, first_screen=True), roomy=True)
        self._draw_actions(actions)
        self._draw_header(header)
        self._draw_footer(footer)

    def _draw_header(self, row: Area) -> None:
        ui = self.ui
        ui.picture(art.logo(ui.px(56)), row.cut_left(56, 16).center)
        settings, mute = (row.cut_right(40).centred(40, 40) for _ in range(2))
        mute_button(self.host, mute)
        change = partial(open_settings, self.host)
        widgets.icon_button(ui, "settings", settings, change, "sliders", tr("Settings"))
        ui.text("Boardgames", row.inset(0, 6).cut_top(36), 30, bold=True)
        tagline = tr("Pick a game. Play a friend or the computer.")
        ui.text(tagline, row.cut_bottom(34), 15, ui.theme.muted)

    def _draw_actions(self, row: Area) -> None:
        ui, host = self.ui, self.host
        train_label, games_label, practice_label = tr("Train AI"), tr("Saved games"), tr("Practice")
        train = row.cut_right(widgets.button_width(ui, train_label, "chart", 124), 10)
        games = row.cut_right(widgets.button_width(ui, games_label, "list", 156), 10)
        practice = row.cut_right(widgets.button_width(ui, practice_label, "puzzle", 126), 10)
        if host.registry.waiting or _games(host, first_screen=False):
            label = tr("More games")
            box = row.cut_left(widgets.button_width(ui, label, "boards", 156), 10)
            widgets.button(ui, "more games", box, self._open_more, label, "boards")
        if self._unfinished:
            self._draw_continue(row, self._unfinished)
        widgets.button(
            ui, "practice", practice, self._open_practice, practice_label, "puzzle", keys=("p",)
        )
        widgets.button(ui, "games", games, self._open_games, games_label, "list")
        tooltip = tr("Train a computer player")
        widgets.button(
            ui, "train", train, self._open_training, train_label, "chart", tooltip=tooltip
        )
        ui.shortcut(partial(choose_file, host), "ctrl+o")

    def _draw_continue(self, row: Area, entry: Entry) -> None:
        ui, title = self.ui, self.host.registry.games[entry.game].title
        tip = tr("Continue {game}: {players}", game=title, players=entry.players)
        is_roomy = row.width >= ROOM_TO_NAME_A_GAME and not ui.is_long(
            tip, row.width - 40, 14.5, True
        )
        label = tip if is_roomy else tr("Continue")
        row.width = min(row.width, ui.text_width(label, 14.5, True) + 70)
        resume = partial(self.host.resume, entry)
        widgets.button(ui, "continue", row, resume, label, "play", "accent", ("c",), tip)

    def _open_more(self) -> None:
        self.host.push(MoreGames(self.host))

    def _open_practice(self) -> None:
        from boardgames.window.screens.practice import PracticeScreen

        self.host.push(PracticeScreen(self.host))

    def _open_games(self) -> None:
        from boardgames.window.screens.games import GamesScreen

        self.host.push(GamesScreen(self.host))

    def _open_training(self) -> None:
        from boardgames.window.screens.training import TrainingScreen

        self.host.push(TrainingScreen(self.host))

    def _draw_footer(self, row: Area) -> None:
        ui, skipped = self.ui, self.host.registry.skipped
        if skipped:
            names = with_commas(item.plugin for item in skipped)
            message = tr(
                # Translators: "boardgames list" and "check" are commands, and stay in English.
                "Skipped plugins: {names}. Run boardgames list, or check, to see why.",
                names=names,
            )
            ui.text(message, row, 13, ui.theme.warning, align="center")
        else:
            message = tr("Tab and the arrow keys move, Enter picks, and F1 lists all the keys")
            ui.text(message, row, 13, ui.theme.faint, align="center")


class MoreGames(Screen):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._cards = GameCards(host)

    def draw(self) -> None:
        room = _room(self.ui)
        widgets.heading(self.ui, room, tr("More games"), self.host.back)
        games = _games(self.host, first_screen=False)
        self._cards.draw(room, games, roomy=len(games) <= 3)


def _room(ui: Ui) -> Area:
    return ui.area.centred(min(ui.area.width - 72, WIDEST), min(ui.area.height - 48, 760))


def _games(host: Host, first_screen: bool) -> list[str]:
    registry = host.registry

    def is_first(game_id: str) -> bool:
        is_built_in = registry.origin("games", game_id) == DISTRIBUTION
        return is_built_in and registry.games[game_id].is_on_first_screen

    return [game_id for game_id in registry.games if is_first(game_id) == first_screen]
