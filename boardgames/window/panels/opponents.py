"""The part of the set-up form that says who plays."""

from collections.abc import Sequence
from contextlib import suppress
from enum import StrEnum
from functools import partial

from boardgames.core.errors import InputError
from boardgames.core.game import AnyGame
from boardgames.core.phrase import tr, translate
from boardgames.core.player import GUEST, HUMAN
from boardgames.core.text import MAX_NAME_LENGTH, clean_name, printable
from boardgames.session.setup import Seat, usual_name
from boardgames.window.board import art
from boardgames.window.panels.computer_card import ComputerCard
from boardgames.window.panels.match_me import MatchMe
from boardgames.window.screen import Host
from boardgames.window.ui import lists, widgets
from boardgames.window.ui.controls import Callback
from boardgames.window.ui.layout import Area
from boardgames.window.ui.text_field import TextField
from boardgames.wording import shown_name

RANDOM_SIDES = "random"
TILES_HEIGHT, FRIEND_HEIGHT, PHONE_HEIGHT, GAP = 96, 132, 96, 12
NAME_WIDTH = 116


class Kind(StrEnum):
    PERSON = HUMAN
    PHONE = GUEST
    COMPUTER = "computer"


OPPONENTS = {
    Kind.COMPUTER: (tr("The computer"), "computer"),
    Kind.PERSON: (tr("A friend here"), "people"),
    Kind.PHONE: (tr("A friend's phone"), "phone"),
}
IN_MY_PLACE = {
    Kind.PERSON: tr("Me"),
    Kind.COMPUTER: tr("The computer"),
    Kind.PHONE: tr("A friend's phone"),
}
ABOUT_PHONES = tr(
    "When the game starts, your friend scans a code or opens a link. "
    "They must be on the same network, and need no app."
)


class _Chair:
    """The choices for one of the two players. Those for the other kinds of player are kept."""

    def __init__(self, host: Host, game: AnyGame, prefix: str, spec: str, name: str) -> None:
        self.prefix = prefix
        self.kind = Kind(spec) if spec in host.registry.people else Kind.COMPUTER
        self.computer = ComputerCard(host, game, prefix, spec)
        self._ui = host.ui
        self.fill_in(name)

    @property
    def typed_name(self) -> str:
        """A default name is shown translated, but stays English unless it is edited."""
        return self._given if self.name.text == self._shown else self.name.text

    def fill_in(self, name: str) -> None:
        self._language = self._ui.language
        self._given = printable(name)[:MAX_NAME_LENGTH]
        self.name = TextField(translate(shown_name(self._given), self._language))
        self._shown = self.name.text

    def draw_name(self, control_id: str, box: Area) -> None:
        if self._language is not self._ui.language:
            self.fill_in(self.typed_name)
        self.name.draw(self._ui, control_id, box, tr("Name"))

    def commit(self) -> Seat:
        if self.kind is Kind.COMPUTER:
            return self.computer.commit()
        return Seat(self.typed_name if self.kind is Kind.PERSON else "", self.kind.value)


