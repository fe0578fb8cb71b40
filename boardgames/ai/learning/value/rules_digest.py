"""Recognising a game's rules by how they behave, so that an edit to a comment spoils no model."""

import hashlib
import re
from random import Random

from boardgames.core.chance import chances_in, probabilities
from boardgames.core.game import AnyGame

POSITIONS, MAX_GAMES, MAX_PLIES = 400, 30, 300
MAX_MOVES = 60_000


def rules_digest(game: AnyGame) -> bytes:
    """A hash of some seeded random games: their turns, moves, pieces, counters and results."""
    digest, rng = hashlib.sha256(), Random(0)
    positions = listed = 0
    for _ in range(MAX_GAMES):
        state = game.start()
        for _ in range(MAX_PLIES):
            if game.outcome(state):
                break
            moves = game.moves(state)
            positions, listed = positions + 1, listed + len(moves)
            digest.update(f"{game.turn(state)} {len(moves)} ".encode())
            if chances := chances_in(game)(state):
                digest.update(
                    " ".join(f"{p:.4f}" for p in probabilities(chances).values()).encode()
                )
            state = game.play(state, moves[int(rng.random() * len(moves))])
        outcome, pieces = game.outcome(state), game.view(state).pieces.items()
        placed = sorted(
            f"{cell} {piece.side} {piece.heap} {piece.number}" for cell, piece in pieces
        )
        counters = re.findall("[0-9]+", " ".join(game.view(state).counters))
        digest.update(f"{outcome and outcome.result} {placed} {counters}".encode(errors="replace"))
        if positions >= POSITIONS or listed >= MAX_MOVES:
            break
    return digest.digest()
