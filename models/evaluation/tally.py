"""Comparing readings with their labels."""

from collections.abc import Sequence
from dataclasses import dataclass

from ginsight.datasets.real.labelled import Labelled
from ginsight.scoring import Card
from ginsight.vision import Reading
from ginsight.vision.reading import SeenCard


@dataclass(frozen=True)
class Result:
    label: Labelled
    reading: Reading

    @property
    def reported(self) -> frozenset[Card]:
        return frozenset(seen.card for seen in self.reading.cards)

    @property
    def missed(self) -> frozenset[Card]:
        return self.label.cards - self.reported

    @property
    def wrong(self) -> list[SeenCard]:
        return [
            seen for seen in self.reading.cards if seen.card not in self.label.cards | self.label.optional
        ]

    @property
    def right(self) -> list[SeenCard]:
        return [seen for seen in self.reading.cards if seen.card in self.label.cards]

    @property
    def exact(self) -> bool:
        return not self.missed and not self.wrong

    @property
    def mixes_hands(self) -> bool:
        """Whether some pile holds cards of two players."""
        piles = [{seen.pile for seen in self.reading.cards if seen.card in hand} for hand in self.label.hands]
        return sum(map(len, piles)) > len(set().union(*piles))


@dataclass(frozen=True)
class Tally:
    photos: int
    exact: int
    cards: int
    found: int
    wrong: int
    wrong_and_sure: int
    right_but_unsure: int

    HEADINGS = ("Exact", "Cards found", "Wrong", "Wrong and sure", "Right but unsure")

    @classmethod
    def of(cls, results: Sequence[Result]) -> "Tally":
        return cls(
            photos=len(results),
            exact=sum(result.exact for result in results),
            cards=sum(len(result.label.cards) for result in results),
            found=sum(len(result.label.cards) - len(result.missed) for result in results),
            wrong=sum(len(result.wrong) for result in results),
            wrong_and_sure=sum(seen.sure for result in results for seen in result.wrong),
            right_but_unsure=sum(
                len({seen.card for seen in result.right if not seen.sure}) for result in results
            ),
        )

    def cells(self) -> tuple[str, ...]:
        return (
            f"{self.exact} of {self.photos}",
            f"{self.found} of {self.cards} ({self.found / max(self.cards, 1):.1%})",
            str(self.wrong),
            str(self.wrong_and_sure),
            f"{self.right_but_unsure} ({self.right_but_unsure / max(self.found, 1):.1%})",
        )
