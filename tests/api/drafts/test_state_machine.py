"""Evenings of two phones and a camera, in seeded random orders, over the use cases and a real store.

The phones offer their hands to the server, and the players answer its questions truthfully. After every step:

- the sheet holds each acknowledged hand once, with the player and the points that were shown;
- every photographed or called hand is listed until its deal is on the sheet or it is discarded;
- every card has the owner that it was last given, and the knock stays with its player unless they are asked.
"""

import random
from contextlib import closing, suppress
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import count

import pytest
from laptops import ANN_NEAR, EMPTY, Laptop, picture_of, shown

from ginsight.api.drafts.verdict_forms import answers_id
from ginsight.api.errors import Refusal
from ginsight.api.forms.entry import EntryJson
from ginsight.api.games.actions import Conflict
from ginsight.api.referee import Answers, Case, judge
from ginsight.api.typed.actions import try_cards
from ginsight.scoring import Rules

STEPS = 60
RANKS = "A23456789TJQK"
DECK = [rank + suit for rank in RANKS for suit in "CDHS"]


@cache
def table_of(deal):
    """A deal's near and far hands, the seat that knocked, and both counts. Often either could have knocked."""
    rng = random.Random(deal)
    while True:
        ranks, suits = rng.sample(RANKS[3:], 6), [rng.sample("CDHS", 3) for _ in range(6)]
        melds = [" ".join(rank + suit for suit in three) for rank, three in zip(ranks, suits, strict=True)]
        low = rng.sample(DECK[:12], 5)
        defender = (
            [*melds[3:], low[1]] if deal % 3 == 0 else [*melds[3:5], " ".join(low[1:4]), ranks[5] + "S"]
        )
        seat = deal % 2
        table = tuple(" | ".join(hand) for hand in ([*melds[:3], low[0]], defender)[:: 1 - 2 * seat])
        scored = judge(Case((picture_of(table)[1],), Rules(), answers=Answers(knocker=seat))).breakdown
        if scored and scored.winner:
            return table, seat, (scored.knocker.count, scored.defender.count)


@dataclass
class Entry:
    """What a phone has open. It keeps its request id until it hears an answer, however it is changed."""

    deal: int
    request_id: str
    revision: int
    draft_id: str | None = None
    counts: tuple | None = None
    """Who knocked, and the two counts."""


@dataclass
class Remembered:
    """What the players know of a draft."""

    deal: int
    owners: dict = field(default_factory=dict)
    """By card id."""
    earlier: list = field(default_factory=list)
    touched: bool = False


def owners_of(draft):
    players = draft.state.owners
    return {each.id: players[each.seat] for each in draft.verdict.cards if players and each.seat is not None}


