"""What is kept in memory to make a save quick never shows in a sheet."""

import json
import random
import shutil
from contextlib import closing, suppress

import pytest
from laptops import ANN, BO, Laptop
from playing import CARDS, knock

from ginsight.api.errors import Refusal
from ginsight.api.folder import Store
from ginsight.api.games import sheet as sheets
from ginsight.api.games import store as games
from ginsight.api.games.hand import SavedHandJson
from ginsight.api.games.mending_forms import MendJson
from ginsight.api.log.database import FILE_NAME, new_id
from ginsight.api.sharing.export import from_json


@pytest.fixture
def laptop(data):
    with closing(Laptop(data, endless=True)) as opened:
        opened.save_counts(ANN, 1, 6)
        opened.save_counts(BO, 1, 8)
        yield opened


@pytest.fixture
def other(data, laptop):
    """Another process on the same folder and game."""
    with closing(Laptop(data)) as opened:
        opened.game = laptop.game
        yield opened


@pytest.mark.parametrize("who", ["laptop", "other"])
def test_a_game_that_is_replaced_by_one_of_the_same_id_and_length(laptop, request, who):
    replacing = request.getfixturevalue(who).do
    export = json.loads(laptop.do.games.export(laptop.game, "json").content)
    export["changes"][0]["hand"]["lines"][0]["points"] = 99
    with replacing.store.database.transaction(write=True):
        replacing.store.games.delete(laptop.game)
        replacing.store.games.add(from_json(json.dumps(export).encode()))
    assert laptop.results() == [(ANN, 99), (BO, 7)]


def test_a_hand_that_was_read_and_then_rolled_back(laptop):
    with pytest.raises(OverflowError), laptop.do.store.database.transaction(write=True):
        assert len(laptop.save_counts(ANN, 1, 10).hands) == 3
        raise OverflowError
    assert laptop.results() == [(ANN, 5), (BO, 7)]


def test_a_file_that_is_replaced_and_reopened_as_on_the_phone(laptop, data, tmp_path):
    shutil.copy(data / FILE_NAME, tmp_path)
    laptop.save_counts(ANN, 1, 10)
    shutil.copy(tmp_path / FILE_NAME, data)
    laptop.do.store.database.reopen()
    assert laptop.results() == [(ANN, 5), (BO, 7)]


@pytest.mark.parametrize("variant", [{}, {"hollywood": True}, {"two_hands": True}])
def test_after_any_change_by_either_process_the_sheet_is_one_worked_out_afresh(
    laptop, other, data, monkeypatch, variant
):
    def afresh():
        with monkeypatch.context() as patch, closing(Store(data)) as store:
            for module, name in ((games, "_change"), (sheets, "_hand"), (sheets, "_keep_score")):
                patch.setattr(module, name, getattr(module, name).__wrapped__)
            return sheets.sheet_json(store.games.get(laptop.game)).model_dump(mode="json")

    rng, game = random.Random(str(variant)), laptop.game
    for _ in range(40):
        do, sheet = rng.choice([laptop.do, laptop.do, other.do]), laptop.sheet
        hand_id = rng.choice(sheet.hands + sheet.deleted_hands).id
        entered = rng.choice([CARDS, {"dead": True}, knock(BO, 9), {**knock(ANN, 9), "knocker_count": 0}])
        hand = SavedHandJson(request_id=new_id(), note="Zoë's “]}”", **entered)
        rules = {**variant, "target": 60, "gin_boxes": rng.randrange(2), "boxes_count": rng.random() < 0.5}
        work, *arguments = rng.choice(
            [
                *[(do.hands.save, hand)] * 3,
                (do.hands.correct, hand_id, hand),
                (do.hands.strike_out, hand_id),
                (do.hands.restore, hand_id),
                (do.mender.mend, MendJson(rules=rules, first_dealer=rng.randrange(2))),
            ]
        )
        with suppress(Refusal):
            work(game, *arguments)
        assert json.loads(laptop.sheet.as_json()) == afresh()
    assert laptop.sheet.revision > 10
