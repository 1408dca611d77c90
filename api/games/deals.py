"""Under two hands, which hands were played from the same deal."""

from itertools import pairwise

from ginsight.api.schemas.game import Game


def deal_numbers(game: Game) -> dict[str, int]:
    """By hand id. A hand belongs to the deal that was half played when it was saved, whatever is deleted later."""
    twice = _saved_twice(game)
    deals: dict[str, int] = {}
    sizes: dict[int, int] = {}
    for change in (each for each in game.changes if each.hand_id not in twice):
        if change.action == "add":
            last = max((deal for deal, hands in sizes.items() if hands), default=0)
            deals[change.hand_id] = last if sizes.get(last, 0) % 2 else len(sizes) + 1
        deal = deals[change.hand_id]
        sizes[deal] = sizes.get(deal, 0) + {"add": 1, "restore": 1, "delete": -1, "edit": 0}[change.action]
    return deals


def _saved_twice(game: Game) -> set[str]:
    """The deleted hands that repeat a neighbour. They were never played, so they leave no gap."""
    found = set()
    for pair in pairwise(game.latest().values()):
        one, other = ((each.hand.entered.knocked_by, each.hand.winner, each.hand.points) for each in pair)
        if one == other:
            found |= {each.hand_id for each in pair if each.action == "delete"}
    return found
