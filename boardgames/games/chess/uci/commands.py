"""Parsing the arguments of UCI's `position` and `go` commands."""

from contextlib import suppress
from dataclasses import replace
from itertools import pairwise, takewhile

from boardgames import Clock, InputError, Limits, Match, Move, MoveError
from boardgames.core.player import MOVE_OVERHEAD
from boardgames.games.chess.game import StandardChess

NULL_MOVE = "0000"
GO_WORDS = {"searchmoves", "ponder", "wtime", "btime", "winc", "binc", "movestogo", "depth"}
GO_WORDS |= {"nodes", "mate", "movetime", "infinite"}


def read_position(game: StandardChess, words: list[str], last: Match | None) -> Match:
    """The match that `position` describes. It reuses `last` if only moves were added."""
    split = words.index("moves") if "moves" in words else len(words)
    start, moves = words[:split], words[split + 1 :]
    if start[:1] not in (["fen"], ["startpos"]):
        raise InputError("a position begins with startpos or fen")
    fen = " ".join(start[1:]) if start[0] == "fen" else None
    while NULL_MOVE in moves:  # No rule allows it, so the match begins again after it.
        index = moves.index(NULL_MOVE)
        match = Match(game, fen)
        match.replay(moves[:index])
        passed = replace(match.state, turn=1 - match.turn, en_passant=None)
        fen, moves = game.write_position(passed), moves[index + 1 :]
    played = [str(ply.move) for ply in last.plies] if last else []
    if not last or last.start_text != fen or played != moves[: len(played)]:
        last, played = Match(game, fen), []
    last.replay(moves[len(played) :])
    return last


def read_limits(words: list[str], match: Match | None, overhead: float) -> Limits:
    """The limits that `go` sets. `overhead` is the seconds lost in sending each move."""
    numbers: dict[str, int] = {}
    for name, value in pairwise(words):
        with suppress(ValueError):
            numbers[name] = min(int(value), 10**15)
    side = "wb"[match.turn if match else 0]
    clock = None
    extra = overhead - MOVE_OVERHEAD  # A search on a clock already allows for the default.
    if f"{side}time" in numbers:
        remaining = max(0.0, numbers[f"{side}time"] / 1000 - extra)
        increment = max(0.0, numbers.get(f"{side}inc", 0) / 1000 - max(0.0, extra))
        clock = Clock(remaining, increment, max(0, numbers.get("movestogo", 0)) or None)
    if "mate" in numbers:
        numbers.setdefault("depth", 4 * numbers["mate"] + 4)
    seconds = None
    if "movetime" in numbers:
        seconds = max(0.001, numbers["movetime"] / 1000 - max(0.0, extra))
    depth, nodes = (max(1, numbers[key]) if key in numbers else None for key in ("depth", "nodes"))
    root_moves = _root_moves(words, match)
    return Limits(seconds, depth, nodes, clock, root_moves=root_moves, mate=numbers.get("mate"))


def _root_moves(words: list[str], match: Match | None) -> list[Move]:
    moves: list[Move] = []
    if match and "searchmoves" in words:
        following = words[words.index("searchmoves") + 1 :]
        for word in takewhile(lambda word: word not in GO_WORDS, following):
            with suppress(MoveError):
                moves.append(match.parse(word))
    return moves
