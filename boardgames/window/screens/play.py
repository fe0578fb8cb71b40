"""The screen on which a game is played."""

import math
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from pygame import FRect

from boardgames.core.errors import InputError
from boardgames.core.game import Notation
from boardgames.core.gesture import Gesture
from boardgames.core.match import Match
from boardgames.session import Session, Setup, Snapshot
from boardgames.session.actions import Do, Play, refusal
from boardgames.session.snapshot import Presence
from boardgames.storage.studies import Notebook
from boardgames.window.board.confetti import draw_confetti
from boardgames.window.board.input import BoardInput
from boardgames.window.board.move_marker import mark_move
from boardgames.window.board.premove import foreseen
from boardgames.window.board.values import HEADROOM, MoveValues
from boardgames.window.panels import players, status
from boardgames.window.panels.cues import Cues
from boardgames.window.panels.game_view import GameView, pasted_match
from boardgames.window.panels.move_box import MoveBox
from boardgames.window.panels.pacing import Pacing
from boardgames.window.panels.settings import TURN_THE_BOARD
from boardgames.window.screen import Host, Screen
from boardgames.window.screens.analysis import AnalysisScreen
from boardgames.window.screens.file_chooser import choose_file, export_game
from boardgames.window.ui import widgets
from boardgames.window.ui.controls import Callback
from boardgames.window.ui.layout import centred, columns, cut_bottom, cut_right, cut_top, inset
from boardgames.window.ui.lists import Entry

if TYPE_CHECKING:
    from boardgames.window.panels.guests import Guests

BUTTON_HEIGHT = 38
TURNING_PAUSE = 0.45
RESULT_PAUSE = 0.8
SECONDS_TO_HURRY = 1.2
"""Move now is offered after this long, so that it does not flash by with each quick reply."""


class _Button(NamedTuple):
    id: str
    action: Callback | None
    label: str
    icon: str
    keys: tuple[str, ...] = ()
    tooltip: str = ""


