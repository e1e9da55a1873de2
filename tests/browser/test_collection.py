"""The explorer, the list of games, a player's page, and dropped files."""

import gzip

from playwright.sync_api import expect


def test_the_explorer_follows_the_board_and_the_filters(visit):
    at = visit()
    moves = at.page.locator("#report table").first.locator("tbody td:first-child")
    expect(moves).to_have_text(["e4", "d4", "All"])
    expect(at.page.get_by_role("img", name="White 50%, draws 0%, Black 50%")).to_be_visible()
    at.press("e4")
    at.page.get_by_placeholder("Player").fill("morphy")
    at.page.get_by_label("The player's colour").select_option("black")
    expect(moves).to_have_text(["c5", "All"])
    at.page.locator("#report").get_by_text("c5").click()
    expect(at.page.locator("#report h2").first).to_contain_text("Sicilian Defense")
    at.page.locator("#report").get_by_text("<b>Bold</b>").first.click()
    expect(at.page.locator("#players")).to_contain_text("<img src=x onerror=alert(1)>")
    expect(at.page.locator("#moves [aria-current]")).to_have_text("1… c5")
    expect(at.page.locator("#moves")).to_contain_text("</script><script>alert(2)</script>")


def test_games_are_sorted_searched_and_opened_by_their_address(visit):
    at = visit("#tab=games")
    whites = at.page.locator("#list tbody td:first-child")
    at.press("Date")
    expect(whites).to_have_text(["<b>Bold</b>", "a", "Morphy, Paul"])
    at.page.get_by_text("More filters").click()
    at.page.locator("#filters").get_by_label("Event").fill("paris")
    expect(whites).to_have_text(["Morphy, Paul"])
    whites.click()
    at.page.locator("#moves").get_by_text("7. Qb3").click()
    expect(at.page.locator(".arrows > *")).to_have_count(3)
    at.page.wait_for_url("**/*f3b3*")
    expect(visit(url=at.page.url).page.locator("#moves [aria-current]")).to_have_text("7. Qb3")


def test_a_player_has_results_and_openings_that_lead_to_their_games(visit):
    at = visit("#tab=player&player=morphy")
    expect(at.page.locator("#player h2")).to_contain_text("Morphy, Paul 2 games")
    at.press("Philidor Defense")
    expect(at.page.locator("#list")).to_contain_text("1–1 of 1 game")


def test_faulty_games_and_those_of_other_rules_can_be_opened(visit):
    at = visit("#tab=games")
    expect(at.page.locator("#apart .fault")).to_contain_text("games.pgn, line 35, column 13")
    at.press("Game 4, Faulty – Game")
    expect(at.page.locator("#moves")).to_contain_text("1. e4 e5")
    expect(at.page.get_by_role("alert")).to_contain_text("line 35, column 13")
    at.press("Game 5, Red – Black")
    at.has("h3", "white cannon")


def test_a_dropped_file_is_opened_with_its_faults(visit):
    at = visit()
    pgn = '[White "Réti"]\n\n1. Nf3 *\n\n' * 60 + '[White "Wrong"]\n\n1. e5 *\n'
    make = """bytes => {
        const dropped = new DataTransfer();
        dropped.items.add(new File([new Uint8Array(bytes)], "club.pgn.gz"));
        return dropped;
    }"""
    dropped = at.page.evaluate_handle(make, list(gzip.compress(pgn.encode("cp1252"))))
    at.page.dispatch_event("main", "drop", {"dataTransfer": dropped})
    expect(at.page.locator("#players")).to_contain_text("Réti")
    expect(at.page.locator("#apart .fault")).to_contain_text("club.pgn.gz, line 243, column 4")
    at.press("Next")
    expect(at.page.locator("#list")).to_contain_text("51–60 of 60 games")
    at.press("← Close this file")
    expect(at.page.locator("#list")).to_contain_text("of 3 games")
