"""Easy, Medium and Hard, and the twenty numbered levels.

Each plays by a `Level`: a depth, a node limit and rates of mistakes. The named levels take theirs
from `Game.levels`, and the numbered ones from `ladder`. Each `choose` lists the steps; the search
itself is `Engine.choose_at_level`.
"""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property

from boardgames.ai.engine import EngineCache, MonteCarloEngine, Resources, plain_engine_for
from boardgames.ai.ladder import LEVELS, level_of, plain_level_of
from boardgames.ai.players.random import RandomPlayer
from boardgames.ai.search.oversight import noticed_moves, restricted_to
from boardgames.ai.search.tactics import win_in_one
from boardgames.core.abilities import Openings
from boardgames.core.game import AnyGame, Game
from boardgames.core.options import Option
from boardgames.core.player import Decision, Player, Request

MATCH_TITLE = "Match me"
FIRST_LEVEL = 4
"""The level at which Match me begins."""
SOUND_OPENINGS_FROM = 8
"""From this level up, it plays only sound openings."""
TRAINING_POSITIONS = 100_000
"""In a game with no evaluation, the upper levels train one on this many positions."""


class NamedLevel(Player):
    """Easy, Medium or Hard. They always use the plain engine, and err by playing random moves."""

    book_level = FIRST_LEVEL
    """It uses the opening book as this numbered level does."""
    always_takes_a_win = True
    """Whether it takes a win in one even on a turn when it would have moved at random."""
    checks_blunders = False
    """Whether its Monte Carlo search also checks for a loss in one."""

    def choose(self, request: Request) -> Decision:
        """In order: a win in one, a book move, a random move now and then, or a search."""
        game = request.game
        level = game.levels.get(self.id, Game.levels[self.id])
        plays_at_random = request.rng.random() < level.random_moves
        if self.always_takes_a_win and (win := win_in_one(request)):
            return win
        if book := _book_move(request, self.book_level):
            request = restricted_to(request, [book.move])  # The search still scores it.
        elif plays_at_random:
            return RandomPlayer().choose(request)
        level = replace(level, oversight=0)  # Only the numbered levels overlook moves.
        return plain_engine_for(game).choose_at_level(level, request, self.checks_blunders)


class Easy(NamedLevel):
    id = "easy"
    title = "Easy"
    description = "Makes plenty of mistakes"
    always_takes_a_win = False


class Medium(NamedLevel):
    id = "medium"
    title = "Medium"
    description = "Plans a little, but can slip"
    book_level = SOUND_OPENINGS_FROM


class Hard(NamedLevel):
    id = "hard"
    title = "Hard"
    description = "Looks several moves ahead"
    book_level = 12
    checks_blunders = True


class NumberedLevel(Player):
    """Level 1 to 20, which errs by overlooking moves. The same request gets the same answer."""

    id = "level"
    title = "Level"
    description = "One of twenty, or the one that matches you"

    n = Option[int | None](None, "Level", kind=int, low=LEVELS[0], high=LEVELS[-1], hidden=True)

    @classmethod
    def offers(cls, game: AnyGame) -> Mapping[str, str]:
        return {cls.id: MATCH_TITLE}

    @classmethod
    def spec(cls, number: int) -> str:
        return f"{cls.id}:n={number}"

    @property
    def number(self) -> int:
        return self.n or FIRST_LEVEL

    def prepare(self, game: AnyGame, wait: bool = True) -> None:
        if level_of(game, self.number).expert:
            self._engines.get(game).prepare(wait)

    def choose(self, request: Request) -> Decision:
        # 1. Play from the opening book.
        if book := _book_move(request, self.number):
            return book

        # 2. Find the level and its engine. The plain engine stands in for one that is not ready.
        game = request.game
        level = level_of(game, self.number)
        engine = self._engines.get(game) if level.expert else plain_engine_for(game)
        note = ""
        if not engine.prepare(wait=False):
            note = engine.note
            level, engine = plain_level_of(game, self.number), plain_engine_for(game)

        # 3. Move at random now and then, if the game's own ladder asks for that.
        if level.random_moves and request.rng.random() < level.random_moves:
            return RandomPlayer().choose(request)

        # 4. Overlook some moves, and search the rest. A few playouts cannot cover a large board.
        only_nearby = isinstance(engine, MonteCarloEngine)
        noticed = noticed_moves(request, level.oversight, only_nearby)
        decision = engine.choose_at_level(level, restricted_to(request, noticed))
        return replace(decision, proven=decision.proven and not level.oversight, note=note)

    def close(self) -> None:
        self._engines.clear()

    @cached_property
    def _engines(self) -> EngineCache:
        return EngineCache(Resources(training_positions=TRAINING_POSITIONS))


def _book_move(request: Request, number: int) -> Decision | None:
    """A move from the game's opening book, if any. A higher level stays in the book for longer."""
    game = request.game
    if not isinstance(game, Openings) or len(request.moves) >= 2 + number:
        return None
    weights = game.opening_choices(request.state, number >= SOUND_OPENINGS_FROM)
    moves = [move for move in request.candidates if weights.get(move, 0) > 0] if weights else []
    if not moves:
        return None
    return Decision(request.rng.choices(moves, [weights[move] for move in moves])[0])
