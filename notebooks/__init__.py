"""The lectures, installed as `nnkit.notebooks`."""
