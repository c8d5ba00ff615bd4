"""The steps of `python -m instructor.translate`, and the catalogues."""
