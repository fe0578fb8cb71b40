"""The part of the set-up form that says who plays one side."""

from contextlib import suppress
from functools import partial

from pygame import FRect

from boardgames.ai import Minimax
from boardgames.core.errors import InputError
from boardgames.core.game import AnyGame
from boardgames.core.player import HUMAN
from boardgames.plugins import split_spec
from boardgames.session.setup import USUAL_PLAYERS, offer_behind
from boardgames.window.board import art
from boardgames.window.panels.options_form import PlayerForm
from boardgames.window.screen import Host
from boardgames.window.ui import lists, widgets
from boardgames.window.ui.layout import centred, columns, cut_left, cut_right, cut_top, inset
from boardgames.window.ui.text_field import TextField

HEIGHT = 108


class SeatCard:
    """It remembers who is `wanted`, even while the game's options allow only a stand-in."""

    def __init__(self, host: Host, game: AnyGame, side: int, wanted: str, name: str) -> None:
        self._host, self.side, self.wanted = host, side, wanted
        self.name = TextField(name)
        self._offer = ""
        self.follow(game)

    @property
    def height(self) -> float:
        return HEIGHT + (self._form.height if self._unfolded else 0)

    def follow(self, game: AnyGame) -> None:
        """Who can play may depend on the options."""
        registry = self._host.registry
        self._game, self._titles = game, {HUMAN: "A person"} | registry.offers(game)
        self._notes = {
            spec: str(kind.description or "") if (kind := registry.kind_of(spec)) else ""
            for spec in self._titles
        }
        self._notes[HUMAN] = "You or a friend, at this computer"
        candidates = offer_behind(self.wanted, self._titles), USUAL_PLAYERS[self.side], HUMAN
        offer = next(spec for spec in candidates if spec in self._titles)
        if offer != self._offer:
            given: dict[str, str] = {}
            with suppress(InputError):
                given = split_spec(self.wanted)[1] if offer == candidates[0] else {}
            self._offer = offer
            self._form = PlayerForm(self._host, f"player {self.side} option", game, offer, given)
            self._unfolded = offer == Minimax.id or self._form.spec != offer

    def commit(self) -> tuple[str, str]:
        """The spec and the name. Raises an `InputError` if the typed options are bad."""
        return self._form.commit(), self.name.text if self._offer == HUMAN else ""

    def draw(self, box: FRect, moves_first: bool) -> FRect:
        """Returns the room that is left in its top row."""
        ui, side, game = self._host.ui, self.side, self._game
        ui.rounded(box, ui.theme.panel, 14, ui.theme.border)
        room = inset(box, 14, 12)
        top = cut_top(room, 32, 10)
        ui.picture(art.badge(game.sides, side, ui.px(32)), cut_left(top, 32, 8).center)
        cut_left(top, ui.text(game.sides[side].name, top, 17, bold=True), 10)
        if moves_first:
            ui.text("moves first", top.move(0, 1), 13, ui.theme.muted)
        who, detail = columns(cut_top(room, 42, 10), 2, 10)
        lists.select(ui, f"player {side}", who, self._titles, self._offer, self._pick, self._notes)
        if self._offer == HUMAN:
            self.name.draw(ui, f"name {side}", detail, "Name")
            return top
        if self._form.height:
            fold = partial(setattr, self, "_unfolded", not self._unfolded)
            place = cut_right(detail, 40, 4)
            look: widgets.Look = "plain" if self._unfolded else "quiet"
            widgets.button(ui, f"options {side}", place, fold, "", "sliders", look, (), "Options")
        note = self._notes[self._offer]
        lines = len(ui.lines(note, detail.width, 13, 2))
        ui.paragraph(note, centred(detail, detail.width, 19 * max(lines, 1)), 13)
        if self._unfolded:
            self._form.draw(room)
        return top

    def _pick(self, spec: str) -> None:
        self.wanted = spec
        self.follow(self._game)
