"""The puzzle screen. It is also used to retry a reviewed game's mistakes."""

from functools import partial

from boardgames.core.abilities import MovesInParts
from boardgames.core.errors import InputError
from boardgames.core.game import Notation
from boardgames.core.match import History, Match
from boardgames.core.phrase import capitalised, joined, number, sentences, tr, with_commas
from boardgames.practice.attempt import Attempt
from boardgames.practice.files import puzzle_endings
from boardgames.practice.sources import FilePuzzles, Mistakes, Opinion, OwnPuzzles, Practice
from boardgames.window.board import art
from boardgames.window.board.input import BoardInput
from boardgames.window.board.move_marker import GREEN, RED, mark_move
from boardgames.window.board.painter import BoardPainter
from boardgames.window.panels.game_view import GameView
from boardgames.window.panels.puzzle_sources import RATING, PuzzleSources, in_words
from boardgames.window.screen import Host, Screen, play_sound
from boardgames.window.screens.file_chooser import FileScreen
from boardgames.window.ui import widgets
from boardgames.window.ui.layout import Area
from boardgames.window.ui.lists import MenuItem
from boardgames.wording import numbered, spoken

REPLY_PAUSE, WRONG_PAUSE = 0.35, 0.7
MAX_BAD_PUZZLES = 20
"""After this many broken puzzles in a row, the screen gives up on their source."""


