"""How to play and score, in a few short topics that follow a game's house rules."""

from collections.abc import Iterator
from dataclasses import dataclass

from ginsight.scoring.cards import Card, parse_cards
from ginsight.scoring.points import outcome_of
from ginsight.scoring.rules import Rules
from ginsight.scoring.rulings import AFTER_ILLEGAL_KNOCK


@dataclass(frozen=True, slots=True)
class Illustration:
    """A few cards that illustrate a point."""

    caption: str
    cards: tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class Point:
    heading: str
    text: str
    pictures: tuple[Illustration, ...] = ()


@dataclass(frozen=True, slots=True)
class Topic:
    name: str
    title: str
    points: tuple[Point, ...]


def guide(rules: Rules) -> tuple[Topic, ...]:
    return (
        Topic("play", "How to play", tuple(_play(rules))),
        Topic("scoring", "Scoring", (*_hand_points(rules), *_game_points(rules))),
        Topic("terms", "The terms", tuple(_terms(rules))),
        Topic("disputes", "The usual disputes", tuple(_disputes(rules))),
        Topic("strategy", "Playing well", tuple(_strategy(rules))),
    )


def _point(heading: str, text: str, *pictures: tuple[str, str]) -> Point:
    return Point(
        heading, text, tuple(Illustration(caption, parse_cards(cards)) for caption, cards in pictures)
    )


def _play(rules: Rules) -> Iterator[Point]:
    jokers = ("", " and one joker", " and two jokers")[rules.jokers]
    dealer = {
        "alternate": "You take turns to deal",
        "winner": "The winner of a hand deals the next",
        "loser": "The loser of a hand deals the next",
    }[rules.next_dealer]
    yield _point(
        "Deal",
        f"Use 52 cards{jokers}. Deal ten each, turn the next card face up to start the discard pile, and "
        f"leave the rest face down as the stock. {dealer}.",
    )
    yield _point(
        "The aim",
        "Gather your cards into melds, so that those left over count as little as possible.",
        ("A set", "9C 9D 9S"),
        ("A run", "5H 6H 7H"),
    )
    yield _point(
        "The first turn",
        "The player who did not deal may take the upcard. If not, the dealer may. If both pass, the first "
        "player draws from the stock.",
    )
    clock = f" A turn may take {rules.turn_seconds} seconds." if rules.turn_seconds else ""
    yield _point(
        "Draw and discard",
        "Take the top card of the stock or of the discard pile, then discard one card face up. A card taken "
        f"from the discard pile cannot go straight back.{clock}",
    )
    if rules.knock_limit:
        yield _point(
            "Knock", f"{_when_to_knock(rules)} Discard face down, and lay out your melds and deadwood."
        )
        yield _point(
            "Lay off",
            "The other player, the defender, then lays out melds and may add leftover cards to the knocker's "
            "melds, unless the knocker has gin. The two counts are then compared.",
        )
    else:
        yield _point(
            "Go gin",
            "This is straight gin: the hand ends only when all ten of your cards meld. Discard face down and "
            "lay them out. The other player then lays out melds, and counts what is left.",
        )
    again = "It still takes its place in the pair." if rules.two_hands else "The same player deals again."
    yield _point(
        "A dead hand",
        "If only two cards are left in the stock, and the player who drew last discards without ending the "
        f"hand, it is dead and nobody scores. {again}",
    )


def _when_to_knock(rules: Rules) -> str:
    if not rules.oklahoma:
        return f"You may end the hand when your count after discarding is {rules.knock_limit} or less."
    ace = "an ace allows only gin" if rules.ace_gin_only else "an ace allows 1"
    return (
        "You may end the hand when your count after discarding is no more than the first upcard's value: "
        f"a picture allows 10, and {ace}."
    )


