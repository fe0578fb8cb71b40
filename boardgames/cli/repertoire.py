"""`boardgames repertoire`."""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path

from boardgames.cli import arguments
from boardgames.cli.batch import Batch
from boardgames.core.phrase import tr
from boardgames.core.record import SIDES, has_rules_of
from boardgames.core.text import printable
from boardgames.output import BAD_INPUT, FAILED, alternatives, say
from boardgames.practice.chapters import not_of
from boardgames.practice.repertoire import Departure, Repertoire
from boardgames.storage.search import folded
from boardgames.wording import in_a_sentence


def configure(parser: ArgumentParser) -> None:
    arguments.add_file(parser, "a file of games, each of which is a chapter")
    arguments.add_side(parser, "the side that the repertoire is for", required=True)
    meaning = "find where that side left it in each game of this file"
    parser.add_argument("--games", type=Path, metavar="FILE", help=meaning)
    meaning = "compare only the games in which this player had that side"
    parser.add_argument("--name", default="", metavar="NAME", help=meaning)


def run(options: Namespace) -> int:
    chapters = Batch(options.file, options)
    if not (repertoire := _read(chapters, options)):
        return BAD_INPUT
    games = Batch(options.games, options) if options.games else None
    deviations = _deviations(repertoire, games, options.name) if games else {}
    if games and games.status == BAD_INPUT:
        return BAD_INPUT
    (_print_json if options.json else _print_text)(repertoire, deviations)
    return FAILED if chapters.status or (games and games.status) else 0


def _read(chapters: Batch, options: Namespace) -> Repertoire | None:
    """Its game is that of the first chapter."""
    repertoire = None
    for record, *_ in chapters:
        if not repertoire:
            game = options.registry.game(record.game, record.options)
            repertoire = Repertoire(game, SIDES.index(options.side))
        if has_rules_of(record, repertoire.game):
            repertoire.add(record)
        else:
            chapters.reject(not_of(repertoire.game))
    return repertoire


def _deviations(repertoire: Repertoire, games: Batch, name: str) -> dict[int, Departure]:
    """By the number of the game. Games of another kind are passed over."""
    deviations = {}
    for record, *_ in games:
        is_theirs = folded(name) in ("", folded(record.names[repertoire.side]))
        if is_theirs and has_rules_of(record, repertoire.game):
            deviations[games.number] = repertoire.compare(record.start, record.moves).own
    return {number: departure for number, departure in deviations.items() if departure}


def _print_json(repertoire: Repertoire, deviations: dict[int, Departure]) -> None:
    rows = [
        {"game": number, "ply": ply + 1, "move": move, "expected": list(place.moves)}
        for number, (ply, place, move) in deviations.items()
    ]
    print(json.dumps({"positions": len(repertoire.places), "deviations": rows}))


def _print_text(repertoire: Repertoire, deviations: dict[int, Departure]) -> None:
    side = repertoire.game.sides[repertoire.side].name
    size = tr.plural(
        "{count:,} position, and a move for {side} in {known:,}",
        "{count:,} positions, and a move for {side} in {known:,}",
        len(repertoire.places),
        side=side,
        known=len(repertoire.questions),
    )
    say(printable(size))
    for number, (_, place, move) in deviations.items():
        (match := place.posed(repertoire.game)).replay([move])
        played = in_a_sentence(match.positions[-2], match.plies[-1])
        line = tr(
            "Game {number}: {move}; the repertoire has {moves}",
            number=number,
            move=played,
            moves=alternatives(place.moves),
        )
        say(printable(line))
