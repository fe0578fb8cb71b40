import json
import shutil
import time
from contextlib import closing
from dataclasses import replace

import pytest

from boardgames import Note, Puzzle, Record, load_game, read_games
from boardgames.practice import chapters
from boardgames.practice.missed import MissedPuzzles
from boardgames.practice.rating import PuzzleRating
from boardgames.practice.schedule import DAY, Schedule
from boardgames.storage import saved, schema
from boardgames.storage.library import Library
from boardgames.storage.studies import Notebook
from tests.support import SAMPLES, refusal, run

GAME = Record("chess", names=("Zoë", "Level 3"), players=("human", "level:n=3"), moves=("e4", "e5"))
PUZZLE = Puzzle(game="connect4", moves=tuple("121212"), solution=("1",), rating=900)


def fill(library):
    notebook = Notebook(library, library.save(replace(GAME, result="1-0")).id)
    notebook.save(replace(notebook.record, notes={0: Note(("Best by test",))}))
    notebook.save_review({"judge": "Master"}, {1: Note(marks=(2,))})
    for record in (GAME, GAME, Record("gone", moves=("a",))):
        library.save(record)
    library.add_imported([replace(GAME, names=("A", "B")), chapters.as_chapter(GAME, 1)], "old.pgn")
    MissedPuzzles(library).record(PUZZLE, False, time.time())
    PuzzleRating(library, "Zoë", "connect4").record(PUZZLE, False, time.time())
    for place in chapters.load(library, load_game("chess"), 1).questions:
        Schedule(library).record(place.id, True, time.time())
    library.write(lambda db: db.execute("INSERT INTO endings VALUES (NULL, x'01', 5)"))
    library.write(
        lambda db: db.execute("INSERT INTO checked_moves VALUES (NULL, x'01', 'e4', NULL)")
    )


def everything(library):
    query = """SELECT changed, game, first, second, result, plies, imported, digest, json, notes,
        review, searched, instr(words, 'old.pgn') > 0
        FROM games JOIN records USING (id) LEFT JOIN studies USING (id) ORDER BY id"""
    tables = schema.PRACTICE_TABLES.items()
    rest = {name: set(library.read(f"SELECT {', '.join(of)} FROM {name}")) for name, of in tables}
    return {"games": library.read(query)} | rest


@pytest.fixture
def old(tmp_path):
    with closing(Library(tmp_path / "old.sqlite")) as library:
        fill(library)
        yield library


@pytest.fixture
def new():
    with closing(Library()) as library:
        yield library


@pytest.fixture
def backup(old, tmp_path):
    path = tmp_path / "backup.json"
    assert run("convert", old.path, path).returncode == 0
    return path


@pytest.mark.parametrize("form", ["json", "large", "indented", "library"])
def test_everything_comes_back_and_a_second_time_adds_nothing(old, backup, new, form, monkeypatch):
    if form == "large":
        monkeypatch.setattr(saved, "MAX_MEGABYTES", 1)
        backup.write_bytes(backup.read_bytes().replace(b"}},\n", b"}}," + b" " * 300_000 + b"\n"))
    if form == "indented":
        backup.write_text(json.dumps(json.loads(backup.read_bytes()), indent=2), "utf-16")
    assert all(everything(old).values())
    for _ in range(2):
        assert run("restore", old.path if form == "library" else backup).returncode == 0
        assert everything(new) == everything(old)


def test_every_table_is_either_a_games_own_or_in_the_backup(old):
    names = {name for (name,) in old.read("SELECT name FROM sqlite_master WHERE type = 'table'")}
    of_games = {"games", "records", "studies", "unindexed", "sqlite_sequence"}
    assert names - of_games == schema.PRACTICE_TABLES.keys()


def test_a_backup_is_also_a_file_of_games_with_their_notes(backup):
    with pytest.warns(UserWarning, match="no game is called 'gone'"):
        first, *_ = read_games(backup, skip_bad=True)
    assert first.notes == {
        0: Note(("Best by test",)),
        1: Note(marks=(2,)),
    }


