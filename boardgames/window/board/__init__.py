"""The board: drawing a position, animating moves, and taking mouse and keyboard input."""
