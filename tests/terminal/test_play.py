import json
import os
import re
import signal
import subprocess
import sys
from itertools import islice
from random import Random

import pytest

from boardgames.storage.game_files import load_games
from tests.support import PROGRAM, alive, eventually, needs, run, run_program, workers_of

FRIENDS = ["--terminal", "--second", "human", "--names", "Ann", "Bo"]
HOSTILE_NAMES = ["<b>x</b>", "[/red]", "pygame-gui.OK", "%{x}", "=1+1", 'Al "Rook" \\', ":smile:"]


def lines(*items):
    return "".join(f"{item}\n" for item in items)


def test_a_whole_game_then_another_round_with_the_score_kept():
    result = run("play", "connect4", *FRIENDS, stdin=lines(*"1212121", "y", "resign", "n"))
    assert (result.returncode, result.stderr) == (0, "")
    assert "Ann wins: four in a row" in result.stdout
    assert "Bo (Red) to move" in result.stdout
    assert "Score: Bo 0, Ann 2" in result.stdout


def test_match_me_names_the_next_level_and_each_side_has_its_clock():
    flags = ["--sec", "level", "--clock", "5", "--second-clock", "9"]
    told = run("play", "connect4", "--terminal", *flags, stdin=lines("resign")).stdout
    assert "Clocks: Player 5:00, Level 4 9:00" in told
    assert "Your next game is against level 1." in told


def test_a_mistyped_move_gets_its_reason_and_another_try(tmp_path):
    path = tmp_path / "game.json"
    typed = lines("e5", "", "help", "e2e4\r", "e5", "UNDO", "c5", "quit", "Nf3")
    result = run("play", "chess", *FRIENDS, "--save", path, stdin=typed)
    assert "no white pawn can go to e5" in result.stderr
    assert "give up this round" in result.stdout
    assert json.loads(run("show", path, "--json").stdout)["moves"] == ["e4", "c5"]


def test_a_seed_repeats_a_game_between_ais():
    arguments = [
        "play",
        "connect4",
        "--terminal",
        "--first",
        "easy",
        "--second",
        "random",
        "--seed",
        5,
    ]
    first, second = run(*arguments), run(*arguments)
    assert first.stdout == second.stdout
    assert "Captain Random (Yellow) plays" in first.stdout
    assert "Play again?" in first.stdout


@pytest.mark.parametrize("name", HOSTILE_NAMES)
def test_a_name_stays_text(name):
    result = run("play", "connect4", *FRIENDS[:-2], name, "\x1b[31m" + "x" * 10_000, stdin="4\n")
    assert f"{name} (Red) to move" in result.stdout
    assert "\x1b" not in result.stdout
    assert "x" * 41 not in result.stdout


def test_colour_is_used_unless_no_color_is_set():
    arguments = ["play", "chess", *FRIENDS]
    assert "\x1b[" in run_program(*arguments, env={"FORCE_COLOR": "1", "TERM": "xterm"}).stdout
    plain = run_program(
        *arguments, env={"FORCE_COLOR": "1", "TERM": "xterm", "NO_COLOR": "1"}
    ).stdout
    assert "\x1b[" not in plain
    assert "r  n  b  q  k" in plain


def test_an_ascii_terminal_gets_ascii():
    env = {"PYTHONIOENCODING": "ascii", "FORCE_COLOR": "1"}
    result = run_program("play", "chess", *FRIENDS[:-2], "Zoë", "明", stdin="♞f3\n", env=env)
    assert (result.returncode, result.stdout.isascii()) == (0, True)
    assert "Traceback" not in result.stderr


def test_with_no_display_the_launcher_is_text():
    driver = "missing" if sys.platform in ("win32", "darwin") else ""  # They need no DISPLAY.
    env = {"DISPLAY": "", "WAYLAND_DISPLAY": "", "SDL_VIDEODRIVER": driver}
    typed = lines("nonsense", "1", "width=99", "width=5", "", "1", "Ann", "Bo", *"1212121")
    result = run_program(stdin=typed, env=env)
    assert result.returncode == 0
    assert "from 4 to 20" in result.stderr
    assert "Ann wins" in result.stdout


def test_a_closed_pipe_is_no_error():
    command = [*PROGRAM, "play", "chess", "--terminal", "--first", "random", "--second", "random"]
    pipes = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, **pipes) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""


@pytest.mark.skipif(os.name == "nt", reason="sends a POSIX signal")
def test_ctrl_c_while_the_ai_thinks_leaves_cleanly():
    command = [
        *PROGRAM,
        "play",
        "chess",
        "--terminal",
        "--first",
        "minimax:time=60",
        "--second",
        "human",
    ]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, start_new_session=True, **pipes) as process:
        process.stdout.readline()
        (worker,) = eventually(lambda: workers_of(process.pid))
        os.killpg(process.pid, signal.SIGINT)
        _, errors = process.communicate(timeout=20)
    assert (process.returncode, errors.strip()) == (130, b"")
    assert not alive(worker)


def test_a_kill_at_any_moment_leaves_the_saved_game_whole(registry, tmp_path):
    rng, path = Random(1), tmp_path / "game.json"
    options = ["-o", "width=20", "-o", "height=20", "-o", "connect=20", "--save", path]
    for _ in range(3):
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        with subprocess.Popen([*PROGRAM, "play", "connect4", *FRIENDS, *options], **pipes) as game:
            game.stdin.write(lines(*[*range(1, 20)] * 19))
            game.stdin.flush()
            prompts = (line for line in game.stdout if "to move" in line)
            shown = len(list(islice(prompts, rng.randrange(2, 40)))) - 1
            game.kill()
        ((record, *_),) = load_games(path, registry)
        assert len(record.moves) >= shown


def test_real_dice_for_who_begins_are_explained_and_a_hint_is_a_chance(registry):
    needs(registry, "backgammon")
    told = run("play", "backgammon", *FRIENDS, "--real-dice", stdin=lines("31", "hint", "quit"))
    assert told.stdout.count("White's first") == 1
    assert re.search(r"Hint: 8/5 6/5 \(5\d\.\d%", told.stdout)
