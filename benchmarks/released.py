"""Master as version 1.0 had it, in a process of its own."""

import os
import subprocess
import sys
from pathlib import Path

import boardgames as bg
from benchmarks.report import RELEASE

SERVER = """
import sys
from boardgames import Match
from boardgames.plugins import Registry

registry = Registry.installed()
game = registry.game(sys.argv[1])
master, match = registry.player(sys.argv[2], game), Match(game)
master.prepare(game)
print(flush=True)
for line in sys.stdin:
    moves = line.split()
    if moves[: len(match.plies)] != match.notation:
        match = Match(game)
    match.replay(moves[len(match.plies) :])
    print(match.position.notate(match.ask(master).move), flush=True)
"""


class ReleasedMaster(bg.Player):
    id = title = "release"

    time = bg.Option(0.1)
    folder = bg.Option("")
    """Where that version is to be installed."""

    _process: "subprocess.Popen[str] | None" = None

    def prepare(self, game: bg.Game[object, bg.Move], wait: bool = True) -> None:
        if self._process:
            return
        site = Path(self.folder, "release").absolute()
        if not site.exists():
            source = f"git+{Path(__file__).absolute().parent.parent.as_uri()}@{RELEASE}"
            install = [
                "-m",
                "pip",
                "install",
                "--quiet",
                "--no-deps",
                "--target",
                str(site),
                source,
            ]
            subprocess.run([sys.executable, *install], check=True)
        self._process = subprocess.Popen(
            [sys.executable, "-c", SERVER, game.id, f"master:time={self.time}"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,  # It complains of the plugins that are newer than it.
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
