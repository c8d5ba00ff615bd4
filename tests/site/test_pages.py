"""A few lectures and a teacher's own, built by the command, and read from file:// with no network."""

import itertools
import re
import subprocess
import sys
from urllib.parse import unquote, urlsplit

import pytest
from playwright.sync_api import expect

from instructor import browser
from instructor.exams import bank
from instructor.site import practice
from nnkit import demos, language
from tests.course.test_browser import pytestmark  # noqa: F401
from tests.lectures import ROOT
from tests.site.reader import DESKTOP, PHONE, follow, opened, ready, write

OWN = "我的 lecture's"
OWN_CELLS = [
    "# Mine\n\nA price of $x^2$. See [lecture 0](00_start.ipynb) and [lecture 7](07_backprop.ipynb).",
    """import ipywidgets
from nnkit import demos
def draw(left, right, n, on, word):
    left.plot([0, n]); right.set_title("<b>& 100% #1")
    return f"<img src=x onerror=alert(1)> {12 // n} {on} {word}"
demos.live(draw, panels=2, n=ipywidgets.IntSlider(2, 0, 4, description="<i>n"),
           on=ipywidgets.Checkbox(description="on"), word=ipywidgets.Text("hi", description="Word"))""",
    """def mark(ax, points):
    ax.set(xlim=(0, 1), ylim=(0, 1)); ax.plot(*points[0].T, "o")
    return str(points[0].tolist())
demos.live(mark, points=demos.Points({"One": ([[0.5, 0.5]], [0])}, grid=0.25, relabel=False))""",
    "print('<script>alert(1)</script> ``` $a$')",
    "ipywidgets.IntSlider()",
    "import matplotlib.pyplot as plt\nplt.plot([1, 2]); plt.xlabel('years');",
]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("教师 folder")
    own = write(folder / f"{OWN}.ipynb", *OWN_CELLS)
    command = [sys.executable, "-m", "instructor.site", "--out", folder / "site"]
    for more in (["--lang", "en", "0", "4", "10_lvq", own], ["--lang", "zh", "00"]):
        subprocess.run([*command, *more], cwd=ROOT, check=True)
    return folder / "site"


@pytest.fixture(scope="module")
def chromium():
    with browser.chromium() as running:
        yield running


def status(demo):
    return demo.get_by_role("status")


@pytest.mark.parametrize("edition", ["en", "zh"])
def test_keys_move_a_slider_to_the_kernels_own_status(chromium, site, edition):
    language.use(edition)
    try:
        kernels = demos.first_look()
        with opened(chromium, site / edition.replace("en", "") / "00_start.html") as page:
            demo, pictures = ready(page), set()
            for corrections in range(1, 23):
                demo.get_by_label(kernels.controls["corrections"].description).last.press("ArrowRight")
                kernels.controls["corrections"].value = corrections
                expect(status(demo)).to_have_text(kernels.status)
                pictures.add(demo.locator("img").first.evaluate("it => it.decode().then(() => it.src)"))
        assert len(pictures) == 22
    finally:
        language.use("en")


def test_two_sliders_by_touch_and_the_play_button(chromium, site):
    kernels = demos.bend_the_boundary()
    with opened(chromium, site / "10_lvq.html", PHONE) as page:
        demo = ready(page, 1)
        for name, slider, share in zip(
            ["first", "second"], demo.get_by_role("slider").all(), [0.98, 0.45], strict=True
        ):
            slider.scroll_into_view_if_needed()
            page.touchscreen.tap(*browser.spot(slider, share))
            kernels.controls[name].value = int(slider.get_attribute("aria-valuetext"))
        assert kernels.values() == {"first": 20, "second": 5}
        expect(status(demo)).to_have_text(kernels.status)
        stepper = ready(page, 0)
        stepper.get_by_role("slider").fill("9")
        stepper.get_by_role("button", name="Play").tap()
        expect(stepper.locator("output")).to_have_text("12")


