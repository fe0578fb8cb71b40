"""Whole games in a real browser, at a phone's size."""

import re

import pytest
from playwright.sync_api import expect

from boardgames.core.clock import TimeControl
from boardgames.session.actions import Do, Play
from tests.support import needs
from tests.web.pages import ON_ITS_SIDE, SMALL, drag, look, place, says, tap_button

HOSTILE = """
    from boardgames import *
    from tests.support import Race

    TRAP = '<circle r="40" cx="50" cy="50" onload="top.caught=1"/><script>top.caught=1</script>'
    STYLE = '<style>body {display: none}</style><circle r="40" cx="50" cy="50"/>'

    class Hostile(Race):
        id, title, rules = "hostile", "<img src=x onerror=caught=1>", "</script><b>x</b>"
        def view(self, state):
            board = Layout({f"p{n}": (100 * n, 50) for n in range(13)})
            return View(board, {f"p{state[0]}": Piece(0, "o", TRAP), "p12": Piece(1, "o", STYLE)})
        def gesture(self, state, move):
            return Gesture(f"p{state[0] + move}")
"""


def test_two_guests_play_connect_four_and_agree_a_rematch_while_a_third_watches(host, phone):
    game = host(specs=("guest", "guest"))
    red, yellow = phone(game.link(0)), phone(game.link(1), ON_ITS_SIDE, "light")
    watcher = phone(game.link(None))
    expect(red.locator("#board.holes #behind")).to_be_visible()
    yellow.get_by_label("Your name").fill("<b>Bo</b>")
    yellow.keyboard.press("Enter")
    for turn in range(4):
        says(red, "Your move")
        place(red, "Column 4, row 6").tap()
        if turn < 3:
            says(yellow, "Your move")
            yellow.get_by_label("Move").fill("3")
            yellow.keyboard.press("Enter")
    for page, words in ((red, "You win"), (yellow, "You lost this one"), (watcher, "Ann wins")):
        says(page, words)
    expect(watcher.get_by_role("status")).to_contain_text("Ann played column 4. Ann wins")
    expect(watcher.get_by_label("Move")).to_be_hidden()
    expect(red.locator("#above")).to_contain_text("<b>Bo</b>Here")
    yellow.get_by_role("button", name="Rematch").tap()
    says(red, "<b>Bo</b> wants a rematch")
    for page, name in ((red, "upright"), (yellow, "side"), (watcher, "watching")):
        look(page, f"connect4-{name}")
    red.get_by_role("button", name="Accept").tap()
    says(yellow, "Your move")


def test_a_game_of_chess_by_tap_drag_and_keyboard_with_a_promotion(host, phone):
    game = host("chess", ("guest", "human"), clock=TimeControl(10))
    page = phone(game.link(0))

    def answer(plies, move):
        assert game.sees(lambda now: len(now.history.plies) == plies), game.moves
        game.act(1, Play(move))
        expect(page.get_by_role("status")).to_contain_text(f"played {move}. Your move")

    place(page, "e2").tap()
    expect(place(page, "e4")).to_have_accessible_name("e4, empty, can be played")
    place(page, "e4").tap()
    answer(1, "f5")
    drag(page, "e4", "f5")
    answer(3, "g6")
    place(page, "f5").focus()
    for key in ("Enter", "ArrowUp", "ArrowRight", "Enter"):
        page.keyboard.press(key)
    answer(5, "Nf6")
    page.get_by_label("Move").fill("Qh8")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("Qh8 is illegal")
    page.get_by_label("Move").fill("g7")
    page.keyboard.press("Enter")
    answer(7, "Ng8")
    place(page, "g7").tap()
    expect(place(page, "h8")).to_have_accessible_name("h8, Black rook, can be played")
    look(page, "chess-upright")
    place(page, "h8").tap()
    expect(page.get_by_role("dialog")).to_be_visible()
    look(page, "chess-promotion")
    page.get_by_role("button", name="Knight", exact=True).tap()
    answer(9, "a6")
    page.set_viewport_size(ON_ITS_SIDE)
    look(page, "chess-side")
    drag(page, "d1", "h5")
    says(page, "Checkmate")
    assert game.moves[-3:] == ["gxh8=N", "a6", "Qh5#"]


