"""Entering a hand in each way, and whole games of the variants that change how a hand is scored."""

import pytest
from playing import CARDS, DEFENDER, KNOCKER, Play, knock, ok, refused
from records import counts


def results(sheet):
    return [(hand["kind"], hand["winner"], hand["points"]) for hand in sheet["hands"]]


def test_every_way_to_enter_a_hand(client):
    agreed = {"override": {"winner": 1, "points": 10}, "note": "Misdeal"}
    sheet = Play(client).save(
        CARDS, counts(0, 8, 3), counts(1, 4, 4), {"dead": True}, agreed, counts(1, 0, 40)
    )
    assert results(sheet) == [
        ("knock", 0, 7),
        ("undercut", 1, 25 + 5),
        ("tie", None, 0),
        ("dead", None, 0),
        ("override", 1, 10),
        ("gin", 1, 25 + 40),
    ]
    assert [hand["source"] for hand in sheet["hands"][:5]] == [
        "cards",
        "counts",
        "counts",
        "dead",
        "override",
    ]
    (column,) = sheet["columns"]
    assert (column["totals"], column["winner"]) == ([7, 105], 1)
    assert column["final"] == [7 + 20, 105 + 100 + 3 * 20]
    assert column["race"] == [[0, 0], [7, 0], [7, 30], [7, 30], [7, 30], [7, 40], [7, 105]]
    assert (sheet["over"], sheet["dealer"], sheet["revision"]) == (True, None, 6)


def test_a_modern_game_with_big_gin_and_an_undercut_on_equal_counts(client):
    sheet = Play(client, preset="modern").save(counts(1, 5, 5), counts(0, 0, 50, big_gin=True))
    assert results(sheet) == [("undercut", 0, 25), ("big_gin", 0, 31 + 50)]
    assert sheet["columns"][0]["final"] == [2 * 106 + 100 + 2 * 25, 0]


def test_a_game_of_oklahoma(client):
    game = Play(client, oklahoma=True, spade_doubles=True, ace_gin_only=True, target=150)
    refused(game.post(counts(0, 3, 20)), 422, "upcard_needed")
    assert "limit is 4" in refused(game.post(counts(0, 5, 20, upcard="4D")), 422, "illegal_knock")
    refused(game.post(counts(0, 1, 20, upcard="AD")), 422, "illegal_knock")
    sheet = game.save(
        counts(0, 4, 20, upcard="4D"), counts(1, 10, 12, upcard="k♥"), counts(0, 0, 45, upcard="AS")
    )
    assert sheet["columns"][0]["final"] == [16 + 2 * (25 + 45) + 100 + 2 * 20, 2 + 20]
    assert [hand["upcard"] for hand in sheet["hands"]] == ["4D", "KH", "AS"]


def test_the_upcard_in_play_is_shown_and_goes_with_the_next_hand(client):
    game = Play(client, oklahoma=True)
    assert game.sheet["knock_limit"] is None
    refused(client.put(f"{game.ui}/upcard", json={"upcard": "JK"}), 422, "jokers_off")
    assert ok(client.put(f"{game.ui}/upcard", json={"upcard": "7s"}))["knock_limit"] == 7
    refused(game.post(counts(0, 8, 20)), 422, "illegal_knock")
    sheet = game.save(counts(0, 7, 20))
    assert (sheet["hands"][0]["upcard"], sheet["upcard"]) == ("7S", None)


def test_a_game_of_straight_gin(client):
    game = Play(client, knock_limit=0)
    refused(game.post(counts(0, 1, 30)), 422, "illegal_knock")
    sheet = game.save(counts(0, 0, 30), counts(1, 0, 2), counts(0, 0, 20))
    assert sheet["columns"][0]["final"] == [55 + 45 + 100 + 2 * 20, 27 + 20]


def test_a_game_with_jokers(client):
    wild = {**CARDS, "knocker": "5H JK 7H 9C 9D 9S QC QD QS 2C"}
    unmelded = {
        "knocked_by": 0,
        "knocker": "2H 3H 4H 5H 9C 9D 9S QC QD QS",
        "defender": "JK AC 4C 7C TC 2D 5D 8D 3S KH",
    }
    refused(Play(client).post(wild), 422, "jokers_off")
    sheet = Play(client, jokers=2, target=90).save(wild, unmelded)
    gin = 25 + 15 + 1 + 4 + 7 + 10 + 2 + 5 + 8 + 3 + 10
    assert results(sheet) == [("knock", 0, 7), ("gin", 0, gin)]
    assert sheet["columns"][0]["final"] == [7 + gin + 100 + 2 * 20 + 100, 0]


def test_a_match_keeps_a_finished_game_in_view_until_the_next_begins(client):
    game = Play(client, match_games=2, target=50)
    sheet = game.save(knock(1, 50))
    assert (sheet["columns"][0]["winner"], sheet["over"], sheet["match"]["wins"]) == (1, False, [0, 1])
    sheet = game.save(knock(0, 9))
    assert (sheet["columns"][0]["totals"], [hand["game"] for hand in sheet["hands"]]) == ([9, 0], [1, 2])
    assert game.save(knock(1, 50))["winner"] == 1


def test_two_hands_shows_each_pair(client):
    sheet = Play(client, two_hands=True).save(CARDS, {**CARDS, "knocked_by": 1}, knock(1, 4))
    pairs = [(pair["leader"], pair["margin"], pair["complete"]) for pair in sheet["games"][0]["pairs"]]
    assert (pairs, sheet["warnings"]) == ([(None, 0, True), (1, 4, False)], [])


