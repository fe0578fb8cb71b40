"""Easy, Medium and Hard, and twenty numbered levels. A game may say what each of them means."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property

from boardgames.ai import jit
from boardgames.ai.alphabeta import AlphaBeta
from boardgames.ai.expertise import COMPILING, Expertise
from boardgames.ai.jit.kernels import modules_for
from boardgames.ai.ladder import LEVELS, level_of
from boardgames.ai.mcts import TreeSearch
from boardgames.ai.random_player import RandomPlayer
from boardgames.ai.slips import Careless, among, moves_in_mind
from boardgames.ai.tactics import win_in_one
from boardgames.core.abilities import Openings
from boardgames.core.game import AnyGame, Game, Level, has_evaluation
from boardgames.core.options import Option
from boardgames.core.player import Decision, Player, Request

STEPS_A_NODE = 2
"""A move in a random playout costs about half as much as a node of alpha-beta."""
MATCH_TITLE = "Match me"
FIRST_LEVEL = 4
"""Where Match me begins."""
SOUND_FROM = 8
"""From this level up, the openings are sound ones."""
LESSON_POSITIONS = 100_000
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
        slips = request.rng.random() < level.random_moves
        if self.sees_every_win and (win := win_in_one(request)):
            return win
        if known := _from_the_book(request, self.like_level):
            request, slips = among(request, [known.move]), False  # It is still scored.
        if slips:
            return RandomPlayer().choose(request)
        if not has_evaluation(game):
            steps = STEPS_A_NODE * level.nodes
            return TreeSearch(request, request.limits, steps, self.sees_every_threat).run()
        limits = request.limits.within(depth=level.depth, nodes=level.nodes)
        return AlphaBeta(request, limits, game.evaluate, level.noise).run()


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
            self._get_ready(game, wait)

    def choose(self, request: Request) -> Decision:
        game, level, note = request.game, level_of(request.game, self.number), ""
        if known := _from_the_book(request, self.number):
            return known
        if level.expert and not self._get_ready(game, wait=False):
            level = level_of(game, self.number, expert=False)
            note = COMPILING if modules_for(game) else self._expertise.lessons(game).note
        if level.random_moves and request.rng.random() < level.random_moves:
            return RandomPlayer().choose(request)
        is_blind = not (level.expert or has_evaluation(game))
        request = among(request, moves_in_mind(request, level.oversight, nearby=is_blind))
        decision = self._search(request, level)
        return replace(decision, proven=decision.proven and not level.oversight, note=note)

    def close(self) -> None:
        self._expertise.close()

    @cached_property
    def _expertise(self) -> Expertise:
        return Expertise(megabytes=2, positions=LESSON_POSITIONS)

    def _search(self, request: Request, level: Level) -> Decision:
        game, limits = request.game, request.limits.within(depth=level.depth, nodes=level.nodes)
        if level.expert and modules_for(game):
            searcher = self._expertise.searcher(game)
            searcher.forget()
            return searcher.choose(request, limits)
        if level.expert and (value := self._expertise.lessons(game).latest()):
            return value.choose(request, limits)
        if has_evaluation(game):
            return Careless(request, limits, level).run()
        return TreeSearch(request, request.limits, STEPS_A_NODE * level.nodes, careful=False).run()

    def _get_ready(self, game: AnyGame, wait: bool) -> bool:
        """Says whether the kernel is compiled, or the game learned."""
        if modules := modules_for(game):
            return (wait or jit.ready(*modules)) and bool(self._expertise.searcher(game))
        lessons = self._expertise.lessons(game)
        return bool(lessons.wait() if wait else lessons.latest())


def _from_the_book(request: Request, number: int) -> Decision | None:
    """A higher level follows the lines further."""
    game = request.game
    if not isinstance(game, Openings) or len(request.moves) >= 2 + number:
        return None
    known = game.opening_choices(request.state, number >= SOUND_FROM)
    moves = [move for move in request.candidates if known.get(move, 0) > 0] if known else []
    return Decision(request.rng.choices(moves, [known[m] for m in moves])[0]) if moves else None
