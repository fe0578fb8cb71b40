"""Repairing a game that has an illegal move or the wrong result, so that it can be imported."""

import re
from dataclasses import replace

from boardgames import InputError, MalformedMoveError, Match, Mended, MoveError, Record
from boardgames.core.game import AnyGame
from boardgames.core.phrase import joined, sentences, tr
from boardgames.core.record import MAX_PLIES
from boardgames.core.text import quoted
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
        warning = tr("{error}; it is kept as a diagram, its moves as a comment", error=error)
        return Mended(_cut(record, 0), warning)
    as_written = _Replay(record, game)
    translations = [_Replay(each, game) for each in languages.translations(record)]
    best = max([as_written, *translations], key=lambda replay: len(replay.match.plies))
    warnings = []
    if best is not as_written and not languages.looks_foreign(record):  # Its only letter is R.
        if best.error:
            best = as_written
        else:
            warnings.append(
                tr("{error}; so R is read as the king, as in French", error=as_written.error)
            )
    record, match = best.record, best.match
    faulty = False
    if rest := record.moves[len(match.plies) :]:
        if mixed := languages.mixed_letters_message(record):
            raise InputError(sentences(best.error_without_advice, mixed))
        is_null = rest[0] in NULL_MOVES
        if not (match.plies or is_null):
            return None
        is_signal = len(rest) <= 2 and all(map(_RESULT_SIGNAL.fullmatch, rest))
        faulty = not (is_null or (is_signal and record.result != "*"))
        warnings.append(
            tr("{error}; the moves from there on are kept as a comment", error=best.error)
        )
        record = _cut(record, len(match.plies))
    outcome = match.outcome
    if outcome and not outcome.claimable and record.result not in ("*", outcome.result):
        warnings.append(_wrong_result(record.result, match))
        remark = f"The result was given as {record.result}"
        record = replace(with_comments(record, remark), result=outcome.result)
    return Mended(record, joined("; ", warnings), faulty)


def _wrong_result(given: str, match: Match) -> str:
    if not match.plies:
        words = tr("the result is given as {given}, but its position ends the game {result}")
        return words.format(given=given, result=match.result)
    words = tr("the result is given as {given}, but {move} ends the game {result}")
    return words.format(given=given, move=match.plies[-1].text, result=match.result)


class _Replay:
    """A record played up to its first illegal move, which `error` describes."""

    def __init__(self, record: Record, game: AnyGame) -> None:
        self.record = record
        self.match = Match(game, record.start)
        self.error = self.error_without_advice = ""
        for word in record.moves:
            try:
                self.match.replay([word])
            except MoveError as error:
                cause = self._cause(word, error)
                self.error = self.error_without_advice = self._at_this_move(cause)
                if isinstance(error, MalformedMoveError) and word not in NULL_MOVES:
                    cause = tr("{move} is not a move", move=quoted(word))
                    self.error_without_advice = self._at_this_move(cause)
                return

    def _cause(self, word: str, error: MoveError) -> str:
        if word in NULL_MOVES:
            return tr("{move} is a null move, which no rule allows", move=word)
        try:
            self.match.parse(word)
        except MoveError as unnumbered:  # The error from `replay` begins with the ply's number.
            error = unnumbered
        if word in str(error):
            return str(error)
        return tr("{move} cannot be played: {error}", move=word, error=error)

    def _at_this_move(self, cause: str) -> str:
        side, number = self.match.game.sides[self.match.turn], self.match.state.fullmove_number
        return tr("{side}'s move {number}: {error}", side=side.name, number=number, error=cause)


def _cut(record: Record, length: int) -> Record:
    """Keep the first `length` moves, and turn the rest into a comment."""
    rest = " ".join(movetext(record, length)).replace("{", "(").replace("}", ")")
    return with_comments(truncated(record, length), f"Could not be played: {rest}")
