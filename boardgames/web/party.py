"""A session's guests and watchers: their links and seats. A shell polls it beside the session."""

import secrets
import time
from collections.abc import Mapping
from contextlib import AbstractContextManager
from hmac import compare_digest
from ipaddress import ip_address
from typing import Any

from boardgames.core.errors import InputError
from boardgames.core.picker import Picker
from boardgames.session import Session, Snapshot
from boardgames.session.snapshot import Presence
from boardgames.web import server
from boardgames.web.address import open_socket, origin_of
from boardgames.web.panel import panel_of
from boardgames.web.scene import Gallery, picking_of, position_of
from boardgames.web.server import Browser, Server, encoded
from boardgames.web.visitor import Visitor

SECRET_BYTES = 16
"""It is written in hex, since some apps leave a closing - or _ out of a link."""
SHORTEST_KEY = 16
"""A browser makes up its key, and is known by it when it comes back."""
MOST_TABS = 4
"""For a seat. The oldest gives way, since it is likely to be a dead connection."""
SECONDS_BETWEEN_BEATS = 4.0
"""The page is shown the game this often at the least, so that it can tell a dead connection."""
LONGEST_POLL = 0.008
"""In seconds. However much comes in, the shell goes on drawing."""
DISMISSED = 4000
"""A browser that is closed with this code shows the reason, and does not come back."""


class Party(AbstractContextManager["Party"]):
    """It listens from the moment that it is made. A seat is a place in the set-up; None watches."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self.seats = [seat for seat in (0, 1) if session.setup.seats[seat].is_guest]
        self._secrets = {seat: secrets.token_hex(SECRET_BYTES) for seat in (*self.seats, None)}
        self._keys: dict[int, bytes] = {}
        self._visitors: dict[Browser, Visitor] = {}
        self._gallery = Gallery(session.setup.game.sides)
        self._shown: Snapshot | None = None
        self._beat = 0.0
        self._listen(session.setup.listen)

    def __exit__(self, *exception: object) -> None:
        self.close()

    @property
    def is_reachable(self) -> bool:
        """Whether another device could open its links."""
        return not ip_address(self.address).is_loopback

    @property
    def address(self) -> str:
        return self._origin.removeprefix("http://").rpartition(":")[0].strip("[]")

    @property
    def watchers(self) -> int:
        return sum(visitor.seat is None for visitor in self._visitors.values())

    def link(self, seat: int | None) -> str:
        return f"{self._origin}/{self._secrets[seat]}"

    def free(self, seat: int) -> None:
        """The seat gets a new link, so that whoever had it cannot take it again."""
        old, self._secrets[seat] = self._secrets[seat], secrets.token_hex(SECRET_BYTES)
        self._server.secrets = tuple(self._secrets.values())
        self._keys.pop(seat, None)
        for browser in [browser for browser in self._visitors if browser.secret == old]:
            self._dismiss(browser, "The host has freed this seat")
        self._call_the_roll()

    def move_to(self, address: str) -> None:
        """Listen at another of this computer's addresses, on the same port."""
        old, port = self._bound
        self._stop("The game has moved. Ask for the new link")
        self._keys.clear()  # A browser keeps its key for one address alone.
        self._call_the_roll()
        try:
            self._listen(f"[{address}]:{port}")
        except InputError:
            self._listen(f"[{old}]:{port}")
            raise

    def rest(self, seconds: float) -> None:
        """Wait, but no longer than until someone speaks. It changes nothing: `poll` hears them."""
        self._server.wait(seconds)

    def poll(self) -> None:
        deadline = time.monotonic() + LONGEST_POLL
        while not self._server.inbox.empty() and time.monotonic() < deadline:
            self._hear(*self._server.inbox.get())
        self._publish()

    def close(self) -> None:
        self._publish()
        self._stop("The host has left. The game is saved there")

    def _listen(self, address: str) -> None:
        listener = open_socket(address)
        self._origin, self._bound = origin_of(listener), listener.getsockname()[:2]
        self._server = Server(listener, tuple(self._secrets.values()))

    def _stop(self, reason: str) -> None:
        for browser in list(self._visitors):
            self._dismiss(browser, reason)
        self._server.close()

    def _dismiss(self, browser: Browser, reason: str) -> None:
        self._visitors.pop(browser, None)
        browser.close(DISMISSED, reason)

    def _hear(self, browser: Browser, message: Mapping[str, Any] | None) -> None:
        if message is None:
            self._visitors.pop(browser, None)
        elif browser in self._visitors:
            self._visitors[browser].obey(message)
        elif message.get("do") == "enter" and browser.secret in self._secrets.values():
            self._admit(browser, str(message.get("key", "")).encode(errors="replace"))
        else:
            self._dismiss(browser, "This link is no longer good")
        self._call_the_roll()

    def _admit(self, browser: Browser, key: bytes) -> None:
        """The first to come keeps the seat. Any other with its link may watch."""
        seat = next(seat for seat, secret in self._secrets.items() if secret == browser.secret)
        if seat is not None:
            self._server.reserved.add(browser.secret)
            if len(key) < SHORTEST_KEY or not compare_digest(self._keys.setdefault(seat, key), key):
                self._let_watch(browser)
                return
        self._visitors[browser] = Visitor(browser, seat, self._session)
        tabs = [each for each, visitor in self._visitors.items() if visitor.seat == seat]
        if seat is not None and len(tabs) > MOST_TABS:
            self._dismiss(tabs[0], "The game is open in another tab")

    def _let_watch(self, browser: Browser) -> None:
        """One who came for a seat that is taken."""
        others = (each for each in self._visitors.values() if each.seat is None)
        if sum(each.browser.secret == browser.secret for each in others) >= server.MOST_FOR_A_LINK:
            self._dismiss(browser, server.CROWDED)
            return
        why = "This seat is taken, so you are watching. The host can free it"
        browser.send({"refusal": why, "stays": True})
        self._visitors[browser] = Visitor(browser, None, self._session)

    def _call_the_roll(self) -> None:
        here = {visitor.seat for visitor in self._visitors.values()}
        for seat in self.seats:
            absence = Presence.AWAY if seat in self._keys else Presence.AWAITED
            self._session.attend(seat, Presence.HERE if seat in here else absence)

    def _publish(self) -> None:
        now = self._session.snapshot
        is_news = now != self._shown or time.monotonic() > self._beat
        if is_news:
            self._shown, self._beat = now, time.monotonic() + SECONDS_BETWEEN_BEATS
        for side in (now.turn, 1 - now.turn, None):  # Whoever must move hears first.
            audience = [
                visitor
                for visitor in self._visitors.values()
                if (is_news or visitor.is_behind) and visitor.side(now) == side
            ]
            if audience:
                position = position_of(now.history, audience[0].layout(now), self._gallery)
                at_rest = picking_of(Picker({}), now.history, self._gallery)
                common = encoded(position | at_rest | panel_of(now, side, self._gallery))
                for visitor in audience:
                    visitor.show(now, common, self._gallery)
                self._server.flush()
