"""`Match`: one game from its first move to its end. It checks legality, and does no I/O."""

import reprlib
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from random import Random, SystemRandom
from typing import Any, Self

from boardgames.core.abilities import Opening, PositionText
from boardgames.core.chance import chances_in, roll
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
from boardgames.core.marking import cells_to_mark
from boardgames.core.phrase import tr
from boardgames.core.player import (
    Decision,
    Limits,
    Player,
    Request,
    cannot_play_error,
    check_is_player,
)
from boardgames.core.position import DIAGRAM_OUTCOME, Ply, Position
from boardgames.core.starts import starting_state
from boardgames.core.status import ending, to_act
from boardgames.core.text import quoted
from boardgames.core.tree import Node

MAX_OPENING_PLIES = 60


def implied_pass(game: AnyGame, state: Any, moves: Sequence[Move], word: str) -> Sequence[Move]:
    """The forced pass that a move list left out before `word`, as a sequence of one or no moves."""
    if len(moves) != 1 or not isinstance(word, str) or chances_in(game)(state):
        return ()
    if game.gesture(state, moves[0]) != Gesture():
        return ()
    after = game.play(state, moves[0])
    return moves if _is_legal(game, after, word) and not _is_legal(game, state, word) else ()


def _is_legal(game: AnyGame, state: Any, word: str) -> bool:
    with suppress(MoveError):
        return bool(moves := game.moves(state)) and game.parse(state, word) in moves
    return False


def game_over_error(game: AnyGame, outcome: Outcome | None) -> IllegalMoveError:
    """The error for a move that is played after the game has ended."""
    assert outcome is not None
    reason = outcome.reason
    if outcome == DIAGRAM_OUTCOME:
        return IllegalMoveError(tr("it is a diagram: {reason}", reason=reason))
    if outcome.winner is None:
        return IllegalMoveError(tr("the game is already drawn ({reason})", reason=reason))
    winner = game.sides[outcome.winner].name
    return IllegalMoveError(
        tr("the game is already won by {side} ({reason})", side=winner, reason=reason)
    )


def check_is_a_choice(match: "Match") -> None:
    """Raise an `InputError` unless a side has a move to choose."""
    here = match.position
    if not here.moves:
        raise game_over_error(match.game, match.outcome)
    if here.chances:
        example = here.notate(here.moves[-1])
        name = match.game.sides[here.turn].name
        message = tr("{side} must roll first; add a roll to the moves, such as {roll}")
        raise InputError(message.format(side=name, roll=example))


