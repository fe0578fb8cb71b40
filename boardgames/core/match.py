"""One game from its first move to its end. No I/O and no threads; it alone checks legality."""

import reprlib
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from random import Random
from typing import Any, Self

from boardgames.core.abilities import Opening, PositionText
from boardgames.core.errors import (
    IllegalMoveError,
    InputError,
    MoveError,
    PluginError,
    UsageError,
    blame,
)
from boardgames.core.game import AnyGame, Move, Outcome, check_is_game
from boardgames.core.gesture import Gesture
from boardgames.core.layout import CellId
from boardgames.core.player import Decision, Limits, Player, Request, check_is_player
from boardgames.core.position import NO_GAME, Ply, Position
from boardgames.core.text import plural, quoted
from boardgames.core.tree import Node
from boardgames.core.view import changed_cells

LONGEST_OPENING = 60
"""In plies."""


def start_of(game: AnyGame, position: str | None) -> tuple[Any, str | None]:
    """The first state, and its text as the game writes it; None for the usual start."""
    if position is None:
        return game.start(), None
    if not isinstance(game, PositionText):
        raise InputError(f"{game.title} has no position text; replay its moves instead")
    state = game.read_position(position)
    return state, game.write_position(state)


def unwritten_pass(game: AnyGame, state: Any, moves: Sequence[Move], word: str) -> Sequence[Move]:
    """The legal `moves`, if they are just a pass, and the word is the move after it; or none."""
    if len(moves) != 1 or not isinstance(word, str) or game.gesture(state, moves[0]) != Gesture():
        return ()
    after = game.play(state, moves[0])
    return moves if _reads(game, after, word) and not _reads(game, state, word) else ()


def _reads(game: AnyGame, state: Any, word: str) -> bool:
    with suppress(MoveError):
        return bool(moves := game.moves(state)) and game.parse(state, word) in moves
    return False


def too_late(game: AnyGame, outcome: Outcome | None) -> IllegalMoveError:
    """The refusal of a move after the end."""
    assert outcome is not None
    if outcome == NO_GAME:
        return IllegalMoveError(f"it is a diagram: {outcome.reason}")
    if outcome.winner is None:
        return IllegalMoveError(f"the game is already drawn ({outcome.reason})")
    winner = game.sides[outcome.winner].name
    return IllegalMoveError(f"the game is already won by {winner} ({outcome.reason})")


@dataclass(frozen=True)
class History:
    """The moves of a match at one moment, and the position before and after each."""

    start_text: str | None
    positions: tuple[Position, ...]
    plies: tuple[Ply, ...]

    @classmethod
    def along(cls, start_text: str | None, nodes: Sequence[Node]) -> Self:
        """The nodes lead from a root."""
        plies = tuple(node.ply for node in nodes if node.ply)
        return cls(start_text, tuple(node.position for node in nodes), plies)

    @property
    def game(self) -> AnyGame:
        return self.positions[0].game

    @cached_property
    def alternates(self) -> bool:
        """Where a side may move twice, a win's plies do not tell how many moves it takes."""
        return all(
            one.turn != next_.turn or not next_.moves for one, next_ in pairwise(self.positions)
        )

    def text_at(self, ply: int) -> str:
        """A position as the game writes it; failing that, the moves that led to it."""
        if isinstance(game := self.game, PositionText):
            with blame(self.game.title):
                return game.write_position(self.positions[ply].state)
        return " ".join(each.text for each in self.plies[:ply])

    def opening_at(self, ply: int) -> Opening | None:
        """The name of the latest position that has one."""
        positions = reversed(self.positions[: min(ply, LONGEST_OPENING) + 1])
        return next(filter(None, (position.opening for position in positions)), None)

    @property
    def marked(self) -> set[CellId]:
        """The winning line, or else the cells that the last move changed."""
        here = self.positions[-1]
        if here.outcome and here.outcome.line:
            return set(here.outcome.line)
        if not self.plies:
            return set()
        before = self.positions[-2]
        heaps = {
            c
            for p in (before, here)
            for c, piece in p.view.pieces.items()
            if piece.heap is not None
        }
        marked = changed_cells(before.view, here.view) - heaps
        if heaps and not marked:  # Many heaps may have changed; the one that was picked matters.
            marked = {step.cells[0] for step in before.gestures[self.plies[-1].move].steps}
        return marked

    def up_to(self, ply: int) -> "Match":
        """A new match of the first moves."""
        match = Match(self.game)
        match.start_text = self.start_text
        match.root = node = Node(self.positions[0])
        for played, position in zip(self.plies[:ply], self.positions[1:], strict=False):
            child = Node(position, played, node)
            node.children.append(child)
            node = child
        match.go_to(node)
        return match


