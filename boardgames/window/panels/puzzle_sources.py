"""Choosing where the puzzles come from and, for a file, their rating and theme."""

import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from string import digits

from boardgames.core.errors import InputError
from boardgames.core.phrase import tr
from boardgames.practice.file_cache import BAND, PuzzleFileCache
from boardgames.practice.sources import FilePuzzles, OwnPuzzles, Practice
from boardgames.session.setup import USUAL_PLAYERS, usual_name
from boardgames.window.screen import Host
from boardgames.window.ui import lists, widgets
from boardgames.window.ui.controls import Callback
from boardgames.window.ui.layout import Area
from boardgames.wording import shown_name

SOURCE, RATING, SOLVER = "puzzles", "puzzle rating", "puzzle solver"
USUAL_NAME = usual_name(USUAL_PLAYERS, 0)
FILE, OPEN = "the file", "open a file"
"""The list's two entries that are not the id of a game."""
THEMES = {
    "advantage": tr.in_context("a puzzle's theme", "Advantage"),
    "bestMove": tr.in_context("a puzzle's theme", "Best move"),
    "forcedWin": tr.in_context("a puzzle's theme", "Forced win"),
    "mate": tr.in_context("a puzzle's theme", "Mate"),
}
COUNTED_THEMES = {
    "winIn": tr.in_context("a puzzle's theme", "Win in {moves}"),
    "mateIn": tr.in_context("a puzzle's theme", "Mate in {moves}"),
}


def puzzles_of(host: Host, game_id: str) -> OwnPuzzles:
    return OwnPuzzles(host.registry, host.library, game_id, solver_name(host))


def solver_name(host: Host) -> str:
    """The person who was last chosen, or else who last played here."""
    with suppress(InputError):
        return host.settings.get(SOLVER, "") or next(iter(host.library.names()), USUAL_NAME)
    return USUAL_NAME


def last_game(host: Host) -> str:
    """The id of the game that was practised last, or else played last."""
    games = host.registry.games
    played = (entry.game for entry in host.library.entries(count=1))
    return next(each for each in (host.settings.get(SOURCE, ""), *played, *games) if each in games)


def last_practice(host: Host) -> Practice:
    with suppress(InputError):
        if host.settings.get(SOURCE, "") == FILE and (from_file := FilePuzzles(host.library)).about:
            return from_file
    return puzzles_of(host, last_game(host))


class PuzzleSources:
    """Calls `use` when the source, rating or theme changes."""

    def __init__(self, host: Host, use: Callable[[Practice], None], browse: Callback) -> None:
        self._host = host
        self._use = use
        self._browse = browse
        self._file = ""
        self._names: list[str] = []
        with suppress(InputError):
            self._names = host.library.names()
        with suppress(InputError):
            self._file = about.name if (about := PuzzleFileCache().about()) else ""

    def draw(self, room: Area, practice: Practice) -> None:
        """Draw the controls at the top of `room`."""
        ui, registry = self._host.ui, self._host.registry
        about = practice.about if isinstance(practice, FilePuzzles) else None
        self._file = about.name if about else self._file
        titles = {game_id: kind.title for game_id, kind in registry.games.items()}
        chosen = practice.game_id if isinstance(practice, OwnPuzzles) else FILE
        titles |= {FILE: self._file or tr("A file")} if self._file or chosen == FILE else {}
        titles |= {OPEN: tr("Open a file of puzzles…")} if registry.puzzle_formats else {}
        lists.select(ui, "source", room.cut_top(42, 8), titles, chosen, self._pick)
        if isinstance(practice, OwnPuzzles) and practice.is_rated:
            self._draw_rating(room.cut_top(46, 8), practice)
        has_choices = about and (about.themes or about.low < about.high)
        if about and has_choices and isinstance(practice, FilePuzzles):
            row = room.cut_top(42, 8)
            rating, theme = practice.rating, practice.theme
            change = partial(self._change, practice)
            less = partial(change, rating - BAND, theme) if rating > about.low else None
            more = partial(change, rating + BAND, theme) if rating < about.high else None
            widgets.stepper(ui, "rating", row.cut_left(128, 8), str(rating), less, more)
            themes = {"": tr("Any theme")} | {each: in_words(each) for each in about.themes}
            lists.select(ui, "theme", row, themes, theme, partial(change, rating))

    def _draw_rating(self, box: Area, practice: OwnPuzzles) -> None:
        """Each name has its own rating, so a list of the others is beside it."""
        ui, change = self._host.ui, practice.rating_change
        ui.rounded(box, ui.theme.panel, 12)
        row = box.inset(14, 0)
        row.cut_right(
            ui.text(f"{practice.rating.now.value:.0f}", row, 20, bold=True, align="right"), 8
        )
        if change is not None:
            words, color = f"{change:+}", ui.theme.good if change >= 0 else ui.theme.muted
            row.cut_right(ui.text(words, row, 14.5, color, True, "right"), 8)
        others = [name for name in self._names if name != practice.name]
        picker = row.cut_right(32, 4).centred(32, 32) if others else None
        label = tr("Puzzle rating of {name}") if others else tr("Your puzzle rating")
        ui.text_with_name(label, shown_name(practice.name), row, 14, ui.theme.muted)
        if picker:
            switch = partial(self._switch_solver, practice.game_id)
            items = [
                lists.MenuItem(name, shown_name(name), partial(switch, name)) for name in others
            ]
            lists.menu_button(ui, "solver", picker, items, "down", tr("Someone else"))

    def _switch_solver(self, game_id: str, name: str) -> None:
        self._host.remember(SOLVER, name)
        self._use(puzzles_of(self._host, game_id))

    def _pick(self, source: str) -> None:
        if source == OPEN:
            self._browse()
            return
        host = self._host
        self._use(FilePuzzles(host.library) if source == FILE else puzzles_of(host, source))
        self._host.remember(SOURCE, source)

    def _change(self, practice: FilePuzzles, rating: int, theme: str) -> None:
        self._host.remember(RATING, rating)
        practice.rating, practice.theme = rating, theme
        self._use(practice)


def in_words(theme: str) -> str:
    """Turn a lichess theme such as "mateIn2" into "Mate in 2". Unknown ones stay English."""
    stem = theme.rstrip(digits)
    if stem != theme and stem in COUNTED_THEMES:
        return COUNTED_THEMES[stem].format(moves=theme.removeprefix(stem))
    return THEMES.get(theme) or re.sub(r"(?<=[a-z])(?=[A-Z0-9])", " ", theme).capitalize()
