"""The steps of `python -m instructor.grade`."""
