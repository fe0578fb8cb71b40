"""The Saved games screen: played and imported games, studies, and players' records."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from boardgames.analysis.faults import Fault
from boardgames.core.errors import InputError
from boardgames.core.text import plural
from boardgames.jobs.transfer import Count, export_games
from boardgames.jobs.worker import Worker
from boardgames.practice.progress import PersonalRecord
from boardgames.practice.sources import PuzzlesOfAKind
from boardgames.storage.library import Entry
from boardgames.storage.schema import Kind
from boardgames.storage.studies import Notebook, rename_study
from boardgames.window.panels.library_rows import captions
from boardgames.window.panels.records import RecordsPage
from boardgames.window.screen import Host, Screen
from boardgames.window.screens.analysis import open_game
from boardgames.window.screens.backups import back_up
from boardgames.window.screens.file_chooser import FileScreen, choose_file, export_game
from boardgames.window.screens.puzzles import PuzzleScreen
from boardgames.window.screens.transfer import TransferScreen
from boardgames.window.ui import lists, widgets
from boardgames.window.ui.layout import Area
from boardgames.window.ui.text_field import TextField

LIST = "list"
ROW_HEIGHT = 56
PAGE = 100
TABS = {
    "played": ("Played", "The games you play are kept here"),
    "imported": ("Imported", "Open a file, or drop it on the window, to keep its games here"),
    "studies": ("Studies", "What you enter on an analysis board is kept here"),
    "records": ("Records", ""),
}
"""Each tab's title, and its text while it is empty."""
KINDS = {"played": Kind.PLAYED, "imported": Kind.IMPORTED, "studies": Kind.STUDY}
LONGEST_TITLE = 80


