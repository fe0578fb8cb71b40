"""The Practice screen: what is due today in one game, and the ways to practise it."""

import time
from functools import partial
from typing import NamedTuple

from boardgames.core.errors import InputError, PluginError
from boardgames.core.phrase import joined, sentences, tr, with_commas
from boardgames.practice.chapters import StoredRepertoire, all_repertoires, title_for
from boardgames.practice.drill import workload
from boardgames.practice.endings import done_endings
from boardgames.practice.missed import MissedPuzzles
from boardgames.practice.rating import PuzzleRating, Rating
from boardgames.practice.schedule import Schedule
from boardgames.window.board import art
from boardgames.window.board.preview import Preview
from boardgames.window.panels.library_rows import unusual_options
from boardgames.window.panels.puzzle_sources import SOURCE, last_game, last_practice, solver_name
from boardgames.window.screen import Host, Screen
from boardgames.window.screens.drill import DrillScreen
from boardgames.window.screens.endings import EndingScreen
from boardgames.window.screens.games import GamesScreen
from boardgames.window.screens.puzzles import PuzzleScreen
from boardgames.window.screens.repertoire import RepertoireScreen
from boardgames.window.ui import lists, widgets
from boardgames.window.ui.controls import Callback
from boardgames.window.ui.layout import Area

ROW_HEIGHTS, GAP = (76, 150), 10
"""The least and the most."""


class _Row(NamedTuple):
    """Its `picture` is an icon's name, or a side. If anything is `due`, a button starts that."""

    id: str
    picture: str | int
    title: str
    detail: str
    open: Callback
    due: int = 0
    start: Callback | None = None


