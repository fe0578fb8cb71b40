"""The screen on which a game is played."""

from dataclasses import replace
from functools import partial

from pygame import FRect

from boardgames.core.game import Move
from boardgames.core.match import Match
from boardgames.jobs.analyst import Analyst
from boardgames.session import Setup, Table
from boardgames.window.board.input import BoardInput
from boardgames.window.board.move_marker import mark_move
from boardgames.window.board.values import HEADROOM, draw_values
from boardgames.window.panels import players
from boardgames.window.panels.game_view import GameView, Menu, pasted_match
from boardgames.window.screen import Host, Screen
from boardgames.window.screens.file_chooser import choose_file, export_game
from boardgames.window.screens.replay import ReplayScreen
from boardgames.window.ui import widgets
from boardgames.window.ui.controls import Action
from boardgames.window.ui.layout import centred, columns, cut_bottom, cut_right, cut_top, inset

BUTTON_HEIGHT = 38
REPLY_PAUSE = 0.2
"""Seconds between a move's landing and the AI's reply, so that each can be followed."""

RESULT_PAUSE = 0.8
SPEEDS = (1.0, 2.0, 4.0, 16.0, 0.5)
WATCHING_PAUSE = 0.6
SECONDS_TO_HURRY = 1.2
"""Move now is offered after this long, so that it does not flash by with each quick reply."""


