"""Users have no SciPy, but OpenSpiel brings it, and numba would load it in every process."""

raise ImportError("the tests run without SciPy")
