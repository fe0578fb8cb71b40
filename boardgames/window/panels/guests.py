"""The host's view of its guests: their links, as QR codes, and their seats."""

from contextlib import suppress
from functools import lru_cache, partial

import pygame
import segno
from pygame import FRect, Surface

from boardgames.core.text import printable
from boardgames.session import Session
from boardgames.session.snapshot import Presence
from boardgames.web.address import own_addresses
from boardgames.web.party import Party
from boardgames.window.panels.status import PRESENCES, presence_color
from boardgames.window.screen import Host
from boardgames.window.ui import lists, widgets
from boardgames.window.ui.layout import columns, cut_bottom, cut_left, cut_right, cut_top
from boardgames.window.ui.text_field import write_clipboard

CODE_SIZE = 252
CAUTION = (
    "It is not encrypted, so use a network that you trust. "
    "If the page does not open, let this program through your firewall."
)


class Guests:
    """Its dialog opens by itself at first, and closes once every seat is taken."""

    def __init__(self, host: Host, session: Session) -> None:
        self._host, self._session = host, session
        self.party = Party(session)
        self._seat: int | None = None
        self._awaited: list[int] | None = None
        self._addresses = list(dict.fromkeys([self.party.address, *own_addresses()]))
        self._print(*self.party.seats, None)

    def update(self) -> None:
        self.party.poll()
        before, self._awaited = (
            self._awaited,
            [s for s in self.party.seats if self._presence(s) is Presence.AWAITED],
        )
        if before is None:
            self.open()
        elif (
            before
            and self._seat in set(before) - set(self._awaited)
            and self._host.dialogs.current == self._draw
        ):
            self._seat = next(iter(self._awaited), self._seat)
            self._host.ui.redraw()
            if not self._awaited:
                self._host.dialogs.close()

    def open(self) -> None:
        self._seat = (self._awaited or self.party.seats)[0]
        self._host.dialogs.open(self._draw)

    def _presence(self, seat: int) -> Presence:
        now = self._session.snapshot
        return now.sides[seat ^ now.swapped].presence or Presence.AWAITED

    def _title(self, seat: int | None) -> str:
        now = self._session.snapshot
        return "To watch" if seat is None else f"To play {now.game.sides[seat ^ now.swapped].name}"

    def _print(self, *seats: int | None) -> None:
        """For whoever has started the program from a terminal."""
        for seat in seats:
            with suppress(OSError):
                print(printable(f"{self._title(seat)}: {self.party.link(seat)}"), flush=True)

    def _draw(self) -> None:
        ui, dialogs, party, seat = self._host.ui, self._host.dialogs, self.party, self._seat
        room, link = dialogs.box("Invite a guest", 660, 500), party.link(seat)
        tabs = [*party.seats, None]
        for tab, box in zip(tabs, columns(cut_top(room, 40, 16), len(tabs)), strict=True):
            look: widgets.Look = "accent" if tab == seat else "plain"
            widgets.button(
                ui,
                f"link {tab}",
                box,
                partial(setattr, self, "_seat", tab),
                self._title(tab),
                look=look,
            )
        foot = cut_bottom(room, 42, 14)
        dialogs.done(cut_right(foot, 120, 10))
        widgets.button(
            ui, "copy link", cut_right(foot, 104, 10), partial(self._copy, link), "Copy link"
        )
        self._draw_seat_and_address(foot)
        ui.text(link, cut_bottom(room, 24, 6), 14.5, align="center")
        code = cut_left(room, CODE_SIZE, 22)
        ui.rounded(code := FRect(code.topleft, (CODE_SIZE, CODE_SIZE)), "#ffffff", 14)
        ui.picture(_code_picture(link, ui.px(CODE_SIZE - 4)), code.center)
        self._draw_words(room)

    def _draw_words(self, room: FRect) -> None:
        ui, party, seat = self._host.ui, self.party, self._seat
        row = cut_top(room, 28, 6)
        if seat is None:
            ui.text(
                f"{party.watchers} watching" if party.watchers else "Nobody is watching",
                row,
                16,
                bold=True,
            )
        else:
            ui.dot(cut_left(row, 12, 8).center, 10, presence_color(ui, self._presence(seat)))
            ui.sentence(
                f"{{name}}: {PRESENCES[self._presence(seat)].lower()}",
                self._session.setup.seats[seat].name,
                row,
                16,
            )
        words = "Scan the code with a phone on the same network, or send it the link."
        if not party.is_reachable:
            words = (
                "This link opens on this computer alone. For a phone, both must be on one network."
            )
        ui.paragraph(
            words,
            cut_top(room, 64, 4),
            14,
            ui.theme.text if party.is_reachable else ui.theme.warning,
        )
        ui.paragraph(
            CAUTION,
            cut_top(room, 80),
            13,
        )

    def _draw_seat_and_address(self, row: FRect) -> None:
        ui, party, seat = self._host.ui, self.party, self._seat
        free, address = cut_left(row, 130, 10), cut_left(row, 170)
        if seat is not None:
            is_taken = self._presence(seat) is not Presence.AWAITED
            widgets.button(
                ui,
                "free seat",
                free,
                partial(self._free, seat) if is_taken else None,
                "Free the seat",
            )
        if len(self._addresses) > 1 and self._awaited == party.seats:
            titles = {each: each for each in self._addresses}
            lists.select(ui, "address", address, titles, party.address, self._move_to)

    def _copy(self, link: str) -> None:
        write_clipboard(link)
        self._host.dialogs.notify("The link is copied")

    def _free(self, seat: int) -> None:
        self.party.free(seat)
        self._print(seat)

    def _move_to(self, address: str) -> None:
        if address != self.party.address:
            self.party.move_to(address)
            self._print(*self.party.seats, None)


@lru_cache(maxsize=4)
def _code_picture(link: str, most: int) -> Surface:
    """Each module is whole pixels, so that it scans."""
    rows = [list(row) for row in segno.make_qr(link, error="m").matrix_iter(border=3)]
    shades = bytes(0 if dark else 255 for row in rows for dark in row for _ in "rgb")
    picture = pygame.image.frombytes(shades, (len(rows), len(rows)), "RGB")
    return pygame.transform.scale_by(picture, max(1, most // len(rows)))
