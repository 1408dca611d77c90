"""Which facts were known when each was made. Two that did not know of each other were made apart."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeVar

from ginsight.api.log.facts import Fact, by_clock

_Fact = TypeVar("_Fact", bound=Fact[Any])


class Ancestry:
    """Raises ValueError if the facts follow each other in a circle. Those in `same_as` stand for another."""

    def __init__(self, facts: Iterable[Fact[Any]], same_as: Mapping[str, str] | None = None) -> None:
        same = same_as or {}
        newest_first = sorted(facts, key=by_clock, reverse=True)
        parents: dict[str, set[str]] = {fact.id: set() for fact in newest_first if fact.id not in same}
        for fact in newest_first:
            parents[same.get(fact.id, fact.id)].update(same.get(each, each) for each in fact.follows)
        self.places = {fact_id: place for place, fact_id in enumerate(_in_order(parents))}
        """By id, in an order in which each comes after all that it knew of."""
        if len(self.places) < len(parents):
            raise ValueError("The changes follow each other in a circle.")
        self._known: dict[str, int] = {}
        """A bit for the place of each fact that it knew of."""
        for fact_id in self.places:
            self._known[fact_id] = self._all_known(parents[fact_id]) | self._bits(parents[fact_id])

    def knew(self, later: Fact[Any], earlier: Fact[Any]) -> bool:
        return bool(self._known[later.id] >> self.places[earlier.id] & 1)

    def apart(self, one: Fact[Any], other: Fact[Any]) -> bool:
        return one.id != other.id and not self.knew(one, other) and not self.knew(other, one)

    def latest(self, facts: Sequence[_Fact]) -> list[_Fact]:
        """Those that none of the others knew of. The newest by its clock comes last."""
        if len(facts) < 2:
            return list(facts)
        known = self._all_known(fact.id for fact in facts)
        return sorted((fact for fact in facts if not known >> self.places[fact.id] & 1), key=by_clock)

    def made_apart(self, facts: Iterable[_Fact]) -> list[tuple[_Fact, _Fact]]:
        """Every two of these that were made apart, in order."""
        pairs, earlier, bits = list[tuple[_Fact, _Fact]](), list[_Fact](), 0
        for fact in sorted(facts, key=lambda each: self.places[each.id]):
            if bits & ~self._known[fact.id]:
                pairs += [(other, fact) for other in earlier if not self.knew(fact, other)]
            earlier.append(fact)
            bits |= 1 << self.places[fact.id]
        return pairs

    def _all_known(self, ids: Iterable[str]) -> int:
        known = 0
        for fact_id in ids:
            known |= self._known[fact_id]
        return known

    def _bits(self, ids: set[str]) -> int:
        return sum(1 << self.places[fact_id] for fact_id in ids)


def _in_order(parents: dict[str, set[str]]) -> list[str]:
    """Depth first, so that what one device did apart from another stays together. `parents` has the newest first."""
    children = defaultdict(list)
    for child, followed in parents.items():
        for parent in followed:
            children[parent].append(child)
    waiting = {child: len(followed) for child, followed in parents.items()}
    order, ready = [], [child for child, count in waiting.items() if not count]
    while ready:
        order.append(ready.pop())
        for child in children[order[-1]]:
            waiting[child] -= 1
            if not waiting[child]:
                ready.append(child)
    return order


def not_followed(facts: Sequence[_Fact]) -> list[_Fact]:
    """Those that none of the others names, the newest by its clock last."""
    followed = {each for fact in facts for each in fact.follows}
    return sorted((fact for fact in facts if fact.id not in followed), key=by_clock)
