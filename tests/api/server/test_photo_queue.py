import threading
from concurrent.futures import ThreadPoolExecutor, as_completed

import pytest
from picture_files import noise, saved
from playing import Play, knock, ok, refused

from ginsight.api.server.threads import QUEUE_LENGTH
from ginsight.vision import Reading


class HeldReader:
    """Finds no cards, and only when told to go on."""

    def __init__(self):
        self.go_on = threading.Event()

    def read(self, photo):
        assert self.go_on.wait(60)
        return Reading(photo.width, photo.height, ())


@pytest.fixture
def reader():
    return HeldReader()


def upload(client, width, path="/api/v1/read"):
    return client.post(path, files={"photo": saved(noise((width, 240)), "JPEG")})


def test_ten_phones_at_once_each_get_their_own_answer(client, reader):
    reader.go_on.set()
    widths = range(320, 330)
    with ThreadPoolExecutor(10) as phones:
        verdicts = phones.map(lambda width: ok(upload(client, width, "/api/v1/score/photo")), widths)
    assert [verdict["readings"][0]["width"] for verdict in verdicts] == list(widths)


def test_past_the_queue_a_photo_is_turned_away_while_the_sheet_still_answers(client, reader):
    ok(client.get("/api/v1/health"))
    with ThreadPoolExecutor(QUEUE_LENGTH + 1) as phones:
        uploads = [phones.submit(upload, client, 320) for _ in range(QUEUE_LENGTH + 1)]
        try:
            turned_away = next(as_completed(uploads, timeout=60)).result()
            sheet = Play(client).save(knock(0, 5))
            waiting = sum(not upload.done() for upload in uploads)
        finally:
            reader.go_on.set()
    refused(turned_away, 503, "busy")
    assert (turned_away.headers["retry-after"], sheet["revision"], waiting) == ("3", 1, QUEUE_LENGTH)
    assert sorted(upload.result().status_code for upload in uploads) == [200] * QUEUE_LENGTH + [503]
    ok(upload(client, 320))


def test_a_refused_photo_gives_its_place_back(client):
    answers = [client.post("/api/v1/read", files={"photo": b"no picture"}) for _ in range(QUEUE_LENGTH + 1)]
    assert {answer.status_code for answer in answers} == {422}
