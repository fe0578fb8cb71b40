"""The drill of a repertoire. It plays the other side, asks for each move, and goes on by itself."""

import time

from boardgames.analysis.comments import Shape, shapes_in, words_in
from boardgames.core.game import Notation
from boardgames.core.phrase import capitalised, joined, one_of, tr, with_detail
from boardgames.practice import chapters
from boardgames.practice.drill import NEW_A_DAY, Drill, workload
from boardgames.practice.repertoire import Repertoire
from boardgames.practice.schedule import Schedule
from boardgames.window.board import art
from boardgames.window.board.input import BoardInput
from boardgames.window.board.move_marker import mark_move
from boardgames.window.board.shapes import draw_shapes
from boardgames.window.panels.game_view import GameView
from boardgames.window.screen import Host, Screen, play_sound
from boardgames.window.screens.analysis import open_chapter
from boardgames.window.screens.puzzles import REPLY_PAUSE, WRONG_PAUSE
from boardgames.window.ui import widgets
from boardgames.window.ui.dialogs import LETTERS_READ_A_SECOND
from boardgames.window.ui.layout import Area
from boardgames.window.ui.lists import MenuItem
from boardgames.wording import in_a_sentence, spoken

SHAPES_PAUSE = 1.8
LINE_PAUSE, LONGEST_PAUSE = 0.9, 20.0
"""At the end of a line. A comment adds the time that it takes to read."""


