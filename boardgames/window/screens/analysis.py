"""Replay, review and analysis of a game, on its tree."""

from dataclasses import replace
from functools import cached_property, partial

from pygame import FRect

from boardgames.analysis.comments import Shape, shapes_in, with_shapes
from boardgames.analysis.study import Study, analysis_board
from boardgames.core.abilities import Editable
from boardgames.core.errors import InputError
from boardgames.core.match import Match, ending, state_of_play
from boardgames.practice.sources import Mistakes, own_sides
from boardgames.session.matching import note_help
from boardgames.session.setup import USUAL_PLAYERS
from boardgames.storage.studies import Notebook
from boardgames.window.board.input import BOARD, BoardInput
from boardgames.window.board.shapes import draw_shapes
from boardgames.window.board.values import HEADROOM
from boardgames.window.panels import players
from boardgames.window.panels.engine import Engine, draw_bar
from boardgames.window.panels.game_view import pasted_match
from boardgames.window.panels.review_panel import ReviewPanel
from boardgames.window.panels.study_view import StudyView
from boardgames.window.screen import Host, Screen
from boardgames.window.screens.editor import EditorScreen
from boardgames.window.screens.file_chooser import FileScreen, export_game
from boardgames.window.screens.puzzles import PuzzleScreen
from boardgames.window.screens.setup import SetupScreen
from boardgames.window.ui import widgets
from boardgames.window.ui.layout import columns, cut_bottom, cut_right, cut_top, inset
from boardgames.window.ui.lists import Entry
from boardgames.wording import names_in, occasion, title_of_study

SECONDS_BETWEEN_TRIES = 1.0


