"""Payments settle particular games. In each test Ann wins a game, so that Bo owes her 16."""

import pytest
from playing import Play, ok, refused
from records import (
    answer,
    carry_in,
    counts,
    head_to_head,
    meet,
    mend,
    merge,
    owed,
    restore,
    settle,
    undo,
    won,
    zipped,
)


@pytest.fixture
def game(client):
    return won(client, stake="0.05")


def correct(game, defender_count):
    """Each point over 75 adds 0.05 to the debt."""
    ok(game.edit(game.sheet["hands"][0]["id"], counts(0, 0, defender_count)))


def paid(client):
    return [(each["payer"], each["amount"]) for each in head_to_head(client)["payments"]]


def test_a_debt_is_settled_once_and_a_later_correction_leaves_the_difference(client, game):
    assert game.sheet["winnings"] == head_to_head(client)["debt"] == {"debtor": 1, "amount": "16"}
    assert (owed(client), owed(client, "Bo", "Ann")) == ("16", "-16")
    refused(settle(client, "16", ("Bo", "Ann")), 409, "debt_changed")
    (payment,) = {ok(settle(client, "-16.00", ("Bo", "Ann"), request_id="one"))["id"] for _ in range(2)}
    refused(settle(client, "16", ("Bo", "Ann"), request_id="one"), 409, "request_reused")
    refused(settle(client, "16"), 409, "debt_changed")
    assert (owed(client), paid(client)) == ("0", [(1, "16")])

    correct(game, 78)
    assert head_to_head(client, "Bo", "Ann")["debt"] == {"debtor": 0, "amount": "0.15"}
    ok(settle(client, "0.15"))
    undo(client, payment)
    assert (owed(client), paid(client)) == ("16", [(1, "0.15")])
    refused(client.delete("/api/v1/payments/nothing"), 404, "unknown_payment")


def test_debts_in_both_directions_are_set_off_and_each_is_settled(client, game):
    lost = won(client, ("Bo", "Ann"), stake="0.10")
    ok(settle(client, "-16"))
    assert paid(client) == [(0, "16")]
    client.delete(lost.url)
    assert (owed(client), paid(client)) == ("0", [(0, "16")])


@pytest.mark.parametrize(
    "change",
    [
        lambda game: game.client.delete(game.url),
        lambda game: game.client.delete(game.url, params={"forever": True}),
        lambda game: mend(game, in_record=False),
        lambda game: correct(game, 10),
    ],
    ids=["deleted", "removed", "practice", "reopened"],
)
def test_a_settled_game_that_leaves_the_record_reverses_no_debt(client, game, change):
    ok(settle(client))
    change(game)
    assert (owed(client), paid(client)) == ("0", [(1, "16")])


def test_a_reopened_game_owes_the_difference_once_it_ends_again(client, game):
    ok(settle(client))
    correct(game, 70)
    game.save(counts(0, 1, 11))
    assert owed(client) == "1.25"  # five more points, and another box


def test_a_payment_marked_on_two_devices_counts_once_and_is_undone_as_one(client, other, game):
    meet(client, other)
    payment, _ = (ok(settle(each))["id"] for each in (client, other))
    meet(client, other)
    assert (owed(client), paid(client)) == (owed(other), paid(other)) == ("0", [(1, "16")])
    undo(other, payment)
    meet(client, other)
    assert (owed(client), paid(client)) == (owed(other), paid(other)) == ("16", [])


@pytest.mark.parametrize("side", [("Ann", "Bo"), ("Bo", "Ann")])
def test_different_amounts_marked_apart_are_asked_about_unless_one_is_the_whole_debt(
    client, other, game, side
):
    meet(client, other)
    correct(game, 95)
    for each in (client, other):
        ok(settle(each))
    meet(client, other)
    assert (owed(other), paid(other)) == ("0", [(1, "17")])
    correct(game, 85)
    assert owed(client) is None
    refused(settle(client), 409, "open_question")
    answer(client, head_to_head(client, *side), "Bo paid 16")
    assert (owed(client), paid(client)) == ("0.50", [(1, "16")])


def test_an_undone_payment_stays_undone_whichever_backup_comes_last(client, other, game):
    payment, first = ok(settle(client))["id"], zipped(client)
    undo(client, payment)
    for content in (first, zipped(client), first):
        ok(restore(other, content))
    assert owed(other) == "16"
    ok(settle(other, "16"))
    assert owed(other) == "0"


def test_separating_two_spellings_leaves_their_games_paid(client, game):
    won(client, ("Ann", "Bob"), stake="0.05")
    merge(client, "Bob", "Bo")
    ok(settle(client, "32"))
    merge(client, "Bob", None)
    assert (owed(client), owed(client, "Ann", "Bob")) == ("0", "0")


def test_a_settled_tally_shows_what_is_still_owed_and_can_be_entered_again(client):
    carry_in(client, games=[3, 1], debt={"debtor": 1, "amount": "25"})
    payment = ok(settle(client, "25"))["id"]
    assert head_to_head(client)["opening"]["debt"] is None
    carry_in(client, ("Bo", "Ann"), games=[1, 4])
    assert (owed(client), head_to_head(client)["games"]) == ("0", [4, 1])
    undo(client, payment)
    assert owed(client) == "25"
    ok(settle(client))
    carry_in(client, debt={"debtor": 1, "amount": "5"})
    assert owed(client) == "5"


def test_the_rematch_of_a_practice_game_is_practice(client, game):
    assert mend(game, in_record=False)["winnings"] is None
    rematch = ok(client.post(f"{game.ui}/rematch"))
    assert (rematch["in_record"], rematch["stake"]) == (False, "0.05")


def test_each_game_of_a_match_is_paid_for_itself(client):
    match = Play(client, match_games=2)
    mend(match, stake="0.05")
    match.save(counts(0, 0, 75))
    ok(settle(client, "16"))
    match.save(counts(1, 0, 75))
    assert owed(client) == "-16"


def test_an_evening_of_three_is_settled_with_two_payments_and_one_all_paid(client, other, game):
    won(client, ("Bo", "Cy"), stake="0.0333")
    won(client, ("Ann", "Di"), stake="1")
    players = ["ann", "Bo", "Cy", "BO"]
    shown = ok(client.get("/api/v1/settlement", params={"players": players}))
    assert shown["payments"] == [
        {"from": "Cy", "to": "Ann", "amount": "10.66"},
        {"from": "Bo", "to": "Ann", "amount": "5.34"},
    ]
    body = {"request_id": "all", "players": players, "seen": shown["seen"]}
    refused(client.post("/ui/settlement", json=body | {"players": ["Ann", "Di"]}), 409, "debt_changed")
    for _ in range(2):
        assert client.post("/ui/settlement", json=body).status_code == 204
    assert (owed(client), owed(client, "Bo", "Cy"), owed(client, "Ann", "Di")) == ("0", "0", "320")
    assert [each["amount"] for each in head_to_head(client, "Bo", "Cy")["payments"]] == ["10.656"]

    meet(client, other)
    correct(game, 76)
    correct(game.on(other), 77)
    meet(client, other)
    refused(client.get("/api/v1/settlement", params={"players": players}), 409, "open_question")
