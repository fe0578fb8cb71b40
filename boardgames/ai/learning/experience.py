"""Playing a batch of games in step, so that an agent decides in all of them at once."""

from collections.abc import Callable
from typing import Any

import numpy as np

from boardgames.ai.learning.agent import END, Agent, Episode, Experience
from boardgames.ai.learning.recipe import Rewards
from boardgames.core.game import Move

MAX_PLIES = 1_000
"""A game that gets this long is a draw."""

Opponent = Callable[[list[Any], list[Move]], Move]
"""Takes a game's states, the last of which is to be moved in, and the moves between them."""


def play_batch(
    agent: Agent, count: int, exploration: float, rewards: Rewards, opponent: Opponent | None
) -> Experience:
    """Against an opponent, the agent takes each side in turn."""
    game, first = agent.game, agent.games_played
    episodes = [Episode([], (first + n) % 2 if opponent else None) for n in range(count)]
    histories = [[game.start()] for _ in episodes]
    last_rows = [[END, END] for _ in episodes]
    inputs, legal, actions = [], [], []
    earned: list[float] = []
    following: list[int] = []

    def advance(number: int, move: Move) -> bool:
        """Whether the game goes on."""
        history = histories[number]
        history.append(state := game.play(history[-1], move))
        episodes[number].moves.append(move)
        outcome = game.outcome(state)
        if outcome is None and len(history) <= MAX_PLIES:
            return True
        for side, row in enumerate(last_rows[number]):
            if row != END:
                earned[row] = rewards.at_end(outcome.winner if outcome else None, side)
        return False

    def let_opponent_move(number: int) -> bool:
        history, episode = histories[number], episodes[number]
        while opponent and game.turn(history[-1]) != episode.learner:
            if not advance(number, opponent(history, episode.moves)):
                return False
        return True

    running = [number for number in range(count) if let_opponent_move(number)]
    while running:
        sight = agent.see([histories[number][-1] for number in running])
        chosen = agent.act(sight, agent.rng, exploration)
        inputs.append(sight.inputs)
        legal.append(sight.legal)
        actions.append(chosen)
        turns = zip(
            running, sight.inputs[:, -1].tolist(), sight.moves, chosen.tolist(), strict=True
        )
        running = []
        for number, side, moves, action in turns:
            rows = last_rows[number]
            if rows[side] != END:
                following[rows[side]] = len(earned)
            rows[side] = len(earned)
            earned.append(rewards.step)
            following.append(END)
            if advance(number, moves[action]) and let_opponent_move(number):
                running.append(number)
    return Experience(
        episodes,
        np.concatenate(inputs),
        np.concatenate(legal),
        np.concatenate(actions),
        np.array(earned, np.float32),
        np.array(following),
    )
