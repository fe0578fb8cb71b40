import pytest

from boardgames.plugins import Registry
from boardgames.session import Setup, take_seats
from boardgames.window.app import App
from boardgames.window.frame import DEFAULT_SIZE
from boardgames.window.ui.dialogs import Dialogs
from tests.window.driver import Driver

SCRIPTED = """
    import os, time
    from boardgames import *

    class Scripted(Player):
        id = title = "scripted"
        def choose(self, request):
            path = os.path.join(os.environ["BOARDGAMES_HOME"], f"reply {len(request.moves)}")
            while not (os.path.exists(path) and open(path).read()):
                time.sleep(0.01)
            return Decision(request.game.parse(request.state, open(path).read()))
"""


@pytest.fixture
def window(monkeypatch):
    driver, notices, notify = Driver(), [], Dialogs.notify
    monkeypatch.setattr(
        Dialogs, "notify", lambda app, text: notices.append(text) or notify(app, text)
    )
    with App(Registry.installed(), DEFAULT_SIZE, lambda: driver.now) as driver.app:
        driver.tick()
        yield driver
        assert not [notice for notice in notices if notice.startswith("Drawing this screen")]


@pytest.fixture
def sit(window):
    """Opens a session in the window, as `boardgames play` does."""

    def sit(game_id, specs=("human", "human"), names=("Ann", "Bo"), options=None, **setup):
        game = window.app.registry.game(game_id, options)
        seats = take_seats(window.app.registry, game, specs, names)
        window.app.open_session(Setup(game, seats, **setup))
        window.settle()
        return window

    return sit


@pytest.fixture
def reply(install_plugin, window, home):
    """Lets the player `scripted` answer."""
    window.app.registry = install_plugin("scripted", SCRIPTED, "Scripted")

    def reply(move):
        plies = len(window.moves)
        home.mkdir(exist_ok=True)
        (home / f"reply {plies}").write_text(move)
        window.wait_until(lambda: len(window.moves) > plies)
        window.settle()

    return reply
