"""The server's extension needs no `nnkit lab`, and gets in nobody's way."""

import json
import shutil
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from nnkit.cli.saving import WIDGET_VIEW
from tests.course.test_browser import demo_in, pytestmark  # noqa: F401
from tests.lectures import LECTURES, mostly_thorough

browser = pytest.importorskip("instructor.browser")
expect = pytest.importorskip("playwright.sync_api").expect

OWN_HOOK = """
def sign(model, **_context):
    model["content"]["metadata"]["signed"] = True
c.ContentsManager.pre_save_hook = sign
"""


@pytest.fixture(scope="module", params=mostly_thorough(["notebook", "jupyterlab"], "notebook"))
def jupyter(request):
    with browser.lab(program=request.param, config=OWN_HOOK) as running:
        yield running, {"notebook": "notebooks", "jupyterlab": "lab/workspaces/{}/tree"}[request.param]


def run_and_save(lab, route, name, use):
    page = lab.browser.new_page()
    page.goto(f"{lab.server['url']}{route.format(name[:2])}/{name}?token={lab.server['token']}")
    page.wait_for_function("window.jupyterapp?.shell.currentWidget?.context?.isReady")
    browser.run_all(page)
    use(page)
    browser.command(page, "docmanager:save")
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
    return page, (lab.folder / name).read_text(encoding="utf-8")


def test_a_lecture_works_and_reopens_with_its_picture(jupyter):
    def move_the_slider(page):
        demo, _image, status = demo_in(page)
        expect(status).to_contain_text("7 of 15")
        demo.locator(".noUi-handle").press("End")
        expect(status).to_contain_text("15 of 15")

    shutil.copy(LECTURES[0], jupyter[0].folder)
    page, saved = run_and_save(*jupyter, LECTURES[0].name, move_the_slider)
    assert WIDGET_VIEW not in saved
    assert json.loads(saved)["metadata"]["signed"]
    page.reload()
    expect(page.locator(".jp-RenderedImage img")).to_be_visible()
    page.close()


def test_another_notebook_keeps_its_widgets(jupyter):
    name = jupyter[0].write("mine.ipynb", "import ipywidgets\nipywidgets.IntSlider()")
    page, saved = run_and_save(*jupyter, name, lambda page: page.locator(".noUi-handle").wait_for())
    page.close()
    assert WIDGET_VIEW in saved


def test_two_servers_that_start_together_each_answer_to_their_own_token():
    both_run, direct = Barrier(2), urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def use():
        with browser.server() as (_folder, server):
            both_run.wait(browser.PATIENCE)
            with direct.open(f"{server['url']}api/contents?token={server['token']}") as answer:
                both_run.wait(browser.PATIENCE)
                return answer.status

    with ThreadPoolExecutor(2) as pool:
        assert [it.result() for it in [pool.submit(use), pool.submit(use)]] == [200, 200]
