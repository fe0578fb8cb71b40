"""Easy, Medium and Hard, and twenty numbered levels. A game may say what each of them means."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property

from boardgames.ai.engine import Engine, EngineSlot, MonteCarloEngine, Resources, plain_engine_for
from boardgames.ai.ladder import LEVELS, level_of
from boardgames.ai.players.random import RandomPlayer
from boardgames.ai.search.oversight import among, noticed_moves
from boardgames.ai.search.tactics import win_in_one
from boardgames.core.abilities import Openings
from boardgames.core.game import AnyGame, Game, Level
from boardgames.core.options import Option
from boardgames.core.player import Decision, Player, Request

MATCH_TITLE = "Match me"
FIRST_LEVEL = 4
"""Where Match me begins."""
SOUND_FROM = 8
"""From this level up, the openings are sound ones."""
TRAINING_POSITIONS = 100_000
"""The upper levels learn a game with no evaluation from this many, on any computer."""


class LevelPlayer(Player):
    like_level = FIRST_LEVEL
    """It knows as much of the openings as this numbered level."""
    sees_every_win = True
    """Whether it takes a win in one even on a move that it would have played at random."""
    sees_every_threat = False

    def choose(self, request: Request) -> Decision:
        game = request.game
        level = game.levels.get(self.id, Game.levels[self.id])
        plays_at_random = request.rng.random() < level.random_moves
        if self.sees_every_win and (win := win_in_one(request)):
            return win
        if known := _from_the_book(request, self.like_level):
            request = among(request, [known.move])  # The search still scores it.
        elif plays_at_random:
            return RandomPlayer().choose(request)
        level = replace(level, oversight=0)  # That is for the numbered levels.
        return plain_engine_for(game).choose_at(level, request, self.sees_every_threat)


class Easy(LevelPlayer):
    id = "easy"
    title = "Easy"
    description = "Makes plenty of mistakes"
    sees_every_win = False


class Medium(LevelPlayer):
    id = "medium"
    title = "Medium"
    description = "Plans a little, but can slip"
    like_level = SOUND_FROM


class Hard(LevelPlayer):
    id = "hard"
    title = "Hard"
    description = "Looks several moves ahead"
    like_level = 12
    sees_every_threat = True


class NumberedLevel(Player):
    """It keeps nothing from one move to the next, so the same request gets the same answer."""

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
            self._slot.get(game).prepare(wait)

    def choose(self, request: Request) -> Decision:
        if known := _from_the_book(request, self.number):
            return known
        level, engine, note = self._level_and_engine(request.game)
        if level.random_moves and request.rng.random() < level.random_moves:
            return RandomPlayer().choose(request)
        is_blind = isinstance(engine, MonteCarloEngine)
        noticed = noticed_moves(request, level.oversight, nearby=is_blind)
        decision = engine.choose_at(level, among(request, noticed))
        return replace(decision, proven=decision.proven and not level.oversight, note=note)

    def close(self) -> None:
        self._slot.clear()

    @cached_property
    def _slot(self) -> EngineSlot:
        return EngineSlot(Resources(training_positions=TRAINING_POSITIONS))

    def _level_and_engine(self, game: AnyGame) -> tuple[Level, Engine, str]:
        """And a note, if the plain engine has to stand in for one that is not ready."""
        level = level_of(game, self.number)
        if not level.expert:
            return level, plain_engine_for(game), ""
        if (engine := self._slot.get(game)).prepare(wait=False):
            return level, engine, ""
        return level_of(game, self.number, expert=False), plain_engine_for(game), engine.note


def _from_the_book(request: Request, number: int) -> Decision | None:
    """A higher level follows the lines further."""
    game = request.game
    if not isinstance(game, Openings) or len(request.moves) >= 2 + number:
        return None
    known = game.opening_choices(request.state, number >= SOUND_FROM)
    moves = [move for move in request.candidates if known.get(move, 0) > 0] if known else []
    return Decision(request.rng.choices(moves, [known[m] for m in moves])[0]) if moves else None