class Match:
    """A game in progress, from the usual start or from a written `position`.

    It is a cursor on a tree: `plies` and `positions` lead from the `root` to its `node`.
    `revision` rises with every change.
    """

    def __init__(self, game: AnyGame, position: str | None = None) -> None:
        check_is_game(game)
        with blame(game.title):
            state, position = start_of(game, position)
        self.game: AnyGame = game
        self.start_text = position
        self.node = self.root = Node(Position(game, state))
        self.positions = [self.root.position]
        self.plies: list[Ply] = []
        self.revision = 0
        self._undone: list[Node] = []
        self._declared: Outcome | None = None

    def __repr__(self) -> str:
        return f"<Match of {self.game.title}: {plural(len(self.plies), 'move')}, {self.result}>"

    def __str__(self) -> str:
        from boardgames.drawing.text import view_as_text

        return f"{view_as_text(self.position.view, self.game.sides)}\n{state_of_play(self)}"

    def _repr_svg_(self) -> str:
        """What a notebook shows."""
        from boardgames.drawing.svg import view_as_svg

        title = f"{self.game.title}. {state_of_play(self)}"
        return view_as_svg(self.position.view, self.game.sides, self.history.marked, title)

    def __getstate__(self) -> dict[str, Any]:
        """The tree is laid flat, or a long game would be too deep to copy or to pickle."""
        nodes = [self.root]
        for node in nodes:
            nodes += node.children
        place = {node: index for index, node in enumerate(nodes)}
        rows = [(n.position, n.ply, n.note, n.preface, n.parent and place[n.parent]) for n in nodes]
        undone = [place[node] for node in self._undone]
        return vars(self) | {"root": rows, "node": place[self.node], "_undone": undone}

    def __setstate__(self, state: dict[str, Any]) -> None:
        nodes: list[Node] = []
        for position, ply, note, preface, parent in state["root"]:
            nodes.append(Node(position, ply, nodes[parent] if ply else None, [], note, preface))
            if ply:
                nodes[parent].children.append(nodes[-1])
        vars(self).update(state, root=nodes[0], node=nodes[state["node"]])
        self.positions, self.plies = list(self.positions), list(self.plies)
        self._undone = [nodes[index] for index in state["_undone"]]

    @property
    def history(self) -> History:
        return History(self.start_text, tuple(self.positions), tuple(self.plies))

    @property
    def position(self) -> Position:
        return self.positions[-1]

    @property
    def state(self) -> Any:
        return self.position.state

    @property
    def turn(self) -> int:
        return self.position.turn

    @property
    def outcome(self) -> Outcome | None:
        return self._declared or self.position.outcome

    @property
    def result(self) -> str:
        return self.outcome.result if self.outcome else "*"

    @property
    def notation(self) -> list[str]:
        return [ply.text for ply in self.plies]

    @property
    def position_text(self) -> str:
        return self.text_at(len(self.plies))

    def text_at(self, ply: int) -> str:
        return self.history.text_at(ply)

    @property
    def decided_off_the_board(self) -> bool:
        """Whether `end` gave the outcome."""
        return self._declared is not None

    @property
    def can_redo(self) -> bool:
        return bool(self._undone) and not self._declared

    def up_to(self, ply: int) -> "Match":
        return self.history.up_to(ply)

    def parse(self, text: str) -> Move:
        """The legal move that `text` stands for."""
        if not isinstance(text, str):
            raise UsageError(f"a written move is text, such as {quoted(text)}, not {text!r}")
        if not self.position.moves:
            raise too_late(self.game, self.outcome)
        with blame(self.game.title):
            move: Move = self.game.parse(self.state, text)
        return move

    def play(self, move: Move) -> None:
        if self.outcome:
            raise too_late(self.game, self.outcome)
        if move not in self.position.moves:
            raise IllegalMoveError(self._way_to_play(move))
        self._advance(move)

    def replay(self, moves: str | Iterable[str]) -> None:
        """Play written moves, going past draws that could have been claimed.

        A pass that is forced need not be written.
        """
        if self._declared:
            raise too_late(self.game, self.outcome)
        with blame(self.game.title):
            words = self.game.split_moves(moves) if isinstance(moves, str) else moves
        if not isinstance(words, Iterable):
            raise UsageError(f"written moves are text, such as {quoted(moves)}, not {moves!r}")
        for word in words:
            try:
                with blame(self.game.title):
                    passes = unwritten_pass(self.game, self.state, self.position.moves, word)
                for move in passes:
                    self._advance(move)
                self._advance(self.parse(word))
            except MoveError as error:
                raise type(error)(f"move {len(self.plies) + 1}: {error}") from None

    def end(self, outcome: Outcome) -> None:
        """End the game off the board, as a resignation does."""
        if isinstance(outcome, str):
            raise UsageError("end takes an Outcome, such as Outcome(0, 'resignation')")
        self._declared = outcome
        self.revision += 1

    def undo(self) -> None:
        """Take back a result given by `end`, or else the last move."""
        if self._declared:
            self._declared = None
        elif self.node.parent:
            self._undone.append(self.node)
            self.node = self.node.parent
            del self.plies[-1], self.positions[-1]
        self.revision += 1

    def redo(self) -> None:
        if self.can_redo:
            self._enter(self._undone.pop())

    def go_to(self, node: Node) -> None:
        """Stand at any node of the tree. A move played there is a variation, and replaces none."""
        if not isinstance(node, Node):
            raise UsageError("go_to takes a node, such as match.node.path()[ply]")
        root, *path = node.path()
        if root is not self.root:
            raise InputError("that node belongs to another match, or its move was replaced")
        self.node, self.positions, self.plies = root, [root.position], []
        self._undone, self._declared, self.revision = [], None, self.revision + 1
        for step in path:
            self._enter(step)

    def request(
        self,
        seed: int | None = None,
        limits: Limits | None = None,
        report: Callable[[Decision], None] = lambda decision: None,
    ) -> Request:
        """The question that a player is asked here. Its chance derives from `seed` and the ply."""
        return Request(
            self.game,
            self.state,
            history=[position.state for position in self.positions[:-1]],
            moves=[ply.move for ply in self.plies],
            limits=limits or Limits(),
            rng=Random(None if seed is None else f"{seed}/{len(self.plies)}"),
            report=report,
        )

    def ask(
        self,
        player: Player,
        seed: int | None = None,
        limits: Limits | None = None,
        report: Callable[[Decision], None] = lambda decision: None,
    ) -> Decision:
        """The player's decision here, checked to be legal but not yet played."""
        title = check_is_player(player)
        if isinstance(seed, Limits) or isinstance(limits, int | float):
            raise UsageError("limits are given as in match.ask(player, limits=Limits(time=1))")
        if not self.position.moves:
            raise too_late(self.game, self.outcome)
        try:
            with blame(title):
                decision = player.choose(self.request(seed, limits, report))
                if not hasattr(decision, "move"):
                    raise PluginError(f"{title} must return Decision(move), not {quoted(decision)}")
                if decision.move not in self.position.moves:
                    raise PluginError(
                        f"{title} chose an illegal move: {reprlib.repr(decision.move)}"
                    )
        except PluginError:
            with blame(title):
                if not player.supports(self.game):
                    raise InputError(f"{title} cannot play {self.game.title}") from None
            raise
        return decision

    def _way_to_play(self, move: object) -> str:
        if isinstance(move, Decision):
            return "that is a Decision; play its move, as in match.play(decision.move)"
        if isinstance(move, str) and not any(isinstance(m, str) for m in self.position.moves):
            text = quoted(move)
            ways = f"match.replay({text}) or match.play(match.parse({text}))"
            return f"{text} is text, not a move; use {ways}"
        legal = f"match.position.moves are {reprlib.repr(self.position.moves)}"
        return f"{reprlib.repr(move)} is not a legal move; {legal}, and match.replay takes notation"

    def _advance(self, move: Move) -> None:
        """The move takes the place of any that was taken back here."""
        siblings, undone = self.node.children, self._undone[-1] if self._undone else None
        known = (c for c in siblings if c is not undone and c.ply and c.ply.move == move)
        child = next(known, None) or self.node.add(move)
        if undone:
            siblings.remove(child)
            siblings[siblings.index(undone)], undone.parent = child, None
            self._undone.clear()
        self._enter(child)

    def _enter(self, child: Node) -> None:
        assert child.ply is not None
        self.node = child
        self.plies.append(child.ply)
        self.positions.append(child.position)
        self.revision += 1


def state_of_play(match: Match, names: Sequence[str] = ()) -> str:
    """Who is to move, or how the game ended."""
    names, outcome = names or [side.name for side in match.game.sides], match.outcome
    if outcome is None:
        return f"{names[match.turn]} to move"
    return ending(outcome, names)


def ending(outcome: Outcome, names: Sequence[str]) -> str:
    return ": ".join(filter(None, [headline(outcome, names), outcome.reason]))


def headline(outcome: Outcome, names: Sequence[str]) -> str:
    if outcome == NO_GAME:
        return "Diagram"
    return "Draw" if outcome.winner is None else f"{names[outcome.winner]} wins"
