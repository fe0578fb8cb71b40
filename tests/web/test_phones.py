"""What real phones bring: double taps, small screens, slow or lost lines, and old browsers."""

import re

import pytest
from playwright.sync_api import expect

from boardgames.core.clock import TimeControl
from boardgames.session.actions import Do, Play
from boardgames.web import document, server
from tests.web.pages import drag, look, place, says
from tests.web.relay import slow_line

SIZES = [{"width": w, "height": h} for w, h in ((320, 568), (375, 553), (390, 720))]
each_size = pytest.mark.parametrize("size", SIZES, ids=lambda size: f"{size['width']}")


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def tap_twice(page, target, apart=180):
    """On one spot of the glass, whatever comes to lie there."""
    target.tap(trial=True)
    box = target.bounding_box()
    for wait in (apart, 700):
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.wait_for_timeout(wait)


def cut_the_line(game):
    """Call it with the game's lock, so that the host does not answer yet."""
    listener = game.party._server
    listener._loop.call_soon_threadsafe(lambda: [t.abort() for t in list(listener._transports)])


@each_size
def test_a_button_that_is_tapped_twice_answers_once(host, phone, size):
    game = host("chess", moves="e4 e5 Nf3 Nc6 Bc4 Bc5")
    page = phone(game.link(), size)
    for offer, answer, plies in ((Do.OFFER_DRAW, "Decline", 6), (Do.UNDO, "Accept", 4)):
        game.act(0, offer)
        tap_twice(page, button(page, answer))
        assert (game.now.offer, len(game.moves)) == (None, plies)
        expect(page.get_by_role("dialog")).to_be_hidden()
    tap_twice(page, button(page, "Offer draw"))
    assert game.now.offer == 1
    tap_twice(page, button(page, "Withdraw"))
    assert game.now.offer is None
    tap_twice(page, button(page, "Resign"))
    assert not game.now.over
    tap_twice(page, button(page, "Yes, resign"))
    tap_twice(page, button(page, "Rematch"))
    assert (game.now.over, game.now.offer, game.now.terms) == (True, 1, "rematch")


def test_a_column_that_is_tapped_twice_gets_one_disc(host, phone):
    game = host(specs=("random", "guest"))
    page = phone(game.link())
    says(page, "Your move")
    tap_twice(page, place(page, "Column 4, row 6"), 300)
    says(page, "Your move")
    assert len(game.moves) == 3


