"""The Games screen, with imports and with a library that is not sound."""

import json
import sqlite3
from contextlib import closing

import pytest

from boardgames import Record
from boardgames.window.screens.launcher import Launcher
from boardgames.wording import spoken_date
from tests.window.screens.test_launcher import seats
from tests.window.screens.test_library import drop, wait_for_transfer

OWN = Record(
    "connect4", names=("Ann", "Hard"), players=("human", "hard"), result="0-1", moves=("4", "4")
)


def pgn(*names):
    return "".join(
        f'[Event "Club"]\n[Date "1857.??.??"]\n[White "{n}"]\n\n1. e4 e5 1-0\n\n' for n in names
    )


def change(window, *statements):
    window.app.library.close()
    with closing(sqlite3.connect(window.app.library.path, isolation_level=None)) as db:
        for statement in statements:
            db.execute(statement)


def test_imports_stand_apart_tell_of_repeats_and_stack_no_screen(window, tmp_path):
    window.app.library.save(OWN)
    drop(window, tmp_path / "a.pgn", pgn("P", "Q", "P"))
    assert window.says("Opened 3 games. 1 was in the library already")
    assert window.says("Chess · 1 move · Club · 1857 ")
    drop(window, tmp_path / "b.pgn", pgn("R", "S"))
    window.click("game 4")
    assert window.screen.view.stage.ply == 0
    window.click("back", "back")
    assert isinstance(window.screen, Launcher)
    window.click("games")
    assert (window.has("game 1"), window.has("game 2")) == (True, False)
    window.click("tab records")
    assert window.says("By opponent")
    assert [text for text in window.texts() if text in ("Hard", "P", "Q", "R", "S")] == ["Hard"]


def test_several_games_are_deleted_at_once(window, tmp_path):
    window.app.library.save(OWN)
    drop(window, tmp_path / "a.pgn", pgn(*"PQRST"))
    window.click("tick game 2", "tick game 4", "delete list", "confirm")
    assert [entry.id for entry in window.app.library.entries()] == [6, 5, 3, 1]
    window.click("select all", "delete list", "confirm")
    assert [entry.id for entry in window.app.library.entries()] == [1]


@pytest.mark.parametrize(
    "wrong", ["'\"moves\"', '\"movex\"'", "'\"4\"]', '\"9\"]'", "'Ann', x'ff'"]
)
def test_export_all_names_a_damaged_record_and_writes_the_rest(window, tmp_path, wrong):
    for _ in range(3):
        window.app.library.save(OWN)
    change(window, f"UPDATE records SET json = replace(json, {wrong}) WHERE id = 2")
    window.app.remember("folder", str(tmp_path))
    window.click("games", "export list")
    window.click("choose", settle=False)
    wait_for_transfer(window)
    assert len(json.loads((tmp_path / "games.json").read_bytes())["games"]) == 2
    assert window.says("1 game left out. Ann \N{EN DASH} Hard (number 2)")


@pytest.mark.parametrize("nonsense", ["changed = 1e300", "first = x'00ff'", "second = NULL"])
def test_a_row_of_nonsense_is_listed_as_damaged(window, nonsense):
    window.app.library.save(Record("chess", moves=("e4",)))
    loosen = "UPDATE sqlite_master SET sql = replace(sql, 'NOT NULL', '') WHERE name = 'games'"
    change(window, "PRAGMA writable_schema = ON", loosen)
    change(window, f"UPDATE games SET {nonsense}")
    window.app.open_launcher()
    window.click("games")
    assert window.says("This entry is damaged")
    window.click("tab records", "tab played", "game 1")
    assert window.screen.record.moves == ("e4",)


def test_play_from_here_seats_that_games_players_and_leads_back(window):
    window.app.remember("setup connect4", last := {"players": ["easy", "human"]})
    window.app.library.save(OWN)
    window.click("games", "game 1")
    replay = window.screen
    window.click("ply 2", "play on", "start")
    assert (seats(window), window.moves) == ([("Ann", "human"), ("Hard", "hard")], ["4", "4"])
    window.click("back")
    assert (window.screen, window.app.settings.get("setup connect4", {})) == (replay, last)


def test_play_from_here_in_a_live_game_leads_back_to_it(sit):
    window = sit("connect4", ("human", "random"), moves="4455")
    window.click("ply 2", "play on")
    assert window.moves == ["4", "4"]
    window.click("back", "go on", "latest", (0, 0))
    window.wait_for_turn()
    assert len(window.moves) == 6


def test_an_unsaved_game_says_so_until_it_is_saved(sit):
    window = sit("connect4")
    window.keys("4")
    with closing(sqlite3.connect(window.app.library.path, isolation_level=None)) as rival:
        rival.execute("BEGIN IMMEDIATE")
        window.keys("4")
        assert window.says("Not saved yet")
    window.settle()
    assert (window.says("Not saved yet"), window.app.library.entry(1).plies) == (False, 2)


def test_a_date_is_told_as_far_as_it_is_known():
    dates = ["1857.??.??", "1857.10.??", "1857.10.03", "????.??.??", "1857.13.01", "Spring"]
    assert list(map(spoken_date, dates)) == [
        "1857",
        "October 1857",
        "3 October 1857",
        "",
        "1857",
        "Spring",
    ]
