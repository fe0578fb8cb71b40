"""Helpers and small games that many tests share."""

import io
import os
import subprocess
import sys
import time
from contextlib import suppress
from fractions import Fraction
from pathlib import Path
from unittest import mock

import psutil
import pytest

from boardgames import Choice, Game, Gesture, Grid, Match, Outcome, Piece, View
from boardgames.cli import main

ROOT = Path(__file__).parent.parent
SAMPLES = ROOT / "tests" / "samples"
PROGRAM = [sys.executable, "-m", "boardgames"]
BUILT_IN = ["connect4", "kingcapture", "chess"]
EXAMPLES = [
    "tictactoe",
    "reversi",
    "checkers",
    "gomoku",
    "hex",
    "backgammon",
    "pig",
    "kalah",
    "morris",
    "kingofthehill",
    "go",
]


def needs(registry, game_id):
    if game_id not in registry.games:
        pytest.skip(f"examples/{game_id} is not installed")
    return registry.game(game_id)


def public_data(name):
    """A file of the public test data, which is not part of the project."""
    path = Path(os.environ.get("BOARDGAMES_TEST_DATA", ROOT.parent / "shared" / "data"), name)
    if not path.exists():
        pytest.skip(f"the public test data has no {name}; set BOARDGAMES_TEST_DATA")
    return path


def run(*arguments, stdin=""):
    """Run a command in this process, which saves a second of starting Python and numba."""
    typed = io.TextIOWrapper(io.BytesIO(stdin.encode()), "utf-8")
    out, err = io.StringIO(), io.StringIO()
    with mock.patch.multiple(sys, stdin=typed, stdout=out, stderr=err):
        try:
            status = main([*map(str, arguments)])
        except SystemExit as stop:  # As argparse ends after --help.
            status = stop.code
    return subprocess.CompletedProcess(arguments, status, out.getvalue(), err.getvalue())


def run_program(*arguments, stdin="", env=None):
    """Run a command in a process of its own, where its streams or environment are the point."""
    result = subprocess.run(
        [*PROGRAM, *map(str, arguments)],
        input=stdin.encode(),  # As bytes, or Windows would change its line ends.
        capture_output=True,
        env=os.environ | {"PYTHONUTF8": "1"} | (env or {}),
    )
    result.stdout, result.stderr = (
        output.decode().replace("\r\n", "\n") for output in (result.stdout, result.stderr)
    )
    return result


def program_with(module, **constants):
    """The command that starts the program with some of a module's constants changed."""
    changes = f"import {module} as module; vars(module).update({constants})"
    return [sys.executable, "-c", f"{changes}; from boardgames import cli; exit(cli.main())"]


def refusal(*arguments, **options):
    """The one line with which a command refuses bad input."""
    result = run(*arguments, **options)
    assert (result.returncode, result.stdout) == (2, ""), result.stderr
    assert len(result.stderr.splitlines()) == 1, result.stderr
    return result.stderr


def match_of(game, moves="", position=None):
    match = Match(game, position)
    match.replay(moves)
    return match


def random_match(game, rng, plies):
    match = Match(game)
    while len(match.plies) < plies and not match.outcome:
        match.play(rng.choice(match.position.moves))
    return match


def eventually(condition, seconds=20):
    deadline = time.monotonic() + seconds
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return condition()


def alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def resting(process):
    return process.cpu_percent(0.3) == 0


def command_of(process):
    with suppress(psutil.Error, OSError):  # It may be starting or ending.
        return " ".join(process.cmdline())
    return ""


def workers_of(pid=None):
    children = psutil.Process(pid).children()
    return [c for c in children if alive(c) and "--multiprocessing-fork" in command_of(c)]


def compilers(word, pid=None):
    """The compiling processes below this one, or `pid`, that have the word in their command."""
    commands = {child: command_of(child) for child in psutil.Process(pid).children(recursive=True)}
    return [child for child, line in commands.items() if "jit.builder" in line and word in line]


