"""Comparing a kernel with its game's Python rules, for the conformance check."""

from typing import Any

from boardgames.ai.compiled.kernel import (
    ALL,
    DRAWN,
    FLAGS,
    KEY,
    MAX_MOVES,
    MAX_SCORE,
    NOISY,
    NULL_MOVE,
    OVER,
    RESULT,
    REVERSIBLE,
    TURN,
    USEFUL,
    Kernel,
)
from boardgames.ai.compiled.workspace import Workspace
from boardgames.core.game import AnyGame


class Agreement:
    def __init__(self, game: AnyGame, kernel: Kernel) -> None:
        self._game = game
        self._kernel = kernel
        self._workspace, self._spare = Workspace(kernel), Workspace(kernel)
        self._positions: dict[int, object] = {}
        self._keys: dict[object, int] = {}

    def difference(self, state: Any) -> str:
        """How the kernel differs from the rules here and one move on. Empty if it does not."""
        words = self._workspace.set_root(state)
        return self._in_moves(state) or self._in_header(state, words) or self._in_cells(state)

    def _in_cells(self, state: Any) -> str:
        if not (self._kernel.cells and self._game.encoding):
            return ""
        wanted = list(self._game.encoding.cells(state))
        found = self._workspace.cells(len(wanted))
        return "" if found == wanted else "its cells are not the encoding's"

    def _in_moves(self, state: Any) -> str:
        game, kernel, workspace = self._game, self._kernel, self._workspace
        legal = {kernel.encode_move(state, move): move for move in game.moves(state)}
        if len(legal) != len(game.moves(state)) or not all(0 <= n < NULL_MOVE for n in legal):
            return f"each move needs a number of its own, below {NULL_MOVE:,}"
        if len(legal) > MAX_MOVES:
            return f"there are more than {MAX_MOVES} moves"
        if sorted(workspace.moves(ALL)) != sorted(legal):
            return f"it lists the moves {sorted(workspace.moves(ALL))}, not {sorted(legal)}"
        if workspace.count() != len(legal):
            return f"it counts {workspace.count()} moves, not {len(legal)}"
        useful = workspace.moves(USEFUL)
        if not legal.keys() >= {*useful, *workspace.moves(NOISY)} or (legal and not useful):
            return "its USEFUL and NOISY moves must be legal, and one at least must be USEFUL"
        for number, move in legal.items():
            made, wanted = workspace.play(number), self._spare.set_root(game.play(state, move))
            if made != wanted:
                index = next(i for i, word in enumerate(made) if word != wanted[i])
                fault = f"word {index} is {made[index]}, not {wanted[index]}"
                return f"after {game.notate(state, move)}, {fault}"
        return ""

    def _in_header(self, state: Any, words: list[int]) -> str:
        game, outcome, key = self._game, self._game.outcome(state), self._game.key(state)
        if words[TURN] != game.turn(state):
            return f"its TURN is {words[TURN]}"
        known = self._positions.setdefault(words[KEY], key), self._keys.setdefault(key, words[KEY])
        if known != (key, words[KEY]):
            return "its KEY does not tell positions apart as key() does"
        if outcome is None:
            if words[FLAGS] & (OVER | DRAWN):
                return "it ends a game that goes on"
            in_range = abs(self._workspace.evaluate()) <= MAX_SCORE
            return "" if in_range else "its evaluation is out of range"
        if outcome.claimable:
            return "" if words[FLAGS] & DRAWN or words[REVERSIBLE] else "it misses a draw by rule"
        result = 0 if outcome.winner is None else 1 if outcome.winner == words[TURN] else -1
        return "" if words[RESULT] == result else f"its RESULT is {words[RESULT]}, not {result}"
