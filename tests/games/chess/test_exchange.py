import pytest

from boardgames.ai.jit.kernels import load_kernel
from boardgames.games.chess import StandardChess


@pytest.mark.parametrize(
    ("position", "move", "pawns"),
    [
        ("4k3/8/8/3p4/8/8/8/3RK3 w - - 0 1", "Rxd5", 1),
        ("4k3/8/4p3/3p4/8/8/8/3RK3 w - - 0 1", "Rxd5", -4),
        ("3rk3/8/8/3p4/8/8/3R4/3RK3 w - - 0 1", "Rxd5", 1),  # The second rook backs it up.
        ("4k3/8/4p3/8/8/8/8/3RK3 w - - 0 1", "Rd5", -5),
        ("4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 1", "exd6", 1),
        ("4k3/2p5/8/3pP3/8/8/8/4K3 w - d6 0 1", "exd6", 0),
        ("4k3/P7/8/8/8/8/8/4K3 w - - 0 1", "a8=Q", 8),
        ("1r2k3/P7/8/8/8/8/8/4K3 w - - 0 1", "a8=Q", -1),
    ],
)
def test_a_move_gains_what_is_left_after_the_captures_on_its_square(position, move, pawns):
    game = StandardChess()
    kernel, state = load_kernel(game), game.read_position(position)
    from boardgames.ai.compiled.workspace import Workspace

    workspace = Workspace(kernel)
    workspace.set_root(state)
    word = kernel.encode_move(state, game.parse(state, move))
    assert workspace._call(kernel.gain, word, 0) == 100 * pawns
