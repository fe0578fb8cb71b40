"""A session's guests and watchers: their links and seats. A shell polls it beside the session."""

import secrets
import time
from collections.abc import Mapping
from contextlib import AbstractContextManager
from hmac import compare_digest
from ipaddress import ip_address
from typing import Any

from boardgames.core.errors import InputError
from boardgames.core.phrase import tr
from boardgames.session import Session, Snapshot
from boardgames.session.snapshot import Presence
from boardgames.web import server
from boardgames.web.address import open_socket, origin_of
from boardgames.web.language import encoded
from boardgames.web.panel import panel_of
from boardgames.web.scene import NOT_PICKING, Pictures, position_of
from boardgames.web.server import Browser, Server
from boardgames.web.visitor import Visitor
from boardgames.web.words import LINK_IS_GONE

SECRET_BYTES = 16
"""A link's secret is in hex, since some apps drop a trailing - or _ from a link."""
MIN_KEY_LENGTH = 16
"""A browser makes up a key, by which it is recognised when it reconnects."""
MAX_TABS = 4
"""For one seat. Beyond it the oldest is closed, since it is probably a dead connection."""
HEARTBEAT_INTERVAL = 4.0
"""The state is sent at least this often, so that the page can detect a dead connection."""
MAX_POLL_SECONDS = 0.008
"""So that a flood of messages cannot stop the shell from drawing."""
DISMISSED = 4000
"""A browser that is closed with this code shows the reason, and does not come back."""

# Translators: at most 123 bytes in UTF-8.
SEAT_FREED = tr("The host has freed this seat")
# Translators: at most 123 bytes in UTF-8.
GAME_MOVED = tr("The game has moved. Ask for the new link")
# Translators: at most 123 bytes in UTF-8.
HOST_LEFT = tr("The host has left. The game is saved there")
# Translators: at most 123 bytes in UTF-8.
OTHER_TAB = tr("The game is open in another tab")


class Party(AbstractContextManager["Party"]):
    """Serves a session from the moment it is created. The seat None stands for the watchers."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self.seats = [seat for seat in (0, 1) if session.setup.seats[seat].is_guest]
        self._secrets = {seat: secrets.token_hex(SECRET_BYTES) for seat in (*self.seats, None)}
        self._keys: dict[int, bytes] = {}
        self._visitors: dict[Browser, Visitor] = {}
        self._pictures = Pictures(session.setup.game.sides)
        self._shown: Snapshot | None = None
        self._next_heartbeat = 0.0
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
        """Free a seat and give it a new link, so that whoever had it cannot take it again."""
        old, self._secrets[seat] = self._secrets[seat], secrets.token_hex(SECRET_BYTES)
        self._server.set_secrets(tuple(self._secrets.values()))
        self._keys.pop(seat, None)
        for browser in [browser for browser in self._visitors if browser.secret == old]:
            self._dismiss(browser, SEAT_FREED)
        self._update_presence()

    def move_to(self, address: str) -> None:
        """Listen at another of this computer's addresses, on the same port."""
        old, port = self._bound
        self._stop(GAME_MOVED)
        self._keys.clear()  # A browser keeps its key for one address alone.
        self._update_presence()
        try:
            self._listen(f"[{address}]:{port}")
        except InputError:
            self._listen(f"[{old}]:{port}")
            raise

    def wait(self, seconds: float) -> None:
        """Sleep until a message arrives, for at most `seconds`. `poll` then handles it."""
        self._server.wait(seconds)

    def poll(self) -> None:
        deadline = time.monotonic() + MAX_POLL_SECONDS
        while time.monotonic() < deadline and (received := self._server.receive()):
            self._handle(*received)
        self._publish()

    def close(self) -> None:
        self._publish()
        self._stop(HOST_LEFT)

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

    def _handle(self, browser: Browser, message: Mapping[str, Any] | None) -> None:
        if message is None:
            self._visitors.pop(browser, None)
        elif browser in self._visitors:
            self._visitors[browser].handle(message)
        elif message.get("do") == "enter" and browser.secret in self._secrets.values():
            self._admit(browser, str(message.get("key", "")).encode(errors="replace"))
        else:
            self._dismiss(browser, LINK_IS_GONE)
        self._update_presence()

    def _admit(self, browser: Browser, key: bytes) -> None:
        """The first browser with a seat's link gets the seat. Later ones may watch."""
        seat = next(seat for seat, secret in self._secrets.items() if secret == browser.secret)
        if seat is not None:
            self._server.reserve(browser.secret)
            if len(key) < MIN_KEY_LENGTH or not compare_digest(
                self._keys.setdefault(seat, key), key
            ):
                self._admit_as_watcher(browser)
                return
        self._visitors[browser] = Visitor(browser, seat, self._session)
        tabs = [each for each, visitor in self._visitors.items() if visitor.seat == seat]
        if seat is not None and len(tabs) > MAX_TABS:
            self._dismiss(tabs[0], OTHER_TAB)

    def _admit_as_watcher(self, browser: Browser) -> None:
        """Admit a browser that came for a seat which is taken."""
        others = (each for each, visitor in self._visitors.items() if visitor.seat is None)
        if sum(each.secret == browser.secret for each in others) >= server.MAX_PER_LINK:
            self._dismiss(browser, server.CROWDED)
            return
        why = tr("This seat is taken, so you are watching. The host can free it")
        browser.send({"refusal": why, "stays": True})
        self._visitors[browser] = Visitor(browser, None, self._session)

    def _update_presence(self) -> None:
        here = {visitor.seat for visitor in self._visitors.values()}
        for seat in self.seats:
            absence = Presence.AWAY if seat in self._keys else Presence.AWAITED
            self._session.set_presence(seat, Presence.HERE if seat in here else absence)

    def _publish(self) -> None:
        now = self._session.snapshot
        is_news = now != self._shown or time.monotonic() > self._next_heartbeat
        if is_news:
            self._shown = now
            self._next_heartbeat = time.monotonic() + HEARTBEAT_INTERVAL
        for side in (now.turn, 1 - now.turn, None):  # Whoever must move hears first.
            audience = [
                visitor
                for visitor in self._visitors.values()
                if (is_news or visitor.needs_update) and visitor.side(now) == side
            ]
            if audience:
                position = position_of(now.history, audience[0].layout(now), self._pictures)
                state = position | NOT_PICKING | panel_of(now, side, self._pictures)
                languages = {visitor.language for visitor in audience}
                common = {language: encoded(state, language) for language in languages}
                for visitor in audience:
                    visitor.show(now, common[visitor.language], self._pictures)
                self._server.flush()
