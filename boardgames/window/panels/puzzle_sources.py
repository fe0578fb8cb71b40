"""Choosing where the puzzles come from and, for a file, their rating and theme."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from boardgames.core.errors import InputError
from boardgames.practice.file_cache import BAND, PuzzleFileCache
from boardgames.practice.sources import FilePuzzles, OwnPuzzles, Practice
from boardgames.window.screen import Host
from boardgames.window.ui import lists, widgets
from boardgames.window.ui.controls import Callback
from boardgames.window.ui.layout import Area

SOURCE, RATING = "puzzles", "puzzle rating"
FILE, OPEN = "the file", "open a file"
"""The list's two entries that are not the id of a game."""


def last_practice(host: Host) -> Practice:
    """The source that was used last, or else the game that was played last."""
    wanted = host.settings.get(SOURCE, "")
    games = host.registry.games
    with suppress(InputError):
        if wanted == FILE and (from_file := FilePuzzles(host.library)).about:
            return from_file
    candidates = (wanted, *(entry.game for entry in host.library.entries(count=1)), *games)
    return OwnPuzzles(host.registry, host.library, next(g for g in candidates if g in games))


class PuzzleSources:
    """Calls `use` when the source, rating or theme changes."""

    def __init__(self, host: Host, use: Callable[[Practice], None], browse: Callback) -> None:
        self._host = host
        self._use = use
        self._browse = browse
        self._file = ""
        with suppress(InputError):
            self._file = about.name if (about := PuzzleFileCache().about()) else ""

    def draw(self, room: Area, practice: Practice) -> None:
        """Draw the controls at the top of `room`."""
        ui, registry = self._host.ui, self._host.registry
        about = practice.about if isinstance(practice, FilePuzzles) else None
        self._file = about.name if about else self._file
        titles = {game_id: kind.title for game_id, kind in registry.games.items()}
        chosen = practice.game_id if isinstance(practice, OwnPuzzles) else FILE
        titles |= {FILE: self._file or "A file"} if self._file or chosen == FILE else {}
        titles |= {OPEN: "Open a file of puzzles…"} if registry.puzzle_formats else {}
        lists.select(ui, "source", room.cut_top(42, 8), titles, chosen, self._pick)
        has_choices = about and (about.themes or about.low < about.high)
        if about and has_choices and isinstance(practice, FilePuzzles):
            row = room.cut_top(42, 8)
            rating, theme = practice.rating, practice.theme
            change = partial(self._change, practice)
            less = partial(change, rating - BAND, theme) if rating > about.low else None
            more = partial(change, rating + BAND, theme) if rating < about.high else None
            widgets.stepper(ui, "rating", row.cut_left(128, 8), str(rating), less, more)
            themes = {"": "Any theme"} | {each: in_words(each) for each in about.themes}
            lists.select(ui, "theme", row, themes, theme, partial(change, rating))

    def _pick(self, source: str) -> None:
        if source == OPEN:
            self._browse()
            return
        registry, library = self._host.registry, self._host.library
        self._use(FilePuzzles(library) if source == FILE else OwnPuzzles(registry, library, source))
        self._host.remember(SOURCE, source)

    def _change(self, practice: FilePuzzles, rating: int, theme: str) -> None:
        self._host.remember(RATING, rating)
        practice.rating, practice.theme = rating, theme
        self._use(practice)


def in_words(theme: str) -> str:
    """Turn a lichess theme such as "mateIn2" into "Mate in 2"."""
    return re.sub(r"(?<=[a-z])(?=[A-Z0-9])", " ", theme).capitalize()
