"""The page's routes, read from app.js, so that a new one cannot be forgotten."""

import re
from dataclasses import dataclass

from paths import ROOT

_APP = ROOT / "api/static/app.js"


@dataclass(frozen=True)
class Route:
    pattern: str
    screen: str

    @property
    def place(self):
        """Save sends another request for a saved hand than for a new one."""
        scope = "hand" if "/hand/" in self.pattern else "game" if "/game/" in self.pattern else "alone"
        return f"{self.screen} ({scope})"


def _listed(name):
    table = re.search(rf"^const {name} = \[(.*?)\];$", _APP.read_text(encoding="utf-8"), re.S | re.M)[1]
    included = [route for other in re.findall(r"\.\.\.(\w+)", table) for route in _listed(other)]
    return re.findall(r'\["([^"]*)", (\w+)', table) + included


ROUTES = [Route(*each) for each in _listed("OUTSIDE")] + [
    Route(f"/game/:id{pattern}", screen) for pattern, screen in _listed("INSIDE")
]
NOT_FOUND = Route("", "Not found")


def route_of(address):
    matches = (each for each in ROUTES if re.fullmatch(re.sub(r"[:*]\w+", "[^/]+", each.pattern), address))
    return next(matches, NOT_FOUND)
