"""Compiled temporal-difference learning of an n-tuple network, on any kernel that gives cells.

A game is played to its end, and then learned from backward, by TD(lambda): each move's target mixes
the value of the same side's next move with that move's own target. Each weight has its own step
size, by temporal coherence: it slows down once its errors cancel.
"""

import math
from typing import TYPE_CHECKING

import numpy as np

from boardgames.ai.compiled.kernel import (
    ALL,
    COUNT,
    DRAWN,
    FLAGS,
    MAX_MOVES,
    MAX_STATE_WORDS,
    MOVE_MASK,
    OVER,
    RESULT,
    TURN,
    Kernel,
)
from boardgames.ai.compiled.machine import (
    Floats,
    Pointer,
    address,
    call,
    call_on_state,
    compiled,
    floats,
    helper,
    mix,
    offset,
    pointer,
    shr,
)
from boardgames.ai.learning.episode import MAX_PLIES, Episode
from boardgames.ai.learning.recipe import Recipe

if TYPE_CHECKING:
    from boardgames.ai.learning.ntuple import NTuple

LAMBDA = 0.5
MIN_RATE = 0.3
"""The share of the learning rate that a weight keeps when its errors cancel entirely."""
FINAL_RATE = 0.03
"""The learning rate falls evenly to this share of itself, so that the weights settle."""
OPENING_PLIES, OPENING_EXPLORATION = 2, 0.7
"""The first moves are mostly random, or it would learn only one opening."""
BOTH = -1

# The layout of the int64 memory. Those that stand for arrays and functions hold addresses.
MOVES, PLAY, ENCODE, DATA, CELL_COUNT, SLOTS, SIDE_SIZE, RANDOM = range(8)
WEIGHTS, ERRORS, STRIDES, CELLS, TRIAL, PATH, FLOATS, SCRIPT = range(8, 16)
START = 16
STATE, CHILD, LIST = (START + n * MAX_STATE_WORDS for n in (1, 2, 3))
SIDES = LIST + MAX_MOVES
EXPLORED = SIDES + MAX_PLIES
WORDS = EXPLORED + MAX_PLIES

# The layout of the array at FLOATS. BEST has an entry for each ply, and TARGETS for each side.
RATE, EXPLORATION, DISCOUNT, WIN, LOSS, DRAW, STEP, BEST = range(8)
TARGETS = BEST + MAX_PLIES


@helper
def _random_below(memory: Pointer, count: int) -> int:
    memory[RANDOM] += 1
    return shr(mix(memory[RANDOM]), 32) * count >> 32


@helper
def _row(memory: Pointer, array: int, index: int) -> Pointer:
    return offset(pointer(memory[array]), index * memory[SLOTS])


@helper
def _weights(memory: Pointer, side: int) -> Floats:
    return floats(memory[WEIGHTS] + 4 * side * memory[SIDE_SIZE])


@helper
def _value(memory: Pointer, side: int, indices: Pointer) -> float:
    weights = _weights(memory, side)
    total = 0.0
    for slot in range(0, memory[SLOTS], 4):  # Four at a time, so that the sums overlap.
        total += (weights[indices[slot]] + weights[indices[slot + 1]]) + (
            weights[indices[slot + 2]] + weights[indices[slot + 3]]
        )
    return 1 - 2 / (1 + math.exp(2 * total))  # tanh, but quicker.


@helper
def _encode(memory: Pointer, state: Pointer, cells: Pointer) -> None:
    call(memory[ENCODE], state, 0, cells, pointer(memory[DATA]))


@helper
def _try_move(memory: Pointer, move: int, before: Pointer, indices: Pointer) -> None:
    """Play a move into CHILD, and update the weights' indices for the cells that it changes."""
    child, cells = offset(memory, CHILD), pointer(memory[CELLS])
    count, slots = memory[CELL_COUNT], memory[SLOTS]
    call(memory[PLAY], offset(memory, STATE), move, child, pointer(memory[DATA]))
    _encode(memory, child, offset(cells, count))
    for slot in range(slots):
        indices[slot] = before[slot]
    for cell in range(count):
        change = cells[count + cell] - cells[cell]
        if change:
            strides = _row(memory, STRIDES, cell)
            for slot in range(slots):
                indices[slot] += change * strides[slot]


