"""The board: drawing a position, its motion, and a person's hand on it."""
