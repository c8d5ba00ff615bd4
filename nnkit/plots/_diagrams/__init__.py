"""Drawings of units and their links: a file for each, and `layers` for what two of them share."""
