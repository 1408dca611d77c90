"""The record, mending and backups through the routes, for tests."""

from datetime import datetime
from uuid import uuid4

from playing import Play, ok


def counts(player, own, other, **more):
    """A hand that `player` knocked in."""
    return {"knocked_by": player, "knocker_count": own, "defender_count": other, **more}


def won(client, players=("Ann", "Bo"), stake="0"):
    """A game that the first player has won by 320 to 0."""
    game = Play(client, players)
    mend(game, stake=stake)
    game.save(counts(0, 0, 75))
    return game


def preview(game, **changes):
    return game.client.post(f"{game.ui}/mending/preview", json=changes)


def mend(game, **changes):
    return ok(game.client.post(f"{game.ui}/mending", json=changes))


def head_to_head(client, player="Ann", opponent="Bo", **query):
    return ok(client.get("/api/v1/record", params={"player": player, "opponent": opponent, **query}))


def carry_in(client, players=("Ann", "Bo"), **tally):
    assert client.put("/ui/record/opening", json={"players": players, **tally}).status_code == 204


def owed(client, player="Ann", opponent="Bo"):
    return head_to_head(client, player, opponent)["owed"]


def settle(client, amount=None, players=("Ann", "Bo"), **more):
    body = {"request_id": uuid4().hex, "player": players[0], "opponent": players[1], "amount": amount}
    return client.post("/api/v1/payments", json=body | more)


def undo(client, payment_id):
    assert client.delete(f"/api/v1/payments/{payment_id}").status_code == 204


def answer(client, asked, words):
    """Make the one choice with these words, of the one question of a sheet or a record."""
    (question,) = asked["questions"]
    (choice,) = [each for each in question["choices"] if words in each["label"]]
    assert client.post("/api/v1/answers", json={"choice": choice["id"]}).status_code == 204
    return choice["id"]


def zipped(client):
    return client.get("/ui/backup").raise_for_status().content


def restore(client, content):
    return client.post("/ui/restore", files={"file": ("backup.zip", content)})


def meet(*clients):
    """Each gets a backup of every other."""
    for content in [zipped(client) for client in clients]:
        for client in clients:
            ok(restore(client, content))


def merge(client, spelling, name):
    return client.post("/ui/players/merges", json={"spelling": spelling, "name": name})


def set_time(client, time):
    client.app.state.services.store.clock.now = lambda: datetime.fromisoformat(f"{time}Z")