class PracticeScreen(Screen):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._preview = Preview(host.registry.game(last_game(host)))
        self._rows: list[_Row] = []
        self._due_by_game: dict[str, int] = {}

    def appear(self) -> None:
        host = self.host
        if (game_id := last_game(host)) != self._preview.game.id:
            self._preview = Preview(host.registry.game(game_id))
        now, missed, schedule = time.time(), MissedPuzzles(host.library), Schedule(host.library)
        stored = all_repertoires(host.library, host.registry)
        due = {each: len(workload(each, schedule, now).today) for each in stored}
        self._due_by_game = {each: missed.counts(each, now)[0] for each in host.registry.games}
        self._rows = [self._puzzles_row(self._due_by_game[game_id])]
        self._rows += (self._repertoire_row(each, due.get(each, 0)) for each in self._shown(stored))
        for repertoire, count in due.items():
            self._due_by_game[repertoire.game.id] += count
        if detail := self._about_endings():
            self._rows.append(_Row("endings", "flag", tr("Endings"), detail, self._open_endings))
        detail = tr("Your level, your accuracy and your usual mistakes")
        self._rows.append(_Row("progress", "chart", tr("Progress"), detail, self._open_progress))
        self.ui.focus = "puzzles"

    def draw(self) -> None:
        ui, theme = self.ui, self.ui.theme
        room = widgets.page(ui, 1040, 660)
        widgets.heading(ui, room, tr("Practice"), self.host.back)
        self._draw_game(room.cut_left(room.width * 0.4, 20))
        least, most = ROW_HEIGHTS
        count = max(len(self._rows), 1)
        height = min(max((room.height + GAP) / count - GAP, least), most)
        with lists.scrolled(ui, "ways", room, count * (height + GAP) - GAP) as column:
            for row in self._rows:
                inner = widgets.card(ui, row.id, column.cut_top(height, GAP), row.open).inset(18, 0)
                place = inner.cut_left(40, 14).center
                if isinstance(row.picture, str):
                    ui.icon(row.picture, place, theme.accent, 30)
                else:
                    ui.picture(art.badge(self._preview.game.sides, row.picture, ui.px(40)), place)
                if row.due:
                    label = _due(row.due)
                    width = widgets.button_width(ui, label, least=92)
                    box = inner.cut_right(width, 10).centred(width, 38)
                    widgets.button(ui, f"{row.id} due", box, row.start, label, "", "accent")
                else:
                    ui.icon("right", inner.cut_right(20, 6).center, theme.faint)
                lines = len(ui.wrap(row.detail, inner.width, 13, 2))
                words = inner.centred(inner.width, 26 + 19 * lines)
                ui.text(row.title, words.cut_top(24, 2), 17, bold=True)
                ui.paragraph(row.detail, words, 13)

    def _draw_game(self, box: Area) -> None:
        ui, game = self.ui, self._preview.game
        ui.rounded(box, ui.theme.panel, 18, ui.theme.border)
        room = box.inset(18)
        titles = {game_id: kind.title for game_id, kind in self.host.registry.games.items()}
        waiting = {each: due for each, due in self._due_by_game.items() if due and each in titles}
        listed = titles | {
            each: joined("  ·  ", [titles[each], _due(due)]) for each, due in waiting.items()
        }
        lists.select(
            ui, "game", room.cut_top(42, 14), listed, game.id, self._choose, label=game.title
        )
        due = waiting.pop(game.id, 0)
        games = with_commas(titles[each] for each in waiting)
        # Translators: the games, such as Chess, in which there is something to practise today.
        others = tr("Due in {games}", games=games) if waiting else ""
        ui.text(others, room.cut_bottom(20), 13, ui.theme.muted, align="center")
        words = (
            tr.plural("{count:,} due today", "{count:,} due today", due)
            if due
            else tr("Nothing due here")
            if waiting
            else tr("Nothing is due today")
        )
        ui.text(words, room.cut_bottom(30, 12), 19, ui.theme.accent if due else "", True, "center")
        self._preview.draw(ui, room)

    def _choose(self, game_id: str) -> None:
        self.host.remember(SOURCE, game_id)
        self.appear()

    def _shown(self, stored: list[StoredRepertoire]) -> list[StoredRepertoire]:
        """One for each side with the usual options, even if it is empty, and then any others."""
        game = self._preview.game
        own = [each for each in stored if each.game.id == game.id]
        by_side = {each.side: each for each in own if each.game.settings == game.settings}
        usual = [by_side.get(side) or StoredRepertoire(game, side) for side in (0, 1)]
        return usual + [each for each in own if each not in usual]

    def _puzzles_row(self, due: int) -> _Row:
        host, game_id = self.host, self._preview.game.id
        rating = PuzzleRating(host.library, solver_name(host), game_id).now
        detail = (
            tr("Find the best move")
            if rating == Rating()
            else tr("Your rating is {rating:.0f}", rating=rating.value)
        )

        def open_puzzles() -> None:
            host.push(PuzzleScreen(host, last_practice(host)))

        def start() -> None:
            host.remember(SOURCE, game_id)
            open_puzzles()

        return _Row("puzzles", "puzzle", tr("Puzzles"), detail, open_puzzles, due, start)

    def _about_endings(self) -> str:
        """Empty if the game has none."""
        try:
            done = done_endings(self.host.library, self._preview.game)
        except (InputError, PluginError) as error:
            return tr("They cannot be played: {error}", error=error)
        so_far = tr("{done} of {total} done", done=sum(done), total=len(done))
        return sentences(tr("Play them out against Master"), so_far) if done else ""

    def _repertoire_row(self, repertoire: StoredRepertoire, due: int) -> _Row:
        game, side = repertoire.game, repertoire.side
        count = len(repertoire.questions)
        detail = (
            tr.plural("{count:,} position to know", "{count:,} positions to know", count)
            if count
            else tr("Make a repertoire, and drill it")
        )
        options = unusual_options(type(game), game.settings)
        return _Row(
            " ".join([f"repertoire {side}", *options]),
            side,
            title_for(game, side),
            with_commas([detail, *options]),
            partial(self._open, RepertoireScreen, repertoire),
            due,
            partial(self._open, DrillScreen, repertoire),
        )

    def _open(
        self, kind: type[RepertoireScreen | DrillScreen], repertoire: StoredRepertoire
    ) -> None:
        self.host.push(kind(self.host, repertoire))

    def _open_endings(self) -> None:
        self.host.push(EndingScreen(self.host, self._preview.game))

    def _open_progress(self) -> None:
        self.host.push(GamesScreen(self.host, tab="records", game_id=self._preview.game.id))


def _due(count: int) -> str:
    # Translators: puzzles or positions that are to be practised today. Keep it short.
    return tr.plural("{count:,} due", "{count:,} due", count)
