"""Puzzles: where they come from, when they come back, and one try at one.

`sources` is what the window uses. It draws on `finding` (in games) and `files`, through `jobs`.
"""
