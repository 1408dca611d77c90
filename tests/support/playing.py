"""Playing a game through the routes, for tests."""

from copy import copy
from uuid import uuid4

KNOCKER = "5H 6H 7H 9C 9D 9S QC QD QS 2C"
DEFENDER = "JC JD JH KC KD KH 4H 3H 8D AS"
CARDS = {"knocked_by": 0, "knocker": KNOCKER, "defender": DEFENDER}
"""A knock with 2 against 9, after two layoffs: 7 points."""


def knock(player, points):
    """A hand that `player` wins by that many points."""
    return {"knocked_by": player, "knocker_count": 1, "defender_count": 1 + points}


def ok(response):
    assert response.status_code == 200, response.text
    return response.json()


def refused(response, status, code):
    """Check the error's shape, and return its message."""
    assert (response.status_code, response.json().get("error", {}).get("code")) == (status, code), (
        response.text
    )
    assert set(response.json()["error"]) == {"code", "message"}
    return response.json()["error"]["message"]


class Play:
    def __init__(self, client, players=("Ann", "Bo"), **rules):
        self.client = client
        self.id = ok(client.post("/api/v1/games", json={"players": players, "rules": rules}))["id"]
        self.url, self.ui = f"/api/v1/games/{self.id}", f"/ui/games/{self.id}"

    def on(self, client):
        """The same game on another device."""
        there = copy(self)
        there.client = client
        return there

    @property
    def sheet(self):
        return ok(self.client.get(f"/api/v1/games/{self.id}"))

    @property
    def totals(self):
        return self.sheet["columns"][0]["totals"]

    def post(self, hand, **more):
        body = {"request_id": uuid4().hex, **hand, **more}
        return self.client.post(f"/api/v1/games/{self.id}/hands", json=body)

    def save(self, *hands):
        """Returns the sheet after the last."""
        return [ok(self.post(hand)) for hand in hands][-1]

    def edit(self, hand_id, hand, **more):
        return self.client.put(
            f"{self.url}/hands/{hand_id}", json={"request_id": uuid4().hex, **hand, **more}
        )

    def act(self, hand_id, action, **more):
        method, rest = {"delete": ("DELETE", ""), "restore": ("POST", "/restore")}[action]
        body = {"request_id": uuid4().hex, **more}
        return self.client.request(method, f"{self.url}/hands/{hand_id}{rest}", json=body)

    def hand(self, hand_id):
        return ok(self.client.get(f"{self.ui}/hands/{hand_id}"))
