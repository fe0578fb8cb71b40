"""`boardgames arena`."""

import json
import math
import os
import random
import sys
import time
from argparse import ArgumentParser, Namespace
from contextlib import closing, redirect_stdout
from pathlib import Path
from typing import Any

from boardgames.arena import rating
from boardgames.arena.runner import FORFEIT, MAX_PLIES, play_fixtures
from boardgames.arena.schedule import fixtures
from boardgames.arena.standings import Standing
from boardgames.cli import arguments
from boardgames.cli.progress import progress_bar
from boardgames.core.errors import InputError, PluginError, blame
from boardgames.core.game import AnyGame
from boardgames.core.options import whole_number
from boardgames.core.record import Record
from boardgames.core.text import printable
from boardgames.plugins import Command
from boardgames.storage.game_files import check_destination, format_to_save, save_games

SECONDS_BETWEEN_SAVES = 5


def configure(parser: ArgumentParser) -> None:
    arguments.add_game(parser)
    parser.add_argument(
        "players", nargs="+", metavar="PLAYER", help=f"two or more: {arguments.PLAYER_HELP}"
    )
    arguments.add_games(parser, 100, "games for each pair")
    parser.add_argument(
        "--jobs",
        type=whole_number(1, 256),
        metavar="N",
        help="games at a time (default: one a core)",
    )
    arguments.add_seed(parser)
    parser.add_argument(
        "--opening-plies",
        type=whole_number(0, MAX_PLIES - 1),
        default=4,
        metavar="N",
        help="random plies to begin with (default: 4)",
    )
    parser.add_argument(
        "--sprt",
        nargs=2,
        type=float,
        metavar=("LOW", "HIGH"),
        help="stop once it is clear whether the first player leads by LOW Elo or by HIGH",
    )
    parser.add_argument("--out", type=Path, metavar="FILE", help="keep the games")
    arguments.add_force(parser)
    arguments.add_json(parser)


def run(options: Namespace) -> int:
    game, specs = arguments.chosen_game(options), options.players
    _check(options, game)
    seed = random.getrandbits(32) if options.seed is None else options.seed
    schedule = fixtures(game, len(specs), options.games, options.opening_plies, seed)
    games = play_fixtures(options.registry, schedule, specs, options.jobs or os.cpu_count() or 1)
    standings = [Standing(spec) for spec in specs]
    records: dict[int, Record] = {}
    status, saved = 0, time.monotonic()
    try:
        with (
            closing(games),
            progress_bar(options.games * math.comb(len(specs), 2), "games") as show,
        ):
            for done, (fixture, record) in enumerate(games, 1):
                if options.out:
                    records[fixture.number] = record
                if record.result == "*":
                    print(
                        printable(f"game {fixture.number + 1} is void: {record.reason}"),
                        file=sys.stderr,
                    )
                    status = 1
                    continue
                for side, seat in enumerate(fixture.seats):
                    standings[seat].add(fixture, side, record.result)
                if record.reason.startswith(FORFEIT):
                    print(printable(f"game {fixture.number + 1}: {record.reason}"), file=sys.stderr)
                show(done, f"+{standings[0].wins} ={standings[0].draws} -{standings[0].losses}")
                if options.sprt and _test(standings[0], *options.sprt)["verdict"]:
                    break
                if time.monotonic() - saved > SECONDS_BETWEEN_SAVES:
                    _save(options, records)
                    saved = (
                        time.monotonic() + len(records) / 1000
                    )  # A long file is saved less often.
    except KeyboardInterrupt:
        print("Interrupted. These are the games that were finished.", file=sys.stderr)
        status = 130
    if not _save(options, records):
        status = status or 1
    _report(options, standings, seed)
    return status


def _check(options: Namespace, game: AnyGame) -> None:
    if len(options.players) < 2:
        raise InputError("the arena needs two players or more")
    if options.sprt and (
        len(options.players) != 2 or not -1000 < options.sprt[0] < options.sprt[1] < 1000
    ):
        raise InputError(
            "--sprt needs exactly two players, and LOW below HIGH, within 1,000 of zero"
        )
    if options.out:
        check_destination(options.out)
        options.format = format_to_save(options.out, options.registry, game.id)
        options.backup = arguments.chosen_backup(options)
    for player in [options.registry.player(spec, game) for spec in options.players]:
        try:  # Compile once here, and not in every process.
            with redirect_stdout(sys.stderr), closing(player), blame(player.title):
                player.prepare(game)
        except PluginError as error:
            print(printable(f"boardgames: {error}"), file=sys.stderr)


def _save(options: Namespace, records: dict[int, Record]) -> bool:
    """False if it failed."""
    try:
        if records:
            in_order = (records[number] for number in sorted(records))
            save_games(options.out, in_order, options.format, options.backup)
    except InputError as error:
        print(printable(f"boardgames: {error}"), file=sys.stderr)
        return False
    return True


def _test(standing: Standing, low: float, high: float) -> dict[str, Any]:
    ratio = rating.log_likelihood_ratio(standing.samples(whole_pairs=True), low, high)
    verdict = "high" if ratio >= rating.BOUND else "low" if ratio <= -rating.BOUND else None
    return {"low": low, "high": high, "llr": round(ratio, 2), "verdict": verdict}


def _row(standing: Standing) -> dict[str, Any]:
    row: dict[str, Any] = {
        key: getattr(standing, key) for key in ("player", "wins", "draws", "losses")
    }
    if not standing.games:
        return row | {"score": None, "elo": None, "elo_range": None}
    bounds = [round(bound) for bound in rating.interval(standing.samples())]
    return row | {
        "score": standing.score,
        "elo": round(rating.elo(standing.score)),
        "elo_range": bounds,
    }


def _report(options: Namespace, standings: list[Standing], seed: int) -> None:
    rows = [_row(standing) for standing in standings]
    test = options.sprt and _test(standings[0], *options.sprt)
    if options.json:
        print(json.dumps({"players": rows, "seed": seed, "sprt": test}))
        return
    width = max(len(row["player"]) for row in [*rows, {"player": "Player"}])
    print(f"{'Player':{width}}   Wins  Draws Losses   Score  Elo against the others (95% range)")
    for row in rows:
        line = f"{row['player']:{width}}{row['wins']:7}{row['draws']:7}{row['losses']:7}"
        if row["score"] is not None:
            low, high = row["elo_range"]
            line += f"{row['score']:8.1%}  {row['elo']:+d} ({low:+d} to {high:+d})"
        print(printable(line))
    if test:
        verdict = test["verdict"]
        finding = f"the lead is nearer {test[verdict]:g} Elo" if verdict else "undecided"
        print(
            f"Sequential test: {finding} "
            f"(log-likelihood ratio {test['llr']}, bound {rating.BOUND:.2f})"
        )


COMMAND = Command("arena", "play computer players against each other", configure, run)
