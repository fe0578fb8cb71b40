"""The page in WebKit, which Safari is built on. Debian's build takes a mouse, and no touch."""

import shutil

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.by import By

from boardgames.core.clock import TimeControl
from boardgames.core.phrase import tr, translate
from boardgames.session.actions import Do, Play
from tests.languages.made_up import MADE_UP
from tests.support import eventually

# Selenium's own class for WebKitGTK sets this off.
pytestmark = pytest.mark.filterwarnings("ignore:setting remote_server_addr")


@pytest.fixture
def webkit(display):
    if not (driver := shutil.which("WebKitWebDriver")):
        pytest.skip("webkit2gtk-driver is not installed")
    environment = display | {"no_proxy": "127.0.0.1", "LC_ALL": "C.UTF-8"}
    service = webdriver.WebKitGTKService(driver, env=environment)
    with webdriver.WebKitGTK(service=service) as browser:
        browser.set_window_size(480, 800)
        yield browser


def test_a_game_of_chess_with_a_drag_an_offer_and_a_reload(host, webkit):
    def find(selector):
        return webkit.find_element(By.CSS_SELECTOR, selector)

    def place(name):
        return find(f'[aria-label^="{name},"]')

    def says(words):
        assert eventually(lambda: words in find("#state").text), find("#state").text

    game = host("chess", ("guest", "human"), clock=TimeControl(10))
    webkit.get(game.link(0))
    says("Your move")
    ActionChains(webkit).drag_and_drop(place("e2"), place("e4")).perform()
    assert game.sees(lambda now: now.turn == 1)
    game.act(1, Play("e5"))
    game.act(1, Do.OFFER_DRAW)
    webkit.refresh()
    says("offers a draw")
    square, board = place("e4").rect, find("#board").rect
    pieces = webkit.execute_script(
        'return [...document.querySelectorAll("#pieces img")].map((n) => n.getBoundingClientRect())'
    )
    near = [box for box in pieces if abs(box["x"] - square["x"]) + abs(box["y"] - square["y"]) < 9]
    assert (len(near), abs(board["width"] - board["height"]) < 2) == (1, True)
    # A new button ignores taps at first, and the driver then cannot find it.
    takes_taps = "return getComputedStyle(arguments[0]).pointerEvents !== 'none'"
    assert eventually(lambda: webkit.execute_script(takes_taps, find("[data-do=decline]")))
    spot, twice = find("[data-do=decline]").rect, ActionBuilder(webkit)
    twice.pointer_action.move_to_location(spot["x"] + 20, spot["y"] + 20)
    twice.pointer_action.click().pause(0.18).click().pause(0.6)
    twice.perform()
    says("You have declined the draw")
    for name in ("g1", "f3"):
        ActionChains(webkit).click(place(name)).perform()
    assert game.sees(lambda now: len(now.history.plies) == 3)
    assert (game.moves, game.now.offer) == (["e4", "e5", "Nf3"], None)


def test_the_game_is_in_the_language_of_the_page(host, webkit, spoken):
    spoken["C"] = spoken["en"] = MADE_UP  # It asks for its locale's name as a language.
    webkit.get(host(specs=("guest", "human")).link(0))
    assert webkit.execute_script("return document.documentElement.lang") == MADE_UP.code
    headline = webkit.find_element(By.ID, "headline")
    assert eventually(lambda: headline.text == translate(tr("Your move"), MADE_UP)), headline.text
