"""A small live picture of a game: a few moves in, and playing on while someone looks at it."""

import math
from contextlib import suppress
from random import Random

from pygame import FRect

from boardgames.core.errors import InputError, PluginError, blame
from boardgames.core.game import AnyGame, Move, has_evaluation
from boardgames.core.match import Match
from boardgames.window.board.geometry import Geometry
from boardgames.window.board.painter import BoardPainter
from boardgames.window.board.stage import Stage
from boardgames.window.ui.controls import Ui

SECONDS_A_MOVE = 0.75
MOVES_WHILE_WATCHED = 8
"""Then it rests, so that a mouse left on a card does not keep the processor busy."""


class Preview:
    def __init__(self, game: AnyGame, match: Match | None = None) -> None:
        """Given a match, it shows where that stands instead."""
        self.game = game
        self._rng = Random(game.id)
        self._next_move = 0.0
        self._moves_left = MOVES_WHILE_WATCHED
        if match:
            self._stage = Stage(match.history)
        else:
            self._begin()

    def draw(self, ui: Ui, box: FRect, watched: bool = False) -> None:
        if not watched or ui.reduced_motion:
            self._next_move, self._moves_left = ui.now + 0.2, MOVES_WHILE_WATCHED
        elif self._moves_left:
            if ui.now >= self._next_move:
                self._next_move, self._moves_left = ui.now + SECONDS_A_MOVE, self._moves_left - 1
                if not self._advance():
                    self._begin()
                self._stage.history = self._match.history
                self._stage.show(len(self._match.plies), ui.now)
            ui.redraw(self._next_move - ui.now)
        geometry = Geometry.fit(self._stage.position.view.layout, ui.pixels(box), labelled=False)
        with ui.clipped(ui.units(geometry.frame)):
            BoardPainter(ui, geometry, self.game.sides).draw(self._stage.sprites(ui, geometry))

    def _begin(self) -> None:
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
            candidates = self._rng.sample(here.moves, min(len(here.moves), 12))
            appeal = {
                move: worth for move in candidates if (worth := self._appeal(move)) is not None
            }
            if appeal and not here.outcome:
                self._match.play(max(appeal, key=lambda move: appeal[move]))
                if not shown or self._can_show():
                    return True
                self._match.undo()
        return False

    def _can_show(self) -> bool:
        with suppress(PluginError, InputError):
            for position in self._match.positions[-2:]:
                position.check_look(playable=False)
            return True
        return False

    def _appeal(self, move: Move) -> float | None:
        game, here = self.game, self._match.position
        state = game.play(here.state, move)
        if game.outcome(state):
            return None
        value: float = game.evaluate(state) * (1 if game.turn(state) == here.turn else -1)
        if not has_evaluation(game) and len(steps := here.gestures[move].steps) == 1:
            layout = here.view.layout  # People keep to the middle.
            value -= math.dist(layout[steps[0].cells[0]].spot, layout.bounds.centre) / 8
        return value + self._rng.gauss(0, 4)