class PlayScreen(Screen):
    def __init__(self, host: Host, session: Session) -> None:
        super().__init__(host)
        self.session, self.now = session, session.snapshot
        self._input = BoardInput(self.ui, self._play)
        self._pacing, self._faced = Pacing(), -1
        self._cues, self._typing = Cues(host), MoveBox(host, self._play)
        analyst = session.setup.hints and host.registry.analyst(self.now.game)
        self.values = MoveValues(analyst) if analyst else None
        self._begin_round()
        self.guests: Guests | None = None
        if session.setup.has_guests:
            from boardgames.window.panels import guests

            self.guests = guests.Guests(host, session)

    @property
    def unsaved(self) -> bool:
        return self.now.at_risk

    def hide(self) -> None:
        if self.now.offer is not None and len(self.now.people) == 2:  # Its question goes too.
            self._answer(1 - self.now.offer, Do.DECLINE)
        if self.session.setup.clock and not (self.now.over or self.guests):
            self._act(Do.PAUSE)

    def rest(self) -> None:
        self.session.rest()
        if self.values:
            self.values.on = False
            self.values.worker.close()

    def close(self) -> None:
        if self.guests:
            self.guests.party.close()
        self.session.close()
        if self.values:
            self.values.worker.close()

    def idle(self, seconds: float) -> None:
        (self.guests.party.rest if self.guests else super().idle)(seconds)

    def update(self) -> None:
        ui, view, before = self.ui, self.view, self.now
        hold = ui.now < view.stage.ends + self._pacing.pause(before)
        self.session.poll(hold=hold)
        if self.guests:
            self.guests.update()
        self._show(self.session.snapshot, view.at_the_end)
        if self._pacing.stepping and self.now.position is not before.position:
            self._toggle_pause()
        if self.values and self.values.follow(view.history, view.stage.ply):
            ui.redraw()
            if self.values.on:
                self._own_up()
            if self.values.task and self.values.task.failure:
                self.host.dialogs.notify(self.values.task.failure)
        while self.session.notices:
            self.host.dialogs.notify(self.session.notices.pop(0))
        if self.now.gestures and view.at_the_end:
            self._input.play_premove(self.now.position)
        if self.now.gestures:
            self._typing.play_entered()
        self._cues.update(self.now)
        self._turn_the_board()

    def draw(self) -> None:
        ui, now, stage = self.ui, self.now, self.view.stage
        painter, room = self.view.lay_out(HEADROOM if self.values and self.values.on else 0)
        geometry, still = painter.geometry, not stage.moving(ui.now)
        ready = now.gestures and still and self.view.at_the_end
        if self._may_premove and not ready:
            self._input.offer_premove(self._foresee)
        else:
            self._input.offer(stage.position if ready else None)
        self._input.draw(painter, stage.sprites(ui, geometry), stage.marks(ui.now))
        if ready and now.hint:
            mark_move(painter, stage.position, now.hint.move)
        if self.values and still:
            self.values.draw(ui, geometry, stage.position)
        if now.paused and (now.people or now.guests) and not now.over:
            ui.rounded(board := ui.units(geometry.frame), "#03071490", 8)
            go_on = centred(board, 190, 54)
            widgets.button(ui, "go on", go_on, self._toggle_pause, "Go on", "play", "accent")
        self._draw_panel(room)
        self._input.add_shortcuts()
        if not now.over:
            self._typing.add_shortcuts()
        draw_confetti(ui, ui.units(geometry.frame), ui.now - self._won_at)

    def _draw_panel(self, room: FRect) -> None:
        ui, now, view = self.ui, self.now, self.view
        view.draw_header(cut_top(room, 36, 8), self._leave, self._menu())
        for side in view.sides_downward:
            card = cut_top(room, players.CARD_HEIGHT, 8)
            players.draw_seat(ui, card, now, view.stage.position, side)
        if ended := now.over and not (view.at_the_end and view.stage.moving(ui.now)):
            widgets.button(ui, "quit", status.draw_ending(ui, room, now), self.host.quit, "Quit")
        else:
            self._draw_status(cut_top(room, 62, 4))
        if now.guests and now.offer is not None:
            status.draw_offer(ui, room, now, self._may(Do.ACCEPT), self._may(Do.DECLINE))
        self._input.draw_buttons(room, now.hint.move if now.hint else None)
        if not view.at_the_end:
            left, right = columns(inset(cut_top(room, 48, 8), 0, 3), 2)
            latest = partial(view.go_to, len(now.history.plies))
            branch = None if view.stage.position.outcome or now.guests else self._play_from_here
            widgets.button(ui, "latest", left, latest, "Back to game", look="accent")
            widgets.button(ui, "play on", right, branch, "Play from here")
        elif ended and now.offer is None:
            # An Enter that was meant for the last move must not sweep the final board away.
            keys = ("enter",) if ui.now > self._changed_at + RESULT_PAUSE else ()
            again, box = self._may(Do.REMATCH), cut_top(room, 48, 8)
            label = f"Play level {now.next_level}" if now.next_level else "Play again"
            label = "Offer a rematch" if now.is_remote and now.people else label
            widgets.button(ui, "again", box, again, label, "restart", "accent", keys)
        lower, upper = (columns(cut_bottom(room, BUTTON_HEIGHT, 8), 3, 6) for _ in range(2))
        row = inset(cut_bottom(room, 30, 8), 4, 0) if self.values else None
        if not now.over:
            self._typing.draw(room, now.gestures)
        if now.behind:
            ui.text("Not saved yet", cut_bottom(room, 20, 6), 13, ui.theme.warning, True, "center")
        view.draw_moves(room)
        if row and (values := self.values):
            note = values.task.latest.note if values.task and values.task.latest else ""
            label, change = note or "Show what each move is worth", partial(setattr, values, "on")
            widgets.switch(ui, "values", row, label, values.on, change, ("v",))
        for box, b in zip(upper + lower, self._buttons(ended), strict=True):
            widgets.button(ui, b.id, box, b.action, b.label, b.icon, "plain", b.keys, b.tooltip)

    def _draw_status(self, box: FRect) -> None:
        ui, now, row = self.ui, self.now, cut_top(box, 26)
        if now.over:
            return
        if self.session.setup.clock and (now.people or now.guests):
            icon, tooltip = ("play", "Go on") if now.paused else ("pause", "Pause")
            place = centred(cut_right(row, 32), 32, 30)
            widgets.tool(ui, "pause", place, self._toggle_pause, icon, tooltip, "p")
        hurry, wait = self._may(Do.HURRY), self._changed_at + SECONDS_TO_HURRY - ui.now
        if hurry and wait < 0:
            place = centred(cut_right(row, 102, 2), 100, 30)
            widgets.button(ui, "move now", place, hurry, "Move now", keys=("g",))
        elif hurry:
            ui.shortcut(hurry, "g")
            ui.redraw(wait + 0.01)
        status.draw_turn(ui, row, now, dots=not hurry or wait >= 0)
        openly = not (now.people or now.guests) or self.host.settings.get("show thinking", False)
        if prompt := self._input.prompt:
            status.draw_prompt(ui, box, prompt, now)
        else:
            status.draw_thought(ui, box, now, openly)

    def _buttons(self, ended: bool) -> list[_Button]:
        """Two rows of three."""
        now, may = self.now, self._may
        back = self._undo if may(Do.UNDO) or self._input.prompt else None
        undo = _Button("undo", back, "Undo", "undo", ("u", "ctrl+z"))
        redo = _Button("redo", may(Do.REDO), "Redo", "redo", ("r", "ctrl+y", "ctrl+shift+z"))
        restart = partial(self._unless_playing, "New game", partial(self._act, Do.RESTART))
        new = _Button("new", may(Do.RESTART) and restart, "New", "restart", ("n",), "New game")
        if ended:
            start = self._review if now.history.plies else None
            review = _Button("review", start, "Review", "chart")
            menu = _Button("menu", self.host.open_launcher, "Menu", "menu")
            return [
                undo,
                redo,
                review,
                menu,
                _Button("export", self._export, "Export", "export"),
                new,
            ]
        if now.people or now.guests:
            hint = _Button("hint", may(Do.HINT), "Hint", "bulb", ("h",))
            hint = (
                _Button("links", self.guests.open, "Links", "phone", ("l",))
                if self.guests
                else hint
            )
            resign = _Button("resign", may(Do.RESIGN) and self._ask_to_resign, "Resign", "flag")
            draw = _Button("draw", may(Do.OFFER_DRAW), "Draw", "equal", (), "Offer a draw")
            return [undo, redo, hint, resign, draw, new]
        label, icon = ("Play", "play") if now.paused else ("Pause", "pause")
        pause = _Button("pause", self._toggle_pause, label, icon, ("space", "p"))
        times = f"{self._pacing.speed:g}\u00d7"
        speed = _Button("speed", self._pacing.speed_up, times, "speed", ("x",), "Speed")
        return [undo, redo, new, pause, _Button("step", self._step, "Step", "step", ("s",)), speed]

    def _menu(self) -> list[Entry]:
        studying = [Entry("analyse", "Analyse", self._analyse)]
        studying += [Entry("review", "Review", self._review)] if self.now.history.plies else []
        may_type = self.now.people and not self.now.over
        return [
            *([Entry("type", "Type a move", self._typing.open, "t")] if may_type else []),
            Entry("links", "Links for guests", self.guests.open)
            if self.guests
            else Entry("paste", "Paste position", self._paste, "ctrl+v"),
            Entry("export", "Export game", self._export, "ctrl+s"),
            Entry("open", "Open file", partial(choose_file, self.host), "ctrl+o"),
            *(studying if self.now.setup.hints or self.now.over else []),
        ]

    def _leave(self) -> None:
        leave = partial(self.host.unless_unsaved, self.host.back, only_this=True)
        if self.now.over or all(
            side.presence in (None, Presence.AWAITED) for side in self.now.sides
        ):
            leave()
        else:
            detail = (
                "The game ends for your guest too. You can go on with it later, with a new link."
            )
            self.host.dialogs.ask("Leave?", detail, "Leave", leave, "Keep playing")

    def _may(self, action: Do) -> Callback | None:
        refused = refusal(self.now, self.now.local_side, action)
        return None if refused else partial(self._act, action)

    def _act(self, action: Do) -> None:
        takes_back = action in (Do.UNDO, Do.REDO)
        self._pacing.stepping &= not takes_back
        if action is Do.HINT:
            self.view.go_to(len(self.now.history.plies))
        now = self.session.act(self.now.local_side, action)
        self._show(now, takes_back or self.view.at_the_end, audible=not takes_back)
        if now.offer is not None and len(now.people) == 2:
            other = 1 - now.offer
            title = f"{now.sides[now.offer].label} offers a draw"
            detail = f"{now.sides[other].label}, do you accept?"
            accept, decline = (partial(self._answer, other, do) for do in (Do.ACCEPT, Do.DECLINE))
            self.host.dialogs.ask(title, detail, "Accept", accept, "Decline", decline)

    def _undo(self) -> None:
        if not self._input.take_back() and self._may(Do.UNDO):
            self._act(Do.UNDO)

    def _answer(self, side: int, action: Do) -> None:
        if not self.now.over:  # A clock may have run out behind the question.
            self._show(self.session.act(side, action), self.view.at_the_end)

    def _play(self, move: str, dropped: bool = False) -> None:
        self._show(self.session.act(self.now.turn, Play(move)), True, dropped)

    @property
    def _may_premove(self) -> bool:
        now = self.now
        return len(now.people) == 1 and self.view.at_the_end and not (now.over or now.paused)

    def _foresee(self) -> Mapping[Notation, Gesture]:
        now, is_timed = self.now, bool(self.now.setup.clock)
        if now.gestures:  # The computer's piece is still on its way.
            return {w: each for w, each in now.gestures.items() if len(each.steps) > 1 or is_timed}
        return foreseen(now.position, now.people[0], single_steps=is_timed)

    def _own_up(self) -> None:
        if self._may(Do.CONSULT):
            self.session.act(self.now.local_side, Do.CONSULT)

    def _turn_the_board(self) -> None:
        """Between two people, if they like, once each move has been seen to land."""
        now, view = self.now, self.view
        wanted = len(now.people) == 2 and self.host.settings.get(TURN_THE_BOARD, False)
        if not (wanted and now.view.layout.flips and view.at_the_end) or now.over:
            return
        if self._faced != now.turn and self.ui.now >= view.stage.ends + TURNING_PAUSE:
            self._faced, view.flipped = now.turn, now.turn == 1
            self.ui.redraw()

    def _show(
        self, now: Snapshot, follow: bool, dropped: bool = False, audible: bool = True
    ) -> None:
        """Take on a snapshot. The board stays on an earlier move, unless it is to `follow`."""
        ui, stage, before, self.now = self.ui, self.view.stage, self.now, now
        if now != before:
            ui.redraw()
        for side in now.people if now.is_remote else ():
            for terms in now.sides[side].refused - before.sides[side].refused:
                self.host.dialogs.notify(f"{now.sides[1 - side].label} declines the {terms}")
        is_new = (now.offer, now.terms) != (before.offer, before.terms)
        if is_new and now.guests and self._may(Do.ACCEPT) and self.host.screen is not self:
            self.host.dialogs.notify(f"{now.proposal}. Go back to the game to answer")
        if now.round != before.round:
            self._begin_round()
        elif (now.position, now.outcome) != (before.position, before.outcome):
            stage.history, self._changed_at, self._won_at = now.history, ui.now, -math.inf
            self._pacing.follow(now)
            pace = 0.0 if ui.reduced_motion else self._pacing.pace
            moved = follow and stage.show(len(now.history.plies), ui.now, pace, dropped)
            self._cues.clear()
            if audible:
                self._cues.follow_change(now, stage, moved)
            if audible and now.outcome and now.outcome.winner in now.people:
                self._won_at = max(ui.now, stage.ends)
            if now.over or len(now.history.plies) < len(before.history.plies) or not audible:
                self._input.premove = None
                self._typing.clear()

    def _begin_round(self) -> None:
        self.view = GameView(self.host, self.now.history, flipped=self.now.people == [1])
        self._pacing.stepping, self._changed_at, self._won_at = False, self.ui.now, -math.inf
        self._faced, self._input.premove = -1, None
        self._typing.begin_again()
        self.ui.spend_press()

    def _notebook(self) -> Notebook:
        return Notebook(self.host.library, self.session.library_id, self.session.record())

    def _export(self) -> None:
        record = self.session.record()
        with suppress(InputError):  # A game must be exported most of all when the library fails.
            record = self._notebook().exported()
        export_game(self.host, record)

    def _analyse(self) -> AnalysisScreen:
        self._own_up()
        self.host.push(
            screen := AnalysisScreen(
                self.host, self._notebook(), self.view.flipped, self.view.stage.ply
            )
        )
        return screen

    def _review(self) -> None:
        if not (screen := self._analyse()).reviews.review:
            screen.start_review()

    def _unless_playing(self, yes: str, change: Callback) -> None:
        """Ask before a game in progress is taken off the board."""
        if self.now.over or not self.now.played:
            change()
        elif self.now.at_risk:
            self.host.dialogs.ask(
                "Start again?", "This game is not saved, and may be lost.", yes, change
            )
        else:
            detail = "This game is not finished. You can go on with it later, under Saved games."
            self.host.dialogs.ask("Start again?", detail, yes, change, "Keep playing")

    def _ask_to_resign(self) -> None:
        side, sides = self.now.local_side or 0, self.now.sides
        detail = f"{sides[side].label} gives up, and {sides[1 - side].label} wins this round."
        self.host.dialogs.ask("Resign?", detail, "Resign", partial(self._answer, side, Do.RESIGN))

    def _play_from_here(self) -> None:
        self._own_up()
        start = self.now.history.up_to(self.view.stage.ply)
        self.host.open_session(self._setup_at(start), on_top=True)

    def _paste(self) -> None:
        setup = self._setup_at(pasted_match(self.host, self.now.game))
        self._unless_playing("Paste", partial(self.host.open_session, setup))

    def _setup_at(self, start: Match) -> Setup:
        first, second = self.now.sides
        setup = replace(self.session.setup, clock=first.control, second_clock=second.control)
        return replace(setup, seats=(first.seat, second.seat), save_path=None).starting_at(start)

    def _toggle_pause(self) -> None:
        self._pacing.stepping = False
        if not self.now.over:
            self._act(Do.GO_ON if self.now.paused else Do.PAUSE)

    def _step(self) -> None:
        if self.now.paused:
            self._act(Do.GO_ON)
        self._pacing.stepping = True