def test_any_labelling_of_the_cube_by_mouse_or_keys(chromium, site):
    kernels = demos.toggle_the_cube()
    corners = kernels.controls["corners"]
    with opened(chromium, site / "04_counting.html") as page:
        demo = ready(page)
        for at in (0, 5, 3, 7, 0, 2):
            if at % 2:
                page.mouse.click(
                    *browser.spot_on_board(demo.locator("img").first, kernels.screen.board, corners.value[at])
                )
            else:
                demo.get_by_role("button", name=f"Point {at + 1}").press("Enter")
            corners.value = [[x, y, label ^ (own == at)] for own, (x, y, label) in enumerate(corners.value)]
            expect(status(demo)).to_have_text(kernels.status)
        demo.get_by_role("button", name="Parity").click()
        corners.buttons[2].click()
        expect(status(demo)).to_have_text(kernels.status)


def test_a_teachers_own_demos_are_recorded_and_their_text_stays_text(chromium, site):
    with opened(chromium, site / f"{OWN}.html") as page:
        demo = ready(page)
        demo.get_by_label("<i>n").press("End")
        demo.get_by_role("combobox").select_option("✓")
        expect(status(demo)).to_have_text("<img src=x onerror=alert(1)> 3 True hi")
        demo.locator("img").first.evaluate("it => it.decode()")
        demo.get_by_label("<i>n").press("Home")
        expect(status(demo)).to_contain_text("ZeroDivisionError")

        dragged = ready(page, 1)
        handle = dragged.get_by_role("button", name="Point 1")
        handle.press("ArrowUp")
        expect(status(dragged)).to_have_text("[[0.5, 0.75]]")
        browser.drag(page, browser.spot(handle), browser.spot(dragged.locator("img").first, 0.3, 0.7))
        expect(status(dragged)).to_have_text("[[0.25, 0.25]]")

        text = page.locator("article").inner_text()
        assert "Changing Word needs Python." in text
        assert "These controls need Python" in text
        expect(page.locator("pre.output")).to_have_text("<script>alert(1)</script> ``` $a$")
        expect(page.get_by_alt_text("Across: years.").first).to_be_visible()
        assert page.locator("article p a").all_inner_texts() == ["lecture 0"]  # the site has no lecture 7


@pytest.mark.parametrize("screen", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_every_page_fits_and_its_links_lead_somewhere(chromium, site, screen):
    for path in [*site.glob("*.html"), *site.glob("zh/*.html")]:
        with opened(chromium, path, screen) as page:
            assert page.evaluate("document.documentElement.scrollWidth") <= screen["viewport"]["width"], path
            assert page.locator("article img:not([alt]), article img[alt='']").count() == 0
            for link in page.locator("a[href]").evaluate_all(
                "links => links.map(it => it.getAttribute('href'))"
            ):
                assert urlsplit(link).scheme or (path.parent / unquote(urlsplit(link).path)).exists(), link


def test_a_phone_shows_two_panels_one_under_the_other(chromium, site):
    with opened(chromium, site / f"{OWN}.html", PHONE) as page:
        upper, lower = (piece.bounding_box() for piece in ready(page).locator(".piece").all())
        assert lower["y"] >= upper["y"] + upper["height"] - 1
        assert upper["height"] > 0.8 * 370


def test_a_lecture_reads_like_a_book(chromium, site):
    with opened(chromium, site / "index.html") as page:
        follow(page.locator("article").get_by_role("link", name="4 · Counting"))
        text = page.locator("article").inner_text()
        assert "$" not in text
        assert "Checks on the numbers" not in page.content()
        assert "toggle_the_cube" not in text  # it only draws
        assert "computed == published" in text
        assert page.locator("math").count() > 50
        follow(page.locator("a.prev-page"))
        follow(page.get_by_role("link", name="中文"))
        expect(page.locator("h1")).to_have_text("0 · 从这里开始")
    assert sum(it.stat().st_size for it in site.glob("lectures/10_lvq/*.js")) < 1e6
    assert "BEGIN SOLUTION" not in (site / "homework/hw1_perceptron.ipynb").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("edition", "words", "section"),
    [("", "WINDER misprint", "4 · Counting"), ("zh", "蠓虫", "从这里开始"), ("zh", "学习率的符号", "符号")],
)
def test_search(chromium, site, edition, words, section):
    with opened(chromium, site / edition / "00_start.html") as page:
        page.locator(".sidebar-search").fill(words)
        page.keyboard.press("Enter")
        follow(page.locator("#search li a", has_text=section).first)
        expect(page.locator(".highlighted").first).to_be_attached()


