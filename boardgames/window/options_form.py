"""A form for any game's options, generated from their declarations."""

from contextlib import suppress
from functools import partial
from typing import Any

from pygame import FRect

from boardgames.core.errors import InputError, PluginError
from boardgames.core.game import AnyGame
from boardgames.core.match import Match
from boardgames.core.options import Option
from boardgames.window import lists, widgets
from boardgames.window.layout import columns, cut_top
from boardgames.window.screen import Host
from boardgames.window.text_field import TextField
from boardgames.window.ui import Action

ROW_HEIGHT = 72
ACROSS = 3


class OptionsForm:
    """`game` is always valid: a change that the game refuses is reported and not made."""

    def __init__(self, host: Host, game_id: str, remembered: dict[str, Any]) -> None:
        self._host = host
        self.game = host.registry.game(game_id)
        with suppress(InputError, PluginError):  # The game may have changed since.
            self.game = self._build(remembered)
        self._fields = {
            name: TextField("" if (value := self.game.settings[name]) is None else str(value), 200)
            for name, option in self.game.options().items()
            if option.kind is not bool and not option.choices and not _steps(option)
        }

    @property
    def height(self) -> float:
        return -(-len(self.game.options()) // ACROSS) * ROW_HEIGHT

    def commit(self) -> AnyGame:
        """The game with the typed options too. Raises an `InputError` if they are bad."""
        options = self.game.options()
        typed = {name: field.text or options[name].default for name, field in self._fields.items()}
        self.game = self._build(self.game.settings | typed)
        return self.game

    def draw(self, room: FRect) -> None:
        options = list(self.game.options().values())
        for start in range(0, len(options), ACROSS):
            row = cut_top(room, ROW_HEIGHT - 10, 10)
            for option, box in zip(options[start:], columns(row, ACROSS, 10), strict=False):
                widgets.caption(self._host.ui, option.label, cut_top(box, 20, 2))
                self._draw_option(option, box)

    def _draw_option(self, option: Option[Any], box: FRect) -> None:
        ui, name, value = self._host.ui, f"option {option.name}", self.game.settings[option.name]
        change = partial(self._change, option.name)
        if option.name in self._fields:
            self._fields[option.name].draw(ui, name, box)
        elif option.kind is bool:
            widgets.switch(ui, name, box, "On" if value else "Off", value, change)
        elif option.choices:
            lists.select(ui, name, box, {c: c for c in option.choices}, value, change)
        else:
            less: Action | None = None if value == option.low else partial(change, value - 1)
            more: Action | None = None if value == option.high else partial(change, value + 1)
            widgets.stepper(ui, name, box, str(value), less, more)

    def _change(self, name: str, value: object) -> None:
        self.game = self._build(self.game.settings | {name: value})

    def _build(self, values: dict[str, Any]) -> AnyGame:
        game = self._host.registry.game(self.game.id, values)
        Match(game).position.check_look()
        return game


def _steps(option: Option[Any]) -> bool:
    """Whether a plus and a minus are a good way through its values."""
    low, high = option.low, option.high
    bounded = low is not None and high is not None and high - low <= 50
    return option.kind is int and option.default is not None and bounded
