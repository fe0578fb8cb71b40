"""A game in play: it keeps the board and the session in step."""

import math
from functools import partial
from typing import TYPE_CHECKING

from boardgames.session import Session, Snapshot
from boardgames.session.actions import Do, Play, refusal
from boardgames.window.board.input import BoardInput
from boardgames.window.board.values import MoveValues
from boardgames.window.panels.cues import Cues
from boardgames.window.panels.game_view import GameView
from boardgames.window.panels.move_box import MoveBox
from boardgames.window.panels.pacing import Pacing
from boardgames.window.panels.settings import TURN_THE_BOARD
from boardgames.window.screen import Host, Screen
from boardgames.window.ui.controls import Callback

if TYPE_CHECKING:
    from boardgames.window.panels.guests import Guests

TURNING_PAUSE = 0.45


class LiveGame(Screen):
    """`PlayScreen` draws it, and its panel and commands act on it."""

    def __init__(self, host: Host, session: Session) -> None:
        super().__init__(host)
        self.session, self.now = session, session.snapshot
        self.input = BoardInput(self.ui, self._play)
        self.pacing, self._faced = Pacing(), -1
        self._cues, self.typing = Cues(host), MoveBox(host, self._play)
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
            self.answer(1 - self.now.offer, Do.DECLINE)
        if self.session.setup.clock and not (self.now.over or self.guests):
            self.act(Do.PAUSE)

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
        hold = ui.now < view.stage.ends + self.pacing.pause(before)
        self.session.poll(hold=hold)
        if self.guests:
            self.guests.update()
        self._show(self.session.snapshot, view.at_the_end)
        if self.pacing.stepping and self.now.position is not before.position:
            self.toggle_pause()
        if self.values and self.values.follow(view.history, view.stage.ply):
            ui.redraw()
            if self.values.on:
                self.note_help()
            if self.values.task and self.values.task.failure:
                self.host.dialogs.notify(self.values.task.failure)
        for notice in self.session.take_notices():
            self.host.dialogs.notify(notice)
        if self.now.gestures and view.at_the_end:
            self.input.play_premove(self.now.position)
        if self.now.gestures:
            self.typing.play_entered()
        self._cues.update(self.now)
        self._turn_the_board()

    def may(self, action: Do) -> Callback | None:
        refused = refusal(self.now, self.now.local_side, action)
        return None if refused else partial(self.act, action)

    def act(self, action: Do) -> None:
        takes_back = action in (Do.UNDO, Do.REDO)
        self.pacing.stepping &= not takes_back
        if action is Do.HINT:
            self.view.go_to(len(self.now.history.plies))
        now = self.session.act(self.now.local_side, action)
        self._show(now, takes_back or self.view.at_the_end, audible=not takes_back)
        if now.offer is not None and len(now.people) == 2:
            other = 1 - now.offer
            title = f"{now.sides[now.offer].label} offers a draw"
            detail = f"{now.sides[other].label}, do you accept?"
            accept, decline = (partial(self.answer, other, do) for do in (Do.ACCEPT, Do.DECLINE))
            self.host.dialogs.ask(title, detail, "Accept", accept, "Decline", decline)

    def undo(self) -> None:
        if not self.input.take_back() and self.may(Do.UNDO):
            self.act(Do.UNDO)

    def answer(self, side: int, action: Do) -> None:
        if not self.now.over:  # A clock may have run out behind the question.
            self._show(self.session.act(side, action), self.view.at_the_end)

    def _play(self, move: str, dropped: bool = False) -> None:
        self._show(self.session.act(self.now.turn, Play(move)), True, dropped)

    def note_help(self) -> None:
        if self.may(Do.CONSULT):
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
        closed = now.closed_offer if now.closed_offer is not before.closed_offer else None
        if closed and now.is_remote and closed.closer not in now.people:
            self.host.dialogs.notify(now.closing(None))
        is_new = (now.offer, now.terms) != (before.offer, before.terms)
        if is_new and now.guests and self.may(Do.ACCEPT) and self.host.screen is not self:
            self.host.dialogs.notify(f"{now.proposal}. Go back to the game to answer")
        if now.round != before.round:
            self._begin_round()
        elif (now.position, now.outcome) != (before.position, before.outcome):
            stage.history, self.changed_at, self._won_at = now.history, ui.now, -math.inf
            self.pacing.follow(now)
            pace = 0.0 if ui.reduced_motion else self.pacing.pace
            moved = follow and stage.show(len(now.history.plies), ui.now, pace, dropped)
            self._cues.clear()
            if audible:
                self._cues.follow_change(now, stage, moved)
            if audible and now.outcome and now.outcome.winner in now.people:
                self._won_at = max(ui.now, stage.ends)
            if now.over or len(now.history.plies) < len(before.history.plies) or not audible:
                self.input.premove = None
                self.typing.clear()

    def _begin_round(self) -> None:
        self.view = GameView(self.host, self.now.history, flipped=self.now.people == [1])
        self.pacing.stepping, self.changed_at, self._won_at = False, self.ui.now, -math.inf
        self._faced, self.input.premove = -1, None
        self.typing.begin_again()
        self.ui.spend_press()

    def toggle_pause(self) -> None:
        self.pacing.stepping = False
        if not self.now.over:
            self.act(Do.GO_ON if self.now.paused else Do.PAUSE)

    def step(self) -> None:
        if self.now.paused:
            self.act(Do.GO_ON)
        self.pacing.stepping = True
