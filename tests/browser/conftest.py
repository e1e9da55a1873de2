"""Starts the server, and a real Chromium to use its page."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

GAMES = Path(__file__).with_name("games.pgn")


@pytest.fixture(scope="session")
def serve(command):
    @contextmanager
    def start(*arguments):
        line = [command, "serve", "--port", "0", "--no-open", *map(str, arguments)]
        with subprocess.Popen(line, stdout=subprocess.PIPE, text=True) as server:
            try:
                yield server.stdout.readline().strip()
            finally:
                server.terminate()

    return start


@pytest.fixture(scope="session")
def address(serve):
    with serve(GAMES, "--depth", 8) as url:
        yield url


# Playwright holds the thread's event loop while it lives, and other tests need that.
@pytest.fixture(scope="module")
def browser():
    program = os.environ.get("RANKFILE_CHROMIUM") or shutil.which("chromium")
    if not program:
        pytest.skip("needs Chromium")
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def new_page(browser):
    """Pages that fail the test if a script of theirs fails, or they load from elsewhere."""
    contexts, faults = [], []

    def make(**options):
        contexts.append(browser.new_context(**{"viewport": {"width": 1280, "height": 800}, **options}))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error))
        own = ("http://127.0.0.1:", "file:", "data:", "blob:")
        page.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
        return page

    yield make
    for context in contexts:
        context.close()
    assert not faults


class Visit:
    """What a person does on the page."""

    def __init__(self, page, url):
        self.page = page
        page.goto(url)
        page.wait_for_selector("body[data-ready]")

    def square(self, name):
        return self.page.locator(f"[data-square={name}]")

    def click(self, *squares):
        for name in squares:
            self.square(name).click()

    def has(self, name, piece):
        expect(self.square(name)).to_have_accessible_name(f"{name}, {piece}")

    def play(self, moves):
        for move in moves.split():
            self.page.get_by_label("Type a move").fill(move)
            self.page.keyboard.press("Enter")
            expect(self.page.locator("#status")).to_contain_text(f" {move}")
        self.page.get_by_label("Type a move").blur()

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def tab(self, name):
        self.page.get_by_role("tab", name=name).click()

    def paste(self, text):
        self.tab("Open")
        self.page.get_by_label("FEN or PGN").fill(text)
        self.press("Open")

    def choose(self, rules):
        with self.page.expect_response("**/api/position*"):
            self.page.get_by_label("Game", exact=True).select_option(rules)
        self.page.wait_for_url(f"**/*rules={rules}*")

    def download(self):
        with self.page.expect_download() as download:
            self.press("Download")
        return Path(download.value.path()).read_text()


@pytest.fixture
def visit(new_page, address):
    return lambda place="", url=address, **options: Visit(new_page(**options), url + place)
