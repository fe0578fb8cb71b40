"""Choosing a computer player: a slider from level 1 to Master, Match me, or another opponent."""

import math
from contextlib import suppress
from functools import partial

from boardgames.ai import Minimax
from boardgames.ai.ladder import LEVELS, own_named_level
from boardgames.ai.players.levels import MATCH_TITLE, Medium, NumberedLevel
from boardgames.ai.players.random import RandomPlayer
from boardgames.core.abilities import RatedLevels
from boardgames.core.errors import InputError, blame
from boardgames.core.game import AnyGame
from boardgames.core.phrase import joined, tr, with_commas
from boardgames.core.text import printable
from boardgames.plugins import split_spec
from boardgames.session.matching import MATCH_ME
from boardgames.session.scale import MASTER_LEVEL, NAMED, SCALE, level_of_spec, seat_at
from boardgames.session.setup import Seat, matching_offer
from boardgames.window.panels import rating_slider
from boardgames.window.panels.match_me import MatchMe
from boardgames.window.panels.options_form import PlayerForm
from boardgames.window.panels.rating_slider import RatingSlider
from boardgames.window.screen import Host
from boardgames.window.ui import lists, widgets
from boardgames.window.ui.layout import Area
from boardgames.wording import shown_name

BARE_HEIGHT, SLIDER_HEIGHT = 142, 56
THE_SCALE, MORE = "the levels", "more players"
"""The two entries of the list of opponents that are not specs."""
FIRST_OFFERS = (RandomPlayer.id, Minimax.id)
DESCRIPTIONS = {
    1: tr("Just learning the moves"),
    3: tr("Makes plenty of mistakes"),
    6: tr("Makes a mistake now and then"),
    8: tr("Sees simple threats"),
    11: tr("Punishes most mistakes"),
    14: tr("Looks several moves ahead"),
    18: tr("Very hard to beat"),
    MASTER_LEVEL: tr("Plays as well as it can"),
}
"""By the first level that each one describes."""


