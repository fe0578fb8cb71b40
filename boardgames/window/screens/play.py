"""The screen on which a game is played."""

from collections.abc import Mapping

from boardgames.core.game import Notation
from boardgames.core.gesture import Gesture
from boardgames.session import Session
from boardgames.window.board.confetti import draw_confetti
from boardgames.window.board.move_marker import mark_move
from boardgames.window.board.premove import foreseen
from boardgames.window.board.values import HEADROOM
from boardgames.window.screen import Host
from boardgames.window.screens.live_game import LiveGame
from boardgames.window.screens.play_panel import PlayPanel
from boardgames.window.ui import widgets
from boardgames.window.ui.layout import centred


class PlayScreen(LiveGame):
    def __init__(self, host: Host, session: Session) -> None:
        super().__init__(host, session)
        self._panel = PlayPanel(self)

    def draw(self) -> None:
        ui, now, stage = self.ui, self.now, self.view.stage
        painter, room = self.view.lay_out(HEADROOM if self.values and self.values.on else 0)
        geometry, still = painter.geometry, not stage.moving(ui.now)
        ready = now.gestures and still and self.view.at_the_end
        if self._may_premove and not ready:
            self.input.offer_premove(self._foresee)
        else:
            self.input.offer(stage.position if ready else None)
        self.input.draw(painter, stage.sprites(ui, geometry), stage.marks(ui.now))
        if ready and now.hint:
            mark_move(painter, stage.position, now.hint.move)
        if self.values and still:
            self.values.draw(ui, geometry, stage.position)
        if now.paused and (now.people or now.guests) and not now.over:
            ui.rounded(board := ui.units(geometry.frame), "#03071490", 8)
            go_on = centred(board, 190, 54)
            widgets.button(ui, "go on", go_on, self.toggle_pause, "Go on", "play", "accent")
        self._panel.draw(room)
        self.input.add_shortcuts()
        if not now.over:
            self.typing.add_shortcuts()
        draw_confetti(ui, ui.units(geometry.frame), ui.now - self._won_at)

    @property
    def _may_premove(self) -> bool:
        now = self.now
        return len(now.people) == 1 and self.view.at_the_end and not (now.over or now.paused)

    def _foresee(self) -> Mapping[Notation, Gesture]:
        now, is_timed = self.now, bool(self.now.setup.clock)
        if now.gestures:  # The computer's piece is still on its way.
            return {w: each for w, each in now.gestures.items() if len(each.steps) > 1 or is_timed}
        return foreseen(now.position, now.people[0], single_steps=is_timed)
