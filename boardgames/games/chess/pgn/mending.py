"""Repairing a game that has an illegal move or the wrong result, so that it can be imported."""

import re
from dataclasses import replace

from boardgames import InputError, Match, Mended, MoveError, Record
from boardgames.core.game import AnyGame
from boardgames.core.record import MAX_PLIES
from boardgames.games.chess.pgn import languages
from boardgames.games.chess.pgn.null_moves import NULL_MOVES, truncated, with_comments
from boardgames.games.chess.pgn.writer import movetext

_RESULT_SIGNAL = re.compile(r"K[a-h]?[1-8]?x?[de][45][+#]?")
"""Players enter the result on an electronic board by putting both kings in the centre."""


def mend(record: Record, game: AnyGame) -> Mended | None:
    """Turn the moves from the first illegal one into a comment. None if nothing can be kept."""
    if len(record.moves) > MAX_PLIES:
        return None
    try:
        Match(game, record.start)
    except InputError as error:  # If it is not a valid diagram either, the next check fails.
        if not record.moves:
            return None
        return Mended(_cut(record, 0), f"{error}; it is kept as a diagram, its moves as a comment")
    as_written = _Replay(record, game)
    translations = [_Replay(each, game) for each in languages.translations(record)]
    best = max([as_written, *translations], key=lambda replay: len(replay.match.plies))
    warnings = []
    if best is not as_written and not languages.looks_foreign(record):  # Its only letter is R.
        if best.error:
            best = as_written
        else:
            warnings.append(f"{as_written.error}; so R is read as the king, as in French")
    record, match = best.record, best.match
    faulty = False
    if rest := record.moves[len(match.plies) :]:
        if mixed := languages.mixed_letters_message(record):
            raise InputError(f"{best.error.partition(';')[0]}. {mixed}")
        is_null = rest[0] in NULL_MOVES
        if not (match.plies or is_null):
            return None
        is_signal = len(rest) <= 2 and all(map(_RESULT_SIGNAL.fullmatch, rest))
        faulty = not (is_null or (is_signal and record.result != "*"))
        warnings.append(f"{best.error}; the moves from there on are kept as a comment")
        record = _cut(record, len(match.plies))
    outcome = match.outcome
    if outcome and not outcome.claimable and record.result not in ("*", outcome.result):
        last = match.plies[-1].text if match.plies else "its position"
        warnings.append(
            f"the result is given as {record.result}, but {last} ends the game {outcome.result}"
        )
        remark = f"The result was given as {record.result}"
        record = replace(with_comments(record, remark), result=outcome.result)
    return Mended(record, "; ".join(warnings), faulty)


class _Replay:
    """A record played up to its first illegal move, which `error` describes."""

    def __init__(self, record: Record, game: AnyGame) -> None:
        self.record = record
        self.match = Match(game, record.start)
        self.error = ""
        for word in record.moves:
            try:
                self.match.replay([word])
            except MoveError as error:
                cause = str(error).partition(": ")[2]
                if word in NULL_MOVES:
                    cause = f"{word} is a null move, which no rule allows"
                elif word not in cause:
                    cause = f"{word} cannot be played: {cause}"
                mover = game.sides[self.match.turn].name
                self.error = f"{mover}'s move {self.match.state.fullmove_number}: {cause}"
                return


def _cut(record: Record, length: int) -> Record:
    """Keep the first `length` moves, and turn the rest into a comment."""
    rest = " ".join(movetext(record, length)).replace("{", "(").replace("}", ")")
    return with_comments(truncated(record, length), f"Could not be played: {rest}")
