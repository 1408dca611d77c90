"""Whole generated videos through Chromium's fake camera."""

import time
from itertools import islice

import pytest
from evenings import EVENINGS, evening, truth
from playwright.sync_api import expect

from ginsight.datasets.videos.evening import SIZE
from ginsight.datasets.videos.script import RATE

pytestmark = [pytest.mark.browser, pytest.mark.check]

PLAYERS, SEATS = ("Ann", "Bo"), ("far", "near")


@pytest.fixture(scope="module")
def chromium_flags(fake_camera):
    return fake_camera.flags


def is_sight(answer):
    return answer.url.endswith("/ui/live/frames")


def play(frames, camera, page):
    """At the video's own rate or the server's, whichever is slower: this is no test of the machine's speed."""
    for frame in frames:
        shown = time.monotonic()
        with page.expect_response(is_sight):
            camera.show(frame)
        page.wait_for_timeout(1000 * max(0, shown + 1 / RATE - time.monotonic()))


@pytest.mark.parametrize("name", EVENINGS)
def test_every_hand_is_called_once_with_the_right_points_and_nothing_else(name, fake_camera, new_phone, api):
    filmed, game = evening(name), api.start(target=500)
    frames = filmed.frames()
    fake_camera.show(next(frames))
    laptop = new_phone(f"/game/{game}/live", laptop=True, permissions=["camera"])
    sights, visited = [], []
    laptop.page.on("response", lambda answer: is_sight(answer) and sights.append(answer.json()))
    laptop.page.on("framenavigated", lambda frame: visited.append(frame.url))
    laptop.tap("Yes, auto-save")

    first_hand = sum(moment.hand == 0 for moment in filmed.moments) - 1
    play(islice(frames, first_hand), fake_camera, laptop.page)
    laptop.tap(PLAYERS[SEATS.index(filmed.hands[0].knocker_side)])
    laptop.save()
    play(frames, fake_camera, laptop.page)
    expect(laptop.page.get_by_role("timer")).to_have_count(0)

    calls = [sight["call"] for sight in sights if sight["call"]]
    expected = [(side and SEATS.index(side), points) for side, points in map(truth, filmed.hands)]
    assert {(sight["width"], sight["height"]) for sight in sights} == {SIZE}
    assert [(call["winner"], call["points"]) for call in calls] == [(None, expected[0][1]), *expected[1:]]
    assert all(any(url.endswith(call["draft_id"]) for url in visited) for call in calls)
    assert [bool(call["seconds"]) for call in calls] == [False, True, True]
    assert api.results(game) == expected
