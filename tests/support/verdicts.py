"""Short ways to judge readings and to answer the referee's questions."""

from dataclasses import replace

from ginsight.api.referee import Case, PhotoSide, judge
from ginsight.scoring import parse_rules


def case_of(*readings, side="near", rules=None, **more):
    return Case(readings, parse_rules(rules), knocker_side=side and PhotoSide(side), **more)


def judged(*readings, **more):
    return judge(case_of(*readings, **more))


def gain(verdict):
    return verdict.breakdown.outcome.knocker_gain


def codes(verdict):
    return [question.code for question in verdict.questions]


def names(cards):
    return " ".join(sorted(map(str, cards)))


def offers(question):
    return {choice.label: choice.points for choice in question.choices}


def choosing(case, label):
    """The case after the choice with this label is made."""
    (choice,) = [
        each for question in judge(case).questions for each in question.choices if each.label == label
    ]
    return replace(case, answers=choice.answers)
