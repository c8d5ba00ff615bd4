"""The examples in the docs run, their links lead somewhere, and they leave out no public name."""

import doctest
import re

import pytest

import nnkit
from nnkit import demos, homework, plots
from tests.course.test_demos import exercise
from tests.lectures import ROOT

PAGES = [*sorted(ROOT.glob("README*.md")), *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(
        f"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(encoding="utf-8"), re.DOTALL
    )


def test_the_references_examples():
    examples = doctest.DocTestParser().get_doctest(
        "\n".join(blocks("reference.md", "pycon")), {}, "reference", None, 0
    )
    result = doctest.DocTestRunner().run(examples)
    assert result.attempted > 0 == result.failed


def test_a_teachers_own_demo():
    (code,), names = blocks("demos.md", "python"), {}
    exec(code.replace("demos.live(", "demo = demos.live("), names)
    exercise(names["demo"])


@pytest.mark.parametrize("page", PAGES, ids=lambda path: path.name)
def test_links(page):
    targets = re.findall(r'(?:\]\(|src=")([^)"#]+)', page.read_text(encoding="utf-8"))
    assert [target for target in targets if "://" not in target and not (page.parent / target).exists()] == []


def public_names(module):
    own = [
        name for name, value in vars(module).items() if getattr(value, "__module__", "") == module.__name__
    ]
    return getattr(module, "__all__", [name for name in own if not name.startswith("_")])


def test_every_public_name_is_documented():
    text = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    modules = [nnkit, plots, demos, homework, *(getattr(nnkit, name) for name in nnkit.__all__)]
    names = [name for module in modules for name in public_names(module)]
    assert [name for name in names if not re.search(f"([`.]|## ){name}\\b", text)] == []
