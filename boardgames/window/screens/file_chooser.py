"""Choosing a file to open or to save. It cannot delete or rename anything."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from boardgames.core.errors import InputError
from boardgames.core.phrase import tr, translate, with_commas
from boardgames.core.record import Record
from boardgames.practice.files import puzzle_endings
from boardgames.storage.atomic import naming
from boardgames.storage.game_files import (
    check_destination,
    file_name_for,
    format_to_save,
    formats_for,
    save_games,
)
from boardgames.window.screen import Host, Screen
from boardgames.window.ui import lists, widgets
from boardgames.window.ui.layout import Area
from boardgames.window.ui.text_field import TextField

ROW_HEIGHT = 38
MAX_PATH_LENGTH = 4_000


class FileScreen(Screen):
    """Saves if given a `name` to suggest, else opens. `kinds` are extensions; none means any."""

    def __init__(
        self, host: Host, kinds: Sequence[str], chosen: Callable[[Path], object], name: str = ""
    ) -> None:
        super().__init__(host)
        self._suffixes = [f".{kind}" for kind in kinds]
        self._chosen = chosen
        self._saving = bool(name)
        suggestion = name and translate(name, self.ui.language) + self._suffixes[0]
        self._name = TextField(suggestion, MAX_PATH_LENGTH)
        self._folder = Path()
        self._entries: list[tuple[bool, str]] = []
        for folder in (host.settings.get("folder", ""), os.path.expanduser("~"), "."):  # noqa: PTH111
            if folder and os.path.isdir(folder) and os.access(folder, os.R_OK):  # noqa: PTH112
                self._enter(Path(folder))
                break

    def draw(self) -> None:
        ui, theme = self.ui, self.ui.theme
        room = widgets.page(ui, 780, 660)
        widgets.heading(
            ui, room, tr("Export") if self._saving else tr("Open a file"), self.host.back
        )
        hint, row = room.cut_bottom(20, 6), room.cut_bottom(46, 12)
        ui.focus = ui.focus or "file name"
        up = self._folder.parent
        top = room.cut_top(38, 10)
        go_up = None if up == self._folder else partial(self._enter, up)
        widgets.button(
            ui, "up", top.cut_left(38, 12), go_up, icon="up", tooltip=tr("Up one folder")
        )
        ui.text(str(self._folder), top, 14, theme.muted)
        self._draw_entries(room)
        label = tr("Save") if self._saving else tr.in_context("a verb", "Open")
        button = row.cut_right(widgets.button_width(ui, label, least=130), 10)
        self._name.draw(ui, "file name", row, tr("A file's name, or a path"))
        widgets.main_button(ui, "choose", button, self._choose, label)
        if self._suffixes:
            widgets.caption(ui, tr("File types: {types}", types=with_commas(self._suffixes)), hint)

    def _draw_entries(self, box: Area) -> None:
        ui, theme = self.ui, self.ui.theme
        ui.rounded(box, theme.panel, 14, theme.border)
        if not self._entries:
            ui.text(tr("No file of this kind in this folder"), box, 14, theme.faint, align="center")
        with lists.rows(ui, "entries", box.inset(0, 8), len(self._entries), ROW_HEIGHT) as rows:
            for index, place in rows:
                is_file, name = self._entries[index]
                enter = partial(self._enter, self._folder / name)
                action = partial(self._pick, name) if is_file else enter
                row = lists.item(ui, f"entry {name}", place.inset(10, 0), action, "entries")
                color = theme.accent if is_file else theme.muted
                ui.icon("file" if is_file else "folder", row.cut_left(22, 10).center, color)
                ui.text(name, row, 14.5)

    def _enter(self, folder: Path) -> None:
        with naming(folder), os.scandir(folder) as found:
            entries = [(not os.path.isdir(e.path), e.name) for e in found]  # noqa: PTH112
        wanted = tuple(self._suffixes) or ""
        self._entries = [
            (is_file, name)
            for is_file, name in sorted(entries, key=lambda entry: (entry[0], entry[1].casefold()))
            if not name.startswith(".") and (not is_file or name.lower().endswith(wanted))
        ]
        self._folder = folder.resolve()
        self.ui.scrolls.clear()
        self.ui.ignore_double_click()
        self.ui.focus = "up" if self.ui.by_keyboard else ""

    def _pick(self, name: str) -> None:
        if self._saving:
            self._name = TextField(name, self._name.limit)
        else:
            self._finish(self._folder / name)

    def _choose(self) -> None:
        text = self._name.text.strip().strip('"')
        if not text:
            raise InputError(tr("pick a file, or type its name"))
        path = self._folder / os.path.expanduser(text)  # noqa: PTH111
        with naming(path, "use"):
            is_folder = path.is_dir()
        if is_folder:
            self._enter(path)
            self._name = TextField("", self._name.limit)
        elif not self._saving:
            self._finish(path)
        else:
            if path.suffix.lower().removeprefix(".") not in self.host.registry.formats:
                path = path.with_name(path.name + self._suffixes[0])
            check_destination(path)
            finish = partial(self._finish, path)
            if path.exists():
                title = tr("Replace {name}?", name=path.name)
                self.host.dialogs.ask(title, tr("What it holds is lost."), tr("Replace"), finish)
            else:
                finish()

    def _finish(self, path: Path) -> None:
        self.host.remember("folder", str(path.parent))
        self.host.back()
        self._chosen(path)


def choose_file(host: Host) -> None:
    kinds = [*host.registry.formats, *puzzle_endings(host.registry)]
    host.push(FileScreen(host, kinds, host.open_file))


def export_game(host: Host, record: Record) -> None:
    def save(path: Path) -> None:
        save_games(path, [record], format_to_save(path, host.registry, record.game))
        host.dialogs.notify(tr("Saved as {path}", path=path))

    kinds = [kind.id for kind in formats_for(host.registry, record.game)]
    host.push(FileScreen(host, kinds, save, file_name_for(record)))
