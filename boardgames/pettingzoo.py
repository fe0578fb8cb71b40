"""A PettingZoo AEC environment for any game that has an `Encoding`."""

from math import isqrt
from random import Random, SystemRandom
from typing import Any

from boardgames.api.checks import in_range
from boardgames.api.loading import load_game
from boardgames.core.chance import roll
from boardgames.core.errors import IllegalMoveError, InputError
from boardgames.core.game import AnyGame, Move, check_is_game
from boardgames.core.match import Match

try:
    import numpy as np
    from gymnasium import spaces
    from pettingzoo import AECEnv
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper
except ModuleNotFoundError as error:
    hint = 'in the project\'s folder, run python -m pip install ".[pettingzoo]"'
    raise ModuleNotFoundError(f"{error}; {hint}", name=error.name) from None

__all__ = ["env"]

AGENTS = ("player_0", "player_1")


def env(game: AnyGame | str, render_mode: str | None = None, max_plies: int = 1_000) -> Any:
    """An environment that truncates games at `max_plies`. `render_mode` is "ansi" or "human"."""
    game = load_game(game) if isinstance(game, str) else game
    return OrderEnforcingWrapper(_Environment(game, render_mode, max_plies))


class _Environment(AECEnv):  # type: ignore[misc]
    def __init__(self, game: AnyGame, render_mode: str | None, max_plies: int) -> None:
        super().__init__()
        check_is_game(game)
        if game.encoding is None:
            raise InputError(f"{game.title} has no encoding; give it one to make an environment")
        modes = ["ansi", "human"]
        if render_mode not in (None, *modes):
            raise InputError(f"render_mode is None, 'ansi' or 'human', not {render_mode!r}")
        name = getattr(game, "id", game.title)
        self.metadata = {"name": name, "render_modes": modes, "is_parallelizable": False}
        self.render_mode = render_mode
        self._max_plies = in_range("max_plies", max_plies, 1, 10**9)
        self.match = Match(game)
        self._dice: Random = SystemRandom()
        self._encoding = game.encoding
        cells = len(game.encoding.cells(self.match.state))
        width = game.encoding.width or isqrt(cells)
        self._shape = (1, cells) if cells % width else (cells // width, width)
        planes = (*self._shape, game.encoding.kinds + 1)
        self.possible_agents = list(AGENTS)
        self.action_spaces = {agent: spaces.Discrete(game.encoding.actions) for agent in AGENTS}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, planes, np.int8),
                action_mask=spaces.Box(0, 1, (game.encoding.actions,), np.int8),
            )
            for agent in AGENTS
        }

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """A seed repeats the rolls of this game and the later ones. No agent is asked to roll."""
        self._dice = self._dice if seed is None else Random(int(seed))
        self.match = Match(self.match.game)
        self.agents = list(AGENTS)
        self.rewards = dict.fromkeys(AGENTS, 0)
        self._cumulative_rewards = dict.fromkeys(AGENTS, 0)
        self.terminations = dict.fromkeys(AGENTS, False)
        self.truncations = dict.fromkeys(AGENTS, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in AGENTS}
        self._go_on()

    def observe(self, agent: str) -> dict[str, Any]:
        """A one-hot plane for each kind of cell, then a plane filled with the side to move."""
        cells = np.array(list(self._encoding.cells(self.match.state))).reshape(self._shape)
        planes = (cells[..., None] == np.arange(self._encoding.kinds + 1)).astype(np.int8)
        planes[..., -1] = self.match.turn
        mask = np.zeros(self._encoding.actions, np.int8)
        if agent == AGENTS[self.match.turn] and not self._has_ended():
            mask[list(self._legal())] = 1
        return {"observation": planes, "action_mask": mask}

    def step(self, action: int | None) -> None:
        """A win is worth 1 and a loss -1. An illegal action raises, and changes nothing."""
        if self._has_ended():
            self._was_dead_step(action)
            return
        legal = self._legal()
        if action is None or int(action) not in legal or action != int(action):
            raise IllegalMoveError(f"the action {action} is illegal; pick one in the action_mask")
        self._cumulative_rewards[self.agent_selection] = 0
        self.match.play(legal[int(action)])
        self._go_on()
        if self.render_mode == "human":
            self.render()

    def _go_on(self) -> None:
        """Make any rolls that are due, and tell the agents of the position after them."""
        while self.match.position.chances and not self._has_ended():
            self.match.play(roll(self.match.position.chances, self._dice))
        outcome = self.match.outcome
        for side, agent in enumerate(AGENTS):
            if outcome and outcome.winner is not None:
                self.rewards[agent] = 1 if outcome.winner == side else -1
            self.terminations[agent] = outcome is not None
            self.truncations[agent] = outcome is None and self._has_ended()
        self._accumulate_rewards()
        self.agent_selection = AGENTS[self.match.turn]

    def render(self) -> str | None:
        if self.render_mode == "human":
            print(self.match, end="\n\n")
        return str(self.match) if self.render_mode == "ansi" else None

    def close(self) -> None:
        """There is nothing to release, but PettingZoo requires this beside `render`."""

    def _legal(self) -> dict[int, Move]:
        return {self._encoding.action(move): move for move in self.match.position.moves}

    def _has_ended(self) -> bool:
        return bool(self.match.outcome) or len(self.match.plies) >= self._max_plies
