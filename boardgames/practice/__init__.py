"""Puzzles. The window gets the next one from `take`, on one of the classes in `sources`.

sources      chooses the next puzzle, and starts `jobs` in a worker when it needs more
finding      finds puzzles in a reviewed game
schedule     stores puzzles in the library, and says when each is due again
files        reads a file of puzzles; `file_cache` holds a sample of the last one opened
attempt      checks the moves of one try at a puzzle
"""
