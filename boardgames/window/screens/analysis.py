"""The analysis screen: replaying, reviewing and annotating a game."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import TYPE_CHECKING

from boardgames.analysis.comments import Shape, shapes_in, with_shapes
from boardgames.analysis.study import Study, analysis_board
from boardgames.core.abilities import Editable
from boardgames.core.errors import InputError
from boardgames.core.game import Notation
from boardgames.core.identity import PositionIds
from boardgames.core.match import Match, state_of_play
from boardgames.core.phrase import joined, number, tr, with_commas
from boardgames.core.position import Position
from boardgames.core.status import ending
from boardgames.practice import chapters
from boardgames.practice.own_games import own_names
from boardgames.practice.sources import Mistakes, own_sides
from boardgames.session.matching import note_help
from boardgames.session.setup import USUAL_PLAYERS
from boardgames.storage.studies import Notebook
from boardgames.window.board.input import BOARD, BoardInput
from boardgames.window.board.shapes import draw_shapes
from boardgames.window.board.values import HEADROOM
from boardgames.window.panels import players
from boardgames.window.panels.chapter_check import ChapterCheck
from boardgames.window.panels.departures import DeparturesPanel
from boardgames.window.panels.engine import EnginePanel, draw_eval_bar
from boardgames.window.panels.game_view import STEPPING_KEYS, WIDE_PANEL_WIDTHS, pasted_match
from boardgames.window.panels.new_chapter import add_to_a_repertoire
from boardgames.window.panels.review_panel import ReviewPanel
from boardgames.window.panels.study_view import StudyView
from boardgames.window.screen import Host, Screen
from boardgames.window.screens.editor import EditorScreen
from boardgames.window.screens.file_chooser import FileScreen, export_game
from boardgames.window.screens.puzzles import PuzzleScreen
from boardgames.window.screens.setup import SetupScreen
from boardgames.window.ui import widgets
from boardgames.window.ui.layout import Area
from boardgames.window.ui.lists import MenuItem
from boardgames.wording import UNTITLED, event_details, names_in, title_of_study

if TYPE_CHECKING:
    from boardgames.window.panels.explorer import ExplorerPanel

SECONDS_BETWEEN_TRIES = 1.0
EXPLORER_SHARE = 0.55
ROOM_FOR_DEPARTURES = 290
"""With less than this under a review, the moves need it all."""
MOVES_SHARE = 0.44
"""Of a wide panel, in which the moves have a column of their own."""


class AnalysisScreen(Screen):
    def __init__(self, host: Host, notebook: Notebook, flipped: bool = False, ply: int = 0) -> None:
        """It opens on the position after `ply` moves, or on the last one for -1."""
        super().__init__(host)
        self._notebook = notebook
        self.record = notebook.record
        self._game = game = host.registry.game(self.record.game, self.record.options)
        self.study = Study(self.record, game)
        self.study.node = self.study.main_line[ply]
        self._names = names_in(self.record, game)
        self.reviews = ReviewPanel(host, self.study, notebook, self._names)
        self.view = StudyView(host, self.study, flipped, self.reviews.glyph)
        self.engine = EnginePanel(host, game, lambda use: host.push(FileScreen(host, [], use)))
        self._input = BoardInput(self.ui, self.view.play)
        self._saved_revision = self._seen_revision = self.study.revision
        self._next_try = 0.0
        self._failure = ""  # Why the last save failed.
        self._has_noted_help = False
        self._chance = 0.5
        self.explorer: ExplorerPanel | None = None
        self.view.draw_tool = self._draw_explorer_button
        self._departures: DeparturesPanel | None = None
        self._title = title_of_study(self.record)
        self._check: ChapterCheck | None = None
        if (side := chapters.side_of(self.record)) is not None:
            self._check = ChapterCheck(host, self.study.root, self.study.match.start_text, side)
            if self._title == UNTITLED:
                self._title = chapters.title_for(game, side)

    @property
    def unsaved(self) -> bool:
        return bool(self._failure)

    def keys(self) -> dict[str, str]:
        own = {
            "E, V, R": tr("Engine, review, retry mistakes"),
            "X": tr("Explorer"),
            "Shift+Right": tr("The next mistake; Left for the last"),
            "Shift+Down": tr("Another move in this one's place"),
            "C, P, Delete": tr("Comment, promote, delete"),
            tr("Right-drag"): tr("Draw an arrow or a circle"),
            "Ctrl+C, V": tr("Copy or paste a position"),
            "Ctrl+S": tr("Export the game"),
        }
        return self.view.keys() | STEPPING_KEYS | own

    def start_review(self) -> None:
        self._note_help()
        self.reviews.start(self.engine.spec, self.engine.title)

    def hide(self) -> None:
        self.engine.close()
        if self._check:
            self._check.close()

    def suspend(self) -> None:
        self.reviews.stop()

    def close(self) -> None:
        self._save()
        self.hide()
        if self.explorer:
            self.explorer.close()
        self.reviews.stop()

    def update(self) -> None:
        if self._seen_revision != self.study.revision:
            self._seen_revision = self.study.revision
            self.reviews.follow_edit()
        if self.ui.now >= self._next_try:
            self._save()
        if self.engine.on:
            self._note_help()
        if self.host.screen is self:
            self.engine.follow(self.study.node, self.view)
            if self.explorer:
                self.explorer.follow(self.study.node.position)
            if self._check:
                self._check.follow(self.study.node)
        self.reviews.update()

    def draw(self) -> None:
        ui, view, stage, node = self.ui, self.view, self.view.stage, self.study.node
        painter, room = view.lay_out(HEADROOM if self.engine.shows_values else 0, two_columns=True)
        self._input.offer(node.position if node.position.moves else None)
        self._input.draw(painter, stage.sprites(ui, painter.geometry), stage.marks(ui.now))
        if not stage.moving(ui.now):
            self.reviews.draw_on_board(painter)
            self.engine.draw_on_board(painter, node, arrow=not self.reviews.mark(node))
        shapes = shapes_in(self.study.comments, node.position.view.layout)
        draw_shapes(ui, painter, shapes, self._set_shapes)
        if board := ui.find(BOARD):
            board.on_scroll = view.step_back
        self._draw_eval_bar(ui.units(painter.geometry.frame))

        leave = partial(self.host.unless_unsaved, self.host.back, only_this=True)
        view.draw_header(room, leave, self._menu(), self._title)
        is_wide = room.width >= WIDE_PANEL_WIDTHS[0]
        moves = room.cut_right(room.width * MOVES_SHARE, 10) if is_wide else room
        card = room.cut_top(66, 8)
        shown = self._input.shown or node.position
        players.draw_both_players(ui, card, shown, view.sides_downward, self._names, self._facts())
        self.engine.draw(room, node, view)
        if is_wide or not self.explorer:
            self.reviews.draw(room, view)
            self._draw_departures(room)
        if self._check:
            self._check.draw(room)
        if not node.position.moves:
            self._input.forget_moves()
        self._draw_move_buttons(room)
        self._draw_buttons(room.cut_bottom(40, 8))
        if remark := self._remark():
            lines = len(ui.wrap(remark, room.width - 12, 13, 2))
            color = ui.theme.warning if self._failure else ""
            ui.paragraph(remark, room.cut_bottom(19 * lines, 8).inset(6, 0), 13, color, "center")
        if self.explorer:
            below = room if is_wide and room.height > moves.height / 3 else None
            box = below or moves.cut_bottom(moves.height * EXPLORER_SHARE, 8)
            self.explorer.draw(box, node.position, view.play)
        view.draw_moves(moves)
        self._input.add_shortcuts()

    def _draw_explorer_button(self, box: Area) -> None:
        style: widgets.Style = "accent" if self.explorer else "quiet"
        tip = tr("Explorer: the moves played here in your saved games")
        widgets.button(
            self.ui, "explorer", box, self._toggle_explorer, "", "book", style, ("x",), tip
        )

    def _toggle_explorer(self) -> None:
        from boardgames.window.panels.explorer import ExplorerPanel  # It needs numpy.

        if self.explorer:
            self.explorer.close()
            self.explorer = None
        else:
            self.explorer = ExplorerPanel(self.host, self._game, partial(open_game, self.host))

    def _draw_departures(self, room: Area) -> None:
        """For the user's side or, if that is not known, for the side at the bottom."""
        if self.study.is_board or (self.reviews.review and room.height < ROOM_FOR_DEPARTURES):
            return
        sides = self._own_sides
        side = sides[0] if len(sides) == 1 else int(self.view.flipped)
        if not self._departures or self._departures.side != side:
            self._departures = DeparturesPanel(self.host, self.study.history, side, len(sides) == 1)
        self._departures.draw(room, lambda ply: self.view.show(self.study.main_line[ply]))

    def _draw_move_buttons(self, room: Area) -> None:
        """A roll may be entered, or left to chance."""
        here, left = self.study.node.position, room.copy()
        if here.chances:
            label = tr.in_context("a verb: throw the dice", "Roll")
            box = left.cut_right(widgets.button_width(self.ui, label, least=64), 6).cut_top(42)
            widgets.button(self.ui, "roll", box, self._roll, label, style="accent")
        self._input.draw_buttons(left, None)
        room.cut_top(left.top - room.top)

    def _roll(self) -> None:
        here = self.study.node.position
        self.view.play(here.notate(self.view.history.up_to(self.view.stage.ply).roll()))

    def _draw_eval_bar(self, board: Area) -> None:
        """Until the engine answers, the bar stays where it was."""
        if self.engine.on:
            chances = self.engine.chance(self.study.node), self.reviews.chance(self.study.node)
            self._chance = next((each for each in chances if each is not None), self._chance)
            draw_eval_bar(
                self.ui, board, self._game, self._chance, first_below=not self.view.flipped
            )

    def _facts(self) -> list[str]:
        """Each side's accuracy and result, for the players' card."""
        outcome, review = self.study.match.outcome, self.reviews.review
        facts = ["", ""]
        if outcome and not self.study.is_board:
            facts = outcome.result.replace("1/2", "½").split("-")
        if review and not self.reviews.running:
            for side in (0, 1):
                if (accuracy := review.accuracy(side)) is not None:
                    facts[side] = joined(
                        "    ", [number(round(accuracy) / 100, ".0%"), facts[side]]
                    )
        return facts

    def _remark(self) -> str:
        """The text under the moves: the result at a line's end, and the event at the start."""
        study, outcome = self.study, self.study.node.position.outcome
        if self._failure:
            return tr("Your notes are not saved yet")
        if study.node is study.match.node and not study.is_board:
            if study.match.outcome:
                return state_of_play(study.match, self._names)
            result = self.record.tags.get("Result")
            return tr("Result: {result}", result=result) if result else tr("Unfinished")
        if outcome:
            return ending(outcome, self._names)
        is_start = study.node is study.root and not study.is_board
        return with_commas(event_details(self.record.tags, "Event", "Site")) if is_start else ""

    def _draw_buttons(self, row: Area) -> None:
        ui, review, running = self.ui, self.reviews.review, self.reviews.running
        if running:
            box = row.cut_right(widgets.button_width(ui, tr("Cancel"), least=90), 12)
            widgets.button(ui, "cancel review", box, self.reviews.stop, tr("Cancel"))
            label = tr("Reviewing…") if running.share else tr("Getting ready…")
            widgets.progress(ui, row.inset(4), running.share, label)
            return
        if review:
            retry = self._retry if review.marked(self._own_sides) else None
            tip = tr("Retry my mistakes")
            main = widgets.Button("retry", retry, tr("Retry mistakes"), "", ("r",), tip, "accent")
        else:
            start = self.start_review if self.study.root.children else None
            label = tr.in_context("a verb", "Review")
            main = widgets.Button("review", start, label, "chart", ("v",), style="accent")
        play = None if self.study.node.position.outcome else self._play_from_here
        play_on = widgets.Button("play on", play, tr("Play from here"))
        widgets.buttons(ui, row.columns(2), [main, play_on])

    def _menu(self) -> list[MenuItem]:
        entries = [
            MenuItem("paste", tr("Paste position"), self._paste, "ctrl+v"),
            MenuItem("export", tr("Export game"), self._export, "ctrl+s"),
        ]
        if isinstance(self._game, Editable):
            entries.insert(1, MenuItem("edit", tr("Edit position"), self._edit_position))
        if self.study.root.children and not self._check:
            entries.append(MenuItem("repertoire", tr("Add to a repertoire"), self._add_a_chapter))
        if self.reviews.review and not self.reviews.running:
            title = tr("Review again, by {engine}", engine=self.engine.title)
            entries.append(MenuItem("review", title, self.start_review))
        return entries

    def _add_a_chapter(self) -> None:
        so_far = self.view.history.up_to(self.view.stage.ply)

        def show(game_id: int) -> None:
            self.host.back()
            open_chapter(self.host, game_id, [ply.text for ply in so_far.plies])

        add_to_a_repertoire(self.host, self._notebook, self.study, so_far, show)

    def _save(self) -> None:
        """Save any changes. A failure is reported once, and the save is retried until it works."""
        if self._saved_revision == self.study.revision:
            return
        try:
            is_in_place = self._notebook.save(self.study.record())
        except InputError as error:
            if str(error) != self._failure:
                notice = tr("{error}; your notes are saved as soon as they can be", error=error)
                self.host.dialogs.notify(notice)
            self._failure = str(error)
            self._next_try = self.ui.now + SECONDS_BETWEEN_TRIES
            return
        self._saved_revision = self.study.revision
        self._failure = ""
        self.ui.redraw()
        if not is_in_place:
            self.host.dialogs.notify(
                tr("Your notes are kept in a copy of this game, under Studies")
                if self.study.is_board
                else tr("Your notes are kept in a copy of this game, under Imported")
            )

    def _note_help(self) -> None:
        """Record that the user had the engine's help in this game, which affects Match me."""
        if self._notebook.game_id and not self._has_noted_help:
            self._has_noted_help = True
            note_help(self.host.library, self._notebook.game_id)

    def _set_shapes(self, shapes: list[Shape]) -> None:
        layout = self.study.node.position.view.layout
        self.study.set_comments(with_shapes(self.study.comments, shapes, layout))

    def _export(self) -> None:
        self._save()
        export_game(self.host, self._notebook.exported())

    def _paste(self) -> None:
        open_board(self.host, pasted_match(self.host, self._game))

    def _edit_position(self) -> None:
        position = self.study.node.position
        self.host.push(EditorScreen(self.host, position, self.host.open_board))

    @cached_property
    def _own_sides(self) -> list[int]:
        return own_sides(self.record, own_names(self.host.library, self.record.game))

    def _retry(self) -> None:
        assert self.reviews.review is not None
        review, sides = self.reviews.review, self._own_sides
        below = self.view.sides_downward[1]
        flips = self.study.node.position.view.layout.flips
        if len(sides) == 2 and flips and review.marked([below]):
            sides = [below]
        self.host.push(PuzzleScreen(self.host, Mistakes(review, sides, self.engine.spec)))

    def _play_from_here(self) -> None:
        self._note_help()
        source = self.record
        if self.study.is_board:
            source = replace(source, names=("", ""), players=USUAL_PLAYERS)
        start = self.view.history.up_to(self.view.stage.ply)
        self.host.push(SetupScreen(self.host, self._game.id, start, source))


def open_game(host: Host, game_id: int, at: Position | None = None) -> None:
    """Open a saved game, where it reaches `at`. It is flipped if the user has the second side."""
    notebook = Notebook(host.library, game_id)
    record, ply = notebook.record, 0
    if at:
        ids = PositionIds(at.game)
        reached = (
            position == ids(at.state) for position, _ in ids.along(record.start, record.moves)
        )
        ply = next((ply for ply, is_there in enumerate(reached) if is_there), 0)
    sides = own_sides(record, own_names(host.library, record.game))
    host.push(AnalysisScreen(host, notebook, sides == [1] or chapters.side_of(record) == 1, ply))


def open_chapter(host: Host, game_id: int, moves: Sequence[Notation]) -> None:
    """Open a chapter of a repertoire, after these of its moves."""
    open_game(host, game_id)
    if isinstance(screen := host.screen, AnalysisScreen):
        screen.view.explore(screen.study.root, moves, len(moves))


def open_board(host: Host, start: Match, flipped: bool = False) -> None:
    """Open an analysis board. It is saved to the library on its first change."""
    notebook = Notebook(host.library, None, analysis_board(start))
    host.push(AnalysisScreen(host, notebook, flipped, -1))
