"""Why a table cannot be scored, and what would put it right."""

from collections import Counter
from dataclasses import replace

from ginsight.api.referee.asking import choices_for, who_knocked
from ginsight.api.referee.case import SEATS, Seat, other
from ginsight.api.referee.doubts import MOST_ALTERNATIVES, Option
from ginsight.api.referee.ruling import Ruling, Scorer
from ginsight.api.referee.sightings import is_crowded
from ginsight.api.referee.verdict import Question, TableCard
from ginsight.api.referee.wording import hand_name, named, question, sentence
from ginsight.scoring.breakdown import HAND_SIZE

MOST_OFFERED = 4
"""Piles of nobody's that are offered to a short hand."""


def problems(scorer: Scorer, ruling: Ruling) -> list[Question]:
    problem = ruling.scored.problem
    if problem is None:
        return []
    readings = scorer.table.case.readings
    crowded = [
        Question(
            "too_many_cards", "The photo shows more cards than a deck has. Photograph just the hands.", photo
        )
        for photo, reading in enumerate(readings)
        if is_crowded(reading)
    ]
    if crowded:
        return crowded
    held = sum(len(ruling.hand(seat)) for seat in SEATS)
    found = [*_repeats(scorer, ruling), *_jokers(scorer, ruling)]
    if held < 2 * HAND_SIZE:
        found += _missing(scorer, ruling)
    elif held > 2 * HAND_SIZE and problem.code in ("wrong_count", "discard_needed"):
        found.append(_surplus(scorer, ruling))
    elif not found:
        found += _illegal(scorer, ruling)
    if problem.code == "upcard_needed":
        return found
    which = [""] if len(readings) == 1 else ["First photo: ", "Second photo: "]
    return found + [
        Question(hint.code, which[photo] + hint.message, photo)
        for photo, reading in enumerate(readings)
        for hint in reading.hints
    ]


def _ways_out(card: TableCard, which: str) -> list[Option]:
    names = card.alternatives[:MOST_ALTERNATIVES]
    renamed = [Option(f"{which} is {name.label}", {card.id: name}) for name in names]
    return [*renamed, Option(f"{which} is not in the hand", seats={card.id: None})]


def _repeats(scorer: Scorer, ruling: Ruling) -> list[Question]:
    held = [each for each in ruling.cards if each.seat is not None and not each.card.is_joker]
    repeated = [card for card, times in Counter(each.card for each in held).items() if times > 1]
    if len(repeated) >= HAND_SIZE // 2 and not scorer.table.in_one_photo:
        twice = [each for each in ruling.hand(1) if each.card in repeated]
        return [
            question("repeated_card", f"Both photos show {named(twice)}. Photograph each hand alone.", twice)
        ]
    found = []
    for card in repeated:
        twins = [each for each in held if each.card == card]
        hands = [
            hand_name(scorer.table, ruling, seat)
            for seat in SEATS
            if any(each.seat == seat for each in twins)
        ]
        where = f"in both {hands[0]} and {hands[1]}" if len(hands) > 1 else f"in {hands[0]} twice"
        which = [f"The one in {hand}" for hand in hands] if len(hands) > 1 else ["The first", "The second"]
        if len(hands) > 1:
            twins = [next(each for each in twins if each.seat == seat) for seat in SEATS]
        options = [
            option for each, words in zip(twins, which, strict=False) for option in _ways_out(each, words)
        ]
        text = f"{card.label} is {where}, but a deck has one of each. Which is wrong?"
        found.append(question("repeated_card", text, twins, choices_for(scorer, options)))
    return found


def _jokers(scorer: Scorer, ruling: Ruling) -> list[Question]:
    jokers = [each for each in ruling.cards if each.seat is not None and each.card.is_joker]
    allowed = scorer.table.case.rules.jokers
    if len(jokers) <= allowed:
        return []
    found = []
    for each in jokers:
        assert each.seat is not None
        rule = f"only {allowed}" if allowed else "none"
        text = (
            f"There is a joker in {hand_name(scorer.table, ruling, each.seat)}, but these rules have {rule}. "
            "Change the card, or the rules."
        )
        found.append(question("joker", text, [each], choices_for(scorer, _ways_out(each, "It"))))
    return found


