"""The slider of an outside engine that can play at a rating."""

from collections.abc import Mapping
from contextlib import closing, suppress
from typing import Self

from boardgames.core.errors import InputError, PluginError, blame
from boardgames.core.game import AnyGame
from boardgames.core.phrase import tr
from boardgames.core.player import RatedPlayer
from boardgames.plugins import Registry
from boardgames.window.ui import widgets
from boardgames.window.ui.controls import Ui
from boardgames.window.ui.layout import Area

HEIGHT = 56


class RatingSlider:
    """Its last stop, past the highest rating, is full strength."""

    def __init__(self, options: Mapping[int, Mapping[str, str]], given: Mapping[str, str]) -> None:
        """`options` are the player's for each rating, and `given` those that it has now."""
        self._ratings = list(options)
        self._options = [*options.values(), {}]
        self._stop = next(n for n, own in enumerate(self._options) if own.items() <= given.items())

    @classmethod
    def of(
        cls, registry: Registry, game: AnyGame, spec: str, given: Mapping[str, str]
    ) -> Self | None:
        """None if the player has no ratings. One that fails is reported when the game starts."""
        kind = registry.player_class(spec)
        if not (kind and issubclass(kind, RatedPlayer)):
            return None
        with suppress(InputError, PluginError), blame(kind.title):
            with closing(registry.player(spec, game)) as player:
                assert isinstance(player, RatedPlayer)
                options = {rating: player.options_for_rating(rating) for rating in player.ratings()}
            return cls(options, given) if options else None
        return None

    @property
    def options(self) -> Mapping[str, str]:
        return self._options[self._stop]

    @property
    def description(self) -> str:
        if self._stop == len(self._ratings):
            return tr("At full strength")
        return tr("Rated {rating}, by its own estimate", rating=self._ratings[self._stop])

    def draw(self, ui: Ui, control_id: str, box: Area) -> None:
        last = len(self._ratings)
        marks = {n: str(self._ratings[n]) for n in (0, last // 3, 2 * last // 3)}
        marks[last] = tr.in_context("an engine's strength", "Full")
        widgets.slider(ui, control_id, box, range(last + 1), self._stop, self._move, marks)

    def _move(self, stop: int) -> None:
        self._stop = stop
