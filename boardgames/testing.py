"""The conformance check: it plays seeded random games and checks that a game keeps the contract.

def test_my_game():
    boardgames.testing.check_game(MyGame())
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from itertools import islice
from math import isqrt
from random import Random
from typing import Any

from boardgames.ai.jit.kernels import load_kernel, modules_for
from boardgames.core.abilities import (
    MoveOrdering,
    MovesInParts,
    NoisyMoves,
    PositionText,
    PracticeEndings,
    QuickReading,
)
from boardgames.core.chance import Chances, chances_in, check_chances, has_chance
from boardgames.core.draft import TAKE_BACK, Draft, draft_of
from boardgames.core.errors import MoveError, PluginError, describe
from boardgames.core.game import MAX_EVALUATION, AnyGame, Outcome, Side
from boardgames.core.gesture import Gesture
from boardgames.core.match import Match
from boardgames.core.perft import perft
from boardgames.core.position import Position
from boardgames.core.svg import drawing_fault
from boardgames.core.tutorial import Tutorial
from boardgames.core.view import Piece

__all__ = ["ConformanceError", "check_game", "perft"]

_MAX_MOVES_SHOWN = 400
_MAX_PARTS = 100


class ConformanceError(AssertionError):
    """A game broke the contract. `moves` lead from the start to the position where it did."""

    def __init__(self, problem: str, moves: list[str]) -> None:
        shown = moves if len(moves) <= _MAX_MOVES_SHOWN else [*moves[:40], "...", *moves[-10:]]
        count = "1 move" if len(moves) == 1 else f"{len(moves):,} moves"
        where = f"after {count}: {' '.join(shown)}"
        super().__init__(f"{problem}\n  {where if moves else 'at the start'}")
        self.problem = problem
        self.moves = moves


class _CheckError(Exception):
    """A failed check. `checked_games` adds the moves and raises it as a `ConformanceError`."""


def check_game(game: AnyGame, games: int = 20, seed: int = 0, max_plies: int = 2_000) -> int:
    """Play random games, checking each position. Returns how many positions were checked."""
    return sum(islice(checked_games(game, seed, max_plies), games))


def checked_games(game: AnyGame, seed: int = 0, max_plies: int = 2_000) -> Iterator[int]:
    """Check random games endlessly, and yield the number of positions in each."""
    rng = Random(seed)
    kernel_difference = _kernel_check(game)
    while True:
        played: list[str] = []
        try:
            _check_tutorial(game)
            _check_endings(game)
            _play_one(game, rng, played, max_plies, kernel_difference)
        except _CheckError as failure:
            raise ConformanceError(str(failure), played) from failure.__cause__
        yield len(played) + 1


def _kernel_check(game: AnyGame) -> Callable[[Any], str]:
    """A function that says how the kernel differs from the Python rules in a state, or ""."""
    if has_chance(game) and "kernel_module" in vars(type(game)):
        raise ConformanceError("a kernel cannot take chance; remove kernel_module()", [])
    if not modules_for(game):
        return lambda state: ""
    try:
        kernel = load_kernel(game)
    except PluginError as error:
        raise ConformanceError(str(error), []) from None
    from boardgames.ai.compiled.agreement import Agreement

    return Agreement(game, kernel).difference


def _check_tutorial(game: AnyGame) -> None:
    """Only the class's own, since one that a variant inherits need not fit it."""
    if isinstance(tutorial := vars(type(game)).get("how_to_play"), Tutorial):
        for number, rule in enumerate(tutorial.rules, 1):
            with _calling(f"rule {number} of how_to_play"):
                _, answers = rule.posed(tutorial.game_like(game))
            _require(answers or not rule.task, f"rule {number} has a task, but no legal move")


def _check_endings(game: AnyGame) -> None:
    with _calling("practice_endings"):
        endings = list(game.practice_endings()) if isinstance(game, PracticeEndings) else []
    for number, ending in enumerate(endings, 1):
        with _calling(f"ending {number} of practice_endings"):
            (match := Match(game, ending.position)).replay(ending.moves)
        _require(
            ending.goal in ("win", "draw"), f'the goal of ending {number} is not "win" or "draw"'
        )
        _require(not match.outcome, f"ending {number} is over before it begins")


