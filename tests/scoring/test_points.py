import pytest

from ginsight.scoring import Card, IllegalPlay, Rules, parse_rules, settle


@pytest.mark.parametrize(
    ("preset", "counts", "big_gin", "kind", "gain"),
    [
        ("standard", (2, 9), False, "knock", 7),
        ("standard", (0, 9), False, "gin", 25 + 9),
        ("standard", (0, 0), False, "gin", 25),
        ("standard", (0, 9), True, "gin", 25 + 9),
        ("standard", (8, 3), False, "undercut", -(25 + 5)),
        ("standard", (8, 0), False, "undercut", -(25 + 8)),
        ("standard", (8, 8), False, "tie", 0),
        ("modern", (0, 9), True, "big_gin", 31 + 9),
        ("modern", (8, 8), False, "undercut", -25),
        ("classic", (0, 9), True, "gin", 20 + 9),
        ("classic", (8, 3), False, "undercut", -(10 + 5)),
        ("classic", (8, 8), False, "undercut", -10),
    ],
)
def test_points(preset, counts, big_gin, kind, gain):
    outcome = settle(*counts, parse_rules(preset), big_gin=big_gin)
    assert (outcome.kind, outcome.knocker_gain, outcome.points) == (kind, gain, abs(gain))
    assert outcome.rule.lower().startswith(kind.replace("_", " "))


def test_a_tie_has_no_winner_and_names_the_setting():
    outcome = settle(8, 8)
    assert outcome.winner is None
    assert "equal counts setting" in outcome.lines[0].reason


@pytest.mark.parametrize(
    ("counts", "upcard", "changes", "gain"),
    [
        ((2, 9), "7S", {"oklahoma": True, "spade_doubles": True}, 14),
        ((0, 9), "7S", {"oklahoma": True, "spade_doubles": True}, 68),
        ((7, 3), "7S", {"oklahoma": True, "spade_doubles": True}, -58),
        ((2, 9), "7H", {"oklahoma": True, "spade_doubles": True}, 7),
        ((2, 9), "7S", {"oklahoma": True}, 7),
        ((2, 9), "7S", {"spade_doubles": True}, 7),
    ],
)
def test_a_spade_doubles_the_whole_hand(counts, upcard, changes, gain):
    assert settle(*counts, Rules(**changes), upcard=Card.parse(upcard)).knocker_gain == gain


def test_a_knock_over_the_limit():
    with pytest.raises(IllegalPlay, match=r"^The knocker's count is 14; the limit is 10\.$"):
        settle(14, 20)


@pytest.mark.parametrize(("counts", "big_gin"), [((-1, 5), False), ((5, 99), False), ((3, 9), True)])
def test_impossible_counts(counts, big_gin):
    with pytest.raises(IllegalPlay) as refused:
        settle(*counts, big_gin=big_gin)
    assert refused.value.code == "impossible_count"
