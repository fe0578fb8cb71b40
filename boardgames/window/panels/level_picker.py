"""The slider for a numbered level, and Match me."""

from functools import cache, partial

from boardgames.ai.ladder import LEVELS
from boardgames.ai.players.levels import MATCH_TITLE, NumberedLevel
from boardgames.core.game import AnyGame
from boardgames.session.matching import MATCH_ME, level_for, level_in
from boardgames.window.screen import Host
from boardgames.window.ui import widgets
from boardgames.window.ui.layout import Area

HEIGHT = 62
RANKS = {1: "First steps", 4: "Casual", 8: "Practised", 13: "Strong", 17: "Expert"}


class LevelPicker:
    def __init__(self, host: Host, prefix: str, spec: str) -> None:
        self._host = host
        self._prefix = prefix
        self._chosen = level_in(spec)
        """None for Match me."""
        self._level_for = cache(partial(level_for, host.library))

    @property
    def spec(self) -> str:
        return NumberedLevel.spec(self._chosen) if self._chosen else MATCH_ME

    def draw(self, beside: Area, below: Area, game: AnyGame, opponent: str) -> None:
        """Draw the Match me switch `beside` the player's list, and the slider `below` it."""
        ui = self._host.ui
        number = self._chosen or self._level_for(game, opponent)

        def match_me(on: bool) -> None:
            self._chosen = None if on else number

        switch = beside.cut_right(ui.text_width(MATCH_TITLE, 14.5) + 56)
        widgets.switch(ui, f"match {self._prefix}", switch, MATCH_TITLE, not self._chosen, match_me)
        row = below.cut_top(22).inset(2, 0)
        row.cut_left(ui.text(f"Level {number}", row, 15, bold=True), 10)
        rank = RANKS[max(first for first in RANKS if first <= number)]
        row.cut_left(ui.text(rank, row, 13, ui.theme.muted), 10)
        if not self._chosen:
            ui.text("Follows your results", row, 13, ui.theme.accent, align="right")
        choose = partial(setattr, self, "_chosen")
        widgets.slider(ui, f"level {self._prefix}", below.cut_top(30), LEVELS, number, choose)
