"""Why each card of a hand is melded, laid off or deadwood, in words that settle a dispute."""

from collections.abc import Sequence

from ginsight.scoring.arrange import Arranger, without
from ginsight.scoring.breakdown import Breakdown, Hand, Meld, Side
from ginsight.scoring.cards import Card, labels
from ginsight.scoring.deadwood import min_deadwood
from ginsight.scoring.layoffs import extended, layoff_groups, openings
from ginsight.scoring.melds import ABOVE, BELOW, SHORTEST_MELD, jokers_in, melds_in
from ginsight.scoring.rules import Rules


def why_melded(breakdown: Breakdown, side: Side, at: int, place: int) -> str:
    """Why the card at a `place` in one of a player's melds counts nothing, and is in no other."""
    meld = breakdown.hand(side).melds[at]
    if side is Side.KNOCKER:
        moved = " Layoffs that were already moved onto a meld are final, and count for nobody."
        return why_melded_in(breakdown.entry.knocker, meld, place) + moved * bool(breakdown.moved_layoffs)
    said = why_melded_in(breakdown.entry.defender, meld, place)
    for theirs in breakdown.knocker.melds if breakdown.knocker.count else ():
        if any(meld.cards[place] in faces[:1] for _, faces in openings(theirs)):
            return f"{said} Laying it off on {labels(theirs.cards)} instead would not lower the count."
    return said


def why_melded_in(cards: Sequence[Card], meld: Meld, place: int) -> str:
    """The same for one hand on its own, which holds these cards."""
    card, face = meld.cards[place], meld.faces[place]
    said = f"{card.label} counts nothing: it is in {_described(meld)}."
    if card.is_joker:
        return f"{said} A joker is wild, and here it stands for {face.label}."
    if rivals := [other for other in melds_in(cards) if card in other.cards and other.is_run != meld.is_run]:
        rival = min(rivals, key=lambda other: (jokers_in(other.cards), len(other.cards)))
        return f"{said} It would also fit {labels(rival.cards)}, but a card can be in only one meld."
    return said


def why_laid_off(breakdown: Breakdown, at: int) -> str:
    """Why one of the defender's layoffs is allowed, even if it lies on another layoff."""
    layoffs = breakdown.defender.layoffs
    layoff = layoffs[at]
    meld, face = breakdown.knocker.melds[layoff.onto], layoff.face
    name = f"The joker, standing for {face.label}," if layoff.card.is_joker else face.label
    kind = "run" if meld.is_run else "set"
    said = [f"{name} counts nothing: the defender lays it off on the knocker's {kind} {labels(meld.cards)}."]
    low, high = sorted((face.rank, meld.faces[0].rank))
    bridge = [each.card for each in layoffs if each.onto == layoff.onto and low < each.face.rank < high]
    if bridge:
        verb = "goes" if len(bridge) == 1 else "go"
        said.append(f"{labels(bridge)} {verb} on first, and a card may be laid off on a layoff.")
    elif meld.is_run:
        said.append(f"It is the next card {'below' if face < meld.faces[0] else 'above'} the run.")
    else:
        said.append("It is the set's fourth card.")
    return " ".join(said)


def why_deadwood(breakdown: Breakdown, side: Side, card: Card) -> str:
    """Why one of a player's deadwood cards is neither melded nor laid off."""
    hand = breakdown.hand(side)
    if card not in hand.deadwood:
        raise ValueError(f"{card.label} is not in the {side}'s deadwood")
    if side is Side.KNOCKER:
        reasons = [_knocker_melding(breakdown, card), "The knocker never lays off."]
    elif breakdown.best_defence:
        reasons = _after_a_miss(breakdown, breakdown.best_defence, card)
    else:
        reasons = [_defender_melding(breakdown, card), _laying_off(breakdown, card)]
    return " ".join([f"{card.label} counts {breakdown.entry.rules.value_of(card)}.", *reasons])


def why_deadwood_in(cards: Sequence[Card], hand: Hand, card: Card, rules: Rules) -> str:
    """Why a card is deadwood in one hand on its own: these cards, arranged like this."""
    return f"{card.label} counts {rules.value_of(card)}. {_melding(cards, hand, card, rules)}"


def _described(meld: Meld) -> str:
    if meld.is_run:
        return f"the run {labels(meld.cards)}, three or more cards in sequence in one suit"
    return f"the set {labels(meld.cards)}, three or four cards of one rank"


def _after_a_miss(breakdown: Breakdown, best: Breakdown, card: Card) -> list[str]:
    """Why a card is deadwood for a defender who is held to what was laid."""
    missed = breakdown.entry.missed
    plays = [
        f"laid off on {labels(best.knocker.melds[each.onto].cards)}"
        for each in best.defender.layoffs
        if each.card == card
    ]
    plays += [f"melded in {labels(meld.cards)}" for meld in best.defender.melds if card in meld.cards]
    if card in missed:
        could = f"It could have been {plays[0]}, but it" if plays else "It"
        return [f"{could} is marked as missed.", "A defender need not meld or lay off, and is held to that."]
    if plays:
        return [f"It could have been {plays[0]}, but not with {labels(missed)} marked as missed."]
    return ["The best play leaves it over too.", _defender_melding(best, card), _laying_off(best, card)]


