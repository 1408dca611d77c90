"""A case as it is kept with its draft. Saved hands hold these records for good: add keys, but change none."""

from collections.abc import Mapping
from typing import Any

from ginsight.api.entry import read_cards, read_rules, read_upcard
from ginsight.api.referee.case import Answers, Case, PhotoSide
from ginsight.api.referee.wire import answers_json
from ginsight.api.wire import Json, cards_json
from ginsight.scoring import Card
from ginsight.vision.reading import Doubt, Hint, Place, Reading, SeenCard


def case_record(case: Case) -> Json:
    return {
        "readings": [_reading_record(reading) for reading in case.readings],
        "close_ups": [_reading_record(reading) for reading in case.close_ups],
        "rules": case.rules.to_dict(),
        "upcard": str(case.upcard) if case.upcard else None,
        "knocker_side": case.knocker_side.value if case.knocker_side else None,
        "answers": answers_json(case.answers),
    }


def read_case(record: Mapping[str, Any]) -> Case:
    return Case(
        readings=tuple(map(_read_reading, record["readings"])),
        rules=read_rules(record["rules"]),
        upcard=read_upcard(record["upcard"]),
        knocker_side=PhotoSide(record["knocker_side"]) if record["knocker_side"] else None,
        answers=read_answers(record["answers"]),
        close_ups=tuple(map(_read_reading, record["close_ups"])),
    )


def read_answers(given: Mapping[str, Any]) -> Answers:
    melds = given["melds"]
    return Answers(
        cards={name: Card.parse(card) for name, card in given["cards"].items()},
        seats=dict(given["seats"]),
        added=tuple((Card.parse(each["card"]), each["seat"]) for each in given["added"]),
        knocker=given["knocker"],
        melds=None if melds is None else tuple(read_cards(meld, "melds") for meld in melds),
    )


def _reading_record(reading: Reading) -> Json:
    return {
        "width": reading.width,
        "height": reading.height,
        "cards": [_seen_record(seen) for seen in reading.cards],
        "glimpses": [_seen_record(seen) for seen in reading.glimpses],
        "hints": [{"code": hint.code, "message": hint.message} for hint in reading.hints],
    }


def _read_reading(record: Mapping[str, Any]) -> Reading:
    return Reading(
        width=record["width"],
        height=record["height"],
        cards=tuple(map(_read_seen, record["cards"])),
        hints=tuple(Hint(hint["code"], hint["message"]) for hint in record["hints"]),
        glimpses=tuple(map(_read_seen, record["glimpses"])),
    )


def _seen_record(seen: SeenCard) -> Json:
    return {
        "card": str(seen.card),
        "confidence": float(seen.confidence),
        "doubt": seen.doubt.value if seen.doubt else None,
        "alternatives": cards_json(seen.alternatives),
        "pile": int(seen.pile),
        "corners": [[int(edge) for edge in box] for box in seen.corners],
        "outline": [[float(x), float(y)] for x, y in seen.outline],
        "place": [float(seen.place.x), float(seen.place.y), float(seen.place.angle)],
        "whole": bool(seen.whole),
    }


def _read_seen(record: Mapping[str, Any]) -> SeenCard:
    return SeenCard(
        card=Card.parse(record["card"]),
        confidence=record["confidence"],
        doubt=Doubt(record["doubt"]) if record["doubt"] else None,
        alternatives=tuple(map(Card.parse, record["alternatives"])),
        pile=record["pile"],
        corners=tuple(map(tuple, record["corners"])),
        outline=tuple(map(tuple, record["outline"])),
        place=Place(*record["place"]),
        whole=record["whole"],
    )