class GamesScreen(Screen):
    def __init__(
        self, host: Host, search: str = "", tab: str = "played", game_id: str = ""
    ) -> None:
        """If `tab` has no games, it opens on the first that has some. Records shows `game_id`."""
        super().__init__(host)
        self._search = TextField(search, 300)
        self._given_search = search
        self._is_indexing = self._index()
        filled = (each for each in (tab, *KINDS) if host.library.count(search, KINDS.get(each)))
        self._tab = tab if tab == "records" else next(filled, tab)
        self._game_id = game_id
        self._loaded: tuple[str, str] | None = None
        self._count = 0
        self._pages: dict[int, list[Entry]] = {}
        self._captions: dict[Entry, tuple[str, str]] = {}
        self.records: RecordsPage | None = None
        self._selected: dict[int, Entry] = {}

    def appear(self) -> None:
        self._loaded = None

    def update(self) -> None:
        if self.records and self.host.screen is self:
            self.records.update()
        if self._is_indexing:
            self._is_indexing = self._index()
            if not self._is_indexing:
                self._loaded = None
            self.ui.redraw()

    def _index(self) -> bool:
        with suppress(InputError):  # A read-only library is searched with its old index.
            return self.host.library.index_some()
        return False

    def draw(self) -> None:
        ui, theme = self.ui, self.ui.theme
        self._load()
        room = widgets.page(ui, 940)
        self._draw_actions(widgets.heading(ui, room, "Saved games", self.host.back))
        row = room.cut_top(42, 12)
        titles = {tab: title for tab, (title, _) in TABS.items()}
        widgets.radio_buttons(ui, "tab", row.cut_left(394, 6), titles, self._tab, self._show, gap=6)
        if self.records:
            self.records.draw_choices(row)
            self.records.draw(room)
            return
        everything = self._select_all if self._count else None
        all_selected = 0 < self._count == len(self._selected)
        label = "Select none" if all_selected else "Select all"
        count, choose = row.cut_right(104, 4), row.cut_right(108, 4)
        studies = f"{self._count:,} {'study' if self._count == 1 else 'studies'}"
        total = studies if self._tab == "studies" else plural(self._count, "game")
        ui.text(total, count, 14, theme.muted, align="right")
        widgets.button(ui, "select all", choose, everything, label, style="quiet")
        self._search.draw(ui, "search", row, "Name, opening or event")

        ui.rounded(room, theme.panel, 16, theme.border)
        if not self._count:
            empty = "Nothing matches" if self._search.text else TABS[self._tab][1]
            ui.text(empty, room, 15, theme.muted, align="center")
        with lists.rows(ui, LIST, room.inset(0, 8), self._count, ROW_HEIGHT) as rows:
            for index, box in rows:
                if entry := self._entry(index):
                    self._draw_entry(entry, box.inset(12, 1))

    def _draw_actions(self, row: Area) -> None:
        ui = self.ui
        selected = list(self._selected.values())
        opening, exporting = row.cut_right(130, 10), row.cut_right(146, 10)
        third = row.cut_right(130)
        if selected:
            delete = partial(self._ask_to_delete, *selected)
            label = f"Delete {len(selected):,}"
            widgets.button(ui, "delete list", third, delete, label, "bin", keys=("delete",))
        else:
            tip = "Save everything in one file. Open that file to restore it"
            widgets.button(
                ui, "back up", third, partial(back_up, self.host), "Back up", "file", tooltip=tip
            )
        export = self._export_list if self._count else None
        label = f"Export {len(selected):,}" if selected else "Export all"
        widgets.button(ui, "export list", exporting, export, label, "export")
        open_file = partial(choose_file, self.host)
        widgets.button(ui, "open file", opening, open_file, "Open file", "folder", keys=("ctrl+o",))

    def _show(self, tab: str) -> None:
        if (
            tab != self._tab and self._search.text == self._given_search
        ):  # The user did not type it.
            self._search = TextField("", self._search.limit)
        self._tab = tab

    def _load(self) -> None:
        wanted = (self._tab, self._search.text)
        library = self.host.library
        if wanted != self._loaded:
            if self._loaded:
                self.ui.scrolls.clear()
            self._loaded = wanted
            self._pages = {}
            self._selected = {}
            self._count = 0
            last, self.records = self.records and self.records.record, None
            if self._tab == "records":
                name, game_id = (last.name, last.game.id) if last else ("", self._game_id)
                self.records = RecordsPage(self.host, name, game_id, self._practise)
            else:
                self._count = library.count(self._search.text, KINDS[self._tab])

    def _practise(self, record: PersonalRecord, fault: Fault) -> None:
        host = self.host
        host.push(PuzzleScreen(host, PuzzlesOfAKind(host.registry, host.library, record, fault)))

    def _entries(self, start: int = 0, count: int = -1) -> list[Entry]:
        return self.host.library.entries(self._search.text, start, count, KINDS[self._tab])

    def _entry(self, index: int) -> Entry | None:
        page, place = divmod(index, PAGE)
        if page not in self._pages:
            self._pages[page] = self._entries(page * PAGE, PAGE)
        return self._pages[page][place] if place < len(self._pages[page]) else None

    def _draw_entry(self, entry: Entry, box: Area) -> None:
        ui, theme = self.ui, self.ui.theme
        name = f"game {entry.id}"
        row = lists.item(ui, name, box, partial(open_game, self.host, entry.id), LIST)
        tick = row.cut_left(28, 8).centred(36, 36)
        toggle = partial(self._toggle, entry)
        widgets.checkbox(ui, f"tick {name}", tick, entry.id in self._selected, toggle)
        delete, export = (row.cut_right(38).centred(36, 36) for _ in range(2))
        status = row.cut_right(108, 10).centred(100, 34)
        if entry.damaged:
            ui.text("Damaged", status, 15, theme.bad, bold=True, align="center")
        elif entry.kind is Kind.STUDY:
            widgets.button(ui, f"rename {name}", status, partial(self._rename, entry), "Rename")
        elif entry.result == "*" and entry.kind is Kind.PLAYED:
            resume = partial(self.host.resume, entry)
            widgets.button(ui, f"continue {name}", status, resume, "Continue")
        else:
            result = entry.result.replace("1/2", "½").replace("-", " \N{EN DASH} ")
            ui.text(result.replace("*", "No result"), status, 15, bold=True, align="center")
        action = partial(self._export, entry)
        widgets.icon_button(ui, f"export {name}", export, action, "export", "Export")
        action = partial(self._ask_to_delete, entry)
        widgets.icon_button(ui, f"delete {name}", delete, action, "bin", "Delete")
        title, facts = self._captions_of(entry)
        row = row.inset(0, 6)
        ui.text(title, row.cut_top(23), 15.5, bold=True)
        ui.text(facts, row, 12.5, theme.muted)

    def _captions_of(self, entry: Entry) -> tuple[str, str]:
        if entry not in self._captions:
            self._captions[entry] = captions(self.host, entry)
        return self._captions[entry]

    def _rename(self, entry: Entry) -> None:
        def rename(title: str) -> None:
            self._loaded = None
            rename_study(self.host.library, entry.id, title)

        field = TextField(self._captions_of(entry)[0], LONGEST_TITLE)
        self.host.dialogs.ask_for_text("Rename this study", field, rename)

    def _toggle(self, entry: Entry) -> None:
        if not self._selected.pop(entry.id, None):
            self._selected[entry.id] = entry

    def _select_all(self) -> None:
        all_selected = len(self._selected) == self._count
        self._selected = {} if all_selected else {entry.id: entry for entry in self._entries()}

    def _export(self, entry: Entry) -> None:
        export_game(self.host, Notebook(self.host.library, entry.id).exported())

    def _export_list(self) -> None:
        """Export the selected games or, if there are none, all that match the search."""
        host = self.host
        selected = sorted(self._selected)

        def save(path: Path) -> None:
            def summary(count: Count) -> str:
                return f"Saved {plural(count.good, 'game')} as {path}"

            ids = selected or [e.id for e in reversed(host.library.entries(self._search.text))]
            task = Worker(once=True).start(export_games, path, ids)
            host.push(TransferScreen(host, f"Saving {path.name}", task, summary))

        host.push(FileScreen(host, list(host.registry.formats), save, "games"))

    def _ask_to_delete(self, *entries: Entry) -> None:
        def delete() -> None:
            self._loaded = None
            self.host.library.delete(*(entry.key for entry in entries))

        if len(entries) == 1:
            title = f"Delete this {'study' if entries[0].kind is Kind.STUDY else 'game'}?"
            detail = f"{self._captions_of(entries[0])[0]}. You cannot get it back."
        else:
            title = f"Delete {len(entries):,} games?"
            detail = "You cannot get them back."
        self.host.dialogs.ask(title, detail, "Delete", delete)
