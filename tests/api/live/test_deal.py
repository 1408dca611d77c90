"""A scored table stays that hand until it has gone, and what lay where is forgotten with each deal."""

from math import pi

import pytest
from filming import NEXT, TABLE, Film, lying, printed_cloth, shifted
from readings import ANOTHER, seen

from ginsight.api.live.deal import Phase
from ginsight.api.referee import Status
from ginsight.vision.reading import Hint

SEVEN = (Status.SCORED, 7)
UPCARD = seen("7S", 0, 0)


@pytest.fixture(params=["plain", "printed"])
def scored(request):
    film = Film(cloth=printed_cloth() if request.param == "printed" else None)
    return film.show(TABLE[:10], 1).show(TABLE, 2)


def test_a_deal_goes_through_its_phases():
    film = Film()
    scenes = [
        ([], 1),
        ([UPCARD], 3),
        ([UPCARD, *TABLE[:10]], 1),
        ([UPCARD, *TABLE], 0.5),
        ([UPCARD, *TABLE], 2),
    ]
    assert [film.show(*scene).sight.phase for scene in (*scenes, ([], 1))] == [*Phase, Phase.CLEARED]


def test_a_table_that_is_covered_and_uncovered_in_stages_is_still_that_hand(scored):
    assert scored.show(TABLE, 4, cover=(0, 1)).sight.phase is Phase.SCORED
    for share in (0.75, 0.68, 0.5, 0.3):
        scored.show(TABLE, 1.5, cover=(0, share))
    assert scored.show(TABLE, 3).called == [SEVEN] and scored.sight.phase is Phase.SCORED


def test_so_is_one_that_the_camera_loses_and_finds_bit_by_bit(scored):
    scored.show([], 20)
    for step in range(14, 0, -1):
        scored.show(shifted(TABLE, 100 * step + 40j), 0.5)
    assert scored.show(shifted(TABLE, 90 + 40j), 3).called == [SEVEN] and scored.sight.phase is Phase.SCORED


def test_the_same_cards_are_called_again_only_if_they_were_gathered_up_and_laid_anew(scored):
    assert scored.show([], 2).show(TABLE, 2).called == [SEVEN]
    scored.show([], 2).lay(TABLE).show(TABLE, 2)
    assert [finding.again for finding in scored.findings] == [False, True]


@pytest.mark.parametrize("clearing", ["seen", "hidden", "hidden until the hands are down"])
def test_a_card_laid_where_it_lay_in_the_last_deal_is_no_discard(scored, clearing):
    near, far = ANOTHER
    both = lying(near.replace("AC 2C 3C", "5H 4H 3H"), far)
    assert both[0].corners == TABLE[0].corners
    scored.show(TABLE, 1, cover=(0, 1))
    if clearing != "hidden until the hands are down":
        # The stock now lies where that card did, so no frame shows the table there.
        scored.show(TABLE[:1], 5, arm="5H") if clearing == "seen" else None
        scored.show([TABLE[0], UPCARD], 15, arm="5H").lay(both[::-1][10:], [UPCARD])
    assert scored.show([UPCARD, *both], 3).called == [SEVEN, (Status.SCORED, 35)]


def test_a_discard_that_comes_back_from_under_a_long_cover_withdraws_nothing():
    discard = [seen("TS", 3.7, -3, pi)]
    film = Film().show(discard, 4).lay(TABLE, discard).show([*discard, *TABLE], 2)
    film.show(TABLE, 70, step=1, cover=(0, 1)).show([*discard, *TABLE[:19]], 3).show([*discard, *TABLE], 3)
    assert film.called == [SEVEN] and film.withdrawals == []


@pytest.mark.parametrize("first", [(0, 1, 2), (0, 9, 19), (3, 10, 16), (9, 15, 19)])
def test_three_cards_and_then_all_bring_a_call_or_the_reason(first):
    film = Film().show([TABLE[at] for at in first], 5).show(TABLE, 5)
    assert film.called == [SEVEN] or (film.called == [] and "is not counted" in film.sight.obstacle)


def test_a_picture_that_stays_dark_is_said_to_be():
    film, dark = Film(), {"hints": (Hint("dark", ""),)}
    assert film.show([], 1, **dark).sight.obstacle is None
    assert film.show([], 2, **dark).sight.obstacle.startswith("Too dark")
    assert film.show(NEXT[:3]).sight.obstacle is None