def _hand_points(rules: Rules) -> Iterator[Point]:
    joker = f", and a joker {rules.joker_value}" if rules.jokers else ""
    yield _point("Card values", f"An ace counts 1, a picture 10, any other card its number{joker}.")

    def example(knocker: int, defender: int) -> str:
        points = outcome_of(knocker, defender, rules, None, False).points
        return f"A count of {knocker} against {defender} scores {points}."

    if rules.knock_limit:
        low = min(rules.knock_limit, 4)
        bonus = f"{rules.knock_bonus} plus " if rules.knock_bonus else ""
        yield _point("Knock", f"The knocker scores {bonus}the difference of the counts. {example(low, 15)}")
        yield _point(
            "Undercut",
            f"A defender with the lower count scores {rules.undercut_bonus} plus the difference. "
            f"{example(low, low // 2)}",
        )
        yield _point("Equal counts", _equal_counts(rules))
    yield _point("Gin", f"{rules.gin_bonus} plus the defender's count. {example(0, 15)}")
    yield _point("Big gin", _big_gin(rules))
    if rules.oklahoma and rules.spade_doubles:
        yield _point("A spade upcard", "The hand's whole score is doubled.")


def _equal_counts(rules: Rules) -> str:
    if rules.equal_counts == "undercut":
        return f"An undercut: the defender scores {rules.undercut_bonus}."
    return "A tie: no points and no box."


def _big_gin(rules: Rules) -> str:
    return f"{rules.big_gin_bonus} plus the defender's count." if rules.big_gin_bonus else "It scores as gin."


def _game_points(rules: Rules) -> Iterator[Point]:
    if rules.box_bonus:
        extras = [
            f" {name} earns {boxes} more {'box' if boxes == 1 else 'boxes'}."
            for name, boxes in (("Gin", rules.gin_boxes), ("An undercut", rules.undercut_boxes))
            if boxes
        ]
        when = (
            "added at once to the running total" if rules.boxes_count else "added at the end for both players"
        )
        yield _point("Box", f"{rules.box_bonus} for each hand won, {when}.{''.join(extras)}")
    if rules.endless:
        yield _point("The game", "There is no target. When you end the game, the higher final total wins.")
    else:
        bonus = f", and a bonus of {rules.game_bonus}" if rules.game_bonus else ""
        yield _point("The game", f"The first player to reach {rules.target} wins the game{bonus}.")
        effect = {
            "bonus": f"the winner adds {rules.shutout_bonus}",
            "double": "the winner's hand points are doubled",
            "double_all": "the winner's whole total is doubled, bonuses included",
        }[rules.shutout]
        yield _point("Shutout", f"If the loser scored nothing, {effect}.")
    if rules.hollywood:
        yield _point(
            "Hollywood",
            "Three games run at once. Your first win goes in column 1, your second in 1 and 2, and later ones "
            "in all three. Each column has its own bonuses, and the higher sum of the three wins."
            + (" Both totals of the third column are doubled." if rules.third_game_doubles else ""),
        )
    if rules.two_hands:
        yield _point(
            "Two hands",
            "Each deal is played twice, with the sides swapped. The game ends only after a whole pair, and "
            "the higher total wins.",
        )
    if rules.match_games > 1:
        yield _point("The match", f"The first player to win {rules.match_games} games wins it.")


def _terms(rules: Rules) -> Iterator[Point]:
    yield _point("Meld", "A set or a run.")
    yield _point("Set", "Three or four cards of one rank.")
    yield _point("Run", "Three or more cards in sequence in one suit.")
    yield _point("Deadwood", "The cards that are in no meld.")
    yield _point("Count", "What your deadwood adds up to.")
    yield _point("Stock", "The face-down pile that you draw from.")
    yield _point("Upcard", "The card that is turned up after the deal.")
    yield _point("Knocker", "The player who ends the hand. The other is the defender.")
    yield _point("Layoff", "A card that the defender adds to one of the knocker's melds.")
    yield _point("Gin", "Ten cards that all meld, for a count of 0.")
    yield _point("Big gin", "Eleven cards that all meld, so that nothing is discarded.")
    yield _point("Undercut", "The defender beats the knocker's count, and scores instead.")
    yield _point("Box", "A bonus for each hand won.")
    yield _point("Shutout", "A game in which the loser scores nothing.")
    if rules.jokers:
        yield _point("Natural card", "Any card but a joker.")


