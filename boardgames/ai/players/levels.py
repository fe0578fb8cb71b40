"""The twenty levels. Easy, Medium and Hard are three of them, unless a game sets its own `levels`.

A level plays by a `Level`: a depth, a node limit and rates of mistakes, from `ladder`.
`LevelPlayer.choose` lists the steps, and the search itself is `Engine.choose_at_level`.
"""

import time
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property

from boardgames.ai.engine import Engine, EngineCache, Resources, plain_engine_for
from boardgames.ai.ladder import LEVELS, ending_level_of, level_of, own_named_level, plain_level_of
from boardgames.ai.search.oversight import moves_against_a_double_threat, restricted_to
from boardgames.ai.search.tactics import Tactics
from boardgames.core.abilities import BasicEndings, Openings
from boardgames.core.game import AnyGame, Level, Move
from boardgames.core.options import Option
from boardgames.core.phrase import tr
from boardgames.core.player import Decision, Player, Request

MATCH_TITLE = tr("Match me")
FIRST_LEVEL = 4
"""The level at which Match me begins."""
CAREFUL_FROM = 8
"""From this level up, it never misses the obvious, and plays only sound openings."""
TECHNIQUE_FROM = 11
"""From this level up, it knows how to win the basic endings."""
MAX_SECONDS = 1.3
"""For a whole move. The budgets end before this, unless the computer is unusually busy."""
LEAST_SEARCH_SECONDS = 0.02
TACTICS_SECONDS = 0.35


class LevelPlayer(Player):
    """It remembers nothing between moves, so the same request gets the same answer."""

    number: int

    def prepare(self, game: AnyGame, wait: bool = True) -> None:
        level = own_named_level(game, self.id) or level_of(game, self.number)
        self._engine(game, level).prepare(wait)

    def choose(self, request: Request) -> Decision:
        game, rng, number = request.game, request.rng, self.number
        deadline = time.monotonic() + MAX_SECONDS
        is_careful = number >= CAREFUL_FROM

        # 1. Find the level and its engine. The plain engine stands in for one that is not ready.
        own_level = own_named_level(game, self.id)
        level = own_level or level_of(game, number)
        engine, note = self._engine(game, level), ""
        if not engine.prepare(wait=False):
            level, engine, note = plain_level_of(game, number), plain_engine_for(game), engine.note

        # 2. Take a win in one, and stop a loss in one. The lower levels sometimes miss them.
        plays_at_random = level.random_moves and rng.random() < level.random_moves
        is_alert = is_careful or (not own_level and rng.random() >= level.oversight**2)
        tactics = Tactics(request, TACTICS_SECONDS, deadline + LEAST_SEARCH_SECONDS)
        if is_alert and (win := tactics.win_in_one()):
            return win
        if is_alert:
            request = restricted_to(request, tactics.without_blunders(request.candidates))

        # 3. Use what it knows of the opening and of the basic endings.
        if book := _book_moves(request, number):  # The search still gives it a score.
            request, plays_at_random = restricted_to(request, book), False
        elif is_careful and (moves := _ending_moves(request)):
            request = restricted_to(request, moves)
            level = ending_level_of(level) if number >= TECHNIQUE_FROM else level

        # 4. Overlook some moves, and search the rest.
        if plays_at_random:
            decision = Decision(rng.choice(request.candidates))
        else:
            noticed = engine.notice(request, level, is_alert)
            decision = engine.choose_at_level(
                level, _until(deadline, restricted_to(request, noticed))
            )

        # 5. A careful level looks again if that move loses at once, or to a double threat.
        if is_careful and tactics.loses(decision.move):
            safe = [move for move in request.candidates if not tactics.loses(move)]
        elif is_careful and not (decision.score and decision.score.result == "win"):
            safe = moves_against_a_double_threat(request, decision.move, tactics)
        else:
            safe = []
        if safe:
            quicker = replace(level, nodes=level.nodes // 4 + 1)
            decision = engine.choose_at_level(
                quicker, _until(deadline, restricted_to(request, safe))
            )
        return replace(
            decision, proven=decision.proven and not level.oversight, note=note or decision.note
        )

    def close(self) -> None:
        self._engines.clear()

    @cached_property
    def _engines(self) -> EngineCache:
        return EngineCache(Resources(for_levels=True))

    def _engine(self, game: AnyGame, level: Level) -> Engine:
        return self._engines.get(game) if level.expert else plain_engine_for(game)


class Easy(LevelPlayer):
    id = "easy"
    title = tr("Easy")
    description = tr("Makes plenty of mistakes")
    number = 3


class Medium(LevelPlayer):
    id = "medium"
    title = tr("Medium")
    description = tr("Sees simple threats")
    number = CAREFUL_FROM


class Hard(LevelPlayer):
    id = "hard"
    title = tr("Hard")
    description = tr("Looks several moves ahead")
    number = 14


class NumberedLevel(LevelPlayer):
    id = "level"
    title = tr("Level")
    description = tr("One of twenty, or the one that matches you")

    n = Option[int | None](None, "Level", kind=int, low=LEVELS[0], high=LEVELS[-1], hidden=True)

    def __init__(self, /, **options: object) -> None:
        super().__init__(**options)
        self.number = self.n or FIRST_LEVEL

    @classmethod
    def offers(cls, game: AnyGame) -> Mapping[str, str]:
        return {cls.id: MATCH_TITLE}

    @classmethod
    def spec(cls, number: int) -> str:
        return f"{cls.id}:n={number}"


def _until(deadline: float, request: Request) -> Request:
    seconds = max(deadline - time.monotonic(), LEAST_SEARCH_SECONDS)
    return replace(request, limits=request.limits.within(time=seconds))


def _book_moves(request: Request, number: int) -> list[Move]:
    """One move from the game's opening book, or none. A higher level stays in it for longer."""
    game = request.game
    if not isinstance(game, Openings) or len(request.moves) >= 2 + number:
        return []
    weights = game.opening_choices(request.state, number >= CAREFUL_FROM)
    moves = [move for move in request.candidates if weights.get(move, 0) > 0] if weights else []
    return request.rng.choices(moves, [weights[move] for move in moves]) if moves else []


def _ending_moves(request: Request) -> list[Move]:
    """In a basic ending, the candidates that do not spoil it. Otherwise none."""
    game = request.game
    sound = game.basic_ending_moves(request.state) if isinstance(game, BasicEndings) else ()
    return [move for move in request.candidates if move in sound]