@helper
def _move(memory: Pointer, ply: int, scripted: int) -> None:
    """Make the scripted move or, given -1, an epsilon-greedy one."""
    state, child, moves = offset(memory, STATE), offset(memory, CHILD), offset(memory, LIST)
    side = state[TURN]
    before = _row(memory, PATH, ply)
    params = floats(memory[FLOATS])
    count = call(memory[MOVES], state, ALL, moves, pointer(memory[DATA]))
    _encode(memory, state, pointer(memory[CELLS]))
    epsilon = max(params[EXPLORATION], OPENING_EXPLORATION * (ply < OPENING_PLIES))
    exploring = _random_below(memory, 1 << 20) < epsilon * (1 << 20)
    first = _random_below(memory, count)  # A random start breaks ties at random.
    best, best_move = -2.0, 0
    forced, forced_value = scripted, 0.0
    if exploring and scripted < 0:
        forced = moves[first] & MOVE_MASK
    trial = pointer(memory[TRIAL])
    for index in range(first, first + count):
        move = moves[index - count * (index >= count)] & MOVE_MASK
        _try_move(memory, move, before, trial)
        wins = child[FLAGS] & OVER and child[RESULT] == (1 if child[TURN] == side else -1)
        value = params[WIN] if wins else _value(memory, side, trial)
        if value > best:
            best, best_move = value, move
        if move == forced:
            forced_value = value
    memory[SIDES + ply], params[BEST + ply] = side, best
    memory[EXPLORED + ply] = forced >= 0 and forced_value < best
    after = _row(memory, PATH, ply + 1)
    _try_move(memory, forced if forced >= 0 else best_move, before, after)
    for index in range(MAX_STATE_WORDS):
        state[index] = child[index]


@helper
def _update(memory: Pointer, side: int, indices: Pointer, value: float, target: float) -> None:
    weights, errors = _weights(memory, side), floats(memory[ERRORS] + 8 * side * memory[SIDE_SIZE])
    gradient = 1 - 0.3 * value * value  # Unlike tanh's, it never vanishes.
    error = np.float32((target - value) * gradient)
    step = np.float32(floats(memory[FLOATS])[RATE] * error)
    for slot in range(memory[SLOTS]):
        index = indices[slot]
        total, size = errors[2 * index] + error, errors[2 * index + 1] + abs(error)
        errors[2 * index], errors[2 * index + 1] = total, size
        coherence = abs(total) / (size + np.float32(1e-9))
        weights[index] += step * (np.float32(MIN_RATE) + coherence * coherence)


@helper
def _learn(memory: Pointer, plies: int, learner: int) -> None:
    state, params = offset(memory, STATE), floats(memory[FLOATS])
    ended = state[FLAGS] & OVER or not call(
        memory[MOVES], state, COUNT, offset(memory, LIST), pointer(memory[DATA])
    )
    for side in range(2):
        result = state[RESULT] * (1 if side == state[TURN] else -1) if ended else 0
        params[TARGETS + side] = params[WIN if result > 0 else LOSS if result else DRAW]
    for ply in range(plies - 1, -1, -1):
        side, indices = memory[SIDES + ply], _row(memory, PATH, ply + 1)
        if learner not in (BOTH, side):
            continue
        target, value = params[TARGETS + side], _value(memory, side, indices)
        answered = ply + 1 < plies and memory[SIDES + ply + 1] != side
        if learner == BOTH and answered and memory[EXPLORED + ply + 1]:
            target = value  # An exploratory reply says nothing about this move.
        elif ply + 1 < plies or target != params[WIN]:
            _update(memory, side, indices, value, target)
            target = LAMBDA * target + (1 - LAMBDA) * _value(memory, side, indices)
        future = params[BEST + ply] if memory[EXPLORED + ply] else target
        params[TARGETS + side] = params[STEP] + params[DISCOUNT] * future


