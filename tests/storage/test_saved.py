import errno
import json
import os
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boardgames import InputError
from boardgames.core.record import Record
from boardgames.core.text import clean_name
from boardgames.storage.game_files import load_games, save_games
from tests.support import BUILT_IN, random_match

GOOD = {"game": "connect4", "moves": ["4", "4"], "names": ["Zoë", "Bo"]}


def document(*games, version=1):
    return json.dumps(
        {"format": "boardgames", "version": version, "games": games}, ensure_ascii=False
    )


def load(registry, path):
    return [
        item if isinstance(item, InputError) else item[0] for item in load_games(path, registry)
    ]


@given(st.sampled_from(BUILT_IN), st.integers(0, 10**6), st.text(), st.text())
def test_a_game_comes_back_as_it_was_saved(
    registry, tmp_path_factory, game_id, seed, first, second
):
    path = tmp_path_factory.getbasetemp() / "round-trip.json"
    match = random_match(registry.game(game_id), Random(seed), seed % 50)
    record = Record.of(match, (clean_name(first), clean_name(second)))
    save_games(path, [record])
    assert load(registry, path) == [record]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_reads_the_same_after_an_editor_saved_it(registry, tmp_path, encoding):
    path = tmp_path / "game.json"
    path.write_text(document(GOOD).replace(", ", ",\r\n"), encoding=encoding)
    assert load(registry, path)[0].names == ("Zoë", "Bo")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        (document(GOOD)[:-9], "cut short"),
        ("[1, 2]", "not a saved game"),
        (document(GOOD, version=99), "format version 99"),
        (document(GOOD, version="1"), "no format version"),
        (document(), "no game found"),
        ("[" * 100_000, "nested"),
        ("[" * 300 + "]" * 300, "nested more than 256"),
        ("9" * 10_000, "too long"),
    ],
    ids=lambda value: value[:16],
)
def test_a_bad_file_is_named_with_its_cause(registry, tmp_path, text, cause):
    path = tmp_path / "game.json"
    path.write_text(text, encoding="utf-8")
    with pytest.raises(InputError, match=f"game.json: .*{cause}"):
        load(registry, path)


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        ({"moves": ["4", "9"]}, "move 2: no such column"),
        ({"moves": "44"}, '"moves" must be a list'),
        ({"moves": [4]}, "list of texts"),
        ({"game": "shogi"}, "no game is called 'shogi'"),
        ({"options": {"width": 1000}}, "from 4 to 20"),
        ({"names": ["A"]}, "two entries"),
        ({"result": "2-0"}, "the result is one of"),
        ({"moves": list("1212121"), "result": "0-1"}, "the moves end in 1-0"),
    ],
)
def test_an_edited_game_does_not_cost_the_others(registry, tmp_path, edit, cause):
    path = tmp_path / "game.json"
    path.write_text(document(GOOD | edit, GOOD), encoding="utf-8")
    bad, good = load(registry, path)
    assert "game.json, game 1: " in str(bad)
    assert cause in str(bad)
    assert good.moves == ("4", "4")


def test_a_full_disk_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = tmp_path / "game.json"
    path.write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match=r"cannot save .*No space left"):
        save_games(path, [Record("chess")])
    assert [(p.name, p.read_text()) for p in tmp_path.iterdir()] == [("game.json", "old")]
