"""The generated videos on which live scoring is judged, as a file and in a browser alike."""

from ginsight.datasets.decks.art import plain_art
from ginsight.datasets.videos.evening import Evening

EVENINGS = {"passing glare": (2, False), "never all in view": (1, True)}


def evening(name):
    seed, blinding = EVENINGS[name]
    return Evening(plain_art(), seed, blinding=blinding)


def truth(played):
    """The side that scores, and how much."""
    points = played.table.points
    other = {"near": "far", "far": "near"}[played.knocker_side]
    return (played.knocker_side if points > 0 else other if points else None), abs(points)
