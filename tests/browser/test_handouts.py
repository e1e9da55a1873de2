"""The pages that `convert` writes, opened as files."""

import re
import subprocess
from pathlib import Path

from playwright.sync_api import expect

GAMES = Path(__file__).with_name("games.pgn")


def open_converted(command, new_page, tmp_path, *arguments):
    path = tmp_path / "page.html"
    done = subprocess.run([command, "convert", *arguments, "-o", path], capture_output=True)
    page = new_page()
    page.on("dialog", lambda dialog: page.close())
    page.goto(path.as_uri())
    return page, done.returncode


def test_a_game_and_its_variations_are_stepped_through(command, new_page, tmp_path):
    page, code = open_converted(command, new_page, tmp_path, GAMES, "--salvage")
    game, square = page.locator(".game").first, lambda index: game.locator(".board > div").nth(index)
    assert code == 1
    game.get_by_text("3. d4").click()
    for key in ["ArrowRight", "ArrowDown", "ArrowRight", "ArrowDown"]:
        page.keyboard.press(key)
    expect(game.locator("[aria-current]")).to_have_text("4. Qxd4")
    expect(square(35).locator("i")).to_have_class("white-queen")
    game.get_by_text("7. Qb3").click()
    expect(game.locator(".board svg path")).to_have_count(2)
    game.get_by_label("End").click()
    expect(square(4)).to_have_class(re.compile("check"))
    expect(page.locator(".game").nth(1)).to_contain_text("</script><script>alert(2)</script>")
    page.locator(".game").last.scroll_into_view_if_needed()
    expect(page.locator(".game").last.locator(".board > div")).to_have_count(90)


def test_print_has_the_diagrams_that_were_asked_for_and_no_board(command, new_page, tmp_path):
    page, _ = open_converted(command, new_page, tmp_path, GAMES, "--limit", "1")
    page.emulate_media(media="print")
    expect(page.locator(".viewer")).to_be_hidden()
    assert [it.get_attribute("alt") for it in page.get_by_role("img").all()] == ["After 7. Qb3", "After 16. Qb8+"]


def test_a_sheet_prints_six_to_a_page_and_then_the_solutions(command, new_page, tmp_path):
    task = '[FEN "6k1/5ppp/8/8/8/8/8/R5K1 w - - 0 1"]\n[SetUp "1"]\n\n{Mate in one} 1. Ra8# 1-0\n\n'
    (tmp_path / "tasks.pgn").write_text(task * 12)
    page, code = open_converted(command, new_page, tmp_path, tmp_path / "tasks.pgn", "--sheet")
    assert code == 0
    expect(page.locator(".solutions li")).to_have_text(["1. Ra8#"] * 12)
    for paper in "A4", "Letter":
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 3
