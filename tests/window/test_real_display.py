"""The installed program, in a real X window, under a real mouse and keyboard."""

import json
import shutil
import subprocess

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

    def move_by(*action):
        """A move is refused while the disc before it still falls, so try until it is taken."""
        before = saved()["moves"]

        def is_taken():
            xdotool(*action)
            return eventually(lambda: saved()["moves"] != before, 0.25)

        assert eventually(is_taken)

    path = tmp_path / "game.json"
    command = [*PROGRAM, "play", "connect4", "--second", "human", "--save", path]
    with subprocess.Popen(command, env=display, stderr=subprocess.PIPE) as program:
        try:
            window = xdotool("search", "--sync", "--class", "boardgames").split()[0]
            assert eventually(path.exists)
            xdotool("mousemove", "--window", window, 90, 400, "windowfocus", window)
            xdotool("keydown", 1, "sleep", 1, "keyup", 1)  # X repeats it, but it is one move.
            assert eventually(lambda: saved()["moves"] == ["1"])
            for action in [("key", 2), ("click", 1)] * 3:
                move_by(*action)
            assert (saved()["moves"], saved()["result"]) == (list("1212121"), "1-0")
            xdotool("key", "ctrl+q")
            assert (program.wait(20), program.stderr.read()) == (0, b"")
        finally:
            program.kill()
