"""Whether the default training masters two small games. It takes about a minute."""

import tempfile
from pathlib import Path
from typing import Any

import numpy as np

import boardgames as bg
from benchmarks.report import header, row
from boardgames.ai.learning import files
from boardgames.ai.learning.agent import Agent


def can_lose(agent: Agent, state: Any, side: int) -> bool:
    """Whether any line of play beats the agent, however it chooses among equal moves."""
    game = agent.game
    if outcome := game.outcome(state):
        return outcome.winner == 1 - side
    moves = game.moves(state)
    if game.turn(state) == side:
        values = agent.values(agent.observe([state]))[0]
        moves = [move for move in moves if values[move] == np.max(values[list(moves)])]
    return any(can_lose(agent, game.play(state, move), side) for move in moves)


def tic_tac_toe(path: Path) -> None:
    game = bg.load_game("tictactoe")
    games = bg.train(game, "q", path, seed=1)[-1].games
    agent = files.load(path, game)
    assert isinstance(agent, Agent)
    beatable = any(can_lose(agent, game.start(), side) for side in (0, 1))
    row("Tic-tac-toe", "`q`", f"{games:,}", "Can be beaten" if beatable else "Cannot be beaten")


def small_hex(path: Path) -> None:
    game = bg.load_game("hex", size=5)
    games = bg.train(game, "value", path, games=1_500, seed=1)[-1].games
    players = [bg.load_player(spec, game) for spec in (f"learned:path={path},nodes=3", "mcts")]
    wins = bg.tournament(game, players, 20, seed=1)[0].wins
    row("Hex 5x5", "`value`", f"{games:,}", f"{wins} of 20 against `mcts`, looking at 3 positions")


def main() -> None:
    header("Game", "Agent", "Games of training", "Result")
    with tempfile.TemporaryDirectory() as folder:
        tic_tac_toe(Path(folder, "q.npz"))
        small_hex(Path(folder, "value.npz"))


if __name__ == "__main__":
    main()
