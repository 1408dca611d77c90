"""Which names belong to one player."""

import re
import unicodedata
from collections.abc import Iterable

_UNSEEN = re.compile(
    "[\u00ad\u034f\u061c\u115f\u1160\u17b4\u17b5\u180b-\u180f\u200b-\u200f\u202a-\u202e\u2060-\u206f"
    "\u2800\u3164\ufe00-\ufe0f\ufeff\uffa0\U000e0000-\U000e0fff]"
)
"""Characters that show as nothing. Keyboards and pasting leave them in names."""

_TYPED_ALIKE = str.maketrans(
    dict.fromkeys("‘’‛ʼ′`´", "'")
    | dict.fromkeys("“”„", '"')
    | dict.fromkeys("‐‑‒–—−", "-")
    | dict.fromkeys("ıİ", "i")
)
"""One key gives any of these, by the phone's settings. Turkish has two letters i, whose capitals others confuse."""


def is_blank(name: str) -> bool:
    return not _UNSEEN.sub("", name).strip()


def name_key(name: str) -> str:
    """What two spellings share when they differ only in case, spacing or the way a phone types a character."""
    if is_blank(name):
        return name  # no longer accepted, but stored games have such names
    typed = unicodedata.normalize("NFC", _UNSEEN.sub("", name)).translate(_TYPED_ALIKE)
    folded = unicodedata.normalize("NFKC", typed).casefold().replace("i\u0307", "i")
    return " ".join(unicodedata.normalize("NFKC", folded).translate(_TYPED_ALIKE).split())


def search_key(name: str) -> str:
    """Also without accents, which few bother to type when they search."""
    return "".join(
        each for each in unicodedata.normalize("NFD", name_key(name)) if not unicodedata.combining(each)
    )


class Spellings:
    """Names that the players have merged. Each merge is a spelling and the name that it counts as."""

    def __init__(self, merges: Iterable[tuple[str, str]] = ()) -> None:
        self._into: dict[str, str] = {}
        self._keys: dict[str, str] = {}
        """A record asks for the same few names thousands of times."""
        for spelling, name in merges:
            # Merges that run in a circle would leave nobody to count the games for.
            if name_key(spelling) not in self._into and self.player(name) != name_key(spelling):
                self._into[name_key(spelling)] = name_key(name)

    def player(self, name: str) -> str:
        """The key that this name's games are counted under."""
        key = self._keys.get(name) or self._keys.setdefault(name, name_key(name))
        while key in self._into:
            key = self._into[key]
        return key
