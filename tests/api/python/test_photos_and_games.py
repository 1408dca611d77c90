"""The Python door, used as its manual says."""

import subprocess
import sys

import numpy as np
import pytest
from paths import SAMPLE
from picture_files import noise, tagged
from PIL import Image
from playing import knock
from readings import DEFENDER, HEIGHT, WIDTH, table

from ginsight.api import Refusal, Scorebook, answer, draw, score_photo
from ginsight.api.python import photos
from ginsight.vision import PhotoError, open_photo


@pytest.fixture
def unsure(monkeypatch):
    """A verdict that asks whether the defender's 8♦ is the 8♥."""

    class Told:
        def read(self, photo):
            return table(far=DEFENDER.replace("8D", "8D?8H"))

    monkeypatch.setattr(photos, "_reader", Told)
    return score_photo(np.zeros((HEIGHT, WIDTH, 3), np.uint8), knocker="near")


@pytest.fixture
def book(data):
    with Scorebook(data) as book:
        yield book


def test_a_photo_is_a_path_or_bytes_or_an_image_or_an_array(tmp_path):
    upright = noise((60, 40)).convert("RGB")
    upright.rotate(90, expand=True).save(path := tmp_path / "turned.png", exif=tagged(6))
    for given in (path, str(path), path.read_bytes(), Image.open(path), np.asarray(upright)):
        assert np.array_equal(open_photo(given).pixels(60), upright)


def test_a_verdict_prints_as_in_the_terminal_and_has_a_short_repr(unsure):
    assert str(unsure).startswith("Knock: the knocker scores 7\n") and "\x1b" not in str(unsure)
    assert unsure.questions[0].message in str(unsure)
    assert "check" in repr(unsure) and len(repr(unsure)) < 200


def test_a_question_is_answered_by_its_choice_or_its_label(unsure):
    choice = next(each for each in unsure.questions[0].choices if each.label == "8♥")
    for answered in (answer(unsure, choice), answer(unsure, "8♥")):
        assert (answered.status, answered.breakdown.points) == ("scored", choice.points)
    assert choice.points != unsure.breakdown.points
    assert draw(answered).tobytes() != draw(unsure).tobytes()
    with pytest.raises(ValueError, match="It offers '8♦', '8♥'"):
        answer(unsure, "9♥")


@pytest.mark.parametrize(
    ("call", "error", "named"),
    [
        (lambda: score_photo("no-such-table.jpg"), FileNotFoundError, "no-such-table.jpg"),
        (lambda: score_photo(7), TypeError, "a path, bytes, a Pillow image or an RGB array, not int"),
        (lambda: score_photo(b"text"), PhotoError, "not a picture"),
        (lambda: score_photo(np.zeros((4, 4))), PhotoError, "height x width x 3"),
        (lambda: score_photo(SAMPLE, knocker="Ann"), ValueError, "near, far, left or right, not 'Ann'"),
        (lambda: score_photo(SAMPLE, knocker=0), ValueError, "near, far, left or right, not 0"),
        (lambda: score_photo(SAMPLE, rules={"targit": 5}), ValueError, "Did you mean target"),
        (lambda: score_photo(SAMPLE, upcard="1X"), ValueError, "upcard"),
        (lambda: draw("table.jpg"), TypeError, "a verdict from score_photo"),
    ],
)
def test_a_wrong_argument_is_named(call, error, named):
    with pytest.raises(error, match=named):
        call()


def test_a_verdict_is_saved_only_once_answered_and_keeps_its_photo(book, unsure, client):
    game = book.start(("Ann", "Bo")).id
    with pytest.raises(Refusal, match="Answer this before saving"):
        book.save(game, unsure, knocked_by=1)
    sheet = book.save(game, answer(unsure, "8♦"), knocked_by=1)
    assert sheet.columns[0].totals == [0, 7]
    assert client.get(f"/api/v1/games/{game}").json() == sheet.model_dump(mode="json")
    assert client.get(f"/api/v1/drafts/{sheet.hands[0].draft_id}").json()["status"] == "scored"


def test_a_game_is_corrected_exported_deleted_and_imported(book):
    game = book.start(["Ann", "Bo"], rules={"target": 50}).id
    hand = book.save(game, **knock(0, 12)).hands[0].id
    assert book.correct(game, hand, **knock(1, 60)).winner == 1
    assert book.strike_out(game, hand).hands == []
    sheet, export = book.restore(game, hand), book.export(game)
    assert sheet.over and b"Ann total" in book.export(game, "csv")
    book.delete(game)
    assert book.games() == []
    assert book.import_game(export) == sheet == book.sheet(game)


def test_a_wrong_hand_is_refused_by_name(book):
    sheet = book.start(["Ann", "Bo"])
    with pytest.raises(Refusal, match="“knocker_cuont” is not a known field"):
        book.save(sheet.id, knocker_cuont=3)
    with pytest.raises(TypeError, match="Expected an id"):
        book.save(sheet, dead=True)
    with pytest.raises(Refusal, match="two names"):
        book.start(["Ann"])


def test_importing_the_package_loads_nothing_heavy():
    script = "import sys, ginsight.api; sys.exit(bool({'numpy', 'pydantic'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
