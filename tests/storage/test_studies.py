import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from boardgames import InputError, Line, Note, Puzzle, Record, load_game
from boardgames.analysis.study import Study
from boardgames.core.record import STUDY_TAG
from boardgames.practice.missed import MissedPuzzles
from boardgames.practice.rating import PuzzleRating, Rating
from boardgames.storage import schema
from boardgames.storage.library import Library
from boardgames.storage.recovery import read_records
from boardgames.storage.schema import Kind
from boardgames.storage.studies import Notebook, delete_keeping_notes
from tests.support import SAMPLES

GAME = Record("chess", names=("A", "B"), moves=("e4", "e5", "Nf3"), result="1-0")
NOTED = replace(GAME, notes={2: Note(("Mine",))})
MARKS = {1: Note(("Bad",), (2,), (Line(moves=("c5",)),))}
PUZZLE = Puzzle(game="chess", moves=("f3", "e5", "g4"), solution=("Qh4#",), source="Zoë")


@pytest.fixture
def library():
    with closing(Library()) as library:
        yield library


def studied(library):
    notebook = Notebook(library, library.save(GAME).id)
    notebook.save(NOTED)
    notebook.save_review({"judge": "Master"}, MARKS)
    MissedPuzzles(library).add([PUZZLE], 0)
    return notebook.game_id


def is_whole(library, game_id):
    notebook = Notebook(library, game_id)
    assert (notebook.record, notebook.review["judge"]) == (NOTED, "Master")
    assert notebook.exported().notes == NOTED.notes | MARKS
    return MissedPuzzles(library).due("chess", 1, 5) == [PUZZLE]


def test_notes_and_a_review_are_kept_beside_the_game_and_exported_with_it(library):
    game_id = studied(library)
    assert is_whole(library, game_id)
    assert (library.record(game_id), library.entry(game_id).revision) == (GAME, 0)
    assert [record.notes for record in read_records(library.path)] == [NOTED.notes | MARKS]


def test_notes_outlive_a_takeback_and_a_review_does_not(library):
    game_id = studied(library)
    library.save(replace(GAME, moves=("e4", "c5")), library.entry(game_id).key)
    notebook = Notebook(library, game_id)
    left = Line(moves=("e5", "Nf3"), notes={1: Note(("Mine",))})
    assert (notebook.record.notes, notebook.review) == ({1: Note(variations=(left,))}, None)


@pytest.mark.parametrize("meanwhile", ["edited", "deleted"])
def test_notes_become_a_copy_if_another_program_was_at_the_game(library, meanwhile):
    key = library.save(GAME)
    mine, other = Notebook(library, key.id), Notebook(library, key.id)
    if meanwhile == "edited":
        assert other.save(replace(GAME, comments=("Theirs",)))
    else:
        library.delete(key)
    assert not mine.save(NOTED)
    assert mine.save(replace(NOTED, comments=("More",)))
    records = [Notebook(library, entry.id).record for entry in library.entries()]
    assert [r.comments for r in records] == [("More",), ("Theirs",)][: 1 + (meanwhile == "edited")]


def test_a_board_joins_the_library_once_and_follows_its_main_line(library):
    notebook = Notebook(library, None, board := Record("chess", tags=STUDY_TAG))
    for moves in (("e4",), ("d4", "d5")):
        assert notebook.save(replace(board, moves=moves))
    (entry,) = library.entries()
    assert (entry.kind, Notebook(library, entry.id).record.moves) == (Kind.STUDY, ("d4", "d5"))


def test_a_stored_position_with_no_moves_is_not_written_over(library):
    bare = Record("chess", names=("A", "B"), result="1-0", tags={"Event": "Study"})
    notebook = Notebook(library, library.add_imported([bare], "")[0][0])
    study = Study(notebook.record, load_game("chess"))
    for move, is_in_place in (("e4", False), ("e5", True)):
        study.play([move])
        assert notebook.save(study.record()) == is_in_place
    assert (library.record(1), Notebook(library, 2).record.moves) == (bare, ("e4", "e5"))


