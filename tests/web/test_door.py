"""What is served, to whom, and within what limits."""

import socket
import subprocess
import sys
import time
from contextlib import suppress
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from websockets import InvalidStatus
from websockets.exceptions import ConnectionClosed

from boardgames import InputError
from boardgames.session.actions import Play
from boardgames.web import address, server
from tests.support import eventually
from tests.web.hosts import farewell, get, socket_for


def test_the_page_is_small_and_allows_only_its_own_script(host):
    response, body = get(host().link())
    policy = response.getheader("Content-Security-Policy")
    assert (response.status, len(body) < 100_000) == (200, True)
    assert policy.startswith("default-src 'none'; script-src 'sha256-")
    assert "unsafe" not in policy
    assert response.getheader("Referrer-Policy") == "no-referrer"


def test_each_link_has_its_own_secret_of_128_bits(host):
    party = host(specs=("guest", "guest")).party
    secrets = {party.link(seat).rpartition("/")[2] for seat in (0, 1, None)}
    assert [len(bytes.fromhex(secret)) for secret in secrets] == [16] * 3


def test_without_the_secret_nothing_is_served_and_no_file_with_it(host):
    link = host().link()
    own, gone = urlsplit(link).path, b"<h2>This link is no longer good. Ask for a new one.</h2>"
    for path in ("/", own[:-1], f"{own}x", f"{own}/../pyproject.toml", f"{own}/page.html", "/%00"):
        response, body = get(link, path)
        assert (response.status, body.endswith(gone)) == (404, True)
    assert get(link, f"{own}/?from=chat")[0].status == 200
    assert get(link, Host="a; script-src *")[0].status == 400
    with pytest.raises(InvalidStatus, match="404"), socket_for(f"{link}x"):
        pass


@pytest.mark.parametrize("origin", [None, "null", "http://127.0.0.1:1"])
def test_another_page_cannot_connect(host, origin):
    with pytest.raises(InvalidStatus, match="403"), socket_for(host().link(), origin=origin):
        pass


@pytest.mark.parametrize(
    ("messages", "code"),
    [
        (["x" * 1_025], 1009),
        (["{"], 1008),
        (["[" * 1_000], 1008),
        ([b"\xff"], 1008),
        (["[]"], 1008),
        (["{}"] * 70, 1008),
    ],
    ids=["long", "broken", "deep", "bytes", "list", "flood"],
)
def test_past_a_limit_the_connection_is_closed_and_the_game_goes_on(host, enter, messages, code):
    guest = enter((game := host()).link())
    with suppress(ConnectionClosed):  # The host may close it before the last message is sent.
        for message in messages:
            guest.socket.send(message)
    assert farewell(guest.socket)[0] == code
    game.act(0, Play("4"))
    time.sleep(3 / server.RATE)
    enter(game.link()).play("3")
    assert game.moves == ["4", "3"]


def test_connecting_again_gains_no_more_messages(host, stack, monkeypatch):
    monkeypatch.setattr(server, "BURST", 2)
    monkeypatch.setattr(server, "RATE", 0)
    link = host().link()
    for is_allowed in (True, True, False):
        (socket := stack.enter_context(socket_for(link))).send('{"do": "enter"}')
        if is_allowed:
            socket.recv(20)
    assert farewell(socket) == (1008, "too many messages")


def test_watchers_and_idlers_cannot_crowd_a_player_out(host, enter, stack, monkeypatch):
    monkeypatch.setattr(server, "MAX_PER_LINK", 3)
    monkeypatch.setattr(server, "HANDSHAKE_TIMEOUT", 1)
    game = host()
    for _ in range(3):
        enter(game.link(None))
    with pytest.raises(InvalidStatus, match="503"):
        enter(game.link(None))
    guest, place = enter(game.link()), urlsplit(game.link())
    idlers = [
        stack.enter_context(socket.create_connection((place.hostname, place.port), 10))
        for _ in range(server.MAX_PENDING_PER_ADDRESS + 1)
    ]
    assert eventually(lambda: len(game.party._server._pending) == server.MAX_PENDING_PER_ADDRESS)
    game.act(0, Play("4"))
    guest.play("3")
    assert [idler.recv(1) for idler in idlers] == [b""] * len(idlers)


