import json
import os
import signal
import subprocess
from random import Random

import pytest

from boardgames.arena import rating
from tests.games.chess.test_uci import mock_engine, posix
from tests.session.test_session import MISCHIEF
from tests.support import eventually, program_with, refusal, run


def arena(*arguments):
    result = run("arena", *arguments, "--json", "--seed", 1)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout), result.stderr


def tallies(report):
    return [(row["player"], row["wins"], row["draws"], row["losses"]) for row in report["players"]]


def test_a_round_robin_plays_each_opening_from_either_side(tmp_path):
    out = tmp_path / "games.json"
    report, _ = arena("connect4", "random", "hard", "easy", "--games", 6, "--out", out)
    assert [(row[0], sum(row[1:])) for row in tallies(report)] == [
        ("random", 12),
        ("hard", 12),
        ("easy", 12),
    ]
    assert report["players"][1]["score"] > 0.8
    games = [json.loads(line) for line in run("show", out, "--json").stdout.splitlines()]
    starts = {(*game["names"], *game["moves"][:4]) for game in games}
    assert len(starts) == 18
    assert all((second, first, *opening) in starts for first, second, *opening in starts)


def test_a_seed_gives_the_same_games_on_any_number_of_processes(tmp_path):
    for jobs in (1, 2):
        arena(
            "connect4",
            "medium",
            "master:nodes=300",
            "--games",
            10,
            "--jobs",
            jobs,
            "--out",
            tmp_path / f"{jobs}.json",
        )
    assert (tmp_path / "1.json").read_text() == (tmp_path / "2.json").read_text()


def test_a_sequential_test_stops_early():
    report, _ = arena("connect4", "hard", "random", "--games", 5000, "--sprt", 0, 50)
    assert report["sprt"]["verdict"] == "high"
    assert report["players"][0]["wins"] < 100


@pytest.mark.parametrize("spec", ["cheat", "dies"])
def test_a_failing_player_forfeits(install_plugin, spec):
    install_plugin("mischief", MISCHIEF)
    report, errors = arena("connect4", spec, "random", "--games", 4)
    assert (tallies(report)[0], errors.count("forfeit")) == ((spec, 0, 0, 4), 4)


@posix
def test_an_engine_that_dies_forfeits(tmp_path):
    report, errors = arena("chess", "random", mock_engine(tmp_path, "sys.exit(1)"), "--games", 2)
    assert (tallies(report)[0], errors.count("Mock ended")) == (("random", 2, 0, 0), 2)


def test_an_endless_game_is_a_draw(install_plugin):
    install_plugin("endless", "from tests.test_conformance import NeverEnds", "NeverEnds")
    assert tallies(arena("race", "random", "random", "--games", 2)[0])[0] == ("random", 0, 2, 0)


@pytest.mark.skipif(os.name == "nt", reason="sends a POSIX signal")
def test_ctrl_c_keeps_what_was_played(tmp_path):
    out = tmp_path / "games.json"
    command = [
        *program_with("boardgames.cli.arena", SECONDS_BETWEEN_SAVES=0.5),
        "arena",
        "connect4",
        "easy",
        "easy",
        "--games",
        "10000000",
        "--json",
        "--out",
        out,
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert eventually(out.exists, 60)
        process.send_signal(signal.SIGINT)
        output, errors = process.communicate(timeout=60)
    assert (process.returncode, b"Traceback" in errors) == (130, False)
    played = sum(tallies(json.loads(output))[0][1:])
    assert len(json.loads(out.read_text())["games"]) == played > 0


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["easy"], "two players"),
        (["easy", "human"], "computer player"),
        (["easy", "easy", "--out", "no/such/folder.json"], "cannot save"),
        (["easy", "easy", "--opening-plies", "99"], "fewer opening plies"),
        (["easy", "easy", "--sprt", "5", "0"], "LOW below HIGH"),
    ],
)
def test_bad_input_is_refused_before_any_game(arguments, cause):
    assert cause in refusal("arena", "connect4", *arguments)


def test_the_error_bars_hold_the_true_lead_about_nineteen_times_in_twenty():
    rng, chance, hits = Random(1), rating.expected_score(100), 0
    for _ in range(400):
        pairs = [((rng.random() < chance) + (rng.random() < chance)) / 2 for _ in range(100)]
        low, high = rating.interval(pairs)
        hits += low <= 100 <= high
    assert 365 <= hits <= 395
    assert rating.elo(0.75) == pytest.approx(190.8, abs=0.1)


def test_a_game_that_fails_is_void(install_plugin):
    source = (
        "from tests.support import Race\nclass Bad(Race):\n  def play(self, s, m): raise OSError"
    )
    install_plugin("bad_rules", source, "Bad")
    result = run("arena", "race", "random", "random", "--games", 2, "--opening-plies", 0, "--json")
    assert (result.returncode, result.stderr.count("is void")) == (1, 2)
    assert tallies(json.loads(result.stdout))[0] == ("random", 0, 0, 0)
