"""The listener, in a thread of its own. It guards the door, and knows nothing of games."""

import asyncio
import json
import logging
import queue
import re
import socket
import threading
import time
from collections import Counter
from collections.abc import Collection, Mapping
from concurrent.futures import wait
from contextlib import suppress
from hmac import compare_digest
from http import HTTPStatus
from typing import Any

from websockets import CloseCode, ConnectionClosed, Headers, Request, Response
from websockets.asyncio.server import ServerConnection, serve

from boardgames.web.document import document

MOST_BYTES = 1_024
"""In a message."""
RATE, BURST = 20, 60
"""Messages a second from one address by one link, and at once. Connecting again gains none."""
MOST_UNREAD = 500
MOST_STRANGERS, MOST_FROM_ONE_ADDRESS, SECONDS_FOR_A_STRANGER = 64, 16, 5
"""Of the connections that have yet to show a secret."""
MOST_FOR_A_LINK = 40
CROWDED = "Too many are using this link"
MOST_UNSENT = 200
"""A browser that falls so many messages behind is dropped. It connects again, and catches up."""
SECONDS_BETWEEN_PINGS = 4
FAREWELL, LONGEST_FLUSH = 0.5, 0.005
REFUSAL = (
    '<!doctype html><html lang="en"><meta name="viewport" content="width=device-width">'
    '<meta name="color-scheme" content="dark light"><title>{0}</title><h2>{0}</h2>'
)

_SILENT = logging.Logger("guests", logging.CRITICAL + 1)
"""What strangers send is no news for the host's terminal."""


def encoded(message: Mapping[str, Any]) -> str:
    return json.dumps(message, separators=(",", ":"))


class Browser:
    """One connection, with the `secret` that it came by. Any thread may use it."""

    def __init__(self, secret: str) -> None:
        self.secret = secret
        self.outbox = asyncio.Queue[str | tuple[int, str]]()
        self._loop = asyncio.get_running_loop()

    def send(self, message: Mapping[str, Any], beneath: str = "") -> None:
        """It may add to an object that is `encoded` once for many. Of like keys, its own wins."""
        self._post(f"{beneath[:-1]},{encoded(message)[1:]}" if beneath else encoded(message))

    def close(self, code: int, reason: str = "") -> None:
        """After what it has been sent."""
        self._post((code, reason))

    def _post(self, item: str | tuple[int, str]) -> None:
        with suppress(RuntimeError):  # The server has stopped.
            self._loop.call_soon_threadsafe(self.outbox.put_nowait, item)


