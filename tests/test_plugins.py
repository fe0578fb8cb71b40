import subprocess
import sys

import pytest

from boardgames import InputError
from boardgames.plugins import Registry
from tests.support import BUILT_IN

PREAMBLE = "from boardgames import *\nfrom tests.support import Race\n"
OFFER = "\n@hookimpl\ndef boardgames_games():\n    return [Race, Mine]\n"

BROKEN = {
    "fails_at_import": ("import no_such_module", "ModuleNotFoundError"),
    "exits": ("raise SystemExit(3)", "SystemExit"),
    "raises_in_hook": ("@hookimpl\ndef boardgames_games():\n    return 1 / 0", "ZeroDivisionError"),
    "misspells": (
        "@hookimpl\ndef boardgames_game():\n    return []",
        "boardgames_game is not a hook",
    ),
    "forgets_mark": ("def boardgames_games():\n    return []", "not marked with @hookimpl"),
    "is_empty": ("", "defines no hook"),
    "takes_an_id": (
        "class Mine(Race):\n    id = 'chess'" + OFFER,
        "'chess' is taken by boardgames-kit",
    ),
    "has_a_bad_id": ("class Mine(Race):\n    id = 'My game'" + OFFER, "needs an id"),
    "is_unfinished": ("class Mine(Game):\n    id = title = 'x'" + OFFER, "does not define gesture"),
    "offers_an_instance": ("Mine = Race()" + OFFER, "not a subclass of Game"),
    "cannot_start": ("class Mine(Race):\n    id = 'x'\n    view = None" + OFFER, "Race failed"),
}


def test_the_built_in_games_come_first_and_in_order(registry):
    assert list(registry.games)[:3] == BUILT_IN
    assert registry.skipped == []


def test_an_outside_plugin_loads(install_plugin):
    registry = install_plugin("sound", PREAMBLE + "class Mine(Race):\n    id = 'mine'" + OFFER)
    assert registry.origin("games", "mine") == "sound"
    assert "hard" in registry.offers(registry.game("mine"))


@pytest.mark.parametrize("name", BROKEN)
def test_a_broken_plugin_is_named_and_skipped_whole(install_plugin, registry, name):
    source, cause = BROKEN[name]
    loaded = install_plugin(name, PREAMBLE + source)
    assert [item.plugin for item in loaded.skipped] == [name]
    assert cause in loaded.skipped[0].reason
    assert loaded.games == registry.games


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ("nobody", "no player is called 'nobody'; try human, guest, random"),
        ("minimax:depth", "KEY=VALUE"),
        ("minimax:depth=0", "from 1 to 100"),
        ("hard:depth=3", "takes none"),
        ("human", "computer player"),
    ],
)
def test_a_bad_player_spec_is_refused(registry, spec, cause):
    with pytest.raises(InputError, match=cause):
        registry.player(spec, registry.game("connect4"))


def test_a_player_spec_sets_options():
    registry = Registry.installed()
    player = registry.player("minimax:depth=3,time=0.5", registry.game("chess"))
    assert (player.depth, player.time, player.nodes) == (3, 0.5, None)


def test_listing_loads_no_heavy_library():
    code = (
        "import sys, boardgames.cli; boardgames.cli.main(['list'])\n"
        "sys.exit(' '.join({'numba', 'numpy', 'pygame'} & set(sys.modules)) or 0)"
    )
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")


def test_the_launcher_can_start_before_other_plugins_are_loaded(install_plugin):
    install_plugin("late_one", "from tests.support import Race", "Race")
    registry = Registry.installed(whole=False)
    assert list(registry.games) == ["connect4", "kingcapture", "chess", "chess960"]
    registry.load_the_rest()
    assert list(registry.games) == list(Registry.installed().games)