class PuzzleScreen(Screen):
    def __init__(self, host: Host, practice: Practice) -> None:
        super().__init__(host)
        self.practice = practice
        self.attempt: Attempt | None = None
        self._input = BoardInput(self.ui, self._try)
        is_retry = isinstance(practice, Mistakes)
        self._sources = None if is_retry else PuzzleSources(host, self._use, self._browse)
        self._show_start(next(iter(host.registry.games)))
        self._tried: History | None = None
        """The game with a tried move that is on the board but not accepted."""
        self._opinion: Opinion | None = None
        """The engine's check of whether that move is as good as the solution."""
        self._use(practice)

    def keys(self) -> dict[str, str]:
        return self.view.keys() | {
            "H, S": tr("Hint, solution"),
            "N": tr("Next puzzle"),
            "A": tr("Analyse"),
        }

    def close(self) -> None:
        self.practice.close()

    def update(self) -> None:
        attempt = self.attempt
        waited = self.ui.now - self.view.stage.ends
        if self.practice.poll():
            self.ui.redraw()
            if not attempt:
                self._next()
        while self.practice.notices:
            self.host.dialogs.notify(self.practice.notices.pop(0))
        is_playing = attempt and not (attempt.is_over or self._tried)
        if self._opinion:
            self._poll_opinion(self._opinion)
        elif attempt and self._tried and waited > WRONG_PAUSE:
            self._tried = None
            self.view.show_latest(attempt.match.history)
        elif is_playing and waited > REPLY_PAUSE and not self._awaits_a_move:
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
        retire = MenuItem("retire", tr("Do not show this again"), self._retire)
        menu = [retire] if self._may_come_back else []
        self.view.draw_header(
            room, self.host.back, menu, tr("Puzzles") if self._sources else tr("Retry")
        )
        if self._sources:
            self._sources.draw(room, self.practice)
        ui.text(self.practice.tally, room.cut_bottom(22, 8), 13, ui.theme.muted, align="center")
        if attempt:
            self._draw_task(room, attempt)
            hint = attempt.expected if self._hinted and self._awaits_a_move else None
            self._draw_buttons(room, attempt)
            if not attempt.is_over:
                self._input.draw_buttons(room.move(0, 8), hint)
        else:
            self._draw_wait(room)
        self._input.add_shortcuts()

    @property
    def _awaits_a_move(self) -> bool:
        is_busy = self._tried or self._solution_shown
        return bool(self.attempt and self.attempt.solvers_turn and not is_busy)

    @property
    def _may_come_back(self) -> bool:
        if not (self.attempt and isinstance(self.practice, OwnPuzzles)):
            return False
        return self.practice.is_from_schedule or not self.attempt.clean

    def _draw_help(self, painter: BoardPainter, attempt: Attempt) -> None:
        here = attempt.match.position
        if isinstance(self.practice, Mistakes):
            mark_move(painter, here, self.practice.played, RED)
        if self._hinted:  # Mark the pieces to move or, if none moves, the place to play.
            gesture = here.written_gestures[attempt.expected]
            paths = gesture.paths if isinstance(here.game, MovesInParts) else [gesture.path]
            for path in filter(None, paths):
                painter.mark(painter.layout[path[0]], GREEN, 8)
            if not any(paths):
                mark_move(painter, here, attempt.expected)

    def _draw_task(self, room: Area, attempt: Attempt) -> None:
        ui, puzzle, sides = self.ui, attempt.puzzle, attempt.match.game.sides
        facts = [puzzle.source, tr("Rated {rating}", rating=puzzle.rating) if puzzle.rating else ""]
        facts += (
            [with_commas(map(in_words, puzzle.themes)), self._remark] if attempt.is_over else []
        )
        details = joined("  ·  ", facts[:2]), *filter(None, facts[2:])
        heights = [19 * len(ui.wrap(text, room.width - 32, 13, 3)) + 4 for text in details]
        box = room.cut_top(128 + sum(heights), 10)
        inner = widgets.tinted(ui, box, self._color or ui.theme.panel).inset(16, 14)
        row = inner.cut_top(44, 10)
        ui.picture(art.badge(sides, attempt.side, ui.px(44)), row.cut_left(44, 12).center)
        if attempt.is_over:
            title, words = self._message, self._solution(attempt)
        else:
            title = tr("{name} to move", name=sides[attempt.side].name)
            task = tr("Find the best move") if self._sources else tr("Find a better move")
            words = self._input.prompt or self._message or task
        ui.text(title, row, 20, bold=True)
        ui.paragraph(words, inner.cut_top(44, 4), 14.5, self._color or ui.theme.text)
        for text, height in zip(details, heights, strict=True):
            ui.paragraph(text, inner.cut_top(height), 13)

    def _solution(self, attempt: Attempt) -> str:
        match = attempt.match
        start = len(attempt.puzzle.moves)
        return "  ".join(numbered(match.node.path()[start], match.notation[start:]))

    def _draw_buttons(self, room: Area, attempt: Attempt) -> None:
        ui = self.ui
        if attempt.is_over:
            box = room.cut_top(48, 8)
            widgets.button(
                ui, "next", box, self._next, tr("Next"), "right", "accent", ("enter", "n")
            )
            box = room.cut_top(40)
            analyse = partial(self.host.open_board, attempt.match, self.view.flipped)
            widgets.button(ui, "analyse", box, analyse, tr("Analyse"), "search", keys=("a",))
            return
        ask, show = (self._hint, self._show_solution) if self._awaits_a_move else (None, None)
        cost = tr("The puzzle then counts as missed")
        buttons = [
            widgets.Button("hint", ask, tr("Hint"), "bulb", ("h",), cost),
            widgets.Button("solution", show, tr("Solution"), keys=("s",)),
            widgets.Button("skip", self._next, tr("Skip"), keys=("n",)),
        ]
        widgets.buttons(ui, room.cut_top(40).columns(3, 6), buttons)

    def _draw_wait(self, room: Area) -> None:
        ui, practice = self.ui, self.practice
        box = room.cut_top(132, 10)
        ui.rounded(box, ui.theme.panel, 14)
        inner = box.inset(16, 14)
        if practice.share is not None:
            widgets.progress(
                ui, inner.cut_bottom(32), practice.share, number(practice.share, ".0%")
            )
        elif practice.status.endswith("…"):
            widgets.busy(ui, inner.cut_bottom(16).cut_left(39))
        ui.paragraph(capitalised(practice.status), inner, 14.5, ui.theme.text)
        if practice.is_over and not self._sources:
            widgets.main_button(
                ui, "done", room.cut_top(48), self.host.back, tr("Back to the review")
            )

    def _show_start(self, game_id: str) -> None:
        """Show a game's starting position until there is a puzzle."""
        self.view = GameView(self.host, Match(self.host.registry.game(game_id)).history, False)

    def _use(self, practice: Practice) -> None:
        if practice is not self.practice:
            self.practice.close()
        if isinstance(practice, FilePuzzles):
            practice.rating = self.host.settings.get(RATING, practice.rating)
        if isinstance(practice, OwnPuzzles):
            self._show_start(practice.game_id)
        self.practice = practice
        self._next()

    def _browse(self) -> None:
        endings = puzzle_endings(self.host.registry)
        self.host.push(FileScreen(self.host, endings, self.host.open_file))

    def _next(self) -> None:
        self.attempt = self._tried = self._opinion = None
        self._message = self._color = self._remark = ""
        self._hinted = self._solution_shown = False
        self._input.forget_moves()
        self.ui.ignore_double_click()
        for _ in range(MAX_BAD_PUZZLES):
            if not (puzzle := self.practice.take()):
                return
            try:
                self.attempt = Attempt(puzzle, self.host.registry.game(puzzle.game, puzzle.options))
            except InputError as error:
                self.practice.status = (
                    tr("{puzzle} does not hold: {error}", puzzle=puzzle.source, error=error)
                    if puzzle.source
                    else tr("A puzzle does not hold: {error}", error=error)
                )
                continue
            history = self.attempt.match.history
            before_last_move = max(0, len(history.plies) - 1)
            self.view = GameView(self.host, history, self.attempt.side == 1, before_last_move)
            self.view.show_latest(history)
            return

    def _try(self, move: Notation, dropped: bool) -> None:
        attempt = self.attempt
        assert attempt is not None
        if attempt.is_right(move):
            self._play(move, dropped)
            return
        tried = attempt.match.up_to(len(attempt.match.plies))
        tried.replay([move])
        self._tried = tried.history
        self._opinion = self.practice.second_opinion(attempt.puzzle, tried.history)
        self.view.show_latest(self._tried, dropped)
        self._message, self._color = tr("Checking…"), ""
        if not self._opinion:
            self._refuse(tr("That is not it"))

    def _poll_opinion(self, opinion: Opinion) -> None:
        opinion.poll()
        if opinion.running or not self._tried:
            return
        self._opinion = None
        move = self._tried.plies[-1].text
        if opinion.failure:
            self._message = capitalised(opinion.failure)
        elif opinion.result:
            # Translators: "That" is a move, and {why} is such as "loses a knight".
            self._refuse(tr("That {why}", why=opinion.result.why))
        else:
            self._tried = None
            self._play(move)
        self.ui.redraw()

    def _refuse(self, why: str) -> None:
        self._message, self._color = sentences(why, tr("Try again"), stop=True), self.ui.theme.bad
        self._note_wrong_try()

    def _play(self, move: Notation | None, dropped: bool = False) -> None:
        """Play the solver's move or, given None, the next move of the solution."""
        attempt = self.attempt
        assert attempt is not None
        expected = attempt.expected
        attempt.play(move)
        self.view.show_latest(attempt.match.history, dropped)
        self._hinted = False
        play_sound(self.host, "end" if attempt.is_over and not self._solution_shown else "move")
        if self._solution_shown:
            self._message, self._color = tr("The solution"), ""
        elif move:
            self._message, self._color = tr("Right. Go on."), self.ui.theme.good
        if attempt.is_over and not self._solution_shown:
            best = spoken(attempt.match.positions[-2], expected)
            is_expected = move in (None, expected)
            self._message = tr("Solved") if is_expected else tr("Good too, as is {move}", move=best)
            if attempt.clean:
                self._remark = self.practice.record(attempt)

    def _note_wrong_try(self) -> None:
        if self.attempt and self.attempt.clean:
            self.attempt.clean = False
            self._remark = self.practice.record(self.attempt)

    def _hint(self) -> None:
        self._hinted = True
        self._note_wrong_try()

    def _show_solution(self) -> None:
        self._solution_shown = True
        self._note_wrong_try()

    def _retire(self) -> None:
        if isinstance(self.practice, OwnPuzzles) and self.attempt:
            self.practice.schedule.retire(self.attempt.puzzle)
            self._next()
