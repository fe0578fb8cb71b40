import json
import re
import subprocess
import sys
import tomllib
import zipfile

import pytest

from tests.support import refusal, run


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.mark.parametrize("name", ["hex-wars", "random"])
def test_new_writes_a_plugin_that_passes_its_tests_and_plays(folder, install_plugin, name):
    assert run("new", name).returncode == 0
    tests = subprocess.run([sys.executable, "-m", "pytest", "-q"], cwd=name, capture_output=True)
    assert tests.returncode == 0, tests.stdout
    project = tomllib.loads((folder / name / "pyproject.toml").read_text())["project"]
    module, member = project["entry-points"]["boardgames"][name].split(":")
    install_plugin(module, (folder / name / f"{module}.py").read_text(), member)
    report = run("check", name, "--games", 2).stdout
    assert re.match(rf"{name} passes.*\n.* [1-9][0-9,]* random playouts a second", report)
    assert json.loads(run("best", name, "--json").stdout)["nodes"]


def test_a_new_plugins_wheel_holds_its_model_its_puzzles_and_its_catalogues(folder):
    run("new", "mine")
    (folder / "mine" / ".gitignore").write_text("*.mo\n")
    added = ["mine-size7.model.npz", "mine.puzzles.tsv", "mine.locale/de/LC_MESSAGES/messages.mo"]
    for path in (folder / "mine" / name for name in added):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
    command = [sys.executable, "-m", "hatchling", "build", "-t", "wheel"]
    subprocess.run(command, cwd="mine", check=True, capture_output=True)
    with zipfile.ZipFile(next(folder.glob("mine/dist/*.whl"))) as wheel:
        files = {name for name in wheel.namelist() if "dist-info" not in name}
    assert files == {"mine_game.py", *added}


def test_new_never_overwrites_a_folder(folder):
    (folder / "mine").mkdir()
    assert "exists" in refusal("new", "mine")
    assert list((folder / "mine").iterdir()) == []


@pytest.mark.parametrize("name", ["My Game", "../up", "9lives", "chess", "dash-"])
def test_new_refuses_a_name_that_cannot_be_an_id(folder, name):
    assert name in refusal("new", name)
    assert list(folder.iterdir()) == []


def test_check_explains_a_failure_with_its_moves_and_its_place(install_plugin):
    install_plugin("shaky", "from tests.test_conformance import Raises", "Raises")
    result = run("check", "race")
    assert result.returncode == 1
    assert "evaluate() raised ZeroDivisionError" in result.stdout
    assert " moves: " in result.stdout
    assert "test_conformance.py" in result.stdout


def test_list_shows_where_a_plugin_came_from_and_why_one_was_skipped(install_plugin):
    install_plugin("sound_one", "from tests.support import Race", "Race")
    install_plugin("rotten_one", "1 / 0")
    rows = [line.split() for line in run("list").stdout.splitlines()]
    assert ["race", "Race", "sound_one"] in rows
    assert "rotten_one: ZeroDivisionError" in run("list").stdout
    assert json.loads(run("list", "--json").stdout)["skipped"][0]["plugin"] == "rotten_one"


@pytest.mark.parametrize(
    ("source", "fault", "line"),
    [
        ("x = 1\ndef broken(:\n", "SyntaxError", 2),
        ("import json\n\njson.loads('')\n", "JSONDecodeError", 3),
        ("import no_such_module\n", "ModuleNotFoundError", 1),
        ("from boardgames import Game\nclass Mine(Game):\n    pass\n", "does not define", 2),
        (
            "from tests.support import Race\nclass Mine(Race):\n    start = lambda self: 1 / 0\n",
            "ZeroDivisionError",
            3,
        ),
    ],
    ids=["syntax", "raises", "import", "abstract", "method"],
)
def test_check_names_the_file_and_line_of_a_plugin_that_did_not_load(
    install_plugin, source, fault, line
):
    install_plugin("faulty", source, "Mine")
    for name, status in (("faulty", 1), ("other", 2)):
        result = run("check", name)
        assert (result.returncode, fault in result.stdout) == (status, True)
        assert result.stdout.endswith(f"faulty.py:{line}\n")
