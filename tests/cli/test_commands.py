import json
import tomllib

import pytest

from tests.support import BUILT_IN, ROOT, refusal, run


def test_list_gives_ids_and_titles():
    listing = json.loads(run("list", "--json").stdout)
    assert [game["id"] for game in listing["games"]][:3] == BUILT_IN
    titles = {player["id"]: player["title"] for player in listing["players"]}
    assert titles["random"] == "Captain Random"
    assert {"human", "easy", "medium", "hard", "minimax"} <= set(titles)


def test_best_answers_in_json_with_null_where_unknown():
    answer = json.loads(run("best", "chess", "--moves", "f3 e5 g4", "--json").stdout)
    assert (answer["move"], answer["forced"]) == ("Qh4#", {"result": "win", "moves": 1})
    answer = json.loads(run("best", "connect4", "--player", "random", "--json").stdout)
    assert [answer[key] for key in ("score", "depth", "nodes")] == [None] * 3
    assert answer["seconds"] >= 0


def test_perft_prints_the_count_alone():
    arguments = ["-o", "width=5", "-o", "height=4", "--moves", "1111", "--rules", "python"]
    assert run("perft", "connect4", 3, *arguments).stdout == "64\n"


def test_show_prints_what_play_saved(tmp_path):
    path = tmp_path / "game.json"
    fen = "4k3/8/8/8/8/8/8/4K2R w KQkq -"
    arguments = ["--position", fen, "--second", "human", "--names", "A", "B", "--save", path]
    run("play", "chess", "--terminal", *arguments, stdin="e1g1\nresign\n")
    assert json.loads(run("show", path, "--json").stdout) == {
        "game": "chess",
        "names": ["A", "B"],
        "plies": 1,
        "moves": ["O-O"],
        "position": "4k3/8/8/8/8/8/8/5RK1 b - - 1 1",
        "result": "1-0",
    }


def test_show_reports_a_bad_game_and_prints_the_rest(tmp_path):
    path = tmp_path / "games.json"
    games = [{"game": "chess", "moves": [move]} for move in ("e4", "e5", "d4")]
    path.write_text(json.dumps({"format": "boardgames", "version": 1, "games": games}))
    result = run("show", path)
    assert (result.returncode, len(result.stdout.splitlines())) == (1, 2)
    assert "game 2: White's move 1" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["dance"], "invalid choice"),
        (["play", "shogi"], "no game is called 'shogi'"),
        (["play", "connect4", "-o", "width=1000"], "from 4 to 20"),
        (["play", "connect4", "--moves", "4444444"], "move 7: column 4 is full"),
        (["play", "chess", "--second", "minimax:depth=x"], "depth must be"),
        (["best", "chess", "--position", "8/8/8/8/8/8/8/8 w"], "no king"),
        (["best", "connect4", "--moves", "1212121"], "already won"),
        (["best", "connect4", "--player", "human"], "computer player"),
        (["perft", "chess", "-1"], "from 0 to 64"),
        (["show", "nothing.json"], "nothing.json: No such file"),
    ],
)
def test_bad_input_gets_one_line_and_status_two(arguments, cause):
    assert cause in refusal(*arguments)


def test_a_broken_plugin_is_named_and_all_else_works(install_plugin):
    install_plugin("rotten", "print('hello'); raise RuntimeError('no luck')")
    result = run("perft", "connect4", 2, "--rules", "python")
    assert (result.returncode, result.stdout) == (0, "49\n")
    assert "skipped the plugin rotten: RuntimeError: no luck" in result.stderr


def test_a_plugins_chatter_and_mistakes_stay_out_of_the_result(install_plugin):
    source = """
        from boardgames import *

        class Chatty(Player):
            id = title = "chatty"
            wrong = Option(False)
            def choose(self, request):
                print("thinking...")
                return Decision(0, score=5 if self.wrong else None)

        @hookimpl
        def boardgames_players():
            return [Chatty]

        @hookimpl
        def boardgames_commands():
            return [Command("boom", "100%", lambda parser: None, lambda options: 1 / 0)]
    """
    install_plugin("chatty", source)
    assert json.loads(run("best", "connect4", "--player", "chatty", "--json").stdout)["move"] == "1"
    assert "score cannot be 5" in run("best", "connect4", "--player", "chatty:wrong=yes").stderr
    assert "boom failed: ZeroDivisionError" in refusal("boom")


def test_the_version_is_the_projects():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert run("--version").stdout == f"boardgames {project['version']}\n"
