"""An evaluation for any game, learned from its rules and its views, and a search that uses it.

Importing this package loads neither numpy nor numba.
"""

ARITHMETIC = "boardgames.ai.learning.value.arithmetic"
