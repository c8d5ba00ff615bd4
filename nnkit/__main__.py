"""`python -m nnkit`, for when the `nnkit` command is not on the PATH."""

from nnkit.cli import main

main()
