"""Which names belong to one player."""

import unicodedata
from collections.abc import Iterable


def name_key(name: str) -> str:
    """What two spellings share when they differ only in case, spacing or Unicode's way of writing a letter."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    return " ".join(unicodedata.normalize("NFKC", folded).split())


class Spellings:
    """Names that the players have merged. Each merge is a spelling and the name that it counts as."""

    def __init__(self, merges: Iterable[tuple[str, str]] = ()) -> None:
        self._into: dict[str, str] = {}
        for spelling, name in merges:
            # Merges that run in a circle would leave nobody to count the games for.
            if name_key(spelling) not in self._into and self.player(name) != name_key(spelling):
                self._into[name_key(spelling)] = name_key(name)

    def player(self, name: str) -> str:
        """The key that this name's games are counted under."""
        key = name_key(name)
        while key in self._into:
            key = self._into[key]
        return key

    def keys_of(self, player: str) -> list[str]:
        """Every key whose games count for this player."""
        return [player, *(key for key in self._into if self.player(key) == player)]
