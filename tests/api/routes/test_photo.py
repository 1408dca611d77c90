import io
import json

import pytest
from picture_files import saved
from PIL import Image
from playing import Play, refused
from readings import DEFENDER, HEIGHT, KNOCKER, WIDTH, hand, reading, table

UNSURE = table(far=DEFENDER.replace("8D", "8D?8H"))


def jpeg():
    return "table.jpg", saved(Image.new("RGB", (WIDTH // 4, HEIGHT // 4), "green"), "JPEG")


class Scripted:
    def __init__(self):
        self.readings = []

    def read(self, photo):
        return self.readings.pop(0)


@pytest.fixture
def reader():
    return Scripted()


@pytest.fixture
def send(client, reader):
    def post(path, *readings, **form):
        reader.readings += readings
        files = dict(zip(("photo", "defender_photo"), [jpeg() for _ in readings], strict=False))
        return client.post(path, files=files, data=form)

    return post


def test_read_lists_each_card(send):
    body = send("/api/v1/read", UNSURE).json()
    assert (body["width"], len(body["cards"]), body["hints"]) == (WIDTH, 20, [])
    last = UNSURE.cards[-1]
    assert body["cards"][-1] == {
        "card": "8D",
        "confidence": 0.7,
        "sure": False,
        "alternatives": ["8H"],
        "pile": last.pile,
        "corners": [list(last.corners[0])],
    }


def test_a_verdict_its_picture_and_its_entries(client, send):
    verdict = send("/api/v1/score/photo", UNSURE, knocker=" Near", rules="classic").json()
    assert (verdict["status"], verdict["knocker_side"], verdict["breakdown"]["points"]) == (
        "check",
        "near",
        7,
    )
    choices = verdict["questions"][0]["choices"][:2]
    assert [client.post("/api/v1/score", json=each["entry"]).json()["points"] for each in choices] == [7, 11]
    assert [(each["winner"], each["points"]) for each in choices] == [("knocker", 7), ("defender", 11)]
    assert Image.open(io.BytesIO(client.get(verdict["annotated"][0]).content)).width == 1200


def test_the_pages_marks_follow_a_correction(client, send):
    def deadwood(draft):
        (marked,) = draft["marks"]
        return sorted(int(mark["text"]) for mark in marked["marks"] if mark.get("text", "").isdigit())

    draft = send("/ui/drafts", table()).json()
    corrected = client.put(f"/ui/drafts/{draft['draft_id']}", json={"answers": {"cards": {"0.9": "3C"}}})
    assert (deadwood(draft), deadwood(corrected.json())) == ([1, 2, 8], [1, 3, 8])


def test_two_photos_get_two_pictures(client, send):
    verdict = send("/api/v1/score/photo", reading(hand(KNOCKER)), reading(hand(DEFENDER))).json()
    assert verdict["status"] == "scored"
    assert [client.get(address).headers["content-type"] for address in verdict["annotated"]] == [
        "image/jpeg"
    ] * 2


def test_an_empty_table_is_a_verdict(client, send):
    response = send("/api/v1/score/photo", reading(), knocker="", rules="", upcard="")
    assert (response.status_code, response.json()["status"]) == (200, "incomplete")
    assert client.get(response.json()["annotated"][0]).status_code == 200


@pytest.mark.parametrize(
    ("form", "code"),
    [
        ({"knocker": "north"}, "bad_knocker"),
        ({"rules": "{"}, "bad_rules"),
        ({"upcard": "1X"}, "unknown_card"),
    ],
)
def test_a_bad_field_is_refused_by_name(send, form, code):
    refused(send("/api/v1/score/photo", table(), **form), 422, code)


def test_a_file_that_is_no_picture_is_refused_and_named(client):
    response = client.post(
        "/api/v1/score/photo", files={"photo": jpeg(), "defender_photo": ("a.jpg", b"words")}
    )
    assert "defender_photo" in refused(response, 422, "not_a_picture")


def test_an_answer_is_kept_with_the_draft_and_saved_with_the_hand(client, send):
    first = send("/ui/drafts", UNSURE).json()
    address = f"/ui/drafts/{first['draft_id']}"
    # With the 8♥, the other hand's 3♥ 4♥ 8♥ could be a false meld, so the knocker is named too.
    answers = first["questions"][0]["choices"][1]["answers"] | {"knocker": first["knocker_seat"]}
    answered = client.put(address, json={"answers": answers}).json()
    assert (answered["status"], answered["breakdown"]["points"]) == ("scored", 26)
    assert answered["annotated"] != first["annotated"]
    assert client.get(address.replace("/ui/", "/api/v1/")).json() == answered

    sheet = Play(client).save({"knocked_by": 0, "draft_id": first["draft_id"], **answered["entry"]})
    assert sheet["columns"][0]["totals"] == [0, 26]


def test_a_bad_answer_is_refused_and_changes_nothing(client, send):
    first = send("/ui/drafts", UNSURE).json()
    address = f"/ui/drafts/{first['draft_id']}"
    for answers in ({"cards": {"0.1": "ZZ"}}, {"seats": {"0.1": 2}}, {"colour": 1}):
        assert client.put(address, json={"answers": answers}).status_code == 422
    assert client.get(address.replace("/ui/", "/api/v1/")).json() == first


def test_a_hand_at_a_time_and_then_a_close_up(client, send):
    first = send("/ui/drafts", reading(hand(KNOCKER)), rules=json.dumps({"gin_bonus": 20})).json()
    assert first["questions"][0]["code"] == "one_hand"
    address = f"/ui/drafts/{first['draft_id']}/photos"
    both = send(address, reading(hand(DEFENDER.replace("8D", "8D?8H"))), **{"as": "hand"}).json()
    assert both["status"] == "check"
    address = f"/ui/drafts/{both['draft_id']}/photos"
    closer = send(address, reading(hand("4H 3H AS 8D"))).json()
    assert (closer["status"], closer["rules"]["gin_bonus"], len(closer["annotated"])) == ("scored", 20, 2)
    assert [client.get(photo).status_code for photo in closer["photos"]] == [200] * 3
    assert send(address, reading(), **{"as": "hand"}).json()["error"]["code"] == "no_cards"


def test_unknown_drafts_and_pictures_are_not_found(client, send):
    draft = send("/ui/drafts", table()).json()["draft_id"]
    for path in (
        "/api/v1/drafts/x",
        "/api/v1/drafts/x/0/picture.jpg",
        f"/api/v1/drafts/{draft}/1/picture.jpg",
    ):
        assert client.get(path).status_code == 404