class AnalysisScreen(Screen):
    def __init__(self, host: Host, notebook: Notebook, flipped: bool = False, ply: int = 0) -> None:
        """It opens after `ply` moves; -1 is the end."""
        super().__init__(host)
        self._notebook, self.record = notebook, notebook.record
        self._game = game = host.registry.game(self.record.game, self.record.options)
        self.study = Study(self.record, game)
        self.study.node = self.study.main_line[ply]
        self._names = names_in(self.record, game)
        self.reviews = ReviewPanel(host, self.study, notebook, self._names)
        self.view = StudyView(host, self.study, flipped, self.reviews.sign)
        self.engine = Engine(host, game, lambda use: host.push(FileScreen(host, [], use)))
        self._input = BoardInput(self.ui, self.view.play)
        self._kept = self._followed = self.study.revision
        self._next_try, self._failure, self._has_noted_help, self._chance = 0.0, "", False, 0.5

    @property
    def unsaved(self) -> bool:
        return bool(self._failure)

    def start_review(self) -> None:
        self._note_help()
        self.reviews.start(self.engine.spec, self.engine.title)

    def hide(self) -> None:
        self.engine.close()

    def rest(self) -> None:
        self.reviews.stop()

    def close(self) -> None:
        self._keep()
        self.engine.close()
        self.reviews.stop()

    def update(self) -> None:
        if self._followed != self.study.revision:
            self._followed = self.study.revision
            self.reviews.follow_edit()
        if self.ui.now >= self._next_try:
            self._keep()
        if self.engine.on:
            self._note_help()
        if self.host.screen is self:
            self.engine.follow(self.study.node, self.view)
        self.reviews.update()

    def draw(self) -> None:
        ui, view, stage, node = self.ui, self.view, self.view.stage, self.study.node
        painter, room = view.lay_out(HEADROOM if self.engine.shows_values else 0)
        self._input.offer(node.position if node.position.moves else None)
        self._input.draw(painter, stage.sprites(ui, painter.geometry), stage.marks(ui.now))
        if not stage.moving(ui.now):
            self.reviews.draw_on_board(painter)
            self.engine.draw_on_board(painter, node, arrow=not self.reviews.mark(node))
        shapes = shapes_in(self.study.comments, node.position.view.layout)
        draw_shapes(ui, painter, shapes, self._set_shapes)
        if board := ui.find(BOARD):
            board.on_scroll = view.step_back
        self._draw_bar(ui.units(painter.geometry.frame))

        leave = partial(self.host.unless_unsaved, self.host.back, only_this=True)
        view.draw_header(cut_top(room, 36, 8), leave, self._menu(), title_of_study(self.record))
        card = cut_top(room, 66, 8)
        players.draw_pair(ui, card, node.position, view.sides_downward, self._names, self._facts())
        self.engine.draw(room, node, view)
        self.reviews.draw(room, view)
        self._input.draw_buttons(room, None)
        self._draw_buttons(cut_bottom(room, 40, 8))
        if remark := self._remark():
            lines = len(ui.lines(remark, room.width - 12, 13, 2))
            color = ui.theme.warning if self._failure else ""
            ui.paragraph(remark, inset(cut_bottom(room, 19 * lines, 8), 6, 0), 13, color, "center")
        view.draw_moves(room)
        self._input.add_shortcuts()

    def _draw_bar(self, board: FRect) -> None:
        """While the engine has yet to answer, the bar stays where it was."""
        if self.engine.on:
            chances = self.engine.chance(self.study.node), self.reviews.chance(self.study.node)
            self._chance = next((each for each in chances if each is not None), self._chance)
            draw_bar(self.ui, board, self._game, self._chance, first_below=not self.view.flipped)

    def _facts(self) -> list[str]:
        outcome, review = self.study.match.outcome, self.reviews.review
        facts = (
            outcome.result.replace("1/2", "½").split("-")
            if outcome and not self.study.is_board
            else ["", ""]
        )
        for side in (0, 1) if review and not self.reviews.running else ():
            if review and (accuracy := review.accuracy(side)) is not None:
                facts[side] = f"{accuracy:.0f}%    {facts[side]}".strip()
        return facts

    def _remark(self) -> str:
        """On how the line ends, or where the game was played."""
        study, outcome = self.study, self.study.node.position.outcome
        if self._failure:
            return "Your notes are not saved yet"
        if study.node is study.match.node and not study.is_board:
            if study.match.outcome:
                return state_of_play(study.match, self._names)
            return (
                f"Result: {result}" if (result := self.record.tags.get("Result")) else "Unfinished"
            )
        if outcome:
            return ending(outcome, self._names)
        is_start = study.node is study.root and not study.is_board
        return ", ".join(occasion(self.record.tags, "Event", "Site")) if is_start else ""

    def _draw_buttons(self, row: FRect) -> None:
        ui, review, running = self.ui, self.reviews.review, self.reviews.running
        if running:
            widgets.button(ui, "cancel review", cut_right(row, 90, 12), self.reviews.stop, "Cancel")
            label = "Reviewing…" if running.share else "Getting ready…"
            widgets.progress(ui, inset(row, 4), running.share, label)
            return
        left, right = columns(row, 2)
        if review:
            retry = self._retry if review.marked(self._own_sides) else None
            widgets.button(
                ui,
                "retry",
                left,
                retry,
                "Retry mistakes",
                "",
                "accent",
                ("r",),
                "Retry my mistakes",
            )
        else:
            start = self.start_review if self.study.root.children else None
            widgets.button(ui, "review", left, start, "Review", "chart", "accent", ("v",))
        play = None if self.study.node.position.outcome else self._play_from_here
        widgets.button(ui, "play on", right, play, "Play from here")

    def _menu(self) -> list[Entry]:
        entries = [
            Entry("paste", "Paste position", self._paste, "ctrl+v"),
            Entry("export", "Export game", self._export, "ctrl+s"),
        ]
        if isinstance(self._game, Editable):
            entries.insert(1, Entry("edit", "Edit position", self._edit_position))
        if self.reviews.review and not self.reviews.running:
            entries.append(
                Entry("review", f"Review again, by {self.engine.title}", self.start_review)
            )
        return entries

    def _keep(self) -> None:
        """A failure is told once, and the notes are saved as soon as they can be."""
        if self._kept == self.study.revision:
            return
        try:
            is_in_place = self._notebook.keep(self.study.record())
        except InputError as error:
            if str(error) != self._failure:
                self.host.dialogs.notify(f"{error}; your notes are saved as soon as they can be")
            self._failure, self._next_try = str(error), self.ui.now + SECONDS_BETWEEN_TRIES
            return
        self._kept, self._failure = self.study.revision, ""
        self.ui.redraw()
        if not is_in_place:
            place = "Studies" if self.study.is_board else "Imported"
            self.host.dialogs.notify(f"Your notes are kept in a copy of this game, under {place}")

    def _note_help(self) -> None:
        if self._notebook.game_id and not self._has_noted_help:
            self._has_noted_help = True
            note_help(self.host.library, self._notebook.game_id)

    def _set_shapes(self, shapes: list[Shape]) -> None:
        layout = self.study.node.position.view.layout
        self.study.set_comments(with_shapes(self.study.comments, shapes, layout))

    def _position(self) -> Match:
        return self.view.history.up_to(self.view.stage.ply)

    def _export(self) -> None:
        self._keep()
        export_game(self.host, self._notebook.exported())

    def _paste(self) -> None:
        open_board(self.host, pasted_match(self.host, self._game))

    def _edit_position(self) -> None:
        self.host.push(
            EditorScreen(self.host, self.study.node.position, partial(open_board, self.host))
        )

    @cached_property
    def _own_sides(self) -> list[int]:
        return own_sides(self.record, self.host.library.names())

    def _retry(self) -> None:
        assert self.reviews.review is not None
        review, sides, below = self.reviews.review, self._own_sides, self.view.sides_downward[1]
        if (
            len(sides) == 2
            and self.study.node.position.view.layout.flips
            and review.marked([below])
        ):
            sides = [below]
        mistakes = Mistakes(review, sides, self.engine.spec)
        self.host.push(PuzzleScreen(self.host, mistakes))

    def _play_from_here(self) -> None:
        self._note_help()
        source = (
            replace(self.record, names=("", ""), players=USUAL_PLAYERS)
            if self.study.is_board
            else self.record
        )
        self.host.push(SetupScreen(self.host, self._game.id, self._position(), source))


def open_game(host: Host, game_id: int) -> None:
    """One of the library's. A person who played the second side sees it from there."""
    notebook = Notebook(host.library, game_id)
    host.push(AnalysisScreen(host, notebook, own_sides(notebook.record, ()) == [1]))


def open_board(host: Host, start: Match, flipped: bool = False) -> None:
    """A board of its own, which joins the library once something is done on it."""
    host.push(
        AnalysisScreen(host, Notebook(host.library, None, analysis_board(start)), flipped, -1)
    )
