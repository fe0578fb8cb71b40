"""The contract between games, players and shells. Standard library only."""