def _require(condition: object, problem: str) -> None:
    if not condition:
        raise _CheckError(problem)


@contextmanager
def _calling(what: str) -> Iterator[None]:
    """Report any exception in the block as a failed check that names `what` was called."""
    try:
        yield
    except _CheckError:
        raise
    except PluginError as error:
        raise _CheckError(str(error)) from error.__cause__
    except (Exception, SystemExit) as error:
        raise _CheckError(f"{what} raised {describe(error)}") from error


def _play_one(
    game: AnyGame,
    rng: Random,
    played: list[str],
    max_plies: int,
    kernel_difference: Callable[[Any], str],
) -> None:
    """Play one random game, checking each position, and append its moves to `played`."""
    if not all(isinstance(text, str) for text in (game.title, game.rules, game.how_to_play)):
        raise _CheckError("title, rules or how_to_play is no text")
    with _calling("sides"):
        _require(list(map(type, game.sides)) == [Side, Side], "sides must be two Side values")
    with _calling("start()"):
        state = image = game.start()
    with _calling("key()"):
        _require(game.key(state) == game.key(game.start()), "start() differs from call to call")
    while True:
        moves, outcome = _check_rules(game, state)
        before = _snapshot(game, state)
        chances = _check_chances(game, state, moves)
        _check_places(game, state, [] if chances else moves, outcome)
        words = _check_notation(game, state, moves)
        if not chances:
            _check_entering(game, state, words, rng)
        _check_abilities(game, state, moves, outcome, bool(chances))
        _check_drawing(game, state)
        with _calling("the kernel"):
            difference = kernel_difference(state)
        _require(not difference, f"the kernel differs from the rules: {difference}")
        with _calling("the encoding's mirror"):
            images = {} if has_chance(game) else _check_mirror(game, state, image)
        if outcome:
            return
        _require(len(played) < max_plies, f"the game has not ended after {max_plies:,} plies")
        weights = [chances[move] for move in words.values()] if chances else None
        options = list(words.items())
        word, move = rng.choices(options, weights)[0] if weights else rng.choice(options)
        call = f"play({word})"
        with _calling(call):
            after = game.play(state, move)
        if _snapshot(game, state) != before:
            raise _CheckError(f"{call} changed the state in place; it must return a new state")
        with _calling(call):
            again = game.play(state, move)
        played.append(word)
        _require(_snapshot(game, after) == _snapshot(game, again), "play() is not repeatable")
        state = after
        with _calling("play()"):
            image = game.play(image, images[move]) if images else after


def _snapshot(game: AnyGame, state: Any) -> object:
    """A copy of everything observable about a state, to detect changes made in place."""
    with _calling("key()"):
        key = game.key(state)
        if not _is_hashable(key):
            raise _CheckError("key() is not hashable: make the state immutable, or define key()")
    with _calling("view()"):
        pieces = dict(game.view(state).pieces)
    with _calling("moves()"):
        return key, hash(key), pieces, game.turn(state), tuple(game.moves(state))


def _is_hashable(value: object) -> bool:
    try:
        hash(value)
    except TypeError:
        return False
    return True


def _check_rules(game: AnyGame, state: Any) -> tuple[list[Any], Outcome | None]:
    with _calling("turn()"):
        _require(game.turn(state) in (0, 1), f"turn() is {game.turn(state)!r}, not 0 or 1")
    with _calling("moves()"):
        offered = game.moves(state)
        _require(hasattr(offered, "__len__"), "moves() must return a list or a tuple")
        moves = list(offered)
        _require(all(map(_is_hashable, moves)), "a move is not hashable")
        _require(len(set(moves)) == len(moves), "moves() lists a move twice")
    with _calling("outcome()"):
        outcome = game.outcome(state)
        if outcome is None:
            _require(moves, "there is no move and no outcome; a pass must be a move")
        else:
            _require(outcome.winner in (0, 1, None), f"the winner is {outcome.winner!r}")
            _require(outcome.reason, "the outcome gives no reason")
            _require(outcome.claimable or not moves, "the game is over, but moves() is not empty")
            _require(outcome.winner is None or not outcome.claimable, "only a draw is claimable")
            _require(outcome.winner is not None or game.has_draws, "a draw, but has_draws is false")
    return moves, outcome


