"""A trained model as a player."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from boardgames import folders
from boardgames.ai.learning.recipe import obstacle
from boardgames.core.errors import InputError
from boardgames.core.game import AnyGame
from boardgames.core.options import Option
from boardgames.core.player import Decision, Player, Request
from boardgames.core.score import Score

if TYPE_CHECKING:
    from boardgames.ai.learning.agent import Agent


def model_path(name: str) -> Path:
    """Where the model of this name is, for the launcher to offer."""
    return folders.models() / f"{name}.npz"


class Learned(Player):
    id = "learned"
    title = "Trained model"
    description = "Trained on this computer"

    path = Option("", hidden=True)
    name = Option("", hidden=True)

    _agent: "Agent | None" = None

    @classmethod
    def supports(cls, game: AnyGame) -> bool:
        return not obstacle("q", game)

    @classmethod
    def offers(cls, game: AnyGame) -> Mapping[str, str]:
        offers = {}
        for path in sorted(folders.models().glob("*.npz")):
            with suppress(InputError):  # It is for another game, or says why when it is asked for.
                cls(name=path.stem).validate(game)
                offers[f"{cls.id}:name={path.stem}"] = path.stem
        return offers

    def validate(self, game: AnyGame) -> None:
        from boardgames.ai.learning import model

        model.describe(self._file, game)

    def prepare(self, game: AnyGame, wait: bool = True) -> None:
        self._agent_for(game)

    def choose(self, request: Request) -> Decision:
        import numpy as np

        agent = self._agent_for(request.game)
        sight = agent.see([request.state])
        action = int(agent.act(sight, np.random.default_rng(request.rng.getrandbits(64)))[0])
        chance = (1 + float(agent.values(sight)[0, action])) / 2
        return Decision(sight.moves[0][action], Score.from_chance(chance))

    def close(self) -> None:
        self._agent = None

    @property
    def _file(self) -> Path:
        if bool(self.path) == bool(self.name):
            raise InputError("learned needs one model: learned:path=FILE or learned:name=NAME")
        return model_path(self.name) if self.name else Path(self.path).expanduser()

    def _agent_for(self, game: AnyGame) -> "Agent":
        from boardgames.ai.learning import model

        known = self._agent and self._agent.game
        if not (self._agent and known and (known.id, known.settings) == (game.id, game.settings)):
            self._agent = model.load(self._file, game)
        return self._agent
