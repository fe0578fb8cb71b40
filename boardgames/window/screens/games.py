"""The library: every game, and each name's record against each opponent."""

from datetime import datetime
from functools import partial
from pathlib import Path

from pygame import FRect

from boardgames.core.text import plural, printable
from boardgames.records.library import Entry, Tally
from boardgames.thinking.transfer import Count, Transfer, export_games, import_file
from boardgames.window import lists, widgets
from boardgames.window.layout import centred, cut_left, cut_right, cut_top, inset
from boardgames.window.screen import Host, Screen
from boardgames.window.screens.files import FileScreen, choose_file, export_game
from boardgames.window.screens.replay import ReplayScreen
from boardgames.window.screens.transfer import TransferScreen
from boardgames.window.text_field import TextField

LIST = "list"
ROW_HEIGHT = 56
PAGE = 100


class GamesScreen(Screen):
    def __init__(self, host: Host, search: str = "") -> None:
        super().__init__(host)
        self._search = TextField(search, 300)
        self._tab = "Games"
        self._loaded: tuple[str, str] | None = None
        self._count = 0
        self._pages: dict[int, list[Entry]] = {}
        self._tallies: list[Tally] = []

    def appear(self) -> None:
        self._loaded = None

    def draw(self) -> None:
        ui, theme = self.ui, self.ui.theme
        self._load()
        room = centred(ui.area, min(ui.area.width - 72, 940), ui.area.height - 56)
        row = widgets.heading(ui, room, "Games", self.host.back)
        opening, exporting = cut_right(row, 130, 10), cut_right(row, 136)
        export = self._export_list if self._count and self._tab == "Games" else None
        widgets.button(ui, "export list", exporting, export, "Export all", "export")
        open_file = partial(choose_file, self.host)
        widgets.button(ui, "open file", opening, open_file, "Open file", "folder", keys=("ctrl+o",))
        row = cut_top(room, 42, 12)
        for tab in ("Games", "Records"):
            look: widgets.Look = "accent" if tab == self._tab else "plain"
            show = partial(setattr, self, "_tab", tab)
            widgets.button(ui, f"tab {tab}", cut_left(row, 110, 8), show, tab, look=look)
        if self._tab == "Games":
            count = plural(self._count, "game")
            ui.text(count, cut_right(row, 120, 8), 14, theme.muted, align="right")
        self._search.draw(ui, "search", row, "Search by name, game, result, event or date")

        ui.rounded(room, theme.panel, 16, theme.border)
        if not self._count:
            empty = "Nothing matches" if self._search.text else "The games you play are kept here"
            ui.text(empty, room, 15, theme.muted, align="center")
        window = inset(room, 0, 8)
        lanes = lists.rows(ui, LIST, window, self._count, ROW_HEIGHT)
        with ui.clipped(window):
            for index, lane in lanes:
                if self._tab == "Records":
                    self._draw_tally(self._tallies[index], inset(lane, 24, 0))
                elif entry := self._entry(index):
                    self._draw_entry(entry, inset(lane, 12, 1))

    def _load(self) -> None:
        wanted, library = (self._tab, self._search.text), self.host.library
        if wanted != self._loaded:
            if self._loaded:
                self.ui.scrolls.clear()
            self._loaded, self._pages, self._count = wanted, {}, 0
            if self._tab == "Records":
                self._tallies = library.tallies(self._search.text)
            self._count = len(self._tallies) if self._tab == "Records" else library.count(wanted[1])

    def _entry(self, index: int) -> Entry | None:
        page, place = divmod(index, PAGE)
        if page not in self._pages:
            self._pages[page] = self.host.library.entries(self._search.text, page * PAGE, PAGE)
        return self._pages[page][place] if place < len(self._pages[page]) else None

    def _draw_entry(self, entry: Entry, box: FRect) -> None:
        ui, theme, name = self.ui, self.ui.theme, f"game {entry.id}"
        row = lists.item(ui, name, box, partial(self._open, entry), LIST)
        delete, export = (centred(cut_right(row, 38), 36, 36) for _ in range(2))
        status = centred(cut_right(row, 108, 10), 100, 34)
        if entry.result == "*" and not entry.imported:
            widgets.button(
                ui, f"continue {name}", status, partial(self.host.resume, entry), "Continue"
            )
        else:
            result = entry.result.replace("1/2", "½").replace("-", " \N{EN DASH} ")
            ui.text(result.replace("*", "No result"), status, 15, bold=True, align="center")
        action = partial(self._export, entry)
        widgets.button(
            ui, f"export {name}", export, action, "", "export", "quiet", tooltip="Export"
        )
        action = partial(self._ask_to_delete, entry)
        widgets.button(ui, f"delete {name}", delete, action, "", "bin", "quiet", tooltip="Delete")
        kind, when = self.host.registry.games.get(entry.game), datetime.fromtimestamp(entry.changed)
        facts = (
            kind.title if kind else entry.game,
            plural((entry.plies + 1) // 2, "move"),
            "Imported " * entry.imported + f"{when.day} {when:%b %Y, %H:%M}",
        )
        row = inset(row, 0, 6)
        ui.text(entry.players, cut_top(row, 23), 15.5, bold=True)
        ui.text("  ·  ".join(facts), row, 12.5, theme.muted)

    def _draw_tally(self, tally: Tally, row: FRect) -> None:
        ui, theme = self.ui, self.ui.theme
        counts = (tally.wins, tally.draws, tally.losses)
        right = inset(cut_right(row, 280, 16), 0, 9)
        words = "{:,} won  ·  {:,} drawn  ·  {:,} lost".format(*counts)
        ui.text(words, cut_top(right, 24, 3), 13.5, align="center")
        bar = cut_top(right, 7)
        width = bar.width / sum(counts)
        for count, color in zip(counts, (theme.good, theme.faint, theme.bad), strict=True):
            if count:
                ui.rounded(inset(cut_left(bar, width * count), 1, 0), color, 3)
        row = inset(row, 0, 7)
        ui.text(tally.name or "?", cut_top(row, 23), 15.5, bold=True)
        ui.text(f"against {tally.opponent or '?'}", row, 13, theme.muted)

    def _open(self, entry: Entry) -> None:
        self.host.push(ReplayScreen(self.host, self.host.library.record(entry.id)))

    def _export(self, entry: Entry) -> None:
        export_game(self.host, self.host.library.record(entry.id))

    def _export_list(self) -> None:
        host = self.host

        def save(path: Path) -> None:
            ids = [entry.id for entry in reversed(host.library.entries(self._search.text))]
            transfer = Transfer(export_games, path, ids)
            host.push(
                TransferScreen(
                    host,
                    f"Saving {path.name}",
                    transfer,
                    lambda count: host.notify(f"Saved {plural(count.good, 'game')} as {path}"),
                )
            )

        host.push(FileScreen(host, list(host.registry.formats), save, "games"))

    def _ask_to_delete(self, entry: Entry) -> None:
        def delete() -> None:
            self._loaded = None
            self.host.library.delete(entry.key)

        self.host.ask("Delete this game?", f"{entry.players} is gone for good.", "Delete", delete)


def open_file(host: Host, path: Path) -> None:
    """Its games go into the library. One is shown at once, and several as a list."""

    def show(count: Count) -> None:
        if count.good == 1 and count.first:
            host.push(ReplayScreen(host, host.library.record(count.first)))
        else:
            host.push(GamesScreen(host, printable(path.name)))

    host.push(TransferScreen(host, f"Opening {path.name}", Transfer(import_file, path), show))
