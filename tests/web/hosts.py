"""A host on loopback that a test drives itself, and a guest that speaks the page's language."""

import json
import threading
import time
from contextlib import suppress
from http.client import HTTPConnection
from urllib.parse import urlsplit

from websockets import ConnectionClosed
from websockets.sync.client import connect

from boardgames.web.party import Party
from tests.session.test_session import session_of
from tests.support import eventually

KEY = "k" * 32


class Host:
    """It polls in a thread, as a shell would."""

    def __init__(self, registry, game_id, specs, **setup):
        self.session = session_of(
            registry, game_id, specs, ("Ann", ""), listen="127.0.0.1:0", **setup
        )
        self.party = Party(self.session)
        self.lock, self._stop = threading.Lock(), threading.Event()
        self._thread = threading.Thread(target=self._run)
        self._thread.start()

    @property
    def now(self):
        with self.lock:
            return self.session.snapshot

    @property
    def moves(self):
        return [ply.text for ply in self.now.history.plies]

    def link(self, seat=1):
        return self.party.link(seat)

    def act(self, side, action):
        with self.lock:
            return self.session.act(side, action)

    def sees(self, condition):
        return eventually(lambda: condition(self.now))

    def close(self):
        if not self._stop.is_set():
            self._stop.set()
            self._thread.join()
            self.party.close()
            self.session.close()

    def _run(self):
        while not self._stop.wait(0.005):
            with self.lock:
                self.session.poll()
                self.party.poll()


def get(link, path=None, **headers):
    parts = urlsplit(link)
    connection = HTTPConnection(parts.netloc, timeout=10)
    connection.request("GET", parts.path if path is None else path, headers=headers)
    response = connection.getresponse()
    body = response.read()
    connection.close()
    return response, body


def socket_for(link, **options):
    options.setdefault("origin", link.rpartition("/")[0])
    return connect(
        link.replace("http:", "ws:"), proxy=None, close_timeout=0.2, max_queue=None, **options
    )


class Guest:
    def __init__(self, socket, key=KEY):
        self.socket, self.state, self.refusals = socket, {}, []
        self.socket.send(json.dumps({"do": "enter", "key": key}))
        self.until(lambda state: state)

    def until(self, condition):
        deadline = time.monotonic() + 20
        while not condition(self.state):
            assert time.monotonic() < deadline, (self.state, self.refusals)
            self._hear()
        return self.state

    def send(self, do, **more):
        self.socket.send(json.dumps({"do": do, "revision": self.state["revision"], **more}))

    def refused(self, do, **more):
        known = len(self.refusals)
        self.send(do, **more)
        self.until(lambda state: len(self.refusals) > known)
        return self.refusals[-1]

    def play(self, text):
        plies = len(self.until(lambda state: state["yours"])["moves"])
        self.send("move", text=text)
        self.until(lambda state: len(state["moves"]) > plies)

    def _hear(self):
        message = json.loads(self.socket.recv(20))
        if "refusal" in message:
            self.refusals.append(message["refusal"])
        else:
            self.state = message


def farewell(socket):
    """The code and the reason with which the host closes it."""
    with suppress(ConnectionClosed):
        while True:
            socket.recv(20)
    return socket.close_code, socket.close_reason
