"""Which doubts become questions: those whose answer, alone or with others, changes the result."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import reduce
from itertools import combinations, product
from math import prod

from ginsight.api.referee.case import SEATS
from ginsight.api.referee.doubts import OpenPoint, Option, card_doubts
from ginsight.api.referee.ownership import owner_doubts
from ginsight.api.referee.verdict import Choice, Question, QuestionCode
from ginsight.api.referee.versions import Scorer, Version
from ginsight.api.referee.wording import hand_name, question, sentence, stakes
from ginsight.scoring.cards import labels

MOST_QUESTIONS = 8
"""At a time. The rest come up as these are answered."""
UNTRIED = "With so many doubts, it may change the result."
MOST_COMBINATIONS = 128
"""Of doubts that change nothing alone. Beyond this many, some are asked about instead of being tried."""


def _differs(rival: Version, likeliest: Version) -> bool:
    return rival.scored.result != likeliest.scored.result or not rival.results <= likeliest.results


def about_cards(scorer: Scorer, likeliest: Version) -> list[Question]:
    answers = scorer.table.case.answers
    asked: list[Question] = []
    quiet: list[OpenPoint] = []
    placed: set[str] = set()
    for doubt in (*card_doubts(scorer, likeliest), *owner_doubts(scorer, likeliest)):
        if len(asked) >= MOST_QUESTIONS or scorer.spent:
            return asked or [_ask(scorer, doubt, UNTRIED)]
        ids = {each.id for each in doubt.cards}
        if doubt.code == QuestionCode.WHOSE_CARDS and ids & placed:
            continue  # the earlier answer will settle it, or else it comes up next
        versions = [scorer.score(option.given(answers)) for option in doubt.others]
        if doubt.always or any(_differs(version, likeliest) for version in versions):
            asked.append(_ask(scorer, doubt, stakes(likeliest.scored, (each.scored for each in versions))))
            placed |= ids if doubt.standing.seats else set()
        elif doubt.others:
            quiet.append(doubt)
    # Doubts that matter only beside one that is already asked come up once that one is answered.
    return asked + list(_together(scorer, likeliest, quiet) if likeliest.scored.breakdown else ())


def _together(scorer: Scorer, likeliest: Version, quiet: list[OpenPoint]) -> Iterator[Question]:
    """Two misread suits can each be harmless and yet make a meld between them."""
    answers, untried = scorer.table.case.answers, []
    while prod(len(doubt.others) + 1 for doubt in quiet) > MOST_COMBINATIONS:
        untried.append(quiet.pop())
    for size in range(2, len(quiet) + 1):
        for doubts in combinations(quiet, size):
            for options in product(*(doubt.others for doubt in doubts)):
                if scorer.spent:
                    yield _ask(scorer, doubts[0], UNTRIED)
                    return
                version = scorer.score(reduce(lambda so_far, each: each.given(so_far), options, answers))
                if _differs(version, likeliest) and _is_possible(version):
                    note = f"It matters together with another doubt. {stakes(likeliest.scored, [version.scored])}"
                    yield from (_ask(scorer, doubt, note) for doubt in doubts)
                    return
    yield from (_ask(scorer, doubt, UNTRIED) for doubt in untried)


def _is_possible(version: Version) -> bool:
    """Two unsure cards cannot both be the one alternative that they share."""
    return version.scored.problem is None or version.scored.problem.code != QuestionCode.REPEATED_CARD


def _ask(scorer: Scorer, doubt: OpenPoint, note: str) -> Question:
    options = (doubt.standing, *doubt.others, *doubt.unlikely)
    return question(doubt.code, doubt.text, doubt.cards, choices_for(scorer, options), advice=note)


def choices_for(scorer: Scorer, options: Sequence[Option]) -> list[Choice]:
    given = [option.given(scorer.table.case.answers) for option in options]
    return [
        scorer.score(answers).scored.choice(option.label, answers)
        for option, answers in zip(options, given, strict=True)
    ]


def about_melds(scorer: Scorer, likeliest: Version) -> list[Question]:
    if not likeliest.other_melds:
        return []
    answers = scorer.table.case.answers
    choices = []
    for way in (likeliest.scored, *likeliest.other_melds):
        label = " / ".join(labels(meld) for meld in way.melds) or "No melds"
        chosen = replace(answers, melds=way.melds)
        choices.append(
            scorer.score(chosen).scored.choice(label if way.breakdown else f"As laid: {label}", chosen)
        )
    hand = likeliest.hand(likeliest.scored.knocker)
    if refused := next((way.problem for way in likeliest.other_melds if way.problem), None):
        reason = refused.cause
        text = f"As the piles lie, {reason[0].lower()}{reason[1:]}"
        return [question(QuestionCode.AS_LAID, text, hand, choices, advice="Were they melded another way?")]
    note = stakes(likeliest.scored, likeliest.other_melds)
    return [
        question(QuestionCode.WHICH_MELDS, "How did the knocker lay the melds?", hand, choices, advice=note)
    ]


def about_knocker(scorer: Scorer, likeliest: Version) -> list[Question]:
    table = scorer.table
    named, answers = table.case.knocker_side, table.case.answers
    misnamed = named and table.told is None and answers.knocker is None and table.sides[0]
    if misnamed:
        text = f"The hands lie {' and '.join(map(str, table.sides))}, so neither is {named}."
        advice = "Who knocked?"
    elif likeliest.other_knocker:
        text = "Either player could have knocked."
        advice = f"Who did? {stakes(likeliest.scored, [likeliest.other_knocker])}"
    else:
        return []
    return [who_knocked(scorer, likeliest, text, advice)]


def who_knocked(scorer: Scorer, likeliest: Version, cause: str, advice: str) -> Question:
    table, choices = scorer.table, []
    for seat in sorted(SEATS, key=lambda seat: seat != likeliest.scored.knocker):
        answers = replace(table.case.answers, knocker=seat)
        label = (
            hand_name(table, likeliest, seat)
            if table.in_one_photo
            else f"the {('first', 'second')[seat]} photo"
        )
        choices.append(scorer.score(answers).scored.choice(sentence(label), answers))
    return question(QuestionCode.WHO_KNOCKED, cause, choices=choices, advice=advice)
