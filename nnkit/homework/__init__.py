"""The homework's personal numbers, and the self-checks."""

from nnkit.homework.assignment import Assignment, start
from nnkit.homework.draw import Draw

__all__ = ["Assignment", "Draw", "start"]