def test_a_review_that_comes_before_a_boards_first_edit_is_kept_with_it(library):
    notebook = Notebook(library, None, GAME)
    notebook.save_review({"judge": "Master"}, MARKS)
    notebook.save(NOTED)
    assert Notebook(library, notebook.game_id).exported().notes == NOTED.notes | MARKS


def test_a_studied_game_is_known_when_its_export_comes_back(library):
    exported = Notebook(library, game_id := studied(library)).exported()
    assert library.add_imported([exported], "file") == ([game_id], 1)


def test_notes_outlive_the_taking_back_of_every_move(library):
    delete_keeping_notes(library, library.entry(studied(library)).key)
    (entry,) = library.entries()
    assert (entry.kind, library.record(entry.id)) == (Kind.IMPORTED, NOTED)


def test_a_repair_keeps_notes_reviews_and_puzzles(library):
    game_id = studied(library)
    (rating := PuzzleRating(library, "Zoë", "chess")).record(replace(PUZZLE, rating=900), True, 0)
    library.close()
    library.path.write_bytes(bytes(100) + library.path.read_bytes()[100:])
    assert is_whole(library, game_id)
    assert PuzzleRating(library, "Zoë", "chess").now == rating.now != Rating()
    assert "1 game recovered" in library.notices[0]


def test_a_library_of_version_1_is_migrated_whole(tmp_path):
    shutil.copy(SAMPLES / "library-v1.sqlite", path := tmp_path / "library.sqlite")

    def rows():
        with closing(sqlite3.connect(path)) as db:
            query = "SELECT * FROM games JOIN records USING (id)"
            return schema.version_of(db), db.execute(query).fetchall()

    version, before = rows()
    with closing(Library(path)) as library:
        assert is_whole(library, studied(library))
        assert library.notices == []
    assert (version, rows()[0], rows()[1][:-1]) == (1, schema.VERSION, before)


def test_a_read_only_library_of_version_1_is_read_and_left_as_it_is(tmp_path):
    shutil.copy(SAMPLES / "library-v1.sqlite", path := tmp_path / "library.sqlite")
    path.chmod(0o444)
    with closing(Library(path)) as library:
        notebook = Notebook(library, library.entries()[0].id)
        assert (notebook.record.notes[0].comments, MissedPuzzles(library).due("chess", 0, 1)) == (
            ("Bold",),
            [],
        )
        with pytest.raises(InputError, match="read-only"):
            notebook.save(notebook.record)
    assert len(list(read_records(path))) == 2
    assert path.read_bytes() == (SAMPLES / "library-v1.sqlite").read_bytes()


@pytest.mark.parametrize("version", [2, 3, 4, 5])
def test_a_library_of_each_later_version_opens(tmp_path, version):
    shutil.copy(SAMPLES / f"library-v{version}.sqlite", path := tmp_path / "library.sqlite")
    with closing(Library(path)) as library:
        assert is_whole(library, 1)


def test_the_openings_and_studies_of_version_2_are_found_once_it_is_indexed(library):
    library.add_imported([Record("chess", moves=("e4", "c5"), tags=STUDY_TAG)], "old.pgn")
    for number in range(30):
        library.save(Record("chess", names=(f"P{number}", ""), moves=("e4", "c6")))
    library.close()
    with closing(sqlite3.connect(library.path)) as db:
        db.executescript("""DROP TABLE unindexed; DROP TABLE puzzle_tries; DROP TABLE cards;
            DROP TABLE endings; DROP TABLE checked_moves; PRAGMA user_version = 2;
            UPDATE games SET words = 'old.pgn', imported = min(imported, 1)""")
    assert (library.count("caro"), library.count(kind=Kind.STUDY)) == (0, 0)
    assert [library.index_some() for _ in range(3)] == [True, True, False]
    assert library.count("caro", Kind.PLAYED) == 30
    assert library.count("sicilian old.pgn", Kind.STUDY) == 1
