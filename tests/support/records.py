"""The record, mending and backups through the routes, for tests."""

from datetime import datetime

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
    return ok(client.get("/ui/record", params={"player": player, "opponent": opponent, **query}))


def carry_in(client, players=("Ann", "Bo"), **tally):
    assert client.put("/ui/record/opening", json={"players": players, **tally}).status_code == 204


def settle(client, debt, players=("Ann", "Bo")):
    return client.post("/ui/record/payments", json={"players": players, "debt": debt})


def merge(client, spelling, name):
    return client.post("/ui/players/merges", json={"spelling": spelling, "name": name})


def set_time(client, time):
    client.app.state.services.store.clock.now = lambda: datetime.fromisoformat(f"{time}Z")