def test_the_reader_chooses_whether_answers_are_printed(chromium, site):
    with opened(chromium, site / "10_lvq.html") as page:
        page.evaluate("""addEventListener("beforeprint", () => {
            window.printed = document.querySelectorAll("details[open]").length })""")
        page.get_by_text("What you should see").first.click()
        page.pdf()
        assert page.evaluate("printed") == 0
        page.get_by_label("with the answers").check()
        page.pdf()
        assert page.evaluate("printed") == page.locator("details:not(.code)").count() > 3
        assert page.locator("details[open]").count() == 1


def answer(form, values):
    for box, value in zip(form.locator("input").all(), values, strict=True):
        box.fill(value)
    box.press("Enter")
    return form.get_by_role("status")


def lvq_variants():
    return list(itertools.islice(bank.variants(bank.everything()["lvq"], "practice"), 30))


def test_a_question_is_practised_wrongly_and_then_rightly(chromium, site):
    first, *others = lvq_variants()
    with opened(chromium, site / "10_lvq.html", PHONE) as page:
        form = page.locator(".practice")
        expect(answer(form, map(str, first.worked("no_repulsion")))).to_contain_text("is not pushed away")
        assert form.locator("[aria-invalid=true]").count() == 2
        expect(answer(form, map(str, first.sheet.values))).to_have_text("Right!")
        form.get_by_text("Worked solution").click()
        expect(form.get_by_text("has the wrong class")).to_be_visible()

        form.get_by_text("New numbers").click()
        expect(form.locator("input").first).to_have_value("")
        expect(form.get_by_text("has the wrong class")).to_be_hidden()
        number = int(re.search(r"(\d+)\.png", form.locator("img").get_attribute("src"))[1])
        expect(answer(form, map(str, first.sheet.values))).to_contain_text("Not right yet")
        expect(answer(form, map(str, others[number - 1].sheet.values))).to_have_text("Right!")
        assert "?" not in page.url


def test_answers_are_read_as_people_type_them(chromium, site):
    values = lvq_variants()[0].sheet.values
    full_width = str.maketrans("0123456789.-", "０１２３４５６７８９。－")
    with opened(chromium, site / "10_lvq.html") as page:
        form = page.locator(".practice")
        for typed in (lambda it: f"{round(10 * it)} / 10", lambda it: str(it).translate(full_width)):
            expect(answer(form, map(typed, values))).to_have_text("Right!")
        expect(answer(form, ["1", *[""] * 5])).to_have_text("Fill in every box.")
        expect(answer(form, ["1/0", "two", *"3456"])).to_contain_text("Type a number")
        meanings = {"−0,5": [-0.5], "1,250": [1.25, 1250], "-1½": [-1.5], "3／－4": [-0.75], ".5": [0.5]}
        meanings |= {"215 040": [215040], "16.75%": [16.75], "+2": [2], "1 2": [], "1,2,3": [], "--1": []}
        assert {text: page.evaluate("text => readings(text)", text) for text in meanings} == meanings
        assert page.evaluate("localStorage.length + sessionStorage.length") <= 1  # the theme


def test_practice_can_be_made_for_every_kind(tmp_path, monkeypatch):
    monkeypatch.setattr(practice, "VARIANTS", 1)
    for name, kind in bank.everything().items():
        practice.write(kind, tmp_path, ".")
        html = (tmp_path / f"practice-{name}.html").read_text(encoding="utf-8")
        assert html.count("<input") == len(next(bank.variants(kind, "practice")).worked())
        assert not re.search(r"[$\\]|merror", html)


def test_a_demo_fills_the_screen(chromium, site):
    with opened(chromium, site / "10_lvq.html") as page:
        (demo := ready(page)).get_by_text("Full screen").click()
        page.wait_for_function("document.fullscreenElement?.style.getPropertyValue('--nnkit-whole')")
        assert demo.locator("img").first.bounding_box()["width"] > 900


def test_nothing_floats_over_a_printed_page(chromium, site):
    with opened(chromium, site / "10_lvq.html") as page:
        page.emulate_media(media="print")
        floating = "it => it.checkVisibility() && it.innerText && getComputedStyle(it).position === 'fixed'"
        assert page.locator("body *").evaluate_all(f"all => all.filter({floating}).length") == 0
