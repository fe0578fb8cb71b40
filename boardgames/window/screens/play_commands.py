"""Commands that leave a game in play, give it up, or take it elsewhere."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from boardgames.core.errors import InputError
from boardgames.core.match import Match
from boardgames.session import Setup
from boardgames.session.actions import Do
from boardgames.session.snapshot import Presence
from boardgames.storage.studies import Notebook
from boardgames.window.panels.game_view import pasted_match
from boardgames.window.screens.analysis import AnalysisScreen
from boardgames.window.screens.file_chooser import export_game
from boardgames.window.screens.live_game import LiveGame
from boardgames.window.ui.controls import Callback


class PlayCommands:
    def __init__(self, screen: LiveGame) -> None:
        self._screen, self._host = screen, screen.host

    def leave(self) -> None:
        screen = self._screen
        leave = partial(self._host.unless_unsaved, self._host.back, only_this=True)
        if screen.now.over or all(
            side.presence in (None, Presence.AWAITED) for side in screen.now.sides
        ):
            leave()
        else:
            detail = (
                "The game ends for your guest too. You can go on with it later, with a new link."
            )
            self._host.dialogs.ask("Leave?", detail, "Leave", leave, "Keep playing")

    def export(self) -> None:
        record = self._screen.session.record()
        with suppress(InputError):  # A game must be exported most of all when the library fails.
            record = self._notebook().exported()
        export_game(self._host, record)

    def analyse(self) -> AnalysisScreen:
        self._screen.note_help()
        self._host.push(
            screen := AnalysisScreen(
                self._host, self._notebook(), self._screen.view.flipped, self._screen.view.stage.ply
            )
        )
        return screen

    def review(self) -> None:
        if not (screen := self.analyse()).reviews.review:
            screen.start_review()

    def unless_playing(self, yes: str, change: Callback) -> None:
        """Ask before a game in progress is taken off the board."""
        if self._screen.now.over or not self._screen.now.played:
            change()
        elif self._screen.now.at_risk:
            self._host.dialogs.ask(
                "Start again?", "This game is not saved, and may be lost.", yes, change
            )
        else:
            detail = "This game is not finished. You can go on with it later, under Saved games."
            self._host.dialogs.ask("Start again?", detail, yes, change, "Keep playing")

    def ask_to_resign(self) -> None:
        screen = self._screen
        side, sides = screen.now.local_side or 0, screen.now.sides
        detail = f"{sides[side].label} gives up, and {sides[1 - side].label} wins this round."
        self._host.dialogs.ask("Resign?", detail, "Resign", partial(screen.answer, side, Do.RESIGN))

    def play_from_here(self) -> None:
        screen = self._screen
        screen.note_help()
        start = screen.now.history.up_to(screen.view.stage.ply)
        self._host.open_session(self._setup_at(start), on_top=True)

    def paste(self) -> None:
        setup = self._setup_at(pasted_match(self._host, self._screen.now.game))
        self.unless_playing("Paste", partial(self._host.open_session, setup))

    def _notebook(self) -> Notebook:
        screen = self._screen
        return Notebook(self._host.library, screen.session.library_id, screen.session.record())

    def _setup_at(self, start: Match) -> Setup:
        screen = self._screen
        first, second = screen.now.sides
        setup = replace(screen.session.setup, clock=first.control, second_clock=second.control)
        return replace(setup, seats=(first.seat, second.seat), save_path=None).starting_at(start)
