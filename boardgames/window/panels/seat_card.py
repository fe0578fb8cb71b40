"""The part of the set-up form that says who plays one side."""

import math
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from boardgames.ai import Master, Minimax
from boardgames.ai.players.levels import MATCH_TITLE, Easy, Hard, Medium, NumberedLevel
from boardgames.ai.players.random import RandomPlayer
from boardgames.core.errors import InputError
from boardgames.core.game import AnyGame
from boardgames.core.player import GUEST, HUMAN
from boardgames.plugins import split_spec
from boardgames.session.setup import USUAL_PLAYERS, matching_offer
from boardgames.window.board import art
from boardgames.window.panels import level_picker
from boardgames.window.panels.options_form import PlayerForm
from boardgames.window.screen import Host
from boardgames.window.ui import lists, widgets
from boardgames.window.ui.layout import Area
from boardgames.window.ui.text_field import TextField

HEIGHT = 108
MORE = "more"
FIRST_OFFERS = (
    HUMAN,
    GUEST,
    *(k.id for k in (RandomPlayer, Easy, Medium, Hard, Minimax, NumberedLevel, Master)),
)
"""The other players are listed under More."""


class SeatCard:
    """It remembers the `wanted` player, even while the game's options rule that one out."""

    def __init__(self, host: Host, game: AnyGame, side: int, wanted: str, name: str) -> None:
        self._host = host
        self.side = side
        self.wanted = wanted
        self.name = TextField(name)
        self.offer = ""
        self._shows_all = False
        self._level = level_picker.LevelPicker(host, str(side), wanted)
        self.follow(game)

    @property
    def height(self) -> float:
        if self._is_level:
            return HEIGHT + level_picker.HEIGHT
        return HEIGHT + (self._form.height if self._expanded else 0)

    @property
    def title(self) -> str:
        return NumberedLevel.title if self._is_level else self._titles[self.offer]

    def follow(self, game: AnyGame) -> None:
        """Update the list of players, which may depend on the game's options."""
        registry = self._host.registry
        self._game = game
        self._titles = registry.people | registry.offers(game)
        if registry.player_class(NumberedLevel.id) is NumberedLevel:
            self._titles[NumberedLevel.id] = f"{NumberedLevel.title} or {MATCH_TITLE}"
        self._notes = {
            spec: str(kind.description or "") if (kind := registry.player_class(spec)) else ""
            for spec in self._titles
        }
        self._notes.setdefault(MORE, ", ".join(self._titles[spec] for spec in self._others))
        self._notes[HUMAN] = "You or a friend, at this computer"
        if GUEST in registry.people:
            self._notes[GUEST] = "A friend on their phone, with nothing to install"
        candidates = matching_offer(self.wanted, self._titles), USUAL_PLAYERS[self.side], HUMAN
        offer = next(spec for spec in candidates if spec in self._titles)
        if offer != self.offer:
            given: dict[str, str] = {}
            with suppress(InputError):
                given = split_spec(self.wanted)[1] if offer == candidates[0] else {}
            self.offer = offer
            self._form = PlayerForm(self._host, f"player {self.side} option", game, offer, given)
            self._expanded = offer == Minimax.id or self._form.spec != offer

    def commit(self) -> tuple[str, str]:
        """The spec and the name. Raises an `InputError` if the typed options are bad."""
        spec = self._level.spec if self._is_level else self._form.commit()
        return spec, self.name.text if self.offer == HUMAN else ""

    def draw(
        self, box: Area, remark: str, opponent: str, known: Sequence[str], random_sides: bool
    ) -> Area:
        """Draw the card, offering the `known` names. Returns the free room in its top row."""
        ui, side, game = self._host.ui, self.side, self._game
        ui.rounded(box, ui.theme.panel, 14, ui.theme.border)
        room = box.inset(14, 12)
        top = room.cut_top(32, 10)
        badge = top.cut_left(32, 8).center
        if random_sides:
            ui.icon("dice", badge, ui.theme.accent, 28)
        else:
            ui.picture(art.badge(game.sides, side, ui.px(32)), badge)
        heading = ("One side", "The other")[side] if random_sides else game.sides[side].name
        top.cut_left(ui.text(heading, top, 17, bold=True), 10)
        ui.text(remark, top.move(0, 1), 13, ui.theme.muted)
        who, detail = room.cut_top(42, 10).columns(2, 10)
        lists.select(ui, f"player {side}", who, self._listed, self.offer, self._pick, self._notes)
        if self.offer == HUMAN:
            names = [lists.MenuItem(name, name, partial(self._rename, name)) for name in known]
            picker = detail.cut_right(34, 2) if names else None
            self.name.draw(ui, f"name {side}", detail, "Name")
            if picker:
                lists.menu_button(ui, f"known {side}", picker, names, "down", "Pick a name")
            return top
        if self._is_level:
            self._level.draw(detail, room, game, opponent)
            return top
        if self._form.height:
            fold = partial(setattr, self, "_expanded", not self._expanded)
            place = detail.cut_right(40, 4)
            style: widgets.Style = "plain" if self._expanded else "quiet"
            widgets.button(ui, f"options {side}", place, fold, "", "sliders", style, (), "Options")
        note = self._notes[self.offer]
        lines = len(ui.wrap(note, detail.width, 13, 2))
        ui.paragraph(note, detail.centred(detail.width, 19 * max(lines, 1)), 13)
        if self._expanded:
            self._form.draw(room)
        return top

    @property
    def _is_level(self) -> bool:
        return self._host.registry.player_class(self.offer) is NumberedLevel

    @property
    def _listed(self) -> dict[str, str]:
        first = {spec: self._titles[spec] for spec in FIRST_OFFERS if spec in self._titles}
        if self._shows_all or self.offer not in first:
            return first | self._titles
        return first | {MORE: "More…"} if self._others else first

    @property
    def _others(self) -> list[str]:
        return [spec for spec in self._titles if spec not in FIRST_OFFERS]

    def _pick(self, spec: str) -> None:
        if spec == MORE and spec not in self._titles:
            self._shows_all = True
            lists.open_list(self._host.ui, f"player {self.side}", self._others[0])
            self._host.ui.scrolls[f"player {self.side} list"] = math.inf
        else:
            self.wanted = spec
            self.follow(self._game)

    def _rename(self, name: str) -> None:
        self.name = TextField(name)
