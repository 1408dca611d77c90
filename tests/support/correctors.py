"""A player who corrects one photographed hand by its cards' names: in its review, and by Correct once it is saved."""

from laptops import card_id, shown

from ginsight.api.drafts.saved_melds import CorrectedCardsJson, melds_for
from ginsight.api.forms.entry import EntryJson
from ginsight.api.typed.actions import try_cards

SIDES = ("knocker", "defender")
AGREED = {"override": {"winner": 0, "points": 1}, "note": "The cards cannot be scored"}


class Reviewing:
    def __init__(self, laptop, draft):
        self.laptop, self.draft = laptop, draft

    @property
    def entry(self):
        return self.draft.json().model_dump(mode="json")["entry"]

    @property
    def result(self):
        return shown(self.draft)

    def amend(self, **answers):
        self.draft = self.laptop.amend(self.draft, **answers)

    def change(self, old, new):
        self.draft = self.laptop.change_card(self.draft, old, new)

    def give(self, card, side):
        """To the knocker, the defender, or with None to nobody."""
        seat = side and SIDES.index(side) ^ self.draft.verdict.knocker_seat
        self.amend(seats={card_id(self.draft, card): seat})

    def other_hand_knocked(self):
        self.amend(knocker=1 - self.draft.verdict.knocker_seat)

    def swap_names(self):
        self.draft = self.laptop.correct(self.draft, knocked_by=1 - self.draft.state.knocked_by)

    def miss(self, cards):
        self.amend(missed=cards)

    def declare(self, melds):
        self.amend(melds=melds)

    def save(self):
        sheet = self.laptop.offer(
            {} if self.result else AGREED, self.result or (0, 1), draft_id=self.draft.id
        )
        return Correcting(self.laptop, sheet.hands[-1].id)


class Correcting:
    """Each correction is one visit to Correct, and is saved: as an agreed score if the cards have none."""

    def __init__(self, laptop, hand_id):
        self.laptop, self.hand_id = laptop, hand_id

    @property
    def hand(self):
        return next(each for each in self.laptop.sheet.hands if each.id == self.hand_id)

    @property
    def entry(self):
        return self.hand.entered.model_dump(mode="json")

    @property
    def result(self):
        return None if self.hand.entered.override else (self.hand.winner, self.hand.points)

    def change(self, old, new):
        entry = self.entry
        self.save(
            {side: [new if each == old else each for each in entry[side]] for side in SIDES}, {old: new}
        )

    def give(self, card, side):
        hands = {name: [each for each in self.entry[name] if each != card] for name in SIDES}
        self.save(hands | ({side: [*hands[side], card]} if side else {}))

    def other_hand_knocked(self):
        entry = self.entry
        self.save({"knocker": entry["defender"], "defender": entry["knocker"]}, swap_names=True)

    def swap_names(self):
        self.save(swap_names=True)

    def miss(self, cards):
        self.save({"missed": cards})

    def declare(self, melds):
        self.save(declared=melds, undeclared=melds is None)

    def save(self, changed=None, renamed=None, swap_names=False, declared=None, undeclared=False):
        do, before = self.laptop.do, self.hand.entered
        cards = {name: self.entry.get(name, []) for name in (*SIDES, "missed")} | (changed or {})
        cards["missed"] = [card for card in cards["missed"] if card in cards["defender"]]
        melds, inferred = declared, False
        if declared is None:
            asked = CorrectedCardsJson(**cards, undeclared=undeclared)
            laid = melds_for(asked, do.store.games.get(self.laptop.game).game, self.hand_id, do.drafts)
            melds, inferred = laid.model_dump()["melds"], laid.inferred
        cards["knocker_melds"] = melds and [
            [(renamed or {}).get(card, card) for card in meld] for meld in melds
        ]
        scored, knocker = try_cards(EntryJson(**cards).under_own_rules()), before.knocked_by ^ swap_names
        hand = cards | {"knocked_by": knocker, "melds_inferred": inferred}
        if hasattr(scored, "problem"):
            hand, result = hand | AGREED, (0, 1)
        else:
            result = {"knocker": knocker, "defender": 1 - knocker, None: None}[scored.winner], scored.points
        assert not self.laptop.offer(
            hand, result, replaces={"id": self.hand_id, "entered": before}
        ).in_the_way
        return self
