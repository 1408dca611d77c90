"""Starting games, and saving, correcting, deleting and restoring hands."""

import random

import pytest
from playing import CARDS, Play, knock, ok, refused

from ginsight.scoring import parse_rules
from ginsight.scoring.sheet import Result, keep_score


def ids(sheet):
    return [hand["id"] for hand in sheet["hands"]]


@pytest.mark.parametrize(
    ("body", "code", "named"),
    [
        ({"players": ["Ann"]}, "invalid_request", "two names"),
        ({"players": ["Ann", " \t"]}, "invalid_request", "two names"),
        ({"players": ["Ann", "Ann "]}, "invalid_request", "different names"),
        ({"players": ["Ann", "B" * 101]}, "invalid_request", "100 characters"),
        ({"players": ["Ann", "Bo"], "rules": {"knock_limt": 5}}, "bad_rules", "knock_limt"),
        ({"players": ["Ann", "Bo"], "rules": {"target": -1}}, "bad_rules", "target"),
        (
            {"players": ["Ann", "Bo"], "rules": {"hollywood": True, "match_games": 2}},
            "bad_rules",
            "hollywood",
        ),
    ],
)
def test_a_game_that_makes_no_sense_is_refused_by_name(client, body, code, named):
    assert named in refused(client.post("/api/v1/games", json=body), 422, code)


def test_names_stay_text_and_the_game_keeps_every_value_of_its_rules(client):
    names = ["Zoë 🂡'); DROP TABLE games;--", "<b>李</b>"]
    sheet = Play(client, names, preset="classic", target=150).sheet
    assert sheet["players"] == names
    assert (sheet["rules"]["gin_bonus"], sheet["rules"]["target"]) == (20, 150)
    assert Play(client, [" Ann\r\nLee\x00", "\x1b[2JBo"]).sheet["players"] == ["Ann Lee", "[2JBo"]


def test_a_retry_records_one_hand_even_when_its_revision_is_now_stale_and_the_game_over(client):
    game = Play(client, target=10)
    first = ok(game.post(knock(0, 18), request_id="once", revision=0))
    assert ok(game.post(knock(0, 18), request_id="once", revision=0)) == first
    assert len(first["hands"]) == 1
    refused(game.post(knock(1, 5)), 409, "game_over")


def test_a_stale_revision_gets_the_current_sheet(client):
    game = Play(client)
    sheet = ok(game.post(knock(0, 18), revision=0))
    (hand,) = ids(sheet)
    for late in (
        game.post(knock(0, 18), revision=0),
        game.edit(hand, knock(1, 2), revision=0),
        game.act(hand, "delete", revision=0),
    ):
        refused(late, 409, "stale_revision")
        assert late.json()["sheet"] == sheet == game.sheet


def test_a_correction_that_ends_the_game_earlier_keeps_the_later_hands(client):
    game = Play(client)
    hands = ids(game.save(knock(0, 60), knock(0, 4), knock(1, 30)))
    sheet = ok(game.edit(hands[1], knock(0, 40)))
    assert [(hand["counted"], hand["edited"]) for hand in sheet["hands"]] == [
        (True, False),
        (True, True),
        (False, False),
    ]
    assert sheet["columns"][0]["final"] == [100 + 100 + 2 * 20 + 100, 0]
    sheet = ok(game.edit(hands[1], knock(0, 14)))
    assert (sheet["over"], sheet["columns"][0]["totals"], sheet["hands"][2]["counted"]) == (
        False,
        [74, 30],
        True,
    )


def test_every_change_is_kept_with_what_stood_before(client):
    game = Play(client)
    first, second = ids(game.save(CARDS, knock(1, 5)))
    ok(game.edit(first, knock(1, 27)))
    sheet = ok(game.act(first, "delete"))
    assert (ids(sheet), sheet["deleted_hands"][0]["id"], game.totals) == ([second], first, [0, 5])
    refused(game.edit(first, knock(0, 1)), 409, "hand_deleted")
    assert ok(game.act(first, "delete"))["revision"] == sheet["revision"]
    assert ids(ok(game.act(first, "restore"))) == [first, second]

    changes = ok(client.get(f"{game.ui}/history"))["changes"]
    assert [change["summary"] for change in changes] == [
        "Hand 1 saved: Ann 7",
        "Hand 2 saved: Bo 5",
        "Hand 1 corrected: Ann 7 became Bo 27",
        "Hand 1 deleted: Bo 27",
        "Hand 1 restored: Bo 27",
    ]
    assert changes[2]["before"]["entered"]["knocker"] == CARDS["knocker"].split()
    assert [change["at"] for change in changes] == sorted(change["at"] for change in changes)
    assert game.hand(first)["history"] == [changes[0], *changes[2:]]


