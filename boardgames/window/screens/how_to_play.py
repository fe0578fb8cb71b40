"""How to play: a game's rules in short steps, with a board to try them on."""

from functools import partial

from boardgames.core.game import AnyGame, Notation
from boardgames.core.phrase import tr
from boardgames.practice.walkthrough import RIGHT, Walkthrough
from boardgames.window.board.input import BoardInput
from boardgames.window.board.move_marker import mark_move
from boardgames.window.panels.game_view import GameView
from boardgames.window.screen import Host, Screen, play_sound
from boardgames.window.ui import lists, widgets
from boardgames.window.ui.layout import Area

TEXT_SIZE, LINE_HEIGHT = 17, 25
MAX_TEXT_HEIGHT = 330


class HowToPlayScreen(Screen):
    def __init__(self, host: Host, game: AnyGame) -> None:
        super().__init__(host)
        self.walkthrough = Walkthrough(game)
        self._input = BoardInput(self.ui, self._try)
        self._go_to(0)

    def keys(self) -> dict[str, str]:
        return {"Left, Right": tr("The step before, or the next")} | self.view.keys()

    def draw(self) -> None:
        ui, stage, walkthrough = self.ui, self.view.stage, self.walkthrough
        painter, room = self.view.lay_out()
        self._input.offer(stage.position if walkthrough.awaits_a_move else None)
        self._input.draw(painter, stage.sprites(ui, painter.geometry), stage.marks(ui.now))
        if walkthrough.hint:
            mark_move(painter, stage.position, walkthrough.hint)
        self.view.draw_header(room, self.host.back, None, tr("How to play"))
        self._draw_buttons(room.cut_bottom(48, 8))
        self._draw_text(room)
        self._draw_task(room)
        self._input.draw_buttons(room, walkthrough.hint)
        self._input.add_shortcuts()

    def _draw_text(self, room: Area) -> None:
        ui, walkthrough = self.ui, self.walkthrough
        lines = ui.wrap(walkthrough.rule.text, room.width - 36, TEXT_SIZE, 500)
        box = room.cut_top(min(LINE_HEIGHT * len(lines), MAX_TEXT_HEIGHT) + 68, 10)
        ui.rounded(box, ui.theme.panel, 14)
        inner = box.inset(18, 16)
        step = tr(
            "Step {number} of {total}", number=walkthrough.index + 1, total=len(walkthrough.rules)
        )
        widgets.caption(ui, step, inner.cut_top(22, 12))
        with lists.rows(ui, "rules", inner.inset(-12, 0), len(lines), LINE_HEIGHT) as rows:
            for index, row in rows:
                ui.text(lines[index], row.inset(12, 0), TEXT_SIZE)

    def _draw_task(self, room: Area) -> None:
        ui, walkthrough = self.ui, self.walkthrough
        if not walkthrough.task:
            return
        is_done = walkthrough.feedback == RIGHT
        words = self._input.prompt or walkthrough.instruction
        color = (
            ui.theme.good if is_done else ui.theme.warning if walkthrough.hint else ui.theme.accent
        )
        lines = len(ui.wrap(words, room.width - 72, 15.5, 6))
        inner = widgets.tinted(ui, room.cut_top(22.5 * lines + 30, 10), color).inset(18, 15)
        ui.icon("check" if is_done else "hand", inner.cut_left(24, 12).center, color, 24)
        ui.paragraph(words, inner, 15.5, ui.theme.text)

    def _draw_buttons(self, row: Area) -> None:
        ui, walkthrough = self.ui, self.walkthrough
        left, right = row.columns(2)
        before = partial(self._go_to, walkthrough.index - 1) if walkthrough.index else None
        widgets.button(ui, "previous", left, before, tr("Previous"), keys=("left",))
        style: widgets.Style = "plain" if walkthrough.awaits_a_move else "accent"
        if walkthrough.is_last:
            widgets.button(ui, "next", right, self.host.back, tr("Finish"), "", style, ("enter",))
        else:
            after = partial(self._go_to, walkthrough.index + 1)
            widgets.button(
                ui,
                "next",
                right,
                after,
                tr.in_context("a step of How to play", "Next"),
                "",
                style,
                ("enter", "right"),
            )

    def _go_to(self, index: int) -> None:
        self.walkthrough.go_to(index)
        self.view = GameView(self.host, self.walkthrough.match.history, flipped=False)
        self._input.forget_moves()
        self.ui.scrolls.pop("rules", None)

    def _try(self, move: Notation, dropped: bool) -> None:
        self.walkthrough.try_move(move)
        stage = self.view.stage
        stage.history = self.walkthrough.match.history
        pace = 0.0 if self.ui.reduced_motion else 1.0
        if stage.show(len(stage.history.plies), self.ui.now, pace, dropped):
            play_sound(self.host, "move")
