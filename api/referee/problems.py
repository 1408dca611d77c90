"""Why a table cannot be scored, and what would put it right."""

from collections import Counter
from dataclasses import replace

from ginsight.api.referee.asking import who_knocked
from ginsight.api.referee.case import SEATS, Seat, other
from ginsight.api.referee.declared_melds import declared_melds
from ginsight.api.referee.doubts import Option, choices_for
from ginsight.api.referee.hidden_card import broken_meld
from ginsight.api.referee.ranking import MOST_ALTERNATIVES
from ginsight.api.referee.sightings import is_crowded
from ginsight.api.referee.verdict import Question, QuestionCode, TableCard
from ginsight.api.referee.versions import Scorer, Version
from ginsight.api.referee.wording import hand_name, named, question, sentence
from ginsight.api.wording import counted
from ginsight.scoring.arrange import best_hand
from ginsight.scoring.breakdown import HAND_SIZE
from ginsight.scoring.cards import labels
from ginsight.scoring.melds import is_meld

MOST_OFFERED = 4
"""Piles of nobody's that are offered to a short hand."""


def problems(scorer: Scorer, likeliest: Version) -> list[Question]:
    problem = likeliest.scored.problem
    if problem is None:
        return []
    readings = scorer.table.case.readings
    crowded = [
        question(
            QuestionCode.TOO_MANY_CARDS,
            "The photo shows more cards than a deck has.",
            advice="Photograph just the hands.",
            photo=photo,
        )
        for photo, reading in enumerate(readings)
        if is_crowded(reading)
    ]
    if crowded:
        return crowded
    held = sum(len(likeliest.hand(seat)) for seat in SEATS)
    found = [*_repeats(scorer, likeliest), *_jokers(scorer, likeliest)]
    if held < 2 * HAND_SIZE:
        found += _missing(scorer, likeliest)
    elif held > 2 * HAND_SIZE and problem.code in (QuestionCode.WRONG_COUNT, QuestionCode.DISCARD_NEEDED):
        found.append(_surplus(scorer, likeliest))
    elif not found:
        found += _illegal(scorer, likeliest)
    if problem.code == QuestionCode.UPCARD_NEEDED:
        return found
    which = [""] if len(readings) == 1 else ["First photo: ", "Second photo: "]
    return found + [
        question(QuestionCode(hint.code), which[photo] + hint.message, photo=photo)
        for photo, reading in enumerate(readings)
        for hint in reading.hints
    ]


def _ways_out(card: TableCard, which: str) -> list[Option]:
    names = card.alternatives[:MOST_ALTERNATIVES]
    renamed = [Option(f"{which} is {name.label}", {card.id: name}) for name in names]
    return [*renamed, Option(f"{which} is not in the hand", seats={card.id: None})]


