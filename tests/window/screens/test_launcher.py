import pygame
import pytest

from boardgames.storage.settings import Settings
from boardgames.window.app import App
from boardgames.window.screens.launcher import Launcher
from boardgames.window.screens.setup import SetupScreen
from boardgames.window.ui import fonts, system_fonts
from tests.terminal.test_play import HOSTILE_NAMES


def seats(window):
    return [(seat.name, seat.spec) for seat in window.session.setup.seats]


def test_two_clicks_start_a_game(window):
    window.click("game connect4", "start")
    assert seats(window) == [("Player", "human"), ("Medium", "medium")]


def test_the_last_choices_are_remembered(window):
    window.click("game connect4", "options", "own name")
    window.type("Ann")
    window.click("opponent others", "opponent others random", "option width plus", "takebacks")
    window.click("side", "side 1", "start")
    first = window.session.setup
    window.app.settings = Settings()
    window.app.open_launcher()
    window.click("game connect4", "start")
    assert seats(window) == [("Captain Random", "random"), ("Ann", "human")]
    assert window.session.setup is not first
    assert (window.state.game.width, window.session.setup.takebacks) == (8, False)


def test_remembered_choices_that_no_longer_fit_are_dropped(window):
    window.app.settings.set("setup connect4", {"players": ["gone", 7], "options": {"width": 99}})
    window.app.settings.set("names", [1, 2, 3])
    window.click("game connect4", "start")
    assert (window.state.game.width, seats(window)[1][1]) == (7, "medium")


def test_an_option_that_the_game_refuses_is_explained(window):
    window.click("game connect4", "options", *["option connect plus"] * 4)
    assert window.says("must be from 3 to 7")


def test_the_keyboard_alone_sets_up_a_game(window):
    window.keys("right", "enter")
    window.tab_to("opponent")
    window.keys("right", "tab", "tab")
    window.type("Bo")
    window.keys("m", "enter")
    assert (window.state.game.id, seats(window)[1]) == ("kingcapture", ("Bo", "human"))
    window.keys("escape")
    assert isinstance(window.screen, Launcher)


def test_a_double_click_on_a_card_does_not_press_what_lies_behind_it(window):
    place = window.place("game chess")
    for _ in range(2):
        window.press(place)
        window.release(place)
        window.tick(0.1)
        assert isinstance(window.screen, SetupScreen)
        assert window.ui.pressed == window.ui.popup == window.ui.focus == ""


def test_a_double_click_stays_one_however_long_the_next_screen_takes_to_open(window, monkeypatch):
    def slowly(*arguments):
        window.now += 1
        make(*arguments)

    make, place = SetupScreen.__init__, window.place("game chess")
    monkeypatch.setattr(SetupScreen, "__init__", slowly)
    for deed in (window.press, window.release, window.press):
        deed(place)
        window.tick(0.05)
    assert isinstance(window.screen, SetupScreen)
    assert window.ui.pressed == ""


def test_a_tooltip_goes_once_its_button_is_clicked(window):
    window.hover("mute")
    window.settle()
    assert window.says("Mute")
    window.click("mute")
    assert not window.says("Sound on")


def test_names_are_edited_by_letter_and_drawn_with_real_glyphs(window):
    window.click("game chess", "options", "own name")
    window.type("Zoë")
    window.type("明月")
    window.keys("backspace", "enter")
    assert seats(window)[0][0] == "Zoë明"
    assert {fonts.family_for(letter) for letter in "ZoëŁЖΩ"} == {fonts.OWN}
    if not system_fonts.font_for("明"):
        pytest.skip("the system has no Chinese font")
    assert fonts.family_for("\U000e0041") is None
    shapes = {
        pygame.image.tobytes(fonts.render(letter, 20, "#ffffff"), "RGBA") for letter in "明月"
    }
    assert len(shapes) == 2


def test_a_text_field_selects_cuts_and_pastes(window):
    window.click("game chess", "options", "own name")
    window.type("one two")
    window.keys("ctrl+shift+left", "ctrl+x", "home", "ctrl+v")
    window.type(" ")
    window.keys("enter")
    assert seats(window)[0][0] == "two one"


@pytest.mark.parametrize(
    "name", [*HOSTILE_NAMES, "a\0\x1b[31m", "W" * 10_000], ids=lambda n: ascii(n[:12])
)
def test_a_name_stays_text(window, name):
    window.click("game connect4", "options", "own name")
    window.app.ui.type_text(name)
    window.click("start")
    assert name.replace("\0\x1b[31m", "")[:40] in window.texts()


def test_a_card_plays_on_while_the_mouse_is_over_it_and_then_rests(window):
    window.hover("game connect4")
    window.tick(0.15)
    before = pygame.image.tobytes(window.picture(), "RGB")
    for _ in range(20):
        window.tick(0.5)
    assert pygame.image.tobytes(window.picture(), "RGB") != before
    assert not window.tick(1)


@pytest.mark.parametrize("pair", ["กข", "কখ", "😀🐱"])
def test_a_system_font_is_used_for_what_the_programs_own_lack(window, pair):
    if not system_fonts.font_for(pair[0]):
        pytest.skip("no installed font has this script")
    pictures = [fonts.render(letter, 20, "#ffffff") for letter in pair]
    assert len({pygame.image.tobytes(picture, "RGBA") for picture in pictures}) == 2
    assert all(5 < picture.width < 40 for picture in pictures)


def test_f1_lists_the_keys(window):
    window.keys("f1")
    assert window.says("Fill the screen")
    window.keys("f1")
    assert not window.says("Fill the screen")


def test_the_window_keeps_its_size_but_not_that_of_the_full_screen(registry):
    with App(registry) as app:
        app.window.size = (850, 640)
        pygame.event.post(pygame.event.Event(pygame.KEYDOWN, key=pygame.K_F11))
        app.step()
        assert app.window.size == pygame.display.get_desktop_sizes()[0]
    with App(registry) as app:
        assert app.window.size == (850, 640)
