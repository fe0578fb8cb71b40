"""Compiling modules just in time, in the background, and keeping the result."""

from boardgames.ai.jit.cache import caching, compiling_ahead, load, ready, start_child, wait

__all__ = ["caching", "compiling_ahead", "load", "ready", "start_child", "wait"]
