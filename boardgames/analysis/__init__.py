"""Learning from games: engine lines, reviews and their reasons, notes, and puzzles."""
