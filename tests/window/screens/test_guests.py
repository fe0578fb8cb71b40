import json
from contextlib import ExitStack

import pygame
import pytest
import segno

from boardgames.window.panels import guests
from tests.web.hosts import KEY, farewell, socket_for


@pytest.fixture
def join():
    with ExitStack() as stack:

        def join(window, seat=1):
            socket = stack.enter_context(socket_for(window.screen.guests.party.link(seat)))
            socket.send(json.dumps({"do": "enter", "key": KEY}))
            window.wait_until(lambda: window.state.sides[seat].presence == "here")
            window.settle()
            return socket

        yield join


def send(window, socket, do, **more):
    before = window.state
    socket.send(json.dumps({"do": do, "revision": before.revision, **more}))
    window.wait_until(lambda: window.state != before)
    window.settle()


def test_the_invitation_shows_until_the_guest_comes_and_then_they_play(window, join):
    window.click("game connect4")
    window.choose_opponent("phone")
    window.click("start")
    assert window.says(window.screen.guests.party.link(1))
    socket = join(window)
    assert (window.says("Invite a guest"), window.says("Guest Here")) == (False, True)
    window.keys("4", "4")
    assert (window.moves, window.has("hint"), window.has("values")) == (["4"], False, False)
    send(window, socket, "move", text="3")
    send(window, socket, "takeback")
    assert window.says("Guest asks for a takeback")
    window.click("accept", "draw")
    send(window, socket, "decline", terms="draw")
    assert (window.moves, window.says("Guest has declined the draw")) == (["4"], True)
    window.click("back", "confirm")
    assert farewell(socket)[0] == 4000
    window.click("continue")
    assert (window.moves, window.says("Invite a guest")) == (["4"], True)


def test_two_guests_get_a_link_each_and_a_seat_can_be_freed(sit, join):
    window = sit("chess", ("guest", "guest"), ("", ""))
    party = window.screen.guests.party
    first = join(window, 0)
    assert window.says(party.link(1))
    join(window, 1).close()
    window.wait_until(lambda: window.says("Guest 2 Away"))
    window.click("links", "free seat")
    assert (farewell(first)[1], window.says(party.link(0))) == (
        "The host has freed this seat",
        True,
    )
    window.click("link None")
    assert window.says(party.link(None))


def test_an_offer_can_be_read_beside_a_long_name_and_from_the_review(sit, join):
    window = sit("connect4", ("human", "guest"), ("", ""))
    socket = join(window)
    window.keys("4")
    send(window, socket, "name", text="W" * 40)
    send(window, socket, "draw")
    assert window.says("W… offers a draw")
    window.click("accept", "review")
    socket.send(
        json.dumps({"do": "rematch", "revision": window.app._screens[-2].snapshot.revision})
    )
    window.wait_until(lambda: window.says("Go back to the game to answer"))


def test_the_code_is_the_links_in_whole_pixels(window):
    link = "http://192.168.1.20:8642/" + "a" * 22
    picture, rows = (
        guests._code_picture(link, 240),
        list(segno.make_qr(link, error="m").matrix_iter(border=3)),
    )
    step = picture.width // len(rows)
    assert picture.size == (step * len(rows),) * 2
    shown = [
        [picture.get_at((step * x, step * y)) == pygame.Color("black") for x in range(len(rows))]
        for y in range(len(rows))
    ]
    assert shown == [list(map(bool, row)) for row in rows]
