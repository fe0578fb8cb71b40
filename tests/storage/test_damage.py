"""A library that is damaged, read-only or set aside."""

import json
import os
import shutil
import sqlite3
from contextlib import closing, suppress
from dataclasses import replace
from random import Random

import pytest

from boardgames import InputError, Record
from boardgames.storage import schema
from boardgames.storage.database import BusyError
from boardgames.storage.game_files import load_games
from boardgames.storage.library import Library
from boardgames.storage.recovery import Reader, backup_path
from boardgames.storage.tallies import tallies_of
from tests.support import SAMPLES, refusal, run

PAGE = 4096
COUNT = 1_000


def game(number):
    """Every fiftieth is too long for one page."""
    comments = (f"{number} " * 3000,) if number % 50 == 0 else ()
    return Record("connect4", names=(f"Zoë {number}", "Bo"), moves=("4",), comments=comments)


@pytest.fixture
def library():
    """Its last ten games came after its backup."""
    with closing(Library()) as library:
        library.write(lambda db: [schema.add(db, game(n)) for n in range(1, COUNT - 9)])
        library.close()
        backup = backup_path(library.path).read_bytes()
        library.write(lambda db: [schema.add(db, game(n)) for n in range(COUNT - 9, COUNT + 1)])
        library.close()
        backup_path(library.path).write_bytes(backup)
        yield library


def sql(library, *statements):
    with closing(sqlite3.connect(library.path, isolation_level=None)) as db:
        return [db.execute(statement).fetchall() for statement in statements][-1]


def zero(library, page):
    data = bytearray(library.path.read_bytes())
    data[(page - 1) * PAGE : page * PAGE] = bytes(PAGE)
    library.path.write_bytes(data)
    return bytes(data)


def root_of(library, name):
    return sql(library, f"SELECT rootpage FROM sqlite_master WHERE name = '{name}'")[0][0]


def page_with(library, text):
    return library.path.read_bytes().index(text.encode()) // PAGE + 1


def everything(library):
    """Touches every table and index."""
    library.unfinished(["connect4"])
    tallies_of("Zoë 1", library.finished())
    library.delete(library.save(game(0)))
    for entry in library.entries():
        with suppress(InputError):  # It may be the game whose loss shows the damage.
            library.record(entry.id)
    return {entry.id: library.record(entry.id) for entry in library.entries()}


@pytest.mark.parametrize("part", ["by_time", "by_digest", "games"])
def test_one_lost_page_with_no_record_on_it_costs_no_game(library, part):
    damaged = zero(library, root_of(library, part))
    assert everything(library) == {number: game(number) for number in range(1, COUNT + 1)}
    (notice,) = library.notices
    assert f"{COUNT:,} games recovered" in notice
    assert notice.endswith("library.sqlite.damaged-1")
    if part == "by_time":  # The others are found only after a write.
        assert library.path.with_name("library.sqlite.damaged-1").read_bytes() == damaged


@pytest.mark.parametrize("part", ["header", "records"])
def test_the_first_page_or_an_inner_one_costs_only_the_games_since_the_backup(library, part):
    zero(library, 1 if part == "header" else root_of(library, part))
    kept = everything(library)
    assert {number: game(number) for number in range(1, COUNT - 9)}.items() <= kept.items()
    assert "from the backup of" in library.notices[0]


def test_a_lost_page_of_older_games_costs_none(library):
    zero(library, page_with(library, '["Zoë 123"'))
    assert everything(library) == {number: game(number) for number in range(1, COUNT + 1)}


def test_damage_that_only_the_backup_finds_is_repaired_and_does_not_replace_it(library):
    backup = backup_path(library.path).read_bytes()
    zero(library, page_with(library, '["Zoë 123"'))
    library.save(game(0))
    library.close()
    assert backup_path(library.path).read_bytes() == backup
    assert f"{COUNT + 1:,} games recovered" in library.notices[0]


def test_a_library_of_an_earlier_release_is_backed_up_as_it_is_opened(home):
    home.mkdir()
    shutil.copy(SAMPLES / "library-v2.sqlite", home / "library.sqlite")
    with closing(Library()) as library:
        assert library.count()
        assert backup_path(library.path).exists()


def test_with_no_backup_a_lost_page_costs_its_own_games_and_they_are_counted(library):
    backup_path(library.path).unlink()
    page = page_with(library, '["Zoë 123"')
    on_it = library.path.read_bytes()[(page - 1) * PAGE : page * PAGE].count(b'"names"')
    zero(library, page)
    kept = everything(library)
    assert (len(kept), 123 in kept) == (COUNT - on_it, False)
    assert all(record == game(number) for number, record in kept.items())
    assert f"{COUNT - on_it} games recovered, {on_it} lost" in library.notices[0]


def test_a_game_in_progress_goes_on_in_place_and_deleted_ones_stay_so(library):
    key = library.save(replace(game(7), moves=("4", "4")), library.entry(7).key)
    library.delete(*(entry.key for entry in library.entries() if entry.id > 100))
    library.close()
    zero(library, root_of(library, "by_time"))
    assert library.save(game(7), key).id == 7
    assert (library.count(), library.save(game(0)).id) == (100, COUNT + 1)