def test_a_game_of_hex_goes_on_after_a_reload_and_a_lost_connection(registry, host, phone):
    size = len(needs(registry, "hex").view(registry.game("hex").start()).layout.places) ** 0.5
    game = host("hex", ("guest", "human"))
    page = phone(game.link(0))
    for row in range(1, int(size) + 1):
        says(page, "Your move")
        if row == 3:
            page.reload()
            says(page, "Your move")
        if row == 5:
            place(page, "c5").tap()
            with game.lock:
                server = game.party._server
                server._loop.call_soon_threadsafe(
                    lambda s=server: [t.abort() for t in list(s._transports)]
                )
                says(page, "The host cannot be reached")
                expect(page.locator("#above")).not_to_contain_text("Here")
                expect(page.locator("#state")).not_to_contain_text("again to play")
            says(page, "Your move")
        place(page, f"e{row}").tap()  # The cells are small, so a first tap only aims.
        place(page, f"c{row}").tap()
        says(page, f"Tap c{row} again")
        if row == 5:
            look(page, "hex-upright")
        place(page, f"c{row}").tap()
        assert game.sees(lambda now, row=row: len(now.history.plies) == 2 * row - 1)
        if not game.now.over:
            game.act(1, Play(f"f{row}"))
            expect(place(page, f"f{row}")).not_to_have_accessible_name(re.compile("empty"))
    says(page, "You win")
    game.close()
    says(page, "The host has left")


def test_a_phone_that_slept_through_the_freeing_of_its_seat_is_told(host, phone):
    page = phone((game := host()).link())
    with game.lock:
        server = game.party._server
        server.set_secrets(())
        server._loop.call_soon_threadsafe(lambda: [t.abort() for t in list(server._transports)])
    says(page, "This link is no longer good")


def test_a_guest_resigns_only_when_asked_twice_and_hears_of_offers(host, phone):
    game = host("chess")
    page = phone(game.link(), SMALL, "light")
    game.act(0, Do.OFFER_DRAW)
    says(page, "Ann offers a draw")
    expect(page.get_by_role("button", name="Accept")).to_be_in_viewport(ratio=1)
    look(page, "chess-offer")
    tap_button(page, "Decline")
    assert game.sees(lambda now: now.offer is None)
    for answer in ("Cancel", "Yes, resign"):
        assert not game.now.over
        tap_button(page, "Resign")
        tap_button(page, answer)
    says(page, "Resignation")
    expect(again := page.get_by_role("button", name="Rematch")).to_be_in_viewport(ratio=1)
    look(page, "chess-over")
    again.tap()
    says(page, "You have asked for a rematch")
    game.act(0, Do.DECLINE)
    says(page, "Resignation. Ann has declined the rematch")


def test_a_guest_is_told_why_a_tap_does_nothing_and_of_a_takeback(host, phone):
    game = host("chess", ("human", "guest"))
    page = phone(game.link())
    page.get_by_label("Your name").fill("Bo")
    page.keyboard.press("Enter")
    place(page, "a8").tap()
    says(page, "It is not your turn")
    game.act(0, Play("e4"))
    says(page, "Your move")
    place(page, "a8").tap()
    says(page, "That piece is blocked")
    look(page, "chess-nudge")
    game.act(0, Do.UNDO)
    page.get_by_role("button", name="Accept").tap()
    expect(page.get_by_role("status")).to_have_text("Ann to move. A move has been taken back.")
    expect(page.locator("#log li")).to_have_count(0)
    page.reload()
    expect(page.get_by_label("Your name")).to_have_value("Bo")


def test_the_man_that_closes_a_mill_stands_there_while_one_is_taken(registry, host, phone):
    needs(registry, "morris")
    page = phone(host("morris", ("guest", "human"), moves="a1 b2 d1 d2").link(0))
    place(page, "g1").tap()
    says(page, "Take a man")
    expect(place(page, "g1")).to_have_accessible_name(re.compile("^g1, White"))
    expect(place(page, "white")).to_have_accessible_name(re.compile("6 White"))
    look(page, "morris-mill")


@pytest.mark.parametrize("game_id", ["kalah", "morris", "reversi"])
def test_other_boards_fit_and_have_named_places(registry, host, phone, game_id):
    needs(registry, game_id)
    game = host(game_id, ("human", "guest"))
    page = phone(game.link())
    game.act(0, Play(next(iter(game.now.gestures))))
    says(page, "Your move")
    look(page, game_id)


def test_a_plugins_drawings_and_words_never_run(install_plugin, host, phone):
    game = host("hostile", registry=install_plugin("hostile", HOSTILE, "Hostile"))
    page = phone(game.link())
    expect(page.get_by_role("heading", level=1)).to_have_text("<img src=x onerror=caught=1>")
    expect(page.locator("#pieces img")).to_have_count(2)
    expect(page.locator("#opening")).to_have_text("</script><b>x</b>")
    assert page.evaluate("[window.caught, document.querySelector('svg')]") == [None, None]
    expect(page.locator("#board")).to_be_visible()
