"""Tools for those who keep the course. Not part of the wheel."""
