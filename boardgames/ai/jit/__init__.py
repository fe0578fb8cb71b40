"""Compiling modules just in time, in the background, and keeping the result."""

from boardgames.ai.jit.cache import caching, child_environment, compiling_ahead, load, ready, wait

__all__ = ["caching", "child_environment", "compiling_ahead", "load", "ready", "wait"]
