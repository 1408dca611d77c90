"""The record, stakes, mending, past games and backups."""

import re

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

HOSTILE = "<img src=x> 100% a/b"


def field(phone, name):
    return phone.page.get_by_label(re.compile(f"^\\s*{name}")).and_(phone.page.locator("input, select"))


def finish(api, players, *wins):
    game = api.start(players=players)
    api.win(game, *wins)
    return game


def test_carrying_in_a_tally_playing_for_a_stake_and_settling(new_phone, api):
    phone = new_phone()
    phone.tap(re.compile("^The record"))
    phone.tap(re.compile("^Any two players"))
    field(phone, "Player 1").fill("Ida")
    field(phone, "Player 2").fill("Ida\u202c")
    phone.sees("The players need different names")
    field(phone, "Player 2").fill("ida")
    phone.sees("These count as one player")
    field(phone, "Player 2").fill("Jo")
    phone.tap("Open their record")
    phone.tap(re.compile("^Carry in a tally"))
    for group, figures in {"Games won": ("12", "9"), "Points": ("4000", "4100")}.items():
        for name, figure in zip(("Ida", "Jo"), figures, strict=True):
            phone.group(group).get_by_label(name).fill(figure)
    phone.tap("Ida")
    field(phone, "How much").fill("2,50")
    phone.inspect("opening-balance")
    phone.tap("Carry it in")
    phone.sees("Ida owes Jo 2.50")
    phone.shows_totals(12, 9)

    other = new_phone("/new")
    for name in ("Ida", "Jo"):
        other.tap(name, other.page.get_by_role("group", name="Known players"))
    field(other, "Stake per point").fill("5 cents")
    other.tap("Start the game")
    other.sees("with no currency")
    field(other, "Stake per point").fill("0.05")
    other.inspect("new-game-stake")
    other.tap("Start the game")
    other.sees("Ida deals first")
    game = other.game_id
    api.add(game, knocked_by=0, knocker_count=8, defender_count=3)
    api.win(game, (0, 60), (0, 45))
    other.sees("245 to 50, with bonuses: a margin of 195")
    other.sees("At 0.05 a point, Ida won 9.75 here")
    other.sees("Jo owes Ida 7.25")
    other.control("Head to head").scroll_into_view_if_needed()
    other.inspect("end-of-game")

    phone.shows_totals(13, 9)
    expect(phone.cells("Points")).to_have_text(["4245", "4150"])
    expect(phone.cells("8")).to_have_text(["1", "1", "–", "–"])
    phone.inspect("head-to-head")
    phone.tap("Tonight")
    phone.shows_totals(1, 0)
    other.tap("Head to head")
    other.tap("Mark as settled")
    phone.sees("All settled")
    phone.tap(phone.page.get_by_text("Payments (1)"))
    phone.sees("Jo paid 7.25")
    phone.tap("Undo the payment of 7.25")
    other.sees("Jo owes Ida 7.25")


def test_standings_the_plot_and_merging_with_names_that_stay_text(new_phone, api):
    for winner in (0, 0, 1, 1, 1, 1, 0):
        finish(api, (HOSTILE, "Kim"), (1 - winner, 30), (winner, 60), (winner, 50))
    finish(api, ("Kimm", "W" * 30), (0, 60), (0, 50))
    phone = new_phone("/record")
    expect(phone.cells(r"\d+ Kim ")).to_have_text(["7", "4", "+200"])
    phone.inspect("standings")
    phone.tap(re.compile("^Merge two spellings"))
    field(phone, "Count the games of").select_option("Kimm")
    field(phone, "As those of").select_option("Kim")
    phone.tap("Merge them")
    phone.sees("Kimm counts as Kim")
    phone.inspect("merge")
    phone.tap("Close")
    expect(phone.cells(r"\d+ Kim ")).to_have_text(["8", "5", f"+{200 + 110 + 100 + 2 * 20 + 100}"])

    phone.tap(re.compile(f"^{re.escape(HOSTILE[:8])}"))
    phone.reload()
    plot = phone.page.get_by_role("img", name="The lead over 7 games. Kim leads by 200 points.")
    plot.scroll_into_view_if_needed()
    phone.inspect("lead")
    phone.page.get_by_role("table", name="Knocks").scroll_into_view_if_needed()
    phone.inspect("knocks")
    assert phone.page.locator("#app img").count() == 0


