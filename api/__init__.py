"""Ginsight from Python: from a photo to points, and on to a score sheet. Only the names in `__all__` are public."""

from importlib import import_module
from typing import TYPE_CHECKING

from ginsight.api.errors import Refusal

if TYPE_CHECKING:
    from ginsight.api.python.photos import PhotoVerdict, answer, draw, score_photo
    from ginsight.api.python.scorebook import Scorebook

__all__ = ["PhotoVerdict", "Refusal", "Scorebook", "answer", "draw", "score_photo"]


def __getattr__(name: str) -> object:
    # Every command imports this package, and one that scores typed cards must not wait for the reader's libraries.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(
        import_module(f"{__name__}.python.{'scorebook' if name == 'Scorebook' else 'photos'}"), name
    )


def __dir__() -> list[str]:
    return __all__
