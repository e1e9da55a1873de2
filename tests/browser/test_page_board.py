"""The board and the moves beside it."""

import pytest
from playwright.sync_api import expect


def test_moves_are_clicked_or_dragged_and_a_refusal_has_its_reason(visit):
    at = visit()
    at.click("e2")
    expect(at.page.locator(".target")).to_have_count(2)
    at.click("e4")
    at.has("e4", "white pawn")
    at.square("e7").drag_to(at.square("e5"))
    at.has("e5", "black pawn")
    at.play("Nc3 d6 Bb5+")
    at.has("e8", "black king, in check")
    expect(at.page.locator(".square.last")).to_have_count(2)
    at.click("a7", "a6")
    expect(at.page.get_by_role("alert")).to_contain_text("check")
    at.has("a7", "black pawn")


def test_a_promotion_is_chosen(visit):
    at = visit("#start=7k/P7/8/8/8/8/8/K7+w+-+-+0+1")
    at.click("a7", "a8")
    at.press("Cancel")
    at.click("a7", "a8")
    at.press("a8=N")
    at.has("a8", "white knight")


def test_lines_are_added_promoted_commented_deleted_and_survive_a_reload(visit):
    at = visit()
    at.play("e4 e5")
    at.page.keyboard.press("ArrowLeft")
    at.play("c5")
    at.press("Promote")
    at.press("good")
    at.page.get_by_label("Comment").fill("<i>sharp</i>")
    at.square("g1").hover()
    at.page.mouse.down(button="right")
    at.square("f3").hover()
    at.page.mouse.up(button="right")
    at.page.reload()
    expect(at.page.locator("#moves")).to_have_text("1. e4 c5! <i>sharp</i> 1… e5")
    expect(at.page.locator(".arrows .G")).to_have_count(1)
    assert at.download().endswith("1. e4 c5 $1 { [%cal Gg1f3] <i>sharp</i> } (1... e5) *\n\n")

    at.page.keyboard.press("ArrowDown")
    at.has("e5", "black pawn")
    at.press("Delete")
    expect(at.page.locator(".variation")).to_have_count(0)
    at.press("Undo")
    expect(at.page.locator(".variation")).to_have_text("1… e5")

    at.press("New game")
    at.tab("Open")
    at.page.get_by_role("button", name="chess: 1. e4 c5").click()
    expect(at.page.locator("#moves")).to_contain_text("sharp")


def test_the_address_brings_the_position_back_in_another_browser(visit):
    at = visit()
    at.choose("atomic")
    at.play("Nf3 a6 Ne5")
    at.page.keyboard.press("f")
    at.page.wait_for_url("**/*f3e5*flip=1*")
    other = visit(url=at.page.url)
    other.has("e5", "white knight")
    expect(other.page.get_by_label("Game", exact=True)).to_have_value("atomic")
    expect(other.page.get_by_role("gridcell").first).to_have_accessible_name("h1, white rook")
    expect(visit("#start=nonsense").page.get_by_role("alert")).to_contain_text("FEN")


def test_the_board_works_by_keyboard(visit):
    at = visit()
    at.square("a1").focus()
    for key in ["ArrowRight", "Enter", "ArrowUp", "ArrowUp", "ArrowRight"]:
        at.page.keyboard.press(key)
    expect(at.page.locator(":focus")).to_have_accessible_name("c3, empty, possible move")
    at.page.keyboard.press("Enter")
    at.has("c3", "white knight")


def test_what_is_pasted_is_opened_or_refused_with_its_place(visit):
    at = visit()
    at.paste("4k3/8/8/8/8/8/8/4K2R b K - 0 30")
    at.has("h1", "white rook")
    at.has("a2", "empty")
    at.play("Kd7")
    expect(at.page.locator("#moves")).to_have_text("30… Kd7")
    at.paste("1. d4 {kept} -- 2. c4\n Ke3 *")
    expect(at.page.get_by_role("alert")).to_contain_text("line 2, column 2")
    at.press("End")
    at.has("c4", "white pawn")
    at.paste("8/8/8/3N4/8/8/8/8")
    at.has("d5", "white knight")
    expect(at.page.get_by_role("tab", selected=True)).to_have_text("Free board")


@pytest.mark.parametrize("tab", ["explorer", "games", "player", "setup", "free", "open"])
def test_it_fits_a_phone(visit, tab):
    at = visit(f"#game=1&player=morphy&tab={tab}", viewport={"width": 360, "height": 740}, has_touch=True)
    expect(at.page.locator("[aria-busy=true]")).to_have_count(0)
    at.square("e2").tap()
    at.square("e4").tap()
    at.has("e4", "white pawn")
    assert at.page.evaluate("document.documentElement.scrollWidth") <= 360
    assert at.square("a1").bounding_box()["width"] > 40


def test_the_theme_follows_the_system_until_one_is_chosen(visit):
    at = visit(color_scheme="dark")
    expect(at.page.locator("body")).to_have_css("background-color", "rgb(23, 22, 20)")
    at.press("Dark theme")
    at.page.reload()
    expect(at.page.locator("body")).to_have_css("background-color", "rgb(241, 238, 231)")


def test_two_tabs_on_one_draft_keep_both_edits(visit):
    first = visit()
    first.play("e4")
    first.page.wait_for_url("**/*play=e2e4*")
    second = type(first)(first.page.context.new_page(), first.page.url)
    first.play("e5 Nf3")
    second.play("c5")
    for at, last in [(first, "2. Nf3"), (second, "c5")]:
        at.page.reload()
        expect(at.page.locator("#moves .move").last).to_have_text(last)


def test_a_pasted_game_survives_a_reload_and_going_back(visit):
    at = visit()
    at.paste('[Result "1-0"]\n\n1. f3 {my notes} e5 2. g4 1-0')
    expect(at.page.locator("#moves")).to_contain_text("my notes")
    at.page.reload()
    expect(at.page.locator("#moves")).to_contain_text("my notes")
    at.press("New game")
    expect(at.page.locator("#moves .move")).to_have_count(0)
    at.page.go_back()
    expect(at.page.locator("#moves")).to_contain_text("my notes")
    at.press("End")
    at.play("Qh4#")
    assert at.download().endswith("Qh4# 0-1\n\n")


def test_a_king_castles_by_going_to_its_rook(visit):
    at = visit("#start=4k3/8/8/8/8/8/8/R3K3+w+Q+-+0+1")
    at.click("e1", "a1")
    at.has("c1", "white king")
