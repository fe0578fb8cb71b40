"""Tools for maintaining the project. Run one with `python -m scripts.NAME`."""
