"""Checking what users pass in, and saying how to mend it."""
