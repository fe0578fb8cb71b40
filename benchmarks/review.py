"""A chess review's marks, and its puzzles, against Stockfish on real games.

Stockfish's scores are kept in FOLDER, and a run goes on from them.
"""

import argparse
import json
import math
from collections import deque
from contextlib import closing
from pathlib import Path
from random import Random

import boardgames as bg
from benchmarks.report import header, public_data, row
from boardgames.analysis.judge import fresh_judge
from boardgames.analysis.review import Review
from boardgames.analysis.reviewer import Reviewer
from boardgames.core.match import History
from boardgames.plugins import shared
from boardgames.practice.finding import computer_game, puzzles_in
from boardgames.practice.jobs import CARE

FILES = ("morphy-bom-crlf", "cup-clocks-crlf", "kasparov-deep-blue-1997")
GAME = bg.load_game("chess")
GRAVE, HARMLESS = 18, 3
"""In points of winning chance."""


def winning_chance(score: int) -> float:
    """By lichess's formula, from centipawns."""
    return 100 / (1 + math.exp(-0.00368208 * min(max(score, -10_000), 10_000)))


def stockfish_scores(folder: Path) -> list[tuple[History, list[int]]]:
    """For the side to move, in each position of each game."""
    path = folder / "stockfish.json"
    known: dict[str, list[int]] = json.loads(path.read_text()) if path.exists() else {}
    records = [r for name in FILES for r in bg.read_games(public_data(f"chess/pgn/{name}.pgn"))]
    games = []
    for record in records:
        history, key = record.replay(GAME).history, " ".join(record.moves)
        if key not in known:
            with fresh_judge(shared(), "uci:path=stockfish,depth=14", GAME) as judge:
                thoughts = (
                    judge.think(history.up_to(ply), 1) for ply in range(len(history.positions))
                )
                known[key] = [int(thought.score or 0) for thought in thoughts]
            path.write_text(json.dumps(known))
        games.append((history, known[key]))
    return games


def reviewed(history: History, care: float = 1) -> Review:
    with fresh_judge(shared(), "master", GAME) as judge:
        deque((reviewer := Reviewer(history, judge, care=care)).run(), maxlen=0)
    return reviewer.review


def marks(folder: Path) -> None:
    grave, harmless = list[bool](), list[bool]()
    for history, scores in stockfish_scores(folder):
        review = reviewed(history)
        for ply in range(len(history.plies)):
            loss = winning_chance(scores[ply]) - winning_chance(-scores[ply + 1])
            if not HARMLESS <= loss < GRAVE:
                mark = review.mark(ply)
                (grave if loss >= GRAVE else harmless).append(bool(mark and mark.is_serious))
    header("Moves that lose", "Number", "Marked a mistake or worse")
    for title, marked in ((f"{GRAVE} points or more", grave), (f"under {HARMLESS}", harmless)):
        row(title, len(marked), f"{sum(marked)}, or {sum(marked) / len(marked):.1%}")


def puzzles(count: int) -> None:
    """Stockfish, at depth 18, agrees if it chooses each of the solver's moves, or mates as well."""
    rng = Random(1)
    real = (
        record.replay(GAME).history
        for record in bg.read_games(public_data(f"chess/pgn/{FILES[0]}.pgn"))
    )
    made = (computer_game(GAME, rng) for _ in range(count))
    header("Puzzles from", "Number", "Stockfish agrees with the first move", "With all")
    with closing(bg.load_player("uci:path=stockfish,depth=18", GAME)) as stockfish:
        for title, games in (("Real games", real), ("Computer play", made)):
            found = list[list[bool]]()
            for history in games:
                with fresh_judge(shared(), "master", GAME) as judge:
                    for puzzle in puzzles_in(reviewed(history, CARE), judge):
                        found.append(agreement(puzzle, stockfish))
                if len(found) >= count:
                    break
            row(title, len(found), sum(each[0] for each in found), sum(map(all, found)))


def agreement(puzzle: bg.Puzzle, stockfish: bg.Player) -> list[bool]:
    match, agreed = puzzle.posed(GAME), []
    for index, word in enumerate(puzzle.solution):
        own = None if index % 2 else match.position.notate(match.ask(stockfish).move)
        agreed += [own == word or own[-1] == word[-1] == "#"] if own else []
        match.replay([word])
    return agreed


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=("marks", "puzzles"))
    parser.add_argument("folder", type=Path)
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    if options.part == "marks":
        marks(options.folder)
    else:
        puzzles(50)
