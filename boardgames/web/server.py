"""The WebSocket server, in its own thread. It enforces the limits, and knows nothing of games."""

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
from urllib.parse import parse_qs

from websockets import CloseCode, ConnectionClosed, Headers, Request, Response
from websockets.asyncio.server import ServerConnection, serve

from boardgames.core.language import Language
from boardgames.core.phrase import tr, translate
from boardgames.web.document import Document, document, refusal_page
from boardgames.web.language import accepted, encoded, tag_of
from boardgames.web.words import LINK_IS_GONE

MAX_MESSAGE_BYTES = 1_024
RATE, BURST = 20, 60
"""A token bucket of messages for each address and link: its refill a second, and its size."""
MAX_UNREAD = 500
MAX_PENDING, MAX_PENDING_PER_ADDRESS = 64, 16
"""Limits on the connections that have not shown a secret yet."""
MAX_PER_LINK = 40
MAX_UNSENT = 200
"""A browser that falls so many messages behind is dropped. It connects again, and catches up."""
HANDSHAKE_TIMEOUT = 5
PING_INTERVAL = 4
CLOSE_TIMEOUT = 0.5
FLUSH_TIMEOUT = 0.005
MAX_REASON_BYTES = 123
"""All that the protocol allows for the reason why a connection is closed."""
# Translators: at most 123 bytes in UTF-8.
CROWDED = tr("Too many are using this link")

_SILENT = logging.Logger("guests", logging.CRITICAL + 1)
"""Keeps bad requests from being logged to the host's terminal."""


class Browser:
    """One connection, with the `secret` that it came by. Any thread may use it.

    The phrases in what it is sent are put into its `language`.
    """

    def __init__(self, secret: str, language: Language) -> None:
        self.secret, self.language = secret, language
        self.outbox = asyncio.Queue[str | tuple[int, str]]()
        self._loop = asyncio.get_running_loop()

    def send(self, message: Mapping[str, Any], common: str = "") -> None:
        """Send a message, merged over `common`: a JSON object that was encoded once for many."""
        own = encoded(message, self.language)
        self._post(f"{common[:-1]},{own[1:]}" if common else own)

    def close(self, code: int, reason: str = "") -> None:
        """Close the connection, after sending what is queued."""
        self._post((code, _fitted(translate(reason, self.language))))

    def _post(self, item: str | tuple[int, str]) -> None:
        with suppress(RuntimeError):  # The server has stopped.
            self._loop.call_soon_threadsafe(self.outbox.put_nowait, item)


