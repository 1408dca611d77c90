"""Under two hands, which hands were played from the same deal."""

from itertools import pairwise

from ginsight.api.games.game import Game

_GAINED = {"add": 1, "restore": 1, "delete": -1, "edit": 0}


def deal_numbers(game: Game) -> dict[str, int]:
    """By hand id. A hand belongs to the deal that was half played when it was saved, whatever is deleted later."""
    twice = _saved_twice(game)
    deals: dict[str, int] = {}
    sizes: dict[int, int] = {}  # how many hands of each deal are on the sheet, the last deal last
    for change in (each for each in game.changes if each.hand_id not in twice):
        if change.action == "add":
            last = next((deal for deal in reversed(sizes) if sizes[deal]), 0)
            deals[change.hand_id] = last if sizes.get(last, 0) % 2 else len(sizes) + 1
        deal = deals[change.hand_id]
        sizes[deal] = sizes.get(deal, 0) + _GAINED[change.action]
    return deals


def _saved_twice(game: Game) -> set[str]:
    """The deleted hands that repeat a neighbour. They were never played, so they leave no gap."""
    found = set()
    for pair in pairwise(game.latest().values()):
        one, other = pair[0].result, pair[1].result
        if (one.knocker, one.winner, one.points) == (other.knocker, other.winner, other.points):
            found |= {each.hand_id for each in pair if each.action == "delete"}
    return found
