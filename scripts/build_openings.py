"""Writes the levels' opening book, from lichess's named lines and Stockfish's scores.

FOLDER holds a.tsv to e.tsv of https://github.com/lichess-org/chess-openings.
"""

import argparse
import csv
from collections import Counter
from contextlib import closing
from pathlib import Path

import boardgames as bg
from boardgames.games.chess import openings

HEAD = """\
# The positions are those of lichess's named openings (lichess-org/chess-openings, CC0).
# The scores are model-labelled, by Stockfish. scripts/build_openings.py writes this file.
# position\tnamed lines through it\tcentipawns for the side that moved
"""
STOCK_REPLIES, STOCK_LINES = ("d5", "e5", "Nf6"), 40
"""Each counts as so many more lines, since most named replies to a rare first move are oddities."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--judge", default="uci:path=stockfish,nodes=12000", help="a player")
    options = parser.parse_args()
    game, lines = bg.load_game("chess"), Counter[str]()
    texts: dict[str, str] = {}
    for path in sorted(options.folder.glob("[a-e].tsv")):
        for row in csv.DictReader(path.read_text("utf-8").splitlines(), delimiter="\t"):
            match = bg.Match(game)
            match.replay(row["pgn"])
            keys = [openings.key_of(position.state) for position in match.positions]
            lines.update(dict.fromkeys(keys, 1))
            texts |= {key: match.text_at(ply) for ply, key in enumerate(keys)}
    for first in bg.Match(game).position.by_notation:
        for reply in STOCK_REPLIES:
            match = bg.Match(game)
            match.replay([first, reply])
            texts[key := openings.key_of(match.state)] = match.position_text
            lines[key] += STOCK_LINES
    rows = []
    with closing(bg.load_player(options.judge, game)) as judge:
        for key, text in texts.items():
            match = bg.Match(game, text)
            score = -1_000 if match.outcome else int(match.ask(judge).score or bg.Score())
            rows.append(f"{key}\t{lines[key]}\t{max(min(-score, 999), -999)}\n")
    Path(openings.__file__).with_name(openings.FILE).write_text(HEAD + "".join(rows), "utf-8")


if __name__ == "__main__":
    main()
