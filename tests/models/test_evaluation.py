import json

from drawn import picture, row

from ginsight.datasets.arrays import jpeg_bytes
from ginsight.models.evaluation import photos


def test_failures_are_counted_by_source_and_drawn(tmp_path, capsys):
    labels = {"right": ["5H", "6H", "7H"], "wrong": ["5H", "6H", "KS"]}
    for source in labels:
        (tmp_path / source).mkdir()
        (tmp_path / source / "1.jpg").write_bytes(jpeg_bytes(picture(row("5H 6H 7H"))))
    lines = [json.dumps({"photo": f"{source}/1.jpg", "cards": cards}) for source, cards in labels.items()]
    (tmp_path / "labels.jsonl").write_text("\n".join(lines))
    photos.main(tmp_path, failures=tmp_path / "failures")
    printed = capsys.readouterr().out
    assert "| right | 1 of 1 | 3 of 3 (100.0%) | 0 | 0 |" in printed
    assert "| wrong | 0 of 1 | 2 of 3 (66.7%) | 1 | 1 |" in printed
    assert [path.name for path in (tmp_path / "failures").iterdir()] == ["wrong-1.jpg"]
