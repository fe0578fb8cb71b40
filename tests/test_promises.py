"""What a release promises: its public names and commands stay, and its files keep opening.

After adding to the public API, run `python -m tests.test_promises` to pin the additions.
"""

import importlib
import inspect
import re
import shutil
from contextlib import closing

import pytest

from boardgames import Line, Note
from boardgames.ai import native
from boardgames.ai.kernels import SEARCH
from boardgames.ai.learning import model
from boardgames.cli import build_parser
from boardgames.plugins import DISTRIBUTION, Hooks, Registry
from boardgames.records.files import load_games
from boardgames.records.library import Library
from boardgames.records.settings import Settings
from tests.support import ROOT, SAMPLES, match_of

PINNED = SAMPLES / "public-api.txt"
MODULES = ["boardgames", "boardgames.ai", "boardgames.ai.compiled", "boardgames.testing"]
REFERENCE = (ROOT / "docs" / "plugins.md").read_text("utf-8")


def is_documented(name):
    return re.search(rf"`{name}\b", REFERENCE)


def parameters(function):
    """With no types, which each version of Python writes in its own way."""
    signature = inspect.signature(function)
    bare = [p.replace(annotation=p.empty) for p in signature.parameters.values()]
    text = str(signature.replace(parameters=bare, return_annotation=signature.empty))
    return re.sub(r"<function \S+ at \w+>", "<function>", text)


def public_names():
    native.load(SEARCH)
    for module in map(importlib.import_module, MODULES):
        for name in module.__all__:
            yield f"{module.__name__}.{name}", getattr(module, name)


def python_api():
    for path, value in [*public_names(), ("hooks", Hooks)]:
        is_ours = (getattr(value, "__module__", "") or "").startswith("boardgames")
        is_plain = inspect.isclass(value) and (issubclass(value, Exception) or "Pointer" in path)
        yield path + (parameters(value) if is_ours and callable(value) and not is_plain else "")
        for name in vars(value) if is_ours and inspect.isclass(value) else ():
            if not name.startswith("_") and is_documented(name):
                member = getattr(value, name)
                is_method = inspect.isfunction(member) or inspect.ismethod(member)
                yield f"{path}.{name}" + (parameters(member) if is_method else "")


def command_line():
    registry = Registry.installed()
    for name, parser in build_parser(registry)._subparsers._group_actions[0].choices.items():
        for action in parser._actions:
            yield f"command {name} {' '.join(action.option_strings) or action.metavar}"
    for kind in ("games", "players", "formats"):
        for item in getattr(registry, kind).values():
            if registry.origin(kind, item.id) == DISTRIBUTION:
                yield f"{kind} {item.id}"
                yield from (f"{kind} {item.id} {o}" for o in getattr(item, "options", dict)())


def test_the_public_names_signatures_and_commands_are_those_that_are_pinned():
    assert sorted([*python_api(), *command_line()]) == PINNED.read_text("utf-8").splitlines()


def test_the_reference_has_every_public_name():
    assert [path for path, _ in public_names() if not is_documented(path.split(".")[-1])] == []


def test_saved_games_of_version_1_open(registry):
    plain, noted = load_games(SAMPLES / "games-v1.json", registry)
    assert (plain.record.names, plain.record.result) == (("Zoë", "明"), "1-0")
    assert plain.position == "4k3/8/8/8/8/8/8/5RK1 b - - 1 1"
    record = noted.record
    assert (record.clock, record.time_left, record.takebacks) == ("5+3", (290.5, 300), False)
    assert (record.tags, record.comments) == ({"Event": "Club"}, ("Before",))
    assert record.notes == {0: Note(("Bold",), (1,), (Line(moves=("d4",)),))}


def test_settings_of_version_1_open():
    settings = Settings(SAMPLES / "settings-v1.json")
    assert (settings.problem, settings.get("setup connect4", {})["options"]["width"]) == ("", 8)


def test_a_library_of_version_1_opens(registry, tmp_path):
    shutil.copy(SAMPLES / "library-v1.sqlite", path := tmp_path / "library.sqlite")
    with closing(Library(path)) as library:
        stored = [library.record(entry.id) for entry in reversed(library.entries())]
        assert stored == [game.record for game in load_games(SAMPLES / "games-v1.json", registry)]
        assert (library.unfinished(["chess"]).plies, library.count("zoe"), library.notices) == (
            1,
            1,
            [],
        )


@pytest.mark.parametrize(
    ("agent", "values"),
    [
        ("q", [0.0524, 0.0524, 0.0985, 0.02]),
        ("dqn", [0.0512, 0.0201, -0.0235, 0.0558]),
        ("ntuple", [0.4646, 0.4088, 0.3966, 0.3861]),
    ],
)
def test_models_of_version_1_open_with_their_values(registry, agent, values):
    game = registry.game("connect4", {"width": 4, "height": 4})
    learned = model.load(SAMPLES / f"model-{agent}-v1.npz", game)
    found = learned.values(learned.see([match_of(game, "12").state]))[0]
    assert found.tolist() == pytest.approx(values, abs=1e-4)


if __name__ == "__main__":
    PINNED.write_text("".join(f"{line}\n" for line in sorted([*python_api(), *command_line()])))
