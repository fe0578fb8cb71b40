"""Keeping the legal moves of a game that the rules refuse."""

import re
from dataclasses import replace

from boardgames import InputError, Match, Mended, MoveError, Note, Record
from boardgames.core.game import AnyGame
from boardgames.core.record import MAX_PLIES
from boardgames.games.chess.pgn import languages
from boardgames.games.chess.pgn.null_moves import NULL_MOVES
from boardgames.games.chess.pgn.writer import movetext

_RESULT_SIGNAL = re.compile(r"K[a-h]?[1-8]?x?[de][45][+#]?")
"""An electronic board is told the result by putting both kings in the centre."""


def mend(record: Record, game: AnyGame) -> Mended | None:
    """The moves from the first bad one on become a comment. With no good one, nothing is kept."""
    if len(record.moves) > MAX_PLIES:
        return None
    try:
        Match(game, record.start)
    except InputError as error:  # If it is no diagram either, checking it again says so.
        if not record.moves:
            return None
        return Mended(_cut(record, 0), f"{error}; it is kept as a diagram, its moves as a comment")
    tried = [_Trial(reading, game) for reading in (record, *languages.readings(record))]
    best, warnings = max(tried, key=lambda trial: len(trial.match.plies)), []
    if best is not tried[0] and not languages.looks_foreign(record):  # It has no letter but R.
        if best.fault:
            best = tried[0]
        else:
            warnings.append(f"{tried[0].fault}; so R is read as the king, as in French")
    record, match, count = best.record, best.match, len(best.match.plies)
    rest, faulty = record.moves[count:], False
    if rest:
        if mixture := languages.mixture(record):
            raise InputError(f"{best.fault.partition(';')[0]}. {mixture}")
        is_null = rest[0] in NULL_MOVES
        if not (count or is_null):
            return None
        faulty = not (is_null or (len(rest) <= 2 and _is_signal(rest, record)))
        warnings.append(f"{best.fault}; the moves from there on are kept as a comment")
        record = _cut(record, count)
    outcome = match.outcome
    if outcome and not outcome.claimable and record.result not in ("*", outcome.result):
        last = match.plies[-1].text if match.plies else "its position"
        warnings.append(
            f"the result is given as {record.result}, but {last} ends the game {outcome.result}"
        )
        remark = f"The result was given as {record.result}"
        record = replace(_with_comment(record, remark), result=outcome.result)
    return Mended(record, "; ".join(warnings), faulty)


class _Trial:
    def __init__(self, record: Record, game: AnyGame) -> None:
        self.record, self.match, self.fault = record, Match(game, record.start), ""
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
                self.fault = f"{mover}'s move {self.match.state.fullmove_number}: {cause}"
                return


def _is_signal(moves: tuple[str, ...], record: Record) -> bool:
    return record.result != "*" and all(_RESULT_SIGNAL.fullmatch(move) for move in moves)


def _cut(record: Record, count: int) -> Record:
    rest = " ".join(movetext(record, count)).replace("{", "(").replace("}", ")")
    notes = {index: note for index, note in record.notes.items() if index < count}
    return _with_comment(
        replace(record, moves=record.moves[:count], notes=notes), f"Could not be played: {rest}"
    )


def _with_comment(record: Record, comment: str) -> Record:
    if not record.moves:
        return replace(record, comments=(*record.comments, comment))
    last = len(record.moves) - 1
    note = record.notes.get(last, Note())
    return replace(
        record, notes={**record.notes, last: replace(note, comments=(*note.comments, comment))}
    )
