"""A built site, as a reader with no network meets it."""

from contextlib import contextmanager

import nbformat

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}


@contextmanager
def opened(browser, path, screen=DESKTOP):
    """Fails if the page raises an error, misses a file, or asks the network for anything."""
    page, faults = browser.new_page(offline=True, **screen), []
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("requestfailed", lambda it: "ABORTED" in it.failure or faults.append(it.url))
    page.on("request", lambda it: it.url.startswith(("file:", "data:")) or faults.append(it.url))
    page.goto(path.as_uri())
    try:
        yield page
    finally:
        page.close()
    assert faults == [], faults


def follow(link):
    """A click alone returns while the next page is still being parsed."""
    with link.page.expect_event("load"):
        link.click()


def ready(page, index=0):
    """A demo, once it has been scrolled to and its controls work."""
    demo = page.locator(".nnkit-demo").nth(index)
    demo.scroll_into_view_if_needed()
    demo.locator("fieldset:enabled").wait_for(state="attached")
    return demo


def write(path, *cells):
    """A cell that begins with "# " is text."""
    made = [
        (nbformat.v4.new_markdown_cell if it.startswith("# ") else nbformat.v4.new_code_cell)(it)
        for it in cells
    ]
    nbformat.write(nbformat.v4.new_notebook(cells=made), path)
    return path
