"""The learned player in Pig, against optimal play.

Both are fixed policies, so its share of the games is calculated exactly, by value iteration.
"""

import argparse
import tempfile
from collections.abc import Callable
from functools import partial
from itertools import product
from pathlib import Path
from random import Random

import numpy as np
from numpy.typing import NDArray

import boardgames as bg
from benchmarks.report import header, row
from pig import GOAL, Pig, State

Holds = NDArray[np.bool_]
"""Whether to hold, by one's own score, the other's, and the pot."""
Chances = NDArray[np.float64]
OWN, OTHER, POT = np.indices((GOAL, GOAL, GOAL))
PRECISION = 1e-9


def improved(mine: Chances, theirs: Chances, holds: Holds | None) -> Chances:
    """A side's chances on its turn, after one more sweep. With no policy, it plays the best."""
    passed = 1 - theirs[:, :, 0].T  # By one's own score and the other's, once the turn has passed.
    chances = np.ones((GOAL, GOAL, GOAL + 6))
    scores = np.arange(GOAL)
    for pot in reversed(range(GOAL)):
        roll = (passed + chances[:, :, pot + 2 : pot + 7].sum(2)) / 6
        hold = passed[np.minimum(scores + pot, GOAL - 1)]
        best = np.maximum(roll, hold) if holds is None else np.where(holds[:, :, pot], hold, roll)
        chances[:, :, pot] = np.where((scores + pot >= GOAL)[:, None], 1, best if pot else roll)
    return chances[:, :, :GOAL]


def solved(first: Holds | None, second: Holds | None) -> tuple[Chances, Chances]:
    mine = theirs = np.full(OWN.shape, 0.5)
    while True:
        before, mine = mine, improved(mine, theirs, first)
        theirs = improved(theirs, mine, second)
        if np.abs(mine - before).max() < PRECISION:
            return mine, theirs


def policy_of(holds: Callable[[State], bool]) -> Holds:
    policy = np.zeros(OWN.shape, bool)
    for own, other, pot in product(range(GOAL), range(GOAL), range(2, GOAL)):
        if own + pot < GOAL:
            policy[own, other, pot] = holds(State((own, other), 0, pot, rolling=False))
    return policy


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=2)
    options = parser.parse_args()
    game, (best, _) = Pig(), solved(None, None)
    optimal: Holds = 1 - best[OTHER, np.minimum(OWN + POT, GOAL - 1), 0] >= best - PRECISION

    def share(policy: Holds, side: int) -> float:
        mine, theirs = solved(policy, optimal)
        return float(1 - theirs[0, 0, 0] if side else mine[0, 0, 0])

    header("Player", "Games won against optimal play")
    row("Optimal play, moving first", f"{best[0, 0, 0]:.2%}")
    row("Hold at 20", f"{(share(POT >= 20, 0) + share(POT >= 20, 1)) / 2:.1%}")
    with tempfile.TemporaryDirectory() as folder:
        bg.train(game, agent="value", minutes=options.minutes, seed=1, out=Path(folder, "pig.npz"))
        player = bg.load_player(f"learned:path={Path(folder, 'pig.npz')}", game)

        def holds(side: int, state: State) -> bool:
            state = state._replace(scores=state.scores[::-1], turn=1) if side else state
            request = bg.Request(game, state, limits=bg.Limits(nodes=1), rng=rng)
            return bool(player.choose(request).move == "hold")

        rng = Random(0)
        shares = [share(policy_of(partial(holds, side)), side) for side in (0, 1)]
    row(f"`value` after {options.minutes:g} minutes, with no search", f"{sum(shares) / 2:.1%}")


if __name__ == "__main__":
    main()
