"""The installed program, in a real X window, under a real mouse and keyboard."""

import json
import shutil
import subprocess
import time

import pytest

from tests.support import PROGRAM, eventually

pytestmark = pytest.mark.skipif(
    not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="needs Xvfb and xdotool"
)


def test_a_whole_game_under_xvfb(display, tmp_path):
    def xdotool(*arguments):
        command = ["xdotool", *map(str, arguments)]
        return subprocess.run(
            command, env=display, capture_output=True, text=True, timeout=60
        ).stdout

    def saved():
        return json.loads(path.read_text())["games"][0]

    path = tmp_path / "game.json"
    command = [*PROGRAM, "play", "connect4", "--second", "human", "--save", path]
    with subprocess.Popen(command, env=display, stderr=subprocess.PIPE) as program:
        try:
            window = xdotool("search", "--sync", "--class", "boardgames").split()[0]
            assert eventually(path.exists)
            xdotool("mousemove", "--window", window, 90, 400, "windowfocus", window)
            for count in range(1, 8):
                time.sleep(1)  # A move is refused while the one before it still falls.
                xdotool(*(("click", 1) if count % 2 else ("keydown", 2, "sleep", 1, "keyup", 2)))
                assert eventually(lambda count=count: len(saved()["moves"]) >= count)
            assert (saved()["moves"], saved()["result"]) == (list("1212121"), "1-0")
            xdotool("key", "ctrl+q")
            assert (program.wait(20), program.stderr.read()) == (0, b"")
        finally:
            program.kill()
