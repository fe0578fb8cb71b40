"""One person's try at one puzzle."""

from boardgames.core.game import AnyGame, Notation
from boardgames.core.puzzle import Puzzle


class Attempt:
    """A puzzle in progress. It is `clean` until a wrong move is made or help is asked for."""

    def __init__(self, puzzle: Puzzle, game: AnyGame) -> None:
        self.puzzle = puzzle
        self._checked = puzzle.checked(game)[0]
        self.match = puzzle.posed(game)
        self.side = self.match.turn
        self.clean = True
        self.is_over = False
        self.plies_played = 0

    @property
    def expected(self) -> Notation:
        return Notation(self._checked.solution[self.plies_played])

    @property
    def solvers_turn(self) -> bool:
        return not (self.is_over or self.match.position.chances) and self.match.turn == self.side

    def is_right(self, word: Notation) -> bool:
        """Whether the move is the solution's, a listed alternative, or an immediate win."""
        if word == self.expected or (not self.plies_played and word in self._checked.alternatives):
            return True
        here = self.match.position
        outcome = here.after(here.by_notation[word]).outcome
        return bool(outcome and outcome.winner == self.side)

    def play(self, word: Notation | None = None) -> None:
        """Play the solution's next move, or another accepted move, which ends the puzzle."""
        expected = self.expected
        self.match.replay([word or expected])
        self.plies_played += 1
        is_whole = self.plies_played == len(self._checked.solution)
        self.is_over = is_whole or word not in (None, expected)
