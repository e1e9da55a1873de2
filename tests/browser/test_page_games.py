"""Every game can be set up and played, and the free board takes any piece."""

from playwright.sync_api import expect


def test_the_computer_opens_every_game(visit):
    at = visit("#tab=play")
    at.page.get_by_label("Strength").select_option("1")
    at.page.get_by_label("The computer plays").select_option("0")
    for rules in at.page.locator("#rules option").all_inner_texts()[1:]:
        at.choose(rules)
        expect(at.page.locator("#moves .move")).to_have_count(1)
        expect(at.page.get_by_role("alert")).to_be_empty()


def test_pieces_are_dropped_from_the_hand(visit):
    at = visit("#rules=crazyhouse&play=e4+d5+exd5+Qxd5")
    at.page.get_by_role("button", name="white pawn, 1 in hand").drag_to(at.square("e4"))
    at.has("e4", "white pawn")
    at.page.get_by_role("button", name="black pawn, 1 in hand").click()
    at.click("e2")
    at.has("e2", "black pawn")


def test_chess960_castles_onto_the_rook(visit):
    at = visit("#rules=chess960&start=4k3/8/8/8/8/8/8/4K2R+w+H+-+0+1")
    at.click("e1", "h1")
    at.has("g1", "white king")


def test_reversi_is_played_downloaded_and_pasted_back(visit):
    at = visit("#rules=reversi")
    expect(at.page.locator(".target")).to_have_count(4)
    at.click("a1")
    expect(at.page.get_by_role("alert")).to_contain_text("a1")
    at.click("f5")
    at.has("e5", "black disc")
    other = visit()
    other.paste(at.download())
    expect(other.page.locator("#moves")).to_have_text("1. f5")


def test_a_small_board_is_set_up(visit):
    at = visit("#rules=minichess&tab=setup")
    panel = at.page.locator("#setup")
    panel.get_by_label("Columns").fill("7")
    panel.get_by_role("button", name="Clear the board").click()
    for piece, square in [("white king", "a1"), ("white rook", "b2")]:
        panel.get_by_role("radio", name=piece).click()
        at.click(square)
    at.press("Play from here")
    expect(at.page.get_by_role("alert")).to_contain_text("king")
    at.page.reload()
    panel.get_by_role("radio", name="black king").click()
    at.click("g5")
    at.press("Play from here")
    expect(at.page.get_by_role("tab", selected=True)).to_have_text("Play")
    at.play("Rg2+")


def test_a_game_of_stones_gets_another_size(visit):
    at = visit("#rules=tic-tac-toe&tab=setup")
    at.page.locator("#setup").get_by_label("Rows").fill("4")
    at.press("Play from here")
    expect(at.page.get_by_label("Game", exact=True)).to_have_value("mnk:4,3,3")
    at.click("c4")
    at.has("c4", "x")


def test_the_free_board_shows_the_moves_of_a_new_piece(visit):
    at = visit("#tab=free")
    panel = at.page.locator("#free")
    for label, text in [("Letter", "c"), ("Name", "cannon"), ("Betza", "m?")]:
        panel.get_by_label(label).fill(text)
    at.press("Add the piece")
    expect(at.page.get_by_role("alert")).not_to_be_empty()
    panel.get_by_label("Betza").fill("mRcpR")
    at.press("Add the piece")
    panel.get_by_role("radio", name="white cannon").click()
    at.click("a6")
    panel.get_by_role("radio", name="Move").click()
    at.click("a6")
    quiet = "b6 c6 d6 e6 f6 g6 h6 a5 a4 a3"
    expect(panel.locator("#reach")).to_contain_text("The white cannon on a6. Captures: a8.")
    assert sorted(panel.locator("#reach").inner_text().split(": ")[-1][:-1].split()) == sorted(quiet.split())
    at.has("a8", "black rook, capture")


def test_games_of_ones_own_are_offered(visit, serve, tmp_path):
    (tmp_path / "own.ini").write_text("[knightly:chess]\nstartFen = 4k3/8/8/8/8/8/8/N3K2N w - - 0 1\n")
    with serve("--definitions", tmp_path / "own.ini") as url:
        at = visit(url=url)
        at.choose("knightly")
        at.play("Nb3")
        assert '[Variant "knightly"]' in at.download()


def test_a_move_is_taken_back_against_the_computer(visit):
    at = visit("#computer=1&level=1")
    at.click("e2", "e4")
    expect(at.page.locator("#moves .move")).to_have_count(2)
    at.press("Undo")
    at.page.wait_for_load_state("networkidle")
    at.press("Undo")
    at.has("e2", "white pawn")
    at.click("d2", "d4")
    expect(at.page.locator("#moves .move")).to_have_count(2)


def test_a_diagram_keeps_its_comment_and_has_an_address(visit):
    at = visit()
    at.paste('[Event "Pawns"]\n[FEN "8/8/3p4/8/4P3/8/8/8 w - - 0 1"]\n\n{pawns only} *')
    expect(at.page.locator("#notes")).to_have_text("Pawns · pawns only")
    at.page.wait_for_url("**/*board=*")
    visit(url=at.page.url).has("d6", "black pawn")