class DrillScreen(Screen):
    def __init__(self, host: Host, repertoire: Repertoire) -> None:
        super().__init__(host)
        self._input = BoardInput(self.ui, self._try)
        self._schedule = Schedule(host.library)
        self._is_trying = False
        """Whether a wrong move is on the board."""
        self._line_is_over = False
        self._begin(repertoire)

    def keys(self) -> dict[str, str]:
        return self.view.keys() | {
            "H": tr("Show the move"),
            "N": tr("Next line"),
            "A": tr("Edit this line"),
        }

    def appear(self) -> None:
        """The chapter may have been edited meanwhile."""
        old = self.drill.repertoire
        if (now := chapters.load(self.host.library, old.game, old.side)) is not old:
            self._begin(now)

    def update(self) -> None:
        drill, waited = self.drill, self.ui.now - self.view.stage.ends
        if self.host.screen is not self or not drill.place or not self.view.at_the_end:
            return
        if self._is_trying:
            if waited > WRONG_PAUSE:
                self._is_trying = False
                self.view.show_latest(drill.match.history)
        elif self._line_is_over:
            reading = sum(map(len, self._comments)) / LETTERS_READ_A_SECOND
            if waited > min(LINE_PAUSE + reading, LONGEST_PAUSE):
                self._next_line()
        elif not drill.is_asking and waited > (SHAPES_PAUSE if self._shapes else REPLY_PAUSE):
            self._line_is_over = not drill.reply()
            if not self._line_is_over:
                self._show_move()
            self.ui.redraw()

    def draw(self) -> None:
        ui, drill, stage = self.ui, self.drill, self.view.stage
        painter, room = self.view.lay_out()
        is_asking = drill.is_asking and not self._is_trying and self.view.at_the_end
        self._input.offer(stage.position if is_asking else None)
        self._input.draw(painter, stage.sprites(ui, painter.geometry), stage.marks(ui.now))
        if is_asking and drill.is_missed and drill.place and not stage.moving(ui.now):
            for move in drill.place.moves:
                mark_move(painter, stage.position, move)
        elif not drill.is_asking and self.view.at_the_end:
            draw_shapes(ui, painter, self._shapes, lambda changed: None)
        menu = [MenuItem("edit", tr("Edit this line"), self._edit, "a")] if drill.place else []
        self.view.draw_header(room, self.host.back, menu, tr("Drill"))
        if drill.place:
            self._draw_question(room)
            self._input.draw_buttons(room, None)
            box = room.cut_bottom(40, 8)
            if self._line_is_over:
                widgets.button(
                    ui, "next", box, self._next_line, tr("Next line"), "right", keys=("n", "enter")
                )
            else:
                show = drill.miss if is_asking and not drill.is_missed else None
                tip = tr("The position then counts as missed")
                widgets.button(
                    ui, "hint", box, show, tr("Show the move"), "bulb", keys=("h",), tooltip=tip
                )
        else:
            self._draw_summary(room)
        self.view.draw_moves(
            room, tr("The computer plays the replies that your repertoire expects.")
        )
        self._input.add_shortcuts()

    @property
    def _shapes(self) -> list[Shape]:
        """The arrows of the last comment. They are hidden while they could give a move away."""
        return shapes_in(self.drill.comments, self.drill.match.position.view.layout)

    def _draw_question(self, room: Area) -> None:
        ui, drill, theme = self.ui, self.drill, self.ui.theme
        assert drill.place is not None
        title, words, color = tr("Your move"), tr("Play the move of your repertoire"), theme.panel
        if drill.is_missed:
            moves = one_of(spoken(drill.match.position, move) for move in drill.place.moves)
            title, color = tr("One to learn"), theme.warning
            words = tr("Your repertoire has {moves}", moves=moves)
        elif not drill.is_asking:
            title, color = tr.in_context("the move was correct", "Right"), theme.good
            words = tr("That is the end of this line") if self._line_is_over else ""
        comments = joined("  ", self._comments)
        most = max(1, int((room.height - 270) / 19.6))
        height = 19.6 * len(ui.wrap(comments, room.width - 32, 13.5, most)) + 8 if comments else 0
        words = self._input.prompt or words
        task_height = 20.5 * max(1, len(ui.wrap(words, room.width - 32, 14, 3)))
        inner = widgets.tinted(ui, room.cut_top(109 + task_height + height, 8), color).inset(16, 12)
        row = inner.cut_top(40, 6)
        repertoire = drill.repertoire
        ui.picture(
            art.badge(repertoire.game.sides, repertoire.side, ui.px(40)),
            row.cut_left(40, 12).center,
        )
        ui.text(title, row, 20, bold=True)
        ui.paragraph(
            words, inner.cut_top(task_height, 5), 14, theme.text if drill.is_missed else ""
        )
        left = tr.plural("{count:,} position left", "{count:,} positions left", drill.left)
        widgets.progress(ui, inner.cut_bottom(32, 2), drill.share_done, left)
        ui.paragraph(comments, inner, 13.5, theme.text)

    def _draw_summary(self, room: Area) -> None:
        ui, drill = self.ui, self.drill
        inner = widgets.tinted(ui, room.cut_top(112, 8), ui.theme.good).inset(16, 12)
        ui.text(tr("Done for today"), inner.cut_top(34, 4), 22, bold=True)
        words = tr.plural(
            "You knew {known} of {count:,} position at once.",
            "You knew {known} of {count:,} positions at once.",
            len(drill.asked),
            known=drill.right_at_once,
        )
        ui.paragraph(words if drill.asked else tr("There is nothing to ask."), inner)
        widgets.main_button(ui, "done", room.cut_top(48, 6), self.host.back, tr("Done"))
        more = self._drill_more if drill.repertoire.questions else None
        widgets.button(
            ui, "drill more", room.cut_top(42, 8), more, tr("Drill some more"), "restart"
        )

    def _begin(self, repertoire: Repertoire) -> None:
        """With nothing due, it takes new positions, and then those that are due soonest."""
        work = workload(repertoire, self._schedule, time.time())
        self.drill = Drill(repertoire, self._schedule, work.today or work.later[:NEW_A_DAY])
        self.view = GameView(self.host, self.drill.match.history, repertoire.side == 1)
        self._next_line()

    def _drill_more(self) -> None:
        self._begin(self.drill.repertoire)

    def _next_line(self) -> None:
        self._is_trying = self._line_is_over = False
        self._comments: list[str] = []
        self._input.forget_moves()
        self.ui.redraw()
        if self.drill.next_line():
            history = self.drill.match.history
            self.view = GameView(
                self.host, history, self.view.flipped, max(0, len(history.plies) - 1)
            )
            self._note_comment()
            self.view.show_latest(history)
        else:
            play_sound(self.host, "end")

    def _try(self, move: Notation, dropped: bool) -> None:
        match = self.drill.match
        plies = len(match.plies)
        try:
            self.drill.answer(move)
        finally:  # The move is shown even if the library cannot store the answer.
            if len(match.plies) > plies:
                self._comments = []
                self._show_move(dropped)
            else:
                (tried := match.up_to(plies)).replay([move])
                self._is_trying = True
                self.view.show_latest(tried.history, dropped)

    def _show_move(self, dropped: bool = False) -> None:
        self._note_comment()
        self.view.show_latest(self.drill.match.history, dropped)
        play_sound(self.host, "move")

    def _note_comment(self) -> None:
        if words := words_in(self.drill.comments):
            match = self.drill.match
            move = in_a_sentence(match.positions[-2], match.plies[-1])
            self._comments.append(capitalised(with_detail(move, words)))

    def _edit(self) -> None:
        if place := self.drill.place:
            open_chapter(self.host, place.chapter, place.line)
