import shutil
import subprocess
import sys
import tomllib
import zipfile

import pytest

from tests.support import ROOT


@pytest.mark.skipif(not shutil.which("git") or not (ROOT / ".git").exists(), reason="needs git")
def test_a_wheel_made_from_the_sdist_holds_every_file_of_the_package(tmp_path):
    def build(target, folder):
        command = [sys.executable, "-m", "hatchling", "build", "-t", target, "-d", tmp_path]
        subprocess.run(command, cwd=folder, check=True, capture_output=True)

    build("sdist", ROOT)
    subprocess.run([sys.executable, "-m", "tarfile", "-e", next(tmp_path.glob("*.gz")), tmp_path])
    build("wheel", next(tmp_path.glob("*/pyproject.toml")).parent)
    tracked = subprocess.check_output(["git", "ls-files", "boardgames"], cwd=ROOT, text=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert {"boardgames/py.typed", *tracked.split()} <= set(wheel.namelist())


def test_an_example_of_one_module_installs_its_model_its_puzzles_and_its_catalogues():
    folders = {path.parent for path in ROOT.glob("examples/*/*.py")}
    assert folders
    for folder in folders:
        build = tomllib.loads((folder / "pyproject.toml").read_text())["tool"]["hatch"]["build"]
        suffixes = (".py", ".npz", ".tsv", ".locale")
        files = {each.name for each in folder.iterdir() if each.suffix in suffixes}
        assert set(build["targets"]["wheel"]["only-include"]) == files


def test_the_examples_have_the_version_of_the_release_so_that_pip_upgrades_them():
    paths = [ROOT / "pyproject.toml", *ROOT.glob("examples/*/pyproject.toml")]
    versions = [tomllib.loads(path.read_text())["project"]["version"] for path in paths]
    assert (len(versions) > 1, len(set(versions))) == (True, 1)