def _missing(scorer: Scorer, ruling: Ruling) -> list[Question]:
    table = scorer.table
    sizes = {seat: len(ruling.hand(seat)) for seat in SEATS}
    held = sum(sizes.values())
    empty = [seat for seat in SEATS if not sizes[seat]]
    if not table.in_one_photo and empty:
        whose = ("first", "second")
        return [
            Question("no_cards", f"No cards were found in the {whose[seat]} photo.", seat) for seat in empty
        ]
    if not held:
        return [Question("no_cards", "No cards were found in the photo.")]
    if empty:
        cards = f"{held} card{'s' * (held != 1)}"
        return [Question("one_hand", f"Only one hand was found, of {cards}. Add a photo of the other.")]

    short = [seat for seat in SEATS if sizes[seat] < HAND_SIZE]
    counts = " and ".join(f"{hand_name(table, ruling, seat)} has {sizes[seat]}" for seat in short)
    text = f"{held} of {2 * HAND_SIZE} cards were found: {counts}"
    if max(sizes.values()) > HAND_SIZE:
        larger = other(short[0])
        text += (
            f", and {hand_name(table, ruling, larger)} {sizes[larger]} with layoffs, so either may be short."
        )
    else:
        text += f", so {'both are' if len(short) > 1 else 'it is'} short."
    text += " Add what is missing, or retake the photo."
    cards_there = [each for seat in short for each in ruling.hand(seat)]
    options = [option for seat in short for option in _left_over(scorer, ruling, seat, 2 * HAND_SIZE - held)]
    return [question("short_hand", text, cards_there, choices_for(scorer, options[:MOST_OFFERED]))]


def _left_over(scorer: Scorer, ruling: Ruling, seat: Seat, missing: int) -> list[Option]:
    """The piles of nobody's that hold just as many cards as are missing."""
    table = scorer.table
    spare = {
        table.number[each.id]: each
        for each in ruling.hand(None)
        if each.seen
        and each.id not in table.case.answers.seats
        and not table.seen[table.number[each.id]].is_picture
    }
    piles = [[spare[number] for number in pile] for pile in table.layout.piles(spare) if len(pile) == missing]
    return [
        Option(
            f"Add {named(pile)} to {hand_name(table, ruling, seat)}", seats={each.id: seat for each in pile}
        )
        for pile in piles
    ]


def _surplus(scorer: Scorer, ruling: Ruling) -> Question:
    table = scorer.table
    larger = max(SEATS, key=lambda seat: len(ruling.hand(seat)))
    hand, others = ruling.hand(larger), len(ruling.hand(other(larger)))
    count = f"{sentence(hand_name(table, ruling, larger))} has {len(hand)} cards and the other {others}"
    if len(hand) + others > 2 * HAND_SIZE + 1:
        return question(
            "too_many_cards", f"{count}, which is too many. Leave out those that are nobody's.", hand
        )
    choices = choices_for(scorer, [Option(each.card.label, seats={each.id: None}) for each in hand])
    legal = [choice for choice in choices if choice.points is not None]
    return question(
        "which_discard", f"{count}. Which is the discard, or no card at all?", hand, legal or choices
    )


def _illegal(scorer: Scorer, ruling: Ruling) -> list[Question]:
    problem, knocker, answers = ruling.scored.problem, ruling.scored.knocker, scorer.table.case.answers
    assert problem is not None
    if problem.code == "upcard_needed":
        return [Question(problem.code, problem.message)]
    choices = []
    if answers.melds is not None:
        undone = replace(answers, melds=None)
        if (arranged := scorer.rule(undone).scored).breakdown:
            choices.append(arranged.choice("Take the melds from the photo", undone))
    found = [question(problem.code, problem.message, ruling.hand(knocker), choices)]
    if scorer.rule(replace(answers, knocker=other(knocker))).scored.breakdown:
        found.append(who_knocked(scorer, ruling, "The other player could have knocked. Who did?"))
    return found
