"""The compile cache, seen from fresh processes."""

import json
import shutil
import subprocess
import sys

import psutil
import pytest

from boardgames import folders
from boardgames.ai import jit
from boardgames.ai.engine import all_modules
from tests.support import alive, compilers, eventually, run_program

SEARCH = "boardgames.ai.compiled.roots"
TINY = """
from boardgames.ai.compiled.machine import compiled, helper
from tiny.step import STEP

@compiled
def total(n: int) -> int:
    return STEP + total(n - 1) if n else 0
"""
USE = """
from boardgames.ai import jit
total = jit.load("tiny.code").total
print(total(3), "cached" if total.stats.cache_hits else "compiled")
"""


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("BOARDGAMES_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def tiny(tmp_path, cache):
    package = tmp_path / "tiny"
    package.mkdir()
    for name, text in (("__init__", ""), ("code", TINY), ("step", "STEP = 1")):
        (package / f"{name}.py").write_text(text)
    return package


def python(code, folder):
    result = subprocess.run(
        [sys.executable, "-B", "-c", code], cwd=folder, capture_output=True, text=True
    )
    return result.stdout.strip(), result.stderr


def test_it_compiles_once_and_again_after_an_edit_in_another_file_or_damage(tiny, cache):
    said = "Compiling for this computer. It takes under a minute, once.\n"
    assert python(USE, tiny.parent) == ("3 cached", said)
    assert python(USE, tiny.parent) == ("3 cached", "")
    (tiny / "step.py").write_text("STEP = 20")
    assert python(USE, tiny.parent) == ("60 cached", said)
    for path in cache.rglob("*.nbc"):
        path.write_bytes(path.read_bytes()[:-40] + b"x" * 40)
    assert python(USE, tiny.parent) == ("60 cached", said)


def test_with_nowhere_to_write_it_still_answers(tiny, cache):
    cache.write_text("a file, where a folder is needed")
    assert python(USE, tiny.parent)[0] == "3 compiled"


def test_code_that_does_not_compile_is_named(tiny):
    (tiny / "step.py").write_text("STEP = {}")
    assert "tiny.code does not compile" in python(USE, tiny.parent)[1]


FIRST_RUN = """
from boardgames import Match
from boardgames.ai import jit
from boardgames.ai import Master
from boardgames.plugins import Registry
match, master = Match(Registry.installed().game("connect4")), Master(depth=2)
print(match.ask(master).note)
master.prepare(match.game)
print(repr(match.ask(master).note))
roots = jit.load("boardgames.ai.compiled.roots")
from boardgames.ai.compiled.quiescence import quiesce
print({len(f.overloads) for f in (roots.search, quiesce, roots.count_paths)})
"""


def test_a_first_run_plays_at_once_and_a_second_process_uses_the_cache(tmp_path, monkeypatch):
    """Only the game's kernel is left to compile, since the search would take ten times as long."""
    jit.wait(SEARCH)
    for compiled in folders.cache().glob(f"{SEARCH}-*"):
        shutil.copytree(compiled, tmp_path / "cache" / compiled.name)
    monkeypatch.setenv("BOARDGAMES_CACHE", str(tmp_path / "cache"))
    lines = python(FIRST_RUN, tmp_path)[0].splitlines()
    assert lines == ["Still compiling, so playing below full strength", "''", "{1}"]
    second = run_program("best", "connect4", "--player", "master:depth=14", "--json")
    assert (second.stderr, json.loads(second.stdout)["depth"]) == ("", 14)


def is_built(cache):
    return any(cache.rglob("tiny.code-*/checksums.json"))


def test_compiling_goes_on_when_whoever_asked_for_it_has_left(tiny, cache):
    leave = """if True:
        import os, time
        from boardgames import folders
        from boardgames.ai import jit
        jit.ready("tiny.code")
        while not any(folders.cache().glob("tiny.code-*")):
            time.sleep(0.01)
        os._exit(0)
    """
    python(leave, tiny.parent)
    assert eventually(lambda: is_built(cache), 120)
    assert python(USE, tiny.parent) == ("3 cached", "")


def test_compiling_ahead_has_low_priority_and_passes_over_a_missing_module(
    tiny, cache, monkeypatch
):
    monkeypatch.syspath_prepend(tiny.parent)
    with jit.compiling_ahead(["no_such_module", "tiny.code"]):
        assert eventually(lambda: any(cache.rglob("tiny.code-*")), 60)
        if sys.platform != "win32":  # Wine does not pass a priority on to a child.
            low = min(19, psutil.Process().nice() + 10)
            assert {child.nice() for child in compilers("tiny.code")} == {low}
        assert eventually(lambda: is_built(cache), 240)
    assert python(USE, tiny.parent) == ("3 cached", "")


def test_compiling_ahead_ends_with_its_block(tiny, cache, monkeypatch):
    monkeypatch.syspath_prepend(tiny.parent)
    (tiny / "step.py").write_text("import time; time.sleep(600)")
    with jit.compiling_ahead(["tiny.code"]):
        assert eventually(lambda: any(cache.rglob("tiny.code-*")), 60)
        children = compilers("tiny.code")
    assert children
    assert eventually(lambda: not any(map(alive, children)), 60)


def test_the_window_compiles_for_its_first_game_first(registry):
    assert [name.removeprefix("boardgames.") for name in all_modules(registry)[:4]] == [
        "ai.compiled.roots",
        "games.connect4.kernel",
        "games.connect4.solver",
        "games.chess.kernel",
    ]
