"""Master against other chess engines, at 0.1 s a move on one thread.

The results are kept in FOLDER, and a run goes on from them. Use another after a change to Master.
"""

import argparse
import json
from contextlib import closing
from pathlib import Path
from statistics import fmean

import boardgames as bg
from benchmarks.report import header, row
from boardgames.arena.rating import elo, interval
from boardgames.storage.atomic import replacing

SECONDS = 0.1
MATCHES = {
    "toga": ("/usr/games/toga2", 40),
    "ethereal": ("/usr/games/ethereal-chess", 60),
    "stockfish": ("/usr/games/stockfish", 100),
}
"""Each one's opponent and number of games."""


def play(folder: Path, name: str) -> None:
    program, games = MATCHES[name]
    game, path = bg.load_game("chess"), folder / f"{name}.json"
    pairs: list[list[int]] = json.loads(path.read_text()) if path.exists() else []
    other = bg.load_player(f"uci:path={program},time={SECONDS}", game)

    def check(number: int, record: bg.Record, standings: bg.Standings) -> None:
        if record.reason.startswith("forfeit") or record.result == "*":
            raise SystemExit(f"a game was not played out: {record.reason}")

    with closing(other), closing(bg.load_player(f"master:time={SECONDS}")) as master:
        while 2 * len(pairs) < games:
            own = bg.tournament(game, [master, other], 2, seed=len(pairs), on_game=check)[0]
            pairs.append([own.wins, own.draws, own.losses])
            with replacing(path) as file:
                file.write(json.dumps(pairs).encode())
    scores = [(wins + draws / 2) / 2 for wins, draws, _ in pairs]
    tally = "+{} ={} -{}".format(*map(sum, zip(*pairs, strict=True)))
    lead = "{:+.0f} ({:+.0f} to {:+.0f})".format(elo(fmean(scores)), *interval(scores))
    row(name, tally, f"{fmean(scores):.1%}", lead)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("match", nargs="?", choices=MATCHES)
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    header("Against", "Result", "Score", "Elo (95% range)")
    for name in [options.match] if options.match else MATCHES:
        play(options.folder, name)


if __name__ == "__main__":
    main()
