"""Analysing games.

`reviewer` asks a `judge` for scores, and fills in a `review`, which `stored` converts to JSON.
`study` is a game's tree as the user edits it.
"""
