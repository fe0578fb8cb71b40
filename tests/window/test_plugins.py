from random import Random

import pytest

from boardgames.window.screens.launcher import Launcher
from tests.session.test_session import MISCHIEF
from tests.support import EXAMPLES, needs


@pytest.mark.parametrize("game_id", EXAMPLES)
def test_an_example_is_played_from_the_launcher_to_its_end(window, game_id):
    needs(window.app.registry, game_id)
    window.click("more games", f"game {game_id}")
    window.slide_to(3)
    window.click("start")
    rng = Random(2)
    window.wait_for_turn()
    while not window.state.over:
        window.make_move(rng.choice(window.state.position.moves))
        window.wait_for_turn()
    assert window.state.outcome
    assert window.has("again")


def test_a_pass_is_a_button(window, sit):
    needs(window.app.registry, "reversi")
    sit("reversi", moves="d3 c3 b3 b2 f5 a3 a1 c1").keys("enter")
    assert window.moves[-1] == "pass"


def test_a_long_jump_is_animated_along_its_path(window, sit):
    needs(window.app.registry, "checkers")
    sit("checkers", moves="9-14 24-20 10-15 22-18 15x22")
    here = window.state.position
    longest = max(here.moves, key=len)
    assert len(longest) > 2
    window.make_move(longest)
    animation, path = window.screen.view.stage.animation, here.gestures[longest].path
    layout, hops = here.view.layout, len(path) - 1
    spots = [animation.sprites(hop / hops, layout)[-1].spot for hop in range(len(path))]
    assert spots == [layout[cell].spot for cell in path]


def test_a_game_that_raises_ends_with_a_message_and_the_app_lives_on(window, sit, install_plugin):
    window.app.registry = install_plugin("mischief", MISCHIEF)
    sit("fragile").click("d1", "f1")
    assert window.says("Game stopped Race failed: ZeroDivisionError")
    window.click("back")
    assert isinstance(window.screen, Launcher)
    window.click("more games")
    assert window.has("game fragile")


def test_the_form_offers_every_kind_of_option_and_scrolls_to_the_focus(window, install_plugin):
    source = """
        from boardgames import Option
        from tests.support import Race

        Many = type("Many", (Race,), {
            "mode": Option("a", choices=("a", "b")),
            "fast": Option(False),
            **{f"n{i}": Option(1, low=1, high=3) for i in range(15)},
            "rate": Option(0.0, low=0, high=1),
        })
    """
    window.app.registry = install_plugin("many", source, "Many")
    window.app.open_launcher()
    window.click("more games")
    window.tab_to("game race")
    window.keys("enter")
    window.click("options", "option mode", "option mode b", "option fast")
    window.tab_to("option rate")
    window.settle()
    field = window.ui.find("option rate")
    assert field.box.height == pytest.approx(field.whole.height)
    window.type("7")
    window.keys("enter")
    assert window.says("must be a number from 0 to 1")
    window.keys("backspace")
    window.type("0.5")
    window.keys("enter")
    game = window.state.game
    assert (game.mode, game.fast, game.rate) == ("b", True, 0.5)


LOOSE = """
    from boardgames import *
    from tests.support import Race

    class Loose(Race):
        size = Option(8, choices=(6, 8, 10))
        sides = [Side("A", "#ff0000"), Side("B", "#0000ff")]
        rules = None
        def view(self, state):
            grid = Grid(1, 13, colors=["#111111", "#222222"], column_labels=list("abcdefghijklm"))
            return View(grid, super().view(state).pieces)
"""


def test_lists_and_numeric_choices_work_in_the_window(window, install_plugin):
    window.app.registry = install_plugin("loose", LOOSE, "Loose")
    window.app.open_launcher()
    window.click("more games")
    window.tab_to("game race")
    window.keys("enter")
    window.click("options", "option size", "option size 10", "start", "b1")
    assert (window.state.game.size, window.moves[0]) == (10, "b1")


def test_a_game_whose_card_cannot_be_drawn_is_skipped(window, install_plugin):
    source = LOOSE + "        def __init__(self): super().__init__(); self.title = 7"
    window.app.registry = install_plugin("untitled", source, "Loose")
    window.app.open_launcher()
    window.click("more games")
    assert not window.has("game race")
    window.click("back")
    assert window.says("Skipped plugins: race")
    assert window.has("game chess")


def test_a_games_key_is_the_screens_again_once_the_game_is_over(window, sit, install_plugin):
    source = """
        from boardgames import Gesture, Step
        from boardgames.games.connect4.game import ConnectFour

        class Keyed(ConnectFour):
            id = "keyed"

            def gesture(self, state, move):
                return Gesture(Step([(0, move)], "klmnopq"[move]))
    """
    window.app.registry = install_plugin("keyed", source, "Keyed")
    sit("keyed", moves="121212").keys("k")
    assert window.state.over
    window.keys("n")
    assert not window.state.over
