import gc
import io
import os
import shutil
import signal
import subprocess
import sys
import textwrap

import pytest
from hypothesis import settings

from boardgames import folders
from boardgames.ai import jit
from boardgames.ai.learning.value import ARITHMETIC
from boardgames.plugins import Registry
from boardgames.storage import text_files
from tests.support import ROOT

os.environ["SDL_VIDEODRIVER"] = "dummy"
os.environ["SDL_AUDIODRIVER"] = "dummy"
os.environ["LANGUAGE"] = "en"  # It counts before the system's own, on every system.
os.environ.pop("BOARDGAMES_LANGUAGE", None)
# The programs that the tests start fail on a deprecated call too.
os.environ["PYTHONWARNINGS"] = "error::DeprecationWarning"
# Compiled code is kept between runs, but apart from the user's own.
os.environ["BOARDGAMES_CACHE"] = str(ROOT / ".pytest_cache")
# Master would go on learning each game for minutes after the test that asked about it.
os.environ["BOARDGAMES_LEARN_SECONDS"] = "0"
# The tests fill the cores already, and threads that spin while they wait would slow them.
os.environ["OPENBLAS_NUM_THREADS"] = "1"
ABSENT = str(ROOT / "tests" / "absent")
os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [ABSENT, os.environ.get("PYTHONPATH")]))
sys.path.insert(0, ABSENT)
gc.set_threshold(50_000)  # With numba loaded, each full collection takes a tenth of a second.
os.environ["BOARDGAMES_LISTEN"] = "127.0.0.1:0"
# Under `nohup ... &` Ctrl-C is ignored, and the programs that the tests start would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=100, database=None
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test touches the real settings or library."""
    folder = tmp_path / "home"
    monkeypatch.setenv("BOARDGAMES_HOME", str(folder))
    return folder


@pytest.fixture
def own_cache(tmp_path, monkeypatch):
    """A cache of the test's own, with the learner's compiled code and no learned models."""
    jit.wait(ARITHMETIC)
    shared, own = folders.cache(), tmp_path / "cache"
    for compiled in shared.glob(f"{ARITHMETIC}-*"):
        shutil.copytree(compiled, own / compiled.name)
    monkeypatch.setenv("BOARDGAMES_CACHE", str(own))
    return folders.cache()


@pytest.fixture(scope="session")
def registry():
    return Registry.installed()


@pytest.fixture
def install_plugin(tmp_path, monkeypatch):
    """Installs source code as a plugin package, for this process and any that it starts."""
    site = tmp_path / "site"
    site.mkdir()
    monkeypatch.setenv(
        "PYTHONPATH", os.pathsep.join([str(site), str(ROOT), os.environ["PYTHONPATH"]])
    )

    def install(name, source, member=""):
        (site / f"{name}.py").write_text(textwrap.dedent(source), encoding="utf-8")
        info = site / f"{name}-1.0.dist-info"
        info.mkdir(exist_ok=True)
        (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.0\n")
        target = f"{name}:{member}" if member else name
        (info / "entry_points.txt").write_text(f"[boardgames]\n{name} = {target}\n")
        monkeypatch.syspath_prepend(site)
        sys.modules.pop(name, None)  # Another test's plugin may have had the name.
        return Registry.installed()

    return install


@pytest.fixture
def display():
    """The environment of a program that is to open a window under Xvfb."""
    if not shutil.which("Xvfb"):
        pytest.skip("Xvfb is not installed")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1600x1000x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        number = server.stdout.readline().decode().strip()
        env = {key: value for key, value in os.environ.items() if not key.startswith("SDL_")}
        yield env | {"DISPLAY": f":{number}"}
        server.terminate()


@pytest.fixture
def small_sample(monkeypatch):
    """For a test of streaming, with chardet's own tables loaded beforehand."""
    monkeypatch.setattr(text_files, "SAMPLE_BYTES", 4_096)
    text_files.encoding_of(io.BufferedReader(io.BytesIO(b"Some text")))
