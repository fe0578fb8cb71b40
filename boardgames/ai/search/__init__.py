"""The searches that need only a game's Python rules."""
