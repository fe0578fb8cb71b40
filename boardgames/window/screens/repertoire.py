"""A repertoire's screen: its chapters, its blunders, and where the person's games left it."""

import time
from collections import Counter
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from boardgames.core.errors import InputError, PluginError
from boardgames.core.match import Match
from boardgames.core.phrase import capitalised, joined, sentences, tr, translate
from boardgames.jobs.transfer import Count, export_games
from boardgames.jobs.worker import Worker
from boardgames.practice import chapters
from boardgames.practice.blunders import BlunderCheck, OwnMove, own_moves
from boardgames.practice.chapter_import import import_chapters
from boardgames.practice.chapters import Chapter, StoredRepertoire
from boardgames.practice.drill import workload
from boardgames.practice.own_games import OwnGame, games_of, usual_names
from boardgames.practice.repertoire import Departure
from boardgames.practice.schedule import Schedule
from boardgames.storage.game_files import formats_for
from boardgames.storage.studies import Notebook, rename_study
from boardgames.window.panels import departures
from boardgames.window.panels.chapter_check import WARNING
from boardgames.window.screen import Host, Screen
from boardgames.window.screens.analysis import AnalysisScreen, open_chapter, open_game
from boardgames.window.screens.drill import DrillScreen
from boardgames.window.screens.file_chooser import FileScreen
from boardgames.window.screens.games import LONGEST_TITLE
from boardgames.window.screens.transfer import TransferScreen
from boardgames.window.ui import lists, widgets
from boardgames.window.ui.layout import Area
from boardgames.window.ui.text_field import TextField
from boardgames.wording import numbered, shown_name, spoken

ROW_HEIGHT, FINDING_HEIGHT = 52, 66
GAMES_COMPARED, MOVES_SHOWN = 200, 6
CHAPTERS, FINDINGS = "chapters", "findings"


class _Left(NamedTuple):
    """A departure, the latest game that has it, and how many do."""

    departure: Departure
    game: OwnGame
    games: int


