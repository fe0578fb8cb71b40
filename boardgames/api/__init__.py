"""The functions that `boardgames` offers to scripts, and that the commands call."""
