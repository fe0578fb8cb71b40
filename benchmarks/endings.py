"""Mating a bare king that Stockfish defends, from random positions, at 0.1 s a move."""

import statistics
from contextlib import closing, suppress
from random import Random

from benchmarks.report import header, row
from boardgames import InputError, Match, Player
from boardgames.core.game import AnyGame
from boardgames.plugins import Registry

POSITIONS = 20


def random_ending(game: AnyGame, pieces: str, rng: Random) -> Match:
    while True:
        squares = [*f"Kk{pieces}", *"1" * (62 - len(pieces))]
        rng.shuffle(squares)
        ranks = "/".join("".join(squares[start : start + 8]) for start in range(0, 64, 8))
        with suppress(InputError):
            return Match(game, f"{ranks} w")


def moves_to_mate(match: Match, attacker: Player, defender: Player) -> int | None:
    while not match.outcome:
        match.play(match.ask((attacker, defender)[match.turn], seed=1).move)
    return (len(match.plies) + 1) // 2 if match.outcome.winner == 0 else None


def main() -> None:
    registry = Registry.installed()
    game = registry.game("chess")
    header("Ending", "Attacker", "Mates", "Mean moves", "Most moves")
    with closing(registry.player("uci:path=stockfish,time=0.02", game)) as defender:
        for pieces in "QR":
            for spec in ("master:time=0.1", "uci:path=stockfish,time=0.1"):
                rng = Random(1)
                with closing(registry.player(spec, game)) as attacker:
                    attacker.prepare(game)
                    endings = [random_ending(game, pieces, rng) for _ in range(POSITIONS)]
                    mates = [
                        n for match in endings if (n := moves_to_mate(match, attacker, defender))
                    ]
                mean = f"{statistics.fmean(mates):.1f}"
                row(
                    f"K{pieces} against K",
                    f"`{spec}`",
                    f"{len(mates)} of {POSITIONS}",
                    mean,
                    max(mates),
                )


if __name__ == "__main__":
    main()
