"""Mark a folder of submissions: `python -m instructor.grade hw1 FOLDER --roster FILE --out DIR`."""

import argparse
import os
import sys
from pathlib import Path


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="python -m instructor.grade", description=__doc__)
    option = parser.add_argument
    option("assignment", help="hw1 to hw6, or the path of a private master")
    option("folder", type=Path, help="the submissions, such as a platform's download, unpacked")
    option("--roster", type=Path, required=True, help="a platform's export, or a table with id and name")
    option("--out", type=Path, required=True, help="where the results go")
    option("--column", help="the roster's column for the totals; default: the one named for the assignment")
    option("--seconds", type=float, help="for each statement and each question; default: 30")
    option("--memory", type=float, help="GB for each student's Python; default: 2")
    option("--jobs", type=int, default=min(os.cpu_count() or 1, 4), help="students at a time")
    option("--trust", action="store_true", help="if there is no sandbox, run the code without one")
    return parser


def main(argv: list[str] | None = None) -> None:
    arguments = _parser().parse_args(argv)
    try:  # the imports take a while, so they too must heed Ctrl-C
        from instructor.grading.job import grade
        from nnkit.cli import escape_what_the_console_lacks

        escape_what_the_console_lacks()
        print(grade(arguments))
    except ModuleNotFoundError as error:
        sys.exit(f'Marking needs {error.name}. In the checkout, run: pip install -e ".[grading]"')
    except ValueError as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(f"Cannot use {error.filename}: {error.strerror}. If it is open in a spreadsheet, close it.")
    except KeyboardInterrupt:
        print("\nStopped. Nothing is lost: run the command again to finish.", file=sys.stderr)
        sys.exit(130)


if __name__ == "__main__":
    main()