class Race(Game):
    """Add 1, 2 or 3; whoever reaches 12 wins. Landing on a multiple of 5 earns another turn."""

    id = "race"
    title = "Race"

    def start(self):
        return 0, 0

    def turn(self, state):
        return state[1]

    def moves(self, state):
        return [step for step in (1, 2, 3) if state[0] + step <= 12]

    def play(self, state, move):
        total = state[0] + move
        return total, state[1] if total % 5 == 0 else 1 - state[1]

    def outcome(self, state):
        return Outcome(1 - state[1], "twelve") if state[0] == 12 else None

    def evaluate(self, state):
        return state[0] * 7 % 5 - 2

    def view(self, state):
        return View(Grid(1, 13), {(0, state[0]): Piece(state[1], "o")})

    def gesture(self, state, move):
        return Gesture((0, state[0] + move))


class Gamble(Game):
    """A race to 9. Walk two steps, or roll a loaded die for one or, less often, five.

    A state is the two sides' steps, the side to move, and whether it is to roll.
    """

    id = "gamble"
    title = "Gamble"

    def start(self):
        return (0, 0), 0, False

    def turn(self, state):
        return state[1]

    def chances(self, state):
        return {1: 4, 5: 1} if state[2] else {}

    def moves(self, state):
        return [] if self.outcome(state) else [*self.chances(state)] or ["walk", "risk"]

    def play(self, state, move):
        steps, side, _ = state
        if move == "risk":
            return steps, side, True
        ahead = min(steps[side] + (2 if move == "walk" else move), 9)
        return ((steps[0], ahead) if side else (ahead, steps[1])), 1 - side, False

    def outcome(self, state):
        return Outcome(1 - state[1], "nine") if 9 in state[0] else None

    def view(self, state):
        return View(Grid(2, 10), {(side, state[0][side]): Piece(side, "o") for side in (0, 1)})

    def gesture(self, state, move):
        return Gesture(choice=Choice({"walk": "Walk", "risk": "Risk"}[move]))  # None for a roll.


class Claims(Game):
    """A coin says who begins. Claim a square, and keep it if two dice, one after the other, make 4.

    The first to keep two wins. A state is each square's owner, the side to move, and the claim:
    its square and its dice so far.
    """

    id = "claims"
    title = "Claims"

    def start(self):
        return (None,) * 4, 0, "toss"

    def turn(self, state):
        return state[1]

    def chances(self, state):
        outcomes = ["heads", "tails"] if state[2] == "toss" else [1, 2, 3] if state[2] else []
        return dict.fromkeys(outcomes, Fraction(1, 3))

    def moves(self, state):
        free = [(0, square) for square, owner in enumerate(state[0]) if owner is None]
        return [] if self.outcome(state) else [*self.chances(state)] or free

    def play(self, state, move):
        owners, side, claim = state
        if claim == "toss":
            return owners, int(move == "tails"), ()
        if len(claim) < 2:
            return owners, side, (*claim, move)
        (_, square), first = claim
        owner = side if first + move >= 4 else None
        return (*owners[:square], owner, *owners[square + 1 :]), 1 - side, ()

    def outcome(self, state):
        return Outcome(1 - state[1], "two") if state[0].count(1 - state[1]) == 2 else None

    def view(self, state):
        pieces = {(0, n): Piece(side, "o") for n, side in enumerate(state[0]) if side is not None}
        return View(Grid(1, 4), pieces)

    def gesture(self, state, move):
        assert not self.chances(state)
        return Gesture(move)


def exact_chance(game, state, side):
    """By plain expectimax to the end of the game."""
    if outcome := game.outcome(state):
        return float(outcome.winner == side)
    values = {move: exact_chance(game, game.play(state, move), side) for move in game.moves(state)}
    if weights := game.chances(state):
        return sum(weights[roll] * values[roll] for roll in values) / sum(weights.values())
    return (max if game.turn(state) == side else min)(values.values())


def names_of_parts(draft, move):
    """The gestures of a draft that make up a move, before it is confirmed. None if none do."""
    if "done" in draft.gestures:
        return [] if draft.after("done") == draft.position.notate(move) else None
    for name in draft.parts:
        if (rest := names_of_parts(draft.after(name), move)) is not None:
            return [name, *rest]
    return None