class Evening:
    def __init__(self, laptop, seed):
        self.laptop, self.rng, self.ids = laptop, random.Random(seed), count()
        self.deal = seed * 100
        self.phones = [None, None]
        self.camera = "a"
        self.mostly_counts = seed % 2 == 0
        self.results = {}
        """By deal: what the sheet must hold."""
        self.drafts = {}
        """By id: those neither saved nor discarded."""
        self.called, self.countdown = set(), None
        self.saved_by_camera = {}
        self.fetched = {}
        """By id: the drafts as they have stood since the last step, since each fetch judges one again."""
        self.log = []

    def play(self):
        weights = {
            self.next_deal: 5, self.watch: 6, self.wait: 5, self.hold: 2, self.restart: 3, self.other_camera: 1,
            self.photograph: 3, self.review: 5, self.enter_counts: 3, self.change_counts: 4, self.leave: 1,
            self.name: 3, self.answer: 2, self.change_card: 3, self.move_card: 2, self.other_hand_knocked: 2,
            self.rearrange: 1, self.undo: 3, self.discard: 1, self.save: 7,
        }  # fmt: skip
        if self.mostly_counts:
            weights |= {self.enter_counts: 30, self.next_deal: 30}
        follows = {
            self.enter_counts: [self.save],
            self.change_counts: [self.save],
            self.save: [self.restart],
            self.next_deal: [self.watch, self.photograph, self.enter_counts],
            self.restart: [self.watch],
            self.watch: [self.wait, self.review],
            self.review: [self.change_card, self.hold, self.move_card, self.save],
            self.hold: [self.change_card],
            self.change_card: [self.wait, self.restart, self.save],
            self.photograph: [self.name, self.rearrange],
            self.name: [self.undo, self.move_card, self.save],
        }
        likely = None
        while len(self.log) < STEPS:
            # Any step may come next, but a player who has begun something usually goes on with it.
            if likely and self.rng.random() < 0.8:
                step = self.rng.choice(likely)
            else:
                self.phone = self.rng.randrange(2)
                (step,) = self.rng.choices(list(weights), list(weights.values()))
            self.log.append(f"{step.__name__} {self.phone}")
            if step() is False:
                self.log.pop()
                likely = None
            else:
                self.check()
                unheard = step == self.save and self.phones[self.phone]
                likely = [self.change_counts] if unheard else follows.get(step)

    def check(self):
        self.fetched.clear()
        on_sheet = [(self.deal_of(hand), (hand.winner, hand.points)) for hand in self.laptop.sheet.hands]
        assert sorted(on_sheet) == sorted(self.results.items()), "the sheet is not what was acknowledged"
        listed = self.laptop.unsaved()
        waiting = {key for key, known in self.drafts.items() if known.deal not in self.results}
        assert waiting <= set(listed) <= set(self.drafts), (
            "an unsaved hand has vanished, or a saved one is listed"
        )
        if draft := self.open_draft():
            assert owners_of(draft) == self.drafts[draft.id].owners, "cards have changed owner unasked"

    def deal_of(self, hand):
        return int(hand.note) if hand.note else self.saved_by_camera.get(hand.draft_id, -1)

    # The table and its camera

    def next_deal(self):
        """A hand takes minutes, and the camera may or may not be on for them."""
        self.wait()
        self.deal += 1
        camera_on = self.rng.random() < 0.7
        for _ in range(4):
            self.laptop.clock.passed += 30
            if camera_on:
                self.laptop.watch(EMPTY, self.camera, frames=1)

    def watch(self):
        call = self.laptop.watch(table_of(self.deal)[0], self.camera)
        if call:
            assert self.deal not in self.called, "a table was called twice"
            self.called.add(self.deal)
            self.remember(self.laptop.do.drafts.get(call.draft_id), self.deal)
            self.countdown = call if call.seconds is not None else None

    def wait(self):
        call, self.countdown = self.countdown, None
        self.laptop.let_countdown_end()
        if call and any(hand.draft_id == call.draft_id and not hand.note for hand in self.laptop.sheet.hands):
            known = self.drafts.pop(call.draft_id)
            assert not known.touched, "a hand that the players had touched saved itself"
            assert known.deal not in self.results, "a hand that was on the sheet saved itself again"
            self.results[known.deal] = call.winner, call.points
            self.saved_by_camera[call.draft_id] = known.deal

    def hold(self):
        if not self.countdown or self.countdown.draft_id not in self.drafts:
            return False
        self.laptop.do.calls.hold(self.countdown.draft_id)
        self.drafts[self.countdown.draft_id].touched = True

    def restart(self):
        self.laptop.restart()

    def other_camera(self):
        self.laptop.clock.passed += 5
        self.camera += "'"

    # Entering

    def remember(self, draft, deal):
        self.drafts[draft.id] = Remembered(deal, owners_of(draft))

    def begin(self, deal, **what):
        self.phones[self.phone] = Entry(deal, f"request-{next(self.ids)}", self.laptop.sheet.revision, **what)

    def photograph(self):
        if self.deal in self.results:
            return False
        taken = {"sides": self.rng.choice([None, ANN_NEAR]), "request_id": f"photo-{next(self.ids)}"}
        if self.reply_is_lost():
            self.laptop.photograph(table_of(self.deal)[0], **taken)
        draft = self.laptop.photograph(table_of(self.deal)[0], **taken)
        self.remember(draft, self.deal)
        self.begin(self.deal, draft_id=draft.id)

    def review(self):
        if not (listed := self.laptop.unsaved()):
            return False
        draft = self.fetch(self.rng.choice(listed))
        self.begin(self.drafts[draft.id].deal, draft_id=draft.id)

    def enter_counts(self):
        if self.deal in self.results:
            return False
        _, seat, counts = table_of(self.deal)
        self.begin(self.deal, counts=(seat, *counts))

    def change_counts(self):
        entry = self.phones[self.phone]
        if not entry or not entry.counts:
            return False
        # Above every true count, so that no miscount is by chance another deal's counts.
        entry.counts = self.rng.randrange(2), entry.counts[1], self.rng.randrange(40, 60)

    def leave(self):
        self.phones[self.phone] = None

    def reply_is_lost(self):
        return self.rng.random() < 0.4

    # Correcting

    def open_draft(self):
        entry = self.phones[self.phone]
        if not entry or entry.draft_id not in self.laptop.unsaved():
            return None
        return self.fetch(entry.draft_id)

    def fetch(self, draft_id):
        """Only for a step that has not changed the draft yet."""
        if draft_id not in self.fetched:
            self.fetched[draft_id] = self.laptop.do.drafts.get(draft_id)
        return self.fetched[draft_id]

    def edit(self, change, owners=lambda before, after: before, may_move_the_knock=False):
        """`owners` gives the owners that the players now expect, from those before and the changed draft."""
        if not (draft := self.open_draft()):
            return False
        after, known = change(draft), self.drafts[draft.id]
        if after is None or after.state.version == draft.state.version:
            return False
        if self.reply_is_lost():
            with suppress(Refusal):
                self.resend()
        known.earlier.append((known.owners, shown(draft)))
        known.owners, known.touched = owners(known.owners, after), True
        if shown(draft) and shown(after) and not may_move_the_knock:
            assert after.state.knocked_by == draft.state.knocked_by, "the knock has moved unasked"

    def send(self, request):
        self.resend = request
        return request()

    def amend(self, draft, **answers):
        return self.send(lambda: self.laptop.amend(draft, **answers))

    def held(self, draft, seat=None):
        seats = (0, 1) if seat is None else (seat,)
        return [each for each in draft.verdict.cards if each.seat in seats]

    def name(self):
        player = self.rng.randrange(2)

        def owners(_, after):
            knocker = after.verdict.knocker_seat
            return {each.id: player if each.seat == knocker else 1 - player for each in self.held(after)}

        return self.edit(
            lambda draft: self.send(lambda: self.laptop.correct(draft, knocked_by=player)), owners, True
        )

    def answer(self):
        def change(draft):
            choices = [choice for question in draft.verdict.questions for choice in question.choices]
            choice = choices and answers_id(self.rng.choice(choices).answers)
            return self.send(lambda: self.laptop.do.reviews.answer(draft.id, choice)) if choice else None

        def owners(before, after):
            """A choice may take a card into a hand or out of it, which it names. It never moves the others."""
            named = after.verdict.case.answers.seats
            kept = {key: player for key, player in before.items() if key not in named}
            return kept | {key: player for key, player in owners_of(after).items() if key in named}

        return self.edit(change, owners, True)

    def change_card(self):
        def change(draft):
            free = sorted({*DECK} - {str(each.card) for each in draft.verdict.cards})
            loose = self.held(draft, self.rng.randrange(2))[-1]
            return self.amend(draft, cards={loose.id: self.rng.choice(free)})

        return self.edit(change)

    def move_card(self):
        moved = []

        def change(draft):
            card = self.held(draft, draft.verdict.knocker_seat)[-1]
            moved.append(card.id)
            return self.amend(draft, seats={card.id: 1 - card.seat})

        return self.edit(
            change, lambda before, _: {key: each ^ (key in moved) for key, each in before.items()}
        )

    def other_hand_knocked(self):
        return self.edit(
            lambda draft: self.amend(draft, knocker=1 - draft.verdict.knocker_seat),
            may_move_the_knock=True,
        )

    def rearrange(self):
        """The page tries melds on the review's own entry before it declares them."""

        def change(draft):
            if not draft.verdict.breakdown:
                return None
            review = draft.json()
            entry = review.model_dump(mode="json")["entry"]
            melds = [list(meld) for meld in review.breakdown.knocker.melds]
            tried = try_cards(EntryJson.model_validate(entry | {"knocker_melds": melds}).under_own_rules())
            after = self.amend(draft, melds=melds)
            assert after.verdict.breakdown.points == tried.points, "the melds score otherwise than was shown"
            return after

        return self.edit(change)

    def undo(self):
        draft = self.open_draft()
        if not draft or not self.drafts[draft.id].earlier:
            return False
        known = self.drafts[draft.id]
        for _ in range(1 + self.reply_is_lost()):
            with suppress(Refusal):
                self.laptop.undo(draft)
        known.owners, result = known.earlier.pop()
        assert shown(self.laptop.do.drafts.get(draft.id)) == result, "Undo took back something else"

    def discard(self):
        if not (draft := self.open_draft()):
            return False
        self.laptop.do.drafts.discard(draft.id)
        del self.drafts[draft.id]

    # Saving

    def save(self):
        entry, draft = self.phones[self.phone], self.open_draft()
        if draft and shown(draft):
            body, result = {}, shown(draft)
        elif entry and entry.counts:
            player, knocker, defender = entry.counts
            body = {"knocked_by": player, "knocker_count": knocker, "defender_count": defender}
            result = (
                (player, defender - knocker) if knocker < defender else (1 - player, 25 + knocker - defender)
            )
        else:
            return False
        body["note"] = str(entry.deal)
        offer = partial(self.laptop.offer, body, result, since=entry.revision, draft_id=entry.draft_id)
        try:
            answer = offer(request_id=entry.request_id)
        except Conflict as refusal:
            assert refusal.code == "changed_since" and self.results[entry.deal] != result
            return self.leave()
        if answer.in_the_way:
            entry.request_id = f"request-{next(self.ids)}"
            # The players look at the sheet, and know this deal if it is there.
            same = next((hand for hand in answer.hands if self.deal_of(hand) == entry.deal), None)
            if same and self.rng.random() < 0.5:
                self.discard()
                return self.leave()
            word = {"played": "next", "asked_at": answer.revision}
            word = {"replaces": {"id": same.id, "entered": same.entered}} if same else word
            assert not offer(request_id=entry.request_id, **word).in_the_way
        self.acknowledge(entry, result)

    def acknowledge(self, entry, result):
        """The laptop has it. A phone that does not hear so keeps its entry open."""
        self.results[entry.deal] = result
        self.drafts.pop(entry.draft_id, None)
        if not self.reply_is_lost():
            self.leave()


@pytest.mark.parametrize(
    "seed", [*range(8), *(pytest.param(n, marks=pytest.mark.check) for n in range(8, 24))]
)
def test_what_was_shown_is_what_the_sheet_gets(data, seed):
    with closing(Laptop(data, target=10_000)) as laptop:
        evening = Evening(laptop, seed)
        try:
            evening.play()
        except AssertionError as failure:
            failure.add_note(f"Seed {seed}: {', '.join(evening.log)}")
            raise
