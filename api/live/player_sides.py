"""Whose each hand is, from where the players have said that they sit."""

from ginsight.api.referee import PhotoSide, Verdict
from ginsight.vision.tracking.motion import centre_of

CLEARLY = 0.5
"""Cosine between the line through the players and that through the hands. Less, and the players are asked."""


PlayerSides = tuple[PhotoSide, PhotoSide]
"""Each player's side of the picture."""


def owners(verdict: Verdict, sides: PlayerSides | None) -> tuple[int, int] | None:
    """The player, 0 or 1, of each of the verdict's two hands."""
    hands = [[centre_of(each.seen) for each in verdict.hand(seat) if each.seen] for seat in (0, 1)]
    if sides is None or not all(hands):
        return None
    first, second = (sum(hand) / len(hand) for hand in hands)
    between_hands, between_players = (
        first - second,
        complex(*sides[0].direction) - complex(*sides[1].direction),
    )
    agreement = (between_hands * between_players.conjugate()).real
    if abs(agreement) <= CLEARLY * abs(between_hands) * abs(between_players):
        return None
    return (0, 1) if agreement > 0 else (1, 0)
