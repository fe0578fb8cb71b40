"""Solving puzzles, one after another: also a game's mistakes, tried again."""

from functools import partial

from pygame import FRect

from boardgames.analysis.review import Mark
from boardgames.core.colors import mix
from boardgames.core.errors import InputError
from boardgames.core.game import Notation
from boardgames.core.match import History, Match
from boardgames.core.text import capitalised
from boardgames.jobs.worker import Task
from boardgames.practice.attempt import Attempt
from boardgames.practice.files import puzzle_endings
from boardgames.practice.sources import FilePuzzles, Mistakes, OwnPuzzles, Practice
from boardgames.window.board import art
from boardgames.window.board.input import BoardInput
from boardgames.window.board.move_marker import GREEN, RED, mark_move
from boardgames.window.board.painter import BoardPainter
from boardgames.window.panels.game_view import GameView
from boardgames.window.panels.puzzle_sources import RATING, PuzzleSources, in_words
from boardgames.window.screen import Host, Screen
from boardgames.window.screens.file_chooser import FileScreen
from boardgames.window.ui import widgets
from boardgames.window.ui.layout import columns, cut_bottom, cut_left, cut_top, inset
from boardgames.window.ui.lists import Entry
from boardgames.wording import numbered, spoken

REPLY_PAUSE, WRONG_PAUSE = 0.35, 0.7
MOST_BAD_PUZZLES = 20
"""In a row, before it gives up on their source."""