class ComputerCard:
    """It remembers the `wanted` player, even while the game's options rule that one out."""

    def __init__(self, host: Host, game: AnyGame, prefix: str, wanted: str) -> None:
        self._host = host
        self._prefix = prefix
        self._wanted = wanted
        self._has_levels = host.registry.player_class(MATCH_ME) is NumberedLevel
        self._wants_match = wanted == MATCH_ME and self._has_levels
        self._level = level_of_spec(wanted) or Medium.number
        if self._wants_match or level_of_spec(wanted):
            self._wanted = THE_SCALE
        self._offer = ""
        self._shows_all = False
        self.person: MatchMe | None = None
        """Its opponent, if that is a person."""
        self.follow(game)

    @property
    def is_matched(self) -> bool:
        return self._wants_match and self._offer == THE_SCALE and self.person is not None

    @property
    def height(self) -> float:
        if self._offer == THE_SCALE:
            return BARE_HEIGHT + SLIDER_HEIGHT
        return BARE_HEIGHT + self._form.height + rating_slider.HEIGHT * bool(self._rating)

    @property
    def title(self) -> str:
        if self._offer != THE_SCALE:
            return self._titles[self._offer]
        return shown_name(seat_at(self._host.registry, self._game, self._shown_level).name)

    def follow(self, game: AnyGame) -> None:
        """Update the list of players, which may depend on the game's options."""
        registry = self._host.registry
        self._game = game
        on_the_scale = [kind.id for level, kind in NAMED.items() if level != MASTER_LEVEL]
        on_the_scale += [MATCH_ME] * self._has_levels
        self._titles = {s: t for s, t in registry.offers(game).items() if s not in on_the_scale}
        offer = matching_offer(self._wanted, self._titles)
        offer = offer if offer in self._titles else THE_SCALE
        if offer not in (self._offer, THE_SCALE):
            given: dict[str, str] = {}
            with suppress(InputError):
                given = split_spec(self._wanted)[1]
            self._rating = RatingSlider.of(registry, game, offer, given)
            rated = self._rating.options if self._rating else {}
            given = {name: value for name, value in given.items() if name not in rated}
            self._form = PlayerForm(self._host, f"{self._prefix} option", game, offer, given)
        self._offer = offer

    def commit(self) -> Seat:
        """Raises an `InputError` for a bad option. An empty name stands for the usual one."""
        if self.is_matched:
            return Seat("", MATCH_ME)
        if self._offer == THE_SCALE:
            return seat_at(self._host.registry, self._game, self._level)
        return Seat("", self._form.commit(self._rating.options if self._rating else {}))

    def draw(self, box: Area) -> None:
        ui = self._host.ui
        ui.rounded(box, ui.theme.panel, 14, ui.theme.border)
        room = box.inset(18, 14)
        top = room.cut_top(34)
        if self._offer == THE_SCALE:
            self._draw_list(room.cut_bottom(36, 12))
            self._draw_scale(top, room)
            return
        ui.text(self.title, top, 21, bold=True)
        words = self._rating.description if self._rating else self._note_on(self._offer)
        self._draw_description(room, words)
        if self._rating:
            self._rating.draw(
                ui, f"{self._prefix} rating", room.cut_top(rating_slider.HEIGHT - 6, 6)
            )
        self._draw_list(room.cut_top(36, 12))
        self._form.draw(room)

    @property
    def _shown_level(self) -> int:
        return self.person.level if self.person and self.is_matched else self._level

    def _draw_scale(self, top: Area, room: Area) -> None:
        ui, level = self._host.ui, self._shown_level
        if self.person and self._has_levels:
            box = top.cut_right(ui.text_width(MATCH_TITLE, 14.5) + 56, 8)
            name = f"{self._prefix} match me"
            widgets.switch(ui, name, box, MATCH_TITLE, self.is_matched, self._switch_match_me)
        top.cut_left(ui.text(self.title, top, 21, bold=True), 10)
        remark, words = self._number_of(level), self._description(level)
        if ui.text_width(remark, 12.5) > top.width:
            remark, words = "", joined("  ·  ", [remark, words])
        ui.text(remark, top.move(0, 2), 14, ui.theme.muted)
        self._draw_description(room, words)
        marks = {number: each.title for number, each in NAMED.items()}
        widgets.slider(ui, f"{self._prefix} level", room, SCALE, level, self._slide, marks)

    def _draw_description(self, room: Area, words: str) -> None:
        """A second line takes the gaps above and below."""
        ui = self._host.ui
        ui.text(words, room.cut_top(22, 8).inset(0, -5), 13.5, ui.theme.muted)

    def _number_of(self, level: int) -> str:
        """Shown beside a level that goes by a name."""
        if not ((kind := NAMED.get(level)) and level in LEVELS):
            return ""
        if own_named_level(self._game, kind.id):
            return tr("About level {number}", number=level)
        return tr("Level {number}", number=level)

    def _description(self, level: int) -> str:
        game, words = self._game, DESCRIPTIONS[max(n for n in DESCRIPTIONS if n <= level)]
        words = tr("Follows your results") if self.is_matched else words
        if isinstance(game, RatedLevels) and level in LEVELS:
            with blame(self._game.title):
                if rating := game.estimated_rating(level):
                    return joined("  ·  ", [words, tr("Estimated rating {rating}", rating=rating)])
        return words

    def _draw_list(self, box: Area) -> None:
        first = {spec: self._titles[spec] for spec in FIRST_OFFERS if spec in self._titles}
        others = {spec: title for spec, title in self._titles.items() if spec not in first}
        listed = {} if self._offer == THE_SCALE else {THE_SCALE: tr("Level 1 to Master")}
        listed |= first | (
            others if self._shows_all or self._offer in others else {MORE: tr("More…")}
        )
        notes = {spec: self._note_on(spec) for spec in listed}
        notes |= {THE_SCALE: tr("The usual computer opponent"), MORE: with_commas(others.values())}
        name = f"{self._prefix} others"
        label = tr("Other opponents") if self._offer == THE_SCALE else tr("Choose another opponent")
        lists.select(self._host.ui, name, box, listed, self._offer, self._pick, notes, label)

    def _note_on(self, spec: str) -> str:
        kind = self._host.registry.player_class(spec)
        return printable(kind.description or "") if kind else ""

    def _pick(self, spec: str) -> None:
        if spec == MORE:
            self._shows_all = True
            first_other = next(each for each in self._titles if each not in FIRST_OFFERS)
            lists.open_list(self._host.ui, f"{self._prefix} others", first_other)
            self._host.ui.scrolls[f"{self._prefix} others list"] = math.inf
        else:
            self._wanted = spec
            self.follow(self._game)

    def _slide(self, level: int) -> None:
        self._level, self._wants_match = level, False

    def _switch_match_me(self, on: bool) -> None:
        if on and self.person:
            self.person.ask_once(partial(setattr, self, "_wants_match", True))
        else:
            self._slide(self._shown_level)