def test_the_history_gives_a_hand_the_number_that_it_had_at_the_time(client):
    game = Play(client)
    first, second, third = ids(game.save(knock(0, 1), knock(0, 2), knock(0, 3)))
    ok(game.act(second, "delete"))
    ok(game.edit(third, knock(0, 4)))
    ok(game.act(first, "delete"))
    game.save(knock(0, 5))
    ok(game.act(second, "restore"))
    ok(game.act(third, "delete"))
    assert [change["summary"] for change in ok(client.get(f"{game.ui}/history"))["changes"][3:]] == [
        "Hand 2 deleted: Ann 2",
        "Hand 2 corrected: Ann 3 became Ann 4",
        "Hand 1 deleted: Ann 1",
        "Hand 2 saved: Ann 5",
        "Hand 1 restored: Ann 2",
        "Hand 2 deleted: Ann 4",
    ]


def test_a_saved_hand_opens_to_its_breakdown_and_can_be_saved_again_as_entered(client):
    game = Play(client)
    hand = game.hand(ids(game.save(CARDS))[0])
    assert hand["breakdown"]["defender"]["deadwood"] == ["8D", "AS"]
    assert ok(game.edit(hand["id"], hand["entered"], note="Checked"))["hands"][0]["points"] == 7


def test_unknown_games_and_hands(client):
    refused(client.get("/api/v1/games/nothing"), 404, "unknown_game")
    refused(client.delete("/api/v1/games/nothing"), 404, "unknown_game")
    refused(Play(client).edit("nothing", knock(0, 1)), 404, "unknown_hand")


def test_both_phones_get_the_same_rematch(client):
    game = Play(client, target=10)
    game.save(knock(0, 10))
    new = ok(client.post(f"{game.ui}/rematch"))
    assert ok(client.post(f"{game.ui}/rematch"))["id"] == new["id"] == game.sheet["rematch"]
    assert (new["players"], new["rules"], new["hands"], new["dealer"]) == (
        ["Ann", "Bo"],
        game.sheet["rules"],
        [],
        1,
    )
    assert client.delete(f"/api/v1/games/{new['id']}").status_code == 204
    assert game.sheet["rematch"] is None


def test_the_list_pages_through_every_game_the_last_played_first(client):
    games = [Play(client) for _ in range(5)]
    games[1].save(knock(1, 9))
    listed, before = [], ""
    while before is not None:
        page = ok(client.get("/api/v1/games", params={"limit": 2, "before": before}))
        listed, before = listed + page["games"], page["next"]
    assert sorted(game["id"] for game in listed) == sorted(game.id for game in games)
    assert (listed[0]["id"], listed[0]["score"], listed[0]["hands"]) == (games[1].id, [0, 9], 1)


@pytest.mark.parametrize(
    "rules",
    [
        {},
        {"hollywood": True},
        {"match_games": 3, "next_dealer": "loser"},
        {"two_hands": True, "match_games": 2},
    ],
)
def test_after_random_changes_the_stored_sheet_equals_one_computed_afresh(client, rules):
    dice = random.Random(str(rules))
    game, values = Play(client, **rules), parse_rules(rules)
    played, deleted = {}, set()

    def afresh():
        # Under two hands the pairs follow from the history, which has tests of its own.
        deals = client.app.state.services.store.games.get(game.id).game.deals
        standing = [result._replace(deal=deals[key]) for key, result in played.items() if key not in deleted]
        return keep_score(values, standing)

    def random_hand(in_game):
        if dice.random() < 0.15:
            return {"dead": True}, Result(None, 0, dead=True, game=in_game)
        winner, points = dice.randrange(2), dice.randint(1, 70)
        return knock(winner, points), Result(winner, points, game=in_game)

    expected = afresh()
    for _ in range(50):
        if not expected.over and (len(played) < 3 or dice.random() < 0.4):
            hand, result = random_hand(len(expected.games))
            played[ids(game.save(hand))[-1]] = result
        elif (key := dice.choice(list(played))) in deleted:
            ok(game.act(key, "restore"))
            deleted.remove(key)
        elif dice.random() < 0.4:
            ok(game.act(key, "delete"))
            deleted.add(key)
        else:
            hand, played[key] = random_hand(played[key].game)
            ok(game.edit(key, hand))

        stored, expected = game.sheet, afresh()
        assert ids(stored) == [key for key in played if key not in deleted]
        assert stored["winner"] == expected.winner
        assert [
            (column["totals"], column["final"]) for each in stored["games"] for column in each["columns"]
        ] == [
            (list(column.totals), column.final and list(column.final))
            for each in expected.games
            if each.rows or len(expected.games) == 1
            for column in each.columns
        ]
        dealers = {row.index: row.dealer for each in expected.games for row in each.rows}
        assert {
            index: hand["dealer"] for index, hand in enumerate(stored["hands"]) if hand["counted"]
        } == dealers
