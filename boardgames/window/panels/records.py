"""The Records tab: one person's progress in one game, and their score against each opponent."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any

from boardgames.analysis.faults import Fault
from boardgames.core.errors import InputError, PluginError
from boardgames.core.game import AnyGame
from boardgames.core.phrase import joined, number, tr
from boardgames.practice.own_games import usual_names
from boardgames.practice.progress import PersonalRecord
from boardgames.session.matching import progress_in
from boardgames.storage.tallies import tallies_of
from boardgames.window.panels.library_rows import title_of
from boardgames.window.panels.progress_graph import MAX_DOTS, Dot, Series, draw_series
from boardgames.window.panels.puzzle_sources import solver_name
from boardgames.window.screen import Host
from boardgames.window.ui import lists, widgets
from boardgames.window.ui.layout import Area
from boardgames.wording import shown_name

GRAPH_HEIGHT, ROW_HEIGHT, HEAD_HEIGHT, GAP = 196, 42, 46, 12
MAX_OPENINGS, MAX_OPPONENTS = 5, 100
SECONDS_A_FRAME = 0.02
RESULTS = {
    1.0: tr.in_context("in a graph's legend: games", "Won"),
    0.5: tr.in_context("in a graph's legend: games", "Drawn"),
    0.0: tr.in_context("in a graph's legend: games", "Lost"),
}

Scores = Sequence[tuple[str, str, int, int, int]]
"""Each has a title, a remark, and the wins, draws and losses."""


class RecordsPage:
    def __init__(
        self, host: Host, name: str, game_id: str, practise: Callable[[PersonalRecord, Fault], None]
    ) -> None:
        """By default it opens on the usual person, and the game that they played last."""
        self._host = host
        self._practise = practise
        self._reading: Iterator[None] | None = None
        self._finished = host.library.finished()
        opponents = [name for each in reversed(self._finished) for name in each.names]
        names = [*usual_names(host.library), *opponents]
        name = name or solver_name(host)
        if name not in names and not host.library.read(
            "SELECT 1 FROM puzzle_tries WHERE name = ?", name
        ):
            name = next(iter(names), name)
        self._names = {each: shown_name(each) or "?" for each in (name, *names)}
        self._choose_name(name, game_id)

    def update(self) -> None:
        """Read a few more games."""
        end = time.monotonic() + SECONDS_A_FRAME
        if self._reading:
            self._host.ui.redraw()
            for _ in self._reading:
                if time.monotonic() > end:
                    return
            self._reading = None

    def draw_choices(self, row: Area) -> None:
        ui, record = self._host.ui, self.record
        person, game = row.columns(2, 6)
        lists.select(ui, "person", person, self._names, record.name, self._choose_name)
        titles = {title: title for title in self._games}
        lists.select(ui, "record game", game, titles, self._title(record.game), self._choose_game)

    def draw(self, box: Area) -> None:
        ui, record = self._host.ui, self.record
        # Translators: under an opening's name, the side that the person played, such as White.
        played = [tr("as {side}", side=side.name) for side in record.game.sides]
        openings = [
            (each.opening, played[each.side], each.wins, each.draws, each.losses)
            for each in record.openings[:MAX_OPENINGS]
        ]
        middle = HEAD_HEIGHT + ROW_HEIGHT * max(len(openings), len(record.faults) + 1, 3) + 8
        lower = HEAD_HEIGHT + ROW_HEIGHT * len(self._opponents) + 8 if self._opponents else -GAP
        with lists.scrolled(ui, "records", box, GRAPH_HEIGHT + middle + lower + 2 * GAP) as room:
            boxes = room.cut_top(GRAPH_HEIGHT, GAP).columns(3, GAP)
            for place, series in zip(boxes, self._series(), strict=True):
                draw_series(ui, place, series)
            left, right = room.cut_top(middle, GAP).columns(2, GAP)
            self._draw_scores(left, tr("By opening"), openings, tr("Finish a game to see this."))
            self._draw_mistakes(right)
            if self._opponents:
                self._draw_scores(room.cut_top(lower), tr("By opponent"), self._opponents)

    def _series(self) -> Iterator[Series]:
        theme, record, levels = self._host.ui.theme, self.record, self._levels
        colors = {1.0: theme.good, 0.5: theme.muted, 0.0: theme.bad}
        legend = {RESULTS[points]: Dot(color) for points, color in colors.items()}
        points = [*zip(levels.times, levels.levels[1:], strict=True)][-MAX_DOTS:] if levels else []
        dots = [Dot(colors[each.points], each.helped) for each in levels.results] if levels else []
        if any(dot.is_hollow for dot in dots):
            legend[tr.in_context("in a graph's legend: games with hints", "Help")] = Dot(
                theme.muted, True
            )
        yield Series(
            tr("Level"), points, 2, legend, tr("Finish a game against Match me."), dots[-MAX_DOTS:]
        )
        line = Dot(theme.accent)
        yield Series(
            tr("Puzzle rating"),
            record.puzzle_ratings,
            50,
            {tr("After each puzzle"): line},
            tr("Try a puzzle, under Practice."),
        )
        legend = {tr("In each reviewed game"): line}
        yield Series(
            tr("Accuracy"),
            record.accuracies,
            10,
            legend,
            tr("Review one of your games."),
            is_percent=True,
        )

    def _draw_card(self, box: Area, title: str, if_empty: str = "") -> tuple[Area, Area]:
        """Returns the rest of the title's row, and the room beneath it."""
        ui = self._host.ui
        ui.rounded(box, ui.theme.panel, 16, ui.theme.border)
        room = box.inset(16, 0)
        head = room.cut_top(HEAD_HEIGHT).move(0, 3)
        head.cut_left(ui.text(title, head, 15.5, bold=True), 10)
        ui.paragraph(
            "" if self._reading else if_empty, room.centred(room.width, 56), 13, align="center"
        )
        return head, room

    def _draw_scores(self, box: Area, title: str, rows: Scores, if_empty: str = "") -> None:
        ui = self._host.ui
        head, room = self._draw_card(box, title, "" if rows else if_empty)
        ui.text(tr("Won · drawn · lost") if rows else "", head, 12, ui.theme.muted, align="right")
        for name, remark, wins, draws, losses in rows:
            row = room.cut_top(ROW_HEIGHT)
            right = row.cut_right(min(row.width * 0.3, 220), 10).inset(0, 4)
            counts = joined(" · ", map(number, (wins, draws, losses)))
            ui.text(counts, right.cut_top(20, 1), 12.5, align="right")
            widgets.results_bar(ui, right.cut_top(6), wins, draws, losses)
            if remark:
                row = row.inset(0, 3)
                ui.text(remark, row.cut_bottom(17), 11.5, ui.theme.muted)
            ui.text(name, row, 14)

    def _draw_mistakes(self, box: Area) -> None:
        ui, record = self._host.ui, self.record
        faults = record.faults
        if_empty = (
            tr("Your reviews show none.") if record.accuracies else tr("Review one of your games.")
        )
        _, room = self._draw_card(box, tr("Your mistakes"), "" if faults else if_empty)
        label = tr("Practise")
        width = widgets.button_width(ui, label)
        for fault in faults:
            row, is_commonest = room.cut_top(ROW_HEIGHT), fault is faults[0]
            place = row.cut_right(width, 10).centred(width, 30)
            style: widgets.Style = "accent" if is_commonest else "plain"
            start = partial(self._practise, record, fault)
            widgets.button(ui, f"practise {fault.name.lower()}", place, start, label, style=style)
            count = str(len(record.mistakes[fault]))
            ui.text(count, row.cut_right(30, 4), 14, ui.theme.muted, align="right")
            ui.text(fault.title, row, 14, bold=is_commonest)

    def _title(self, game: AnyGame) -> str:
        return title_of(self._host, game.id, game.settings)

    def _choose_name(self, name: str, game_id: str = "") -> None:
        """The games that the person played here come first, the latest at the top."""
        host = self._host
        rules: list[tuple[str, Mapping[str, Any]]]
        rules = [
            (each.game, each.options) for each in reversed(self._finished) if name in each.names
        ]
        rules += [(entry.game, {}) for entry in host.library.entries(name, count=1)]
        rules += [(each, {}) for each in host.registry.games]
        self._games: dict[str, AnyGame] = {}
        for kind, options in rules:
            with suppress(InputError, PluginError):  # Its plugin has gone, or is broken.
                if (title := title_of(host, kind, options)) not in self._games:
                    self._games[title] = host.registry.game(kind, options)
        games = list(self._games.values())
        self._show(name, next((each for each in games if each.id == game_id), games[0]))

    def _choose_game(self, title: str) -> None:
        self._show(self.record.name, self._games[title])

    def _show(self, name: str, game: AnyGame) -> None:
        self.record = PersonalRecord(self._host.library, game, name)
        self._reading = self.record.read()
        title = self._title(game)
        own = [each for each in self._finished if name in each.names and each.game == game.id]
        own = [each for each in own if title_of(self._host, each.game, each.options) == title]
        self._levels = next((each for each in progress_in(own) if each.name == name), None)
        tallies = tallies_of(name, own)[:MAX_OPPONENTS]
        self._opponents: Scores = [
            (shown_name(t.opponent) or "?", "", t.wins, t.draws, t.losses) for t in tallies
        ]
