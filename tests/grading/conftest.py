import importlib.util

import pytest


def pytest_pycollect_makemodule():
    if not importlib.util.find_spec("nbgrader"):
        pytest.skip('needs pip install -e ".[grading]"')