def test_enter_twice_on_resign_does_not_resign(host, phone):
    page = phone((game := host()).link())
    button(page, "Resign").focus()
    page.keyboard.press("Enter")
    expect(button(page, "Cancel")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_be_hidden()
    assert not game.now.over


@each_size
def test_an_offer_hides_neither_board_nor_clocks_and_the_moves_can_be_read(host, phone, size):
    game = host("chess", clock=TimeControl(10), moves="e4 e5 Nf3 Nc6 Bc4 Bc5 c3 Nf6 d4 exd4")
    page = phone(game.link(), size)
    with game.lock:
        game.session.rename(0, "Annabelle Featherstonehaugh")
    game.act(0, Play("cxd4"))
    game.act(0, Do.UNDO)
    says(page, "asks for a takeback")
    for part in (page.locator("#board"), *page.get_by_role("timer").all(), button(page, "Accept")):
        expect(part).to_be_in_viewport(ratio=1)
    card, offer = (page.locator(name).bounding_box() for name in ("#below", "#state"))
    assert card["y"] + card["height"] <= offer["y"]
    look(page, f"offer-{size['width']}")
    game.act(0, Do.RESIGN)
    expect(button(page, "Rematch")).to_be_in_viewport(ratio=1)
    look(page, f"over-{size['width']}")
    page.locator("#record").scroll_into_view_if_needed()
    for row in page.locator("#log li").all()[-5:]:
        expect(row).to_be_in_viewport(ratio=0.9)


def test_dragging_a_piece_that_cannot_move_scrolls_nothing_and_says_why(host, phone):
    game = host("chess")
    page = phone(game.link(), SIZES[0])
    drag(page, "e7", "e2")
    says(page, "It is not your turn")
    game.act(0, Play("e4"))
    says(page, "Your move")
    for origin, words in (("a8", "That piece is blocked"), ("e4", "That is not your piece")):
        drag(page, origin, "a1")
        says(page, words)
    assert (page.evaluate("scrollY"), game.moves) == (0, ["e4"])


def test_over_a_slow_line_the_clocks_show_the_hosts_time(host, phone, stack):
    delay = 0.8
    game = host(clock=TimeControl(0.15))
    page = phone(stack.enter_context(slow_line(game.link(), delay)))
    mine = page.locator("#below .clock")
    game.act(0, Play("4"))
    expect(mine).to_have_class(re.compile("runs"))
    before = game.now.sides[1].seconds
    shown = float(mine.inner_text().removeprefix("0:"))
    assert game.now.sides[1].seconds - delay / 2 < shown < before + delay / 2
    place(page, "Column 4, row 6").tap()
    expect(page.locator("#above .clock")).to_have_class(re.compile("runs"))
    left = game.now.sides[1].seconds
    assert left - 0.11 < float(mine.inner_text().removeprefix("0:")) <= left
    game.act(0, Play("3"))
    says(page, "ran out of time")
    expect(mine).to_have_text("0:00.0")


def test_after_a_while_the_page_says_that_the_host_seems_to_have_left(host, phone):
    game = host()
    page = phone(game.link(), prepare=lambda page: page.clock.install())
    with game.lock:
        game.party._server.close()
    says(page, "Trying again")
    page.clock.fast_forward(30_000)
    says(page, "The host seems to have left")


def test_the_reason_for_watching_stays(host, phone, enter):
    enter((game := host()).link())
    page = phone(game.link(), prepare=lambda page: page.clock.install())
    game.act(0, Play("4"))
    says(page, "Guest to move")
    page.clock.fast_forward(8_000)
    expect(page.get_by_text("This seat is taken")).to_be_visible()


def test_a_name_is_sent_without_enter_and_after_a_lost_line(host, phone):
    game = host("chess", ("guest", "human"))
    page = phone(game.link(0))
    page.get_by_label("Your name").fill("Bo")
    drag(page, "e2", "e4")
    assert game.sees(lambda now: (now.sides[0].seat.name, now.turn) == ("Bo", 1))
    with game.lock:
        cut_the_line(game)
        says(page, "cannot be reached")
        page.get_by_label("Your name").fill("Bodil")
        page.keyboard.press("Enter")
        page.get_by_label("Move").fill("d4")
        page.keyboard.press("Enter")
    assert game.sees(lambda now: now.sides[0].seat.name == "Bodil")


def test_a_reload_keeps_the_seat_with_storage_blocked_and_a_crowd(host, phone, enter, monkeypatch):
    monkeypatch.setattr(server, "MAX_PER_LINK", 2)
    blocked = """for (const name of ["localStorage", "sessionStorage"])
        Object.defineProperty(window, name, {get() { throw new Error("blocked") }})"""
    game = host(specs=("guest", "human"))
    page = phone(game.link(0), prepare=lambda page: page.add_init_script(blocked))
    for number in range(2):
        enter(game.link(0), f"{number:032}")
    page.reload()
    says(page, "Your move")


def test_the_board_is_laid_out_without_what_browsers_gained_in_2022(host, phone, monkeypatch):
    page = document.document()
    old = re.sub(rb"[sd]vh|cqw|container-type|\b(translate|scale)(?=[:,])", b"unknown", page.body)
    monkeypatch.setattr(server, "document", lambda _: document.Document(old, "base-uri 'none'"))
    game = host("chess", ("guest", "human"))
    older = "delete Array.prototype.findLast; delete Array.prototype.at"
    page = phone(game.link(0), prepare=lambda page: page.add_init_script(older))
    drag(page, "e2", "e4")
    says(page, "to move")
    page.wait_for_timeout(300)
    square = place(page, "e4").bounding_box()
    pieces = [each.bounding_box() for each in page.locator("#pieces img").all()]
    near = [box for box in pieces if abs(box["x"] - square["x"]) + abs(box["y"] - square["y"]) < 9]
    assert (len(near), square["width"] > 35) == (1, True)
