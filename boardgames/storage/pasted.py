"""Where a game starts, from text as people copy it: a position, moves, or a whole game."""

import io
import re
from collections.abc import Callable
from dataclasses import replace
from itertools import islice

from boardgames.core.abilities import PositionText
from boardgames.core.errors import InputError, blame
from boardgames.core.game import AnyGame
from boardgames.core.match import Match
from boardgames.core.record import MAX_PLIES, TOO_LONG
from boardgames.core.text import bare_moves
from boardgames.plugins import Registry
from boardgames.storage.game_files import checked

MAX_LENGTH = 1_000_000


def read_start(
    registry: Registry, game: AnyGame, position: str | None = None, moves: str = ""
) -> Match:
    """Either text may be of any kind. If no reading fits, the likeliest one says why."""
    match = Match(game)
    if position is not None:
        match = _Readings(registry, match, position).first(expects_position=True)
    return _Readings(registry, match, moves).first(expects_position=False) if moves else match


def read_pasted(registry: Registry, game: AnyGame, text: str) -> Match:
    if not text.strip():
        raise InputError("there is nothing to paste; copy a position or some moves first")
    match = _Readings(registry, Match(game), text).first(expects_position="/" in text)
    match.position.check_look()
    return match


class _Readings:
    def __init__(self, registry: Registry, before: Match, text: str) -> None:
        if len(text) > MAX_LENGTH:
            raise InputError(f"the text is longer than {MAX_LENGTH:,} characters")
        self._registry, self._before, self._game = registry, before, before.game
        self._text = text.replace("\ufeff", "").strip()
        self._evidence = 0
        """How much speaks for the reading that is being tried."""

    def first(self, expects_position: bool) -> Match:
        readings: list[Callable[[], Match]] = [self._moves, self._bare_moves, self._whole_game]
        untouched = not (self._before.plies or self._before.start_text)
        if isinstance(self._game, PositionText) and untouched:
            readings.insert(0 if expects_position else 1, lambda: Match(self._game, self._text))
        failures: list[tuple[int, InputError]] = []
        for reading in readings:
            self._evidence = 0
            try:
                match = reading()
                if match.plies or match.start_text or not expects_position:
                    return match
            except InputError as error:
                failures.append((self._evidence, error))
        raise max(failures, key=lambda failure: failure[0])[1]

    def _moves(self, text: str | None = None) -> Match:
        match = self._before.up_to(len(self._before.plies))
        with blame(self._game.title):
            words = self._game.split_moves(self._text if text is None else text)
        if len(words) > MAX_PLIES:
            self._evidence = len(words)
            raise InputError(TOO_LONG)
        try:
            match.replay(words)
        finally:
            self._evidence = len(match.plies) - len(self._before.plies)
        return match

    def _bare_moves(self) -> Match:
        return self._moves(bare_moves(self._text))

    def _whole_game(self) -> Match:
        """In a file format of the game's own. Its result is left out, so that play can go on."""
        game, has_tags = self._game, bool(re.search(r'^\[\w+\s+"', self._text, re.MULTILINE))
        kinds = [kind for kind in self._registry.formats.values() if game.id in kind.games]
        self._evidence = MAX_LENGTH if has_tags and kinds else 0
        # In a bare list, a semicolon is likelier to part two moves than to begin a comment.
        for kind in kinds[:1] if has_tags or ";" not in self._text else ():
            with blame(kind.id):
                items = list(islice(kind.read(io.BytesIO(self._text.encode(errors="replace"))), 2))
                if len(items) > 1:
                    raise InputError("the text holds several games; open them as a file")
                for item in items:
                    if isinstance(item, InputError):
                        raise item
                    before = self._before
                    own = Match(game, item.start)  # It refuses a diagram, where nobody could play.
                    if before.plies or before.start_text:
                        if item.start and own.state != before.state:
                            raise InputError("the moves come with another position of their own")
                        item = replace(item, start=before.position_text)
                    loaded = checked(replace(item, result="*"), game, kind)
                    if loaded.faulty or (loaded.warning and not has_tags):
                        raise InputError(loaded.warning.partition(";")[0])
                    if has_tags or item.moves:
                        return replace(loaded.record, comments=(), notes={}).replay(game)
        raise InputError(f"the text holds no game of {game.title}")
