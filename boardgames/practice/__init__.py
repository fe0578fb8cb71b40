"""Practice: puzzles, openings, endings and progress, with no drawing.

sources      chooses the next puzzle, and starts `jobs` in a worker when it needs more
finding      finds puzzles in a reviewed game
files        reads a file of puzzles; `file_cache` holds a sample of the last one opened
attempt      checks the moves of one try at a puzzle
repertoire   joins `chapters` into a graph, which `drill` asks about and `blunders` checks
schedule     says when a position of a drill, or a `missed` puzzle, is due again
explorer     counts the moves played from a position; `indexing` keeps it up to date
endings      plays one out against Master
progress     sums up a person's `own_games`
"""