def test_what_is_newer_here_stays_and_other_notes_are_kept_in_a_copy(backup, new):
    run("restore", backup)
    notebook = Notebook(new, 1)
    notebook.save(replace(notebook.record, notes={0: Note(("Later",))}))
    MissedPuzzles(new).record(PUZZLE, True, time.time() + DAY)
    cards, count = everything(new)["cards"], new.count()
    for _ in range(2):
        run("restore", backup)
    assert (everything(new)["cards"], new.count()) == (cards, count + 1)
    notes = [Notebook(new, number).record.notes[0].comments for number in (1, count + 1)]
    assert notes == [("Later",), ("Best by test",)]


def test_a_board_that_is_open_does_not_save_over_restored_notes(backup, new):
    notebook = Notebook(new, new.save(replace(GAME, result="1-0")).id)
    run("restore", backup)
    assert not notebook.save(replace(notebook.record, notes={0: Note(("Later",))}))
    assert Notebook(new, 1).record.notes[0].comments == ("Best by test",)


def test_a_library_that_is_repaired_in_the_middle_gets_no_game_twice(old, backup, new):
    run("restore", backup)
    with closing(schema.connect(new.path, 0)) as db:  # Windows cannot replace an open file.
        db.execute("PRAGMA foreign_keys = ON")
        db.executescript("DELETE FROM games WHERE id = 3; ALTER TABLE records RENAME TO lost")
    assert "the library was damaged" in run("restore", backup).stderr
    assert new.count() == old.count()


def test_a_damaged_row_does_not_spoil_a_backup(old, new, tmp_path):
    old.write(lambda db: db.execute("INSERT INTO cards (digest) VALUES ('damaged')"))
    run("convert", old.path, path := tmp_path / "backup.json")
    assert (run("restore", path).returncode, new.count()) == (0, old.count())


def test_a_library_with_nothing_readable_replaces_no_backup(backup, tmp_path):
    (path := tmp_path / "bad.sqlite").write_bytes(b"x" * 9_000)
    before = backup.read_bytes()
    assert "nothing in it can be read" in refusal("convert", path, backup, "--force")
    assert "nothing in it can be read" in refusal("restore", path)
    assert backup.read_bytes() == before


@pytest.mark.parametrize("name", ["library-v1.sqlite", "library-v2.sqlite"])
def test_an_old_copy_adds_nothing_to_the_library_that_it_became(home, new, name):
    home.mkdir()
    shutil.copy(SAMPLES / name, new.path)
    count = new.count()
    assert (run("restore", SAMPLES / name).returncode, new.count()) == (0, count)


def test_a_bad_game_is_named_and_the_rest_is_restored(old, backup, new):
    backup.write_bytes(backup.read_bytes().replace(b'"moves": ["a"]', b'"moves": 7'))
    result = run("restore", backup)
    assert (result.returncode, "game 4" in result.stderr, new.count()) == (1, True, old.count() - 1)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"format": "boardgames", "version": 2, "games": []}', "no backup"),
        (
            '{"format": "boardgames", "version": 2, "library": {"cards": [1]}, "games": []}',
            "damaged",
        ),
        ('{"format": "boardgames", "version": 2, "library": {', "cut short"),
    ],
)
def test_what_is_no_backup_is_refused(tmp_path, new, text, cause):
    (path := tmp_path / "b.json").write_text(text)
    result = run("restore", path)
    assert (result.returncode, cause in result.stderr, new.count()) == (2, True, 0)


@pytest.mark.parametrize("name", ["library-v2.sqlite", "library-v5.sqlite", "backup-v2.json"])
def test_the_samples_are_restored_with_their_puzzles(tmp_path, new, name):
    shutil.copy(SAMPLES / name, tmp_path)
    assert run("restore", tmp_path / name).returncode == 0
    assert Notebook(new, 1).review["judge"] == "Master"
    assert len(MissedPuzzles(new).due("chess", 1, 9)) == 1


def test_the_sample_still_knows_its_repertoires_positions(new):
    run("restore", SAMPLES / "backup-v2.json")
    (place,) = chapters.load(new, load_game("chess"), 1).questions
    assert place.id in Schedule(new).times()
