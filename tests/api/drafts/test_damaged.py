"""A draft whose row has been spoilt on the disk takes nothing else down with it."""

import pytest
from correctors import Reviewing
from laptops import ANN, ANN_NEAR
from readings import ANOTHER

from ginsight.api.errors import Refusal
from ginsight.api.routes.refusals import status_of


def spoil(laptop, draft_id, column, byte):
    with laptop.do.store.database.transaction(write=True) as sql:
        (whole,) = sql.execute(
            f"SELECT CAST({column} AS BLOB) FROM drafts WHERE id = ?", (draft_id,)
        ).fetchone()
        at = whole.index(b'"QC"') + 1
        spoilt = whole[:at] + byte + whole[at + 1 :]
        sql.execute(f"UPDATE drafts SET {column} = CAST(? AS TEXT) WHERE id = ?", (spoilt, draft_id))


def assert_refused(laptop, draft_id):
    with pytest.raises(Refusal, match="damaged on the disk") as refusal:
        laptop.do.drafts.get(draft_id)
    assert (refusal.value.code, status_of(refusal.value)) == ("draft_damaged", 422)


@pytest.mark.parametrize(
    ("column", "byte"),
    [("record", b'"'), ("record", b"\xff"), ("record", b"Z"), ("entry", b"Z"), ("progress", b"\0")],
)
def test_it_is_refused_with_the_reason_and_the_rest_goes_on(laptop, column, byte):
    review = Reviewing(laptop, laptop.photograph(sides=ANN_NEAR))
    saved = review.save()
    spoilt, sound = laptop.photograph(), laptop.photograph(ANOTHER)
    for draft_id in (review.draft.id, spoilt.id):
        spoil(laptop, draft_id, column, byte)
        assert_refused(laptop, draft_id)
    assert laptop.unsaved() == [spoilt.id, sound.id]
    laptop.do.drafts.discard(spoilt.id)
    assert laptop.unsaved() == [sound.id]
    saved.change("8D", "6D")
    assert (saved.result, saved.hand.draft_id) == ((ANN, 5), review.draft.id)