@compiled
def play_games(place: int, games: int, learner: int) -> int:
    """Play and learn. The `learner` is BOTH in self-play; otherwise the moves are in SCRIPT."""
    memory = pointer(place)
    state, moves, data = offset(memory, STATE), offset(memory, LIST), pointer(memory[DATA])
    for _ in range(games):
        for index in range(MAX_STATE_WORDS):
            state[index] = memory[START + index]
        plies = 0
        while plies < MAX_PLIES and not state[FLAGS] & DRAWN:
            scripted = -1 if learner == BOTH else pointer(memory[SCRIPT])[plies]
            if scripted == MOVE_MASK or not call(memory[MOVES], state, COUNT, moves, data):
                break
            _move(memory, plies, scripted)
            plies += 1
        _learn(memory, plies, learner)
    return games


@compiled
def complete_start(place: int, function: int) -> int:
    memory = pointer(place)
    return call_on_state(function, offset(memory, START), pointer(memory[DATA]))


class CompiledTrainer:
    """Lays out the memory for `play_games`, which changes a network's weights in place."""

    def __init__(self, network: "NTuple", kernel: Kernel) -> None:
        self._network, self._kernel = network, kernel
        strides, starts = network.lookups()
        start = network.game.start()
        path = np.zeros((MAX_PLIES + 1, len(starts)), np.int64)
        path[0] = network.encode([start])[0, :-1] @ strides + starts
        self._arrays = {
            DATA: np.array([*kernel.data, 0], np.int64),
            WEIGHTS: network.weights,
            ERRORS: network.errors,
            STRIDES: strides,
            CELLS: np.zeros(2 * network.cells, np.int64),
            TRIAL: np.zeros(len(starts), np.int64),
            PATH: path,
            FLOATS: np.zeros(TARGETS + 2, np.float32),
            SCRIPT: np.zeros(MAX_PLIES + 1, np.int64),
        }
        self._words = words = np.zeros(WORDS, np.int64)
        words[list(self._arrays)] = [address(array) for array in self._arrays.values()]
        words[[MOVES, PLAY, ENCODE]] = kernel.moves, kernel.play, kernel.cells
        words[[CELL_COUNT, SLOTS, SIDE_SIZE]] = *strides.shape, network.weights[0].size
        words[RANDOM] = network.rng.integers(2**62)
        encoded = kernel.encode_state(start)
        words[START : START + len(encoded)] = encoded
        complete_start(address(words), kernel.complete)

    def self_play(self, games: int, recipe: Recipe, progress: float) -> None:
        self._set_parameters(recipe, progress)
        play_games(address(self._words), games, BOTH)

    def learn_from(self, episode: Episode, recipe: Recipe, progress: float) -> None:
        """Learn from a game that was played against an opponent."""
        assert episode.learner is not None
        game, script = self._network.game, self._arrays[SCRIPT]
        state = game.start()
        for ply, move in enumerate(episode.moves):
            script[ply], state = self._kernel.encode_move(state, move), game.play(state, move)
        script[len(episode.moves)] = MOVE_MASK
        self._set_parameters(recipe, progress)
        play_games(address(self._words), 1, episode.learner)

    def _set_parameters(self, recipe: Recipe, progress: float) -> None:
        scale = max(map(abs, recipe.rewards)) or 1.0  # Values lie between -1 and 1.
        self._arrays[FLOATS][:BEST] = (
            recipe.learning_rate * (1 - (1 - FINAL_RATE) * progress),
            recipe.exploration.at(progress),
            recipe.discount.at(progress),
            *(reward / scale for reward in recipe.rewards),
        )