def _disputes(rules: Rules) -> Iterator[Point]:
    yield _point(
        "Can an ace follow a king?",
        "No. The ace is low, and a run never goes round the corner.",
        ("A run", "AS 2S 3S"),
        ("Not a run", "QS KS AS"),
    )
    yield _point(
        "Can one card be in two melds?",
        "No. This 7♥ goes in the run or in the set, and the other two cards are deadwood.",
        ("One meld, not two", "5H 6H 7H 7C 7S"),
    )
    if rules.knock_limit:
        yield from _layoff_disputes()
        yield _point(
            "What if the counts are equal?",
            f"Tables differ. Under these rules it is {_equal_counts(rules)[0].lower()}{_equal_counts(rules)[1:]}",
            ("Knocker", "AC"),
            ("Defender", "AD"),
        )
    yield _point(
        "Can I lay off on gin?",
        "No. The defender may still lay out melds, and everything else counts.",
        ("Part of a gin", "5H 6H 7H"),
        ("Still counts 8", "8H"),
    )
    yield _point(
        "What if a knock is over the limit?",
        " ".join(AFTER_ILLEGAL_KNOCK),
        ("Deadwood of 11", "6C 4D AS"),
    )
    if rules.jokers:
        yield _point(
            "What can a joker do?",
            "It stands for one card, in a meld that has two natural cards. In a run it stays the card that "
            "the knocker laid it as. The defender may lay one off.",
            ("The joker is 6♥", "5H JK 7H"),
            ("Not a meld", "5H JK JK"),
        )


def _layoff_disputes() -> Iterator[Point]:
    yield _point(
        "Can I lay off on a layoff?",
        "Yes. Once the 8♥ is on the run, the 9♥ fits too.",
        ("Knocker's run", "5H 6H 7H"),
        ("Both go on", "8H 9H"),
    )
    yield _point(
        "Can I lay off on deadwood?",
        "No, only on melds. The knocker never lays off at all.",
        ("Knocker's deadwood", "2C 2D"),
        ("Still counts 2", "2S"),
    )
    yield _point(
        "What if a layoff or a meld is missed?",
        "A defender may lay off, but need not. Ginsight scores the best play. If your table holds players to "
        "what they laid, tap the card and mark it as missed.",
        ("Knocker's set", "9C 9D 9S"),
        ("Counts 9 if missed", "9H"),
    )
    yield _point(
        "Can the knocker rearrange afterwards?",
        "No. Melds are scored as they were laid, because they decide what can be laid off. With the 7♥ in "
        "this run, an 8♥ can go on it.",
        ("Laid as a run", "4H 5H 6H 7H"),
        ("and a set", "7C 7D 7S"),
    )


def _strategy(rules: Rules) -> Iterator[Point]:
    yield _point(
        "Shed high cards early",
        "Pictures that have not melded after a few turns cost 10 each if the other player ends the hand.",
    )
    yield _point(
        "Watch what the other player takes",
        "A card taken from the discard pile shows a meld. Hold back its neighbours and its rank.",
        ("If this is taken", "8D"),
        ("these are risky", "7D 9D 8C"),
    )
    yield _point(
        "Keep cards that work two ways",
        "These three make a meld with any of four cards: 6♠, 9♠, 7♣ or 7♦.",
        ("A set or a run", "7H 7S 8S"),
    )
    yield _point(
        "Draw from the stock", "Take a discard only if it makes a meld. It shows what you are collecting."
    )
    if rules.knock_limit:
        yield _point(
            "Mind the undercut",
            "Knock early if you can. Late in a hand the other count is probably low too, and an undercut "
            f"costs you {rules.undercut_bonus} and the difference.",
        )
