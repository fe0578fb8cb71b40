"""The agent `value` as release 1.1 had it, in a process of its own."""

import os
import subprocess
import sys
from pathlib import Path
from typing import Any

import boardgames as bg

RELEASE = "c374ef2"
SERVER = """
import os, sys
import boardgames as bg

game_id, model, seconds = sys.argv[1:]
game = bg.load_game(game_id)
if not os.path.exists(model):
    bg.train(game, "value", model, seed=1, minutes=2, backup=False)
player, match = bg.load_player(f"learned:path={model},time={seconds}", game), bg.Match(game)
player.prepare(game)
print(flush=True)
for line in sys.stdin:
    moves = line.split()
    if moves[: len(match.plies)] != match.notation:
        match = bg.Match(game)
    match.replay(moves[len(match.plies) :])
    print(match.position.notate(match.ask(player).move), flush=True)
"""


class ReleasedValue(bg.Player):
    """It is installed from git into `folder`, and trains for two minutes the first time."""

    id = title = "release"

    time = bg.Option(0.2)
    folder = bg.Option("")

    _process: "subprocess.Popen[str] | None" = None

    def prepare(self, game: bg.Game[Any, Any], wait: bool = True) -> None:
        if self._process:
            return
        site = Path(self.folder, "release").absolute()
        if not site.exists():
            source = f"git+{Path(__file__).absolute().parent.parent.as_uri()}@{RELEASE}"
            examples = ("gomoku", "hex", "kalah", "morris", "reversi", "checkers")
            sources = [source, *(f"{source}#subdirectory=examples/{name}" for name in examples)]
            install = ["-m", "pip", "install", "--quiet", "--no-deps", "--target", str(site)]
            subprocess.run([sys.executable, *install, *sources], check=True)
        self._process = subprocess.Popen(
            [sys.executable, "-c", SERVER, game.id, f"{game.id}.model", str(self.time)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            cwd=site,
            env=os.environ | {"PYTHONPATH": str(site)},
        )
        self._answer()

    def choose(self, request: bg.Request) -> bg.Decision:
        assert self._process is not None
        moves = map(request.game.notate, request.history, request.moves)
        print(*moves, file=self._process.stdin, flush=True)
        return bg.Decision(request.game.parse(request.state, self._answer()))

    def close(self) -> None:
        if self._process:
            self._process.communicate()

    def _answer(self) -> str:
        assert self._process is not None
        assert self._process.stdout is not None
        if not (line := self._process.stdout.readline()):
            raise SystemExit("the released version has stopped")
        return str(line.strip())
