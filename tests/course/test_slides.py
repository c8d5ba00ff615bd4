"""Three lectures of each edition, paged through in jupyterlab-deck."""

import pytest

from tests.course.test_browser import pytestmark  # noqa: F401

pytest.importorskip("playwright", reason='needs pip install -e ".[dev]"')

from playwright.sync_api import expect

from instructor import browser, slides


@pytest.mark.parametrize("language", ["en", "zh"])
def test_slides_fit_the_screen_and_their_sliders_are_live(language):
    pytest.importorskip("jupyterlab_deck", reason='needs pip install -e ".[slides]"')
    with browser.lab(language=language) as lab:
        for name in ("02_perceptron", "07_backprop", "11_midges"):
            moved = 0
            with lab.open(f"{name}.ipynb") as page:
                for slide in slides.present(page):
                    assert (slide["cut"], slide["broken"]) == (0, 0), slide
                    demo = page.locator(".jp-deck-mod-onscreen .nnkit-demo")
                    if demo.locator(".noUi-handle").count():
                        before = demo.locator("img").get_attribute("src")
                        browser.drag(
                            page,
                            browser.spot(demo.locator(".noUi-handle").first),
                            browser.spot(demo.locator(".noUi-base").first, 0.9),
                        )
                        expect(demo.locator("img")).not_to_have_attribute("src", before)
                        moved += 1
            assert moved