class PlayScreen(Screen):
    def __init__(self, host: Host, table: Table) -> None:
        super().__init__(host)
        self.table = table
        self._input = BoardInput(self.ui, self._play)
        self._speed = 1.0
        self._changed_at = 0.0
        self._sounds_due: list[tuple[float, str]] = []
        self._news: object = None
        analyst = host.registry.analyst(table.game)
        self._analyst = Analyst(analyst) if analyst and table.setup.hints else None
        self._show_values = False
        self._begin_round()
        if not host.settings.get("muted", False):
            host.sounds.load()

    @property
    def unsaved(self) -> bool:
        return not self.table.keeper.safe and any(each.worth_keeping for each in self.table.rounds)

    def hide(self) -> None:
        if self.table.setup.clock and not self.table.over:
            self.table.pause()

    def rest(self) -> None:
        self.table.rest()
        self._show_values = False
        if self._analyst:
            self._analyst.close()

    def close(self) -> None:
        self.table.close()
        if self._analyst:
            self._analyst.close()

    def update(self) -> None:
        table, ui, view = self.table, self.ui, self.view
        table.think()
        pause = REPLY_PAUSE if table.people else WATCHING_PAUSE / self._speed
        if table.answer and ui.now >= view.stage.ends + pause * (not self._stepping):
            watching = view.at_the_end
            table.play_answer()
            self._follow(watching)
            if self._stepping:
                self._toggle_pause()
        elif self._revision != table.match.revision:  # A clock or a draw offer has ended the game.
            self._follow(view.at_the_end)
        news = (
            table.thought,
            table.fault,
            table.adviser.hint,
            table.draw_offered,
            self._may_hurry,
            table.keeper.behind,
        )
        if news != self._news:
            self._news = news
            ui.redraw()
        shown = view.stage.ply if self._show_values else None
        if self._analyst and self._analyst.follow(table.match, shown):
            ui.redraw()
            table.notices += filter(None, [self._analyst.failure])
        while table.notices:
            self.host.notify(table.notices.pop(0))
        while self._sounds_due and self._sounds_due[0][0] <= ui.now:
            _, sound = self._sounds_due.pop(0)
            if not self.host.settings.get("muted", False):
                self.host.sounds.play(sound)

    def draw(self) -> None:
        ui, table, stage = self.ui, self.table, self.view.stage
        painter, room = self.view.lay_out(HEADROOM if self._show_values else 0)
        geometry, still = painter.geometry, not stage.moving(ui.now)
        ready = table.person_to_move and still and self.view.at_the_end and not table.paused
        self._input.offer(stage.position if ready else None)
        self._input.draw(painter, stage.sprites(ui, geometry), stage.marks(ui.now))
        if ready and table.adviser.hint:
            mark_move(ui, geometry, stage.position, table.adviser.hint.move)
        if self._analyst and self._analyst.position is stage.position and still:
            draw_values(ui, geometry, stage.position, self._analyst.scores)
        if table.paused and table.people and not table.over:
            board = ui.units(geometry.frame)
            ui.rounded(board, "#03071490", 8)
            go_on = centred(board, 190, 54)
            widgets.button(ui, "go on", go_on, self._toggle_pause, "Go on", "play", "accent")
        self._draw_panel(room)
        self._input.add_shortcuts()

    def _draw_panel(self, room: FRect) -> None:
        ui, table, view = self.ui, self.table, self.view
        view.draw_header(cut_top(room, 36, 8), self._leave, self._menu())
        for side in view.sides_downward:
            players.draw_seat(
                ui, cut_top(room, players.CARD_HEIGHT, 8), table, view.stage.position, side
            )
        ended = table.over and not (view.at_the_end and view.stage.moving(ui.now))
        if ended:
            height = players.verdict_height(ui, room.width, table)
            place = players.draw_verdict(ui, cut_top(room, height, 8), table)
            widgets.button(ui, "quit", place, self.host.quit, "Quit")
        else:
            self._draw_status(cut_top(room, 62, 4))
        if not view.at_the_end:
            self._draw_branching(cut_top(room, 48, 8))
        elif ended:
            # An Enter that was meant for the last move must not sweep the final board away.
            keys = ("enter",) if ui.now > self._changed_at + RESULT_PAUSE else ()
            again, box = partial(self._next_round, True), cut_top(room, 48, 8)
            widgets.button(ui, "again", box, again, "Play again", "restart", "accent", keys)
        lower, upper = cut_bottom(room, BUTTON_HEIGHT, 8), cut_bottom(room, BUTTON_HEIGHT, 8)
        values = cut_bottom(room, 30, 8) if self._analyst else None
        if table.keeper.behind:
            ui.text("Not saved yet", cut_bottom(room, 20, 6), 13, ui.theme.warning, True, "center")
        view.draw_moves(room)
        if values and self._analyst:
            change = partial(setattr, self, "_show_values")
            label = (self._show_values and self._analyst.note) or "Show what each move is worth"
            row = inset(values, 4, 0)
            widgets.switch(ui, "values", row, label, self._show_values, change, ("v",))
        self._draw_upper_buttons(upper, ended)
        self._draw_lower_buttons(lower, ended)

    def _draw_status(self, box: FRect) -> None:
        ui, table = self.ui, self.table
        row = cut_top(box, 26)
        if table.over:
            return
        if table.setup.clock and table.people:
            icon, tooltip = ("play", "Go on") if table.paused else ("pause", "Pause")
            place = centred(cut_right(row, 32), 32, 30)
            widgets.button(
                ui, "pause", place, self._toggle_pause, "", icon, "quiet", ("p",), tooltip
            )
        if self._may_hurry:
            place = centred(cut_right(row, 92, 2), 90, 30)
            widgets.button(ui, "move now", place, table.hurry, "Move now", keys=("g",))
        elif table.can_hurry:
            ui.shortcut(table.hurry, "g")
        players.draw_status(ui, row, table, dots=not self._may_hurry)
        openly = not table.people or self.host.settings.get("show thinking", False)
        players.draw_thought(ui, box, table, openly)

    @property
    def _may_hurry(self) -> bool:
        return self.table.can_hurry and self.ui.now > self._changed_at + SECONDS_TO_HURRY

    def _draw_branching(self, row: FRect) -> None:
        view, (left, right) = self.view, columns(centred(row, row.width, 42), 2)
        latest = partial(view.go_to, len(view.match.plies))
        branch = None if view.stage.position.outcome else self._play_from_here
        widgets.button(self.ui, "latest", left, latest, "Back to game", look="accent")
        widgets.button(self.ui, "play on", right, branch, "Play from here")

    def _draw_upper_buttons(self, row: FRect, ended: bool) -> None:
        ui, table = self.ui, self.table
        undo = partial(self._take_back, table.undo) if table.can_undo else None
        redo = partial(self._take_back, table.redo) if table.can_redo else None
        left, middle, right = columns(row, 3, 6)
        widgets.button(ui, "undo", left, undo, "Undo", "undo", keys=("u", "ctrl+z"))
        widgets.button(
            ui, "redo", middle, redo, "Redo", "redo", keys=("r", "ctrl+y", "ctrl+shift+z")
        )
        if ended:
            review = self._review if table.match.plies else None
            widgets.button(ui, "review", right, review, "Review", "chart")
        elif table.people:
            may_ask = table.setup.hints and table.person_to_move and not table.paused
            hint = self._hint if may_ask else None
            widgets.button(ui, "hint", right, hint, "Hint", "bulb", keys=("h",))
        else:
            self._draw_restart(right)

    def _draw_lower_buttons(self, row: FRect, ended: bool) -> None:
        ui, table = self.ui, self.table
        left, middle, right = columns(row, 3, 6)
        if ended:
            widgets.button(ui, "menu", left, self.host.open_launcher, "Menu", "menu")
            widgets.button(ui, "export", middle, self._export, "Export", "export")
            self._draw_restart(right)
        elif table.people:
            resign = None if table.resigner is None else self._ask_to_resign
            draw = self._offer_draw if table.person_to_move and not table.draw_offered else None
            widgets.button(ui, "resign", left, resign, "Resign", "flag")
            widgets.button(ui, "draw", middle, draw, "Draw", "equal", tooltip="Offer a draw")
            self._draw_restart(right)
        else:
            label, icon = ("Play", "play") if table.paused else ("Pause", "pause")
            widgets.button(ui, "pause", left, self._toggle_pause, label, icon, keys=("space", "p"))
            widgets.button(ui, "step", middle, self._step, "Step", "step", keys=("s",))
            label, faster = f"{self._speed:g}\N{MULTIPLICATION SIGN}", self._change_speed
            widgets.button(ui, "speed", right, faster, label, "speed", keys=("x",), tooltip="Speed")

    def _draw_restart(self, box: FRect) -> None:
        restart = partial(self._unless_playing, "New game", partial(self._next_round, False))
        widgets.button(
            self.ui, "new", box, restart, "New", "restart", keys=("n",), tooltip="New game"
        )

    def _menu(self) -> Menu:
        items: dict[str, tuple[Action, str]] = {
            "Paste position": (self._paste, "ctrl+v"),
            "Export game": (self._export, "ctrl+s"),
            "Open file": (partial(choose_file, self.host), "ctrl+o"),
        }
        if self.table.setup.hints or self.table.over:
            items["Review"] = self._review, ""
        return items

    def _export(self) -> None:
        export_game(self.host, self.table.record())

    def _leave(self) -> None:
        self.host.unless_unsaved(self.host.back, only_this=True)

    def _unless_playing(self, yes: str, change: Action) -> None:
        """Ask before a game in progress is taken off the board."""
        table = self.table
        if table.over or not table.rounds[-1].worth_keeping:
            change()
        elif table.keeper.safe:
            detail = "This game is not finished. You can go on with it later, under Games."
            self.host.ask("Start again?", detail, yes, change, "Keep playing")
        else:
            self.host.ask(
                "Start again?", "This game is not saved yet, so it may be lost.", yes, change
            )

    def _begin_round(self) -> None:
        self.view = GameView(self.host, self.table.match, flipped=self.table.people == [1])
        self._revision, self._stepping = self.table.match.revision, False
        self._changed_at = self.ui.now
        self.ui.spend_press()

    def _follow(self, watching: bool = True, dropped: bool = False, audible: bool = True) -> None:
        """Bring the board up to date with the match, unless an earlier move is being looked at."""
        ui, stage, match = self.ui, self.view.stage, self.table.match
        pace = 0.0 if ui.reduced_motion else min(1.0, 2 / self._speed)
        moved = watching and stage.show(len(match.plies), ui.now, pace, dropped)
        self._sounds_due, self._changed_at, self._revision = [], ui.now, match.revision
        if moved and audible and stage.animation:
            lands = ui.now + (stage.ends - ui.now) * stage.animation.landing
            self._sounds_due.append((lands, "capture" if stage.animation.captures else "move"))
        if audible and match.outcome:
            self._sounds_due.append((stage.ends, "loss" if self.table.person_lost else "end"))
        ui.redraw()

    def _play(self, move: Move, dropped: bool) -> None:
        self.table.play(move)
        self._follow(dropped=dropped)

    def _take_back(self, change: Action) -> None:
        change()
        self._stepping = False
        self._follow(audible=False)

    def _hint(self) -> None:
        self.view.go_to(len(self.table.match.plies))
        self.table.ask_for_hint()

    def _review(self) -> None:
        screen = ReplayScreen(self.host, self.table.record(), self.view.flipped, ply=None)
        self.host.push(screen)
        screen.start_review()

    def _offer_draw(self) -> None:
        table, side = self.table, self.table.match.turn
        table.offer_draw()
        if len(table.people) == 2:
            title, detail = (
                f"{table.label(side)} offers a draw",
                f"{table.label(1 - side)}, do you accept?",
            )
            self.host.ask(title, detail, "Accept", table.agree_draw, "Decline")

    def _ask_to_resign(self) -> None:
        table, side = self.table, self.table.resigner
        assert side is not None
        detail = f"{table.label(side)} gives up, and {table.label(1 - side)} wins this round."
        self.host.ask("Resign?", detail, "Resign", table.resign)

    def _play_from_here(self) -> None:
        start = self.table.match.up_to(self.view.stage.ply)
        self.host.open_table(self._setup_at(start), on_top=True)

    def _paste(self) -> None:
        setup = self._setup_at(pasted_match(self.host, self.table.game))
        self._unless_playing("Paste", partial(self.host.open_table, setup))

    def _setup_at(self, start: Match) -> Setup:
        table = self.table
        setup = replace(table.setup, seats=(table.seat(0), table.seat(1)), save_path=None)
        return setup.starting_at(start)

    def _next_round(self, swap: bool) -> None:
        self.table.next_round(swap)
        self._begin_round()

    def _toggle_pause(self) -> None:
        self._stepping = False
        self.table.pause(not self.table.paused)

    def _step(self) -> None:
        self._stepping = True
        if self.table.paused:
            self.table.pause(False)

    def _change_speed(self) -> None:
        self._speed = SPEEDS[(SPEEDS.index(self._speed) + 1) % len(SPEEDS)]
