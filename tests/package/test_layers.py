"""Imports run one way, and every sentence can be translated."""

import ast
import re
import subprocess
import sys

import pytest

from tests.lectures import ROOT

MODULES = sorted((ROOT / "nnkit").rglob("*.py"))


def loaded_by(*modules):
    code = f"import sys, {', '.join(modules)}; print(*sys.modules)"
    return set(
        subprocess.run(
            [sys.executable, "-c", code], capture_output=True, text=True, check=True
        ).stdout.split()
    )


def test_algorithms_load_neither_matplotlib_nor_widgets():
    names = ["nnkit", "nnkit.cli", "nnkit.homework"]
    assert not loaded_by(*names) & {"matplotlib", "ipywidgets"}
    assert not loaded_by("nnkit") & {"scipy.optimize", "scipy.special", "IPython"}


def test_plots_load_neither_widgets_nor_pyplot():
    assert not loaded_by("nnkit.plots") & {"ipywidgets", "nnkit.demos", "matplotlib.pyplot"}


def unmarked_sentences(source):
    """Strings of several words that are neither docstrings nor arguments of gettext."""
    tree, exempt = ast.parse(source), set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr):
            exempt.add(node.value)
        elif isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("_", "ngettext"):
            exempt.update(node.args)
        elif isinstance(node, ast.keyword) and node.arg in ("loc", "layout", "textcoords"):
            exempt.update(ast.walk(node))
    strings = [n.value for n in ast.walk(tree) if isinstance(n, ast.Constant) and n not in exempt]
    return [
        text for text in strings if isinstance(text, str) and re.search(r"(^| )[A-Za-z]{2,} [a-z]{2,}", text)
    ]


@pytest.mark.parametrize("module", MODULES, ids=lambda path: path.relative_to(ROOT).as_posix())
def test_every_sentence_is_marked_for_gettext(module):
    assert unmarked_sentences(module.read_text(encoding="utf-8")) == []


def test_an_unmarked_sentence_is_noticed():
    assert unmarked_sentences('f(_("This is marked"), f"Not marked {x}")') == ["Not marked "]