class OpponentsForm:
    """The user's own seat and the opponent's. `specs` and `names` are by the game's sides."""

    def __init__(
        self,
        host: Host,
        game: AnyGame,
        specs: Sequence[str],
        names: Sequence[str],
        own_side: int,
        random_sides: bool,
    ) -> None:
        self._host = host
        self._game = game
        self.own_side = own_side
        self.random_sides = random_sides
        own, other = own_side, 1 - own_side
        self._own = _Chair(host, game, "own", specs[own], names[own])
        self._other = _Chair(host, game, "opponent", specs[other], names[other])
        self._known: list[str] = []
        with suppress(InputError):
            self._known = host.library.names()

    @property
    def height(self) -> float:
        heights: list[float] = [TILES_HEIGHT]
        heights += [c.computer.height for c in self._chairs if c.kind is Kind.COMPUTER]
        heights += {Kind.PERSON: [FRIEND_HEIGHT], Kind.PHONE: [PHONE_HEIGHT]}.get(
            self._other.kind, []
        )
        return sum(heights) + GAP * (len(heights) - 1) + 8

    @property
    def are_both_here(self) -> bool:
        return all(chair.kind is Kind.PERSON for chair in self._chairs)

    @property
    def has_guest(self) -> bool:
        return any(chair.kind is Kind.PHONE for chair in self._chairs)

    @property
    def names(self) -> list[str]:
        """Of the first side's player, and then of the second's."""
        return [self._name_of(chair) for chair in self._chairs]

    @property
    def typed_names(self) -> list[str]:
        return [chair.typed_name for chair in self._chairs]

    @property
    def match_me(self) -> MatchMe | None:
        """The person who is to play Match me, if any."""
        self._introduce()
        computers = (chair.computer for chair in self._chairs if chair.kind is Kind.COMPUTER)
        return next((card.person for card in computers if card.is_matched), None)

    def follow(self, game: AnyGame) -> None:
        self._game = game
        for chair in self._chairs:
            chair.computer.follow(game)

    def commit(self) -> list[Seat]:
        """The first side's seat, and then the second's. Raises an `InputError` for a bad option."""
        self._introduce()
        return [chair.commit() for chair in self._chairs]

    def draw(self, room: Area) -> None:
        ui, other = self._host.ui, self._other
        self._introduce()
        kinds = {kind: OPPONENTS[kind] for kind in OPPONENTS if self._is_offered(kind)}
        choose = partial(setattr, other, "kind")
        widgets.tiles(ui, "opponent", room.cut_top(TILES_HEIGHT, GAP), kinds, other.kind, choose)
        if other.kind is Kind.PERSON:
            self._draw_names(room.cut_top(FRIEND_HEIGHT, GAP))
        elif other.kind is Kind.PHONE:
            box = room.cut_top(PHONE_HEIGHT, GAP)
            ui.rounded(box, ui.theme.panel, 14, ui.theme.border)
            ui.paragraph(ABOUT_PHONES, box.inset(18, 17))
        for chair in (other, self._own):
            if chair.kind is Kind.COMPUTER:
                chair.computer.draw(room.cut_top(chair.computer.height, GAP))

    def draw_options(self, row: Area, swap_clocks: Callback) -> None:
        """The user's name and side, and who plays that side."""
        ui = self._host.ui

        def labelled(box: Area, label: str) -> Area:
            widgets.caption(ui, label, box.cut_top(20, 2))
            return box

        def choose_side(side: str) -> None:
            self.random_sides = side == RANDOM_SIDES
            if not self.random_sides and int(side) != self.own_side:
                self.own_side = int(side)
                swap_clocks()

        sides = {str(n): side.name for n, side in enumerate(self._game.sides)}
        sides[RANDOM_SIDES] = tr("Random sides")
        chosen = RANDOM_SIDES if self.random_sides else str(self.own_side)
        kinds = {kind.value: title for kind, title in IN_MY_PLACE.items() if self._is_offered(kind)}
        titles = sides[chosen], IN_MY_PLACE[self._own.kind]
        needs = [lists.select_width(ui, title) for title in titles]
        if self._own.kind is Kind.PERSON and self._other.kind is not Kind.PERSON:
            name_box, side_box, player_box = row.columns_for([NAME_WIDTH, *needs], 10)
            self._draw_name(self._own, labelled(name_box, tr("Your name")))
        else:
            side_box, player_box, _ = row.columns_for([*needs, 0], 10)
        lists.select(ui, "side", labelled(side_box, tr("Your side")), sides, chosen, choose_side)
        box = labelled(player_box, tr("Played by"))
        lists.select(ui, "own", box, kinds, self._own.kind, self._choose_own_kind)

    @property
    def _chairs(self) -> list[_Chair]:
        """In the order of the game's sides."""
        return [self._other, self._own] if self.own_side else [self._own, self._other]

    def _is_offered(self, kind: Kind) -> bool:
        return kind is Kind.COMPUTER or kind in self._host.registry.people

    def _choose_own_kind(self, kind: str) -> None:
        self._own.kind = Kind(kind)

    def _name_of(self, chair: _Chair) -> str:
        if chair.kind is Kind.COMPUTER:
            return chair.computer.title
        first, second = chairs = self._chairs
        typed = clean_name(chair.typed_name) if chair.kind is Kind.PERSON else ""
        return typed or usual_name((first.kind, second.kind), chairs.index(chair))

    def _introduce(self) -> None:
        """Tell each computer whom it plays, since Match me has a level for each name."""
        for chair, other in ((self._own, self._other), (self._other, self._own)):
            card = chair.computer
            if chair.kind is not Kind.COMPUTER or other.kind is Kind.COMPUTER:
                card.person = None
                continue
            name = self._name_of(other)
            if not card.person or (card.person.game, card.person.name) != (self._game, name):
                card.person = MatchMe(self._host, self._game, name)

    def _draw_names(self, box: Area) -> None:
        ui = self._host.ui
        ui.rounded(box, ui.theme.panel, 14, ui.theme.border)
        room = box.inset(18)
        labels = {self._own: tr("Your name"), self._other: tr("Friend's name")}
        width = max(116, *(ui.text_width(label, 14.5) for label in labels.values()))
        for chair, label in labels.items():
            row = room.cut_top(42, 12)
            if chair.kind is Kind.PERSON:
                ui.text(label, row.cut_left(width, 8), 14.5)
                self._draw_name(chair, row)

    def _draw_name(self, chair: _Chair, box: Area) -> None:
        """A field for a name. Its list of known names opens by a click, or by Down."""
        ui, name = self._host.ui, f"{chair.prefix} name"
        taken = [self._name_of(each) for each in self._chairs if each is not chair]
        known = [each for each in self._known if each not in taken]
        picker = box.cut_right(32, 2) if known else None
        chair.draw_name(name, box)
        if picker:
            key = "down" if ui.focus == name else ""
            items = [
                lists.MenuItem(each, shown_name(each), partial(chair.fill_in, each))
                for each in known
            ]
            lists.combo_button(ui, f"{chair.prefix} known", picker, items, tr("Pick a name"), key)

    def draw_sides(self, row: Area, first_side: int | None) -> None:
        """Say who has which side, and who begins, unless a roll may decide that."""
        ui = self._host.ui
        texts = [self._about_side(side, first_side) for side in (0, 1)]
        needs = [
            max(ui.text_width(name, 16, True), ui.text_width(words, 13)) + 66
            for name, words in texts
        ]
        for side, box in enumerate(row.columns_for(needs, 10)):
            room, (name, words) = box.inset(0, 10), texts[side]
            room.cut_left(14)
            badge = room.cut_left(40, 10).center
            if self.random_sides:
                ui.icon("dice", badge, ui.theme.accent, 32)
            else:
                ui.picture(art.badge(self._game.sides, side, ui.px(40)), badge)
            if ui.is_long(words, room.width, 13):
                room = room.inset(0, -6)
            ui.text(name, room.cut_top(24), 16, bold=True)
            ui.text(words, room, 13, ui.theme.muted)

    def _about_side(self, side: int, first_side: int | None) -> tuple[str, str]:
        """Its player's name, and the words under that."""
        chair, words = self._chairs[side], self._game.sides[side].name
        words = tr("{side}, moves first", side=words) if side == first_side else words
        is_user = chair.kind is Kind.PERSON and self._other.kind is not Kind.PERSON
        name = clean_name(chair.typed_name) or tr("You") if is_user else self._name_of(chair)
        return shown_name(name), tr("Either side") if self.random_sides else words
