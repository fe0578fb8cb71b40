"""Playing in a terminal. `play` starts a `shell`, or `hosting` if the game has guests."""