def test_moves_that_are_still_in_the_log_are_recovered(library, tmp_path):
    key = library.save(game(0))
    for suffix in ("", "-wal"):
        shutil.copy(f"{library.path}{suffix}", tmp_path / f"copy{suffix}")
    with closing(Reader(tmp_path / "copy")) as reader:
        assert reader.record(key.id) == game(0)


def test_a_wrong_byte_in_the_schema_costs_no_game_that_was_backed_up(library):
    library.path.write_bytes(library.path.read_bytes().replace(b"TABLE games", b"T\xffBLE games"))
    assert library.count() >= COUNT - 10


def test_nobody_can_save_into_the_old_file_while_it_is_rebuilt(library, monkeypatch):
    zero(library, root_of(library, "by_time"))
    copy_into = Reader.copy_into

    def copy_with_a_rival(reader, db):
        with closing(Library(timeout=0)) as rival, pytest.raises(BusyError):
            rival.save(game(0))
        return copy_into(reader, db)

    monkeypatch.setattr(Reader, "copy_into", copy_with_a_rival)
    library.entries()
    assert f"{COUNT:,} games recovered" in library.notices[0]


@pytest.mark.parametrize("content", [b"", b"junk" * 999])
@pytest.mark.parametrize(("backed_up", "words"), [(0, "no game could"), (COUNT - 10, "the backup")])
def test_a_file_with_no_game_in_it_is_reported_too(library, content, backed_up, words):
    library.path.write_bytes(content)
    if not backed_up:
        backup_path(library.path).unlink()
    library.save(game(1))
    assert (library.count(), words in library.notices[0]) == (backed_up + 1, True)
    assert library.path.with_name("library.sqlite.damaged-1").read_bytes() == content


def test_random_damage_never_raises_anything_but_a_message(library, registry, tmp_path):
    rng, sound, path, read = Random(1), library.path.read_bytes(), tmp_path / "old.sqlite", []
    for _ in range(10):
        data = bytearray(sound[: rng.choice([len(sound), rng.randrange(PAGE * 30, len(sound))])])
        for _ in range(30):  # Most of a page's structure is at its start.
            place = rng.randrange(1, len(data) // PAGE) * PAGE + rng.randrange(40)
            data[place] = rng.randrange(256)
        path.write_bytes(data)
        read.append(sum(not isinstance(item, InputError) for item in load_games(path, registry)))
    assert max(read) > COUNT / 2


@pytest.mark.parametrize(
    "change",
    ["changed = 1e300", "changed = 'x'", "first = x'ff00'", "plies = 'x'", "revision = x'00'"],
)
def test_a_row_of_nonsense_is_listed_as_damaged_and_can_be_deleted(library, change):
    sql(library, f"UPDATE games SET {change} WHERE id = {COUNT}")
    (entry,) = (entry for entry in library.entries() if entry.damaged)
    assert (library.unfinished(["connect4"]).id, library.finished()) == (
        COUNT - 1,
        [],
    )
    library.delete(entry.key)
    assert library.count() == COUNT - 1


def test_a_read_only_library_is_read_and_saves_once_it_is_writable(library):
    for path, mode in ((library.path, 0o444), (library.path.parent, 0o555)):
        usual = path.stat().st_mode
        path.chmod(mode)
        assert library.count() == COUNT
        if path.is_file() or os.name != "nt":  # Windows has no such folders.
            with pytest.raises(InputError, match="read-only"):
                library.save(game(0))
            assert not list(library.path.parent.glob("*-shm"))
        path.chmod(usual)
        library.delete(library.save(game(0)))
        library.close()


def test_show_and_convert_read_a_library_in_use(library, tmp_path):
    library.save(game(0))
    assert len(run("show", library.path).stdout.splitlines()) == COUNT + 1
    assert run("convert", library.path, tmp_path / "all.json").returncode == 0
    assert len(json.loads((tmp_path / "all.json").read_bytes())["games"]) == COUNT + 1


def test_show_reads_all_that_it_can_of_a_set_aside_library_and_changes_nothing(library):
    backup_path(library.path).unlink()
    zero(library, page_with(library, '["Zoë 123"'))
    kept = everything(library)
    aside = library.path.with_name("library.sqlite.damaged-1")
    damaged, files = aside.read_bytes(), set(aside.parent.iterdir())
    result = run("show", aside)
    assert (result.returncode, len(result.stdout.splitlines())) == (1, len(kept))
    assert "the moves of Zoë 123 - Bo are lost" in result.stderr
    assert (aside.read_bytes(), set(aside.parent.iterdir())) == (damaged, files)


def test_show_refuses_a_newer_library_and_another_database(library):
    sql(library, "PRAGMA user_version = 9")
    assert "format version 9" in refusal("show", library.path)
    sql(library, "PRAGMA user_version = 0")
    assert "some other database" in refusal("show", library.path)


def test_a_file_that_is_cut_short_says_that_more_may_be_lost(library):
    library.path.write_bytes(library.path.read_bytes()[: 20 * PAGE])
    assert "it may have had more games" in run("show", library.path).stderr
    assert library.count() == COUNT - 10
    assert "newer games may be missing" in library.notices[0]


def test_no_command_saves_onto_the_library(library):
    assert "it is the library" in refusal("play", "chess", "--terminal", "--save", library.path)