def _repeats(scorer: Scorer, likeliest: Version) -> list[Question]:
    held = [each for each in likeliest.cards if each.seat is not None and not each.card.is_joker]
    repeated = [card for card, times in Counter(each.card for each in held).items() if times > 1]
    if len(repeated) >= HAND_SIZE // 2 and not scorer.table.in_one_photo:
        twice = [each for each in likeliest.hand(1) if each.card in repeated]
        return [
            question(
                QuestionCode.REPEATED_CARD,
                f"Both photos show {named(twice)}.",
                twice,
                advice="Photograph each hand alone.",
            )
        ]
    found = []
    for card in repeated:
        twins = [each for each in held if each.card == card]
        hands = [
            hand_name(scorer.table, likeliest, seat)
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
        text = f"{card.label} is {where}, but a deck has one of each."
        found.append(
            question(
                QuestionCode.REPEATED_CARD,
                text,
                twins,
                choices_for(scorer, options),
                advice="Which is wrong?",
            )
        )
    return found


def _jokers(scorer: Scorer, likeliest: Version) -> list[Question]:
    jokers = [each for each in likeliest.cards if each.seat is not None and each.card.is_joker]
    allowed = scorer.table.case.rules.jokers
    if len(jokers) <= allowed:
        return []
    found = []
    for each in jokers:
        assert each.seat is not None
        rule = f"only {allowed}" if allowed else "none"
        text = f"There is a joker in {hand_name(scorer.table, likeliest, each.seat)}, but these rules have {rule}."
        found.append(
            question(
                QuestionCode.JOKER,
                text,
                [each],
                choices_for(scorer, _ways_out(each, "It")),
                advice="Change the card, or the rules.",
            )
        )
    return found


def _missing(scorer: Scorer, likeliest: Version) -> list[Question]:
    table = scorer.table
    sizes = {seat: len(likeliest.hand(seat)) for seat in SEATS}
    held = sum(sizes.values())
    empty = [seat for seat in SEATS if not sizes[seat]]
    if not table.in_one_photo and empty:
        whose = ("first", "second")
        return [
            question(QuestionCode.NO_CARDS, f"No cards were found in the {whose[seat]} photo.", photo=seat)
            for seat in empty
        ]
    if not held:
        return [question(QuestionCode.NO_CARDS, "No cards were found in the photo.")]
    if empty:
        return [
            question(
                QuestionCode.ONE_HAND,
                f"Only one hand was found, of {counted(held, 'card')}.",
                advice="Add a photo of the other.",
            )
        ]

    return [_short_hand(scorer, likeliest, sizes)]


def _short_hand(scorer: Scorer, likeliest: Version, sizes: dict[Seat, int]) -> Question:
    table, held = scorer.table, sum(sizes.values())
    short = [seat for seat in SEATS if sizes[seat] < HAND_SIZE]
    counts = " and ".join(f"{hand_name(table, likeliest, seat)} has {sizes[seat]}" for seat in short)
    larger = other(short[0])
    name = hand_name(table, likeliest, larger)
    if len(short) > 1:
        which = "so both are short"
    elif sizes[larger] > HAND_SIZE:
        which = f"and {name} {sizes[larger]} with layoffs, so either may be short"
    elif table.said_to_knock(table.case.answers) in (None, larger):
        which = f"so it is short, unless it has laid off onto {name} and a card is missing there"
    else:
        which = "so it is short"

    piles = _left_over(scorer, likeliest, 2 * HAND_SIZE - held)
    options = [
        Option(
            f"Not discarded: add {named(pile)} to {hand_name(table, likeliest, seat)}",
            seats={each.id: seat for each in pile},
        )
        for seat in short
        for pile in piles
    ]
    pile, lacking = broken_meld(table, likeliest.cards)
    answers, advice = table.case.answers, "Add what is missing, or retake the photo."
    added = [
        (f"Add {card.label} to {named(pile)}", replace(answers, added=(*answers.added, (card, seat))))
        for card in lacking[:MOST_OFFERED]
        if (seat := pile[0].seat) is not None
    ]
    return question(
        QuestionCode.SHORT_HAND,
        f"{held} of {2 * HAND_SIZE} cards were found: {counts}, {which}.",
        pile or [each for seat in short for each in likeliest.hand(seat)],
        [
            *(scorer.score(more).scored.choice(label, more) for label, more in added),
            *choices_for(scorer, options[:MOST_OFFERED]),
        ],
        advice=f"A card may be hidden by {named(pile)}. {advice}" if pile else advice,
    )


def _left_over(scorer: Scorer, likeliest: Version, missing: int) -> list[list[TableCard]]:
    """The piles of nobody's that hold just as many cards as are missing."""
    table = scorer.table
    spare = {
        table.number[each.id]: each
        for each in likeliest.hand(None)
        if each.seen
        and each.id not in table.case.answers.seats
        and not table.seen[table.number[each.id]].is_picture
    }
    return [
        [spare[number] for number in pile] for pile in table.geometry.piles(spare) if len(pile) == missing
    ]


def _surplus(scorer: Scorer, likeliest: Version) -> Question:
    table = scorer.table
    larger = max(SEATS, key=lambda seat: len(likeliest.hand(seat)))
    hand, others = likeliest.hand(larger), len(likeliest.hand(other(larger)))
    count = f"{sentence(hand_name(table, likeliest, larger))} has {len(hand)} cards and the other {others}"
    if len(hand) + others > 2 * HAND_SIZE + 1:
        return question(
            QuestionCode.TOO_MANY_CARDS,
            f"{count}, which is too many.",
            hand,
            advice="Leave out those that are nobody's.",
        )
    # The larger hand may hold a layoff, and then the card too many is one that the players gave to the other.
    given = [
        Option(
            f"{each.card.label}, added to {hand_name(table, likeliest, other(larger))}", seats={each.id: None}
        )
        for each in likeliest.hand(other(larger))
        if not each.seen or table.seats.get(table.number[each.id]) != each.seat
    ]
    choices = choices_for(
        scorer, [*given, *(Option(each.card.label, seats={each.id: None}) for each in hand)]
    )
    legal = [choice for choice in choices if choice.points is not None]
    return question(
        QuestionCode.WHICH_DISCARD,
        f"{count}.",
        hand,
        legal or choices,
        advice="Which is the discard, or no card at all?",
    )


def _illegal(scorer: Scorer, likeliest: Version) -> list[Question]:
    problem, knocker, answers = likeliest.scored.problem, likeliest.scored.knocker, scorer.table.case.answers
    assert problem is not None
    if problem.code == QuestionCode.UPCARD_NEEDED:
        return [question(QuestionCode.UPCARD_NEEDED, problem.cause)]
    choices = []
    if (declared := declared_melds(answers.melds, likeliest.cards, knocker)) is not None:
        held = likeliest.scored.entry.knocker
        rest = tuple(
            kept for meld in declared if is_meld(kept := tuple(card for card in meld if card in held))
        )
        for label, melds in (
            (f"Keep {' / '.join(map(labels, rest))}", rest),
            ("Take the melds from the photo", None),
        ):
            changed = replace(answers, melds=melds)
            if (arranged := scorer.score(changed).scored).breakdown:
                choices.append(arranged.choice(label, changed))
    elif problem.code == QuestionCode.MELDS_NEEDED:
        melds = tuple(
            meld.cards for meld in best_hand(likeliest.scored.entry.knocker, scorer.table.case.rules).melds
        )
        lowest = replace(answers, melds=melds)
        if (arranged := scorer.score(lowest).scored).breakdown:
            choices.append(arranged.choice(" / ".join(map(labels, melds)), lowest))
    found = [
        question(
            QuestionCode(problem.code), problem.cause, likeliest.hand(knocker), choices, advice=problem.advice
        )
    ]
    # Once the players have answered that this hand knocked, the objection is the ruling.
    if answers.knocker is None and scorer.score(replace(answers, knocker=other(knocker))).scored.breakdown:
        found.append(who_knocked(scorer, likeliest, "The other player could have knocked.", "Who did?"))
    return found
