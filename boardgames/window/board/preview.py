"""A small picture of a game in progress, which plays on while the mouse is over it."""

import math
from contextlib import suppress
from random import Random

from boardgames.core.chance import has_chance
from boardgames.core.errors import InputError, PluginError, blame
from boardgames.core.game import AnyGame, Move, has_evaluation
from boardgames.core.match import Match
from boardgames.drawing.colorings import recolored
from boardgames.window.board.geometry import Geometry
from boardgames.window.board.painter import BoardPainter
from boardgames.window.board.stage import Stage
from boardgames.window.ui.controls import Ui
from boardgames.window.ui.layout import Area

SECONDS_A_MOVE = 0.75
MOVES_WHILE_WATCHED = 8
"""Then it stops, so that a mouse left on a card does not keep the processor busy."""
FIRST_MOVE_DELAY = 0.2
CANDIDATE_MOVES = 12


class Preview:
    def __init__(self, game: AnyGame, match: Match | None = None) -> None:
        """Given a match, it shows that match's position instead of a made-up one."""
        self.game = game
        self._rng = Random(game.id)
        self._next_move = 0.0
        self._moves_left = MOVES_WHILE_WATCHED
        if match:
            self._stage = Stage(match.history)
        else:
            self._begin()

    def draw(self, ui: Ui, box: Area, watched: bool = False) -> None:
        if not watched or ui.reduced_motion:
            self._next_move = ui.now + FIRST_MOVE_DELAY
            self._moves_left = MOVES_WHILE_WATCHED
        elif self._moves_left:
            if ui.now >= self._next_move:
                self._next_move = ui.now + SECONDS_A_MOVE
                self._moves_left -= 1
                if not self._advance():
                    self._begin()
                self._stage.history = self._match.history
                self._stage.show(len(self._match.plies), ui.now)
            ui.redraw(self._next_move - ui.now)
        layout = recolored(self._stage.position.view.layout, ui.board_colors)
        geometry = Geometry.fit(layout, ui.pixels(box), labelled=False)
        with ui.clipped(ui.units(geometry.frame)):
            BoardPainter(ui, geometry, self.game.sides).draw(self._stage.sprites(ui, geometry))

    def _begin(self) -> None:
        """Play an opening: a short one if the board starts full, a longer one if it fills up."""
        self._match = Match(self.game)
        view = self._match.position.view
        cells = len(view.layout.places)
        for _ in range(min(cells * 4 // 9, 7 if len(view.pieces) > 8 else 17)):
            self._advance(shown=False)
        while self._match.plies and not self._can_show():
            self._match.undo()
        self._stage = Stage(self._match.history)

    def _advance(self, shown: bool = True) -> bool:
        """Play one more move, if the game has one that can be shown and does not end it."""
        here = self._match.position
        with suppress(PluginError, InputError), blame(self.game.title):
            candidates = self._rng.sample(here.moves, min(len(here.moves), CANDIDATE_MOVES))
            scores = {move: s for move in candidates if (s := self._score(move)) is not None}
            if scores and not here.outcome:
                self._match.play(max(scores, key=lambda move: scores[move]))
                if not shown or self._can_show():
                    return True
                self._match.undo()
        return False

    def _can_show(self) -> bool:
        with suppress(PluginError, InputError):
            for position in self._match.positions[-2:]:
                position.validate_view(playable=False)
            return True
        return False

    def _score(self, move: Move) -> float | None:
        """A noisy evaluation of a move, or None if it ends the game."""
        game, here = self.game, self._match.position
        state = game.play(here.state, move)
        if game.outcome(state):
            return None
        if has_chance(game):  # Its evaluation would only pick the luckiest rolls.
            return self._rng.random()
        value: float = game.evaluate(state) * (1 if game.turn(state) == here.turn else -1)
        if not has_evaluation(game) and len(steps := here.gestures[move].steps) == 1:
            layout = here.view.layout  # Prefer the centre, as people do.
            value -= math.dist(layout[steps[0].cells[0]].spot, layout.bounds.centre) / 8
        return value + self._rng.gauss(0, 4)