def test_layoffs_already_moved_can_be_saved(client):
    melds = ["3H 4H 5H 6H 7H", "9C 9D 9S", "QC QD QS"]
    moved = {
        **CARDS,
        "knocker": f"{KNOCKER} 3H 4H",
        "defender": "JC JD JH KC KD KH 8D AS",
        "knocker_melds": melds,
    }
    assert results(Play(client).save(moved)) == [("knock", 0, 7)]


def test_a_verdict_s_entry_can_be_saved_with_its_rules_in_it(client):
    game = Play(client, target=150)
    assert (
        results(game.save({**CARDS, "rules": game.sheet["rules"]}, {**CARDS, "rules": "standard"}))
        == [("knock", 0, 7)] * 2
    )


def test_an_illegal_knock_can_be_overruled_and_keeps_its_cards(client):
    game = Play(client, knock_limit=1)
    refused(game.post(CARDS), 422, "illegal_knock")
    (hand,) = game.save({**CARDS, "override": {"winner": 1, "points": 25}, "note": "Bad knock"})["hands"]
    assert (hand["points"], hand["note"], hand["entered"]["defender"]) == (25, "Bad knock", DEFENDER.split())


@pytest.mark.parametrize(
    ("hand", "code", "named"),
    [
        ({}, "invalid_hand", "cards"),
        ({"knocker_count": 1, "defender_count": 5}, "invalid_hand", "who knocked"),
        ({"knocked_by": 0, "knocker_count": 1}, "invalid_hand", "defender_count"),
        ({**CARDS, **knock(0, 5)}, "invalid_hand", "not both"),
        ({**CARDS, "dead": True}, "invalid_hand", "dead hand"),
        ({**CARDS, "big_gin": True}, "invalid_hand", "big_gin"),
        ({**CARDS, "defender": None}, "bad_entry", "defender"),
        ({**CARDS, "defender": DEFENDER.replace("AS", "2C")}, "repeated_card", "2♣"),
        ({**counts(0, 0, 5), "rules": "classic"}, "other_rules", "rules"),
        ({**CARDS, "upcart": "7S"}, "invalid_request", "upcart"),
        (counts(2, 1, 5), "invalid_request", "knocked_by"),
        (counts(0, True, 5), "invalid_request", "knocker_count"),
        (counts(0, 1, -5), "impossible_count", "-5"),
        (counts(0, 14, 20), "illegal_knock", "14"),
        ({"override": {"winner": 0, "points": 5}, "note": " "}, "note_needed", "note"),
        ({"override": {"winner": None, "points": 5}, "note": "?"}, "invalid_request", "who scores"),
    ],
)
def test_a_hand_that_makes_no_sense_is_refused_by_name_and_not_saved(client, hand, code, named):
    game = Play(client)
    assert named in refused(game.post(hand), 422, code)
    assert game.sheet["revision"] == 0


def test_the_same_twenty_cards_twice_in_a_row_raise_a_warning(client):
    game = Play(client)
    assert game.save(knock(0, 1), knock(0, 1), CARDS)["warnings"] == []
    sheet = game.save({**CARDS, "knocker": KNOCKER.lower().split()[::-1]})
    ((code, hand_id),) = [(warning["code"], warning["hand"]) for warning in sheet["warnings"]]
    assert (code, hand_id) == ("same_cards", sheet["hands"][3]["id"])
    assert ok(game.act(hand_id, "delete"))["warnings"] == []


def test_counts_can_be_scored_without_a_game(client):
    outcome = ok(
        client.post("/ui/score/counts", json={"knocker_count": 7, "defender_count": 3, "rules": "classic"})
    )
    assert (outcome["kind"], outcome["winner"], outcome["points"]) == ("undercut", "defender", 10 + 4)
    assert [line["points"] for line in outcome["lines"]] == [10, 4]


def test_missed_cards_are_scored_saved_exported_and_corrected(client, other):
    cards = {"knocker": KNOCKER, "defender": DEFENDER, "missed": "4H"}
    scored = ok(client.post("/api/v1/score", json=cards))
    assert scored["points"] == 14 and "With the best play, the knocker scores 7." in scored["notes"][0]
    game = Play(client)
    (saved,) = game.save({**cards, "knocked_by": 0})["hands"]
    export = client.get(f"{game.url}/export.json").content
    (imported,) = ok(other.post("/api/v1/games/import", files={"file": export}))["hands"]
    assert (imported["points"], imported["entered"]["missed"]) == (14, ["4H"])
    correction = {**cards, "missed": [], "knocked_by": 0, "request_id": "not missed"}
    assert ok(client.put(f"{game.url}/hands/{saved['id']}", json=correction))["hands"][0]["points"] == 7


def test_a_hand_that_is_only_points_has_no_knocker_keeps_its_points_and_earns_one_box(client):
    game = Play(client, oklahoma=True, spade_doubles=True, knock_bonus=10, gin_boxes=2)
    ok(client.put(f"{game.ui}/upcard", json={"upcard": "7S"}))
    sheet = game.save({"winner": 1, "points": 12}, {"winner": 0, "points": 100})
    assert [(hand["kind"], hand["knocked_by"], hand["points"]) for hand in sheet["hands"]] == [
        ("points", None, 12),
        ("points", None, 100),
    ]
    assert sheet["columns"][0]["final"] == [100 + 100 + 20, 12 + 20]
    first = sheet["hands"][0]
    for wrong in (
        {"points": 5},
        {"winner": 0},
        {"winner": 0, "points": 0},
        knock(0, 5) | {"winner": 0, "points": 5},
    ):
        refused(game.edit(first["id"], wrong), 422, "invalid_hand")
    agreed = first["entered"] | {"override": {"winner": 0, "points": 3}, "note": "Miscounted"}
    assert ok(game.edit(first["id"], agreed))["columns"][0]["totals"] == [103, 0]
