from functools import cache
from math import pi
from types import SimpleNamespace

import cv2
import pytest
from filming import ToldReader, shot
from playing import Play, refused
from readings import DEFENDER, HEIGHT, KNOCKER, WIDTH, hand

from ginsight.api.clock import Clock
from ginsight.api.live.seats import Seats
from ginsight.api.referee import PhotoSide
from ginsight.datasets.arrays import jpeg_bytes

AUTO = {"auto_save": True}
EITHER_COULD = "KC KD KH | JC JD JH | 2S 3S 4S | 6D"


@cache
def frame_of(near, far, arm):
    photo, reading = shot([*hand(near, y=3), *hand(far, y=-3, turn=pi)], arm=arm)
    return jpeg_bytes(cv2.resize(photo.pixels(WIDTH), (WIDTH, HEIGHT))), reading


class Countdowns(list):
    """Stands in for the app's timer, and runs out only when told."""

    def __init__(self, clock):
        self.clock = clock

    def __call__(self, seconds, work):
        self.append((self.clock.time + seconds, work))

    def run_out(self):
        for due, work in self:
            self.clock.time = max(self.clock.time, due)
            work()


class FilmedGame:
    def __init__(self, client, reader, clock):
        self.client, self.reader, self.clock = client, reader, clock
        self.game = self.start()

    def start(self, **rules):
        return Play(self.client, **rules).id

    def frame(self, near=KNOCKER, far=DEFENDER, arm="", **fields):
        jpeg, self.reader.next = frame_of(near, far, arm)
        self.clock.time += 0.5
        form = {name: value for name, value in {"camera": "a", "game": self.game, **fields}.items() if value}
        return self.client.post("/ui/live/frames", data=form, files={"frame": jpeg})

    def show(self, **fields):
        """For a second and a half. Returns the call, if one was made."""
        found = [call for _ in range(4) if (call := self.frame(**fields).raise_for_status().json()["call"])]
        assert len(found) <= 1
        return found[0] if found else None

    def results(self):
        hands = self.client.get(f"/api/v1/games/{self.game}").json()["hands"]
        return [(each["winner"], each["points"]) for each in hands]

    def latest(self):
        return self.client.get(f"/ui/games/{self.game}/unsaved").json()["call"]

    def save(self, **hand):
        url = f"/api/v1/games/{self.game}/hands"
        self.client.post(url, json={"request_id": "by hand", "knocked_by": 0, **hand}).raise_for_status()

    def save_cards(self, **more):
        self.save(knocker=KNOCKER.replace("|", ""), defender=DEFENDER.replace("|", ""), **more)


@pytest.fixture
def reader():
    return ToldReader()


@pytest.fixture
def clock(monkeypatch):
    stopped = SimpleNamespace(time=0.0)
    monkeypatch.setattr(Clock, "seconds", lambda _: stopped.time)
    return stopped


@pytest.fixture
def countdowns(client, clock, monkeypatch):
    monkeypatch.setattr(client.app.state.services, "run_later", made := Countdowns(clock))
    return made


@pytest.fixture
def table(client, reader, clock, countdowns, monkeypatch):
    """Its camera knows already that the second player sits at the near side."""
    monkeypatch.setattr(Seats, "sides_for", lambda *_: (PhotoSide.FAR, PhotoSide.NEAR))
    return FilmedGame(client, reader, clock)


def test_a_frame_is_answered_with_its_cards_and_those_remembered(table):
    table.frame()
    sight = table.frame(arm="2C").json()
    assert (sight["width"], len(sight["cards"]), sight["changed"]) == (WIDTH, 20, True)
    assert [card["card"] for card in sight["cards"] if card["hidden"]] == ["2C"]
    assert table.frame(arm="2C").json()["changed"] is False


def test_a_call_opens_a_draft_with_its_photo_and_saves_nothing(table, client, countdowns):
    call = table.show()
    draft = client.get(f"/api/v1/drafts/{call['draft_id']}").json()
    assert (draft["status"], draft["breakdown"]["points"]) == ("scored", 7)
    assert client.get(draft["photos"][0]).headers["content-type"] == "image/jpeg"
    assert (call["winner"], call["points"], call["seconds"]) == (1, 7, None)
    assert table.latest() == call and table.show() is None
    assert countdowns == [] and table.results() == []


def test_auto_save_puts_the_hand_and_its_photo_on_the_sheet(table, countdowns):
    call = table.show(**AUTO)
    assert call["seconds"] > 5 and table.results() == []
    countdowns.run_out()
    assert table.results() == [(1, 7)] and table.latest()["saved"]
    assert table.show(**AUTO) is None


def test_auto_save_needs_a_hand_with_no_question(table, countdowns):
    assert table.show(far=EITHER_COULD, **AUTO)["seconds"] is None and countdowns == []


def test_undo_stops_the_countdown(table, client, countdowns):
    client.post(f"/ui/live/drafts/{table.show(**AUTO)['draft_id']}/hold").raise_for_status()
    countdowns.run_out()
    assert table.results() == [] and table.latest()["seconds"] is None


