"""A dragged or clicked point, from the mouse to the screen.

`interact` cannot drag, so its baseline gets the same arrangements of points from a slider.
"""

import statistics

import numpy as np
from playwright.sync_api import Page

from benchmarks import slider
from benchmarks.baseline import arrangements, points_of
from benchmarks.timing import header, row
from instructor import browser
from nnkit import demos

CASES = {
    "02 drag and train": "drag_and_train",
    "03 drag and certify": "drag_and_certify",
    "04 click a corner": "toggle_the_cube",
    "05 drag a polygon": "drag_a_polygon",
    "11 drag a specimen": "weigh_the_costs",
}


def mouse_delays(page: Page, demo: demos.Demo) -> list[float]:
    board, image = demo.screen.board, page.locator(".nnkit-screen img")
    (lower, upper), (low, high) = np.reshape(board["extents"], (2, 2)), np.transpose(board["limits"])

    def go_to(point: list[float]) -> None:
        across, up = lower + (upper - lower) * (point[:2] - low) / (high - low)
        page.mouse.move(*browser.spot(image, across, 1 - up))

    start, *later = (rows[0] for rows in arrangements(points_of(demo)))
    go_to(start)
    if board["move"]:
        page.mouse.down()

    def move(number: int) -> None:
        if board["move"]:
            go_to(later[number])
        else:
            page.mouse.down()
            page.mouse.up()

    return slider.timed(page, move, len(later))


def main() -> None:
    header("Points", "`interact` + pyplot", "nnkit")
    with browser.lab() as lab:
        for name, function in CASES.items():
            demo = getattr(demos, function)()
            with slider.opened(lab, f"demos.{function}()") as page:
                slider.run_afresh(page)
                ours = statistics.median(mouse_delays(page, demo))
            with slider.opened(lab, f"with_interact(demos.{function}(), points=True)") as page:
                moves = len(arrangements(points_of(demo))) - 1
                theirs = statistics.median(slider.delays(page, slider.run_afresh(page), moves))
            row(name, f"{theirs:.0f} ms", f"{ours:.0f} ms, {theirs / ours:.1f}x")


if __name__ == "__main__":
    main()
