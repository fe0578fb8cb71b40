import sqlite3
import subprocess
from contextlib import closing
from types import SimpleNamespace

import pytest

from boardgames import Record
from boardgames.core.clock import TimeControl
from boardgames.session import Session, Setup, take_seats
from boardgames.session.actions import Do
from boardgames.storage.game_files import load_games
from boardgames.storage.library import Library
from tests.session.test_session import do
from tests.support import PROGRAM, eventually, run

FRIENDS = ["--terminal", "--second", "human", "--names", "Ann", "Bo"]


@pytest.fixture
def rival():
    """Another program, which holds the library's write lock."""
    with closing(Library()) as library:
        library.delete(library.save(Record("chess")))
    with closing(sqlite3.connect(library.path, isolation_level=None)) as db:
        db.execute("BEGIN IMMEDIATE")
        yield db


def stored_moves():
    with closing(Library()) as library:
        return ["".join(library.record(entry.id).moves) for entry in reversed(library.entries())]


def test_a_locked_library_costs_no_time_and_gets_every_round_later(registry, rival, monkeypatch):
    time, waits, save = SimpleNamespace(now=0.0), [], Library.save

    def slow_save(library, *arguments):
        waits.append(library._timeout)
        time.now += 0.25
        return save(library, *arguments)

    monkeypatch.setattr(Library, "save", slow_save)
    game = registry.game("connect4")
    setup = Setup(game, take_seats(registry, game, ("human", "human")), clock=TimeControl(1))
    with Session(registry, setup, lambda: time.now) as session:
        for column in "445":
            do(session, column)
        assert [side.seconds for side in session.snapshot.sides] == [60, 60]
        do(session, Do.REMATCH)
        do(session, "1")
        assert (waits[0] <= 0.1, set(waits[1:])) == (True, {0})
        assert (session.snapshot.unsaved, len(session.notices), stored_moves()) == (True, 1, [])
        rival.rollback()
        time.now += 1
        session.poll()
        assert (session.snapshot.unsaved, stored_moves()) == (False, ["445", "1"])


def test_the_terminal_saves_when_it_can_with_nothing_typed(rival):
    command = [*PROGRAM, "play", "connect4", *FRIENDS]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, text=True, **pipes) as program:
        print("4", file=program.stdin, flush=True)
        assert "another program is using the library" in program.stderr.readline()
        rival.rollback()
        assert eventually(lambda: stored_moves() == ["4"])


@pytest.mark.parametrize("name", ["match.json", "match.pgn"])
def test_resuming_onto_the_matchs_own_file_keeps_its_rounds(registry, tmp_path, name):
    path = tmp_path / name
    run("play", "chess", *FRIENDS, "--save", path, stdin="e4\nresign\ny\nd4\nresign\ny\nc4\n")
    run("play", "--resume", "--terminal", "--save", path, stdin="c5\nresign\ny\na3\n")
    rounds = [(" ".join(r.moves), r.result) for r, *_ in load_games(path, registry)]
    assert rounds == [("e4", "1-0"), ("d4", "1-0"), ("c4 c5", "0-1"), ("a3", "*")]
    assert not list(tmp_path.glob("*.bak*"))


def test_resuming_onto_another_file_keeps_a_copy(registry, tmp_path):
    path = tmp_path / "other.json"
    run("play", "connect4", *FRIENDS, "--save", path, stdin="4\nresign\n")
    old = path.read_bytes()
    run("play", "chess", *FRIENDS, stdin="e4\n")
    run("play", "--resume", "--terminal", "--save", path, stdin="e5\n")
    assert [record.game for record, *_ in load_games(path, registry)] == ["chess"]
    assert (tmp_path / "other.json.bak").read_bytes() == old


def test_a_game_without_hints_has_none_when_it_is_resumed():
    run("play", "connect4", *FRIENDS, "--no-hints", stdin="4\n")
    assert "Hints are off" in run("play", "--resume", "--terminal", stdin="hint\n").stderr


def test_resuming_onto_an_own_file_that_was_edited_keeps_a_copy(tmp_path):
    path = tmp_path / "match.pgn"
    run("play", "chess", *FRIENDS, "--save", path, stdin="e4\n")
    path.write_text(edited := path.read_text().replace("e4", "e4 {My idea}"))
    run("play", "--resume", "--terminal", "--save", path, stdin="e5\n")
    assert (tmp_path / "match.pgn.bak").read_text() == edited
