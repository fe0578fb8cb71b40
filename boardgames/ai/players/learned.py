"""A trained model as a player."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from boardgames import folders
from boardgames.ai.learning.shipped import is_shipped, load_shipped, shipped_path, ships_any_model
from boardgames.core.errors import InputError
from boardgames.core.game import AnyGame
from boardgames.core.options import Option
from boardgames.core.phrase import tr
from boardgames.core.player import Decision, Player, Request

if TYPE_CHECKING:
    from boardgames.ai.learning.model import Model

DEFAULT_SECONDS = 1.0


def model_path(name: str) -> Path:
    """The file of a named model, in the folder that the launcher lists."""
    return folders.models() / f"{name}.npz"


class Learned(Player):
    id = "learned"
    title = tr("Trained model")
    description = tr("Trained on this computer")

    path = Option("", hidden=True)
    name = Option("", hidden=True)
    time = Option[float | None](None, "Seconds", kind=float, low=0.001, high=86_400, hidden=True)
    nodes = Option[int | None](None, "Positions", kind=int, low=1, hidden=True)

    _model: "Model | None" = None

    @classmethod
    def offers(cls, game: AnyGame) -> Mapping[str, str]:
        offers = {}
        for path in sorted(folders.models().glob("*.npz")):
            with suppress(InputError):  # It is for another game, or is damaged.
                cls(name=path.stem).validate(game)
                offers[f"{cls.id}:name={path.stem}"] = path.stem
        return offers

    def validate(self, game: AnyGame) -> None:
        from boardgames.ai.learning import files

        agent = files.describe(self._file(game), game)["agent"]
        if agent != "value" and (self.time or self.nodes):
            # Translators: "time", "nodes" and "value" are typed, so they stay in English.
            message = tr("time and nodes are for a value model; {agent} does not search")
            raise InputError(message.format(agent=agent))

    def prepare(self, game: AnyGame, wait: bool = True) -> None:
        self._model_for(game).speed_up(wait)

    def choose(self, request: Request) -> Decision:
        limits = request.limits.within(time=self.time, nodes=self.nodes)
        if not replace(limits, depth=None).bounded:
            limits = limits.within(time=DEFAULT_SECONDS)
        return self._model_for(request.game).choose(request, limits)

    def close(self) -> None:
        self._model = None

    def _file(self, game: AnyGame) -> Path:
        """With neither option, the model that the game's plugin carries."""
        if not (self.path or self.name):
            if is_shipped(game):
                return shipped_path(game)
            if ships_any_model(game):
                problem = tr("{game} carries no model for these options; use learned:path=FILE")
                raise InputError(problem.format(game=game.title))
        if bool(self.path) == bool(self.name):
            raise InputError(tr("learned needs one model: learned:path=FILE or learned:name=NAME"))
        return model_path(self.name) if self.name else Path(self.path).expanduser()

    def _model_for(self, game: AnyGame) -> "Model":
        from boardgames.ai.learning import files

        model = self._model
        if not model or (model.game.id, model.game.settings) != (game.id, game.settings):
            file = self._file(game)
            model = files.load(file, game) if self.path or self.name else load_shipped(game)
            self._model = model
        return model
