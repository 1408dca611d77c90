"""Readings and verdicts as JSON."""

from collections.abc import Sequence

from ginsight.api.referee.case import Answers
from ginsight.api.referee.verdict import Choice, Question, TableCard, Verdict
from ginsight.api.wire import Json, breakdown_json, cards_json, entry_json, explained_json
from ginsight.scoring import Entry
from ginsight.scoring.rules import STANDARD
from ginsight.vision.reading import Reading


def reading_json(reading: Reading) -> Json:
    """The public reading."""
    return {
        "width": reading.width,
        "height": reading.height,
        "cards": [
            {
                "card": str(seen.card),
                "confidence": round(seen.confidence, 4),
                "sure": seen.sure,
                "alternatives": cards_json(seen.alternatives),
                "pile": seen.pile,
                "corners": [list(box) for box in seen.corners],
            }
            for seen in reading.cards
        ],
        "hints": [{"code": hint.code, "message": hint.message} for hint in reading.hints],
    }


def verdict_json(verdict: Verdict, draft_id: str | None = None, annotated: Sequence[str] = ()) -> Json:
    """The public verdict."""
    return {
        "status": verdict.status.value,
        "draft_id": draft_id,
        "entry": _entry_json(verdict.entry),
        "knocker_side": verdict.knocker_side.value if verdict.knocker_side else None,
        "breakdown": breakdown_json(verdict.breakdown) if verdict.breakdown else None,
        "questions": [_question_json(question) for question in verdict.questions],
        "ignored": cards_json(verdict.ignored),
        "readings": [reading_json(reading) for reading in verdict.readings],
        "annotated": list(annotated),
    }


def review_json(verdict: Verdict, answers: Answers, draft_id: str, annotated: Sequence[str]) -> Json:
    """The public verdict, with what the page needs to correct it."""
    body = verdict_json(verdict, draft_id, annotated)
    body["breakdown"] = explained_json(verdict.breakdown) if verdict.breakdown else None
    for question, listed in zip(verdict.questions, body["questions"], strict=True):
        listed["cards"] = list(question.cards)
        for choice, offered in zip(question.choices, listed["choices"], strict=True):
            offered["answers"] = answers_json(choice.answers)
    return body | {
        "answers": answers_json(answers),
        "knocker_seat": verdict.knocker_seat,
        "sides": [side.value if side else None for side in verdict.sides],
        "cards": [_card_json(card) for card in verdict.cards],
        "rules": verdict.entry.rules.to_dict(),
        "upcard": str(verdict.entry.upcard) if verdict.entry.upcard else None,
    }


def answers_json(answers: Answers) -> Json:
    return {
        "cards": {name: str(card) for name, card in answers.cards.items()},
        "seats": dict(answers.seats),
        "added": [{"card": str(card), "seat": seat} for card, seat in answers.added],
        "knocker": answers.knocker,
        "melds": None if answers.melds is None else [cards_json(meld) for meld in answers.melds],
    }


def _entry_json(entry: Entry) -> Json:
    """The default rules go unsaid, so that such an entry can also be saved to a game as it is."""
    return entry_json(entry, with_rules=entry.rules != STANDARD)


def _question_json(question: Question) -> Json:
    return {
        "code": question.code,
        "message": question.message,
        "photo": question.photo,
        "box": list(question.box) if question.box else None,
        "choices": [_choice_json(choice) for choice in question.choices],
    }


def _choice_json(choice: Choice) -> Json:
    return {
        "label": choice.label,
        "entry": _entry_json(choice.entry),
        "winner": choice.winner.value if choice.winner else None,
        "points": choice.points,
    }


def _card_json(card: TableCard) -> Json:
    return {
        "id": card.id,
        "card": str(card.card),
        "seat": card.seat,
        "photo": card.photo if card.seen else None,
        "box": list(card.box) if card.box else None,
        "sure": card.sure,
        "alternatives": cards_json(card.alternatives),
    }