class Server:
    """It serves those who know one of its `secrets`.

    Their messages arrive in `inbox`, as JSON objects; None in place of one says that it has left.
    A link that is `reserved` lets twice as many in, so that its owner can be told from a crowd.
    """

    def __init__(self, listener: socket.socket, secrets: Collection[str]) -> None:
        self.secrets = secrets
        self.reserved: set[str] = set()
        self.inbox = queue.SimpleQueue[tuple[Browser, dict[str, Any] | None]]()
        self._delivered = threading.Event()
        self._strangers: dict[ServerConnection, str] = {}
        self._transports: set[asyncio.Transport] = set()
        self._browsers: set[Browser] = set()
        self._allowances: dict[tuple[str, str], tuple[float, float]] = {}
        self._loop = asyncio.new_event_loop()
        self._stop = asyncio.Event()
        self._thread = threading.Thread(target=self._run, args=(listener,), daemon=True)
        self._thread.start()

    def wait(self, seconds: float) -> None:
        """Until the inbox has something, or for so long."""
        self._delivered.clear()
        if self.inbox.empty():
            self._delivered.wait(seconds)

    def flush(self) -> None:
        """Let what has been sent go out now. Beside a busy thread, it would wait long for turns."""
        if self._thread.is_alive():
            wait([asyncio.run_coroutine_threadsafe(asyncio.sleep(0), self._loop)], LONGEST_FLUSH)

    def close(self) -> None:
        """What has been sent gets a moment to arrive."""
        if self._thread.is_alive():
            self._loop.call_soon_threadsafe(self._stop.set)
            self._thread.join()

    def _run(self, listener: socket.socket) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve(listener))

    async def _serve(self, listener: socket.socket) -> None:
        async with serve(
            self._talk,
            sock=listener,
            create_connection=self._counted_connection(),
            process_request=self._answer,
            compression=None,
            server_header=None,
            logger=_SILENT,
            open_timeout=SECONDS_FOR_A_STRANGER,
            ping_interval=SECONDS_BETWEEN_PINGS,
            ping_timeout=2 * SECONDS_BETWEEN_PINGS,
            close_timeout=FAREWELL,
            max_size=MOST_BYTES,
        ):
            await self._stop.wait()
            deadline = time.monotonic() + FAREWELL
            while self._browsers and time.monotonic() < deadline:
                await asyncio.sleep(0.01)
            for transport in list(self._transports):
                transport.abort()

    def _counted_connection(self) -> type[ServerConnection]:
        strangers, transports = self._strangers, self._transports

        class Counted(ServerConnection):
            def connection_made(self, transport: asyncio.BaseTransport) -> None:
                super().connection_made(transport)
                transports.add(self.transport)
                address = (self.remote_address or [""])[0]
                alike = Counter(strangers.values())[address]
                if len(strangers) >= MOST_STRANGERS or alike >= MOST_FROM_ONE_ADDRESS:
                    self.transport.abort()
                else:
                    strangers[self] = address

            def connection_lost(self, exc: Exception | None) -> None:
                strangers.pop(self, None)
                transports.discard(self.transport)
                super().connection_lost(exc)

        return Counted

    def _secret_in(self, request: Request) -> str | None:
        """Some apps add to a link as they pass it on."""
        given = request.path.partition("?")[0].removesuffix("/").encode(errors="replace")
        return next((s for s in self.secrets if compare_digest(given, f"/{s}".encode())), None)

    def _answer(self, connection: ServerConnection, request: Request) -> Response | None:
        """The page, a refusal, or None to open the socket."""
        hosts, secret = request.headers.get_all("Host"), self._secret_in(request)
        if not secret:
            return _refusal(HTTPStatus.NOT_FOUND, "This link is no longer good. Ask for a new one.")
        if len(hosts) != 1 or not re.fullmatch(r"[\w.:\[\]-]{1,260}", hosts[0], re.ASCII):
            return _refusal(HTTPStatus.BAD_REQUEST, "The request names no host.")
        if "Upgrade" not in request.headers:
            page = document()
            return _response(
                HTTPStatus.OK,
                page.body,
                f"{page.policy}; connect-src ws://{hosts[0]} 'self'",
            )
        if request.headers.get_all("Origin") != [f"http://{hosts[0]}"]:
            return _refusal(HTTPStatus.FORBIDDEN, "Only the game's own page may connect.")
        most = MOST_FOR_A_LINK * (2 if secret in self.reserved else 1)
        if sum(browser.secret == secret for browser in self._browsers) >= most:
            return _refusal(HTTPStatus.SERVICE_UNAVAILABLE, f"{CROWDED}.")
        return None

    async def _talk(self, connection: ServerConnection) -> None:
        assert connection.request is not None
        self._strangers.pop(connection, None)
        self._browsers.add(browser := Browser(self._secret_in(connection.request) or ""))
        writer = asyncio.create_task(_write(connection, browser))
        try:
            with suppress(ConnectionClosed):
                await connection.close(
                    CloseCode.POLICY_VIOLATION, await self._read(connection, browser)
                )
        finally:
            writer.cancel()
            self._browsers.discard(browser)
            self.inbox.put((browser, None))

    async def _read(self, connection: ServerConnection, browser: Browser) -> str:
        """Until it breaks a rule. Returns which."""
        sender, patience = (connection.remote_address[0], browser.secret), SECONDS_FOR_A_STRANGER
        while True:
            try:
                message = json.loads(await asyncio.wait_for(connection.recv(), patience or None))
            except TimeoutError:
                return "it said nothing"
            except (ValueError, RecursionError):
                return "a message is not JSON"
            patience = 0
            if not self._may_speak(sender) or self.inbox.qsize() > MOST_UNREAD:
                return "too many messages"
            if not isinstance(message, dict):
                return "a message is not an object"
            self.inbox.put((browser, message))
            self._delivered.set()

    def _may_speak(self, sender: tuple[str, str]) -> bool:
        now = time.monotonic()
        allowance, then = self._allowances.get(sender, (BURST, now))
        allowance = min(BURST, allowance + RATE * (now - then))
        self._allowances[sender] = allowance - (allowance >= 1), now
        return allowance >= 1


async def _write(connection: ServerConnection, browser: Browser) -> None:
    with suppress(ConnectionClosed):
        while isinstance(item := await browser.outbox.get(), str):
            if browser.outbox.qsize() > MOST_UNSENT:
                await connection.close(CloseCode.TRY_AGAIN_LATER)
            await connection.send(item)
        await connection.close(*item)


def _refusal(status: HTTPStatus, reason: str) -> Response:
    return _response(status, REFUSAL.format(reason).encode(), "default-src 'none'")


def _response(status: HTTPStatus, body: bytes, policy: str) -> Response:
    headers = {
        "Content-Type": "text/html; charset=utf-8",
        "Content-Length": str(len(body)),
        "Content-Security-Policy": policy,
        "Cache-Control": "no-store",
        "Referrer-Policy": "no-referrer",
        "X-Content-Type-Options": "nosniff",
        "Connection": "close",
    }
    return Response(status.value, status.phrase, Headers(headers), body)
