"""One person's try at one puzzle."""

from boardgames.core.game import AnyGame, Notation
from boardgames.core.puzzle import Puzzle


class Attempt:
    """It is `clean` until a wrong move is made, or help is asked for."""

    def __init__(self, puzzle: Puzzle, game: AnyGame) -> None:
        self.puzzle, self._solution = puzzle, puzzle.checked(game)[0].solution
        self.match = puzzle.posed(game)
        self.side, self.clean, self.is_over = self.match.turn, True, False

    @property
    def expected(self) -> Notation:
        return Notation(self._solution[len(self.match.plies) - len(self.puzzle.moves)])

    @property
    def solvers_turn(self) -> bool:
        return not self.is_over and self.match.turn == self.side

    def is_right(self, word: Notation) -> bool:
        """Any move that wins on the spot is."""
        here = self.match.position
        outcome = here.after(here.by_notation[word]).outcome
        return word == self.expected or bool(outcome and outcome.winner == self.side)

    def play(self, word: Notation | None = None) -> None:
        """A move that is good enough, which ends it; or else the solution's next."""
        expected = self.expected
        self.match.replay([word or expected])
        done = len(self.match.plies) - len(self.puzzle.moves)
        self.is_over = word not in (None, expected) or done == len(self.puzzle.solution)
