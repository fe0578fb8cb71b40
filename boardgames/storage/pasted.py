"""Parsing pasted text, which may be a position, a list of moves or a whole game."""

import io
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from boardgames.core.abilities import PositionText
from boardgames.core.errors import InputError, blame
from boardgames.core.game import AnyGame
from boardgames.core.match import Match
from boardgames.core.phrase import changed, tr
from boardgames.core.record import MAX_PLIES, TOO_LONG, Record
from boardgames.core.text import bare_moves
from boardgames.plugins import Registry
from boardgames.storage.game_files import checked

MAX_LENGTH = 1_000_000
_TOO_MUCH_TEXT = tr.plural(
    "the text is longer than {count:,} character",
    "the text is longer than {count:,} characters",
    MAX_LENGTH,
)


def read_start(
    registry: Registry, game: AnyGame, position: str | None = None, moves: str = ""
) -> Match:
    """The match after `position` and then `moves`. Each may be any kind of pasted text."""
    match = Match(game)
    if position is not None:
        match = _Parser(registry, match, position).parse(expects_position=True)
    return _Parser(registry, match, moves).parse(expects_position=False) if moves else match


def read_pasted(registry: Registry, game: AnyGame, text: str) -> Match:
    if not text.strip():
        raise InputError(tr("there is nothing to paste; copy a position or some moves first"))
    match = _Parser(registry, Match(game), text).parse(expects_position="/" in text)
    match.position.validate_view()
    return match


class _Parser:
    """Tries each way of reading `text` as a continuation of the match `before`."""

    def __init__(self, registry: Registry, before: Match, text: str) -> None:
        if len(text) > MAX_LENGTH:
            raise InputError(_TOO_MUCH_TEXT)
        self._registry = registry
        self._before = before
        self._game = before.game
        self._text = text.replace("\ufeff", "").strip()
        self._confidence = 0
        """How well the text fits the current parser. The best fit supplies the error message."""

    def parse(self, expects_position: bool) -> Match:
        parsers: list[Callable[[], Match]] = [self._moves, self._bare_moves, self._whole_game]
        is_at_start = not (self._before.plies or self._before.start_text)
        if isinstance(self._game, PositionText) and is_at_start:
            parsers.insert(0 if expects_position else 1, lambda: Match(self._game, self._text))
        failures: list[tuple[int, InputError]] = []
        for parser in parsers:
            self._confidence = 0
            try:
                match = parser()
                if match.plies or match.start_text or not expects_position:
                    return match
            except InputError as error:
                failures.append((self._confidence, error))
        raise max(failures, key=lambda failure: failure[0])[1]

    def _moves(self, text: str | None = None) -> Match:
        match = self._before.up_to(len(self._before.plies))
        with blame(self._game.title):
            words = self._game.split_moves(self._text if text is None else text)
        if len(words) > MAX_PLIES:
            self._confidence = len(words)
            raise InputError(TOO_LONG)
        try:
            match.replay(words)
        finally:
            self._confidence = len(match.plies) - len(self._before.plies)
        return match

    def _bare_moves(self) -> Match:
        return self._moves(bare_moves(self._text))

    def _whole_game(self) -> Match:
        """Parse the game's own file format, such as PGN. The result is dropped, to play on."""
        game, before = self._game, self._before
        has_tags = bool(re.search(r'^\[\w+\s+"', self._text, re.MULTILINE))
        kind = next((k for k in self._registry.formats.values() if game.id in k.games), None)
        self._confidence = MAX_LENGTH if has_tags and kind else 0
        no_game = InputError(tr("the text holds no game of {game}", game=game.title))
        # Without tags, a semicolon is likelier to separate two moves than to begin a comment.
        if not kind or (";" in self._text and not has_tags):
            raise no_game
        with blame(kind.id):
            items = list(islice(kind.read(io.BytesIO(self._text.encode(errors="replace"))), 2))
            if len(items) > 1:
                raise InputError(tr("the text holds several games; open them as a file"))
            item = items[0] if items else no_game
            if isinstance(item, InputError):
                raise item
            start = Match(game, item.start)  # This rejects a diagram that nobody could play from.
            self._refuse_another_game(item, start)
            if before.plies or before.start_text:
                if item.start and start.state != before.state:
                    raise InputError(tr("the moves come with another position of their own"))
                item = replace(item, start=before.position_text)
            loaded = checked(replace(item, result="*"), game, kind)
            if loaded.faulty or (loaded.warning and not has_tags):
                raise InputError(changed(_without_remedy, loaded.warning))
            if not (has_tags or item.moves):
                raise no_game
            return replace(loaded.record, comments=(), notes={}).replay(game)

    def _refuse_another_game(self, record: Record, start: Match) -> None:
        """A related game's record will do, unless its position means something else here."""
        own = start
        if record.game != self._game.id:
            with suppress(InputError):
                own = Match(self._registry.game(record.game, record.options), record.start)
        if own.position_text != start.position_text:
            message = tr("the text holds a game of {other}, not {game}")
            raise InputError(message.format(other=own.game.title, game=self._game.title))


def _without_remedy(warning: str) -> str:
    """A warning says what is wrong and, after a semicolon, how that was mended."""
    return re.split("[;\N{FULLWIDTH SEMICOLON}]", warning)[0].rstrip()