def test_it_stops_listening_with_the_game(host, enter):
    guest = enter(link := (game := host()).link())
    game.close()
    assert farewell(guest.socket) == (4000, "The host has left. The game is saved there")
    with pytest.raises(ConnectionRefusedError):
        get(link)


def test_with_no_guest_nothing_of_this_is_loaded():
    script = """
import sys
from boardgames.cli import main
import boardgames.window.screens.play, boardgames.window.screens.setup
main(["play", "connect4", "--terminal", "--second", "human"])
print([m for m in ("boardgames.web", "websockets", "segno", "ifaddr") if m in sys.modules])"""
    told = subprocess.check_output(
        [sys.executable, "-c", script], stdin=subprocess.DEVNULL, text=True
    )
    assert told.endswith("[]\n")


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("", ("", None)),
        (":0", ("", 0)),
        ("localhost:80", ("127.0.0.1", 80)),
        ("[::1]:5", ("::1", 5)),
    ],
)
def test_an_address_may_leave_either_part_out(text, read):
    assert address.read_address(text) == read


@pytest.mark.parametrize("text", ["8000", "phone:80", "127.0.0.1:70000", "127.0.0.1:", "::1"])
def test_a_bad_address_is_named(text):
    with pytest.raises(InputError, match="ADDRESS:PORT"):
        address.read_address(text)


def test_a_port_in_use_is_refused_if_it_was_asked_for_and_else_passed_over(monkeypatch):
    with address.open_socket("127.0.0.1:0") as taken:
        monkeypatch.setattr(address, "USUAL_PORT", port := taken.getsockname()[1])
        with pytest.raises(InputError, match=f"cannot listen on 127.0.0.1, port {port}"):
            address.open_socket(f"127.0.0.1:{port}")
        with address.open_socket("127.0.0.1") as other:
            assert other.getsockname()[1] != port


def test_a_home_network_comes_before_a_virtual_one(monkeypatch):
    given = {
        "lo": "127.0.0.1",
        "docker0": "192.168.99.1",
        "eth0": "10.0.0.5",
        "wlan0": "192.168.1.20",
        "v6": ("fe80::1", 0, 0),
    }
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in given.items()
    ]
    monkeypatch.setattr(address.ifaddr, "get_adapters", lambda: adapters)
    assert address.own_addresses() == ["192.168.1.20", "10.0.0.5", "192.168.99.1"]


@pytest.mark.parametrize("wifi", ["wlp3s0", "en0", "Intel(R) Wi-Fi 6 AX201 160MHz"])
@pytest.mark.parametrize(
    ("other", "ip"),
    [
        ("en0", "192.0.0.2"),
        ("ztks5abcde", "192.168.191.4"),
        ("nordlynx", "10.5.0.2"),
        ("lxcbr0", "10.0.3.1"),
        ("waydroid0", "192.168.240.1"),
        ("some-office0", "192.168.1.1"),
        ("Hyper-V Virtual Ethernet Adapter", "192.168.1.1"),
        ("Microsoft Wi-Fi Direct Virtual Adapter", "192.168.137.1"),
    ],
)
def test_the_wifi_comes_first(monkeypatch, wifi, other, ip):
    pairs = (other, ip), (wifi, "172.20.10.3")
    adapters = [SimpleNamespace(nice_name=n, ips=[SimpleNamespace(ip=ip)]) for n, ip in pairs]
    monkeypatch.setattr(address.ifaddr, "get_adapters", lambda: adapters)
    assert address.own_addresses()[0] == "172.20.10.3"


def test_a_crowd_on_a_seats_link_cannot_keep_its_owner_out(host, enter, stack, monkeypatch):
    monkeypatch.setattr(server, "MAX_PER_LINK", 3)
    game = host()
    enter(game.link()).socket.close()
    assert [enter(game.link(), f"{n:032}").state["you"] for n in range(3)] == [None] * 3
    for _ in range(5):
        (late := stack.enter_context(socket_for(game.link()))).send('{"do": "enter"}')
        assert farewell(late)[1] == "Too many are using this link"
    assert enter(game.link()).state["you"] == 1
