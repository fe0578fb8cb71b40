"""Everything on disk: the library of games, game files and settings.

A game in play is saved by `session.autosave`, which calls `Library.save` after every change.

library      the games, in one SQLite file; `studies` adds notes and reviews to them
database     that file's transactions, backup and repair (`recovery` reads a damaged one)
schema       its tables, migrations and rows
game_files   loading and saving files in any format; `saved` is our own JSON format
atomic       replacing a file all at once, so that a crash never leaves half of one
"""
