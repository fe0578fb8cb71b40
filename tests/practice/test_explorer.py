import json
from collections import Counter
from contextlib import closing
from dataclasses import replace
from random import Random

import pytest

from boardgames import Record, load_game, write_games
from boardgames.core.record import STUDY_TAG
from boardgames.practice import indexing
from boardgames.practice.explorer import Explorer
from boardgames.practice.indexing import catch_up, index_path
from tests.support import match_of, random_match, refusal, run


def game_of(moves, result="1-0", names=("Ann", "Bo"), **more):
    return Record("chess", names=names, result=result, moves=tuple(moves.split()), **more)


GAMES = [
    game_of("d4 Nf6 c4 e6 Nc3"),
    game_of("c4 e6 d4 Nf6 Nf3", "0-1", ("Bo", "Ánn")),
    game_of("c4 Nf6 d4 e6 Nf3", "1/2-1/2", ("Cy", "Bo")),
    game_of("d4 e6 c4 Nf6", "*"),
    game_of("e4 e5"),
]


def explore(*arguments):
    result = run("explore", *arguments, "--json")
    assert (result.returncode, result.stderr) == (0, "")
    found = json.loads(result.stdout)
    return found["games"], [tuple(move.values()) for move in found["moves"]]


@pytest.fixture(params=["library", "file"])
def source(request, library, tmp_path):
    others = [game_of("d4", tags=STUDY_TAG), replace(GAMES[0], game="kingcapture")]
    if request.param == "library":
        library.add_imported(GAMES + others, "")
        return []
    write_games(path := tmp_path / "games.json", GAMES + others)
    return ["--file", path]


def test_a_position_is_found_by_any_order_of_moves(source):
    found = explore("chess", "--moves", "d4 Nf6 c4 e6", *source)
    assert found == (4, [("Nf3", 2, 0, 1, 1), ("Nc3", 1, 1, 0, 0)])
    assert explore("chess", "--moves", "a3", *source) == (0, [])


def test_results_are_for_the_side_to_move(source):
    _, moves = explore("chess", "--moves", "c4", *source)
    assert sorted(moves) == [("Nf6", 1, 0, 1, 0), ("e6", 1, 1, 0, 0)]


def test_a_name_counts_on_either_side_unless_one_is_given(source):
    sides = [], ["--side", "first"], ["--side", "second"]
    assert [explore("chess", "--name", "ann", *side, *source)[0] for side in sides] == [4, 3, 1]
    assert "--side needs a --name" in run("explore", "chess", "--side", "first", *source).stderr


def test_a_file_that_cannot_be_read_is_refused_as_by_any_command(tmp_path):
    path = tmp_path / "missing.pgn"
    assert refusal("explore", "chess", "--file", path) == refusal("show", path)


def test_a_study_that_a_migration_has_not_reached_is_no_game(library):
    library.add_imported([game_of("d4", tags=STUDY_TAG)], "")
    library.write(lambda db: db.execute("UPDATE games SET imported = 1"))
    assert explore("chess") == (0, [])


def test_a_repeated_position_counts_once(library):
    library.save(game_of("Nf3 Nf6 Ng1 Ng8 e4"))
    assert explore("chess") == (1, [("Nf3", 1, 1, 0, 0)])


def test_it_follows_games_that_go_on_are_taken_back_or_are_deleted(library):
    library.add_imported(GAMES, "")
    key = library.save(game_of("h4 a5", "*"))
    assert explore("chess", "--moves", "h4") == (1, [("a5", 1, 0, 0, 0)])
    key = library.save(game_of("h4 b5", "0-1"), key)
    assert explore("chess", "--moves", "h4") == (1, [("b5", 1, 1, 0, 0)])
    library.delete(key)
    assert (explore("chess", "--moves", "h4"), explore("chess")[0]) == ((0, []), 5)
    library.delete(*(entry.key for entry in library.entries()[1:]))
    assert explore("chess") == (1, [("e4", 1, 1, 0, 0)])


@pytest.mark.parametrize("damage", ["deleted", "garbage", "cut", "entries"])
def test_a_lost_or_damaged_index_is_built_again(library, damage):
    library.add_imported(GAMES, "")
    whole, path = explore("chess"), index_path(library)
    if damage == "entries":
        with closing(Explorer(path)) as index, index._opened() as db:
            db.execute("UPDATE entries SET packed = x'00'")
    elif damage == "deleted":
        path.unlink()
    else:
        path.write_bytes(b"x" * 9_000 if damage == "garbage" else path.read_bytes()[:5_000])
    assert explore("chess") == whole


def test_a_game_with_an_illegal_move_or_no_plugin_costs_no_other(library):
    for record in (game_of("e4 e5 Ke3"), Record("gone", moves=("a",)), game_of("d4")):
        library.save(record)
    assert explore("chess")[0] == 2


def test_it_agrees_with_counting_the_games_one_by_one(library, registry, monkeypatch):
    monkeypatch.setattr(indexing, "GAMES_AT_A_TIME", 40)
    game, rng = load_game("connect4", width=4, height=4), Random(1)
    matches = [random_match(game, rng, 16) for _ in range(150)]
    for match in matches:
        library.save(Record.of(match))
    with closing(Explorer()) as explorer:
        catch_up(explorer, library, registry, lambda share: None)
        for here in (position for match in matches[:5] for position in match.positions):
            played = Counter(
                ply.text
                for match in matches
                for position, ply in zip(match.positions, match.plies, strict=False)
                if game.key(position.state) == game.key(here.state)
            )
            assert {move: each.games for move, each in explorer.find(here).moves.items()} == played
        assert explorer.find(match_of(load_game("connect4"), "").position).games == 0
