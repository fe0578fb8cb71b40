"""Inviting guests: the dialog with each seat's link and QR code."""

from contextlib import suppress
from functools import lru_cache, partial

import pygame
import segno
from pygame import Surface

from boardgames.core.phrase import tr, translate
from boardgames.core.text import printable
from boardgames.session import Session
from boardgames.session.snapshot import Presence
from boardgames.web.address import own_addresses
from boardgames.web.party import Party
from boardgames.window.panels.status import presence_color
from boardgames.window.screen import Host
from boardgames.window.ui import lists, widgets
from boardgames.window.ui.layout import Area
from boardgames.window.ui.text_field import write_clipboard
from boardgames.wording import shown_name

CODE_SIZE = 252
HOW_TO_JOIN = tr("Scan the code with a phone on the same network, or send it the link.")
LOCAL_ONLY = tr("This link opens on this computer alone. For a phone, both must be on one network.")
CAUTION = tr(
    "It is not encrypted, so use a network that you trust. "
    "If the page does not open, let this program through your firewall."
)
WHEREABOUTS = {
    Presence.AWAITED: tr("{name}: not here yet"),
    Presence.HERE: tr("{name}: here"),
    Presence.AWAY: tr("{name}: away"),
}


class Guests:
    """Runs the web server for guests. Its dialog opens at once, and closes when all have come."""

    def __init__(self, host: Host, session: Session) -> None:
        self._host = host
        self._session = session
        self.party = Party(session)
        self._seat: int | None = None
        self._awaited: list[int] | None = None
        self._addresses = list(dict.fromkeys([self.party.address, *own_addresses()]))
        self._print(*self.party.seats, None)

    def update(self) -> None:
        self.party.poll()
        before = self._awaited
        self._awaited = [s for s in self.party.seats if self._presence(s) is Presence.AWAITED]
        is_open = self._host.dialogs.current == self._draw
        if before is None:
            self.open()
        elif is_open and self._seat in before and self._seat not in self._awaited:
            self._seat = next(iter(self._awaited), self._seat)
            self._host.ui.redraw()
            if not self._awaited:
                self._host.dialogs.close()

    def open(self) -> None:
        self._seat = (self._awaited or self.party.seats)[0]
        self._host.dialogs.open(self._draw)

    def _presence(self, seat: int) -> Presence:
        snapshot = self._session.snapshot
        return snapshot.sides[seat ^ snapshot.swapped].presence or Presence.AWAITED

    def _title(self, seat: int | None) -> str:
        snapshot = self._session.snapshot
        if seat is None:
            return tr.in_context("the link for spectators", "To watch")
        # Translators: the link for the guest who plays a side, such as White.
        return tr("To play {side}", side=snapshot.game.sides[seat ^ snapshot.swapped].name)

    def _print(self, *seats: int | None) -> None:
        """Print the links too, for a user who started the program from a terminal."""
        for seat in seats:
            title = translate(self._title(seat), self._host.ui.language)
            with suppress(OSError):
                print(printable(f"{title}: {self.party.link(seat)}"), flush=True)

    def _draw(self) -> None:
        ui, dialogs = self._host.ui, self._host.dialogs
        room = dialogs.box(tr("Invite a guest"), 660, 500)
        link = self.party.link(self._seat)
        tabs = {seat: self._title(seat) for seat in (*self.party.seats, None)}
        select = partial(setattr, self, "_seat")
        widgets.radio_buttons(ui, "link", room.cut_top(40, 16), tabs, self._seat, select)
        foot = room.cut_bottom(42, 14)
        dialogs.done(foot.cut_right(120, 10))
        label = tr("Copy link")
        place = foot.cut_right(widgets.button_width(ui, label, least=104), 10)
        widgets.button(ui, "copy link", place, partial(self._copy, link), label)
        self._draw_seat_and_address(foot)
        ui.text(link, room.cut_bottom(24, 6), 14.5, align="center")
        code = room.cut_left(CODE_SIZE, 22).cut_top(CODE_SIZE)
        ui.rounded(code, "#ffffff", 14)
        ui.picture(_code_picture(link, ui.px(CODE_SIZE - 4)), code.center)
        self._draw_words(room)

    def _draw_words(self, room: Area) -> None:
        ui, party, seat = self._host.ui, self.party, self._seat
        row = room.cut_top(28, 6)
        if seat is None:
            watching = tr.plural("{count} watching", "{count} watching", party.watchers)
            ui.text(watching if party.watchers else tr("Nobody is watching"), row, 16, bold=True)
        else:
            presence = self._presence(seat)
            ui.dot(row.cut_left(12, 8).center, 10, presence_color(ui, presence))
            name = self._session.setup.seats[seat].name
            ui.text_with_name(WHEREABOUTS[presence], shown_name(name), row, 16)
        if party.is_reachable:
            ui.paragraph(HOW_TO_JOIN, room.cut_top(64, 4), 14, ui.theme.text)
        else:
            ui.paragraph(LOCAL_ONLY, room.cut_top(64, 4), 14, ui.theme.warning)
        ui.paragraph(CAUTION, room.cut_top(80), 13)

    def _draw_seat_and_address(self, row: Area) -> None:
        ui, party, seat = self._host.ui, self.party, self._seat
        label = tr("Free the seat")
        free = row.cut_left(widgets.button_width(ui, label, least=130), 10)
        address = row.cut_left(min(170, row.width))
        if seat is not None:
            is_taken = self._presence(seat) is not Presence.AWAITED
            free_seat = partial(self._free, seat) if is_taken else None
            widgets.button(ui, "free seat", free, free_seat, label)
        if len(self._addresses) > 1 and self._awaited == party.seats:
            titles = {each: each for each in self._addresses}
            lists.select(ui, "address", address, titles, party.address, self._move_to)

    def _copy(self, link: str) -> None:
        write_clipboard(link)
        self._host.dialogs.notify(tr("The link is copied"))

    def _free(self, seat: int) -> None:
        self.party.free(seat)
        self._print(seat)

    def _move_to(self, address: str) -> None:
        if address != self.party.address:
            self.party.move_to(address)
            self._print(*self.party.seats, None)


@lru_cache(maxsize=4)
def _code_picture(link: str, max_size: int) -> Surface:
    """A QR code up to `max_size` pixels wide. Its squares are whole pixels, so that it scans."""
    rows = [list(row) for row in segno.make_qr(link, error="m").matrix_iter(border=3)]
    shades = bytes(0 if dark else 255 for row in rows for dark in row for _ in "rgb")
    picture = pygame.image.frombytes(shades, (len(rows), len(rows)), "RGB")
    return pygame.transform.scale_by(picture, max(1, max_size // len(rows)))
