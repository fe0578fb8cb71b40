"""One person's way through How to play, for the window or a guest's page."""

from contextlib import suppress

from boardgames.core.errors import InputError, PluginError
from boardgames.core.game import AnyGame, Notation, how_to_play
from boardgames.core.match import Match, state_of_play
from boardgames.core.phrase import sentences, tr
from boardgames.core.tutorial import Rule, Tutorial

RIGHT, WRONG = tr("That's it!"), tr("Not that one.")


class Walkthrough:
    """Plain text becomes a step for each paragraph, shown beside the starting position."""

    def __init__(self, game: AnyGame) -> None:
        self._game = game
        self.rules = [
            Rule(text) for text in how_to_play(game) or [tr("This game has no written rules.")]
        ]
        if isinstance(tutorial := game.how_to_play, Tutorial) and tutorial.rules:
            self.rules = list(tutorial.rules)
            with suppress(InputError, PluginError):
                self._game = tutorial.game_like(game)
        self.go_to(0)

    def go_to(self, index: int) -> None:
        self.index = min(max(index, 0), len(self.rules) - 1)
        self.rule = self.rules[self.index]
        self.feedback = ""
        self.match, self._answers = Match(self._game), list[Notation]()
        with suppress(InputError, PluginError):  # A variant may inherit rules that do not fit it.
            self.match, self._answers = self.rule.posed(self._game)
        self.task = self.rule.task if self._answers else ""

    @property
    def is_last(self) -> bool:
        return self.index == len(self.rules) - 1

    @property
    def awaits_a_move(self) -> bool:
        return bool(self.task) and self.feedback != RIGHT

    @property
    def instruction(self) -> str:
        """The task, or how the last try went."""
        if self.feedback == RIGHT:
            return (
                sentences(RIGHT, state_of_play(self.match), stop=True)
                if self.match.outcome
                else RIGHT
            )
        return sentences(self.feedback, self.task)

    @property
    def hint(self) -> Notation | None:
        """A right move, once a wrong one has been tried."""
        return self._answers[0] if self.feedback == WRONG else None

    def try_move(self, move: Notation) -> None:
        """Play the move if it does the task."""
        self.feedback = RIGHT if move in self._answers else WRONG
        if self.feedback == RIGHT:
            self.match.replay([move])
