"""What to ask: whatever sets the likely versions that score otherwise apart from the one that is scored."""

from collections.abc import Iterator
from dataclasses import replace
from heapq import heappop, heappush
from itertools import count

from ginsight.api.referee.case import SEATS
from ginsight.api.referee.costs import LIKELY, OTHER_NAME
from ginsight.api.referee.doubts import Doubts, OpenPoint, choices_for
from ginsight.api.referee.ranking import RankedVersion
from ginsight.api.referee.verdict import Question, QuestionCode
from ginsight.api.referee.versions import Scorer, Version
from ginsight.api.referee.wording import hand_name, question, sentence, stakes
from ginsight.scoring.breakdown import HAND_SIZE
from ginsight.scoring.cards import labels

MOST_QUESTIONS = 8
"""At a time. The rest come up as these are answered."""
UNTRIED = "With so many doubts, it may change the result."


def about_cards(scorer: Scorer, likeliest: Version) -> list[Question]:
    """Scores the likely versions, cheapest first, and asks about those that disagree with `likeliest`."""
    doubts, answers = Doubts(scorer.table, likeliest), scorer.table.case.answers
    asked: dict[OpenPoint, Question] = {}
    for rival in _rivals(doubts, asked):
        if len(asked) >= MOST_QUESTIONS or (scorer.spent and asked):
            break
        points = doubts.open_points(rival)
        if scorer.spent:
            note = UNTRIED
        elif rival.found and (rival.found.unread or not likeliest.scored.breakdown):
            note = ""  # it cannot be tried, or more than this one card may be missing
        elif _differs(version := scorer.score(answers.naming(rival.cards).seating(rival.seats)), likeliest):
            together = f"It matters together with another doubt. {stakes(likeliest.scored, [version.scored])}"
            note = together if len(points) > 1 else ""
        else:
            continue
        for point in points:
            options = [scorer.score(option.given(answers)).scored for option in point.likely]
            advice = note or stakes(likeliest.scored, options)
            choices = choices_for(scorer, point.options)
            asked[point] = question(point.code, point.text, point.cards, choices, advice=advice)
    return list(asked.values())


def _rivals(doubts: Doubts, asked: dict[OpenPoint, Question]) -> Iterator[RankedVersion]:
    """Each likely version, then the same with more and more of its unsure cards taken for other cards.

    One that touches a point which is by then `asked` is passed over: it comes up once that is answered.
    """
    ties, renamings = count(), doubts.renamings
    queue = [(each.cost, next(ties), 0, each) for each in doubts.versions]
    while queue:
        cost, _, first, rival = heappop(queue)
        if doubts.is_covered(rival, asked):
            continue
        if rival.seats or rival.cards:
            yield rival
        if cost + OTHER_NAME > LIKELY or doubts.is_covered(rival, asked):
            continue
        held = doubts.held(rival)
        # No name makes up for a missing card.
        if len(held) < 2 * HAND_SIZE:
            continue
        for at, (name, card) in enumerate(renamings[first:], first + 1):
            if name in held and name not in rival.cards and card not in rival.cards.values():
                renamed = replace(rival, cost=cost + OTHER_NAME, cards={**rival.cards, name: card})
                heappush(queue, (renamed.cost, next(ties), at, renamed))


def _differs(rival: Version, likeliest: Version) -> bool:
    return rival.scored.result != likeliest.scored.result or not rival.results <= likeliest.results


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
    misnamed = named and table.said_to_knock(answers) is None and table.sides[0]
    if misnamed:
        text = f"The hands lie {' and '.join(map(str, table.sides))}, so neither is {named}."
        advice = "Who knocked?"
    elif likeliest.other_knocker and likeliest.scored.breakdown:
        text = (
            "Either player could have knocked."
            if likeliest.other_knocker.breakdown
            else "One hand can knock, and the other looks laid for a knock, with a meld that is none."
        )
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
