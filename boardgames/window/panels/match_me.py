"""Match me's one question: how well does the person play already?"""

from functools import partial
from typing import Any

from boardgames.ai.ladder import LEVELS
from boardgames.core.game import AnyGame
from boardgames.core.phrase import tr
from boardgames.session.matching import level_for, results_of
from boardgames.window.screen import Host
from boardgames.window.ui.controls import Callback

FIRST_LEVELS = "first levels"
ANSWERS = {
    tr("I am new to it"): 1,
    tr("I know the rules"): 4,
    tr("I play often"): 9,
    tr("I am a strong player"): 13,
}


class MatchMe:
    """One person's place in one game."""

    def __init__(self, host: Host, game: AnyGame, name: str) -> None:
        self._host = host
        self.game, self.name = game, name
        self._key = f"{game.id} {name}"
        self.level = level_for(host.library, game, name, self.first_level)

    @property
    def first_level(self) -> int | None:
        level = self._answers.get(self._key)
        return level if type(level) is int and level in LEVELS else None

    def ask_once(self, then: Callback) -> None:
        """Call `then`, but first ask the question if this person has never used Match me here."""

        def answer(level: int) -> None:
            self._host.remember(FIRST_LEVELS, self._answers | {self._key: level})
            self.level = level
            then()

        results = results_of(self._host.library, self.game, self.name)
        if self.first_level or any(result.matched for result in results):
            then()
            return
        detail = tr(
            "The computer starts near you, and gets stronger when you win, or gentler if you lose."
        )
        answers = {label: partial(answer, level) for label, level in ANSWERS.items()}
        self._host.dialogs.choose(tr("How well do you play?"), detail, answers)

    @property
    def _answers(self) -> dict[str, Any]:
        return self._host.settings.get(FIRST_LEVELS, {})