class RepertoireScreen(Screen):
    def __init__(self, host: Host, repertoire: StoredRepertoire) -> None:
        super().__init__(host)
        self.repertoire = repertoire
        self._check = BlunderCheck(host.library, repertoire.game)
        self._moves: list[OwnMove] = []
        self._blunders: list[OwnMove] = []
        self._left: list[_Left] = []
        self._captions: dict[object, tuple[str, str]] = {}
        self._tips: dict[Departure, str] = {}
        self._due = self._questions = 0
        names = usual_names(host.library, repertoire.game.id)
        self._names = {name: tr("Games of {name}", name=shown_name(name)) for name in names}
        self._name = next((name for name in names if self._games_of(name, 20)), "")

    def appear(self) -> None:
        library, old = self.host.library, self.repertoire
        self.repertoire = chapters.load(library, old.game, old.side)
        self._due = len(workload(self.repertoire, Schedule(library), time.time()).today)
        self._moves, self._captions = own_moves(self.repertoire), {}
        self._questions = len(self.repertoire.questions)
        self._check.reload()
        self._check.watch(self._moves)
        self._blunders = list(filter(self._check.verdict, self._moves))
        self._compare(self._name)

    def hide(self) -> None:
        self._check.close()

    close = hide

    def update(self) -> None:
        if self._check.poll():
            self._blunders = list(filter(self._check.verdict, self._moves))
            self.ui.redraw()

    def import_file(self, path: Path) -> None:
        def summary(count: Count) -> str:
            new = count.good - count.known
            added = tr.plural("Added {count:,} chapter", "Added {count:,} chapters", new)
            if not task.result:
                return added
            moved = tr.plural(
                "Moved {count:,} older version to Studies",
                "Moved {count:,} older versions to Studies",
                task.result,
            )
            return sentences(added, moved)

        game, side = self.repertoire.game, self.repertoire.side
        task = Worker(once=True).start(import_chapters, path, game.id, game.settings, side)
        title = tr("Opening {file}", file=path.name)
        self.host.push(TransferScreen(self.host, title, task, summary))

    def draw(self) -> None:
        ui, repertoire = self.ui, self.repertoire
        room = widgets.page(ui, 1040, 760)
        header = widgets.heading(
            ui, room, chapters.title_for(repertoire.game, repertoire.side), self.host.back
        )
        if not repertoire.chapters:
            self._draw_welcome(room)
            return
        label = tr.in_context("a verb", "Drill")
        if self._due:
            label = tr.plural("Drill {count:,} due", "Drill {count:,} due", self._due)
        drill = self._drill if self._moves else None
        box = header.cut_right(widgets.button_width(ui, label, "play", 170))
        widgets.main_button(ui, "drill", box, drill, label, "play")
        left, right = room.columns(2, 16)
        self._draw_chapters(left)
        self._draw_findings(right)

    def _draw_welcome(self, room: Area) -> None:
        ui = self.ui
        ui.rounded(room, ui.theme.panel, 16, ui.theme.border)
        box = room.centred(440, 250)
        ui.icon("book", box.cut_top(52, 12).center, ui.theme.accent, 48)
        ui.text(tr("Make your repertoire"), box.cut_top(30, 8), 21, bold=True, align="center")
        words = tr(
            "Enter the moves that you mean to play, and the replies that you expect."
            " The drill then asks you for them, just before you would forget."
        )
        ui.paragraph(words, box.cut_top(70, 14), 14.5, align="center")
        left, right = box.cut_top(46).columns(2, 10)
        widgets.main_button(ui, "new chapter", left, self._new_chapter, tr("Enter moves"), "pen")
        widgets.button(
            ui, "import", right, self._browse, tr("Open a file"), "folder", keys=("ctrl+o",)
        )

    def _draw_chapters(self, box: Area) -> None:
        ui, found = self.ui, self.repertoire.chapters
        ui.rounded(box, ui.theme.panel, 16, ui.theme.border)
        room = box.inset(0, 8)
        head = room.cut_top(40, 4).inset(18, 0)
        total = tr.plural(
            "{count:,} position to know", "{count:,} positions to know", self._questions
        )
        head.cut_left(ui.text(tr("Chapters"), head, 17, bold=True), 10)
        ui.text(total, head, 13, ui.theme.muted, align="right")
        new, add, export = room.cut_bottom(44, 6).inset(12, 3).columns(3, 6)
        label = tr.in_context("a button: new chapter", "New")
        widgets.button(ui, "new chapter", new, self._new_chapter, label, "plus", keys=("n",))
        widgets.button(ui, "import", add, self._browse, tr("Import"), "folder", keys=("ctrl+o",))
        widgets.button(ui, "export", export, self._export, tr("Export"), "export", keys=("ctrl+s",))
        with lists.rows(ui, CHAPTERS, room, len(found), ROW_HEIGHT) as rows:
            for index, place in rows:
                self._draw_chapter(found[index], place.inset(6, 1))

    def _draw_chapter(self, chapter: Chapter, box: Area) -> None:
        ui, name = self.ui, f"chapter {chapter.key.id}"
        row = lists.item(ui, name, box, partial(open_game, self.host, chapter.key.id), CHAPTERS)
        delete, rename = (row.cut_right(34).centred(32, 32) for _ in range(2))
        widgets.icon_button(
            ui, f"rename {name}", rename, partial(self._rename, chapter), "pen", tr("Rename")
        )
        widgets.icon_button(
            ui, f"delete {name}", delete, partial(self._delete, chapter), "bin", tr("Delete")
        )
        row = row.inset(0, 5)
        ui.text(chapter.title, row.cut_top(22), 14.5, bold=True)
        color = ui.theme.bad if chapter.fault else ui.theme.muted
        size = tr.plural("{count:,} position", "{count:,} positions", chapter.positions)
        ui.text(capitalised(chapter.fault) or size, row, 12.5, color)

    def _draw_findings(self, box: Area) -> None:
        ui, theme, blunders = self.ui, self.ui.theme, self._blunders
        ui.rounded(box, theme.panel, 16, theme.border)
        room = box.inset(0, 8)
        head = room.cut_top(40, 4).inset(18, 3)
        head.cut_left(ui.text(tr("To look at"), head, 17, bold=True), 16)
        if self._name:
            place, label = head.cut_right(min(head.width, 220)).move(6, 0), self._names[self._name]
            lists.select(ui, "whose", place, self._names, self._name, self._compare, label=label)
        ui.text(self._state_of_check(), room.cut_bottom(26, 2), 13, theme.muted, align="center")
        if not (blunders or self._left):
            words = tr("When one of your games leaves the repertoire, you will see it here.")
            ui.paragraph(words, room.centred(room.width - 80, 60), 14, align="center")
        with lists.rows(
            ui, FINDINGS, room, len(blunders) + len(self._left), FINDING_HEIGHT, False
        ) as rows:
            for index, place in rows:
                if index < len(blunders):
                    self._draw_blunder(index, place.inset(6, 1))
                else:
                    self._draw_departure(index - len(blunders), place.inset(6, 1))

    def _state_of_check(self) -> str:
        if self._check.has_failed:
            return tr("Master could not check it")
        if unchecked := self._check.unchecked:
            return tr.plural(
                "Master has {count:,} move left to check…",
                "Master has {count:,} moves left to check…",
                unchecked,
            )
        return tr("Master finds no blunder in it") if self._moves and not self._blunders else ""

    def _draw_blunder(self, index: int, box: Area) -> None:
        move = self._blunders[index]
        if move not in self._captions and (blunder := self._check.verdict(move)):
            before = self.repertoire.places[move.position].posed(self.repertoire.game).position
            played, better = (spoken(before, each) for each in (move.moves[-1], blunder.better))
            words = WARNING.format(move=played, why=blunder.why, better=better)
            self._captions[move] = words, self._last_moves(move.start, move.moves)
        chapter = self.repertoire.places[move.position].moves[move.moves[-1]].origin.chapter
        show = partial(open_chapter, self.host, chapter, move.moves)
        row = lists.item(self.ui, f"blunder {index}", box, show, FINDINGS)
        self._draw_caption(row, move, self.ui.theme.bad)

    def _draw_departure(self, index: int, box: Area) -> None:
        ui, (departure, game, games) = self.ui, self._left[index]
        if departure not in self._captions:
            moves = game.record.moves
            added = chapters.line_to_add(self.repertoire, departure, moves)
            line = self._last_moves(added.start_text, tuple(added.notation))
            words = departures.in_words(self.repertoire, departure)
            how_often = tr.plural("{count:,} game", "{count:,} games", games)
            self._captions[departure] = words, joined("  ·  ", [how_often, line])
            addition = departures.addition(self.repertoire, departure, moves)
            self._tips[departure] = departures.TO_ADD.format(**addition)
        row = lists.item(ui, f"departure {index}", box, partial(self._show_game, index), FINDINGS)
        label, add = tr("Add"), partial(self._add_line, departure, game)
        width = widgets.button_width(ui, label, least=58)
        place = row.cut_right(width, 8).centred(width, 32)
        widgets.button(ui, f"add line {index}", place, add, label, tooltip=self._tips[departure])
        self._draw_caption(row, departure, ui.theme.text)

    def _draw_caption(self, row: Area, key: object, color: str) -> None:
        ui, (words, line) = self.ui, self._captions[key]
        height = 19 * len(ui.wrap(words, row.width, 13, 2))
        row = row.centred(row.width, height + 18)
        ui.paragraph(words, row.cut_top(height), 13, color)
        ui.text(line, row, 12, ui.theme.muted)

    def _last_moves(self, start: str | None, moves: tuple[str, ...]) -> str:
        match = Match(self.repertoire.game, start)
        match.replay(moves[:-MOVES_SHOWN])
        return " ".join(numbered(match.node, moves[-MOVES_SHOWN:]))

    def _games_of(self, name: str, limit: int) -> list[OwnGame]:
        games = games_of(self.host.library, self.repertoire.game, name, limit)
        return [each for each in games if each.side == self.repertoire.side]

    def _compare(self, name: str) -> None:
        """List where this name's games left the repertoire, the commonest first."""
        self._name, self._captions = name, {}
        counts = Counter[object]()
        latest: dict[object, tuple[Departure, OwnGame]] = {}
        for game in self._games_of(name, GAMES_COMPARED) if name and self._moves else ():
            with suppress(InputError, PluginError):  # The error is shown when the game is opened.
                found = self.repertoire.compare(game.record.start, game.record.moves)
                for departure in filter(None, found):
                    counts[key := (departure.place, departure.move)] += 1
                    latest.setdefault(key, (departure, game))
        found_in = (_Left(*latest[key], games) for key, games in counts.most_common())
        # Every game runs past the end of some line, so that is news only if several go one way.
        self._left = [each for each in found_in if each.departure.place.moves or each.games > 1]

    def _show_game(self, index: int) -> None:
        departure, game, _ = self._left[index]
        match = departure.place.posed(self.repertoire.game)
        match.replay([departure.move])
        open_game(self.host, game.id, match.position)

    def _add_line(self, departure: Departure, game: OwnGame) -> None:
        departures.add(self.host, self.repertoire, departure, game.record.moves)
        self.appear()

    def _drill(self) -> None:
        self.host.push(DrillScreen(self.host, self.repertoire))

    def _new_chapter(self) -> None:
        host, side = self.host, self.repertoire.side
        record = chapters.new_chapter(Match(self.repertoire.game), side)
        host.push(AnalysisScreen(host, Notebook(host.library, None, record), side == 1))

    @property
    def _kinds(self) -> list[str]:
        return [kind.id for kind in formats_for(self.host.registry, self.repertoire.game.id)]

    def _browse(self) -> None:
        self.host.push(FileScreen(self.host, self._kinds, self.import_file))

    def _export(self) -> None:
        host, ids = self.host, [chapter.key.id for chapter in self.repertoire.chapters]

        def save(path: Path) -> None:
            def summary(count: Count) -> str:
                return tr.plural(
                    "Saved {count:,} chapter as {path}",
                    "Saved {count:,} chapters as {path}",
                    count.good,
                    path=path,
                )

            task = Worker(once=True).start(export_games, path, ids)
            host.push(TransferScreen(host, tr("Saving {file}", file=path.name), task, summary))

        host.push(FileScreen(host, self._kinds, save, tr.in_context("a file's name", "repertoire")))

    def _rename(self, chapter: Chapter) -> None:
        def rename(title: str) -> None:
            rename_study(self.host.library, chapter.key.id, title)
            self.appear()

        field = TextField(translate(chapter.title, self.ui.language), LONGEST_TITLE)
        self.host.dialogs.ask_for_text(tr("Rename this chapter"), field, rename)

    def _delete(self, chapter: Chapter) -> None:
        def delete() -> None:
            self.host.library.delete(chapter.key)
            self.appear()

        detail = tr("{title}. You cannot get it back.", title=chapter.title)
        self.host.dialogs.ask(tr("Delete this chapter?"), detail, tr("Delete"), delete)
