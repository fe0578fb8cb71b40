"""Matches between computer players, and what their results mean."""