class Server:
    """Serves the page and its socket to those whose link has one of the `secrets`."""

    def __init__(self, listener: socket.socket, secrets: Collection[str]) -> None:
        self._secrets = secrets
        self._reserved: set[str] = set()
        self._inbox = queue.SimpleQueue[tuple[Browser, dict[str, Any] | None]]()
        self._delivered = threading.Event()
        self._pending: dict[ServerConnection, str] = {}
        self._transports: set[asyncio.Transport] = set()
        self._browsers: set[Browser] = set()
        self._buckets: dict[tuple[str, str], tuple[float, float]] = {}
        self._loop = asyncio.new_event_loop()
        self._stop = asyncio.Event()
        self._thread = threading.Thread(target=self._run, args=(listener,), daemon=True)
        self._thread.start()

    def set_secrets(self, secrets: Collection[str]) -> None:
        self._secrets = secrets

    def reserve(self, secret: str) -> None:
        """Let twice as many use a seat's link, so that watchers cannot lock its owner out."""
        self._reserved.add(secret)

    def receive(self) -> tuple[Browser, dict[str, Any] | None] | None:
        """The next message and its sender, if any. The message None says that the sender left."""
        return None if self._inbox.empty() else self._inbox.get()

    def wait(self, seconds: float) -> None:
        """Wait until a message arrives, for at most `seconds`."""
        self._delivered.clear()
        if self._inbox.empty():
            self._delivered.wait(seconds)

    def flush(self) -> None:
        """Let the server's thread send now, since it would wait long for the GIL otherwise."""
        if self._thread.is_alive():
            wait([asyncio.run_coroutine_threadsafe(asyncio.sleep(0), self._loop)], FLUSH_TIMEOUT)

    def close(self) -> None:
        """Stop the server, after a moment for queued messages to go out."""
        if self._thread.is_alive():
            self._loop.call_soon_threadsafe(self._stop.set)
            self._thread.join()

    def _run(self, listener: socket.socket) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve(listener))

    async def _serve(self, listener: socket.socket) -> None:
        async with serve(
            self._handle_socket,
            sock=listener,
            create_connection=self._counted_connection(),
            process_request=self._handle_request,
            compression=None,
            server_header=None,
            logger=_SILENT,
            open_timeout=HANDSHAKE_TIMEOUT,
            ping_interval=PING_INTERVAL,
            ping_timeout=2 * PING_INTERVAL,
            close_timeout=CLOSE_TIMEOUT,
            max_size=MAX_MESSAGE_BYTES,
        ):
            await self._stop.wait()
            deadline = time.monotonic() + CLOSE_TIMEOUT
            while self._browsers and time.monotonic() < deadline:
                await asyncio.sleep(0.01)
            for transport in list(self._transports):
                transport.abort()

    def _counted_connection(self) -> type[ServerConnection]:
        pending, transports = self._pending, self._transports

        class Counted(ServerConnection):
            def connection_made(self, transport: asyncio.BaseTransport) -> None:
                super().connection_made(transport)
                transports.add(self.transport)
                address = (self.remote_address or [""])[0]
                alike = Counter(pending.values())[address]
                if len(pending) >= MAX_PENDING or alike >= MAX_PENDING_PER_ADDRESS:
                    self.transport.abort()
                else:
                    pending[self] = address

            def connection_lost(self, exc: Exception | None) -> None:
                pending.pop(self, None)
                transports.discard(self.transport)
                super().connection_lost(exc)

        return Counted

    def _secret_in(self, request: Request) -> str | None:
        """The known secret in a request's path. Some apps add a slash or a query to a link."""
        given = request.path.partition("?")[0].removesuffix("/").encode(errors="replace")
        return next((s for s in self._secrets if compare_digest(given, f"/{s}".encode())), None)

    def _handle_request(self, connection: ServerConnection, request: Request) -> Response | None:
        """The page, a refusal, or None to open the socket."""
        hosts, secret = request.headers.get_all("Host"), self._secret_in(request)
        language = _language_of(request)

        def refusal(status: HTTPStatus, reason: str) -> Response:
            return _response(status, refusal_page(reason, language), language)

        if not secret:
            return refusal(HTTPStatus.NOT_FOUND, LINK_IS_GONE)
        if len(hosts) != 1 or not re.fullmatch(r"[\w.:\[\]-]{1,260}", hosts[0], re.ASCII):
            return refusal(HTTPStatus.BAD_REQUEST, tr("The request names no host"))
        if "Upgrade" not in request.headers:
            page = document(language)
            policy = f"{page.policy}; connect-src ws://{hosts[0]} 'self'"
            return _response(HTTPStatus.OK, Document(page.body, policy), language)
        if request.headers.get_all("Origin") != [f"http://{hosts[0]}"]:
            return refusal(HTTPStatus.FORBIDDEN, tr("Only the game's own page may connect"))
        limit = MAX_PER_LINK * (2 if secret in self._reserved else 1)
        if sum(browser.secret == secret for browser in self._browsers) >= limit:
            return refusal(HTTPStatus.SERVICE_UNAVAILABLE, CROWDED)
        return None

    async def _handle_socket(self, connection: ServerConnection) -> None:
        request = connection.request
        assert request is not None
        self._pending.pop(connection, None)
        self._browsers.add(
            browser := Browser(self._secret_in(request) or "", _language_of(request))
        )
        writer = asyncio.create_task(_write(connection, browser))
        try:
            with suppress(ConnectionClosed):
                violation = await self._read(connection, browser)
                await connection.close(CloseCode.POLICY_VIOLATION, violation)
        finally:
            writer.cancel()
            self._browsers.discard(browser)
            self._inbox.put((browser, None))

    async def _read(self, connection: ServerConnection, browser: Browser) -> str:
        """Pass on messages until the browser breaks a rule, and return which one."""
        sender = connection.remote_address[0], browser.secret
        timeout: float | None = HANDSHAKE_TIMEOUT
        while True:
            try:
                message = json.loads(await asyncio.wait_for(connection.recv(), timeout))
            except TimeoutError:
                return "it said nothing"
            except (ValueError, RecursionError):
                return "a message is not JSON"
            timeout = None  # Only the first message has a deadline.
            if not self._take_token(sender) or self._inbox.qsize() > MAX_UNREAD:
                return "too many messages"
            if not isinstance(message, dict):
                return "a message is not an object"
            self._inbox.put((browser, message))
            self._delivered.set()

    def _take_token(self, sender: tuple[str, str]) -> bool:
        now = time.monotonic()
        tokens, then = self._buckets.get(sender, (BURST, now))
        tokens = min(BURST, tokens + RATE * (now - then))
        self._buckets[sender] = tokens - (tokens >= 1), now
        return tokens >= 1


async def _write(connection: ServerConnection, browser: Browser) -> None:
    with suppress(ConnectionClosed):
        while isinstance(item := await browser.outbox.get(), str):
            if browser.outbox.qsize() > MAX_UNSENT:
                await connection.close(CloseCode.TRY_AGAIN_LATER)
            await connection.send(item)
        await connection.close(*item)


def _language_of(request: Request) -> Language:
    """A page names its language for its socket, so that the two agree in any browser."""
    query = parse_qs(request.path.partition("?")[2]) if "Upgrade" in request.headers else {}
    return accepted(query.get("language") or request.headers.get_all("Accept-Language"))


def _fitted(reason: str) -> str:
    if len(data := reason.encode()) <= MAX_REASON_BYTES:
        return reason
    return data[: MAX_REASON_BYTES - len("…".encode())].decode(errors="ignore") + "…"


def _response(status: HTTPStatus, page: Document, language: Language) -> Response:
    headers = {
        "Content-Type": "text/html; charset=utf-8",
        "Content-Length": str(len(page.body)),
        "Content-Language": tag_of(language),
        "Vary": "Accept-Language",
        "Content-Security-Policy": page.policy,
        "Cache-Control": "no-store",
        "Referrer-Policy": "no-referrer",
        "X-Content-Type-Options": "nosniff",
        "Connection": "close",
    }
    return Response(status.value, status.phrase, Headers(headers), page.body)
