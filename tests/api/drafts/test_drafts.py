from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest
from playing import CARDS, DEFENDER, KNOCKER, Play, ok, refused

from ginsight.api.clock import Clock
from ginsight.api.errors import Refusal
from ginsight.api.folder import Store
from ginsight.api.forms.entry import CardsJson
from ginsight.api.referee import Answers, Case
from ginsight.api.routes.refusals import status_of
from ginsight.scoring import Rules

READ = CardsJson(knocker=KNOCKER, defender=DEFENDER)
CASE = Case((), Rules())
ANSWERED = Case((), Rules(), answers=Answers(knocker=1))


@pytest.fixture
def drafts(client):
    return client.app.state.services.store.drafts


@pytest.fixture
def wait(monkeypatch):
    def move_the_clock(hours):
        monkeypatch.setattr(Clock, "now", lambda _: datetime.now(UTC) + timedelta(hours=hours))

    return move_the_clock


def photos(data):
    return sorted(path.read_bytes() for path in (data / "photos").iterdir())


def test_a_draft_survives_a_restart(data):
    with closing(Store(data)) as store:
        draft = store.drafts.create([b"table"], READ, CASE)
        store.drafts.update(replace(draft, case=ANSWERED, photos=2), b"close-up")
    with closing(Store(data)) as store:
        again = store.drafts.get(draft.id)
        assert (again.first_read, again.case, again.photos, again.saved) == (READ, ANSWERED, 2, False)
        assert store.drafts.photo(draft.id, 1) == b"close-up"
        with pytest.raises(Refusal, match="no such photo"):
            store.drafts.photo(draft.id, 2)


def test_an_unsaved_draft_goes_after_a_day_and_a_saved_one_with_its_game(client, data, drafts, wait):
    game = Play(client)
    saved, unsaved = drafts.create([b"saved"], READ, CASE), drafts.create([b"unsaved"], READ, CASE)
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
    client.delete(game.url, params={"forever": True})
    assert photos(data) == []


def test_one_photo_is_one_hand_of_a_game(client, data, drafts):
    game, other = Play(client), Play(client)
    hand = {**CARDS, "draft_id": drafts.create([b"table"], READ, CASE).id}
    game.save(hand)
    refused(game.post(hand), 409, "already_saved")
    copy = other.save(hand)["hands"][0]["draft_id"]
    client.delete(game.url, params={"forever": True})
    assert drafts.photo(copy, 0) == b"table"


def test_a_refused_save_keeps_no_draft(client, drafts):
    draft = drafts.create([b"table"], READ, CASE)
    refused(Play(client, knock_limit=1).post(CARDS, draft_id=draft.id), 422, "illegal_knock")
    assert not drafts.get(draft.id).saved


@pytest.mark.parametrize(
    ("knocker", "defender", "corrections"),
    [
        (KNOCKER, DEFENDER, []),
        (KNOCKER.replace("6H", "6D"), DEFENDER, ["6♦ changed to 6♥"]),
        (DEFENDER, KNOCKER, []),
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
    draft = drafts.create([b"table"], CardsJson(knocker=knocker, defender=defender), CASE)
    hand_id = game.save({**CARDS, "draft_id": draft.id})["hands"][0]["id"]
    assert game.hand(hand_id)["corrections"] == corrections
    ok(game.edit(hand_id, {**CARDS, "knocked_by": 1}))
    assert (game.hand(hand_id)["draft_id"], game.hand(hand_id)["corrections"]) == (draft.id, corrections)


def test_a_saved_draft_is_read_only(client, data, drafts):
    draft = drafts.create([b"table"], READ, CASE)
    Play(client).save({**CARDS, "draft_id": draft.id})
    with pytest.raises(Refusal) as refusal:
        drafts.update(replace(draft, case=ANSWERED, photos=2), b"close-up")
    assert (refusal.value.code, status_of(refusal.value)) == ("draft_saved", 409)
    assert drafts.get(draft.id).case == CASE
    assert photos(data) == [b"table"]
