"""The screen on which a game is played."""

from functools import partial

from pygame import FRect

from boardgames.core.game import Move
from boardgames.table import Table
from boardgames.thinking.analyst import Analyst
from boardgames.window import panel, widgets
from boardgames.window.board import BoardPainter
from boardgames.window.board_input import BoardInput
from boardgames.window.geometry import Geometry, extent
from boardgames.window.layout import (
    centred,
    columns,
    cut_bottom,
    cut_left,
    cut_right,
    cut_top,
    inset,
)
from boardgames.window.move_log import MoveLog
from boardgames.window.screen import Host, Screen, mute_button
from boardgames.window.stage import Stage
from boardgames.window.ui import Action
from boardgames.window.values import draw_values

MARGIN = 20
PANEL_WIDTHS = (280, 350)
BUTTON_HEIGHT = 40
REPLY_PAUSE = 0.2
"""Seconds between a move's landing and the AI's reply, so that each can be followed."""

RESULT_PAUSE = 0.8
SPEEDS = (1.0, 2.0, 4.0, 16.0, 0.5)
WATCHING_PAUSE = 0.6


class PlayScreen(Screen):
    def __init__(self, host: Host, table: Table) -> None:
        super().__init__(host)
        self.table = table
        self.paused = False
        self.geometry: Geometry | None = None
        self._input = BoardInput(self.ui, self._play)
        self._log = MoveLog(self.ui)
        self._speed = 1.0
        self._stepping = False
        self._changed_at = 0.0
        self._sounds_due: list[tuple[float, str]] = []
        analyst = host.registry.analyst(table.game)
        self._analyst = Analyst(analyst) if analyst else None
        self._show_values = False
        self._begin_round()
        if not host.settings.get("muted", False):
            host.sounds.load()

    def close(self) -> None:
        self.table.close()
        if self._analyst:
            self._analyst.close()

    def update(self) -> None:
        table, ui = self.table, self.ui
        before = table.thought, table.fault
        if self._stepping or not self.paused:
            table.think()
            pause = REPLY_PAUSE if table.people else WATCHING_PAUSE / self._speed
            if table.answer and ui.now >= self.stage.ends + pause * (not self._stepping):
                self._stepping = False
                table.play_answer()
                self._follow()
        if before != (table.thought, table.fault):
            ui.redraw()
        if self._analyst and self._analyst.follow(table.match if self._show_values else None):
            ui.redraw()
            if self._analyst.failure:
                self.host.notify(self._analyst.failure)
        while table.notices:
            self.host.notify(table.notices.pop(0))
        while self._sounds_due and self._sounds_due[0][0] <= ui.now:
            _, sound = self._sounds_due.pop(0)
            if not self.host.settings.get("muted", False):
                self.host.sounds.play(sound)

    def draw(self) -> None:
        ui, stage = self.ui, self.stage
        grid = stage.position.view.grid
        room = inset(ui.area, MARGIN)
        across, down = extent(grid)
        board_width = min(room.height * across / down, room.width - MARGIN - PANEL_WIDTHS[0])
        panel_width = min(room.width - MARGIN - board_width, PANEL_WIDTHS[1])
        room = centred(room, board_width + MARGIN + panel_width, room.height)
        board = ui.pixels(cut_left(room, board_width, MARGIN))
        self.geometry = Geometry.fit(grid, board, self._flipped)

        ready = self.table.person_to_move and not stage.moving(ui.now)
        self._input.offer(stage.position if ready else None)
        painter = BoardPainter(ui, self.geometry, self.table.game.sides)
        self._input.draw(painter, stage.sprites(ui, self.geometry), stage.marks(ui.now))
        if self._analyst and self._analyst.position is stage.position and not stage.moving(ui.now):
            draw_values(ui, self.geometry, stage.position, self._analyst.scores)
        self._draw_panel(room)
        self._input.add_shortcuts()

    def _draw_panel(self, room: FRect) -> None:
        ui, table, view = self.ui, self.table, self.stage.position.view
        self._draw_header(cut_top(room, 36, 8))
        top_first = (1, 0) if view.grid.flips and not self._flipped else (0, 1)
        for side in top_first:
            panel.draw_player(ui, cut_top(room, panel.CARD_HEIGHT, 8), table, view, side)
        ended = table.over and not self.stage.moving(ui.now)
        if ended:
            height = panel.verdict_height(ui, room.width, table)
            panel.draw_verdict(ui, cut_top(room, height, 8), table)
            again = cut_top(room, 48, 8)
            # An Enter that was meant for the last move must not sweep the final board away.
            keys = ("enter",) if ui.now > self._changed_at + RESULT_PAUSE else ()
            widgets.button(
                ui, "again", again, self._play_again, "Play again", "restart", "accent", keys
            )
        else:
            status = cut_top(room, 30)
            thought = cut_top(room, 36 if len(table.people) < 2 else 0, 8)
            if not table.over:
                panel.draw_status(ui, status, table, self.paused and not self._stepping)
                panel.draw_thought(ui, thought, table)
        lower, upper = cut_bottom(room, BUTTON_HEIGHT, 8), cut_bottom(room, BUTTON_HEIGHT, 8)
        watching = None if table.people or ended else cut_bottom(room, BUTTON_HEIGHT, 8)
        values = cut_bottom(room, 30, 8) if self._analyst else None
        self._log.draw(room, table.match, self.stage.ply)
        if values and self._analyst:
            change = partial(setattr, self, "_show_values")
            label = (self._show_values and self._analyst.note) or "Show what each move is worth"
            widgets.switch(
                ui, "values", inset(values, 4, 0), label, self._show_values, change, ("v",)
            )
        if watching:
            self._draw_watching_buttons(watching)
        self._draw_takeback_buttons(upper)
        self._draw_leaving_buttons(lower, ended)

    def _draw_header(self, row: FRect) -> None:
        ui = self.ui
        leave = partial(
            self._unless_unfinished, "Leave this game?", "Leave", self.host.open_launcher
        )
        back = cut_left(row, 36, 6)
        widgets.button(ui, "back", back, leave, "", "back", "quiet", ("escape",), "Menu")
        mute = cut_right(row, 36)
        if self.stage.position.view.grid.flips:
            flip = cut_right(row, 36)
            widgets.button(
                ui, "flip", flip, self._flip, "", "flip", "quiet", ("f",), "Flip the board"
            )
        mute_button(self.host, mute)
        ui.text(self.table.game.title, row, 16, bold=True)

    def _draw_watching_buttons(self, row: FRect) -> None:
        ui = self.ui
        pause, step, speed = columns(row, 3)
        label, icon = ("Play", "play") if self.paused else ("Pause", "pause")
        widgets.button(ui, "pause", pause, self._toggle_pause, label, icon, keys=("space",))
        widgets.button(ui, "step", step, self._step, "Step", "step", keys=("s",))
        label = f"{self._speed:g}\N{MULTIPLICATION SIGN}"
        widgets.button(
            ui, "speed", speed, self._change_speed, label, "speed", keys=("x",), tooltip="Speed"
        )

    def _draw_takeback_buttons(self, row: FRect) -> None:
        table = self.table
        undo = partial(self._take_back, table.undo) if table.can_undo else None
        redo = partial(self._take_back, table.redo) if table.can_redo else None
        left, right = columns(row, 2)
        widgets.button(self.ui, "undo", left, undo, "Undo", "undo", keys=("u", "ctrl+z"))
        widgets.button(
            self.ui, "redo", right, redo, "Redo", "redo", keys=("r", "ctrl+y", "ctrl+shift+z")
        )

    def _draw_leaving_buttons(self, row: FRect, ended: bool) -> None:
        ui = self.ui
        left, right = columns(row, 2)
        if ended:
            widgets.button(ui, "menu", left, self.host.open_launcher, "Menu", "menu")
            widgets.button(ui, "quit", right, self.host.quit, "Quit", "close")
            return
        resign = None if self.table.resigner is None else self._ask_to_resign
        widgets.button(ui, "resign", left, resign, "Resign", "flag")
        restart = partial(self._unless_unfinished, "Start a new game?", "New game", self._restart)
        widgets.button(ui, "new", right, restart, "New game", "restart", keys=("n",))

    def _begin_round(self) -> None:
        self.stage = Stage(self.table.match)
        self._flipped = self.stage.position.view.grid.flips and self.table.people == [1]
        self.paused = self._stepping = False
        self.ui.spend_press()

    def _follow(self, dropped: bool = False, audible: bool = True) -> None:
        """Bring the board up to date with the match."""
        ui, stage = self.ui, self.stage
        pace = 0.0 if ui.reduced_motion else min(1.0, 2 / self._speed)
        moved = stage.show(len(self.table.match.plies), ui.now, pace, dropped)
        self._sounds_due, self._changed_at = [], ui.now
        if moved and audible and stage.animation:
            lands = ui.now + (stage.ends - ui.now) * stage.animation.landing
            self._sounds_due.append((lands, "capture" if stage.animation.captures else "move"))
        if audible and self.table.match.outcome:
            self._sounds_due.append((stage.ends, "end"))
        ui.redraw()

    def _play(self, move: Move, dropped: bool) -> None:
        self.table.play(move)
        self._follow(dropped)

    def _take_back(self, change: Action) -> None:
        change()
        self.paused, self._stepping = not self.table.people, False
        self._follow(audible=False)

    def _ask_to_resign(self) -> None:
        table, side = self.table, self.table.resigner
        assert side is not None
        detail = f"{table.label(side)} gives up, and {table.label(1 - side)} wins this round."
        self.host.ask("Resign?", detail, "Resign", self._resign)

    def _resign(self) -> None:
        self.table.resign()
        self._follow()

    def _unless_unfinished(self, question: str, yes: str, action: Action) -> None:
        table = self.table
        if table.people and table.match.plies and not table.over:
            self.host.ask(
                question, "The game in progress will be given up, with no result.", yes, action
            )
        else:
            action()

    def _restart(self) -> None:
        self.table.next_round(swap=False)
        self._begin_round()

    def _play_again(self) -> None:
        self.table.next_round()
        self._begin_round()

    def _flip(self) -> None:
        self._flipped = not self._flipped

    def _toggle_pause(self) -> None:
        self.paused = not self.paused

    def _step(self) -> None:
        self.paused = self._stepping = True

    def _change_speed(self) -> None:
        self._speed = SPEEDS[(SPEEDS.index(self._speed) + 1) % len(SPEEDS)]
