from dataclasses import replace

import pytest

from ginsight.scoring import Rules, parse_rules
from ginsight.scoring.guide import guide
from ginsight.scoring.melds import is_meld
from ginsight.scoring.rules import SETTINGS


def words(**rules):
    return " ".join(point.text for topic in guide(parse_rules(rules)) for point in topic.points)


@pytest.mark.parametrize("setting", SETTINGS, ids=lambda setting: setting.name)
def test_every_house_rule_changes_the_guide(setting):
    needs = {
        "ace_gin_only": {"oklahoma": True},
        "spade_doubles": {"oklahoma": True},
        "third_game_doubles": {"hollywood": True},
        "joker_value": {"jokers": 1},
    }
    rules = Rules(**needs.get(setting.name, {}))
    others = setting.choices or [True if setting.default is False else setting.default + 1]
    values = {setting.default, *others}
    assert len({guide(replace(rules, **{setting.name: value})) for value in values}) == len(values)


def test_the_examples_are_scored_under_the_rules_given():
    assert "A count of 4 against 15 scores 11." in words()
    assert "A count of 4 against 15 scores 21." in words(knock_bonus=10)
    assert "A count of 4 against 2 scores 12." in words(preset="classic")
    assert "A count of 1 against 0 scores 26." in words(knock_limit=1)


def test_straight_gin_is_not_told_to_knock():
    assert "Knock early" in words() and "Knock early" not in words(straight_gin=True)


def test_every_dispute_has_a_picture_and_the_solver_agrees_with_its_caption():
    topics = {topic.name: topic for topic in guide(Rules(jokers=2))}
    assert all(point.pictures for point in topics["disputes"].points)
    pictures = [each for topic in topics.values() for point in topic.points for each in point.pictures]
    named = [
        each
        for each in pictures
        if each.caption.endswith(("run", "set", "meld")) and " or " not in each.caption
    ]
    assert len(named) > 6
    for picture in named:
        assert is_meld(picture.cards) != picture.caption.startswith("Not"), picture