def _check_chances(game: AnyGame, state: Any, moves: list[Any]) -> Chances:
    with _calling("chances()"):
        chances, again = (chances_in(game)(state) if moves else {} for _ in range(2))
    try:
        check_chances(chances, tuple(moves))
    except (TypeError, ValueError) as error:
        raise _CheckError(str(error)) from None
    _require(chances == again, "chances() is not repeatable")
    return chances


def _check_entering(game: AnyGame, state: Any, words: dict[str, Any], rng: Random) -> None:
    """Check the gestures of the moves or, if they have parts, make one from random parts."""
    if not (isinstance(game, MovesInParts) and words):
        _check_gestures_differ({word: game.gesture(state, move) for word, move in words.items()})
        return
    with _calling("parts()"):
        draft: Draft | str = draft_of(Position(game, state))
        for _ in range(_MAX_PARTS):
            if isinstance(draft, str):
                return
            _check_gestures_differ(draft.gestures)
            draft = draft.after(rng.choice([name for name in draft.gestures if name != TAKE_BACK]))
    raise _CheckError(f"a move has not ended after {_MAX_PARTS} parts")


def _check_notation(game: AnyGame, state: Any, moves: list[Any]) -> dict[str, Any]:
    """Check that each move's notation parses back to it. Returns the moves by their notation."""
    with _calling("notate()"):
        words = [game.notate(state, move) for move in moves]
    for move, word in zip(moves, words, strict=True):
        with _calling("split_moves()"):
            is_word = isinstance(word, str) and game.split_moves(word) == [word]
        _require(is_word, f"the notation of {move!r} is {word!r}, which is not one word")
        with _calling(f"parse({word!r})"):
            try:
                read = game.parse(state, word)
            except MoveError as error:
                raise _CheckError(f"notation does not round-trip: {word!r}: {error}") from None
        _require(
            read == move,
            f"notation does not round-trip: {move!r} is written {word!r}, which reads as {read!r}",
        )
    with _calling("parse() of nonsense, in place of a MoveError,"):
        try:
            game.parse(state, "no-such-move")
        except MoveError:
            return dict(zip(words, moves, strict=True))
    raise _CheckError("parse() accepts nonsense; it must raise a MoveError")


def _check_places(game: AnyGame, state: Any, moves: list[Any], outcome: Outcome | None) -> None:
    with _calling("view()"):
        view = game.view(state)
        layout = view.layout
        for piece in view.pieces.values():
            if not isinstance(piece, Piece):
                raise _CheckError(f"{piece!r} is not a Piece")
        for cell in (*view.pieces, *view.alerts, *(outcome.line if outcome else ())):
            _require(cell in layout, f"the cell {cell} is not on the board")
    with _calling("gesture()"):
        for move in moves:
            for step in game.gesture(state, move).steps:
                if not (step.cells and all(cell in layout for cell in step.cells)):
                    where = f"a step in the gesture of {move!r}"
                    raise _CheckError(f"{where} is not on the board: {step.cells}")


def _check_drawing(game: AnyGame, state: Any) -> None:
    """Run the checks of a live match, and check that the board and each piece can be drawn."""
    with _calling("the look"):
        position = Position(game, state)
        position.validate_view()
    view = position.view
    gestures = position.gestures.values()
    wrapped = "give it the elements inside the <svg>" if "<svg" in view.layout.background else ""
    if fault := drawing_fault(view.layout.background) or wrapped:
        raise _CheckError(f"the board's background cannot be drawn: {fault}")
    for piece in {
        *view.pieces.values(),
        *(piece for tray in view.trays for piece in tray),
        *(side.piece for side in game.sides),
        *(step.preview for gesture in gestures for step in gesture.steps),
        *(gesture.choice.piece for gesture in gestures if gesture.choice),
    }:
        if piece and (fault := drawing_fault(piece.svg) or drawing_fault(piece.badge)):
            raise _CheckError(f"the piece {piece.letter!r} cannot be drawn: {fault}")