@dataclass(frozen=True)
class History:
    """An immutable copy of a match's moves, and of the position before and after each."""

    start_text: str | None
    positions: tuple[Position, ...]
    plies: tuple[Ply, ...]

    @classmethod
    def along(cls, start_text: str | None, nodes: Sequence[Node]) -> Self:
        """The history of a path of nodes that starts at a root."""
        plies = tuple(node.ply for node in nodes if node.ply)
        return cls(start_text, tuple(node.position for node in nodes), plies)

    @property
    def game(self) -> AnyGame:
        return self.positions[0].game

    @cached_property
    def alternates(self) -> bool:
        """Whether the sides have taken turns so far, with no roll and no two moves in a row."""
        return not any(each.chances for each in self.positions) and all(
            before.turn != after.turn or not after.moves
            for before, after in pairwise(self.positions)
        )

    @property
    def ends_with_a_roll(self) -> bool:
        return bool(self.plies) and self.plies[-1].is_roll

    def text_at(self, ply: int) -> str:
        """The position after `ply` plies as text. In a game with no position text, the moves."""
        if isinstance(game := self.game, PositionText):
            with blame(self.game.title):
                return game.write_position(self.positions[ply].state)
        return " ".join(each.text for each in self.plies[:ply])

    def opening_at(self, ply: int) -> Opening | None:
        """The last named opening that was reached within `ply` plies."""
        positions = reversed(self.positions[: min(ply, MAX_OPENING_PLIES) + 1])
        return next(filter(None, (position.opening for position in positions)), None)

    @property
    def marked(self) -> set[CellId]:
        """The cells to highlight: the winning line, or else those that the last move changed."""
        here = self.positions[-1]
        if here.outcome and here.outcome.line:
            return set(here.outcome.line)
        if not (ply := self.last_choice(len(self.plies))):
            return set()
        return cells_to_mark(self.positions[ply - 1], self.plies[ply - 1].move, self.positions[ply])

    def last_choice(self, ply: int) -> int:
        """The number of plies up to the last of the first `ply` that is no roll; or 0."""
        return next((count for count in range(ply, 0, -1) if not self.plies[count - 1].is_roll), 0)

    def up_to(self, ply: int) -> "Match":
        """A new match with the first `ply` plies played."""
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
    """A game in progress, from the standard start or from a `position` given as text.

    Its moves and variations form a tree. `node` is the current place in it, and `plies` and
    `positions` lead there from `root`. `revision` increases with every change.
    """

    def __init__(self, game: AnyGame, position: str | None = None) -> None:
        check_is_game(game)
        with blame(game.title):
            state, position = starting_state(game, position)
        self.game: AnyGame = game
        self.start_text = position
        self.node = self.root = Node(Position(game, state))
        self.positions = [self.root.position]
        self.plies: list[Ply] = []
        self.revision = 0
        self._undone: list[Node] = []
        self._declared: Outcome | None = None

    def __repr__(self) -> str:
        moves = "1 move" if len(self.plies) == 1 else f"{len(self.plies):,} moves"
        return f"<Match of {self.game.title}: {moves}, {self.result}>"

    def __str__(self) -> str:
        from boardgames.drawing.text import view_as_text

        return f"{view_as_text(self.position.view, self.game.sides)}\n{state_of_play(self)}"

    def _repr_svg_(self) -> str:
        """The picture that a Jupyter notebook shows."""
        from boardgames.drawing.svg import view_as_svg

        title = f"{self.game.title}. {state_of_play(self)}"
        return view_as_svg(self.position.view, self.game.sides, self.history.marked, title)

    def __getstate__(self) -> dict[str, Any]:
        """Flatten the tree, or copying or pickling a long game would hit the recursion limit."""
        nodes = [self.root]
        for node in nodes:
            nodes += node.children
        index = {node: number for number, node in enumerate(nodes)}
        rows = [(n.position, n.ply, n.note, n.preface, n.parent and index[n.parent]) for n in nodes]
        undone = [index[node] for node in self._undone]
        return vars(self) | {"root": rows, "node": index[self.node], "_undone": undone}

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
        """Whether the outcome came from `end`, as in a resignation, and not from the rules."""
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
            raise game_over_error(self.game, self.outcome)
        with blame(self.game.title):
            move: Move = self.game.parse(self.state, text)
        return move

    def play(self, move: Move) -> None:
        if self.outcome:
            raise game_over_error(self.game, self.outcome)
        if move not in self.position.moves:
            raise IllegalMoveError(self._illegal_move_message(move))
        self._advance(move)

    def roll(self, seed: int | str | None = None) -> Move:
        """An outcome of the roll that is due. It is not played.

        It comes from the system's generator. With a `seed`, a side's nth roll is always the same.
        """
        if not self.position.chances:
            raise UsageError("no roll is due; match.position.chances is empty")
        rolls = sum(ply.is_roll and ply.side == self.turn for ply in self.plies)
        rng = SystemRandom() if seed is None else Random(f"dice {seed}/{self.turn}/{rolls}")
        return roll(self.position.chances, rng)

    def replay(self, moves: str | Iterable[str]) -> None:
        """Play moves given as text, going past claimable draws and adding omitted forced passes."""
        if self._declared:
            raise game_over_error(self.game, self.outcome)
        with blame(self.game.title):
            words = self.game.split_moves(moves) if isinstance(moves, str) else moves
        if not isinstance(words, Iterable):
            raise UsageError(f"written moves are text, such as {quoted(moves)}, not {moves!r}")
        for word in words:
            try:
                with blame(self.game.title):
                    passes = implied_pass(self.game, self.state, self.position.moves, word)
                for move in passes:
                    self._advance(move)
                self._advance(self.parse(word))
            except MoveError as error:
                message = tr("move {number}: {error}", number=len(self.plies) + 1, error=error)
                raise type(error)(message) from None

    def end(self, outcome: Outcome) -> None:
        """End the game with an outcome that the rules did not give, such as a resignation."""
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
        """Go to any node of the tree. A new move played there is added as a variation."""
        if not isinstance(node, Node):
            raise UsageError("go_to takes a node, such as match.node.path()[ply]")
        root, *path = node.path()
        if root is not self.root:
            raise InputError("that node belongs to another match, or its move was replaced")
        self.node = root
        self.positions = [root.position]
        self.plies = []
        self._undone = []
        self._declared = None
        self.revision += 1
        for step in path:
            self._enter(step)

    def request(
        self,
        seed: int | None = None,
        limits: Limits | None = None,
        report: Callable[[Decision], None] = lambda decision: None,
    ) -> Request:
        """A `Request` for the current position. Its `rng` is seeded from `seed` and the ply."""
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
        """Ask a player for its move. The move is checked to be legal, but is not played.

        If a roll is due, the player is not asked, and the answer is `roll(seed)`.
        """
        title = check_is_player(player)
        if isinstance(seed, Limits) or isinstance(limits, int | float):
            raise UsageError("limits are given as in match.ask(player, limits=Limits(time=1))")
        if not self.position.moves:
            raise game_over_error(self.game, self.outcome)
        if self.position.chances:
            return Decision(self.roll(seed))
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
            with blame(title):  # The wrong game is a likelier cause than a bug, so check that.
                if not player.supports(self.game):
                    raise cannot_play_error(title, self.game) from None
            raise
        return decision

    def _illegal_move_message(self, move: object) -> str:
        if isinstance(move, Decision):
            return "that is a Decision; play its move, as in match.play(decision.move)"
        if isinstance(move, str) and not any(isinstance(m, str) for m in self.position.moves):
            text = quoted(move)
            calls = f"match.replay({text}) or match.play(match.parse({text}))"
            return f"{text} is text, not a move; use {calls}"
        legal = f"match.position.moves are {reprlib.repr(self.position.moves)}"
        return f"{reprlib.repr(move)} is not a legal move; {legal}, and match.replay takes notation"

    def _advance(self, move: Move) -> None:
        """Play a legal move. If a move was undone here, the new one replaces it in the tree."""
        siblings = self.node.children
        undone = self._undone[-1] if self._undone else None
        existing = (c for c in siblings if c is not undone and c.ply and c.ply.move == move)
        child = next(existing, None) or self.node.add(move)
        if undone:
            siblings.remove(child)
            siblings[siblings.index(undone)] = child
            undone.parent = None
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
    names = names or [side.name for side in match.game.sides]
    if match.outcome:
        return ending(match.outcome, names)
    return to_act(match.position, names[match.turn])
