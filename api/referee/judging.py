"""A case to its verdict."""

from ginsight.api.referee.asking import MOST_QUESTIONS, about_cards, about_knocker, about_melds
from ginsight.api.referee.case import Case
from ginsight.api.referee.declared_melds import declared_melds
from ginsight.api.referee.problems import problems
from ginsight.api.referee.table import Table
from ginsight.api.referee.verdict import QuestionCode, Verdict
from ginsight.api.referee.versions import Scorer
from ginsight.scoring.showdown import score_hand


def judge(case: Case) -> Verdict:
    """Score the table as it most likely lies, and ask about whatever could change that score."""
    scorer = Scorer(Table(case))
    likeliest = scorer.score(case.answers)
    scored = likeliest.scored
    questions = [
        *problems(scorer, likeliest),
        *about_knocker(scorer, likeliest),
        *about_cards(scorer, likeliest),
        *about_melds(scorer, likeliest),
    ]
    # Naming an unread card mostly settles the rest, such as a hand that is short.
    questions.sort(key=lambda question: question.code is not QuestionCode.UNREAD_CARD)
    return Verdict(
        entry=scored.entry,
        breakdown=score_hand(scored.entry) if scored.breakdown else None,
        questions=tuple(questions[:MOST_QUESTIONS]),
        cards=likeliest.cards,
        knocker_seat=scored.knocker,
        sides=scorer.table.sides,
        readings=(*case.readings, *case.close_ups),
        melds_inferred=declared_melds(case.answers.melds, likeliest.cards, scored.knocker) is None,
        case=case,
    )
