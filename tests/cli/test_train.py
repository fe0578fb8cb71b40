import json
import signal

import pytest

from boardgames.ai.learning import files
from boardgames.ai.learning.qtable import QTable
from boardgames.games.connect4.game import ConnectFour
from tests.support import match_of, refusal, run, run_program

SMALL = ["connect4", "-o", "width=4", "-o", "height=4"]
GAME = ConnectFour(width=4, height=4)


def test_a_model_is_written_with_its_curve_and_plays_alike_in_a_new_process(registry, tmp_path):
    out, table, chart = (tmp_path / name for name in ("m.npz", "c.csv", "c.png"))
    train = ["train", *SMALL, "--agent", "dqn", "--out", out, "--games", 200, "--seed", 1]
    result = run(*train, "--curve", table, "--chart", chart)
    assert (result.returncode, result.stdout.splitlines()[0]) == (0, "Trained on 200 games.")
    rows = [line.split(",") for line in table.read_text().splitlines()]
    assert (rows[0], rows[1][0], rows[-1][0]) == (["games", "random", "medium"], "0", "200")
    assert chart.read_bytes().startswith(b"\x89PNG")

    spec = f"learned:path={out}"
    there = json.loads(
        run_program("best", *SMALL, "--moves", "22", "--player", spec, "--json").stdout
    )
    here = match_of(GAME, "22").ask(registry.player(spec, GAME))
    assert (there["move"], there["score"]) == (str(here.move + 1), int(here.score))
    assert "and this game has width=7" in refusal("best", "connect4", "--player", spec)
    arena = json.loads(run("arena", *SMALL, spec, "random", "--games", 4, "--json").stdout)
    assert sum(arena["players"][0][key] for key in ("wins", "draws", "losses")) == 4

    for flags, games in (["--continue"], 400), ([], 200):
        run(*train, *flags)
        assert files.load(out, GAME).games_played == games


def test_ctrl_c_keeps_what_was_learned(tmp_path, monkeypatch):
    out = tmp_path / "m.npz"
    train_batch = QTable.train_batch

    def interrupted_batch(*arguments):
        signal.raise_signal(signal.SIGINT)
        return train_batch(*arguments)

    monkeypatch.setattr(QTable, "train_batch", interrupted_batch)
    result = run("train", *SMALL, "--agent", "q", "--out", out, "--games", 999_999_999)
    assert result.returncode == 130
    assert files.load(out, GAME).games_played > 0


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("chess --agent q", "4,096 moves; try value"),
        ("connect4 -o width=20 --agent ntuple", "needs a kernel"),
        ("connect4 --agent q --learning-rate nan", "learning rate"),
        ("connect4 --agent q --exploration 2 0", "from 0 to 1"),
        ("connect4 --agent q --opponents nobody", "no player is called"),
        ("connect4 --agent q --continue", "No such file"),
        ("connect4 --agent q --chart c.gif", "must end in .png"),
    ],
)
def test_bad_choices_are_refused_before_any_training(tmp_path, words, cause):
    assert cause in refusal("train", *words.split(), "--out", tmp_path / "m.npz")
    assert not (tmp_path / "m.npz").exists()


def test_value_is_the_default_without_an_encoding_and_plays_by_search(install_plugin, tmp_path):
    install_plugin("plain", "from tests.ai.value.games import Unjudged", "Unjudged")
    out, curve = tmp_path / "m.npz", tmp_path / "c.csv"
    result = run("train", "unjudged", "--out", out, "--minutes", 0.01, "--curve", curve)
    assert (result.returncode, curve.read_text().split()[0]) == (0, "games,random,novice")
    best = run("best", "unjudged", "--player", f"learned:path={out},nodes=5000", "--json")
    assert json.loads(best.stdout)["nodes"] > 1


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ("--agent value --minutes 0", "above 0"),
        ("--agent value --minutes nan", "above 0"),
        ("--agent value --learning-rate 0.1", "takes no learning rate"),
        ("--agent q --minutes 1", "minutes are for value"),
    ],
)
def test_an_option_that_an_agent_cannot_use_is_refused(tmp_path, arguments, reason):
    assert reason in refusal("train", "connect4", "--out", tmp_path / "m.npz", *arguments.split())
