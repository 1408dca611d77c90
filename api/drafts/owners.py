"""Whose each of a photo's two hands is."""

from ginsight.api.forms.fields import Player
from ginsight.api.referee import PhotoSide, Seat, Verdict
from ginsight.vision.tracking.motion import centre_of

CLEARLY = 0.5
"""Cosine between the line through the players and that through the hands. Less, and the players are asked."""

Owners = tuple[Player, Player]
"""The player of each seat."""
PlayerSides = tuple[PhotoSide, PhotoSide]
"""Each player's side of the picture."""


def owners_when(player: int, seat: Seat) -> Owners:
    """Both owners, given that `player` holds the cards at `seat`."""
    return (player, 1 - player) if seat == 0 else (1 - player, player)


def owners_by_sides(verdict: Verdict, sides: PlayerSides | None) -> Owners | None:
    hands = [[centre_of(each.seen) for each in verdict.hand(seat) if each.seen] for seat in (0, 1)]
    if sides is None or not all(hands):
        return None
    first, second = (sum(hand) / len(hand) for hand in hands)
    between_players = complex(*sides[0].direction) - complex(*sides[1].direction)
    agreement = ((first - second) * between_players.conjugate()).real
    if abs(agreement) <= CLEARLY * abs(first - second) * abs(between_players):
        return None
    return (0, 1) if agreement > 0 else (1, 0)


def following_the_cards(owners: Owners | None, before: Verdict, after: Verdict) -> Owners | None:
    """Players own cards, not seats. If a further photo has the referee number the hands anew, they follow."""
    seats = {each.id: each.seat for each in before.cards if each.seat is not None}
    stayed = [
        each.seat == seats[each.id] for each in after.cards if each.seat is not None and each.id in seats
    ]
    return owners[::-1] if owners and stayed.count(False) > stayed.count(True) else owners
