"""The routes for boards beyond the exact search. Only this package needs NumPy and Numba."""
