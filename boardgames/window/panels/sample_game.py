"""A small board that replays the games which a model plays itself while it learns."""

from boardgames.ai.learning.curve import Progress
from boardgames.core.game import AnyGame
from boardgames.core.match import Match
from boardgames.core.phrase import tr
from boardgames.drawing.colorings import recolored
from boardgames.window.board.geometry import Geometry
from boardgames.window.board.painter import BoardPainter
from boardgames.window.board.stage import Stage
from boardgames.window.ui.controls import Ui
from boardgames.window.ui.layout import Area

SECONDS_A_MOVE, SECONDS_AT_THE_END = 0.5, 2.0
PACE = 0.7


class SampleGame:
    """It plays each game to its end, and then takes the newest."""

    def __init__(self, game: AnyGame) -> None:
        self._game = game
        self.stage = Stage(Match(game).history)
        self._shown: Progress | None = None
        self._next_step = 0.0

    def draw(self, ui: Ui, box: Area, newest: Progress | None) -> None:
        if ui.now >= self._next_step:
            self._step(ui, newest)
        if self.stage.ply < len(self.stage.history.plies) or newest is not self._shown:
            ui.redraw(self._next_step - ui.now)
        ui.text(self._caption, box.cut_bottom(20, 8), 13, ui.theme.muted, align="center")
        layout = recolored(self.stage.position.view.layout, ui.board_colors)
        geometry = Geometry.fit(layout, ui.pixels(box), labelled=False)
        with ui.clipped(ui.units(geometry.frame)):
            painter = BoardPainter(ui, geometry, self._game.sides)
            painter.draw(self.stage.sprites(ui, geometry), self.stage.marks(ui.now))

    @property
    def _caption(self) -> str:
        if not (self._shown and self._shown.point):
            return ""
        if not (games := self._shown.point.games):
            return tr("How it played untrained")
        return tr.plural(
            "How it played after {count:,} game", "How it played after {count:,} games", games
        )

    def _step(self, ui: Ui, newest: Progress | None) -> None:
        stage = self.stage
        if stage.ply < len(stage.history.plies):
            stage.show(stage.ply + 1, ui.now, 0 if ui.reduced_motion else PACE)
        elif newest and newest is not self._shown:
            self._shown, match = newest, Match(self._game)
            match.replay(newest.sample)
            stage = self.stage = Stage(match.history, 0)
        is_over = 0 < stage.ply == len(stage.history.plies)
        self._next_step = ui.now + (SECONDS_AT_THE_END if is_over else SECONDS_A_MOVE)
