"""Cards, and how they are shown. `spelling` knows how people type them."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from ginsight.scoring.errors import MalformedInput, quoted
from ginsight.scoring.spelling import RANKS as RANKS
from ginsight.scoring.spelling import SUITS as SUITS
from ginsight.scoring.spelling import card_names

SUIT_SIGNS = dict(zip(SUITS, "♣♦♥♠", strict=True))
SUIT_STRIDE = 16
"""Bits per suit in `Card.bit`. The three spare ones keep a king from running into the next suit's ace."""
JOKER_BIT = 1 << 4 * SUIT_STRIDE

LONGEST_TEXT = 2000
"""Characters in one list of cards. A whole deck, generously spaced, takes a quarter of this."""


@dataclass(frozen=True, order=True, slots=True, repr=False)
class Card:
    """A rank from 1 (ace) to 13 (king) and a suit from "CDHS". The joker has rank 0 and suit ""."""

    rank: int
    suit: str
    bit: int = field(init=False, compare=False)
    """The card's place in the solver's masks; of no use elsewhere."""

    def __post_init__(self) -> None:
        if (self.rank, self.suit) == (0, ""):
            bit = JOKER_BIT
        elif self.rank in range(1, 14) and self.suit in SUIT_SIGNS:
            bit = 1 << SUITS.index(self.suit) * SUIT_STRIDE + self.rank - 1
        else:
            raise MalformedInput("unknown_card", f"No card has rank {self.rank!r} and suit {self.suit!r}.")
        object.__setattr__(self, "bit", bit)

    @staticmethod
    def parse(text: str) -> "Card":
        """The one card that `text` names."""
        cards = parse_cards(text)
        if len(cards) != 1:
            raise MalformedInput("unknown_card", f"Expected one card, such as 7S, but got {quoted(text)}.")
        return cards[0]

    @property
    def is_joker(self) -> bool:
        return self.rank == 0

    @property
    def rank_label(self) -> str:
        """The rank as it is printed on the card."""
        return "Joker" if self.is_joker else RANKS[self.rank - 1].replace("T", "10")

    @property
    def label(self) -> str:
        """As people are shown it: 10♥."""
        return self.rank_label + SUIT_SIGNS.get(self.suit, "")

    def __str__(self) -> str:
        return "JK" if self.is_joker else RANKS[self.rank - 1] + self.suit

    def __repr__(self) -> str:
        return f"Card.parse('{self}')"


JOKER = Card(0, "")
DECK = tuple(Card(rank, suit) for suit in SUITS for rank in range(1, 14))
"""The 52 cards, ace to king of clubs, diamonds, hearts, then spades."""

_BY_NAME = {str(card): card for card in (*DECK, JOKER)}


def parse_cards(text: str) -> tuple[Card, ...]:
    """The cards in `text`, in order: "TH", "10 h", "♥10" and "ten of hearts" are all the same card.

    "5-7h" and "567h" are three hearts. Raises `MalformedInput` naming the first word that is no card, or
    that could mean two things. Repeats are kept.
    """
    if len(text) > LONGEST_TEXT:
        raise MalformedInput("too_long", f"A list of cards may be at most {LONGEST_TEXT} characters long.")
    names = text.split()
    # Stored hands, which are read by the thousand, are already in our own notation.
    if not all(name in _BY_NAME for name in names):
        names = card_names(text)
    return tuple(_BY_NAME[name] for name in names)


def labels(cards: Iterable[Card]) -> str:
    """Cards as people are shown them: 5♥ 6♥ 7♥."""
    return " ".join(card.label for card in cards)
