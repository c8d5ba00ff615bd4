import pytest

from nnkit import language


@pytest.fixture(autouse=True)
def _english_again():
    yield
    language.use("en")
