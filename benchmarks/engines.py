"""Master against other chess engines, and against itself with a second thread.

The results are kept in FOLDER, and a run goes on from them. Use another after a change to Master.
"""

import argparse
import json
import sys
import time
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import fmean

import boardgames as bg
from benchmarks.report import header, row
from boardgames.arena.rating import elo, interval
from boardgames.storage.atomic import replacing

MASTER, STOCKFISH = "master:time=0.1", "uci:path=/usr/games/stockfish"
MATCHES = {
    "toga": (MASTER, "uci:path=/usr/games/toga2,time=0.1", 40),
    "ethereal": (MASTER, "uci:path=/usr/games/ethereal-chess,time=0.1", 60),
    "stockfish": (MASTER, f"{STOCKFISH},time=0.1", 400),
    "stockfish-0.13": (MASTER, f"{STOCKFISH},time=0.13", 200),
    "stockfish-0.2": (MASTER, f"{STOCKFISH},time=0.2", 100),
    "clock": ("master", STOCKFISH, 100),
    "threads": (f"{MASTER},threads=2", MASTER, 100),
}
"""Each one's two players and number of games."""
CLOCK, INCREMENT, OPENING_PLIES = 10.0, 0.1, 4
GAME = bg.load_game("chess")


def play_pair(players: list[bg.Player], seed: int) -> list[int]:
    """The first player's wins, draws and losses in two games from one opening."""

    def check(number: int, record: bg.Record, standings: bg.Standings) -> None:
        if record.reason.startswith("forfeit") or record.result == "*":
            raise SystemExit(f"a game was not played out: {record.reason}")

    own = bg.tournament(GAME, players, 2, seed, opening_plies=OPENING_PLIES, on_game=check)[0]
    return [own.wins, own.draws, own.losses]


def play_pair_on_a_clock(players: list[bg.Player], seed: int) -> list[int]:
    results = [0, 0, 0]
    for player in players:
        player.prepare(GAME)
    for own in (0, 1):
        match, rng, left = bg.Match(GAME), Random(seed), [CLOCK, CLOCK]
        while len(match.plies) < OPENING_PLIES and not match.outcome:
            match.play(rng.choice(match.position.moves))
        while not match.outcome:
            side, started = match.turn, time.monotonic()
            clock = bg.Clock(left[side], INCREMENT, opponent=left[1 - side])
            match.play(match.ask(players[side != own], seed, bg.Limits(clock=clock)).move)
            left[side] -= time.monotonic() - started
            if left[side] < 0:
                print(f"{players[side != own].title} lost on time", file=sys.stderr)
                match.end(bg.Outcome(1 - side, "time"))
            left[side] += INCREMENT
        results[{own: 0, None: 1}.get(match.outcome.winner, 2)] += 1
    return results


def play(folder: Path, name: str) -> None:
    ours, theirs, games = MATCHES[name]
    path, play_two = folder / f"{name}.json", play_pair_on_a_clock if name == "clock" else play_pair
    pairs: list[list[int]] = json.loads(path.read_text()) if path.exists() else []
    with (
        closing(bg.load_player(ours, GAME)) as first,
        closing(bg.load_player(theirs, GAME)) as second,
    ):
        while 2 * len(pairs) < games:
            pairs.append(play_two([first, second], len(pairs)))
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
    header("Match", "Result", "Score", "Elo (95% range)")
    for name in [options.match] if options.match else MATCHES:
        play(options.folder, name)


if __name__ == "__main__":
    main()
