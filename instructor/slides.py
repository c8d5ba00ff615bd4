"""Page through the slides, and name those that do not fit: `python -m instructor.slides [NAME ...]`."""

import argparse
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from playwright.sync_api import Page

from instructor import browser, refresh
from nnkit.language import LANGUAGES

_CELL = "jupyterapp.shell.currentWidget.content.activeCellIndex"
_KINDS = (
    "jupyterapp.shell.currentWidget.content.widgets.map(c => c.model.getMetadata('slideshow')?.slide_type)"
)
# With its folded answers open, and once its pictures and formulas are there.
_MEASURE = """async () => {
  const cells = [...document.querySelectorAll(".jp-deck-mod-onscreen")];
  const within = (selector) => cells.flatMap((cell) => [...cell.querySelectorAll(selector)]);
  within("details").forEach((answer) => (answer.open = true));
  await Promise.all(within("img").map((image) => image.decode()));
  await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  const boxes = [...cells, ...within("table, mjx-math, img")].map((part) => part.getBoundingClientRect());
  const seen = boxes.filter((box) => box.height);
  const overhangs = seen.flatMap((box) => [-box.top, box.bottom - innerHeight, box.right - innerWidth]);
  const unrendered = within("p, li").filter((text) => /\\*\\*|\\$/.test(text.innerText));
  return {
    cut: Math.round(Math.max(0, ...overhangs)),
    broken: within("mjx-merror").length + unrendered.length,
    text: cells.map((cell) => cell.innerText.trim()).join(" ").slice(0, 50),
  };
}"""


def present(page: Page) -> Iterator[dict[str, Any]]:
    """Run the lecture, and stop at the end of each slide. Yields how many pixels are cut off, and more."""
    browser.run_all(page)
    page.evaluate(f"{_CELL} = 0")
    browser.command(page, "deck:start")
    kinds = page.evaluate(_KINDS)
    while True:
        here = page.evaluate(_CELL)
        following = next((kind for kind in kinds[here + 1 :] if kind != "skip"), None)
        if following in ("slide", None):
            yield page.evaluate(_MEASURE)
        if following is None:
            return
        browser.command(page, "deck:forward")
        page.wait_for_function(f"{_CELL} > {here}")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m instructor.slides", description=__doc__)
    parser.add_argument("names", nargs="*", help="such as 02_perceptron; default: every lecture")
    names = [Path(name).stem for name in parser.parse_args().names or refresh.lectures()]
    faults = []
    for language in LANGUAGES:
        with browser.lab(language=language) as lab:
            for name in names:
                with lab.open(f"{name}.ipynb") as page:
                    slides = list(present(page))
                print(f"{language} {name}: {len(slides)} slides", flush=True)
                faults += [
                    f"{language} {name}: {slide}" for slide in slides if slide["cut"] or slide["broken"]
                ]
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()