def test_mending_a_game_and_ending_it(new_phone, api):
    game = api.start(players=("Lu", "Mo"))
    api.add(game, knocked_by=0, knocker_count=9, defender_count=20)
    phone = new_phone(f"/game/{game}")
    phone.expect_failed_requests("422")
    phone.tap("Game menu")
    phone.inspect("game-menu")
    phone.tap(re.compile("^Mend this game"))
    field(phone, "Player 1").fill("Lou")
    for section in ("Variants and turn clock", "Points and bonuses", "Club rules"):
        phone.tap(phone.page.get_by_text(section))
    field(phone, "Knock limit").fill("5")
    phone.tap("See the new totals")
    phone.sees("do not allow hand 1")
    expect(phone.control("Change it")).to_be_disabled()
    phone.tap("Cancel")
    field(phone, "Knock limit").fill("9")
    phone.tap(field(phone, "No target"))
    field(phone, "Knock bonus").fill("10")
    phone.tap(field(phone, "Boxes count at once"))
    phone.sees("Standard · No target · Knock bonus 10 · Boxes count at once")
    phone.inspect("mend")
    phone.tap("See the new totals")
    expect(phone.cells("After")).to_have_text(["41", "0"])
    phone.inspect("mend-preview")
    assert api.results(game) == [(0, 11)]
    phone.tap("Change it")
    phone.shows_totals(41, 0)

    api.win(game, (1, 11))
    phone.shows_totals(41, 41)
    phone.inspect("sheet-endless")
    phone.tap("End this game")
    phone.tap("End it")
    phone.sees("The game is drawn")
    phone.inspect("sheet-drawn")
    phone.tap("Game menu")
    phone.tap("Play on")
    phone.sees("Play goes on")
    phone.tap("Play on")
    phone.sees("End this game")


def test_games_in_play_searching_and_undoing_a_deletion(new_phone, api):
    games = [api.start(players=("Nan", f"Guest {number}")) for number in range(5)]
    phone = new_phone()
    expect(phone.region("In play").get_by_text("Nan and")).to_have_count(5)
    phone.inspect("home-in-play")
    phone.page.clock.install()
    phone.tap("Past games")
    field(phone, "Search by player").fill("guest 3")
    expect(phone.page.get_by_text("Nan and")).to_have_count(1)
    phone.tap("Delete the game of Nan and Guest 3")
    phone.page.clock.fast_forward(1000)
    phone.tap("Undo")
    phone.page.clock.fast_forward(11_000)
    assert api.sheet(games[3])

    phone.tap("Delete the game of Nan and Guest 3")
    phone.inspect("deleting")
    phone.page.clock.fast_forward(10_000)
    expect(phone.page.get_by_text("Nan and")).to_have_count(0)
    assert api.client.get(f"/api/v1/games/{games[3]}").status_code == 404


def test_a_backup_is_saved_and_restored(new_phone, api, tmp_path):
    game = finish(api, ("Oz", "Pia"), (0, 31))
    phone = new_phone()
    phone.tap("Backup")
    with phone.page.expect_download() as download:
        phone.tap("Save a backup")
    assert re.fullmatch(r"ginsight-backup-[\d-]+\.zip", download.value.suggested_filename)
    download.value.save_as(tmp_path / "backup.zip")
    api.client.delete(f"/api/v1/games/{game}")

    (tmp_path / "cut.zip").write_bytes((tmp_path / "backup.zip").read_bytes()[:-50])
    phone.expect_failed_requests("422")
    phone.photograph(tmp_path / "cut.zip", "Choose a backup")
    phone.sees("damaged or cut short. Nothing was changed.")
    phone.photograph(tmp_path / "backup.zip", "Choose a backup")
    phone.sees("Added 1 game.")
    phone.inspect("backup")
    assert api.results(game) == [(0, 31)]
