"""A game in play: keeping the board in step with the session, and the player's commands."""

import math
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from boardgames.analysis.comments import Shape
from boardgames.core.draft import Draft
from boardgames.core.errors import InputError
from boardgames.core.game import Notation
from boardgames.core.match import Match
from boardgames.core.phrase import sentences, tr
from boardgames.core.position import Position
from boardgames.session import Session, Setup, Snapshot
from boardgames.session.actions import Do, Play, refusal
from boardgames.session.scale import level_of_spec, seat_at
from boardgames.session.snapshot import Presence
from boardgames.storage.studies import Notebook
from boardgames.window.board.input import BoardInput
from boardgames.window.board.values import MoveValues
from boardgames.window.panels.common_dialogs import TURN_THE_BOARD
from boardgames.window.panels.game_sounds import GameSounds
from boardgames.window.panels.game_view import GameView, pasted_match
from boardgames.window.panels.move_box import MoveBox
from boardgames.window.panels.pacing import Pacing
from boardgames.window.screen import Host, Screen, play_sound
from boardgames.window.screens.analysis import AnalysisScreen
from boardgames.window.screens.file_chooser import export_game
from boardgames.window.screens.setup import remember_computer
from boardgames.window.ui.controls import Callback

if TYPE_CHECKING:
    from boardgames.window.panels.guests import Guests

TURNING_PAUSE = 0.45