def _knocker_melding(breakdown: Breakdown, card: Card) -> str:
    entry = breakdown.entry
    melds = [meld for meld in melds_in(entry.knocker) if card in meld.cards]
    if melds and breakdown.moved_layoffs:
        shortest = min(melds, key=lambda meld: len(meld.cards))
        return (
            f"It would fit {labels(shortest.cards)}, but the knocker's melds were final before the layoffs "
            "were moved, and a layoff never melds the knocker's deadwood."
        )
    return _melding(entry.knocker, breakdown.knocker, card, entry.rules)


def _melding(cards: Sequence[Card], hand: Hand, card: Card, rules: Rules) -> str:
    melds = [meld for meld in melds_in(cards) if card in meld.cards]
    if not melds:
        return _no_meld(card, cards)
    count, meld = min(
        ((min_deadwood(without(cards, meld.cards), rules), meld) for meld in melds),
        key=lambda option: option[0],
    )
    if count < hand.count:
        return f"It could have been melded in {labels(meld.cards)}, but melds are scored as they were laid."
    return _costly(f"Melding {labels(meld.cards)}", meld.cards, count, hand)


def _defender_melding(breakdown: Breakdown, card: Card) -> str:
    cards = breakdown.entry.defender
    melds = [meld for meld in melds_in(cards) if card in meld.cards]
    if not melds:
        return _no_meld(card, cards)
    count, meld = min(
        ((_count_after(breakdown, meld.cards, breakdown.knocker.melds), meld) for meld in melds),
        key=lambda option: option[0],
    )
    return _costly(f"Melding {labels(meld.cards)}", meld.cards, count, breakdown.defender)


def _laying_off(breakdown: Breakdown, card: Card) -> str:
    melds, entry = breakdown.knocker.melds, breakdown.entry
    if not breakdown.knocker.count:
        return "Nothing may be laid off on gin."
    options = []
    for group in layoff_groups(melds, entry.defender, entry.rules):
        chain = [layoff.card for layoff in group.layoffs]
        if card in chain:
            count = _count_after(breakdown, chain, extended(melds, group.layoffs))
            options.append((count, len(chain), chain, group.layoffs[0].onto))
    if not options:
        return _no_layoff(card, breakdown.knocker, entry.defender)
    count, _, chain, onto = min(options)
    return _costly(
        f"Laying off {labels(chain)} on {labels(melds[onto].cards)}", chain, count, breakdown.defender
    )


def _count_after(breakdown: Breakdown, played: Sequence[Card], melds: Sequence[Meld]) -> int:
    """The defender's lowest count once these cards are played and the knocker's melds lie like this."""
    rules = breakdown.entry.rules
    rest = without(breakdown.entry.defender, played)
    offered = list(layoff_groups(melds, rest, rules)) if breakdown.knocker.count else []
    return Arranger(rest, rules).lowest(offered).count


def _costly(play: str, cards: Sequence[Card], count: int, hand: Hand) -> str:
    in_use = [card for card in cards if card not in hand.deadwood]
    takes = f" would take {labels(in_use)} from where {'it is' if len(in_use) == 1 else 'they are'} used, and"
    left = (
        f"the same count, {count}" if count == hand.count else f"a count of {count} instead of {hand.count}"
    )
    return f"{play}{takes if in_use else ' would'} leave {left}."


def _no_meld(card: Card, cards: Sequence[Card]) -> str:
    if card.is_joker:
        return "A joker melds only with two natural cards of one rank, or close together in one suit."
    alike = [other for other in cards if other.rank == card.rank and other != card]
    partners = f"the hand's only other {card.rank_label} is {labels(alike)}"
    if not alike:
        partners = f"the hand has no other {card.rank_label}"
    suit = (*BELOW[card.bit][::-1], card, *ABOVE[card.bit])
    runs = [suit[low : low + SHORTEST_MELD] for low in range(len(suit) - SHORTEST_MELD + 1)]
    gaps = [[face for face in run if face not in cards] for run in runs if card in run]
    fewest = min(map(len, gaps))
    wanted = " or ".join(dict.fromkeys(labels(gap) for gap in gaps if len(gap) == fewest))
    wraps = (card.rank == 1 and suit[-1] in cards) or (card.rank >= 12 and suit[0] in cards)
    ace = " (the ace is low and does not follow the king)" if wraps else ""
    return f"A set needs three, and {partners}. A run would need {wanted}{ace}."


def _no_layoff(card: Card, knocker: Hand, cards: Sequence[Card]) -> str:
    reaches = []
    for meld in knocker.melds:
        if not meld.is_run and meld.faces[0].rank == card.rank:
            return f"It cannot be laid off on {labels(meld.cards)}: a set holds at most four cards."
        for _, faces in openings(meld):
            if card in faces:
                reaches.append(([face for face in faces[: faces.index(card)] if face not in cards], meld))
    if reaches:
        gap, meld = min(reaches, key=lambda reach: len(reach[0]))
        theirs = [face for face in gap if face in knocker.deadwood]
        blocked = f" {labels(theirs)} is the knocker's deadwood, which takes no layoffs." if theirs else ""
        return f"To lay it off on {labels(meld.cards)}, the defender would also need {labels(gap)}.{blocked}"
    if alike := [other for other in knocker.deadwood if other.rank == card.rank and not card.is_joker]:
        return f"It fits none of the knocker's melds, and deadwood such as {labels(alike)} takes no layoffs."
    return "It fits none of the knocker's melds, so it cannot be laid off."
