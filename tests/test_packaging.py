import shutil
import subprocess
import sys
import tomllib
import zipfile

import pytest
from packaging.requirements import Requirement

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


@pytest.mark.parametrize(
    ("system", "machine", "capped"),
    [("darwin", "x86_64", True), ("darwin", "arm64", False), ("linux", "x86_64", False)],
)
def test_only_an_intel_mac_is_held_to_the_last_numba_with_a_wheel(system, machine, capped):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    here = {"sys_platform": system, "platform_machine": machine}
    wanted = [Requirement(line) for line in project["dependencies"] if line.startswith("numba")]
    applying = [r.specifier for r in wanted if not r.marker or r.marker.evaluate(here)]
    assert all("0.62.1" in versions for versions in applying)
    assert any("0.63.0" not in versions for versions in applying) == capped
