"""Forms for any game's or player's options, generated from their declarations."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from typing import Any

from boardgames.core.abilities import RandomStarts
from boardgames.core.errors import InputError, PluginError, blame
from boardgames.core.game import AnyGame
from boardgames.core.match import Match
from boardgames.core.options import Option
from boardgames.core.phrase import number, tr, translate
from boardgames.core.text import printable
from boardgames.plugins import split_spec
from boardgames.window.screen import Host
from boardgames.window.ui import lists, widgets
from boardgames.window.ui.layout import Area
from boardgames.window.ui.text_field import TextField

ROW_HEIGHT = 72
MAX_STEPPER_RANGE = 50
ON, OFF = tr.in_context("a switch", "On"), tr.in_context("a switch", "Off")


class _Form(ABC):
    """A grid of options. `values` are always valid: a bad change raises, and is not made."""

    _if_unset = tr.in_context("an option that is set automatically", "Auto")

    def __init__(
        self,
        host: Host,
        prefix: str,
        options: list[Option[Any]],
        game: AnyGame,
        values: dict[str, Any],
    ) -> None:
        self._host = host
        self._prefix = prefix
        self.game = game
        self.values = values
        shown = [option for option in options if not option.hidden]
        with blame(game.title):
            self._choices = {o.name: _choices_of(o, game) for o in shown}
        self._fields = {
            o.name: TextField(self._shown(values[o.name]), 200)
            for o in shown
            if o.kind is not bool and not self._choices[o.name] and not _suits_stepper(o)
        }
        self._fractions = [o.name for o in shown if o.kind is float and o.name in self._fields]
        wide = [o for o in shown if o.kind is str and o.name in self._fields]
        narrow = [o for o in shown if o not in wide]
        across = 4 if len(narrow) == 4 and all(len(o.label) <= 10 for o in narrow) else 3
        self._rows = [(narrow[n : n + across], across) for n in range(0, len(narrow), across)]
        self._rows += [([option], 1) for option in wide]
        self._defaults = {option.name: option.default for option in options}

    @property
    def height(self) -> float:
        return len(self._rows) * ROW_HEIGHT

    def draw(self, room: Area) -> None:
        for options, across in self._rows:
            row = room.cut_top(ROW_HEIGHT - 10, 10)
            shares = [1.4 if self._choices[option.name] else 1.0 for option in options]
            unit = (row.width - 10 * (across - 1)) / max(across, sum(shares))
            for option, share in zip(options, shares, strict=True):
                box = row.cut_left(unit * share, 10)
                widgets.caption(self._host.ui, printable(option.label), box.cut_top(20, 2))
                self._draw_option(option, box)

    @abstractmethod
    def _accept(self, values: dict[str, Any]) -> None:
        """Validate and store the values, or raise an `InputError`."""

    def _accept_typed(self) -> None:
        typed = {n: field.text.strip() or self._defaults[n] for n, field in self._fields.items()}
        points = {n: str(typed[n]).replace(",", ".") for n in self._fractions if typed[n]}
        self._accept(self.values | typed | points)

    def _shown(self, value: object) -> str:
        """With the reader's decimal sign."""
        if isinstance(value, float):
            return translate(number(value, ".15g"), self._host.ui.language)
        return _as_text(value)

    def _draw_option(self, option: Option[Any], box: Area) -> None:
        ui = self._host.ui
        name = f"{self._prefix} {option.name}"
        value = self.values[option.name]
        change = partial(self._change, option.name)
        if option.name in self._fields:
            usual = self._if_unset if option.default is None else self._shown(option.default)
            self._fields[option.name].draw(ui, name, box, usual)
        elif option.kind is bool:
            widgets.switch(ui, name, box, ON if value else OFF, value, change)
        elif choices := self._choices[option.name]:
            lists.select(ui, name, box, choices, str(value), change)
        else:
            less = None if value == option.low else partial(change, value - 1)
            more = None if value == option.high else partial(change, value + 1)
            widgets.stepper(ui, name, box, str(value), less, more)

    def _change(self, name: str, value: object) -> None:
        self._accept(self.values | {name: value})


class GameForm(_Form):
    def __init__(self, host: Host, game_id: str, remembered: dict[str, Any]) -> None:
        self._host = host
        self.game = host.registry.game(game_id)
        with suppress(InputError, PluginError):  # Saved options may no longer be valid.
            self._accept(remembered)
        options = list(self.game.options().values())
        super().__init__(host, "option", options, self.game, self.game.settings)
        self._typed = [field.text for field in self._fields.values()]
        if isinstance(self.game, RandomStarts):
            self._if_unset = tr.in_context("a starting position that is not chosen", "Random")

    def draw(self, room: Area) -> None:
        """The game follows what is typed, as long as that is valid."""
        super().draw(room)
        if self._typed != (typed := [field.text for field in self._fields.values()]):
            self._typed = typed
            with suppress(InputError, PluginError):
                self._accept_typed()
            self._host.ui.redraw()

    def commit(self) -> AnyGame:
        """Apply the text fields and return the game. Raises an `InputError` for a bad value."""
        self._accept_typed()
        return self.game

    def _accept(self, values: dict[str, Any]) -> None:
        game = self._host.registry.game(self.game.id, values)
        Match(game).position.validate_view()
        self.game = game
        self.values = game.settings


class PlayerForm(_Form):
    """The options that the spec `offer` does not fix. `given` are their initial values."""

    def __init__(
        self, host: Host, prefix: str, game: AnyGame, offer: str, given: Mapping[str, str]
    ) -> None:
        self._offer = offer
        kind = host.registry.player_class(offer)
        settled = split_spec(offer)[1]
        self._open = {n: o for n, o in (kind.options() if kind else {}).items() if n not in settled}
        self._others = {n: v for n, v in given.items() if n not in self._open and n not in settled}
        values = {name: option.default for name, option in self._open.items()}
        for name in self._open.keys() & given.keys():
            with suppress(InputError):  # Saved options may no longer be valid.
                values[name] = self._open[name].read(given[name])
        super().__init__(host, prefix, [*self._open.values()], game, values)

    def commit(self, more: Mapping[str, str]) -> str:
        """The spec, with the typed options and `more`. Raises an `InputError` for a bad value."""
        self._accept_typed()
        changed = {n: v for n, v in self.values.items() if v != self._open[n].default}
        pairs = ",".join(
            f"{n}={_as_text(v)}" for n, v in {**changed, **self._others, **more}.items()
        )
        return f"{self._offer}{',' if ':' in self._offer else ':'}{pairs}" if pairs else self._offer

    def _accept(self, values: dict[str, Any]) -> None:
        self.values = {name: self._open[name].read(value) for name, value in values.items()}


def _choices_of(option: Option[Any], game: AnyGame) -> dict[str, str]:
    """Titles by value. A choice that is a phrase is shown translated."""
    return {str(choice): printable(choice) for choice in option.choices_in(game)}


def _as_text(value: object) -> str:
    text = "" if value is None else str(value)
    return text.removesuffix(".0") if isinstance(value, float) else text


def _suits_stepper(option: Option[Any]) -> bool:
    """Whether the option has few enough values for a stepper."""
    low, high = option.low, option.high
    bounded = low is not None and high is not None and high - low <= MAX_STEPPER_RANGE
    return option.kind is int and option.default is not None and bounded
