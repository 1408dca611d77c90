import pytest
from entries import DEFENDER, KNOCKER, LOOKS_LIKE_GIN, SEVENS
from playing import ok, refused

from ginsight.api.forms.breakdown import BreakdownJson

ENTRY = {"knocker": KNOCKER, "defender": DEFENDER}
TWO_WAYS = {"knocker": SEVENS[0], "defender": SEVENS[1]}
UNCLEAR_PILE = {"knocker": LOOKS_LIKE_GIN[0], "defender": LOOKS_LIKE_GIN[1]}


def test_the_breakdown(client):
    answer = client.post("/api/v1/score", json=ENTRY).json()
    assert answer == client.post("/ui/score", json=ENTRY).json()
    assert BreakdownJson(**answer).model_dump() == {
        "kind": "knock",
        "winner": "knocker",
        "points": 7,
        "knocker": {
            "melds": [["5H", "6H", "7H"], ["9C", "9D", "9S"], ["QC", "QD", "QS"]],
            "deadwood": ["2C"],
            "count": 2,
        },
        "defender": {
            "melds": [["JC", "JD", "JH"], ["KC", "KD", "KH"]],
            "layoffs": [{"card": "4H", "onto": 0}, {"card": "3H", "onto": 0}],
            "deadwood": ["8D", "AS"],
            "count": 9,
        },
        "lines": [{"reason": "Defender's 9 less knocker's 2", "points": 7}],
        "moved_layoffs": 0,
        "jokers": [],
        "alternatives": [],
        "best_possible": None,
        "notes": [],
    }


@pytest.mark.parametrize(
    "changes",
    [
        {"knocker": KNOCKER.lower().split()},
        {"knocker_melds": ["5♥ 6♥ 7♥", ["9C", "9D", "9S"], "qc,qd,qs"]},
        {"knocker_melds": [], "rules": None, "upcard": None},
        {"rules": "Modern", "upcard": ""},
        {"rules": '{"oklahoma": true}', "upcard": "2d"},
        {"rules": {"preset": "standard", "knock_limit": 5, "hollywood": True, "jokers": 2}},
    ],
)
def test_other_ways_to_write_the_same_entry(client, changes):
    assert client.post("/api/v1/score", json=ENTRY | changes).json()["points"] == 7


def test_jokers_say_what_they_stand_for(client):
    body = {"knocker": KNOCKER.replace("6H", "JK"), "defender": "JK KC KD KH KS 8D 6C 4S 3H AS"}
    assert client.post("/api/v1/score", json=body | {"rules": {"jokers": 2}}).json()["jokers"] == [
        {"side": "knocker", "meld": 0, "onto": None, "stands_for": "6H"},
        {"side": "defender", "meld": None, "onto": 0, "stands_for": "4H"},
    ]


@pytest.mark.parametrize(
    ("changes", "code", "said"),
    [
        ({"knocker": "5H 1X"}, "unknown_card", "In knocker: '1X'"),
        ({"knocker": ["5H", 6]}, "bad_entry", "knocker"),
        ({"defender": None}, "bad_entry", "defender is missing"),
        ({"defender": ["5H"] * 99}, "too_long", "defender"),
        ({"knocker_melds": "5H 6H 7H"}, "bad_entry", "knocker_melds"),
        ({"upcard": "5H 6H"}, "bad_entry", "upcard"),
        ({"rules": {"knock_limit": 1}}, "illegal_knock", "The knocker's count is 2; the limit is 1."),
        ({"rules": {"knock": 1}}, "bad_rules", "'knock'"),
        ({"rules": "{oops"}, "bad_rules", "JSON"),
    ],
)
def test_refusals(client, changes, code, said):
    assert said in refused(client.post("/api/v1/score", json=ENTRY | changes), 422, code)


def test_a_misspelled_field_is_refused_and_not_ignored(client):
    answer = client.post("/api/v1/score", json=ENTRY | {"melds": ["5H 6H 7H"]})
    assert answer.status_code == 422
    assert "melds" in answer.json()["error"]["message"]


def test_the_page_gets_reasons_and_entries_that_score_the_same_again(client):
    body = client.post("/ui/score", json=TWO_WAYS).json()
    assert body["rule"].startswith("Knock")
    assert [why["card"] for why in body["defender"]["why"]] == body["defender"]["deadwood"]
    assert [label["mark"] for side in ("knocker", "defender") for label in body[side]["labels"]] == list(
        "ABCD"
    )
    again = [
        client.post("/api/v1/score", json=each["entry"]).json() for each in (body, *body["alternatives"])
    ]
    assert [(each["winner"], each["points"]) for each in again] == [("knocker", 16), ("defender", 26)]


def test_the_page_gets_the_ways_out_of_a_problem(client):
    drawn = client.post("/ui/score", json=ENTRY | {"knocker": f"{KNOCKER} KS"}).json()
    assert (drawn["problem"]["code"], drawn["discards"]) == ("discard_needed", ["KS", "2C"])
    choices = client.post("/ui/score", json=UNCLEAR_PILE).json()["choices"]
    assert [choice["points"] for choice in choices] == [9, 5]


def test_the_page_gets_every_setting(client):
    body = client.get("/ui/rules").json()
    assert {"preset", *(setting["name"] for setting in body["settings"])} == set(body["presets"]["modern"])


def test_the_pile_that_holds_moved_layoffs_is_not_shown_solved_afresh(client):
    answer = ok(client.post("/ui/score", json=UNCLEAR_PILE))
    assert (answer["problem"]["code"], answer["hands"]) == ("melds_needed", {})
