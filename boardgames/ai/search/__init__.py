"""The searches that run on a game's Python rules. `boardgames.ai.compiled` is the fast one."""
