"""Numbers and lists in sentences."""

from collections.abc import Iterable


def counted(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'' if number == 1 else 's'}"


def listed(things: Iterable[object]) -> str:
    """As "1, 2 and 3"."""
    *others, last = map(str, things)
    return f"{', '.join(others)} and {last}" if others else last