def _check_mirror(game: AnyGame, state: Any, image: Any) -> dict[Any, Any]:
    """Check that `image`, the state reached by the mirrored moves, is `state` mirrored.

    Returns the mirror image of each legal move.
    """
    encoding = game.encoding
    if not (encoding and encoding.mirror):
        return {}
    mirror = list(encoding.mirror)
    actions = list(range(encoding.actions))
    if sorted(mirror) != actions or [mirror[action] for action in mirror] != actions:
        raise _CheckError(f"the mirror must pair each of the {len(actions)} actions with its image")
    cells = list(encoding.cells(state))
    width = encoding.width or isqrt(len(cells))
    _require(len(cells) % width == 0, f"the encoding's cells do not make rows of {width}")
    rows = (cells[start : start + width] for start in range(0, len(cells), width))
    mirrored = [cell for row in rows for cell in reversed(row)]
    legal = {encoding.action(move): move for move in game.moves(image)}
    images = {move: mirror[encoding.action(move)] for move in game.moves(state)}
    ours, theirs = ((game.turn(s), (o := game.outcome(s)) and o.result) for s in (state, image))
    _require(
        list(encoding.cells(image)) == mirrored
        and set(images.values()) == set(legal)
        and ours == theirs,
        "the mirror is wrong: the images of the moves do not lead to the image of the position",
    )
    return {move: legal[action] for move, action in images.items()}


def _check_gestures_differ(gestures: Mapping[Any, Gesture]) -> None:
    """Every sequence of clicks must lead to one move at most."""
    endings: dict[object, list[str]] = {}
    clicks: dict[object, tuple[object, str]] = {}
    for word, gesture in gestures.items():
        endings.setdefault(gesture.steps, []).append(word)
        for index, step in enumerate(gesture.steps):
            for trigger in (*step.cells, *filter(None, [step.key])):
                click = gesture.steps[:index], trigger
                other_step, other = clicks.setdefault(click, (step, word))
                if other_step != step:
                    raise _CheckError(f"{other} and {word} have steps that overlap at {trigger}")
    for word, gesture in gestures.items():
        for length in range(1, len(gesture.steps)):
            for shorter in endings.get(gesture.steps[:length], ()):
                raise _CheckError(f"the gesture of {shorter} is the beginning of that of {word}")
        twins = endings[gesture.steps]
        if gesture.steps and len(twins) > 1:
            choices = {gestures[twin].choice for twin in twins} - {None}
            _require(
                len(choices) == len(twins),
                f"two moves have one gesture: {twins[0]} and {twins[1]}; give each its own Choice",
            )


def _check_abilities(
    game: AnyGame, state: Any, moves: list[Any], outcome: Outcome | None, is_roll: bool
) -> None:
    if not outcome:
        with _calling("evaluate()"):
            value = game.evaluate(state)
        _require(
            isinstance(value, int) and abs(value) <= MAX_EVALUATION,
            f"evaluate() is {value!r}, not a whole number within {MAX_EVALUATION:,} of zero",
        )
    if isinstance(game, MoveOrdering) and not is_roll:
        with _calling("ordered_moves()"):
            ordered = game.ordered_moves(state)
            same = len(ordered) == len(moves) and set(ordered) == set(moves)
        _require(same, "ordered_moves() is not moves() in another order")
    if isinstance(game, NoisyMoves) and not is_roll:
        with _calling("noisy_moves()"):
            _require(set(game.noisy_moves(state)) <= set(moves), "a noisy move is not legal")
    if isinstance(game, QuickReading):
        for move in moves:
            with _calling("follow()"):
                word = game.notate(state, move)
                written, after = game.read_and_play(state, word)
                same = (written, game.key(after)) == (word, game.key(game.play(state, move)))
            _require(same, f"follow({word!r}) differs from parse(), notate() and play()")
    if (encoding := game.encoding) and not is_roll:
        with _calling("the encoding"):
            cells = list(encoding.cells(state))
            count = len(encoding.cells(game.start()))
            actions = {encoding.action(move) for move in moves}
        fits = len(cells) == count and all(0 <= cell < min(encoding.kinds, 256) for cell in cells)
        _require(fits, f"the encoding must give {count} cells, each below {encoding.kinds}")
        _require(
            len(actions) == len(moves) and actions <= set(range(encoding.actions)),
            f"the encoding must give each move an action of its own, below {encoding.actions}",
        )
    if isinstance(game, PositionText) and moves:
        with _calling("writing and reading the position"):
            text = game.write_position(state)
            same = game.key(game.read_position(text)) == game.key(state)
        _require(same, f"position text does not round-trip: {text!r}")
