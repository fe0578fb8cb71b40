"""The contract between games, players and user interfaces. It uses only the standard library."""
