"""Checking one hand, typed or photographed."""

import json
from types import SimpleNamespace

import pytest
from folders import on_disk
from picture_files import noise, saved
from playing import Play, ok, refused
from readings import hand, reading

TEN = "5H 6H 7H 9C 9D 9S QC QD 3S 2C"


PHOTO = {"photo": saved(noise(), "JPEG")}
"""The reader is told what it shows."""


@pytest.fixture
def reader():
    return SimpleNamespace(read=lambda _: reading(hand(TEN.replace("2C", "2C?QS"))))


def test_ten_cards(client):
    body = ok(client.post("/api/v1/hand", json={"cards": TEN.split()}))
    assert {"card": "QS", "count": 2} in body.pop("draws")
    assert (body.pop("limit"), body.pop("arranged")["count"]) == (10, 25) and "10" in body.pop("why_limit")
    assert body == {
        "melds": [["5H", "6H", "7H"], ["9C", "9D", "9S"]],
        "deadwood": ["QC", "QD", "3S", "2C"],
        "count": 25,
        "may_knock": False,
        "big_gin": False,
        "discards": [],
        "questions": [],
    }


def test_eleven_cards_under_house_rules(client):
    body = ok(
        client.post("/api/v1/hand", json={"cards": f"{TEN} QS", "rules": {"oklahoma": True}, "upcard": "2 d"})
    )
    assert body["discards"][:2] == [
        {"card": "3S", "count": 2, "may_knock": True},
        {"card": "2C", "count": 3, "may_knock": False},
    ]
    assert (len(body["discards"]), body["deadwood"], body["may_knock"], body["draws"]) == (
        11,
        ["2C"],
        True,
        [],
    )


def test_a_photo_asks_about_its_doubt_and_the_answer_can_be_sent_as_cards(client):
    body = ok(client.post("/api/v1/hand", files=PHOTO, data={"rules": "standard", "upcard": ""}))
    (question,) = body["questions"]
    assert (body["count"], question["code"], len(question["box"])) == (25, "unsure_card", 4)
    answered = ok(client.post("/api/v1/hand", json={"cards": question["choices"][1]["entry"]["knocker"]}))
    assert answered["count"] == 3


def test_a_check_stores_nothing_and_tells_nobody(client, data, monkeypatch):
    Play(client)
    services, announced = client.app.state.services, []
    for use_case in vars(services).values():
        if hasattr(use_case, "_announce"):
            monkeypatch.setattr(use_case, "_announce", announced.append)

    before = on_disk(data)
    for address in ("/api/v1/hand", "/ui/hand/photo"):
        ok(client.post(address, files=PHOTO))
    for address in ("/api/v1/hand", "/ui/hand"):
        ok(client.post(address, json={"cards": TEN}))
    assert (on_disk(data), announced) == (before, [])
    Play(client)
    assert on_disk(data) != before and announced, "this test would notice"


def test_a_photo_of_too_few_cards_says_what_was_read(client, reader):
    reader.read = lambda _: reading(hand("5H 6H 7H"))
    error = client.post("/api/v1/hand", files=PHOTO).json()["error"]
    assert error["code"] == "wrong_count" and "3 could be read in the photo: 5♥ 6♥ 7♥" in error["message"]


@pytest.mark.parametrize(
    ("sent", "status", "code"),
    [
        ({"json": {}}, 422, "bad_entry"),
        ({}, 422, "bad_entry"),
        ({"json": [TEN]}, 422, "invalid_request"),
        ({"json": {"card": TEN}}, 422, "invalid_request"),
        ({"json": {"cards": "5H-9H"}}, 422, "unknown_card"),
        ({"json": {"cards": "5-9H"}}, 422, "wrong_count"),
        ({"json": {"cards": TEN, "rules": "house"}}, 422, "bad_rules"),
        ({"content": TEN}, 400, "bad_json"),
        ({"files": PHOTO, "data": {"cards": TEN}}, 422, "bad_entry"),
        ({"files": PHOTO, "data": {"rule": "classic"}}, 422, "invalid_request"),
        ({"files": PHOTO, "data": {"rules": json.dumps({"oklahoma": True})}}, 422, "upcard_needed"),
        ({"files": PHOTO, "data": {"rules": "x" * 9000}}, 400, "bad_request"),
        ({"files": {"rules": b"classic", **PHOTO}}, 422, "bad_rules"),
        ({"files": {"photo": b"not a picture"}}, 422, "not_a_picture"),
        ({"content": b"junk", "headers": {"content-type": "multipart/form-data"}}, 400, "bad_request"),
    ],
)
def test_refusals(client, sent, status, code):
    refused(client.post("/api/v1/hand", **sent), status, code)