class LiveGame(Screen):
    """The behaviour of the play screen. Its subclass `PlayScreen` draws it."""

    def __init__(self, host: Host, session: Session) -> None:
        super().__init__(host)
        self.session = session
        self.snapshot = session.snapshot
        self.input = BoardInput(self.ui, self._play, partial(play_sound, host, "move"))
        self.typing = MoveBox(host, self._play)
        self.pacing = Pacing()
        self._faced: int | None = None  # The side that the board was last flipped towards.
        self._sounds = GameSounds(host)
        analyst = session.setup.hints and host.registry.analyst(self.snapshot.game)
        self.values = MoveValues(analyst) if analyst else None
        self.shapes: list[Shape] = []
        """The arrows and circles drawn on the board. A move clears them."""
        self._begin_round()
        self.guests: Guests | None = None
        if session.setup.has_guests:
            from boardgames.window.panels import guests

            self.guests = guests.Guests(host, session)

    @property
    def unsaved(self) -> bool:
        return self.snapshot.at_risk

    def hide(self) -> None:
        if (
            self.snapshot.offer is not None and len(self.snapshot.people) == 2
        ):  # Its dialog has closed.
            self.answer(1 - self.snapshot.offer, Do.DECLINE)
        if self.session.setup.clock and not (self.snapshot.over or self.guests):
            self.act(Do.PAUSE)

    def suspend(self) -> None:
        self.session.suspend()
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
        if self.guests:
            self.guests.party.wait(seconds)
        else:
            super().idle(seconds)

    def update(self) -> None:
        ui, view, before = self.ui, self.view, self.snapshot
        hold = ui.now < view.stage.ends + self.pacing.pause(before)
        self.session.poll(hold=hold)
        if self.guests:
            self.guests.update()
        self._show(self.session.snapshot, view.at_the_end)
        if self.pacing.stepping and self.snapshot.position is not before.position:
            self.toggle_pause()
        if self.values and self.values.follow(view.history, view.stage.ply):
            ui.redraw()
            if self.values.on:
                self.note_help()
            if self.values.task and self.values.task.failure:
                self.host.dialogs.notify(self.values.task.failure)
        for notice in self.session.take_notices():
            self.host.dialogs.notify(notice)
        if self.snapshot.gestures and view.at_the_end:
            self.input.play_premove(self.snapshot.position)
        if self.snapshot.gestures:
            self.typing.play_entered()
        self._sounds.update(self.snapshot)
        self._turn_the_board()

    def may(self, action: Do) -> Callback | None:
        """A callback that does the action, or None if it is not allowed at present."""
        refused = refusal(self.snapshot, self.snapshot.local_side, action)
        return None if refused else partial(self.act, action)

    def act(self, action: Do) -> None:
        takes_back = action in (Do.UNDO, Do.REDO)
        self.pacing.stepping &= not takes_back
        if action is Do.HINT:
            self.view.go_to(len(self.snapshot.history.plies))
        snapshot = self.session.act(self.snapshot.local_side, action)
        self._show(snapshot, takes_back or self.view.at_the_end, audible=not takes_back)
        if snapshot.offer is not None and len(snapshot.people) == 2:
            other = 1 - snapshot.offer
            title = tr("{name} offers a draw", name=snapshot.sides[snapshot.offer].label)
            detail = tr("{name}, do you accept?", name=snapshot.sides[other].label)
            accept, decline = (partial(self.answer, other, do) for do in (Do.ACCEPT, Do.DECLINE))
            self.host.dialogs.ask(title, detail, tr("Accept"), accept, tr("Decline"), decline)

    def undo(self) -> None:
        if not self.input.take_back() and self.may(Do.UNDO):
            self.act(Do.UNDO)

    def answer(self, side: int, action: Do) -> None:
        if not self.snapshot.over:  # A clock may have run out while the dialog was open.
            self._show(self.session.act(side, action), self.view.at_the_end)

    def _play(self, move: str, dropped: bool = False) -> None:
        """Ask first if it is a button, such as Pass, that the opponent can answer alike and win."""
        here = self.snapshot.position
        if not (reason := _loss_if_echoed(here, Notation(move))):
            self._play_now(move, dropped)
            return
        other = self.snapshot.sides[1 - here.turn].label
        label = Draft(here).buttons[Notation(move)].label
        title = tr.in_context("asks whether to play a move such as Pass", "{move}?", move=label)
        detail = tr(
            "If {name} does the same, the game ends and you lose: {reason}.",
            name=other,
            reason=reason,
        )
        self.host.dialogs.ask(title, detail, label, partial(self._play_now, move), tr("Play on"))

    def _play_now(self, move: str, dropped: bool = False) -> None:
        self._show(self.session.act(self.snapshot.turn, Play(move)), True, dropped)

    def note_help(self) -> None:
        if self.may(Do.CONSULT):
            self.session.act(self.snapshot.local_side, Do.CONSULT)

    def _turn_the_board(self) -> None:
        """Flip the board towards the side to move, if two people play and the setting is on."""
        snapshot, view = self.snapshot, self.view
        wanted = len(snapshot.people) == 2 and self.host.settings.get(TURN_THE_BOARD, False)
        if not (wanted and snapshot.view.layout.flips and view.at_the_end) or snapshot.over:
            return
        if self._faced != snapshot.turn and self.ui.now >= view.stage.ends + TURNING_PAUSE:
            self._faced = snapshot.turn
            view.flipped = snapshot.turn == 1
            self.ui.redraw()

    def _show(
        self, snapshot: Snapshot, follow: bool, dropped: bool = False, audible: bool = True
    ) -> None:
        """Show a new snapshot. Unless `follow`, the board stays on the move being looked at."""
        ui, stage = self.ui, self.view.stage
        before, self.snapshot = self.snapshot, snapshot
        if snapshot != before:
            ui.redraw()
        closed = snapshot.closed_offer if snapshot.closed_offer is not before.closed_offer else None
        if closed and snapshot.is_remote and closed.closer not in snapshot.people:
            self.host.dialogs.notify(snapshot.closing(None))
        is_new = (snapshot.offer, snapshot.terms) != (before.offer, before.terms)
        if is_new and snapshot.guests and self.may(Do.ACCEPT) and self.host.screen is not self:
            self.host.dialogs.notify(
                sentences(snapshot.proposal, tr("Go back to the game to answer"))
            )
        if snapshot.round != before.round:
            self._begin_round()
        elif (snapshot.position, snapshot.outcome) != (before.position, before.outcome):
            stage.history = snapshot.history
            self.shapes = []
            self.changed_at = ui.now
            self._won_at = -math.inf
            self.pacing.follow(snapshot)
            pace = 0.0 if ui.reduced_motion else self.pacing.pace
            moved = follow and stage.show(len(snapshot.history.plies), ui.now, pace, dropped)
            self._sounds.clear()
            if audible:
                self._sounds.follow_change(snapshot, stage, moved)
            if audible and snapshot.outcome and snapshot.outcome.winner in snapshot.people:
                self._won_at = max(ui.now, stage.ends)
            if (
                snapshot.over
                or len(snapshot.history.plies) < len(before.history.plies)
                or not audible
            ):
                self.input.premove = None
                self.typing.clear()

    def _begin_round(self) -> None:
        self.view = GameView(self.host, self.snapshot.history, flipped=self.snapshot.people == [1])
        self.pacing.stepping = False
        self.changed_at = self.ui.now
        self._won_at = -math.inf
        self._faced = None
        self.shapes = []
        self.input.premove = None
        self.input.forget_moves()
        self.typing.begin_again()
        self.ui.ignore_double_click()

    def toggle_pause(self) -> None:
        self.pacing.stepping = False
        if not self.snapshot.over:
            self.act(Do.GO_ON if self.snapshot.paused else Do.PAUSE)

    def step(self) -> None:
        if self.snapshot.paused:
            self.act(Do.GO_ON)
        self.pacing.stepping = True

    def leave(self) -> None:
        leave = partial(self.host.unless_unsaved, self.host.back, only_this=True)
        has_guest = any(
            side.presence not in (None, Presence.AWAITED) for side in self.snapshot.sides
        )
        if has_guest and not self.snapshot.over:
            detail = tr(
                "The game ends for your guest too. You can go on with it later, with a new link."
            )
            self.host.dialogs.ask(tr("Leave?"), detail, tr("Leave"), leave, tr("Keep playing"))
        else:
            leave()

    def export(self) -> None:
        record = self.session.record()
        with suppress(InputError):  # Export matters most when the library fails.
            record = self._notebook().exported()
        export_game(self.host, record)

    def analyse(self) -> AnalysisScreen:
        self.note_help()
        screen = AnalysisScreen(self.host, self._notebook(), self.view.flipped, self.view.stage.ply)
        self.host.push(screen)
        return screen

    def review(self) -> None:
        if not (screen := self.analyse()).reviews.review:
            screen.start_review()

    def confirm_restart(self, yes: str, restart: Callback) -> None:
        """Call `restart`, but ask first if a game is in progress."""
        if self.snapshot.over or not self.snapshot.played:
            restart()
        elif self.snapshot.at_risk:
            detail = tr("This game is not saved, and may be lost.")
            self.host.dialogs.ask(tr("Start again?"), detail, yes, restart)
        else:
            detail = tr(
                "This game is not finished. You can go on with it later, under Saved games."
            )
            self.host.dialogs.ask(tr("Start again?"), detail, yes, restart, tr("Keep playing"))

    def ask_to_resign(self) -> None:
        side = self.snapshot.local_side or 0
        sides = self.snapshot.sides
        loser, winner = sides[side].label, sides[1 - side].label
        detail = tr("{loser} gives up, and {winner} wins this round.", loser=loser, winner=winner)
        resign = partial(self.answer, side, Do.RESIGN)
        self.host.dialogs.ask(tr("Resign?"), detail, tr("Resign"), resign)

    def play_from_here(self) -> None:
        self.note_help()
        start = self.snapshot.history.up_to(self.view.stage.ply)
        self.host.open_session(self._setup_at(start), on_top=True)

    @property
    def computer_level(self) -> int | None:
        """The level of the computer that the one person here plays, if it is on the scale."""
        people = self.snapshot.people
        return level_of_spec(self.snapshot.sides[1 - people[0]].seat.spec) if people else None

    def play_level(self, level: int) -> None:
        """Start again with another level in the computer's place."""
        setup = self.session.setup
        computer = seat_at(self.host.registry, setup.game, level)
        first, second = (seat if seat.is_person else computer for seat in setup.seats)
        remember_computer(self.host, setup.game.id, computer.spec)
        self.host.open_session(
            replace(setup, seats=(first, second), resumption=None, save_path=None)
        )

    def paste(self) -> None:
        setup = self._setup_at(pasted_match(self.host, self.snapshot.game))
        self.confirm_restart(tr("Paste"), partial(self.host.open_session, setup))

    def _notebook(self) -> Notebook:
        return Notebook(self.host.library, self.session.library_id, self.session.record())

    def _setup_at(self, start: Match) -> Setup:
        first, second = self.snapshot.sides
        setup = replace(self.session.setup, clock=first.control, second_clock=second.control)
        return replace(setup, seats=(first.seat, second.seat), save_path=None).starting_at(start)


def _loss_if_echoed(here: Position, word: Notation) -> str:
    """For a button that is not forced: why the mover loses if the reply is the same, if so."""
    gesture = here.written_gestures.get(word)
    if gesture is None or gesture.steps or len(here.moves) == 1 or here.chances:
        return ""
    after = here.after(move := here.by_notation[word])
    if after.outcome or after.chances or after.turn == here.turn or move not in after.moves:
        return ""
    outcome = after.after(move).outcome
    return outcome.reason if outcome and outcome.winner == after.turn else ""
