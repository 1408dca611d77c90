"""Names, opening balances and stakes."""

import pytest
from folders import run_sql
from playing import Play, ok, refused
from records import carry_in, head_to_head, merge, settle, won

BO_OWES_16 = {"debtor": 1, "amount": "16"}


def test_strangers_and_one_player_against_herself_have_an_empty_record(client):
    won(client, ("Ann", "ann"))
    for opponent in ("ann", "Nobody"):
        record = ok(client.get("/api/v1/record", params={"player": "Ann", "opponent": opponent}))
        assert [record[name] for name in ("games", "points", "gins", "undercuts")] == [[0, 0]] * 4
    refused(client.get("/api/v1/record?player=Ann"), 422, "invalid_request")
    refused(client.get("/api/v1/record?player=Ann&opponent=+"), 422, "invalid_request")


@pytest.mark.parametrize("play_on", [False, True])
def test_damaged_totals_are_worked_out_again(client, data, play_on):
    won(client)
    run_sql(data, "UPDATE games SET totals = '[1,'")
    if play_on:
        won(client)
    assert head_to_head(client)["points"] == [640 if play_on else 320, 0]


def test_a_rematch_keeps_the_stake(client):
    assert ok(client.post(f"{won(client, stake='0,1').ui}/rematch"))["stake"] == "0.10"


@pytest.mark.parametrize("stake", ["-1", "1e2", "1001", "$1", 0.00001, True, [1]])
def test_a_stake_that_is_no_amount_is_refused(client, stake):
    refused(client.post("/api/v1/games", json={"players": ["Ann", "Bo"], "stake": stake}), 422, "bad_amount")


def test_a_name_that_grows_too_long_when_it_is_normalised_is_refused(client):
    refused(client.post("/api/v1/games", json={"players": ["\u0958" * 100, "Bo"]}), 422, "invalid_request")


def test_carrying_a_tally_in_again_replaces_it(client):
    carry_in(client, games=[5, 1])
    carry_in(client, ("BO", "Ann"), games=[2, 3], points=[10, 0])
    assert head_to_head(client)["opening"] == {"games": [3, 2], "points": [0, 10], "debt": None}
    assert ok(client.get("/ui/players"))["players"] == ["BO", "Ann"]
    refused(client.put("/ui/record/opening", json={"players": ["Ann", "ann"]}), 422, "same_player")


def test_merged_spellings_share_games_tallies_and_payments_until_they_are_separated(client):
    won(client, ("Zann", "Bo"), stake="0.05")
    ok(settle(client, "16", ("Zann", "Bo")))
    carry_in(client, ("Bo", "Zann"), games=[4, 0])
    won(client, stake="0.05")
    assert merge(client, "zann", "ANN").status_code == 204
    won(client, ("Bo", "Zann"))
    record = head_to_head(client, "Zann")
    assert (record["players"], record["games"], record["debt"]) == (["Ann", "Bo"], [2, 5], BO_OWES_16)
    assert ok(client.get("/ui/players")) == {
        "players": ["Bo", "Ann"],
        "merges": [{"spelling": "Zann", "name": "Ann"}],
    }
    assert len(ok(client.get("/api/v1/games?player=ann"))["games"]) == 3

    merge(client, "Zann", None)
    assert (head_to_head(client)["games"], head_to_head(client, "Zann")["games"]) == ([1, 0], [1, 5])


def test_two_who_have_played_each_other_are_not_merged(client):
    won(client)
    refused(merge(client, "Ann", "Bo"), 422, "two_players")
    Play(client, ("Cy", "Di"))
    refused(merge(client, "Cy", "Di"), 422, "two_players")
    assert merge(client, "Cy", "Ann").status_code == 204
    refused(merge(client, "Di", "Ann"), 422, "two_players")


def test_names_are_one_player_however_a_phone_types_them(client):
    for name in ("O'Brien", "O’Brien", "o'brien\u200b"):
        won(client, (name, "Işıl"))
    assert head_to_head(client, "O’BRIEN\ufe0f", "IŞIL")["games"] == [3, 0]
    assert len(ok(client.get("/ui/players"))["players"]) == 2
    refused(client.post("/api/v1/games", json={"players": ["\u200b", "Bo"]}), 422, "invalid_request")


@pytest.mark.parametrize("sought", ["jose", "José and Bo", "bo and JOS", "José v Bo"])
def test_a_game_is_found_without_accents_and_as_it_is_listed(client, sought):
    game = Play(client, ("José", "Bo"))
    Play(client, ("Ann", "Bo"))
    assert [each["id"] for each in ok(client.get("/api/v1/games", params={"player": sought}))["games"]] == [
        game.id
    ]


def test_a_start_that_is_sent_twice_makes_one_game(client):
    body = {"players": ["Ann", "Bo"], "request_id": "start"}
    assert len({ok(client.post("/api/v1/games", json=body))["id"] for _ in range(2)}) == 1
    refused(client.post("/api/v1/games", json=body | {"stake": "1"}), 409, "request_reused")
    assert len(ok(client.get("/api/v1/games"))["games"]) == 1


def test_games_are_found_by_any_part_of_a_name_and_every_game_in_play_is_listed(client):
    playing = [Play(client, ("Zoë", f"Guest {number}")).id for number in range(5)]
    finished = won(client, ("100%", "Bo")).id

    def found(**query):
        return ok(client.get("/api/v1/games", params=query))

    first = found(player="OË", limit=3)
    games = first["games"] + found(player="OË", before=first["next"])["games"]
    assert sorted(game["id"] for game in games) == sorted(playing)
    assert [game["id"] for game in found(player="%")["games"]] == [finished]
    assert found(player="Nobody")["games"] == []
    home = ok(client.get("/ui/home"))
    assert sorted(game["id"] for game in home["in_play"]) == sorted(playing)
    assert [game["id"] for game in home["finished"]] == [finished]
