"""A game's rules as a few short steps, each with a position and perhaps a move to try."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Self

from boardgames.core.abilities import PositionText
from boardgames.core.errors import blame
from boardgames.core.game import AnyGame, Notation
from boardgames.core.match import History, Match
from boardgames.core.phrase import Phrase, as_phrased, changed, joined
from boardgames.core.position import Position
from boardgames.core.text import single_spaced


@dataclass(frozen=True)
class Rule:
    """One step of a `Tutorial`: a short `text`, shown beside the board after `moves`.

    They are played from `position`: a state, or its text if the game has `read_position`. A `task`
    asks the reader for a move. It must be one of `answers`, unless that is empty.
    """

    text: str
    _: KW_ONLY
    position: Any = None
    moves: str = ""
    task: str = ""
    answers: str = ""

    def __post_init__(self) -> None:
        object.__setattr__(self, "text", changed(single_spaced, self.text))

    def posed(self, game: AnyGame) -> tuple[Match, list[Notation]]:
        """Its board, and the moves that do its task. Raises an `InputError` for an illegal move."""
        is_text = isinstance(self.position, str) and isinstance(game, PositionText)
        if is_text or self.position is None:
            match = Match(game, self.position)
        else:
            match = History(None, (Position(game, self.position),), ()).up_to(0)
        match.replay(self.moves)
        here = match.position
        here.validate_view()
        with blame(game.title):
            answers = [here.notate(match.parse(word)) for word in game.split_moves(self.answers)]
        return match, (answers or list(here.by_notation)) if self.task else []


class Tutorial(Phrase):
    """A value for `Game.how_to_play`. As a string, it has a paragraph for each rule.

    Its boards are of the game with `options`, whichever options the reader has chosen.
    """

    rules: Sequence[Rule]
    options: Mapping[str, Any]

    def __new__(cls, *rules: Rule, options: Mapping[str, Any] | None = None) -> Self:
        text = joined("\n\n", (rule.text for rule in rules))
        tutorial = super().__new__(cls, text, as_phrased, (text,))
        tutorial.rules, tutorial.options = rules, options or {}
        return tutorial

    def __getnewargs__(self) -> tuple[Any, ...]:
        return tuple(self.rules)

    def game_like(self, game: AnyGame) -> AnyGame:
        with blame(game.title):
            return type(game)(**self.options)
