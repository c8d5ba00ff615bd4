import pytest

from nnkit import datasets


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    """`datasets.read`, given a file's content in place of its path."""
    path = tmp_path_factory.mktemp("我的 数据") / "table.csv"

    def write_and_read(content, **options):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return datasets.read(path, **options)

    return write_and_read
