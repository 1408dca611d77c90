"""A photo of one player's hand, to be checked on its own.

Any card can change the count, the discards or the draws, so every doubt about the hand is a question.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from ginsight.api.referee.case import Answers, Seat
from ginsight.api.referee.verdict import Choice, Question, QuestionCode, TableCard
from ginsight.api.referee.wording import either
from ginsight.scoring import Card, Entry, IllegalPlay, Rules
from ginsight.scoring.breakdown import HAND_SIZE
from ginsight.scoring.cards import labels
from ginsight.scoring.hand_check import HandCheck, check_hand
from ginsight.vision.reading import Doubt, Reading, SeenCard

HELD: Seat = 0
AFTER_DRAWING = HAND_SIZE + 1
MORE_THAN_LIKELY = 0.5
"""Confidence from which an unsure card is likelier there than not."""
NEARLY_A_FAN = 8
"""Cards in one pile. Beside so many, a card apart may be the discard, standing in for one under the thumb."""
MOST_NAMES = 4
"""Offered for one card: enough for every suit of a rank."""
MOST_STRAYS = 4
"""Things outside the hand that are asked about. A photo with more is better taken again."""


@dataclass(frozen=True, slots=True)
class SeenHand:
    cards: tuple[TableCard, ...]
    """The likeliest hand, which may have too few cards or too many."""
    questions: tuple[Question, ...]
    """The `entry` of a choice has the hand, if that is the answer, as its `knocker`."""

    def check(self, rules: Rules, upcard: Card | None) -> HandCheck:
        """Of the likeliest hand. If that is too short or too long, the refusal says what was read."""
        cards = sorted(each.card for each in self.cards)
        if len(cards) in (HAND_SIZE, AFTER_DRAWING):
            return check_hand(cards, rules, upcard)
        found = (
            f"{len(cards)} could be read in the photo: {labels(cards)}"
            if cards
            else "none could be read in the photo"
        )
        advice = [question.message for question in self.questions if not question.cards]
        raise IllegalPlay(
            "wrong_count",
            f"A hand has 10 cards, or 11 after drawing, but {found}.",
            advice=" ".join(advice)
            or "Photograph the hand alone, with every corner showing, or type the cards.",
        )


@dataclass(frozen=True, slots=True)
class _Thing:
    """A card of the reading, or a glimpse."""

    id: str
    seen: SeenCard
    listed: bool

    @property
    def is_picture(self) -> bool:
        return self.seen.doubt is Doubt.PICTURE

    def as_card(self) -> TableCard:
        return TableCard(self.id, self.seen.card, HELD, 0, self.seen, self.seen.sure, self.seen.alternatives)


def find_hand(reading: Reading, rules: Rules, upcard: Card | None = None) -> SeenHand:
    """Tell the hand from whatever else the photo shows, and ask about all that is in doubt."""
    things = [
        _Thing(f"0.{number}", seen, listed=number < len(reading.cards))
        for number, seen in enumerate((*reading.cards, *reading.glimpses))
    ]
    things.sort(key=lambda thing: (not thing.listed, not thing.seen.sure, -thing.seen.confidence))
    piles = Counter(thing.seen.pile for thing in things if thing.listed and not thing.is_picture)
    fan, fan_size = max(piles.items(), key=lambda pile: pile[1], default=(None, 0))

    # A fan is held over the table, so the discard pile may show behind it.
    whole_fan = sum(size >= HAND_SIZE for size in piles.values()) == 1
    behind = [thing for thing in things if whole_fan and thing.seen.pile != fan]
    hand = _likeliest([thing for thing in things if not (thing in behind or thing.is_picture)], rules)
    held = {each.id for each in hand}

    def could_be_held(thing: _Thing) -> bool:
        if thing.is_picture:
            return len(hand) < HAND_SIZE or _among(thing, hand)
        return thing not in behind or piles[thing.seen.pile] <= 1

    asker = _Asker(hand, rules, upcard)
    questions = [asker.about_unsure(each) for each in hand if not each.sure]
    if fan_size >= NEARLY_A_FAN and len(hand) <= AFTER_DRAWING:
        questions += [
            asker.about_apart(each) for each in hand if each.sure and each.seen and each.seen.pile != fan
        ]
    if len(hand) < AFTER_DRAWING:
        strays = [thing.as_card() for thing in things if thing.id not in held and could_be_held(thing)]
        questions += [question for each in strays if (question := asker.about_stray(each))][:MOST_STRAYS]
        questions += list(asker.about_unread(reading, len(things)))[:MOST_STRAYS]
        questions += asker.about_photo(reading)
    return SeenHand(tuple(hand), tuple(questions))


def _likeliest(things: Sequence[_Thing], rules: Rules) -> list[TableCard]:
    """Every sure card, and as many of the others as there is room for. None is preferred because it melds."""
    hand: list[TableCard] = []
    for thing in things:
        card = thing.as_card()
        names = _names(card, hand, rules)
        room = AFTER_DRAWING if thing.listed and thing.seen.confidence >= MORE_THAN_LIKELY else HAND_SIZE
        if card.sure:
            hand.append(card)
        elif names and len(hand) < room:
            hand.append(replace(card, card=names[0]))
    return hand


def _among(thing: _Thing, hand: Sequence[TableCard]) -> bool:
    """Whether it lies on a card of the hand, where perspective can make a real card seem the wrong size."""
    outlines = [[complex(*point) for point in each.seen.outline] for each in hand if each.seen]
    indices = [complex(left + right, top + bottom) / 2 for left, top, right, bottom in thing.seen.corners]
    # Within the circle that passes through that card's corners.
    return any(
        abs(index - sum(card) / 4) < abs(card[0] - card[2]) / 2 for index in indices for card in outlines
    )


def _names(card: TableCard, hand: Sequence[TableCard], rules: Rules) -> list[Card]:
    """What a card could be, beside these others, likeliest first."""
    held = [each.card for each in hand if each.id != card.id]
    offered = dict.fromkeys((card.card, *([card.seen.card] if card.seen else []), *card.alternatives))
    return [name for name in offered if held.count(name) < (rules.jokers if name.is_joker else 1)]


@dataclass(frozen=True, slots=True)
class _Asker:
    hand: Sequence[TableCard]
    rules: Rules
    upcard: Card | None

    def about_unsure(self, card: TableCard) -> Question:
        # Of two unsure cards, either may be the one that has the other's name.
        names = _names(card, [each for each in self.hand if each.sure], self.rules)[:MOST_NAMES]
        choices = [self.choice(name.label, {card.id: name}) for name in names]
        text = f"Is this {either([name.label for name in names])}?"
        hidden = card.seen and card.seen.doubt is Doubt.SUIT_HIDDEN
        code = QuestionCode.HIDDEN_SUIT if hidden else QuestionCode.UNSURE_CARD
        return self.question(code, text, [*choices, self.choice("Not a card", {card.id: None})], card)

    def about_apart(self, card: TableCard) -> Question:
        choices = [
            self.choice("In the hand", {card.id: card.card}),
            self.choice("Not in the hand", {card.id: None}),
        ]
        text = f"{card.card.label} lies apart from the others. Is it in the hand?"
        return self.question(QuestionCode.LONE_CARD, text, choices, card)

    def about_stray(self, card: TableCard) -> Question | None:
        names = _names(card, self.hand, self.rules)[:MOST_NAMES]
        if card.sure:
            return self.about_apart(card) if card.card in names else None
        choices = [self.choice(name.label, {card.id: name}) for name in names]
        choices.append(self.choice("Not in the hand", {card.id: None}))
        return self.question(QuestionCode.GLIMPSE, "Is this one more card in the hand?", choices, card)

    def about_photo(self, reading: Reading) -> Iterator[Question]:
        for hint in reading.hints:
            if len(self.hand) < HAND_SIZE:
                yield self.question(QuestionCode(hint.code), hint.message, [])
            elif hint.code == QuestionCode.CUT_OFF:
                text = "Cards run off the edge of the photo. Is there an eleventh that does not show?"
                yield self.question(QuestionCode.CUT_OFF, text, [self.choice("No, just these ten")])

    def about_unread(self, reading: Reading, first_number: int) -> Iterator[Question]:
        text = "This card could not be read. If it is in the hand, which is it?"
        for number, box in enumerate(reading.unread, first_number):
            choice = self.choice("Not in the hand", {f"0.{number}": None})
            yield Question(QuestionCode.UNREAD_CARD, text, 0, box, (f"0.{number}",), (choice,), text)

    def choice(self, label: str, changes: Mapping[str, Card | None] | None = None) -> Choice:
        """`changes` name cards by their ids, or with None take them out of the hand."""
        changes = changes or {}
        cards = {each.id: each.card for each in self.hand} | dict(changes)
        entry = Entry(tuple(card for card in cards.values() if card), (), None, self.rules, self.upcard)
        answers = Answers(
            cards={id: card for id, card in changes.items() if card},
            seats={id: HELD if card else None for id, card in changes.items()},
        )
        return Choice(label, entry, None, None, answers)

    @staticmethod
    def question(
        code: QuestionCode, text: str, choices: Sequence[Choice], card: TableCard | None = None
    ) -> Question:
        return Question(
            code, text, 0, card.box if card else None, (card.id,) if card else (), tuple(choices), text
        )
