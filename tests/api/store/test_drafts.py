from contextlib import closing
from datetime import timedelta

import pytest
from playing import CARDS, DEFENDER, KNOCKER, Play, ok, refused

from ginsight.api.errors import Refusal
from ginsight.api.store import drafts as drafts_module
from ginsight.api.store.database import timestamp
from ginsight.api.store.folder import Store

READ = {"knocker": KNOCKER.split(), "defender": DEFENDER.split()}


@pytest.fixture
def drafts(client):
    return client.app.state.services.store.drafts


@pytest.fixture
def wait(monkeypatch):
    def move_the_clock(hours):
        monkeypatch.setattr(
            drafts_module, "timestamp", lambda ago=timedelta(): timestamp(ago - timedelta(hours=hours))
        )

    return move_the_clock


def photos(data):
    return sorted(path.read_bytes() for path in (data / "photos").iterdir())


def test_a_draft_survives_a_restart(data):
    with closing(Store(data)) as store:
        draft = store.drafts.create([b"table"], READ, {"answers": 0})
        store.drafts.update(draft.id, {"answers": 1})
        assert store.drafts.add_photo(draft.id, b"close-up") == 1
    with closing(Store(data)) as store:
        again = store.drafts.get(draft.id)
        assert (again.entry, again.record, again.photos, again.saved) == (READ, {"answers": 1}, 2, False)
        assert store.drafts.photo(draft.id, 1) == b"close-up"
        with pytest.raises(Refusal, match="no such photo"):
            store.drafts.photo(draft.id, 2)


def test_an_unsaved_draft_goes_after_a_day_and_a_saved_one_with_its_game(client, data, drafts, wait):
    game = Play(client)
    saved, unsaved = drafts.create([b"saved"], READ, {}), drafts.create([b"unsaved"], READ, {})
    hand = game.save({**CARDS, "draft_id": saved.id})["hands"][0]
    assert (hand["source"], hand["draft_id"]) == ("photo", saved.id)
    ok(game.act(hand["id"], "delete"))  # it can be restored, so its photo stays

    wait(hours=23)
    drafts.sweep()
    assert photos(data) == [b"saved", b"unsaved"]
    wait(hours=25)
    refused(game.post(CARDS, draft_id=unsaved.id), 404, "unknown_draft")
    drafts.sweep()
    assert photos(data) == [b"saved"]
    client.delete(game.ui)
    assert photos(data) == []


def test_one_photo_is_one_hand_of_a_game(client, data, drafts):
    game, other = Play(client), Play(client)
    hand = {**CARDS, "draft_id": drafts.create([b"table"], READ, {}).id}
    game.save(hand)
    refused(game.post(hand), 409, "already_saved")
    copy = other.save(hand)["hands"][0]["draft_id"]
    client.delete(game.ui)
    assert drafts.photo(copy, 0) == b"table"


def test_a_refused_save_keeps_no_draft(client, drafts):
    draft = drafts.create([b"table"], READ, {})
    refused(Play(client, knock_limit=1).post(CARDS, draft_id=draft.id), 422, "illegal_knock")
    assert not drafts.get(draft.id).saved


@pytest.mark.parametrize(
    ("knocker", "defender", "corrections"),
    [
        (KNOCKER, DEFENDER, []),
        (KNOCKER.replace("6H", "6D"), DEFENDER, ["6♦ changed to 6♥"]),
        (DEFENDER, KNOCKER, ["The other side knocked"]),
        (f"{KNOCKER} AS", DEFENDER.replace("AS", ""), ["A♠ moved to the defender"]),
        (
            f"{KNOCKER} TS",
            DEFENDER.replace("8D", ""),
            ["10♠ taken from the knocker", "8♦ added to the defender"],
        ),
    ],
)
def test_a_saved_hand_says_what_the_players_corrected(client, drafts, knocker, defender, corrections):
    game = Play(client)
    draft = drafts.create([b"table"], {"knocker": knocker.split(), "defender": defender.split()}, {})
    hand_id = game.save({**CARDS, "draft_id": draft.id})["hands"][0]["id"]
    assert game.hand(hand_id)["corrections"] == corrections
    ok(game.edit(hand_id, {**CARDS, "knocked_by": 1}))
    assert (game.hand(hand_id)["draft_id"], game.hand(hand_id)["corrections"]) == (draft.id, corrections)


def test_a_saved_draft_is_read_only(client, data, drafts):
    draft = drafts.create([b"table"], READ, {"answers": 0})
    Play(client).save({**CARDS, "draft_id": draft.id})
    for change, value in ((drafts.update, {"answers": 1}), (drafts.add_photo, b"close-up")):
        with pytest.raises(Refusal) as refusal:
            change(draft.id, value)
        assert (refusal.value.code, refusal.value.status) == ("draft_saved", 409)
    assert drafts.get(draft.id).record == {"answers": 0}
    assert photos(data) == [b"table"]
