"""The computer players that work for every game."""
