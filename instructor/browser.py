"""Real JupyterLab in a real browser, for the tests, the benchmarks and the README's picture."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import nbformat
import numpy as np
from jupyter_server.serverapp import list_running_servers
from playwright.sync_api import Browser, Locator, Page, sync_playwright

PATIENCE = 120  # seconds; generous, because a busy machine must not fail a test
_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
_PANEL = "jupyterapp.shell.currentWidget"


def find_chromium() -> str | None:
    """The browser named by NNKIT_BROWSER, or a Chromium on the PATH."""
    names = [os.environ.get("NNKIT_BROWSER", "chromium"), "chromium-browser", "google-chrome"]
    return next(filter(None, map(shutil.which, names)), None)


@dataclass
class Lab:
    """A running `nnkit lab`, and a browser to look at it with."""

    folder: Path
    server: dict[str, Any]
    browser: Browser

    def write(self, name: str, *cells: str) -> str:
        kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
        notebook = nbformat.v4.new_notebook(
            cells=list(map(nbformat.v4.new_code_cell, cells)), metadata=kernel
        )
        nbformat.write(notebook, self.folder / name)
        return name

    @contextmanager
    def open(
        self, notebook: str, height: int = 720, width: int = 1280, pixel_ratio: float = 1
    ) -> Iterator[Page]:
        """The notebook alone in a window of its own."""
        page = self.browser.new_page(
            viewport={"width": width, "height": height}, device_scale_factor=pixel_ratio
        )
        page.set_default_timeout(PATIENCE * 1000)
        workspace = uuid.uuid4().hex  # a new one, so that nothing is restored from the last window
        page.goto(
            f"{self.server['url']}lab/workspaces/{workspace}/tree/{notebook}?token={self.server['token']}"
        )
        page.wait_for_function(f"window.{_PANEL.replace('.', '?.')}?.context?.isReady")
        page.locator("#jupyterlab-splash").wait_for(state="detached")
        try:
            yield page
        finally:
            page.evaluate(f"{_PANEL}.sessionContext.shutdown()")
            page.close()


def command(page: Page, name: str, **arguments: Any) -> None:
    """Run one of JupyterLab's own commands, and wait for it."""
    page.evaluate(
        "async ([name, args]) => { await jupyterapp.commands.execute(name, args) }", [name, arguments]
    )


def wait_for_kernel(page: Page) -> None:
    page.wait_for_function(f"{_PANEL}.sessionContext.session?.kernel?.status === 'idle'")


def run_all(page: Page) -> None:
    wait_for_kernel(page)
    command(page, "notebook:run-all-cells")


def drag(page: Page, start: tuple[float, float], end: tuple[float, float], moves: int = 10) -> None:
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=moves)
    page.mouse.up()


def spot(element: Locator, across: float = 0.5, down: float = 0.5) -> tuple[float, float]:
    """A place within an element, given as shares of its width and height."""
    box = element.bounding_box()
    assert box is not None
    return box["x"] + across * box["width"], box["y"] + down * box["height"]


def shares_on_board(board: dict[str, Any], point: list[float]) -> tuple[float, float]:
    """Where a demo shows one of its `Points`, as shares of its picture's width and height."""
    (lower, upper), (low, high) = np.reshape(board["extents"], (2, 2)), np.transpose(board["limits"])
    across, up = lower + (upper - lower) * (point[:2] - low) / (high - low)
    return across, 1 - up


def spot_on_board(image: Locator, board: dict[str, Any], point: list[float]) -> tuple[float, float]:
    return spot(image, *shares_on_board(board, point))


@contextmanager
def chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=find_chromium(), args=_QUIET)


def _free_port() -> int:
    """Left to themselves, two Jupyters that start together both choose 8888, and one exits."""
    with socket.create_server(("127.0.0.1", 0)) as taken:
        return taken.getsockname()[1]


def _listening(runtime: str) -> dict[str, Any] | None:
    """The server, once it answers: Jupyter lists it as running a little earlier."""
    listed = next(list_running_servers(runtime), None)
    with socket.socket() as probe:
        return listed if listed and probe.connect_ex(("127.0.0.1", listed["port"])) == 0 else None


@contextmanager
def server(
    *options: str, language: str = "en", program: str = "", config: str = ""
) -> Iterator[tuple[Path, dict[str, Any]]]:
    """`nnkit lab`, or another Jupyter, in a scratch folder and with none of the user's settings."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        home = Path(scratch)
        places = {f"JUPYTER_{kind}_DIR": str(home / kind) for kind in ("CONFIG", "DATA", "RUNTIME")}
        jupyter = ["--no-browser", "--expose-app-in-browser", f"--port={_free_port()}", *options]
        jupyter.append("--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate")
        settings = home / "CONFIG/lab/user-settings/@jupyterlab/apputils-extension"
        settings.mkdir(parents=True)
        (settings / "notification.jupyterlab-settings").write_text('{"fetchNews": "false"}', encoding="utf-8")
        (home / "CONFIG/jupyter_server_config.py").write_text(config, encoding="utf-8")
        (course := home / "course").mkdir()
        start = [program, "--allow-root"] if program else ["nnkit", "lab", ".", f"--lang={language}", "--"]
        with (home / "log").open("wb") as log:
            command = [sys.executable, "-m", *start, *jupyter]
            process = subprocess.Popen(command, cwd=course, env=os.environ | places, stdout=log, stderr=log)
        try:
            deadline = time.monotonic() + PATIENCE
            while not (running := _listening(places["JUPYTER_RUNTIME_DIR"])):
                if process.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError((home / "log").read_text(encoding="utf-8", errors="replace"))
                time.sleep(0.1)
            yield course, running
        finally:
            process.terminate()
            process.wait(PATIENCE)


@contextmanager
def lab(*options: str, **choices: str) -> Iterator[Lab]:
    with chromium() as browser, server(*options, **choices) as (folder, running):
        yield Lab(folder, running, browser)
