"""The Saved games screen: played and imported games, studies, and players' records."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from boardgames.analysis.faults import Fault
from boardgames.core.errors import InputError
from boardgames.core.phrase import tr, translate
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
from boardgames.wording import stored_name

LIST = "list"
ROW_HEIGHT = 56
PAGE = 100
TABS = {
    "played": (
        tr.in_context("a tab: games that were played", "Played"),
        tr("The games you play are kept here"),
    ),
    "imported": (
        tr.in_context("a tab: imported games", "Imported"),
        tr("Open a file, or drop it on the window, to keep its games here"),
    ),
    "studies": (
        tr.in_context("a tab: analysed games and positions", "Studies"),
        tr("What you enter on an analysis board is kept here"),
    ),
    "records": (tr.in_context("a tab: players' results", "Records"), ""),
}
"""Each tab's title, and its text while it is empty."""
KINDS = {"played": Kind.PLAYED, "imported": Kind.IMPORTED, "studies": Kind.STUDY}
LONGEST_TITLE = 80
RENAME, CONTINUE = tr("Rename"), tr("Continue")
DAMAGED, NO_RESULT = tr("Damaged"), tr("No result")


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
        self._draw_actions(widgets.heading(ui, room, tr("Saved games"), self.host.back))
        row = room.cut_top(42, 12)
        self._draw_tabs(row)
        if self.records:
            self.records.draw_choices(row)
            self.records.draw(room)
            return
        self._draw_search(row)
        ui.rounded(room, theme.panel, 16, theme.border)
        if not self._count:
            empty = tr("Nothing matches") if self._search.text else TABS[self._tab][1]
            ui.text(empty, room, 15, theme.muted, align="center")
        with lists.rows(ui, LIST, room.inset(0, 8), self._count, ROW_HEIGHT) as rows:
            for index, box in rows:
                if entry := self._entry(index):
                    self._draw_entry(entry, box.inset(12, 1))

    def _draw_tabs(self, row: Area) -> None:
        titles = {tab: title for tab, (title, _) in TABS.items()}
        needed = sum(self.ui.text_width(title, 14.5, True) + 26 for title in titles.values())
        box = row.cut_left(max(394, needed), 6)
        widgets.radio_buttons(self.ui, "tab", box, titles, self._tab, self._show, gap=6)

    @property
    def _query(self) -> str:
        """What was typed, or else the English in which a name such as Easy is stored."""
        return f"{self._search.text}\n{stored_name(self._search.text, self.host.ui.language)}"

    def _draw_search(self, row: Area) -> None:
        """With Select all and the count, which gives up its spare room if the row is crowded."""
        ui, hint = self.ui, tr("Name, opening or event")
        everything = self._select_all if self._count else None
        all_selected = 0 < self._count == len(self._selected)
        label = tr("Select none") if all_selected else tr("Select all")
        if self._tab == "studies":
            total = tr.plural("{count:,} study", "{count:,} studies", self._count)
        else:
            total = tr.plural("{count:,} game", "{count:,} games", self._count)
        width = max(108, ui.text_width(label, 14.5, True) + 16)
        spare = row.width - width - ui.text_width(hint) - 32
        count = row.cut_right(max(ui.text_width(total, 14), min(spare, 104)), 4)
        ui.text(total, count, 14, ui.theme.muted, align="right")
        widgets.button(ui, "select all", row.cut_right(width, 4), everything, label, style="quiet")
        self._search.draw(ui, "search", row, hint)

    def _draw_actions(self, row: Area) -> None:
        ui, selected = self.ui, list(self._selected.values())

        def place(label: str, icon: str, least: float) -> Area:
            return row.cut_right(widgets.button_width(ui, label, icon, least), 10)

        # Translators: the count is of the games that are selected.
        export_label = tr("Export {count:,}", count=len(selected)) if selected else tr("Export all")
        opening, exporting = (
            place(tr("Open file"), "folder", 130),
            place(export_label, "export", 146),
        )
        if selected:
            delete = partial(self._ask_to_delete, *selected)
            label = tr("Delete {count:,}", count=len(selected))
            box = place(label, "bin", 130)
            widgets.button(ui, "delete list", box, delete, label, "bin", keys=("delete",))
        else:
            label, tip = (
                tr("Back up"),
                tr("Save everything in one file. Open that file to restore it"),
            )
            box, save = place(label, "file", 130), partial(back_up, self.host)
            widgets.button(ui, "back up", box, save, label, "file", tooltip=tip)
        export = self._export_list if self._count else None
        widgets.button(ui, "export list", exporting, export, export_label, "export")
        open_file = partial(choose_file, self.host)
        widgets.button(
            ui, "open file", opening, open_file, tr("Open file"), "folder", keys=("ctrl+o",)
        )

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
                self._count = library.count(self._query, KINDS[self._tab])

    def _practise(self, record: PersonalRecord, fault: Fault) -> None:
        host = self.host
        host.push(PuzzleScreen(host, PuzzlesOfAKind(host.registry, host.library, record, fault)))

    def _entries(self, start: int = 0, count: int = -1) -> list[Entry]:
        return self.host.library.entries(self._query, start, count, KINDS[self._tab])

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
        labels = RENAME, CONTINUE, DAMAGED, NO_RESULT
        width = max(widgets.button_width(ui, label, least=100) for label in labels)
        status = row.cut_right(width + 8, 10).centred(width, 34)
        if entry.damaged:
            ui.text(DAMAGED, status, 15, theme.bad, bold=True, align="center")
        elif entry.kind is Kind.STUDY:
            widgets.button(ui, f"rename {name}", status, partial(self._rename, entry), RENAME)
        elif entry.result == "*" and entry.kind is Kind.PLAYED:
            resume = partial(self.host.resume, entry)
            widgets.button(ui, f"continue {name}", status, resume, CONTINUE)
        else:
            result = entry.result.replace("1/2", "½").replace("-", " \N{EN DASH} ")
            ui.text(NO_RESULT if result == "*" else result, status, 15, bold=True, align="center")
        action = partial(self._export, entry)
        widgets.icon_button(ui, f"export {name}", export, action, "export", tr("Export"))
        action = partial(self._ask_to_delete, entry)
        widgets.icon_button(ui, f"delete {name}", delete, action, "bin", tr("Delete"))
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

        field = TextField(translate(self._captions_of(entry)[0], self.ui.language), LONGEST_TITLE)
        self.host.dialogs.ask_for_text(tr("Rename this study"), field, rename)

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
                return tr.plural(
                    "Saved {count:,} game as {path}",
                    "Saved {count:,} games as {path}",
                    count.good,
                    path=path,
                )

            ids = selected or [e.id for e in reversed(host.library.entries(self._query))]
            task = Worker(once=True).start(export_games, path, ids)
            host.push(TransferScreen(host, tr("Saving {file}", file=path.name), task, summary))

        name = tr.in_context("a file's name", "games")
        host.push(FileScreen(host, list(host.registry.formats), save, name))

    def _ask_to_delete(self, *entries: Entry) -> None:
        def delete() -> None:
            self._loaded = None
            self.host.library.delete(*(entry.key for entry in entries))

        if len(entries) == 1:
            is_study = entries[0].kind is Kind.STUDY
            title = tr("Delete this study?") if is_study else tr("Delete this game?")
            detail = tr("{title}. You cannot get it back.", title=self._captions_of(entries[0])[0])
        else:
            title = tr.plural("Delete {count:,} game?", "Delete {count:,} games?", len(entries))
            detail = tr("You cannot get them back.")
        self.host.dialogs.ask(title, detail, tr("Delete"), delete)