def test_a_corrected_hand_is_not_saved_by_itself(table, client, countdowns):
    draft = table.show(**AUTO)["draft_id"]
    client.put(f"/ui/drafts/{draft}", json={"answers": {"cards": {"0.9": "AC"}}}).raise_for_status()
    countdowns.run_out()
    assert table.results() == []


def test_a_hand_saved_during_the_countdown_is_saved_once(table, countdowns):
    table.save_cards(draft_id=table.show(**AUTO)["draft_id"])
    countdowns.run_out()
    assert table.results() == [(0, 7)] and table.latest()["problem"] is None


def test_counts_typed_during_the_countdown_stop_it(table, countdowns):
    assert table.show(**AUTO)["seconds"]
    table.save(knocker_count=2, defender_count=9)
    assert table.latest()["seconds"] is None
    countdowns.run_out()
    assert table.results() == [(0, 7)]


def test_a_changed_card_replaces_the_call_and_its_countdown(table, countdowns):
    first = table.show(**AUTO)
    table.frame(arm="2C", **AUTO)
    assert table.show(near=KNOCKER.replace("2C", "AC"), **AUTO)["replaces"] == first["draft_id"]
    countdowns.run_out()
    assert table.results() == [(1, 8)]


def test_a_card_changed_after_saving_is_a_warning_and_not_a_second_hand(table, countdowns):
    first = table.show(**AUTO)
    countdowns.run_out()
    table.frame(arm="2C", **AUTO)
    warning = table.show(near=KNOCKER.replace("2C", "AC"), **AUTO)
    countdowns.run_out()
    assert warning["draft_id"] == first["draft_id"] and "has changed" in warning["problem"]
    assert table.results() == [(1, 7)]


def test_the_hand_last_saved_is_not_called_by_a_camera_that_never_saw_it(table):
    table.save_cards()
    assert table.show() is None


def test_a_hand_undone_after_its_auto_save_is_not_called_again(table, client, countdowns):
    table.save(knocker="AC 2C 3C 4S 4D 4C 8S 9S TS AD", defender="2H 2D 2S 7C 7D 7S KS QH TD 6C")
    table.show(**AUTO)
    countdowns.run_out()
    table.frame(**AUTO)
    last = client.get(f"/api/v1/games/{table.game}").json()["hands"][-1]["id"]
    client.delete(f"/api/v1/games/{table.game}/hands/{last}").raise_for_status()
    assert table.show(arm="QS", **AUTO) is None and table.show(**AUTO) is None
    assert table.results() == [(0, 35)]


def test_a_table_whose_counts_were_typed_is_not_called_when_its_last_card_shows(table):
    assert table.show(arm="2C", **AUTO) is None
    table.save(knocker_count=2, defender_count=9)
    assert table.show(**AUTO) is None


def test_counts_typed_before_the_cards_were_laid_are_another_hand(table):
    table.frame(near="2C", far="8D")
    table.save(knocker_count=2, defender_count=9)
    table.frame(near="2C", far="8D")
    assert table.show()["points"] == 7


def test_a_card_changed_at_the_rematch_is_not_its_first_hand(table, client):
    assert table.show()
    table.game = client.post(f"/ui/games/{table.game}/rematch").json()["id"]
    table.frame(arm="2C")
    assert table.show(near=KNOCKER.replace("2C", "AC")) is None


def test_a_table_left_lying_is_not_the_first_hand_of_the_rematch(table):
    assert table.show()
    assert table.show(game=table.start()) is None


def test_the_games_rules_and_upcard_are_used(table, client):
    table.game = table.start(oklahoma=True)
    client.put(f"/ui/games/{table.game}/upcard", json={"upcard": "AH"}).raise_for_status()
    assert table.show() is None
    client.put(f"/ui/games/{table.game}/upcard", json={"upcard": "7H"}).raise_for_status()
    assert table.show()["points"] == 7


def test_a_hand_is_called_without_a_game(table):
    assert table.show(game=None, rules="modern")["game"] is None


def test_a_second_camera_waits_until_the_first_has_gone(table):
    table.frame()
    assert table.frame(camera="b").json()["error"]["code"] == "other_camera"
    table.clock.time += 5
    assert table.frame(camera="b").status_code == 200


def test_review_now_opens_a_short_table_and_never_counts_down(table, client):
    form = {"camera": "a", "game": table.game, **AUTO}
    assert client.post("/ui/live/call", data=form).json()["error"]["code"] == "no_cards"
    table.frame(arm="2C")
    call = client.post("/ui/live/call", data=form).json()
    assert client.get(f"/api/v1/drafts/{call['draft_id']}").json()["questions"][0]["code"] == "short_hand"
    table.frame()
    assert client.post("/ui/live/call", data=form).json()["seconds"] is None


def test_bad_frames_are_refused_by_name(table, client):
    answer = client.post("/ui/live/frames", data={"camera": "a"}, files={"frame": b"not a picture"})
    refused(answer, 422, "not_a_picture")
    assert table.frame(game="nosuchgame").status_code == 404
    assert "auto_save" in table.frame(auto_save="perhaps").json()["error"]["message"]
