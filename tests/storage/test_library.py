import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from dataclasses import replace
from types import SimpleNamespace

import pytest

from boardgames import InputError, Record
from boardgames.jobs import transfer
from boardgames.storage.game_files import save_games
from boardgames.storage.library import Library
from boardgames.storage.tallies import Tally, tallies_of
from tests.support import ROOT, SAMPLES

GAME = Record("connect4", names=("Zoë", "Bo"), moves=("4",))


@pytest.fixture
def library():
    with closing(Library()) as library:
        yield library


def test_looking_at_an_empty_library_makes_no_file(library, home):
    assert (library.count(), library.entries(), library.unfinished(["chess"])) == (0, [], None)
    assert not home.exists()


def test_a_game_is_rewritten_in_place_and_can_be_deleted(library):
    longer = replace(GAME, moves=("4", "4"))
    key = library.save(longer, library.save(GAME))
    assert (library.count(), library.record(key.id)) == (1, longer)
    library.delete(key)
    assert library.count() == 0
    with pytest.raises(InputError, match="no longer"):
        library.record(key.id)


def test_two_programs_that_go_on_with_one_game_both_keep_their_moves(library):
    key = library.save(GAME)
    with closing(Library()) as other:
        other.save(replace(GAME, moves=("4", "1")), key)
    library.save(replace(GAME, moves=("4", "2")), key)
    assert [library.record(entry.id).moves[1] for entry in library.entries()] == ["2", "1"]


@pytest.mark.parametrize(
    ("search", "count"),
    [("", 2), ("ZOE", 1), ("bo connect4", 2), ("%", 1), ("_", 0), ("'; DROP TABLE games", 0)],
)
def test_a_search_is_text_without_case_or_accents(library, search, count):
    library.save(GAME)
    library.save(replace(GAME, names=("100%", "Bo")))
    assert library.count(search) == len(library.entries(search)) == count


def test_records_have_each_pair_once_a_game_and_only_finished_games_played_here(library):
    for names, result in (
        ("AB", "1-0"),
        ("BA", "0-1"),
        ("BA", "1/2-1/2"),
        ("AB", "*"),
        ("AC", "0-1"),
    ):
        library.save(replace(GAME, names=tuple(names), result=result))
    library.save(Record("chess", names=("B", "A"), result="1-0"))
    library.add_imported([Record("chess", names=("A", "B"), result="1-0")], "")
    games = library.finished("connect4")
    assert tallies_of("A", games) == [Tally("B", 2, 1, 0), Tally("C", 0, 0, 1)]
    assert tallies_of("B", games) == [Tally("A", 0, 1, 2)]
    assert tallies_of("A", library.finished("chess")) == [Tally("B", 0, 0, 1)]


def test_an_imported_game_is_added_once_and_is_not_offered_to_continue(library):
    played = library.save(GAME)
    other = replace(GAME, moves=("5",))
    assert library.add_imported([other, other], "a.json") == ([2, 2], 1)
    assert library.add_imported([other], "b.json") == ([2], 1)
    assert (library.count(), library.count("b.json")) == (2, 1)
    assert library.unfinished(["connect4"]).key == played
    assert library.unfinished(["chess"]) is None


def test_a_newer_library_is_left_alone(library):
    library.save(GAME)
    library.close()
    with closing(sqlite3.connect(library.path)) as db:
        db.execute("PRAGMA user_version = 99")
    before = library.path.read_bytes()
    with pytest.raises(InputError, match="format version 99"):
        library.save(GAME)
    assert library.path.read_bytes() == before


KILLS = """
import os, random, signal, sys, time
from pathlib import Path
from boardgames.plugins import Registry
from boardgames.storage.game_files import load_games
from boardgames.storage.library import Library
from boardgames.session import Session, Setup, take_seats
from boardgames.session.actions import Play

registry, rng, path = Registry.installed(), random.Random(sys.argv[1]), Path(sys.argv[2])
game = registry.game("connect4", {"width": 20, "height": 20, "connect": 20})
for number in range(10):
    name = f"{sys.argv[1]}-{number}-"
    seats = take_seats(registry, game, ("human", "human"), (name, "Bo"))
    heard, shown = os.pipe()
    if not (child := os.fork()):
        session = Session(registry, Setup(game, seats, save_path=path, force=True))
        while not session.snapshot.over:
            session.act(session.snapshot.turn, Play(rng.choice(list(session.snapshot.gestures))))
            while session.snapshot.unsaved:  # It shows as unsaved.
                session.poll()
            os.write(shown, b"x")
        os._exit(0)
    os.close(shown)
    moves = os.read(heard, 1)
    time.sleep(rng.random() / 50)
    os.kill(child, signal.SIGKILL)
    assert os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) <= 0
    moves += os.read(heard, 999)
    os.close(heard)
    library = Library()
    ((entry,), (saved,)) = library.entries(name), load_games(path, registry)
    assert min(len(library.record(entry.id).moves), len(saved.record.moves)) >= len(moves) > 0
    assert not library.notices
    library.close()
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_kills_of_two_copies_at_once_lose_no_move_that_was_shown(library, tmp_path):
    copies = [
        subprocess.Popen([sys.executable, "-c", KILLS, name, tmp_path / f"{name}.json"], cwd=ROOT)
        for name in ("left", "right")
    ]
    assert [copy.wait() for copy in copies] == [0, 0]
    assert library.count() == 20


def test_a_game_is_found_by_the_opening_that_it_shows(library):
    moves = ("e4", "e5", "Nf3", "Nc6", "Bc4", "h6", "h3")
    key = library.save(Record("chess", moves=moves[:2]))
    assert library.count("italian") == 0
    library.save(Record("chess", moves=moves), key)
    library.add_imported([Record("chess", moves=moves, result="1-0"), Record("unknown")], "")
    assert [library.count(search) for search in ("Italian", "c50", "Sicilian")] == [2, 2, 0]


@contextmanager
def files_limited_to(size):
    """To SQLite this is a full disk, as a quota is."""
    resource = pytest.importorskip("resource")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@pytest.mark.parametrize("version", [1, 4])
def test_on_a_full_disk_the_library_is_read_and_a_save_names_the_cause(tmp_path, version):
    shutil.copy(SAMPLES / f"library-v{version}.sqlite", path := tmp_path / "library.sqlite")
    with closing(Library(path)) as library:
        with files_limited_to(0):
            entries = library.entries()
            with pytest.raises(InputError, match="the disk is full"):
                library.save(GAME)
        library.save(GAME)
        assert (library.entries()[1:], library.notices) == (entries, []) != ([], [])


def test_an_import_that_fills_the_disk_says_how_many_games_it_stored(
    registry, tmp_path, monkeypatch
):
    monkeypatch.setattr(transfer, "SECONDS_A_BATCH", 0)
    games = [replace(GAME, names=(f"P{number}", "")) for number in range(100)]
    save_games(path := tmp_path / "games.json", games)
    context = SimpleNamespace(registry=registry, report=lambda count: None)
    with files_limited_to(300_000), pytest.raises(InputError, match="the disk is full") as failure:
        transfer.import_file(context, path)
    with closing(Library()) as library:
        assert f"stopped with {library.count()} games stored" in str(failure.value)


def test_a_library_that_cannot_be_migrated_yet_is_read_as_it_is(tmp_path):
    shutil.copy(SAMPLES / "library-v2.sqlite", path := tmp_path / "library.sqlite")
    with closing(sqlite3.connect(path)) as other, closing(Library(path, 0.01)) as library:
        other.execute("BEGIN IMMEDIATE")
        assert library.count() == 1
