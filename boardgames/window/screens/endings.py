"""The screen on which a game's endings are played out against Master."""

from boardgames.core.game import AnyGame, Notation
from boardgames.core.phrase import joined, sentences, tr
from boardgames.core.status import with_reason
from boardgames.jobs.worker import Worker
from boardgames.practice.endings import (
    MOVES_TO_HOLD,
    EndingAttempt,
    Stage,
    done_endings,
    endings_of,
)
from boardgames.window.board import art
from boardgames.window.board.input import BoardInput
from boardgames.window.board.move_marker import mark_move
from boardgames.window.panels.game_view import STEPPING_KEYS, GameView
from boardgames.window.screen import Host, Screen, play_sound
from boardgames.window.ui import lists, widgets
from boardgames.window.ui.layout import Area
from boardgames.window.ui.lists import MenuItem

GOALS = {"win": tr("{side} to play and win"), "draw": tr("{side} to play and draw")}
SHORT_GOALS = {
    "win": tr.in_context("the goal of an ending", "Win"),
    "draw": tr.in_context("the goal of an ending", "Draw"),
}
DONE = tr.in_context("said of an ending", "done")


class EndingScreen(Screen):
    """It opens on the first ending that has not been done."""

    def __init__(self, host: Host, game: AnyGame) -> None:
        super().__init__(host)
        self._game = game
        self._endings = endings_of(game)
        self._done = done_endings(host.library, game)
        self._worker = Worker()
        self._input = BoardInput(self.ui, self._play)
        self._begin(self._done.index(False) if False in self._done else 0)

    def keys(self) -> dict[str, str]:
        own = {"H, U": tr("Hint, undo"), "R, N": tr("Start again, next ending"), "A": tr("Analyse")}
        return self.view.keys() | STEPPING_KEYS | own

    def close(self) -> None:
        self._worker.close()

    def update(self) -> None:
        plies = len(self.attempt.match.plies)
        try:
            if not self.view.stage.moving(self.ui.now) and self.attempt.poll():
                self.ui.redraw()
        finally:  # Master's move may end it too.
            if len(self.attempt.match.plies) != plies:
                self._show_move()

    def draw(self) -> None:
        ui, attempt, stage = self.ui, self.attempt, self.view.stage
        painter, room = self.view.lay_out()
        may_move = attempt.is_own_turn and self.view.at_the_end
        self._input.offer(stage.position if may_move else None)
        self._input.draw(painter, stage.sprites(ui, painter.geometry), stage.marks(ui.now))
        if may_move and attempt.hint:
            mark_move(painter, stage.position, attempt.hint)
        menu = [MenuItem("analyse", tr("Analyse"), self._analyse, "a")]
        self.view.draw_header(room, self.host.back, menu, tr("Endings"))
        titles = {str(number): each.title for number, each in enumerate(self._endings)}
        notes = {
            str(number): joined("  ·  ", [SHORT_GOALS[each.goal], DONE if done else ""])
            for number, (each, done) in enumerate(zip(self._endings, self._done, strict=True))
        }
        lists.select(
            ui, "ending", room.cut_top(42, 8), titles, str(self._number), self._choose, notes
        )
        self._draw_task(room)
        self._input.draw_buttons(room, attempt.hint)
        self._draw_buttons(room)
        self.view.draw_moves(room, tr("Master plays the other side."))
        self._input.add_shortcuts()

    def _draw_task(self, room: Area) -> None:
        ui, attempt, sides = self.ui, self.attempt, self._game.sides
        title, words, color = self._task()
        height = 20 * len(ui.wrap(words, room.width - 32, 13.5, 9))
        inner = widgets.tinted(ui, room.cut_top(70 + height, 8), color).inset(16, 12)
        row = inner.cut_top(36, 8)
        ui.picture(art.badge(sides, attempt.side, ui.px(36)), row.cut_left(36, 10).center)
        ui.text(
            title,
            row.inset(0, -2),
            17 if ui.text_width(title, 15, True) <= row.width else 15,
            bold=True,
        )
        ui.paragraph(words, inner.inset(0, -1), 13.5, ui.theme.text)

    def _task(self) -> tuple[str, str, str]:
        """A title, a few words, and a colour."""
        attempt, theme = self.attempt, self.ui.theme
        ending, outcome = attempt.ending, attempt.match.outcome
        if attempt.stage is Stage.PLAYING:
            title = GOALS[ending.goal].format(side=self._game.sides[attempt.side].name)
            return title, self._input.prompt or ending.idea, theme.panel
        result = ""
        if outcome:
            headlines = {None: tr("It is a draw"), attempt.side: tr("You win")}
            result = with_reason(headlines.get(outcome.winner, tr("Master wins")), outcome.reason)
        if attempt.stage is Stage.MISSED:
            words = sentences(result or tr("The goal is now out of reach"), ending.idea, stop=True)
            return tr("Not this time"), words, theme.warning
        held = tr.plural(
            "You held it for {count} move", "You held it for {count} moves", MOVES_TO_HOLD
        )
        advice = tr("Now try it with no help") if attempt.helped else ""
        return tr("Well played"), sentences(result or held, advice, stop=True), theme.good

    def _draw_buttons(self, room: Area) -> None:
        ui, attempt = self.ui, self.attempt
        if attempt.stage is Stage.REACHED:
            onward = self._next if self._number + 1 < len(self._endings) else None
            box = room.cut_top(46, 8)
            widgets.button(ui, "next", box, onward, tr("Next"), "right", "accent", ("enter", "n"))
        else:
            ui.shortcut(self._next, "n")
        done = tr("{done} of {total} done", done=sum(self._done), total=len(self._done))
        if attempt.stage is Stage.PLAYING and attempt.ending.goal == "draw":
            done = tr.plural(
                "Hold it for {count} move. So far: {played}",
                "Hold it for {count} moves. So far: {played}",
                MOVES_TO_HOLD,
                played=attempt.own_moves,
            )
        ui.text(done, room.cut_bottom(20, 6), 13, ui.theme.muted, align="center")
        ask = attempt.ask_for_a_hint if attempt.is_own_turn and not attempt.hint else None
        undo = self._undo if attempt.own_moves else None
        restart = self._restart if attempt.own_moves or attempt.helped else None
        buttons = [
            widgets.Button("hint", ask, tr("Hint"), "bulb", ("h",)),
            widgets.Button("undo", undo, tr("Undo"), "undo", ("u", "ctrl+z")),
            widgets.Button("again", restart, tr("Again"), "restart", ("r",)),
        ]
        widgets.buttons(ui, room.cut_bottom(38, 8).columns(3, 6), buttons)

    def _begin(self, number: int) -> None:
        self._number = number
        self.attempt = EndingAttempt(
            self.host.library, self._worker, self._game, self._endings[number]
        )
        self.view = GameView(self.host, self.attempt.match.history, self.attempt.side == 1)
        self._input.forget_moves()
        self.ui.ignore_double_click()

    def _choose(self, number: str) -> None:
        self._begin(int(number))

    def _restart(self) -> None:
        self._begin(self._number)

    def _next(self) -> None:
        self._begin((self._number + 1) % len(self._endings))

    def _play(self, move: Notation, dropped: bool) -> None:
        try:
            self.attempt.play(move)
        finally:  # The move stands even if the library cannot note that the ending is done.
            self._show_move(dropped)

    def _show_move(self, dropped: bool = False) -> None:
        attempt = self.attempt
        self.view.show_latest(attempt.match.history, dropped)
        self._done[self._number] |= attempt.stage is Stage.REACHED and not attempt.helped
        play_sound(self.host, "end" if attempt.stage is Stage.REACHED else "move")

    def _undo(self) -> None:
        self.attempt.take_back()
        self.view.show_latest(self.attempt.match.history)

    def _analyse(self) -> None:
        self.attempt.helped |= self.attempt.stage is Stage.PLAYING
        self.host.open_board(self.attempt.match.up_to(self.view.stage.ply), self.view.flipped)
