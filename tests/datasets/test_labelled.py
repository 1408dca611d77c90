"""The file that labels a folder of real photos."""

import pytest

from ginsight.datasets.real.labelled import labelled_photos
from ginsight.scoring import parse_cards


def test_labels_may_have_a_byte_order_mark_and_blank_lines(tmp_path):
    (tmp_path / "labels.jsonl").write_bytes(b'\xef\xbb\xbf{"photo": "den/1.jpg", "cards": "10h as"}\r\n\r\n')
    (photo,) = labelled_photos(tmp_path)
    assert (photo.source, photo.cards) == ("den", set(parse_cards("TH AS")))


def test_a_bad_label_is_named_by_its_line(tmp_path):
    (tmp_path / "labels.jsonl").write_text(
        '{"photo": "1.jpg", "cards": []}\n{"photo": "2.jpg", "cards": ["1X"]}'
    )
    with pytest.raises(ValueError, match=r"line 2.*1X"):
        labelled_photos(tmp_path)