class PuzzleScreen(Screen):
    def __init__(self, host: Host, practice: Practice) -> None:
        super().__init__(host)
        self.practice = practice
        self.attempt: Attempt | None = None
        self._input = BoardInput(self.ui, self._try)
        self._sources = (
            None if isinstance(practice, Mistakes) else PuzzleSources(host, self._use, self._browse)
        )
        self.view = GameView(
            host, Match(host.registry.game(next(iter(host.registry.games)))).history, False
        )
        self._tried: History | None = None
        """With a move that is on the board, and not accepted."""
        self._opinion: Task[None, Mark | None] | None = None
        self._news, self._color, self._remark = "", "", ""
        self._hinted = self._shown = False
        self._use(practice)

    def close(self) -> None:
        self.practice.close()

    def update(self) -> None:
        attempt, waited = self.attempt, self.ui.now - self.view.stage.ends
        if self.practice.poll():
            self.ui.redraw()
            if not attempt:
                self._next()
        while self.practice.notices:
            self.host.dialogs.notify(self.practice.notices.pop(0))
        if self._opinion:
            self._hear(self._opinion)
        elif attempt and self._tried and waited > WRONG_PAUSE:
            self._tried = None
            self._stage(attempt.match.history)
        elif (
            attempt
            and not (attempt.is_over or self._tried)
            and waited > REPLY_PAUSE
            and (self._shown or not attempt.solvers_turn)
        ):
            self._play(None)

    def draw(self) -> None:
        ui, stage, attempt = self.ui, self.view.stage, self.attempt
        painter, room = self.view.lay_out()
        self._input.offer(stage.position if self._awaits_a_move else None)
        self._input.draw(painter, stage.sprites(ui, painter.geometry), stage.marks(ui.now))
        if not attempt:
            ui.rounded(ui.units(painter.geometry.frame), f"{ui.theme.background}b0", 8)
        elif self._awaits_a_move and not stage.moving(ui.now):
            self._draw_help(painter, attempt)
        is_own = isinstance(self.practice, OwnPuzzles) and attempt
        menu = [Entry("retire", "Do not show this again", self._retire)] if is_own else []
        self.view.draw_header(
            cut_top(room, 36, 8), self.host.back, menu, "Puzzles" if self._sources else "Retry"
        )
        if self._sources:
            self._sources.draw(room, self.practice)
        ui.text(self.practice.tally, cut_bottom(room, 22, 8), 13, ui.theme.muted, align="center")
        if attempt:
            self._draw_task(room, attempt)
            self._input.draw_buttons(
                room, attempt.expected if self._hinted and self._awaits_a_move else None
            )
            self._draw_buttons(room, attempt)
        else:
            self._draw_wait(room)
        self._input.add_shortcuts()

    @property
    def _awaits_a_move(self) -> bool:
        return bool(self.attempt and self.attempt.solvers_turn and not (self._tried or self._shown))

    def _draw_help(self, painter: BoardPainter, attempt: Attempt) -> None:
        here = attempt.match.position
        if isinstance(self.practice, Mistakes):
            mark_move(painter, here, self.practice.played, RED)
        if self._hinted:  # The piece to move; where none travels, the place.
            path = here.written_gestures[attempt.expected].path
            if path:
                painter.mark(painter.layout[path[0]], GREEN, 8)
            else:
                mark_move(painter, here, attempt.expected)

    def _draw_task(self, room: FRect, attempt: Attempt) -> None:
        ui, puzzle, sides = self.ui, attempt.puzzle, attempt.match.game.sides
        facts = [puzzle.source, f"Rated {puzzle.rating}" if puzzle.rating else ""]
        facts += [", ".join(map(in_words, puzzle.themes)), self._remark] if attempt.is_over else []
        details = "  ·  ".join(filter(None, facts[:2])), *filter(None, facts[2:])
        heights = [19 * len(ui.lines(text, room.width - 32, 13, 3)) + 4 for text in details]
        box, color = cut_top(room, 128 + sum(heights), 10), self._color or ui.theme.panel
        ui.rounded(box, mix(ui.theme.panel, color, 0.12), 14, mix(ui.theme.panel, color, 0.5))
        inner = inset(box, 16, 14)
        row = cut_top(inner, 44, 10)
        ui.picture(art.badge(sides, attempt.side, ui.px(44)), cut_left(row, 44, 12).center)
        ui.text(
            self._news if attempt.is_over else f"{sides[attempt.side].name} to move",
            row,
            20,
            bold=True,
        )
        prompt = "Find the best move" if self._sources else "Find a better move"
        words = (
            self._solution(attempt)
            if attempt.is_over
            else self._input.prompt or self._news or prompt
        )
        ui.paragraph(words, cut_top(inner, 44, 4), 14.5, self._color or ui.theme.text)
        for text, height in zip(details, heights, strict=True):
            ui.paragraph(text, cut_top(inner, height), 13)

    def _solution(self, attempt: Attempt) -> str:
        match, start = attempt.match, len(attempt.puzzle.moves)
        return "  ".join(numbered(match.node.path()[start], match.notation[start:]))

    def _draw_buttons(self, room: FRect, attempt: Attempt) -> None:
        ui = self.ui
        if attempt.is_over:
            widgets.button(
                ui,
                "next",
                cut_top(room, 48, 8),
                self._next,
                "Next",
                "right",
                "accent",
                ("enter", "n"),
            )
            analyse = partial(self.host.open_board, attempt.match, self.view.flipped)
            widgets.button(
                ui, "analyse", cut_top(room, 40), analyse, "Analyse", "search", keys=("a",)
            )
            return
        hint, show, skip = columns(cut_top(room, 40), 3, 6)
        ready = self._awaits_a_move
        widgets.button(ui, "hint", hint, self._hint if ready else None, "Hint", "bulb", keys=("h",))
        widgets.button(ui, "solution", show, self._show if ready else None, "Solution", keys=("s",))
        widgets.button(ui, "skip", skip, self._next, "Skip", keys=("n",))

    def _draw_wait(self, room: FRect) -> None:
        ui, practice = self.ui, self.practice
        box = cut_top(room, 132, 10)
        ui.rounded(box, ui.theme.panel, 14)
        inner = inset(box, 16, 14)
        if practice.share is not None:
            widgets.progress(ui, cut_bottom(inner, 32), practice.share, f"{practice.share:.0%}")
        elif practice.status.endswith("…"):
            widgets.busy(ui, cut_left(cut_bottom(inner, 16), 39))
        ui.paragraph(capitalised(practice.status), inner, 14.5, ui.theme.text)
        if practice.is_over and not self._sources:
            widgets.button(
                ui,
                "done",
                cut_top(room, 48),
                self.host.back,
                "Back to the review",
                look="accent",
                keys=("enter",),
            )

    def _use(self, practice: Practice) -> None:
        if practice is not self.practice:
            self.practice.close()
        if isinstance(practice, FilePuzzles):
            practice.rating = self.host.settings.get(RATING, practice.rating)
        if isinstance(practice, OwnPuzzles):
            self.view = GameView(
                self.host, Match(self.host.registry.game(practice.game_id)).history, False
            )
        self.practice = practice
        self._next()

    def _browse(self) -> None:
        self.host.push(
            FileScreen(self.host, puzzle_endings(self.host.registry), self.host.open_file)
        )

    def _next(self) -> None:
        self.attempt = self._tried = self._opinion = None
        self._news, self._color, self._remark, self._hinted, self._shown = "", "", "", False, False
        self.ui.spend_press()
        for _ in range(MOST_BAD_PUZZLES):
            if not (puzzle := self.practice.take()):
                return
            try:
                self.attempt = Attempt(puzzle, self.host.registry.game(puzzle.game, puzzle.options))
            except InputError as error:
                self.practice.status = f"{puzzle.source or 'A puzzle'} does not hold: {error}"
                continue
            history = self.attempt.match.history
            self.view = GameView(
                self.host, history, self.attempt.side == 1, max(0, len(history.plies) - 1)
            )
            self._stage(history)
            return

    def _stage(self, history: History, dropped: bool = False) -> None:
        self.view.stage.history = history
        self.view.stage.show(
            len(history.plies), self.ui.now, float(not self.ui.reduced_motion), dropped
        )
        self.ui.redraw()

    def _try(self, word: Notation, dropped: bool) -> None:
        attempt = self.attempt
        assert attempt is not None
        if attempt.is_right(word):
            self._play(word, dropped)
            return
        tried = attempt.match.up_to(len(attempt.match.plies))
        tried.replay([word])
        self._tried, self._opinion = tried.history, self.practice.second_opinion(tried.history)
        self._stage(self._tried, dropped)
        self._news, self._color = "Checking…", ""
        if not self._opinion:
            self._refuse("That is not it")

    def _hear(self, opinion: Task[None, Mark | None]) -> None:
        opinion.poll()
        if opinion.running or not self._tried:
            return
        self._opinion, word = None, self._tried.plies[-1].text
        if opinion.failure:
            self._news = capitalised(opinion.failure)
        elif opinion.result:
            self._refuse(f"That {opinion.result.why}")
        else:
            self._tried = None
            self._play(word)
        self.ui.redraw()

    def _refuse(self, why: str) -> None:
        self._news, self._color = f"{why}. Try again.", self.ui.theme.bad
        self._note_wrong_try()

    def _play(self, word: Notation | None, dropped: bool = False) -> None:
        """The solver's move, or else the solution's next."""
        attempt = self.attempt
        assert attempt is not None
        expected = attempt.expected
        attempt.play(word)
        self._stage(attempt.match.history, dropped)
        self._hinted = False
        self._sound("end" if attempt.is_over and not self._shown else "move")
        if self._shown:
            self._news, self._color = "The solution", ""
        elif word:
            self._news, self._color = "Right. Go on.", self.ui.theme.good
        if attempt.is_over and not self._shown:
            best = spoken(attempt.match.positions[-2], expected)
            self._news = "Solved" if word in (None, expected) else f"Good too, as is {best}"
            if attempt.clean:
                self._remark = self.practice.record(attempt)

    def _note_wrong_try(self) -> None:
        if self.attempt and self.attempt.clean:
            self.attempt.clean = False
            self._remark = self.practice.record(self.attempt)

    def _hint(self) -> None:
        self._hinted = True
        self._note_wrong_try()

    def _show(self) -> None:
        self._shown = True
        self._note_wrong_try()

    def _retire(self) -> None:
        if isinstance(self.practice, OwnPuzzles) and self.attempt:
            self.practice.schedule.retire(self.attempt.puzzle)
            self._next()

    def _sound(self, name: str) -> None:
        if not self.host.settings.get("muted", False):
            self.host.sounds.play(name)
