"""The engine and the tablebases on the page."""

import re
import shutil

import pytest
from playwright.sync_api import expect

needs_engine = pytest.mark.skipif(not shutil.which("stockfish"), reason="needs Stockfish")


@needs_engine
def test_live_lines_follow_the_board(visit):
    at = visit("#play=e4+e5+Bc4+Nc6+Qh5+Nf6")
    at.page.get_by_role("checkbox", name="Stockfish").check()
    best = at.page.locator("#lines li").first
    expect(best).to_have_text("#1 4. Qxf7#")
    expect(at.page.get_by_role("meter")).to_have_attribute("aria-valuenow", "100")
    at.page.keyboard.press("Home")
    expect(best).to_have_text(re.compile(r"^[+-]?0\.\d\d 1\. "))
    at.page.keyboard.press("End")
    best.get_by_text("Qxf7#").click()
    expect(at.page.locator("#status")).to_contain_text("checkmate")


@needs_engine
def test_a_review_shows_the_mistakes_and_keeps_later_comments(visit):
    at = visit("#play=e4+e5+Bc4+Nc6+Qh5+Nf6+Qxf7&tab=review")
    at.press("Review the game")
    at.page.get_by_role("button", name="3… Nf6 blunder").click()
    expect(at.page.locator(".graph .blunder")).to_have_count(1)
    at.page.get_by_label("Comment").fill("my own")
    at.press("Write it into the game")
    expect(at.page.locator("#moves [aria-current]")).to_contain_text("Nf6??")
    expect(at.page.locator("#moves")).to_contain_text("my own")


@needs_engine
def test_the_engine_is_an_opponent(visit):
    at = visit("#play=f3+e5+g4&computer=1&level=engine")
    at.has("h4", "black queen")


def test_tablebases_give_the_result_of_each_move(visit, serve, corpus):
    with serve("--tablebases", corpus / "syzygy") as url:
        at = visit("#start=7k/8/6K1/8/8/8/8/R7+w+-+-+0+1", url)
        expect(at.page.locator("#tablebase h2")).to_have_text("Tablebase, for White: win")
        at.page.locator("#tablebase tbody button").first.click()
        expect(at.page.locator("#status")).to_contain_text("checkmate")
