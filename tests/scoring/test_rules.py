import json

import pytest

from ginsight.scoring import JOKER, Card, IllegalPlay, MalformedInput, Rules, parse_rules
from ginsight.scoring.rules import PRESETS
from ginsight.scoring.rules_parser import rules_from_toml

HOUSE = Rules(preset="classic", gin_bonus=20, undercut_bonus=10, equal_counts="undercut", knock_limit=5)
TOML = 'preset = "classic"  # Zoë\'s table\nknock_limit = 5\n'


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("standard", (25, 0, 25, "tie", 20, "bonus")),
        ("modern", (25, 31, 25, "undercut", 25, "double")),
        ("classic", (20, 0, 10, "undercut", 20, "bonus")),
    ],
)
def test_presets(name, values):
    r = parse_rules(name)
    assert (r.gin_bonus, r.big_gin_bonus, r.undercut_bonus, r.equal_counts, r.box_bonus, r.shutout) == values
    assert (r.knock_limit, r.target, r.game_bonus, r.shutout_bonus) == (10, 100, 100, 100)


@pytest.mark.parametrize("rules", [*PRESETS.values(), HOUSE, Rules(hollywood=True, oklahoma=True, jokers=2)])
def test_rules_survive_json(rules):
    assert parse_rules(json.loads(json.dumps(rules.to_dict()))) == rules


def test_case_and_spacing_do_not_matter():
    assert parse_rules({" Preset": "Classic ", "Knock-Limit": 5}) == HOUSE


def test_straight_gin_is_a_limit_of_zero():
    assert parse_rules({"straight_gin": True}) == Rules(knock_limit=0)


@pytest.mark.parametrize(
    ("given", "named"),
    [
        ({"knock_limt": 5}, "'knock_limt' is not a setting. Did you mean knock_limit?"),
        ({"knock_limit": -1}, "knock_limit"),
        ({"knock_limit": True}, "knock_limit"),
        ({"knock_limit": 5.5}, "knock_limit"),
        ({"knock_limit": 10**5000}, "knock_limit"),
        ({"knock_limit": 5, "KNOCK_LIMIT": 6}, "knock_limit is set twice"),
        ({"target": "150"}, "not the text '150'"),
        ({"target": 0}, "target"),
        ({"jokers": 3}, "jokers"),
        ({"joker_value": 0}, "joker_value"),
        ({"oklahoma": "no"}, "oklahoma"),
        ({"equal_counts": ["tie"]}, "equal_counts"),
        ({"gin_bonus": None}, "gin_bonus"),
        ({"hollywood": True, "two_hands": True}, "two_hands"),
        ({"hollywood": True, "match_games": 2}, "match_games"),
        ({"straight_gin": True, "knock_limit": 5}, "straight_gin"),
        ({"preset": {}}, "preset"),
        ("hoyle", "'hoyle'"),
        ([], "a list"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_nonsense_is_refused_by_name(given, named):
    with pytest.raises(MalformedInput) as refused:
        parse_rules(given)
    assert named in refused.value.message


@pytest.mark.parametrize(
    "content",
    [
        TOML.encode("utf-8-sig"),
        TOML.encode("utf-16"),
        TOML.encode("cp1252"),
        TOML.replace("\n", "\r\n"),
        TOML.replace("\n", "\r"),
        TOML.replace(" = ", "\xa0=\xa0"),
        "[rules]\n" + TOML,
    ],
)
def test_a_rules_file_as_any_editor_saves_it(content):
    assert rules_from_toml(content) == HOUSE


def test_broken_toml_names_its_line():
    with pytest.raises(MalformedInput, match="line 2"):
        rules_from_toml("target = 150\nknock_limit: 5")


@pytest.mark.parametrize(
    "content", ["a = " + "[" * 9000, "target = " + "9" * 9000, "#" * 10**6, "", b"\xff\xd8\xff"], ids=len
)
def test_what_is_no_rules_file_is_refused(content):
    with pytest.raises(MalformedInput):
        rules_from_toml(content)


@pytest.mark.parametrize(
    ("upcard", "changes", "limit"),
    [
        ("7S", {}, 7),
        ("KD", {"knock_limit": 5}, 10),
        ("AC", {}, 1),
        ("AC", {"ace_gin_only": True}, 0),
        ("7S", {"knock_limit": 0}, 0),
        ("JK", {"jokers": 1}, 10),
    ],
)
def test_the_oklahoma_limit(upcard, changes, limit):
    assert Rules(oklahoma=True, **changes).limit_for(Card.parse(upcard)) == limit


@pytest.mark.parametrize(("upcard", "code"), [(None, "upcard_needed"), (JOKER, "jokers_off")])
def test_oklahoma_needs_an_upcard_from_the_deck(upcard, code):
    with pytest.raises(IllegalPlay) as refused:
        Rules(oklahoma=True).limit_for(upcard)
    assert refused.value.code == code
