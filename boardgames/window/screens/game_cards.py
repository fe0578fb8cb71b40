"""Games to pick from, each on a card with a live picture of its board."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple

from boardgames.core.colors import mix
from boardgames.core.errors import InputError, PluginError, blame
from boardgames.core.phrase import Phrase
from boardgames.core.text import printable
from boardgames.window.board.preview import Preview
from boardgames.window.screen import Host
from boardgames.window.ui import lists, widgets
from boardgames.window.ui.canvas import LEADING
from boardgames.window.ui.controls import Control
from boardgames.window.ui.layout import Area

GAP = 20
FIVE_ACROSS_FROM = 1050
WORDS_HEIGHT = 122
"""Of a tall card, beneath its picture."""
MOST_LINES = 6


class _Card(NamedTuple):
    preview: Preview
    title: str
    rules: str


class _Words(NamedTuple):
    """The heights of every card's title and rules. `extra` is what long ones have added."""

    title: float
    rules: float
    extra: float


class GameCards:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._cards: dict[str, _Card] = {}

    def draw(self, room: Area, games: list[str], roomy: bool) -> None:
        """Draw a grid of cards: three tall ones to a row if `roomy`, else four or five small."""
        ui = self._host.ui
        games = [game_id for game_id in games if self._prepare(game_id)]
        last = self._host.settings.get("last game", "")
        if not ui.find(ui.focus) and not ui.by_keyboard and games:
            ui.focus = f"game {last if last in games else games[0]}"
        across = 3 if roomy else 5 if room.width > FIVE_ACROSS_FROM else 4
        rows = math.ceil(len(games) / across)
        width = (room.width - (across - 1) * GAP) / across
        words = self._measure(width - (40 if roomy else 28), roomy)
        height = min(width + WORDS_HEIGHT + words.extra, room.height - 16)
        if not roomy:
            height = (room.height - 16 - GAP) / min(max(rows, 2), 2.25) + words.extra
        total = rows * (height + GAP) - GAP + 16
        window = room.inset(-14, 0)
        top = room.top + 8 + max(0.0, room.height - total) / 2
        top -= lists.scrolling(ui, "cards", window, total)
        with ui.clipped(window):
            for index, game_id in enumerate(games):
                row, column = divmod(index, across)
                left = room.left + column * (width + GAP)
                box = Area(left, top + row * (height + GAP), width, height)
                if ui.shows_focus(f"game {game_id}"):
                    lists.reveal(ui, "cards", window, box.inset(-8))
                with self._skipping_if_broken(game_id):
                    self._draw_card(game_id, box, words, roomy)

    def _prepare(self, game_id: str) -> bool:
        """Returns whether the game has a card."""
        if game_id not in self._cards:
            with self._skipping_if_broken(game_id):
                game = self._host.registry.game(game_id)
                self._cards[game_id] = _Card(Preview(game), game.title, printable(game.rules or ""))
        return game_id in self._cards

    def _measure(self, width: float, roomy: bool) -> _Words:
        """All cards grow together, so that their words stay at one size."""
        ui, cards = self._host.ui, self._cards.values()
        title_size, size = (21, 13.5) if roomy else (17, 12.5)
        title, rules = (30, 70) if roomy else (26, 55 if width >= 200 else 73)
        is_long = any(ui.is_long(card.title, width, title_size, True) for card in cards)
        phrases = (card.rules for card in cards if isinstance(card.rules, Phrase))
        lines = max((len(ui.wrap(text, width, size, MOST_LINES)) for text in phrases), default=0)
        taller = 2.4 * title_size if is_long else title, max(rules, lines * size * LEADING + 0.5)
        return _Words(*taller, sum(taller) - title - rules)

    @contextmanager
    def _skipping_if_broken(self, game_id: str) -> Iterator[None]:
        try:
            with blame(game_id):
                yield
        except (InputError, PluginError) as error:
            self._cards.pop(game_id, None)
            self._host.registry.skip_game(game_id, str(error))
            self._host.screen.appear()
            self._host.ui.redraw()

    def _draw_card(self, game_id: str, box: Area, words: _Words, roomy: bool) -> None:
        ui, theme = self._host.ui, self._host.ui.theme
        name = f"game {game_id}"
        preview, title, rules = self._cards[game_id]
        watched = ui.hovered == name or ui.shows_focus(name)
        glow = ui.ease(name, float(watched))
        ui.add(Control(name, box, partial(self._open_setup, game_id)))
        box = box.move(0, -4 * glow)
        border = mix(theme.border, theme.accent, glow)
        ui.rounded(box, mix(theme.panel, theme.raised, glow), 18, border)
        widgets.focus_ring(ui, name, box, 18)
        room = box.inset(20 if roomy else 14)
        ui.paragraph(
            rules, room.cut_bottom(words.rules, 6 if roomy else 2), 13.5 if roomy else 12.5
        )
        place = room.cut_bottom(words.title, 16 if roomy else 8)
        titles = [card.title for card in self._cards.values()]
        ui.text(title, place, 21 if roomy else 17, bold=True, among=titles)
        preview.draw(ui, room, watched)

    def _open_setup(self, game_id: str) -> None:
        from boardgames.window.screens.setup import SetupScreen

        self._host.push(SetupScreen(self._host, game_id))
