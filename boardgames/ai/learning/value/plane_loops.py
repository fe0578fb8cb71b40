"""The loops that fill a position's input planes. `arithmetic` compiles them.

They are plain Python, so that a model can play before that is done. `planes` describes the tables.
A board is a kind of piece for each place, and then a 0 for off the board.
"""

from typing import Any

Array = Any

# The planes, for the side to move. After each of the first seven comes the opponent's.
NEARER, NEXT_MOVE, CLOSENESS, ON_PATH, ONE_LIBERTY, TWO_LIBERTIES, THREE_LIBERTIES = range(0, 14, 2)
TIED, ON_BOARD, FIRST_KIND = range(14, 17)

# The rows of `work`.
BOARD, QUEUE, CHAIN, COUNTED, DISTANCE, IS_ON_PATH, LEAST = range(7)
WORK_ROWS = LEAST + 2
FAR = 99
"""The distance to a place that cannot be reached."""


def mark_liberties(work: Array, sides: Array, adjacent: Array, turn: int, planes: Array) -> None:
    """Mark each chain of one side's adjacent pieces that has up to three empty neighbours."""
    size, board, queue = len(planes) - 1, work[BOARD], work[QUEUE]
    for place in range(size + 1):
        work[CHAIN, place] = work[COUNTED, place] = -1
    for first in range(size):
        side = sides[board[first]]
        if side < 0 or work[CHAIN, first] >= 0:
            continue
        queue[0] = work[CHAIN, first] = first
        done, length, liberties = 0, 1, 0
        while done < length:
            for way in range(len(adjacent)):
                other = adjacent[way, queue[done]]
                if other < size and board[other] == 0 and work[COUNTED, other] != first:
                    work[COUNTED, other] = first
                    liberties += 1
                elif sides[board[other]] == side and work[CHAIN, other] < 0:
                    work[CHAIN, other] = first
                    queue[length] = other
                    length += 1
            done += 1
        for member in range(length if liberties <= 3 else 0):
            planes[queue[member], ONE_LIBERTY + 2 * max(liberties - 1, 0) + (side ^ turn)] = 1


def find_distances(
    work: Array,
    kind: int,
    steps: Array,
    targets: Array,
    blockers: Array,
    blocks: Array,
    edges: Array,
) -> int:
    """A breadth-first search from all pieces of one kind, by their steps, into DISTANCE.

    Returns how many moves it has put in `edges`: those that are on a shortest way to their target.
    """
    board, queue, distance = work[BOARD], work[QUEUE], work[DISTANCE]
    size, done, length, count = len(board) - 1, 0, 0, 0
    for place in range(size):
        distance[place] = FAR
        if board[place] == kind:
            distance[place] = 0
            queue[length] = place
            length += 1
    while done < length:
        origin = queue[done]
        done += 1
        for step in range(len(steps)):
            here = origin
            while targets[step, here] < size:
                there = targets[step, here]
                is_open = distance[there] > distance[origin]
                for blocker in range(steps[step, 1], steps[step, 2]):
                    is_open = is_open and not blocks[blocker, board[blockers[blocker, here]]]
                if not is_open:
                    break
                if distance[there] == FAR:
                    distance[there] = min(distance[origin] + 1, FAR - 1)
                    queue[length] = there
                    length += 1
                if count < len(edges):
                    edges[count, 0], edges[count, 1] = origin, there
                    count += 1
                if not steps[step, 0]:
                    break
                here = there
    return count


def mark_paths(work: Array, goals: Array, edges: Array, plane: Array) -> int:
    """Mark the places on the shortest paths to a goal. Returns their length."""
    distance, is_on_path = work[DISTANCE], work[IS_ON_PATH]
    least = FAR
    for place in range(len(goals)):
        if goals[place]:
            least = min(least, distance[place])
    if least < FAR:
        for place in range(len(goals)):
            is_on_path[place] = goals[place] and distance[place] == least
        for edge in range(len(edges) - 1, -1, -1):
            is_on_path[edges[edge, 0]] |= is_on_path[edges[edge, 1]]
        for place in range(len(goals)):
            plane[place] = max(plane[place], is_on_path[place])
    return least


def fill_planes(
    rows: Array,
    planes: Array,
    path_lengths: Array,
    work: Array,
    edges: Array,
    kind_planes: Array,
    sides: Array,
    adjacent: Array,
    movers: Array,
    goals: Array,
    steps: Array,
    targets: Array,
    blockers: Array,
    blocks: Array,
) -> int:
    """Fill in the zeroed `planes` of each row, and lower its `path_lengths` to the goals."""
    size = planes.shape[1] - 1
    for at in range(len(rows)):
        turn, out = int(rows[at, 0]), planes[at]
        for place in range(size):
            kind = work[BOARD, place] = min(rows[at, 1 + place], len(sides) - 1)
            out[place, ON_BOARD] = 1
            if kind:
                out[place, kind_planes[turn, kind]] = 1
            work[LEAST, place] = work[LEAST + 1, place] = FAR
        mark_liberties(work, sides, adjacent, turn, out)

        for mover in range(len(movers)):
            kind, first, end = movers[mover, 0], movers[mover, 1], movers[mover, 2]
            whose = sides[kind] ^ turn
            own_steps, own_targets = steps[first:end], targets[first:end]
            count = find_distances(work, kind, own_steps, own_targets, blockers, blocks, edges)
            length = mark_paths(work, goals[mover], edges[:count], out[:, ON_PATH + whose])
            path_lengths[at, whose] = min(path_lengths[at, whose], length)
            for place in range(size):
                work[LEAST + whose, place] = min(work[LEAST + whose, place], work[DISTANCE, place])

        for place in range(size):
            for whose in range(2):
                own, other = work[LEAST + whose, place], work[LEAST + 1 - whose, place]
                out[place, NEARER + whose] = own < other
                out[place, NEXT_MOVE + whose] = own == 1
                out[place, CLOSENESS + whose] = 1 / own if 0 < own < FAR else 0
            out[place, TIED] = work[LEAST, place] == work[LEAST + 1, place] < FAR
    return 0
